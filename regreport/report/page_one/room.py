"""How much of the printed page 1 its words leave for the chart: an estimate that errs on the low side."""

import math
import unicodedata

from regreport.report.blocks import Block, SignOff, Table
from regreport.report.document import report_masthead
from regreport.report.page_one.layout import summary, texts
from regreport.report.writer import Writer

# In mm, as summary.css sets them. The page is less its margins, masthead, caption and a reserve.
PAGE, LINE, HEADLINE, TITLE, TABLE_ROW, BETWEEN_BLOCKS = 205, 5.5, 8, 10, 6.5, 2
# In Latin letters, of which a Korean syllable is as wide as two.
PER_LINE, PER_HEADLINE, PER_TITLE = 88, 52, 40


def room_for_chart(w: Writer) -> float:
    page, head = summary(w), report_masthead(w)
    used = TITLE * _lines(head.title, PER_TITLE) + HEADLINE * _lines(page.headline, PER_HEADLINE)
    used += LINE * _lines(head.purpose, PER_LINE)
    return PAGE - used - sum(_height(block) for part in page.parts.values() for block in part)


def _height(block: Block) -> float:
    if isinstance(block, Table):
        return TABLE_ROW * (len(block.rows) + 2) + LINE * _lines(block.note, PER_LINE)
    if isinstance(block, SignOff):
        return 1.5 * TABLE_ROW * (len(block.roles) + 1)
    return BETWEEN_BLOCKS + LINE * _lines(" ".join(texts(block)), PER_LINE)


def _lines(text: str, per_line: int) -> int:
    width = len(text) + sum(unicodedata.east_asian_width(character) in "WF" for character in text)
    return math.ceil(width / per_line)
