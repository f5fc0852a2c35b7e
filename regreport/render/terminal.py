"""What a run prints: page 1 as plain text, and then the findings and config lines for the analyst."""

import re
import unicodedata
from collections.abc import Hashable, Iterable, Iterator
from dataclasses import replace
from itertools import zip_longest

from regreport.config import config_line
from regreport.config.placement import insertions, settings_named, settings_suggested
from regreport.errors import printable
from regreport.features.criteria import presentation as criteria
from regreport.findings import Finding, standing
from regreport.report.blocks import Block, Bullets, Equation, Heading, Notice, Paragraph, Table, cell_text
from regreport.report.document import Summary
from regreport.report.index.layout import IndexLayout
from regreport.report.page_one.layout import summary
from regreport.report.wording import Wording
from regreport.report.writer import TextWriter, Writer, joined
from regreport.results.index import Index
from regreport.results.root import Results

# Hangul written as separate letters: its vowels and final consonants join the first letter's cell.
JOINING_JAMO = range(0x1160, 0x1200)


def terminal_summary(results: Results, wording: Wording, config_text: str = "") -> str:
    w = Writer(results, wording)
    lines = list(_page(w, summary(w)))
    if advice := [*_lines(w, _notices(w)), *_declaration(w, results)]:
        lines += ["", w.say("terminal.for_the_analyst"), *advice]
        lines += _lines_to_paste(w, advice, config_text)
    return _plain(lines)


def terminal_index(index: Index, wording: Wording) -> str:
    layout = IndexLayout(index, wording)
    return _plain(_page(layout.w, layout.summary()))


def failures(found: Results | Index, wording: Wording) -> Iterator[str]:
    """Each criterion that is not met and each serious finding, for the log of a quiet run."""
    if isinstance(found, Index):
        for entry in found.entries:
            lines = failures(entry.results, wording) if entry.results and entry.has_failure else ()
            yield from (_plain([f"{entry.part}: {line}"]) for line in lines)
        return
    w = Writer(found, wording)
    notices = [criteria.line(w, criterion) for criterion in found.criteria if not criterion.passed]
    notices += [w.notice(finding, is_for_analyst=True) for finding in standing(found.findings, "serious")]
    yield from (_plain([line]) for line in _lines(w, notices))


def _page(w: TextWriter, page: Summary) -> Iterator[str]:
    yield from _lines(w, page.parts["review"])
    yield page.headline
    for name, part in page.parts.items():
        if name not in ("review", "answer", "next"):
            yield ""
        if name != "review":
            yield from _lines(w, part)


def _notices(w: Writer) -> Iterator[Notice]:
    """A note about several columns is given once, and so is a config line."""
    alike: dict[Hashable, list[Finding]] = {}
    for place, finding in enumerate(w.results.findings):
        is_of_a_column = finding.level == "note" and isinstance(finding.statement.facts.get("column"), str)
        key = (finding.statement.key, finding.suggestion) if is_of_a_column else place
        alike.setdefault(key, []).append(finding)
    suggested: set[str | None] = set()
    for first, *rest in alike.values():
        notice = w.notice(first, is_for_analyst=True)
        if rest:
            notice = replace(notice, text=joined(notice.text, _likewise(w, first, rest)))
        yield replace(notice, suggestion=None) if notice.suggestion in suggested else notice
        suggested.add(notice.suggestion)


def _likewise(w: Writer, first: Finding, rest: list[Finding]) -> str:
    def other_facts(finding: Finding) -> dict[str, object]:
        return {name: fact for name, fact in finding.statement.facts.items() if name != "column"}

    columns = tuple(dict.fromkeys(str(each.statement.facts["column"]) for each in rest))
    is_same = all(other_facts(each) == other_facts(first) for each in rest)
    return w.say("terminal.same" if is_same else "terminal.similar", columns=columns)


def _lines_to_paste(w: Writer, advice: list[str], config_text: str) -> Iterator[str]:
    """For the keys that the advice names, and the config lacks."""
    suggestions = filter(
        None, [*(each.suggestion for each in w.results.findings), _declaring_line(w.results)]
    )
    settings = [each for line in suggestions for each in settings_suggested(line)]
    settings += (each for line in advice for each in settings_named(line))
    if found := insertions(config_text, settings):
        yield from ("", w.say("terminal.paste.intro"))
    for each in found:
        yield w.say(f"terminal.paste.{each.place}", heading=each.heading, line=str(each.line))
        yield from each.lines


def _declaration(w: Writer, results: Results) -> Iterator[str]:
    """The key for what `auto` found, unless a finding has suggested it."""
    reason, facts = results.model.covariance_reason, results.model.covariance_facts
    if reason == "regions":
        yield w.say("estimators.declare.by_regions", **facts)
    elif "then_by" in facts:
        yield w.say("estimators.declare.by_parts", column=facts["order_by"], then_by=facts["then_by"])
    elif (line := _declaring_line(results)) and all(each.suggestion != line for each in results.findings):
        yield w.say("estimators.declare.by_key", column=facts[line.partition(":")[0]], line=line)


def _declaring_line(results: Results) -> str | None:
    reason, facts = results.model.covariance_reason, results.model.covariance_facts
    if "then_by" in facts:
        return None
    if reason == "groups":
        return config_line("cluster", str(facts["cluster"]))
    is_time_found = reason == "serial_correlation" and not results.config.data.order_by
    return config_line("order_by", str(facts["order_by"])) if is_time_found else None


def _lines(w: TextWriter, blocks: Iterable[Block]) -> Iterator[str]:
    for block in blocks:
        match block:
            case Heading():
                yield from ("", block.text)
            case Equation():
                yield block.text
            case Paragraph():
                yield joined(block.lead, block.text)
            case Bullets():
                yield from (f"  - {joined(item.lead, item.text)}" for item in block.items)
            case Notice():
                is_word = block.mark.text[:1].isalpha()
                yield f"{block.mark.text}: {block.text}" if is_word else f"  {block.mark.text} {block.text}"
                if block.suggestion:
                    yield f"  {w.say('common.try')} {block.suggestion}"
            case Table():
                yield from ("", *filter(None, [block.caption]), *_in_columns(block))
                yield from (*filter(None, [block.note]), "")


def _in_columns(table: Table) -> Iterator[str]:
    """With a rule under the head. A cell of several lines keeps them."""

    def lines_of(row: Iterable[str]) -> list[list[str]]:
        cells = (text.split("\n") for text in row)
        return [list(map(printable, line)) for line in zip_longest(*cells, fillvalue="")]

    head = lines_of(table.head)
    body = [line for row in table.rows for line in lines_of(map(cell_text, row))]
    widths = [max(map(_width, column)) for column in zip(*head, *body, strict=True)]
    for line in (*head, ["-" * width for width in widths], *body):
        gaps = (" " * (width - _width(text)) for text, width in zip(line, widths, strict=True))
        sides = zip(line, gaps, table.align, strict=True)
        yield "  ".join(gap + text if side == "r" else text + gap for text, gap, side in sides).rstrip()


def _width(text: str) -> int:
    """In a terminal's cells."""
    spacing = (each for each in text if not unicodedata.combining(each) and ord(each) not in JOINING_JAMO)
    return sum(2 if unicodedata.east_asian_width(letter) in "WF" else 1 for letter in spacing)


def _plain(lines: Iterable[str]) -> str:
    """With ordinary spaces, so that a log can be searched, and never two empty lines in a row."""
    text = "\n".join(printable(line).replace("\xa0", " ") for line in lines)
    return re.sub(r"\n{3,}", "\n\n", text).strip("\n")
