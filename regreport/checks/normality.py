"""Are the residuals bell-shaped, and with this many rows does it matter?"""

import math

import numpy as np
from numpy.polynomial.polynomial import polyval

from regreport.arrays import Floats, without_noise
from regreport.checks.assessment import ALARM_P, Assessment, Checks, flagged, skipped, unassessable, unflagged
from regreport.checks.inquiry import Inquiry, is_bent
from regreport.checks.remedies import with_log_response
from regreport.findings import Finding, notice
from regreport.model.distributions import chi_squared_tail, normal_scores, normal_tail
from regreport.model.fit import FittedBatch
from regreport.model.study import Study
from regreport.results.checks import Check, Reason

MATERIAL_SKEWNESS = 1.0
MATERIAL_KURTOSIS = 3.0
BORDERLINE = 5  # a p-value within this factor of α could be on the wrong side of it
ROWS_FOR_AVERAGING = 100  # from here the estimates are close to normal whatever the errors are
SHAPIRO_WILK_MAX_ROWS = 5_000

# Royston (1995), Remark AS R94: corrections to the two outer weights, and the distribution of W.
_OUTER_WEIGHT = (0, 0.221157, -0.147981, -2.071190, 4.434685, -2.706056)
_NEXT_WEIGHT = (0, 0.042981, -0.293762, -1.752461, 5.682633, -3.582633)
_SMALL_BOUND = (-2.273, 0.459)
_SMALL_MEAN = (0.544, -0.39978, 0.025054, -6.714e-4)
_SMALL_LOG_SD = (1.3822, -0.77857, 0.062767, -0.0020322)
_LARGE_MEAN = (-1.5861, -0.31082, -0.083751, 0.0038915)
_LARGE_LOG_SD = (-0.4803, -0.082676, 0.0030302)


async def assess(inquiry: Inquiry) -> Assessment:
    study = inquiry.study
    if reason := unassessable(study):
        return _skipped(reason)
    if study.fit.n < 4:
        return _skipped("too_few_rows")
    moments = await jarque_bera(study)
    if moments is None:
        return _skipped("equal_residuals")
    test = moments
    checks: Checks = {"jarque_bera": moments, "shapiro_wilk": "too_many_rows"}
    if study.fit.n <= SHAPIRO_WILK_MAX_ROWS:
        test = checks["shapiro_wilk"] = shapiro_wilk(study.excerpt.residuals)
    if (test.p_value or 0) < ALARM_P:
        return flagged(checks, await _finding(inquiry, moments))
    is_tripped = min(test.p_value or 0, moments.p_value or 0) < 1 - study.plan.config.model.confidence
    return unflagged(study, checks, "non_normal.weak" if is_tripped else "non_normal.none")


def _skipped(reason: Reason) -> Assessment:
    return skipped(reason, {"jarque_bera": reason, "shapiro_wilk": reason})


async def _finding(inquiry: Inquiry, moments: Check) -> Finding:
    study = inquiry.study
    skewness, kurtosis = moments.parts["skewness"], moments.parts["excess_kurtosis"]
    facts = {"skewness": skewness, "kurtosis": kurtosis, "count": study.fit.n}
    if abs(skewness) < MATERIAL_SKEWNESS and kurtosis < MATERIAL_KURTOSIS:
        return notice("non_normal.slight", "note", **facts)
    if await _is_down_to_outliers(study, kurtosis):
        return notice("non_normal.outliers", "note", **facts)
    await inquiry.due_stakes
    has_few_rows = study.fit.df_resid < max(ROWS_FOR_AVERAGING, 25 * skewness**2)
    if has_few_rows and (inquiry.predicts or study.plan.config.criteria or _is_borderline(inquiry)):
        return notice("non_normal.few_rows", "warning", _log_response(inquiry, skewness), **facts)
    if inquiry.predicts:
        return notice("non_normal.predictions", "warning", _log_response(inquiry, skewness), **facts)
    wording = "far_from_borderline" if has_few_rows else "many_rows"
    return notice(f"non_normal.{wording}", "note", **facts)


