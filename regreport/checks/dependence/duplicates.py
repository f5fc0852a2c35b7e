"""Are whole rows repeated far more often than chance would have it?"""

import math
from collections.abc import Sequence
from functools import partial

import numpy as np
from scipy import special

from regreport import thresholds
from regreport.arrays import Booleans, Floats, Integers
from regreport.checks.assessment import Pattern
from regreport.checks.context import CheckContext
from regreport.checks.structure import read_columns
from regreport.column_roles import FileColumn, looks_like_row_counter
from regreport.findings import notice
from regreport.model.batch import Batch, rows_where
from regreport.model.values import cells

_COLUMNS_HASHED = 3
_SAMPLED_ROWS = 8_192
_MOST_ROWS_PER_HASH = 10  # Rows with one hash are sampled together, so many of them could fill the memory.


async def duplicate_rows(context: CheckContext) -> list[Pattern]:
    if context.study.plan.frequencies:
        return []
    structure, n = context.structure, context.study.fit.n
    share = duplicate_share(structure.columns)
    if not share and not structure.has_all_rows and (rows := await _sample_with_all_copies(context)):
        share = duplicate_share(read_columns(context.study, rows))
    if not share:
        return []
    facts = {"count": round(share * n), "total": n, "share": share, "factor": (1 - share) ** -0.5}
    finding = notice("duplicate_rows", "serious", **facts)
    return [Pattern(finding, ("copied_rows",))]


async def _sample_with_all_copies(context: CheckContext) -> Batch | None:
    """The excerpt can miss a row's copy, which a sample chosen by the rows' values cannot.

    None if its rows are not repeated, or these values are too coarse to choose a small sample by.
    """
    study, excerpt = context.study, context.structure.rows.source
    names = study.design.formula.columns[:_COLUMNS_HASHED]
    if len(np.unique(_keys_of(names, excerpt))) < len(excerpt) / _MOST_ROWS_PER_HASH:
        return None
    limit = int(_SAMPLED_ROWS / study.fit.n * 2**63)
    rows = await rows_where(study.sample.rows, partial(_is_sampled, names, limit))
    if rows and len(np.unique(_keys_of(names, rows))) <= (1 - thresholds.MATERIAL_COPIES) * len(rows):
        return rows
    return None


def _keys_of(names: list[str], batch: Batch) -> Integers:
    return row_keys([cells(batch.table.columns[name]) for name in names])


def _is_sampled(names: list[str], limit: int, batch: Batch) -> Booleans:
    return np.abs(_keys_of(names, batch)) < limit


def duplicate_share(columns: Sequence[FileColumn]) -> float:
    """The share of rows that repeat an earlier one; 0 if chance could have done it."""
    n = len(columns[0].values)
    columns = [column for column in columns if not looks_like_row_counter(column)]
    keys = row_keys([column.values for column in columns])
    _, firsts, kinds, copies = np.unique(keys, return_index=True, return_inverse=True, return_counts=True)
    share = 1 - len(firsts) / n
    if share < thresholds.MATERIAL_COPIES or np.count_nonzero(copies > 1) < thresholds.FEWEST_REPEATED:
        return 0.0
    if are_copied(copies) or _repeats_a_run(kinds, firsts, copies):
        return share
    return share if _are_too_detailed_to_meet(columns, firsts, copies) else 0.0


def row_keys(columns: Sequence[Floats | Integers]) -> Integers:
    """A 64-bit hash of each row's values."""
    keys = np.zeros(len(columns[0]), dtype=np.uint64)
    for values in columns:
        keys ^= (np.asarray(values, dtype=np.float64) + 0.0).view(np.uint64)
        keys ^= keys >> np.uint64(32)
        keys *= np.uint64(0x9E3779B97F4A7C15)
        keys ^= keys >> np.uint64(29)
    return keys.view(np.int64)


def are_copied(copies: Integers) -> bool:
    """Judged by how many kinds of row occur once, twice and so on.

    Among rows drawn independently, however coarse their values, those counts fall off smoothly:
    m!·count(m) is log-convex. Copying puts a spike at the number of copies.
    """
    if len(copies) >= 2 * thresholds.FEWEST_REPEATED and math.gcd(*np.unique(copies).tolist()) > 1:
        return True
    counts = np.bincount(copies, minlength=thresholds.MOST_COPIES_TESTED + 2)
    for m in range(2, thresholds.MOST_COPIES_TESTED + 1):
        by_chance = math.sqrt((m + 1) / m * (counts[m - 1] + 1) * (counts[m + 1] + 1))
        is_material = (m - 1) * counts[m] >= thresholds.MATERIAL_COPIES * copies.sum()
        if (
            is_material
            and counts[m] > thresholds.COPIES_SPIKE * by_chance
            and special.pdtrc(counts[m] - 1, thresholds.COPIES_ALLOWANCE * by_chance) < thresholds.COPIES_P
        ):
            return True
    return False


def _repeats_a_run(kinds: Integers, firsts: Integers, copies: Integers) -> bool:
    """Whether a stretch of rows comes again in the same order, as when two exports overlap."""
    n = len(kinds)
    source = firsts[kinds]
    is_second = (source < np.arange(n)) & (copies[kinds] == 2)  # a coarse value in a cycle comes more often
    follows_on = np.count_nonzero(is_second[1:] & is_second[:-1] & (np.diff(source) == 1))
    most_seconds = thresholds.COPIES_IN_ORDER * np.count_nonzero(is_second)
    least = max(thresholds.MATERIAL_COPIES * n, thresholds.FEWEST_REPEATED, float(most_seconds))
    return bool(follows_on + 1 >= least)


def _are_too_detailed_to_meet(columns: Sequence[FileColumn], firsts: Integers, copies: Integers) -> bool:
    """Rows that agree by chance have more neighbours that differ in one value. Copies have none."""
    repeated = np.count_nonzero(copies > 1)
    by_chance = len(firsts) ** 2 / 2
    for column in columns:
        shares = np.bincount(column.codes[firsts]) / len(firsts)
        by_chance *= float(shares @ shares)
    relatedness = min(thresholds.COPIES_BEYOND_CHANCE, thresholds.TIES_PER_COLUMN ** len(columns))
    if repeated < relatedness * by_chance:
        return False
    finest = max(columns, key=lambda column: column.count)
    others = [column.values[firsts] for column in columns if column is not finest]
    if (
        not others
        or finest.count < thresholds.DETAILED_SHARE * len(firsts)
        or len(firsts) > thresholds.MOST_DISTINCT_SHARE * copies.sum()
    ):
        return False
    keys, values = row_keys(others), finest.values[firsts]
    order = np.lexsort((values, keys))
    resolution = np.diff(finest.distinct).min()
    is_near = (np.diff(keys[order]) == 0) & (np.diff(values[order]) < thresholds.NEAR_MISS * resolution)
    return bool(np.count_nonzero(is_near) < thresholds.NEAR_MISSES_PER_COPY * repeated)
