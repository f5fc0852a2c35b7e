"""The few lines that a run prints: page 1 as plain text, and then every finding in full."""

from collections.abc import Iterable, Iterator

from regreport.config import config_line
from regreport.errors import printable
from regreport.features.groups import presentation as groups
from regreport.features.groups.records import GroupIndex
from regreport.report.blocks import Block, Equation, Heading, Notice, Paragraph, Table, cell_text
from regreport.report.page_one.layout import summary
from regreport.report.wording import Wording
from regreport.report.writer import TextWriter, Writer, joined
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


def terminal_index(index: GroupIndex, wording: Wording) -> str:
    w = TextWriter(wording)
    page = groups.summary(w, index)
    lines = [*_lines(w, page.parts["review"]), page.headline, *_lines(w, page.parts["answer"])]
    for group in index.groups:
        verdict = "" if group.status == "no_criteria" else cell_text(groups.status(w, group))
        details = [group.headline, verdict, *map(w.finding_name, group.warnings), group.refusal]
        lines.append(f"  {group.group}: {'; '.join(filter(None, details))}")
    return _plain([*lines, *_lines(w, page.parts["criteria"])])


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
