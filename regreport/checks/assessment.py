"""What a rule returns, and the forms of test that several rules share."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from regreport import thresholds
from regreport.findings import LEVELS, Cause, Fact, Finding, Statement, state
from regreport.model.batch import Batch
from regreport.model.distributions import chi_squared_tail, f_tail
from regreport.model.study import Study
from regreport.results.checks import Check, NotAssessed, Reason, Verdict

Checks = dict[str, Check | Reason]  # by the name that results.json and the wording give the test


@dataclass(frozen=True)
class Assessment:
    verdict: Verdict | None  # None in a slice that tests no assumption
    checks: dict[str, Check | NotAssessed] = field(default_factory=dict)
    findings: list[Finding] = field(default_factory=list)
    records: dict[str, Any] = field(default_factory=dict)  # further fields of Results that it fills
    marked_rows: Batch | None = None  # the few that its findings speak of, for plots to name


@dataclass(frozen=True)
class Pattern:
    """A finding that no test of an assumption looks for."""

    finding: Finding
    explains: tuple[Cause, ...] = ()  # findings that are declared as symptoms of these give way to it
    rows: Batch | None = None  # that it speaks of, for plots to name
    topic: str | None = None  # whose verdict it joins, if not that of its own slice
    is_allowed_for: bool = False  # by the answer, so that a note is enough to explain its symptoms


def skipped(reason: Reason, checks: Checks) -> Assessment:
    """The assumption could not be examined."""
    verdict = Verdict("not_assessed", [state(f"findings.not_assessed.{reason}")], None, list(checks))
    applies = reason not in ("no_predictors", "saturated_model", "yes_or_no")
    return Assessment(replace(verdict, applies=applies), _records(checks))


def unflagged(study: Study, checks: Checks, key: str, in_doubt: bool = False, /, **facts: Fact) -> Assessment:
    """Nothing was found. That is "fine" only if the tests had a fair chance of finding something."""
    statements = [Statement(f"findings.{key}", facts)]
    is_powerless = bool(checks) and study.fit.df_resid < thresholds.FEW_RESIDUAL_DF
    if is_powerless:
        statements.append(state("findings.little_power.severe", count=study.fit.n, df=study.fit.df_resid))
    elif checks and study.fit.n < thresholds.FEW_ROWS:
        statements.append(state("findings.little_power.mild", count=study.fit.n))
    verdict = Verdict("inconclusive" if is_powerless or in_doubt else "fine", statements, None, list(checks))
    return Assessment(verdict, _records(checks))


def flagged(checks: Checks, *findings: Finding) -> Assessment:
    """Something was found."""
    return Assessment(verdict_of(findings, list(checks)), _records(checks), list(findings))


def verdict_of(findings: Sequence[Finding], tests: list[str]) -> Verdict:
    """It takes the level and the suggestion of the gravest finding."""
    gravest = max(findings, key=lambda finding: LEVELS.index(finding.level))
    return Verdict(gravest.level, [finding.statement for finding in findings], gravest.suggestion, tests)


def _records(checks: Checks) -> dict[str, Check | NotAssessed]:
    return {name: found if isinstance(found, Check) else NotAssessed(found) for name, found in checks.items()}


def unassessable(study: Study, needs_predictors: bool = False) -> Reason | None:
    """Why the residuals can show nothing, if they cannot."""
    if study.fit.is_perfect:
        return "perfect_fit"
    if study.fit.df_resid < 2:  # the residuals' pattern is then fixed by the predictors alone
        return "too_few_rows"
    if needs_predictors and not study.fit.df_model:
        return "no_predictors"
    return None


def variance_ratio(ss_gain: float, df: int, ss_left: float, df_left: int) -> Check:
    """F = (ss_gain / df) / (ss_left / df_left). Equals anova() of two nested fits."""
    statistic = (ss_gain / df) / (ss_left / df_left)
    parts = {"ss_gain": ss_gain, "df": df, "ss_left": ss_left, "df_left": df_left}
    return Check(statistic, f_tail(statistic, df, df_left), parts)


def lagrange_multiplier(n: int, r_squared: float, df: int, **more: float) -> Check:
    """The score test n·R² of an auxiliary regression, against χ²(df) (Engle 1984)."""
    r_squared = 0.0 if r_squared < 1e-20 else min(r_squared, 1.0)
    parts = {"n": n, "r_squared": r_squared, "df": df, **more}
    return Check(n * r_squared, chi_squared_tail(n * r_squared, df), parts)
