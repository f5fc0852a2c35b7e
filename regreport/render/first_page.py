"""How tall page 1's chart can be. The rest is reckoned from its words, as summary.css sets them."""

import math

from regreport.document.blocks import Block, Equation, Heading, Picture, SignOff, Table, cell_text
from regreport.document.structure import Document, Summary
from regreport.document.summary import texts
from regreport.document.typefaces import width_em
from regreport.render.tables import column_shares

EM = 9.5 * 25.4 / 72  # mm; the lengths below are in ems
TEXT_WIDTH = 170 / EM
TEXT_HEIGHTS = {"A4": 259 / EM, "Letter": 241.4 / EM}
FIXED, LOGO = 4.2, 4.8  # the rules, margins and section title that every page 1 has
SPARE = 1.5  # for lines that break earlier than reckoned
# A chart shrinks to this share of its height, or to so many mm. Then minor results give way.
LEAST_SHARE, LOW_CHART = 0.6, 52


def chart_height(wanted: float, document: Document, paper: str, has_logo: bool) -> float:
    """In mm."""
    summary, head = document.sections[0], document.masthead
    assert isinstance(summary, Summary)
    used = FIXED + SPARE + LOGO * has_logo
    used += 2.5 * _lines(head.title, 2.15) + 1.7 * _lines(head.byline) + 1.7 * _lines(head.purpose)
    used += 2 * _lines(summary.headline, 1.72)
    used += math.fsum(_height(block) for part in summary.parts.values() for block in part)
    room = math.floor(EM * (TEXT_HEIGHTS[paper] - used))
    least = min(round(LEAST_SHARE * wanted), LOW_CHART)
    return min(max(room, least), wanted)


def _height(block: Block) -> float:
    match block:
        case Picture():
            return 1.35 * _lines(block.title, 1.08) + 1.32 * _lines(block.caption, 0.875) + 2.2
        case Table():
            widths = [share * TEXT_WIDTH - 1.3 for share in column_shares(block)]
            lines = [
                max(_lines(cell_text(cell), 0.9, width) for cell, width in zip(row, widths, strict=True))
                for row in (block.head, *block.rows)
            ]
            return 1.32 * sum(lines) + 0.36 * len(lines) + 1.7 * _lines(block.note, 0.875) + 1.4
        case SignOff():
            return 2.8 + 2.1 * len(block.roles)
        case Heading():  # it shares the line of the next block
            return 0.5
        case Equation():
            return 1.5 * _lines(block.text, 1.1) + 1.3
    return 1.5 * _lines("  ".join(texts(block)), 1.02, TEXT_WIDTH - 2.3) + 0.65


def _lines(text: str, size: float = 1, room: float = TEXT_WIDTH) -> int:
    return sum(math.ceil(size * width_em(line) / (0.96 * max(room, 1))) for line in text.split("\n"))
