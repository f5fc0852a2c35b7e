"""Are the residuals bell-shaped, and with this many rows does it matter?"""

from regreport.analysis.notices import notice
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
from regreport.formula.syntax import Call, Name
from regreport.formula.terms import Formula
from regreport.model.study import Study
from regreport.stats import normality
from regreport.stats.outcome import Outcome

MATERIAL_SKEWNESS = 1.0
MATERIAL_KURTOSIS = 3.0
ROWS_FOR_AVERAGING = 100  # from here the estimates are close to normal whatever the errors are


def assess(study: Study) -> Assessment:
    residuals = study.fit.residuals
    reason = unassessable(study) or ("too_few_rows" if len(residuals) < 4 else None)
    if reason := reason or (None if residuals.std() > 1e-9 * study.fit.sigma else "equal_residuals"):
        return skipped(reason, {"jarque_bera": reason, "shapiro_wilk": reason})
    moments = normality.jarque_bera(residuals)
    is_small = len(residuals) <= normality.SHAPIRO_WILK_MAX_ROWS
    test = normality.shapiro_wilk(residuals) if is_small else moments
    checks: Checks = {"jarque_bera": moments, "shapiro_wilk": test if is_small else "too_many_rows"}
    if (test.p_value or 0) >= ALARM_P:
        is_tripped = min(test.p_value or 0, moments.p_value or 0) < study.inference.alpha
        return unflagged(study, checks, "non_normal.weak" if is_tripped else "non_normal.none")
    return _judge(study, checks, moments)


def _judge(study: Study, checks: Checks, moments: Outcome) -> Assessment:
    skewness, kurtosis = moments.parts["skewness"], moments.parts["excess_kurtosis"]
    facts = {"skewness": skewness, "kurtosis": kurtosis, "count": study.fit.n}
    if abs(skewness) < MATERIAL_SKEWNESS and kurtosis < MATERIAL_KURTOSIS:
        return flagged(checks, notice("non_normal.slight", "note", **facts))
    if _is_down_to_outliers(study):
        return flagged(checks, notice("non_normal.outliers", "note", **facts))
    suggestion = _log_response(study) if skewness > 0 else None
    if study.fit.df_resid < max(ROWS_FOR_AVERAGING, 25 * skewness**2):
        return flagged(checks, notice("non_normal.few_rows", "warning", suggestion, **facts))
    if predicts(study):
        return flagged(checks, notice("non_normal.predictions", "warning", suggestion, **facts))
    return flagged(checks, notice("non_normal.many_rows", "note", **facts))


def _is_down_to_outliers(study: Study) -> bool:
    outliers = study.influence.outliers
    if not 0 < len(outliers) <= 2:
        return False
    squares = (study.fit.residuals / study.fit.sigma) ** 2
    return bool((squares[outliers] ** 2).sum() > 0.9 * (squares @ squares))


def _log_response(study: Study) -> str | None:
    formula = study.design.formula
    if not isinstance(formula.response, Name) or study.design.y.min() <= 0 or study.plan.config.calibration:
        return None
    logged = Formula(Call("log", (formula.response,)), formula.terms, formula.has_intercept)
    return config_line("formula", logged.spell())
