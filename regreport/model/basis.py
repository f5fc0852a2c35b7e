"""Find the triangular T for which √W·X·T is orthonormal, and the columns that add nothing.

A QR factorisation in floating point gives a rough T. X·T, formed in compensated arithmetic, is far
better conditioned than X, so factorising it again corrects T. That resolves columns which differ from
a combination of others only in their 25th digit, and so tells a huge offset from true aliasing.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, partial

import numpy as np

from regreport.arrays import Floats, Integers, gram, r_factor
from regreport.compensated import Pair
from regreport.model.problem import DesignBatch, Problem
from regreport.model.rounding import Noise

PLAIN_AMPLIFICATION = 1e5  # up to here, floating point alone keeps 11 digits
_RESOLUTION = 1e-11  # what one factorisation can tell from zero
_SETTLED_AMPLIFICATION = 100
_MAX_ROUNDS = 8
_SLAB_CELLS = 2**15
_CHOLESKY_AMPLIFICATION = 300
_LARGEST_SQUARE = 1e200


@dataclass(frozen=True)
class Basis:
    kept: Integers  # the columns that are not aliased
    transform: Pair  # T, for those columns
    norms: Floats  # of those columns
    dependencies: Floats  # one row v for each aliased column, with X·v = 0

    @cached_property
    def compensated(self) -> bool:
        return amplification(self.transform.high, self.norms) > PLAIN_AMPLIFICATION

    @cached_property
    def padded_transform(self) -> Pair:
        """T with a row of zeros for each aliased column, so that batches need no cutting."""
        return self.padded(self.transform)

    def padded(self, of_kept: Pair) -> Pair:
        shape = (self.dependencies.shape[1], *of_kept.high.shape[1:])
        high, low = np.zeros(shape), np.zeros(shape)
        high[self.kept], low[self.kept] = of_kept.high, of_kept.low
        return Pair(high, low)

    def multiply(self, left: Pair, right: Pair) -> Pair:
        return left @ right if self.compensated else Pair.of(left.high @ right.high)


async def triangular_factor(problem: Problem, columns_of: Callable[[DesignBatch], Floats]) -> Floats:
    """The square R of a QR factorisation, merged from that of each weighted batch."""
    r = await problem.rows.summarise(
        lambda batch: _tall_r_factor(batch.weigh(columns_of(batch))),
        lambda upper, lower: r_factor(np.vstack([upper, lower])),
    )
    return np.pad(r, ((0, r.shape[1] - len(r)), (0, 0)))


def _tall_r_factor(block: Floats) -> Floats:
    if block.size <= _SLAB_CELLS:
        return r_factor(block)
    is_used = block[0] != 0
    is_used[~is_used] = block[:, ~is_used].any(axis=0)  # a batch may have rows of only a few levels
    columns = block if is_used.all() else block[:, is_used]
    of_used = _r_by_cholesky(columns)
    if of_used is None:  # in slabs that stay in the processor's cache
        rows = max(_SLAB_CELLS // block.shape[1], 16 * block.shape[1])
        of_used = np.vstack([r_factor(columns[start : start + rows]) for start in range(0, len(block), rows)])
    r = np.zeros((len(of_used), block.shape[1]))
    r[:, is_used] = of_used
    return r_factor(r)


def _r_by_cholesky(block: Floats) -> Floats | None:
    """CholeskyQR2: matrix products alone, and as accurate as reflections if the columns are well apart."""
    with np.errstate(all="ignore"):
        products = gram(block)
        sizes = products.diagonal()
        if not np.all((sizes > 1 / _LARGEST_SQUARE) & (sizes < _LARGEST_SQUARE)):
            return None
        try:
            rough = np.linalg.cholesky(products).T
        except np.linalg.LinAlgError:
            return None
        inverse = np.linalg.inv(rough)
        if not amplification(inverse, np.sqrt(sizes)) <= _CHOLESKY_AMPLIFICATION:
            return None
    nearly_orthonormal = (inverse.T @ block.T).T
    return np.linalg.cholesky(gram(nearly_orthonormal)).T @ rough


def amplification(inverse: Floats, norms: Floats) -> float:
    """By how much cancellation can magnify rounding errors in X·T."""
    return float((norms @ np.abs(inverse)).max(initial=0))


def trusted_inverse(r: Floats) -> Floats | None:
    norms = np.linalg.norm(r, axis=0)
    if np.any(np.abs(r.diagonal()) * PLAIN_AMPLIFICATION <= norms):
        return None
    inverse: Floats = np.linalg.inv(r)
    return inverse if amplification(inverse, norms) <= PLAIN_AMPLIFICATION else None


async def plain_basis(problem: Problem, r: Floats, noise: Noise) -> Basis | None:
    """For a matrix whose columns are each well apart from the earlier ones, or aliased. Else None."""
    norms = np.linalg.norm(r, axis=0)
    used, empty = np.flatnonzero(norms), np.eye(len(norms))[norms == 0]
    if (inverse := trusted_inverse(r_factor(r[:, used]))) is not None:
        return Basis(used, Pair.of(inverse), norms[used], empty)

    def is_suspect(step: Floats, length: float) -> bool:
        return bool(length <= _RESOLUTION * np.abs(step) @ norms[used])

    steps, suspects = _gram_schmidt(r[:, used], is_suspect)
    kept = np.delete(used, suspects)
    if not suspects or (inverse := trusted_inverse(r_factor(r[:, kept]))) is None:
        return None
    relations = np.zeros((len(suspects), len(norms)))
    relations[:, used] = steps[:, suspects].T
    lengths = await _remainders(problem, kept, used[suspects], relations)
    if not all(map(noise.explains, lengths, relations)):
        return None
    dependencies = [_dependency(relation[used], used, norms) for relation in relations]
    return Basis(kept, Pair.of(inverse), norms[kept], np.vstack([empty, *dependencies]))


async def _remainders(problem: Problem, kept: Integers, suspects: Integers, relations: Floats) -> list[float]:
    """How far each suspect column is from the kept ones before it, given a rough v with X·v ≈ 0."""

    def columns(batch: DesignBatch) -> Floats:
        matrix = batch.precise_x
        return np.hstack([matrix.high[:, kept], (matrix @ Pair.of(relations.T)).high])

    r = await triangular_factor(problem, columns)
    leftovers = r[:, len(kept) :].T
    earlier = np.searchsorted(kept, suspects)
    return [float(np.linalg.norm(column[count:])) for column, count in zip(leftovers, earlier, strict=True)]


async def refined_basis(problem: Problem, r: Floats, noise: Noise) -> Basis:
    """`r` is the triangular factor of the problem's matrix."""
    norms = np.linalg.norm(r, axis=0)
    kept = np.flatnonzero(norms)
    dependencies = list(np.eye(len(norms))[norms == 0])
    transform = Pair.of(_gram_schmidt(r[:, kept], lambda step, length: False)[0])
    for _ in range(_MAX_ROUNDS if len(kept) else 0):
        r = await triangular_factor(problem, partial(_transformed, kept, transform))
        step, aliased = _gram_schmidt(r, partial(_is_noise, noise.of_columns(kept), transform.high))
        transform = transform @ Pair.of(step)
        dependencies += [_dependency(transform.high[:, column], kept, norms) for column in aliased]
        if not aliased and amplification(step, np.linalg.norm(r, axis=0)) <= _SETTLED_AMPLIFICATION:
            break
        left = np.delete(np.arange(len(kept)), aliased)
        kept, transform = kept[left], transform[np.ix_(left, left)]
    return Basis(kept, transform, norms[kept], np.reshape(dependencies, (len(dependencies), len(norms))))


