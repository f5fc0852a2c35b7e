"""How much room blocks take on paper, estimated from their text. The sizes are those of print.css."""

import math
import unicodedata
from collections.abc import Iterable
from functools import cache

from regreport.document.blocks import Block, Bullets, Equation, Notice, Paragraph, Picture, Table, cell_text

PAGE_HEIGHT_MM = {"A4": 253.0, "Letter": 235.0}
TEXT_WIDTH_MM = 170.0
MM_PER_POINT = 25.4 / 72
BODY_POINTS, SMALL_POINTS, LEADING = 9.5, 8.3, 1.5
CELL_PADDING_EM = 1.4
WIDEST_WORDS_EM = 26.0  # a column of words asks for no more than this


def width_em(text: str) -> float:
    return max(sum(map(_character_em, line)) for line in text.split("\n"))


def clipped(text: str, most_em: float) -> str:
    """The text on one line, cut with an ellipsis if it is wider than `most_em`."""
    text, used = " ".join(filter(None, text.replace("\n", " ").split(" "))), 0.0
    for position, character in enumerate(text):
        used += _character_em(character)
        if used > most_em:
            return text[:position].rstrip("0123456789.,").rstrip() + "…"  # half a number would mislead
    return text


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


def text_height_mm(text: str, points: float = BODY_POINTS, width_mm: float = TEXT_WIDTH_MM) -> float:
    """Rather too much than too little: the lines are broken between words only."""
    line_em, lines, used = width_mm / (points * MM_PER_POINT), 1, 0.0
    for word in map(width_em, text.split(" ")):
        if used and used + word > line_em:
            lines, used = lines + 1, 0.0
        overflow, used = divmod(used + word, line_em)
        lines, used = lines + math.floor(overflow), used + _character_em(" ")
    return lines * points * LEADING * MM_PER_POINT


def height_mm(blocks: Iterable[Block]) -> float:
    return sum(map(_block_height_mm, blocks))


def _block_height_mm(block: Block) -> float:
    match block:
        case Paragraph(text, lead, small):
            return text_height_mm(f"{lead} {text}", SMALL_POINTS if small else BODY_POINTS) + 2
        case Bullets(items):
            return sum(text_height_mm(f"{item.lead} {item.text}", width_mm=162) + 1 for item in items) + 1
        case Notice(mark, text, suggestion):
            advice = text_height_mm(f"{'m' * 16} {suggestion}", 10, 160) if suggestion else 0
            return text_height_mm(f"{mark.text}mm {text}", width_mm=162) + advice + 5
        case Equation(text):
            return text_height_mm(text, 10.5, 160) + 5
        case Table():
            return _table_height_mm(block)
        case Picture():
            return (
                block.height_mm
                + 4
                + (text_height_mm(block.caption, SMALL_POINTS) + 1 if block.caption else 0)
            )
    raise TypeError(f"{type(block).__name__} has no place on the first page")


def _table_height_mm(table: Table) -> float:
    padding_mm = CELL_PADDING_EM * SMALL_POINTS * MM_PER_POINT
    widths = [max(3, share * TEXT_WIDTH_MM - padding_mm) for share in column_shares(table)]
    heights = (
        max(
            text_height_mm(cell_text(cell), SMALL_POINTS, width)
            for cell, width in zip(row, widths, strict=True)
        )
        for row in (table.head, *table.rows)
    )
    note = text_height_mm(table.note, SMALL_POINTS) + 1 if table.note else 0
    return sum(height + 1.25 for height in heights) + 4 + note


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
