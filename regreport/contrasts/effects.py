"""Effects: each variable's comparisons under stated values of all that they depend on."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import product
from typing import cast

import numpy as np

from regreport.compensated import Pair
from regreport.contrasts.averaging import AveragedContrast, against, local_slope, straight_slopes
from regreport.contrasts.differences import Family
from regreport.contrasts.grid import Axis, GridValue, LevelAxis, NumberAxis, ReferenceGrid, shape_along
from regreport.contrasts.response import log_base
from regreport.results.answer import Difference, Effect, EffectKind, Position, TurningPoint, Unreadable

MAX_COMBINATIONS = 24  # of the moderators' levels, beyond which nobody reads a sentence for each
_POINTS_SEARCHED = 65
_REFINEMENTS = 5
_MAX_TURNING_SETTINGS = 6


@dataclass(frozen=True)
class Readings:
    effects: list[Effect] = field(default_factory=list)
    turning_points: list[TurningPoint] = field(default_factory=list)
    unreadable: list[Unreadable] = field(default_factory=list)
    # By variable, the design rows of its central effects, where no one coefficient gives them.
    combined: dict[str, Pair] = field(default_factory=dict)


@dataclass(frozen=True)
class _Setting:
    """Where the moderators stand."""

    values: Mapping[Axis, GridValue]
    position: Position | None = None

    @property
    def is_central(self) -> bool:
        return self.position in (None, "mean")

    def imposed_on(self, contrast: AveragedContrast) -> AveragedContrast:
        for axis, value in self.values.items():
            contrast = contrast.given(axis, value)
        return contrast


@dataclass(frozen=True)
class _Conditional:
    contrast: AveragedContrast
    setting: _Setting
    position: Position | None  # along a curve, or else the setting's


@dataclass(frozen=True)
class _SignChange:
    """Two neighbouring values, between which the slope changes sign."""

    low: float
    high: float
    was_rising: bool
    steepness: float


async def read_effects(grid: ReferenceGrid) -> Readings:
    readings = Readings()
    for axis in grid.axes:
        await _read_axis(grid, axis, readings)
    return readings


async def _read_axis(grid: ReferenceGrid, axis: Axis, readings: Readings) -> None:
    if not axis.varies:
        readings.unreadable.append(Unreadable(axis.name, "not_separable"))
        return
    form = shape_along(grid, axis).kind if isinstance(axis, NumberAxis) else "level"
    if form == "complex":
        readings.unreadable.append(Unreadable(axis.name, "complex_form"))
        return
    settings = await _settings(grid.moderators(axis))
    if isinstance(axis, NumberAxis) and form == "local":
        wanted = [each for setting in settings for each in await _along_curve(axis, setting)]
        for setting in settings[:_MAX_TURNING_SETTINGS]:
            readings.turning_points.extend(await _turning_points(grid, axis, setting))
    else:
        own = straight_slopes(grid, axis) if isinstance(axis, NumberAxis) else against(axis, axis.levels[0])
        wanted = [
            _Conditional(setting.imposed_on(contrast), setting, setting.position)
            for setting, contrast in product(settings, own)
        ]

    family = await Family.of(grid, [each.contrast for each in wanted], keeps_assumed_zeros=True)
    scale = "percent" if log_base(grid.study.design) else "units"  # but for one too large to hold
    found = zip(wanted, family.differences(), strict=True)
    effects = [_effect(each, known) for each, known in found if known and known.scale == scale]
    readings.effects.extend(effects)
    is_combined = [bool(each.contrast.at) and each.position in (None, "mean") for each in wanted]
    if len(combined := np.flatnonzero(family.is_estimable & is_combined)):
        readings.combined[axis.name] = family.rows[combined]
    if (family.is_defined & ~family.is_estimable).any():
        readings.unreadable.append(Unreadable(axis.name, "empty_cells" if effects else "not_separable"))
    elif not effects:
        readings.unreadable.append(Unreadable(axis.name, "complex_form"))


async def _settings(moderators: list[Axis]) -> list[_Setting]:
    """Each combination of levels at the means; then with each number in turn low, and high."""
    numbers = [axis for axis in moderators if isinstance(axis, NumberAxis)]
    combinations = _level_combinations(moderators)
    found = [_Setting(values, "mean" if numbers else None) for values in combinations]
    for axis, values in product(numbers, combinations):
        low, high = await axis.ends
        found += [_Setting(values | {axis: low}, "low"), _Setting(values | {axis: high}, "high")]
    return found


def _level_combinations(moderators: list[Axis]) -> list[dict[Axis, GridValue]]:
    """All of them; where those are too many, the usual one and each that differs from it in one level."""
    usual = {axis: axis.usual for axis in moderators}
    categories = [axis for axis in moderators if isinstance(axis, LevelAxis)]
    if math.prod(len(axis.levels) for axis in categories) <= MAX_COMBINATIONS:
        combinations = product(*(axis.levels for axis in categories))
        return [usual | dict(zip(categories, levels, strict=True)) for levels in combinations]
    departures = [{axis: level} for axis in categories for level in axis.levels if level != usual[axis]]
    return [usual, *(usual | departure for departure in departures)]


async def _along_curve(axis: NumberAxis, setting: _Setting) -> list[_Conditional]:
    places: dict[Position, GridValue] = {setting.position or "mean": axis.usual}
    if setting.is_central:
        places["low"], places["high"] = await axis.ends
    return [
        _Conditional(setting.imposed_on(local_slope(axis, place.point[axis.name])), setting, position)
        for position, place in places.items()
    ]


def _effect(wanted: _Conditional, difference: Difference) -> Effect:
    return Effect(
        **vars(difference.per_step),
        variable=difference.variable,
        at=difference.at,
        scale=difference.scale,
        p_value=difference.p_value,
        significant=difference.significant,
        kind=cast(EffectKind, difference.kind),
        position=wanted.position,
        step=difference.step,
        period=difference.period,
        assumed_zero=difference.modelled.variance_factor == 0,
        level=difference.level,
        reference=difference.reference,
        segment=difference.segment,
        headline=wanted.setting.is_central,
        fewest_rows=difference.fewest_rows,
    )


async def _turning_points(grid: ReferenceGrid, axis: NumberAxis, setting: _Setting) -> list[TurningPoint]:
    """Where the slope changes sign, found on ever finer grids. For b₁x + b₂x² that is −b₁/(2b₂)."""
    if not setting.is_central:
        return []
    at = {other.name: each.value for other, each in setting.values.items()}
    found = []
    for rough in await _sign_changes(grid, axis, setting, *axis.limits):
        change = rough
        for _ in range(_REFINEMENTS):
            finer = await _sign_changes(grid, axis, setting, change.low, change.high)
            change = next(iter(finer), change)
        value = round((change.low + change.high) / 2, 9 - math.floor(math.log10(axis.span)))
        is_pole = change.steepness > rough.steepness  # as 1 / x**2 has at zero
        if axis.limits[0] < value < axis.limits[1] and not is_pole:
            found.append(
                TurningPoint(axis.name, at, axis.at(value).value, "peak" if change.was_rising else "trough")
            )
    return found


async def _sign_changes(
    grid: ReferenceGrid, axis: NumberAxis, setting: _Setting, low: float, high: float
) -> list[_SignChange]:
    values = np.linspace(low, high, _POINTS_SEARCHED)
    family = await Family.of(grid, [setting.imposed_on(local_slope(axis, value)) for value in values])
    slopes = family.inference.combinations(family.rows).values
    known = family.is_estimable & (slopes != 0)
    values, slopes = values[known], slopes[known]
    return [
        _SignChange(values[i], values[i + 1], bool(slopes[i] > 0), abs(slopes[i + 1] - slopes[i]))
        for i in np.flatnonzero(np.diff(slopes > 0))
    ]
