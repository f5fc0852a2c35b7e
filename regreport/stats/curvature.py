"""Would a bend explain what the model leaves over?"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, reduce
from operator import mul

import numpy as np

from regreport.arrays import Floats, Integers
from regreport.stats.blocks import gram, per_row, row_squares, sum_over_blocks
from regreport.stats.covariance import Covariance
from regreport.stats.fit import Fit
from regreport.stats.inference import FTest, quadratic_form
from regreport.stats.outcome import Outcome, variance_ratio

_NOISE = 1e-20  # share of a sum of squares that is rounding


@dataclass(frozen=True, eq=False)
class Bend:
    """Columns added to a fit, reduced to orthonormal ones that the model does not already hold."""

    fit: Fit
    columns: Floats

    @property
    def df(self) -> int:
        return self.columns.shape[1]

    @property
    def df_left(self) -> int:
        return self.fit.df_resid - self.df

    @cached_property
    def _slopes(self) -> Floats:
        return self.columns.T @ self.fit.residuals

    @cached_property
    def _residuals(self) -> Floats:
        return self.fit.residuals - self.columns @ self._slopes

    @property
    def share(self) -> float:
        """How much of the residual sum of squares the bend accounts for."""
        share = float(self._slopes @ self._slopes) / self.fit.ss_residual
        return min(share, 1.0) if share > _NOISE else 0.0

    @property
    def is_exact(self) -> bool:
        return float(self._residuals @ self._residuals) <= _NOISE * self.fit.ss_residual

    def classical_test(self) -> Outcome:
        ss_left = float(self._residuals @ self._residuals)
        return variance_ratio(self.share * self.fit.ss_residual, self.df, ss_left, self.df_left)

    def robust_p_value(self, covariance: Covariance) -> float:
        """NaN if the bend rests on a single row, or the covariance cannot carry the test."""
        own = row_squares(self.columns)
        leverage = np.where(own > _NOISE, self.fit.leverage + own, 0)
        if leverage.max() > 1 - 1e-9:
            return math.nan
        if self.is_exact:
            return 0.0
        middle = covariance.middle(self.columns.__getitem__, self._residuals, lambda: leverage, self.df_left)
        wald = quadratic_form(self._slopes, middle, 1e-13 * middle.max())
        return FTest(wald / self.df, self.df, covariance.degrees_of_freedom(self.df_left)).p_value

    def autoregressive_p_value(self) -> float:
        """Allows for AR(1) errors. Along a slow trend this keeps its size far better than HAC does."""
        if self.is_exact:
            return 0.0
        left = self._residuals
        error_correlation = left[1:] @ left[:-1] / (left @ left)
        column_correlations = (self.columns[1:] * self.columns[:-1]).sum(axis=0)
        echo = np.clip(error_correlation * column_correlations, 0, 1)
        gain = float(self._slopes**2 @ ((1 - echo) / (1 + echo)))
        return FTest(gain / self.df / (float(left @ left) / self.df_left), self.df, self.df_left).p_value


def bend_along(fit: Fit, values: Floats, powers: Sequence[int]) -> Bend:
    centre = values.mean() if fit.problem.has_intercept else 0.0
    scale = max(values.max() - centre, centre - values.min()) or 1.0

    def raised(rows: slice) -> Floats:
        z = (values[rows] - centre) / scale
        return fit.problem.weigh(np.array([reduce(mul, [z] * power) for power in powers]).T, rows)

    added = per_row(fit.n, raised, len(powers))
    sizes, columns = row_squares(added.T), fit.remainder(added)
    kept: list[int] = []
    for position, new in enumerate(columns.T):
        for unit in (columns[:, earlier] for earlier in kept):
            new -= unit * (unit @ new)
        if new @ new > 1e-16 * sizes[position]:
            new /= np.linalg.norm(new)
            kept.append(position)
    return Bend(fit, columns if len(kept) == len(powers) else columns[:, kept])


def reset(fit: Fit) -> Bend:
    """Ramsey's test: the square and cube of the fitted values."""
    return bend_along(fit, fit.fitted if fit.ss_regression else np.zeros(fit.n), (2, 3))


def most_bent(fit: Fit, predictors: Sequence[Floats]) -> int:
    """Which predictor's square would explain most. One pass serves them all."""
    centres = np.array([[values.mean() * fit.problem.has_intercept] for values in predictors])
    scales = np.array([[float(np.ptp(values)) or 1.0] for values in predictors])

    def moments(rows: slice) -> Floats:
        z = (np.array([values[rows] for values in predictors]) - centres) / scales
        squares = fit.problem.weigh((z * z).T, rows)
        return np.vstack(
            [row_squares(squares.T), fit.residuals[rows] @ squares, fit.coordinates(rows, squares)]
        )

    total = sum_over_blocks(fit.n, moments)
    size, overlap, new = total[0], total[1], total[0] - gram(total[2:]).diagonal()
    return int(np.argmax(np.divide(overlap**2, new, out=np.zeros(len(new)), where=new > 1e-9 * size)))


def lack_of_fit(fit: Fit, groups: Integers) -> Outcome | None:
    """`groups` numbers the distinct predictor rows from 0. None if replicates never differ."""
    weights = np.ones(fit.n) if fit.problem.weights is None else fit.problem.weights
    group_weights = np.bincount(groups, weights)
    means = np.bincount(groups, weights * fit.errors) / group_weights
    pure_error, misfit = float(weights @ (fit.errors - means[groups]) ** 2), float(group_weights @ means**2)
    if pure_error <= _NOISE * fit.ss_residual:
        return None
    misfit = misfit if misfit > _NOISE * fit.ss_residual else 0.0
    return variance_ratio(misfit, len(means) - fit.k, pure_error, fit.n - len(means))
