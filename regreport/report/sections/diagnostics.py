"""Each assumption with its verdict and its reason, and what its slice's presentation.py adds."""

from dataclasses import replace
from types import ModuleType

from regreport import slices
from regreport.findings import Statement
from regreport.report.blocks import Heading, Notice, Paragraph, PicturePair
from regreport.report.sections.data import is_about_data
from regreport.report.writer import Blocks, Writer, joined, lesson_anchor
from regreport.results.checks import Check, NotAssessed, Topic

OWN_LESSONS = {"collinearity": "inflation"}  # of topics that store no test, where they go by another name


def section(w: Writer) -> Blocks:
    own_sections = dict(slices.of_checks("presentation"))
    topics = [topic for topic in w.results.verdicts if _applies(w, topic, own_sections.get(topic))]
    weighting = w.say("checks.weighted") if w.results.model.weights else ""
    caveats = _shared_caveats(w, topics)
    if preface := joined(weighting, *map(w.statement, caveats)):
        yield Paragraph(preface)
    for topic in topics:
        yield from _verdict(w, topic, caveats)
    yield from _other_findings(w, topics)
    residuals, quantiles = w.picture("residuals"), w.picture("qq")
    yield PicturePair([residuals, quantiles]) if residuals and quantiles else residuals or quantiles
    for topic in topics:
        if (own := own_sections.get(topic)) and hasattr(own, "blocks"):
            yield from own.blocks(w)


def _applies(w: Writer, topic: Topic, own: ModuleType | None) -> bool:
    return w.results.verdicts[topic].applies and (
        own is None or not hasattr(own, "applies") or own.applies(w)
    )


def _shared_caveats(w: Writer, topics: list[Topic]) -> list[Statement]:
    """What follows the first sentence of several verdicts, such as that the rows are few, is said once."""
    caveats = [statement for topic in topics for statement in w.results.verdicts[topic].statements[1:]]
    shared: list[Statement] = []
    for caveat in caveats:
        if caveats.count(caveat) > 1 and caveat not in shared:
            shared.append(caveat)
    return shared


def _verdict(w: Writer, topic: Topic, told: list[Statement]) -> Blocks:
    """Its mark links to the lesson of the test that raised a finding."""
    verdict = w.results.verdicts[topic]
    yield Heading(w.say(f"trust.topics.{topic}.title"), anchor=f"trust-{topic}")
    statements = [w.statement(each) for each in verdict.statements if each not in told]
    made = [name for name in verdict.checks if _is_significant(w.results.checks[name])]
    lessons = (f"#{lesson_anchor(f'checks.{name}')}" for name in made or [OWN_LESSONS.get(topic, topic)])
    # A note's suggestion, such as to declare the errors that are in use already, is left to the terminal.
    suggestion = None if verdict.status == "note" else verdict.suggestion
    yield Notice(replace(w.mark(verdict.status), address=next(lessons)), joined(*statements), suggestion)


def _is_significant(check: Check | NotAssessed) -> bool:
    return isinstance(check, Check) and bool(check.significant)


def _other_findings(w: Writer, topics: list[Topic]) -> Blocks:
    told = [statement for topic in topics for statement in w.results.verdicts[topic].statements]
    others = [
        finding
        for finding in w.results.findings
        if finding.statement not in told and not is_about_data(finding)
    ]
    if others:
        yield Heading(w.say("trust.other_findings"), anchor="trust-other")
        yield from map(w.notice, others)
