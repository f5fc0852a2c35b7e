"""The raw cells of one column, which the look goes over as often as its rules need."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import chain
from typing import TypeVar

import numpy as np
import pyarrow as pa

from regreport.arrays import Integers
from regreport.engine.workers import Workers, current_workers
from regreport.reading.grid import Piece, RawRows

T = TypeVar("T")
OfBatch = Callable[[Integers, pa.Array], T]  # is given row numbers and cells


@dataclass(frozen=True)
class RawColumn:
    pieces: Sequence[Piece]
    position: int
    skipped: Integers = field(default_factory=lambda: np.empty(0, np.int64))  # row numbers

    def batches(self) -> Iterator[tuple[Integers, pa.Array]]:
        """One after another, for a rule that may stop early."""
        for piece in self.pieces:
            yield from _batches(self.position, self.skipped, piece)

    def map(self, of_batch: OfBatch[T]) -> Iterator[T]:
        """A summary of each batch, in order. Workers make them, so `of_batch` must not refer to the look."""
        is_in_memory = isinstance(self.pieces[0], RawRows)
        workers = Workers() if is_in_memory else current_workers()
        work = partial(_summarise, of_batch, self.position, self.skipped)
        return chain.from_iterable(workers.map(work, self.pieces))


def _batches(position: int, skipped: Integers, piece: Piece) -> Iterator[tuple[Integers, pa.Array]]:
    for rows in piece.fetch([position]):
        rows = RawRows(rows.row_numbers, {position: rows.columns[position]}).without(skipped)
        yield rows.row_numbers, rows.columns[position]


def _summarise(of_batch: OfBatch[T], position: int, skipped: Integers, piece: Piece) -> list[T]:
    return [of_batch(*batch) for batch in _batches(position, skipped, piece)]
