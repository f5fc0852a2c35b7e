"""How tall each block is on paper: reckoned from its text, so that the pages are laid out only once."""

import math

from regreport.render.tables import column_shares
from regreport.report.blocks import (
    Block,
    Bullets,
    Calculation,
    Code,
    Entries,
    Equation,
    Heading,
    Lesson,
    Notice,
    Paragraph,
    Picture,
    PicturePair,
    Table,
    cell_text,
)
from regreport.report.page_one.layout import texts
from regreport.report.typefaces import width_em

EM = 9.5 * 25.4 / 72  # mm; the lengths below are in ems
TEXT_WIDTH = 170 / EM
TEXT_HEIGHTS = {"A4": 259 / EM, "Letter": 241.4 / EM}
FULL_LINE = 0.97  # the share of its room that a line fills before it breaks

LINE = 1.35  # after page 1
CHECK_WIDTH, STEP_WIDTH, ENTRY_WIDTH = TEXT_WIDTH - 10.5, TEXT_WIDTH - 6.2, TEXT_WIDTH - 10.1


def check_height(block: Block) -> float:
    """A check's name stands beside its verdict."""
    if not isinstance(block, Notice):
        return 0
    lines = line_count(f"{block.mark.text}   {block.text}", room=CHECK_WIDTH) + bool(block.suggestion)
    return LINE * lines + 0.8


def block_height(block: Block) -> float:
    match block:
        case Picture():
            return _figure_height(block, 0.45 * TEXT_WIDTH if block.is_narrow else TEXT_WIDTH)
        case PicturePair():
            return max(_figure_height(each, 0.483 * TEXT_WIDTH, is_half=True) for each in block.pictures)
        case Table():
            return _table_height(block)
        case Lesson():
            return _lesson_height(block)
        case Bullets():
            return math.fsum(map(block_height, block.items))
        case Heading():
            return 2.8
        case Code():
            return _code_height(block)
    return _text_height(block)


def _text_height(block: Block) -> float:
    match block:
        case Entries():
            return (
                math.fsum(1.28 * line_count(value, 0.92, ENTRY_WIDTH) + 0.24 for _, value in block.pairs)
                + 0.8
            )
        case Notice():
            lines = line_count(" ".join(texts(block)), room=TEXT_WIDTH - 2) + bool(block.suggestion)
            return LINE * lines + 1.5
        case Equation():
            return 1.62 * line_count(block.text, 1.2) + 1.6
        case Paragraph():
            size, link = (0.875 if block.small else 1), "n" * 14 * bool(block.see)
            return size * LINE * line_count(f"{block.lead} {block.text} {link}", size) + 0.58
    return 0


def _code_height(code: Code) -> float:
    characters = (TEXT_WIDTH - 1.6) / (0.78 * 0.6)  # in a line, since they are equally wide
    lines = sum(math.ceil(max(len(line), 1) / characters) for line in code.text.split("\n"))
    return 0.78 * LINE * lines + 2.1


def _figure_height(picture: Picture, room: float, is_half: bool = False) -> float:
    drawing, caption = picture.height_mm / EM, 0.875 * LINE * line_count(picture.caption, 0.875, room)
    title = 1.35 * line_count("Figure 1 " + picture.title, 1.05, room if is_half else TEXT_WIDTH)
    is_beside = picture.is_narrow and not is_half
    return title + (max(drawing, caption) if is_beside else drawing + caption) + 2.2


def _table_height(table: Table) -> float:
    lines = row_lines(table)
    note = 0.875 * LINE * line_count(table.note, 0.875)
    return 0.875 * (LINE * sum(lines) + 0.4 * len(lines)) + 1.6 * bool(table.caption) + note + 1.35


def row_lines(table: Table) -> list[int]:
    widths = [share * TEXT_WIDTH - 1 for share in column_shares(table)]
    return [
        max(line_count(cell_text(cell), 0.875, width) for cell, width in zip(row, widths, strict=True))
        for row in (table.head, *table.rows)
    ]


def _lesson_height(lesson: Lesson) -> float:
    words = [
        lesson.question,
        lesson.meaning,
        *(each.text for each in lesson.worked if isinstance(each, Paragraph)),
    ]
    height = LINE * sum(line_count(text, room=STEP_WIDTH) for text in words)
    height += 0.875 * LINE * line_count(lesson.legend, 0.875, STEP_WIDTH)
    height += math.fsum(3.2 if " // " in formula else 1.8 for formula in lesson.formulas)
    sums = [each for each in lesson.worked if isinstance(each, Calculation)]
    written = "\u2003\u2003".join(f"{each.symbol} = {each.expression} = {each.result}" for each in sums)
    return height + 1.7 * min(len(sums), line_count(written, 1.3, STEP_WIDTH)) + 3.4


def line_count(text: str, size: float = 1, room: float = TEXT_WIDTH) -> int:
    return sum(math.ceil(size * width_em(line) / (FULL_LINE * max(room, 1))) for line in text.split("\n"))
