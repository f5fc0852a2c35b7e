"""What a rule returns, and the forms of test that several rules share."""

from dataclasses import dataclass, field

from regreport.findings import LEVELS, Fact, Finding, Statement, state
from regreport.model.batch import Batch
from regreport.model.distributions import chi_squared_tail, f_tail
from regreport.model.study import Study
from regreport.results.checks import Check, Inflation, NotAssessed, Reason, Verdict

# Ten or so tests run on every fit. At this level, sound data trips one of them in about 1 report in 20.
ALARM_P = 0.005
FEW_ROWS = 30
FEWEST_DEGREES = 10  # of freedom in the residuals, for a passed test to count

Checks = dict[str, Check | Reason]  # by the name that results.json and checks.yaml give the test


@dataclass(frozen=True)
class Assessment:
    verdict: Verdict
    checks: dict[str, Check | NotAssessed]
    findings: list[Finding] = field(default_factory=list)
    inflation: list[Inflation] = field(default_factory=list)
    marked_rows: Batch | None = None  # the few that its findings speak of, for plots to name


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


def _records(checks: Checks) -> dict[str, Check | NotAssessed]:
    return {name: found if isinstance(found, Check) else NotAssessed(found) for name, found in checks.items()}


def unassessable(study: Study, needs_predictors: bool = False) -> Reason | None:
    if study.fit.is_perfect:
        return "perfect_fit"
    if study.fit.df_resid < 2:  # the residuals' pattern is then fixed by the predictors alone
        return "too_few_rows"
    if needs_predictors and not study.fit.df_model:
        return "no_predictors"
    return None


def variance_ratio(ss_gain: float, df: int, ss_left: float, df_left: int) -> Check:
    statistic = (ss_gain / df) / (ss_left / df_left)
    parts = {"ss_gain": ss_gain, "df": df, "ss_left": ss_left, "df_left": df_left}
    return Check(statistic, f_tail(statistic, df, df_left), parts)


def lagrange_multiplier(n: int, r_squared: float, df: int, **more: float) -> Check:
    r_squared = 0.0 if r_squared < 1e-20 else min(r_squared, 1.0)
    parts = {"n": n, "r_squared": r_squared, "df": df, **more}
    return Check(n * r_squared, chi_squared_tail(n * r_squared, df), parts)
