"""A solved problem, and the statistics that need no covariance, under their textbook names.

Q stands for √W·X·T, whose columns are orthonormal. Everything after the solve works in that basis.
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from regreport.arrays import (
    Booleans,
    Floats,
    Integers,
    Selection,
    crossprod,
    row_squares,
    side_by_side,
    without_noise,
)
from regreport.compensated import Pair
from regreport.engine.passes import RowStream
from regreport.engine.summaries import Extent
from regreport.engine.tasks import shared
from regreport.model.basis import Basis
from regreport.model.batch import Batch
from regreport.model.fixed_effects import FixedEffects
from regreport.model.problem import DesignBatch, Problem

LEVERAGE_ROUNDING = 1e-9
_NEGLIGIBLE_SHARE = 1e-26  # of a sum of squares: the square of what rounding leaves
_NESTED_WITHIN = 1e-9  # the distance of a column of length 1 from the larger model
_ESTIMABLE_WITHIN = 1e-7  # relative to the terms that must cancel


@dataclass(frozen=True, eq=False)
class Solution:
    basis: Basis
    estimates: Pair  # of the kept columns
    is_refined: bool  # so its errors must be worked out in compensated arithmetic too

    def errors(self, batch: DesignBatch) -> Floats:
        if self.is_refined:
            return self.precise_errors(batch).high
        return batch.target - batch.times(self._padded.high)

    def precise_errors(self, batch: DesignBatch) -> Pair:
        return Pair.of(batch.target) - batch.precise_x[:, self.basis.kept] @ self.estimates

    @cached_property
    def _padded(self) -> Pair:
        return self.basis.padded(self.estimates)


@dataclass(frozen=True)
class SumsOfSquares:
    baseline: float  # the guess that the model is measured against: the weighted mean, or 0
    total: float
    regression: float
    residual: float  # exactly 0 in a perfect fit


@dataclass(frozen=True)
class ResidualSums:
    max_leverage: float
    reach: float  # the largest x'(XᵀWX)⁻¹x of any row: how far out the data goes
    predictable: int  # rows whose leverage is below 1
    press: float  # Σw·(e/(1 − h))² over those (Allen 1974)
    errors: Extent
    unweighted_squares: float
    weighted_sum: float  # Σw·e
    weighted_sizes: float  # Σw·|e|
    log_weights: float

    @staticmethod
    def of(batch: "FittedBatch") -> "ResidualSums":
        weights, leverage = batch.source.weights, batch.leverage
        max_leverage, weighted = float(leverage.max()), batch.design.weigh(batch.residuals)
        left_out_errors = batch.residuals / np.where(leverage < 1, 1 - leverage, np.inf)
        return ResidualSums(
            max_leverage=max_leverage,
            reach=max_leverage if weights is None else float((leverage / weights).max()),
            predictable=int(np.count_nonzero(leverage < 1)),
            press=float(left_out_errors @ left_out_errors),
            errors=Extent.of(batch.errors),
            unweighted_squares=float(batch.errors @ batch.errors),
            weighted_sum=float(weighted.sum()),
            weighted_sizes=float(np.abs(weighted).sum()),
            log_weights=0.0 if weights is None else float(np.log(weights).sum()),
        )

    def __add__(self, other: "ResidualSums") -> "ResidualSums":
        return ResidualSums(
            max_leverage=max(self.max_leverage, other.max_leverage),
            reach=max(self.reach, other.reach),
            predictable=self.predictable + other.predictable,
            press=self.press + other.press,
            errors=self.errors + other.errors,
            unweighted_squares=self.unweighted_squares + other.unweighted_squares,
            weighted_sum=self.weighted_sum + other.weighted_sum,
            weighted_sizes=self.weighted_sizes + other.weighted_sizes,
            log_weights=self.log_weights + other.log_weights,
        )


@dataclass(frozen=True, eq=False)
class Fit:
    problem: Problem
    solution: Solution
    estimates: Pair  # of the kept columns: the solution's, with 0 for any that is only rounding
    sums: SumsOfSquares

    @cached_property
    def rows(self) -> RowStream["FittedBatch"]:
        return self.problem.rows.map(lambda batch: FittedBatch(batch, self))

    def at(self, batch: Batch) -> "FittedBatch":
        """The fit at some rows that were picked from the sample."""
        return FittedBatch(self.problem.at(batch), self)

    @shared
    async def residual_sums(self) -> ResidualSums:
        return await self.rows.sum(ResidualSums.of)

    @property
    def basis(self) -> Basis:
        return self.solution.basis

    @property
    def to_coefficients(self) -> Floats:
        return self.basis.transform.high

    @property
    def n(self) -> int:
        return self.problem.n

    @property
    def k(self) -> int:
        return len(self.basis.kept)

    @property
    def df_model(self) -> int:
        return self.k - 1 if self.problem.has_intercept else self.k

    @property
    def df_resid(self) -> int:
        return self.n - self.parameters

    @property
    def parameters(self) -> int:
        """The coefficients, and the fixed effects that they do not include."""
        return self.k + (self.absorbed.rank if self.absorbed else 0)

    @property
    def absorbed(self) -> FixedEffects | None:
        return self.problem.absorbed

    @property
    def is_perfect(self) -> bool:
        return self.ss_residual == 0

    @property
    def baseline(self) -> float:
        return float(self.absorbed.means[-1]) if self.absorbed else self.sums.baseline

    @property
    def ss_total(self) -> float:
        return self.absorbed.ss_total if self.absorbed else self.sums.total

    @property
    def ss_regression(self) -> float:
        return max(self.ss_total - self.ss_residual, 0.0) if self.absorbed else self.ss_slopes

    @property
    def ss_slopes(self) -> float:
        """What the slopes explain beyond the intercept or the fixed effects."""
        if self.is_perfect:
            return self.sums.total
        is_real = self.df_model and self.sums.regression > _NEGLIGIBLE_SHARE * self.sums.total
        return self.sums.regression if is_real else 0.0

    @property
    def ss_residual(self) -> float:
        return self.sums.residual

    @property
    def ms_residual(self) -> float:
        """MSE = SSE/(n − k)."""
        return self.ss_residual / self.df_resid

    @property
    def sigma(self) -> float:
        """√MSE, as sigma() of an lm."""
        return math.sqrt(self.ms_residual)

    @property
    def r_squared(self) -> float:
        """SSR/SST, as in summary.lm."""
        return self.ss_regression / (self.ss_regression + self.ss_residual)

    @property
    def adj_r_squared(self) -> float:
        """1 − (1 − R²)(n − 1)/(n − k), with n for n − 1 without an intercept, as in summary.lm."""
        is_centred = self.problem.has_intercept or self.absorbed is not None
        df_total = self.n - 1 if is_centred else self.n
        return 1 - (1 - self.r_squared) * df_total / self.df_resid

    @property
    def predicted_r_squared(self) -> float:
        """1 − (PRESS/m)/(SST·n/(n − 1)²) over the m rows that can be predicted: each by the fit without it,
        against the mean without it (Hawinkel, Waegeman and Maere 2024). Await `residual_sums` first."""
        sums, n = self.residual_sums.value, self.n
        is_centred = self.problem.has_intercept or self.absorbed is not None
        of_baseline = self.ss_total * n / (n - 1) ** 2 if is_centred else self.ss_total / n
        if not (sums.predictable and of_baseline):
            return math.nan
        return without_noise(1 - sums.press / sums.predictable / of_baseline, 10)

    @property
    def within_r_squared(self) -> float:
        """The share of what the fixed effects leave that the slopes explain, as fixest::r2(type = "wr2")."""
        within = self.ss_slopes + self.ss_residual
        return self.ss_slopes / within if self.absorbed and within else math.nan

    @property
    def log_likelihood(self) -> float:
        """(Σ log w − n·(log(2π·SSE/n) + 1))/2, as logLik() of an lm. Await `residual_sums` first."""
        if self.is_perfect:
            return math.nan
        log_weights = self.residual_sums.value.log_weights
        return (log_weights - self.n * (math.log(2 * math.pi * self.ss_residual / self.n) + 1)) / 2

    @property
    def aic(self) -> float:
        """−2 log L + 2(k + 1), as AIC()."""
        return -2 * self.log_likelihood + 2 * (self.parameters + 1)  # the variance counts as one

    @property
    def bic(self) -> float:
        """−2 log L + (k + 1)·log n, as BIC()."""
        return -2 * self.log_likelihood + math.log(self.n) * (self.parameters + 1)

    async def embedding(self, other: "Fit") -> Floats | None:
        """The other fit's Q in this one's coordinates; None unless its model is nested in this one."""
        inside = await self.rows.sum(lambda batch: batch.coordinates(other.at(batch.source).q))

        def outside(batch: FittedBatch) -> Floats:
            return row_squares((other.at(batch.source).q - batch.combination(inside)).T)

        squared_distances = await self.rows.sum(outside)
        return inside if squared_distances.max() < _NESTED_WITHIN**2 else None

    async def without_fixed_effects(self, columns: Sequence["Column"]) -> Sequence["Column"]:
        """Columns that a check would add to the model, swept as its own are."""
        effects = self.absorbed
        if effects is None:
            return columns
        unswept = await self.rows.gather(lambda batch: side_by_side(*(column(batch) for column in columns)))
        swept = effects.with_columns(unswept).swept

        def lookup(values: Floats) -> Column:
            return lambda batch: values[effects.positions(batch.source)]

        return [lookup(values) for values in swept.T]

    def swept_rows(self, positions: Integers) -> tuple[Floats, Floats]:
        """Q and the residuals at any positions in the fixed effects' arrays. It takes no pass."""
        assert self.absorbed
        rows, weights = self.absorbed.swept.T.take(positions, axis=1), self.absorbed.absorption.weights
        if weights is not None:
            rows *= np.sqrt(weights[positions])
        x = rows[self.basis.kept]
        residuals = rows[-1] - self.solution.estimates.high @ x
        return crossprod(self.to_coefficients, x).T, residuals * (not self.is_perfect)

    def can_estimate(self, rows: Floats) -> Booleans:
        """Whether each design row has the same prediction whichever aliased column is dropped."""
        dependencies = self.basis.dependencies.T
        tolerance = _ESTIMABLE_WITHIN * np.abs(rows) @ np.abs(dependencies)
        return np.asarray((np.abs(rows @ dependencies) <= tolerance).all(axis=1))


