"""A robust fit, and the groups of outliers that least squares cannot see because they mask each other."""

from dataclasses import dataclass

import numpy as np

from regreport import thresholds
from regreport.arrays import Booleans, Floats, Integers
from regreport.checks.regression import Regression
from regreport.model.distributions import t_critical

_SCALE_TUNING = 1.54764  # of Tukey's bisquare, for a breakdown point of one half
_EFFICIENT_TUNING = 4.685061  # for 95% efficiency with normal errors
_NORMAL_MAD = 0.6745  # the median size of a standard normal value
_SD_PER_MEAN_SIZE = 1.25  # √(π/2), for a normal value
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
        """Tukey's bisquare (1 − u²)² for u = e / (c·s), and 0 beyond |u| = 1, as lmrob's rweights."""
        return _weights(self.residuals / (_EFFICIENT_TUNING * self.scale))

    def variance_factor(self) -> float:
        """Huber's (1981) Σψ(e)² / (n − k) / (mean ψ′(e))², in place of σ² in the covariance."""
        u = np.minimum((self.residuals / (_EFFICIENT_TUNING * self.scale)) ** 2, 1)
        slope = float(np.mean((1 - u) * (1 - 5 * u)))
        df = len(u) - len(self.coordinates)
        return float(((self.residuals * self.weights) ** 2).sum()) / df / slope**2


def fit_robustly(q: Floats, y: Floats, order: Integers) -> RobustFit | None:
    """Yohai's (1987) MM-estimator with Tukey's bisquare, tuned as in robustbase::lmrob.

    Up to half the rows cannot move it. q has orthonormal columns. The search draws its rows from `order`.
    None if half the rows lie exactly on one fit.
    """
    n, k = q.shape
    rng = np.random.default_rng(_SEED)
    least_squares = q.T @ y
    y = y - q @ least_squares
    negligible = 1e-7 * float(np.abs(y).max())
    rows = rng.permutation(order)[: max(_SEARCH_ROWS, 10 * k)]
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
    """For each row of residuals, Rousseeuw and Yohai's (1984) s that solves Σρ(e / (c·s)) / (n − k) = ½.

    The bisquare's loss is ρ(u) = 1 − (1 − u²)³, and 1 beyond |u| = 1.
    """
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


def find_outlier_group(fit: Regression, robust: RobustFit) -> Integers | None:
    """Rows far from the robust fit and cut off from the rest, the farthest first.

    A long tail, a funnel or a bend leaves no such gap.
    """
    rows = _beyond_a_gap(np.abs(robust.residuals) / robust.scale)
    are_alike = _are_alike(robust.residuals[rows])
    if len(rows) > 1 and not are_alike:
        rows = _beyond_a_gap(np.abs(robust.residuals) / local_scale(fit, robust))
    if len(rows) < 2:
        return None
    rest = fit.without(rows)
    if rest.df < thresholds.FEW_RESIDUAL_DF or not _are_far_from(rest, robust.residuals[rows], fit.n):
        return None
    return None if _is_curvature(fit, rest, are_alike) else rows


def widely_scattered(fit: Regression, robust: RobustFit) -> Booleans:
    """The rows that lie where the spread is plainly wider than usual, and are ordinary for it."""
    scale = local_scale(fit, robust)
    return (scale > thresholds.MATERIAL_SD_RATIO * robust.scale) & (
        np.abs(robust.residuals) < thresholds.FAR_OUT * scale
    )


def _are_alike(misses: Floats) -> bool:
    """Far out and yet close together, which rows that only scatter widely would not be."""
    are_several = len(misses) > 2  # two can lie close by chance
    return are_several and bool(misses.std() < thresholds.ALIKE_SHARE * abs(misses.mean()))


def _is_curvature(fit: Regression, rest: Regression, are_alike: bool) -> bool:
    """A curve through all rows fits about as well as the line through the rest, and the rest bend too."""
    if fit.bent().sigma >= thresholds.BEND_FITS_WORSE * rest.sigma:
        return False
    # Any curve can be bent to pass through rows that lie close together.
    limit = thresholds.STRICT_P if are_alike else thresholds.PRECAUTION_P
    return rest.p_value_against(rest.bent(degree=2)) < limit


def local_scale(fit: Regression, robust: RobustFit) -> Floats:
    """Where ordinary rows scatter more and more along a predictor, a large residual there is ordinary too."""
    sizes = np.abs(robust.residuals)
    scale = np.full(fit.n, robust.scale)
    for along in (fit.y - robust.residuals, np.sqrt(fit.leverage)):
        if np.ptp(along) > 0:
            scale = np.maximum(scale, _widening(sizes, along, robust.scale))
    return scale


def _widening(sizes: Floats, along: Floats, scale: float) -> Floats:
    """The scale by a line through the residuals' sizes, if ordinary rows show that it has a slope."""
    expected = np.full(len(sizes), scale)
    for _ in range(3):
        is_ordinary = sizes < thresholds.FAR_OUT * expected
        centred = along - along[is_ordinary].mean()
        x, y = centred[is_ordinary], sizes[is_ordinary]
        spread = float(x @ x) * y.var()
        if spread <= 0 or (x @ y) ** 2 < thresholds.WIDENING_F * spread:
            break
        expected = np.maximum(_SD_PER_MEAN_SIZE * (y.mean() + centred * float(x @ y) / float(x @ x)), scale)
    return expected


def _beyond_a_gap(distances: Floats) -> Integers:
    order = np.argsort(-distances, kind="stable")[
        : int(thresholds.LARGEST_OUTLIER_GROUP * len(distances)) + 1
    ]
    ranked = distances[order]
    gaps = np.where(ranked[:-1] >= thresholds.FAR_OUT, ranked[:-1] / np.maximum(ranked[1:], 1), 0)
    wide = np.flatnonzero(gaps >= thresholds.OUTLIER_GAP)
    if not len(wide):
        return order[:0]
    several = wide[wide > 0]
    last = several[gaps[several].argmax()] if len(several) else 0
    return order[: last + 1]


def _are_far_from(rest: Regression, residuals: Floats, n: int) -> bool:
    limit = t_critical(1 - thresholds.STRICT_P / n, rest.df)
    return bool(np.median(np.abs(residuals)) > limit * rest.sigma)
