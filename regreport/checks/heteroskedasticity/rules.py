"""Unequal variance is a warning only if the standard errors or the predictions suffer from it."""

import math
from collections.abc import Awaitable
from dataclasses import dataclass

import numpy as np

from regreport import conclusion, thresholds
from regreport.arrays import Floats
from regreport.checks.assessment import Assessment, Checks, flagged, skipped, unassessable, unflagged
from regreport.checks.context import CheckContext
from regreport.checks.heteroskedasticity.statistics import (
    VariancePattern,
    breusch_pagan,
    flare,
    hidden_by_far_rows,
)
from regreport.config import config_line
from regreport.contrasts.response import describe_response
from regreport.findings import Finding, notice
from regreport.formula.evaluate import numbers
from regreport.formula.syntax import spell
from regreport.model.estimate import Estimate
from regreport.model.inference import Inference
from regreport.model.study import Study

_LARGEST_RATIO_TOLD = 100


async def assess(study: Study, due: Awaitable[CheckContext]) -> Assessment:
    if reason := unassessable(study, needs_predictors=True):
        return skipped(reason, {"breusch_pagan": reason})
    alternatives = study.alternatives
    trend = await breusch_pagan(study)
    if trend is None:
        return skipped("equal_residuals", {"breusch_pagan": "equal_residuals"})
    checks: Checks = {"breusch_pagan": trend.test}
    context = await due
    consequence = _consequence(context, await alternatives)

    if ratios := [pattern.ratio() for pattern in _patterns(context, trend) if pattern]:
        return flagged(checks, _finding(context, max(ratios), consequence))
    if _is_material_change(consequence.change):
        in_doubt = "heteroskedasticity" not in study.estimator.allows_for
        return unflagged(study, checks, "unequal_variance.errors_differ", in_doubt, change=consequence.change)
    wording = "weak" if (trend.test.p_value or 0) < context.inference.alpha else "none"
    return unflagged(study, checks, f"unequal_variance.{wording}", change=consequence.change)


def _patterns(context: CheckContext, trend: VariancePattern) -> list[VariancePattern | None]:
    found = [trend if (trend.test.p_value or 0) < thresholds.ALARM_P else None]
    if not context.structure.is_usable:
        return found
    found.append(flare(context.structure.regression))
    return found if any(found) else [hidden_by_far_rows(context.structure.regression)]


def _is_material_change(change: float) -> bool:
    """Of a standard error, as a share of it, in either direction."""
    return bool(abs(change) > thresholds.MATERIAL_WIDENING - 1)


@dataclass(frozen=True)
class _Consequence:
    estimator: str  # the robust one
    change: float  # the most that a slope's standard error differs from the classical one
    flips: bool  # a target's conclusion differs
    bears: bool  # or its standard error does, materially


def _consequence(context: CheckContext, alternatives: dict[str, Inference]) -> _Consequence:
    study = context.study
    inference = alternatives.get("HC3") or alternatives["HC1"]
    classical, robust = alternatives["classical"].coefficients, inference.coefficients
    changes = np.abs(robust.std_errors / classical.std_errors - 1)[study.slopes]
    largest = float(np.fmax.reduce(changes, initial=0))
    rounded_up = math.ceil(round(largest * 100, 9)) / 100  # the sentence says "at most"
    flips = widens = False
    for target in context.targets:
        if target.imputation:  # its jackknife allows for any spread
            continue
        (before,) = Estimate.each_of(alternatives["classical"].combinations(target.comparison.rows))
        (after,) = Estimate.each_of(inference.combinations(target.comparison.rows))
        flips |= conclusion.flips(before, after, target.alpha)
        widens |= _is_material_change(after.std_error / before.std_error - 1)
    return _Consequence(inference.estimator.name, rounded_up, flips, flips or widens)


def _finding(context: CheckContext, ratio: float, consequence: _Consequence) -> Finding:
    study = context.study
    is_material = ratio >= thresholds.MATERIAL_SD_RATIO or _is_material_change(consequence.change)
    key = "unequal_variance.vast" if ratio > _LARGEST_RATIO_TOLD else "unequal_variance.sized"
    facts = {"ratio": min(ratio, _LARGEST_RATIO_TOLD), "change": consequence.change}
    if study.plan.config.predict.periods and ratio >= thresholds.MATERIAL_SD_RATIO:  # it takes no weights
        return notice(f"{key}.forecast", "warning", **facts)
    if study.plan.config.calibration and is_material:
        return notice(f"{key}.predictions", "warning", weights_to_try(study), **facts)
    has_ranges_for_rows = context.predicts and describe_response(study.design).event is None
    spoils_ranges = has_ranges_for_rows and ratio >= thresholds.MATERIAL_SD_RATIO
    if spoils_ranges:
        facts |= _along_predictions(study)
    if "heteroskedasticity" in study.estimator.allows_for:
        if spoils_ranges:
            return notice(f"{key}.predictions", "warning", **facts)
        return notice(f"{key}.allowed_for", "note", **facts)
    if spoils_ranges and not consequence.bears:
        return notice(f"{key}.predictions", "warning", **facts)
    if not (is_material and consequence.bears):
        wording = "slight_flips" if consequence.flips else "slight"
        return notice(f"unequal_variance.{wording}", "note", **facts)
    outcome = "flips" if consequence.flips else "holds"
    return notice(f"{key}.{outcome}", "warning", config_line("covariance", consequence.estimator), **facts)


def _along_predictions(study: Study) -> dict[str, float]:
    """The `rise` or `fall` of the scatter from the lowest third of the fitted values to the highest."""
    rows = study.excerpt
    places = np.round((rows.fitted - rows.fitted.min()) / (np.ptp(rows.fitted) or 1), 9)  # ties stay together
    first, second = np.quantile(places, [1 / 3, 2 / 3])
    low, high = (float(np.std(rows.residuals[third])) for third in (places <= first, places >= second))
    if not min(low, high) or max(low, high) < thresholds.MATERIAL_SD_RATIO * min(low, high):
        return {}
    return {"rise": round(high / low, 1)} if high > low else {"fall": round(low / high, 1)}


def line_values(study: Study) -> Floats | None:
    return numbers(study.line_factor.node, study.excerpt.source.frame) if study.line_factor else None


def weights_to_try(study: Study) -> str | None:
    """Weights that make relative errors count alike. A blank would get an infinite one."""
    amounts = line_values(study)
    if study.plan.weights or amounts is None or not amounts.all():
        return None
    return config_line("weights", f"1 / {spell(study.design.formula.factors[0])}**2")
