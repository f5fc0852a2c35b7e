"""Seasons, steps, common trends and unit roots. Rows are in time order."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Literal

import numpy as np

from regreport import thresholds
from regreport.arrays import Floats, Integers, row_squares
from regreport.checks.regression import Regression, cautious_estimate, indicators, powers
from regreport.model.covariance.autoregressive import fit_autoregression, lag_correlation, smoothness
from regreport.model.estimate import Estimate

Season = Literal["month", "quarter", "weekday"]
_YEAR = 365.25
# Engle and Granger's t at 5%, by the number of series (MacKinnon 2010, table 2, with a constant).
ENGLE_GRANGER_T = {2: -3.34, 3: -3.74, 4: -4.10, 5: -4.42, 6: -4.71}


@dataclass(frozen=True, eq=False)
class Seasons:
    by: Season
    codes: Integers  # each row's season
    share: float  # of the residual sum of squares
    refit: Regression  # with a level for each season


def find_seasons(fit: Regression, days: Floats) -> Seasons | None:
    """The yearly or weekly pattern that explains most, if it repeats beyond doubt."""
    found = []
    bent = fit.adding(powers(fit.fitted, 3))  # a curve in a seasonal predictor is no season
    for by, codes, shape in _calendars(days):
        refit = fit.adding(indicators(codes))
        if refit.df < refit.n / thresholds.SEASONS_LEAVE_DF or refit.df == fit.df:
            continue
        share = 1 - (refit.sigma / fit.sigma) ** 2
        if share >= thresholds.MATERIAL_TIME_PATTERN and _seasons_p_value(bent, shape) < thresholds.STRICT_P:
            found.append(Seasons(by, codes, share, refit))
    return max(found, key=lambda seasons: seasons.share, default=None)


def _calendars(days: Floats) -> Iterator[tuple[Season, Integers, Floats]]:
    """Each calendar that the rows go round often enough: its seasons, and the columns to test it by."""
    whole_days = np.floor(days).astype(np.int64)
    distinct = np.unique(whole_days)
    if len(distinct) < 2:
        return
    step, span = float(np.median(np.diff(distinct))), float(distinct[-1] - distinct[0])
    months = whole_days.astype("datetime64[D]").astype("datetime64[M]").astype(np.int64) % 12
    if step < thresholds.LONGEST_DAILY_STEP and span >= thresholds.FEWEST_DAYS_FOR_WEEKDAYS:
        weekdays = whole_days % 7
        yield "weekday", weekdays, indicators(weekdays)
    if span + step < thresholds.FEWEST_YEARS_FOR_SEASONS * _YEAR or step > thresholds.LONGEST_SEASONAL_STEP:
        return
    if step > thresholds.QUARTERLY_STEP:
        yield "quarter", months // 3, indicators(months // 3)
    elif step > thresholds.MONTHLY_STEP:
        yield "month", months, indicators(months)
    else:  # from day to day the year turns smoothly
        angles = 2 * np.pi * np.outer(days / _YEAR, [1, 2])
        yield "month", months, np.hstack([np.sin(angles), np.cos(angles)])


def _seasons_p_value(fit: Regression, shape: Floats) -> float:
    """An F test on rows freed of what carries over, which would otherwise pass for a season or hide one.

    Each row loses ρ times the row before, as in Cochrane and Orcutt (1949).
    """
    larger = fit.adding(shape)
    carried = max(lag_correlation(larger.residuals), 0)
    return fit.differenced(carried).p_value_against(larger.differenced(carried))


@dataclass(frozen=True, eq=False)
class Step:
    row: int  # the first at the new level
    size: float
    share: float  # of the residual sum of squares
    is_recent: bool  # in the last few rows
    refit: Regression  # with the step in the model


def find_step(fit: Regression, times: Floats) -> Step | None:
    """The best single step, if it stands out from noise that carries over and beats a smooth bend.

    Its date has the largest F, as in Quandt (1960). The test is that F on quasi-differenced rows, with
    Bonferroni's allowance for the dates.
    """
    if fit.n < thresholds.FEWEST_ROWS_FOR_STEP or fit.df < thresholds.FEW_RESIDUAL_DF:
        return None
    row = _likeliest_row(fit, times)
    after = (np.arange(fit.n) >= row).astype(float)
    stepped = fit.focusing_on(after)
    share = fit.share_explained_by(stepped)
    is_recent = fit.n - row <= max(thresholds.BRIEF_SHARE * fit.n, thresholds.RECENT_ROWS)
    if not stepped.has_focus or (share < thresholds.MATERIAL_TIME_PATTERN and not is_recent):
        return None
    dates_tried = min(fit.n, thresholds.MOST_INDEPENDENT_DATES)
    if _step_p_value(fit, stepped) * dates_tried >= thresholds.STEP_P or _is_one_row(stepped, row):
        return None
    bent = fit.adding(powers(times, 2))
    if bent.ss < stepped.ss or _jump_share(stepped, row) < thresholds.LEAST_JUMP_SHARE:
        return None
    return Step(row, stepped.classical.value, share, is_recent, fit.adding(after))


def _likeliest_row(fit: Regression, times: Floats) -> int:
    """Running sums give what a step at every row would explain."""
    pull = np.cumsum((fit.residuals * fit.root_weights)[::-1])[::-1]
    size = np.cumsum(fit.root_weights[::-1] ** 2)[::-1]
    held = np.cumsum((fit.q * fit.root_weights[:, None])[::-1], axis=0)[::-1]
    new = size - row_squares(held)
    is_possible = (new > 1e-6 * size) & np.append(False, np.diff(times) > 0)
    is_possible[: thresholds.SHORTEST_SPELL] = is_possible[fit.n - thresholds.SHORTEST_SPELL + 1 :] = False
    return int(np.divide(pull**2, new, out=np.zeros(fit.n), where=is_possible).argmax())


def _step_p_value(fit: Regression, stepped: Regression) -> float:
    """The step against its rival, a slow swing of the noise: each model has its own autocorrelation."""
    without, including = (each.differenced(_persistence(each)) for each in (fit, stepped))
    return without.p_value_against(including)


def _persistence(fit: Regression) -> float:
    return max(fit_autoregression(fit.residuals, smoothness(fit.q), order=1).persistence, 0)


def _is_one_row(stepped: Regression, row: int) -> bool:
    """Whether the shorter side's rows fail to agree on the new level."""
    side = stepped.residuals[row:] if 2 * row > stepped.n else stepped.residuals[:row]
    is_scattered = side.std() > thresholds.SCATTERED_SPELL * stepped.sigma
    return bool(
        is_scattered and np.median(np.abs(side)) > thresholds.SPELL_MISS_SHARE * abs(stepped.classical.value)
    )


