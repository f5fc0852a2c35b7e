"""Whether values are the sum or another statistic of others, allowing for how they were rounded."""

import math

import numpy as np

from regreport.arrays import Floats, Integers

_ROUNDED_SUM = 0.005  # how far a labelled total may be from the sum of its rounded parts


def adds_up(totals: Floats, parts: Floats) -> bool:
    """Labelled rows add up to the others once, or up to seven times where totals nest or cross."""
    totals, parts = totals[np.isfinite(totals)], parts[np.isfinite(parts)]
    times = totals.sum() / parts.sum()
    most_times = 2 ** min(len(totals), 3) - 1
    if np.count_nonzero(parts) < 2 or not 0.5 < times < most_times + 0.5:
        return False
    are_few = 1.4 * len(totals) <= round(times) * len(parts)  # else any two like groups would add up
    return bool(are_few and abs(times - round(times)) <= _ROUNDED_SUM)


def is_sum(value: float, parts: Floats) -> bool:
    """Strictly, as it must be without a label."""
    sizes = np.abs(parts[parts != 0])
    if len(sizes) < 3 or value == 0:
        return False
    # The last of 1, 2, 4, 8, … misses the sum by the first, however long the series.
    rounding = min(_last_place(value) * math.sqrt(len(sizes)), 0.001 * abs(value), sizes.min() / 2)
    is_equal = abs(value - parts.sum()) <= max(rounding, 1e-12 * abs(value))
    is_net = parts.min() < 0 < parts.max() and is_too_exact_for_chance(value)
    return bool(is_equal and (abs(value) > sizes.max() or is_net))


def is_statistic(value: float, parts: Floats, of_any_kind: bool = False) -> bool:
    """The mean; or also the median, minimum, maximum, standard deviation or count."""
    if len(set(parts[:100].tolist())) < 3:  # the centre point of a two-level design is the mean by plan
        return False
    statistics = [parts.mean()]
    if of_any_kind:
        statistics += [np.median(parts), parts.min(), parts.max(), parts.std(ddof=1), len(parts)]
    rounding = 0.51 * _last_place(value) + 1e-12 * abs(value)
    return bool(np.abs(value - np.array(statistics)).min() <= rounding < parts.std() / 5)


def is_too_exact_for_chance(value: float) -> bool:
    """Small or round numbers often add up."""
    mantissa, _, _ = f"{value:.12e}".partition("e")
    return len(mantissa.replace(".", "").strip("-0")) >= 3


def are_beyond_chance(sums: Floats, column: Floats) -> bool:
    """Whether apparent subtotals are mostly exact, and not just multiples of other values, as doses are."""
    known = column.round(6)
    are_doses = any(np.isin((sums / times).round(6), known).all() for times in (2, 3, 4, 5))
    return 2 * sum(map(is_too_exact_for_chance, sums)) >= len(sums) and not are_doses


def level_of_sums(codes: Integers, values: Floats) -> list[int]:
    """T beside M and F, in any order: one level, with a minority of the rows, holds half of the sum."""
    sums = np.bincount(codes + 1, np.nan_to_num(values, posinf=0, neginf=0))
    halves = np.flatnonzero(np.isclose(2 * sums, sums.sum(), rtol=1e-9, atol=0) & (sums != 0))
    rows = np.flatnonzero(codes + 1 == halves[0]).tolist() if len(halves) == 1 else []
    return rows if 1 < len(rows) <= 0.4 * len(values) and np.ptp(values[rows]) else []


def subtotals(values: Floats, order: range) -> list[int]:
    """Rows that each add up those before them in this order, and between them divide the whole column."""
    rows, first_sums, largest = [], set(), np.nanmax(values, initial=0)
    open_sums = [0.0] * 5  # of the rows since the last subtotal, of the subtotals since theirs, and so on
    for row in order:
        value = values[row]
        depth = next((depth for depth in range(4) if open_sums[depth]), 0)
        if value and math.isclose(value, open_sums[depth], rel_tol=5e-4):
            open_sums[depth], open_sums[depth + 1] = 0, open_sums[depth + 1] + value
            rows.append(row)
            if depth == 0:
                first_sums.add(value)
        elif value > 0:
            open_sums[0] += value
        if value < 0 or open_sums[0] > 1.01 * largest or (len(rows) > 5 and len(first_sums) == 1):
            break  # which an ordinary column does within a few rows, as 1, 2, 3, 1, 2, 3 does
    is_whole = len(first_sums) > 1 and rows[-1] in order[-3:]
    return rows if is_whole and len(rows) < 0.45 * len(values) else []


def _last_place(value: float) -> float:
    mantissa, _, exponent = f"{value:.12e}".partition("e")
    return float(10.0 ** min(0, int(exponent) - len(mantissa.partition(".")[2].rstrip("0"))))
