"""Parquet: a file, a folder of files, or such a folder in a zip file."""

import shutil
import zipfile
from collections.abc import Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path, PurePosixPath
from typing import IO
from urllib.parse import unquote

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from regreport.errors import Refusal
from regreport.reading import arrow
from regreport.reading.formats.typed import from_pandas, headers_of
from regreport.reading.grid import Block, Cells, Grid, Kinds, Raw, Sink

_NULL_PARTITION = "__HIVE_DEFAULT_PARTITION__"


class Parquet(Grid):
    def __init__(self, path: Path) -> None:
        super().__init__(path.resolve().name if path.is_dir() else path.name, "parquet")
        self._path = path
        self.attachment_name = self.name + ".zip" * path.is_dir()
        self._parts = _list_parts(path)
        self._stamps = self._current_stamps()
        hasher = ThreadPoolExecutor(1)  # hashing takes as long as reading, so it runs alongside
        self._hash = hasher.submit(super().sha256)
        hasher.shutdown(wait=False)
        self._schemas, self._lengths = [], []
        for part in self._parts:
            with self._open(part) as file:
                self._schemas.append(file.schema_arrow)
                self._lengths.append(file.metadata.num_rows)
        self._length = sum(self._lengths)
        self._partitions = [_partition_values(part) for part in self._parts]
        self._stored = self._schemas[0].names
        described = (self._schemas[0].pandas_metadata or {}).get("columns", [])
        self._pandas_types = {column.get("field_name"): column for column in described}
        self._names = self._stored + [key for key in self._partitions[0] if key not in self._stored]
        self.headers = headers_of(self._names)
        if not self._length:
            raise Refusal(f"{self.name} has no rows of data.")

    def fetch(self, kinds: Kinds, decimal: str | None = None) -> Block:
        columns = {position: self._column(self._names[position], kind) for position, kind in kinds.items()}
        return Block(np.arange(1, self._length + 1, dtype=np.int32), columns)

    def texts(self, position: int) -> pa.Array:
        name = self._names[position]
        if name in self._stored:
            return arrow.to_texts(self._chunks(name))
        cells = self._partition(name)
        return arrow.take(arrow.from_texts(list(map(str, cells.values))), cells.codes)

    def write(self, stream: Sink) -> None:
        """A folder becomes a zip file that depends on nothing but the names and bytes of its parts."""
        if self._path.is_dir():
            with zipfile.ZipFile(stream, "w") as archive:
                for part in self._parts:
                    entry = zipfile.ZipInfo(part)
                    entry.create_system = 0
                    with archive.open(entry, "w", force_zip64=True) as out:
                        _copy(self._path / part, out)
        else:
            _copy(self._path, stream)
        self._check_unchanged()

    def sha256(self) -> str:
        digest = self._hash.result()
        self._check_unchanged()
        return digest

    def _column(self, name: str, wanted: str | None) -> Raw:
        if name not in self._stored:
            return self._partition(name)
        try:
            fields = [pa.schema([schema.field(name)]) for schema in self._schemas]
            schema = pa.unify_schemas(fields, promote_options="permissive")
        except (KeyError, pa.ArrowException):
            codes = np.zeros(self._length, np.int32)
            return Cells(codes, [""], unusable_type="not the same in all files")
        kind = schema.field(0).type
        chunks = (_as_type(chunk, kind) for chunk in self._chunks(name))
        restored = _as_in_pandas(kind, chunks, self._pandas_types.get(name, {}))
        return arrow.to_raw(*restored, self._length, wanted)

    def _partition(self, key: str) -> Cells:
        by_part = Cells.of(values.get(key, "") for values in self._partitions)
        return Cells(np.repeat(by_part.codes, self._lengths), by_part.values)

    def _chunks(self, name: str) -> Iterator[pa.Array]:
        is_text = self._schemas[0].field(name).type in (pa.string(), pa.large_string())
        for part in self._parts:
            with self._open(part, read_dictionary=[name] if is_text else None) as file:
                for group in range(file.num_row_groups):
                    yield from file.read_row_group(group, [name], use_threads=False)[name].chunks

    @contextmanager
    def _open(self, part: str, read_dictionary: list[str] | None = None) -> Iterator[pq.ParquetFile]:
        try:
            if self._path.suffix.lower() == ".zip":
                with zipfile.ZipFile(self._path) as archive:
                    stream = pa.BufferReader(archive.read(part))
            else:
                stream = pa.OSFile(str(self._path / part))
            with stream:
                yield pq.ParquetFile(
                    stream, read_dictionary=read_dictionary, coerce_int96_timestamp_unit="us"
                )
        except (pa.ArrowException, OSError, zipfile.BadZipFile) as error:
            name = PurePosixPath(self.name, part)
            raise Refusal(f"{name} is cut short, damaged or not a Parquet file ({error}).") from None

    def _current_stamps(self) -> list[tuple[int, int]]:
        paths = [self._path / part for part in self._parts] if self._path.is_dir() else [self._path]
        return [(status.st_size, status.st_mtime_ns) for status in map(Path.stat, filter(Path.exists, paths))]

    def _check_unchanged(self) -> None:
        if self._current_stamps() != self._stamps:
            raise Refusal(f"{self.name} changed while it was being read. Run again once it is complete.")


