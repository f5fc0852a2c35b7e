"""Exact order statistics in bounded memory.

Each pass keeps a thinned sample of the values inside a bracket, which shows where to put a far narrower
bracket. Two passes serve four million rows, and three a quarter of a billion.
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np

from regreport.arrays import Floats
from regreport.engine.passes import Batch, RowStream

VALUES_KEPT = 65_536


@dataclass(frozen=True)
class _Bracket:
    low: float
    high: float
    stride: int  # every so many of the values inside are kept


@dataclass(frozen=True)
class _Tally:
    counts: Floats  # of the values below the bracket, at its low end, inside it, and at its high end
    kept: list[Floats]

    def __add__(self, other: "_Tally") -> "_Tally":
        return _Tally(self.counts + other.counts, self.kept + other.kept)


async def median(rows: RowStream[Batch], values_of: Callable[[Batch], Floats], n: int) -> float:
    """As median()."""
    low, high = await order_statistics(rows, values_of, n, [(n - 1) // 2, n // 2])
    return (low + high) / 2


async def quantile(
    rows: RowStream[Batch], values_of: Callable[[Batch], Floats], n: int, share: float
) -> float:
    """At place (n − 1)·share, between two neighbouring values, as quantile(type = 7)."""
    place = share * (n - 1)
    low, high = await order_statistics(rows, values_of, n, [math.floor(place), math.ceil(place)])
    return low + place % 1 * (high - low)


async def nearest_quantile(
    rows: RowStream[Batch], values_of: Callable[[Batch], Floats], n: int, share: float
) -> float:
    """A value that the data has."""
    return (await order_statistics(rows, values_of, n, [round(share * (n - 1))]))[0]


async def order_statistics(
    rows: RowStream[Batch], values_of: Callable[[Batch], Floats], n: int, ranks: Sequence[int]
) -> list[float]:
    """The values at neighbouring ranks, which count from 0."""
    budget = VALUES_KEPT
    bracket = _Bracket(-math.inf, math.inf, math.ceil(n / budget))
    while True:
        tally = await rows.sum(partial(_tally, values_of, bracket))
        below, up_to_low, below_high, up_to_high = tally.counts.cumsum().astype(int).tolist()
        if ranks[0] < below or ranks[-1] >= up_to_high:  # the sample misled: start again with a larger one
            budget *= 8
            bracket = _Bracket(-math.inf, math.inf, math.ceil(n / budget))
            continue
        inside = np.sort(np.concatenate(tally.kept))
        wanted_inside = [rank - up_to_low for rank in ranks if up_to_low <= rank < below_high]
        if bracket.stride == 1 or not wanted_inside:
            with_ends = np.concatenate([[bracket.low], inside, [bracket.high]])
            # A rank that is not inside falls among the values equal to one of the ends.
            places = [-1 if rank >= below_high else max(rank - up_to_low + 1, 0) for rank in ranks]
            return with_ends[places].tolist()
        bracket = _narrowed(bracket, inside, below_high - up_to_low, wanted_inside[0], budget)


def _tally(values_of: Callable[[Batch], Floats], bracket: _Bracket, batch: Batch) -> _Tally:
    values = values_of(batch)
    if bracket.low == -math.inf and bracket.high == math.inf:
        return _Tally(np.array([0.0, 0.0, len(values), 0.0]), [values[:: bracket.stride].copy()])
    is_not_below = values >= bracket.low
    within = values[is_not_below & (values <= bracket.high)]
    inside = within[(within > bracket.low) & (within < bracket.high)]
    below = len(values) - np.count_nonzero(is_not_below)
    at_low = np.count_nonzero(within == bracket.low)
    at_high = len(within) - len(inside) - at_low
    return _Tally(np.array([below, at_low, len(inside), at_high], float), [inside[:: bracket.stride].copy()])


def _narrowed(bracket: _Bracket, sample: Floats, count: int, rank: int, budget: int) -> _Bracket:
    """Four standard errors each side of where the sample puts this rank among `count` values."""
    place = round(rank / count * len(sample))
    margin = math.ceil(2 * math.sqrt(len(sample))) + 2
    low = float(sample[place - margin]) if place >= margin else bracket.low
    high = float(sample[place + margin]) if place + margin < len(sample) else bracket.high
    expected = count * min(2 * margin / len(sample), 1)
    return _Bracket(low, high, math.ceil(expected / budget))
