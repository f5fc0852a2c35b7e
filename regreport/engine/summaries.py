"""Summaries that many statistics share. Each merges with +."""

import math
from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from regreport.arrays import Floats, Integers

_LARGEST_WHOLE = 1e15
_QUICK_LOOK = 100  # values; most columns that are not whole show it at once


@dataclass(frozen=True)
class Extent:
    minimum: float
    maximum: float

    @staticmethod
    def of(values: Floats) -> "Extent":
        """NaN is passed over."""
        low, high = float(values.min(initial=np.inf)), float(values.max(initial=-np.inf))
        return Extent.of(values[~np.isnan(values)]) if math.isnan(low) else Extent(low, high)

    def __add__(self, other: "Extent") -> "Extent":
        return Extent(min(self.minimum, other.minimum), max(self.maximum, other.maximum))


@dataclass(frozen=True)
class Moments:
    """The mean and variance of some numbers, weighted if they were given weights."""

    count: int = 0
    weight: float = 0.0
    mean: float = 0.0
    sum_of_squares: float = 0.0  # about the mean
    minimum: float = math.inf
    maximum: float = -math.inf
    is_whole: bool = True

    @staticmethod
    def of(values: Floats, weights: Floats | None = None) -> "Moments":
        if not len(values):
            return Moments()
        weight = float(len(values) if weights is None else weights.sum())
        mean = float(_weighted(values, weights).sum()) / weight
        deviations = values - mean
        weighted = _weighted(deviations, weights)
        rounding = float(weighted.sum()) / weight  # of the mean, which shows beside a huge offset
        sum_of_squares = max(float(weighted @ deviations) - weight * rounding**2, 0.0)
        minimum, maximum = float(values.min()), float(values.max())
        if minimum == maximum:
            mean, sum_of_squares = minimum, 0.0
        return Moments(len(values), weight, mean, sum_of_squares, minimum, maximum, is_whole(values))

    def __add__(self, other: "Moments") -> "Moments":
        """S = S₁ + S₂ + (m₂ − m₁)²·w₁w₂/(w₁ + w₂) (Chan, Golub and LeVeque 1979). Nothing cancels."""
        if not (self.count and other.count):
            return self if self.count else other
        weight = self.weight + other.weight
        step = other.mean - self.mean
        between = step * step * self.weight * (other.weight / weight)
        return Moments(
            count=self.count + other.count,
            weight=weight,
            mean=self.mean + step * (other.weight / weight),
            sum_of_squares=self.sum_of_squares + other.sum_of_squares + between,
            minimum=min(self.minimum, other.minimum),
            maximum=max(self.maximum, other.maximum),
            is_whole=self.is_whole and other.is_whole,
        )

    @property
    def sd(self) -> float:
        if self.count < 2:
            return 0.0
        return math.sqrt(self.sum_of_squares / self.weight * self.count / (self.count - 1))

    @property
    def range(self) -> float:
        return self.maximum - self.minimum

    @property
    def is_binary(self) -> bool:
        return self.is_whole and self.minimum >= 0 and self.maximum <= 1


def _weighted(values: Floats, weights: Floats | None) -> Floats:
    return values if weights is None else values * weights


def is_whole(values: Floats) -> bool:
    for part in (values.ravel()[:_QUICK_LOOK], values):
        if not np.all((part == np.rint(part)) & (np.abs(part) < _LARGEST_WHOLE)):
            return False
    return True


@dataclass(frozen=True)
class GroupSums:
    """Sums of some columns for each key. Its size goes with the number of keys, not of rows."""

    pieces: tuple[tuple[NDArray[Any], Floats], ...]  # each with distinct keys in order, and their sums

    @classmethod
    def of(cls, keys: NDArray[Any], columns: Floats) -> Self:
        if not len(keys):
            return cls(((keys, columns),))
        order, starts = runs_of_equal(keys)
        sums = columns[order]
        if len(starts) < len(keys):  # reduceat is slow for each key, and often all are distinct
            sums = np.add.reduceat(sums, starts)
        return cls(((keys[order[starts]], sums),))

    def __add__(self, other: Self) -> Self:
        joined = replace(self, pieces=self.pieces + other.pieces)
        first, *rest = (len(keys) for keys, _ in joined.pieces)
        # Sorting at every merge would take time in proportion to batches × keys.
        return replace(self, pieces=(joined.totals(),)) if sum(rest) >= first else joined

    def totals(self) -> tuple[NDArray[Any], Floats]:
        """The keys in order, and a row of sums for each."""
        if len(self.pieces) == 1:
            return self.pieces[0]
        keys, sums = zip(*self.pieces, strict=True)
        return self.of(np.concatenate(keys), np.concatenate(sums)).totals()


def runs_of_equal(keys: NDArray[Any]) -> tuple[Integers, Integers]:
    """The order that sorts the keys, and where each run of equal keys starts in that order."""
    order = np.argsort(keys, kind="stable")
    ordered = keys[order]
    return order, np.flatnonzero(np.append(True, ordered[1:] != ordered[:-1]))
