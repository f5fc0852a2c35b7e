"""Tables that already have types: Arrow files, data frames, query results and rows typed into a config."""

import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa

from regreport import arrow
from regreport.arrays import Integers
from regreport.errors import Refusal
from regreport.reading.grid import Grid, Header, Piece, RawRows, Request
from regreport.text import tidy

_WRITTEN_ROWS = 1 << 20  # the hash of a table that has no file depends on this


class Typed(Grid):
    def __init__(self, name: str, file_format: str, table: pa.Table, path: Path | None = None) -> None:
        self._table, self._path = table, path
        super().__init__(name, file_format, [path] if path else [])
        self.attachment_name = {"sql": "query.arrow", "dataframe": "dataframe.arrow"}.get(file_format, name)
        self.headers = list(map(header_of, table.schema))
        self.row_numbers = np.arange(1, len(table) + 1)
        if not len(table):
            raise Refusal(f"{name} has no rows of data.")

    def pieces(self, request: Request, around: Integers | None = None) -> Sequence[Piece]:
        pieces = []
        for start in range(0, len(self._table), request.rows_at_a_time):
            stretch = slice(start, start + request.rows_at_a_time)
            columns = {at: arrow.joined(self._table.column(at)[stretch].chunks) for at in request.positions}
            pieces.append(RawRows(self.row_numbers[stretch], columns))
        return pieces

    def write(self, stream: Any) -> None:
        """A table that has no file is hashed and attached as the Arrow file that holds it."""
        if self._path:
            super().write(stream)
            return
        with pa.ipc.new_file(stream, self._table.schema) as writer:
            writer.write_table(self._table.combine_chunks(), _WRITTEN_ROWS)


def header_of(field: pa.Field) -> Header:
    name = "" if field.name.startswith("__index_level_") else tidy(field.name)
    return Header(name, is_category=pa.types.is_dictionary(field.type) or field.type == pa.uuid())


def open_frame(frame: Any) -> Grid:
    pandas = sys.modules.get("pandas")  # without it loaded, the frame is of another kind
    if pandas and isinstance(frame, pandas.DataFrame):
        levels = [name for name in frame.index.names if name is not None and name not in frame.columns]
        columns = [*((name, frame.index.get_level_values(name)) for name in levels), *frame.items()]
        names = [" ".join(map(str, name)) if isinstance(name, tuple) else str(name) for name, _ in columns]
        table = pa.Table.from_arrays([from_pandas(values) for _, values in columns], names)
        return Typed("DataFrame", "dataframe", table)
    try:
        return Typed("DataFrame", "dataframe", pa.RecordBatchReader.from_stream(frame).read_all())
    except (TypeError, pa.ArrowInvalid):
        kinds = "a pandas DataFrame or an Arrow-compatible frame, such as Polars'"
        raise Refusal(f"The data must be {kinds}, not {type(frame).__name__}.") from None


def array_of(values: Sequence[object]) -> pa.Array:
    """Values of several types become text, which the rules for a file's cells then read."""
    try:
        return pa.array(values, from_pandas=True)
    except (pa.ArrowException, OverflowError, TypeError):
        return arrow.from_texts([_unambiguous(value) for value in values])


def _unambiguous(value: object) -> str:
    """As text beside 2,5 the number 1.234 would be taken for a thousand and more; 1.2340 is not."""
    text = tidy(arrow.text_of(value))
    has_three_decimals = text[-4:-3] == "." and "e" not in text
    return text + "0" if has_three_decimals and not isinstance(value, str) else text


def from_pandas(values: Any) -> pa.Array:
    if values.dtype != object:
        try:
            array = pa.array(values)
            kind = array.type.value_type if pa.types.is_dictionary(array.type) else array.type
            if not isinstance(kind, pa.BaseExtensionType):  # periods and intervals are read from their text
                return array
        except (pa.ArrowException, TypeError):
            pass
    return array_of([None if absent else value for value, absent in zip(values, values.isna(), strict=True)])
