"""Put rows in time order."""

import re

import numpy as np

from regreport.arrays import Floats, Integers
from regreport.data.table import Categories, Table
from regreport.errors import Refusal, listing


def time_order(table: Table, name: str, positions: Integers) -> tuple[Integers, Floats]:
    """The positions in time order, and each one's time."""
    column = table.columns[name]
    if isinstance(column, Categories):
        _check_labels_sort_by_time(name, column.levels)
    times = column.codes.astype(float) if isinstance(column, Categories) else column.values
    ordered = positions[np.argsort(times[positions], kind="stable")]
    return ordered, times[ordered]


def _check_labels_sort_by_time(name: str, levels: tuple[str, ...]) -> None:
    """2024Q1 and 2024-W05 do; Q1 2024 and Jan do not."""
    patterns = {re.sub(r"\d", "0", level) for level in levels}
    year_first = len(patterns) == 1 and re.match(r"\D*(0000|0+\D*$)", next(iter(patterns)))
    if not (year_first or all(level.isdecimal() for level in levels)):
        raise Refusal(
            f"The labels in '{name}' ({listing(levels, 3)}) do not say which comes first. Order by a number, "
            "a date, or labels of one pattern that start with the year, such as 2024Q1."
        )
