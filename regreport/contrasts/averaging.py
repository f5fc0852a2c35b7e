"""The comparisons that a focus asks for, each as a weighted sum of mean predictions.

Each is the mean, over the rows used, of the row's own difference or slope on the modelled scale: that of
marginaleffects' avg_comparisons and avg_slopes (Arel-Bundock, Greifer and Heiss 2024).
"""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import combinations, pairwise, product

import numpy as np

from regreport.contrasts.grid import (
    Axis,
    GridValue,
    Lags,
    LevelAxis,
    NumberAxis,
    ReferenceGrid,
    lagged_variables,
    shape_along,
)
from regreport.contrasts.row_means import Point, either_side
from regreport.formula.definitions import lag_of
from regreport.results.answer import Change, DifferenceKind, Period
from regreport.results.data import Value

_DAYS: dict[Period, float] = {"year": 365.25, "month": 365.25 / 12, "week": 7, "day": 1, "hour": 1 / 24}
_FEWEST_PERIODS = 3  # that the data must span, for a trend to be given per period
_ALIKE_IN_SCALE = 10  # the ratio of two standard deviations, up to which a slope is a plain number

WeightedPoint = tuple[float, Point]
Segment = tuple[Value | None, Value | None]


@dataclass(frozen=True)
class AveragedContrast:
    """Σ weight × the mean prediction with every row moved to a point; with `slopes`, its derivative."""

    change: Change
    axes: tuple[Axis, ...]  # along which the points differ
    points: tuple[WeightedPoint, ...]
    groups: Mapping[LevelAxis, Sequence[GridValue]] = field(default_factory=dict)  # the levels compared
    at: Mapping[str, Value] = field(default_factory=dict)  # the conditions that it holds under
    slopes: tuple[NumberAxis, ...] = ()  # along which each row has its own slope
    is_bent: bool = False  # the slope depends on where along the variable it is taken
    column: str | None = None  # in place of points: the name of one coefficient
    periods: Mapping[str, float] = field(default_factory=dict)  # each level's time, if it averages some

    @property
    def variables(self) -> set[str]:
        return {name for axis in self.axes for name in axis.variables}

    @property
    def compared_levels(self) -> list[str | None]:
        """For each axis, the level that is held against its reference."""
        return [part.level for part in self.change.parts or [self.change]]

    def moderators(self, grid: ReferenceGrid) -> list[Axis]:
        if not self.change.lags:
            return grid.moderators(*self.axes)
        return list(dict.fromkeys(other for axis in self.axes for other in grid.moderators(axis)))

    def at_lag(self, axis: Axis) -> "AveragedContrast":
        """One part of a sum of lags."""
        points = tuple((weight, {axis.name: point[axis.name]}) for weight, point in self.points)
        return AveragedContrast(replace(self.change, variable=axis.name, lags=[]), (axis,), points)

    def cells(self) -> list[dict[LevelAxis, GridValue]]:
        """The groups of rows that are compared, in the order of the points."""
        return [dict(zip(self.groups, levels, strict=True)) for levels in product(*self.groups.values())]

    def given(self, axis: Axis, value: GridValue) -> "AveragedContrast":
        """The same comparison where another variable has one value."""
        points = tuple((weight, {**point, **value.point}) for weight, point in self.points)
        groups = {**self.groups, axis: [value]} if isinstance(axis, LevelAxis) else self.groups
        return replace(self, points=points, groups=groups, at={**self.at, axis.name: value.value})


async def contrasts_along(grid: ReferenceGrid, axis: Axis) -> list[AveragedContrast]:
    """Each level against the reference, or the one slope of a number."""
    if not axis.varies:
        return []
    if isinstance(axis, LevelAxis):
        return against(axis, axis.levels[0])
    return [await _slope(grid, axis)]


async def sums_of_lags(grid: ReferenceGrid, name: str, lags: Lags) -> list[AveragedContrast]:
    """The comparisons along the nearest lag, made in all of them at once."""
    nearest, axes = lags[min(lags)], tuple(lags.values())
    names = [axis.name for axis in axes]
    sums = []
    for one in await contrasts_along(grid, nearest):
        points = tuple((weight, dict.fromkeys(names, point[nearest.name])) for weight, point in one.points)
        change = replace(one.change, variable=name, lags=list(lags))
        sums.append(replace(one, change=change, axes=axes, points=points))
    return sums


