"""The things a reader can imagine changing, one at a time, and made-up rows that do so."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from regreport.arrays import without_noise
from regreport.engine.summaries import Moments
from regreport.formula.evaluate import Dates, Frame, Labels, Series, iso_date
from regreport.formula.syntax import Name
from regreport.model.factors import Category
from regreport.model.plan import is_forced_column
from regreport.model.sample import Sample
from regreport.model.study import Study
from regreport.model.values import with_values
from regreport.results.data import Value

Point = Mapping[str, float]  # by variable: a number, a date's days, or a label's code
LOW_AND_HIGH = (0.1, 0.9)


@dataclass(frozen=True)
class Stop:
    """A place on an axis: how a sentence states it, and the variables' values there."""

    value: Value
    point: Point


@dataclass(frozen=True, eq=False)
class LevelAxis:
    name: str
    stops: list[Stop]  # the reference first
    counts: list[int]

    @cached_property
    def variables(self) -> set[str]:
        return set(self.stops[0].point)

    @property
    def varies(self) -> bool:
        return len(self.stops) > 1

    @property
    def usual(self) -> Stop:
        return self.stops[int(np.argmax(self.counts))]


@dataclass(frozen=True, eq=False)
class NumberAxis:
    name: str
    sample: Sample

    @property
    def series(self) -> Series:
        """Without rows."""
        return self.sample.template[self.name]

    @property
    def moments(self) -> Moments:
        return self.sample.used.numbers[self.name]

    @cached_property
    def variables(self) -> set[str]:
        return {self.name}

    @property
    def limits(self) -> tuple[float, float]:
        return self.moments.minimum, self.moments.maximum

    @property
    def varies(self) -> bool:
        return self.limits[0] < self.limits[1]

    @property
    def sd(self) -> float:
        return math.sqrt(self.moments.sum_of_squares / self.moments.count)

    @cached_property
    def usual(self) -> Stop:
        mean = without_noise(self.moments.mean, self.moments.range)
        return self.stop(round(mean) if self._counts_whole_days else mean)

    @cached_property
    def ends(self) -> tuple[Stop, Stop]:
        """A low and a high value that the data has."""
        due = [self.sample.quantile(self.name, share) for share in LOW_AND_HIGH]
        low, high = (quantile.result() for quantile in due)
        if low == high:
            low, high = self.limits
        return self.stop(low), self.stop(high)

    def stop(self, value: float) -> Stop:
        if not isinstance(self.series, Dates):
            return Stop(float(value), {self.name: value})
        return Stop(iso_date(round(value) if self._counts_whole_days else value), {self.name: value})

    @cached_property
    def _counts_whole_days(self) -> bool:
        return isinstance(self.series, Dates) and self.moments.is_whole


Axis = LevelAxis | NumberAxis


@dataclass(frozen=True, eq=False)
class Space:
    study: Study

    @cached_property
    def axes(self) -> list[Axis]:
        """In the formula's order. Each variable lies on exactly one."""
        coding = self.study.design.coding
        by_variable: dict[str, Axis] = {}
        for category in coding.categories:
            others = {
                name for factor in coding.factors if factor is not category for name in factor.variables
            }
            is_column = isinstance(category.written, Name) or is_forced_column(category.written)
            if is_column or others.isdisjoint(category.variables):
                by_variable |= dict.fromkeys(category.variables, self._category_axis(category, is_column))
        return list(
            dict.fromkeys(by_variable.get(name) or self._variable_axis(name) for name in coding.variables)
        )

    def moderators(self, axis: Axis) -> list[Axis]:
        """The axes whose values can change what a step along this one does."""
        together = set(self.study.design.coding.involving(axis.variables)[0].variables)
        return [other for other in self.axes if other is not axis and other.variables & together]

    def frame(self, points: Sequence[Point], variables: Sequence[str]) -> Frame:
        """A row for each point, with the variables that it does not name at their usual values."""
        frame: dict[str, Series] = {}
        for name in variables:
            values = np.array([point.get(name, self._usual[name]) for point in points], float)
            frame[name] = with_values(self.study.sample.template[name], values)
        return frame

    @cached_property
    def _usual(self) -> Point:
        return {name: value for axis in self.axes for name, value in axis.usual.point.items()}

    def _category_axis(self, category: Category, is_column: bool) -> LevelAxis:
        stops = [
            Stop(level, {name: float(values[position]) for name, values in category.points.items()})
            for position, level in enumerate(category.levels)
        ]
        name = category.variables[0] if is_column else category.name
        return LevelAxis(name, stops, category.counts.tolist())

    def _variable_axis(self, name: str) -> Axis:
        sample = self.study.sample
        series = sample.template[name]
        if isinstance(series, Labels):
            labels, by_code = series.levels, sample.used.labels[name].tolist()
        elif not isinstance(series, Dates) and sample.used.numbers[name].is_binary:
            ones = round(sample.used.numbers[name].mean * len(sample))
            labels, by_code = ("0", "1"), [len(sample) - ones, ones]
        else:
            return NumberAxis(name, sample)
        counts = {code: count for code, count in enumerate(by_code) if count}
        return LevelAxis(name, [Stop(labels[code], {name: code}) for code in counts], list(counts.values()))
