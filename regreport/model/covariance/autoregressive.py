"""Errors as an autoregression, and an estimator that holds its level where Newey and West's is too narrow.

The errors are taken to be an autoregression of independent shocks. An estimate's error is then a
weighted sum of those shocks, and HC3 gives its variance. A trend gets more, since the errors may wander.
"""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Self

import numpy as np

from regreport import thresholds
from regreport.arrays import Floats, Integers, gram, side_by_side
from regreport.model.covariance.estimator import Covariance, Estimator, ProjectedBatch, Projection, Undefined
from regreport.model.covariance.wandering import profile_about_trend, unit_trend, variance_of_trend
from regreport.model.plan import Plan
from regreport.model.sample import Sample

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
        """Σφ: how much of a lasting departure is carried into the next row. At 1 it never fades."""
        return float(self.coefficients.sum())

    @property
    def inflation(self) -> float:
        """The long-run variance over the variance: Var(z)/Var(e)/(1 − Σφ)², or (1 + φ)/(1 − φ) at order 1.

        So many rows tell as much about a mean as one independent row would.
        """
        return self.shock_share / (1 - self.persistence) ** 2

    def shocks(self, series: Floats) -> Floats:
        """z_t = e_t − Σ φ_j·e_(t−j): what is new in each row."""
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

    def degrees_of_freedom(self, df_resid: float, echo_ratio: float, widening: float = 1) -> float:
        """n − k over the estimate's variance inflation, but at least 2.

        `echo_ratio` is its echoes' sum of squares over that of its weights. `widening` is the factor that a
        `Drift` puts on its variance. That part is a bound and no estimate, so by Satterthwaite's rule the
        degrees of freedom grow with its square.
        """
        inflation = max(self.shock_share * echo_ratio, 1)
        return min(max(df_resid / inflation, 2) * widening**2, df_resid)


def lag_correlation(series: Floats, lag: int = 1) -> float:
    """Σ e_t·e_(t−lag) / Σ e_t², as acf(demean = FALSE)."""
    size = float(series @ series)
    return float(series[lag:] @ series[:-lag]) / size if size else 0.0


def smoothness(q: Floats) -> float:
    """How many of a model's orthonormal columns move slowly: the sum of their autocorrelations."""
    return float(np.einsum("ij,ij->", q[1:], q[:-1]))


