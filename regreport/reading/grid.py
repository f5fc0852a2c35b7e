"""What every format provides: column headers, and on request the cells of some columns."""

import hashlib
import io
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime, time
from functools import cached_property
from typing import TYPE_CHECKING, Any, Self

import numpy as np

from regreport.arrays import Integers
from regreport.config.settings import ColumnKind
from regreport.errors import Refusal, listing
from regreport.findings import Fact, Finding, Level, Statement
from regreport.reading.table import Numbers
from regreport.reading.text import tidy

if TYPE_CHECKING:
    import pyarrow as pa

Cell = str | int | float | datetime  # an empty cell is ""
Row = Sequence[Cell]


@dataclass(frozen=True)
class Cells:
    """A column still to be interpreted. Rules run once for each distinct value, not for each row."""

    codes: Integers
    values: list[Cell]
    is_category: bool = False  # the format itself says so
    unusable_type: str | None = None  # lists, images and the like

    @classmethod
    def of(cls, cells: Iterable[Cell]) -> Self:
        seen: dict[Cell, int] = {}
        codes = np.fromiter((seen.setdefault(cell, len(seen)) for cell in cells), np.int32)
        return cls(codes, list(seen))

    @cached_property
    def counts(self) -> list[int]:
        return list(np.bincount(self.codes, minlength=len(self.values)).tolist())


Raw = Numbers | Cells
Kinds = Mapping[int, ColumnKind | None]  # by position


@dataclass(frozen=True)
class Header:
    name: str  # empty where the column has none
    label: str | None = None
    unit: str | None = None
    value_labels: Mapping[Cell, str] = field(default_factory=dict)
    repairs: tuple[Finding, ...] = ()  # reported only if the column is used


@dataclass(frozen=True)
class Block:
    row_numbers: Integers
    columns: Mapping[int, Raw]
    repairs: Sequence[Finding] = ()  # what only reading the rows could show

    def without(self, rows: Sequence[int]) -> "Block":
        columns = {position: _without(raw, rows) for position, raw in self.columns.items()}
        return Block(np.delete(self.row_numbers, rows), columns, self.repairs)


class SeveralSheets(Refusal):
    def __init__(self, name: str, sheets: list[str]) -> None:
        choices = listing(sheets, most=20)
        super().__init__(
            f"{name} has several sheets that could be meant: {choices}. Name one with data.sheet."
        )
        self.sheets = sheets


class Grid(ABC):
    def __init__(self, name: str, file_format: str, content: bytes = b"") -> None:
        self.name = self.attachment_name = name
        self.content = content
        self.reading: dict[str, str | int] = {"format": file_format}
        self.headers: list[Header] = []
        self.repairs: list[Finding] = []
        self.top_rows: Sequence[Row] = ()  # the start of a sheet or text file, titles and header included

    @abstractmethod
    def fetch(self, kinds: Kinds, decimal: str | None = None) -> Block:
        """A column of kind `category` comes as `Cells`; any other may come as `Numbers`."""

    @abstractmethod
    def texts(self, position: int) -> "pa.Array":
        """One column as it is written."""

    def write(self, stream: "Sink") -> None:
        """Writes a file that reads back as the same table."""
        stream.write(self.content)

    def sha256(self) -> str:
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


def as_text(cell: Cell) -> str:
    if isinstance(cell, str):
        return tidy(cell)
    if isinstance(cell, datetime):
        return str(cell.date() if cell.time() == time() else cell)
    return repr(cell + 0).removesuffix(".0")  # adding 0 turns −0 into 0


def repair(code: str, level: Level = "note", suggestion: str | None = None, **facts: Fact) -> Finding:
    return Finding(code, level, Statement(f"repairs.{code}", facts), suggestion)


def _without(raw: Raw, rows: Sequence[int]) -> Raw:
    if isinstance(raw, Numbers):
        return replace(raw, values=np.delete(raw.values, rows))
    left, codes = np.unique(np.delete(raw.codes, rows), return_inverse=True)
    return replace(raw, codes=codes, values=[raw.values[code] for code in left])
