"""Contrasts to numbers. Each is a row a of weights: its estimate is aᵀb, and its variance aᵀVa.

The rows' predictors count as fixed, as in marginaleffects' delta method.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import TYPE_CHECKING

import numpy as np

from regreport.arrays import Booleans, Floats, defined
from regreport.compensated import Pair
from regreport.conclusion import is_significant
from regreport.contrasts.averaging import AveragedContrast, same_in
from regreport.contrasts.grid import CellCounts, LevelAxis, NumberAxis, ReferenceGrid
from regreport.contrasts.multiplicity import Multiplicity
from regreport.contrasts.response import describe_response, log_base, on_reported_scale, to_original_scale
from regreport.contrasts.row_means import averaging_weights
from regreport.engine.summaries import Moments
from regreport.engine.tasks import start, together
from regreport.features.adoption.comparison import Staggered, as_staggered
from regreport.model.covariance.estimator import Covariance
from regreport.model.estimate import Estimate
from regreport.model.fit import FittedBatch
from regreport.model.inference import Estimates, FTest, Inference
from regreport.model.study import Study
from regreport.results.answer import AtLag, Difference, GroupMean, JointTest, Modelled, Size

if TYPE_CHECKING:
    from regreport.features.adoption.imputation import Imputation

_CANCELLED = 1e-24  # of the sizes summed: what is left of a column that drops out of a comparison


@dataclass(frozen=True, eq=False)
class Family:
    """Contrasts along the same axes, and the allowance that is made for looking at them all."""

    grid: ReferenceGrid
    contrasts: Sequence[AveragedContrast]
    rows: Pair  # for each contrast, its weights on the design's columns
    is_defined: Booleans
    crossings: Sequence[CellCounts]  # the compared levels by the given ones
    inference: Inference
    multiplicity: Multiplicity | None
    keeps_assumed_zeros: bool  # differences that the formula itself fixes at zero
    staggered: Staggered | None = None  # where its one contrast is a treatment adopted at different times

    @staticmethod
    async def of(
        grid: ReferenceGrid,
        contrasts: Sequence[AveragedContrast],
        multiplicity: Multiplicity | None = None,
        keeps_assumed_zeros: bool = False,
    ) -> "Family":
        crossed = _crossed_axes(grid, contrasts[0]) if contrasts else ()
        due = start(together(map(grid.count_cells, crossed)))
        rows, is_defined = await _design_rows(grid, contrasts)
        crossings, inference = await due, await grid.study.inferred
        family = Family(
            grid, contrasts, rows, is_defined, crossings, inference, multiplicity, keeps_assumed_zeros
        )
        if len(contrasts) == 1 and family.is_estimable[0]:
            return replace(family, staggered=await as_staggered(grid, contrasts[0]))
        return family

    @property
    def imputation(self) -> "Imputation | None":
        """If there is one, it gives the estimate, and `rows` only the formula's."""
        return self.staggered.under(self.inference.estimator) if self.staggered else None

    def estimate_under(self, inference: Inference) -> Estimate:
        """Of the first comparison, with other standard errors and no allowance for the family."""
        if self.staggered and (imputation := self.staggered.under(inference.estimator)):
            return imputation.estimate
        return Estimate.each_of(inference.combinations(self.rows))[0]

    @cached_property
    def is_estimable(self) -> Booleans:
        weights = self.rows.high
        is_open = weights.any(axis=1) | self.keeps_assumed_zeros
        return np.asarray(self.is_defined & is_open & self.grid.study.fit.can_estimate(weights))

    def only(self, place: int) -> "Family":
        one = slice(place, place + 1)
        return replace(
            self, contrasts=self.contrasts[one], rows=self.rows[one], is_defined=self.is_defined[one]
        )

    def differences(self) -> list[Difference | None]:
        """None for those that cannot be estimated."""
        if not self.contrasts:
            return []
        if self.imputation:
            by_formula = float(self.inference.combinations(self.rows).leverage[0])
            inflation = float(self.imputation.variance_factors.sum()) / by_formula
            return [self.restated(self.imputation.estimate, inflation)]
        inference = self.inference
        estimates = inference.combinations(self.rows)
        return [
            self._difference(place, estimates, inference) if is_estimable else None
            for place, is_estimable in enumerate(self.is_estimable)
        ]

    def restated(self, estimate: Estimate, inflation: float) -> Difference:
        """The one comparison as another analysis gives it, at this many times the classical variance."""
        own = self.inference.combinations(self.rows)
        other = replace(
            own,
            values=np.array([estimate.value]),
            std_errors=np.array([estimate.std_error]),
            leverage=own.leverage * inflation,
            covariance=Covariance(own.covariance.middle, estimate.df),
        )
        return self._difference(0, other, self.inference)

    def estimable_differences(self) -> Iterator[Difference]:
        return filter(None, self.differences())

    def clearest(self) -> "Family | None":
        """The contrast with the smallest p-value, among those that rest on more than a single row."""
        if not self.contrasts:
            return None
        places = [
            place for place in np.flatnonzero(self.is_estimable).tolist() if self._fewest_rows(place) > 1
        ]
        if len(self.contrasts) == 1:
            return self if places else None
        found = self.inference.combinations(self.rows)

        def rank(place: int) -> tuple[float, float]:
            return strength(found.p_values[place], found.values[place], found.leverage[place])

        return self.only(min(places, key=rank)) if places else None

    async def in_model(self, grid: ReferenceGrid) -> Difference | None:
        """The first comparison in another model of the same rows. None if that cannot give it."""
        contrast = await same_in(grid, self.contrasts[0])
        if contrast is None:
            return None
        return (await Family.of(grid, [contrast], self.multiplicity)).differences()[0]

    async def lag_profile(self) -> list[AtLag]:
        """The first comparison's lag weights βⱼ, and their running sums, the cumulative multipliers.

        Empty unless it is a sum of lags, each of which can be estimated.
        """
        whole, study = self.contrasts[0], self.grid.study
        parts = [await Family.of(self.grid, [whole.at_lag(axis)]) for axis in whole.axes if whole.change.lags]
        if not parts or not all(part.is_estimable[0] for part in parts):
            return []

        def sizes(rows: Floats) -> list[Size]:
            found = self.inference.combinations(Pair.of(rows))
            intervals = np.column_stack([found.values, found.low, found.high]) * whole.change.step
            return [_size(interval, log_base(study.design)) for interval in intervals]

        own = np.vstack([part.rows.high for part in parts])
        return list(map(AtLag, whole.change.lags, sizes(own), sizes(own.cumsum(axis=0))))

    def _fewest_rows(self, place: int) -> int:
        if self.imputation:
            return int(np.count_nonzero(self.imputation.is_compared))
        contrast = self.contrasts[place]
        counts = [axis.fewest_rows for axis in contrast.axes if isinstance(axis, NumberAxis)]
        if contrast.column:
            counts += [min(axis.counts) for axis in contrast.axes if isinstance(axis, LevelAxis)]
        else:
            counts += [crossing.rows_in(cell) for cell in contrast.cells() for crossing in self.crossings]
        return min(counts)

    def _difference(self, place: int, found: Estimates, inference: Inference) -> Difference:
        contrast = self.contrasts[place]
        estimate, error, t = float(found.values[place]), float(found.std_errors[place]), float(found.t[place])
        df = float(found.df[place])
        p_value, low, high = float(found.p_values[place]), found.low[place], found.high[place]
        critical = float(found.t_critical[place])
        if self.multiplicity and not math.isnan(p_value):
            p_value = self.multiplicity.p_value(t, df, p_value)
            critical = self.multiplicity.critical(inference.confidence, df)
            low, high = estimate - critical * error, estimate + critical * error

        interval, base = np.array([estimate, low, high]), log_base(self.grid.study.design)
        largest_multiple = max(1, contrast.change.step)
        if not np.isfinite(on_reported_scale(interval[:1] * largest_multiple, base)).all():
            base = None  # too large to hold as a percentage
        moderators = [] if contrast.column or self.imputation else self._moderators
        bent = contrast.axes if contrast.is_bent else contrast.slopes
        averaged_over = [axis.name for axis in (*bent, *moderators) if axis.name not in contrast.at]
        return Difference(
            **vars(contrast.change),
            **vars(_size(interval, base)),
            scale="percent" if base else "units",
            p_value=defined(p_value),
            df=df,
            significant=None if self._compares_clusters else is_significant(p_value, inference.alpha, df),
            per_step=_size(interval * contrast.change.step, base),
            modelled=Modelled(estimate, defined(error), defined(t), critical, float(found.leverage[place])),
            fewest_rows=self._fewest_rows(place),
            at=dict(contrast.at),
            averaged_over=averaged_over,
            adjustment=self.multiplicity.method if self.multiplicity else None,
        )

    @cached_property
    def _compares_clusters(self) -> bool:
        """Each level is then one cluster, whose residuals sum to zero, and so no test can be made."""
        clusters = str(self.inference.covariance.facts.get("cluster", "")).split(", ")
        contrast = self.contrasts[0]
        compared = [axis for axis in contrast.axes if axis.name not in contrast.at]
        return bool(compared) and all(
            isinstance(axis, LevelAxis) and axis.name in clusters for axis in compared
        )

    @cached_property
    def _moderators(self) -> list[LevelAxis | NumberAxis]:
        return self.contrasts[0].moderators(self.grid)


