"""Would some added columns, such as a square, explain what the model leaves over?"""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from regreport.arrays import Floats, gram, row_squares, side_by_side
from regreport.checks.assessment import variance_ratio
from regreport.engine.passes import Rows
from regreport.engine.tasks import shared
from regreport.model.batch import Batch
from regreport.model.covariance.estimator import Estimator, Undefined
from regreport.model.fit import LEVERAGE_ROUNDING, Fit, FittedBatch
from regreport.model.inference import FTest, quadratic_form
from regreport.results.checks import Check

_NOISE = 1e-20  # share of a sum of squares that is rounding
_LEAST_NEW = 1e-12  # share of a column's sum of squares, outside the model, that can be told from rounding

Column = Callable[[FittedBatch], Floats]  # unweighted


@dataclass(frozen=True, eq=False)
class Candidates:
    """Columns Z that might be added to a fit, known by their products."""

    fit: Fit
    columns: Sequence[Column]
    inside: Floats  # QᵀZ
    products: Floats  # ZᵀZ
    overlap: Floats  # Zᵀe

    def gains(self) -> Floats:
        """How much of the residual sum of squares each would explain on its own."""
        sizes = self.products.diagonal()
        new = sizes - row_squares(self.inside.T)
        return np.divide(self.overlap**2, new, out=np.zeros(len(new)), where=new > 1e-9 * sizes)

    def bend(self, chosen: Sequence[int]) -> "Bend":
        inside, products = self.inside[:, chosen], self.products[np.ix_(chosen, chosen)]
        new = products - gram(inside)
        units: list[Floats] = []  # combinations of the chosen columns, by Gram–Schmidt
        for position, step in enumerate(np.eye(len(chosen))):
            for unit in units:
                step = step - unit * (unit @ new @ step)
            if (size := float(step @ new @ step)) > _LEAST_NEW * products[position, position]:
                units.append(step / math.sqrt(size))
        transform = np.reshape(units, (len(units), len(chosen))).T
        columns = [self.columns[position] for position in chosen]
        return Bend(self.fit, columns, inside, transform, self.overlap[chosen] @ transform)


async def measure_candidates(fit: Fit, columns: Sequence[Column]) -> Candidates:
    """One pass serves any number of them."""

    def products(batch: FittedBatch) -> Floats:
        added = _weighted(columns, batch)
        return np.vstack([batch.coordinates(added), gram(added), batch.residuals @ added])

    total = await fit.rows.sum(products)
    return Candidates(fit, columns, total[: fit.k], total[fit.k : -1], total[-1])


def _weighted(columns: Sequence[Column], batch: FittedBatch) -> Floats:
    return batch.design.weigh(side_by_side(*(column(batch) for column in columns)))


@dataclass(frozen=True, eq=False)
class Bend:
    """Columns added to a fit, reduced to orthonormal ones that the model does not already hold."""

    fit: Fit
    columns: Sequence[Column]
    inside: Floats
    transform: Floats
    slopes: Floats

    @property
    def n(self) -> int:
        return self.fit.n

    @property
    def k(self) -> int:
        return len(self.slopes)

    @property
    def df_resid(self) -> int:
        return self.fit.df_resid - self.k

    @property
    def ms_residual(self) -> float:
        return (1 - self.share) * self.fit.ss_residual / self.df_resid

    @property
    def share(self) -> float:
        """How much of the residual sum of squares the bend accounts for."""
        share = float(self.slopes @ self.slopes) / self.fit.ss_residual
        return min(share, 1.0) if share > _NOISE else 0.0

    @cached_property
    def rows(self) -> Rows["BentBatch"]:
        return self.fit.rows.map(lambda batch: BentBatch(batch, self))

    @shared
    async def ss_left(self) -> float:
        """Zero if the bend fits exactly."""
        left = await self.rows.sum(lambda batch: float(batch.residuals @ batch.residuals))
        return left if left > _NOISE * self.fit.ss_residual else 0.0

    @shared
    async def rests_on_one_row(self) -> bool:
        return await self.rows.summarise(lambda batch: float(batch.leverage.max()), max) == 1

    async def classical_test(self) -> Check | None:
        """None if the bend fits exactly."""
        if not (left := await self.ss_left):
            return None
        return variance_ratio(self.share * self.fit.ss_residual, self.k, left, self.df_resid)

    async def robust_p_value(self, estimator: Estimator) -> float:
        """NaN if the bend rests on a single row, or the estimator cannot carry the test."""
        rests_on_one_row, left = self.rests_on_one_row, self.ss_left
        try:
            covariance = await estimator.covariance(self)
        except Undefined:
            return math.nan
        if await rests_on_one_row:
            return math.nan
        if not await left:
            return 0.0
        wald = quadratic_form(self.slopes, covariance.middle, 1e-13 * covariance.middle.max())
        statistic, df = covariance.f_test(wald, np.eye(self.k))
        return FTest(statistic, self.k, df).p_value

    async def autoregressive_p_value(self) -> float:
        """Allows for AR(1) errors. Along a slow trend this keeps its size far better than HAC does."""
        series = await self.rows.gather(lambda batch: side_by_side(batch.q, batch.residuals))
        if not (left := await self.ss_left):
            return 0.0
        neighbours = (series[1:] * series[:-1]).sum(axis=0)
        column_correlations, error_correlation = neighbours[:-1], neighbours[-1] / left
        echo = np.clip(error_correlation * column_correlations, 0, 1)
        gain = float(self.slopes**2 @ ((1 - echo) / (1 + echo)))
        return FTest(gain / self.k / (left / self.df_resid), self.k, self.df_resid).p_value


@dataclass(frozen=True, eq=False)
class BentBatch:
    straight: FittedBatch
    bend: Bend

    def __len__(self) -> int:
        return len(self.straight)

    @property
    def source(self) -> Batch:
        return self.straight.source

    @cached_property
    def q(self) -> Floats:
        outside = _weighted(self.bend.columns, self.straight) - self.straight.combination(self.bend.inside)
        return (self.bend.transform.T @ outside.T).T

    @cached_property
    def residuals(self) -> Floats:
        return self.straight.residuals - self.q @ self.bend.slopes

    @cached_property
    def leverage(self) -> Floats:
        """Zero for a row that the bend does not touch, such as the only one of its level."""
        own = row_squares(self.q)
        leverage = np.where(own > _NOISE, self.straight.leverage + own, 0)
        leverage[leverage > 1 - LEVERAGE_ROUNDING] = 1
        return leverage
