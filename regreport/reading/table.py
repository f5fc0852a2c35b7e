"""What reading hands on: typed columns that remember where their rows came from."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING

import numpy as np

from regreport.arrays import Floats, Integers, Selection
from regreport.config.settings import ColumnKind
from regreport.findings import Finding
from regreport.time_step import TimeStep

if TYPE_CHECKING:
    import pyarrow as pa

LONGEST_NAME = 500  # characters, of a column in use or of a level


@dataclass(frozen=True)
class Numbers:
    """A numeric column, with NaN where a value is missing. Dates count days since 1970-01-01."""

    values: Floats
    is_date: bool = False
    label: str | None = None
    unit: str | None = None
    is_32_bit: bool = False  # so what its user knows as 17.3 is 17.2999992
    # Cells that are not numbers, by position. They are NaN in `values`, and are refused only if their
    # row is wanted: a bad cell in an excluded row or in another group harms nothing.
    unreadable: Mapping[int, str] = field(default_factory=dict)
    suspects: tuple[float, ...] = ()  # probably codes for "missing", as -999 is; refused in the same way

    def take(self, rows: Selection) -> "Numbers":
        unreadable = {}
        if self.unreadable:
            before = np.arange(len(self.values))[rows]
            for position in np.flatnonzero(np.isin(before, list(self.unreadable))).tolist():
                unreadable[position] = self.unreadable[before[position]]
        return replace(self, values=self.values[rows], unreadable=unreadable)


@dataclass(frozen=True)
class Categories:
    """A column of labels: positions in `levels`, with -1 where a value is missing.

    Levels are sorted by value if all are numeric (or stand for numeric codes), else by code point.
    """

    codes: Integers
    levels: tuple[str, ...]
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


@dataclass(frozen=True)
class Origin:
    """Where a table came from and how it was read, free of folder names and credentials."""

    name: str
    digest: str | Callable[[], str]  # the hash, or what waits for it
    reading: Mapping[str, str | int]  # format, and encoding, delimiter, decimal, header_row or sheet
    conventions: Mapping[str, Convention] = field(default_factory=dict)  # by column

    @property
    def sha256(self) -> str:
        return self.digest if isinstance(self.digest, str) else self.digest()

    def __reduce__(self) -> tuple[object, ...]:
        """A copy for a cluster's worker has no need of a hash that is still being worked out."""
        digest = self.digest if isinstance(self.digest, str) else ""
        return Origin, (self.name, digest, self.reading, self.conventions)


@dataclass(frozen=True)
class Lapse:
    """Rows in which a computed column has no sound value."""

    row_numbers: Integers
    causes: Integers  # for each, the number of the row at fault, which a lag makes another
    refuse: Callable[[Integers], None] | None = None  # given some causes. None where a period has no row


@dataclass(frozen=True)
class Table:
    """Columns go by the names they were asked for, even where the file spells them otherwise."""

    origin: Origin
    row_numbers: Integers  # as an editor or spreadsheet shows them
    columns: Mapping[str, Column]
    groupings: Mapping[str, Categories] = field(default_factory=dict)  # read as labels, whatever they hold
    ids: "pa.Array | None" = None  # the id column's text, as written
    total_rows: int = 0  # rows of totals that were read but are not in the columns
    repairs: tuple[Finding, ...] = ()
    lapses: Mapping[str, Sequence[Lapse]] = field(default_factory=dict)  # by computed column
    time_step: TimeStep | None = None  # of its lags

    def __len__(self) -> int:
        return len(self.row_numbers)

    def take(self, rows: Selection) -> "Table":
        ids = self.ids
        if ids is not None:
            ids = ids[rows] if isinstance(rows, slice) else ids.take(rows)
        return replace(
            self,
            row_numbers=self.row_numbers[rows],
            columns={name: column.take(rows) for name, column in self.columns.items()},
            groupings={name: column.take(rows) for name, column in self.groupings.items()},
            ids=ids,
        )

    def row_name(self, position: int) -> str:
        """The row as the user knows it: its id, else its row number."""
        name = None if self.ids is None else self.ids[position].as_py()
        return name or str(self.row_numbers[position])
