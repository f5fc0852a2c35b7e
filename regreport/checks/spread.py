"""Is the scatter equally wide everywhere, and does it matter?"""

import math

import numpy as np

from regreport.analysis.notices import notice
from regreport.answer.calibration import weights_to_try
from regreport.checks.assessment import (
    ALARM_P,
    Assessment,
    Checks,
    flagged,
    predicts,
    skipped,
    unassessable,
    unflagged,
)
from regreport.config import config_line
from regreport.findings import Finding
from regreport.model.study import Study
from regreport.stats import spread

MATERIAL_RATIO = 1.5  # of residual SDs, widest third to narrowest
MATERIAL_ERROR_CHANGE = 0.25
_LARGEST_RATIO_TOLD = 100


def assess(study: Study) -> Assessment:
    if reason := unassessable(study) or (None if study.fit.df_model else "no_predictors"):
        return skipped(reason, {"breusch_pagan": reason})
    trend = spread.breusch_pagan(study.fit)
    if trend is None:
        return skipped("equal_residuals", {"breusch_pagan": "equal_residuals"})
    checks: Checks = {"breusch_pagan": trend.test}
    patterns = [
        found for found in (trend, spread.flare(study.fit)) if found and (found.test.p_value or 0) < ALARM_P
    ]
    if patterns:
        return flagged(checks, _finding(study, max(pattern.ratio() for pattern in patterns)))
    change, _ = _consequence(study)
    if change > MATERIAL_ERROR_CHANGE:
        is_classical = study.inference.covariance.kind == "classical"
        return unflagged(study, checks, "unequal_variance.errors_differ", is_classical, change=change)
    wording = "weak" if (trend.test.p_value or 0) < study.inference.alpha else "none"
    return unflagged(study, checks, f"unequal_variance.{wording}", change=change)


def _finding(study: Study, ratio: float) -> Finding:
    change, flips = _consequence(study)
    is_material = ratio >= MATERIAL_RATIO or change > MATERIAL_ERROR_CHANGE
    size = "vast" if ratio > _LARGEST_RATIO_TOLD else "sized"
    facts = {"ratio": min(ratio, _LARGEST_RATIO_TOLD), "change": change}
    if study.plan.config.calibration and is_material:
        return notice(f"unequal_variance.{size}.predictions", "warning", weights_to_try(study), **facts)
    if study.inference.covariance.kind != "classical":
        if predicts(study) and ratio >= MATERIAL_RATIO:
            return notice(f"unequal_variance.{size}.predictions", "warning", **facts)
        return notice(f"unequal_variance.{size}.allowed_for", "note", **facts)
    robust = config_line("covariance", "HC3" if "HC3" in study.under else "HC1")
    if not is_material:
        return notice(
            "unequal_variance.slight_flips" if flips else "unequal_variance.slight", "note", **facts
        )
    return notice(f"unequal_variance.{size}.{'flips' if flips else 'holds'}", "warning", robust, **facts)


def _consequence(study: Study) -> tuple[float, bool]:
    """The most that a robust standard error differs from the classical one, and whether a verdict does."""
    classical = study.under["classical"].coefficients
    robust = (study.under.get("HC3") or study.under["HC1"]).coefficients
    changes = np.abs(robust.std_errors / classical.std_errors - 1)[study.slopes]
    alpha = study.inference.alpha
    flips = ((robust.p_values < alpha) != (classical.p_values < alpha)) & ~np.isnan(robust.p_values)
    largest = float(np.fmax.reduce(changes, initial=0))
    return math.ceil(round(largest * 100, 9)) / 100, bool(flips[study.slopes].any())  # "at most" rounds up
