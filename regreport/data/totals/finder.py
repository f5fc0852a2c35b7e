"""Finds rows that sum up the others. A label alone proves nothing: Total is also an oil company."""

import math
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np

from regreport.arrays import Floats, Integers
from regreport.data.cells.numbers import proven_marks, spelling_in
from regreport.data.grid import Cells, Raw, as_text
from regreport.data.table import Numbers
from regreport.data.totals.sums import ROUNDED_SUM, could_sum_up, is_statistic, is_sum, stands_out

_SUM = (
    r"(?:grand |sub-? ?)?totals?|sum|totale|totaal|totalt|gesamt(?:summe)?|insgesamt|(?:zwischen)?summe|somme"
    r"|итого|всего|[합총소누] ?계|총 ?합 ?계?|계|[合総总小][計计]"
)
_OVERALL = r"all|overall|average|avg|mean|mittelwert|moyenne|전 ?체|전 ?국|평 ?균|平均"
_STATISTICS: dict[str, Callable[[Floats], float]] = {
    r"median|중앙값": np.median,
    r"min(?:imum)?|최[소솟]값?": np.min,
    r"max(?:imum)?|최[대댓]값?": np.max,
    r"s\.?d|st(?:d|andard)?\.? ?dev\w*|std|표준 ?편차": lambda values: values.std(ddof=1),
    r"count|n": len,
}
_LABEL = re.compile(
    rf"\W*(?:(?P<sum>{_SUM})|(?P<overall>{_OVERALL})|(?P<statistic>{'|'.join(_STATISTICS)}))\W*$"
    rf"|(?P<phrase>(?:{_SUM}|{_OVERALL})\b|.{{1,40}}(?:\b(?:{_SUM}|average|avg|mean)|[합총소]계|평균)\W*$)",
    re.IGNORECASE,
)
_DWARFS = 4  # standards of 1, 2, 3, 4 and 10 add up too; only a total is this many times the largest


@dataclass(frozen=True)
class Label:
    column: int
    text: str
    kind: str  # a group name of _LABEL
    recurs: bool


@dataclass
class Totals:
    """Rows by position. Look-alikes are probably observations."""

    labels: Mapping[int, Label]
    certain: set[int] = field(default_factory=set)
    doubtful: set[int] = field(default_factory=set)
    look_alikes: set[int] = field(default_factory=set)
    summed_columns: dict[int, list[int]] = field(default_factory=dict)  # by row, where no label tells


