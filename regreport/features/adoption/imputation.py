"""The imputation estimator of Borusyak, Jaravel and Spiess (Review of Economic Studies 91, 2024).

Fit the untreated rows, and average what the treated rows have beyond that fit. The unit effects are swept
out, which leaves few columns Z, so the jackknife updates one solution in place of fitting again.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import numpy as np
from scipy import sparse

from regreport import thresholds
from regreport.arrays import Booleans, Floats, Integers, in_blocks, r_factor
from regreport.engine.workers import in_threads
from regreport.features.adoption.panel import Panel
from regreport.model.absorption import System
from regreport.model.estimate import Estimate
from regreport.model.fixed_effects import numbered
from regreport.model.inference import FTest, quadratic_form

MOST_IMPUTATION_COLUMNS = 3_000  # of Z. The work grows with their cube.
_CELLS_AT_ONCE = 2**21  # clusters × columns
_ROWS_AT_ONCE = 2**16
_NEGLIGIBLE = 1e-11  # an eigenvalue of ZᵀWZ, or a column's length, as a share of 1
_UNDETERMINED = 1e-6  # of a random vector: more than rounding can leave of it


@dataclass(frozen=True)
class _LeftOut:
    """Some clusters, and for each a column on Z: what becomes of the solution without that cluster."""

    clusters: slice
    rows: Integers
    falls: Floats
    own_falls: Floats  # of the fitted value in each of the rows, under its own cluster's column
    undetermined: Floats  # a direction that the other clusters leave open, or zeros


class UntreatedFit:
    """Weighted least squares of y on the unit effects and Z, in the rows that are not treated."""

    def __init__(self, panel: Panel, further: Any = None) -> None:
        self.panel = panel
        relative = panel.weights / panel.weights.mean()
        self.weights = relative * ~panel.is_treated
        self._units = _Units(panel.units, self.weights)
        blocks = [*map(_dummies, panel.effects), sparse.csr_array(_basis_within_units(panel))]
        self.z = sparse.hstack(blocks if further is None else [*blocks, further], format="csr")

        # Whitened, the normal equations are the identity: rootᵀ·Z̃ᵀWZ̃·root = I, for Z̃ the swept Z.
        weighted = _rows_times(self.z, self.weights)
        by_unit = _dummies(panel.units).T.tocsr() @ weighted
        gram = self.z.T.tocsr() @ weighted - by_unit.T.tocsr() @ _rows_times(by_unit, self._units.reciprocals)
        self._scale = 1 / np.sqrt(relative @ self.z.power(2))
        sizes, axes = np.linalg.eigh(gram.toarray() * np.outer(self._scale, self._scale))
        axes, is_fitted = self._scale[:, None] * axes, sizes > _NEGLIGIBLE
        self._root = axes[:, is_fitted] / np.sqrt(sizes[is_fitted])
        self.undetermined = axes[:, ~is_fitted] @ _random(int(np.count_nonzero(~is_fitted)))

        self.coefficients = np.zeros(self.z.shape[1])
        self.gaps = self._within = self._units.sweep(panel.y)
        for _ in range(2):  # the second round removes the first one's rounding
            self.coefficients += self._solve(self.z.T @ (self.weights * self.gaps))
            self.gaps = self._within - self.fitted(self.coefficients)

    def fitted(self, coefficients: Floats) -> Floats:
        """Z̃·b, in every row."""
        return self._units.sweep(self.z @ coefficients)

    def depends_on(self, direction: Floats) -> Booleans:
        """The rows whose fitted value moves along a direction that the fit leaves open."""
        return np.abs(self.fitted(direction)) > _UNDETERMINED * self._scale.min()

    def leaves_open(self, direction: Floats) -> Booleans:
        """The same for the coefficients."""
        return np.abs(direction) > _UNDETERMINED * self._scale

    @cached_property
    def has_unit(self) -> Booleans:
        """The rows whose unit has an untreated one."""
        return self._units.reciprocals[self.panel.units] > 0

    @property
    def rounding(self) -> float:
        """A variance so small is only what rounding leaves of an exact fit."""
        return float(_NEGLIGIBLE**2 * np.mean(self.panel.y**2))

    def column_sums(self, shares: Floats) -> Floats:
        """Z̃ᵀ·shares."""
        return np.asarray(self.z.T @ self._units.sweep_transposed(shares))

    def row_weights(self, shares: Floats) -> Floats:
        """The v for which shares·gaps is v·y."""
        through_z = self.weights * self.fitted(self._solve(self.column_sums(shares)))
        return self._units.sweep_transposed(shares) - through_z

    def without_each_cluster(self) -> Iterator[_LeftOut]:
        """Solves (A − A_g)·d = Z̃_gᵀW·e_g for many clusters g at once, where A is Z̃ᵀWZ̃."""
        clusters, count = self.panel.clusters, self.panel.cluster_count
        order = np.argsort(clusters, kind="stable")
        ordered = clusters[order]
        squares = self.weights @ (self.gaps**2 / count + _UNDETERMINED * self._within**2)

        def without(some: slice) -> _LeftOut:
            start, end = np.searchsorted(ordered, [some.start, some.stop])
            return self._without(slice(some.start, min(some.stop, count)), order[start:end], squares)

        step = min(_CELLS_AT_ONCE // self.z.shape[1], _ROWS_AT_ONCE * count // len(clusters))
        return in_threads(without, in_blocks(count, max(step, 1)))

    def _without(self, clusters: slice, rows: Integers, squares: float) -> _LeftOut:
        """`squares` is the sum of squares that the solver's error is measured against."""
        count, (width, rank) = clusters.stop - clusters.start, self._root.shape
        z, weights = self.z[rows], self.weights[rows]
        units = _Units(numbered(self.panel.units[rows])[1], weights)
        offsets = np.repeat((self.panel.clusters[rows] - clusters.start) * width, np.diff(z.indptr))
        by_cluster = sparse.csr_array((z.data, z.indices + offsets, z.indptr), (len(rows), count * width))

        def own_fitted(whitened: Floats) -> Floats:
            return units.sweep(by_cluster @ (whitened.T @ self._root.T).ravel())

        def scores(values: Floats) -> Floats:
            return np.asarray(self._root.T @ (by_cluster.T @ (weights * values)).reshape(count, width).T)

        others = System(lambda whitened: whitened - scores(own_fitted(whitened)), lambda vectors: vectors)
        falls = others.solve(scores(self.gaps[rows]), np.full(count, squares))
        # What the other clusters cannot recover of a random solution, they leave open.
        trial = np.repeat(_random(rank)[:, None], count, axis=1)
        lost = trial - others.solve(others.times(trial), np.full(count, float(rank)))
        lost *= np.abs(lost).max(axis=0, initial=0) > _UNDETERMINED
        return _LeftOut(clusters, rows, self._root @ falls, own_fitted(falls), self._root @ lost)

    def _solve(self, sums: Floats) -> Floats:
        return self._root @ (self._root.T @ sums)


