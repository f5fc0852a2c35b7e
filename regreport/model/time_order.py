"""Put rows, and labels that name times, in time order."""

import re
from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache

import numpy as np

from regreport.arrays import Floats
from regreport.column_roles.names import counts_time, stages_in, years_in
from regreport.config.settings import Variable
from regreport.errors import Refusal, listing
from regreport.reading.source import read_records
from regreport.reading.table import Categories, Column, DataTable, Numbers

_MOST_PERIODS = 12  # years differ in their number of weeks, so those are only ranked


def in_time_order(table: DataTable, name: str) -> DataTable:
    """Rows without a time come last."""
    times = times_of(table, name)
    if np.all(times[1:] >= times[:-1]):
        return table
    return table.take(np.argsort(times, kind="stable"))


def times_of(table: DataTable, name: str) -> Floats:
    return times_of_column(name, table.columns[name])


def times_of_column(name: str, column: Column) -> Floats:
    if isinstance(column, Categories):
        return np.append(times_of_labels(name, column.levels), np.nan)[column.codes]
    return column.values


@lru_cache(maxsize=4)
def times_of_labels(name: str, labels: tuple[str, ...]) -> Floats:
    if not labels:
        return np.zeros(0)
    if not _tell_their_order(labels):
        raise Refusal(
            f"The labels in '{name}' ({listing(labels, 3)}) do not say which comes first. Order by a number, "
            "a date, or labels of one pattern with the year in four digits, such as 2024Q1."
        )
    numbers = np.array([year_first(label) for label in labels], float)
    if numbers.shape[1] == 1:
        return numbers[:, 0]
    if numbers.shape[1] == 2 and numbers[:, 1].max() <= _MOST_PERIODS:  # counted, so that gaps show
        years, periods = numbers.T
        are_quarters = re.search("(?i)q|분기", labels[0]) and periods.max() <= 4
        per_year = 4 if are_quarters else np.ptp(periods) + 1
        return years * per_year + periods
    return np.unique(numbers, axis=0, return_inverse=True)[1].astype(float)


def year_first(label: str) -> list[str]:
    """The runs of digits in a label."""
    return sorted(re.findall(r"\d+", label), key=lambda digits: len(digits) != 4)


def _tell_their_order(labels: tuple[str, ...]) -> bool:
    """Week 7, 9:30, 2024Q1, Q1 2024 and 2024-W5 do. Jan, Day -3, and FY99 beside FY01, do not."""
    parts = [re.findall(r"\d+", label) for label in labels]
    if not parts[0] or len({re.sub(r"\d+", "0", label) for label in labels}) > 1:
        return False
    if len(parts[0]) == 1:
        counts = sorted(int(row[0]) for row in parts if len(row[0]) == 2)
        spans_a_century = len(counts) == len(parts) and np.diff(counts).max(initial=0) > 50
        return not spans_a_century and not re.search(r"(?:^|\s)[-−]\d", labels[0])
    places_of_year = (0, 1) if len(parts[0]) == 2 else (0,)
    has_year = any(all(len(row[place]) == 4 for row in parts) for place in places_of_year)
    return has_year or bool(re.fullmatch(r"\d\d?(?::\d\d)+", labels[0]))


def in_order_of_time(labels: Sequence[str], variable: Variable) -> list[int] | None:
    """The places of the labels from the earliest on. None unless they say which comes first."""
    times = stages_in(labels)
    if times is None and len(labels) == 2 and all(re.search(r"\d", label) for label in labels):
        times = _dates(labels, variable)
    return sorted(range(len(labels)), key=times.__getitem__) if times else None


def _dates(labels: Sequence[str], variable: Variable) -> Sequence[float] | None:
    """By the year, as dates, or by a count such as that of week 2 and week 10."""
    years = years_in(labels)
    if len(set(years)) == len(labels):
        return years
    if years or variable.date_format:
        with suppress(Refusal):
            days = days_of_labels(labels, variable)
            if days[0] < days[1] or days[1] < days[0]:  # so both are known
                return list(days)
    if years or counts_time(labels[0]):
        with suppress(Refusal):
            return list(times_of_labels("time", tuple(labels)))
    return None


def days_of_labels(labels: Sequence[str], variable: Variable) -> Floats:
    """As a column of dates would read them; NaN for one that is no date."""
    as_date = Variable(type="date", date_format=variable.date_format)
    column = read_records([{"time": label} for label in labels], {"time": as_date}).columns["time"]
    assert isinstance(column, Numbers)
    return column.values
