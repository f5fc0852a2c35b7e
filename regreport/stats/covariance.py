"""The middle of the sandwich, in an orthonormal basis Q: the covariance of the estimates is T·M·Tᵀ."""

import math
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from regreport.arrays import Floats, Integers, Selection
from regreport.stats.blocks import gram, over_blocks, sum_over_blocks

Scores = Callable[[Selection], Floats]
_LEVERAGE_POWER = {"HC2": 0.5, "HC3": 1.0}  # residuals are divided by (1 − h) to this power


def default_lags(n: int) -> int:
    return math.floor(4 * (n / 100) ** (2 / 9))


@dataclass(frozen=True, eq=False)
class Covariance:
    kind: str = "classical"
    clusters: Integers | None = None  # a code for each row
    lags: int = 0  # rows are in time order

    @cached_property
    def cluster_count(self) -> int:
        return 0 if self.clusters is None else int(np.count_nonzero(np.bincount(self.clusters)))

    @property
    def needs_leverage(self) -> bool:
        return self.kind in _LEVERAGE_POWER

    def degrees_of_freedom(self, df_resid: int) -> int:
        return self.cluster_count - 1 if self.kind == "cluster" else df_resid

    def without(self, rows: Integers) -> "Covariance":
        return self if self.clusters is None else replace(self, clusters=np.delete(self.clusters, rows))

    def middle(self, q: Scores, residuals: Floats, leverage: Callable[[], Floats], df_resid: int) -> Floats:
        n = len(residuals)
        if self.kind == "classical":
            return np.eye(q(slice(0, 1)).shape[1]) * float(residuals @ residuals) / df_resid
        if self.needs_leverage:
            residuals = residuals / (1 - leverage()) ** _LEVERAGE_POWER[self.kind]

        def scores(rows: Selection) -> Floats:
            return q(rows) * residuals[rows, None]

        if self.clusters is not None:
            groups = self.cluster_count
            return _cluster_sums(scores, self.clusters) * groups / (groups - 1) * (n - 1) / df_resid
        if self.kind == "HAC":
            return _bartlett_sums(scores, n, self.lags) * n / df_resid
        meat = sum_over_blocks(n, lambda rows: gram(scores(rows)))
        return meat * n / df_resid if self.kind == "HC1" else meat


def _cluster_sums(scores: Scores, clusters: Integers) -> Floats:
    """Σ s·sᵀ over the clusters' summed scores. Only a block's first and last cluster can run past it."""
    order = np.argsort(clusters, kind="stable")

    def summarise(block: slice) -> tuple[Floats, dict[int, Floats]]:
        codes, starts = np.unique(clusters[order[block]], return_index=True)
        sums = np.add.reduceat(scores(order[block]), starts)
        return gram(sums[1:-1]), {codes[0]: sums[0], codes[-1]: sums[-1]}

    total = np.zeros(())
    open_ends: dict[int, Floats] = defaultdict(lambda: np.zeros(()))
    for inner, ends in over_blocks(len(clusters), summarise):
        total = total + inner
        for code, part in ends.items():
            open_ends[code] = open_ends[code] + part
    return total + gram(np.array(list(open_ends.values())))


def _bartlett_sums(scores: Scores, n: int, lags: int) -> Floats:
    """Bartlett's weights are what comes of squaring moving sums of lags + 1 scores."""

    def windows(block: slice) -> Floats:
        first = max(block.start - lags, 0)
        running = np.pad(scores(slice(first, min(block.stop, n))), ((1, 0), (0, 0))).cumsum(axis=0)
        ends = np.arange(block.start, block.stop) + 1
        return gram(running[np.minimum(ends, n) - first] - running[np.maximum(ends - lags - 1, 0) - first])

    return sum_over_blocks(n + lags, windows) / (lags + 1)