class _Units:
    def __init__(self, codes: Integers, weights: Floats) -> None:
        self._codes, self._weights = codes, weights
        totals = np.bincount(codes, weights)
        self.reciprocals = np.divide(1, totals, out=np.zeros(len(totals)), where=totals > 0)

    def sweep(self, values: Floats) -> Floats:
        """Less the unit's weighted mean."""
        return values - (np.bincount(self._codes, self._weights * values) * self.reciprocals)[self._codes]

    def sweep_transposed(self, shares: Floats) -> Floats:
        return shares - self._weights * (np.bincount(self._codes, shares) * self.reciprocals)[self._codes]


def _dummies(codes: Integers) -> Any:
    starts = np.arange(len(codes) + 1, dtype=np.int32)
    return sparse.csr_array((np.ones(len(codes)), codes.astype(np.int32), starts))


def _rows_times(matrix: Any, factors: Floats) -> Any:
    cells = matrix.data * np.repeat(factors, np.diff(matrix.indptr))
    return sparse.csr_array((cells, matrix.indices, matrix.indptr), matrix.shape)


def _random(count: int) -> Floats:
    return np.random.default_rng(0).uniform(1, 2, count)


def _basis_within_units(panel: Panel) -> Floats:
    """Orthonormal columns that span the controls, so that their offsets and scales cost no digits."""
    units = _Units(panel.units, panel.weights)
    varying = [column for column in panel.controls.T if np.ptp(column)]
    if not varying:
        return np.zeros((len(panel.y), 0))
    centred = (column - column.mean() for column in varying)
    swept = np.column_stack([units.sweep(column) / np.linalg.norm(column) for column in centred])
    _, sizes, axes = np.linalg.svd(r_factor(swept), full_matrices=False)
    return np.asarray(swept @ (axes[sizes > _NEGLIGIBLE].T / sizes[sizes > _NEGLIGIBLE]))


