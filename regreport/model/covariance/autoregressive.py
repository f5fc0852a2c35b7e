"""An estimator that holds its level under strong autocorrelation, where Newey and West's is too narrow.

The errors are taken to be an autoregression of independent shocks. An estimate's error is then a
weighted sum of those shocks, and HC3 gives its variance.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Self

import numpy as np

from regreport.arrays import Floats, Integers, gram, side_by_side
from regreport.model.autoregression import Autoregression, fit_autoregression, smoothness
from regreport.model.covariance.estimator import Covariance, Estimator, ProjectedBatch, Projection, Undefined
from regreport.model.plan import Plan
from regreport.model.sample import Sample

FEWEST_ROWS = 12
LEAST_DISTINCT_TIMES = 0.6  # as a share of the rows. With fewer, the rows are several series


@dataclass(frozen=True, eq=False, kw_only=True)
class _EffectiveRows(Covariance):
    process: Autoregression
    echo_products: Floats

    def degrees_of_freedom(self, directions: Floats) -> Floats:
        ratios = np.einsum("ij,ij->i", directions @ self.echo_products, directions)
        return np.array([self.process.degrees_of_freedom(self.df, ratio) for ratio in ratios.tolist()])

    def f_test(self, wald: float, directions: Floats) -> tuple[float, float]:
        """With the degrees of freedom of the restrictions' average."""
        ratio = float(np.trace(directions @ self.echo_products @ directions.T)) / len(directions)
        return wald / len(directions), self.process.degrees_of_freedom(self.df, ratio)


@dataclass(frozen=True, eq=False)
class Autoregressive(Estimator):
    names = ("AR",)
    allows_for = frozenset({"uneven_spread", "serial_correlation"})

    column: str  # that tells the time
    times: Floats = field(repr=False)  # of each row of the sample
    # Where the order was found, and is not the file's own: the column's kind, and any that breaks its ties.
    sorting: Mapping[str, str] = field(default_factory=dict)

    @classmethod
    def declared(cls, name: str, plan: Plan, sample: Sample) -> Self:
        assert plan.order_by and sample.order is not None
        if len(sample) < FEWEST_ROWS:
            raise Undefined("too_few_rows", f"AR needs {FEWEST_ROWS} rows, and {len(sample)} can be used.")
        if np.count_nonzero(np.diff(sample.order)) + 1 <= LEAST_DISTINCT_TIMES * len(sample):
            message = (
                f"Many rows share their {plan.order_by}, and AR needs a single series. "
                "For several series, use by or clusters."
            )
            raise Undefined("tied_order", message, ("data", "order_by"))
        return cls(name, plan.order_by, sample.order)

    @property
    def robustness(self) -> float:
        return super().robustness + 0.5

    async def covariance(self, fit: Projection) -> Covariance:
        """Σ a_t·a_tᵀ·(z_t/(1 − h_t))², for the shocks z_t = e_t − Σ φ_j·e_(t−j) and their weights
        a_t = q_t + Σ φ_j·a_(t+j). No R package has it; the report's R code spells it out."""
        due = fit.rows.sum(_series)
        indices: Integers = await fit.rows.gather(lambda batch: batch.source.indices)
        series = np.concatenate(await due)[np.argsort(self.times[indices], kind="stable")]
        q, residuals, leverage = series[:, :-2], series[:, -2], series[:, -1]

        process = fit_autoregression(residuals, smoothness(q))
        echoes = process.echoes(q)
        shocks = process.shocks(residuals) / np.where(leverage < 1, 1 - leverage, 1)
        facts: dict[str, int | float | str] = {
            "order_by": self.column,
            "lags": process.order,
            "persistence": process.persistence,
            **self.sorting,
        }
        middle = gram(echoes * shocks[:, None])
        return _EffectiveRows(middle, fit.df_resid, facts, process=process, echo_products=gram(echoes))


def _series(batch: ProjectedBatch) -> list[Floats]:
    return [side_by_side(batch.q, batch.residuals, batch.leverage)]
