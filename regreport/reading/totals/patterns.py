"""Rows that sum up others in a pattern which shows without any label."""

import math

import numpy as np

from regreport.arrays import Floats
from regreport.reading.grid import Cells

Rows = tuple[int, ...]

_ROUNDING = 5e-4
_MOST_LEVELS = 100
_LONGEST_BLOCK = 5000


def block_sums(values: Floats) -> Rows:
    """Subtotals, and totals of those, that divide the whole column from the top down or the bottom up."""
    if (values[:_LONGEST_BLOCK] < 0).any():  # gains and losses add up by chance too often
        return ()
    last, largest = len(values) - 1, float(np.nanmax(values, initial=0))
    for skipped in (0, 1):  # a grand total may come first
        if rows := _sums_below_their_parts(values[skipped:], largest):
            return tuple(row + skipped for row in rows)
        if rows := _sums_below_their_parts(values[::-1][skipped:], largest):
            return tuple(last - skipped - row for row in reversed(rows))
    return ()


def _sums_below_their_parts(values: Floats, largest: float) -> list[int]:
    rows: list[int] = []
    open_sums = [0.0] * 5  # of the rows since the last subtotal, of the subtotals since theirs, and so on
    first_sums = set()
    for row, value in enumerate(values):
        depth = next((depth for depth, total in enumerate(open_sums[:-1]) if total), 0)
        if value and math.isclose(value, open_sums[depth], rel_tol=_ROUNDING):
            open_sums[depth], open_sums[depth + 1] = 0, open_sums[depth + 1] + value
            rows.append(row)
            if not depth:
                first_sums.add(value)
        elif value > 0:
            open_sums[0] += value
        is_design = len(rows) > 5 and len(first_sums) == 1  # 1, 2, 3, 1, 2, 3
        if is_design or open_sums[0] > 1.01 * largest or row > _LONGEST_BLOCK + (rows[-1] if rows else 0):
            break  # which an ordinary column does within a few rows
    is_whole = len(first_sums) > 1 and rows[-1] >= len(values) - 3
    return rows if is_whole and len(rows) < 0.45 * len(values) else []


def level_sums(labels: Cells, values: Floats) -> Rows:
    """T beside M and F, in any order: one level, with a minority of the rows, holds half of the sum."""
    if len(labels.values) > _MOST_LEVELS:
        return ()
    sums = np.bincount(labels.codes, np.nan_to_num(values, posinf=0, neginf=0))
    halves = np.flatnonzero(np.isclose(2 * sums, sums.sum(), rtol=1e-9, atol=0) & (sums != 0))
    rows = np.flatnonzero(labels.codes == halves[0]) if len(halves) == 1 else halves[:0]
    return tuple(rows.tolist()) if 1 < len(rows) <= 0.4 * len(values) and np.ptp(values[rows]) else ()


def are_planned_multiples(values: Floats, rows: Rows) -> bool:
    """Doses of 1×, 2× and 3× add up as well."""
    known = values.round(6)
    return any(np.isin((values[list(rows)] / times).round(6), known).all() for times in (2, 3, 4, 5))


def is_too_exact_for_chance(sums: Floats) -> bool:
    """Small or round numbers often add up."""
    digits = [len(f"{value:.12e}".partition("e")[0].replace(".", "").strip("-0")) for value in sums[:100]]
    return bool(np.median(digits) >= 3)
