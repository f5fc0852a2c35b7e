"""A weighted mean of generalised least-squares forecasts.

Each member takes y = Xβ + u, with its own covariance σ²V of the errors and its own shrinkage of the seasons
and the trend, and gives Goldberger's (1962) best linear prediction: X̃b + ṼV⁻¹(y − Xb). Its weight is its
restricted likelihood, which says how well it predicted each past period from those before.
"""

import itertools
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

import numpy as np
from scipy.linalg import cholesky, solve_triangular

from regreport.arrays import Floats, Integers, r_factor
from regreport.features.forecast.records import (
    PERSISTENCES,
    SEASON_CHANGES,
    SLOPE_DAMPING,
    SLOPE_VARIANCES,
    TREND_VARIANCES,
    season_variances,
)

_ALIASED_WITHIN = 1e-11  # as the fit's own tolerance
_NEGLIGIBLE_WEIGHT = 1e-12


@dataclass(frozen=True, eq=False)
class Series:
    """The past rows and then the coming ones."""

    periods: Integers  # rising from 1, with gaps
    x: Floats  # NaN where a lag of the response is not yet known
    y: Floats  # of the past rows
    season_contrasts: Floats  # rows that the coefficients are shrunk towards being orthogonal to
    season_harmonics: Integers  # for each of those, how often its wave comes round in a cycle
    trend_contrasts: Floats
    season_length: int | None  # in periods, of the season that may change
    lags: Mapping[int, int]  # by column: it is the response so many periods before

    def take(self, past_rows: Integers) -> "Series":
        rows = np.append(past_rows, np.arange(len(self.y), len(self.periods)))
        return replace(self, periods=self.periods[rows], x=self.x[rows], y=self.y[past_rows])


@dataclass(frozen=True, eq=False)
class Path:
    """A forecast on the modelled scale. NaN from where a lag falls in a gap."""

    mean: Floats
    covariance: Floats
    df: int
    carried_over: Floats  # the part of the mean that is not Xb

    @property
    def std_errors(self) -> Floats:
        return np.sqrt(np.diag(self.covariance))


def error_covariances(periods: Integers, season_length: int | None) -> Iterator[Floats]:
    """Each V: an AR(1) up to a random walk, the sum of a damped AR(1) slope, and a random walk by season."""
    apart, earlier = np.abs(np.subtract.outer(periods, periods)), np.minimum.outer(periods, periods)
    of_sums = _variance_of_sum(periods)
    from_slope = (np.add.outer(of_sums, of_sums) - _variance_of_sum(apart)) / 2
    from_seasons = [np.zeros(())]
    if season_length:
        walk = (apart % season_length == 0) * earlier / season_length
        from_seasons = [change * walk for change in SEASON_CHANGES]
    for rho in PERSISTENCES:
        from_shocks = earlier if rho == 1 else rho**apart / (1 - rho**2)
        for slope_variance, from_season in itertools.product(SLOPE_VARIANCES, from_seasons):
            yield from_shocks + slope_variance * from_slope + from_season


def _variance_of_sum(count: Integers) -> Floats:
    """Of so many successive values of an AR(1) with variance 1."""
    phi = SLOPE_DAMPING
    return np.asarray(count * (1 + phi) / (1 - phi) - 2 * phi * (1 - phi**count) / (1 - phi) ** 2)


