"""Do neighbours in time err together? Asked only where an order is declared."""

from regreport.analysis.notices import notice
from regreport.checks.assessment import (
    ALARM_P,
    FEW_ROWS,
    Assessment,
    Checks,
    flagged,
    skipped,
    unassessable,
    unflagged,
)
from regreport.config import config_line
from regreport.findings import Finding
from regreport.model.study import Study
from regreport.results.checks import Reason
from regreport.stats import serial
from regreport.stats.covariance import default_lags

MATERIAL_CORRELATION = 0.2
MOST_LAGS = 12
PERSISTENT_CORRELATION = 0.8  # HAC errors are themselves too small from about here


def assess(study: Study) -> Assessment:
    if reason := _obstacle(study):
        return skipped(reason, {"durbin_watson": reason, "breusch_godfrey": reason})
    test = serial.breusch_godfrey(study.fit)
    checks: Checks = {"durbin_watson": serial.durbin_watson(study.fit), "breusch_godfrey": test}
    correlation, p_value = test.parts["autocorrelation"], test.p_value or 0
    if p_value < ALARM_P:
        return flagged(checks, _finding(study, correlation))
    if later := _later_link(study):
        return flagged(checks, later)
    wording = "weak" if p_value < study.inference.alpha else "none"
    return unflagged(study, checks, f"serial_correlation.{wording}", correlation=correlation)


def _obstacle(study: Study) -> Reason | None:
    if study.sample.order is None:
        return "no_declared_order"
    return unassessable(study) or (None if study.has_strict_order else "tied_order")


def _later_link(study: Study) -> Finding | None:
    """Neighbours can be unrelated while rows two or four apart are not, as in quarterly data."""
    if study.fit.n < FEW_ROWS:
        return None
    lag, correlation, p_value = serial.strongest_later_link(
        study.fit, min(default_lags(study.fit.n), MOST_LAGS)
    )
    if p_value >= ALARM_P or abs(correlation) < MATERIAL_CORRELATION:
        return None
    covariance = study.inference.covariance
    if covariance.kind == "HAC" and covariance.lags >= lag:
        return notice("serial_correlation.later_allowed_for", "note", lag=lag, correlation=correlation)
    mends = {"HAC": f"lags: {lag}", "cluster": None}
    mend = mends.get(covariance.kind, config_line("covariance", "HAC"))
    return notice("serial_correlation.later", "warning", mend, lag=lag, correlation=correlation)


def _finding(study: Study, correlation: float) -> Finding:
    kind = study.inference.covariance.kind
    hac = None if kind in ("HAC", "cluster") else config_line("covariance", "HAC")
    if abs(correlation) < MATERIAL_CORRELATION:
        return notice("serial_correlation.slight", "note", correlation=correlation)
    if correlation >= PERSISTENT_CORRELATION:
        return notice(
            "serial_correlation.persistent", "serious" if hac else "warning", hac, correlation=correlation
        )
    if kind == "HAC":
        return notice("serial_correlation.allowed_for", "note", correlation=correlation)
    wording = "positive" if correlation > 0 else "negative"
    return notice(f"serial_correlation.{wording}", "warning", hac, correlation=correlation)
