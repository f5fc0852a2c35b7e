"""Whether a value is the sum or another statistic of others, allowing for how it was rounded."""

import math
from collections.abc import Callable

import numpy as np

from regreport.arrays import Floats

ROUNDED_SUM = 0.005  # how far a labelled total may be from the sum of its rounded parts


def stands_out(values: Floats, row: int) -> bool:
    """A quick test that a total passes: it is half its column's sum, or a third beside subtotals."""
    with np.errstate(all="ignore"):
        return bool(1.9 < values.sum(where=np.isfinite(values)) / values[row] < 3.1)


def _last_place(value: float) -> float:
    mantissa, _, exponent = f"{value:.12e}".partition("e")
    return float(10.0 ** min(0, int(exponent) - len(mantissa.partition(".")[2].rstrip("0"))))


def is_sum(value: float, parts: Floats, labelled: bool = False) -> bool:
    sizes = np.abs(parts[parts != 0])
    if len(sizes) < (2 if labelled else 3) or not math.isfinite(value) or value == 0:
        return False
    gap = abs(value - parts.sum())
    if labelled:
        return bool(gap <= ROUNDED_SUM * abs(value) and (abs(value) > sizes.max() or parts.min() < 0))
    # The last of 1, 2, 4, 8, … misses the sum by the first, however long the series.
    rounding = min(_last_place(value) * math.sqrt(len(sizes)), 0.001 * abs(value), sizes.min() / 2)
    is_net = parts.min() < 0 < parts.max() and abs(value) >= 100 * _last_place(value)  # too exact for chance
    return bool(gap <= max(rounding, 1e-12 * abs(value)) and (abs(value) > sizes.max() or is_net))


def is_statistic(value: float, parts: Floats, statistic: Callable[[Floats], float] = np.mean) -> bool:
    if len(parts) < 3 or not math.isfinite(value):
        return False
    rounding = 0.51 * _last_place(value) + 1e-12 * abs(value)
    return bool(abs(value - statistic(parts)) <= rounding < parts.std() / 5)


def could_sum_up(value: float, parts: Floats) -> bool:
    """Whether a value could be an outdated total or a weighted average."""
    return len(parts) < 2 or bool(value > parts.max() or abs(value - parts.mean()) <= 0.75 * parts.std())
