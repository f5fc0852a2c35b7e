"""Does each residual resemble those before it? Asked only where an order is declared."""

import numpy as np

from regreport.arrays import Floats
from regreport.checks.assessment import (
    ALARM_P,
    FEW_ROWS,
    Assessment,
    Checks,
    flagged,
    lagrange_multiplier,
    skipped,
    unassessable,
    unflagged,
)
from regreport.config import config_line
from regreport.findings import Finding, notice
from regreport.model.covariance.newey_west import NeweyWest, default_lags
from regreport.model.distributions import chi_squared_tail
from regreport.model.fit import Fit
from regreport.model.study import Study
from regreport.results.checks import Check, Reason

MATERIAL_CORRELATION = 0.2
MOST_LAGS = 12
PERSISTENT_CORRELATION = 0.8  # HAC errors are themselves too small from about here


async def assess(study: Study) -> Assessment:
    if reason := _obstacle(study):
        return skipped(reason, {"durbin_watson": reason, "breusch_godfrey": reason})
    fit = study.fit
    residuals = await fit.rows.gather(lambda batch: batch.residuals)
    test = await breusch_godfrey(fit, residuals)
    checks: Checks = {"durbin_watson": durbin_watson(fit, residuals), "breusch_godfrey": test}
    correlation, p_value = test.parts["autocorrelation"], test.p_value or 0
    if p_value < ALARM_P:
        return flagged(checks, _finding(study, correlation))
    if later := _later_link(study, residuals):
        return flagged(checks, later)
    wording = "weak" if p_value < study.inference.alpha else "none"
    return unflagged(study, checks, f"serial_correlation.{wording}", correlation=correlation)


def _obstacle(study: Study) -> Reason | None:
    if study.sample.order is None:
        return "no_declared_order"
    return unassessable(study) or (None if study.sample.has_strict_order else "tied_order")


def durbin_watson(fit: Fit, residuals: Floats) -> Check:
    steps = np.diff(residuals)
    parts = {"ss_differences": float(steps @ steps), "ss": fit.ss_residual}
    return Check(parts["ss_differences"] / fit.ss_residual, None, parts)


async def breusch_godfrey(fit: Fit, residuals: Floats) -> Check:
    """Order 1, with 0 for the residual before the first."""
    current = residuals / fit.sigma
    previous = np.append(0.0, current[:-1])
    inside = await fit.rows.sum(lambda batch: batch.coordinates(previous[batch.source.indices]))
    overlap, size = float(previous @ current), float(previous @ previous)
    new = size - float(inside @ inside)
    gain = overlap**2 / new if new > 1e-12 * size else 0.0
    autocorrelation = round(overlap / fit.df_resid, 14)
    return lagrange_multiplier(fit.n, gain / fit.df_resid, 1, autocorrelation=autocorrelation)


def _later_link(study: Study, residuals: Floats) -> Finding | None:
    """Neighbours can be unrelated while rows two or four apart are not, as in quarterly data."""
    fit, estimator = study.fit, study.estimator
    if fit.n < FEW_ROWS:
        return None
    lags = range(2, min(default_lags(fit.n), MOST_LAGS) + 1)
    correlations = {lag: float(residuals[lag:] @ residuals[:-lag]) / fit.ss_residual for lag in lags}
    lag = max(lags, key=lambda lag: round(abs(correlations[lag]), 9))
    correlation = correlations[lag]
    p_value = len(lags) * chi_squared_tail(fit.n * correlation**2, 1)  # Bonferroni's
    if p_value >= ALARM_P or abs(correlation) < MATERIAL_CORRELATION:
        return None
    if not isinstance(estimator, NeweyWest):
        return notice(
            "serial_correlation.later", "warning", _hac_to_try(study), lag=lag, correlation=correlation
        )
    if estimator.lags < lag:
        return notice("serial_correlation.later", "warning", f"lags: {lag}", lag=lag, correlation=correlation)
    return notice("serial_correlation.later_allowed_for", "note", lag=lag, correlation=correlation)


def _finding(study: Study, correlation: float) -> Finding:
    hac = _hac_to_try(study)
    if abs(correlation) < MATERIAL_CORRELATION:
        return notice("serial_correlation.slight", "note", correlation=correlation)
    if correlation >= PERSISTENT_CORRELATION:
        return notice(
            "serial_correlation.persistent", "serious" if hac else "warning", hac, correlation=correlation
        )
    if "serial_correlation" in study.estimator.allows_for:
        return notice("serial_correlation.allowed_for", "note", correlation=correlation)
    wording = "positive" if correlation > 0 else "negative"
    return notice(f"serial_correlation.{wording}", "warning", hac, correlation=correlation)


def _hac_to_try(study: Study) -> str | None:
    allows_for_dependence = study.estimator.allows_for & {"serial_correlation", "groups"}
    return None if allows_for_dependence else config_line("covariance", "HAC")
