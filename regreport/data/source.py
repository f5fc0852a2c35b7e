"""Opens the data that a config names, and reads the columns that an analysis uses."""

import hashlib
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

from regreport.config.settings import Data, Variable
from regreport.data.table import Categories, Column, Numbers, Origin, Table
from regreport.errors import Refusal, did_you_mean


class Source:
    def __init__(self, cells: pa.Table, name: str, content: bytes, first_row: int) -> None:
        self._cells, self._content, self._first_row = cells, content, first_row
        self._origin = Origin(name, hashlib.sha256(content).hexdigest(), {"format": name.split(".")[-1]})
        self.names: tuple[str, ...] = tuple(cells.column_names)

    def resolve(self, name: str) -> str:
        if name not in self.names:
            raise Refusal(f"{self._origin.name} has no column '{name}'. {did_you_mean(name, self.names)}")
        return name

    def read(
        self, columns: Mapping[str, Variable], groupings: Sequence[str] = (), id_column: str | None = None
    ) -> Table:
        cells = {name: self._cells[self.resolve(name)].combine_chunks() for name in (*columns, *groupings)}
        ids = self._cells[self.resolve(id_column)].combine_chunks().cast(pa.string()) if id_column else None
        return Table(
            self._origin,
            np.arange(len(self._cells)) + self._first_row,
            {name: _column(cells[name], variable) for name, variable in columns.items()},
            {name: _categories(cells[name]) for name in groupings},
            ids,
        )

    def attachment(self) -> tuple[str, bytes]:
        return self._origin.name, self._content


def _column(cells: pa.Array, variable: Variable) -> Column:
    if pa.types.is_date(cells.type) or variable.type == "date":
        days = cells.cast(pa.date32()).cast(pa.int32()).cast(pa.float64())
        return Numbers(days.to_numpy(zero_copy_only=False), is_date=True)
    if variable.type == "category" or (variable.type is None and cells.type in ("string", "large_string")):
        return _categories(cells)
    return Numbers(cells.cast(pa.float64(), safe=False).to_numpy(zero_copy_only=False))


def _categories(cells: pa.Array) -> Categories:
    levels = cells.drop_null().unique().sort()
    codes = pc.index_in(cells, levels).fill_null(-1).to_numpy()
    return Categories(codes, tuple(levels.cast(pa.string()).to_pylist()))


def open_source(settings: Data, folder: Path, frame: Any = None) -> Source:
    if frame is not None:
        cells = pa.Table.from_pandas(frame, preserve_index=False)
        return Source(cells, "data.csv", frame.to_csv(index=False).encode(), 1)
    path = folder / str(settings.path)
    if not path.is_file():
        raise Refusal(f"There is no file {path}.", ("data", "path"))
    if path.suffix == ".parquet":
        import pyarrow.parquet

        return Source(pyarrow.parquet.read_table(path), path.name, path.read_bytes(), 1)
    options = pa.csv.ConvertOptions(strings_can_be_null=True)
    return Source(pa.csv.read_csv(path, convert_options=options), path.name, path.read_bytes(), 2)


def read_records(records: Sequence[Mapping[str, str]], columns: Mapping[str, Variable]) -> Table:
    cells = pa.table({name: pa.array([row.get(name) for row in records], pa.string()) for name in columns})
    return Source(cells, "predict.rows", b"", 1).read(columns)
