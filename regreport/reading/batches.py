"""A table that is never held whole: parts that each read their own batches of rows."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Protocol

import numpy as np
import pyarrow as pa

from regreport.reading.table import Categories, Column, Numbers, Table

BATCH_ROWS = 32_768
HELD_BYTES = 100_000_000  # a table whose columns in use take less is kept in memory


class Part(Protocol):
    """A stretch of rows that any thread can read, any number of times, always in the same batches."""

    def __len__(self) -> int: ...

    def batches(self) -> Iterator[Table]: ...


@dataclass(frozen=True)
class HeldPart:
    table: Table

    def __len__(self) -> int:
        return len(self.table)

    def batches(self) -> Iterator[Table]:
        yield self.table


@dataclass(frozen=True)
class Batches:
    """Every batch has the template's columns, and a column of labels has the same levels in all."""

    template: Table  # no rows, but the origin, the repairs and the count of totals of the whole
    parts: Sequence[Part]  # in the order of the source
    held: Table | None = None  # the whole table, if it is in memory anyway

    @staticmethod
    def of(table: Table) -> "Batches":
        starts = range(0, len(table), BATCH_ROWS)
        parts = [HeldPart(table.take(slice(start, start + BATCH_ROWS))) for start in starts]
        return Batches(table.take(slice(0, 0)), parts, table)

    def __len__(self) -> int:
        return sum(map(len, self.parts))

    def whole(self) -> Table:
        if self.held is not None:
            return self.held
        return joined([self.template, *(batch for part in self.parts for batch in part.batches())])


def joined(tables: Sequence[Table]) -> Table:
    """The rows of these batches, one after another, with the first one's origin and repairs."""
    first = tables[0]
    if len(tables) == 1:
        return first
    ids = [table.ids for table in tables if table.ids is not None]
    return replace(
        first,
        row_numbers=np.concatenate([table.row_numbers for table in tables]),
        columns={name: _joined_column([table.columns[name] for table in tables]) for name in first.columns},
        groupings={
            name: _joined_labels([table.groupings[name] for table in tables]) for name in first.groupings
        },
        ids=pa.concat_arrays(ids) if ids else None,
    )


def _joined_labels(pieces: Sequence[Categories]) -> Categories:
    return replace(pieces[0], codes=np.concatenate([piece.codes for piece in pieces]))


def _joined_column(pieces: Sequence[Column]) -> Column:
    numeric = [piece for piece in pieces if isinstance(piece, Numbers)]
    if not numeric:
        return _joined_labels([piece for piece in pieces if isinstance(piece, Categories)])
    unreadable, start = {}, 0
    for piece in numeric:
        unreadable.update({start + position: text for position, text in piece.unreadable.items()})
        start += len(piece.values)
    values = np.concatenate([piece.values for piece in numeric])
    return replace(numeric[0], values=values, unreadable=unreadable)
