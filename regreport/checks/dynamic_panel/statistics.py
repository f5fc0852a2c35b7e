"""A lagged response among the predictors, and the bias that fixed effects give it."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from regreport import thresholds
from regreport.arrays import Floats, Integers
from regreport.checks.structure import DetectedStructure
from regreport.column_roles.values import FileColumn
from regreport.formula.evaluate import numbers
from regreport.model.estimate import Estimate

_LAGS = (1, 2, 3)
_ROUNDING = 1e-3  # of the response's SD: a stored lag may have fewer digits
_FEWEST_PAIRS = 10
_CORRECTION_ROUNDS = 30
_MOST_UNDERSTATED = 2  # the factor on the errors' variance, so that the rounds end where there is no solution


@dataclass(frozen=True, eq=False)
class LaggedResponse:
    position: int  # of its coefficient
    units: FileColumn  # which each have a level of their own
    lag: int
    is_of_level: bool  # the response is the change of what is lagged, so its persistence is 1 more


def find_lagged_response(structure: DetectedStructure) -> LaggedResponse | None:
    """By the values, so a column that was lagged beforehand counts as lag() does."""
    predictors = [
        (term.factors[0], positions[0])
        for term, positions in structure.study.terms.items()
        if len(term.factors) == 1 and not term.levels and not term.splines
    ]
    y, frame = structure.rows.y, structure.rows.source.frame
    tolerance = _ROUNDING * float(y.std())

    def repeats_response(values: Floats, earlier: Integers) -> bool:
        return bool(np.mean(np.abs(values - y[earlier]) <= tolerance) >= thresholds.LAG_AGREEMENT)

    for units in _units(structure) if predictors else ():
        for lag, earlier, later in _pairs(structure, units):
            for factor, position in predictors:
                x = numbers(factor.node, frame)
                if repeats_response(x[later], earlier):
                    return LaggedResponse(position, units, lag, is_of_level=False)
                if lag == 1 and repeats_response(x[later] - x[earlier], earlier):
                    return LaggedResponse(position, units, lag, is_of_level=True)
    return None


def _units(structure: DetectedStructure) -> list[FileColumn]:
    """Absorbed or as dummy columns, the finest first."""
    found = [each for each in structure.columns if each.role == "category"]
    many = [each for each in found if each.count >= thresholds.FEWEST_GROUPS]
    return sorted(many, key=lambda column: -column.count)


def _pairs(structure: DetectedStructure, units: FileColumn) -> Iterator[tuple[int, Integers, Integers]]:
    """Rows of one unit that are so many periods apart, and whose responses differ."""
    y, timeline = structure.rows.y, structure.timeline
    periods = timeline.periods.codes if timeline else np.arange(len(y))
    order = np.lexsort((periods, units.codes))
    for lag in _LAGS:
        earlier, later = order[:-lag], order[lag:]
        is_pair = (units.codes[earlier] == units.codes[later]) & (y[earlier] != y[later])
        if timeline:
            is_pair &= periods[later] - periods[earlier] == lag
        if np.count_nonzero(is_pair) >= _FEWEST_PAIRS:
            yield lag, earlier[is_pair], later[is_pair]


def overlap_with_errors(sizes: Integers, lag: int, persistence: float) -> float:
    """E[y₋ᵀ·M·e]/σ² = −Σ (T − j·lag)·ρ^(j−1)/T, over each unit's T rows and j·lag < T (Nickell 1981).

    M takes out a unit's mean, which holds the errors that later lags are made of. To first order (Kiviet
    1995), an estimate's bias is this times its classical covariance with the lag's coefficient.
    """
    lengths, counts = np.unique(sizes, return_counts=True)
    total = 0.0
    for length, count in zip(lengths.tolist(), counts.tolist(), strict=True):
        left = np.arange(length - lag, 0, -lag)
        total -= count * float(left @ persistence ** np.arange(len(left))) / length
    return total


def bias_in_errors(found: LaggedResponse, sizes: Integers, estimate: Estimate) -> float:
    """That of the lag's coefficient, in its classical standard errors (Bun and Carree 2005).

    It is worked out at the persistence, and the errors' variance, that are left when it is taken off.
    """
    bias = 0.0
    for _ in range(_CORRECTION_ROUNDS):
        persistence = estimate.value + found.is_of_level - bias * estimate.std_error
        overlap = overlap_with_errors(sizes, found.lag, min(max(persistence, -1), 1))
        understated = min(1 + bias**2 / estimate.df, _MOST_UNDERSTATED)
        bias = overlap * estimate.std_error * understated
    return bias
