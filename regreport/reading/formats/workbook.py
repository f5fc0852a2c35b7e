"""Excel and OpenDocument workbooks."""

import zipfile
import zlib
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date, timedelta
from functools import lru_cache
from itertools import chain, count, islice
from pathlib import Path
from xml.etree.ElementTree import ParseError

import numpy as np
import pyarrow as pa
import python_calamine as calamine

from regreport import arrow
from regreport.arrays import Integers
from regreport.config.settings import Data
from regreport.errors import Refusal, did_you_mean, listing
from regreport.reading.formats.body import Body, Record
from regreport.reading.formats.header import TOP_ROWS, is_blank, is_value
from regreport.reading.formats.sheet_xml import Merge, inspect_sheets
from regreport.reading.grid import Grid, Piece, RawRows, Request, Row, SeveralSheets, damaged, repair
from regreport.text import STORED, loose_form


class Workbook(Grid):
    def __init__(self, path: Path, settings: Data, formula: str) -> None:
        super().__init__(path.name, path.suffix[1:].lower(), [path])
        try:
            self._ods_merges = inspect_sheets(path) if zipfile.is_zipfile(path) else {}
            with path.open("rb") as file:  # so that the content, not the ending, chooses the reader
                self._book = calamine.CalamineWorkbook.from_filelike(file)
            sheet = self._named_sheet(settings.sheet) if settings.sheet else self._only_table()
            rows, merged = self._sheet(sheet)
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

    def _only_table(self) -> str:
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
