"""Are whole rows repeated far more often than chance would have it?"""

import math
from collections.abc import Iterator, Sequence

import numpy as np
from scipy import special

from regreport import conclusion, thresholds
from regreport.arrays import Floats, Integers, row_keys
from regreport.checks.assessment import Pattern
from regreport.checks.context import CheckContext
from regreport.checks.file_columns import read_columns
from regreport.checks.sensitivity.trials import Change, try_on_targets
from regreport.column_roles.values import FileColumn, looks_like_row_counter
from regreport.engine.tasks import together
from regreport.findings import Level, notice
from regreport.model.batch import Batch, rows_where
from regreport.model.sample import MOST_ROWS_RANKED, is_sampled
from regreport.model.study import Study
from regreport.model.values import cells

_COLUMNS_HASHED = 3
_SAMPLED_ROWS = 8_192
_MOST_ROWS_PER_HASH = 10  # Rows with one hash are sampled together, so many of them could fill the memory.
_MOST_COLUMNS_GATHERED = 6
_MOST_COARSE_ROWS_SAMPLED = 262_144


async def duplicate_rows(context: CheckContext) -> list[Pattern]:
    if context.study.plan.frequencies:
        return []
    n, columns = context.study.fit.n, _without_counters(context, context.structure.columns)
    if not context.structure.has_all_rows:  # the excerpt can miss a row's copy
        columns = await _with_all_copies(context, columns)
    share = duplicate_share(columns)
    if not share:
        return []
    factor = (1 - share) ** -0.5
    level = _level(context, factor)
    finding = notice("duplicate_rows", level, count=round(share * n), total=n, share=share, factor=factor)
    return [Pattern(finding, () if level == "note" else ("copied_rows",))]


def _level(context: CheckContext, factor: float) -> Level:
    """By what counting each row once would do. Intervals would widen by the factor."""
    if factor >= thresholds.MATERIAL_WIDENING:
        return "serious"
    keys = row_keys([each.values for each in _without_counters(context, context.structure.columns)])
    is_copy = np.ones(len(keys), bool)
    is_copy[np.unique(keys, return_index=True)[1]] = False
    trials = try_on_targets(context, Change(left_out=is_copy)) if context.structure.is_usable else []
    if any(trial.overturns for trial in trials):
        return "serious"
    flips = any(conclusion.flips(each.target.estimate, each.after, each.target.alpha) for each in trials)
    return "warning" if flips or factor >= 1 + thresholds.MATERIAL_CHANGE else "note"


def _without_counters(context: CheckContext, columns: Sequence[FileColumn]) -> list[FileColumn]:
    return [each for each in columns if not looks_like_row_counter(each, context.study.sample.read)]


async def _with_all_copies(context: CheckContext, excerpt: list[FileColumn]) -> list[FileColumn]:
    """The columns at rows that are chosen by their values, so that each comes with all its copies.

    Or those of the excerpt, where that is not needed or the table is too large for it.
    """
    study, size = context.study, len(context.structure.rows)
    finest_first = sorted(excerpt, key=lambda column: -column.count)
    in_model = [each for each in finest_first if each.name in study.design.formula.columns][:_COLUMNS_HASHED]
    if _count_kinds(in_model) >= size / _MOST_ROWS_PER_HASH:
        rows = await _sample_by_model(study, [each.name for each in in_model])
    elif study.fit.n > MOST_ROWS_RANKED or _count_kinds(excerpt) == size:
        return excerpt  # up to that size, it holds dozens of pairs if the copies are material
    else:
        whole = await together(map(context.structure.in_all_rows, finest_first[:_MOST_COLUMNS_GATHERED]))
        if len(whole) == len(excerpt):
            return whole
        rows = await _sample_by_keys(study, row_keys([each.values for each in whole]))
    if rows is None:
        return excerpt
    names = {each.name for each in excerpt}
    return [each for each in read_columns(study, rows) if each.name in names]


def _count_kinds(columns: Sequence[FileColumn]) -> int:
    return len(np.unique(row_keys([each.values for each in columns])))


async def _sample_by_model(study: Study, names: list[str]) -> Batch | None:
    """None if too few of its rows are repeated, which spares reading the other columns."""
    share = _SAMPLED_ROWS / study.fit.n

    def keys(batch: Batch) -> list[Floats | Integers]:
        return [cells(batch.table.columns[name]) for name in names]

    rows = await rows_where(study.sample.rows, lambda batch: is_sampled(keys(batch), share))
    if rows and len(np.unique(row_keys(keys(rows)))) <= (1 - thresholds.MATERIAL_COPIES) * len(rows):
        return rows
    return None