def _is_noise(noise: Noise, to_columns: Floats, step: Floats, length: float) -> bool:
    return noise.explains(length, to_columns @ step)


def _transformed(kept: Integers, transform: Pair, batch: DesignBatch) -> Floats:
    return (batch.precise_x[:, kept] @ transform).high


def _gram_schmidt(r: Floats, is_aliased: Callable[[Floats, float], bool]) -> tuple[Floats, list[int]]:
    """In column order: the combinations that make `r` orthonormal, and the aliased columns.

    A column too close to the earlier ones to call is left as its remainder, for the next round to judge.
    """
    width = r.shape[1]
    norms = np.linalg.norm(r, axis=0)
    steps, units, aliased = np.eye(width), np.zeros((width, len(r))), []
    for column in range(width):
        step, remainder = steps[column], r[:, column].copy()
        for _ in range(2):  # the second time removes the first's rounding
            overlap = units[:column] @ remainder
            remainder -= overlap @ units[:column]
            step -= overlap @ steps[:column]
        length = float(np.linalg.norm(remainder))
        if is_aliased(step, length):
            aliased.append(column)
        elif length > _RESOLUTION * np.abs(step) @ norms:
            units[column] = remainder / length
            step /= length
    return steps.T, aliased


def _dependency(combination: Floats, kept: Integers, norms: Floats) -> Floats:
    shares = np.abs(combination) * norms[kept]
    dependency = np.zeros(len(norms))
    dependency[kept] = np.where(shares > _RESOLUTION * shares.max(), combination, 0)
    return dependency
