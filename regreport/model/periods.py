"""Number the periods of a series or a panel, so that a lag finds the row of the period before."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from datetime import date
from functools import cached_property

import numpy as np

from regreport import thresholds
from regreport.arrays import Booleans, Floats, Integers
from regreport.errors import Refusal, blame, listing
from regreport.formula.calendar import TimeStep
from regreport.formula.dates import day_of_month, months_since_1970, part_of, weeks_since_1970
from regreport.model.time_order import times_of_labels, year_first
from regreport.model.values import is_missing, refuse_bad_cells, series_of, shown
from regreport.reading.table import Categories, DataTable

_SLACK_PER_STEP = 0.01  # for the rounding of times such as 2020.083 and 2020.167
_SATURDAY, _SUNDAY = 6, 7
_NUMBER_THEM = "Order by a column that numbers the periods."


@dataclass(frozen=True)
class Periods:
    step: TimeStep
    rows: Integers  # the positions of those with a unit and a time, by unit and then time
    units: Integers
    numbers: Integers  # of each one's period, rising
    size: int  # of the table

    def earlier(self, count: int) -> Integers:
        """For each row of the table, the position of its unit's row so many periods before, or −1."""
        positions = np.full(self.size, -1)
        if len(self.rows):
            found = np.searchsorted(self.numbers, self.numbers - count).clip(max=len(self.rows) - 1)
            exists = (self.numbers[found] == self.numbers - count) & (self.units[found] == self.units)
            positions[self.rows[exists]] = self.rows[found[exists]]
        return positions


@dataclass(frozen=True)
class _Neighbours:
    """The times of rows that are sorted by unit and then time."""

    times: Floats
    units: Integers

    @cached_property
    def share_unit(self) -> Booleans:
        return np.asarray(np.diff(self.units) == 0)

    def intervals(self, readings: Floats) -> Floats:
        return np.diff(readings)[self.share_unit]

    def period_numbers(self, readings: Floats, step: float) -> Integers:
        """They keep rising from one unit to the next, so that one search serves all."""
        advances = np.where(self.share_unit, np.rint(np.diff(readings) / step), 1)
        return np.cumsum(np.append(0, advances.clip(max=2**31))).astype(int)


def find_periods(table: DataTable, time: str, unit: str | None, is_kept: Booleans) -> Periods:
    column = table.columns[time]
    refuse_bad_cells(table, time, is_kept)
    units = table.groupings[unit].codes if unit else np.zeros(len(table), dtype=int)
    is_placed = is_kept & ~is_missing(column) & (units >= 0)

    with blame("data", "order_by"):
        step, times = _times(table, time)
        rows = np.flatnonzero(is_placed)
        rows = rows[np.lexsort((times[rows], units[rows]))]
        neighbours = _Neighbours(times[rows], units[rows])
        is_tied = neighbours.share_unit & (np.diff(neighbours.times) == 0)
        if is_tied.any():
            first = int(is_tied.argmax())
            raise _tie(table, time, unit, rows[first : first + 2])
        if not neighbours.share_unit.any():
            return Periods(step, rows, neighbours.units, np.arange(len(rows)), len(table))

        clocks: Iterable[tuple[TimeStep, Floats]] = [(step, neighbours.times)]
        if not isinstance(column, Categories) and column.is_date:
            clocks = _clocks(neighbours, column.local_days()[rows])
        for clock, readings in clocks:
            if size := _even_step(neighbours.intervals(readings)):
                numbers = neighbours.period_numbers(readings, size)
                return Periods(replace(clock, size=size), rows, neighbours.units, numbers, len(table))
        raise Refusal(
            f"The times in '{time}' are not evenly spaced, so a period has no one length. {_NUMBER_THEM}"
        )


def _times(table: DataTable, name: str) -> tuple[TimeStep, Floats]:
    column = table.columns[name]
    if not isinstance(column, Categories):
        return TimeStep("day" if column.is_date else "number"), column.values
    step, times = _label_times(name, column.levels)
    return step, np.append(times, np.nan)[column.codes]