def fit_autoregression(residuals: Floats, smooth_columns: float, order: int = 0) -> Autoregression:
    """By Yule and Walker's equations, as ar.yw(demean = FALSE), and then corrected for the fit.

    Without an order, it takes the p with the least n·log Var(z) + 2p·log log n (Hannan and Quinn 1979).
    Smooth columns absorb the errors' slowest swings, so residuals understate every autocovariance
    by about the same amount. That amount is put back.
    """
    n = len(residuals)
    most_lags = order or min(max(n // thresholds.ROWS_PER_LAG, 1), thresholds.MOST_AR_LAGS)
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


@dataclass(frozen=True)
class Drift:
    """A drift of the errors over time, which a model with a trend takes for part of that trend."""

    correlation: float  # the highest that fits about as well as the best
    variance: float  # of the errors along the `unit_trend` under it, beyond what the fitted process gives


def hidden_drift(
    process: Autoregression, residuals: Floats, shocks: Floats, smooth_columns: float, share_of_time: float
) -> Drift | None:
    """None unless the model explains that share of time. Any other leaves a drift in its residuals."""
    if share_of_time < thresholds.TREND_IN_MODEL or not residuals.any():
        return None
    n, scale = len(residuals), float(np.abs(residuals).max())
    profile = profile_about_trend(residuals / scale, smooth_columns, process.order)
    correlation = float(profile.correlations[profile.most_persistent])
    widest = scale**2 * profile.shock_variances[profile.most_persistent] * variance_of_trend(n, correlation)
    fitted = np.sum((process.echoes(unit_trend(np.ones(n))) * shocks) ** 2)
    return Drift(round(correlation, 9), float(widest - fitted)) if widest > fitted else None


@dataclass(frozen=True, eq=False, kw_only=True)
class _EffectiveRows(Covariance):
    process: Autoregression
    echo_products: Floats
    drift: Floats  # the middle includes its outer product

    def degrees_of_freedom(self, directions: Floats) -> Floats:
        ratios = np.einsum("ij,ij->i", directions @ self.echo_products, directions)
        widenings = _widening(self.variances(directions), (directions @ self.drift) ** 2)
        pairs = zip(ratios.tolist(), widenings.tolist(), strict=True)
        return np.array([self.process.degrees_of_freedom(self.df, *pair) for pair in pairs])

    def f_test(self, wald: float, directions: Floats) -> tuple[float, float]:
        """With the degrees of freedom of the restrictions' average."""
        ratio = float(np.trace(directions @ self.echo_products @ directions.T)) / len(directions)
        parts = self.variances(directions), (directions @ self.drift) ** 2
        (widening,) = _widening(*(part.sum(keepdims=True) for part in parts)).tolist()
        return wald / len(directions), self.process.degrees_of_freedom(self.df, ratio, widening)


def _widening(variances: Floats, of_drift: Floats) -> Floats:
    rest = variances - of_drift
    return np.divide(variances, rest, out=np.ones(np.shape(rest)), where=rest > 0)


@dataclass(frozen=True, eq=False)
class Autoregressive(Estimator):
    names = ("AR",)
    allows_for = frozenset({"heteroskedasticity", "serial_correlation"})

    column: str  # that tells the time
    times: Floats = field(repr=False)  # of each row of the sample
    # Where the order was found, and is not the file's own: the column's kind, and any that breaks its ties.
    sorting: Mapping[str, str] = field(default_factory=dict)

    @classmethod
    async def declared(cls, name: str, plan: Plan, sample: Sample) -> Self:
        assert plan.order_by and sample.order is not None
        fewest = thresholds.FEWEST_ROWS_FOR_AR
        if len(sample) < fewest:
            raise Undefined("too_few_rows", f"AR needs {fewest} rows, and {len(sample)} can be used.")
        if np.count_nonzero(np.diff(sample.order)) + 1 <= thresholds.LEAST_DISTINCT_TIMES * len(sample):
            message = (
                f"Many rows share their {plan.order_by}, and AR needs a single series. "
                "For several series, use by or clusters."
            )
            raise Undefined("tied_order", message, ("data", "order_by"))
        return cls(name, plan.order_by, sample.order)

    @property
    def robustness(self) -> float:
        return super().robustness + 0.5

    async def covariance(self, fit: Projection) -> Covariance:
        """Σ a_t·a_tᵀ·(z_t/(1 − h_t))², for the shocks z_t = e_t − Σ φ_j·e_(t−j) and their weights
        a_t = q_t + Σ φ_j·a_(t+j); plus W·g·gᵀ, for a hidden drift's variance W and the coordinates g of time.

        No R package has it; the report's R code spells it out.
        """
        due = fit.rows.sum(_series)
        indices: Integers = await fit.rows.gather(lambda batch: batch.source.indices)
        order = np.argsort(self.times[indices], kind="stable")
        series = np.concatenate(await due)[order]
        q, (residuals, leverage, root_weights) = series[:, :-3], series[:, -3:].T

        trend = unit_trend(root_weights) @ q
        smooth_columns, share_of_time = smoothness(q), float(trend @ trend)
        if fit.absorbed:
            smooth_columns += fit.absorbed.smoothness(indices[order])
            share_of_time += fit.absorbed.share_explained(np.arange(len(q), dtype=float), indices[order])
        process = fit_autoregression(residuals, smooth_columns)
        echoes = process.echoes(q)
        shocks = process.shocks(residuals) / np.where(leverage < 1, 1 - leverage, 1)
        facts: dict[str, int | float | str] = {
            "order_by": self.column,
            "lags": process.order,
            "persistence": process.persistence,
            **self.sorting,
        }
        drift = np.zeros(len(trend))
        if hidden := hidden_drift(process, residuals, shocks, smooth_columns, share_of_time):
            facts |= {"highest_correlation": hidden.correlation, "likelihood_margin": thresholds.FITS_AS_WELL}
            drift = math.sqrt(hidden.variance) * trend
        middle = gram(echoes * shocks[:, None]) + np.outer(drift, drift)
        return _EffectiveRows(
            middle, fit.df_resid, facts, process=process, echo_products=gram(echoes), drift=drift
        )


def _series(batch: ProjectedBatch) -> list[Floats]:
    weights = batch.source.weights
    root_weights = np.ones(len(batch)) if weights is None else np.sqrt(weights)
    return [side_by_side(batch.q, batch.residuals, batch.leverage, root_weights)]
