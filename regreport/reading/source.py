"""Opens the data that a config names, and reads the columns that an analysis uses."""

import io
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from pathlib import Path

import numpy as np
import pyarrow as pa

from regreport import arrow
from regreport.arrays import Integers
from regreport.config.settings import Data, Variable
from regreport.errors import Refusal, did_you_mean, listing, require_packages
from regreport.findings import Finding
from regreport.reading import totals
from regreport.reading.cells.decimals import find_decimals
from regreport.reading.cells.kinds import rough_columns
from regreport.reading.formats import open_file
from regreport.reading.formats.header import is_value
from regreport.reading.formats.typed import Typed, extract, open_frame
from regreport.reading.grid import Grid, RawRows, Request, Sink, fetch
from regreport.reading.look import Look, Wanted
from regreport.reading.table import LONGEST_NAME, Batches, Column, DataTable
from regreport.text import name_key, tidy


class Source:
    def __init__(self, grid: Grid, settings: Data) -> None:
        self._grid, self._settings, self._names = grid, settings, HeaderIndex(grid)
        self.names = tuple(dict.fromkeys(header.name for header in grid.headers if header.name))

    def resolve(self, name: str) -> str:
        """The entry of `names` that a config's spelling means."""
        return self._grid.headers[self._names.position(name)].name

    def scan(
        self,
        columns: Mapping[str, Variable],
        groupings: Mapping[str, Variable] = {},
        id_column: str | None = None,
        like: DataTable | None = None,
        group: str | None = None,
    ) -> Batches:
        """Where 1.200 or 01/03/2026 has two readings, it is read as it was in `like`."""
        names = filter(None, [*columns, *groupings, id_column])
        positions = {name: self._names.usable_position(name) for name in names}
        wanted = Wanted(columns, groupings, id_column, positions)
        origin = self._grid.extracted_from or (None if like is None else like.origin)
        return Look(self._grid, self._settings, wanted, origin).batches(group)

    def read(
        self,
        columns: Mapping[str, Variable],
        groupings: Mapping[str, Variable] = {},
        id_column: str | None = None,
        like: DataTable | None = None,
    ) -> DataTable:
        table = self.scan(columns, groupings, id_column, like).whole()
        return replace(table, origin=replace(table.origin, digest=table.origin.sha256))

    def peek(self, names: Sequence[str], row_numbers: Integers) -> dict[str, Column]:
        """Columns that the analysis does not use, at some of its rows. An unusable one is left out."""
        in_file = [header.name for header in self._grid.headers]
        unique = {name: in_file.index(name) for name in names if in_file.count(name) == 1}
        positions = {name: at for name, at in unique.items() if not self._grid.headers[at].fault}
        if not positions or not len(row_numbers):
            return {}
        decimals = find_decimals(self._grid, [], self._settings.decimal, self._grid.extracted_from)
        ascending, order = np.unique(row_numbers, return_inverse=True)
        rows = self._grid.rows_at(Request(list(positions.values()), decimals.mark), ascending)
        columns = rough_columns(rows, self._grid, self._settings, decimals)
        return {name: columns[at].take(order) for name, at in positions.items() if at in columns}

    def extract(
        self, row_numbers: Integers, like: DataTable, about_totals: Iterable[Finding] = ()
    ) -> "Source":
        """A group's rows alone, with nothing of the others, to be read as the whole table `like` was."""
        rows = self._all_rows.take(np.searchsorted(self._all_rows.row_numbers, row_numbers))
        return Source(extract(self._grid, rows, like.origin, about_totals), self._settings)

    def totals_of_group(self, whole: DataTable, by: str, group: str) -> Iterable[Finding]:
        """What the whole table's findings say of the totals that were left out of this group."""
        if by not in self.names:  # it is derived, so no cell names a group
            return ()
        return totals.of_group(whole.repairs, self._all_rows, self._names.position(by), group)

    @cached_property
    def _all_rows(self) -> RawRows:
        positions = [at for at, header in enumerate(self._grid.headers) if header.name and not header.fault]
        pieces = self._grid.pieces(Request(positions, verbatim=positions, in_use=False))
        return RawRows.joined(list(fetch(pieces, positions)))

    def keeping_totals(self) -> "Source":
        return Source(self._grid, self._settings.model_copy(update={"totals": "keep"}))

    def attachment(self) -> tuple[str, bytes]:
        """A file that reads back as the same table, and whose hash is the table's."""
        content = io.BytesIO()
        with self._grid.unchanged():
            self._grid.write(Sink(content.write))
        return self._grid.attachment_name, content.getvalue()


