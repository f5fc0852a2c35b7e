"""How far a series may wander: the restricted likelihood of its autocorrelation, up to a random walk.

Residuals about a fitted trend look far less persistent than the errors are, so a random walk passes for a
clear trend. The restricted likelihood allows for the fit, and is finite at ρ = 1 (Chen and Deo 2009).
"""

from dataclasses import dataclass

import numpy as np

from regreport import thresholds
from regreport.arrays import Floats

# 1 − ρ, from ρ = −0.83 in steps of a twelfth of what is left, until ρ is 1 for any length of series.
_GAPS = 2.0 ** (-np.arange(-7, 320) / 8)
_HIGHEST_DEGREE = 3
_RIDGE = 1e-12  # keeps the equations solvable where a series is an exact curve


@dataclass(frozen=True, eq=False)
class Profile:
    """Of errors e_t = ρ·e_(t−1) + u_t, at each ρ of a rising grid whose last is a random walk."""

    correlations: Floats
    log_likelihoods: Floats  # restricted, and up to a constant
    shock_variances: Floats  # the long-run variance of u

    @property
    def most_persistent(self) -> int:
        """The place of the highest ρ that fits about as well as the best."""
        least = self.log_likelihoods.max() - thresholds.FITS_AS_WELL
        return int(np.flatnonzero(self.log_likelihoods >= least)[-1])

    @property
    def may_be_random_walk(self) -> bool:
        return self.most_persistent == len(self.correlations) - 1


def restricted_likelihood(columns: Floats, series: Floats, lags: int = 0) -> Profile:
    """½·ln(1 − ρ²) − ½·ln|XᵀX| − ½·(n − k)·ln SSE, after Prais and Winsten's transform (Harville 1974).

    Without `lags` it equals nlme::gls(correlation = corAR1(ρ, fixed = TRUE)), up to a constant. With them, u
    is an autoregression ψ, fitted at each ρ: SSE shrinks to its shocks', and slow columns by 1 − Σψ.
    Rows are in time order, and the columns have full rank and span a constant.
    """
    k = columns.shape[1]
    df = len(series) - k
    rows = np.column_stack([columns, series])
    products = _products_of_shocks(rows, 0) + np.multiply.outer(
        _GAPS * (2 - _GAPS), np.outer(rows[0], rows[0])
    )
    lengths = np.sqrt(np.diagonal(products, axis1=1, axis2=2))
    scaled = products / (lengths[:, :, None] * lengths[:, None, :]) + _RIDGE * np.eye(k + 1)
    pivots = lengths * np.diagonal(np.linalg.cholesky(scaled), axis1=1, axis2=2)
    shock_shares, fading = _short_run(series, lags)
    ss = pivots[:, k] ** 2 * shock_shares
    log_determinants = 2 * np.log(pivots[:, :k] * fading[:, None]).sum(axis=1)
    log_likelihoods = (np.log(_GAPS * (2 - _GAPS)) - log_determinants - df * np.log(ss)) / 2
    return Profile(1 - _GAPS, log_likelihoods, ss / df / fading**2)


def _products_of_shocks(rows: Floats, lag: int, centred: bool = False) -> Floats:
    """Σ u_t·u_(t−lag)ᵀ at each ρ. As u_t = Δz_t + (1 − ρ)·z_(t−1), four products serve the whole grid."""
    k = rows.shape[1]
    parts = np.hstack([np.diff(rows, axis=0), rows[:-1]])
    if centred:
        parts -= parts.mean(axis=0)
    sums, gaps = parts[lag:].T @ parts[: len(parts) - lag], _GAPS[:, None, None]
    return np.asarray(sums[:k, :k] + gaps * (sums[:k, k:] + sums[k:, :k]) + gaps**2 * sums[k:, k:])


def _short_run(series: Floats, lags: int) -> tuple[Floats, Floats]:
    """At each ρ, by Yule and Walker's equations for u: the share of its variance that is new, and 1 − Σψ."""
    by_lag = np.hstack([_products_of_shocks(series[:, None], lag, True)[:, 0] for lag in range(lags + 1)])
    correlations = by_lag / np.maximum(by_lag[:, :1] * (1 + _RIDGE), np.finfo(float).tiny)
    correlations[:, 0] = 1
    apart = np.abs(np.subtract.outer(np.arange(lags), np.arange(lags)))
    coefficients = np.linalg.solve(correlations[:, apart], correlations[:, 1:, None])[:, :, 0]
    return 1 - (coefficients * correlations[:, 1:]).sum(axis=1), 1 - coefficients.sum(axis=1)


def profile_about_trend(residuals: Floats, smooth_columns: float, order: int) -> Profile:
    """For residuals that follow an autoregression of this order.

    A polynomial in time stands in for the model's smooth columns, so absorbed effects count as dummies do.
    """
    degree = min(max(round(smooth_columns) - 1, 1), _HIGHEST_DEGREE)
    polynomial = np.vander(np.linspace(-1, 1, len(residuals)), degree + 1)
    return restricted_likelihood(polynomial, residuals, 0 if order == 1 else order)


def unit_trend(root_weights: Floats) -> Floats:
    """The rows' places in time as a weighted column: centred, and of length 1."""
    places = np.arange(len(root_weights), dtype=float)
    column = root_weights * (places - np.average(places, weights=root_weights**2))
    return np.asarray(column / np.linalg.norm(column))


def variance_of_trend(n: int, correlation: float) -> float:
    """Var(cᵀe), for the unweighted `unit_trend` c and AR(1) errors whose shocks have variance 1.

    As c sums to zero, it is −2·Σ r_l·(1 + ρ + … + ρ^(l−1))/(1 + ρ), where r_l = Σ c_t·c_(t+l).
    """
    lags = np.arange(1.0, n)
    overlaps = (n - lags) * ((n - lags) ** 2 - 1 - 3 * lags**2) / (n * (n**2 - 1.0))
    return float(-2 * overlaps @ np.cumsum(correlation ** (lags - 1)) / (1 + correlation))
