"""Contrasts to effects: the numbers behind the summary's sentences."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

import numpy as np

from regreport.answer.effects.contrasts import (
    Contrast,
    Setting,
    level_contrasts,
    number_contrasts,
    settings,
    slope_at,
)
from regreport.answer.effects.grid import Axis, LevelAxis, NumberAxis, Point, ReferenceGrid
from regreport.answer.effects.shapes import shape_along
from regreport.answer.records import is_significant
from regreport.answer.response import log_base, on_reported_scale
from regreport.arrays import Booleans, defined
from regreport.compensated import Pair
from regreport.model.inference import Estimates
from regreport.results.conclusions import Effect, TurningPoint, Unreadable

_POINTS_SEARCHED = 65
_REFINEMENTS = 5
_MAX_TURNING_SETTINGS = 6


@dataclass(frozen=True)
class Readings:
    effects: list[Effect] = field(default_factory=list)
    turning_points: list[TurningPoint] = field(default_factory=list)
    unreadable: list[Unreadable] = field(default_factory=list)
    # By variable, the design rows of its effects at the means, where no one coefficient gives them.
    combined: dict[str, Pair] = field(default_factory=dict)


@dataclass(frozen=True)
class _Differences:
    rows: Pair
    estimates: Estimates
    is_defined: Booleans
    is_estimable: Booleans

    @property
    def is_usable(self) -> Booleans:
        return self.is_defined & self.is_estimable


@dataclass(frozen=True)
class _SignChange:
    """Two neighbouring values, between which the slope changes sign."""

    low: float
    high: float
    was_rising: bool
    steepness: float


def read_effects(grid: ReferenceGrid) -> Readings:
    readings = Readings()
    for axis in grid.axes:
        _read_axis(grid, axis, readings)
    return readings


def _read_axis(grid: ReferenceGrid, axis: Axis, readings: Readings) -> None:
    if not axis.varies:
        readings.unreadable.append(Unreadable(axis.name, "not_separable"))
        return
    places = settings(grid.moderators(axis))
    if isinstance(axis, LevelAxis):
        contrasts = [contrast for place in places for contrast in level_contrasts(axis, place)]
    else:
        shape = shape_along(grid, axis)
        if shape.kind == "complex":
            readings.unreadable.append(Unreadable(axis.name, "complex_form"))
            return
        contrasts = [contrast for place in places for contrast in number_contrasts(axis, shape, place)]
        if shape.kind == "local":
            for place in places[:_MAX_TURNING_SETTINGS]:
                readings.turning_points.extend(_turning_points(grid, axis, place))

    differences = _differences(grid, axis, contrasts)
    effects = list(_effects(grid, axis, contrasts, differences))
    readings.effects.extend(effects)
    is_combined = [bool(each.setting.values) and each.setting.is_central for each in contrasts]
    combined = np.flatnonzero(differences.is_usable & is_combined)
    if len(combined):
        readings.combined[axis.name] = differences.rows[combined]
    if not differences.is_estimable.all():
        readings.unreadable.append(Unreadable(axis.name, "empty_cells" if effects else "not_separable"))
    elif not effects:
        readings.unreadable.append(Unreadable(axis.name, "complex_form"))


def _differences(grid: ReferenceGrid, axis: Axis, contrasts: Sequence[Contrast]) -> _Differences:
    """Terms without the axis's variables cancel, so they are never evaluated."""
    study = grid.study
    coding, columns = grid.coding.involving(axis.variables)

    def matrix_at(points: list[Point]) -> tuple[Pair, Booleans]:
        return coding.trial_matrix(grid.frame(points, coding.variables), len(points))

    start, start_defined = matrix_at([{**each.setting.point, **each.start} for each in contrasts])
    end, end_defined = matrix_at([{**each.setting.point, **each.end} for each in contrasts])
    slopes = (end - start) / Pair.of(np.array([[contrast.distance] for contrast in contrasts]))
    rows = Pair.of(np.zeros((len(contrasts), len(study.design.coding.names))))
    rows.high[:, columns], rows.low[:, columns] = slopes.high, slopes.low
    is_defined = start_defined & end_defined
    is_estimable = study.fit.can_estimate(rows.high) | ~is_defined
    return _Differences(rows, study.inference.combinations(rows), is_defined, is_estimable)


def _effects(
    grid: ReferenceGrid, axis: Axis, contrasts: Sequence[Contrast], differences: _Differences
) -> Iterator[Effect]:
    study, found = grid.study, differences.estimates
    usable = differences.is_usable
    base = log_base(study.design)
    interval = np.array([found.values, found.low, found.high])
    step = 1.0
    if isinstance(axis, NumberAxis) and contrasts[0].kind != "one_percent" and usable.any():
        step = _legible_step(axis, float(np.abs(on_reported_scale(found.values[usable], base)).max()))
    estimates, lows, highs = on_reported_scale(interval * step, base)
    for row in np.flatnonzero(usable & np.isfinite(estimates)).tolist():
        contrast = contrasts[row]
        reference, level = (str(each.value) for each in contrast.levels) if contrast.levels else (None, None)
        yield Effect(
            variable=axis.name,
            at=contrast.setting.stated,
            scale="percent" if base else "units",
            estimate=float(estimates[row]),
            ci_low=defined(lows[row]) if math.isfinite(highs[row]) else None,
            ci_high=defined(highs[row]),
            p_value=defined(found.p_values[row]),
            significant=is_significant(found.p_values[row], study.inference.alpha),
            kind=contrast.kind,
            position=contrast.setting.position,
            step=step,
            assumed_zero=bool(found.leverage[row] == 0),
            level=level,
            reference=reference,
            segment=contrast.segment,
            headline=contrast.is_headline,
            fewest_rows=grid.fewest_rows(axis, contrast.levels, contrast.setting.values),
        )


def _legible_step(axis: NumberAxis, per_unit: float) -> float:
    """One unit, unless that is far more than the data spans or too little to show in the response."""
    is_too_large = axis.span < 0.5
    is_too_small = axis.sd >= 100 and per_unit < 0.001
    if is_too_small and axis.is_date:
        return 365.0
    return 10.0 ** math.floor(math.log10(axis.sd)) if is_too_large or is_too_small else 1.0


def _turning_points(grid: ReferenceGrid, axis: NumberAxis, setting: Setting) -> Iterator[TurningPoint]:
    if not setting.is_central:
        return
    for rough in _sign_changes(grid, axis, setting, *axis.limits):
        change = rough
        for _ in range(_REFINEMENTS):
            change = next(_sign_changes(grid, axis, setting, change.low, change.high), change)
        value = round((change.low + change.high) / 2, 9 - math.floor(math.log10(axis.span)))
        is_pole = change.steepness > rough.steepness  # as 1 / x**2 has at zero
        if axis.limits[0] < value < axis.limits[1] and not is_pole:
            stated = axis.at(value).value
            yield TurningPoint(axis.name, setting.stated, stated, "peak" if change.was_rising else "trough")


def _sign_changes(
    grid: ReferenceGrid, axis: NumberAxis, setting: Setting, low: float, high: float
) -> Iterator[_SignChange]:
    values = np.linspace(low, high, _POINTS_SEARCHED)
    found = _differences(grid, axis, [slope_at(axis, value, setting) for value in values])
    known = found.is_usable & (found.estimates.values != 0)
    values, slopes = values[known], found.estimates.values[known]
    for i in np.flatnonzero(np.diff(slopes > 0)):
        yield _SignChange(values[i], values[i + 1], bool(slopes[i] > 0), abs(slopes[i + 1] - slopes[i]))
