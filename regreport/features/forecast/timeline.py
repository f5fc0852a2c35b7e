"""The periods of one series, and the times of those that follow it."""

import re
from dataclasses import dataclass, replace
from datetime import date

import numpy as np

from regreport import thresholds
from regreport.arrays import Floats, Integers
from regreport.column_roles.names import is_named_as_year
from regreport.errors import Refusal, blame
from regreport.formula.calendar import TimeStep
from regreport.formula.dates import day_of_month, later_by, months_since_1970, part_of, weeks_since_1970
from regreport.model.periods import find_periods, iso_week
from regreport.model.plan import Plan
from regreport.model.time_order import year_first
from regreport.model.values import cells, series_of, shown
from regreport.reading.table import Categories, Column, DataTable, Numbers
from regreport.results.data import Value

_WORKING_DAYS = {"weekday": "1111100", "day_but_sunday": "1111110"}
# What each clock counts in a year. Days and weeks go by 52 weeks, so that the weekday is the same.
_IN_A_YEAR = {"month": 12, "day": 364, "week": 52, "week_label": 52, "weekday": 260, "day_but_sunday": 312}
_YEAR_AND_PART = (190_001, 210_053)  # as 202412 is written for December 2024
_LONGEST_CYCLE = 24  # hours. Longer ones, such as the weeks of a year, are not all of one length.
_MOST_DECIMALS = 9
_SECONDS_IN_DAY = 86_400


