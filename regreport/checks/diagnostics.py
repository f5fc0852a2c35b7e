"""Run the checks of every slice, and give each fault one name."""

from collections.abc import Awaitable
from dataclasses import dataclass, replace
from typing import Any

from regreport import slices
from regreport.checks.assessment import Assessment, Pattern, verdict_of
from regreport.checks.context import CheckContext
from regreport.config import Config
from regreport.engine.tasks import start, together
from regreport.findings import Finding, state
from regreport.model.batch import Batch, join
from regreport.model.study import Study
from regreport.results.checks import Check, NotAssessed, Verdict

_ROWS_MARKED = 5


@dataclass(frozen=True)
class Diagnostics:
    """What all the slices found."""

    verdicts: dict[str, Verdict]  # by topic
    checks: dict[str, Check | NotAssessed]
    records: dict[str, Any]
    assumption_findings: list[Finding]  # behind the verdicts
    data_findings: list[Finding]  # of the slices that give no verdict
    marked_rows: list[Batch]


async def run_checks(
    study: Study, due: Awaitable[CheckContext], of_other_analyses: Awaitable[list[Pattern]]
) -> Diagnostics:
    """`assess` of each slice's rules.py, and `search` of its searches.py."""
    started = [(topic, start(rules.assess(study, due))) for topic, rules in slices.of_checks("rules")]
    patterns = [*await _patterns(await due), *await of_other_analyses]
    causes = [each for each in patterns if not _is_symptom(each.finding, patterns)]
    assessments = [(topic, _with_patterns(topic, await each, causes)) for topic, each in started]
    return Diagnostics(
        verdicts={topic: each.verdict for topic, each in assessments if topic and each.verdict},
        checks={
            name: _judged(study, check) for _, each in assessments for name, check in each.checks.items()
        },
        records={name: record for _, each in assessments for name, record in each.records.items()},
        assumption_findings=[finding for topic, each in assessments if topic for finding in each.findings],
        data_findings=[
            *(each.finding for each in causes if not each.topic),
            *(finding for topic, each in assessments if not topic for finding in each.findings),
        ],
        marked_rows=[each.marked_rows for _, each in assessments if each.marked_rows],
    )


def _judged(study: Study, check: Check | NotAssessed) -> Check | NotAssessed:
    if isinstance(check, NotAssessed) or check.p_value is None:
        return check
    return replace(check, significant=bool(check.p_value < study.inference.alpha))


async def _patterns(context: CheckContext) -> list[Pattern]:
    if not context.structure.is_usable:
        return []
    searching = slices.of_checks("searches")
    found = await together(searches.search(context) for _, searches in searching)
    return [
        replace(pattern, topic=pattern.topic or topic)
        for (topic, _), patterns in zip(searching, found, strict=True)
        for pattern in patterns
    ]


def _is_symptom(finding: Finding, patterns: list[Pattern]) -> bool:
    """It gives way only to a cause that the reader is warned of, or that is allowed for."""
    others = (each for each in patterns if each.finding is not finding)
    causes = (each for each in others if each.finding.level != "note" or each.is_allowed_for)
    return any(not set(cause.explains).isdisjoint(finding.kind.symptom_of) for cause in causes)


def _with_patterns(topic: str | None, assessment: Assessment, causes: list[Pattern]) -> Assessment:
    if assessment.verdict is None:
        return assessment
    own = [pattern for pattern in causes if pattern.topic == topic]
    kept = [each for each in assessment.findings if not _is_symptom(each, causes)]
    findings = [*(pattern.finding for pattern in own), *kept]
    if findings == assessment.findings:
        return assessment
    tests = assessment.verdict.checks
    if findings:
        verdict = verdict_of(findings, tests)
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
