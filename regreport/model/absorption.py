"""Least squares on any number of fixed effects, without their dummy columns D.

The effect with the most levels is swept out exactly. The others solve S·α = b, where S is their Schur
complement in DᵀWD: directly if they have few levels, and by conjugate gradients if they have many.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, combinations
from typing import Any

import numpy as np
from scipy import sparse

from regreport.arrays import Booleans, Floats, Integers, side_by_side
from regreport.errors import Refusal

MOST_SOLVED_DIRECTLY = 1_000  # levels, apart from those of the largest effect
MAX_ITERATIONS = 20_000
_TOLERANCE = 1e-10  # of conjugate gradients, relative to a column's spread
_ITERATIONS_ON_TRIAL = 4
_MOST_PRODUCTS = 200_000_000  # that forming S may take
_CELLS_AT_ONCE = 2**22

Codes = Sequence[Integers]  # for each effect, every row's level


@dataclass(frozen=True)
class Effects:
    """What the fixed effects make of some columns: a row for each column, and a value for each level."""

    largest: Floats
    others: Floats


class Absorption:
    def __init__(self, codes: Codes, weights: Floats | None) -> None:
        """Every level from 0 up must have a row."""
        self.codes, self.weights = codes, weights
        self.sizes = [int(each.max()) + 1 for each in codes]
        self._largest = int(np.argmax(self.sizes))
        others = [position for position in range(len(codes)) if position != self._largest]
        self._other_count = sum(self.sizes[position] for position in others)
        starts = accumulate((self.sizes[position] for position in others), initial=0)
        self._starts = dict(
            zip(others, starts, strict=False)
        )  # of each other effect's levels, among them all
        self._level_weights = [np.bincount(each, weights).astype(float) for each in codes]
        self._formed: Any = None  # S, once it has been found worth forming

    @property
    def is_exact(self) -> bool:
        """Whether the rank and the leverages are, and the effects to the last few digits."""
        return self._other_count <= MOST_SOLVED_DIRECTLY

    def effects(self, columns: Floats) -> Effects:
        weighted = columns.T if self.weights is None else columns.T * self.weights
        sums = [np.array([np.bincount(each, column) for column in weighted]) for each in self.codes]
        means = sums[self._largest] / self._level_weights[self._largest]
        if not self._other_count:
            return Effects(means, np.zeros((len(means), 0)))
        right_side = np.hstack([sums[position] for position in self._starts]).T - self._cross.T @ means.T
        if self.is_exact:
            others = self._inverse[0] @ right_side
        else:
            others = self._conjugate_gradients(right_side, np.einsum("ij,ji->i", weighted, columns))
        return Effects(means - (self._shares @ others).T, np.ascontiguousarray(others.T))

    def explained(self, effects: Effects, codes: Codes) -> Floats:
        """The sum of the effects of these rows' levels, for each column."""
        columns = []
        for of_largest, of_others in zip(effects.largest, effects.others, strict=True):
            column = of_largest.take(codes[self._largest])
            for position, start in self._starts.items():
                column += of_others[start:].take(codes[position])
            columns.append(column)
        return side_by_side(*columns)

    def sweep(self, columns: Floats) -> Floats:
        """The part of each column that the fixed effects do not explain."""
        centred = columns - columns.mean(axis=0)  # or an offset would hide the spread from the tolerance
        return centred - self.explained(self.effects(centred), self.codes)

    @cached_property
    def rank(self) -> int:
        """The degrees of freedom that the effects cost. Past the direct solver's limit, three or more effects
        may have redundancies that no pair of them shows, and this is then on the safe side."""
        largest = self.sizes[self._largest]
        if not self._other_count:
            return largest
        if self.is_exact:
            return largest + self._inverse[1]
        rank, earlier = largest, [self._largest]
        for position in self._starts:
            rank += self.sizes[position] - max(self._components(other, position) for other in earlier)
            earlier.append(position)
        return rank

    def variances(self, codes: Codes) -> Floats:
        """dᵀ(DᵀWD)⁻d: that of the summed effects at these rows, in units of σ². Times w it is a leverage."""
        own = 1 / self._level_weights[self._largest][codes[self._largest]]
        if self._other_count and self.is_exact:
            return own + self._variances_of_others(codes)
        overall = 1 / self._level_weights[0].sum()
        for position in self._starts:  # as if the design were balanced
            own += 1 / self._level_weights[position][codes[position]] - overall
        return own

    def can_estimate(self, codes: Codes) -> Booleans:
        """Not where a row joins levels from parts of the data that no fitted row connects."""
        random = np.random.default_rng(0)
        truth = Effects(random.random((1, self.sizes[self._largest])), random.random((1, self._other_count)))
        recovered = self.effects(self.explained(truth, self.codes))
        return np.asarray(
            np.abs(self.explained(recovered, codes) - self.explained(truth, codes))[:, 0] < 1e-5
        )

    def nested_in(self, clusters: Integers) -> list[bool]:
        """For each effect, whether all the rows of each level lie in one cluster."""
        nested = []
        for codes, size in zip(self.codes, self.sizes, strict=True):
            home = np.zeros(size, dtype=clusters.dtype)
            home[codes] = clusters  # any one of each level's clusters
            nested.append(bool(np.array_equal(home[codes], clusters)))
        return nested

    def _table(self, first: int, second: int) -> Any:
        """The weight of the rows at each pair of levels."""
        weights = np.ones(len(self.codes[0])) if self.weights is None else self.weights
        shape = (self.sizes[first], self.sizes[second])
        return sparse.csr_array((weights, (self.codes[first], self.codes[second])), shape=shape)

    @cached_property
    def _tables(self) -> dict[tuple[int, int], Any]:
        order = [self._largest, *self._starts]
        return {(first, second): self._table(first, second) for first, second in combinations(order, 2)}

    @cached_property
    def _cross(self) -> Any:
        return sparse.hstack(
            [self._tables[self._largest, position] for position in self._starts], format="csr"
        )

    @cached_property
    def _shares(self) -> Any:
        """For each level of the largest effect, the mean of the others' dummy columns."""
        shares = self._cross.copy()
        shares.data /= np.repeat(self._level_weights[self._largest], np.diff(shares.indptr))
        return shares

    @cached_property
    def _among_others(self) -> Any:
        def block(first: int, second: int) -> Any:
            if first == second:
                return sparse.diags_array(self._level_weights[first])
            return self._tables[first, second] if first < second else self._tables[second, first].T

        return sparse.block_array(
            [[block(row, column) for column in self._starts] for row in self._starts]
        ).tocsr()

    def _schur_complement(self) -> Any:
        return self._among_others - self._cross.T.tocsr() @ self._shares

    @cached_property
    def _inverse(self) -> tuple[Floats, int]:
        """A generalised inverse of S, and its rank."""
        scale = 1 / np.sqrt(self._among_others.diagonal())
        values, axes = np.linalg.eigh(self._schur_complement().toarray() * np.outer(scale, scale))
        is_real = values > 1e-11
        root = scale[:, None] * axes[:, is_real] / np.sqrt(values[is_real])
        return root @ root.T, int(is_real.sum())

    def _variances_of_others(self, codes: Codes) -> Floats:
        """zᵀS⁻z, for z the others' dummy columns less their mean in the row's level of the largest effect."""
        inverse, groups = self._inverse[0], codes[self._largest]
        levels = [codes[position] + start for position, start in self._starts.items()]
        variances = np.sum([inverse[first, second] for first in levels for second in levels], axis=0)
        step = max(_CELLS_AT_ONCE // self._other_count, 1)
        for start in range(0, self.sizes[self._largest], step):
            shares = self._shares[start : start + step]
            pulls = shares @ inverse
            rows = np.flatnonzero((groups >= start) & (groups < start + step))
            own = groups[rows] - start
            variances[rows] += shares.multiply(pulls).sum(axis=1)[own]
            variances[rows] -= 2 * np.sum([pulls[own, level[rows]] for level in levels], axis=0)
        return np.maximum(variances, 0)

    def _components(self, first: int, second: int) -> int:
        """How many sets of levels of two effects share no row with each other."""
        from scipy.sparse.csgraph import connected_components

        table = self._tables[first, second]
        if table.nnz == table.shape[0] * table.shape[1]:
            return 1
        size = sum(table.shape)
        row_starts = np.pad(table.indptr, (0, table.shape[1]), mode="edge")
        links = sparse.csr_array((table.data, table.indices + table.shape[0], row_starts), shape=(size, size))
        return int(connected_components(links, directed=False)[0])

    def _conjugate_gradients(self, right_side: Floats, sizes: Floats) -> Floats:
        """All columns at once. `sizes` holds their sums of squares."""
        own = self._among_others.diagonal()
        squared_shares = self._shares.data * self._cross.data
        diagonal = own - np.bincount(self._cross.indices, squared_shares, self._other_count)
        is_free = diagonal > 1e-11 * own  # else the largest effect already holds the level
        scaling = (is_free / np.where(is_free, diagonal, 1))[:, None]

        solution, residual = np.zeros_like(right_side), right_side
        direction = scaling * residual
        left = initial = (residual * direction).sum(axis=0)
        for iteration in range(MAX_ITERATIONS):
            is_open = left > _TOLERANCE**2 * sizes
            if not is_open.any():
                return solution
            if iteration == _ITERATIONS_ON_TRIAL and (left > 1e-6 * initial)[is_open].any():
                self._form_if_sparse()
            image = self._times_schur_complement(direction)
            step = _ratio(left, (direction * image).sum(axis=0), is_open)
            solution, residual = solution + step * direction, residual - step * image
            left, before = (scaling * residual**2).sum(axis=0), left
            direction = scaling * residual + _ratio(left, before, is_open) * direction
        raise Refusal(
            f"The fixed effects did not converge in {MAX_ITERATIONS:,} iterations, so no result is given. "
            "Their levels are too weakly connected: absorb fewer effects, or coarser ones."
        )

    def _times_schur_complement(self, vectors: Floats) -> Floats:
        if self._formed is not None:
            return np.asarray(self._formed @ vectors)
        return np.asarray(self._among_others @ vectors - self._cross.T @ (self._shares @ vectors))

    def _form_if_sparse(self) -> None:
        """Levels that are weakly connected take many iterations, and for the same reason give a sparse S."""
        products = int((np.diff(self._cross.indptr).astype(np.int64) ** 2).sum())
        if self._formed is None and products <= _MOST_PRODUCTS:
            formed = self._schur_complement()
            if formed.nnz < 2 * self._cross.nnz:
                self._formed = formed


def _ratio(numerator: Floats, denominator: Floats, is_open: Booleans) -> Floats:
    return np.divide(numerator, denominator, out=np.zeros(len(numerator)), where=is_open & (denominator > 0))
