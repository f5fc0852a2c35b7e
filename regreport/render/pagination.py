"""What fits on a sheet of paper. Heights are reckoned from the text, so that the pages are laid out once."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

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
    Section,
    SignOff,
    Table,
    cell_text,
)
from regreport.report.document import Document, Masthead, Summary
from regreport.report.page_one.layout import texts
from regreport.report.typefaces import width_em
from regreport.report.writer import Writer

EM = 9.5 * 25.4 / 72  # mm; the lengths below are in ems
TEXT_WIDTH = 170 / EM
TEXT_HEIGHTS = {"A4": 259 / EM, "Letter": 241.4 / EM}
FIXED, LOGO = 4.2, 4.8  # the rules, margins and section title that every page 1 has
FULL_LINE = 0.97  # the share of its room that a line fills before it breaks
SPARE = 1.5  # for lines that break earlier than reckoned
# In mm. A chart shrinks to the first before minor results give way, and to the second to stay on page 1.
LOW_CHART, LOWEST_CHART = 64, 52
LEAST_SHARE = 0.6  # of its own height, to which a chart that is low already may shrink
MOST_STRETCH, TALLEST_CHART = 1.8, 135  # into free room; a chart of two bars gains nothing from more

LINE = 1.35  # after page 1
SECTION_TITLE = 3.2
CONTENTS_TITLE, CONTENTS_LINE, CONTENTS_COLUMNS = 2.6, 1.6, 3
CHECK_WIDTH, STEP_WIDTH, ENTRY_WIDTH = TEXT_WIDTH - 10.5, TEXT_WIDTH - 6.2, TEXT_WIDTH - 10.1
MOST_ROWS_UNBROKEN, MOST_LINES_UNBROKEN = 12, 24  # of a table and of code, as in blocks.html
MOST_PAGES_AFTER_THE_FIRST = {"brief": 5, "full": 10}
SHORTEST_PAGE = 0.975  # of its true height, for the errors of reckoning
SPARE_UNDER_FIGURE = 3  # a figure that only just fits might not, and would leave its height empty
LARGE_GAP, SMALL_GAP = 16, 6  # a fifth of a page may stay empty before a figure, unless room is short
# Minor blocks give way in the order of these sections, then in the features', and last in the record.
GIVING_WAY = ("data", "what_if", "chance", "trust", "model")

Minor = Table | Picture | Bullets | Code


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
    used += 2.5 * _lines(head.title, 2.15) + 1.7 * _lines(head.byline) + 1.7 * _lines(head.purpose)
    used += 2 * _lines(summary.headline, 1.72)
    used += math.fsum(_height_on_page_one(block) for part in summary.parts.values() for block in part)
    return math.floor(EM * (TEXT_HEIGHTS[paper] - used))


def _height_on_page_one(block: Block) -> float:
    match block:
        case Picture():
            return 1.35 * _lines(block.title, 1.08) + 1.32 * _lines(block.caption, 0.875) + 2.2
        case Table():
            lines = _row_lines(block)
            return 1.32 * sum(lines) + 0.36 * len(lines) + 1.7 * _lines(block.note, 0.875) + 1.4
        case SignOff():
            return 2.8 + sum(2.1 * _lines(role, 0.875, TEXT_WIDTH / 4 - 1.4) for role in block.roles)
        case Heading():  # it shares the line of the next block
            return 0.5
        case Equation():
            return 1.5 * _lines(block.text, 1.1) + 1.3
    return 1.5 * _lines("  ".join(texts(block)), 1.02, TEXT_WIDTH - 2.3) + 0.65


def for_paper(w: Writer, document: Document) -> Document:
    """Without the glossary and what is folded, and with each figure where it fits.

    If the pages would be too many, only those minor tables and figures stay that fit. A note names the rest.
    """
    summary, *sections = (section for section in document.sections if section.name != "glossary")
    assert isinstance(summary, Summary)
    settings = w.results.config.report
    summary = _on_one_page(summary, document.masthead, settings.paper, settings.logo is not None)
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


def _on_one_page(summary: Summary, head: Masthead, paper: str, has_logo: bool) -> Summary:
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
            height = _check_height(block) if is_check else _height(block)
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
            self._place(_height(figure), is_whole=True)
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


def _check_height(block: Block) -> float:
    """A check's name stands beside its verdict."""
    if not isinstance(block, Notice):
        return 0
    lines = _lines(f"{block.mark.text}   {block.text}", room=CHECK_WIDTH) + bool(block.suggestion)
    return LINE * lines + 0.8


