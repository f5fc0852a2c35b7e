"""Totals at the head or foot. A label alone proves nothing: Total is also an oil company."""

from collections.abc import Sequence

import numpy as np

from regreport.arrays import Floats
from regreport.reading.grid import Cells, as_text
from regreport.reading.totals.labels import RESULT, Label
from regreport.reading.totals.patterns import is_too_exact_for_chance
from regreport.reading.totals.search import Search
from regreport.reading.totals.sums import could_sum_up, is_statistic, is_sum, stands_out

_DWARFS = 4  # standards of 1, 2, 3, 4 and 10 add up too; only a total is this many times the largest


def search_edges(search: Search) -> None:
    _find_foot(search)
    _find_block_set_apart(search)
    for row, label in search.labels.items():
        if row not in search.certain and not label.recurs and label.kind != "statistic":
            _judge_labelled(search, row, label)
    rest = (row for row in reversed(range(search.length)) if row not in search.certain)
    for row in {0, next(rest, 0)} - search.certain:
        _judge_unlabelled(search, row)


def _find_foot(search: Search) -> None:
    """Total, Mean and SD go as a block once one is borne out. With other rows among them, we ask."""
    foot = range(max(0, search.length - 20), search.length)
    labelled = {row for row in foot if (at := search.labels.get(row)) and (at.kind == "sum" or not at.recurs)}
    for first in sorted(labelled - search.certain):
        block = range(first, search.length)
        is_whole = not any(map(search.filled, set(block) - labelled))
        if not is_whole and (len(block) >= first or search.labels[first].recurs):
            continue
        rows = labelled.intersection(block) if is_whole else block
        if any(_is_borne_out(search, row, block) for row in (rows if is_whole else [first])):
            (search.certain if is_whole else search.doubtful).update(rows)
            return


def _is_borne_out(search: Search, row: int, block: Sequence[int]) -> bool:
    amounts = search.amounts(row).values()
    if any(is_sum(values[row], search.others(values, block), labelled=True) for values in amounts):
        return True
    label = search.labels[row]
    how = label.statistic()
    fits = [is_statistic(values[row], search.others(values, block), how) for values in search.filled(row)]
    if label.recurs or not fits:
        return False
    if label.kind in ("sum", "overall"):
        return 2 * sum(fits) > len(fits)
    # Max, SD and All Saints are also names, and one small number is often near its column's mean.
    return all(fits) and (len(fits) > 1 or is_too_exact_for_chance(search.filled(row)[0][row : row + 1]))


def _find_block_set_apart(search: Search) -> None:
    """A few last rows, below an empty one or without names, are in doubt if one is a summary."""
    for first in range(max(search.length - 5, search.length // 2 + 1), search.length):
        block = range(first, search.length)
        is_below_gap = search.set_apart[:1] == [first]
        is_marked = len(block) > 1 and (is_below_gap or search.lack_names(block))
        if (is_below_gap and any(_is_result(search, row) for row in block)) or (
            is_marked and any(_sums_up_in_all(search, row, block) for row in block)
        ):
            search.doubtful.update(row for row in block if search.filled(row))


def _is_result(search: Search, row: int) -> bool:
    texts = (raw.values[raw.codes[row]] for raw in search.cells.values() if isinstance(raw, Cells))
    return bool(search.filled(row)) and any(RESULT.fullmatch(as_text(text)) for text in texts)


def _sums_up_in_all(search: Search, row: int, block: Sequence[int]) -> bool:
    pairs = [(values[row], search.others(values, block)) for values in search.filled(row)]
    return len(pairs) > 1 and all(is_sum(*pair) or is_statistic(*pair) for pair in pairs)


def _judge_labelled(search: Search, row: int, label: Label) -> None:
    at_edge = row == 0 or set(range(row + 1, min(row + 50, search.length))) <= search.certain
    if not at_edge:  # sorted in among the others, or an observation
        if label.kind == "sum" and _is_borne_out(search, row, [row]):
            search.certain.add(row)
    elif _is_borne_out(search, row, [row]) or (label.kind != "phrase" and not search.filled(row)):
        search.certain.add(row)
    elif label.kind != "phrase":
        _leave_open(search, row)


def _judge_unlabelled(search: Search, row: int) -> None:
    """Weighs three signs: the columns that the row sums or averages, its size, and a gap in or above it."""
    amounts = search.amounts(row)
    sums = {
        position: abs(values[row]) / np.abs(others).max()
        for position, values in amounts.items()
        if search.certain or stands_out(values, row)
        if is_sum(values[row], others := search.others(values, [row]))
    }
    has_gap = search.set_apart == [row] or search.lack_names([row])
    if not sums and not has_gap:
        return
    means = {at for at, values in amounts.items() if _is_mean(values[row], search.others(values, [row]))}
    if not sums:
        if row and len(search.used) > 1 and search.used.keys() <= means:
            search.doubtful.add(row)
        return
    search.summed_columns[row] = list(sums)
    dwarfs = max(sums.values()) >= _DWARFS
    is_exact = is_too_exact_for_chance(np.array([amounts[position][row] for position in sums]))
    if (len(sums) + len(means) > 1 and (dwarfs or has_gap)) or (dwarfs and has_gap):
        search.certain.add(row)
    elif len(sums) > 1:
        search.doubtful.add(row)
    elif has_gap or (dwarfs and (row or is_exact)):
        _leave_open(search, row)
    elif (row or dwarfs) and sums.keys() & search.used.keys():
        search.look_alikes.add(row)


def _is_mean(value: float, others: Floats) -> bool:
    """The centre point of a two-level design is the mean by plan."""
    return is_statistic(value, others) and len(np.unique(others[:100])) > 2


def _leave_open(search: Search, row: int) -> None:
    fits = all(could_sum_up(values[row], search.others(values, [row])) for values in search.filled(row))
    (search.doubtful if fits else search.look_alikes).add(row)
