"""Rows that sum up other rows. One that the numbers prove is left out, and a doubtful one is refused.

A label alone proves nothing: Total is also an oil company. Rows go by their position.
"""

import math
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from regreport.arrays import Booleans, Floats, Integers
from regreport.reading.table import Categories, Column, Numbers

_SUM = (
    r"(?:grand |sub-? ?)?totals?|sum|totale|totaal|totalt|gesamt(?:summe)?|insgesamt|(?:zwischen)?summe|somme"
    r"|(?:gesamt)?ergebnis|요약|집계|итого|всего|[합총소누] ?계|총 ?합 ?계?|계|[合総总小][計计]"
    r"|overall|전 ?[체국]"
)
_MEAN = r"average|avg|mean|mittelwert|durchschnitt|moyenne|promedio|평 ?균|平均"
_STATISTICS: dict[str, Callable[[Floats], float]] = {
    r"median|중앙값": np.median,
    r"min(?:imum)?|최[소솟]값?": np.min,
    r"max(?:imum)?|최[대댓]값?": np.max,
    r"s\.?d|st(?:d|andard)?\.? ?dev\w*|std|표준 ?편차": lambda values: values.std(ddof=1),
    r"count|n": len,
}
LABEL = re.compile(
    rf"(?i)\W*(?:(?P<sum>{_SUM})|(?P<mean>{_MEAN}|all)|(?P<statistic>{'|'.join(_STATISTICS)}"
    r"|slope|intercept|r[²2]|rsq|correl\w*|%?(?:cv|rsd)|sem|target|기울기|절편|목표))\W*$"
    rf"|(?P<phrase>(?:{_SUM}|{_MEAN}|all)\b|.{{1,40}}(?:\b(?:{_SUM}|{_MEAN})|[합총소]계|평균)\W*$)"
)
_ROUNDED_SUM = 0.005  # how far a labelled total may be from the sum of its rounded parts
_DWARFS = 4  # standards of 1, 2, 3, 4 and 10 add up too; only a total is this many times the largest
_FOOT = 20  # rows


@dataclass(frozen=True, eq=False)
class Label:
    column: int
    text: str
    kind: str  # a group name of LABEL, or "level" where only the numbers tell
    rows: Integers