@dataclass(frozen=True, eq=False)
class Timeline:
    name: str  # of the column
    step: TimeStep
    past: Column
    past_periods: Integers  # rising from 1, with gaps
    coming: Column

    @property
    def count(self) -> int:
        return len(cells(self.coming))

    @property
    def periods(self) -> Integers:
        return np.append(self.past_periods, self.past_periods[-1] + np.arange(1, self.count + 1))

    @property
    def per_year(self) -> int | None:
        """None unless a year has a whole number of periods, and more than one."""
        step = self.step
        counted = step.per_year or _IN_A_YEAR.get(step.clock, 0)
        if step.clock == "number" and (is_named_as_year(self.name) or self._is_within_years()):
            counted = 1
        count = counted / step.size
        is_whole = abs(count - round(count)) < thresholds.EVEN_STEP
        return round(count) if is_whole and round(count) > 1 else None

    def _is_within_years(self) -> bool:
        earliest, latest = thresholds.NAMED_YEARS
        return bool(earliest <= cells(self.past)[0] and cells(self.past)[-1] <= latest)

    def rows_at(self, periods: Integers) -> Integers:
        """The past row of each period, or −1."""
        found = np.searchsorted(self.past_periods, periods).clip(max=len(self.past_periods) - 1)
        return np.where(self.past_periods[found] == periods, found, -1)

    def continued(self, column: Column) -> Column | None:
        """Its coming values, if every past one is that of a cycle before plus one same step, or none."""
        values, ahead = cells(column), np.arange(1, self.count + 1)
        if isinstance(column, Numbers) and column.is_date:
            return None
        for length in range(1, min(_LONGEST_CYCLE, len(values) // 2) + 1):
            cycles, places = np.divmod(self.past_periods - self.past_periods[-1] - 1, length)
            rows = np.full(length, -1)
            rows[places] = np.arange(len(values))  # the latest at each place in the cycle
            cycles_before = cycles[rows[places]] - cycles
            step = (values[rows[places[0]]] - values[0]) / max(cycles_before[0], 1)
            is_regular = np.allclose(values + step * cycles_before, values[rows[places]], rtol=1e-12, atol=0)
            if rows.min() < 0 or not is_regular:
                continue
            cycles_ahead, places_ahead = np.divmod(ahead - 1, length)
            sources = rows[places_ahead]
            if isinstance(column, Numbers):
                return Numbers(column.values[sources] + step * (cycles_ahead - cycles[sources]))
            return None if step else column.take(sources)
        return None

    def places_of(self, times: Column) -> Integers:
        """Which of the coming periods each time lies in, or −1."""
        if isinstance(times, Categories):
            assert isinstance(self.coming, Categories)
            places = {_digits(label): place for place, label in enumerate(self.coming.levels)}
            return np.array([*(places.get(_digits(label), -1) for label in times.levels), -1])[times.codes]
        assert isinstance(self.coming, Numbers)
        given, coming = self._readings(times), self._readings(self.coming)
        nearest = np.rint(np.interp(np.nan_to_num(given), coming, np.arange(self.count))).astype(int)
        return np.where(np.abs(given - coming[nearest]) < self.step.size / 2, nearest, -1)

    def _readings(self, times: Numbers) -> Floats:
        if self.step.clock == "month":
            return months_since_1970(times.local_days())
        return weeks_since_1970(times.local_days()) if self.step.clock == "week" else times.values


def time_at(times: Column, row: int) -> Value:
    return shown(series_of(times, slice(None), None), row)


def continue_series(plan: Plan, table: DataTable, count: int) -> Timeline:
    """`table` has the rows in use, in time order."""
    name = str(plan.order_by)
    _refuse_several_series(plan, table)
    found = find_periods(table, name, None, np.ones(len(table), dtype=bool))
    past, periods = table.columns[name], found.numbers + 1
    with blame("data", "order_by"):
        _refuse_unknown_sequence(name, past, periods)
        ahead = np.arange(1, count + 1)
        coming: Column
        if isinstance(past, Categories):
            coming = _coming_labels(past, found.step, ahead)
        elif past.is_date:
            coming = _coming_dates(past, found.step, ahead)
        else:
            coming = _coming_numbers(past, periods, ahead)
    return Timeline(name, found.step, past, periods, coming)


def _refuse_several_series(plan: Plan, table: DataTable) -> None:
    name, key = str(plan.order_by), ("predict", "periods")
    if plan.unit and np.ptp(table.groupings[plan.unit].codes):
        raise Refusal(
            f"A forecast continues one series, and '{plan.unit}' names several. For a forecast of each, "
            f"set by: {plan.unit}. For one of their total, add the rows up by '{name}' first.",
            key,
        )
    is_tied = np.diff(cells(table.columns[name])) == 0
    if is_tied.any():
        first = int(is_tied.argmax())
        one, other = table.row_numbers[first : first + 2]
        time = str(time_at(table.columns[name], first)).removesuffix(".0")
        raise Refusal(
            f"{table.origin.name}: rows {one} and {other} both have {name} = {time}, and a forecast needs "
            "one row for each time. If the table holds several series, set by: to the column that names "
            f"them, for a forecast of each. Otherwise add the rows up by '{name}' first, or exclude the one "
            "that is repeated.",
            key,
        )


def _refuse_unknown_sequence(name: str, past: Column, periods: Integers) -> None:
    """202412 is not followed by 202413, nor a shop's closing hour by the next on the clock."""
    values = cells(past)
    is_number = isinstance(past, Numbers) and not past.is_date
    if is_number and _YEAR_AND_PART[0] <= values[0] and values[-1] <= _YEAR_AND_PART[1]:
        raise Refusal(
            f"The times in '{name}' look like a year and a part of it, as {values[-1]:.0f} does, which "
            "cannot be counted on. If they are months, give the column date_format: '%Y%m' under variables. "
            "Otherwise order by a date, or by a column that numbers the periods."
        )
    if len(periods) < thresholds.FEWEST_PERIODS_PRESENT * periods[-1]:
        raise Refusal(
            f"Only {len(periods):,} of the {periods[-1]:,} periods from the first time in '{name}' to the "
            "last have a row, so it is not clear which periods come next. Order by a column that numbers "
            "the periods that count, or keep the latest unbroken stretch with data.where."
        )


def _coming_numbers(past: Numbers, periods: Integers, ahead: Integers) -> Numbers:
    """To as many decimals as the past ones have, so that 1960.917 is followed by 1961."""
    values = past.values
    line = np.polynomial.Polynomial.fit(periods, values, 1)
    exact = (
        places for places in range(_MOST_DECIMALS) if np.allclose(values.round(places), values, 0, 1e-12)
    )
    return Numbers(line(periods[-1] + ahead).round(next(exact, _MOST_DECIMALS)))


def _coming_dates(past: Numbers, step: TimeStep, ahead: Integers) -> Numbers:
    """On the clock of the last row."""
    days, advances = past.local_days(), round(step.size) * ahead
    last, time_of_day = np.datetime64(int(days[-1] // 1), "D"), days[-1] % 1
    if step.clock == "month":
        months = last.astype("M8[M]") + advances.astype("m8[M]")
        are_month_ends = np.median(day_of_month(days)) > 28
        day = 31 if are_month_ends else round(float(np.median(day_of_month(days))))
        firsts, next_firsts = (
            each.astype("M8[D]").astype(int) for each in (months, months + np.timedelta64(1, "M"))
        )
        local = np.minimum(firsts + day, next_firsts) - 1 + time_of_day
    elif step.clock in _WORKING_DAYS:
        local = np.busday_offset(last, advances, weekmask=_WORKING_DAYS[step.clock]).astype(int) + time_of_day
    elif step.clock == "week":  # a holiday may have moved the last one's day
        weekdays = part_of("weekday", days)
        local = days[-1] + round(float(np.median(weekdays))) - weekdays[-1] + 7 * advances
    else:
        local = later_by(np.full(len(ahead), days[-1]), round(step.size * _SECONDS_IN_DAY) * ahead)
    if local[-1] > (date.max - date(1970, 1, 1)).days:
        raise Refusal("The forecast would run past the year 9999, the limit.")
    shifts = None if past.shifts is None else np.full(len(ahead), past.shifts[-1])
    values = later_by(local, None if shifts is None else -shifts)
    return Numbers(values, is_date=True, utc_offset=past.utc_offset, shifts=shifts)


def _coming_labels(past: Categories, step: TimeStep, ahead: Integers) -> Categories:
    """In the pattern of the last: 2024Q4 is followed by 2025Q1, and Week 09 by Week 10."""
    last, advances = past.levels[past.codes[-1]], (round(step.size) * ahead).tolist()
    *year, part = _digits(last)
    numbers: list[tuple[int, ...]]
    if step.clock == "week_label":
        mondays = (date.fromordinal(7 * (int(iso_week(last, year[0], part)) + each) + 1) for each in advances)
        numbers = [monday.isocalendar()[:2] for monday in mondays]
    elif step.per_year:
        counted = (divmod(part - 1 + each, step.per_year) for each in advances)
        numbers = [(year[0] + years, within + 1) for years, within in counted]
    else:
        numbers = [(part + each,) for each in advances]
    width = min(len(year_first(label)[-1]) for label in past.levels)

    def label(of: tuple[int, ...]) -> str:
        return re.sub(r"\d+", lambda run: f"{of[0] if len(run[0]) == 4 else of[-1]:0{width}}", last)

    return replace(past, codes=np.arange(len(ahead)), levels=tuple(map(label, numbers)))


def _digits(label: str) -> tuple[int, ...]:
    return tuple(map(int, year_first(label)))
