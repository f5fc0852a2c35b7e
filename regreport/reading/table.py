"""What reading hands on: typed columns that remember where their rows came from, whole or in batches."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Protocol

import numpy as np
import pyarrow as pa

from regreport import arrow
from regreport.arrays import Floats, Integers, Selection
from regreport.config.settings import ColumnKind
from regreport.findings import Finding
from regreport.formula.calendar import TimeStep
from regreport.formula.dates import later_by

LONGEST_NAME = 500  # characters, of a column in use or of a level
BATCH_ROWS = 65_536
HELD_BYTES = 100_000_000  # a table whose columns in use take less is kept in memory


@dataclass(frozen=True)
class Numbers:
    """A numeric column, with NaN where a value is missing. Dates count days since 1970-01-01.

    All the zoned dates of a table are held on one clock, so their order and differences go by the instant.
    """

    values: Floats
    is_date: bool = False
    label: str | None = None
    unit: str | None = None
    is_32_bit: bool = False  # so what its user knows as 17.3 is 17.2999992
    # Cells that are no numbers, by position. They are NaN in `values`, and refused if their row is wanted.
    unreadable: Mapping[int, str] = field(default_factory=dict)
    suspects: tuple[float, ...] = ()  # probably codes for "missing", as -999 is; refused in the same way
    utc_offset: int | None = None  # seconds by which that clock is ahead of UTC, if the dates have a zone
    shifts: Integers | None = None  # seconds by which each row's own clock is ahead of that one

    def local_days(self) -> Floats:
        """Each date on its own clock, which is what the calendar goes by."""
        return later_by(self.values, self.shifts)

    def utc_days(self) -> Floats:
        """For comparing dates with those of another run, whose table may be on another clock."""
        return later_by(self.values, -(self.utc_offset or 0))

    def take(self, rows: Selection) -> "Numbers":
        unreadable = {}
        if self.unreadable:
            before = np.arange(len(self.values))[rows]
            for position in np.flatnonzero(np.isin(before, list(self.unreadable))).tolist():
                unreadable[position] = self.unreadable[before[position]]
        shifts = None if self.shifts is None else self.shifts[rows]
        return replace(self, values=self.values[rows], unreadable=unreadable, shifts=shifts)

    def as_written(self) -> "Numbers":
        """For comparing with numbers that a user has typed."""
        if not self.is_32_bit:
            return self
        stored = arrow.from_numbers(self.values.astype(np.float32))
        return replace(self, values=arrow.floats(arrow.as_shown(stored)))


@dataclass(frozen=True)
class Categories:
    codes: Integers  # positions in `levels`, with -1 where a value is missing
    levels: tuple[str, ...]  # sorted by value if all are numeric or stand for codes, else by code point
    label: str | None = None

    def take(self, rows: Selection) -> "Categories":
        return replace(self, codes=self.codes[rows])


Column = Numbers | Categories


@dataclass(frozen=True)
class Convention:
    """What was decided about a column, and holds for any rows that must be read like it."""

    kind: ColumnKind
    decimal: str | None = None
    order: str = ""  # of day, month and year
    kept_markers: tuple[str, ...] = ()
    suspects: tuple[float, ...] = ()
    scale: tuple[str, ...] = ()  # the labels that stand for 1, 2, 3


@dataclass(frozen=True)
class Origin:
    """Where a table came from and how it was read, free of folder names and credentials."""

    name: str
    digest: str | Callable[[], str]  # the hash, or what waits for it
    reading: Mapping[
        str, str | int
    ]  # format, and encoding, delimiter, decimal, header_row, sheet or utc_offset
    conventions: Mapping[str, Convention] = field(default_factory=dict)  # by column

    @property
    def sha256(self) -> str:
        return self.digest if isinstance(self.digest, str) else self.digest()

    def without_spellings(self) -> "Origin":
        """Its clock and scales, which also hold for rows that are written in another way."""
        clock = {key: value for key, value in self.reading.items() if key == "utc_offset"}
        scales = {name: each for name, each in self.conventions.items() if each.scale}
        return replace(self, reading=clock, conventions=scales)

    def __reduce__(self) -> tuple[object, ...]:
        """A copy for a cluster's worker has no need of a hash that is still being worked out."""
        digest = "" if callable(self.digest) else self.digest
        return Origin, (self.name, digest, self.reading, self.conventions)


