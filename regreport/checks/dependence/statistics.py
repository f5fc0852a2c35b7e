"""Tests of serial correlation."""

import math
from dataclasses import dataclass

import numpy as np

from regreport import thresholds
from regreport.arrays import Floats
from regreport.checks.assessment import Checks, lagrange_multiplier
from regreport.checks.regression import Regression, share_of_time, smooth_columns
from regreport.model.covariance.autoregressive import lag_correlation
from regreport.model.covariance.wandering import profile_about_trend
from regreport.model.distributions import chi_squared_tail, normal_tail
from regreport.model.fit import Fit
from regreport.results.checks import Check


@dataclass(frozen=True)
class Autocorrelation:
    """How residuals resemble those `lag` rows before."""

    lag: int
    correlation: float
    p_value: float


def find_autocorrelation(fit: Regression) -> Autocorrelation | None:
    """Serial correlation that standard errors should allow for. Rows are in time order.

    The lag-1 correlation r, as stats::acf gives it, is freed of the bias that fitting leaves and held against
    its standard error 1 / √(n + 2).
    """
    if fit.df < thresholds.FEWEST_DF_FOR_AUTOCORRELATION:
        return None
    correlation = lag_correlation(fit.residuals)
    excess = correlation + smooth_columns(fit) / fit.df  # over what independent errors would leave
    p_value = normal_tail(abs(excess) * math.sqrt(fit.n + 2))
    is_positive = excess >= thresholds.SLIGHTEST_CORRELATION and p_value < thresholds.PRECAUTION_P
    is_negative = excess <= -thresholds.MATERIAL_AUTOCORRELATION and p_value < thresholds.ALARM_P
    if is_positive or is_negative or _trend_may_be_random_walk(fit):
        return Autocorrelation(1, correlation, p_value)
    return _at_later_lag(fit)


def _trend_may_be_random_walk(fit: Regression) -> bool:
    """A short one can lie so close to its trend line that the residuals show no link."""
    if share_of_time(fit) < thresholds.TREND_IN_MODEL or not fit.ss:
        return False
    return profile_about_trend(fit.residuals, smooth_columns(fit), order=1).may_be_random_walk


def _at_later_lag(fit: Regression) -> Autocorrelation | None:
    """Neighbours can be unrelated while rows two or four apart are not, as in quarterly data.

    Box and Pierce's (1970) n·r² for the largest correlation, against χ²(1) with Bonferroni's allowance.
    """
    by_lag = {
        lag: lag_correlation(fit.residuals, lag)
        for lag in range(2, min(fit.n // thresholds.ROWS_PER_LAG, thresholds.MOST_AR_LAGS) + 1)
    }
    if not by_lag:
        return None
    lag = max(by_lag, key=lambda lag: round(abs(by_lag[lag]), 9))
    p_value = len(by_lag) * chi_squared_tail(fit.n * by_lag[lag] ** 2, 1)
    if p_value >= thresholds.ALARM_P or abs(by_lag[lag]) < thresholds.MATERIAL_AUTOCORRELATION:
        return None
    return Autocorrelation(lag, by_lag[lag], p_value)


def lagged(residuals: Floats) -> Floats:
    return np.append(0.0, residuals[:-1])


def serial_correlation_tests(fit: Fit, residuals: Floats, previous_inside: Floats) -> Checks:
    """Durbin and Watson (1950): d = Σ(eₜ − eₜ₋₁)² / Σe². Equals the statistic of lmtest::dwtest.

    Breusch (1978) and Godfrey (1978): n·R² of eₜ on X and eₜ₋₁, against χ²(1). Equals lmtest::bgtest.

    Residuals are in time order and in units of σ, and `previous_inside` is Qᵀ times their lag.
    """
    ss, steps, previous = float(residuals @ residuals), np.diff(residuals), lagged(residuals)
    ss_differences = float(steps @ steps)
    parts = {"ss_differences": ss_differences * fit.ms_residual, "ss": ss * fit.ms_residual}
    overlap, size = float(previous @ residuals), float(previous @ previous)
    new = size - float(previous_inside @ previous_inside)
    gain = overlap**2 / new if new > 1e-12 * size else 0.0
    score_test = lagrange_multiplier(len(residuals), gain / ss, 1, autocorrelation=round(overlap / ss, 14))
    return {"durbin_watson": Check(ss_differences / ss, None, parts), "breusch_godfrey": score_test}
