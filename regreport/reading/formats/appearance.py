"""What a sheet shows that its values do not tell, and calamine does not pass on."""

import re
import zipfile
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from io import BytesIO
from pathlib import Path, PurePosixPath
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

ODS_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_ODS_VALUE_TYPE = "{urn:oasis:names:tc:opendocument:xmlns:office:1.0}value-type"
_BUILT_IN_PERCENT_FORMATS = {"9", "10"}
_LITERAL_IN_FORMAT = re.compile(r'"[^"]*"|[\\_*].|\[[^]]*]')  # 0"%" shows 5 as 5%
_ROW_THAT_IS_HIDDEN = re.compile(rb"""row [^>]*hidden=["'][1t]""")
_END_OF_FORMULA = re.compile(rb"</(?:\w+:)?f>")
_SUM_OF_A_COLUMN = re.compile(r"(?:SUM|AVERAGE|SUBTOTAL)\((?:\d+[,;])?\W*([A-Z]+)\$?\d+:\W*\1\$?\d+]?\)")
_TRUE = ("1", "true")
_LAST_ROW, _MOST_COLUMNS = 1 << 24, 1 << 14  # that any spreadsheet has


@dataclass
class Appearance:
    """Rows count from 1 and columns from 0."""

    hidden_rows: list[range] = field(default_factory=list)
    percentages: dict[int, list[range]] = field(default_factory=lambda: defaultdict(list))  # rows by column
    # The text of each formula that was saved without its result, by row and column.
    uncalculated: dict[tuple[int, int], str] = field(default_factory=dict)

    def lacking_results(self) -> Iterator[tuple[int, int]]:
        """Those cells, but for the rows that add up a column, which are no data."""
        sums = ((cell, _SUM_OF_A_COLUMN.search(text)) for cell, text in self.uncalculated.items())
        totals = {row for (row, column), found in sums if found and column_number(found[1]) == column}
        return (cell for cell in self.uncalculated if cell[0] not in totals)


def appearance_of(path: Path, sheet: str) -> Appearance | None:
    """None for the binary formats, .xls and .xlsb."""
    if not zipfile.is_zipfile(path):
        return None
    with zipfile.ZipFile(path) as archive:
        if "content.xml" in archive.namelist():
            return _of_ods(archive, sheet)
        try:
            return _of_xlsx(archive, sheet)
        except (KeyError, StopIteration):  # it lacks the parts of an .xlsx
            return None


def _of_xlsx(archive: zipfile.ZipFile, sheet: str) -> Appearance:
    book = ElementTree.fromstring(archive.read("xl/workbook.xml"))
    xml, styles = archive.read(_part_of(archive, book, sheet)), _percent_styles(archive)
    found = Appearance()
    has_formulas = _END_OF_FORMULA.search(xml)
    if not (styles or has_formulas or _ROW_THAT_IS_HIDDEN.search(xml)):
        return found
    zeros, is_calculated = {}, False
    for number, row in _xlsx_rows(xml):
        if row.get("hidden") in _TRUE:
            found.hidden_rows.append(range(number, number + 1))
        column = -1
        for cell in row if styles or has_formulas else ():
            column = column_number(cell.get("r", "").rstrip("0123456789")) if cell.get("r") else column + 1
            if cell.get("s", "0") in styles:
                found.percentages[column].append(range(number, number + 1))
            if len(cell) and cell[0].tag.endswith("}f"):
                formula, result = cell[0].text or "", cell.findtext("{*}v")
                if not result and cell.get("t") not in ("str", "inlineStr"):
                    found.uncalculated[number, column] = formula
                elif result == "0":
                    zeros[number, column] = formula
                else:
                    is_calculated = True
    # XlsxWriter stores 0 for every result, and leaves it to the spreadsheet to calculate them.
    if not is_calculated and any(each.get("fullCalcOnLoad") in _TRUE for each in book.iterfind("{*}calcPr")):
        found.uncalculated |= zeros
    return found


def _part_of(archive: zipfile.ZipFile, book: Element, sheet: str) -> str:
    entry = next(each for each in book.iterfind(".//{*}sheet") if each.get("name") == sheet)
    link = next(value for key, value in entry.items() if key.endswith("}id"))
    links = ElementTree.fromstring(archive.read("xl/_rels/workbook.xml.rels"))
    target = next(each.attrib["Target"] for each in links if each.get("Id") == link)
    return str(PurePosixPath("/xl", target)).lstrip("/")


def _percent_styles(archive: zipfile.ZipFile) -> set[str]:
    if "xl/styles.xml" not in archive.namelist():
        return set()
    styles = ElementTree.fromstring(archive.read("xl/styles.xml"))
    codes = dict.fromkeys(_BUILT_IN_PERCENT_FORMATS, "%")
    for each in styles.iterfind("{*}numFmts/{*}numFmt"):
        codes[each.get("numFmtId", "")] = _LITERAL_IN_FORMAT.sub("", each.get("formatCode", ""))
    formats = (each.get("numFmtId", "") for each in styles.iterfind("{*}cellXfs/{*}xf"))
    return {str(place) for place, each in enumerate(formats) if "%" in codes.get(each, "")}


def _xlsx_rows(xml: bytes) -> Iterator[tuple[int, Element]]:
    number = 0
    for _, element in ElementTree.iterparse(BytesIO(xml)):
        if element.tag.endswith("}row"):
            number = int(element.get("r", number + 1))
            yield number, element
            element.clear()


def column_number(letters: str) -> int:
    """A is 0."""
    return sum((ord(letter) - ord("A") + 1) * 26**power for power, letter in enumerate(letters[::-1])) - 1


def _of_ods(archive: zipfile.ZipFile, sheet: str) -> Appearance:
    found, is_wanted, number = Appearance(), False, 1
    with archive.open("content.xml") as xml:
        for event, element in ElementTree.iterparse(xml, ("start", "end")):
            match event, element.tag.removeprefix(ODS_TABLE):
                case "start", "table":
                    is_wanted, number = element.get(f"{ODS_TABLE}name") == sheet, 1
                case "end", "table-row":
                    rows = range(number, min(number + ods_count(element, "rows-repeated"), _LAST_ROW))
                    if is_wanted:
                        _note_ods_row(found, element, rows)
                    number = rows.stop
                    element.clear()
    return found


def _note_ods_row(found: Appearance, row: Element, rows: range) -> None:
    if row.get(f"{ODS_TABLE}visibility") in ("collapse", "filter"):
        found.hidden_rows.append(rows)
    column = 0
    for cell in row:
        columns = range(column, column + ods_count(cell, "columns-repeated"))
        kind, formula = cell.get(_ODS_VALUE_TYPE), cell.get(f"{ODS_TABLE}formula")
        if kind == "percentage":
            for each in columns[:_MOST_COLUMNS]:
                found.percentages[each].append(rows)
        elif formula and not kind and not len(cell):
            found.uncalculated[rows.start, column] = formula
        column = columns.stop


def ods_count(element: Element, what: str) -> int:
    return int(element.get(f"{ODS_TABLE}number-{what}", 1))
