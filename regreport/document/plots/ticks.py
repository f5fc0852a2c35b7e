"""Where an axis is marked, and with what text."""

import math
from decimal import Decimal

import numpy as np
from matplotlib.ticker import MaxNLocator

from regreport.document.numbers import MINUS, SUPERSCRIPTS, exact
from regreport.document.plots.plot import Axis

Ticks = list[tuple[float, str]]

# Calendar steps: numpy's unit, the days in it, and the round multiples of it.
CALENDAR = (
    ("s", 1 / 86_400, (1, 5, 15, 30)),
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
    marks = {"number": _numbers, "date": _dates, "log10": _powers}[axis.scale](low, high, most)
    return [(place - axis.origin, text) for place, text in marks if low <= place <= high]


def _numbers(low: float, high: float, most: int) -> Ticks:
    places = MaxNLocator(most, steps=[1, 2, 5, 10]).tick_values(low, high)
    step = Decimal(f"{places[1] - places[0]:.0e}")
    values = [round(Decimal(place) / step) * step for place in places]
    power = max(abs(value) for value in values).adjusted()
    if step.adjusted() >= 9 or power < -5:
        return [(float(value), _scientific(value)) for value in values]
    return [(float(value), f"{value:,f}".replace("-", MINUS) if value else "0") for value in values]


def _scientific(value: Decimal) -> str:
    power = str(value.adjusted()).translate(SUPERSCRIPTS)
    digits = f"{value.scaleb(-value.adjusted()).normalize():f}".replace("-", MINUS)
    return f"{digits}×10{power}" if value else "0"


def _powers(low: float, high: float, most: int) -> Ticks:
    powers = range(math.floor(low), math.ceil(high) + 1, math.ceil((high - low) / most))
    multiples = (1, 2, 5) if 3 * (high - low) <= most else (1,)
    values = [multiple * 10.0**power for power in powers for multiple in multiples]
    return [(math.log10(value), exact(value)) for value in values]


def _dates(low: float, high: float, most: int) -> Ticks:
    """In ISO form, which both languages read, and no finer than the step: 2024, 2024-07, 2024-07-15."""
    unit, count = next(
        (unit, count)
        for unit, days, counts in CALENDAR
        for count in counts
        if (high - low) / (days * count) <= most
    )
    kind = f"datetime64[{unit}]"
    first, last = (86_400 * np.array([low, high])).astype("datetime64[s]").astype(kind).astype(int)
    since = 1970 if unit == "Y" else 0  # years are round when counted from 0
    moments = np.arange(first - (first + since) % count, last + 1, count).astype(kind)
    days = moments.astype("datetime64[s]").astype(float) / 86_400
    return [(day, str(moment).replace("T", " ")) for day, moment in zip(days.tolist(), moments, strict=True)]
