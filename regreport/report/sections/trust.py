"""Section 6: each assumption with its verdict, its plot and the checks behind it."""

from collections.abc import Iterable

from regreport.report.blocks import Cell, Heading, Notice, Paragraph
from regreport.report.sections import checks, influence
from regreport.report.sections.data import is_about_data
from regreport.report.writer import Blocks, Writer
from regreport.results.checks import Topic

PICTURES: dict[Topic, str] = {
    "linearity": "residuals",
    "equal_variance": "scale_location",
    "normality": "quantiles",
    "independence": "in_order",
    "influence": "leverage",
}


def section(w: Writer) -> Blocks:
    verdicts = w.results.verdicts
    yield w.paragraph("trust.intro")
    yield w.paragraph("checks.weighted") if w.results.model.weights else None
    rows: Iterable[list[Cell]] = (
        [w.say(f"trust.topics.{topic}.title"), w.say(f"trust.topics.{topic}.asks"), w.mark(verdict.status)]
        for topic, verdict in verdicts.items()
    )
    yield w.table(w.say("trust.caption"), "check question verdict", rows)
    for topic in verdicts:
        yield from _topic(w, topic)
    yield from _other_findings(w)


def _topic(w: Writer, topic: Topic) -> Blocks:
    verdict = w.results.verdicts[topic]
    yield Heading(w.say(f"trust.topics.{topic}.title"), is_major=True)
    if w.teaches and verdict.status != "not_assessed":
        yield w.paragraph(f"trust.topics.{topic}.why")
    yield Notice(
        w.mark(verdict.status), " ".join(map(w.wording.statement, verdict.statements)), verdict.suggestion
    )
    yield w.picture(PICTURES[topic]) if topic in PICTURES else None
    if topic == "collinearity":
        yield from influence.collinearity(w)
    elif topic == "influence":
        yield from influence.influential_rows(w)
    skipped = []
    for name in w.results.checks:
        if checks.TOPICS[name] == topic:
            yield checks.lesson(w, name)
            skipped.append(checks.excuse(w, name))
    if any(skipped) and verdict.status != "not_assessed":
        yield Paragraph(" ".join(filter(None, skipped)), small=True)


def _other_findings(w: Writer) -> Blocks:
    told = [statement for verdict in w.results.verdicts.values() for statement in verdict.statements]
    others = [
        finding
        for finding in w.results.findings
        if finding.statement not in told and not is_about_data(finding)
    ]
    if others:
        yield Heading(w.say("trust.other_findings"), is_major=True)
        yield from map(w.notice, others)
