"""Rows that lie far from a robust fit, and that least squares cannot see because they hide each other."""

from dataclasses import dataclass

import numpy as np

from regreport.arrays import Booleans, Floats, Integers
from regreport.checks.regression import Regression, powers
from regreport.checks.robust import RobustFit
from regreport.model.distributions import t_critical

_FAR = 3.5  # robust standard deviations
_WIDER = 1.5
_GAP = 1.5  # the nearest of the group is this many times as far out as the farthest of the rest
_GROSS = 10
_MANY = 5
_FEWEST_DEGREES = 8
_LARGEST_SHARE = 0.35
_P = 0.001  # that rows of a sound fit lie this far out


@dataclass(frozen=True, eq=False)
class OutlierGroup:
    rows: Integers  # the farthest first
    are_gross: bool  # so many and so far out that no spread explains them


def find_outlier_group(fit: Regression, robust: RobustFit) -> OutlierGroup | None:
    """Rows far from the robust fit and cut off from the rest. A long tail or a bend leaves no such gap."""
    distances = np.abs(robust.residuals) / robust.scale
    rows = _beyond_a_gap(distances)
    are_alike = _are_alike(robust.residuals[rows] / robust.scale)
    if len(rows) > 1 and not are_alike:
        distances = np.abs(robust.residuals) / local_scale(fit, robust)
        rows = _beyond_a_gap(distances)
    if len(rows) < 2:
        return None
    rest = fit.without(rows)
    if rest.df < _FEWEST_DEGREES or not _are_far_from(rest, robust.residuals[rows], fit.n):
        return None
    if _is_a_bend(fit, rest, are_alike):
        return None
    return OutlierGroup(rows, len(rows) >= _MANY and bool(np.median(distances[rows]) >= _GROSS))


def widely_scattered(fit: Regression, robust: RobustFit) -> Booleans:
    """The rows that lie where the spread is plainly wider than usual, and are ordinary for it."""
    scale = local_scale(fit, robust)
    return (scale > _WIDER * robust.scale) & (np.abs(robust.residuals) < _FAR * scale)


def _are_alike(distances: Floats) -> bool:
    """Far out and yet close together, which rows that only scatter widely would not be."""
    return len(distances) >= 3 and bool(distances.std() < min(0.15 * abs(distances.mean()), 2))


def _is_a_bend(fit: Regression, rest: Regression, are_alike: bool) -> bool:
    """A curve through all rows fits far better than the line through the rest, or the rest bend too."""
    bent = fit.adding(powers(fit.fitted, 3))
    if bent.sigma < 0.8 * rest.sigma:
        return True
    if bent.sigma >= 1.1 * rest.sigma:
        return False
    # Any curve can be bent to pass through rows that lie close together.
    return rest.p_value_against(rest.adding(powers(rest.fitted, 2))) < (_P if are_alike else 0.05)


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
        is_ordinary = sizes < _FAR * expected
        centred = along - along[is_ordinary].mean()
        x, y = centred[is_ordinary], sizes[is_ordinary]
        spread = float(x @ x) * y.var()
        if spread <= 0 or (x @ y) ** 2 < 2 * spread:
            break
        expected = np.maximum(1.25 * (y.mean() + centred * float(x @ y) / float(x @ x)), scale)
    return expected


def _beyond_a_gap(distances: Floats) -> Integers:
    order = np.argsort(-distances, kind="stable")[: int(_LARGEST_SHARE * len(distances)) + 1]
    ranked = distances[order]
    gaps = np.where(ranked[:-1] >= _FAR, ranked[:-1] / np.maximum(ranked[1:], 1), 0)
    wide = np.flatnonzero(gaps >= _GAP)
    if not len(wide):
        return order[:0]
    several = wide[wide > 0]
    last = several[gaps[several].argmax()] if len(several) else 0
    return order[: last + 1]


def _are_far_from(rest: Regression, residuals: Floats, n: int) -> bool:
    limit = t_critical(1 - _P / n, rest.df)
    return bool(np.median(np.abs(residuals)) > limit * rest.sigma)
