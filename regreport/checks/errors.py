"""The focus of a regression in memory, with a standard error that allows for what the checks found."""

import math

import numpy as np

from regreport.arrays import Floats, Integers
from regreport.checks.regression import Estimate, Regression
from regreport.model.autoregression import fit_autoregression, smoothness


def with_uneven_spread(fit: Regression) -> Estimate:
    """HC3."""
    error = float(np.linalg.norm(fit.focus * leave_one_out(fit, fit.residuals)))
    return Estimate(fit.classical.value, error, fit.df)


def with_autocorrelation(fit: Regression) -> Estimate:
    """Rows are in time order."""
    if not fit.has_focus:
        return fit.classical
    process = fit_autoregression(fit.residuals, smoothness(fit.q))
    echoes = process.echoes(fit.focus)
    error = float(np.linalg.norm(echoes * leave_one_out(fit, process.shocks(fit.residuals))))
    df = process.degrees_of_freedom(fit.df, float(echoes @ echoes) / float(fit.focus @ fit.focus))
    return Estimate(fit.classical.value, error, df)


def with_groups(fit: Regression, codes: Integers) -> Estimate:
    sums = np.bincount(codes, fit.focus * fit.residuals)
    df = max(int(np.count_nonzero(np.bincount(codes))) - 1, 1)
    return Estimate(fit.classical.value, math.sqrt(float(sums @ sums) * (df + 1) / df), df)


def cautious(fit: Regression) -> Estimate:
    """The wider of the classical error and HC3."""
    return max(fit.classical, with_uneven_spread(fit), key=lambda estimate: estimate.std_error)


def effective_rows(weights: Floats) -> Floats:
    """Kish's count of the rows that carry an estimate, for each column of the rows' weights in one."""
    squares = weights**2
    return np.asarray(squares.sum(axis=0) ** 2 / np.maximum((squares**2).sum(axis=0), 1e-300)).clip(min=1)


def effective_df(weights: Floats, df: float) -> Floats:
    """With these, HC3 holds its level where the spread grows with a skewed predictor."""
    return np.minimum(2 * effective_rows(weights), df)


def leave_one_out(fit: Regression, residuals: Floats) -> Floats:
    return residuals / np.maximum(1 - fit.leverage, 1e-6)
