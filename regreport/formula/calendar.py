"""The parts of a date, what their levels are called, and the length of a period."""

from dataclasses import dataclass
from typing import Literal

_MONTHS = "January February March April May June July August September October November December"
LEVELS: dict[str, dict[str, tuple[str, ...]]] = {
    "quarter": {"en": ("Q1", "Q2", "Q3", "Q4"), "ko": ("1분기", "2분기", "3분기", "4분기")},
    "month": {"en": tuple(_MONTHS.split()), "ko": tuple(f"{month}월" for month in range(1, 13))},
    "weekday": {
        "en": ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"),
        "ko": ("월요일", "화요일", "수요일", "목요일", "금요일", "토요일", "일요일"),
    },
}
PARTS = ("year", *LEVELS)

Clock = Literal["number", "label", "week_label", "day", "weekday", "day_but_sunday", "week", "month"]


def number_of(part: str, text: str) -> int | None:
    """Of a level in any language, in full or by its first letters: 2 for February, feb, 2월 and 2."""
    wanted = text.strip().casefold()
    for names in LEVELS[part].values():
        for number, name in enumerate(names, 1):
            if wanted in (str(number), name.casefold(), name[:3].casefold(), name.removesuffix("요일")):
                return number
    return None


@dataclass(frozen=True)
class TimeStep:
    clock: Clock  # what is counted: the column's numbers, those in its labels, or a unit of its dates
    size: float = 1.0  # so many of those make a period
    per_year: int | None = None  # for labels of a year and a part of it, such as 2024Q1
