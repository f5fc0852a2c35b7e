"""The length of one period of a series, which a lag counts in."""

from dataclasses import dataclass
from typing import Literal

Clock = Literal["number", "label", "week_label", "day", "weekday", "day_but_sunday", "week", "month"]


@dataclass(frozen=True)
class TimeStep:
    clock: Clock  # what is counted: the column's numbers, those in its labels, or a unit of its dates
    size: float = 1.0  # so many of those make a period
    per_year: int | None = None  # for labels of a year and a part of it, such as 2024Q1
