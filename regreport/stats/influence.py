"""How far each row lies from the fit, and how much it moves it. A row with leverage 1 gets NaN."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from regreport.arrays import Floats, Integers
from regreport.stats.distributions import t_critical
from regreport.stats.fit import Fit

OUTLIER_P = 0.01  # that any row of a sound fit lies this far out
_BANDS = 5


@dataclass(frozen=True, eq=False)
class RowInfluence:
    fit: Fit

    @cached_property
    def standardized(self) -> Floats:
        spread = self.fit.sigma * np.sqrt(1 - self.fit.leverage)
        return np.divide(self.fit.residuals, spread, out=np.full(self.fit.n, np.nan), where=spread > 0)

    @cached_property
    def cooks_distance(self) -> Floats:
        return self.standardized**2 * self.fit.leverage / (self.fit.k * (1 - self.fit.leverage))

    @cached_property
    def outliers(self) -> Integers:
        """By Bonferroni's test of the studentised residuals, the farthest first."""
        n, df, distances = self.fit.n, self.fit.df_resid, np.abs(self.standardized)
        t = t_critical(1 - OUTLIER_P / n, df - 1)
        rows = np.flatnonzero(distances > math.sqrt(df * t**2 / (df - 1 + t**2)))
        if len(rows) and n >= 10 * _BANDS:  # where the scatter is wide, a large residual is ordinary
            scatter = self._scatter_around(rows)
            is_far_locally = distances[rows] > scatter * t_critical(1 - OUTLIER_P / n, n // _BANDS)
            rows = rows[is_far_locally | (scatter <= 1)]
        return rows[np.argsort(-distances[rows].round(9), kind="stable")]

    def _scatter_around(self, rows: Integers) -> Floats:
        """The typical standardised residual of the other rows with similar fitted values."""
        fitted = self.fit.fitted
        bands = np.searchsorted(np.quantile(fitted, np.arange(1, _BANDS) / _BANDS), fitted)
        squares, counted = np.nan_to_num(self.standardized) ** 2, np.ones(self.fit.n)
        squares[rows] = counted[rows] = 0
        return np.sqrt(np.bincount(bands, squares) / np.maximum(np.bincount(bands, counted), 1))[bands[rows]]

    def studentized(self, row: int) -> float:
        """Scaled by the other rows' spread: infinite if they fit perfectly without this one."""
        df, standardized = self.fit.df_resid, float(self.standardized[row])
        if df < 2 or math.isnan(standardized):
            return math.nan
        others = df - standardized**2
        return standardized * math.sqrt((df - 1) / others) if others > 1e-12 * df else standardized * math.inf

    def shift(self, row: int) -> Floats:
        """How leaving the row out would change each estimate."""
        fit = self.fit
        pull = fit.basis.transform.high @ fit.q(slice(row, row + 1))[0]
        return np.asarray(-pull * fit.residuals[row] / (1 - fit.leverage[row]))

    def reliance(self, row: int) -> Floats:
        """The share of each estimate's variance that comes from this row."""
        transform = self.fit.basis.transform.high
        return np.asarray((transform @ self.fit.q(slice(row, row + 1))[0]) ** 2 / (transform**2).sum(axis=1))


def largest(values: Floats, count: int) -> Integers:
    """Positions of the largest values, largest first and ties in row order. NaN is passed over."""
    known = values[~np.isnan(values)] if np.isnan(values).any() else values
    if not len(known):
        return np.zeros(0, dtype=int)
    cut = np.partition(known, -min(count, len(known)))[-min(count, len(known))]
    candidates = np.flatnonzero(values >= cut - 1e-9 * abs(cut))
    # Rounded, so that equal rows keep their order on every machine.
    ranks = np.round(values[candidates] / (np.abs(known).max() or 1), 12)
    return candidates[np.argsort(-ranks, kind="stable")[:count]]
