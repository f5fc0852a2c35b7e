"""Tests of terms added to the fit, such as a square, and the test of lack of fit against pure error."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial

import numpy as np
from numpy.typing import NDArray

from regreport import thresholds
from regreport.arrays import Floats, Integers, crossprod, gram, row_squares, side_by_side
from regreport.checks.assessment import variance_ratio
from regreport.engine.passes import RowStream
from regreport.engine.summaries import GroupSums
from regreport.engine.tasks import shared
from regreport.model.batch import Batch
from regreport.model.covariance.estimator import Estimator, Undefined
from regreport.model.fit import LEVERAGE_ROUNDING, Column, Fit, FittedBatch
from regreport.model.fixed_effects import FixedEffects
from regreport.model.inference import FTest, quadratic_form
from regreport.model.study import Study
from regreport.model.values import stored
from regreport.results.checks import Check, Reason

_NOISE = 1e-20  # share of a sum of squares that is rounding
_LEAST_NEW = 1e-16  # share of a column's sum of squares, outside the model, that counts as something new
_RESOLUTION = 1e-12  # such a share that one pass can tell from zero
_SETTLED = 1e-4  # and one that it gives to twelve digits
_MAX_ROUNDS = 3
_MULTIPLIER = np.uint64(0x9E3779B97F4A7C15)
_LARGEST_HASH = 2**64 - 1


@dataclass(frozen=True)
class _Combination:
    """√W·Z·mix − Q·inside, for some added columns Z."""

    columns: Sequence[Column]
    mix: Floats
    inside: Floats

    def at(self, batch: FittedBatch) -> Floats:
        added = _weighted(self.columns, batch)
        return (self.mix.T @ added.T).T - batch.combination(self.inside)

    def times(self, step: Floats) -> "_Combination":
        return _Combination(self.columns, self.mix @ step, self.inside @ step)


@dataclass(frozen=True)
class _Products:
    """Of some columns W."""

    inside: Floats  # QᵀW
    own: Floats  # WᵀW
    overlap: Floats  # Wᵀe

    @staticmethod
    async def of(fit: Fit, columns_at: Callable[[FittedBatch], Floats]) -> "_Products":
        def products(batch: FittedBatch) -> Floats:
            added = columns_at(batch)
            return np.vstack([batch.coordinates(added), gram(added), crossprod(added, batch.residuals)])

        total = await fit.rows.sum(products)
        return _Products(total[: fit.k], total[fit.k : -1], total[-1])


@dataclass(frozen=True, eq=False)
class Candidates:
    """Columns that might be added to a fit."""

    fit: Fit
    columns: Sequence[Column]
    products: _Products

    def gains(self) -> Floats:
        """(zᵀe)² / zᵀ(I − H)z: how much of the residual sum of squares each column z would explain on its
        own.
        """
        sizes = self.products.own.diagonal()
        new = sizes - row_squares(self.products.inside.T)
        return np.divide(self.products.overlap**2, new, out=np.zeros(len(new)), where=new > 1e-9 * sizes)

    async def bend(self, chosen: Sequence[int]) -> "AddedTerms":
        """Columns that the model nearly holds cancel, and what is left of them is then measured again."""
        every = self.products
        products = _Products(
            every.inside[:, chosen], every.own[np.ix_(chosen, chosen)], every.overlap[chosen]
        )
        floors = _LEAST_NEW * products.own.diagonal()
        columns = [self.columns[position] for position in chosen]
        combination = _Combination(columns, np.eye(len(chosen)), np.zeros_like(products.inside))
        for rounds_left in reversed(range(_MAX_ROUNDS)):
            before = products.own.diagonal()
            step, sizes = _gram_schmidt(products, floors)
            combination = replace(combination, inside=combination.inside + products.inside).times(step)
            is_settled = (before <= floors) | (sizes > _SETTLED * before)
            if is_settled.all() or not rounds_left:
                break
            products = await _Products.of(self.fit, combination.at)
        is_new = sizes > np.maximum(floors, _RESOLUTION * before)
        to_units = np.eye(len(chosen))[:, is_new] / np.sqrt(sizes[is_new])
        return AddedTerms(self.fit, combination.times(to_units), products.overlap @ step @ to_units)


def _gram_schmidt(products: _Products, floors: Floats) -> tuple[Floats, Floats]:
    """The combinations whose parts outside the model are orthogonal, and those parts' sums of squares."""
    outside = products.own - gram(products.inside)
    steps, sizes = np.eye(len(outside)), np.zeros(len(outside))
    for column, step in enumerate(steps):
        for earlier in range(column):
            if sizes[earlier] > max(floors[earlier], _RESOLUTION * products.own[earlier, earlier]):
                step -= steps[earlier] * (steps[earlier] @ outside @ step) / sizes[earlier]
        sizes[column] = step @ outside @ step
    return steps.T, sizes


