"""The things a reader can imagine changing, one at a time, and made-up rows that do so."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from regreport.analysis.estimates import without_noise
from regreport.formula.evaluate import Dates, Frame, Labels, Series, iso_date
from regreport.formula.syntax import Name
from regreport.model.factors import Category
from regreport.model.plan import is_forced_column
from regreport.model.study import Study
from regreport.model.values import is_binary, stored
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
    series: Series

    @cached_property
    def variables(self) -> set[str]:
        return {self.name}

    @cached_property
    def limits(self) -> tuple[float, float]:
        return float(stored(self.series).min()), float(stored(self.series).max())

    @property
    def varies(self) -> bool:
        return self.limits[0] < self.limits[1]

    @cached_property
    def sd(self) -> float:
        return float(stored(self.series).std())

    @cached_property
    def usual(self) -> Stop:
        mean = without_noise(stored(self.series).mean(), self.limits[1] - self.limits[0])
        return self.stop(round(mean) if self._counts_whole_days else mean)

    @cached_property
    def ends(self) -> tuple[Stop, Stop]:
        """A low and a high value that the data has."""
        low, high = np.quantile(stored(self.series), LOW_AND_HIGH, method="nearest")
        if low == high:
            low, high = self.limits
        return self.stop(low), self.stop(high)

    def stop(self, value: float) -> Stop:
        if not isinstance(self.series, Dates):
            return Stop(float(value), {self.name: value})
        return Stop(iso_date(round(value) if self._counts_whole_days else value), {self.name: value})

    @cached_property
    def _counts_whole_days(self) -> bool:
        return isinstance(self.series, Dates) and not (self.series.days % 1).any()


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
            fitted = self.study.sample.frame[name]
            if isinstance(fitted, Labels):
                frame[name] = replace(fitted, codes=values.astype(int))
            else:
                frame[name] = Dates(values, fitted.origin) if isinstance(fitted, Dates) else values
        return frame

    @cached_property
    def _usual(self) -> Point:
        return {name: value for axis in self.axes for name, value in axis.usual.point.items()}

    def _category_axis(self, category: Category, is_column: bool) -> LevelAxis:
        frame = self.study.sample.frame
        stops = [
            Stop(level, {name: float(stored(frame[name])[row]) for name in category.variables})
            for level, row in zip(category.levels, category.examples, strict=True)
        ]
        name = category.variables[0] if is_column else category.name
        return LevelAxis(name, stops, np.bincount(category.codes(frame)).tolist())

    def _variable_axis(self, name: str) -> Axis:
        series = self.study.sample.frame[name]
        values = stored(series)
        if isinstance(series, Labels):
            labels = series.levels
        elif not isinstance(series, Dates) and is_binary(values):
            labels = ("0", "1")
        else:
            return NumberAxis(name, series)
        counts = {code: int(count) for code, count in enumerate(np.bincount(values.astype(int))) if count}
        return LevelAxis(name, [Stop(labels[code], {name: code}) for code in counts], list(counts.values()))
