"""Are the rows independent, or do they resemble their neighbours in time or the others of their group?"""

import numpy as np

from regreport.answer.stakes import Stake
from regreport.arrays import Floats
from regreport.checks import errors
from regreport.checks.assessment import (
    ALARM_P,
    Assessment,
    Checks,
    flagged,
    lagrange_multiplier,
    skipped,
    unassessable,
    unflagged,
)
from regreport.checks.auto import MATERIAL_WIDENING
from regreport.checks.groupings import Clustering
from regreport.checks.inquiry import Inquiry
from regreport.checks.regression import Estimate
from regreport.checks.timeline import Autocorrelation, Timeline
from regreport.config import config_line
from regreport.findings import Fact, Finding, notice, overturning
from regreport.model.covariance.autoregressive import Autoregressive
from regreport.model.covariance.clustered import Clustered
from regreport.model.fit import Fit
from regreport.results.checks import Check, Reason

_TESTS = ("durbin_watson", "breusch_godfrey")


async def assess(inquiry: Inquiry) -> Assessment:
    study, evidence = inquiry.study, inquiry.evidence
    if reason := unassessable(study):
        return skipped(reason, dict.fromkeys(_TESTS, reason))
    checks = await _serial_tests(inquiry)
    await inquiry.due_stakes
    if evidence.is_usable and evidence.autocorrelation and evidence.timeline:
        return flagged(checks, _serial_finding(inquiry, evidence.timeline, evidence.autocorrelation))
    if evidence.is_usable and evidence.clustering:
        return flagged(checks, _cluster_finding(inquiry, evidence.clustering))

    test = checks["breusch_godfrey"]
    if isinstance(test, Check):
        wording = "weak" if (test.p_value or 0) < study.inference.alpha else "none"
        key, correlation = f"serial_correlation.{wording}", test.parts["autocorrelation"]
        column = evidence.timeline.column.name if evidence.timeline else ""
        return unflagged(study, checks, key, correlation=correlation, column=column)
    if study.plan.clusters:
        return unflagged(study, checks, "clustered_rows.declared", columns=study.plan.clusters)
    if evidence.is_usable and (names := tuple(column.name for column in evidence.groupings)):
        return unflagged(study, checks, "clustered_rows.none", columns=names)
    return skipped(test, checks)


async def _serial_tests(inquiry: Inquiry) -> Checks:
    """On every row where the order is declared, and else on the excerpt."""
    fit, sample, evidence = inquiry.study.fit, inquiry.study.sample, inquiry.evidence
    if sample.has_strict_order:
        current = await fit.rows.gather(lambda batch: batch.residuals) / fit.sigma
        previous = _previous(current)
        inside = await fit.rows.sum(lambda batch: batch.coordinates(previous[batch.source.indices]))
        return _tests(fit, current, inside)
    if evidence.is_usable and evidence.series:
        current = evidence.series.residuals
        return _tests(fit, current, evidence.series.q.T @ _previous(current))
    reason: Reason = "no_declared_order"
    if evidence.timeline:
        reason = "too_few_rows" if evidence.timeline.is_series and sample.order is None else "tied_order"
    return dict.fromkeys(_TESTS, reason)


def _previous(residuals: Floats) -> Floats:
    return np.append(0.0, residuals[:-1])


def _tests(fit: Fit, residuals: Floats, previous_inside: Floats) -> Checks:
    """Durbin and Watson's, and Breusch and Godfrey's of order 1. Residuals are in units of σ."""
    ss, steps, previous = float(residuals @ residuals), np.diff(residuals), _previous(residuals)
    ss_differences = float(steps @ steps)
    parts = {"ss_differences": ss_differences * fit.ms_residual, "ss": ss * fit.ms_residual}
    overlap, size = float(previous @ residuals), float(previous @ previous)
    new = size - float(previous_inside @ previous_inside)
    gain = overlap**2 / new if new > 1e-12 * size else 0.0
    lagged = lagrange_multiplier(len(residuals), gain / ss, 1, autocorrelation=round(overlap / ss, 14))
    return {"durbin_watson": Check(ss_differences / ss, None, parts), "breusch_godfrey": lagged}


def _serial_finding(inquiry: Inquiry, timeline: Timeline, serial: Autocorrelation) -> Finding:
    study, name = inquiry.study, timeline.column.name
    facts: dict[str, Fact] = {"correlation": serial.correlation, "lag": serial.lag, "column": name}
    is_declared = study.sample.order is not None
    if isinstance(study.estimator, Autoregressive):
        wording = "later_allowed_for" if serial.lag > 1 else "allowed_for"
        if serial.p_value >= ALARM_P:
            wording = "precaution"
        declaration = None if is_declared or timeline.part else config_line("order_by", name)
        return notice(f"serial_correlation.{wording}", "note", declaration, **facts)

    def allowing(stake: Stake) -> Estimate:
        return errors.with_autocorrelation(inquiry.focused(stake).in_order(timeline.order))

    widening = _widening(inquiry, {stake: allowing(stake) for stake in inquiry.stakes})
    tolerated = MATERIAL_WIDENING
    if "serial_correlation" in study.estimator.allows_for:  # two such estimators differ by chance
        tolerated = MATERIAL_WIDENING**2
    if widening < tolerated:
        wording = "later_slight" if serial.lag > 1 else "slight"
        return notice(f"serial_correlation.{wording}", "note", **facts)
    suggestion = None if study.plan.clusters else config_line("covariance", "auto")
    wording = "later" if serial.lag > 1 else "ignored"
    return notice(f"serial_correlation.{wording}", "warning", suggestion, factor=widening, **facts)


def _cluster_finding(inquiry: Inquiry, found: Clustering) -> Finding:
    study, column = inquiry.study, found.column
    facts: dict[str, Fact] = {"column": column.name, "count": column.count, "correlation": found.correlation}
    declaration = config_line("cluster", column.name)
    if isinstance(study.estimator, Clustered) and not study.plan.clusters:
        wording = "allowed_for" if found.p_value < ALARM_P else "precaution"
        if column.role == "category":
            wording = "within_effect"
        return notice(f"clustered_rows.{wording}", "note", declaration, **facts)

    allowing = {stake: errors.with_groups(inquiry.focused(stake), column.codes) for stake in inquiry.stakes}
    widening = _widening(inquiry, allowing)
    if widening < MATERIAL_WIDENING:
        return notice("clustered_rows.slight", "note", **facts)
    if not study.plan.clusters:
        suggestion = config_line("covariance", "auto")
        return notice("clustered_rows.ignored", "warning", suggestion, factor=widening, **facts)
    finding = notice("clustered_rows.ignored", "warning", declaration, factor=widening, **facts)
    is_lost = any(stake.conclusion and each.p_value >= stake.alpha for stake, each in allowing.items())
    return overturning(finding, is_lost and inquiry.evidence.has_all_rows)


def _widening(inquiry: Inquiry, allowing: dict[Stake, Estimate]) -> float:
    """The most that allowing for the dependence multiplies a stake's reported standard error."""
    factors = [1.0]
    for stake, estimate in allowing.items():
        if stake.std_error > 0:
            over_classical = estimate.std_error / inquiry.focused(stake).classical.std_error
            factors.append(over_classical * stake.classical_error / stake.std_error)
    return max(factors)
