"""Excel and OpenDocument workbooks."""

import io
import zipfile
from collections.abc import Iterator, Sequence
from dataclasses import replace
from xml.etree import ElementTree

import numpy as np
import pyarrow as pa
from python_calamine import (
    CalamineError,
    CalamineWorkbook,
    CellError,
    MergedCellsNotSupported,
    PasswordError,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from regreport.config.settings import Data
from regreport.errors import Refusal, did_you_mean
from regreport.reading import arrow
from regreport.reading.formats import layout
from regreport.reading.grid import Block, Cell, Cells, Grid, Kinds, Raw, Row, SeveralSheets, as_text, repair
from regreport.reading.table import Numbers
from regreport.reading.text import name_key

Range = tuple[tuple[int, int], tuple[int, int]]  # first and last (row, column)

_ODS = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"


class Workbook(Grid):
    def __init__(self, name: str, content: bytes, settings: Data) -> None:
        super().__init__(name, name.rpartition(".")[2].lower(), content)
        try:
            self._book = CalamineWorkbook.from_filelike(io.BytesIO(content))
            sheet = self._named_sheet(settings.sheet) if settings.sheet else self._only_table()
            rows, merged = self._rows(sheet), self._merged_ranges(sheet)
        except PasswordError:
            raise Refusal(f"{name} is protected by a password. Save a copy without one.") from None
        except (CalamineError, OSError, zipfile.BadZipFile, ElementTree.ParseError) as error:
            raise Refusal(
                f"{name} is cut short, damaged or not a workbook ({error}). Save it again."
            ) from None
        self.reading["sheet"] = sheet
        _fill_down(rows, merged)
        self.top_rows = rows[: (settings.header_row or 0) + layout.TOP_ROWS]
        above = layout.read_header(self, settings.header_row)
        names = [header.name for header in self.headers]
        self._data = dict(layout.data_rows(names, enumerate(rows[above:], above + 1), self.repairs))
        if not self._data:
            raise Refusal(f"Sheet '{sheet}' of {name} has a header but no rows of data.")
        self._report_merges([area for area in merged if area[0][0] + 1 in self._data])

    def fetch(self, kinds: Kinds, decimal: str | None = None) -> Block:
        columns = {position: self._column(position, kind == "category") for position, kind in kinds.items()}
        return Block(np.array(list(self._data)), columns)

    def texts(self, position: int) -> pa.Array:
        return arrow.from_texts([as_text(row[position]) for row in self._data.values()])

    def _column(self, position: int, verbatim: bool) -> Raw:
        cells = [row[position] for row in self._data.values()]
        if verbatim or not set(map(type, cells)) <= {int, float}:
            return Cells.of(cells)
        return Numbers(np.array(cells, float))

    def _report_merges(self, merged: list[Range]) -> None:
        touched = {left for (top, left), (bottom, _) in merged if bottom > top}
        for position in touched & set(range(len(self.headers))):
            header = self.headers[position]
            self.headers[position] = replace(header, repairs=(repair("merged_cells", column=header.name),))

    def _rows(self, sheet: str, most: int | None = None) -> list[list[Cell]]:
        found = self._book.get_sheet_by_name(sheet, load_merged_cells=False)
        rows = found.to_python(skip_empty_area=False, nrows=most, preserve_errors=True)
        return [[cell if isinstance(cell, float | str) else _cell(cell) for cell in row] for row in rows]

    def _merged_ranges(self, sheet: str) -> list[Range]:
        try:
            return self._book.get_sheet_by_name(sheet, load_merged_cells=True).merged_cell_ranges
        except MergedCellsNotSupported:
            return list(_ods_merged_ranges(self.content, sheet))

    def _named_sheet(self, wanted: str) -> str:
        names = self._book.sheet_names
        matches = (
            [wanted] if wanted in names else [name for name in names if name_key(name) == name_key(wanted)]
        )
        if len(matches) != 1:
            raise Refusal(
                f"{self.name} has no sheet '{wanted}'. {did_you_mean(wanted, names)}", ("data", "sheet")
            )
        return matches[0]

    def _only_table(self) -> str:
        visible = [
            sheet.name
            for sheet in self._book.sheets_metadata
            if sheet.typ == SheetTypeEnum.WorkSheet and sheet.visible == SheetVisibleEnum.Visible
        ]
        if len(visible) == 1:
            return visible[0]
        tops = {name: self._rows(name, layout.TOP_ROWS) for name in visible}
        filled = [name for name, rows in tops.items() if not all(map(layout.is_blank, rows))]
        tables = [name for name in filled if _holds_table(tops[name])] or filled
        if not tables:
            raise Refusal(f"{self.name} is empty.")
        if len(tables) > 1:
            raise SeveralSheets(self.name, tables)
        if len(filled) > 1:
            self.repairs.append(repair("sheet_chosen", sheet=tables[0]))
        return tables[0]


def _cell(value: object) -> Cell:
    return value.value if isinstance(value, CellError) else arrow.to_cell(value)


def _holds_table(rows: Sequence[Row]) -> bool:
    """A sheet of notes has at most a few rows such as "Version, 2"."""
    values = [sum(map(layout.is_value, row)) for row in rows if sum(cell != "" for cell in row) > 1]
    return sum(count > 1 for count in values) > 1 or sum(count > 0 for count in values) > 4


def _fill_down(rows: list[list[Cell]], merged: list[Range]) -> None:
    """Never across: a merged title would look like a header, and a banner such as 2023 like data."""
    within = [area for area in sorted(merged) if area[0][0] < len(rows) and area[0][1] < len(rows[0])]
    values = [rows[top][left] for (top, left), _ in within]  # first, as ranges may overlap
    for ((top, left), (bottom, _)), value in zip(within, values, strict=True):
        for row in rows[top : bottom + 1]:
            row[left] = value


def _ods_merged_ranges(content: bytes, sheet: str) -> Iterator[Range]:
    """calamine does not report these for OpenDocument."""
    current, row, column = None, 0, 0
    with zipfile.ZipFile(io.BytesIO(content)) as archive, archive.open("content.xml") as document:
        for event, element in ElementTree.iterparse(document, ("start", "end")):
            tag = element.tag.removeprefix(_ODS)
            if event == "start":
                if tag == "table":
                    current, row = element.get(f"{_ODS}name"), 0
            elif tag == "table-row":
                row, column = row + _count(element, "rows-repeated"), 0
                element.clear()
            elif tag in ("table-cell", "covered-table-cell"):
                last = (
                    row + _count(element, "rows-spanned") - 1,
                    column + _count(element, "columns-spanned") - 1,
                )
                if current == sheet and last != (row, column):
                    yield (row, column), last
                column += _count(element, "columns-repeated")


def _count(element: ElementTree.Element, what: str) -> int:
    return int(element.get(f"{_ODS}number-{what}", 1))
