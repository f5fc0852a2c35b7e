"""What must be known of a zipped workbook before calamine opens it, or that calamine does not tell."""

import re
import zipfile
from collections import defaultdict
from pathlib import Path
from typing import IO, NamedTuple
from xml.etree import ElementTree

from regreport.errors import Refusal

_MOST_BYTES = 200_000_000  # of any one part, expanded
_MOST_CELLS = 6_000_000  # calamine keeps 32 bytes for every cell up to the farthest one
_CELL_WITH_CONTENT = re.compile(rb'<(?:\w+:)?c [^>]*?\br="([A-Z]+)(\d+)"[^>]*(?<!/)><(?!/)')
_ODS = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"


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
    width = sum((letter - ord("A") + 1) * 26**power for power, letter in enumerate(reversed(last)))
    _refuse_if_vast(source, height, width)


def _inspect_ods(xml: IO[bytes], source: str) -> dict[str, list[Merge]]:
    merged: dict[str, list[Merge]] = defaultdict(list)
    sheet, row, column, width = "", 0, 0, 0
    for event, element in ElementTree.iterparse(xml, ("start", "end")):
        match event, element.tag.removeprefix(_ODS):
            case "start", "table":
                sheet, row, width = element.get(f"{_ODS}name", ""), 0, 0
            case "end", "table-cell" | "covered-table-cell":
                if (height := _count(element, "rows-spanned")) > 1:
                    merged[sheet].append(Merge(row, column, row + height - 1))
                column += _count(element, "columns-repeated")
                width = max(width, column) if len(element) else width
            case "end", "table-row":
                row, column = row + _count(element, "rows-repeated"), 0
                if any(map(len, element)):
                    _refuse_if_vast(source, row, width)
                element.clear()
    return merged


def _count(element: ElementTree.Element, what: str) -> int:
    return int(element.get(f"{_ODS}number-{what}", 1))


def _refuse_if_vast(source: str, height: int, width: int) -> None:
    if height * width > _MOST_CELLS:
        raise Refusal(
            f"A sheet of {source} reaches to row {height} and column {width}; the limit is {_MOST_CELLS:,} "
            "cells. Delete any stray cell far from the table, or save the table as CSV."
        )
