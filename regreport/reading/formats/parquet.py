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

from regreport import arrow
from regreport.arrays import Integers
from regreport.errors import Refusal
from regreport.reading import grid
from regreport.reading.formats.text_file import refuse_if_inflated
from regreport.reading.formats.typed import INTERVAL_FAULT, from_pandas, header_of
from regreport.reading.grid import Grid, Piece, RawRows, Request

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
                    stream = pa.BufferReader(arrow.own_copy(archive.read(self.part)))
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
    stored: list[str]  # the names of its columns; any other is a folder's
    groups: list[int]
    row_numbers: range
    fields: Mapping[int, pa.Field]
    rows_at_a_time: int

    def __len__(self) -> int:
        return len(self.row_numbers)

    def fetch(self, positions: Sequence[int]) -> Iterator[RawRows]:
        fields = {position: self.fields[position] for position in positions}
        stored = [field for field in fields.values() if field.name in self.stored]
        labels = [field.name for field in stored if field.type == arrow.LABELS and not field.metadata]
        names = [field.name for field in stored]
        start, size = self.row_numbers.start, min(self.rows_at_a_time, len(self))
        with self.file.open(read_dictionary=labels, buffer_size=1 << 20) as file:
            for batch in file.iter_batches(size, self.groups, names, use_threads=False):
                columns = {position: self._column(batch, field) for position, field in fields.items()}
                yield RawRows(np.arange(start, start + len(batch)), columns)
                start += len(batch)
                if start not in self.row_numbers:
                    return

    def _column(self, batch: pa.RecordBatch, field: pa.Field) -> pa.Array:
        if field.name not in self.stored:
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
            return arrow.as_shown(array)
        return array.cast(field.type, safe=False)


class Parquet(Grid):
    def __init__(self, path: Path) -> None:
        for folder in (path, *path.resolve().parents):
            _refuse_table_formats(folder)
        self._is_folder, parts = path.is_dir(), _parts(path)
        paths = [path.absolute() / part if self._is_folder else path.absolute() for part in parts]
        self._files = list(map(_File, paths, parts, map(grid.stamp, paths)))
        super().__init__(path.resolve().name if self._is_folder else path.name, "parquet", paths)
        self.attachment_name = f"{self.name}.zip" if self._is_folder else self.name
        self._fields: list[pa.Field] = []
        self._footers, schemas = [], []
        for file in self._files:
            with file.open() as opened:
                footer, schema = opened.metadata, opened.schema_arrow
            self._footers.append((file, footer, schema.names))
            if footer.num_rows:
                keys = [pa.field(key, pa.string()) for key in file.partition if key not in schema.names]
                schemas.append(pa.schema([*schema, *keys], schema.metadata))
        if not schemas:
            raise Refusal(f"{self.name} has no rows of data.")
        leaves = self._footers[0][1].schema  # pyarrow gives an interval as its twelve bytes
        self._intervals = {leaf.path for leaf in leaves if leaf.converted_type == "INTERVAL"}
        described = (schemas[0].pandas_metadata or {}).get("columns", [])
        in_pandas = {column.get("field_name"): column for column in described}
        stored = list(dict.fromkeys(name for schema in schemas for name in schema.names))
        for name, shown in zip(stored, grid.names_of(stored), strict=True):
            self._add_column(name, shown, schemas, in_pandas.get(name, {}))

    def pieces(self, request: Request, around: Integers | None = None) -> Sequence[Piece]:
        fields = {position: self._fields[position] for position in request.positions}
        for position, field in fields.items():
            if field.type == pa.string() and position != request.ids:
                fields[position] = field.with_type(arrow.LABELS)
        pieces, size = [], request.rows_at_a_time
        start = end = 1  # row numbers
        for file, footer, stored in self._footers:
            groups = []
            for group in range(footer.num_row_groups):
                groups.append(group)
                end += footer.row_group(group).num_rows
                if end - start >= size or group == footer.num_row_groups - 1:
                    # A row group is read from its start, but need not be to its end.
                    needed = end if around is None else int(around[around < end].max(initial=0)) + 1
                    pieces.append(_RowGroups(file, stored, groups, range(start, needed), fields, size))
                    groups, start = [], end
        return [piece for piece in pieces if len(piece)]

    def extremes(self, position: int) -> Sequence[float] | None:
        name, ends = self._fields[position].name, []
        for _, footer, _ in self._footers:
            paths = [column.path for column in footer.schema]
            for group in map(footer.row_group, range(footer.num_row_groups)):
                known = group.column(paths.index(name)).statistics if name in paths else None
                if not (known and known.has_min_max and isinstance(known.min, int | float)):
                    return None
                ends += [known.min, known.max]
        return min(ends), max(ends)

    def write(self, stream: Any) -> None:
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

    def _add_column(
        self, name: str, shown: str, schemas: list[pa.Schema], in_pandas: Mapping[str, str]
    ) -> None:
        found = [schema.field(name) for schema in schemas if schema.names.count(name) == 1]
        kind = _common_type({field.type for field in found} - {pa.null()})
        field = pa.field(name, kind or pa.null())
        header = header_of(found[0] if found else field, shown)
        if kind is None or len(found) < len(schemas):
            fault = (
                "it is not the same in all files: it is lacking, or of other types or time zones. "
                "Write the files again with the same columns, or name one of them."
            )
            header = replace(header, fault=fault)
        if name in self._intervals:
            header = replace(header, fault=INTERVAL_FAULT)
        if in_pandas.get("pandas_type") == "categorical":
            header = replace(header, is_category=True)
        if str(in_pandas.get("numpy_type")).startswith(("period", "interval")):
            field = pa.field(name, pa.string(), metadata={"pandas": in_pandas["numpy_type"]})
        self._fields.append(field)
        self.headers.append(header)


