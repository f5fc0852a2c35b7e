"""Least squares on any number of fixed effects, without their dummy columns D.

The effect with the most levels is swept out exactly. The others solve S·α = b, where S is their Schur
complement in DᵀWD: directly if they have few levels, and by conjugate gradients if they have many.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, combinations, islice
from typing import Any, NamedTuple

import numpy as np
from scipy import sparse

from regreport.arrays import Booleans, Floats, Integers, in_blocks
from regreport.engine.workers import in_threads
from regreport.errors import Refusal
from regreport.model.fixed_effects import numbered

MAX_ITERATIONS = 20_000
_TOLERANCE = 1e-10
_ITERATIONS_ON_TRIAL = 4
_MOST_FILL = 20  # cells of a factor, for each that the matrix has
_RIDGE = 1e-8  # makes a singular matrix one that can be factorised

Operator = Callable[[Floats], Floats]  # on a matrix with a column for each right side

MOST_SOLVED_DIRECTLY = 1_000  # levels, apart from those of the largest effect
_MOST_PRODUCTS = 200_000_000  # that forming S may take
_CELLS_AT_ONCE = 2**22
_NEGLIGIBLE = 1e-11  # in S, as a share of a level's weight

Codes = Sequence[Integers]  # for each effect, every row's level


@dataclass(frozen=True)
class System:
    times: Operator
    precondition: Operator  # roughly the inverse

    def solve(self, right_sides: Floats, sizes: Floats) -> Floats:
        """`sizes` holds the sum of squares that each column's error is measured against."""
        targets = _TOLERANCE**2 * sizes
        for solution, left in islice(self._iterations(right_sides, targets), MAX_ITERATIONS):
            if (left <= targets).all():
                return solution
        raise Refusal(
            f"The fixed effects did not converge in {MAX_ITERATIONS:,} iterations, so no result is given. "
            "Their levels are too weakly connected: absorb fewer effects, or coarser ones."
        )

    def converges_quickly(self, size: int) -> bool:
        right_side = self.times(np.random.default_rng(0).normal(size=(size, 1)))
        trial = islice(self._iterations(right_side, np.zeros(1)), _ITERATIONS_ON_TRIAL + 1)
        first, *_, last = (float(left[0]) for _, left in trial)
        return last <= 1e-7 * first

    def _iterations(self, residual: Floats, targets: Floats) -> Iterator[tuple[Floats, Floats]]:
        """The solution so far, and what is left of each column's error. One that meets its target rests."""
        solution, direction = np.zeros_like(residual), self.precondition(residual)
        left = _dots(residual, direction)
        while True:
            yield solution, left
            image = self.times(direction)
            step = _ratio(left * (left > targets), _dots(direction, image))
            solution, residual = solution + step * direction, residual - step * image
            scaled = self.precondition(residual)
            left, before = _dots(scaled, residual), left
            direction = scaled + _ratio(left * (left > targets), before) * direction


def by_diagonal(diagonal: Floats) -> Operator:
    scaling = 1 / diagonal[:, None]
    return lambda vectors: vectors * scaling


def by_narrow_factor(matrix: Any, scale: Floats) -> Operator | None:
    """A factorisation, if some order of the rows keeps it within a narrow band. A chain of levels has one."""
    from scipy.sparse.csgraph import reverse_cuthill_mckee
    from scipy.sparse.linalg import splu

    matrix = (matrix + sparse.diags_array(_RIDGE * scale)).tocsr()
    degrees = np.diff(matrix.indptr)
    is_hub = degrees > 10 * np.median(degrees)  # such as a year, which meets every firm; hubs go last
    others = np.flatnonzero(~is_hub)
    banded = others[reverse_cuthill_mckee(matrix[others][:, others], symmetric_mode=True)]
    order = np.append(banded, np.flatnonzero(is_hub))
    ordered = matrix[order][:, order]
    widths = np.arange(len(order)) - np.minimum.reduceat(ordered.indices, ordered.indptr[:-1])
    if widths.sum() > _MOST_FILL * matrix.nnz:
        return None
    factor, back = splu(ordered.tocsc(), permc_spec="NATURAL", diag_pivot_thresh=0), np.argsort(order)
    return lambda vectors: factor.solve(vectors[order])[back]


def _dots(left: Floats, right: Floats) -> Floats:
    return np.asarray(np.einsum("ij,ij->j", left, right))