@dataclass(frozen=True, eq=False)
class Imputation:
    """On the response's modelled scale."""

    panel: Panel
    _subsets: dict[bytes, "Imputation"] = field(default_factory=dict, init=False)

    def at(self, rows: Integers) -> "Imputation":
        """Of these rows, in their order. The last subset is kept, since one analysis after another asks."""
        if len(rows) == len(self.panel.y):
            return self
        if (key := rows.tobytes()) not in self._subsets:
            self._subsets.clear()
            self._subsets[key] = Imputation(self.panel.at(rows))
        return self._subsets[key]

    def without(self, rows: Integers) -> "Imputation":
        return Imputation(self.panel.at(np.delete(np.arange(len(self.panel.y)), rows)))

    def adding(self, columns: Floats) -> "Imputation":
        return Imputation(replace(self.panel, controls=np.column_stack([self.panel.controls, columns])))

    def within(self, levels: Integers) -> "Imputation":
        """With one more fixed effect, unless the unit effects hold it."""
        if self.panel.is_constant_in_units(levels):
            return self
        return Imputation(replace(self.panel, effects=(*self.panel.effects, numbered(levels)[1])))

    @property
    def is_too_wide(self) -> bool:
        levels = sum(int(codes.max()) + 1 for codes in self.panel.effects)
        return levels + self.panel.controls.shape[1] > MOST_IMPUTATION_COLUMNS

    @property
    def can_be_made(self) -> bool:
        return not self.is_too_wide and bool(self.is_compared.any())

    def shift_from(self, other: "Imputation") -> Estimate:
        """How far the estimate lies from another of the same rows, with the jackknife of that."""
        shift, error = (
            self.value - other.value,
            math.sqrt(_jackknife((self.shifts - other.shifts)[None]).item()),
        )
        is_rounding = abs(shift) < _UNDETERMINED * self.estimate.std_error
        return Estimate(0.0 if is_rounding else shift, error, self.estimate.df)

    @cached_property
    def fit(self) -> UntreatedFit:
        return UntreatedFit(self.panel)

    @cached_property
    def is_compared(self) -> Booleans:
        """The treated rows whose value without treatment the untreated rows determine."""
        return self.panel.is_treated & self.fit.has_unit & ~self.fit.depends_on(self.fit.undetermined)

    @cached_property
    def shares(self) -> Floats:
        """Of each row in the average; NaN if no row can be compared."""
        weights = self.panel.averaging_weights * self.is_compared
        return weights / (weights.sum() or math.nan)

    @cached_property
    def value(self) -> float:
        return self.panel.sign * float(self.shares @ self.fit.gaps)

    @cached_property
    def variance_factors(self) -> Floats:
        """Each cluster's part in the variance that independent errors would give, in units of σ²."""
        squares = self.fit.row_weights(self.shares) ** 2 / self.panel.weights
        return np.asarray(np.bincount(self.panel.clusters, squares), float)

    @cached_property
    def estimate(self) -> Estimate:
        """The jackknife by cluster, about the estimate itself (Hansen 2025).

        Its degrees of freedom are Kish's count of the clusters that carry the estimate, less one. With few
        adopters, or few units to compare them with, that is far below the number of clusters.
        """
        if math.isnan(self.value):
            return Estimate(math.nan, math.nan, 1)
        parts = self.variance_factors
        df = max(float(parts.sum() ** 2 / (parts @ parts)) - 1, 1.0)
        return Estimate(self.value, math.sqrt(_jackknife(self.shifts[None]).item()), df)

    @cached_property
    def shifts(self) -> Floats:
        """How far the estimate moves without each cluster."""
        return self._averages([self.is_compared])[1][0]

    def gaps_by_wave(self) -> Floats:
        """For each treated row, the mean gap of those of its period and time since adoption; else 0."""
        panel = self.panel
        since = np.unique(panel.since, return_inverse=True)[1]
        cells = numbered(
            np.where(panel.is_treated, 1 + since * (panel.periods.max() + 1) + panel.periods, 0)
        )[1]
        means = np.bincount(cells, panel.weights * self.fit.gaps) / np.bincount(cells, panel.weights)
        return np.asarray(means[cells] * panel.is_treated)

    def by_time_since(self, most: int) -> dict[float, Estimate]:
        """The same average over the rows that are each time after adoption, for the first so many times."""
        times = np.unique(self.panel.since[self.is_compared])[:most].tolist()
        groups = [self.is_compared & (self.panel.since == time) for time in times]
        found = {}
        for time, rows, value, shifts in zip(times, groups, *self._averages(groups), strict=True):
            df = min(self.estimate.df, max(self._clusters_among(rows) - 1, 1))
            found[time] = Estimate(float(value), math.sqrt(_jackknife(shifts[None]).item()), df)
        return found

    def leads(self) -> tuple[dict[float, Estimate], FTest | None]:
        """The paper's test of parallel trends: a dummy for each of the last periods before adoption.

        They join the fit of the untreated rows. Each is given against the adopters' mean over all their
        periods before, as the later periods are. F is Hotelling's form of Wald's test,
        (df − q + 1) / df × bᵀV⁻¹b / q, with V from the jackknife.
        """
        panel, times = self.panel, self._lead_times()
        if not times:
            return {}, None
        is_lead = np.array([panel.is_before & (panel.since == time) for time in times])
        fit, own = UntreatedFit(panel, sparse.csr_array(is_lead.T.astype(float))), slice(-len(times), None)
        if fit.leaves_open(fit.undetermined)[own].any():
            return {}, None
        shifts = [
            np.where(fit.leaves_open(each.undetermined.T).T[own], math.nan, each.falls[own])
            for each in fit.without_each_cluster()
        ]
        count = len(times)
        centring = np.eye(count) - is_lead @ panel.weights / (panel.is_before @ panel.weights)
        values = panel.sign * centring @ fit.coefficients[own]
        variance = _jackknife(centring @ np.hstack(shifts))
        errors = np.sqrt(variance.diagonal())
        df = min(self.estimate.df, max(min(map(self._clusters_among, is_lead)) - 1, 1))
        found = {time: Estimate(float(values[at]), float(errors[at]), df) for at, time in enumerate(times)}
        if np.isnan(errors).any() or df <= count:
            return found, None
        wald = quadratic_form(values, variance, _NEGLIGIBLE * variance.max() + fit.rounding)
        return found, FTest((df - count + 1) / df * wald / count, count, df - count + 1)

    def _lead_times(self) -> list[float]:
        """The nearest ones. Half the adopters keep an earlier period, to compare them with."""
        panel, is_before = self.panel, self.panel.is_before
        earliest = np.full(panel.units.max() + 1, math.inf)
        np.minimum.at(earliest, panel.units[is_before], panel.since[is_before])
        times = np.unique(panel.since[is_before])
        count = int(np.count_nonzero(times > np.median(earliest[np.isfinite(earliest)])))
        count = min(count, thresholds.MOST_LEADS, int(self.estimate.df / 2))
        return list(times[1:][-max(count, 1) :].tolist())

    def _clusters_among(self, rows: Booleans) -> int:
        return int(np.count_nonzero(np.bincount(self.panel.clusters[rows])))

    def _averages(self, groups: list[Booleans]) -> tuple[Floats, Floats]:
        """Each group's mean gap, and a row of how far it moves without each cluster."""
        panel, fit = self.panel, self.fit
        weights = sparse.vstack([sparse.csr_array((panel.averaging_weights * rows)[None]) for rows in groups])
        weights = weights.tocsc()
        totals, sums = weights.sum(axis=1), weights @ fit.gaps
        columns = np.array([fit.column_sums(panel.averaging_weights * rows) for rows in groups])
        without = np.empty((len(groups), panel.cluster_count))
        for left_out in fit.without_each_cluster():
            own, members = (
                weights[:, left_out.rows],
                _dummies(panel.clusters[left_out.rows] - left_out.clusters.start),
            )
            own_sums = own @ sparse.diags_array(fit.gaps[left_out.rows] + left_out.own_falls) @ members
            other_sums = sums[:, None] + columns @ left_out.falls - own_sums.toarray()
            means = _ratios(other_sums, totals[:, None] - (own @ members).toarray(), totals[:, None])
            # Without the only untreated unit of some period, that period's rows can no longer be compared.
            for place in np.flatnonzero(left_out.undetermined.any(axis=0)):
                remains = panel.clusters != left_out.clusters.start + place
                remains &= ~fit.depends_on(left_out.undetermined[:, place])
                gaps = fit.gaps + fit.fitted(left_out.falls[:, place])
                means[:, place] = _ratios(weights @ (gaps * remains), weights @ remains, totals)
            without[:, left_out.clusters] = means
        return panel.sign * sums / totals, panel.sign * (without - (sums / totals)[:, None])


def _ratios(sums: Floats, weights: Floats, of_all: Floats) -> Floats:
    """NaN where no weight is left."""
    return np.divide(sums, weights, out=np.full(sums.shape, math.nan), where=weights > _NEGLIGIBLE * of_all)


def _jackknife(shifts: Floats) -> Floats:
    """(G − 1) / G × Σ d·dᵀ, over the G columns d."""
    count = shifts.shape[1]
    return shifts @ shifts.T * (count - 1) / count
