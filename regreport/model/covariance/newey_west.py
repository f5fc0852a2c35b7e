"""Newey and West's estimator, for rows in time order."""

import math
from dataclasses import dataclass
from typing import Self

import numpy as np

from regreport.arrays import Floats, gram
from regreport.model.covariance.estimator import Covariance, Estimator, ProjectedBatch, Projection, Undefined
from regreport.model.plan import Plan
from regreport.model.sample import Sample
from regreport.model.values import shown


def default_lags(n: int) -> int:
    """⌊4·(n/100)^(2/9)⌋ (Newey and West 1994)."""
    return min(math.floor(4 * (n / 100) ** (2 / 9)), n - 1)


@dataclass(frozen=True)
class _BartlettSum:
    """The weighted products of the scores in a stretch of rows, and the scores that its neighbours need."""

    lags: int
    products: Floats
    first: Floats
    last: Floats

    @staticmethod
    def of(scores: Floats, lags: int) -> "_BartlettSum":
        last = scores[max(len(scores) - lags, 0) :]
        return _BartlettSum(lags, _bartlett_products(scores, lags), scores[:lags].copy(), last.copy())

    def __add__(self, later: "_BartlettSum") -> "_BartlettSum":
        lags = self.lags
        seam = np.vstack([self.last, later.first])
        apart = _bartlett_products(self.last, lags) + _bartlett_products(later.first, lags)
        across = _bartlett_products(seam, lags) - apart
        first, last = np.vstack([self.first, later.first]), np.vstack([self.last, later.last])
        products = self.products + later.products + across
        return _BartlettSum(lags, products, first[:lags], last[max(len(last) - lags, 0) :])


def _bartlett_products(scores: Floats, lags: int) -> Floats:
    """Bartlett's weights are what comes of squaring moving sums of lags + 1 scores."""
    running = np.pad(scores, ((lags + 1, lags), (0, 0))).cumsum(axis=0)
    return gram(running[lags + 1 :] - running[: -lags - 1]) / (lags + 1)


@dataclass(frozen=True, eq=False)
class NeweyWest(Estimator):
    names = ("HAC",)
    allows_for = frozenset({"heteroskedasticity", "serial_correlation"})

    lags: int

    @classmethod
    async def declared(cls, name: str, plan: Plan, sample: Sample) -> Self:
        await _refuse_ties(plan, sample)
        lags = plan.config.model.lags
        if lags is None:
            return cls(name, default_lags(len(sample)))
        if lags >= len(sample):
            message = f"{lags:,} lags need more than the {len(sample):,} rows used."
            raise Undefined("too_few_rows", message, ("model", "lags"))
        return cls(name, lags)

    async def covariance(self, fit: Projection) -> Covariance:
        """n/(n − k) × Σ (1 − |t − s|/(L + 1))·u_t·u_sᵀ over |t − s| ≤ L, for the scores u = q·e.

        As sandwich::NeweyWest(prewhite = FALSE, adjust = TRUE)."""
        total = await fit.rows.sum(self._sum)
        return Covariance(total.products * fit.n / fit.df_resid, fit.df_resid, {"lags": self.lags})

    def _sum(self, batch: ProjectedBatch) -> _BartlettSum:
        return _BartlettSum.of(batch.q * batch.residuals[:, None], self.lags)


async def _refuse_ties(plan: Plan, sample: Sample) -> None:
    assert sample.order is not None and plan.order_by
    tied = np.flatnonzero(np.diff(sample.order) == 0)
    if not len(tied):
        return
    pair = await sample.rows_at(np.array([tied[0], tied[0] + 1]))
    time = str(shown(pair.frame[plan.order_by], 0)).removesuffix(".0")
    raise Undefined(
        "tied_order",
        f"Rows {pair.row_name(0)} and {pair.row_name(1)} are tied at {plan.order_by} = {time}, and HAC needs "
        "one row for each time. For several series, use by or clusters.",
        ("data", "order_by"),
    )
