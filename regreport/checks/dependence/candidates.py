"""The structures that might link the rows: groups, regions of a map, and orders in time.

Each is judged by itself, from its own columns and the model's, so no other column can change its verdict.
"""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import cycle, islice
from typing import TYPE_CHECKING, ClassVar

import numpy as np

from regreport import thresholds
from regreport.arrays import Floats, Integers, row_keys
from regreport.checks.dependence.clustering import (
    Evidence,
    along_time,
    between_share,
    halved,
    within_fixed_effect,
    within_groups,
)
from regreport.checks.regression import Regression, effective_count, group_sums
from regreport.column_roles.names import is_named_as_unit
from regreport.column_roles.times import Timeline, looks_like_time
from regreport.column_roles.values import FileColumn, coordinate_pairs, is_sorted
from regreport.engine.tasks import shared, together
from regreport.model.covariance.autoregressive import Autoregressive
from regreport.model.covariance.bias_reduced import BiasReduced
from regreport.model.covariance.clustered import Grouping
from regreport.model.covariance.estimator import Estimator
from regreport.model.sample import is_sampled
from regreport.results.model import CovarianceReason

if TYPE_CHECKING:
    from regreport.checks.structure import DetectedStructure


@dataclass(frozen=True, eq=False)
class Slopes:
    """Estimates that a structure may bear on."""

    directions: Floats  # in the orthonormal basis, a column for each
    variables: Collection[str]


@dataclass(frozen=True, eq=False)
class Candidate(ABC):
    reason: ClassVar[CovarianceReason]

    structure: "DetectedStructure"
    column: FileColumn
    sample: "DetectedStructure"  # the rows that it is judged on

    @abstractmethod
    def evidence_for(self, slopes: Slopes) -> Evidence: ...

    @abstractmethod
    async def allow_for(self) -> Estimator: ...

    @cached_property
    def evidence(self) -> Evidence:
        return self.evidence_for(self.structure.every_slope)

    @shared
    async def estimator(self) -> Estimator:
        return await self.allow_for()


