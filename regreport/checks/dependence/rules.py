"""Related rows are a warning only if the standard errors do not allow for them."""

from collections.abc import Awaitable
from dataclasses import replace

from regreport import conclusion, thresholds
from regreport.checks.assessment import Assessment, Checks, flagged, skipped, unassessable, unflagged
from regreport.checks.context import CheckContext
from regreport.checks.dependence.candidates import Candidate, Groups, Regions, Series
from regreport.checks.dependence.statistics import lagged, serial_correlation_tests
from regreport.checks.targets import Target
from regreport.config import config_line
from regreport.engine.tasks import together
from regreport.findings import Fact, Finding, notice, overturning
from regreport.model.covariance.autoregressive import Autoregressive
from regreport.model.inference import Inference
from regreport.model.study import Study
from regreport.results.checks import Check, Reason

_TESTS = ("durbin_watson", "breusch_godfrey")


async def assess(study: Study, due: Awaitable[CheckContext]) -> Assessment:
    if reason := unassessable(study):
        return skipped(reason, dict.fromkeys(_TESTS, reason))
    checks = await _serial_tests(study, due)
    context = await due
    structure = context.structure
    if supported := await structure.supported:
        return flagged(checks, *await _findings(context, supported))

    groups = [each for each in await structure.candidates if isinstance(each, Groups)]
    if alike := [each for each in groups if each.evidence.is_notable]:
        strongest = max(alike, key=lambda each: (round(each.evidence.correlation, 9), each.column.name))
        return flagged(checks, notice("clustered_rows.kinds", "note", **_facts(strongest)))

    test = checks["breusch_godfrey"]
    if isinstance(test, Check):
        wording = "weak" if (test.p_value or 0) < context.inference.alpha else "none"
        key, correlation = f"serial_correlation.{wording}", test.parts["autocorrelation"]
        column = structure.timeline.column.name if structure.timeline else ""
        return unflagged(study, checks, key, correlation=correlation, column=column)
    if study.plan.clusters:
        return unflagged(study, checks, "clustered_rows.declared", columns=study.plan.clusters)
    if names := tuple(dict.fromkeys(each.column.name for each in await structure.candidates)):
        return unflagged(study, checks, "clustered_rows.none", columns=names)
    return skipped(test, checks)


async def _serial_tests(study: Study, due: Awaitable[CheckContext]) -> Checks:
    """On every row where the order is declared, and else on the rows that the series was judged on."""
    fit, sample = study.fit, study.sample
    if sample.has_strict_order:
        current = await fit.rows.gather(lambda batch: batch.residuals) / fit.sigma
        previous = lagged(current)
        inside = await fit.rows.sum(lambda batch: batch.coordinates(previous[batch.source.indices]))
        return serial_correlation_tests(fit, current, inside)
    structure = (await due).structure
    if structure.main_series:
        series = structure.main_series.sample.regression
        return serial_correlation_tests(fit, series.residuals, series.q.T @ lagged(series.residuals))
    reason: Reason = "no_declared_order"
    if structure.timeline and (structure.has_all_rows or not structure.timeline.is_series):
        reason = "too_few_rows" if structure.timeline.is_series and sample.order is None else "tied_order"
    return dict.fromkeys(_TESTS, reason)


async def _findings(context: CheckContext, supported: list[Candidate]) -> list[Finding]:
    """The structure that is allowed for, and the gravest that is not."""
    in_use = [each for each in supported if await _is_in_use(context.study, each)]
    others = await together(_not_allowed_for(context, each) for each in supported if each not in in_use)
    others.sort(key=lambda finding: (finding.level == "note", not finding.overturns))
    if not in_use:
        return others[:1]
    return [_allowed_for(context.study, in_use[0]), *(each for each in others[:1] if each.level != "note")]


async def _is_in_use(study: Study, candidate: Candidate) -> bool:
    if isinstance(study.estimator, Autoregressive) and study.plan.order_by:
        return isinstance(candidate, Series)
    return study.estimator is await candidate.estimator


def _facts(candidate: Candidate) -> dict[str, Fact]:
    column, evidence = candidate.column, candidate.evidence
    facts: dict[str, Fact] = {"column": column.name, "correlation": evidence.correlation}
    if isinstance(candidate, Series):
        return facts | {"lag": evidence.lag}
    if isinstance(candidate, Regions):
        return facts | {"north": candidate.north.name}
    return facts


def _allowed_for(study: Study, candidate: Candidate) -> Finding:
    facts, evidence = _facts(candidate), candidate.evidence
    wording = "allowed_for" if evidence.p_value < thresholds.ALARM_P else "precaution"
    if isinstance(candidate, Series):
        is_declarable = not study.plan.order_by and not candidate.timeline.part
        declaration = config_line("order_by", candidate.column.name) if is_declarable else None
        wording = "later_allowed_for" if evidence.lag > 1 else wording
        return notice(f"serial_correlation.{wording}", "note", declaration, **facts)
    facts["count"] = study.inference.covariance.facts["clusters"]
    if isinstance(candidate, Regions):
        return notice("clustered_rows.regions", "note", **facts)
    wording = "within_effect" if candidate.column.role == "category" else wording
    return notice(f"clustered_rows.{wording}", "note", config_line("cluster", candidate.column.name), **facts)


async def _not_allowed_for(context: CheckContext, candidate: Candidate) -> Finding:
    """Under `auto` the answer's interval is the widest already, but another predictor's may not be."""
    study, facts = context.study, _facts(candidate)
    allowing = await study.inference_under(await candidate.estimator)
    is_sure = candidate.evidence.p_value < thresholds.ALARM_P
    targets = [*context.targets, *(each for each in context.rivals if is_sure and _is_lost(each, allowing))]
    widenings = {target: _widening(target, context.inference, allowing) for target in targets}
    worst = max(widenings, key=widenings.__getitem__, default=None)
    tolerated = thresholds.MATERIAL_WIDENING
    if isinstance(candidate, Series) and "serial_correlation" in study.estimator.allows_for:
        tolerated **= 2  # two such estimators differ by chance

    code = "serial_correlation" if isinstance(candidate, Series) else "clustered_rows"
    kind = "regions_" if isinstance(candidate, Regions) else "later_" if candidate.evidence.lag > 1 else ""
    if worst is None or widenings[worst] < tolerated:
        return notice(f"{code}.{kind}slight", "note", **facts)
    facts |= {"factor": widenings[worst], "name": worst.label}
    if not isinstance(candidate, Series):
        facts["count"] = allowing.covariance.facts["clusters"]
    finding = notice(f"{code}.{kind}ignored", "warning", **facts)
    if not study.plan.clusters and study.plan.config.model.covariance != "auto":
        return replace(finding, suggestion=config_line("covariance", "auto"))
    if not isinstance(candidate, Groups):
        return finding
    finding = replace(finding, suggestion=config_line("cluster", candidate.column.name))
    return overturning(
        finding, any(_is_lost(target, allowing) for target in context.targets) and bool(study.plan.clusters)
    )


def _widening(target: Target, reported: Inference, allowing: Inference) -> float:
    """The factor on a target's standard error, as far as its interval grows by that too."""
    before, after = map(target.comparison.estimate_under, (reported, allowing))
    if not (before.std_error > 0 and after.std_error > 0):
        return 1.0
    margins = after.margin_of_error(reported.alpha) / before.margin_of_error(reported.alpha)
    return min(after.std_error / before.std_error, margins)


def _is_lost(target: Target, allowing: Inference) -> bool:
    after = target.comparison.estimate_under(allowing).conclusion(target.alpha)
    return target.is_clear and not conclusion.is_clear(after)
