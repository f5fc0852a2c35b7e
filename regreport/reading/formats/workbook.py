"""Excel and OpenDocument workbooks."""

import math
import re
import zipfile
import zlib
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from datetime import date, timedelta
from functools import lru_cache
from itertools import chain, count, islice
from pathlib import Path
from typing import IO, NamedTuple
from xml.etree import ElementTree
from xml.etree.ElementTree import ParseError

import numpy as np
import pyarrow as pa
import python_calamine as calamine

from regreport import arrow
from regreport.arrays import Integers
from regreport.config.settings import Data
from regreport.errors import Refusal, did_you_mean, listing
from regreport.formula.parser import parse_sides
from regreport.formula.syntax import names_in
from regreport.reading.cells.spelling import spelling_of
from regreport.reading.formats.appearance import (
    ODS_TABLE,
    Appearance,
    appearance_of,
    column_number,
    ods_count,
)
from regreport.reading.formats.body import Body, Record
from regreport.reading.formats.header import TOP_ROWS, is_blank, is_value
from regreport.reading.grid import Grid, Piece, RawRows, Request, Row, SeveralSheets, damaged, repair
from regreport.text import STORED, loose_form, name_key

_MOST_BYTES = 200_000_000  # of any one part, expanded
_MOST_CELLS = 6_000_000  # calamine keeps 32 bytes for every cell up to the farthest one
_CELL_WITH_CONTENT = re.compile(rb'<(?:\w+:)?c [^>]*?\br="([A-Z]+)(\d+)"[^>]*(?<!/)><(?!/)')


class Merge(NamedTuple):
    """The first column of a range of merged cells. All count from 0."""

    first_row: int
    column: int
    last_row: int


def inspect_sheets(path: Path) -> dict[str, list[Merge]]:
    """Refuses a workbook that is past a limit. Of an OpenDocument one, returns each sheet's merged cells."""
    with zipfile.ZipFile(path) as archive:
        if any(part.file_size > _MOST_BYTES for part in archive.infolist()):
            raise Refusal(f"{path.name} expands to over 200 MB, the limit. Save the sheet as CSV.")
        for name in archive.namelist():
            with archive.open(name) as xml:
                if name == "content.xml":
                    return _inspect_ods(xml, path.name)
                if re.fullmatch(r"xl/worksheets/[^/]+\.xml", name):
                    _inspect_xlsx(xml, path.name)
    return {}


def _inspect_xlsx(xml: IO[bytes], source: str) -> None:
    """The size that a sheet states also counts cells that are only formatted, so its cells are read."""
    columns, height = {b"A"}, 1
    while chunk := xml.read(1 << 22):
        cells = _CELL_WITH_CONTENT.findall(chunk)
        columns.update(letters for letters, _ in cells)
        height = int(cells[-1][1]) if cells else height
    last = max(columns, key=lambda letters: (len(letters), letters))
    _refuse_if_vast(source, height, column_number(last.decode()) + 1)


def _inspect_ods(xml: IO[bytes], source: str) -> dict[str, list[Merge]]:
    merged: dict[str, list[Merge]] = defaultdict(list)
    sheet, row, column, width = "", 0, 0, 0
    for event, element in ElementTree.iterparse(xml, ("start", "end")):
        match event, element.tag.removeprefix(ODS_TABLE):
            case "start", "table":
                sheet, row, width = element.get(f"{ODS_TABLE}name", ""), 0, 0
            case "end", "table-cell" | "covered-table-cell":
                if (height := ods_count(element, "rows-spanned")) > 1:
                    merged[sheet].append(Merge(row, column, row + height - 1))
                column += ods_count(element, "columns-repeated")
                width = max(width, column) if len(element) else width
            case "end", "table-row":
                row, column = row + ods_count(element, "rows-repeated"), 0
                if any(map(len, element)):
                    _refuse_if_vast(source, row, width)
                element.clear()
    return merged


def _refuse_if_vast(source: str, height: int, width: int) -> None:
    if height * width > _MOST_CELLS:
        raise Refusal(
            f"A sheet of {source} reaches to row {height} and column {width}; the limit is {_MOST_CELLS:,} "
            "cells. Delete any stray cell far from the table, or save the table as CSV."
        )


