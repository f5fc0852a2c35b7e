"""Whether values are the sum or another statistic of others, to the last digit that they show."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

import numpy as np

from regreport import thresholds
from regreport.arrays import Booleans, Floats, Integers
from regreport.reading.table import Categories, Column

_FINEST_PLACE = 9  # decimals
_FLOAT_ERROR = 1e-11  # relative, of a long sum


def last_place(values: Floats) -> Floats:
    """1 for 1200, and 0.01 for 3.25."""
    places = np.full(np.shape(values), 10.0**-_FINEST_PLACE)
    for decimals in reversed(range(_FINEST_PLACE)):
        places[np.round(values, decimals) == values] = 10.0**-decimals
    return places


def agree(values: Floats, computed: Floats) -> Booleans:
    """Whether each value is the computed one, rounded as it is written."""
    return np.asarray(np.abs(values - computed) <= last_place(values) / 2 + _FLOAT_ERROR * np.abs(values))


def are_telling(values: Floats) -> Booleans:
    return np.asarray(np.abs(values) >= thresholds.TELLING_SIZE * last_place(values))


def statistics_of(parts: Floats) -> Floats:
    """A row each for the sum, mean, median, minimum, maximum, SD and count of every column."""
    statistics = np.full((7, parts.shape[1]), np.nan)
    counts = np.count_nonzero(~np.isnan(parts), axis=0)
    if (has_several := counts > 1).any():
        known = parts[:, has_several]
        of_columns = [f(known, axis=0) for f in (np.nansum, np.nanmean, np.nanmedian, np.nanmin, np.nanmax)]
        statistics[:, has_several] = [*of_columns, np.nanstd(known, axis=0, ddof=1), counts[has_several]]
    return statistics


class Agreement(NamedTuple):
    """How labelled rows compare with their blocks: a row for each, by the columns of numbers."""

    is_sum: Booleans
    is_mean: Booleans
    is_inside: Booleans  # the block's range, as any rate or weighted mean is
    is_telling: Booleans  # it has many digits, and is no mere copy of one of the block's values


class Blocks(NamedTuple):
    """One way to divide the table. Rows go by their position, and blocks are numbered from 0."""

    labelled: Integers
    ordinary: Integers
    of_labelled: Integers
    of_ordinary: Integers

    def sizes(self) -> Floats:
        """Of each labelled row's block."""
        return self._reduce(np.add, np.ones(len(self.ordinary)), 0)

    def has_one_in_each(self, least_share: float) -> bool:
        """Whether each labelled row is alone with several ordinary ones, which make up this share of all."""
        sizes = self.sizes()
        # A grand total, at either end, has no rows of its own.
        stand_alone = len(np.unique(self.of_labelled)) == len(sizes) and sizes[1:-1].all()
        return bool(stand_alone and np.median(sizes) >= 2 and sizes.sum() >= least_share * len(self.ordinary))

    def fit(self, numbers: Floats) -> Agreement:
        values, parts = numbers[self.labelled], numbers[self.ordinary]
        sums, counts = (
            self._reduce(np.add, np.nan_to_num(parts), 0),
            self._reduce(np.add, ~np.isnan(parts), 0),
        )
        low, high = self._reduce(np.fmin, parts, np.nan), self._reduce(np.fmax, parts, np.nan)
        return Agreement(
            is_sum=agree(values, sums) & (values != 0),
            is_mean=agree(values, sums / counts),
            is_inside=(low <= values) & (values <= high),
            is_telling=are_telling(values) & ~agree(values, low) & ~agree(values, high),
        )

    def _reduce(self, function: np.ufunc, parts: Floats | Booleans, start: float) -> Floats:
        count = max(self.of_labelled.max(), self.of_ordinary.max()) + 1
        by_block = np.full((count, *parts.shape[1:]), float(start))
        function.at(by_block, self.of_ordinary, parts)
        return by_block[self.of_labelled]


def whole_table(rows: Integers, ordinary: Integers) -> Blocks:
    return Blocks(rows, ordinary, np.zeros(len(rows), int), np.zeros(len(ordinary), int))


def by_position(rows: Integers, ordinary: Integers) -> Iterator[Blocks]:
    """The rows above each, up to another of `rows`; and those below it."""
    for first in (0, 1):
        yield Blocks(rows, ordinary, np.arange(len(rows)) + first, np.searchsorted(rows, ordinary))


def by_keys(columns: Mapping[int, Column], rows: Integers, ordinary: Integers) -> Iterator[Blocks]:
    """The rows that share its region, its year and so on: all of them, those that are no numbers, or one."""
    keys, worded_keys = [], []
    for column in columns.values():
        cells = (
            np.where(column.codes < 0, np.nan, column.codes)
            if isinstance(column, Categories)
            else column.values
        )
        strangers = np.count_nonzero(~np.isin(cells[rows], cells[ordinary]))
        if strangers == 0 or (strangers == 1 and len(rows) > 2):  # a grand total is in no group
            keys.append(np.unique(cells[np.append(rows, ordinary)], return_inverse=True)[1])
            if isinstance(column, Categories) or column.is_date:
                worded_keys.append(keys[-1])
    # Among the blocks of so many keys, a lone row would find one that it fits by chance.
    single_keys = [[key] for key in keys] if len(rows) > 1 else []
    for first, *others in filter(None, [keys, worded_keys, *single_keys]):
        numbers = first
        for key in others:
            numbers = np.unique(numbers * (key.max() + 1) + key, return_inverse=True)[1]
        yield Blocks(rows, ordinary, numbers[: len(rows)], numbers[len(rows) :])
