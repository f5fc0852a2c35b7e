"""The rows of many clusters as stacks of small matrices, so that numpy can work on all of them at once."""

from collections.abc import Iterator
from typing import Self

import numpy as np

from regreport.arrays import Floats, Integers
from regreport.engine.summaries import GroupSums, runs_of_equal
from regreport.model.fit import LEVERAGE_ROUNDING

_ROWS_AT_ONCE = 65_536


class ClusterRows(GroupSums):
    """In place of a row of sums, each cluster has no more rows than columns, with the products of its own."""

    @classmethod
    def of(cls, codes: Integers, rows: Floats) -> Self:
        all_codes, all_rows = [], []
        for positions in positions_by_size(codes):
            blocks = rows[positions]
            if blocks.shape[1] > blocks.shape[2]:
                blocks = np.asarray(np.linalg.qr(blocks, mode="r"))
            all_codes.append(np.repeat(codes[positions[:, 0]], blocks.shape[1]))
            all_rows.append(blocks.reshape(-1, rows.shape[1]))
        return cls(((np.concatenate(all_codes), np.concatenate(all_rows)),))

    def stacks(self) -> list[Floats]:
        codes, rows = self.totals()
        return [rows[positions] for positions in positions_by_size(codes)]


def positions_by_size(codes: Integers) -> Iterator[Integers]:
    """Some clusters of one size at a time: a row for each, with the positions of its rows."""
    order, starts = runs_of_equal(codes)
    sizes = np.diff(starts, append=len(codes))
    for size in np.unique(sizes):
        firsts, step = starts[sizes == size], _ROWS_AT_ONCE // size + 1
        for first in range(0, len(firsts), step):
            yield order[firsts[first : first + step, None] + np.arange(size)]


def leverages_and_axes(left: Floats, right: Floats) -> tuple[Floats, Floats]:
    """The eigenvalues and vectors of each leftᵀ·right, which is symmetric; no more of them than rows."""
    if right.shape[1] >= right.shape[2]:
        leverages, axes = np.linalg.eigh(left.mT @ right)
        return leverages, axes
    span = np.linalg.qr(right.mT).Q
    leverages, axes = np.linalg.eigh((left @ span).mT @ (right @ span))
    return leverages, span @ axes


def inverse_power(values: Floats, power: float) -> Floats:
    """Of eigenvalues such as 1 − h. A direction that one cluster alone decides is left out."""
    return np.asarray(1 / np.where(values > LEVERAGE_ROUNDING, values, np.inf) ** power)
