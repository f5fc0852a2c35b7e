"""A table's column widths and decimal points on paper, and its cells as a CSV file."""

import csv
import io
import math
import re
from urllib.parse import quote

from regreport.report.blocks import Cell, Mark, Table, cell_text
from regreport.report.numbers import MINUS, SUPERSCRIPTS
from regreport.report.typefaces import width_em
from regreport.text import spreadsheet_text

# In ems of a table's type, as report.css and print.css set it.
PAGE_WIDTH = 58.0
CELL_PADDING = 1.4
WIDEST_WORDS, NARROWEST_WORDS, WRAPPED_HEADING = 26.0, 9.0, 7.0
BOLD = 1.08  # how much wider bold type is

PRINTED_NUMBER = re.compile(r"([+−]?)(\d[\d,]*(?:\.\d+)?)(?:\xa0×\xa010([⁻⁰¹²³⁴⁵⁶⁷⁸⁹]+))?(%?)")
LONE_NUMBER = re.compile(r"(?:[<>]\xa0)?[+−]?\d[\d,]*(?P<tail>(?:\.\d+)?%?†?)")
LEAD_MARGINS = 3  # ems, of the box on page 1 in which a table without a caption may stand
FROM_SUPERSCRIPTS = {raised: plain for plain, raised in SUPERSCRIPTS.items()}


def column_shares(table: Table) -> list[float]:
    """Each column's share of the width. With these fixed, the PDF engine lays a cell out once, not thrice."""
    columns = range(len(table.head))
    cells = [0.0] * len(columns)
    for row, paddings in zip(table.rows, decimal_padding(table), strict=True):
        for i in columns:
            cells[i] = max(cells[i], _weight(row[i]) * width_em(cell_text(row[i])) + paddings[i])
    room = PAGE_WIDTH if table.caption else PAGE_WIDTH - LEAD_MARGINS
    for heading_room in (WIDEST_WORDS, WRAPPED_HEADING, 0):  # headings wrap only if they must
        wanted = [_column_width(table.head[i], cells[i], heading_room) for i in columns]
        if math.fsum(wanted) <= room:
            break
    # Words can wrap and numbers should not, so wide columns of words give way first.
    slack = [max(0, wanted[i] - NARROWEST_WORDS) if table.align[i] == "l" else 0 for i in columns]
    excess = max(0, math.fsum(wanted) - room)
    squeeze = min(1, excess / (math.fsum(slack) or 1))
    widths = [wanted[i] - squeeze * slack[i] for i in columns]
    return [width / math.fsum(widths) for width in widths]


def decimal_padding(table: Table) -> list[list[float]]:
    """For each cell, the ems of space on its right that put a column's decimal points under each other."""
    padding = [[0.0] * len(table.head) for _ in table.rows]
    for column, alignment in enumerate(table.align):
        if alignment != "r":
            continue
        numbers = [LONE_NUMBER.fullmatch(cell_text(row[column])) for row in table.rows]
        tails = {line: width_em(number["tail"]) for line, number in enumerate(numbers) if number}
        longest = max(tails.values(), default=0)
        for line, tail in tails.items():
            padding[line][column] = round(longest - tail, 2)
    return padding


def _weight(cell: Cell) -> float:
    return BOLD if isinstance(cell, Mark) and cell.status in ("warning", "serious") else 1


def _column_width(heading: str, cells: float, heading_room: float) -> float:
    longest_word = BOLD * max(map(width_em, heading.split(" ")))
    whole_heading = min(BOLD * width_em(heading), heading_room)
    return min(1.02 * max(cells, longest_word, whole_heading), WIDEST_WORDS) + CELL_PADDING


def csv_address(table: Table) -> str:
    """A `data:` address, so that saving the table needs neither a script nor a server."""
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(map(spreadsheet_text, table.head))
    for row in table.rows:
        writer.writerow(
            _csv_cell(cell_text(cell), align) for cell, align in zip(row, table.align, strict=True)
        )
    content = text.getvalue().encode("utf-8-sig")  # Excel garbles Hangul without the mark
    return "data:text/csv;charset=utf-8," + quote(content, safe=",()")


def _csv_cell(text: str, align: str) -> str:
    """A number as a spreadsheet reads it; anything else as text."""
    if align != "r" or not (number := PRINTED_NUMBER.fullmatch(text)):
        return spreadsheet_text(text.replace("\xa0", " "))
    sign, digits, power, percent = number.groups()
    exponent = f"E{power.translate(FROM_SUPERSCRIPTS)}" if power else ""
    return f"{'-' if sign == MINUS else ''}{digits.replace(',', '')}{exponent}{percent}"