@dataclass(frozen=True, eq=False)
class Groups(Candidate):
    reason = "groups"

    in_sample: FileColumn
    thinning: float  # the rows of a group for each that the sample has

    def evidence_for(self, slopes: Slopes) -> Evidence:
        column, weights = self.in_sample, self.sample.weights_of(slopes.directions)
        is_beside_the_point = self._is_left_out_predictor(slopes, weights)
        if is_beside_the_point and (self._effect or self.sample.study.plan.clusters):
            return Evidence()
        if self._effect:
            return self._beyond_effect(self._effect, weights)
        if declared := self.sample.study.plan.clusters:
            found = [self._between_clusters(name, weights) for name in declared]
            return max(found, key=lambda evidence: evidence.p_value)
        evidence = self._among(self.sample.regression, weights, column.codes, self.thinning)
        is_assigned = bool(self._assigned(slopes))
        return replace(evidence, is_assigned=is_assigned, is_left_out_predictor=is_beside_the_point)

    def _among(self, fit: Regression, weights: Floats, codes: Integers, thinning: float) -> Evidence:
        fits = [fit] if _is_plainly_grouping(self.column, self.structure) else []
        if self.column.kind != "label":  # Residuals follow a measurement smoothly, and a code in no order.
            degree = 1 if self.in_sample.count < thresholds.ENOUGH_GROUPS else 2
            fits.append(fit.bent(codes.astype(float), degree))
        found = (within_groups(each, weights, codes, thinning) for each in fits)
        return min(found, key=lambda evidence: evidence.p_value)

    def _between_clusters(self, declared: str, weights: Floats) -> Evidence:
        cells, groups = self._cells(Grouping.declared(declared).codes(self.sample.rows.source))
        means = np.bincount(cells, self.sample.regression.residuals) / np.bincount(cells)
        return self._among(Regression.of_mean(means), group_sums(weights, cells), groups, 1)

    def _cells(self, units: Integers) -> tuple[Integers, Integers]:
        """Each row's cell and each cell's group. A unit's rows in a group count as one."""
        codes = self.in_sample.codes
        _, firsts, cells = np.unique(row_keys([units, codes]), return_index=True, return_inverse=True)
        return cells, codes[firsts]

    @cached_property
    def _effect(self) -> FileColumn | None:
        """The model's category that leaves these groups no mean residual: their own, or a finer one."""
        if self.column.role == "category":
            return self.column
        categories = (each for each in self.structure.columns if each.role == "category")
        finer = (each for each in categories if _constant_within(each, [self.column]))
        return next(finer, None) if self.sample is self.structure else None

    def _beyond_effect(self, effect: FileColumn, weights: Floats) -> Evidence:
        units = np.arange(len(weights)) if effect is self.column else effect.codes
        if declared := self.sample.study.plan.clusters:
            units = Grouping.declared(declared[0]).codes(self.sample.rows.source)
        cells, groups = self._cells(units)
        scores = group_sums(weights * self.sample.regression.residuals[:, None], cells)
        is_by_design = effect is self.column or self.column.is_named_as_code
        return replace(within_fixed_effect(scores, groups), has_alike_predictor=is_by_design)

    def _assigned(self, slopes: Slopes) -> list[FileColumn]:
        return _constant_within(self.column, self.structure.predictors, slopes.variables)

    def _is_left_out_predictor(self, slopes: Slopes, weights: Floats) -> bool:
        """Whether these are a few kinds of row on which no slope rests, rather than a sample of units."""
        column = self.in_sample
        if column.count < thresholds.FEWEST_GROUPS:
            return bool(self._effect) or all(each.count >= column.count for each in self._assigned(slopes))
        is_unit, are_few = is_named_as_unit(column.name), column.count < thresholds.ENOUGH_GROUPS
        if column.is_balanced:
            return False
        if self._effect:  # they are in the model already
            return are_few and not is_unit
        least = thresholds.BETWEEN_SHARE_BY_DESIGN if is_unit else thresholds.BETWEEN_SHARE
        if are_few and between_share(weights, column.codes) < least:
            return True
        weigh_as_few = are_few or float(effective_count(column.sizes)) < thresholds.FEWEST_GROUPS
        return weigh_as_few and not is_unit and self._shows_within(weights)

    def _shows_within(self, weights: Floats) -> bool:
        """Whether each slope also shows within the groups, so that they cannot have made it."""
        for focus in weights.T:
            fit = replace(self.sample.regression, focus=focus)
            within = fit.within(self.in_sample.codes)
            if not (within.has_focus and within.classical.confirms(fit.classical, thresholds.PRECAUTION_P)):
                return False
        return True

    async def allow_for(self) -> Estimator:
        whole = await self.structure.in_all_rows(self.column)
        return await self.structure.clustered(Grouping.of_all_rows(whole.name, whole.codes))


@dataclass(frozen=True, eq=False)
class Regions(Candidate):
    """Four quarters of a map, from two splits at the medians. `column` runs east."""

    reason = "regions"

    north: FileColumn

    def evidence_for(self, slopes: Slopes) -> Evidence:
        """Likeness may reach across the map or only next door, so smaller regions are tried too."""
        fit, weights = self.sample.regression, self.sample.weights_of(slopes.directions)
        splits = max(int(np.log2(fit.n / thresholds.FEWEST_ROWS_IN_REGION)), 2)
        scales = list(_regions(self.column, self.north, splits))[1:]
        found = (within_groups(fit, weights, codes, self.sample.thinning) for codes in scales)
        in_quarters = (replace(each, groups=4) for each in found)
        return max(in_quarters, key=lambda each: (each.is_enough, -each.p_value))

    async def allow_for(self) -> Estimator:
        east, north = await together(map(self.structure.in_all_rows, (self.column, self.north)))
        *_, quarters = _regions(east, north, 2)
        grouping = Grouping.of_all_rows(f"{east.name}, {north.name}", quarters)
        grouping = replace(grouping, facts={"east": east.name, "north": north.name})
        return BiasReduced.of("CR3", grouping, self.structure.study.plan)


def _regions(east: FileColumn, north: FileColumn, splits: int) -> Iterator[Integers]:
    regions: Integers = np.zeros(len(east.values), dtype=int)
    for coordinate in islice(cycle((east, north)), splits):
        regions = halved(regions, coordinate.values)
        yield regions