def _label_times(name: str, labels: tuple[str, ...]) -> tuple[TimeStep, Floats]:
    """Counted and not merely ranked, so that a period without rows is a gap."""
    ranks = times_of_labels(name, labels)  # refuses labels that do not tell their order
    parts = [year_first(label) for label in labels]
    if not labels or len(parts[0]) == 1:
        return TimeStep("label"), ranks
    if len(parts[0]) == 2 and len(parts[0][0]) == 4:
        years, numbers = np.array(parts, dtype=int).T
        if re.search("(?i)w|주", labels[0]):
            return TimeStep("week_label"), np.array(list(map(iso_week, labels, years, numbers)))
        if per_year := _periods_per_year(labels[0], numbers):
            return TimeStep("label", per_year=per_year), (years * per_year + numbers).astype(float)
    raise Refusal(
        f"The labels in '{name}' ({listing(labels, 3)}) do not show where a period is missing. {_NUMBER_THEM}"
    )


def _periods_per_year(label: str, numbers: Integers) -> int | None:
    highest = int(numbers.max())
    if not 1 <= numbers.min() <= highest <= 12:
        return None
    if highest <= 4 and re.search("(?i)q|분기|/4", label):
        return 4
    if highest > 4 or re.search(r"(?i)\dm|m\d|month|월", label):
        return 12
    return max(highest, 2)


def iso_week(label: str, year: int, week: int) -> float:
    try:
        return date.fromisocalendar(year, week, 1).toordinal() // 7
    except ValueError:
        raise Refusal(f"'{label}' is no week of the ISO calendar. {_NUMBER_THEM}") from None


def _clocks(neighbours: _Neighbours, days: Floats) -> Iterator[tuple[TimeStep, Floats]]:
    """The ways to count these dates, the likeliest first. `days` has each on its own clock."""
    intervals, months = neighbours.intervals(days), months_since_1970(days)
    shortest = intervals.min()
    are_month_ends = (day_of_month(days + 1) == 1).all()
    is_same_in_month = are_month_ends or not np.ptp(day_of_month(days))
    follows_months = shortest >= 20 and np.median(intervals) >= 28 and (intervals % shortest).any()
    if (shortest >= 28 and is_same_in_month) or follows_months:  # as the last working day of each does
        yield TimeStep("month"), months
    if shortest == 1 and not (days % 1).any():
        weekdays, weeks = part_of("weekday", days), weeks_since_1970(days)
        if weekdays.max() < _SUNDAY and neighbours.intervals(weeks).any():
            if weekdays.max() < _SATURDAY:
                yield TimeStep("weekday"), 5 * weeks + weekdays
            else:
                yield TimeStep("day_but_sunday"), 6 * weeks + weekdays
    if shortest >= 3 and np.median(intervals) == 7:  # a holiday may move the week's day
        yield TimeStep("week"), weeks_since_1970(days)
    # Where summer time starts, a day is still a day, and an hour still an hour.
    yield TimeStep("day"), days if shortest >= 1 else neighbours.times


def _even_step(intervals: Floats) -> float | None:
    """The shortest interval, if it is a usual one and every other is a multiple of it."""
    shortest = intervals.min()
    is_single = intervals < 1.25 * shortest
    if shortest <= 0 or is_single.mean() < thresholds.SINGLE_STEPS_SHARE:
        return None
    step = float(f"{intervals[is_single].mean():.6g}")
    multiples = intervals / step
    is_even = np.abs(multiples - np.rint(multiples)) <= thresholds.EVEN_STEP + _SLACK_PER_STEP * multiples
    return step if is_even.all() else None


def _tie(table: DataTable, time: str, unit: str | None, pair: Integers) -> Refusal:
    first, second = table.row_numbers[pair]
    shared = f"{time} = {shown(series_of(table.columns[time], pair, None), 0)}".removesuffix(".0")
    advice = "If the data holds several series, set data.unit to the column that names them."
    if unit:
        shared += f" and {unit} = {shown(series_of(table.groupings[unit], pair, None), 0)}"
        advice = "Correct or exclude one."
    return Refusal(
        f"{table.origin.name}: rows {first} and {second} both have {shared}, and a lag needs one row for "
        f"each time. Lags are taken before data.where. {advice}"
    )
