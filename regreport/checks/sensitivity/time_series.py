"""Seasons, steps and unit roots. Rows are in time order."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

import numpy as np

from regreport import thresholds
from regreport.arrays import Floats, Integers, row_squares
from regreport.checks.regression import Regression, cautious_estimate, indicators, smooth_columns
from regreport.column_roles.names import DAYS_IN_YEAR
from regreport.model.covariance.autoregressive import fit_autoregression, lag_correlation

# Engle and Granger's t at 5%, by the number of series (MacKinnon 2010, table 2, with a constant).
ENGLE_GRANGER_T = {2: -3.34, 3: -3.74, 4: -4.10, 5: -4.42, 6: -4.71}
_WEEK, _SHORTEST_MONTH = 7, 28


@dataclass(frozen=True, eq=False)
class Seasons:
    by: Literal["month", "quarter", "weekday"]
    codes: Integers  # each row's season
    shape: Floats  # the columns that it is tested by


def find_seasons(fit: Regression, days: Floats) -> Seasons | None:
    """The yearly or weekly pattern that explains most, if it repeats beyond doubt."""
    bent = fit.bent()  # a curve in a seasonal predictor is no season
    left_out = (each for each in _calendars(days) if fit.adding(indicators(each.codes)).df < fit.df)
    found = [each for each in left_out if serial_p_value(bent, bent.adding(each.shape)) < thresholds.STRICT_P]
    return min(found, key=lambda seasons: fit.adding(indicators(seasons.codes)).sigma, default=None)


def _calendars(days: Floats) -> Iterator[Seasons]:
    """Each cycle that the rows go round often enough, in steps that are shorter than it."""
    whole_days = np.floor(days).astype(np.int64)
    distinct = np.unique(whole_days)
    if len(distinct) < 2:
        return
    step = float(np.median(np.diff(distinct)))
    span = float(distinct[-1] - distinct[0]) + step
    if step < _WEEK <= span / thresholds.FEWEST_CYCLES:
        yield Seasons("weekday", whole_days % _WEEK, indicators(whole_days % _WEEK))
    if step < DAYS_IN_YEAR / 2 + _WEEK and span >= thresholds.FEWEST_CYCLES * DAYS_IN_YEAR:
        months = whole_days.astype("datetime64[D]").astype("datetime64[M]").astype(np.int64) % 12
        if step < _SHORTEST_MONTH:  # from day to day the year turns smoothly
            angles = 2 * np.pi * np.outer(days / DAYS_IN_YEAR, [1, 2])
            yield Seasons("month", months, np.hstack([np.sin(angles), np.cos(angles)]))
        elif len(np.unique(months)) > len(np.unique(months // 3)):
            yield Seasons("month", months, indicators(months))
        else:
            yield Seasons("quarter", months // 3, indicators(months // 3))


def serial_p_value(fit: Regression, larger: Regression) -> float:
    """The F test of further columns against their rival, a slow swing of the noise.

    In each model, a row loses that model's own ρ times the row before, as in Cochrane and Orcutt (1949).
    """
    without, including = (each.differenced(_persistence(each)) for each in (fit, larger))
    return without.p_value_against(including)


@dataclass(frozen=True)
class Step:
    row: int  # the first at the new level
    size: float


def find_step(fit: Regression, times: Floats) -> Step | None:
    """The best single step, if it stands out from noise that carries over, and beats a bend and an outlier.

    Its date has the largest F, as in Quandt (1960).
    """
    if fit.df < thresholds.FEW_RESIDUAL_DF:
        return None
    row = _likeliest_row(fit, times)
    stepped = fit.focusing_on((np.arange(fit.n) >= row).astype(float))
    if not stepped.has_focus or serial_p_value(fit, stepped) >= thresholds.STEP_P:
        return None
    if min(fit.bent(times).ss, fit.ss - fit.ss_of_farthest) <= stepped.ss * (1 + 1e-9):
        return None
    return Step(row, stepped.classical.value)


def _likeliest_row(fit: Regression, times: Floats) -> int:
    """Running sums give what a step at every row would explain."""
    pull = np.cumsum((fit.residuals * fit.root_weights)[::-1])[::-1]
    size = np.cumsum(fit.root_weights[::-1] ** 2)[::-1]
    held = np.cumsum((fit.q * fit.root_weights[:, None])[::-1], axis=0)[::-1]
    new = size - row_squares(held)
    is_possible = (new > 1e-6 * size) & np.append(False, np.diff(times) > 0)
    return int(np.divide(pull**2, new, out=np.zeros(fit.n), where=is_possible).argmax())


def _persistence(fit: Regression) -> float:
    return max(fit_autoregression(fit.residuals, smooth_columns(fit), order=1).persistence, 0)


def in_changes(fit: Regression) -> Regression:
    """From row to row, with a drift unless the model's own trend already is one."""
    changes = fit.differenced()
    return changes.adding(np.ones(changes.n))


def changes_confirm(fit: Regression, alpha: float) -> bool:
    """Whether the changes from row to row, which no trend can fake, show the same relation."""
    changes = in_changes(fit)
    return changes.has_focus and cautious_estimate(changes).confirms(fit.classical, alpha)


def is_wandering(fit: Regression, times: Floats) -> bool:
    """The focus is persistent, and even about a trend the residuals do not come back."""
    is_persistent = lag_correlation(fit.focus) >= thresholds.WANDERING_PREDICTOR
    return is_persistent and keeps_unit_root(fit.bent(times, 1))


def keeps_unit_root(fit: Regression) -> bool:
    """Engle and Granger's (1987) test cannot rule out that the residuals wander, and they do look that way.

    It holds their Dickey–Fuller t against MacKinnon's limit, which the factor 1 + 2/n widens for a short
    series.
    """
    smooth = smooth_columns(fit)
    process = fit_autoregression(fit.residuals, smooth)
    if process.persistence < max(thresholds.LASTING, 1 - thresholds.RETURNS / fit.n):
        return False
    series = min(max(round(smooth), min(ENGLE_GRANGER_T)), max(ENGLE_GRANGER_T))
    critical = ENGLE_GRANGER_T[series] * (1 + 2 / fit.n)
    return dickey_fuller(fit.residuals, process.order - 1) > critical


def dickey_fuller(series: Floats, lags: int) -> float:
    """The augmented Dickey–Fuller t: of the last value, in a regression of each change on it and on `lags`
    earlier changes.

    Equals urca::ur.df with type 'none'.
    """
    series = series / np.abs(series).max()
    changes = np.diff(series)
    earlier = [changes[lags - lag : -lag] for lag in range(1, lags + 1)]
    q, r = np.linalg.qr(np.column_stack([*earlier, series[lags:-1]]))
    explained = q.T @ changes[lags:]
    left = changes[lags:] - q @ explained
    sigma = math.sqrt(float(left @ left) / (len(left) - lags - 1))
    return float(explained[-1] * np.sign(r[-1, -1])) / max(sigma, 1e-12)