async def _sample_by_keys(study: Study, keys: Integers) -> Batch | None:
    """All the rows of the lowest keys."""
    distinct, counts = np.unique(keys, return_counts=True)
    sampled = distinct[np.cumsum(counts) <= _MOST_COARSE_ROWS_SAMPLED]
    return await study.sample.rows_at(np.flatnonzero(keys <= sampled[-1])) if len(sampled) else None


def duplicate_share(columns: Sequence[FileColumn]) -> float:
    """The share of rows that repeat an earlier one; 0 if chance could have done it."""
    keys = row_keys([column.values for column in columns])
    _, firsts, kinds, copies = np.unique(keys, return_index=True, return_inverse=True, return_counts=True)
    share = 1 - len(firsts) / len(keys)
    if share < thresholds.MATERIAL_COPIES or np.count_nonzero(copies > 1) < thresholds.FEWEST_REPEATED:
        return 0.0
    if _repeats_a_run(kinds, firsts, copies) or _are_too_detailed_to_meet(columns, firsts, copies):
        return share
    if (times := _times_copied(copies)) > 1:
        return 1 - 1 / times  # the other ties are chance
    return share if any(not _are_replicates(columns, firsts, copies, m) for m in _spikes(copies)) else 0.0


def _times_copied(copies: Integers) -> int:
    """The number that divides the count of every kind of row, if too many kinds for chance agree on it."""
    times, kinds = math.gcd(*np.unique(copies).tolist()), len(copies)
    is_unlikely = kinds > thresholds.FEWEST_REPEATED and float(times) ** -kinds < thresholds.COPIES_P
    return times if is_unlikely or kinds >= 2 * thresholds.FEWEST_REPEATED else 1


def _spikes(copies: Integers) -> Iterator[int]:
    """The numbers of copies that far too many kinds of row have.

    Among rows drawn independently, however coarse their values, the counts of kinds that occur once, twice
    and so on fall off smoothly: m!·count(m) is log-convex. Copying puts a spike at the number of copies.
    """
    counts = np.append(np.bincount(copies), 0)
    for m in np.unique(copies[copies > 1]).tolist():
        by_chance = math.sqrt((m + 1) / m * (counts[m - 1] + 1) * (counts[m + 1] + 1))
        is_material = (m - 1) * counts[m] >= thresholds.MATERIAL_COPIES * copies.sum()
        if (
            is_material
            and counts[m] > thresholds.COPIES_SPIKE * by_chance
            and special.pdtrc(counts[m] - 1, thresholds.COPIES_ALLOWANCE * by_chance) < thresholds.COPIES_P
        ):
            yield m


def _are_replicates(columns: Sequence[FileColumn], firsts: Integers, copies: Integers, m: int) -> bool:
    """Whether a design gave nearly every setting m rows, whose responses agree in some settings only."""
    settings = [column.values[firsts] for column in columns if column.role != "measurement"]
    if not settings:
        return False
    _, places = np.unique(row_keys(settings), return_inverse=True)
    has_m_rows = np.bincount(places, copies) == m
    differ = np.bincount(places)[has_m_rows] > 1
    return bool(has_m_rows.mean() >= thresholds.REGULAR_SHARE and differ.any())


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
    settings = [column.values[firsts] for column in columns if column.role != "measurement"]
    differ_in_response = len(firsts) - len(np.unique(row_keys(settings))) if len(settings) > 1 else 0
    if differ_in_response >= thresholds.NEAR_MISSES_PER_COPY * repeated and copies.max() > 2:
        return False  # columns that follow from others only seem to add detail
    finest = max(columns, key=lambda column: column.count)
    others = [column.values[firsts] for column in columns if column is not finest]
    if not others or finest.count < thresholds.DETAILED_SHARE * len(firsts):
        return False
    keys, values = row_keys(others), finest.values[firsts]
    order = np.lexsort((values, keys))
    resolution = np.diff(finest.distinct).min()
    is_near = (np.diff(keys[order]) == 0) & (np.diff(values[order]) < thresholds.NEAR_MISS * resolution)
    return bool(np.count_nonzero(is_near) < thresholds.NEAR_MISSES_PER_COPY * repeated)
