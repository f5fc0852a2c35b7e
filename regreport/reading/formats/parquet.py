"""Parquet: a file, a folder of files, or such a folder in a zip file."""

import os
import re
import zipfile
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path, PurePosixPath
from typing import Any
from urllib.parse import unquote

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from regreport.arrays import Integers
from regreport.errors import Refusal
from regreport.reading import arrow, grid
from regreport.reading.formats.text_file import refuse_if_inflated
from regreport.reading.formats.typed import from_pandas, headers_of
from regreport.reading.grid import Grid, Piece, RawRows, Request, Sink

_NULL_PARTITION = "__HIVE_DEFAULT_PARTITION__"
_NAMED_LIKE_DATA = re.compile(r"(?i)part-.*|.*\.(?:parq\w*|pq|[ct]sv|gz|snappy|orc|avro|xlsx?)(?:\..*)?")
# These keep the files that they have replaced, and a log of which ones count.
_TABLE_FORMATS = {"Delta": "_delta_log", "Iceberg": "metadata/[0-9v]*.metadata.json", "Hudi": ".hoodie"}


@dataclass(frozen=True)
class _File:
    path: Path  # absolute, so that any process can open it
    part: str  # its path in the folder or zip file; empty for a lone file
    stamp: tuple[int, int]

    @contextmanager
    def open(self, **options: Any) -> Iterator[pq.ParquetFile]:
        grid.refuse_if_changed(self.path, self.stamp)
        try:
            if self.path.suffix.lower() == ".zip":
                with zipfile.ZipFile(self.path) as archive:
                    stream = pa.BufferReader(archive.read(self.part))
            else:
                stream = pa.OSFile(str(self.path))
            with stream:
                yield pq.ParquetFile(stream, coerce_int96_timestamp_unit="us", pre_buffer=False, **options)
        except (pa.ArrowException, OSError, zipfile.BadZipFile) as error:
            raise grid.damaged(self.part or self.path.name, error) from None

    @property
    def partition(self) -> dict[str, str]:
        pairs = (step.split("=", 1) for step in PurePosixPath(self.part).parent.parts if "=" in step)
        return {unquote(key): "" if value == _NULL_PARTITION else unquote(value) for key, value in pairs}


@dataclass(frozen=True)
class _RowGroups:
    file: _File
    groups: list[int]
    first_row: int
    length: int
    fields: Mapping[int, pa.Field]
    rows_at_a_time: int

    def __len__(self) -> int:
        return self.length

    def fetch(self, positions: Sequence[int]) -> Iterator[RawRows]:
        fields = {position: self.fields[position] for position in positions}
        labels = [
            field.name for field in fields.values() if field.type == arrow.LABELS and not field.metadata
        ]
        with self.file.open() as file:
            stored = [field.name for field in fields.values() if field.name in file.schema_arrow.names]
            metadata = file.metadata
        start, end = self.first_row, self.first_row + self.length
        options = {"read_dictionary": set(labels) & set(stored), "buffer_size": 1 << 20}
        with self.file.open(metadata=metadata, **options) as file:
            for batch in file.iter_batches(
                min(self.rows_at_a_time, self.length), self.groups, stored, use_threads=False
            ):
                columns = {position: self._column(batch, field) for position, field in fields.items()}
                yield RawRows(np.arange(start, start + len(batch)), columns)
                if (start := start + len(batch)) >= end:
                    return

    def _column(self, batch: pa.RecordBatch, field: pa.Field) -> pa.Array:
        if field.name not in batch.schema.names:
            value = arrow.from_texts([self.file.partition.get(field.name, "")]).cast(pa.string())
            return pa.DictionaryArray.from_arrays(arrow.from_numbers(np.zeros(len(batch), "i4")), value)
        array = batch[field.name]
        if field.metadata:  # Parquet stores pandas' periods and intervals as plain numbers
            import pandas as pd

            pandas_type = pd.api.types.pandas_dtype(field.metadata[b"pandas"].decode())
            array = from_pandas(pd.Series(pandas_type.__from_arrow__(array)))
        if array.type == field.type:
            return array
        if pa.types.is_decimal(array.type):
            return arrow.from_numbers(arrow.floats(array))
        return array.cast(field.type, safe=False)