def _height(block: Block) -> float:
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
            return math.fsum(map(_height, block.items))
        case Heading():
            return 2.8
        case Code():
            return _code_height(block)
    return _text_height(block)


def _text_height(block: Block) -> float:
    match block:
        case Entries():
            return math.fsum(1.28 * _lines(value, 0.92, ENTRY_WIDTH) + 0.24 for _, value in block.pairs) + 0.8
        case Notice():
            lines = _lines(" ".join(texts(block)), room=TEXT_WIDTH - 2) + bool(block.suggestion)
            return LINE * lines + 1.5
        case Equation():
            return 1.62 * _lines(block.text, 1.2) + 1.6
        case Paragraph():
            size, link = (0.875 if block.small else 1), "n" * 14 * bool(block.see)
            return size * LINE * _lines(f"{block.lead} {block.text} {link}", size) + 0.58
    return 0


def _code_height(code: Code) -> float:
    characters = (TEXT_WIDTH - 1.6) / (0.78 * 0.6)  # in a line, since they are equally wide
    lines = sum(math.ceil(max(len(line), 1) / characters) for line in code.text.split("\n"))
    return 0.78 * LINE * lines + 2.1


def _figure_height(picture: Picture, room: float, is_half: bool = False) -> float:
    drawing, caption = picture.height_mm / EM, 0.875 * LINE * _lines(picture.caption, 0.875, room)
    title = 1.35 * _lines("Figure 1 " + picture.title, 1.05, room if is_half else TEXT_WIDTH)
    is_beside = picture.is_narrow and not is_half
    return title + (max(drawing, caption) if is_beside else drawing + caption) + 2.2


def _table_height(table: Table) -> float:
    lines = _row_lines(table)
    note = 0.875 * LINE * _lines(table.note, 0.875)
    return 0.875 * (LINE * sum(lines) + 0.4 * len(lines)) + 1.6 * bool(table.caption) + note + 1.35


def _row_lines(table: Table) -> list[int]:
    widths = [share * TEXT_WIDTH - 1 for share in column_shares(table)]
    return [
        max(_lines(cell_text(cell), 0.875, width) for cell, width in zip(row, widths, strict=True))
        for row in (table.head, *table.rows)
    ]


def _lesson_height(lesson: Lesson) -> float:
    words = [
        lesson.question,
        lesson.meaning,
        *(each.text for each in lesson.worked if isinstance(each, Paragraph)),
    ]
    height = LINE * sum(_lines(text, room=STEP_WIDTH) for text in words)
    height += 0.875 * LINE * _lines(lesson.legend, 0.875, STEP_WIDTH)
    height += math.fsum(3.2 if " // " in formula else 1.8 for formula in lesson.formulas)
    sums = [each for each in lesson.worked if isinstance(each, Calculation)]
    written = "\u2003\u2003".join(f"{each.symbol} = {each.expression} = {each.result}" for each in sums)
    return height + 1.7 * min(len(sums), _lines(written, 1.3, STEP_WIDTH)) + 3.4


def _lines(text: str, size: float = 1, room: float = TEXT_WIDTH) -> int:
    return sum(math.ceil(size * width_em(line) / (FULL_LINE * max(room, 1))) for line in text.split("\n"))
