"""Is the residuals' spread the same everywhere?"""

import math
from dataclasses import dataclass

import numpy as np

from regreport.arrays import Floats
from regreport.stats.blocks import gram, per_row, sum_over_blocks
from regreport.stats.fit import Fit
from regreport.stats.outcome import Outcome, lagrange_multiplier


@dataclass(frozen=True)
class SpreadPattern:
    test: Outcome
    squares: Floats  # of the residuals, as shares of their mean, less 1
    expected: Floats  # what the pattern makes of them

    def ratio(self) -> float:
        """The residual SD where the pattern expects it widest, over that where it expects it narrowest."""
        expected = self.expected
        low, high = np.quantile(expected, [1 / 3, 2 / 3], method="nearest")
        tie = 1e-9 * float(np.ptp(expected))
        narrow, wide = expected <= low + tie, expected >= high - tie
        if high - low <= 2 * tie:  # most rows are alike: set them against the others
            narrow = expected < low - tie if low - expected.min() > expected.max() - high else narrow
            wide = ~narrow
        if not wide.any():
            return 1.0
        least, most = (float(self.squares.mean(where=rows)) + 1 for rows in (narrow, wide))
        return math.sqrt(most / least) if least > 1e-12 else math.inf


def breusch_pagan(fit: Fit) -> SpreadPattern | None:
    """Koenker's form. None if the predictors, or the sizes of the residuals, do not vary."""
    squares = _centred_squares(fit)
    if squares is None or not fit.df_model:
        return None
    if fit.problem.weights is None and fit.problem.has_intercept:
        return _pattern(fit, squares, squares - fit.remainder(squares[:, None])[:, 0], fit.df_model)

    def columns(rows: slice) -> Floats:
        block = fit.unweighted_q(rows)
        return np.column_stack([np.ones(len(block)), block, squares[rows]])

    moments = sum_over_blocks(fit.n, lambda rows: gram(columns(rows)))
    scale = np.sqrt(moments.diagonal()[:-1])
    slopes, _, rank, _ = np.linalg.lstsq(
        moments[:-1, :-1] / np.outer(scale, scale), moments[:-1, -1] / scale, 1e-12
    )
    expected = per_row(fit.n, lambda rows: columns(rows)[:, :-1] @ (slopes / scale))
    return _pattern(fit, squares, expected, int(rank) - 1) if rank > 1 else None


def flare(fit: Fit) -> SpreadPattern | None:
    """Spread that changes towards both ends of the fitted values, which cancels out in Breusch–Pagan."""
    squares = _centred_squares(fit)
    if squares is None or not fit.ss_regression:
        return None
    distance = np.abs(fit.fitted - fit.fitted.mean())
    distance /= distance.max() or 1
    distance -= distance.mean()
    if (size := float(distance @ distance)) < 1e-12 * fit.n:
        return None
    return _pattern(fit, squares, distance * float(distance @ squares) / size, 1)


def _centred_squares(fit: Fit) -> Floats | None:
    squares = fit.residuals**2 * (fit.n / fit.ss_residual) - 1
    return squares if squares @ squares > 1e-18 * fit.n else None


def _pattern(fit: Fit, squares: Floats, expected: Floats, df: int) -> SpreadPattern:
    test = lagrange_multiplier(fit.n, float(expected @ expected) / float(squares @ squares), df)
    return SpreadPattern(test, squares, expected)