def open_source(settings: Data, folder: Path, frame: object = None, formula: str = "") -> Source:
    """Where a header has several rows of names, the formula shows which is meant."""
    if frame is not None:
        return Source(open_frame(frame), settings)
    if settings.sql:
        require_packages("data.sql", "sqlalchemy", "sqlglot")
        from regreport.reading.formats.sql import open_query

        return Source(open_query(settings.sql), settings)
    if not settings.path:
        raise Refusal("The config names no data. Set data.path or data.sql.", ("data",))
    return Source(open_file(folder / settings.path, settings, formula), settings)


def read_records(
    records: Sequence[Mapping[str, str]], columns: Mapping[str, Variable], fitted: DataTable | None = None
) -> DataTable:
    """Rows typed into a config, under the rules for a file's cells, on the fitted rows' clock and scales."""
    by_key = {name_key(name): name for name in columns}

    def column_meant(name: str) -> str:
        return name if name in columns else by_key.get(name_key(name), name)

    rows = [{column_meant(name): cell for name, cell in row.items()} for row in records]
    names = list(dict.fromkeys(name for row in rows for name in row)) or [""]
    arrays = [arrow.from_texts([row.get(name, "") for row in rows]) for name in names]
    grid = Typed("predict.rows", "rows", pa.Table.from_arrays(arrays, names))
    unmarked = {name: variable.model_copy(update={"missing": []}) for name, variable in columns.items()}
    like = None if fitted is None else replace(fitted, origin=fitted.origin.without_spellings())
    try:
        return Source(grid, Data(missing=[], totals="keep")).read(unmarked, like=like)
    except Refusal as refusal:
        if refusal.key != ("data", "decimal"):
            raise
        raise Refusal("A number such as 1,200 has two readings. Write it as 1200 or as 1.2.") from None


class HeaderIndex:
    def __init__(self, grid: Grid) -> None:
        self._grid = grid
        self._by_name = defaultdict(list)
        for position, header in enumerate(grid.headers):
            if header.name:
                self._by_name[name_key(header.name)].append(position)

    def position(self, name: str) -> int:
        """The column spelt just so, else the only one that differs in case, spacing or Unicode form."""
        source, headers, key = self._grid.name, self._grid.headers, name_key(name)
        loose = self._by_name.get(key, [])
        exact = [position for position in loose if headers[position].name == name]
        matches = exact or [position for position in loose if headers[position].name == tidy(name)] or loose
        if not matches:
            raise Refusal(f"{source} has no column '{name[:80]}'. {self._advice(name)}")
        if len(matches) > 1:
            found = listing(f"'{headers[position].name}' (column {position + 1})" for position in matches)
            is_duplicate = len({headers[position].name for position in matches}) == 1
            mend = "Give the duplicates different names." if is_duplicate else "Spell it as the one you mean."
            raise Refusal(f"{source} has more than one column named '{name}': {found}. {mend}")
        return matches[0]

    def usable_position(self, name: str) -> int:
        position = self.position(name)
        header = self._grid.headers[position]
        if header.fault or len(header.name) > LONGEST_NAME:
            fault = header.fault or f"its name is longer than {LONGEST_NAME} characters, the limit."
            raise Refusal(f"{self._grid.name}, column '{name[:80]}': {fault}")
        return position

    def _advice(self, name: str) -> str:
        grid, key = self._grid, name_key(name)
        names = [header.name[:80] for header in grid.headers if header.name]
        taken = f"The names were taken from row {grid.header_index + 1}"
        for index, row in enumerate(grid.top_rows):
            places = [at for at, cell in enumerate(row) if key and name_key(cell) == key]
            if places and grid.header_index <= index < grid.rows_above:
                beneath = [header.name[:80] for header in grid.headers[places[0] :] if header.name]
                choices = [other for other in names if key in name_key(other)] or beneath or names
                return (
                    f"The header has several rows. Choose from: {listing(dict.fromkeys(choices), most=20)}."
                )
            if places:
                mend = f"If that is the header, set data.header_row: {index + 1}."
                return f"{taken}, but this one is in row {index + 1}. {mend}"
        advice = did_you_mean(name, names)
        if grid.top_rows and (len(names) == 1 or any(map(is_value, names))):
            advice += f" {taken}. If that is data or a title, the file has no header: add one."
        is_part_of_a_name = any(key in name_key(other) and len(other.split()) > 1 for other in names)
        if "delimiter" in grid.reading and is_part_of_a_name:
            advice += " If several names were taken for one, set data.delimiter."
        if (encoding := grid.reading.get("encoding")) and not name.isascii():
            advice += (
                f" The file was read as {encoding}; if that garbles it, set data.encoding, such as cp932."
            )
        if "sheet" in grid.reading and any(found.code == "sheet_chosen" for found in grid.repairs):
            advice += f" The sheet '{grid.reading['sheet']}' was read; data.sheet names another."
        return advice
