"""Where an axis is marked, and with what text."""

import math
from decimal import Decimal

import numpy as np

from regreport.document.numbers import MINUS, SUPERSCRIPTS, signed
from regreport.document.plots.plot import Axis

Ticks = list[tuple[float, str]]

SECONDS_IN_DAY = 86_400
EVEN_UP_TO = 6  # a log axis that spans a smaller ratio is marked in even steps
# Calendar steps: numpy's unit, the days in it, and the round multiples of it.
CALENDAR = (
    ("s", 1 / SECONDS_IN_DAY, (1, 5, 15, 30)),
    ("m", 1 / 1440, (1, 5, 15, 30, 60, 180, 360, 720)),
    ("D", 1, (1, 2, 7, 14)),
    ("M", 30.44, (1, 2, 3, 6)),
    ("Y", 365.25, (1, 2, 5, 10, 20, 50, 100, 200, 500, 1000, 5000)),
)


def ticks(axis: Axis, low: float, high: float, most: int) -> Ticks:
    """About `most` round values between the limits, or fewer."""
    if axis.scale == "unmarked":
        return []
    if axis.marks:
        return list(axis.marks.items())[:: math.ceil(len(axis.marks) / most)]
    low, high = low + axis.origin, high + axis.origin
    if axis.scale == "date":
        marks = _dates(low, high, most)
    elif axis.scale == "log" and high > EVEN_UP_TO * low:
        marks = _powers(low, high, most)
    elif axis.scale == "year":
        marks = [(place, f"{place:.0f}") for place, _ in _numbers(low, high, most) if place.is_integer()]
    elif axis.scale == "ratio":
        marks = _ratios(low, high, most)
    elif axis.scale == "share":
        marks = [(place / 100, f"{text}%") for place, text in _numbers(100 * low, 100 * high, most)]
    elif axis.scale == "percent":
        marks = [(place, f"{text}%") for place, text in _numbers(low, high, most)]
    else:
        marks = _numbers(low, high, most)
    return [(place - axis.origin, text) for place, text in marks if low <= place <= high]


def _numbers(low: float, high: float, most: int) -> Ticks:
    least_step = Decimal(f"{(high - low) / most:.9g}")
    steps = (Decimal(multiple).scaleb(least_step.adjusted()).normalize() for multiple in (1, 2, 5, 10))
    step = next(step for step in steps if step >= least_step)
    first, last = math.floor(Decimal(low) / step), math.ceil(Decimal(high) / step)
    values = [count * step for count in range(first, last + 1)]
    power = max(abs(value) for value in values).adjusted()
    write = _scientific if step.adjusted() >= 9 or power < -5 else _plain
    return [(float(value), write(value)) for value in values]


def _plain(value: Decimal) -> str:
    return f"{value:,f}".replace("-", MINUS) if value else "0"


def _scientific(value: Decimal) -> str:
    power = str(value.adjusted()).translate(SUPERSCRIPTS)
    digits = f"{value.scaleb(-value.adjusted()).normalize():f}".replace("-", MINUS)
    return f"{digits}×10{power}" if value else "0"


def _powers(low: float, high: float, most: int) -> Ticks:
    decades = math.log10(high) - math.log10(low)
    first, last = math.floor(math.log10(low)), math.ceil(math.log10(high))
    powers = range(first, last + 1, math.ceil(decades / most))
    multiples = next((each for each in ((1, 2, 5), (1, 3)) if len(each) * decades <= most), (1,))
    write = _scientific if last > 10 or first < -6 else _plain
    values = [Decimal(multiple).scaleb(power) for power in powers for multiple in multiples]
    return [(float(value), write(value)) for value in values]


def _ratios(low: float, high: float, most: int) -> Ticks:
    if high > EVEN_UP_TO * low:
        return [(place, f"×{text}") for place, text in _powers(low, high, most)]
    changes = _numbers(100 * (low - 1), 100 * (high - 1), most)
    return [(1 + place / 100, f"{signed(text)}%") for place, text in changes]


def _dates(low: float, high: float, most: int) -> Ticks:
    """In ISO form, which both languages read, and no finer than the step: 2024, 2024-07, 2024-07-15."""
    unit, count = next(
        (unit, count)
        for unit, days, counts in CALENDAR
        for count in counts
        if (high - low) / (days * count) <= most
    )
    kind = f"datetime64[{unit}]"
    first, last = (SECONDS_IN_DAY * np.array([low, high])).astype("datetime64[s]").astype(kind).astype(int)
    since = 1970 if unit == "Y" else 0  # years are round when counted from 0
    moments = np.arange(first - (first + since) % count, last + 1, count).astype(kind)
    days = moments.astype("datetime64[s]").astype(float) / SECONDS_IN_DAY
    return [(day, str(moment).replace("T", " ")) for day, moment in zip(days.tolist(), moments, strict=True)]
