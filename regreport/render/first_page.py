"""Page 1 on one sheet: its chart takes the room that the words leave."""

import math
from dataclasses import replace

from regreport.render.heights import EM, TEXT_HEIGHTS, TEXT_WIDTH, line_count, row_lines
from regreport.report.blocks import Block, Equation, Heading, Picture, SignOff, Table
from regreport.report.document import Document, Masthead, Summary
from regreport.report.page_one.layout import texts

FIXED, LOGO = 4.2, 4.8  # the rules, margins and section title that every page 1 has
SPARE = 1.5  # for lines that break earlier than reckoned
# In mm. A chart shrinks to the first before minor results give way, and to the second to stay on page 1.
LOW_CHART, LOWEST_CHART = 64, 52
LEAST_SHARE = 0.6  # of its own height, to which a chart that is low already may shrink
MOST_STRETCH, TALLEST_CHART = 1.8, 135  # into free room; a chart of two bars gains nothing from more


def chart_height(wanted: float, document: Document, paper: str, has_logo: bool) -> float:
    """That of page 1, in mm."""
    summary = document.sections[0]
    assert isinstance(summary, Summary)
    room = room_for_chart(summary, document.masthead, paper, has_logo)
    minor = math.floor(EM * math.fsum(map(_height_on_page_one, summary.parts["more"])))
    least = max(min(room + minor, LOW_CHART), min(round(LEAST_SHARE * wanted), LOWEST_CHART))
    return min(max(room, least), max(wanted, min(round(MOST_STRETCH * wanted), TALLEST_CHART)))


def room_for_chart(summary: Summary, head: Masthead, paper: str, has_logo: bool) -> int:
    """The mm that the rest of page 1 leaves."""
    used = FIXED + SPARE + LOGO * has_logo
    used += (
        2.5 * line_count(head.title, 2.15) + 1.7 * line_count(head.byline) + 1.7 * line_count(head.purpose)
    )
    used += 2 * line_count(summary.headline, 1.72)
    used += math.fsum(_height_on_page_one(block) for part in summary.parts.values() for block in part)
    return math.floor(EM * (TEXT_HEIGHTS[paper] - used))


def _height_on_page_one(block: Block) -> float:
    match block:
        case Picture():
            return 1.35 * line_count(block.title, 1.08) + 1.32 * line_count(block.caption, 0.875) + 2.2
        case Table():
            lines = row_lines(block)
            return 1.32 * sum(lines) + 0.36 * len(lines) + 1.7 * line_count(block.note, 0.875) + 1.4
        case SignOff():
            return 2.8 + sum(2.1 * line_count(role, 0.875, TEXT_WIDTH / 4 - 1.4) for role in block.roles)
        case Heading():  # it shares the line of the next block
            return 0.5
        case Equation():
            return 1.5 * line_count(block.text, 1.1) + 1.3
    return 1.5 * line_count("  ".join(texts(block)), 1.02, TEXT_WIDTH - 2.3) + 0.65


def on_one_page(summary: Summary, head: Masthead, paper: str, has_logo: bool) -> Summary:
    """If the words leave no room for the lowest chart, the lead's table gives way, and then the chart."""
    for name, kind in (("answer", Table), ("chart", Picture)):
        charts = (block.height_mm for block in summary.parts["chart"] if isinstance(block, Picture))
        needed = min(LEAST_SHARE * sum(charts), LOWEST_CHART)
        essential = replace(summary, parts={**summary.parts, "more": []})
        if room_for_chart(essential, head, paper, has_logo) + 2 * SPARE * EM >= needed:
            break
        parts = {**summary.parts, name: [each for each in summary.parts[name] if not isinstance(each, kind)]}
        summary = Summary.of(
            summary.title, summary.headline, summary.tone, summary.verdict, parts, summary.alert
        )
    return summary