async def measure_candidates(fit: Fit, columns: Sequence[Column]) -> Candidates:
    """One pass serves any number of them."""
    columns = await fit.without_fixed_effects(columns)
    return Candidates(fit, columns, await _Products.of(fit, partial(_weighted, columns)))


def _weighted(columns: Sequence[Column], batch: FittedBatch) -> Floats:
    return batch.design.weigh(side_by_side(*(column(batch) for column in columns)))


@dataclass(frozen=True, eq=False)
class AddedTerms:
    """Columns added to a fit, reduced to orthonormal ones that the model does not already hold."""

    fit: Fit
    columns: _Combination
    slopes: Floats

    @property
    def n(self) -> int:
        return self.fit.n

    @property
    def k(self) -> int:
        return len(self.slopes)

    @property
    def to_coefficients(self) -> Floats:
        return np.eye(self.k)

    @property
    def absorbed(self) -> FixedEffects | None:
        return self.fit.absorbed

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
    def rows(self) -> RowStream["AugmentedBatch"]:
        return self.fit.rows.map(lambda batch: AugmentedBatch(batch, self))

    @shared
    async def ss_left(self) -> float:
        """Zero if the bend fits exactly."""
        left = await self.rows.sum(lambda batch: float(batch.residuals @ batch.residuals))
        return left if left > _NOISE * self.fit.ss_residual else 0.0

    @shared
    async def rests_on_one_row(self) -> bool:
        return await self.rows.summarise(lambda batch: float(batch.leverage.max()), max) == 1

    async def classical_test(self) -> Check | None:
        """The F test of the added columns, as anova() gives it. None if they fit exactly."""
        if not (left := await self.ss_left):
            return None
        return variance_ratio(self.share * self.fit.ss_residual, self.k, left, self.df_resid)

    async def robust_p_value(self, estimator: Estimator) -> float:
        """Wald's test bᵀV⁻¹b of the added columns under this covariance, as in lmtest::waldtest.

        NaN if the bend rests on a single row, or the estimator cannot carry the test.
        """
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
        """The F test with each column's gain scaled by (1 − ρr) / (1 + ρr), after Bartlett (1935).

        ρ and r are the lag-1 correlations of the residuals and the column. Allows for AR(1) errors. Along a
        slow trend this keeps its size far better than HAC does.
        """
        series = await self.rows.gather(lambda batch: side_by_side(batch.q, batch.residuals))
        if not (left := await self.ss_left):
            return 0.0
        neighbours = (series[1:] * series[:-1]).sum(axis=0)
        column_correlations, error_correlation = neighbours[:-1], neighbours[-1] / left
        echo = np.clip(error_correlation * column_correlations, 0, 1)
        gain = float(self.slopes**2 @ ((1 - echo) / (1 + echo)))
        return FTest(gain / self.k / (left / self.df_resid), self.k, self.df_resid).p_value