def against(axis: LevelAxis, reference: GridValue) -> list[AveragedContrast]:
    return [pair(axis, reference, level) for level in axis.levels if level is not reference]


def all_pairs(axis: LevelAxis) -> list[AveragedContrast]:
    """In the order of R's TukeyHSD."""
    return [pair(axis, reference, level) for reference, level in combinations(axis.levels, 2)]


async def interaction_contrasts(
    grid: ReferenceGrid, name: str, axes: Sequence[Axis]
) -> list[AveragedContrast]:
    """How far the comparison along one axis differs along the others."""
    as_levels = [axis if isinstance(axis, LevelAxis) else axis.as_two_levels() or axis for axis in axes]
    along_each = [await contrasts_along(grid, axis) for axis in as_levels]
    return [_crossed(name, parts) for parts in product(*along_each)]


def coefficient_contrast(name: str, axes: Sequence[Axis]) -> AveragedContrast:
    return AveragedContrast(Change(variable=name, kind="term"), tuple(axes), (), column=name)


async def same_in(grid: ReferenceGrid, contrast: AveragedContrast) -> AveragedContrast | None:
    """The comparison in another model, where a number may enter in another form."""
    if contrast.column:
        return contrast if contrast.column in grid.study.design.coding.names else None
    by_name = {axis.name: axis for axis in grid.axes}
    axes = [by_name[axis.name] for axis in contrast.axes if axis.name in by_name]
    if contrast.change.lags:
        candidates = await _over_own_lags(grid, contrast.change.variable)
    elif len(axes) < len(contrast.axes):
        return None
    elif all(isinstance(axis, LevelAxis) for axis in contrast.axes):
        return contrast
    elif len(axes) == 1:
        candidates = await contrasts_along(grid, axes[0])
    else:
        candidates = await interaction_contrasts(grid, contrast.change.variable, axes)
    return next((each for each in candidates if each.compared_levels == contrast.compared_levels), None)


async def _over_own_lags(grid: ReferenceGrid, name: str) -> list[AveragedContrast]:
    """A variable's comparisons, summed over whichever of its lags this model has."""
    if lags := lagged_variables(grid).get(name):
        return await sums_of_lags(grid, name, lags)
    places = {axis: lag_of(grid.study.plan.computed, axis.name) for axis in grid.axes}
    own = [axis for axis, (source, periods) in places.items() if source == name and periods >= 0]
    return await contrasts_along(grid, own[0]) if len(own) == 1 else []


def local_slope(axis: NumberAxis, value: float) -> AveragedContrast:
    """The slope with every row moved to this value."""
    low, high = map(float, either_side(np.asarray(value), axis.sd))
    return replace(_chord(axis, "local", low, high), at={axis.name: axis.at(value).value})


def straight_slopes(grid: ReferenceGrid, axis: NumberAxis) -> list[AveragedContrast]:
    """The one slope of a line or of a logarithm, or that of each segment of a broken line."""
    shape, (low, high) = shape_along(grid, axis), axis.limits
    if shape.kind == "one_percent":
        points = ((-1.0, {axis.name: high}), (1.0, {axis.name: 1.01 * high}))
        return [AveragedContrast(Change(variable=axis.name, kind="one_percent"), (axis,), points)]
    if shape.kind == "step":
        return [_chord(axis, "step", low, high)]
    segments = []
    for start, end in pairwise([low, *shape.knots, high]):
        first, last = (axis.at(edge).value if edge in shape.knots else None for edge in (start, end))
        margin = (end - start) / 4  # a rounded knot may be on either side
        segments.append(_chord(axis, "segment", start + margin, end - margin, (first, last)))
    return segments


