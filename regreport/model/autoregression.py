"""Errors that carry over from one row to the next, as an autoregression. Rows are in time order."""

import math
from dataclasses import dataclass

import numpy as np

from regreport.arrays import Floats

MOST_LAGS = 12
_ROWS_FOR_A_LAG = 10
_CORRECTION_ROUNDS = 5


@dataclass(frozen=True)
class Autoregression:
    """e[t] = φ₁·e[t − 1] + … + φₚ·e[t − p] + a new shock."""

    coefficients: Floats
    shock_share: float  # the shocks' variance, as a share of the errors'

    @property
    def order(self) -> int:
        return len(self.coefficients)

    @property
    def persistence(self) -> float:
        """How much of a lasting departure is carried into the next row. At 1 it never fades."""
        return float(self.coefficients.sum())

    @property
    def inflation(self) -> float:
        """How many rows it takes to learn as much about a mean as one independent row would tell."""
        return self.shock_share / (1 - self.persistence) ** 2

    def shocks(self, series: Floats) -> Floats:
        """What is new in each row."""
        new = series.copy()
        for lag, coefficient in enumerate(self.coefficients, start=1):
            new[lag:] -= coefficient * series[:-lag]
        return new

    def echoes(self, weights: Floats) -> Floats:
        """The weight of each row's shock in a weighted sum of the errors, which it enters from then on."""
        from scipy.linalg.lapack import dtbtrs  # slow to import, and most runs have no time series

        diagonals = np.append(-self.coefficients[::-1], 1.0)
        band = np.tile(diagonals, (len(weights), 1)).T
        return np.asarray(dtbtrs(band, weights.reshape(len(weights), -1))[0]).reshape(weights.shape)

    def degrees_of_freedom(self, df_resid: float, echo_ratio: float) -> float:
        """For an estimate whose echoes' sum of squares is this many times that of its weights."""
        inflation = max(self.shock_share * echo_ratio, 1)
        return max(df_resid / inflation, min(df_resid, 2))


def lag_correlation(series: Floats, lag: int = 1) -> float:
    """Σ e_t·e_(t−lag) / Σ e_t², as acf(demean = FALSE)."""
    size = float(series @ series)
    return float(series[lag:] @ series[:-lag]) / size if size else 0.0


def smoothness(q: Floats) -> float:
    """How many of a model's orthonormal columns move slowly: the sum of their autocorrelations."""
    return float(np.einsum("ij,ij->", q[1:], q[:-1]))


def fit_autoregression(residuals: Floats, smooth_columns: float, order: int = 0) -> Autoregression:
    """By Yule and Walker's equations. Without an order, it is chosen by Hannan and Quinn's criterion.

    Smooth columns absorb the errors' slowest swings, so residuals understate every autocovariance
    by about the same amount. That amount is put back.
    """
    n = len(residuals)
    most_lags = order or min(max(n // _ROWS_FOR_A_LAG, 1), MOST_LAGS)
    correlations = np.array([1, *(lag_correlation(residuals, lag) for lag in range(1, most_lags + 1))])
    fits = _yule_walker(correlations)
    if order:
        fitted = fits[-1]
    else:
        penalty = 2 * math.log(math.log(max(n, 3)))
        fitted = min(fits, key=lambda fit: n * math.log(fit.shock_share) + penalty * fit.order)
    for _ in range(_CORRECTION_ROUNDS):
        absorbed = (max(smooth_columns, 0) + 1) * fitted.inflation / n
        fitted = _yule_walker((correlations[: fitted.order + 1] + absorbed) / (1 + absorbed))[-1]
    return fitted


def _yule_walker(correlations: Floats) -> list[Autoregression]:
    """The autoregression of each order from 1, by Levinson and Durbin's recursion, as in acf2AR()."""
    fits = []
    coefficients, share = np.zeros(0), 1.0
    for order in range(1, len(correlations)):
        partial = (correlations[order] - coefficients @ correlations[order - 1 : 0 : -1]) / share
        coefficients = np.append(coefficients - partial * coefficients[::-1], partial)
        share *= 1 - partial**2
        fits.append(Autoregression(coefficients, float(share)))
    return fits
