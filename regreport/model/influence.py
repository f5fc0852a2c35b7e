"""How far rows lie from the fit, and how much they move it. Only the few that stand out are kept."""

import math
from dataclasses import dataclass
from functools import partial

import numpy as np

from regreport import thresholds
from regreport.arrays import Booleans, Floats, Integers, row_squares
from regreport.engine.tasks import shared, start
from regreport.model.batch import rows_where, top_rows
from regreport.model.distributions import t_critical
from regreport.model.fit import Fit, FittedBatch
from regreport.results.model import FITTED_EXACTLY

ROWS_KEPT = 10
_BANDS = 5  # of the fitted values


@dataclass(frozen=True)
class Outliers:
    count: int
    rows: FittedBatch  # the farthest few, farthest first


@dataclass(frozen=True, eq=False)
class RowInfluence:
    fit: Fit
    excerpt: FittedBatch

    @shared
    async def most_influential(self) -> FittedBatch:
        """By Cook's distance, which a row with leverage 1 does not have."""
        return self.fit.at(await top_rows(self.fit.rows, lambda batch: batch.cooks_distance, ROWS_KEPT))

    @shared
    async def farthest(self) -> FittedBatch:
        return self.fit.at(await top_rows(self.fit.rows, lambda batch: np.abs(batch.standardized), 1))

    @shared
    async def outliers(self) -> Outliers:
        """Rows with |rstudent| > qt(1 − α/(2n), df − 1): Bonferroni's test, as in car::outlierTest.

        The limit is wider in a band of the fitted values where the residuals are.
        """
        fit, df = self.fit, self.fit.df_resid
        t = t_critical(1 - thresholds.OUTLIER_P / fit.n, df - 1)
        limit = math.sqrt(df * t**2 / (df - 1 + t**2))
        edges = np.quantile(self.excerpt.fitted, np.arange(1, _BANDS) / _BANDS)
        limits = np.full(_BANDS, limit)
        # Where the scatter is wide, a large residual is ordinary.
        if fit.n >= thresholds.ROWS_FOR_LOCAL_SCATTER:
            counts, squares = await fit.rows.sum(partial(_scatter_by_band, edges, limit))
            scatter = np.sqrt(squares / np.maximum(counts, 1))
            local_limits = scatter * t_critical(1 - thresholds.OUTLIER_P / fit.n, fit.n // _BANDS)
            limits = np.where(scatter > 1, np.maximum(local_limits, limit), limit)

        farthest = await self.farthest
        if not (np.abs(farthest.standardized) > limit).any():
            return Outliers(0, farthest.take(slice(0, 0)))
        distance = partial(_distance_if_beyond, edges, limits)
        rows = start(top_rows(fit.rows, distance, ROWS_KEPT))
        count = await fit.rows.sum(lambda batch: int(np.count_nonzero(distance(batch) > 0)))
        return Outliers(count, fit.at(await rows))

    async def with_leverage(self, least: float) -> FittedBatch:
        """There are at most k / `least` such rows."""
        found = None
        if (await self.fit.residual_sums).max_leverage >= least:
            found = await rows_where(self.fit.rows, lambda batch: batch.leverage >= least)
        return self.fit.at(found) if found else self.excerpt.take(slice(0, 0))

    @shared
    async def _lone_rows(self) -> FittedBatch:
        return await self.with_leverage(FITTED_EXACTLY)

    async def rests_on_one_row(self, weights: Floats) -> Booleans:
        """For each row of weights on the coefficients, whether its estimate gives a lone row's value away."""
        directions = weights @ self.fit.to_coefficients
        from_lone_rows = row_squares(directions @ (await self._lone_rows).q.T)
        return from_lone_rows > thresholds.TELLING_SHARE * row_squares(directions)


def _scatter_by_band(edges: Floats, limit: float, batch: FittedBatch) -> Floats:
    """Among the ordinary rows with similar fitted values: their count, and their squared residuals."""
    bands = _bands(edges, batch.fitted)
    squares = np.fmax(batch.standardized**2, 0)
    bands[squares > limit**2] = _BANDS
    return np.array([np.bincount(bands, values, _BANDS + 1)[:_BANDS] for values in (None, squares)])


def _bands(edges: Floats, fitted: Floats) -> Integers:
    bands = np.zeros(len(fitted), dtype=np.int8)
    for edge in edges:  # faster than a search, for so few
        bands += fitted > edge
    return bands


def _distance_if_beyond(edges: Floats, limits: Floats, batch: FittedBatch) -> Floats:
    distances = np.abs(batch.standardized)
    return np.where(distances > limits[_bands(edges, batch.fitted)], distances, np.nan)


def studentized(rows: FittedBatch, row: int) -> float:
    """r·√((df − 1)/(df − r²)), as rstudent(). Infinite if the other rows fit perfectly."""
    df, standardized = rows.fit.df_resid, float(rows.standardized[row])
    if df < 2 or math.isnan(standardized):
        return math.nan
    others = df - standardized**2
    if others <= 1e-12 * df:
        return standardized * math.inf
    return standardized * math.sqrt((df - 1) / others)


def variance_shares(rows: FittedBatch, row: int) -> Floats:
    """The row's share of each estimate's variance: its partial leverage (Velleman and Welsch 1981).

    That is u²/Σu², where u is what the other columns leave of the estimate's own.
    """
    transform = rows.fit.to_coefficients
    return np.asarray((transform @ rows.q[row]) ** 2 / (transform**2).sum(axis=1))
