"""Which columns tell the time, and the order and calendar that each gives the rows."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from regreport import thresholds
from regreport.arrays import Floats, Integers
from regreport.column_roles.names import (
    DAYS_IN_YEAR,
    could_be_years,
    days_in_period,
    is_named_as_time,
    parts_in_a_year,
)
from regreport.column_roles.values import FileColumn
from regreport.formula.dates import later_by

_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")


def may_be_time(column: FileColumn) -> bool:
    """Whatever its values, of which some may be missing."""
    return column.kind == "date" or (column.kind == "number" and is_named_as_time(column.name))


def looks_like_time(column: FileColumn) -> bool:
    if column.kind != "number":
        return column.kind == "date"
    return looks_like_years(column) or _looks_like_periods(column)


def _looks_like_periods(column: FileColumn) -> bool:
    """Named as time and counted in even steps, which a measured duration is not."""
    if not is_named_as_time(column.name) or not column.is_complete or column.count < 3 or column.tapers:
        return False
    return _has_even_steps(column.distinct)


def looks_like_years(column: FileColumn) -> bool:
    if column.kind != "number":
        return False
    low, high = column.values.min(), column.values.max()
    if not (low < high and could_be_years(low, high)):
        return False
    if is_named_as_time(column.name):
        return True
    return (
        low >= thresholds.FIRST_UNNAMED_YEAR
        and column.count >= thresholds.FEWEST_UNNAMED_YEARS
        and bool(np.all(np.diff(column.distinct) == 1))
    )


def _has_even_steps(distinct: Floats) -> bool:
    steps = np.diff(distinct)
    is_even = np.abs(steps / np.median(steps) - 1) < thresholds.EVEN_STEP
    return bool(is_even.mean() >= thresholds.REGULAR_SHARE)


@dataclass(frozen=True, eq=False)
class Timeline:
    column: FileColumn
    times: Floats  # days for dates; years where `in_years`; else the column's own numbers
    in_years: bool = False
    part: FileColumn | None = None  # the month or quarter, where `column` has only the year
    ties_by: tuple[FileColumn, ...] = ()  # order the rows of one time, which their place in the file must not

    @staticmethod
    def of(column: FileColumn) -> "Timeline":
        return Timeline(column, column.values, looks_like_years(column))

    @staticmethod
    def of_years_and_parts(years: FileColumn, part: FileColumn) -> "Timeline | None":
        parts = parts_in_a_year(part.name)
        if not parts or not part.is_complete:
            return None
        numbers = part.values
        if part.kind == "label":
            numbers = np.array([_part_number(part.labels[code]) for code in part.distinct])[part.codes]
        if not 1 <= numbers.min() < numbers.max() <= parts:
            return None
        return Timeline(years, years.values + (numbers - 1) / parts, in_years=True, part=part)

    @cached_property
    def order(self) -> Integers:
        return np.lexsort([*(each.values for each in reversed(self.ties_by)), self.times])

    def take(self, rows: Integers) -> "Timeline":
        part, ties_by = self.part and self.part.take(rows), tuple(each.take(rows) for each in self.ties_by)
        return Timeline(self.column.take(rows), self.times[rows], self.in_years, part, ties_by)

    @property
    def is_regular(self) -> bool:
        return self.in_years or _has_even_steps(self.periods.distinct)

    @cached_property
    def periods(self) -> FileColumn:
        return replace(self.column, values=self.times, kind="date", role="unused")

    @property
    def is_series(self) -> bool:
        """Whether rows follow one another in time, rather than many at a time as in a panel."""
        return self.periods.count > thresholds.LEAST_DISTINCT_TIMES * len(self.times)

    @property
    def days(self) -> Floats | None:
        """Days since the start of some year, where the length of a period is known."""
        if self.in_years:
            return (self.times - 1970) * DAYS_IN_YEAR + 15  # the middle of a month that starts there
        if self.column.kind == "date":
            return later_by(self.times, self.column.shifts)
        length = days_in_period(self.column.name)
        return self.times * length + 15 if length else None

    def is_told_by(self, values: Floats) -> bool:
        """Whether these values are only another clock: they rise or fall with time, in step with it."""
        steps, intervals = np.diff(values[self.order]), np.diff(self.times[self.order])
        if steps[intervals == 0].any() or not intervals.any():
            return False
        rates = steps[intervals > 0] / intervals[intervals > 0]
        usual = np.median(rates)
        return bool(
            usual
            and np.mean(np.abs(rates / usual - 1) < thresholds.CLOCK_RATE_TOLERANCE)
            > thresholds.CLOCK_STEPS_SHARE
        )

    def is_divided_by(self, values: Floats) -> bool:
        """Whether these values count its longer periods: they rise by the same step at even intervals."""
        steps = np.diff(values[self.order])
        moves = np.flatnonzero(steps)
        if len(moves) < 3 or steps.min() < 0 or np.ptp(steps[moves]):
            return False
        intervals = np.diff(self.times[self.order][moves])
        return bool(np.ptp(intervals) < thresholds.CLOCK_RATE_TOLERANCE * intervals.mean())


def find_timelines(columns: Sequence[FileColumn]) -> list[Timeline]:
    """Each column of dates, years or periods; years also with their months or quarters."""
    found = []
    for column in filter(looks_like_time, map(_without_gaps, columns)):
        found.append(Timeline.of(column))
        if found[-1].in_years:
            found += filter(None, (Timeline.of_years_and_parts(column, part) for part in columns))
    return [timeline for timeline in found if timeline.column.is_complete and timeline.periods.count > 2]


def _without_gaps(column: FileColumn) -> FileColumn:
    """The few rows without a time come last."""
    is_missing = np.isnan(column.values)
    if not may_be_time(column) or not 0 < is_missing.mean() <= thresholds.MOST_MISSING:
        return column
    last = float(column.distinct[-1]) + 1
    labels = {**column.labels, last: "?"} if column.labels else {}
    return replace(column, values=np.where(is_missing, last, column.values), labels=labels)


def _part_number(label: str) -> int:
    """Of Mar, March, Q3 or 3월; 0 for anything else."""
    if digits := re.search(r"[0-9]+", label):
        return int(digits[0][:4])
    start = label[:3].lower()
    return _MONTHS.index(start) + 1 if start in _MONTHS else 0
