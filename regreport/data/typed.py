"""Tables that already have types: Arrow files, DataFrames, query results and rows typed into a config."""

import hashlib
import io
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np
import pyarrow as pa

from regreport.data import arrow
from regreport.data.grid import Block, Grid, Header, Request, as_text
from regreport.data.text import tidy
from regreport.errors import Refusal

if TYPE_CHECKING:
    import pandas as pd

_BATCH_ROWS = 1 << 20


class HashingStream(io.RawIOBase):
    """Hashes what is written to it, and keeps it only if asked to."""

    def __init__(self, keep: bool = False) -> None:
        self.hash = hashlib.sha256()
        self.kept = io.BytesIO() if keep else None

    def writable(self) -> bool:
        return True

    def write(self, data: Any) -> int:
        self.hash.update(data)
        if self.kept:
            self.kept.write(data)
        return len(data)

    def content(self) -> bytes:
        return self.kept.getvalue() if self.kept else b""


class Typed(Grid):
    def __init__(self, name: str, file_format: str, table: pa.Table, content: bytes = b"") -> None:
        super().__init__(name, file_format, content)
        self._table = table
        self.headers = headers_of(table.column_names)
        if not len(table):
            raise Refusal(f"{name} has no rows of data.")

    def fetch(self, request: Request) -> Block:
        length = len(self._table)
        columns = {
            position: arrow.to_raw(
                self._table.field(position).type,
                self._table.column(position).chunks,
                length,
                kind == "category",
            )
            for position, kind in request.kinds.items()
        }
        return Block(np.arange(1, length + 1), columns)

    def texts(self, position: int) -> pa.Array:
        return arrow.to_texts(self._table.column(position).chunks)


class InMemory(Typed):
    """A table that has no file. It is hashed and attached as the Arrow file that holds it."""

    def attachment(self) -> tuple[str, bytes]:
        name = "query.arrow" if self.reading["format"] == "sql" else "dataframe.arrow"
        return name, self._written(HashingStream(keep=True)).content()

    def sha256(self) -> str:
        return self._written(HashingStream()).hash.hexdigest()

    def _written(self, stream: HashingStream) -> HashingStream:
        with pa.ipc.new_file(stream, self._table.schema) as writer:
            writer.write_table(self._table.combine_chunks(), _BATCH_ROWS)
        return stream


def headers_of(names: Iterable[str]) -> list[Header]:
    return [Header("" if name.startswith("__index_level_") else tidy(name)) for name in names]


def open_arrow_file(name: str, content: bytes) -> Grid:
    try:
        return Typed(name, "arrow", pa.ipc.open_file(pa.py_buffer(content)).read_all(), content)
    except (pa.ArrowException, OSError) as error:
        raise Refusal(f"{name} is cut short or damaged ({error}). Fetch it again.") from None


def open_frame(frame: "pd.DataFrame") -> Grid:
    import pandas as pd

    if not isinstance(frame, pd.DataFrame):
        raise Refusal(f"The data must be a pandas DataFrame, not {type(frame).__name__}.")
    named_levels = [name for name in frame.index.names if name is not None and name not in frame.columns]
    columns = [*((name, frame.index.get_level_values(name)) for name in named_levels), *frame.items()]
    names = [" ".join(map(str, name)) if isinstance(name, tuple) else str(name) for name, _ in columns]
    arrays = [_from_pandas(values) for _, values in columns]
    return InMemory("DataFrame", "dataframe", pa.Table.from_arrays(arrays, names))


def array_of(values: Sequence[object]) -> pa.Array:
    """Values of several types become text, which the rules for a file's cells then read."""
    try:
        return pa.array(values, from_pandas=True)
    except (pa.ArrowException, OverflowError, TypeError):
        return arrow.from_texts([as_text(arrow.to_cell(value)) for value in values])


def _from_pandas(values: "pd.Series | pd.Index") -> pa.Array:
    if values.dtype != object:
        try:
            array = pa.array(values)
            kind = array.type.value_type if pa.types.is_dictionary(array.type) else array.type
            if not isinstance(kind, pa.BaseExtensionType):  # periods and intervals are read from their text
                return array
        except (pa.ArrowException, TypeError):
            pass
    return array_of([None if absent else value for value, absent in zip(values, values.isna(), strict=True)])