class Workbook(Grid):
    def __init__(self, path: Path, settings: Data, formula: str) -> None:
        super().__init__(path.name, path.suffix[1:].lower(), [path])
        try:
            self._ods_merges = inspect_sheets(path) if zipfile.is_zipfile(path) else {}
            with path.open("rb") as file:  # so that the content, not the ending, chooses the reader
                self._book = calamine.CalamineWorkbook.from_filelike(file)
            sheet = (
                self._named_sheet(settings.sheet) if settings.sheet else self._only_table(settings, formula)
            )
            rows, merged = self._sheet(sheet)
            appearance = appearance_of(path, sheet)
        except calamine.PasswordError:
            raise Refusal(f"{self.name} is protected by a password. Save a copy without one.") from None
        except (calamine.CalamineError, OSError, zipfile.BadZipFile, zlib.error, ParseError) as error:
            raise damaged(self.name, error) from None
        self.reading["sheet"] = sheet
        rows = _filled_down(rows, merged)
        top = list(islice(rows, max(settings.header_row or 0, settings.first_row or 0) + TOP_ROWS))
        self.top_rows = top[: settings.last_row]
        body = Body(self, settings, formula)
        records = islice(map(Record, count(1), chain(top, rows)), self.rows_above, None)
        self._data = {record.number: record.cells for record in body.data(records)}
        self._columns: dict[int, pa.Array] = {}
        if not self._data:
            raise Refusal(f"Sheet '{sheet}' of {self.name} has a header but no rows of data.")
        self.repairs += body.repairs()
        for first_row, column, last_row in merged:
            if first_row < last_row and first_row + 1 in self._data and column < len(self.headers):
                self.headers[column] = replace(self.headers[column], repair="merged_cells")
        if appearance:
            self._note_hidden_rows(appearance)
            self._note_percentages(appearance)
            self._note_lacking_results(appearance, settings.last_row or math.inf)
        else:
            self.repairs.append(repair("appearance_unseen"))

    def _note_hidden_rows(self, appearance: Appearance) -> None:
        """They are read, since a filter that was left on must not change a result."""
        if hidden := [row for row in chain(*appearance.hidden_rows) if row in self._data]:
            self.repairs.append(repair("hidden_rows", "warning", count=len(hidden), row=str(hidden[0])))

    def _note_percentages(self, appearance: Appearance) -> None:
        for at, stretches in appearance.percentages.items():
            if at < len(self.headers):
                formatted = set(chain(*stretches))
                cells = ((row, cells[at]) for row, cells in self._data.items())
                amounts = [(row, cell) for row, cell in cells if (each := spelling_of(cell)) and each.size]
                shown = [row in formatted and cell.startswith(STORED) for row, cell in amounts]
                if any(shown):
                    self.headers[at] = replace(self.headers[at], percentages="all" if all(shown) else "some")

    def _note_lacking_results(self, appearance: Appearance, last_row: float) -> None:
        """Such a cell would pass for a missing value, or for zero."""
        for row, at in appearance.lacking_results():
            if self.rows_above < row <= last_row and at < len(self.headers) and not self.headers[at].fault:
                fault = (
                    f"the formula in row {row} was saved without its result. "
                    "Open the workbook in a spreadsheet, have it recalculate, and save it."
                )
                self.headers[at] = replace(self.headers[at], fault=fault)

    def pieces(self, request: Request, around: Integers | None = None) -> Sequence[Piece]:
        for at in set(request.positions) - self._columns.keys():
            self._columns[at] = arrow.from_texts([row[at] for row in self._data.values()])
        return [RawRows(np.array(list(self._data)), {at: self._columns[at] for at in request.positions})]

    def _sheet(self, name: str) -> tuple[Iterator[list[str]], list[Merge]]:
        try:
            sheet = self._book.get_sheet_by_name(name, load_merged_cells=True)
            merged = [Merge(top, left, bottom) for (top, left), (bottom, _) in sheet.merged_cell_ranges]
        except calamine.MergedCellsNotSupported:
            sheet = self._book.get_sheet_by_name(name, load_merged_cells=False)
            merged = self._ods_merges.get(name, [])
        if not sheet.start:
            return iter([]), []
        margin = [""] * sheet.start[1]
        return ([*margin, *map(_text, row)] for row in sheet.iter_rows(preserve_errors=True)), merged

    def _named_sheet(self, wanted: str) -> str:
        names = self._book.sheet_names
        matches = [name for name in names if loose_form(name) == loose_form(wanted)]
        if wanted not in names and len(matches) != 1:
            message = f"{self.name} has no sheet '{wanted}'. {did_you_mean(wanted, names)}"
            raise Refusal(message, ("data", "sheet"))
        return wanted if wanted in names else matches[0]

    def _only_table(self, settings: Data, formula: str) -> str:
        shown = (calamine.SheetTypeEnum.WorkSheet, calamine.SheetVisibleEnum.Visible)
        visible = [sheet.name for sheet in self._book.sheets_metadata if (sheet.typ, sheet.visible) == shown]
        if len(visible) == 1:
            return visible[0]
        tops = {name: list(islice(self._sheet(name)[0], TOP_ROWS)) for name in visible}
        filled = [name for name, rows in tops.items() if not all(map(is_blank, rows))]
        tables = [name for name in filled if _holds_table(tops[name])] or filled
        if not tables:
            raise Refusal(f"{self.name} is empty.")
        if len(tables) > 1:
            tables = (
                _with_all(_columns_in(formula, settings), {name: tops[name] for name in tables}) or tables
            )
        if len(tables) > 1:
            message = f"{self.name} has several sheets that could be meant: {listing(tables, most=20)}."
            raise SeveralSheets(f"{message} Name one with data.sheet.", tables)
        if len(filled) > 1:
            self.repairs.append(repair("sheet_chosen", sheet=tables[0]))
        return tables[0]