@dataclass(frozen=True)
class InvalidCells:
    """Rows in which a computed column has no sound value."""

    row_numbers: Integers
    causes: Integers  # for each, the number of the row at fault, which a lag makes another
    refuse: Callable[[Integers], None] | None = None  # given some causes. None where a period has no row


@dataclass(frozen=True)
class DataTable:
    """Columns go by the names they were asked for, even where the file spells them otherwise."""

    origin: Origin
    row_numbers: Integers  # as an editor or spreadsheet shows them
    columns: Mapping[str, Column]
    groupings: Mapping[str, Categories] = field(default_factory=dict)  # read as labels, whatever they hold
    ids: pa.Array | None = None  # the id column's text, as written
    total_rows: int = 0  # rows of totals that were read but are not in the columns
    repairs: tuple[Finding, ...] = ()
    invalid_cells: Mapping[str, Sequence[InvalidCells]] = field(default_factory=dict)  # by computed column
    time_step: TimeStep | None = None  # of its lags

    def __len__(self) -> int:
        return len(self.row_numbers)

    def take(self, rows: Selection) -> "DataTable":
        ids = self.ids
        if ids is not None:
            ids = ids[rows] if isinstance(rows, slice) else ids.take(arrow.from_numbers(rows))
        columns = {name: column.take(rows) for name, column in self.columns.items()}
        groupings = {name: column.take(rows) for name, column in self.groupings.items()}
        return replace(
            self, row_numbers=self.row_numbers[rows], columns=columns, groupings=groupings, ids=ids
        )

    def batches(self) -> Iterator["DataTable"]:
        for start in range(0, len(self), BATCH_ROWS):
            yield self.take(slice(start, start + BATCH_ROWS))

    def row_name(self, position: int) -> str:
        """The row as the user knows it: its id, else its row number."""
        name = None if self.ids is None else self.ids[position].as_py()
        return name or str(self.row_numbers[position])


class Part(Protocol):
    """A stretch of rows that any thread can read, any number of times, always in the same batches."""

    def __len__(self) -> int: ...

    def batches(self) -> Iterator[DataTable]: ...


@dataclass(frozen=True)
class Batches:
    """Every batch has the template's columns, and a column of labels has the same levels in all."""

    template: DataTable  # no rows, but the origin, the repairs and the count of totals of the whole
    parts: Sequence[Part]  # in the order of the source
    held: Sequence[DataTable] = ()  # all the rows, if they are in memory anyway

    @staticmethod
    def of(*tables: DataTable) -> "Batches":
        if sum(map(len, tables)) < BATCH_ROWS * len(tables):  # small pieces would make many small batches
            tables = (joined(tables),)
        parts = [batch for table in tables for batch in table.batches()]
        return Batches(tables[0].take(slice(0, 0)), parts, tables)

    def __len__(self) -> int:
        return sum(map(len, self.parts))

    def whole(self) -> DataTable:
        batches = (batch for part in self.parts for batch in part.batches())
        return joined(self.held or [self.template, *batches])


def joined(tables: Sequence[DataTable]) -> DataTable:
    """The rows of these batches, one after another, with the first one's origin and repairs."""
    first = tables[0]
    if len(tables) == 1:
        return first
    return replace(
        first,
        row_numbers=np.concatenate([table.row_numbers for table in tables]),
        columns={name: _joined([table.columns[name] for table in tables]) for name in first.columns},
        groupings={name: _joined([table.groupings[name] for table in tables]) for name in first.groupings},
        ids=None if first.ids is None else arrow.joined([table.ids for table in tables]),
    )


def _joined(pieces: Sequence[Any]) -> Any:
    if isinstance(pieces[0], Categories):
        return replace(pieces[0], codes=np.concatenate([piece.codes for piece in pieces]))
    unreadable, start = {}, 0
    for piece in pieces:
        unreadable.update({start + position: text for position, text in piece.unreadable.items()})
        start += len(piece.values)
    values = np.concatenate([piece.values for piece in pieces])
    shifts = None if pieces[0].shifts is None else np.concatenate([piece.shifts for piece in pieces])
    return replace(pieces[0], values=values, unreadable=unreadable, shifts=shifts)
