"""Do two series only trend or wander together? Rows are in time order."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

import numpy as np

from regreport.arrays import Floats
from regreport.checks import errors
from regreport.checks.regression import Estimate, Regression, powers
from regreport.model.autoregression import fit_autoregression, lag_correlation, smoothness

MATERIAL_TREND_SHARE = 0.25  # of the variation that the estimate rests on
_NEARLY_ALL = 0.8
_TREND_P = 0.1
LASTING = 0.85  # the persistence from which a series may never come back
_RETURNS = 10  # a series that comes back this many times over has shown that it does
_WANDERING = 0.6  # the least autocorrelation of a predictor that might wander
# Engle and Granger's t at 5%, by the number of series (MacKinnon 2010, table 2, with a constant).
ENGLE_GRANGER_T = {2: -3.34, 3: -3.74, 4: -4.10, 5: -4.42, 6: -4.71}


@dataclass(frozen=True)
class SharedTrend:
    kind: Literal["trend", "possible_trend", "wandering"]
    otherwise: Estimate  # with a trend in the model, or from the changes between rows


def find_common_trend(
    fit: Regression, times: Floats, estimate: Callable[[Regression], Estimate], alpha: float
) -> SharedTrend | None:
    """The estimate looks clear, but rests on a drift over time and does not survive a trend term."""
    before = fit.classical
    with_trend = fit.adding(powers(times, 1))
    if before.p_value >= alpha or with_trend.df == fit.df or with_trend.df < 3:
        return None
    trend_share = 1 - float(fit.focus @ fit.focus) / float(with_trend.focus @ with_trend.focus)
    after = estimate(with_trend)
    if trend_share < MATERIAL_TREND_SHARE or after.confirms(before, alpha):
        return None
    if after.value / before.value > 0.5:  # the trend costs precision, but leaves the estimate standing
        return None
    trend = errors.cautious(fit.focusing_on(powers(times, 1)[:, 1]))
    if trend.p_value < _TREND_P:
        return SharedTrend("trend", after)
    return SharedTrend("possible_trend", after) if trend_share >= _NEARLY_ALL else None


def find_wandering(fit: Regression, alpha: float) -> SharedTrend | None:
    """Predictor and residuals both wander without returning, and their changes show no relation."""
    before = fit.classical
    if before.p_value >= alpha or lag_correlation(fit.focus) < _WANDERING or not keeps_unit_root(fit):
        return None
    if changes_confirm(fit, alpha):
        return None
    return SharedTrend("wandering", errors.cautious(fit.differenced()))


def changes_confirm(fit: Regression, alpha: float) -> bool:
    """Whether the changes from row to row, which no trend can fake, show the same relation."""
    changes = fit.differenced()
    drifting = changes.adding(np.ones(changes.n))
    if drifting.df < changes.df:  # else the constant is the model's own trend
        changes = drifting
    return changes.has_focus and errors.cautious(changes).confirms(fit.classical, alpha)


def keeps_unit_root(fit: Regression) -> bool:
    """Engle and Granger's test cannot rule out that the residuals wander, and they do look that way."""
    smooth_columns = smoothness(fit.q)
    process = fit_autoregression(fit.residuals, smooth_columns)
    if process.persistence < max(LASTING, 1 - _RETURNS / fit.n):
        return False
    series = min(max(round(smooth_columns), min(ENGLE_GRANGER_T)), max(ENGLE_GRANGER_T))
    critical = ENGLE_GRANGER_T[series] * (1 + 2 / fit.n)
    return dickey_fuller(fit.residuals, process.order - 1) > critical


def dickey_fuller(series: Floats, lags: int) -> float:
    """The t of the last value, in a regression of each change on it and on `lags` earlier changes."""
    series = series / np.abs(series).max()
    changes = np.diff(series)
    earlier = [changes[lags - lag : -lag] for lag in range(1, lags + 1)]
    q, r = np.linalg.qr(np.column_stack([*earlier, series[lags:-1]]))
    explained = q.T @ changes[lags:]
    left = changes[lags:] - q @ explained
    sigma = math.sqrt(float(left @ left) / (len(left) - lags - 1))
    return float(explained[-1] * np.sign(r[-1, -1])) / max(sigma, 1e-12)