def _common_type(kinds: set[pa.DataType]) -> pa.DataType | None:
    """One type for all the files, if theirs differ only in how they store the same thing."""
    kinds = {kind.value_type if pa.types.is_dictionary(kind) else kind for kind in kinds}
    if kinds <= {pa.string(), pa.large_string(), pa.string_view()}:
        return pa.string()
    if len(kinds) == 1:
        return kinds.pop()
    if all(map(pa.types.is_integer, kinds)):
        return pa.int64()
    zones = {getattr(kind, "tz", None) for kind in kinds}
    if len(zones) > 1:  # one type has one zone, and the calendar goes by each row's own
        return None
    widest = {"number": pa.float64(), "date": pa.timestamp("us", zones.pop()), "duration": pa.duration("us")}
    families = set(map(arrow.family, kinds))
    return widest.get(families.pop()) if len(families) == 1 else None


def _refuse_table_formats(folder: Path) -> None:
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
            expanded = sum(part.file_size for part in archive.filelist)
            refuse_if_inflated(path.name, path.stat().st_size, expanded)
            shown = (name for name in archive.namelist() if not any(map(_is_hidden, name.split("/"))))
            parts = [name for name in shown if archive.open(name).read(4) == b"PAR1"]
    if not parts:
        mend = "Name the data file in it." if path.is_dir() else "Unpack it and name the data file."
        raise Refusal(f"{path.name} holds no Parquet files. {mend}", ("data", "path"))
    return sorted(parts)


def _parquet_files(folder: Path, seen: dict[Path, Path]) -> Iterator[Path]:
    """Whatever their endings, and through links. Markers such as _SUCCESS and notes are passed over."""
    _refuse_table_formats(folder)
    for path in sorted(path for path in folder.iterdir() if not _is_hidden(path.name)):
        if not path.exists():
            raise Refusal(
                f"{path} is a link that leads nowhere, so a part may be missing. Mend or remove it."
            )
        if (first := seen.setdefault(path.resolve(), path)) != path:
            raise Refusal(
                f"{path} and {first} are one and the same, so its rows would count twice. Remove one."
            )
        if path.is_dir():
            yield from _parquet_files(path, seen)
        elif path.is_file() and grid.start_of(path).startswith(b"PAR1"):
            yield path
        elif _NAMED_LIKE_DATA.fullmatch(path.name) and not path.name.endswith((".crc", "$folder$")):
            raise Refusal(f"{path} is named like data, but is no Parquet file. Move it out of the folder.")


def _is_hidden(name: str) -> bool:
    return name.startswith(("_", ".")) and "=" not in name
