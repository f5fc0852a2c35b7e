"""What a rule returns."""

from dataclasses import dataclass, field

from regreport.findings import LEVELS, Fact, Finding, Statement, state
from regreport.model.study import Study
from regreport.results.checks import Check, NotAssessed, Reason, Verdict
from regreport.stats.outcome import Outcome

# Ten or so tests run on every fit. At this level, sound data trips one of them in about 1 report in 20.
ALARM_P = 0.005
FEW_ROWS = 30
FEWEST_DEGREES = 10  # of freedom in the residuals, for a passed test to count

Checks = dict[str, Outcome | Reason]


@dataclass(frozen=True)
class Assessment:
    verdict: Verdict
    checks: dict[str, Check | NotAssessed]
    findings: list[Finding] = field(default_factory=list)


def skipped(reason: Reason, checks: Checks) -> Assessment:
    verdict = Verdict("not_assessed", [state(f"findings.not_assessed.{reason}")], None, list(checks))
    return Assessment(verdict, _records(checks))


def unflagged(study: Study, checks: Checks, key: str, in_doubt: bool = False, /, **facts: Fact) -> Assessment:
    """Nothing was found. That is "fine" only if the tests had a fair chance of finding something."""
    statements = [Statement(f"findings.{key}", facts)]
    is_powerless = bool(checks) and study.fit.df_resid < FEWEST_DEGREES
    if is_powerless:
        statements.append(state("findings.little_power.severe", count=study.fit.n, df=study.fit.df_resid))
    elif checks and study.fit.n < FEW_ROWS:
        statements.append(state("findings.little_power.mild", count=study.fit.n))
    verdict = Verdict("inconclusive" if is_powerless or in_doubt else "fine", statements, None, list(checks))
    return Assessment(verdict, _records(checks))


def flagged(checks: Checks, *findings: Finding) -> Assessment:
    gravest = max(findings, key=lambda finding: LEVELS.index(finding.level))
    statements = [finding.statement for finding in findings]
    verdict = Verdict(gravest.level, statements, gravest.suggestion, list(checks))
    return Assessment(verdict, _records(checks), list(findings))


def unassessable(study: Study) -> Reason | None:
    """With one residual degree of freedom, the residuals' pattern is fixed by the predictors alone."""
    return "perfect_fit" if study.fit.is_perfect else "too_few_rows" if study.fit.df_resid < 2 else None


def predicts(study: Study) -> bool:
    """Whether the report gives intervals for single rows, which robust errors do not mend."""
    config = study.plan.config
    return bool(config.predict.rows or config.predict.path or config.calibration)


def _records(checks: Checks) -> dict[str, Check | NotAssessed]:
    return {
        name: Check(found.statistic, found.p_value, found.parts)
        if isinstance(found, Outcome)
        else NotAssessed(found)
        for name, found in checks.items()
    }