class Forecaster:
    """Forecasts from any origin since the `earliest`, each from the rows before it alone.

    With V = LL′, the first rows of L⁻¹[X y] depend on the first rows of the data only, so one factorisation
    of each V serves every origin.
    """

    def __init__(self, series: Series, earliest: int) -> None:
        self._series, self._earliest = series, earliest
        unknown = np.zeros(len(series.periods) - len(series.y))
        self._data = np.nan_to_num(np.column_stack([series.x, np.append(series.y, unknown)]))
        whitened, tails, log_roots = [], [], []
        for covariance in error_covariances(series.periods, series.season_length):
            factor = cholesky(covariance, lower=True, check_finite=False)
            whitened.append(solve_triangular(factor, self._data, lower=True, check_finite=False))
            tails.append(factor[earliest:, earliest:].copy())
            log_roots.append(np.log(np.diag(factor)))
        self._whitened, self._tails, self._log_roots = np.array(whitened), tails, np.array(log_roots)

    def forecast(self, origin: int, count: int) -> Path:
        """The `count` rows after the first `origin`."""
        columns = self._estimable_columns(origin)
        members = self._fit(origin, columns)
        ahead = slice(origin, origin + count)
        in_tail = slice(origin - self._earliest, origin - self._earliest + count)
        shocks = {place: self._tails[place][in_tail, in_tail] for place in np.unique(members.covariances)}

        # What the past rows lead one to expect of the coming ones, in each column and in y.
        expected = {
            place: self._data[ahead] - shocks[place] @ self._whitened[place, ahead] for place in shocks
        }
        of_members = np.array([expected[place] for place in members.covariances])
        expected_x, expected_y = of_members[:, :, columns], of_members[:, :, -1]
        carried = expected_y - np.einsum("mtk,mk->mt", expected_x, members.coefficients)

        coefficients = np.zeros(self._series.x.shape[1])
        coefficients[columns] = members.weights @ members.coefficients
        carried_over = members.weights @ carried
        x, mean, feedback = self._iterate(origin, count, coefficients, carried_over)

        x = np.nan_to_num(x[:, columns])
        scales = members.weights * members.variances
        from_shocks = sum(
            scales[members.covariances == place].sum() * (each @ each.T) for place, each in shocks.items()
        )
        of_estimates = (x - expected_x) @ np.linalg.inv(members.triangles) * np.sqrt(scales)[:, None, None]
        means = members.coefficients @ x.T + carried
        between = np.sqrt(members.weights)[:, None] * (means - members.weights @ means)
        from_estimates = np.tensordot(of_estimates, of_estimates, axes=([0, 2], [0, 2]))
        covariance = from_shocks + from_estimates + between.T @ between
        if self._series.lags:
            passed_on = np.linalg.inv(np.eye(count) - feedback)
            covariance = passed_on @ covariance @ passed_on.T
        return Path(mean, covariance, members.df, carried_over)

    def _estimable_columns(self, origin: int) -> Integers:
        """Early rows may not yet show a column, such as that of a later event."""
        series = self._series
        rows = np.vstack([series.x[:origin], series.season_contrasts, series.trend_contrasts])
        sizes, kept = np.linalg.norm(rows, axis=0), np.arange(rows.shape[1])
        while True:
            is_aliased = np.abs(np.diag(r_factor(rows[:, kept]))) <= _ALIASED_WITHIN * sizes[kept]
            if not is_aliased.any():
                return kept
            kept = np.delete(kept, is_aliased.argmax())

    def _fit(self, origin: int, columns: Integers) -> "_Members":
        """Shrinkage is a few further rows, which say that a contrast is zero (Theil and Goldberger 1961)."""
        series, k = self._series, len(columns)
        with_y = np.append(columns, -1)
        reduced = r_factor(self._whitened[:, :origin][:, :, with_y])
        contrasts = np.vstack([series.season_contrasts, series.trend_contrasts])
        variances = _prior_variances(series, origin)
        further = np.pad(contrasts, ((0, 0), (0, 1)))[:, with_y] / np.sqrt(variances)[:, :, None]

        covariances, shrinkages = np.divmod(np.arange(len(reduced) * len(further)), len(further))
        triangles = r_factor(np.concatenate([reduced[covariances], further[shrinkages]], axis=1))
        diagonals = np.abs(np.diagonal(triangles, axis1=1, axis2=2))
        roots = np.maximum(diagonals[:, k], np.finfo(float).eps * np.abs(series.y).max())  # of the RSS
        df = origin + len(contrasts) - k
        log_likelihoods = -(
            df * np.log(roots)
            + np.log(diagonals[:, :k]).sum(axis=1)
            + self._log_roots[covariances, :origin].sum(axis=1)
            + np.log(variances).sum(axis=1)[shrinkages] / 2
        )
        weights = np.exp(log_likelihoods - log_likelihoods.max())
        used = weights > _NEGLIGIBLE_WEIGHT
        triangles = triangles[used]
        return _Members(
            weights=weights[used] / weights[used].sum(),
            covariances=covariances[used],
            coefficients=np.linalg.solve(triangles[:, :k, :k], triangles[:, :k, k:])[:, :, 0],
            triangles=triangles[:, :k, :k],
            variances=roots[used] ** 2 / df,
            df=df,
        )

    def _iterate(
        self, origin: int, count: int, coefficients: Floats, carried_over: Floats
    ) -> tuple[Floats, Floats, Floats]:
        """The rows with forecasts for their lags, the forecasts, and what each takes from those before."""
        series = self._series
        x, periods = (
            series.x[origin : origin + count].copy(),
            series.periods[origin : origin + count].tolist(),
        )
        rows = {period: row for row, period in enumerate(periods)}
        mean, feedback = np.empty(count), np.zeros((count, count))
        for row, period in enumerate(periods):
            for column, lag in series.lags.items():
                if period - lag in rows:
                    x[row, column] = mean[rows[period - lag]]
                    feedback[row, rows[period - lag]] = coefficients[column]
                elif period - lag > series.periods[origin - 1]:
                    x[row, column] = np.nan
            mean[row] = x[row] @ coefficients + carried_over[row]
        return x, mean, feedback


@dataclass(frozen=True, eq=False)
class _Members:
    """Each array has an entry for each member."""

    weights: Floats
    covariances: Integers  # which V it has
    coefficients: Floats
    triangles: Floats  # R, with Var(b) = σ²(R′R)⁻¹
    variances: Floats  # σ²
    df: int


def _prior_variances(series: Series, rows: int) -> Floats:
    """A row for each amount of shrinkage, and a column for each contrast."""
    harmonics, trends = series.season_harmonics, len(series.trend_contrasts)
    of_seasons = [v / harmonics**p for v, p in season_variances(rows, series.season_length)]
    pairs = itertools.product(
        of_seasons if len(harmonics) else [harmonics], TREND_VARIANCES if trends else [1]
    )
    return np.array([[*of_season, *[of_trend] * trends] for of_season, of_trend in pairs], float)