@dataclass(frozen=True, eq=False)
class FittedBatch:
    """The fit at some rows. Each array is worked out when first needed, and once for all summaries."""

    design: DesignBatch
    fit: Fit

    def __len__(self) -> int:
        return len(self.design)

    @property
    def source(self) -> Batch:
        return self.design.source

    @property
    def y(self) -> Floats:
        return self.design.y

    def take(self, rows: Selection) -> "FittedBatch":
        return self.fit.at(self.source.take(rows))

    @cached_property
    def errors(self) -> Floats:
        """Observed less fitted, unweighted."""
        if self.fit.is_perfect or not len(self):
            return np.zeros(len(self))
        return self.fit.solution.errors(self.design)

    @cached_property
    def residuals(self) -> Floats:
        """Those of the weighted problem: √w·e."""
        return self.design.weigh(self.errors)

    @cached_property
    def fitted(self) -> Floats:
        return self.y - self.errors

    @cached_property
    def unweighted_q(self) -> Floats:
        transform = self.fit.basis.padded_transform
        if self.fit.basis.compensated and len(self):
            return (self.design.precise_x @ transform).high
        return self.design.times(transform.high)

    @cached_property
    def q(self) -> Floats:
        return self.design.weigh(self.unweighted_q)

    @cached_property
    def leverage(self) -> Floats:
        """h = w·xᵀ(XᵀWX)⁻¹x, with the fixed effects' part, as hatvalues()."""
        leverage = row_squares(self.q)
        if (absorbed := self.design.absorbed_leverage) is not None:
            leverage += absorbed
        leverage[leverage > 1 - LEVERAGE_ROUNDING] = 1
        return leverage

    @cached_property
    def standardized(self) -> Floats:
        """r = √w·e/(σ·√(1 − h)), as rstandard(). NaN for a row with leverage 1."""
        sd = self.fit.sigma * np.sqrt(1 - self.leverage)
        return np.divide(self.residuals, sd, out=np.full(len(self), np.nan), where=sd > 0)

    @cached_property
    def cooks_distance(self) -> Floats:
        """r²·h/(k·(1 − h)), as cooks.distance()."""
        return self.standardized**2 * self.leverage / (self.fit.parameters * (1 - self.leverage))

    def coordinates(self, columns: Floats) -> Floats:
        """These rows' share of Qᵀ·columns."""
        return crossprod(self.q, columns)

    def combination(self, coordinates: Floats) -> Floats:
        """These rows of Q·coordinates."""
        basis = self.fit.basis
        if basis.compensated:
            return self.q @ coordinates
        return self.design.weigh(self.design.times(basis.padded_transform.high @ coordinates))


Column = Callable[[FittedBatch], Floats]  # a value for each row, unweighted
