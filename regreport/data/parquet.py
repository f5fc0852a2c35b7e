"""Parquet: a file, a folder of files, or such a folder in a zip file."""

import hashlib
import shutil
import zipfile
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path, PurePosixPath
from urllib.parse import unquote

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from regreport.data import arrow
from regreport.data.grid import Block, Cells, Grid, Raw, Request
from regreport.data.typed import HashingStream, headers_of
from regreport.errors import Refusal

_NULL_PARTITION = "__HIVE_DEFAULT_PARTITION__"


class Parquet(Grid):
    def __init__(self, path: Path) -> None:
        super().__init__(path.resolve().name if path.is_dir() else path.name, "parquet")
        self._path = path
        self._parts = _list_parts(path)
        self._stamps = self._current_stamps()
        hasher = ThreadPoolExecutor(1)  # hashing takes as long as reading, so it runs alongside
        self._hash = hasher.submit(self._compute_hash)
        hasher.shutdown(wait=False)
        self._schemas, self._lengths = [], []
        for part in self._parts:
            with self._open(part) as file:
                self._schemas.append(file.schema_arrow)
                self._lengths.append(file.metadata.num_rows)
        self._partitions = [_partition_values(part) for part in self._parts]
        self._stored = self._schemas[0].names
        self._names = self._stored + [key for key in self._partitions[0] if key not in self._stored]
        self.headers = headers_of(self._names)
        if not sum(self._lengths):
            raise Refusal(f"{self.name} has no rows of data.")

    def fetch(self, request: Request) -> Block:
        columns = {
            position: self._column(position, kind == "category") for position, kind in request.kinds.items()
        }
        return Block(np.arange(1, sum(self._lengths) + 1, dtype=np.int32), columns)

    def texts(self, position: int) -> pa.Array:
        name = self._names[position]
        if name in self._stored:
            return arrow.to_texts(self._chunks(name))
        cells = self._partition(name)
        return arrow.take(arrow.from_texts(list(map(str, cells.values))), cells.codes)

    def attachment(self) -> tuple[str, bytes]:
        if self._path.is_dir():
            name, content = f"{self.name}.zip", self._zipped(HashingStream(keep=True)).content()
        else:
            name, content = self.name, self._path.read_bytes()
        self._check_unchanged()
        return name, content

    def sha256(self) -> str:
        digest = self._hash.result()
        self._check_unchanged()
        return digest

    def _column(self, position: int, verbatim: bool) -> Raw:
        name = self._names[position]
        if name not in self._stored:
            return self._partition(name)
        fields = [schema.field(name) if schema.names.count(name) == 1 else None for schema in self._schemas]
        if any(field is None for field in fields):
            return self._unusable("not the same in all files")
        try:
            schema = pa.unify_schemas([pa.schema([field]) for field in fields], promote_options="permissive")
        except pa.ArrowException:
            return self._unusable("not the same in all files")
        kind = schema.field(0).type
        chunks = (
            chunk
            if chunk.type == kind or pa.types.is_dictionary(chunk.type)
            else chunk.cast(kind, safe=False)
            for chunk in self._chunks(name)
        )
        return arrow.to_raw(kind, chunks, sum(self._lengths), verbatim)

    def _unusable(self, reason: str) -> Cells:
        return Cells(np.zeros(sum(self._lengths), np.int32), [""], unusable_type=reason)

    def _partition(self, key: str) -> Cells:
        by_part = Cells.of(values.get(key, "") for values in self._partitions)
        return Cells(np.repeat(by_part.codes, self._lengths), by_part.values)

    def _chunks(self, name: str) -> Iterator[pa.Array]:
        for part in self._parts:
            with self._open(part, read_dictionary=[name]) as file:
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
                yield pq.ParquetFile(stream, read_dictionary=read_dictionary)
        except (pa.ArrowException, OSError, zipfile.BadZipFile) as error:
            name = PurePosixPath(self.name, part)
            raise Refusal(f"{name} is cut short, damaged or not a Parquet file ({error}).") from None

    def _compute_hash(self) -> str:
        if self._path.is_dir():
            return self._zipped(HashingStream()).hash.hexdigest()
        with self._path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()

    def _zipped(self, stream: HashingStream) -> HashingStream:
        """The folder as a zip file that depends on nothing but the names and bytes of its parts."""
        with zipfile.ZipFile(stream, "w") as archive:
            for part in self._parts:
                entry = zipfile.ZipInfo(part)
                entry.create_system = 0
                with (
                    (self._path / part).open("rb") as file,
                    archive.open(entry, "w", force_zip64=True) as out,
                ):
                    shutil.copyfileobj(file, out, 1 << 20)
        return stream

    def _current_stamps(self) -> list[tuple[int, int]]:
        paths = [self._path / part for part in self._parts] if self._path.is_dir() else [self._path]
        return [(status.st_size, status.st_mtime_ns) for status in map(Path.stat, filter(Path.exists, paths))]

    def _check_unchanged(self) -> None:
        if self._current_stamps() != self._stamps:
            raise Refusal(f"{self.name} changed while it was being read. Run again once it is complete.")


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