@dataclass(frozen=True, eq=False)
class Series(Candidate):
    """Its sample is in time order."""

    reason = "serial_correlation"

    timeline: Timeline  # of every row, unless it is declared

    def evidence_for(self, slopes: Slopes) -> Evidence:
        return along_time(self.sample.regression, self.sample.weights_of(slopes.directions))

    async def allow_for(self) -> Estimator:
        timeline, name = self.timeline, self.column.name
        if (declared := self.structure.study.sample.order) is not None:
            return Autoregressive("AR", name, declared)
        sorting = {"then_by": timeline.part.name} if timeline.part else {}
        if not np.all(np.diff(timeline.times) > 0):
            sorting["order_kind"] = "category" if self.column.labels else self.column.kind
            for place, column in enumerate(timeline.ties_by):
                sorting[f"ties_by_{place + 1}" if place else "ties_by"] = column.name
        return Autoregressive("AR", name, np.argsort(timeline.order).astype(float), sorting)


async def candidates_in(structure: "DetectedStructure") -> list[Candidate]:
    series = [_series(structure, timeline) for timeline in await structure.timelines]
    groups = [_groups(structure, column) for column in _groupings_in(structure)]
    pairs = [] if structure.study.plan.clusters else coordinate_pairs(structure.telling_columns)
    regions = [Regions(structure, east, structure, north) for east, north in pairs]
    return [*filter(None, await together([*series, *groups])), *regions]


async def _series(structure: "DetectedStructure", timeline: Timeline) -> Candidate | None:
    n, declared = structure.study.fit.n, structure.study.sample.order
    if declared is not None:  # the rows are in its order
        order: Integers = np.arange(n)
        periods = int(np.count_nonzero(np.diff(declared))) + 1
        is_series = periods > thresholds.LEAST_DISTINCT_TIMES * n
    else:
        is_series, order = timeline.is_series and len(timeline.times) == n, timeline.order
    if not is_series or n < thresholds.FEWEST_ROWS_FOR_AR:
        return None
    return Series(structure, timeline.column, await structure.along(order), timeline)


async def _groups(structure: "DetectedStructure", column: FileColumn) -> Candidate | None:
    """A large table's excerpt shows large groups well. Small ones are sampled whole."""
    found = Groups(structure, column, structure, column, structure.thinning)
    are_large = column.count * thresholds.FEWEST_SAMPLED_OF_GROUP <= len(column.values)
    if not structure.has_all_rows and not are_large and column.role != "category":
        if within_groups(structure.regression, structure.slopes, column.codes).p_value > thresholds.ALARM_P:
            return None  # and so the column need not be read whole
        whole = await structure.in_all_rows(column)
        chosen = np.flatnonzero(is_sampled([whole.codes], 1 / structure.thinning) & ~np.isnan(whole.values))
        in_sample = replace(column, values=whole.values[chosen], labels=whole.labels, shifts=None)
        found = Groups(structure, column, await structure.at(chosen), in_sample, 1)
    return found if _is_id(found) else None


def _is_id(groups: Groups) -> bool:
    """Whole numbers that are not named like ids must look like them."""
    column, structure = groups.column, groups.structure
    if _is_plainly_grouping(column, structure) or column.role == "category":
        return True
    assigned, order = _constant_within(column, structure.predictors), np.argsort(column.codes)
    if any(not is_sorted(each.values[order]) for each in assigned):  # each has a value of its own
        return True
    if not groups.in_sample.has_groups:
        return False
    if groups.in_sample.is_balanced:
        return True
    if groups.in_sample.tapers:  # as measurements and counts do
        return False
    # To cast doubt on declared clusters, even frequencies are too weak a sign: a rating has them too.
    if structure.study.plan.clusters:
        return False
    return bool(assigned) or (column.is_numbered_like_ids and not _is_followed(column, structure))


def _is_followed(column: FileColumn, structure: "DetectedStructure") -> bool:
    """Whether the groups' mean response or fitted value goes along with the numbers, as with an amount."""
    for values in (structure.rows.y, structure.rows.fitted):
        means = np.bincount(column.codes, values - values.mean())[: column.count] / column.sizes
        level = Regression.of_mean(means / (np.ptp(means) or 1))
        if level.p_value_against(level.bent(np.arange(column.count, dtype=float), 2)) < thresholds.ALARM_P:
            return True
    return False