def pair(axis: LevelAxis, reference: GridValue, level: GridValue) -> AveragedContrast:
    change = Change(variable=axis.name, kind="level", level=str(level.value), reference=str(reference.value))
    points = ((-1.0, reference.point), (1.0, level.point))
    return AveragedContrast(change, (axis,), points, {axis: [reference, level]})


def _crossed(name: str, parts: Sequence[AveragedContrast]) -> AveragedContrast:
    points = []
    for corner in product(*(part.points for part in parts)):
        point = {variable: value for _, each in corner for variable, value in each.items()}
        points.append((math.prod(weight for weight, _ in corner), point))
    compares_levels = all(part.change.kind == "level" for part in parts)
    change = Change(
        variable=name,
        kind="difference_in_differences" if compares_levels else "interaction",
        step=math.prod(part.change.step for part in parts),
        parts=[part.change for part in parts],
    )
    return AveragedContrast(
        change,
        tuple(axis for part in parts for axis in part.axes),
        tuple(points),
        {axis: levels for part in parts for axis, levels in part.groups.items()},
        slopes=tuple(axis for part in parts for axis in part.slopes),
    )


async def _slope(grid: ReferenceGrid, axis: NumberAxis) -> AveragedContrast:
    """A broken line with only one segment that the formula does not fix at zero is read by that one."""
    form = shape_along(grid, axis).kind
    if form in ("step", "one_percent"):
        return straight_slopes(grid, axis)[0]
    if form == "segment":
        sloped = [segment for segment in straight_slopes(grid, axis) if not await _is_flat(grid, segment)]
        if len(sloped) == 1:
            return sloped[0]
    if form != "complex" and await _has_slope_in_every_row(grid, axis):
        change = _change(axis, "local" if form == "local" else "step")
        return AveragedContrast(change, (axis,), ((1.0, {}),), slopes=(axis,), is_bent=True)
    low, high = await axis.ends  # it may jump, or rise without limit as a root does at zero
    chord = _chord(axis, "segment", low.point[axis.name], high.point[axis.name], (low.value, high.value))
    return replace(chord, is_bent=True)


async def _has_slope_in_every_row(grid: ReferenceGrid, axis: NumberAxis) -> bool:
    _, is_defined = await grid.row_means.of(grid.terms_with(axis.variables), [{}], {axis.name: axis.sd})
    return bool(is_defined.all())


async def _is_flat(grid: ReferenceGrid, contrast: AveragedContrast) -> bool:
    ends, _ = await grid.row_means.of(
        grid.terms_with(contrast.variables), [at for _, at in contrast.points], {}
    )
    return np.array_equal(ends.high[0], ends.high[1])


def _chord(
    axis: NumberAxis, kind: DifferenceKind, start: float, end: float, segment: Segment | None = None
) -> AveragedContrast:
    """(prediction at the end − prediction at the start) / (end − start)"""
    weight = 1 / (end - start)
    points = ((-weight, {axis.name: start}), (weight, {axis.name: end}))
    return AveragedContrast(_change(axis, kind, segment), (axis,), points)


def _change(axis: NumberAxis, kind: DifferenceKind, segment: Segment | None = None) -> Change:
    step, period = _round_step(axis)
    return Change(variable=axis.name, kind=kind, segment=segment, step=step, period=period)


def _round_step(axis: NumberAxis) -> tuple[float, Period | None]:
    """One unit, unless the rows differ by far less or far more than that.

    A count or a scale has no smaller step. Between two small quantities of one kind, such as the returns of
    a share and of its market, the slope is a ratio, and is known as such.
    """
    if axis.is_date:
        spanned = (period for period, days in _DAYS.items() if axis.span >= _FEWEST_PERIODS * days)
        period: Period = next(spanned, "hour")
        return _DAYS[period], period
    is_alike = axis.response_sd is not None and axis.response_sd <= _ALIKE_IN_SCALE * axis.sd
    is_ratio = is_alike and (axis.limits[0] < 0 or axis.span >= 1)  # not two scores between 0 and 1
    if axis.sd < 100 and (axis.sd >= 0.4 or axis.moments.is_whole or is_ratio):
        return 1.0, None
    return 10.0 ** math.floor(math.log10(axis.sd) + 0.2), None
