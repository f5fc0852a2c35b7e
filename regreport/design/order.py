"""Put rows in time order."""

import re

import numpy as np

from regreport.arrays import Floats, Integers
from regreport.data.table import Categories, Table
from regreport.errors import Refusal, listing

_MOST_PERIODS = 12  # years differ in their number of weeks, so those are only ranked


def time_order(table: Table, name: str, positions: Integers) -> tuple[Integers, Floats]:
    """The positions in time order, and each one's time."""
    column = table.columns[name]
    times = _times(name, column.levels)[column.codes] if isinstance(column, Categories) else column.values
    ordered = positions[np.argsort(times[positions], kind="stable")]
    return ordered, times[ordered]


def _times(name: str, labels: tuple[str, ...]) -> Floats:
    """Week 7, 2024Q1, Q1 2024 and 2024-W5 say when they are; Jan and Q1 24 do not."""
    patterns = {re.sub(r"\d+", lambda digits: "0" * (1 + (len(digits[0]) == 4)), label) for label in labels}
    parts = [re.findall(r"\d+", label) for label in labels]
    first = parts[0]
    is_counter = len(first) == 1 and len({re.sub(r"\d+", "0", label) for label in labels}) == 1
    has_year = len(patterns) == 1 and 4 in map(len, first[:1] if len(first) > 2 else first)
    if not (is_counter or has_year):
        raise Refusal(
            f"The labels in '{name}' ({listing(labels, 3)}) do not say which comes first. Order by a number, "
            "a date, or labels of one pattern with the year in four digits, such as 2024Q1."
        )
    numbers = np.array([sorted(row, key=lambda digits: len(digits) != 4) for row in parts], float)
    if is_counter:
        return numbers[:, 0]
    if len(first) == 2 and numbers[:, 1].max() <= _MOST_PERIODS:  # counted in periods, so that gaps show
        return numbers[:, 0] * (np.ptp(numbers[:, 1]) + 1) + numbers[:, 1]
    return np.unique(numbers, axis=0, return_inverse=True)[1].astype(float)
