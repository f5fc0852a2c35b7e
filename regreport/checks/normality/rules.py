"""Errors that are not normal are a warning only with few rows, or for predictions."""

from collections.abc import Awaitable

import numpy as np

from regreport import thresholds
from regreport.checks.assessment import Assessment, Checks, flagged, skipped, unassessable, unflagged
from regreport.checks.context import CheckContext, is_curved, with_log_response
from regreport.checks.normality.statistics import jarque_bera, shapiro_wilk
from regreport.findings import Fact, Finding, notice
from regreport.model.study import Study
from regreport.results.checks import Check, Reason


async def assess(study: Study, due: Awaitable[CheckContext]) -> Assessment:
    if reason := unassessable(study):
        return _skipped(reason)
    if study.fit.n < 4:
        return _skipped("too_few_rows")
    moments = await jarque_bera(study)
    if moments is None:
        return _skipped("equal_residuals")
    test = moments
    checks: Checks = {"jarque_bera": moments, "shapiro_wilk": "too_many_rows"}
    if study.fit.n <= thresholds.SHAPIRO_WILK_MOST_ROWS:
        test = checks["shapiro_wilk"] = shapiro_wilk(study.excerpt.residuals)
    if study.design.y.is_binary:
        return skipped("yes_or_no", checks)
    if (test.p_value or 0) < thresholds.ALARM_P:
        return flagged(checks, await _finding(await due, moments))
    is_tripped = min(test.p_value or 0, moments.p_value or 0) < 1 - study.plan.config.model.confidence
    return unflagged(study, checks, "non_normal.weak" if is_tripped else "non_normal.none")


def _skipped(reason: Reason) -> Assessment:
    return skipped(reason, {"jarque_bera": reason, "shapiro_wilk": reason})


async def _finding(context: CheckContext, moments: Check) -> Finding:
    study = context.study
    skewness, kurtosis = moments.parts["skewness"], moments.parts["excess_kurtosis"]
    facts: dict[str, Fact] = {"skewness": skewness, "kurtosis": kurtosis, "count": study.fit.n}
    if abs(skewness) < thresholds.MATERIAL_SKEWNESS and kurtosis < thresholds.MATERIAL_KURTOSIS:
        return notice("non_normal.slight", "note", **facts)
    facts["shape"] = _shape(skewness)
    if await _is_down_to_outliers(study, kurtosis):
        return notice("non_normal.outliers", "note", **facts)
    has_few_rows = study.fit.df_resid < max(
        thresholds.ROWS_FOR_AVERAGING,
        thresholds.ROWS_PER_SQUARED_SKEWNESS * (skewness * _imbalance(context)) ** 2,
    )
    if has_few_rows and (context.predicts or study.plan.config.criteria or _is_borderline(context)):
        return notice("non_normal.few_rows", "warning", _log_response(context, skewness), **facts)
    if context.predicts:
        return notice("non_normal.predictions", "warning", _log_response(context, skewness), **facts)
    wording = "far_from_borderline" if has_few_rows else "many_rows"
    return notice(f"non_normal.{wording}", "note", **facts)


def _shape(skewness: float) -> str:
    """In what way the residuals are far from normal."""
    if abs(skewness) < thresholds.MATERIAL_SKEWNESS:
        return "heavy_tails"
    return "skewed_up" if skewness > 0 else "skewed_down"


def _imbalance(context: CheckContext) -> float:
    """√n·Σa³ / (Σa²)^1.5 of a target's row weights: its skewness over a mean's, 0 for equal groups."""
    if not context.structure.is_usable:
        return 1.0
    weights = (context.focused(target).focus for target in context.targets)
    return max((abs(float(np.mean(a**3) / np.mean(a**2) ** 1.5)) for a in weights), default=1.0)


def _is_borderline(context: CheckContext) -> bool:
    for target in context.targets:
        p_value = target.estimate.p_value
        if target.alpha / thresholds.BORDERLINE < p_value < target.alpha * thresholds.BORDERLINE:
            return True
    return False


async def _is_down_to_outliers(study: Study, excess_kurtosis: float) -> bool:
    """Whether one or two rows hold nine tenths of the residuals' fourth powers."""
    fit, outliers = study.fit, await study.influence.outliers
    if not 0 < outliers.count <= thresholds.MOST_STRAY_OUTLIERS:
        return False
    squares = outliers.rows.residuals**2 * (fit.n / fit.ss_residual)
    return bool(squares @ squares > thresholds.STRAY_OUTLIERS_SHARE * fit.n * (excess_kurtosis + 3))


def _log_response(context: CheckContext, skewness: float) -> str | None:
    """If a logarithm would leave the residuals about symmetric, and no bend."""
    logged = with_log_response(context) if skewness > 0 else None
    if logged is None:
        return None
    z = logged.fit.residuals / logged.fit.residuals.std()
    is_cured = (
        abs(np.mean(z**3)) < thresholds.MATERIAL_SKEWNESS and np.mean(z**4) - 3 < thresholds.MATERIAL_KURTOSIS
    )
    return logged.suggestion if is_cured and not is_curved(logged.fit) else None
