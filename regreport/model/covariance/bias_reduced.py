"""Clustered estimators that correct each cluster's residuals for its leverage: CR2 and the jackknife.

The middle of the sandwich is Σ A_gᵀe_g·e_gᵀA_g. With the hat matrix H = L·Rᵀ of the model that has a dummy
column for every level of its fixed effects,

    CR2: A_g = [(I − H)(I − H)ᵀ]_gg^(−1/2) · R_g, as clubSandwich::vcovCR(type = "CR2");
    CR3: A_g = R_g · (I − L_gᵀR_g)⁻¹, so that A_gᵀe_g is how far the estimates move without cluster g.

Precision weights make the weighted errors alike, and L = R = Q. Under sampling weights it is the unweighted
errors that are alike (clubSandwich's inverse_var = FALSE), and L = Q/√w, R = Q·√w.

Only the products of a cluster's columns matter, so a few rows stand for all of its own. No n × n matrix is
formed. Effects that lie within the clusters need no column in L and R, since A_g is orthogonal to them.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import TYPE_CHECKING, Self

import numpy as np

from regreport.arrays import Floats, Integers, gram, side_by_side
from regreport.engine.workers import in_threads
from regreport.model.covariance.approximate_jackknife import ApproximateJackknife
from regreport.model.covariance.clustered import (
    Clustered,
    ClusterRows,
    Grouping,
    inverse_power,
    leverages_and_axes,
    refuse_single_cluster,
)
from regreport.model.covariance.estimator import Covariance, ProjectedBatch, Projection
from regreport.model.covariance.satterthwaite import AdjustedClusters, BoundedDf, SatterthwaiteDf
from regreport.model.plan import Plan
from regreport.model.sample import Sample

if TYPE_CHECKING:
    from regreport.model.absorption import Absorption

MOST_DUMMY_CELLS = 4_000_000  # rows × levels that are written out as columns: 32 MB, and about a second
MOST_DUMMY_ROWS = 200_000  # beyond, even a few such columns would double the time of a run
APPROXIMATE_JACKKNIFE = "CR3A"


@dataclass(frozen=True, eq=False)
class BiasReduced(Clustered):
    """CR2 is Bell and McCaffrey's estimator, and CR3 the jackknife that leaves out one cluster at a time.

    CR3A stands in for either where the fixed effects have too many levels."""

    names = ("CR2", "CR3", APPROXIMATE_JACKKNIFE)

    has_sampling_weights: bool = False

    @classmethod
    def of(cls, name: str, grouping: Grouping, plan: Plan) -> Self:
        is_sampled = plan.weights is not None and plan.config.model.weights_are == "sampling"
        return cls(name, (grouping,), is_sampled)

    @classmethod
    async def declared(cls, name: str, plan: Plan, sample: Sample) -> Self:
        return cls.of(name, Grouping.declared(plan.clusters[0]), plan)

    @property
    def robustness(self) -> float:
        return super().robustness + (0.25 if self.name == "CR2" else 0.5)

    async def covariance(self, fit: Projection) -> Covariance:
        if fit.absorbed is None:
            covariance = self._exact(fit, await fit.rows.sum(self._without_effects), fit.k)
            is_exact_after_all = self.name == APPROXIMATE_JACKKNIFE
            return replace(covariance, stand_in="CR3") if is_exact_after_all else covariance
        effects = fit.absorbed
        clusters = await fit.rows.gather(self._codes)
        refuse_single_cluster(self.groupings[0], int(np.count_nonzero(np.bincount(clusters))), fit.n)

        absorption = effects.absorption
        is_nested = absorption.nested_in(clusters)
        nested = [codes for codes, nests in zip(absorption.codes, is_nested, strict=True) if nests]
        crossing = [codes for codes, nests in zip(absorption.codes, is_nested, strict=True) if not nests]
        within = [_numbered_within(clusters, codes) for codes in nested if self._needs_nested_columns]
        if self.name == APPROXIMATE_JACKKNIFE or are_too_many_dummies([*crossing, *within], fit.n):
            sampled = self.has_sampling_weights
            return self._approximate(
                ApproximateJackknife(fit.swept_rows, clusters, absorption, crossing, sampled)
            )

        basis, dummies = crossing_basis(absorption, crossing, nested), _dummies(within, fit.n)

        def with_effects(batch: ProjectedBatch) -> ClusterRows:
            positions = effects.positions(batch.source)
            return self._cluster_rows(batch, basis[positions], dummies[positions])

        return self._exact(fit, await fit.rows.sum(with_effects), fit.k + basis.shape[1])

    @property
    def _needs_nested_columns(self) -> bool:
        return self.has_sampling_weights and self.name == "CR2"

    def _codes(self, batch: ProjectedBatch) -> Integers:
        return self.groupings[0].codes(batch.source)

    def _without_effects(self, batch: ProjectedBatch) -> ClusterRows:
        no_columns = np.zeros((len(batch), 0))
        return self._cluster_rows(batch, no_columns, no_columns)

    def _cluster_rows(self, batch: ProjectedBatch, crossing: Floats, nested: Floats) -> ClusterRows:
        """[Q e], or under sampling weights [L N R WN e], where N holds dummy columns within a cluster."""
        codes, weights = self._codes(batch), batch.source.weights
        if weights is None or not self.has_sampling_weights:
            return ClusterRows.of(codes, side_by_side(batch.q, crossing, batch.residuals))
        roots = np.sqrt(weights)
        left = side_by_side(side_by_side(batch.q, crossing) / roots[:, None], nested)
        return ClusterRows.of(codes, side_by_side(left, left * weights[:, None], batch.residuals / roots))

    def _exact(self, fit: Projection, rows: ClusterRows, width: int) -> Covariance:
        blocks = rows.stacks()
        count = sum(map(len, blocks))
        refuse_single_cluster(self.groupings[0], count, fit.n)
        if self.has_sampling_weights:
            rights = (np.split(each[:, :, :-1], 2, axis=2)[1][:, :, :width] for each in blocks)
            products = np.sum([gram(right.reshape(-1, width)) for right in rights], axis=0)
            adjust = partial(_under_sampling_weights, self.name, fit.k, products)
        else:
            adjust = partial(_under_homoskedasticity, self.name, fit.k)
        scores, stacks, left, right = zip(*in_threads(adjust, blocks), strict=True)
        middle, df = gram(np.concatenate(scores)), count - 1
        if self.name != "CR2":
            middle *= df / count
        return SatterthwaiteDf(middle, df, self.facts(count), df, stacks=stacks, left=left, right=right)

    def _approximate(self, jackknife: ApproximateJackknife) -> Covariance:
        shifts, stacks = zip(*jackknife.shifts_and_stacks(), strict=True)
        count = sum(map(len, shifts))
        middle = gram(np.concatenate(shifts)) * (count - 1) / count
        covariance = BoundedDf(middle, count - 1, self.facts(count), count - 1, stacks=stacks)
        return replace(covariance, stand_in=APPROXIMATE_JACKKNIFE)


# Each cluster's A_gᵀe_g, its adjusted rows, and the two factors of the covariance between clusters.
_Adjustment = tuple[Floats, AdjustedClusters, Floats, Floats]


def _under_homoskedasticity(name: str, k: int, blocks: Floats) -> _Adjustment:
    basis, residuals = blocks[:, :, :-1], blocks[:, :, -1]
    leverages, axes = np.linalg.eigh(basis @ basis.mT)
    factors = inverse_power(1 - leverages, 0.5 if name == "CR2" else 1)
    rotated = factors[:, :, None] * (axes.mT @ basis[:, :, :k])
    adjusted, variance_weighted = axes @ rotated, axes @ ((1 - leverages)[:, :, None] * rotated)
    return (
        np.einsum("gik,gi->gk", adjusted, residuals),
        AdjustedClusters(adjusted, variance_weighted),
        basis,
        basis,
    )


def _under_sampling_weights(name: str, k: int, products: Floats, blocks: Floats) -> _Adjustment:
    """`products` is RᵀR over all clusters."""
    width, residuals = len(products), blocks[:, :, -1]
    unweighted, weighted = np.split(blocks[:, :, :-1], 2, axis=2)
    left, nested = np.split(unweighted, [width], axis=2)
    right, weighted_nested = np.split(weighted, [width], axis=2)
    sweep = np.eye(blocks.shape[1])[None]
    if nested.size:
        inverse = np.linalg.pinv(nested.mT @ weighted_nested, 1e-12, hermitian=True)
        sweep = sweep - nested @ inverse @ weighted_nested.mT
    own = sweep - left @ right.mT
    from_others = left @ products @ left.mT - (left @ right.mT) @ (right @ left.mT)
    variance = own @ own.mT + from_others

    if name == "CR2":
        values, axes = np.linalg.eigh(variance)
        adjusted = sweep.mT @ axes @ (inverse_power(values, 0.5)[:, :, None] * (axes.mT @ right[:, :, :k]))
    else:
        leverages, axes = leverages_and_axes(left, right)
        adjusted = right @ axes @ (inverse_power(1 - leverages, 1)[:, :, None] * axes[:, :k].mT)
    stack = AdjustedClusters(adjusted, variance @ adjusted)
    partner = right - left @ products / 2  # L·Rᵀ + R·Lᵀ − L·RᵀR·Lᵀ is L·partnerᵀ and its transpose
    factors = np.concatenate([left, partner], axis=2), np.concatenate([partner, left], axis=2)
    return np.einsum("gik,gi->gk", adjusted, residuals), stack, *factors


def crossing_basis(absorption: "Absorption", crossing: list[Integers], nested: list[Integers]) -> Floats:
    """Orthonormal columns for what the crossing effects add to those within the clusters."""
    columns = _dummies(crossing, len(absorption.codes[0]))
    if not crossing:
        return columns
    roots = 1.0 if absorption.weights is None else np.sqrt(absorption.weights)[:, None]
    columns /= np.linalg.norm(roots * columns, axis=0)
    if nested:
        columns = absorption.of_effects(nested).sweep(columns)
    columns *= roots
    for _ in range(2):  # the second round mends the rounding of the first
        values, axes = np.linalg.eigh(gram(columns))
        is_real = values > 1e-11
        columns = columns @ (axes[:, is_real] / np.sqrt(values[is_real]))
    return columns


def _numbered_within(clusters: Integers, levels: Integers) -> Integers:
    """The levels of a nested effect, numbered from 0 in each cluster."""
    homes = np.zeros(int(levels.max()) + 1, dtype=np.int64)
    homes[levels] = clusters
    order = np.argsort(homes, kind="stable")
    numbers = np.empty_like(homes)
    numbers[order] = np.arange(len(homes)) - np.searchsorted(homes[order], homes[order])
    return numbers[levels]


def are_too_many_dummies(effects: Sequence[Integers], rows: int) -> bool:
    """To write out as dummy columns."""
    levels = sum(int(codes.max()) + 1 for codes in effects)
    return levels > 0 and (rows > MOST_DUMMY_ROWS or rows * levels > MOST_DUMMY_CELLS)


def _dummies(effects: Sequence[Integers], rows: int) -> Floats:
    columns = (codes[:, None] == np.arange(codes.max() + 1) for codes in effects)
    return side_by_side(np.zeros((rows, 0)), *columns)