def _as_type(chunk: pa.Array, kind: pa.DataType) -> pa.Array:
    return chunk if chunk.type == kind or pa.types.is_dictionary(chunk.type) else chunk.cast(kind, safe=False)


def _as_in_pandas(
    kind: pa.DataType, chunks: Iterator[pa.Array], described: Mapping[str, str]
) -> tuple[pa.DataType, Iterator[pa.Array]]:
    """Parquet stores pandas' periods, intervals and numeric categories as plain numbers."""
    if described.get("numpy_type", "").startswith(("period", "interval")):
        import pandas as pd

        restored = map(pd.api.types.pandas_dtype(described["numpy_type"]).__from_arrow__, chunks)
        return pa.string(), (from_pandas(pd.Series(values)) for values in restored)
    if described.get("pandas_type") == "categorical" and not pa.types.is_dictionary(kind):
        return pa.dictionary(pa.int32(), kind), chunks
    return kind, chunks


def _copy(path: Path, stream: IO[bytes] | Sink) -> None:
    with path.open("rb") as file:
        shutil.copyfileobj(file, stream, 1 << 20)


def _list_parts(path: Path) -> list[str]:
    """Paths within the folder or zip file; for a single file, the empty path."""
    if path.is_dir():
        if (path / "_delta_log").exists():
            raise Refusal(
                f"{path.name} is a Delta table, whose folder also holds deleted rows. Export it first."
            )
        names = [file.relative_to(path).as_posix() for file in path.rglob("*") if file.is_file()]
    elif path.suffix.lower() != ".zip":
        return [""]
    elif zipfile.is_zipfile(path):
        with zipfile.ZipFile(path) as archive:
            names = [name for name in archive.namelist() if not name.endswith("/")]
    else:
        raise Refusal(f"{path.name} is cut short or damaged. Fetch it again.")
    parts = sorted(name for name in names if _is_part(PurePosixPath(name)))
    if not parts:
        mend = "Name the data file in it." if path.is_dir() else "Unpack it and name the data file."
        raise Refusal(f"{path.name} holds no Parquet files. {mend}", ("data", "path"))
    return parts


def _is_part(path: PurePosixPath) -> bool:
    is_hidden = any(step.startswith(("_", ".")) and "=" not in step for step in path.parts)
    return not is_hidden and path.suffix.lower() in (".parquet", ".pq", ".parq", "")


def _partition_values(part: str) -> dict[str, str]:
    pairs = (step.split("=", 1) for step in PurePosixPath(part).parent.parts if "=" in step)
    return {unquote(key): "" if value == _NULL_PARTITION else unquote(value) for key, value in pairs}
