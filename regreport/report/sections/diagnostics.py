"""Each assumption with its verdict, what its slice's presentation.py adds, and the lessons of its tests."""

from dataclasses import replace
from types import ModuleType

from regreport import slices
from regreport.findings import Statement
from regreport.report.blocks import Cell, Heading, Notice, Paragraph, Table, Text
from regreport.report.sections.data import is_about_data
from regreport.report.writer import Blocks, Writer, joined
from regreport.results.checks import NotAssessed, Topic


def section(w: Writer) -> Blocks:
    own_sections = dict(slices.of_checks("presentation"))
    topics = [topic for topic in w.results.verdicts if _applies(w, own_sections.get(topic))]
    weighting = w.say("checks.weighted") if w.results.model.weights else ""
    caveats = _shared_caveats(w, topics)
    yield Paragraph(joined(w.say("trust.intro"), weighting, *map(w.wording.statement, caveats)))
    yield _overview(w, topics)
    for topic in topics:
        yield from _topic(w, topic, own_sections.get(topic), caveats)
    yield from _other_findings(w, topics)


def _applies(w: Writer, own: ModuleType | None) -> bool:
    return own is None or not hasattr(own, "applies") or own.applies(w)


def _shared_caveats(w: Writer, topics: list[Topic]) -> list[Statement]:
    """What follows the first sentence of several verdicts, such as that the rows are few, is said once."""
    caveats = [statement for topic in topics for statement in w.results.verdicts[topic].statements[1:]]
    shared: list[Statement] = []
    for caveat in caveats:
        if caveats.count(caveat) > 1 and caveat not in shared:
            shared.append(caveat)
    return shared


def _overview(w: Writer, topics: list[Topic]) -> Table:
    rows: list[list[Cell]] = []
    for topic in topics:
        verdict = replace(w.mark(w.results.verdicts[topic].status), address=f"#trust-{topic}")
        rows.append([w.say(f"trust.topics.{topic}.title"), w.say(f"trust.topics.{topic}.asks"), verdict])
    return w.table(w.say("trust.caption"), [Text("check"), Text("question"), Text("verdict")], rows)


def _topic(w: Writer, topic: Topic, own: ModuleType | None, told: list[Statement]) -> Blocks:
    verdict = w.results.verdicts[topic]
    is_assessed = verdict.status != "not_assessed"
    yield Heading(w.say(f"trust.topics.{topic}.title"), is_major=True, anchor=f"trust-{topic}")
    if w.teaches and is_assessed:
        yield w.paragraph(f"trust.topics.{topic}.why")
    statements = [w.wording.statement(each) for each in verdict.statements if each not in told]
    yield Notice(w.mark(verdict.status), joined(*statements), verdict.suggestion)
    if own:
        yield from own.blocks(w)
    excuses = []
    for name in verdict.checks:
        match w.results.checks[name]:
            case NotAssessed(reason):
                excuses.append(w.say(f"checks.not_assessed.{reason}", test=w.say(f"checks.{name}.name")))
    if excuses and is_assessed:
        yield Paragraph(joined(*excuses), small=True)


def _other_findings(w: Writer, topics: list[Topic]) -> Blocks:
    told = [statement for topic in topics for statement in w.results.verdicts[topic].statements]
    others = [
        finding
        for finding in w.results.findings
        if finding.statement not in told and not is_about_data(finding)
    ]
    if others:
        yield Heading(w.say("trust.other_findings"), is_major=True, anchor="trust-other")
        yield from map(w.notice, others)