@dataclass(frozen=True, eq=False)
class AugmentedBatch:
    straight: FittedBatch
    bend: AddedTerms

    def __len__(self) -> int:
        return len(self.straight)

    @property
    def source(self) -> Batch:
        return self.straight.source

    @cached_property
    def q(self) -> Floats:
        return self.bend.columns.at(self.straight)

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


async def lack_of_fit(study: Study) -> Check | Reason:
    """The pure-error F test (Draper and Smith 1998): F = [(SSE − SSₚ) / (m − k)] / [SSₚ / (n − m)].

    SSₚ is the sum of squares within the m groups of rows with equal predictors. Equals anova() of the fit
    against one with a mean for each group.
    """
    fit = study.fit
    share = _share_of_groups(study)
    found = await fit.rows.sum(partial(_sums_by_group, int(share * _LARGEST_HASH) if share < 1 else None))
    counts, weights, errors, squares = found.totals()[1].T
    df_misfit, df_pure = len(counts) - round(share * fit.parameters), int(counts.sum()) - len(counts)
    if not df_pure:
        return "no_replicates"
    if df_misfit <= 0:
        return "saturated_model"
    between = errors**2 / weights
    misfit, pure_error = float(between.sum()), float((squares - between)[counts > 1].sum())
    if pure_error <= 1e-13 * fit.ss_residual:
        return "identical_replicates"
    if misfit <= 1e-20 * fit.ss_residual:
        misfit = 0.0
    return variance_ratio(misfit, df_misfit, pure_error, df_pure)


def _share_of_groups(study: Study) -> float:
    """Good and Turing's guess: later rows will be new as often as the excerpt's rows are unique."""
    n = study.fit.n
    if n <= thresholds.MOST_REPLICATE_GROUPS:
        return 1.0
    counts = np.unique(_hashes(_predictors(study.excerpt)), return_counts=True)[1]
    expected = len(counts) + np.count_nonzero(counts == 1) / len(study.excerpt) * (n - len(study.excerpt))
    return min(thresholds.MOST_REPLICATE_GROUPS / expected, 1.0)


def _sums_by_group(largest_hash: int | None, batch: FittedBatch) -> GroupSums:
    columns = _predictors(batch)
    rows = slice(None) if largest_hash is None else np.flatnonzero(_sampling_hashes(columns) <= largest_hash)
    hashes = _hashes([column[rows] for column in columns])
    errors = batch.errors[rows]
    ones = np.ones(len(errors))
    weights = ones if batch.source.weights is None else batch.source.weights[rows]
    return GroupSums.of(hashes, side_by_side(ones, weights, weights * errors, weights * errors**2))


def _predictors(batch: FittedBatch) -> list[Floats | Integers]:
    rows, absorbed = batch.source, batch.fit.absorbed.absorbed if batch.fit.absorbed else ()
    columns = [stored(rows.frame[name]) for name in batch.design.coding.variables]
    return columns + [rows.table.groupings[name].codes for effect in absorbed for name in effect]


def _hashes(columns: list[Floats | Integers]) -> NDArray[np.uint64]:
    """One sort of 64-bit hashes is far cheaper than sorting by every column."""
    hashes = np.zeros(len(columns[0]), dtype=np.uint64)
    for column in columns:
        values = column + 0.0  # turns −0 into 0, and codes into floats
        hashes = _scrambled(hashes ^ values.view(np.uint64))
    return hashes


def _sampling_hashes(columns: list[Floats | Integers]) -> NDArray[np.uint64]:
    """Quicker hashes, to draw a sample of groups by. Two groups that share one are merely drawn together."""
    mixed = np.zeros(len(columns[0]), dtype=np.uint64)
    for place, column in enumerate(columns):
        mixed += (column * math.sqrt(math.pi + place) + 0.0).view(np.uint64)  # fills every bit
    return _scrambled(mixed)


def _scrambled(hashes: NDArray[np.uint64]) -> NDArray[np.uint64]:
    for _ in range(2):
        hashes ^= hashes >> np.uint64(32)
        hashes *= _MULTIPLIER
    return hashes