class Totals:
    """`columns` are all that can bear witness, and `used` the positions of those in the analysis."""

    def __init__(self, columns: Mapping[int, Column], used: Sequence[int], row_numbers: Integers) -> None:
        self._columns, self._length = columns, len(row_numbers)
        self._amounts = {
            at: c.values for at, c in columns.items() if isinstance(c, Numbers) and not c.is_date
        }
        self._used = {at: self._amounts[at] for at in used if at in self._amounts}
        self._after_gaps = (np.flatnonzero(np.diff(row_numbers) > 1) + 1).tolist()
        self.labels = [label for at, column in columns.items() for label in _labels(at, column)]
        self.proven, self.doubtful, self.look_alike = (np.zeros(self._length, bool) for _ in range(3))
        self.summed_columns: dict[int, list[int]] = {}  # by row, where no label tells
        if self._used:
            with np.errstate(all="ignore"):  # sums of huge values overflow, and then match nothing
                self._prove_by_label()
                self._find_unlabelled_subtotals()
                self._judge_foot()
                for label in self.labels:
                    self._judge_unproven(label)
                for row in {0, int(np.flatnonzero(~self.proven).max(initial=0))}:
                    self._judge_edge(row)

    def _mask(self, *rows: Integers | Sequence[int]) -> Booleans:
        mask = np.zeros(self._length, bool)
        mask[np.concatenate([[], *rows]).astype(int)] = True
        return mask

    def _pairs(
        self, row: int, others: Booleans, columns: Mapping[int, Floats]
    ) -> dict[int, tuple[float, Floats]]:
        """For each column that has a number in this row: that, and the numbers of the other rows."""
        others = others & ~self.proven & ~self._mask([row])
        filled = {at: values for at, values in columns.items() if np.isfinite(values[row])}
        return {at: (values[row], values[others & np.isfinite(values)]) for at, values in filled.items()}

    def _prove_by_label(self) -> None:
        """The rows of one label add up to the other rows, or to a multiple where totals nest or cross."""
        unlabelled = ~self._mask(*(label.rows for label in self.labels))
        candidates = [label.rows for label in self.labels if label.kind in ("sum", "mean")]
        for column in self._columns:  # North total, South total; or All stores, alone
            phrases = [
                label.rows for label in self.labels if (label.column, label.kind) == (column, "phrase")
            ]
            candidates += [np.concatenate(phrases), phrases[0], phrases[-1]] if phrases else []
        for rows in candidates:
            own = self._mask(rows)
            for rest in (unlabelled, ~own):
                if any(_adds_up(values[own], values[rest]) for values in self._amounts.values()):
                    self.proven |= own

    def _find_unlabelled_subtotals(self) -> None:
        """One column's pattern raises a doubt, and two prove it."""
        witnesses: dict[tuple[int, ...], list[int]] = {}
        for position, values in list(self._used.items())[:4]:
            patterns = [_block_sums(values)]
            for at, column in self._columns.items():
                if isinstance(column, Categories) and len(rows := _level_of_sums(column, values)):
                    patterns.append(rows.tolist())
                    self.labels.append(Label(at, column.levels[column.codes[rows[0]]], "level", rows))
            for found in filter(None, map(tuple, patterns)):
                sums = values[list(found)]
                are_doses = any(
                    np.isin((sums / times).round(6), values.round(6)).all() for times in (2, 3, 4, 5)
                )
                if _is_too_exact_for_chance(sums) and not are_doses and not self.proven[list(found)].all():
                    witnesses.setdefault(found, []).append(position)
        for found, positions in witnesses.items():
            (self.proven if len(set(positions)) > 1 else self.doubtful)[list(found)] = True
            self.summed_columns |= dict.fromkeys(found, positions)

    def _judge_foot(self) -> None:
        """Total, Mean and SD go as a block once one is borne out. With other rows among them, we ask."""
        foot = range(max(self._length - _FOOT, self._length // 2 + 1), self._length)
        named = {int(label.rows[0]): label for label in self.labels if len(label.rows) == 1}
        for first in foot:
            block, above = range(first, self._length), np.arange(self._length) < first
            filled = [row for row in block if self._pairs(row, above, self._used) and not self.proven[row]]
            is_all_named = all(row in named for row in filled)
            rows = [row for row in block if row in named] if is_all_named else [first]
            if first in named and any(self._is_borne_out(named[row], above) for row in rows):
                (self.proven if is_all_named else self.doubtful)[rows if is_all_named else block] = True
                return
            is_set_apart = self._after_gaps[:1] == [first] or self._lack_names(block)
            for row in filled if is_set_apart and len(block) <= 5 else ():
                pairs = self._pairs(row, above, self._used).values()
                sums_up = len(pairs) > 1 and all(_is_sum(*pair) or _is_statistic(*pair) for pair in pairs)
                if sums_up or (row in named and named[row].kind == "statistic"):
                    self.doubtful[filled] = True

    def _is_borne_out(self, label: Label, others: Booleans) -> bool:
        row = int(label.rows[0])
        if any(
            _adds_up(np.array([value]), parts)
            for value, parts in self._pairs(row, others, self._amounts).values()
        ):
            return True
        how = next(
            (how for name, how in _STATISTICS.items() if re.fullmatch(rf"(?i)(?:{name})\W*", label.text)),
            np.mean,
        )
        pairs = list(self._pairs(row, others, self._used).values())
        fits = [_is_statistic(*pair, how) for pair in pairs]
        if label.kind in ("sum", "mean"):
            return 2 * sum(fits) > len(fits) or not fits
        # Max, SD and All Saints are also names, and one small number is often near its column's mean.
        return (
            bool(fits) and all(fits) and (len(fits) > 1 or _is_too_exact_for_chance(np.array([pairs[0][0]])))
        )

    def _judge_unproven(self, label: Label) -> None:
        row, others = int(label.rows[0]), ~self._mask(label.rows) & ~self.proven
        if self.proven[row] or label.kind in ("statistic", "level") or not others.any():
            return
        column = self._columns[label.column]
        if 2 < row < self._length - 3 and re.search(f"(?i){_MEAN}", label.text):  # of the first group
            pairs = self._pairs(row, np.arange(self._length) < row, self._used).values() if row < 5000 else []
            if any(_is_statistic(*pair) and _is_too_exact_for_chance(np.array([pair[0]])) for pair in pairs):
                self.doubtful |= self._mask(
                    *(like.rows for like in self.labels if like.column == label.column)
                )
        is_single = len(label.rows) == 1
        sizes = np.bincount(column.codes[others] + 1)[1:] if isinstance(column, Categories) else np.empty(0)
        # A total over two or more levels has a row wherever they have one, unlike a Total beside Partial.
        is_level = label.kind == "sum" and np.count_nonzero(sizes == len(label.rows)) > 1
        if label.kind == "phrase" or not (is_single or is_level):
            return
        means = [
            (np.nanmean(v[label.rows]), v[others])
            for v in self._used.values()
            if np.isfinite(v[label.rows]).any()
        ]
        could_sum_up = all(_could_sum_up(float(mean), parts[np.isfinite(parts)]) for mean, parts in means)
        is_at_edge = row == 0 or not others[row:].any()
        if could_sum_up and (is_at_edge or not is_single):
            self.doubtful[label.rows] = True
        elif is_single and label.kind == "sum":
            self.look_alike[row] = True

    def _judge_edge(self, row: int) -> None:
        """Weighs three signs: the columns that the row sums up, its size, and a gap in or above it."""
        if self.proven[row] or any(row in label.rows for label in self.labels if label.kind == "sum"):
            return
        pairs = self._pairs(row, np.ones(self._length, bool), self._amounts)
        sums = {at: pair for at, pair in pairs.items() if _is_sum(*pair)}
        if not sums:
            return
        self.summed_columns[row] = list(sums)
        has_gap = self._after_gaps == [row] or self._lack_names([row])
        dwarfs = any(abs(value) >= _DWARFS * np.abs(parts).max() for value, parts in sums.values())
        signs = len(sums) + sum(_is_statistic(*pair) for pair in pairs.values())
        is_exact = _is_too_exact_for_chance(np.array([value for value, _ in sums.values()]))
        if (signs > 1) + dwarfs + has_gap >= 2:
            self.proven[row] = True
        elif sums.keys() & self._used.keys():
            is_doubtful = len(sums) > 1 or has_gap or (dwarfs and (row or is_exact))
            (self.doubtful if is_doubtful else self.look_alike)[row] = is_doubtful or bool(row) or dwarfs

    def _lack_names(self, rows: Sequence[int]) -> bool:
        """Whether some column is empty in just these rows."""
        gaps = (
            c.codes < 0 if isinstance(c, Categories) else np.isnan(c.values) for c in self._columns.values()
        )
        return any(empty[rows].all() and empty.sum() == len(rows) for empty in gaps)


def _labels(position: int, column: Column) -> Iterator[Label]:
    if isinstance(column, Numbers):  # Total, in a column of years
        texts = {
            text: np.array([row for row, cell in column.unreadable.items() if cell == text])
            for text in filter(LABEL.match, set(column.unreadable.values()))
        }
    else:
        codes = [code for code, text in enumerate(column.levels) if LABEL.match(text)]
        texts = {column.levels[code]: np.flatnonzero(column.codes == code) for code in codes}
    for text, rows in sorted(texts.items(), key=lambda item: item[1][0]):
        yield Label(position, text, str((match := LABEL.match(text)) and match.lastgroup), rows)


def _adds_up(totals: Floats, parts: Floats) -> bool:
    totals, parts = totals[np.isfinite(totals)], parts[np.isfinite(parts)]
    times = totals.sum() / parts.sum()
    if np.count_nonzero(parts) < 2 or not 0.5 < times < min(7.5, 2.0 ** min(len(totals), 3) - 0.5):
        return False
    are_few = 1.4 * len(totals) <= round(times) * len(parts)  # else any two like groups would add up
    return bool(are_few and abs(times - round(times)) <= _ROUNDED_SUM)


def _last_place(value: float) -> float:
    mantissa, _, exponent = f"{value:.12e}".partition("e")
    return float(10.0 ** min(0, int(exponent) - len(mantissa.partition(".")[2].rstrip("0"))))


def _is_sum(value: float, parts: Floats) -> bool:
    sizes = np.abs(parts[parts != 0])
    if len(sizes) < 3 or value == 0:
        return False
    # The last of 1, 2, 4, 8, … misses the sum by the first, however long the series.
    rounding = min(_last_place(value) * math.sqrt(len(sizes)), 0.001 * abs(value), sizes.min() / 2)
    is_net = parts.min() < 0 < parts.max() and abs(value) >= 100 * _last_place(value)  # too exact for chance
    is_equal = abs(value - parts.sum()) <= max(rounding, 1e-12 * abs(value))
    return bool(is_equal and (abs(value) > sizes.max() or is_net))


def _is_statistic(value: float, parts: Floats, statistic: Callable[[Floats], float] = np.mean) -> bool:
    if len(set(parts[:100].tolist())) < 3:  # the centre point of a two-level design is the mean by plan
        return False
    rounding = 0.51 * _last_place(value) + 1e-12 * abs(value)
    return bool(abs(value - statistic(parts)) <= rounding < parts.std() / 5)


def _could_sum_up(value: float, parts: Floats) -> bool:
    """Whether a value could be an outdated total or a weighted average."""
    return len(parts) < 2 or bool(value > parts.mean() - 0.75 * parts.std())


def _is_too_exact_for_chance(sums: Floats) -> bool:
    """Small or round numbers often add up."""
    digits = [len(f"{value:.12e}".partition("e")[0].replace(".", "").strip("-0")) for value in sums[:100]]
    return bool(np.median(digits) >= 3)


def _level_of_sums(labels: Categories, values: Floats) -> Integers:
    """T beside M and F, in any order: one level, with a minority of the rows, holds half of the sum."""
    sums = np.bincount(labels.codes + 1, np.nan_to_num(values, posinf=0, neginf=0))
    halves = np.flatnonzero(np.isclose(2 * sums[1:], sums.sum(), rtol=1e-9, atol=0) & (sums[1:] != 0))
    rows = np.flatnonzero(labels.codes == halves[0]) if len(halves) == 1 else halves[:0]
    return rows if 1 < len(rows) <= 0.4 * len(values) and np.ptp(values[rows]) else rows[:0]


def _block_sums(values: Floats) -> list[int]:
    """Subtotals, and totals of those, that divide the whole column from the top down or the bottom up."""
    everything, largest = np.arange(len(values)), np.nanmax(values, initial=0)
    for order in (everything, everything[::-1], everything[1:], everything[-2::-1]):  # a grand total may lead
        rows, first_sums = [], set()
        open_sums = [0.0] * 5  # of the rows since the last subtotal, of the subtotals since theirs, and so on
        for row in order:
            value, depth = values[row], next((depth for depth in range(4) if open_sums[depth]), 0)
            if value and math.isclose(value, open_sums[depth], rel_tol=5e-4):
                open_sums[depth], open_sums[depth + 1] = 0, open_sums[depth + 1] + value
                rows.append(int(row))
                first_sums |= set() if depth else {value}
            elif value > 0:
                open_sums[0] += value
            if value < 0 or open_sums[0] > 1.01 * largest or (len(rows) > 5 and len(first_sums) == 1):
                break  # which an ordinary column does within a few rows, as 1, 2, 3, 1, 2, 3 does
        if len(first_sums) > 1 and rows[-1] in order[-3:] and len(rows) < 0.45 * len(values):
            return sorted(rows)
    return []
