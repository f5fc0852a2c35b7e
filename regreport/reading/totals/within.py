"""Totals among the rows: subtotals, and a level that adds up the other levels."""

from collections import defaultdict
from itertools import islice

import numpy as np

from regreport.reading.grid import Cells, as_text
from regreport.reading.totals.labels import Label
from regreport.reading.totals.patterns import (
    Rows,
    are_planned_multiples,
    block_sums,
    is_too_exact_for_chance,
    level_sums,
)
from regreport.reading.totals.search import Search
from regreport.reading.totals.sums import ROUNDED_SUM, is_statistic

_PATTERN_COLUMNS = 4


def search_within(search: Search) -> None:
    _find_subtotals(search)
    _find_patterns(search)


def _find_subtotals(search: Search) -> None:
    """Labelled rows that add up or average the rows since the last one, or until the next."""
    rows = np.array(sorted(row for row, label in search.labels.items() if label.kind in ("sum", "phrase")))
    if len(rows) < 2:
        return
    above, below = (np.append(0, rows[:-1] + 1), rows), (rows + 1, np.append(rows[1:], search.length))
    spans = [(row, start) for row, start in zip(rows.tolist(), above[0], strict=True) if row > start]
    for values in search.used.values():
        if len(spans) > 1 and all(is_statistic(values[row], values[start:row]) for row, start in spans):
            search.certain.update(row for row, _ in spans)
        running = np.append(0, np.cumsum(np.where(np.isfinite(values), values, 0)))
        for starts, ends in (above, below):
            adds_up = np.isclose(values[rows], running[ends] - running[starts], ROUNDED_SUM, 0)
            telling = (ends - starts > 1) & (values[rows] != 0)
            if adds_up[telling].sum() >= max(2, 0.8 * telling.sum()):
                is_bare = np.array([search.labels[row].kind == "sum" for row in rows])
                search.certain.update(rows[adds_up | is_bare].tolist())


def _find_patterns(search: Search) -> None:
    """One column's pattern needs a label to be certain, or another column that shows the same."""
    witnesses: dict[Rows, list[int]] = defaultdict(list)
    labels = {place: cells for place, cells in search.cells.items() if isinstance(cells, Cells)}
    for position, values in islice(search.used.items(), _PATTERN_COLUMNS):
        witnesses[block_sums(values)].append(position)
        for place, cells in labels.items():
            if rows := level_sums(cells, values):
                witnesses[rows].append(position)
                _name_level(search, rows, place, cells)
    for rows, positions in witnesses.items():
        if not rows or search.certain.issuperset(rows):
            continue
        is_named = all(row in search.labels and search.labels[row].kind == "sum" for row in rows)
        telling = (search.used[at] for at in positions if not are_planned_multiples(search.used[at], rows))
        is_exact = any(is_too_exact_for_chance(values[list(rows)]) for values in telling)
        if is_exact:
            search.summed_columns |= dict.fromkeys(rows, positions)
        if is_named or (is_exact and len(set(positions)) > 1):
            search.certain.update(rows)
        elif is_exact:
            search.doubtful.update(rows)


def _name_level(search: Search, rows: Rows, position: int, cells: Cells) -> None:
    """So that data.where can ask for the level by name."""
    if text := as_text(cells.values[cells.codes[rows[0]]]):
        level = Label(position, text, "level", recurs=True)
        search.labels |= dict.fromkeys(set(rows) - search.labels.keys(), level)