class Parquet(Grid):
    def __init__(self, path: Path) -> None:
        self._path, self._is_folder = path.absolute(), path.is_dir()
        _refuse_table_formats(path)
        parts = _parts(path)
        paths = [self._path / part if self._is_folder else self._path for part in parts]
        self._files = [_File(file, part, grid.stamp(file)) for file, part in zip(paths, parts, strict=True)]
        super().__init__(path.resolve().name if self._is_folder else path.name, "parquet", paths)
        self.attachment_name = self.name + ".zip" * self._is_folder
        self._footers, schemas = [], []
        for each in self._files:
            with each.open() as file:
                self._footers.append(file.metadata)
                if file.metadata.num_rows:
                    keys = (key for key in each.partition if key not in file.schema_arrow.names)
                    fields = [*file.schema_arrow, *(pa.field(key, pa.string()) for key in keys)]
                    schemas.append(pa.schema(fields, file.schema_arrow.metadata))
        if not schemas:
            raise Refusal(f"{self.name} has no rows of data.")
        self._unify(schemas)

    def pieces(self, request: Request, around: Integers | None = None) -> Sequence[Piece]:
        fields = {position: self._fields[position] for position in request.positions}
        for position, field in fields.items():
            if field.type == pa.string() and position != request.ids:
                fields[position] = field.with_type(arrow.LABELS)
        pieces, row = [], 1
        for file, footer in zip(self._files, self._footers, strict=True):
            groups, length = [], 0
            for group in range(footer.num_row_groups):
                groups.append(group)
                length += footer.row_group(group).num_rows
                if length >= request.rows_at_a_time or (length and group == footer.num_row_groups - 1):
                    pieces.append(_RowGroups(file, groups, row, length, fields, request.rows_at_a_time))
                    groups, row, length = [], row + length, 0
        if around is None:
            return pieces
        last_wanted = [around[around < piece.first_row + piece.length].max(initial=0) for piece in pieces]
        lengths = [
            (piece, int(last) + 1 - piece.first_row) for piece, last in zip(pieces, last_wanted, strict=True)
        ]
        return [replace(piece, length=length) for piece, length in lengths if length > 0]

    def extremes(self, position: int) -> Sequence[float] | None:
        ends = []
        for footer in self._footers:
            paths = [column.path for column in footer.schema]
            for group in filter(
                lambda group: group.num_rows, map(footer.row_group, range(footer.num_row_groups))
            ):
                name = self._fields[position].name
                known = group.column(paths.index(name)).statistics if name in paths else None
                if not (known and known.has_min_max and isinstance(known.min, int | float)):
                    return None
                ends += [known.min, known.max]
        return min(ends), max(ends)

    def write(self, stream: Sink) -> None:
        """A folder becomes a zip file that depends on nothing but the names and bytes of its parts."""
        if not self._is_folder:
            super().write(stream)
            return
        with zipfile.ZipFile(stream, "w") as archive:
            for file in self._files:
                entry = zipfile.ZipInfo(file.part)
                entry.create_system = 0
                with archive.open(entry, "w", force_zip64=True) as out:
                    grid.copy(file.path, out)

    def _unify(self, schemas: list[pa.Schema]) -> None:
        """One type for each column, where the files' types differ only in how they store the same thing."""
        described = {
            column.get("field_name"): column
            for column in (schemas[0].pandas_metadata or {}).get("columns", [])
        }
        self._fields = []
        for name in dict.fromkeys(name for schema in schemas for name in schema.names):
            found = [schema.field(name) for schema in schemas if schema.names.count(name) == 1]
            kind = (
                _common_type({field.type for field in found} - {pa.null()})
                if len(found) == len(schemas)
                else None
            )
            field, in_pandas = pa.field(name, kind or pa.null()), described.get(name, {})
            if str(in_pandas.get("numpy_type")).startswith(("period", "interval")):
                field = pa.field(name, pa.string(), metadata={"pandas": in_pandas["numpy_type"]})
            header = headers_of(found or [field])[0]
            is_category = header.is_category or in_pandas.get("pandas_type") == "categorical"
            fault = (
                None if kind else "it is not the same in all files: some lack it, or give it another type."
            )
            self._fields.append(field)
            self.headers.append(replace(header, is_category=is_category, fault=fault))


