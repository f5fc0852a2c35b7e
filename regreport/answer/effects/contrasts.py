"""Which pairs of made-up rows to compare along an axis."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from itertools import pairwise, product
from typing import Any, Literal

from regreport.answer.effects.axes import Axis, LevelAxis, NumberAxis, Point, Stop
from regreport.answer.effects.shapes import Shape
from regreport.results.conclusions import EffectKind
from regreport.results.data import Value

MAX_COMBINATIONS = 24
Position = Literal["mean", "low", "high"] | None


@dataclass(frozen=True)
class Setting:
    """Where the variables stand that a difference depends on."""

    stops: Mapping[str, Stop]
    position: Position

    @property
    def point(self) -> dict[str, float]:
        return {name: value for stop in self.stops.values() for name, value in stop.point.items()}

    @property
    def stated(self) -> dict[str, Value]:
        return {name: stop.value for name, stop in self.stops.items()}


@dataclass(frozen=True)
class Contrast:
    """(prediction at `end` − prediction at `start`) / distance"""

    kind: EffectKind
    setting: Setting
    start: Point
    end: Point
    distance: float = 1.0
    details: Mapping[str, Any] = field(default_factory=dict)  # further fields of its Effect


def settings(moderators: list[Axis]) -> list[Setting]:
    """Each combination of levels at the means; then with each number in turn low, and high."""
    usual = {axis.name: axis.usual for axis in moderators}
    by_level = [axis for axis in moderators if isinstance(axis, LevelAxis)]
    by_number = [axis for axis in moderators if isinstance(axis, NumberAxis)]
    choices = [[{axis.name: stop} for stop in axis.stops] for axis in by_level]
    if math.prod(map(len, choices)) <= MAX_COMBINATIONS:
        levels = [
            usual | {name: stop for part in parts for name, stop in part.items()}
            for parts in product(*choices)
        ]
    else:
        levels = [usual, *(usual | part for parts in choices for part in parts if usual | part != usual)]
    found = [Setting(stops, "mean" if by_number else None) for stops in levels]
    for axis, stops in product(by_number, levels):
        found += [
            Setting(stops | {axis.name: axis.ends[0]}, "low"),
            Setting(stops | {axis.name: axis.ends[1]}, "high"),
        ]
    return found


def level_contrasts(axis: LevelAxis, setting: Setting) -> Iterator[Contrast]:
    reference, *others = axis.stops
    for stop in others:
        details = {"level": stop.value, "reference": reference.value}
        yield Contrast("level", setting, reference.point, stop.point, details=details)


def number_contrasts(axis: NumberAxis, shape: Shape, setting: Setting) -> Iterator[Contrast]:
    name, (low, high) = axis.name, axis.limits
    if shape.kind == "one_percent":
        yield Contrast("one_percent", setting, {name: high}, {name: 1.01 * high})
    elif shape.kind == "step":
        yield Contrast("step", setting, {name: low}, {name: high}, high - low)
    elif shape.kind == "segment":
        for start, end in pairwise([low, *shape.knots, high]):
            segment = tuple(axis.stop(edge).value if edge in shape.knots else None for edge in (start, end))
            margin = (end - start) / 4  # a rounded knot may be on either side
            left, right = start + margin, end - margin
            yield Contrast(
                "segment", setting, {name: left}, {name: right}, right - left, {"segment": segment}
            )
    else:
        stops: dict[Position, Stop] = {setting.position or "mean": axis.usual}
        if setting.position in (None, "mean"):
            stops |= {"low": axis.ends[0], "high": axis.ends[1]}
        for position, stop in stops.items():
            here = Setting({name: stop, **setting.stops}, position)
            yield slope_at(axis, stop.point[name], here, {"headline": setting.position in (None, "mean")})


def slope_at(axis: NumberAxis, value: float, setting: Setting, details: Mapping[str, Any]) -> Contrast:
    """A difference so narrow that it is the derivative to about ten digits."""
    is_near_zero = abs(value) < 1e-9 * axis.sd
    half = max(1e-5 * (axis.sd if is_near_zero else min(axis.sd, abs(value))), 4 * math.ulp(value))
    start, end = value - half, value + half
    return Contrast("local", setting, {axis.name: start}, {axis.name: end}, end - start, details)