def _ratio(numerator: Floats, denominator: Floats) -> Floats:
    return np.divide(numerator, denominator, out=np.zeros(len(numerator)), where=denominator > 0)


@dataclass(frozen=True)
class Effects:
    """What the fixed effects make of some columns: a row for each column, and a value for each level."""

    largest: Floats
    others: Floats


class _Inverse(NamedTuple):
    matrix: Floats
    rank: int


class _Aids(NamedTuple):
    """To conjugate gradients."""

    precondition: Operator
    formed: Any = None  # S, where that is sparser than the tables


class Absorption:
    def __init__(self, codes: Codes, weights: Floats | None) -> None:
        """Every level from 0 up must have a row."""
        self.codes, self.weights = [each.astype(np.int32, copy=False) for each in codes], weights
        self.sizes = [int(each.max()) + 1 for each in codes]
        self._largest = int(np.argmax(self.sizes))
        others = [position for position in range(len(codes)) if position != self._largest]
        self._other_count = sum(self.sizes[position] for position in others)
        starts = accumulate((self.sizes[position] for position in others), initial=0)
        self._starts = dict(zip(others, starts, strict=False))  # of each one's levels, among them all
        self._level_weights = [self._sums(position, self._weights) for position in range(len(codes))]

    def of_effects(self, codes: Codes) -> "Absorption":
        return Absorption(codes, self.weights)

    def among(self, is_kept: Booleans) -> "Absorption":
        """For all but a few rows, with their levels numbered again."""
        codes = [numbered(each[is_kept])[1].astype(np.int32) for each in self.codes]
        fewer = Absorption(codes, None if self.weights is None else self.weights[is_kept])
        if not fewer.is_exact:  # so few rows hardly change how the levels are linked
            fewer.rank = self.rank - (sum(self.sizes) - sum(fewer.sizes))
            if (fewer._largest, fewer._other_count) == (self._largest, self._other_count):
                fewer._aids = _Aids(self._aids.precondition)
        return fewer

    def drop_tables(self) -> None:
        """They take memory for every row, and are made again if they are needed after all."""
        vars(self).pop("_tables", None)

    @property
    def is_exact(self) -> bool:
        """Whether the rank and the leverages are, and the effects to the last few digits."""
        return self._other_count <= MOST_SOLVED_DIRECTLY

    def effects(self, columns: Floats) -> Effects:
        weighted = columns.T if self.weights is None else columns.T * self.weights
        sums = [
            np.array([self._sums(each, column) for column in weighted]) for each in range(len(self.codes))
        ]
        means: Floats = sums[self._largest] / self._level_weights[self._largest]
        if not self._other_count:
            return Effects(means, np.zeros((len(means), 0)))
        right_side = np.hstack([sums[position] for position in self._starts]).T - self._spread(means.T)
        if self.is_exact:
            others: Floats = self._inverse.matrix @ right_side
        else:
            precondition, formed = self._aids
            system = System(self._times if formed is None else formed.dot, precondition)
            others = system.solve(right_side, np.einsum("ij,ji->i", weighted, columns))
        return Effects(means - self._level_means(others).T, np.ascontiguousarray(others.T))

    def explained(self, effects: Effects, codes: Codes) -> Floats:
        """The sum of the effects of these rows' levels, for each column."""
        columns = np.empty((len(effects.largest), len(codes[0])))
        for column, of_largest, of_others in zip(columns, effects.largest, effects.others, strict=True):
            of_largest.take(codes[self._largest], out=column, mode="clip")
            for position, start in self._starts.items():
                column += of_others[start:].take(codes[position])
        return columns.T

    def sweep(self, columns: Floats) -> Floats:
        """The part of each column that the fixed effects do not explain."""
        swept = np.subtract(columns, columns.mean(axis=0), order="F")
        self.take_out(swept)
        return swept

    def take_out(self, centred: Floats) -> Effects:
        """Sweeps columns in place. An offset in one would loosen the tolerance."""

        def take_out_of(column: Floats) -> Effects:
            effects = self.effects(column)
            for rows in in_blocks(len(column)):
                column[rows] -= self.explained(effects, [each[rows] for each in self.codes])
            return effects

        if self._other_count:
            # Made once, before the threads need them
            _ = self._tables, self._among_others, self._inverse if self.is_exact else self._aids
        found = list(in_threads(take_out_of, centred.T[:, :, None]))
        return Effects(
            np.reshape([each.largest for each in found], (len(found), self.sizes[self._largest])),
            np.reshape([each.others for each in found], (len(found), self._other_count)),
        )

    @cached_property
    def rank(self) -> int:
        """The degrees of freedom that the effects cost. Past the direct solver's limit, three or more effects
        may have redundancies that no pair of them shows, and this is then on the safe side."""
        largest = self.sizes[self._largest]
        if not self._other_count:
            return largest
        if self.is_exact:
            return largest + self._inverse.rank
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

    def hat_sum(self, first: Integers, second: Integers) -> float:
        """Σ Hᵢⱼ over these pairs of rows, for the effects' hat matrix H = √W·D(DᵀWD)⁻Dᵀ·√W.

        Like `variances`, it takes the design to be balanced past the direct solver's limit.
        """
        weights = self._weights
        roots = np.sqrt(weights[first] * weights[second])

        def pairs(row: int, column: int) -> Any:
            levels = self.codes[row][first], self.codes[column][second]
            return sparse.csr_array((roots, levels), shape=(self.sizes[row], self.sizes[column]))

        def alone(effect: int) -> float:
            return float(pairs(effect, effect).diagonal() @ (1 / self._level_weights[effect]))

        largest, others = self._largest, list(self._starts)
        if not (others and self.is_exact):
            return alone(largest) + sum(alone(other) - roots.sum() / weights.sum() for other in others)
        # Σ zᵢzⱼᵀ, for z the others' dummy columns less their mean in the row's level of the largest effect
        shares = self._shares()
        products = (
            sparse.block_array([[pairs(row, column) for column in others] for row in others])
            - sparse.vstack([pairs(row, largest) for row in others]) @ shares
            - shares.T @ sparse.hstack([pairs(largest, column) for column in others])
            + shares.T @ pairs(largest, largest) @ shares
        )
        return alone(largest) + float((products.toarray() * self._inverse.matrix).sum())

    def can_estimate(self, codes: Codes) -> Booleans:
        """Not where a row joins levels from parts of the data that no fitted row connects."""
        random = np.random.default_rng(0)
        truth = Effects(random.random((1, self.sizes[self._largest])), random.random((1, self._other_count)))
        recovered = self.effects(self.explained(truth, self.codes))
        errors = self.explained(recovered, codes) - self.explained(truth, codes)
        return np.asarray(np.abs(errors[:, 0]) < 1e-5)

    def nested_in(self, clusters: Integers) -> list[bool]:
        """For each effect, whether all the rows of each level lie in one cluster."""

        def is_nested(codes: Integers, size: int) -> bool:
            home = np.zeros(size, dtype=clusters.dtype)
            for rows in blocks:
                home[codes[rows]] = clusters[rows]  # any one of each level's clusters
            return all(np.array_equal(home.take(codes[rows]), clusters[rows]) for rows in blocks)

        blocks = in_blocks(len(clusters))
        return list(map(is_nested, self.codes, self.sizes))

    @property
    def _weights(self) -> Floats:
        return np.broadcast_to(1.0, len(self.codes[0])) if self.weights is None else self.weights

    def _sums(self, effect: int, values: Floats) -> Floats:
        """For each of its levels."""
        codes, sums = self.codes[effect], np.zeros(self.sizes[effect])
        for rows in in_blocks(len(codes), max(len(sums) * 2, 2**16)):
            sums += np.bincount(codes[rows], values[rows], len(sums))
        return sums

    def _table(self, first: int, second: int) -> Any:
        """The weight of the rows at each pair of levels."""
        weights = self._weights
        shape = (self.sizes[first], self.sizes[second])
        cells = sparse.coo_array((weights, (self.codes[first], self.codes[second])), shape=shape)
        is_small = shape[0] * shape[1] < len(weights) / 4  # so that adding up is quicker than sorting
        return sparse.csr_array(cells.toarray() if is_small else cells)

    def _levels_of(self, position: int) -> slice:
        """Among those of all the other effects."""
        return slice(self._starts[position], self._starts[position] + self.sizes[position])

    @cached_property
    def _tables(self) -> dict[int, Any]:
        """Of the largest effect with each of the others. Side by side, they are C."""
        return {other: self._table(self._largest, other) for other in self._starts}

    @cached_property
    def _among_others(self) -> Any:
        blocks = {(each, each): sparse.diags_array(self._level_weights[each]) for each in self._starts}
        for first, second in combinations(self._starts, 2):
            blocks[first, second] = self._table(first, second)
            blocks[second, first] = blocks[first, second].T
        rows = [[blocks[row, column] for column in self._starts] for row in self._starts]
        return sparse.block_array(rows).tocsr()

    def _level_means(self, others: Floats) -> Floats:
        """For each level of the largest effect, the mean of these values of the others' levels."""
        sums = sum(table @ others[self._levels_of(other)] for other, table in self._tables.items())
        return np.asarray(sums / self._level_weights[self._largest][:, None])

    def _spread(self, means: Floats) -> Floats:
        """Cᵀ·means: for each of the others' levels, the sum of these values of the largest effect's."""
        return np.vstack([table.T @ means for table in self._tables.values()])

    def _shares(self) -> Any:
        """For each level of the largest effect, the mean of the others' dummy columns."""
        shares = sparse.hstack(list(self._tables.values()), format="csr")
        shares.data = shares.data / np.repeat(self._level_weights[self._largest], np.diff(shares.indptr))
        return shares

    def _schur_complement(self) -> Any:
        def explained(table: Any) -> list[Any]:
            shares = table.T.tocsr()
            shares.data /= self._level_weights[self._largest][shares.indices]
            return [shares @ each for each in self._tables.values()]

        return self._among_others - sparse.block_array(list(in_threads(explained, self._tables.values())))

    @cached_property
    def _inverse(self) -> _Inverse:
        """A generalised inverse of S."""
        scale = 1 / np.sqrt(self._among_others.diagonal())
        values, axes = np.linalg.eigh(self._schur_complement().toarray() * np.outer(scale, scale))
        is_real = values > _NEGLIGIBLE
        root = scale[:, None] * axes[:, is_real] / np.sqrt(values[is_real])
        return _Inverse(root @ root.T, int(is_real.sum()))

    def _variances_of_others(self, codes: Codes) -> Floats:
        """zᵀS⁻z, for z the others' dummy columns less their mean in the row's level of the largest effect."""
        inverse, groups = self._inverse.matrix, codes[self._largest]
        levels = [codes[position] + start for position, start in self._starts.items()]
        variances = np.sum([inverse[first, second] for first in levels for second in levels], axis=0)
        step, all_shares = max(_CELLS_AT_ONCE // self._other_count, 1), self._shares()
        for start in range(0, self.sizes[self._largest], step):
            shares = all_shares[start : start + step]
            pulls = shares @ inverse
            rows = np.flatnonzero((groups >= start) & (groups < start + step))
            own = groups[rows] - start
            variances[rows] += shares.multiply(pulls).sum(axis=1)[own]
            variances[rows] -= 2 * np.sum([pulls[own, level[rows]] for level in levels], axis=0)
        return np.maximum(variances, 0)

    def _components(self, first: int, second: int) -> int:
        """How many sets of levels of two effects share no row with each other."""
        from scipy.sparse.csgraph import connected_components

        if first == self._largest:
            table = self._tables[second]
        else:
            table = self._among_others[self._levels_of(first), self._levels_of(second)]
        if table.nnz == table.shape[0] * table.shape[1]:
            return 1
        size = sum(table.shape)
        row_starts = np.pad(table.indptr, (0, table.shape[1]), mode="edge")
        links = sparse.csr_array((table.data, table.indices + table.shape[0], row_starts), shape=(size, size))
        return int(connected_components(links, directed=False)[0])

    def _times(self, vectors: Floats) -> Floats:
        """S·vectors, without forming S."""
        return np.asarray(self._among_others @ vectors - self._spread(self._level_means(vectors)))

    @cached_property
    def _aids(self) -> _Aids:
        """Levels that are weakly connected take many iterations, and for the same reason give a sparse S."""
        among_others, tables = self._among_others, self._tables.values()
        own, reciprocals = among_others.diagonal(), 1 / self._level_weights[self._largest]
        diagonal = own - np.concatenate([reciprocals @ table.power(2) for table in tables])
        is_free = diagonal > _NEGLIGIBLE * own  # else the largest effect already holds the level
        scaling = by_diagonal(np.where(is_free, diagonal, np.inf))
        cells = np.array([np.diff(table.indptr) for table in tables]).sum(axis=0, dtype=int)  # in C's rows
        if cells @ cells > _MOST_PRODUCTS or System(self._times, scaling).converges_quickly(len(own)):
            return _Aids(scaling)
        formed = self._schur_complement()
        if formed.nnz > 2 * cells.sum():
            return _Aids(scaling)
        return _Aids(by_narrow_factor(formed, own) or scaling, formed)
