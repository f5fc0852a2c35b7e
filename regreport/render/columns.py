"""The widths of a table's columns on paper, estimated from their text. The sizes are those of print.css."""

import unicodedata
from functools import cache

from regreport.document.blocks import Table, cell_text

TEXT_WIDTH_MM = 170.0
MM_PER_POINT = 25.4 / 72
SMALL_POINTS = 8.3
CELL_PADDING_EM = 1.4
WIDEST_WORDS_EM = 26.0  # a column of words asks for no more than this


def width_em(text: str) -> float:
    return max(sum(map(_character_em, line)) for line in text.split("\n"))


def column_shares(table: Table) -> list[float]:
    """Each column's share of the width. With these fixed, the PDF engine lays a cell out once, not thrice."""
    available = TEXT_WIDTH_MM / (SMALL_POINTS * MM_PER_POINT)
    cells = [
        max((width_em(cell_text(row[i])) for row in table.rows), default=0) for i in range(len(table.head))
    ]
    for heading_em in (WIDEST_WORDS_EM, 7):  # headings wrap only if they must
        wanted = [_column_em(*column, heading_em) for column in zip(table.head, cells, strict=True)]
        if sum(wanted) <= available:
            break
    # Words can wrap and numbers should not, so wide columns of words give way first.
    slack = [
        max(0, width - 9) if align == "l" else 0 for width, align in zip(wanted, table.align, strict=True)
    ]
    squeeze = min(1, max(0, sum(wanted) - available) / (sum(slack) or 1))
    widths = [width - squeeze * spare for width, spare in zip(wanted, slack, strict=True)]
    return [width / sum(widths) for width in widths]


def _column_em(heading: str, cells_em: float, heading_em: float) -> float:
    longest_word = max(map(width_em, heading.split(" ")))
    widest = max(cells_em, longest_word * 1.08, min(width_em(heading) * 1.08, heading_em))
    return min(widest, WIDEST_WORDS_EM) + CELL_PADDING_EM


@cache
def _character_em(character: str) -> float:
    if character in " \xa0":
        return 0.23
    if character in ".,:;'!|ijl":
        return 0.28
    if character in "()[]/-frtI":
        return 0.39
    if character in "mwMW%@&" or unicodedata.east_asian_width(character) in "WF":
        return 0.95
    if character.isascii():
        return 0.7 if character.isupper() else 0.565
    return 0.65 if character.isalpha() and character < "\u0530" else 1.0
