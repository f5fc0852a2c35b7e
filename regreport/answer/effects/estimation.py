"""Contrasts to effects: the numbers behind the summary's sentences."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

import numpy as np

from regreport.analysis.estimates import is_significant
from regreport.answer.effects.axes import Axis, LevelAxis, NumberAxis, Point, Space
from regreport.answer.effects.contrasts import (
    Contrast,
    Setting,
    level_contrasts,
    number_contrasts,
    settings,
    slope_at,
)
from regreport.answer.effects.shapes import shape_along
from regreport.answer.response import split_transform
from regreport.arrays import Booleans, Floats, defined
from regreport.compensated import Pair
from regreport.formula.evaluate import Dates
from regreport.model.inference import Estimates
from regreport.results.conclusions import Effect, TurningPoint, Unreadable
from regreport.results.model import LOG_BASES

_GRID = 65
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


@dataclass(frozen=True)
class _SignChange:
    """Two neighbouring points of a grid, between which the slope changes sign."""

    low: float
    high: float
    was_rising: bool
    steepness: float


def read_effects(space: Space) -> Readings:
    readings = Readings()
    for axis in space.axes:
        _read_axis(space, axis, readings)
    return readings


def _read_axis(space: Space, axis: Axis, readings: Readings) -> None:
    if not axis.varies:
        readings.unreadable.append(Unreadable(axis.name, "not_separable"))
        return
    places = settings(space.moderators(axis))
    if isinstance(axis, LevelAxis):
        contrasts = [contrast for place in places for contrast in level_contrasts(axis, place)]
    elif (shape := shape_along(space, axis)).kind == "complex":
        readings.unreadable.append(Unreadable(axis.name, "complex_form"))
        return
    else:
        contrasts = [contrast for place in places for contrast in number_contrasts(axis, shape, place)]
        for place in places[:_MAX_TURNING_SETTINGS] if shape.kind == "local" else []:
            readings.turning_points.extend(_turning_points(space, axis, place))
    differences = _differences(space, axis, contrasts)
    effects = list(_effects(space, axis, contrasts, differences))
    readings.effects.extend(effects)
    is_combined = [bool(c.setting.stops) and c.setting.position in (None, "mean") for c in contrasts]
    if len(rows := np.flatnonzero(differences.is_defined & differences.is_estimable & is_combined)):
        readings.combined[axis.name] = differences.rows[rows]
    if not differences.is_estimable.all():
        readings.unreadable.append(Unreadable(axis.name, "empty_cells" if effects else "not_separable"))
    elif not effects:
        readings.unreadable.append(Unreadable(axis.name, "complex_form"))


def _differences(space: Space, axis: Axis, contrasts: Sequence[Contrast]) -> _Differences:
    """Terms without the axis's variables cancel, so they are never evaluated."""
    study = space.study
    coding, columns = study.design.coding.involving(axis.variables)

    def matrix_at(points: list[Point]) -> tuple[Pair, Booleans]:
        return coding.trial_matrix(space.frame(points, coding.variables), len(points))

    start, start_defined = matrix_at([{**each.setting.point, **each.start} for each in contrasts])
    end, end_defined = matrix_at([{**each.setting.point, **each.end} for each in contrasts])
    slopes = (end - start) / Pair.of(np.array([[contrast.distance] for contrast in contrasts]))
    rows = Pair.of(np.zeros((len(contrasts), len(study.design.coding.names))))
    rows.high[:, columns], rows.low[:, columns] = slopes.high, slopes.low
    is_defined = start_defined & end_defined
    is_estimable = study.fit.can_estimate(rows.high) | ~is_defined
    return _Differences(rows, study.inference.combinations(rows), is_defined, is_estimable)


def _effects(
    space: Space, axis: Axis, contrasts: Sequence[Contrast], differences: _Differences
) -> Iterator[Effect]:
    study, found = space.study, differences.estimates
    usable = differences.is_defined & differences.is_estimable
    base = LOG_BASES.get(split_transform(study.design.response)[0])
    interval = np.array([found.values, found.low, found.high])
    step = 1.0
    if isinstance(axis, NumberAxis) and contrasts[0].kind != "one_percent" and usable.any():
        step = _legible_step(axis, float(np.abs(_on_scale(found.values[usable], base)).max()))
    estimates, lows, highs = _on_scale(interval * step, base)
    for row in np.flatnonzero(usable & np.isfinite(estimates)).tolist():
        contrast = contrasts[row]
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
            **{"headline": contrast.setting.position in (None, "mean"), **contrast.details},
        )


def _on_scale(differences: Floats, base: float | None) -> Floats:
    """A difference in a logarithm is a percent change. NaN where that is too large to hold."""
    if base is None:
        return differences
    exponents = differences * math.log(base)
    return 100 * np.expm1(np.where(exponents < 300, exponents, np.nan))


def _legible_step(axis: NumberAxis, per_unit: float) -> float:
    """One unit, unless that is far more than the data spans or too little to show in the response."""
    is_too_large = axis.limits[1] - axis.limits[0] < 0.5
    is_too_small = axis.sd >= 100 and per_unit < 0.001
    if is_too_small and isinstance(axis.series, Dates):
        return 365.0
    return 10.0 ** math.floor(math.log10(axis.sd)) if is_too_large or is_too_small else 1.0


def _turning_points(space: Space, axis: NumberAxis, setting: Setting) -> Iterator[TurningPoint]:
    if setting.position not in (None, "mean"):
        return
    span = axis.limits[1] - axis.limits[0]
    for rough in _sign_changes(space, axis, setting, *axis.limits):
        change = rough
        for _ in range(_REFINEMENTS):
            change = next(_sign_changes(space, axis, setting, change.low, change.high), change)
        value = round((change.low + change.high) / 2, 9 - math.floor(math.log10(span)))
        is_pole = change.steepness > rough.steepness  # as 1 / x**2 has at zero
        if axis.limits[0] < value < axis.limits[1] and not is_pole:
            stated = axis.stop(value).value
            yield TurningPoint(axis.name, setting.stated, stated, "peak" if change.was_rising else "trough")


def _sign_changes(
    space: Space, axis: NumberAxis, setting: Setting, low: float, high: float
) -> Iterator[_SignChange]:
    grid = np.linspace(low, high, _GRID)
    found = _differences(space, axis, [slope_at(axis, value, setting, {}) for value in grid])
    known = found.is_defined & found.is_estimable & (found.estimates.values != 0)
    grid, slopes = grid[known], found.estimates.values[known]
    for i in np.flatnonzero(np.diff(slopes > 0)):
        yield _SignChange(grid[i], grid[i + 1], bool(slopes[i] > 0), abs(slopes[i + 1] - slopes[i]))