async def _design_rows(grid: ReferenceGrid, contrasts: Sequence[AveragedContrast]) -> tuple[Pair, Booleans]:
    """Each contrast's weights on the design's columns, and whether the model is defined at all its points."""
    names, is_defined = grid.study.design.coding.names, np.ones(len(contrasts), dtype=bool)
    if not contrasts:
        return Pair.of(np.zeros((0, len(names)))), is_defined
    if contrasts[0].column:
        is_named = np.array([[name == each.column for name in names] for each in contrasts])
        return Pair.of(is_named), is_defined
    terms = grid.terms_with(contrasts[0].variables)  # all others cancel
    slopes = {axis.name: axis.sd for axis in contrasts[0].slopes}
    total, sizes = Pair.of(0.0), np.zeros(())
    for summands in zip(*(contrast.points for contrast in contrasts), strict=True):
        weights, points = zip(*summands, strict=True)
        rows, is_defined_here = await grid.row_means.of(terms, points, slopes)
        weighted = rows * Pair.of(np.array(weights)[:, None])
        total, sizes = total + weighted, sizes + np.abs(weighted.high)
        is_defined &= is_defined_here
    remains = np.abs(total.high) > _CANCELLED * sizes
    return Pair(total.high * remains, total.low * remains), is_defined


def _crossed_axes(grid: ReferenceGrid, contrast: AveragedContrast) -> set[tuple[LevelAxis, ...]]:
    """The compared levels with the given ones, as far as a term of the model crosses them."""
    given = [axis for axis in contrast.groups if axis.name in contrast.at]
    compared = [axis for axis in contrast.groups if axis not in given]
    terms = grid.terms_with(contrast.variables)
    return {(*compared, *(axis for axis in given if axis.variables & term.variables)) for term in terms}


