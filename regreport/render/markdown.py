"""Markdown for pull requests: no timestamp, no row-level data, and users' text inert."""

import re
from collections.abc import Iterable
from dataclasses import replace

from regreport.config import Config
from regreport.document import measure
from regreport.document.blocks import (
    Block,
    Bullets,
    Cell,
    Equation,
    Heading,
    Mark,
    Notice,
    Paragraph,
    Table,
    cell_text,
)
from regreport.document.masthead import title_of
from regreport.document.sections import changes as changes_section
from regreport.document.sections import groups, hypotheses, summary
from regreport.document.sections.model import coefficient_table
from regreport.document.shortlist import MOST_COEFFICIENTS, shortlist
from regreport.document.wording import Wording
from regreport.document.writer import Blocks, TextWriter, Writer, joined
from regreport.findings import Finding, RowNames, Statement
from regreport.results import Results
from regreport.results.record import Changes, GroupIndex

MOST_CHARACTERS = 59_000  # GitHub takes 65,536 in a comment
MOST_GROUPS = 200
MOST_NOTES = 20
ALLOWANCE = summary.Allowance(
    sentences=20, findings=20, criteria=40, terms=10, has_extras=True, lists_checks=True, merges_levels=False
)
MARKUP = re.compile(
    r"""[\\`|$]
    | (?<!\s)[*~] | [*~](?!\s)            # emphasis, unless it stands between spaces
    | (?<![^\W_])_ | _(?![^\W_])          # the same, unless it stands inside a word
    | (?<=\])\( | \[(?=\^)                # a link or a footnote
    | ^[-+](?!\w) | ^[=\#>\[] | \#$       # a list, rule, heading or quotation""",
    re.VERBOSE,
)
LIST_NUMBER = re.compile(r"^(\d+)([.)])(?= |$)")
# GitHub links mentions, issues, addresses and emoji even when escaped; an invisible joiner stops it.
LINKABLE = re.compile(r"(?<=[@#])(?=\S)|(?<=:)(?=//|[\w+-]+:)|(?<=www)(?=\.)|(?<=gh)(?=-\d)", re.IGNORECASE)
JOINER = "\u2060"


def summary_markdown(results: Results, wording: Wording) -> str:
    findings = [_without_row_names(finding, wording) for finding in results.findings]
    w = Writer(replace(results, findings=findings), wording)
    return _document(w, title_of(w, results.config), _summary(w), results.provenance.fingerprint)


def changes_markdown(changes: Changes, wording: Wording) -> str:
    w = TextWriter(wording)
    return _document(w, w.say("common.sections.changes"), changes_section.details(w, changes))


def index_markdown(index: GroupIndex, config: Config, wording: Wording) -> str:
    """Why a group was refused is left to index.html, since the message may quote a row."""
    w, shown = TextWriter(wording), index.groups
    if len(shown) > MOST_GROUPS:
        by_urgency = sorted(shown, key=lambda g: (g.status not in ("failed", "refused"), not g.warnings))
        shown = by_urgency[:MOST_GROUPS]
    blocks: list[Block] = [groups.overview(w, index), groups.table(w, shown)]
    if len(shown) < len(index.groups):
        blocks.append(w.paragraph("groups.cut", shown=len(shown), total=len(index.groups)))
    if any(group.refusal for group in index.groups):
        blocks.append(w.paragraph("groups.see_index"))
    return _document(w, title_of(w, config), blocks, index.fingerprint)


def inert(text: str, most_em: float = 600) -> str:
    """The text on one line, meaning nothing to GitHub but itself."""
    text = "".join(c if c.isprintable() or c == "\xa0" else " " for c in text)
    text = LINKABLE.sub(JOINER, measure.clipped(text, most_em))
    text = re.sub(r"&(?=\S+;)", "&amp;", text)
    text = MARKUP.sub(r"\\\g<0>", re.sub(r"<(?=[^\s=])", "&lt;", text))
    return LIST_NUMBER.sub(r"\1\\\2", text)


def _without_row_names(finding: Finding, wording: Wording) -> Finding:
    withheld = wording.say("common.withheld")
    facts = {
        name: withheld if isinstance(fact, RowNames) else fact
        for name, fact in finding.statement.facts.items()
    }
    return replace(finding, statement=Statement(finding.statement.key, facts))


def _summary(w: Writer) -> Blocks:
    results = w.results
    yield from summary.statements(w, ALLOWANCE, stands_alone=False)
    if results.changes:
        yield Heading(w.say("common.sections.changes"))
        yield from changes_section.section(w)
    yield Heading(w.say("model.coefficients.caption"))
    shown = shortlist(results.coefficients, MOST_COEFFICIENTS)
    yield coefficient_table(
        w, shown, "", w.errors_note(), w.shortlisted(len(shown), len(results.coefficients))
    )
    if results.hypotheses:
        yield Heading(w.say("chance.hypotheses.title"))
        yield hypotheses.answers(w)
    if notes := [finding for finding in results.findings if finding.level == "note"]:
        yield Heading(w.say("summary.notes"))
        yield Bullets([Paragraph(w.wording.statement(note.statement)) for note in notes[:MOST_NOTES]])


def _document(
    w: TextWriter, title: str, blocks: Iterable[Block | None], fingerprint: str | None = None
) -> str:
    head = f"<!-- regreport-fingerprint: {fingerprint} -->\n" if fingerprint else ""
    body = "\n\n".join([f"{head}## {inert(title, 100)}", *(_block(w, block) for block in blocks if block)])
    if len(body) > MOST_CHARACTERS:
        body = body[:MOST_CHARACTERS].rpartition("\n")[0].rstrip() + "\n\n" + inert(w.say("common.cut_short"))
    foot = f"\n\n{inert(w.say('audit.entries.fingerprint'))}: `{fingerprint}`" if fingerprint else ""
    return body + foot + "\n"


def _block(w: TextWriter, block: Block) -> str:
    match block:
        case Heading(text):
            return f"### {inert(text)}"
        case Paragraph(text, lead):
            return joined(_bold(lead), inert(text))
        case Bullets(items):
            return "\n".join(f"- {_block(w, item)}" for item in items)
        case Notice(mark, text, suggestion):
            advice = f" {inert(w.say('common.try'))} {_code(suggestion)}" if suggestion else ""
            return f"> {_bold(w.say('common.lead', title=mark.text))} {inert(text)}{advice}"
        case Equation(text):
            return f"> {inert(text)}"
        case Table():
            return _table(block)
    raise TypeError(f"{type(block).__name__} has no Markdown form")


def _table(table: Table) -> str:
    def cell(content: Cell) -> str:
        is_alarm = isinstance(content, Mark) and content.status in ("warning", "serious")
        return _bold(cell_text(content)) if is_alarm else inert(cell_text(content), 80)

    rule = ["---:" if align == "r" else "---" for align in table.align]
    lines = [list(map(cell, table.head)), rule, *(list(map(cell, row)) for row in table.rows)]
    grid = "\n".join(f"| {' | '.join(line)} |" for line in lines)
    return "\n\n".join(filter(None, [_bold(table.caption), grid, inert(table.note)]))


def _bold(text: str) -> str:
    return f"**{inert(text).strip()}**" if text.strip() else ""


def _code(text: str) -> str:
    line = " ".join("".join(c if c.isprintable() else " " for c in text).split())
    fence = "`" * (max(map(len, re.findall("`+", line)), default=0) + 1)
    return f"{fence} {line} {fence}" if "`" in line else f"`{line}`"
