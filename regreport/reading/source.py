"""Opens the data that a config names, and reads the columns that an analysis uses."""

import io
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
import pyarrow as pa

from regreport.arrays import Integers
from regreport.config.settings import Data, Variable
from regreport.errors import Refusal
from regreport.reading import arrow
from regreport.reading.batches import Batches
from regreport.reading.formats import open_file, require_packages
from regreport.reading.formats.typed import Typed, open_frame
from regreport.reading.grid import Grid, Sink
from regreport.reading.names import Names
from regreport.reading.reading import Reading
from regreport.reading.table import Column, Table
from regreport.reading.text import name_key

if TYPE_CHECKING:
    import pandas as pd


class Source:
    def __init__(self, grid: Grid, settings: Data) -> None:
        self._grid, self._settings, self._names = grid, settings, Names(grid)
        self.names = tuple(dict.fromkeys(header.name for header in grid.headers if header.name))

    def resolve(self, name: str) -> str:
        """The entry of `names` that a config's spelling means."""
        return self._grid.headers[self._names.position(name)].name

    def read(
        self,
        columns: Mapping[str, Variable],
        groupings: Mapping[str, Variable] = {},
        id_column: str | None = None,
        like: Table | None = None,
    ) -> Table:
        """Where 1.200 or 01/03/2026 has two readings, it is read as it was in `like`."""
        return Reading(self._grid, self._names, self._settings, columns, groupings, id_column, like).table()

    def scan(
        self,
        columns: Mapping[str, Variable],
        groupings: Mapping[str, Variable] = {},
        id_column: str | None = None,
    ) -> Batches:
        return Batches.of(self.read(columns, groupings, id_column))

    def peek(self, names: Sequence[str], row_numbers: Integers) -> dict[str, Column]:
        """Columns that the analysis does not use, at some of its rows. An unreadable one is left out."""
        found = {}
        for name in names:
            with suppress(Refusal):
                table = self.keeping_totals().read({name: Variable()})
                found[name] = table.columns[name].take(np.searchsorted(table.row_numbers, row_numbers))
        return found

    def keeping_totals(self) -> "Source":
        return Source(self._grid, self._settings.model_copy(update={"totals": "keep"}))

    def attachment(self) -> tuple[str, bytes]:
        """A file that reads back as the same table, and whose hash is the table's."""
        content = io.BytesIO()
        self._grid.write(Sink(content.write))
        return self._grid.attachment_name, content.getvalue()


def open_source(settings: Data, folder: Path, frame: "pd.DataFrame | None" = None) -> Source:
    if frame is not None:
        return Source(open_frame(frame), settings)
    if settings.sql:
        require_packages("data.sql", "sqlalchemy", "sqlglot")
        from regreport.reading.formats.sql import open_query

        return Source(open_query(settings.sql), settings)
    if not settings.path:
        raise Refusal("The config names no data. Set data.path or data.sql.", ("data",))
    return Source(open_file(folder / settings.path, settings), settings)


def read_records(records: Sequence[Mapping[str, str]], columns: Mapping[str, Variable]) -> Table:
    """Rows typed into a config, under the rules for a file's cells."""
    usual = {name_key(name): name for name in columns} | {name: name for name in columns}
    rows = [
        {usual.get(key, usual.get(name_key(key), key)): cell for key, cell in row.items()} for row in records
    ]
    names = list(dict.fromkeys(name for row in rows for name in row)) or [""]
    arrays = [arrow.from_texts([row.get(name, "") for row in rows]) for name in names]
    grid = Typed("predict.rows", "rows", pa.Table.from_arrays(arrays, names))
    try:
        return Source(grid, Data(missing=[], totals="keep")).read(columns)
    except Refusal as refusal:
        if refusal.key != ("data", "decimal"):
            raise
        raise Refusal("A number such as 1,200 has two readings. Write it as 1200 or as 1.2.") from None
