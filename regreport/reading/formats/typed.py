"""Tables that already have types: Arrow files, DataFrames, query results and rows typed into a config."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

import numpy as np
import pyarrow as pa

from regreport.errors import Refusal
from regreport.reading import arrow
from regreport.reading.grid import Block, Cell, Grid, Header, Kinds, Sink, as_text
from regreport.reading.text import tidy

if TYPE_CHECKING:
    import pandas as pd

_BATCH_ROWS = 1 << 20


class Typed(Grid):
    def __init__(self, name: str, file_format: str, table: pa.Table, content: bytes = b"") -> None:
        super().__init__(name, file_format, content)
        self._table = table
        self.attachment_name = {"sql": "query.arrow", "dataframe": "dataframe.arrow"}.get(file_format, name)
        self.headers = headers_of(table.column_names)
        if not len(table):
            raise Refusal(f"{name} has no rows of data.")

    def fetch(self, kinds: Kinds, decimal: str | None = None) -> Block:
        table = self._table
        columns = {
            at: arrow.to_raw(table.field(at).type, table.column(at).chunks, len(table), kind)
            for at, kind in kinds.items()
        }
        return Block(np.arange(1, len(table) + 1), columns)

    def texts(self, position: int) -> pa.Array:
        return arrow.to_texts(self._table.column(position).chunks)

    def write(self, stream: Sink) -> None:
        """A table that has no file is hashed and attached as the Arrow file that holds it."""
        if self.content:
            stream.write(self.content)
            return
        with pa.ipc.new_file(stream, self._table.schema) as writer:
            writer.write_table(self._table.combine_chunks(), _BATCH_ROWS)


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
    arrays = [from_pandas(values) for _, values in columns]
    return Typed("DataFrame", "dataframe", pa.Table.from_arrays(arrays, names))


def array_of(values: Sequence[object]) -> pa.Array:
    """Values of several types become text, which the rules for a file's cells then read."""
    try:
        return pa.array(values, from_pandas=True)
    except (pa.ArrowException, OverflowError, TypeError):
        return arrow.from_texts([_unambiguous(arrow.to_cell(value)) for value in values])


def _unambiguous(cell: Cell) -> str:
    """As text beside 2,5 the number 1.234 would be taken for a thousand and more; 1.2340 is not."""
    text = as_text(cell)
    return text + "0" if isinstance(cell, float) and text[-4:-3] == "." and "e" not in text else text


def from_pandas(values: "pd.Series | pd.Index") -> pa.Array:
    if values.dtype != object:
        try:
            array = pa.array(values)
            kind = array.type.value_type if pa.types.is_dictionary(array.type) else array.type
            if not isinstance(kind, pa.BaseExtensionType):  # periods and intervals are read from their text
                return array
        except (pa.ArrowException, TypeError):
            pass
    return array_of([None if absent else value for value, absent in zip(values, values.isna(), strict=True)])
