"""Validation along a series: each fit sees only the rows before its origin (Tashman 2000)."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from regreport.arrays import Floats, Integers
from regreport.features.validation.records import BenchmarkName, Validation
from regreport.features.validation.scoring import Misses, plotted
from regreport.plot_data.clouds import Points

_YEAR = 364  # days: the same weekday, and within two days of the same date
_NEAR = 2.5  # days


def rolling_origin(
    actual: Floats,
    predicted: Mapping[int, Floats],
    confidence: float,
    row_numbers: Integers,
    year_before: Integers | None = None,
    sampling_weights: Floats | None = None,
) -> Validation | None:
    """As forecast::tsCV, pooled over origins and horizons. All is in time order and on the original scale.

    `predicted` is by origin, which is how many rows the fit saw. Each has three rows, the estimates and their
    intervals' ends, and a column for each of the rows that follow. `year_before` gives each row's counterpart
    a year earlier, or -1.
    """
    if not predicted:
        return None
    ahead = {origin: np.arange(origin, origin + each.shape[1]) for origin, each in predicted.items()}
    weights = np.ones(len(actual)) if sampling_weights is None else sampling_weights

    def misses(origin: int) -> Misses:
        rows = ahead[origin]
        guesses = _guesses(actual[:origin], weights[:origin], rows, year_before)
        return Misses.of(actual[rows], predicted[origin], guesses, weights[rows])

    first, *rest = map(misses, ahead)
    scored = np.concatenate(list(ahead.values()))
    found = sum(rest, first).validation("rolling_origin", confidence, trials=len(np.unique(scored)))
    if found is None:
        return None
    estimates = np.concatenate([each[0] for each in predicted.values()])
    points = Points(estimates, actual[scored], row_numbers[scored])
    horizon = max(map(len, ahead.values()))
    return replace(found, fits=len(predicted), horizon=horizon, points=plotted(points))


def _guesses(
    seen: Floats, weights: Floats, rows: Integers, year_before: Integers | None
) -> dict[BenchmarkName, Floats]:
    """As forecast::meanf, naive and snaive."""
    guesses: dict[BenchmarkName, Floats] = {
        "mean": np.full(len(rows), np.average(seen, weights=weights)),
        "last_value": np.full(len(rows), seen[-1]),
    }
    if year_before is not None:
        earlier = year_before[rows]
        while (is_unseen := earlier >= len(seen)).any():
            earlier = np.where(is_unseen, year_before[earlier], earlier)
        guesses["year_before"] = np.where(earlier >= 0, seen[earlier], np.nan)
    return guesses


def rows_a_year_before(days: Floats) -> Integers:
    """For dates in order: the row nearest to a year before each, or -1 where none is near."""
    wanted = days - _YEAR
    nearest = np.rint(np.interp(wanted, days, np.arange(len(days)))).astype(int)
    return np.where(np.abs(days[nearest] - wanted) <= _NEAR, nearest, -1)
