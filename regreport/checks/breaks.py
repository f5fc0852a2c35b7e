"""Did the level change at a stroke? Rows are in time order."""

from dataclasses import dataclass

import numpy as np

from regreport.arrays import Floats, row_squares
from regreport.checks.regression import Regression, powers
from regreport.model.autoregression import fit_autoregression, smoothness

FEWEST_ROWS = 20
SHORTEST_SPELL = 2  # one row alone is an outlier
MATERIAL_SHARE = 0.1  # of the residual sum of squares
_P = 0.01
_LEAST_JUMP_SHARE = 0.4
_MOST_INDEPENDENT_DATES = 40  # steps at nearby dates are nearly the same test


@dataclass(frozen=True, eq=False)
class Step:
    row: int  # the first at the new level
    size: float
    share: float  # of the residual sum of squares
    is_recent: bool  # in the last few rows
    refit: Regression  # with the step in the model


def find_step(fit: Regression, times: Floats) -> Step | None:
    """The best single step, if it stands out from noise that carries over and beats a smooth bend."""
    if fit.n < FEWEST_ROWS or fit.df < FEWEST_ROWS // 2:
        return None
    row = _likeliest_row(fit, times)
    after = (np.arange(fit.n) >= row).astype(float)
    stepped = fit.focusing_on(after)
    share = fit.share_explained_by(stepped)
    is_recent = fit.n - row <= max(0.05 * fit.n, 6)
    if not stepped.has_focus or (share < MATERIAL_SHARE and not is_recent):
        return None
    if _p_value(fit, stepped) * min(fit.n, _MOST_INDEPENDENT_DATES) >= _P or _is_one_row(stepped, row):
        return None
    bent = fit.adding(powers(times, 2))
    if bent.ss < stepped.ss or _jump_share(stepped, row) < _LEAST_JUMP_SHARE:
        return None
    return Step(row, stepped.classical.value, share, is_recent, fit.adding(after))


def _likeliest_row(fit: Regression, times: Floats) -> int:
    """Running sums give what a step at every row would explain."""
    pull = np.cumsum((fit.residuals * fit.root_weights)[::-1])[::-1]
    size = np.cumsum(fit.root_weights[::-1] ** 2)[::-1]
    held = np.cumsum((fit.q * fit.root_weights[:, None])[::-1], axis=0)[::-1]
    new = size - row_squares(held)
    is_possible = (new > 1e-6 * size) & np.append(False, np.diff(times) > 0)
    is_possible[:SHORTEST_SPELL] = is_possible[fit.n - SHORTEST_SPELL + 1 :] = False
    return int(np.divide(pull**2, new, out=np.zeros(fit.n), where=is_possible).argmax())


def _p_value(fit: Regression, stepped: Regression) -> float:
    """The step against its rival, a slow swing of the noise: each model has its own autocorrelation."""
    without, including = (each.differenced(_persistence(each)) for each in (fit, stepped))
    return without.p_value_against(including)


def _persistence(fit: Regression) -> float:
    return max(fit_autoregression(fit.residuals, smoothness(fit.q), order=1).persistence, 0)


def _is_one_row(stepped: Regression, row: int) -> bool:
    """Whether the shorter side's rows fail to agree on the new level."""
    side = stepped.residuals[row:] if 2 * row > stepped.n else stepped.residuals[:row]
    is_scattered = side.std() > 2 * stepped.sigma
    return bool(is_scattered and np.median(np.abs(side)) > 0.5 * abs(stepped.classical.value))


def _jump_share(stepped: Regression, row: int) -> float:
    """How much of the step is there within a few rows. A drift gets there by degrees."""
    size, width = stepped.classical.value, max(stepped.n // 20, 3)
    left = stepped.residuals / stepped.root_weights
    return 1 + float(left[row : row + width].mean() - left[max(row - width, 0) : row].mean()) / size
