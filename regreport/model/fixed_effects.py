"""Absorbed fixed effects: the design and the response with the effects swept out of them.

By the Frisch–Waugh–Lovell theorem, the swept columns give the slopes and residuals of the model that has a
dummy column for every level.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from regreport.arrays import Booleans, Floats, Integers, row_squares, side_by_side
from regreport.compensated import Pair
from regreport.engine.summaries import Moments
from regreport.formula.terms import Absorbed
from regreport.model.batch import Batch
from regreport.reading.table import DataTable

if TYPE_CHECKING:
    from regreport.model.absorption import Absorption

_LEFT_BY_DIRECT_SOLVER, _LEFT_BY_ITERATION = 1e-10, 1e-7  # of a column that the effects hold entirely


def level_keys(effect: Absorbed, table: DataTable) -> Integers:
    """A number from 0 for each row's level of an effect, which may cross several columns."""
    keys = np.zeros(len(table), dtype=np.int64)
    for name in effect:
        column = table.groupings[name]
        keys = keys * len(column.levels) + column.codes
    return keys


def numbered(keys: Integers) -> tuple[Integers, Integers]:
    """The distinct keys in order, and each row's position among them."""
    if keys.max() > 4 * len(keys):
        return np.unique(keys, return_inverse=True)
    is_present = np.bincount(keys) > 0
    positions = keys if is_present.all() else (is_present.cumsum() - 1)[keys]
    return np.flatnonzero(is_present), positions


def singletons(codes: Sequence[Integers]) -> Booleans:
    """Rows that are alone in a level, also once other such rows are gone. An effect fits each exactly."""
    is_alone = np.zeros(len(codes[0]), dtype=bool)
    remaining, left = np.arange(len(is_alone)), list(codes)
    while len(remaining):
        found = np.any([(np.bincount(each) == 1)[each] for each in left], axis=0)
        if not found.any():
            break
        is_alone[remaining[found]] = True
        remaining, left = remaining[~found], [each[~found] for each in left]
    return is_alone


@dataclass(frozen=True)
class Nesting:
    """The degrees of freedom of absorbed effects. Those within the clusters cost nothing, as in fixest."""

    outside: int  # the intercept is one of them
    within: int


@dataclass(frozen=True)
class EffectsAtRows:
    x: Floats  # what the effects make of the design's columns
    y: Floats  # and of the response; NaN where the fitted rows do not connect a row's levels
    variances: Floats  # of that, in units of σ²
    noise: Floats  # for a column that the effects hold entirely: what sweeping may leave of it

    def sweep(self, matrix: Pair, rows: slice) -> Pair:
        swept = (matrix - Pair.of(self.x[rows])).high
        return Pair.of(np.where(np.abs(swept) > self.noise, swept, 0))


