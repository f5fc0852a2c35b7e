"""The pages after the first: where each figure goes, and what gives way if they would be too many."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from regreport.render.first_page import on_one_page
from regreport.render.heights import TEXT_HEIGHTS, block_height, check_height
from regreport.report.blocks import (
    Block,
    Bullets,
    Code,
    Heading,
    Notice,
    Paragraph,
    Picture,
    PicturePair,
    Section,
    Table,
)
from regreport.report.document import Document, Summary
from regreport.report.writer import Writer

SECTION_TITLE = 3.2
CONTENTS_TITLE, CONTENTS_LINE, CONTENTS_COLUMNS = 2.6, 1.6, 3
MOST_ROWS_UNBROKEN, MOST_LINES_UNBROKEN = 12, 24  # of a table and of code, as in blocks.html
MOST_PAGES_AFTER_THE_FIRST = {"brief": 5, "full": 10}
SHORTEST_PAGE = 0.975  # of its true height, for the errors of reckoning
SPARE_UNDER_FIGURE = 3  # a figure that only just fits might not, and would leave its height empty
LARGE_GAP, SMALL_GAP = 16, 6  # a fifth of a page may stay empty before a figure, unless room is short
# Minor blocks give way in the order of these sections, then in the features', and last in the record.
GIVING_WAY = ("data", "what_if", "chance", "trust", "model")

Minor = Table | Picture | Bullets | Code


def for_paper(w: Writer, document: Document) -> Document:
    """Without the glossary and what is folded, and with each figure where it fits.

    If the pages would be too many, only those minor tables and figures stay that fit. A note names the rest.
    """
    summary, *sections = (section for section in document.sections if section.name != "glossary")
    assert isinstance(summary, Summary)
    settings = w.results.config.report
    summary = on_one_page(summary, document.masthead, settings.paper, settings.logo is not None)
    if not sections:
        return replace(document, sections=[summary])
    height = TEXT_HEIGHTS[settings.paper]
    blocks = [block for section in sections for block in section.blocks]
    folded = [block for block in blocks if isinstance(block, Code) and block.folded]

    def paged(left_out: Sequence[Minor], gap: float = SMALL_GAP) -> tuple[list[Section], bool]:
        kept = list(_without(w, sections, folded, left_out))
        contents = CONTENTS_TITLE + CONTENTS_LINE * math.ceil((len(kept) + 1) / CONTENTS_COLUMNS)
        arranged = _Pages(height, gap, contents).arranged(kept)
        # A block that is a line taller than reckoned can move to the next page, so try shorter pages too.
        at_worst = _Pages(SHORTEST_PAGE * height, math.inf, contents)
        at_worst.arranged(arranged)
        return arranged, at_worst.used <= MOST_PAGES_AFTER_THE_FIRST[settings.detail] * at_worst.height

    arranged, fits = paged([], LARGE_GAP)
    if not fits:
        left_out = _minor_blocks(sections)
        for block in left_out[::-1]:
            fewer = [each for each in left_out if each is not block]
            if paged(fewer)[1]:
                left_out = fewer
        arranged, _ = paged(left_out)
    return replace(document, sections=[summary, *arranged])


def _minor_blocks(sections: Sequence[Section]) -> list[Minor]:
    """In the order in which they give way. Within a section, that is from its end."""

    def turn(section: Section) -> int:
        return (*GIVING_WAY, section.name).index(section.name)

    blocks = (block for section in sorted(sections, key=turn) for block in section.blocks[::-1])
    return [block for block in blocks if isinstance(block, Minor) and block.is_minor]


def _without(
    w: Writer, sections: Sequence[Section], folded: Sequence[Code], minor: Sequence[Minor]
) -> Iterator[Section]:
    left_out = {id(block) for block in (*folded, *minor)}
    names = tuple(f"“{block.caption if isinstance(block, Table) else block.title}”" for block in minor)
    number = 1
    for section in sections:
        blocks = [block for block in section.blocks if id(block) not in left_out]
        if names and section.name == "limits":
            note = w.say("results.left_out", names=w.wording.listing(names, len(names)))
            blocks.append(Paragraph(note, small=True))
        if blocks:
            number += 1
            yield replace(section, number=number, blocks=blocks)


@dataclass
class _Pages:
    """They are filled in order. A figure that would leave a large gap waits for the top of the next."""

    height: float
    gap: float  # the largest that may stand before a figure
    used: float  # from the top of page 2, gaps included
    waiting: list[Block] = field(default_factory=list)
    last_placed: list[Block] = field(default_factory=list)  # the blocks of the section that was filled last

    @property
    def left(self) -> float:
        return self.height - self.used % self.height

    def arranged(self, sections: Sequence[Section]) -> list[Section]:
        arranged = []
        for section in sections:
            blocks: list[Block] = []
            arranged.append(replace(section, blocks=blocks))
            if section.name == "appendix":  # a long table may add its pages
                blocks += section.blocks
            else:
                self._fill(blocks, section)
            if section.name in ("limits", "working"):  # a figure stays in its part of the report
                self._release()
        return arranged

    def _fill(self, placed: list[Block], section: Section) -> None:
        headings: list[Block] = []  # they stay with what follows them, as the section's title does
        above = SECTION_TITLE
        for block in section.blocks:
            is_check = section.name == "trust" and isinstance(block, Notice | Heading)
            height = check_height(block) if is_check else block_height(block)
            if isinstance(block, Heading):
                headings.append(block)
                above += height
            elif placed and not headings and self._must_wait(block, height):
                self.waiting.append(block)
            else:
                if self.left < above + height:
                    self._release()
                self._place(above + height, _is_whole(block))
                placed += [*headings, block]
                self.last_placed, headings, above = placed, [], 0

    def _must_wait(self, block: Block, height: float) -> bool:
        leaves_gap = self.gap < self.left < height + SPARE_UNDER_FIGURE
        return isinstance(block, Picture | PicturePair) and (leaves_gap or bool(self.waiting))

    def _release(self) -> None:
        for figure in self.waiting:
            self._place(block_height(figure), is_whole=True)
        self.last_placed += self.waiting
        self.waiting = []

    def _place(self, height: float, is_whole: bool) -> None:
        if is_whole and self.left < height < self.height:
            self.used += self.left
        self.used += height


def _is_whole(block: Block) -> bool:
    """Whether print.css keeps it on one page."""
    match block:
        case Table():
            return len(block.rows) <= MOST_ROWS_UNBROKEN
        case Code():
            return len(block.lines) <= MOST_LINES_UNBROKEN
    return not isinstance(block, Bullets)
