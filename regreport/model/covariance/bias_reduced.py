"""Clustered estimators that correct each cluster's residuals for its leverage: CR2 and the jackknife.

Both need only Q_gᵀQ_g and Q_gᵀe_g of a cluster g, so its rows can be replaced by at most k + 1 that have
the same products. No n × n hat matrix is formed.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Self

import numpy as np

from regreport.arrays import Floats, Integers, gram, row_squares, side_by_side
from regreport.engine.summaries import GroupSums, runs_of_equal
from regreport.engine.tasks import start
from regreport.engine.workers import in_threads
from regreport.model.covariance.clustered import Clustered, refuse_single_cluster
from regreport.model.covariance.estimator import Covariance, ProjectedBatch, Projection
from regreport.model.fit import LEVERAGE_ROUNDING

_POWER = {"CR2": 0.5, "CR3": 1.0}  # a cluster's residuals are divided by (I − H) to this power
_CLUSTERS_AT_ONCE = 8_192


class _ClusterRows(GroupSums):
    """In place of a row of sums, each cluster has at most k + 1 rows of [Q e]."""

    @classmethod
    def of(cls, codes: Integers, rows: Floats) -> Self:
        all_codes, all_rows = [], []
        for own_codes, blocks in _blocks_by_size(codes, rows):
            if blocks.shape[1] > blocks.shape[2]:
                blocks = np.asarray(np.linalg.qr(blocks, mode="r"))
            all_codes.append(np.repeat(own_codes, blocks.shape[1]))
            all_rows.append(blocks.reshape(-1, rows.shape[1]))
        return cls(((np.concatenate(all_codes), np.concatenate(all_rows)),))


def _blocks_by_size(codes: Integers, rows: Floats) -> Iterator[tuple[Integers, Floats]]:
    """The clusters of each size: their codes, and their rows as a stack of matrices."""
    order, starts = runs_of_equal(codes)
    sizes = np.diff(starts, append=len(codes))
    for size in np.unique(sizes):
        firsts = starts[sizes == size]
        yield codes[order[firsts]], rows[order[firsts[:, None] + np.arange(size)]]


@dataclass(frozen=True, eq=False, kw_only=True)
class _Satterthwaite(Covariance):
    """Degrees of freedom as Bell and McCaffrey give them, for errors that are independent and alike."""

    q: list[Floats]  # stacks of clusters, each of one size
    adjusted_q: list[Floats]

    def degrees_of_freedom(self, directions: Floats) -> Floats:
        return np.array([self._df(direction) for direction in directions])

    def f_test(self, wald: float, directions: Floats) -> tuple[float, float]:
        """Hotelling's approximation, on the harmonic mean of the directions' degrees of freedom."""
        count = len(directions)
        pooled = count / float((1 / self.degrees_of_freedom(directions)).sum())
        df = pooled - count + 1
        return (wald / count * df / pooled, df) if df > 0 else (np.nan, self.df)

    def _df(self, direction: Floats) -> float:
        """tr(P)² / tr(P²), where P = diag(own) − shared·sharedᵀ has a row for each cluster."""
        own_parts, shared_parts = [], []
        for q, adjusted in zip(self.q, self.adjusted_q, strict=True):
            weights = (adjusted.reshape(-1, len(direction)) @ direction).reshape(q.shape[:2])
            own_parts.append(row_squares(weights))
            shared_parts.append(np.einsum("gi,gik->gk", weights, q))
        own, shared = np.concatenate(own_parts), np.concatenate(shared_parts)
        overlap = row_squares(shared)
        diagonal = own - overlap
        products = gram(shared if len(shared) > len(direction) else shared.T)
        off_diagonal = max(float((products**2).sum() - overlap @ overlap), 0.0)
        squares = float(diagonal @ diagonal) + off_diagonal
        return max(float(diagonal.sum()) ** 2 / squares, 1.0) if squares > 0 else self.df


class BiasReduced(Clustered):
    """CR2 is Bell and McCaffrey's estimator, and CR3 the jackknife that leaves out one cluster at a time."""

    names = ("CR2", "CR3")

    @property
    def robustness(self) -> float:
        return super().robustness + _POWER[self.name] / 2

    async def covariance(self, fit: Projection) -> Covariance:
        nesting = start(self.nesting(fit))
        codes, rows = (await fit.rows.sum(self._cluster_rows)).totals()
        stacks = [
            blocks[first : first + _CLUSTERS_AT_ONCE]
            for _, blocks in _blocks_by_size(codes, rows)
            for first in range(0, len(blocks), _CLUSTERS_AT_ONCE)
        ]
        count = sum(map(len, stacks))
        refuse_single_cluster(self.groupings[0], count, fit.n)

        q = [blocks[:, :, :-1] for blocks in stacks]
        # Effects that cross the clusters give each row the same leverage, exactly so in a balanced panel.
        effects = await nesting
        intercept = 1 if effects.within else 0  # which nested effects hold
        crossed = (effects.outside - intercept) / (fit.n - effects.within - intercept)
        adjusted_q = list(in_threads(lambda each: _adjusted(each, _POWER[self.name], crossed), q))
        meat = np.zeros((fit.k, fit.k))
        for adjusted, blocks in zip(adjusted_q, stacks, strict=True):
            meat += gram(np.einsum("gik,gi->gk", adjusted, blocks[:, :, -1]))
        df, facts = count - 1, self.facts(count)
        if self.name == "CR3":
            return Covariance(meat * df / count, df, facts, most_restrictions=df)
        return _Satterthwaite(meat, df, facts, most_restrictions=df, q=q, adjusted_q=adjusted_q)

    def _cluster_rows(self, batch: ProjectedBatch) -> _ClusterRows:
        return _ClusterRows.of(self.groupings[0].codes(batch.source), side_by_side(batch.q, batch.residuals))


def _adjusted(q: Floats, power: float, crossed: float) -> Floats:
    """(I − QQᵀ)^−power · Q for each cluster. A direction that the cluster alone decides is left out."""
    leverages, axes = np.linalg.eigh(q @ q.swapaxes(1, 2))
    leverages += crossed
    is_free = leverages < 1 - LEVERAGE_ROUNDING
    factors = 1 / np.where(is_free, 1 - leverages, np.inf) ** power
    return np.asarray(axes @ (factors[:, :, None] * (axes.swapaxes(1, 2) @ q)))