def _is_borderline(inquiry: Inquiry) -> bool:
    for stake in inquiry.stakes:
        p_value = inquiry.study.inference.combinations(stake.weights).p_values[0]
        if stake.alpha / BORDERLINE < p_value < stake.alpha * BORDERLINE:
            return True
    return False


async def _is_down_to_outliers(study: Study, excess_kurtosis: float) -> bool:
    """Whether one or two rows hold nine tenths of the residuals' fourth powers."""
    fit, outliers = study.fit, await study.influence.outliers
    if not 0 < outliers.count <= 2:
        return False
    squares = outliers.rows.residuals**2 * (fit.n / fit.ss_residual)
    return bool(squares @ squares > 0.9 * fit.n * (excess_kurtosis + 3))


def _log_response(inquiry: Inquiry, skewness: float) -> str | None:
    """If a logarithm would leave the residuals about symmetric, and no bend."""
    logged = with_log_response(inquiry) if skewness > 0 else None
    if logged is None:
        return None
    z = logged.fit.residuals / logged.fit.residuals.std()
    is_cured = abs(np.mean(z**3)) < MATERIAL_SKEWNESS and np.mean(z**4) - 3 < MATERIAL_KURTOSIS
    return logged.suggestion if is_cured and not is_bent(logged.fit, logged.fit.fitted) else None


async def jarque_bera(study: Study) -> Check | None:
    """None if the residuals are all equal."""
    n, sigma = study.fit.n, study.fit.sigma
    rough_mean = float(study.excerpt.residuals.mean())

    def power_sums(batch: FittedBatch) -> Floats:
        z = (batch.residuals - rough_mean) / sigma
        squares = z * z
        return np.array([z.sum(), squares.sum(), squares @ z, squares @ squares])

    mean, second, third, fourth = (await study.fit.rows.sum(power_sums) / n).tolist()
    variance = second - mean**2
    if variance <= 1e-18:
        return None
    central_third = third - 3 * mean * second + 2 * mean**3
    central_fourth = fourth - 4 * mean * third + 6 * mean**2 * second - 3 * mean**4
    skewness = without_noise(central_third / variance**1.5, 10)
    excess_kurtosis = without_noise(central_fourth / variance**2 - 3, 10)
    statistic = n / 6 * (skewness**2 + excess_kurtosis**2 / 4)
    parts = {"n": n, "skewness": skewness, "excess_kurtosis": excess_kurtosis}
    return Check(statistic, chi_squared_tail(statistic, 2), parts)


def shapiro_wilk(residuals: Floats) -> Check:
    """For 4 to 5,000 values."""
    ordered = np.sort(residuals - residuals.mean())
    ordered_square, ss = float(_weights(len(ordered)) @ ordered) ** 2, float(ordered @ ordered)
    w = min(ordered_square / ss, 1.0)
    return Check(w, _p_value(w, len(ordered)), {"ordered_square": ordered_square, "ss": ss})


def _weights(n: int) -> Floats:
    scores = normal_scores(np.arange(1.0, n + 1), n)
    corrections = (_NEXT_WEIGHT, _OUTER_WEIGHT) if n > 5 else (_OUTER_WEIGHT,)
    ends = len(corrections)
    outer = scores[-ends:] / np.linalg.norm(scores) + [polyval(n**-0.5, terms) for terms in corrections]
    inner = scores[ends:-ends]
    inner *= math.sqrt((1 - 2 * outer @ outer) / (inner @ inner))
    return np.concatenate([-outer[::-1], inner, outer])


def _p_value(w: float, n: int) -> float:
    if w == 1:
        return 1.0
    y = math.log1p(-w)
    if n > 11:
        mean, log_sd = polyval(math.log(n), _LARGE_MEAN), polyval(math.log(n), _LARGE_LOG_SD)
    else:
        y = -math.log(polyval(n, _SMALL_BOUND) - y)
        mean, log_sd = polyval(n, _SMALL_MEAN), polyval(n, _SMALL_LOG_SD)
    return normal_tail(float(y - mean) / math.exp(log_sd))
