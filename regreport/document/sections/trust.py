"""Section 6: each assumption with its verdict, its plot and the checks behind it."""

from collections.abc import Iterable

from regreport.document.blocks import Block, Cell, Heading, Notice, Paragraph
from regreport.document.sections import influence
from regreport.document.sections.data import is_about_data
from regreport.document.writer import Blocks, Writer
from regreport.findings import Fact
from regreport.results.checks import Check, NotAssessed, Topic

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
    excuses = []
    for name in verdict.checks:
        match w.results.checks[name]:
            case Check() as check:
                yield _lesson(w, f"checks.{name}", check, verdict.status in ("fine", "inconclusive"))
            case NotAssessed(reason):
                excuses.append(w.say(f"checks.not_assessed.{reason}", test=w.say(f"checks.{name}.name")))
    if excuses and verdict.status != "not_assessed":
        yield Paragraph(" ".join(excuses), small=True)


def _lesson(w: Writer, key: str, check: Check, is_unflagged: bool) -> Block:
    p = check.p_value
    test: dict[str, Fact] = {} if p is None else {"p": p, "chance": w.chance(p)}
    meaning = [w.say(f"{key}.meaning", statistic=check.statistic, **test, **check.parts)]
    if is_unflagged and p is not None and p < w.wording.alpha and w.wording.has(f"{key}.overruled"):
        meaning.append(w.say(f"{key}.overruled"))
    formula, arithmetic = w.wording.notation(f"{key}.formula"), w.wording.notation(f"{key}.arithmetic")
    symbol = formula.partition(" = ")[0]
    worked = w.work(symbol, arithmetic, check.statistic, sse=w.results.fit.ss_residual, **check.parts)
    return w.lesson(key, [formula], [worked], meaning)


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
