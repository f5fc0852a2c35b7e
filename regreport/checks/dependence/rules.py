"""Related rows are a warning only if the standard errors do not allow for them."""

from collections.abc import Awaitable

from regreport import thresholds
from regreport.checks.assessment import Assessment, Checks, flagged, skipped, unassessable, unflagged
from regreport.checks.context import CheckContext
from regreport.checks.dependence.clustering import Clustering
from regreport.checks.dependence.statistics import Autocorrelation, Timeline, lagged, serial_correlation_tests
from regreport.checks.regression import autoregressive_estimate, clustered_estimate
from regreport.checks.targets import Target
from regreport.config import config_line
from regreport.findings import Fact, Finding, notice, overturning
from regreport.model.covariance.autoregressive import Autoregressive
from regreport.model.covariance.clustered import Clustered
from regreport.model.estimate import Estimate
from regreport.model.study import Study
from regreport.results.checks import Check, Reason

_TESTS = ("durbin_watson", "breusch_godfrey")


async def assess(study: Study, due: Awaitable[CheckContext]) -> Assessment:
    if reason := unassessable(study):
        return skipped(reason, dict.fromkeys(_TESTS, reason))
    checks = await _serial_tests(study, due)
    context = await due
    structure = context.structure
    if structure.is_usable and structure.autocorrelation and structure.timeline:
        return flagged(checks, _serial_finding(context, structure.timeline, structure.autocorrelation))
    if structure.is_usable and structure.clustering:
        return flagged(checks, _cluster_finding(context, structure.clustering))

    test = checks["breusch_godfrey"]
    if isinstance(test, Check):
        wording = "weak" if (test.p_value or 0) < context.inference.alpha else "none"
        key, correlation = f"serial_correlation.{wording}", test.parts["autocorrelation"]
        column = structure.timeline.column.name if structure.timeline else ""
        return unflagged(study, checks, key, correlation=correlation, column=column)
    if study.plan.clusters:
        return unflagged(study, checks, "clustered_rows.declared", columns=study.plan.clusters)
    if structure.is_usable and (names := tuple(column.name for column in structure.groupings)):
        return unflagged(study, checks, "clustered_rows.none", columns=names)
    return skipped(test, checks)


async def _serial_tests(study: Study, due: Awaitable[CheckContext]) -> Checks:
    """On every row where the order is declared, and else on the excerpt."""
    fit, sample = study.fit, study.sample
    if sample.has_strict_order:
        current = await fit.rows.gather(lambda batch: batch.residuals) / fit.sigma
        previous = lagged(current)
        inside = await fit.rows.sum(lambda batch: batch.coordinates(previous[batch.source.indices]))
        return serial_correlation_tests(fit, current, inside)
    structure = (await due).structure
    if structure.is_usable and structure.series:
        current = structure.series.residuals
        return serial_correlation_tests(fit, current, structure.series.q.T @ lagged(current))
    reason: Reason = "no_declared_order"
    if structure.timeline:
        reason = "too_few_rows" if structure.timeline.is_series and sample.order is None else "tied_order"
    return dict.fromkeys(_TESTS, reason)


def _serial_finding(context: CheckContext, timeline: Timeline, serial: Autocorrelation) -> Finding:
    study, name = context.study, timeline.column.name
    facts: dict[str, Fact] = {"correlation": serial.correlation, "lag": serial.lag, "column": name}
    is_declared = study.sample.order is not None
    if isinstance(study.estimator, Autoregressive):
        wording = "later_allowed_for" if serial.lag > 1 else "allowed_for"
        if serial.p_value >= thresholds.ALARM_P:
            wording = "precaution"
        declaration = None if is_declared or timeline.part else config_line("order_by", name)
        return notice(f"serial_correlation.{wording}", "note", declaration, **facts)

    def allowing(target: Target) -> Estimate:
        return autoregressive_estimate(context.focused(target).in_order(timeline.order))

    widening = _widening(context, {target: allowing(target) for target in context.targets})
    tolerated = thresholds.MATERIAL_WIDENING
    if "serial_correlation" in study.estimator.allows_for:  # two such estimators differ by chance
        tolerated = thresholds.MATERIAL_WIDENING**2
    if widening < tolerated:
        wording = "later_slight" if serial.lag > 1 else "slight"
        return notice(f"serial_correlation.{wording}", "note", **facts)
    suggestion = None if study.plan.clusters else config_line("covariance", "auto")
    wording = "later" if serial.lag > 1 else "ignored"
    return notice(f"serial_correlation.{wording}", "warning", suggestion, factor=widening, **facts)


def _cluster_finding(context: CheckContext, found: Clustering) -> Finding:
    study, column = context.study, found.column
    facts: dict[str, Fact] = {"column": column.name, "count": column.count, "correlation": found.correlation}
    declaration = config_line("cluster", column.name)
    if isinstance(study.estimator, Clustered) and not study.plan.clusters:
        wording = "allowed_for" if found.p_value < thresholds.ALARM_P else "precaution"
        if column.role == "category":
            wording = "within_effect"
        return notice(f"clustered_rows.{wording}", "note", declaration, **facts)

    allowing = {
        target: clustered_estimate(context.focused(target), column.codes) for target in context.targets
    }
    widening = _widening(context, allowing)
    if widening < thresholds.MATERIAL_WIDENING:
        return notice("clustered_rows.slight", "note", **facts)
    if not study.plan.clusters:
        suggestion = config_line("covariance", "auto")
        return notice("clustered_rows.ignored", "warning", suggestion, factor=widening, **facts)
    finding = notice("clustered_rows.ignored", "warning", declaration, factor=widening, **facts)
    is_lost = any(target.is_clear and each.p_value >= target.alpha for target, each in allowing.items())
    return overturning(finding, is_lost and context.structure.has_all_rows)


def _widening(context: CheckContext, allowing: dict[Target, Estimate]) -> float:
    """The most that allowing for the dependence multiplies a target's reported standard error."""
    factors = [1.0]
    for target, estimate in allowing.items():
        if target.std_error > 0:
            over_classical = estimate.std_error / context.focused(target).classical.std_error
            factors.append(over_classical * target.classical_error / target.std_error)
    return max(factors)
