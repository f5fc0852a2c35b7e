"""Tables that already have types: Arrow files, data frames, query results and rows typed into a config."""

import sys
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import datetime
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
from pydantic import TypeAdapter, ValidationError

from regreport import arrow
from regreport.arrays import Integers
from regreport.errors import Refusal
from regreport.findings import Finding, Statement
from regreport.reading.grid import Grid, Header, Piece, RawRows, Request, damaged, names_of, start_of
from regreport.reading.table import Origin
from regreport.text import tidy

_WRITTEN_ROWS = 1 << 20  # the hash of a table that has no file depends on this
_INTERVAL = np.dtype([("months", "i4"), ("days", "i4"), ("nanoseconds", "i8")])
INTERVAL_FAULT = (
    "it holds calendar intervals, whose months have no fixed length. "
    "Give it as a number, such as epoch(...) for seconds."
)

_KEY = b"regreport.extract"


class Typed(Grid):
    def __init__(self, name: str, file_format: str, table: pa.Table, path: Path | None = None) -> None:
        self._table, self._path = _in_plain_types(table), path
        super().__init__(name, file_format, [path] if path else [])
        self.attachment_name = {"sql": "query.arrow", "dataframe": "dataframe.arrow"}.get(file_format, name)
        self.headers = list(map(header_of, self._table.schema, names_of(table.column_names)))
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


def header_of(field: pa.Field, name: str) -> Header:
    if name.startswith("__index_level_"):  # what pandas calls an index without a name
        name = ""
    if field.type == pa.month_day_nano_interval():
        return Header(name, fault=INTERVAL_FAULT)
    return Header(name, is_category=pa.types.is_dictionary(field.type) or field.type == pa.uuid())


def _in_plain_types(table: pa.Table) -> pa.Table:
    """Arrow cannot select rows of views, in which Polars keeps text. DuckDB's durations are intervals."""
    for position, column in enumerate(table.columns):
        if column.type == pa.month_day_nano_interval():
            table = table.set_column(
                position, table.field(position).name, _as_durations(column.combine_chunks())
            )
        elif (kind := _without_views(column.type)) != column.type:
            table = table.set_column(position, table.field(position).name, column.cast(kind))
    return table


def _without_views(kind: pa.DataType) -> pa.DataType:
    if pa.types.is_dictionary(kind):
        return pa.dictionary(kind.index_type, _without_views(kind.value_type), kind.ordered)
    if pa.types.is_large_list(kind):
        return pa.large_list(kind.value_field.with_type(_without_views(kind.value_type)))
    if pa.types.is_fixed_size_list(kind):
        return pa.list_(kind.value_field.with_type(_without_views(kind.value_type)), kind.list_size)
    if pa.types.is_struct(kind):
        return pa.struct([field.with_type(_without_views(field.type)) for field in kind])
    if pa.types.is_binary_view(kind):
        return pa.large_binary()
    return pa.large_string() if pa.types.is_string_view(kind) else kind


def _as_durations(intervals: pa.Array) -> pa.Array:
    """They stay intervals if any counts months, which have no fixed length."""
    stored = np.frombuffer(intervals.buffers()[1] or b"", _INTERVAL, intervals.offset + len(intervals))
    parts = stored[intervals.offset :]
    if arrow.where_present(intervals, parts["months"], 0).any():
        return intervals
    microseconds = parts["days"].astype(np.int64) * 86_400 * 10**6 + parts["nanoseconds"] // 1000
    is_empty = arrow.where_present(intervals, np.zeros(len(parts)), 1) == 1
    return arrow.from_numbers(microseconds, is_empty).view(pa.duration("us"))


def open_frame(frame: Any) -> Grid:
    pandas = sys.modules.get("pandas")  # without it loaded, the frame is of another kind
    if pandas and isinstance(frame, pandas.DataFrame):
        levels = [name for name in frame.index.names if name is not None and name not in frame.columns]
        columns = [*((name, frame.index.get_level_values(name)) for name in levels), *frame.items()]
        names = [" ".join(map(str, name)) if isinstance(name, tuple) else str(name) for name, _ in columns]
        table = pa.Table.from_arrays([from_pandas(values) for _, values in columns], names)
        return Typed("DataFrame", "dataframe", table)
    if not hasattr(type(frame), "__arrow_c_stream__"):
        raise Refusal(_not_a_frame(frame))
    try:
        table = pa.RecordBatchReader.from_stream(frame).read_all()
    except pa.ArrowInvalid as error:
        mend = "Pass a whole table, and drop or cast any column of a type that Arrow lacks, such as Int128."
        raise Refusal(f"The {type(frame).__name__} cannot be read as a table ({error}). {mend}") from None
    return Typed("DataFrame", "dataframe", table)


