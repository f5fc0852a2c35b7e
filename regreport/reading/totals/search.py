"""Sorts rows, by position, into proven totals and doubtful ones. Total is also an oil company, so a label
alone proves nothing.
"""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from regreport.arrays import Floats
from regreport.reading.table import Categories, Column, Numbers
from regreport.reading.totals import arithmetic

_SUM = (
    r"(?:grand |sub-? ?)?totals?|sum|totale|totaal|totalt|gesamt(?:summe)?|insgesamt|(?:zwischen)?summe|somme"
    r"|(?:gesamt)?ergebnis|overall|요약|집계|전 ?[체국]|[합총소누] ?계|총 ?합 ?계?|계|итого|всего"
    r"|[合総总小][計计]"
)
_MEAN = r"average|avg|mean|mittelwert|durchschnitt|moyenne|promedio|평 ?균|平均"
_RESULT = (
    r"median|min(?:imum)?|max(?:imum)?|s\.?d|st(?:d|andard)?\.? ?dev\w*|std|count|n|slope|intercept|r[²2]|rsq"
    r"|correl\w*|%?(?:cv|rsd)|sem|target|중앙값|최[소솟대댓]값?|표준 ?편차|기울기|절편|목표"
)
_LABEL = re.compile(
    rf"(?i)\W*(?:(?P<sum>{_SUM})|(?P<mean>{_MEAN}|all)|(?P<result>{_RESULT}))\W*$"
    rf"|(?P<phrase>(?:{_SUM}|{_MEAN}|all)\b|.{{1,40}}(?:\b(?:{_SUM}|{_MEAN})|[합총소]계|평균)\W*$)"
)
_DWARFS = 4  # standards of 1, 2, 3, 4 and 10 add up too; only a total is this many times the largest
_FOOT_ROWS, _MOST_ROWS_SET_APART, _MOST_COLUMNS_SUMMED = 20, 5, 4


class Label(NamedTuple):
    column: int
    text: str
    kind: str | None  # a group name of _LABEL, or None where only the numbers tell
    rows: list[int]


def kind_of_label(text: str) -> str | None:
    """A group name of _LABEL. What ends in digits, as most ids do, is spared the search."""
    match = not text[-2:].isdigit() and _LABEL.match(text)
    return match.lastgroup if match else None


