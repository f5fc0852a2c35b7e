"""Sorts rows, by position, into proven totals and doubtful ones. Total is also an oil company, so a label
alone proves nothing; and numbers add up by chance, so they alone prove nothing either.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

import numpy as np

from regreport import thresholds
from regreport.arrays import Booleans, Floats, Integers
from regreport.reading.table import Categories, Column, Numbers
from regreport.reading.totals import blocks
from regreport.reading.totals.blocks import Blocks, agree, are_telling, statistics_of
from regreport.reading.totals.labels import Label, labels_in

_MOST_PHRASES = 50  # more are titles or remarks, and each costs a search


class Search:
    """`used` are the columns of numbers in the analysis. `gaps` are the rows below an empty one."""

    def __init__(self, columns: Mapping[int, Column], used: Sequence[int], gaps: Integers) -> None:
        self._columns, self._gaps = columns, gaps
        self.labels: list[Label] = []  # that mark their rows as summaries
        self.proven: set[int] = set()
        self.doubtful: set[int] = set()
        numbers = {at: column for at, column in columns.items() if isinstance(column, Numbers)}
        amounts = {at: column.values for at, column in numbers.items() if not column.is_date}
        self._is_used = np.isin(list(amounts), used)
        if not self._is_used.any():
            return
        self._numbers = np.column_stack(list(amounts.values()))
        self._length = len(self._numbers)
        self._is_empty: Booleans = np.asarray(np.isnan(self._numbers[:, self._is_used]).all(axis=1))
        with np.errstate(all="ignore"):  # sums of huge values overflow, and then match nothing
            self._search(list(labels_in(columns)))
        self.doubtful -= self.proven

    def _search(self, found: list[Label]) -> None:
        words = [label for label in found if label.kind in ("sum", "mean")]
        self.labels = [label for label in words if not self._is_level(label, words)]
        lone = {label.rows[0]: label for label in found if len(label.rows) == 1}
        foot = self._labelled_foot(lone)
        if len([row for row in foot if not self._is_empty[row]]) > 1:  # so Max and SD are no names
            self.labels += [lone[row] for row in foot if row in lone and lone[row].kind == "statistic"]
        for label in self.labels:
            rows = np.array(label.rows)
            if label.kind == "statistic":
                is_exact = np.array([self._is_statistic(rows[0], foot.start)])
            else:
                is_exact = self._adds_up(label, self.labels)
            self.proven.update(rows[is_exact | self._is_empty[rows]].tolist())
            self.doubtful.update(label.rows)
        self._judge_phrases([label for label in found if label.kind == "phrase"][:_MOST_PHRASES])
        candidates = range(max(foot.start - thresholds.FOOT_ROWS, self._length // 2 + 1), self._length)
        for first in [row for row in candidates if not self._is_empty[row]][: 2 * thresholds.FOOT_ROWS]:
            if self._sums_up_all_above(first, lone.get(first)):
                self.doubtful.update(row for row in range(first, self._length) if not self._is_empty[row])
                break

    def _is_level(self, label: Label, words: list[Label]) -> bool:
        """Whether many rows carry the word, and not one in each block as a summary would."""
        if len(label.rows) < thresholds.FEWEST_ROWS_OF_A_LEVEL or not label.may_be_a_level:
            return False
        rows = np.array(label.rows)
        ordinary = self._without([each for each in words if each.column == label.column])
        if not len(ordinary):
            return True
        by_keys = blocks.by_keys(self._columns, rows, ordinary)
        if any(each.has_one_in_each(thresholds.SUMMARISED_SHARE) for each in by_keys):
            return False
        runs = list(blocks.by_position(rows, ordinary))
        stand_apart = any(each.has_one_in_each(0) for each in runs)
        if label.kind == "mean":  # a common rating, so it must also close every run, or be their mean
            are_means = stand_apart and self._adds_up(label, words).mean() > 0.5
            return not are_means and not any(each.has_one_in_each(1) for each in runs)
        own, others = (np.nansum(self._numbers[each], axis=0) for each in (rows, ordinary))
        holds_half = (agree(own, others) & are_telling(own)).any()
        return not stand_apart and not holds_half and self._adds_up(label, words).mean() <= 0.5

    def _judge_phrases(self, phrases: list[Label]) -> None:
        """All stores is a total only if its numbers say so, and else a name like All Saints."""
        marks = list(self.labels)
        for label in phrases:
            if any(self._adds_up(label, marks + others).all() for others in ([label], phrases)):
                self.labels.append(label)
                self.proven.update(label.rows)

    def _adds_up(self, label: Label, labels: list[Label]) -> Booleans:
        """For each of its rows, whether that is exactly the sum or the mean of some block."""
        is_exact, used = np.zeros(self._length, bool), self._is_used
        for division in self._divisions(label, labels):
            fit, rows = division.fit(self._numbers), division.labelled
            is_summary = fit.is_sum | fit.is_mean
            is_explained = is_summary | np.isnan(self._numbers[rows])
            has_proof = (is_summary & fit.is_telling)[:, used].any(axis=1)
            if label.kind == "sum":  # here small numbers will do, and the columns in use may hold rates
                is_total = (fit.is_sum & fit.is_telling).any(axis=1)
                is_explained |= fit.is_inside & np.expand_dims(is_total, 1)
                has_proof |= is_total | fit.is_sum[:, used].any(axis=1)
            adds_up = has_proof & is_explained[:, used].all(axis=1)
            if (adds_up & (division.sizes() > 1)).any():  # to equal one other row is a common coincidence
                is_exact[rows] |= adds_up
        return is_exact[label.rows]

    def _divisions(self, label: Label, labels: list[Label]) -> Iterator[Blocks]:
        """Totals may nest and cross, so a label's rows are tried in several companies."""
        own, ordinary = np.array(label.rows), self._without(labels)
        if not len(ordinary):
            return
        yield blocks.whole_table(own, ordinary)
        yield from blocks.by_position(own, ordinary)
        in_column = np.unique([row for each in labels if each.column == label.column for row in each.rows])
        yield from blocks.by_position(in_column, ordinary)
        labelled_in: dict[int, list[int]] = defaultdict(list)
        for each in labels:
            for row in each.rows:
                labelled_in[row].append(each.column)
        alike: dict[tuple[int, ...], list[int]] = defaultdict(list)
        for row in label.rows:
            alike[tuple(labelled_in[row])].append(row)
        for rows in alike.values():
            yield from blocks.by_keys(self._columns, np.array(rows), ordinary)

    def _without(self, labels: list[Label]) -> Integers:
        return np.delete(np.arange(self._length), [row for label in labels for row in label.rows])

    def _labelled_foot(self, lone: Mapping[int, Label]) -> range:
        """The last rows, as far up as each has a label or no numbers."""
        is_in_foot = self._is_empty.copy()
        is_in_foot[[*lone, *(row for label in self.labels for row in label.rows)]] = True
        return range(np.flatnonzero(~is_in_foot).max(initial=-1) + 1, self._length)

    def _is_statistic(self, row: int, foot_start: int) -> bool:
        values = self._numbers[row]
        matches = agree(values, self._statistics_above(foot_start)) | np.isnan(values)
        return bool(matches[:, self._is_used].all(axis=1).any())

    def _sums_up_all_above(self, row: int, label: Label | None) -> bool:
        """By its numbers alone if they are plainly sums; else only if it is labelled or set apart."""
        values, statistics = self._numbers[row], self._statistics_above(row)
        total, mean, _, low, high, _, count = statistics
        # The only other case of a rare event equals the sum, and a design's centre point the mean.
        is_telling = are_telling(values) & (low < high) & ~agree(values, (low + high) / 2)
        is_sum = (
            agree(values, total)
            & (count >= thresholds.FEWEST_PARTS)
            & ~agree(values, high)
            & ~agree(values, low)
        )
        dwarfs = np.abs(values) >= thresholds.TOTAL_OVER_LARGEST * np.fmax(high, -low)
        enough_sums = max(2, thresholds.SHARE_OF_SUMS * np.isfinite(values).sum())
        if (is_sum & is_telling).sum() >= enough_sums or (is_sum & is_telling & dwarfs).any():
            return True
        is_set_apart, is_statistic = self._is_set_apart(row), label is not None and label.kind == "statistic"
        if is_set_apart and is_statistic:
            return True
        matches = agree(values, statistics if is_statistic else np.array([total, mean])).any(axis=0)
        fits_all = (matches | np.isnan(values))[self._is_used].all()
        has_sign = is_set_apart or label is not None or row in self.doubtful
        return bool(has_sign and fits_all and (is_sum | (matches & is_telling))[self._is_used].any())

    def _statistics_above(self, row: int) -> Floats:
        ordinary = self._without(self.labels)
        return statistics_of(self._numbers[ordinary[ordinary < row]])

    def _is_set_apart(self, row: int) -> bool:
        """Whether the first empty row stands above it, or it is the first to leave some column empty."""
        for column in self._columns.values():
            is_empty = column.codes < 0 if isinstance(column, Categories) else np.isnan(column.values)
            if is_empty[row] and not is_empty[:row].any():
                return True
        return row in self._gaps[:1]