@dataclass(frozen=True, eq=False)
class FixedEffects:
    """Its arrays have a row for each row of the sample, unless `rows` says that some were left out."""

    absorbed: Sequence[Absorbed]
    levels: Sequence[Integers]  # the keys of each effect's levels
    absorption: "Absorption"
    unswept: Floats  # [X y]
    rows: Integers | None = None  # the indices of those that remain
    swept: Floats = field(init=False)  # [X y] less what the effects explain

    def __post_init__(self) -> None:
        object.__setattr__(self, "swept", self.sweep(self.unswept))

    @staticmethod
    def of(absorbed: Sequence[Absorbed], rows: Batch, x: Floats, y: Floats) -> "FixedEffects":
        from regreport.model.absorption import Absorption  # scipy.sparse is slow to import

        levels, codes = zip(*(numbered(level_keys(effect, rows.table)) for effect in absorbed), strict=True)
        return FixedEffects(absorbed, levels, Absorption(codes, rows.weights), side_by_side(x, y))

    def with_design(self, x: Floats) -> "FixedEffects":
        return replace(self, unswept=side_by_side(x, self.unswept[:, -1]))

    def without(self, left_out: Integers) -> "FixedEffects":
        """For a refit only: it starts from the swept columns, which spares the solver most of its work."""
        whole = self.absorption
        rows = np.delete(np.arange(len(self.unswept)), left_out)
        codes = [numbered(each[rows])[1] for each in whole.codes]
        absorption = whole.of_rows(rows, codes)
        return replace(self, absorption=absorption, unswept=self.swept.T.take(rows, axis=1).T, rows=rows)

    @property
    def rank(self) -> int:
        return self.absorption.rank

    @cached_property
    def means(self) -> Floats:
        return np.asarray(np.average(self.unswept, axis=0, weights=self.absorption.weights))

    def sweep(self, columns: Floats) -> Floats:
        """A column that the effects hold entirely comes out as zeros."""
        swept = self.absorption.sweep(columns)
        swept[:, self._norms(swept) <= self._resolution * self._centred_norms(columns)] = 0
        return swept

    @cached_property
    def relative_errors(self) -> Floats:
        """What the solver may have left in each swept column, as a share of that column."""
        norms = self._norms(self.swept)
        errors = self._resolution * self._centred_norms(self.unswept)
        return np.divide(errors, norms, out=np.zeros(len(norms)), where=norms > 0)

    @cached_property
    def ss_total(self) -> float:
        return float(self._norms(self.unswept[:, -1:] - self.means[-1])[0] ** 2)

    @cached_property
    def leverage(self) -> Floats:
        """The effects' part of it."""
        variances = self.absorption.variances(self.absorption.codes)
        return variances if self.absorption.weights is None else variances * self.absorption.weights

    def smoothness(self, in_time_order: Integers) -> float:
        """Σ Hₜ,ₜ₊₁ of the effects' hat matrix: how many of their columns move slowly along these rows."""
        positions = self._positions_of(in_time_order)
        return self.absorption.hat_sum(positions[:-1], positions[1:])

    def share_explained(self, values: Floats, indices: Integers) -> float:
        """The R² of the effects alone, for values at all the rows in this order."""
        column = np.empty((len(values), 1))
        column[self._positions_of(indices), 0] = values
        return 1 - float(self._norms(self.sweep(column))[0] / self._centred_norms(column)[0]) ** 2

    def _positions_of(self, indices: Integers) -> Integers:
        return indices if self.rows is None else np.searchsorted(self.rows, indices)

    def positions(self, batch: Batch) -> Integers | slice:
        """Of a batch's rows in these arrays."""
        positions = self._positions_of(batch.indices)
        is_unbroken = len(positions) > 1 and bool((np.diff(positions) == 1).all())
        return slice(positions[0], positions[-1] + 1) if is_unbroken else positions

    def nesting(self, clusterings: Sequence[Integers]) -> Nesting:
        is_nested = np.any([self.absorption.nested_in(clusters) for clusters in clusterings], axis=0)
        nested = sum(size - 1 for size, nests in zip(self.absorption.sizes, is_nested, strict=True) if nests)
        outside = max(self.rank - nested, 1)
        return Nesting(outside, self.rank - outside)

    def codes_of(self, table: DataTable) -> list[Integers]:
        """For new rows whose groupings have the fitted levels; -1 for a level that no fitted row has."""
        codes = []
        for effect, levels in zip(self.absorbed, self.levels, strict=True):
            keys = level_keys(effect, table)
            found = np.searchsorted(levels, keys).clip(max=len(levels) - 1)
            is_known = np.all([table.groupings[name].codes >= 0 for name in effect], axis=0)
            codes.append(np.where(is_known & (levels[found] == keys), found, -1))
        return codes

    def at(self, codes: Sequence[Integers] | None, count: int) -> EffectsAtRows:
        """At new rows with these levels, or on average over the fitted rows."""
        absorption = self.absorption
        if codes is None:
            weight = len(self.unswept) if absorption.weights is None else absorption.weights.sum()
            explained = np.broadcast_to(self.means, (count, len(self.means)))
            variances = np.full(count, 1 / weight)
        else:
            effects = absorption.effects(self.unswept - self.means)
            explained = self.means + absorption.explained(effects, codes)
            explained[~absorption.can_estimate(codes), -1] = np.nan
            variances = absorption.variances(codes)
        return EffectsAtRows(explained[:, :-1], explained[:, -1], variances, self._noise_in_held_columns)

    @cached_property
    def _noise_in_held_columns(self) -> Floats:
        is_held = self.relative_errors[:-1] == 0
        return np.asarray(10 * self._resolution * np.abs(self.unswept[:, :-1]).max(axis=0) * is_held)

    @property
    def _resolution(self) -> float:
        return _LEFT_BY_DIRECT_SOLVER if self.absorption.is_exact else _LEFT_BY_ITERATION

    def _norms(self, columns: Floats) -> Floats:
        weights = self.absorption.weights
        return np.sqrt(row_squares(columns.T) if weights is None else weights @ columns**2)

    def _centred_norms(self, columns: Floats) -> Floats:
        """About their means, with a floor for the rounding of a large offset."""
        moments = [Moments.of(column, self.absorption.weights) for column in columns.T]
        return np.sqrt([each.sum_of_squares + 1e-10 * each.weight * each.mean**2 for each in moments])