def _not_a_frame(frame: object) -> str:
    kinds = "a pandas DataFrame or an Arrow-compatible frame, such as Polars'"
    problem = f"The data must be {kinds}, not {type(frame).__name__}."
    if isinstance(frame, str | Path):
        return f"{problem} Name a file in the config, as data.path."
    for method in ("toArrow", "collect", "compute", "to_frame"):  # Spark, Polars, Dask, a single column
        if hasattr(type(frame), method):
            return f"{problem} Call .{method}() on it first."
    return f"{problem} pandas.DataFrame(...) makes one."


def array_of(values: Sequence[object]) -> pa.Array:
    """Values of several types or time zones become text, which the rules for a file's cells then read."""
    with suppress(pa.ArrowException, OverflowError, TypeError):
        array = pa.array(values, from_pandas=True)
        if not pa.types.is_timestamp(array.type) or _are_in_one_zone(values):
            return array
    return arrow.from_texts([_unambiguous(value) for value in values])


def _are_in_one_zone(moments: Sequence[object]) -> bool:
    """Arrow would give them all the zone of the first."""
    return len({str(moment.tzinfo) for moment in moments if isinstance(moment, datetime)}) < 2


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


@dataclass(frozen=True)
class _About:
    origin: Origin
    headers: list[Header]
    repairs: list[Finding]


def open_arrow_file(path: Path) -> Grid:
    reader = pa.ipc.open_file if start_of(path).startswith(b"ARROW1") else pa.ipc.open_stream
    try:
        with pa.OSFile(str(path)) as file:
            return _opened(path.name, reader(file).read_all(), path)
    except (pa.ArrowException, OSError, ValidationError) as error:
        raise damaged(path.name, error) from None


def extract(grid: Grid, rows: RawRows, origin: Origin, about_totals: Iterable[Finding]) -> Grid:
    """No text of any other row goes into it: dictionaries are undone, and unused value labels left out."""
    file_name = origin.name
    origin = replace(origin, name="rows.arrow")  # a file that was renamed must give the same bytes
    arrays, headers = [], []
    for position, array in rows.columns.items():
        header = grid.headers[position]
        if header.value_labels:
            codes = set(arrow.to_texts(array).to_pylist())
            labels = {code: label for code, label in header.value_labels.items() if code in codes}
            header = replace(header, value_labels=labels)
        if pa.types.is_dictionary(array.type):
            array = arrow.to_texts(array)
        if arrow.family(array.type) != "other":
            arrays.append(array)
            headers.append(header)
    reading = {key: value for key, value in origin.reading.items() if key != "rows_sha256"}
    origin = replace(origin, digest=origin.sha256, reading=reading)
    # The bytes are hashed, so a field that earlier releases lacked is written only where it says something.
    unset = {at: {"percentages"} for at, header in enumerate(headers) if not header.percentages}
    described = _About(origin, headers, [*grid.repairs, *about_totals])
    about = TypeAdapter(_About).dump_json(described, exclude={"headers": unset})
    names = [*(header.name for header in headers), "row number"]
    arrays.append(arrow.from_numbers(rows.row_numbers.astype("i8")))
    extracted = _opened("rows.arrow", pa.Table.from_arrays(arrays, names, metadata={_KEY: about}), None)
    extracted.name, extracted.extracted_from = file_name, replace(origin, name=file_name)
    return extracted


def _opened(name: str, table: pa.Table, path: Path | None) -> Grid:
    grid = Typed(name, "arrow", table, path)
    if described := (table.schema.metadata or {}).get(_KEY):
        about = TypeAdapter(_About).validate_json(described)
        if len(about.headers) + 1 != table.num_columns or table.schema.types[-1] != pa.int64():
            raise damaged(name, "its columns are not those that it lists")
        grid.name, grid.extracted_from = about.origin.name, about.origin
        grid.headers, grid.repairs = about.headers, list(map(_with_statement, about.repairs))
        grid.row_numbers = arrow.view(arrow.joined(table.columns[-1].chunks))
    return grid


def _with_statement(found: Finding) -> Finding:
    """A finding's statement is outside its schema, so JSON gives it back as a plain mapping."""
    return replace(found, statement=TypeAdapter(Statement).validate_python(found.statement))