def _text(value: object) -> str:
    if isinstance(value, str):
        return value
    return value.value if isinstance(value, calamine.CellError) else _text_of_typed(value)


@lru_cache(maxsize=16_384, typed=True)  # most cells repeat another
def _text_of_typed(value: object) -> str:
    if isinstance(value, timedelta):  # as the clock shows it, like the times of day beside it
        return str(value)
    is_stored = isinstance(value, int | float | date) and not isinstance(value, bool)
    return STORED + arrow.text_of(value) if is_stored else arrow.text_of(value)


def _holds_table(rows: Sequence[Row]) -> bool:
    """A sheet of notes has at most a few rows such as "Version, 2"."""
    values_by_row = [sum(map(is_value, row)) for row in rows if sum(map(bool, row)) > 1]
    with_any = [values for values in values_by_row if values]
    with_several = [values for values in values_by_row if values > 1]
    return len(with_several) > 1 or len(with_any) > 4


def _columns_in(formula: str, settings: Data) -> list[str]:
    """Those that the file must have."""
    names = names_in(*filter(None, parse_sides(formula))) if formula else []
    derived = set(map(name_key, settings.derive))
    return [name for name in names if name_key(name) not in derived]


def _with_all(columns: Sequence[str], tops: Mapping[str, Sequence[Row]]) -> list[str]:
    """The sheets that may have these columns. One that none has is left to the refusal that spells it."""
    sheets = list(tops)
    cells = {sheet: {cell for row in rows for cell in row} for sheet, rows in tops.items()}
    names = {sheet: set(map(name_key, cells[sheet])) for sheet in sheets}
    words = {sheet: _words(" ".join(cells[sheet])) for sheet in sheets}  # a name may join several cells
    for column in columns:
        having = [each for each in tops if name_key(column) in names[each] or _words(column) <= words[each]]
        sheets = [each for each in sheets if each in having or not having]
    return sheets


def _words(text: str) -> set[str]:
    return set(re.findall(r"\w+", loose_form(text)))


def _filled_down(rows: Iterator[list[str]], merged: list[Merge]) -> Iterator[list[str]]:
    """Never across: a merged title would look like a header, and a banner such as 2023 like data."""
    waiting = sorted(merged, reverse=True)
    covering: dict[int, tuple[int, str]] = {}  # by column: the range's last row, and its value
    for index, row in enumerate(rows):
        while waiting and waiting[-1].first_row == index:
            merge = waiting.pop()
            if merge.column < len(row):
                covering[merge.column] = merge.last_row, row[merge.column]
        for column, (last, value) in covering.items():
            if index <= last:
                row[column] = value
        yield row
