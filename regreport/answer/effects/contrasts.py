"""Which pairs of made-up rows to compare along an axis, at each stated value of its moderators."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from itertools import pairwise, product
from typing import Literal

from regreport.answer.effects.grid import Axis, GridValue, LevelAxis, NumberAxis, Point
from regreport.answer.effects.shapes import Shape
from regreport.results.conclusions import EffectKind
from regreport.results.data import Value

MAX_COMBINATIONS = 24
Position = Literal["mean", "low", "high"] | None


@dataclass(frozen=True)
class Setting:
    """Where the variables stand that a difference depends on."""

    values: Mapping[Axis, GridValue]
    position: Position = None

    @property
    def point(self) -> dict[str, float]:
        return {name: value for each in self.values.values() for name, value in each.point.items()}

    @property
    def stated(self) -> dict[str, Value]:
        return {axis.name: each.value for axis, each in self.values.items()}

    @property
    def is_central(self) -> bool:
        return self.position in (None, "mean")


@dataclass(frozen=True)
class Contrast:
    """(prediction at `end` − prediction at `start`) / distance"""

    kind: EffectKind
    setting: Setting
    start: Point
    end: Point
    distance: float = 1.0
    levels: tuple[GridValue, GridValue] | None = None  # the reference, then the level
    segment: tuple[Value | None, Value | None] | None = None
    is_headline: bool = True


def settings(moderators: list[Axis]) -> list[Setting]:
    """Each combination of levels at the means; then with each number in turn low, and high."""
    numbers = [axis for axis in moderators if isinstance(axis, NumberAxis)]
    combinations = _level_combinations(moderators)
    found = [Setting(values, "mean" if numbers else None) for values in combinations]
    for axis, values in product(numbers, combinations):
        low, high = axis.ends
        found += [Setting(values | {axis: low}, "low"), Setting(values | {axis: high}, "high")]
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


def level_contrasts(axis: LevelAxis, setting: Setting) -> Iterator[Contrast]:
    reference, *others = axis.levels
    for level in others:
        start, end, levels = reference.point, level.point, (reference, level)
        yield Contrast("level", setting, start, end, levels=levels, is_headline=setting.is_central)


def number_contrasts(axis: NumberAxis, shape: Shape, setting: Setting) -> Iterator[Contrast]:
    for contrast in _number_contrasts(axis, shape, setting):
        yield replace(contrast, is_headline=setting.is_central)


def _number_contrasts(axis: NumberAxis, shape: Shape, setting: Setting) -> Iterator[Contrast]:
    name, (low, high) = axis.name, axis.limits
    if shape.kind == "one_percent":
        yield Contrast("one_percent", setting, {name: high}, {name: 1.01 * high})
    elif shape.kind == "step":
        yield Contrast("step", setting, {name: low}, {name: high}, high - low)
    elif shape.kind == "segment":
        for start, end in pairwise([low, *shape.knots, high]):
            first, last = (axis.at(edge).value if edge in shape.knots else None for edge in (start, end))
            margin = (end - start) / 4  # a rounded knot may be on either side
            left, right = start + margin, end - margin
            yield Contrast(
                "segment", setting, {name: left}, {name: right}, right - left, segment=(first, last)
            )
    else:
        places: dict[Position, GridValue] = {setting.position or "mean": axis.usual}
        if setting.is_central:
            places |= {"low": axis.ends[0], "high": axis.ends[1]}
        for position, place in places.items():
            yield slope_at(axis, place.point[name], Setting({axis: place, **setting.values}, position))


def slope_at(axis: NumberAxis, value: float, setting: Setting) -> Contrast:
    """A difference so narrow that it is the derivative to about ten digits."""
    is_near_zero = abs(value) < 1e-9 * axis.sd
    scale = axis.sd if is_near_zero else min(axis.sd, abs(value))
    half_width = max(1e-5 * scale, 4 * math.ulp(value))
    start, end = value - half_width, value + half_width
    return Contrast("local", setting, {axis.name: start}, {axis.name: end}, end - start)