def _common_type(kinds: set[pa.DataType]) -> pa.DataType | None:
    kinds = {kind.value_type if pa.types.is_dictionary(kind) else kind for kind in kinds}
    if kinds <= {pa.string(), pa.large_string(), pa.string_view()}:
        return pa.string()
    if len(kinds) == 1:
        return kinds.pop()
    if all(map(pa.types.is_integer, kinds)):
        return pa.int64()
    widest = {"number": pa.float64(), "date": pa.timestamp("us"), "duration": pa.duration("us")}
    families = set(map(arrow.family, kinds))
    return widest.get(families.pop()) if len(families) == 1 else None


def _refuse_table_formats(path: Path, with_parents: bool = True) -> None:
    for folder in (path, *(path.resolve().parents if with_parents else ())):
        for name, mark in _TABLE_FORMATS.items():
            if os.access(folder, os.R_OK) and any(folder.glob(mark)):
                raise Refusal(
                    f"{folder.name} is a table in the {name} format, whose files also hold rows that were "
                    "deleted or replaced. Export its current rows to a file elsewhere, or use data.sql."
                )


def _parts(path: Path) -> list[str]:
    """Paths within the folder or zip file; for a single file, the empty path."""
    if path.is_dir():
        parts = [file.relative_to(path).as_posix() for file in _parquet_files(path, {})]
    elif path.suffix.lower() != ".zip":
        return [""]
    elif not zipfile.is_zipfile(path):
        raise grid.damaged(path.name, "it is no zip file")
    else:
        with zipfile.ZipFile(path) as archive:
            refuse_if_inflated(
                path.name, path.stat().st_size, sum(part.file_size for part in archive.infolist())
            )
            shown = (name for name in archive.namelist() if not any(map(_is_hidden, name.split("/"))))
            parts = [name for name in shown if archive.open(name).read(4) == b"PAR1"]
    if not parts:
        mend = "Name the data file in it." if path.is_dir() else "Unpack it and name the data file."
        raise Refusal(f"{path.name} holds no Parquet files. {mend}", ("data", "path"))
    return sorted(parts)


def _parquet_files(folder: Path, seen: dict[Path, Path]) -> Iterator[Path]:
    """Whatever their endings, and through links. Markers such as _SUCCESS and notes are passed over."""
    _refuse_table_formats(folder, with_parents=False)
    for path in sorted(path for path in folder.iterdir() if not _is_hidden(path.name)):
        if not path.exists():
            raise Refusal(f"{path} is a link that leads nowhere, so a part of the data may be missing.")
        if (first := seen.setdefault(path.resolve(), path)) != path:
            raise Refusal(f"{path} and {first} are one and the same, so its rows would count twice.")
        if path.is_dir():
            yield from _parquet_files(path, seen)
        elif path.is_file():
            with path.open("rb") as file:
                is_parquet = file.read(4) == b"PAR1"
            if is_parquet:
                yield path
            elif _NAMED_LIKE_DATA.fullmatch(path.name) and not path.name.endswith((".crc", "$folder$")):
                raise Refusal(
                    f"{path} is named like data, but is no Parquet file. Move it out of the folder."
                )


def _is_hidden(name: str) -> bool:
    return name.startswith(("_", ".")) and "=" not in name
