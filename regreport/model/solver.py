"""Least squares: one pass of QR where that is accurate enough, iterative refinement where it is not."""

import math
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from regreport.arrays import Floats, gram, r_factor, side_by_side
from regreport.compensated import Pair
from regreport.engine.summaries import Moments
from regreport.model.basis import Basis, plain_basis, refined_basis, triangular_factor, trusted_inverse
from regreport.model.batch import Batch
from regreport.model.fit import LEVERAGE_ROUNDING, Fit, Solution, SumsOfSquares
from regreport.model.problem import DesignBatch, Problem
from regreport.model.rounding import DATA_ROUNDING, Noise

ALWAYS_REFINED_CELLS = 100_000  # below this, full accuracy costs milliseconds
_REFINEMENTS = 3
_LEFT_BY_UPDATING = 1e-22  # share of the residual sum of squares that leaving rows out cannot resolve


async def solve(problem: Problem) -> Fit:
    r = await triangular_factor(problem, lambda batch: side_by_side(batch.x, batch.target))
    rounding = await problem.rounding
    noise = Noise(r[:, :-1], rounding.columns)
    is_large = problem.n * len(r) > ALWAYS_REFINED_CELLS
    if is_large and (fit := await _plain_fit(problem, r, noise)):
        return fit
    response_noise = DATA_ROUNDING * rounding.response * float(np.linalg.norm(r[:, -1]))
    return await _refined_fit(problem, r, noise, response_noise)


async def refit_without(fit: Fit, left_out: Batch) -> Fit | None:
    """Updates the solution in place of solving again. None if a coefficient rests on those rows alone."""
    if fit.absorbed:  # the effects move too
        refit = await solve(fit.problem.without(left_out))
        return refit if np.array_equal(refit.basis.kept, fit.basis.kept) and refit.df_resid > 0 else None
    gone = fit.at(left_out)
    remaining = np.eye(fit.k) - gram(gone.q)  # QᵀQ of the other rows
    if np.linalg.eigvalsh(remaining)[0] < LEVERAGE_ROUNDING:
        return None
    to_orthonormal = np.linalg.inv(np.linalg.cholesky(remaining)).T
    transform = fit.basis.multiply(fit.basis.transform, Pair.of(to_orthonormal))
    pull = to_orthonormal.T @ gone.coordinates(gone.residuals)
    estimates = fit.solution.estimates - fit.basis.multiply(transform, Pair.of(pull))
    solution = replace(fit.solution, basis=replace(fit.basis, transform=transform), estimates=estimates)

    problem = fit.problem.without(left_out)
    sums = await _sums_of_squares(problem, solution, fit.baseline)
    noise = math.sqrt(_LEFT_BY_UPDATING * fit.ss_residual)
    if math.sqrt(sums.residual) <= max(noise, DATA_ROUNDING * math.sqrt(fit.n) * abs(fit.baseline)):
        sums = replace(sums, residual=0.0)
    return Fit(problem, solution, _zero_if_rounding(estimates, solution.basis, noise), sums)


async def _plain_fit(problem: Problem, r: Floats, noise: Noise) -> Fit | None:
    """None where the error estimate, which covers y too, calls for refinement."""
    basis = await plain_basis(problem, r[:, :-1], noise)
    if basis is None:
        return None
    r = r_factor(r[:, [*basis.kept, -1]])
    inverse = trusted_inverse(r)
    if inverse is None:
        return None
    estimates = Pair.of(inverse[:-1, :-1] @ r[:-1, -1])
    explained = r[1:-1, -1] if problem.has_intercept else r[:-1, -1]
    regression, residual = float(explained @ explained), float(r[-1, -1] ** 2)
    sums = SumsOfSquares(_baseline(problem, r), regression + residual, regression, residual)
    return Fit(problem, Solution(basis, estimates, is_refined=False), estimates, sums)


async def _refined_fit(problem: Problem, r: Floats, noise: Noise, response_noise: float) -> Fit:
    basis = await refined_basis(problem, r[:, :-1], noise)
    solution = Solution(basis, Pair.of(np.zeros(len(basis.kept))), is_refined=True)
    if not len(basis.kept):
        total = float(r[:, -1] @ r[:, -1])
        return Fit(problem, solution, solution.estimates, SumsOfSquares(0.0, total, 0.0, total))
    for _ in range(_REFINEMENTS):
        gradient = await problem.rows.sum(partial(_gradient, solution))
        step = basis.transform @ (basis.transform.transposed @ gradient)
        solution = replace(solution, estimates=solution.estimates + step)

    sums = await _sums_of_squares(problem, solution, _baseline(problem, r))
    rounding = noise.of_columns(basis.kept).size(solution.estimates.high) + response_noise
    if math.sqrt(sums.residual) <= rounding:
        sums = replace(sums, residual=0.0)
    else:
        rounding = min(rounding, 1e-9 * math.sqrt(sums.residual))
    return Fit(problem, solution, _zero_if_rounding(solution.estimates, basis, rounding), sums)


def _baseline(problem: Problem, r: Floats) -> float:
    """The first row of R holds the weighted means."""
    return float(r[0, -1] / r[0, 0]) if problem.has_intercept else 0.0


def _gradient(solution: Solution, batch: DesignBatch) -> Pair:
    errors = solution.precise_errors(batch)
    if batch.source.weights is not None:
        errors = errors * Pair.of(batch.source.weights)
    return batch.precise_x[:, solution.basis.kept].transposed @ errors


@dataclass(frozen=True)
class _Deviations:
    observed: Moments
    fitted: Moments
    ss_residual: float

    def __add__(self, other: "_Deviations") -> "_Deviations":
        observed, fitted = self.observed + other.observed, self.fitted + other.fitted
        return _Deviations(observed, fitted, self.ss_residual + other.ss_residual)


async def _sums_of_squares(problem: Problem, solution: Solution, rough_baseline: float) -> SumsOfSquares:
    """Taken from a rough baseline, so that a huge offset costs no digits."""

    def deviations(batch: DesignBatch) -> _Deviations:
        weights = batch.source.weights
        observed = batch.target - rough_baseline
        errors = solution.errors(batch)
        residuals = batch.weigh(errors)
        fitted = Moments.of(observed - errors, weights)
        return _Deviations(Moments.of(observed, weights), fitted, float(residuals @ residuals))

    def squares(moments: Moments) -> float:
        about_zero = 0.0 if problem.has_intercept else moments.weight * moments.mean**2
        return moments.sum_of_squares + about_zero

    found = await problem.rows.sum(deviations)
    baseline = rough_baseline + found.observed.mean if problem.has_intercept else 0.0
    return SumsOfSquares(baseline, squares(found.observed), squares(found.fitted), found.ss_residual)


def _zero_if_rounding(estimates: Pair, basis: Basis, noise: float) -> Pair:
    """Zero each estimate that the rounding of the data alone could account for."""
    sensitivity = np.minimum(np.linalg.norm(basis.transform.high, axis=1), 1_000 / basis.norms)
    is_real = np.abs(estimates.high) > noise * sensitivity
    return Pair(estimates.high * is_real, estimates.low * is_real)
