"""Preconditioned conjugate gradients, for a sparse system that may be singular but has a solution."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Any

import numpy as np
from scipy import sparse

from regreport.arrays import Floats
from regreport.errors import Refusal

MAX_ITERATIONS = 20_000
_TOLERANCE = 1e-10
_ITERATIONS_ON_TRIAL = 4
_MOST_FILL = 20  # cells of a factor, for each that the matrix has
_RIDGE = 1e-8  # makes a singular matrix one that can be factorised

Operator = Callable[[Floats], Floats]  # on a matrix with a column for each right side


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
