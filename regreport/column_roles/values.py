"""A column of the file, and what its values say that it is: an id, a time, a place or a counter."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Literal

import numpy as np

from regreport import thresholds
from regreport.arrays import Floats, Integers, row_keys
from regreport.column_roles.names import (
    is_named_as_amount,
    is_named_as_code,
    words_in,
)
from regreport.formula.dates import later_by
from regreport.formula.evaluate import iso_date

_AXES = (  # of a map: the words for east, and for north
    ("longitude|long?|lng|경도", "latitude|lat|위도"),
    ("easting|east", "northing|north"),
    ("x(coord|pos|km|utm)?|(coord|pos|utm)x", "y(coord|pos|km|utm)?|(coord|pos|utm)y"),
)
_WORDS_OF_A_PLACE = {"east", "coord", "pos", "grid", "utm", "km", "m"}

Kind = Literal["number", "date", "label"]
# How the model uses a column. The response and the weights are measurements, whatever their values.
Role = Literal["unused", "number", "category", "measurement"]


def is_sorted(values: Floats) -> bool:
    steps = np.diff(values)
    return bool(np.all(steps >= 0) or np.all(steps <= 0))


@dataclass(frozen=True, eq=False)
class LabelsByCode(Mapping[float, str]):
    """In place of a dict, which is large for a million firms."""

    levels: Sequence[str]

    def __getitem__(self, code: float) -> str:
        return self.levels[int(code)]

    def __iter__(self) -> Iterator[float]:
        return map(float, range(len(self)))

    def __len__(self) -> int:
        return len(self.levels)


@dataclass(frozen=True, eq=False)
class FileColumn:
    name: str
    values: Floats  # numbers, days since 1970 or a code for each label; NaN where missing
    kind: Kind
    role: Role = "unused"
    labels: Mapping[float, str] = field(default_factory=dict)  # by value, where the file has labels
    shifts: Integers | None = None  # of zoned dates: seconds to each row's own clock

    def take(self, rows: Integers) -> "FileColumn":
        return replace(
            self, values=self.values[rows], shifts=None if self.shifts is None else self.shifts[rows]
        )

    def written(self, row: int) -> str:
        value = float(self.values[row])
        if self.labels:
            return self.labels[value]
        if self.shifts is not None:
            value = float(later_by(self.values[row], self.shifts[row]))
        return iso_date(value) if self.kind == "date" else f"{value:.15g}"

    @cached_property
    def _tally(self) -> tuple[Floats, Integers]:
        return np.unique(self.values, return_counts=True)

    @property
    def distinct(self) -> Floats:
        return self._tally[0][: self.count]

    @cached_property
    def codes(self) -> Integers:
        """Each row's place among the distinct values. Missing values share the last code."""
        return np.searchsorted(self._tally[0], self.values)

    @property
    def sizes(self) -> Integers:
        return self._tally[1][: self.count]

    @cached_property
    def count(self) -> int:
        return int(np.count_nonzero(~np.isnan(self._tally[0])))

    @cached_property
    def is_complete(self) -> bool:
        return not np.isnan(self.values).any()

    @cached_property
    def is_whole(self) -> bool:
        return not (np.abs(self.values - np.rint(self.values)) > 0).any()

    @property
    def known(self) -> Floats:
        return np.asarray(self.values[~np.isnan(self.values)])

    @property
    def is_numbering(self) -> bool:
        """Whole numbers that each come once, with few gaps between them."""
        is_dense = self.count >= thresholds.REGULAR_SHARE * np.ptp(self.distinct)
        return bool(self.is_whole and self.count == self.sizes.sum() and is_dense)

    @property
    def is_numbered_like_ids(self) -> bool:
        """Ids count up from the start, or without a gap, or are long codes. Ages and scores do not."""
        lowest, is_unbroken = self.distinct[0], self.count > np.ptp(self.distinct)
        return bool(0 <= lowest < thresholds.LATE_FIRST_ID or is_unbroken or lowest >= thresholds.LOWEST_CODE)

    @property
    def has_groups(self) -> bool:
        """Rather than values that mostly stand alone."""
        return self.count <= thresholds.MOST_CODES_PER_ROW * len(self.values)

    @property
    def has_few_gaps(self) -> bool:
        return bool(self.sizes.sum() >= (1 - thresholds.MOST_MISSING) * len(self.values))

    @property
    def is_named_as_code(self) -> bool:
        return is_named_as_code(self.name)

    @property
    def holds_levels(self) -> bool:
        is_code = self.kind == "number" and self.role != "measurement" and self.is_named_as_code
        return self.kind == "label" or (is_code and self.is_whole)

    @cached_property
    def ranks(self) -> Floats:
        """Ties share their mean rank."""
        sizes = self._tally[1]
        return np.asarray((np.cumsum(sizes) - (sizes - 1) / 2)[self.codes])

    @property
    def is_balanced(self) -> bool:
        """Whether most values have the same number of rows, as by design."""
        return bool(np.mean(self.sizes == np.median(self.sizes)) >= thresholds.REGULAR_SHARE)

    def is_crossed_with(self, other: "FileColumn") -> bool:
        """Whether each value has one row at nearly every value of the other, as in a panel."""
        cells = len(np.unique(row_keys([self.codes, other.codes])))
        return cells == len(self.codes) >= thresholds.REGULAR_SHARE * self.count * other.count

    @property
    def tapers(self) -> bool:
        """Whether values grow rare towards an end of their range, as measurements and counts do."""
        if self.count < thresholds.TAPER_PARTS:
            return bool(self.sizes.max() > thresholds.TAPER_RATIO * min(self.sizes[0], self.sizes[-1]))
        end = max(self.count // thresholds.TAPER_PARTS, 1)
        thinner_end = min(self.sizes[:end].mean(), self.sizes[-end:].mean())
        usual = np.sort(self.sizes)[:-1].mean()  # one large group must not make all others look rare
        return bool(thinner_end < thresholds.TAPER_SHARE * usual)


def could_be_category_code(column: FileColumn) -> bool:
    """Whole numbers that a model takes as an amount, though they may only number some categories."""
    most_levels = min(thresholds.MOST_CODE_LEVELS, len(column.values) // thresholds.ROWS_PER_COEFFICIENT)
    if column.kind != "number" or not column.is_whole or not 3 <= column.count <= most_levels:
        return False
    if column.is_named_as_code:
        return True
    if is_named_as_amount(column.name):
        return False
    is_numbering = column.distinct[0] == 1 and column.distinct[-1] == column.count
    return bool(is_numbering and not column.tapers)


def coordinate_pairs(columns: Sequence[FileColumn]) -> Iterator[tuple[FileColumn, FileColumn]]:
    """East and north, by names that differ in that word alone, as `home_lon` and `home_lat` do."""
    numbers = list(filter(_could_be_coordinate, columns))
    for east_words, north_words in _AXES:
        easts, norths = (_named_with(words, numbers) for words in (east_words, north_words))
        pairs = ((east, north) for rest, east in easts for other, north in norths if rest == other)
        yield from (pair for pair in pairs if not _are_two_sizes(*pair))


def _are_two_sizes(east: FileColumn, north: FileColumn) -> bool:
    """A bare x and y are as often a length and a width. Those rise together, and places fill a plane.

    An east and a north of something else, such as rainfall, are what was measured there.
    """
    words = words_in(east.name)
    if "east" in words and not set(words) <= _WORDS_OF_A_PLACE:
        return True
    if east.name.lower() != "x" or min(east.count, north.count) < 2:
        return False
    return bool(abs(np.corrcoef(east.ranks, north.ranks).flat[1]) > thresholds.MOST_CORRELATION_OF_AXES)


def _could_be_coordinate(column: FileColumn) -> bool:
    """A model's own x and y, or x1 and y1, are only variables."""
    if re.fullmatch(r"[xy]\W?\d+" if column.role == "unused" else r"[xy]\W?\d*", column.name.lower()):
        return False
    return column.kind == "number" and column.role != "measurement" and column.has_few_gaps


def _named_with(axis: str, columns: Sequence[FileColumn]) -> list[tuple[list[str], FileColumn]]:
    """Each with the rest of its name."""
    found = []
    for column in columns:
        words = [*words_in(column.name), *re.findall(r"\d+", column.name)]
        rest = [word for word in words if not re.fullmatch(axis, word)]
        if rest != words:
            found.append((rest, column))
    return found


def is_sorted_by_some(columns: Sequence[FileColumn]) -> bool:
    """By any of these columns, perhaps within the levels of another. A running number sorts nothing."""
    keys = [column for column in columns if column.count > 1 and not np.all(np.diff(column.values) == 1)]
    levels = [column for column in keys if column.has_groups]
    if any(np.count_nonzero(np.diff(each.codes)) < len(np.unique(each.codes)) for each in levels):
        return True  # the rows of each value stand together
    if any(_go_one_way(np.diff(key.values)) for key in keys):
        return True
    for column in levels:
        order = np.argsort(column.codes, kind="stable")
        is_within = np.diff(column.codes[order]) == 0
        if any(_go_one_way(np.diff(key.values[order])[is_within]) for key in keys):
            return True
    return False


def _go_one_way(steps: Floats) -> bool:
    rises, falls = np.count_nonzero(steps > 0), np.count_nonzero(steps < 0)
    return bool(max(rises, falls) > thresholds.SORTED_SHARE * (rises + falls))


def looks_like_row_counter(column: FileColumn, rows_read: int) -> bool:
    """A running number, which an export gives to copies as to any other row. Its order is no matter."""
    if column.kind != "number" or column.role != "unused" or column.count < len(column.values):
        return False
    return column.is_whole and bool(np.ptp(column.values) < rows_read)
