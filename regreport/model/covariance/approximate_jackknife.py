"""The cluster jackknife for fixed effects with too many levels to write out as columns.

Leaving out cluster g moves the estimates by (I − Q̃_gᵀQ_g)⁻¹·Q̃_gᵀe_g, where Q̃_g is the cluster's swept columns
less the effects that the other clusters give. Here each effect that crosses the clusters is estimated again
by itself, which is exact for one effect, and in a balanced panel. An error in that step would be magnified
for a cluster that holds most of what is known of some estimate, so the model is fitted again without it.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING

import numpy as np

from regreport.arrays import Floats, Integers, crossprod, gram
from regreport.engine.workers import in_threads
from regreport.model.covariance.clustered import inverse_power, leverages_and_axes, positions_by_size
from regreport.model.covariance.satterthwaite import AdjustedClusters
from regreport.model.fit import LEVERAGE_ROUNDING
from regreport.model.fixed_effects import numbered

if TYPE_CHECKING:
    from regreport.model.absorption import Absorption

REFITTED_ABOVE = 0.4  # of leverage. It takes in two clusters that alone carry an estimate, at 0.5 each


@dataclass(frozen=True, eq=False)
class ApproximateJackknife:
    rows_at: Callable[[Integers], tuple[Floats, Floats]]  # Q and the residuals
    clusters: Integers
    absorption: "Absorption"
    crossing: list[Integers]  # every row's level of each effect that crosses the clusters
    has_sampling_weights: bool

    def shifts_and_stacks(self) -> list[tuple[Floats, AdjustedClusters]]:
        totals = [np.bincount(levels, self.absorption.weights).astype(float) for levels in self.crossing]
        return list(in_threads(partial(self._stack, totals), positions_by_size(self.clusters)))

    @property
    def _weights(self) -> Floats:
        weights = self.absorption.weights
        return np.broadcast_to(1.0, len(self.clusters)) if weights is None else weights

    def _swept_by_other_clusters(self, q: Floats, totals: list[Floats], positions: Integers) -> Floats:
        """Swept columns sum to zero in a level, so the other clusters' sum is minus a cluster's own."""
        weights = self._weights[positions.ravel()]
        swept, roots = q.copy(order="F"), np.sqrt(weights)
        for codes, level_weights in zip(self.crossing, totals, strict=True):
            levels = codes[positions]
            _, cells = numbered((np.arange(len(levels))[:, None] * len(level_weights) + levels).ravel())
            whole = level_weights[levels.ravel()]
            elsewhere = 1 - np.bincount(cells, weights)[cells] / whole
            scale = roots * inverse_power(elsewhere, 1) / whole
            for column, own in zip(swept.T, q.T, strict=True):
                column += scale * np.bincount(cells, roots * own)[cells]
        return swept

    def _stack(self, totals: list[Floats], positions: Integers) -> tuple[Floats, AdjustedClusters]:
        """`totals` holds the weight of each level of the crossing effects."""
        q, residuals = self.rows_at(positions.ravel())
        by_others = self._swept_by_other_clusters(q, totals, positions).reshape(*positions.shape, -1)
        leverages, axes = leverages_and_axes(by_others, q.reshape(by_others.shape))
        scores = np.einsum("gik,gi->gk", by_others, residuals.reshape(positions.shape))
        for place in np.flatnonzero(leverages[:, -1] > REFITTED_ABOVE):
            own_leverages, own_axes, scores[place] = self._refit_without(positions[place])
            kept = leverages.shape[1]  # any others are zero
            leverages[place], axes[place] = own_leverages[-kept:], own_axes[:, -kept:]

        factors = inverse_power(1 - leverages, 1)
        shifts = np.einsum("gkr,gr->gk", axes, factors * np.einsum("gkr,gk->gr", axes, scores))
        sizes = np.where(leverages > LEVERAGE_ROUNDING**2, leverages, 0)
        if self.has_sampling_weights:  # a weighted row's error then has a variance of w
            sizes *= self._weights[positions].mean(axis=1, keepdims=True)
        variance_weighted = np.ascontiguousarray(np.sqrt(sizes)[:, :, None] * axes.mT)
        return shifts, AdjustedClusters(factors[:, :, None] * variance_weighted, variance_weighted)

    def _refit_without(self, left_out: Integers) -> tuple[Floats, Floats, Floats]:
        """The true leverages of these rows, their axes, and Q̃ᵀe."""
        is_kept = np.ones(len(self.clusters), dtype=bool)
        is_kept[left_out] = False
        q, residuals = self.rows_at(np.flatnonzero(is_kept))
        roots = np.sqrt(self._weights[is_kept])[:, None]
        swept = roots * self.absorption.among(is_kept).sweep(q / roots)
        leverages, axes = np.linalg.eigh(np.eye(swept.shape[1]) - gram(swept))
        return leverages, axes, -crossprod(swept, residuals)
