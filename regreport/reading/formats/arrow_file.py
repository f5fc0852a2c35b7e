"""Arrow files and streams; and the extract of a table, which is one that remembers where it came from."""

from dataclasses import dataclass, replace
from pathlib import Path

import pyarrow as pa
from pydantic import TypeAdapter, ValidationError

from regreport import arrow
from regreport.findings import Finding, Statement
from regreport.reading.formats.typed import Typed
from regreport.reading.grid import Grid, Header, RawRows, damaged, start_of
from regreport.reading.table import Origin

_KEY = b"regreport.extract"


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


def extract(grid: Grid, rows: RawRows, origin: Origin) -> Grid:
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
    about = TypeAdapter(_About).dump_json(_About(origin, headers, grid.repairs))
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
