"""Absorbed fixed effects: the design and the response with the effects swept out of them.

By the Frisch–Waugh–Lovell theorem, the swept columns give the slopes and residuals of the model that has a
dummy column for every level.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from typing import TYPE_CHECKING

import numpy as np

from regreport.arrays import Booleans, Floats, Integers, Selection, in_blocks, row_squares
from regreport.compensated import Pair
from regreport.engine.summaries import Moments
from regreport.engine.workers import in_threads
from regreport.formula.terms import Absorbed
from regreport.model.batch import Batch
from regreport.reading.table import DataTable

if TYPE_CHECKING:
    from regreport.model.absorption import Absorption

_LEFT_BY_DIRECT_SOLVER, _LEFT_BY_ITERATION = 1e-10, 1e-7  # of a column that the effects hold entirely


def level_keys(effect: Absorbed, table: DataTable) -> Integers:
    """A number from 0 for each row's level of an effect, which may cross several columns."""
    keys = table.groupings[effect[0]].codes
    for name in effect[1:]:
        column = table.groupings[name]
        keys = keys.astype(np.int64) * len(column.levels) + column.codes
    return keys


def numbered(keys: Integers) -> tuple[Integers, Integers]:
    """The distinct keys in order, and each row's position among them."""
    if keys.max() > 4 * len(keys):
        return np.unique(keys, return_inverse=True)
    is_present = np.bincount(keys) > 0
    positions = keys.astype(np.intp, copy=False) if is_present.all() else (is_present.cumsum() - 1)[keys]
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


def _moments(weights: Floats | None, column: Floats) -> Moments:
    blocks = in_blocks(len(column))
    return sum(
        (Moments.of(column[rows], None if weights is None else weights[rows]) for rows in blocks), Moments()
    )


class FixedEffects:
    """Its arrays have a row for each row of the sample, but for those that are `left_out`."""

    def __init__(
        self,
        absorbed: Sequence[Absorbed],
        levels: Sequence[Integers],
        absorption: "Absorption",
        columns: Floats,
        left_out: Integers | None = None,
    ) -> None:
        """`levels` holds the keys of each effect's levels. `columns` is [X y], and is swept in place."""
        self.absorbed, self.levels, self.absorption, self._left_out = absorbed, levels, absorption, left_out
        self._moments = list(in_threads(partial(_moments, absorption.weights), columns.T))
        self.means = np.array([each.mean for each in self._moments])
        columns -= self.means
        self._effects = absorption.take_out(columns)

        # About the means, with a floor for the rounding of a large offset
        sizes = np.sqrt([each.sum_of_squares + 1e-10 * each.weight * each.mean**2 for each in self._moments])
        errors, norms = self._resolution * sizes, self._norms(columns)
        is_held = norms <= errors
        columns[:, is_held] = 0
        self.swept = columns
        # What the solver may have left in each swept column, as a share of that column
        self.relative_errors = np.divide(errors, norms, out=np.zeros(len(norms)), where=~is_held)

    @staticmethod
    def of(
        absorbed: Sequence[Absorbed], keys: Sequence[Integers], weights: Floats | None, columns: Floats
    ) -> "FixedEffects":
        """From each effect's `level_keys`."""
        from regreport.model.absorption import Absorption  # scipy.sparse is slow to import

        levels, codes = zip(*map(numbered, keys), strict=True)
        return FixedEffects(absorbed, levels, Absorption(codes, weights), columns)

    def with_columns(self, columns: Floats) -> "FixedEffects":
        return FixedEffects(self.absorbed, self.levels, self.absorption, columns, self._left_out)

    def without(self, left_out: Integers) -> "FixedEffects":
        """For a refit only: it starts from the swept columns, which spares the solver most of its work."""
        is_kept = np.ones(len(self.swept), dtype=bool)
        is_kept[left_out] = False
        absorption = self.absorption.among(is_kept)
        self.absorption.drop_tables()
        columns = self.swept.T.compress(is_kept, axis=1).T
        fewer = FixedEffects(self.absorbed, self.levels, absorption, columns, np.sort(left_out))
        absorption.drop_tables()
        return fewer

    @property
    def rank(self) -> int:
        return self.absorption.rank

    @property
    def ss_total(self) -> float:
        return self._moments[-1].sum_of_squares

    def leverage(self, rows: Selection) -> Floats:
        """The effects' part of it."""
        absorption = self.absorption
        if absorption.is_exact:
            variances = self._exact_variances[rows]
        else:
            variances = absorption.variances([codes[rows] for codes in absorption.codes])
        return variances if absorption.weights is None else variances * absorption.weights[rows]

    @cached_property
    def _exact_variances(self) -> Floats:
        """A few rows would take as long as all."""
        return self.absorption.variances(self.absorption.codes)

    def smoothness(self, in_time_order: Integers) -> float:
        """Σ Hₜ,ₜ₊₁ of the effects' hat matrix: how many of their columns move slowly along these rows."""
        positions = self._positions_of(in_time_order)
        return self.absorption.hat_sum(positions[:-1], positions[1:])

    def share_explained(self, values: Floats, indices: Integers) -> float:
        """The R² of the effects alone, for values at all the rows in this order."""
        column = np.empty((len(values), 1))
        column[self._positions_of(indices), 0] = values
        within = self.with_columns(column)
        return 1 - float(self._norms(within.swept)[0]) ** 2 / within.ss_total

    def _positions_of(self, indices: Integers) -> Integers:
        return indices if self._left_out is None else indices - np.searchsorted(self._left_out, indices)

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
            explained = np.broadcast_to(self.means, (count, len(self.means)))
            variances = np.full(count, 1 / self._moments[-1].weight)
        else:
            explained = self.means + absorption.explained(self._effects, codes)
            explained[~absorption.can_estimate(codes), -1] = np.nan
            variances = absorption.variances(codes)
        return EffectsAtRows(explained[:, :-1], explained[:, -1], variances, self._noise_in_held_columns)

    @property
    def _noise_in_held_columns(self) -> Floats:
        is_held = self.relative_errors[:-1] == 0
        largest = np.array([max(-each.minimum, each.maximum) for each in self._moments[:-1]])
        return np.asarray(10 * self._resolution * largest * is_held)

    @property
    def _resolution(self) -> float:
        return _LEFT_BY_DIRECT_SOLVER if self.absorption.is_exact else _LEFT_BY_ITERATION

    def _norms(self, columns: Floats) -> Floats:
        weights = self.absorption.weights
        if weights is None:
            return np.sqrt(row_squares(columns.T))
        return np.sqrt([weights @ column**2 for column in columns.T])
