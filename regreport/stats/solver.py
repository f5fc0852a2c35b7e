"""Least squares: one blocked QR where that is accurate enough, iterative refinement where it is not."""

from functools import reduce
from operator import add

import numpy as np

from regreport.arrays import Floats, Selection
from regreport.compensated import Pair
from regreport.stats.basis import (
    Basis,
    plain_basis,
    refined_basis,
    triangular_factor,
    trusted_inverse,
)
from regreport.stats.blocks import over_blocks, per_row, r_factor
from regreport.stats.fit import Fit
from regreport.stats.noise import DATA_ROUNDING, Noise
from regreport.stats.problem import Problem

ALWAYS_REFINED_CELLS = 100_000  # below this, full accuracy costs milliseconds
_REFINEMENTS = 3


def solve(problem: Problem) -> Fit:
    r = triangular_factor(problem, lambda rows: _beside(problem.matrix.rows(rows), problem.y[rows]))
    is_large = len(problem) * len(r) > ALWAYS_REFINED_CELLS
    return (is_large and _plain_fit(problem, r)) or _refined_fit(problem, r)


def _beside(block: Floats, column: Floats) -> Floats:
    joined = np.empty((len(block), block.shape[1] + 1), order="F")
    joined[:, :-1], joined[:, -1] = block, column
    return joined


def _plain_fit(problem: Problem, r: Floats) -> Fit | None:
    """None where the error estimate, which covers y too, calls for refinement."""
    if (basis := plain_basis(problem, r[:, :-1])) is None:
        return None
    kept, padded = basis.kept, np.zeros(len(r) - 1)
    r = r_factor(r[:, [*kept, -1]])
    if (inverse := trusted_inverse(r)) is None:
        return None
    padded[kept] = inverse[:-1, :-1] @ r[:-1, -1]
    errors = per_row(len(problem), lambda rows: problem.y[rows] - problem.matrix.rows(rows) @ padded)
    return Fit(problem, basis, Pair.of(padded[kept]), errors)


def _refined_fit(problem: Problem, r: Floats) -> Fit:
    basis = refined_basis(problem, r[:, :-1])
    estimates = Pair.of(np.zeros(len(basis.kept)))
    if not len(basis.kept):
        return Fit(problem, basis, estimates, problem.y)

    def block_errors(rows: Selection) -> tuple[Pair, Pair]:
        block = problem.matrix.precise_rows(rows)[:, basis.kept]
        return block, Pair.of(problem.y[rows]) - block @ estimates

    def gradient(rows: Selection) -> Pair:
        block, errors = block_errors(rows)
        return block.transposed @ (
            errors if problem.weights is None else errors * Pair.of(problem.weights[rows])
        )

    for _ in range(_REFINEMENTS):
        total = reduce(add, over_blocks(len(problem), gradient))
        estimates += basis.transform @ (basis.transform.transposed @ total)
    errors = per_row(len(problem), lambda rows: block_errors(rows)[1].high)

    noise = Noise(r[:, :-1], problem.matrix.rounding).of_columns(basis.kept).size(estimates.high)
    noise += DATA_ROUNDING * problem.y_rounding * float(np.linalg.norm(r[:, -1]))
    if np.linalg.norm(problem.weigh(errors)) <= noise:
        errors = np.zeros(len(problem))
    else:
        noise = min(noise, 1e-9 * float(np.linalg.norm(problem.weigh(errors))))
    return Fit(problem, basis, _without_noise(estimates, basis, noise), errors)


def _without_noise(estimates: Pair, basis: Basis, noise: float) -> Pair:
    """Zero each estimate that the rounding of the data alone could account for."""
    reach = np.minimum(np.linalg.norm(basis.transform.high, axis=1), 1_000 / basis.norms)
    is_real = np.abs(estimates.high) > noise * reach
    return Pair(estimates.high * is_real, estimates.low * is_real)
