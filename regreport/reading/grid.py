"""What every format provides: the columns' headers, and on request the raw cells of some columns."""

import hashlib
import io
import shutil
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, Literal, Protocol

import numpy as np
import pyarrow as pa

from regreport import arrow
from regreport.arrays import Integers
from regreport.errors import Refusal
from regreport.findings import Fact, Finding, Level, Statement
from regreport.reading.table import BATCH_ROWS, Origin
from regreport.text import STORED, tidy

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
    percentages: Literal["all", "some"] | None = None  # of its numbers, those that show 0.05 as 5%


@dataclass(frozen=True)
class Request:
    """Columns by position, and how a text file's parser may convert them by itself."""

    positions: Sequence[int]
    decimal: str | None = None
    verbatim: Collection[int] = ()  # wanted as they are written
    ids: int | None = None  # likewise, and seldom repeating
    in_use: bool = True  # so a row that lacks one of these cells is refused, and not padded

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

    def take(self, places: Integers) -> "RawRows":
        """The places ascend."""
        if len(places) == len(self):
            return self
        columns = {at: cells.take(arrow.from_numbers(places)) for at, cells in self.columns.items()}
        return RawRows(self.row_numbers[places], columns)

    def among(self, row_numbers: Integers, invert: bool = False) -> "RawRows":
        """The numbers ascend. A folder has many stretches, so each is compared only with its own span."""
        start, end = np.searchsorted(row_numbers, [self.row_numbers[0], self.row_numbers[-1] + 1])
        return self.take(np.flatnonzero(np.isin(self.row_numbers, row_numbers[start:end], invert=invert)))

    @staticmethod
    def joined(stretches: Sequence["RawRows"]) -> "RawRows":
        columns = {at: arrow.joined([rows.columns[at] for rows in stretches]) for at in stretches[0].columns}
        return RawRows(np.concatenate([rows.row_numbers for rows in stretches]), columns)


def fetch(pieces: Sequence[Piece], positions: Sequence[int]) -> Iterator[RawRows]:
    return (rows for piece in pieces for rows in piece.fetch(positions))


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
        self.header_index = 0  # of the row of names among those
        self.rows_above = 0  # how many of those precede the data
        self.extracted_from: Origin | None = None
        self._stamps = {file: stamp(file) for file in files}
        # Hashing a file takes as long as reading it, so it runs alongside.
        self._hashing = ThreadPoolExecutor(1).submit(self._hash) if files else None

    @abstractmethod
    def pieces(self, request: Request, around: Integers | None = None) -> Sequence[Piece]:
        """All the rows, or at least those whose numbers are `around`."""

    def rows_at(self, request: Request, row_numbers: Integers) -> RawRows:
        stretches = fetch(self.pieces(replace(request, in_use=False), row_numbers), request.positions)
        return RawRows.joined([rows.among(row_numbers) for rows in stretches])

    def top_cells(self, position: int) -> list[str]:
        return [row[position] for row in self.top_rows[self.rows_above :] if len(row) >= len(self.headers)]

    def extremes(self, position: int) -> Sequence[float] | None:
        """A numeric column's least and greatest value, if the format knows them without reading it."""
        return None

    def write(self, stream: Any) -> None:
        """Writes a file that reads back as the same table."""
        copy(next(iter(self._stamps)), stream)

    def sha256(self) -> str:
        with self.unchanged():
            return self._hashing.result() if self._hashing else self._hash()

    @contextmanager
    def unchanged(self) -> Iterator[None]:
        """If a file has changed by the end, that is the cause of whatever else went wrong."""
        try:
            yield
        finally:
            for file, first_stamp in self._stamps.items():
                refuse_if_changed(file, first_stamp)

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


def names_of(cells: Sequence[str]) -> list[str]:
    """Tidy, but as they are written where only their inner spaces tell two apart."""
    written = [cell.replace(STORED, "").strip() for cell in cells]
    spellings = Counter(map(tidy, set(written)))
    return [cell if spellings[tidy(cell)] > 1 else tidy(cell) for cell in written]


def start_of(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(512)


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