def joint_test(study: Study, rows: Floats) -> FTest:
    """Wald's F for Ab = 0, as in car::linearHypothesis. Rows that follow from the others are left out."""
    used = rows[:, rows.any(axis=0)]
    scaled = used / np.abs(used).max(axis=0)
    independent = _independent_rows(scaled)
    return study.inference.test_equations(rows[independent], np.zeros(len(independent)))


def joint_test_record(study: Study, test: FTest) -> JointTest:
    significant = test.is_significant(study.inference.alpha)
    return JointTest(
        defined(test.statistic), test.df, float(test.df_denominator), defined(test.p_value), significant
    )


def _independent_rows(matrix: Floats) -> list[int]:
    """By Gram and Schmidt: each that is no combination of those before it."""
    is_nonzero = matrix != 0
    has_own_column = is_nonzero[:, is_nonzero.sum(axis=0) == 1].any(axis=1)
    if has_own_column.all():
        return list(range(len(matrix)))
    basis = np.zeros_like(matrix)
    places: list[int] = []
    for place, row in enumerate(matrix):
        known = basis[: len(places)]
        rest = row - (known @ row) @ known
        if np.linalg.norm(rest) > 1e-7 * np.linalg.norm(row):
            basis[len(places)] = rest / np.linalg.norm(rest)
            places.append(place)
    return places


def strength(p_value: float | None, estimate: float, variance_factor: float) -> tuple[float, float]:
    """Sorts the strongest first. The classical t decides among p-values too small to hold."""
    if p_value is None or math.isnan(p_value):
        p_value = 1.0
    return p_value, -abs(estimate) / math.sqrt(variance_factor)


def strongest_first(difference: Difference) -> tuple[float, float]:
    return strength(difference.p_value, difference.modelled.estimate, difference.modelled.variance_factor)


def _size(interval: Floats, base: float | None) -> Size:
    estimate, low, high = on_reported_scale(interval, base)
    return Size(float(estimate), defined(low) if math.isfinite(high) else None, defined(high))


def spans_constant(grid: ReferenceGrid) -> bool:
    """An intercept does, and so do fixed effects and a column for every level."""
    return grid.study.design.formula.has_intercept or any(not term.numeric for term in grid.coding.terms)


async def adjusted_means(comparison: Family) -> list[GroupMean]:
    """Predictive margins (Graubard and Korn 1999), as in marginaleffects' avg_predictions.

    Each is the mean fitted value, moved by what the model gives for putting every row in the group.
    """
    grid, contrast = comparison.grid, comparison.contrasts[0]
    study = grid.study
    if comparison.imputation:
        return []
    if contrast.change.kind not in ("level", "difference_in_differences") or not spans_constant(grid):
        return []
    if any(len(levels) > 2 for levels in contrast.groups.values()):  # an average over several levels
        return []
    terms = grid.terms_with(contrast.variables)
    fitted = await study.fit.rows.sum(partial(_fitted_values, grid.row_means.is_weighted))
    in_groups, _ = await grid.row_means.of(terms, [point for _, point in contrast.points], {})
    as_observed, _ = await grid.row_means.of(terms, [{}], {})
    departures = in_groups - as_observed
    moves = comparison.inference.combinations(departures).values
    means = to_original_scale(study.design, fitted.mean + moves)
    are_shares = describe_response(study.design).event is not None
    is_impossible = are_shares and ((means < 0) | (means > 1)).any()
    if is_impossible or not np.isfinite(means).all() or not study.fit.can_estimate(departures.high).all():
        return []
    found, cells = [], await grid.count_cells(list(contrast.groups))
    for group, mean in zip(contrast.cells(), means, strict=True):
        levels = {axis.name: str(level.value) for axis, level in group.items()}
        found.append(GroupMean(levels, cells.rows_in(group), float(mean)))
    return found


def _fitted_values(is_weighted: bool, batch: FittedBatch) -> Moments:
    return Moments.of(batch.fitted, averaging_weights(is_weighted, batch.source))
