"""The few lines that a run prints: page 1 as plain text, and then every finding in full."""

import unicodedata
from collections.abc import Iterable, Iterator
from itertools import zip_longest

from regreport.config import config_line
from regreport.errors import printable
from regreport.report.blocks import Block, Equation, Heading, Notice, Paragraph, Table, cell_text
from regreport.report.index.layout import IndexLayout
from regreport.report.page_one.layout import summary
from regreport.report.wording import Wording
from regreport.report.writer import TextWriter, Writer, joined
from regreport.results.index import Index
from regreport.results.root import Results


def terminal_summary(results: Results, wording: Wording) -> str:
    w = Writer(results, wording)
    page = summary(w)
    lines = [*_lines(w, page.parts["review"]), page.headline]
    for name in ("answer", "criteria", "changes", "reliability", "next", "more"):
        lines += _lines(w, page.parts[name])
    if results.findings:
        lines += ["", *_lines(w, map(w.notice, results.findings))]
    return _plain([*lines, *_declaration(w, results)])


def _declaration(w: Writer, results: Results) -> Iterator[str]:
    """The key for what `auto` found, unless a finding has suggested it."""
    reason, facts = results.model.covariance_reason, results.model.covariance_facts
    if reason == "regions":
        yield w.say("estimators.declare.by_regions", **facts)
    elif "then_by" in facts:
        yield w.say("estimators.declare.by_parts", column=facts["order_by"], then_by=facts["then_by"])
    elif reason == "groups" or (reason == "serial_correlation" and not results.config.data.order_by):
        key = "cluster" if reason == "groups" else "order_by"
        line = config_line(key, str(facts[key]))
        if all(finding.suggestion != line for finding in results.findings):
            yield w.say("estimators.declare.by_key", column=facts[key], line=line)


def terminal_index(index: Index, wording: Wording) -> str:
    layout = IndexLayout(index, wording)
    w, page = layout.w, layout.summary()
    lines = [*_lines(w, page.parts["review"]), page.headline, *_lines(w, page.parts["answer"])]
    table, *found = page.parts["groups"]
    assert isinstance(table, Table)
    lines += ["", *_in_columns(table), "", *filter(None, [table.note]), *_lines(w, found)]
    return _plain([*lines, *_lines(w, [*page.parts["criteria"], *page.parts["method"]])])


def _in_columns(table: Table) -> Iterator[str]:
    """A cell of several lines keeps them."""
    cells = ([cell_text(cell).split("\n") for cell in row] for row in (table.head, *table.rows))
    lines = [list(map(printable, line)) for row in cells for line in zip_longest(*row, fillvalue="")]
    widths = [max(map(_width, column)) for column in zip(*lines, strict=True)]
    for line in lines:
        gaps = (" " * (width - _width(text)) for text, width in zip(line, widths, strict=True))
        sides = zip(line, gaps, table.align, strict=True)
        yield "  ".join(gap + text if side == "r" else text + gap for text, gap, side in sides).rstrip()


def _width(text: str) -> int:
    return sum(2 if unicodedata.east_asian_width(letter) in "WF" else 1 for letter in text)


def _plain(lines: Iterable[str]) -> str:
    """With ordinary spaces, so that a log can be searched."""
    return "\n".join(printable(line).replace("\xa0", " ") for line in lines)


def _lines(w: TextWriter, blocks: Iterable[Block]) -> Iterator[str]:
    for block in blocks:
        match block:
            case Heading():
                yield from ("", block.text)
            case Equation():
                yield block.text
            case Paragraph():
                yield joined(block.lead, block.text)
            case Notice():
                is_word = block.mark.text[:1].isalpha()
                yield f"{block.mark.text}: {block.text}" if is_word else f"  {block.mark.text} {block.text}"
                if block.suggestion:
                    yield f"  {w.say('common.try')} {block.suggestion}"
            case Table():
                yield "; ".join(block.head)
                yield from (f"  {'; '.join(map(cell_text, row))}" for row in block.rows)
                if block.note:
                    yield f"  {block.note}"