def _is_plainly_grouping(column: FileColumn, structure: "DetectedStructure") -> bool:
    """A label, a code by its name, or 1, 2, 3 for many units that are each followed along a predictor."""
    if column.kind != "number" or column.labels or column.is_named_as_code:
        return True
    counts_up = column.distinct[0] in (0, 1) and column.count > np.ptp(column.distinct)
    are_many = column.count >= thresholds.ENOUGH_GROUPS
    return bool(counts_up and are_many) and any(map(column.is_crossed_with, structure.predictors))


def _groupings_in(structure: "DetectedStructure") -> Iterator[FileColumn]:
    """The columns that might group the rows, other than those declared to."""
    plan = structure.study.plan
    for column in map(structure.alone, structure.telling_columns):
        is_period = column.name == plan.order_by or looks_like_time(column)
        if column.name in plan.clusters or column.role == "measurement":
            continue
        if is_period and plan.order_by not in (None, column.name) and column.role != "category":
            continue
        if is_period and column.role != "category":
            column = replace(column, kind="date", role="unused")
        if column.role == "category" and _is_asked_about(column, structure):
            continue
        if column.role == "number" or (column.kind == "number" and not (column.is_whole or column.labels)):
            continue
        if not column.has_few_gaps or _restates(column, structure.rows.y):
            continue
        if column.sizes.max() > thresholds.MOST_IN_ONE_GROUP * len(column.values):
            continue
        has_enough = np.count_nonzero(column.sizes > 1) >= thresholds.FEWEST_GROUPS
        if has_enough or _splits_arms(column, structure.predictors):
            yield column


def _is_asked_about(category: FileColumn, structure: "DetectedStructure") -> bool:
    """Clusters cannot be compared with each other. A ranking compares a few kinds, though not units."""
    plan, config = structure.study.plan, structure.study.plan.config
    if category.name in config.model.focus or not structure.small_terms:
        return True
    has_other_goal = config.goal == "effect" or config.model.focus or config.model.what_if or config.predicts
    is_unit = is_named_as_unit(category.name) or plan.formula.absorbed  # a panel's categories group its units
    return category.count <= thresholds.MOST_LEVELS_FOR_ALL_PAIRS and not (has_other_goal or is_unit)


def _splits_arms(column: FileColumn, predictors: list[FileColumn]) -> bool:
    """A label with very few groups, such as two schools against two.

    One with an arm that is a single group more often details that arm, as doses do beside a placebo.
    """
    is_label = column.kind == "label" or column.is_named_as_code
    if column.role != "unused" or not is_label or column.count >= thresholds.FEWEST_GROUPS:
        return False
    arms = [each for each in _constant_within(column, predictors) if each.count < column.count]
    if not arms:
        return False
    _, firsts = np.unique(column.codes, return_index=True)
    arm_of_group = row_keys([each.values[firsts[: column.count]] for each in arms])
    groups_in_arm = np.unique(arm_of_group, return_counts=True)[1]
    return bool(groups_in_arm.max() > 1 if column.is_named_as_code else groups_in_arm.min() > 1)


def _constant_within(
    groups: FileColumn, predictors: list[FileColumn], names: Collection[str] | None = None
) -> list[FileColumn]:
    """Those, of these names, that were given to whole groups."""
    is_known = groups.codes < groups.count
    codes, member = groups.codes[is_known], np.zeros(groups.count, dtype=int)
    member[codes] = np.flatnonzero(is_known)
    named = (each for each in predictors if each.count > 1 and (names is None or each.name in names))
    return [
        each for each in named if np.allclose(each.values[is_known], each.values[member[codes]], 1e-12, 0)
    ]


def _restates(column: FileColumn, response: Floats) -> bool:
    """Whether the column's values are bands of the response: in its order, each comes in one run."""

    def has_few_runs(rows: slice) -> bool:
        codes = column.codes[rows]
        changes = np.count_nonzero(np.diff(codes[np.lexsort((codes, response[rows]))]))
        return bool(changes <= thresholds.RUNS_PER_BAND * column.count)

    # Some of the rows never have more runs than all, and are quicker to sort.
    return not column.is_named_as_code and has_few_runs(slice(1_000)) and has_few_runs(slice(None))