def _jump_share(stepped: Regression, row: int) -> float:
    """How much of the step is there within a few rows. A drift gets there by degrees."""
    size = stepped.classical.value
    width = max(int(thresholds.BRIEF_SHARE * stepped.n), thresholds.FEWEST_JUMP_ROWS)
    left = stepped.residuals / stepped.root_weights
    return 1 + float(left[row : row + width].mean() - left[max(row - width, 0) : row].mean()) / size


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
    if before.p_value >= alpha or with_trend.df == fit.df or with_trend.df < thresholds.FEWEST_DF_FOR_TREND:
        return None
    trend_share = 1 - float(fit.focus @ fit.focus) / float(with_trend.focus @ with_trend.focus)
    after = estimate(with_trend)
    if trend_share < thresholds.MATERIAL_TREND_SHARE or after.confirms(before, alpha):
        return None
    if after.value / before.value > thresholds.MOSTLY_GONE:
        return None  # the trend costs precision, but leaves the estimate standing
    trend = cautious_estimate(fit.focusing_on(powers(times, 1)[:, 1]))
    if trend.p_value < thresholds.TREND_P:
        return SharedTrend("trend", after)
    return SharedTrend("possible_trend", after) if trend_share >= thresholds.CONFOUNDED_TREND_SHARE else None


def find_wandering(fit: Regression, alpha: float) -> SharedTrend | None:
    """Predictor and residuals both wander without returning, and their changes show no relation."""
    before = fit.classical
    if (
        before.p_value >= alpha
        or lag_correlation(fit.focus) < thresholds.WANDERING_PREDICTOR
        or not keeps_unit_root(fit)
    ):
        return None
    if changes_confirm(fit, alpha):
        return None
    return SharedTrend("wandering", cautious_estimate(fit.differenced()))


def changes_confirm(fit: Regression, alpha: float) -> bool:
    """Whether the changes from row to row, which no trend can fake, show the same relation."""
    changes = fit.differenced()
    drifting = changes.adding(np.ones(changes.n))
    if drifting.df < changes.df:  # else the constant is the model's own trend
        changes = drifting
    return changes.has_focus and cautious_estimate(changes).confirms(fit.classical, alpha)


def keeps_unit_root(fit: Regression) -> bool:
    """Engle and Granger's (1987) test cannot rule out that the residuals wander, and they do look that way.

    It holds their Dickey–Fuller t against MacKinnon's limit, which the factor 1 + 2/n widens for a short
    series.
    """
    smooth_columns = smoothness(fit.q)
    process = fit_autoregression(fit.residuals, smooth_columns)
    if process.persistence < max(thresholds.LASTING, 1 - thresholds.RETURNS / fit.n):
        return False
    series = min(max(round(smooth_columns), min(ENGLE_GRANGER_T)), max(ENGLE_GRANGER_T))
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
