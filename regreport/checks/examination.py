"""Run every check, and give each fault one name."""

from collections.abc import Callable, Coroutine
from dataclasses import replace
from typing import Any

from regreport.checks import (
    bounds,
    codes,
    collinearity,
    duplicates,
    independence,
    influence,
    linearity,
    normality,
    other_orders,
    outlier_groups,
    over_time,
    overlap,
    spread,
    within_groups,
)
from regreport.checks.assessment import Assessment, flagged
from regreport.checks.inquiry import Inquiry, Pattern
from regreport.config import Config
from regreport.engine.tasks import start
from regreport.findings import Finding, state
from regreport.model.batch import join
from regreport.results.checks import Topic, Verdict

RULES: dict[Topic, Callable[[Inquiry], Coroutine[Any, Any, Assessment]]] = {
    "linearity": linearity.assess,
    "equal_variance": spread.assess,
    "normality": normality.assess,
    "independence": independence.assess,
    "collinearity": collinearity.assess,
    "influence": influence.assess,
}
SEARCHES = (
    over_time.patterns,
    other_orders.patterns,
    within_groups.patterns,
    outlier_groups.patterns,
    codes.patterns,
    overlap.patterns,
    bounds.patterns,
)
_ROWS_MARKED = 5


async def examine(inquiry: Inquiry) -> dict[Topic, Assessment]:
    due = {topic: start(assess(inquiry)) for topic, assess in RULES.items()}
    patterns: list[Pattern] = []
    if inquiry.evidence.is_usable:
        patterns += await duplicates.patterns(inquiry)
        await inquiry.due_stakes
        patterns += [pattern for search in SEARCHES for pattern in search(inquiry)]
    causes = _causes(patterns)
    return {topic: _with_patterns(topic, await assessment, causes) for topic, assessment in due.items()}


def _causes(patterns: list[Pattern]) -> list[Pattern]:
    """Without those that are symptoms of another. Of two that explain each other, the first stands."""
    causes: list[Pattern] = []
    for pattern in patterns:
        if not any(pattern.finding.code in cause.explains for cause in causes):
            causes = [cause for cause in causes if cause.finding.code not in pattern.explains]
            causes.append(pattern)
    return causes


def _with_patterns(topic: Topic, assessment: Assessment, causes: list[Pattern]) -> Assessment:
    own = [pattern for pattern in causes if pattern.topic == topic]
    # A warning gives way only to a cause that the reader is warned of.
    explained = {code for cause in causes if cause.finding.level != "note" for code in cause.explains}
    kept = [finding for finding in assessment.findings if finding.code not in explained]
    findings = [*(pattern.finding for pattern in own), *kept]
    if findings == assessment.findings:
        return assessment
    tests = assessment.verdict.checks
    if findings:
        verdict = replace(flagged({}, *findings).verdict, checks=tests)
    else:
        verdict = Verdict("note", [state("findings.not_assessed.explained")], None, tests)
    marked = [pattern.rows.take(slice(_ROWS_MARKED)) for pattern in own if pattern.rows]
    return replace(
        assessment,
        verdict=verdict,
        findings=findings,
        marked_rows=join(marked) if marked else assessment.marked_rows,
    )


def with_acceptances(findings: list[Finding], config: Config) -> list[Finding]:
    reasons = {each.finding: each.reason for each in config.accept}
    return [
        each if each.level == "note" else replace(each, accepted=reasons.get(each.code)) for each in findings
    ]
