"""Does each residual resemble the one before it? Rows are in time order."""

import numpy as np

from regreport.stats.distributions import chi_squared_tail
from regreport.stats.fit import Fit
from regreport.stats.outcome import Outcome, lagrange_multiplier


def durbin_watson(fit: Fit) -> Outcome:
    steps = np.diff(fit.residuals)
    parts = {"ss_differences": float(steps @ steps), "ss": fit.ss_residual}
    return Outcome(parts["ss_differences"] / fit.ss_residual, None, parts)


def breusch_godfrey(fit: Fit) -> Outcome:
    """Order 1, with 0 for the residual before the first."""
    previous = np.append(0.0, fit.residuals[:-1]) / fit.sigma
    current = fit.residuals / fit.sigma
    new = fit.remainder(previous[:, None])[:, 0]
    gain = float(new @ current) ** 2 / size if (size := float(new @ new)) > 1e-18 else 0.0
    autocorrelation = round(float(previous @ current) / fit.df_resid, 14)
    return lagrange_multiplier(fit.n, gain / fit.df_resid, 1, autocorrelation=autocorrelation)


def strongest_later_link(fit: Fit, most_lags: int) -> tuple[int, float, float]:
    """Beyond neighbours: the lag with the largest autocorrelation, its size, and Bonferroni's p-value."""
    scaled = fit.residuals / fit.sigma
    links = {lag: float(scaled[lag:] @ scaled[:-lag]) / fit.df_resid for lag in range(2, most_lags + 1)}
    lag = max(links, key=lambda lag: round(abs(links[lag]), 9))
    return lag, links[lag], len(links) * chi_squared_tail(fit.n * links[lag] ** 2, 1)