class TotalFinder:
    """`used` are the analysis's numeric columns, `cells` all the columns that can bear witness."""

    def __init__(self, used: Mapping[int, Floats], cells: Mapping[int, Raw], numbers: Integers) -> None:
        self._used, self._cells, self._length = used, cells, len(numbers)
        self._set_apart = np.flatnonzero(np.diff(numbers) > 1) + 1  # rows below an empty one
        self._labels = _find_labels(cells)
        self._totals = Totals(self._labels)
        self._parsed = dict(used)

    def find(self) -> Totals:
        self._find_subtotals()
        self._find_foot()
        self._find_level_of_totals()
        for row, label in self._labels.items():
            if row not in self._totals.certain and not label.recurs and label.kind != "statistic":
                self._judge_labelled(row, label)
        rest = (row for row in reversed(range(self._length)) if row not in self._totals.certain)
        for row in {0, next(rest, 0)} - self._totals.certain:
            self._judge_unlabelled(row)
        self._totals.doubtful -= self._totals.certain
        self._totals.look_alikes -= self._totals.certain | self._totals.doubtful
        return self._totals

    def _amounts(self, row: int) -> dict[int, Floats]:
        """The columns that hold a number in this row."""
        for position, raw in self._cells.items():
            if position not in self._parsed and _has_number(raw, row):
                self._parsed[position] = _rough_numbers(raw)
        return self._parsed

    def _others(self, values: Floats, rows: Iterable[int]) -> Floats:
        others = np.delete(values, [*rows, *self._totals.certain])
        return others[np.isfinite(others)]

    def _find_subtotals(self) -> None:
        """Labelled rows that add up or average the rows since the last one, or until the next."""
        rows = np.array(sorted(row for row, label in self._labels.items() if label.kind in ("sum", "phrase")))
        if len(rows) < 2:
            return
        above, below = (np.append(0, rows[:-1] + 1), rows), (rows + 1, np.append(rows[1:], self._length))
        spans = [(row, start) for row, start in zip(rows.tolist(), above[0], strict=True) if row > start]
        for values in self._used.values():
            if len(spans) > 1 and all(is_statistic(values[row], values[start:row]) for row, start in spans):
                self._totals.certain.update(row for row, _ in spans)
            running = np.append(0, np.cumsum(np.where(np.isfinite(values), values, 0)))
            for starts, ends in (above, below):
                adds_up = np.isclose(values[rows], running[ends] - running[starts], ROUNDED_SUM, 0)
                telling = (ends - starts > 1) & (values[rows] != 0)
                if adds_up[telling].sum() >= max(2, 0.8 * telling.sum()):
                    is_bare = np.array([self._labels[row].kind == "sum" for row in rows])
                    self._totals.certain.update(rows[adds_up | is_bare].tolist())

    def _find_level_of_totals(self) -> None:
        """Total beside Men and Women, in any order: a minority of the rows holds half of the sum."""
        rows = [row for row, label in self._labels.items() if label.kind == "sum" and label.recurs]
        if 1 < len(rows) <= 0.4 * self._length:
            for values in self._used.values():
                total = np.nansum(values[rows])
                if total and math.isclose(total, self._others(values, rows).sum()) and np.ptp(values[rows]):
                    self._totals.certain.update(rows)

    def _find_foot(self) -> None:
        """Total, Mean and SD go as a block once one is borne out. With other rows among them, we ask."""
        foot = range(max(0, self._length - 20), self._length)
        labelled = {
            row for row in foot if (at := self._labels.get(row)) and (at.kind == "sum" or not at.recurs)
        }
        for first in sorted(labelled - self._totals.certain):
            block = range(first, self._length)
            is_whole = not any(map(self._filled, set(block) - labelled))
            if not is_whole and (len(block) >= first or self._labels[first].recurs):
                continue
            rows = labelled.intersection(block) if is_whole else block
            if any(self._is_borne_out(row, block) for row in (rows if is_whole else [first])):
                (self._totals.certain if is_whole else self._totals.doubtful).update(rows)
                return

    def _is_borne_out(self, row: int, block: Sequence[int]) -> bool:
        amounts = self._amounts(row).values()
        if any(is_sum(values[row], self._others(values, block), labelled=True) for values in amounts):
            return True
        label = self._labels[row]
        named = (how for name, how in _STATISTICS.items() if re.fullmatch(rf"(?i)(?:{name})\W*", label.text))
        how = next(named, np.mean)
        fits = [is_statistic(values[row], self._others(values, block), how) for values in self._filled(row)]
        enough = len(fits) if label.kind == "statistic" else len(fits) / 2  # Max and SD are also names
        return not label.recurs and any(fits) and sum(fits) >= enough

    def _filled(self, row: int) -> list[Floats]:
        return [values for values in self._used.values() if np.isfinite(values[row])]

    def _judge_labelled(self, row: int, label: Label) -> None:
        at_edge = row == 0 or set(range(row + 1, min(row + 50, self._length))) <= self._totals.certain
        if not at_edge:  # sorted in among the others, or an observation
            if label.kind == "sum" and self._is_borne_out(row, [row]):
                self._totals.certain.add(row)
        elif self._is_borne_out(row, [row]) or (label.kind != "phrase" and not self._filled(row)):
            self._totals.certain.add(row)
        elif label.kind != "phrase":
            self._leave_open(row)

    def _judge_unlabelled(self, row: int) -> None:
        amounts = self._amounts(row)
        sums = {
            position: abs(values[row]) / np.abs(others).max()
            for position, values in amounts.items()
            if self._totals.certain or stands_out(values, row)
            if is_sum(values[row], others := self._others(values, [row]))
        }
        has_gap = self._set_apart.tolist() == [row] or any(
            _is_only_gap(raw, row) for raw in self._cells.values()
        )
        if not sums and not has_gap:
            return
        means = {at for at, cells in amounts.items() if is_statistic(cells[row], self._others(cells, [row]))}
        if not sums:
            if row and len(self._used) > 1 and self._used.keys() <= means:
                self._totals.doubtful.add(row)
            return
        self._totals.summed_columns[row] = list(sums)
        dwarfs = max(sums.values()) >= _DWARFS
        if (len(sums) + len(means) > 1 and (dwarfs or has_gap)) or (dwarfs and has_gap):
            self._totals.certain.add(row)
        elif len(sums) > 1:
            self._totals.doubtful.add(row)
        elif dwarfs or has_gap:
            self._leave_open(row)
        elif row and sums.keys() & self._used.keys():
            self._totals.look_alikes.add(row)

    def _leave_open(self, row: int) -> None:
        fits = all(could_sum_up(values[row], self._others(values, [row])) for values in self._filled(row))
        (self._totals.doubtful if fits else self._totals.look_alikes).add(row)


def _find_labels(columns: Mapping[int, Raw]) -> dict[int, Label]:
    labels: dict[int, Label] = {}
    for position, cells in reversed(list(columns.items())):
        if not isinstance(cells, Cells):
            continue
        texts = ((code, value) for code, value in enumerate(cells.values) if isinstance(value, str))
        matches = {
            code: match for code, text in texts if _may_be_label(text) if (match := _LABEL.match(text))
        }
        counts = cells.counts if matches else []
        found = {
            code: Label(position, as_text(match.string), str(match.lastgroup), counts[code] > 1)
            for code, match in matches.items()
            if counts[code] == 1 or match.lastgroup in ("sum", "phrase")
        }
        if found:
            rows = np.flatnonzero(np.isin(cells.codes, list(found)))
            labels |= {
                row: found[code] for row, code in zip(rows.tolist(), cells.codes[rows].tolist(), strict=True)
            }
    return labels


def _may_be_label(text: str) -> bool:
    """Spares a long column of numbers or dates the search."""
    return not (text[:1].isdigit() and text[-1].isdigit())


def _has_number(raw: Raw, row: int) -> bool:
    return not raw.is_date if isinstance(raw, Numbers) else bool(spelling_in(raw.values[raw.codes[row]]))


def _rough_numbers(raw: Raw) -> Floats:
    """An unused column's numbers. It must cause no refusal, so what is unclear is left out."""
    if isinstance(raw, Numbers):
        return raw.values
    mark = "," if proven_marks(raw.values[:200]) == {","} else "."
    values = [spelling.value(mark) if spelling else None for spelling in map(spelling_in, raw.values)]
    return np.array(values, float)[raw.codes]


def _is_only_gap(raw: Raw, row: int) -> bool:
    if isinstance(raw, Numbers):
        return bool(np.isnan(raw.values[row]) and np.isnan(raw.values).sum() == 1)
    return not as_text(raw.values[raw.codes[row]]) and raw.counts[raw.codes[row]] == 1
