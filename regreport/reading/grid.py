"""What every format provides: the columns' headers, and on request the raw cells of some columns."""

import hashlib
import io
import shutil
from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, Protocol

import numpy as np
import pyarrow as pa

from regreport.arrays import Integers, Selection
from regreport.errors import Refusal
from regreport.findings import Fact, Finding, Level, Statement
from regreport.reading import arrow
from regreport.reading.batches import BATCH_ROWS
from regreport.reading.table import Origin

RAW_CELLS = 1_500_000  # are fetched and converted at a time

Row = Sequence[str]


@dataclass(frozen=True)
class Header:
    name: str  # empty where the column has none
    label: str | None = None
    unit: str | None = None
    value_labels: Mapping[str, str] = field(default_factory=dict)
    is_category: bool = False  # the format itself says so
    repair: str | None = None  # the code of one that is reported if the column is used
    fault: str | None = None  # why it cannot be used
    top: Sequence[str] = ()  # its first cells, in a text file or sheet


@dataclass(frozen=True)
class Request:
    """Columns by position, and how a text file's parser may convert them by itself."""

    positions: Sequence[int]
    decimal: str | None = None
    verbatim: Collection[int] = ()  # wanted as they are written
    ids: int | None = None  # likewise, and seldom repeating

    @property
    def rows_at_a_time(self) -> int:
        return BATCH_ROWS * max(1, RAW_CELLS // BATCH_ROWS // max(5, len(self.positions)))


class Piece(Protocol):
    """A stretch of rows that any thread can fetch, any number of times."""

    def __len__(self) -> int: ...

    def fetch(self, positions: Sequence[int]) -> Iterator["RawRows"]: ...


@dataclass(frozen=True)
class RawRows:
    row_numbers: Integers
    columns: Mapping[int, pa.Array]

    def __len__(self) -> int:
        return len(self.row_numbers)

    def fetch(self, positions: Sequence[int]) -> Iterator["RawRows"]:
        yield self

    def __getitem__(self, wanted: Selection) -> "RawRows":
        """Positions must ascend."""
        if isinstance(wanted, slice):
            return RawRows(
                self.row_numbers[wanted], {at: cells[wanted] for at, cells in self.columns.items()}
            )
        if len(wanted) == len(self):
            return self
        places = arrow.from_numbers(wanted)
        return RawRows(
            self.row_numbers[wanted], {at: cells.take(places) for at, cells in self.columns.items()}
        )

    def without(self, row_numbers: Integers) -> "RawRows":
        return self[np.flatnonzero(~np.isin(self.row_numbers, row_numbers))] if len(row_numbers) else self

    @staticmethod
    def joined(stretches: Sequence["RawRows"]) -> "RawRows":
        columns = {at: arrow.joined([rows.columns[at] for rows in stretches]) for at in stretches[0].columns}
        return RawRows(np.concatenate([rows.row_numbers for rows in stretches]), columns)


class SeveralSheets(Refusal):
    def __init__(self, message: str, sheets: list[str]) -> None:
        super().__init__(message)
        self.sheets = sheets


class Grid(ABC):
    def __init__(self, name: str, file_format: str, files: Sequence[Path] = ()) -> None:
        self.name = self.attachment_name = name
        self.reading: dict[str, str | int] = {"format": file_format}
        self.headers: list[Header] = []
        self.repairs: list[Finding] = []
        self.top_rows: Sequence[Row] = ()  # the start of a sheet or text file, titles and header included
        self.rows_above = 0  # how many of those precede the data
        self.extracted_from: Origin | None = None
        self._stamps = {file: stamp(file) for file in files}
        self._hashing = None
        if files:  # hashing takes as long as reading, so it runs alongside
            hasher = ThreadPoolExecutor(1)
            self._hashing = hasher.submit(self._hash)
            hasher.shutdown(wait=False)

    @abstractmethod
    def pieces(self, request: Request, around: Integers | None = None) -> Sequence[Piece]:
        """All the rows, or at least those whose numbers are `around`."""

    def rows_at(self, request: Request, row_numbers: Integers) -> RawRows:
        """`row_numbers` ascend."""
        found = []
        for piece in self.pieces(request, row_numbers):
            for rows in piece.fetch(request.positions):
                first, last = np.searchsorted(row_numbers, rows.row_numbers[[0, -1]] + [0, 1])
                found.append(rows[np.flatnonzero(np.isin(rows.row_numbers, row_numbers[first:last]))])
        return RawRows.joined(found)

    def keep_top_cells(self) -> None:
        rows = [row for row in self.top_rows[self.rows_above :] if len(row) >= len(self.headers)]
        self.headers = [replace(each, top=[row[at] for row in rows]) for at, each in enumerate(self.headers)]

    def extremes(self, position: int) -> Sequence[float] | None:
        """A numeric column's least and greatest value, if the format knows them without reading it."""
        return None

    def write(self, stream: "Sink") -> None:
        """Writes a file that reads back as the same table."""
        copy(next(iter(self._stamps)), stream)

    def sha256(self) -> str:
        digest = self._hashing.result() if self._hashing else self._hash()
        for file, first_stamp in self._stamps.items():
            refuse_if_changed(file, first_stamp)
        return digest

    def _hash(self) -> str:
        digest = hashlib.sha256()
        self.write(Sink(digest.update))
        return digest.hexdigest()


class Sink(io.RawIOBase):
    def __init__(self, receive: Callable[[bytes], object]) -> None:
        self._receive = receive

    def writable(self) -> bool:
        return True

    def write(self, data: Any) -> int:
        self._receive(data)
        return len(data)


def copy(path: Path, stream: Any) -> None:
    with path.open("rb") as file:
        shutil.copyfileobj(file, stream, 1 << 20)


def stamp(file: Path) -> tuple[int, int]:
    status = file.stat()
    return status.st_size, status.st_mtime_ns


def refuse_if_changed(file: Path, first_stamp: tuple[int, int]) -> None:
    if not file.exists() or stamp(file) != first_stamp:
        raise Refusal(f"{file.name} changed while it was being read. Run again once it is complete.")


def damaged(name: object, cause: object) -> Refusal:
    return Refusal(f"{name} is cut short or damaged ({cause}). Fetch or save it again.")


def repair(code: str, level: Level = "note", suggestion: str | None = None, **facts: Fact) -> Finding:
    return Finding(code, level, Statement(f"repairs.{code}", facts), suggestion)
