"""Do the residuals follow the calendar? Rows are in time order."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

import numpy as np

from regreport.arrays import Floats, Integers
from regreport.checks.regression import Regression, indicators, powers
from regreport.model.autoregression import lag_correlation

Season = Literal["month", "quarter", "weekday"]
MATERIAL_SHARE = 0.1  # of the residual sum of squares
_P = 0.001
_YEAR = 365.25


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
        if refit.df < refit.n / 3 or refit.df == fit.df:
            continue
        share = 1 - (refit.sigma / fit.sigma) ** 2
        if share >= MATERIAL_SHARE and _p_value(bent, shape) < _P:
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
    if step < 4 and span >= 20:
        weekdays = whole_days % 7
        yield "weekday", weekdays, indicators(weekdays)
    if span + step < 1.95 * _YEAR or step > 100:
        return
    if step > 80:
        yield "quarter", months // 3, indicators(months // 3)
    elif step > 25:
        yield "month", months, indicators(months)
    else:  # from day to day the year turns smoothly
        angles = 2 * np.pi * np.outer(days / _YEAR, [1, 2])
        yield "month", months, np.hstack([np.sin(angles), np.cos(angles)])


def _p_value(fit: Regression, shape: Floats) -> float:
    """An F test on rows freed of what carries over, which would otherwise pass for a season or hide one."""
    larger = fit.adding(shape)
    carried = max(lag_correlation(larger.residuals), 0)
    return fit.differenced(carried).p_value_against(larger.differenced(carried))
