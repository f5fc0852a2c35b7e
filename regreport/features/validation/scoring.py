"""Predictions for unseen rows against their outcomes, however they were made."""

import math
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from regreport import thresholds
from regreport.arrays import Floats
from regreport.engine.summaries import GroupSums
from regreport.features.validation.records import BenchmarkName, Method, SimpleGuess, Validation
from regreport.model.distributions import binomial_at_most
from regreport.plot_data.clouds import Points, cloud_of_points
from regreport.results.plot_data import Cloud

_ROUNDING = 1e-9  # a model without predictors is the mean, and must not lose to it


@dataclass(frozen=True)
class Misses:
    """Sums over the rows that got a prediction, weighted if the rows have sampling weights."""

    count: int
    unpredictable: int
    weight: float
    absolute: float
    squared: float
    relative: float  # NaN if an outcome is not positive
    bounded: float  # the weight of the rows that have an interval
    inside: float
    of_guesses: Mapping[BenchmarkName, float]  # absolute; NaN for a guess that some row lacks

    @staticmethod
    def of(
        actual: Floats,
        predicted: Floats,
        guesses: Mapping[BenchmarkName, Floats],
        weights: Floats | None = None,
    ) -> "Misses":
        """`predicted` has three rows: the estimates, NaN where there is none, and their intervals' ends."""
        known = ~np.isnan(predicted[0])
        weights = np.ones(np.count_nonzero(known)) if weights is None else weights[known]
        outcomes, (estimates, low, high) = actual[known], predicted[:, known]
        sizes = np.abs(outcomes - estimates)
        return Misses(
            count=len(sizes),
            unpredictable=len(actual) - len(sizes),
            weight=float(weights.sum()),
            absolute=float(weights @ sizes),
            squared=float(weights @ sizes**2),
            relative=float(weights @ (sizes / outcomes)) if (outcomes > 0).all() else math.nan,
            bounded=float(weights @ ~np.isnan(low + high)),
            inside=float(weights @ ((low <= outcomes) & (outcomes <= high))),
            of_guesses={
                name: float(weights @ np.abs(outcomes - guess[known])) for name, guess in guesses.items()
            },
        )

    def __add__(self, other: "Misses") -> "Misses":
        guesses = {name: total + other.of_guesses[name] for name, total in self.of_guesses.items()}
        sums = {name: own + getattr(other, name) for name, own in vars(self).items() if name != "of_guesses"}
        return Misses(**sums, of_guesses=guesses)

    def validation(self, method: Method, confidence: float, trials: int) -> Validation | None:
        """MAE = mean |y − ŷ|, RMSE = √mean (y − ŷ)² and MAPE = mean |y − ŷ|/y, as forecast::accuracy.

        Of the misses, `trials` count as independent. None if no row could be predicted.
        """
        if not self.count:
            return None
        mae = self.absolute / self.weight
        guesses = {name: total / self.weight for name, total in self.of_guesses.items() if total >= 0}
        best = min(guesses, key=guesses.__getitem__)
        coverage = self.inside / self.bounded if self.bounded else None
        return Validation(
            method=method,
            n=self.count,
            mae=mae,
            rmse=math.sqrt(self.squared / self.weight),
            coverage=coverage,
            benchmark=SimpleGuess(best, guesses[best]),
            mape=None if math.isnan(self.relative) else self.relative / self.weight,
            unpredictable=self.unpredictable,
            loses_to_benchmark=guesses[best] < mae * (1 - _ROUNDING),
            covers_too_few=coverage is not None and falls_short(coverage, trials, confidence),
        )


def plotted(points: Points) -> Cloud | None:
    """Predicted against actual. Outcomes of 0 and 1 are averaged over each tenth of the predictions."""
    points = points.take(np.flatnonzero(~np.isnan(points.x)))
    if not len(points.x):
        return None
    if not np.isin(points.y, (0, 1)).all():
        return cloud_of_points(points)
    tenths = np.searchsorted(np.quantile(points.x, np.arange(1, 10) / 10), points.x)
    sums = GroupSums.of(tenths, np.column_stack([np.ones(len(tenths)), points.x, points.y])).totals()[1]
    return Cloud(sums[:, 1] / sums[:, 0], sums[:, 2] / sums[:, 0])


def falls_short(coverage: float, trials: int, confidence: float) -> bool:
    """Whether intervals hold materially fewer outcomes than they promise, by a one-sided binomial test."""
    p_value = binomial_at_most(round(coverage * trials), trials, confidence)
    return p_value < thresholds.ALARM_P and coverage < confidence - thresholds.MATERIAL_SHORTFALL