class Search:
    """`used` are the columns of numbers in the analysis. `after_gap` is the row below the first empty one."""

    def __init__(self, columns: Mapping[int, Column], used: Sequence[int], after_gap: int | None) -> None:
        self._columns, self._after_gap = columns, after_gap
        numbers = {at: column for at, column in columns.items() if isinstance(column, Numbers)}
        self._amounts = [column.values for column in numbers.values() if not column.is_date]
        self._used = [numbers[at].values for at in used if at in numbers and not numbers[at].is_date]
        self.labels = [label for at, column in columns.items() for label in _labels_in(at, column)]
        self.proven: set[int] = set()
        self.doubtful: set[int] = set()
        self.only_called_total: set[int] = set()  # their numbers are those of an observation
        if not self._used:
            return
        self._length = len(self._used[0])
        with np.errstate(all="ignore"):  # sums of huge values overflow, and then match nothing
            self._prove_by_labels()
            self._find_unlabelled_subtotals()
            self._judge_foot()
            for label in self.labels:
                if label.kind and label.rows[0] not in self.proven:
                    self._doubt_group_averages(label)
                    self._judge_unproven(label)
            last = next((row for row in reversed(range(self._length)) if row not in self.proven), 0)
            for row in {0, last} - self.proven:
                self._judge_edge(row)

    def _pairs(self, row: int, columns: list[Floats], without: Iterable[int]) -> list[tuple[float, Floats]]:
        """For each column that has a number in this row: that, and the numbers that it may sum up."""
        left_out = [row, *without, *self.proven]
        pairs = [(values[row], np.delete(values, left_out)) for values in columns if np.isfinite(values[row])]
        return [(value, parts[np.isfinite(parts)]) for value, parts in pairs]

    def _prove_by_labels(self) -> None:
        labelled = [row for label in self.labels for row in label.rows]
        candidates = [label.rows for label in self.labels if label.kind in ("sum", "mean")]
        phrases = [label for label in self.labels if label.kind == "phrase"]
        for column in self._columns:  # North total with South total; or All stores, alone
            if own := [label.rows for label in phrases if label.column == column]:
                candidates += [[row for rows in own for row in rows], own[0], own[-1]]
        for rows in candidates:
            for values in self._amounts:
                if any(arithmetic.adds_up(values[rows], np.delete(values, out)) for out in (labelled, rows)):
                    self.proven.update(rows)

    def _find_unlabelled_subtotals(self) -> None:
        """One column's pattern raises a doubt, and the same in another proves it."""
        down, up = range(self._length), range(self._length)[::-1]
        for values in self._used[:_MOST_COLUMNS_SUMMED]:
            # A grand total may come before the rest.
            patterns = [arithmetic.subtotals(values, order) for order in (down, up, down[1:], up[1:])]
            patterns += self._levels_of_sums(values)
            for found in {frozenset(rows) for rows in patterns if rows}:
                if arithmetic.are_beyond_chance(values[list(found)], values):
                    (self.proven if found <= self.doubtful else self.doubtful).update(found)

    def _levels_of_sums(self, values: Floats) -> Iterator[list[int]]:
        for at, column in self._columns.items():
            if isinstance(column, Categories) and (rows := arithmetic.level_of_sums(column.codes, values)):
                if (code := column.codes[rows[0]]) >= 0:  # so that data.where can ask for it
                    self.labels.append(Label(at, column.levels[code], None, rows))
                yield rows

    def _judge_foot(self) -> None:
        """Total, Mean and SD go as a block once one is borne out. With other rows among them, we ask."""
        named = {label.rows[0]: label for label in self.labels if len(label.rows) == 1}
        for first in range(max(self._length - _FOOT_ROWS, self._length // 2 + 1), self._length):
            block = range(first, self._length)
            filled = {row for row in block if any(np.isfinite(values[row]) for values in self._used)}
            if first in named and self._is_borne_out(named[first], block):
                if filled - self.proven <= named.keys():
                    self.proven.update(named.keys() & block)
                else:
                    self.doubtful.update(filled)
                return
            if len(block) <= _MOST_ROWS_SET_APART and self._is_set_apart(block):
                has_result = any(named[row].kind == "result" for row in filled & named.keys())
                if has_result or any(self._sums_up_in_all(row, block) for row in filled):
                    self.doubtful.update(filled)

    def _is_borne_out(self, label: Label, block: range) -> bool:
        row = label.rows[0]
        for value, parts in self._pairs(row, self._amounts, block):
            if arithmetic.adds_up(np.array([value]), parts):
                return True
        pairs = self._pairs(row, self._used, block)
        fits = [arithmetic.is_statistic(*pair, of_any_kind=label.kind == "result") for pair in pairs]
        if label.kind in ("sum", "mean"):
            return 2 * sum(fits) > len(fits) or (not fits and len(block) == 1)
        # Max, SD and All Saints are also names, and one small number is often near its column's mean.
        return all(fits) and (len(fits) > 1 or any(arithmetic.is_too_exact_for_chance(v) for v, _ in pairs))

    def _sums_up_in_all(self, row: int, block: range) -> bool:
        pairs = self._pairs(row, self._used, block)
        return len(pairs) > 1 and all(arithmetic.is_sum(*p) or arithmetic.is_statistic(*p) for p in pairs)

    def _doubt_group_averages(self, label: Label) -> None:
        """If the first row with this label is the mean of those above, its column's labels are in doubt."""
        first = label.rows[0]
        if re.search(f"(?i){_MEAN}", label.text) and first < min(self._length - 3, 1000):
            for value, above in self._pairs(first, self._used, range(first, self._length)):
                if arithmetic.is_statistic(value, above) and arithmetic.is_too_exact_for_chance(value):
                    self.doubtful.update(*(like.rows for like in self.labels if like.column == label.column))

    def _judge_unproven(self, label: Label) -> None:
        """It may be an outdated total or a weighted average."""
        if label.kind not in ("sum", "mean"):
            return
        first, column = label.rows[0], self._columns[label.column]
        pairs = [pair for row in label.rows[:10] for pair in self._pairs(row, self._used, label.rows)]
        are_large = [len(parts) < 2 or value > parts.mean() - 0.75 * parts.std() for value, parts in pairs]
        if len(label.rows) == 1:
            is_at_edge = first == 0 or self.proven.issuperset(range(first + 1, self._length))
            if is_at_edge and all(are_large):
                self.doubtful.add(first)
            elif label.kind == "sum":
                self.only_called_total.add(first)
        elif label.kind == "sum" and isinstance(column, Categories):
            # A total of several levels has a row wherever they have one, unlike Total beside Partial.
            levels_as_long = np.count_nonzero(np.bincount(column.codes + 1) == len(label.rows))
            if levels_as_long > 2 and 2 * sum(are_large) >= len(are_large):
                self.doubtful.update(label.rows)

    def _judge_edge(self, row: int) -> None:
        """A sum without a label needs two more signs: further columns that it sums up, its size, a gap."""
        pairs = self._pairs(row, self._amounts, ())
        sums = [pair for pair in pairs if arithmetic.is_sum(*pair)]
        if not sums:
            return
        in_several = len(sums) + sum(arithmetic.is_statistic(*pair) for pair in pairs) > 1
        dwarfs = any(abs(value) >= _DWARFS * np.abs(parts).max() for value, parts in sums)
        has_gap = self._is_set_apart(range(row, row + 1))
        is_exact = any(arithmetic.is_too_exact_for_chance(value) for value, _ in sums)
        if [in_several, dwarfs, has_gap].count(True) >= 2:
            self.proven.add(row)
        elif len(sums) > 1 or has_gap or (dwarfs and (row > 0 or is_exact)):
            self.doubtful.add(row)

    def _is_set_apart(self, rows: range) -> bool:
        """Whether the first empty row stands above these rows, or a column is empty in them alone."""
        for column in self._columns.values():
            is_empty = column.codes < 0 if isinstance(column, Categories) else np.isnan(column.values)
            if is_empty[rows].all() and np.count_nonzero(is_empty) == len(rows):
                return True
        return rows[0] == self._after_gap


def _labels_in(position: int, column: Column) -> Iterator[Label]:
    if isinstance(column, Numbers):  # Total, in a column of years
        cells: Iterable[tuple[int, str]] = column.unreadable.items()
    else:
        codes = [code for code, level in enumerate(column.levels) if kind_of_label(level)]
        rows = np.flatnonzero(np.isin(column.codes, codes)).tolist()
        cells = ((row, column.levels[column.codes[row]]) for row in rows)
    rows_by_text: dict[str, list[int]] = {}
    for row, text in cells:
        rows_by_text.setdefault(text, []).append(row)
    for text, rows in rows_by_text.items():
        if kind := kind_of_label(text):
            yield Label(position, text, kind, rows)
