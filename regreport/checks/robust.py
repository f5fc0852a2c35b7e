"""Yohai's MM-estimator, tuned as in robustbase's lmrob: a fit that up to half the rows cannot move."""

from dataclasses import dataclass

import numpy as np

from regreport.arrays import Floats

_SCALE_TUNING = 1.54764  # of Tukey's bisquare, for a breakdown point of one half
_EFFICIENT_TUNING = 4.685061  # for 95% efficiency with normal errors
_NORMAL_MAD = 0.6745  # the median size of a standard normal value
_SEED = 20_260_101
_SEARCH_ROWS = 400  # the search for a start needs no more
_SEARCH_CELLS = 2_000_000
_MOST_STARTS = 200
_STARTS_REFINED = 8
_MOST_STEPS = 60
_TOLERANCE = 1e-5  # in units of the scale
# Of one row's weight. It only shortens steps, so the solution stays; a smaller one would amplify rounding.
_RIDGE = 1e-3


@dataclass(frozen=True, eq=False)
class RobustFit:
    coordinates: Floats  # the fitted values are q · coordinates
    residuals: Floats
    scale: float

    @property
    def weights(self) -> Floats:
        return _weights(self.residuals / (_EFFICIENT_TUNING * self.scale))

    def variance_factor(self) -> float:
        """What stands in place of σ² in the covariance of the estimates, by Huber's formula."""
        u = np.minimum((self.residuals / (_EFFICIENT_TUNING * self.scale)) ** 2, 1)
        slope = float(np.mean((1 - u) * (1 - 5 * u)))
        df = len(u) - len(self.coordinates)
        return float(((self.residuals * self.weights) ** 2).sum()) / df / slope**2


def fit_robustly(q: Floats, y: Floats) -> RobustFit | None:
    """q has orthonormal columns. None if half the rows lie exactly on one fit."""
    n, k = q.shape
    rng = np.random.default_rng(_SEED)
    least_squares = q.T @ y
    y = y - q @ least_squares
    negligible = 1e-7 * float(np.abs(y).max())
    rows = rng.permutation(n)[: max(_SEARCH_ROWS, 10 * k)]
    start = _least_scale(q[rows], y[rows], _starts(q[rows], y[rows], rng), negligible)
    scale = float(_m_scale((y - q @ start)[None], k, negligible, steps=30)[0])
    if scale <= 100 * negligible:
        return None
    coordinates = start
    for _ in range(_MOST_STEPS):
        residuals = y - q @ coordinates
        step = _weighted_step(q, residuals[None], _weights(residuals / (_EFFICIENT_TUNING * scale))[None])[0]
        coordinates = coordinates + step
        if np.linalg.norm(step) < _TOLERANCE * scale * np.sqrt(n):
            break
    return RobustFit(least_squares + coordinates, y - q @ coordinates, scale)


def _starts(q: Floats, y: Floats, rng: np.random.Generator) -> Floats:
    """Least squares, and exact fits through k rows at random. What they leave open stays at least squares."""
    n, k = q.shape
    count = min(_MOST_STARTS, 25 * k, _SEARCH_CELLS // k**3)
    subsets = rng.random((count, n)).argpartition(k - 1, axis=1)[:, :k]
    rows = q[subsets]
    products = rows @ rows.transpose(0, 2, 1) + _RIDGE * float(np.mean(q**2)) * np.eye(k)
    fits = rows.transpose(0, 2, 1) @ np.linalg.solve(products, y[subsets][:, :, None])
    return np.vstack([np.zeros(k), fits[:, :, 0]])


def _least_scale(q: Floats, y: Floats, starts: Floats, negligible: float) -> Floats:
    """The S-estimator, by Salibian-Barrera and Yohai's search: improve the best starts, then the best one."""
    k = q.shape[1]
    candidates = starts
    for kept, steps in ((4 * _STARTS_REFINED, 1), (_STARTS_REFINED, 4), (1, 15)):
        scales = _m_scale(y - candidates @ q.T, k, negligible, steps=3)
        best = np.argsort(scales, kind="stable")[: max(min(kept, _SEARCH_CELLS // (len(y) * k * k)), 1)]
        candidates, scales = candidates[best], scales[best, None]
        for _ in range(steps):
            residuals = y - candidates @ q.T
            scales = _rescale(residuals, scales, k, negligible)
            weights = _weights(residuals / (_SCALE_TUNING * scales))
            candidates = candidates + _weighted_step(q, residuals, weights)
    return np.asarray(candidates[0])


def _m_scale(residuals: Floats, k: int, negligible: float, steps: int) -> Floats:
    """For each row of residuals, the scale at which their mean loss is one half."""
    middle = (residuals.shape[1] + k) // 2
    medians = np.partition(np.abs(residuals), middle, axis=1)[:, [middle]]
    scales = np.maximum(medians / _NORMAL_MAD, negligible)
    for _ in range(steps):
        scales = _rescale(residuals, scales, k, negligible)
    return scales[:, 0]


def _rescale(residuals: Floats, scales: Floats, k: int, negligible: float) -> Floats:
    inside = np.maximum(1 - (residuals / (_SCALE_TUNING * scales)) ** 2, 0)
    loss = (1 - inside * inside * inside).sum(axis=1, keepdims=True) / (residuals.shape[1] - k)
    return np.asarray(np.maximum(scales * np.sqrt(2 * loss), negligible))


def _weights(scaled: Floats) -> Floats:
    return np.maximum(1 - scaled**2, 0) ** 2


def _weighted_step(q: Floats, residuals: Floats, weights: Floats) -> Floats:
    """For each row of weights, the weighted fit of the residuals. A level with no weight stays put."""
    weighted = q.T * weights[:, None, :]
    products = weighted @ q + _RIDGE * float(np.mean(q[:, 0] ** 2)) * np.eye(q.shape[1])
    return np.asarray(np.linalg.solve(products, weighted @ residuals[:, :, None])[:, :, 0])
