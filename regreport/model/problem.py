"""A least-squares problem whose matrix is only ever seen a batch at a time."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import TYPE_CHECKING

import numpy as np

from regreport.arrays import Floats, Integers, Selection
from regreport.compensated import Pair
from regreport.engine.passes import RowStream
from regreport.engine.tasks import Later
from regreport.formula.evaluate import numbers
from regreport.formula.syntax import Node
from regreport.model.batch import Batch
from regreport.model.coding import Coding
from regreport.model.fixed_effects import FixedEffects
from regreport.model.rounding import Rounding

if TYPE_CHECKING:
    from scipy.sparse import csr_array

_FEWEST_SPARSE_ROWS = 2_000


@dataclass(frozen=True, eq=False)
class DesignBatch:
    source: Batch
    coding: Coding
    response: Node

    def __len__(self) -> int:
        return len(self.source)

    @cached_property
    def x(self) -> Floats:
        return self.coding.matrix(self.source.frame, len(self))

    def times(self, coefficients: Floats) -> Floats:
        """X times a vector or a matrix."""
        if self._sparse_x is not None:
            return np.asarray(self._sparse_x @ coefficients)
        return np.dot(coefficients.T, self.x.T).T  # stored by columns, like x

    @cached_property
    def _sparse_x(self) -> "csr_array | None":
        is_worth_it = self.coding.is_sparse and len(self) >= _FEWEST_SPARSE_ROWS
        return self.coding.sparse_matrix(self.source.frame, len(self)) if is_worth_it else None

    @cached_property
    def precise_x(self) -> Pair:
        return self.coding.precise_matrix(self.source.frame, len(self))

    @cached_property
    def y(self) -> Floats:
        return numbers(self.response, self.source.frame)

    @property
    def target(self) -> Floats:
        """What x is fitted to."""
        return self.y

    @property
    def absorbed_leverage(self) -> Floats | None:
        return None

    def weigh(self, values: Floats) -> Floats:
        """Each row times √w, which turns the weighted problem into an ordinary one."""
        return values if self._root_weights is None else (values.T * self._root_weights).T

    @cached_property
    def _root_weights(self) -> Floats | None:
        return None if self.source.weights is None else np.sqrt(self.source.weights)


@dataclass(frozen=True, eq=False)
class SweptBatch(DesignBatch):
    """Under fixed effects, x and the target are what the effects leave. y is still the response."""

    effects: FixedEffects

    @cached_property
    def x(self) -> Floats:
        return self.effects.swept[self._positions, :-1]

    _sparse_x = None  # sweeping leaves no zeros

    @cached_property
    def precise_x(self) -> Pair:
        return Pair.of(self.x)

    @property
    def target(self) -> Floats:
        return self.effects.swept[self._positions, -1]

    @property
    def absorbed_leverage(self) -> Floats:
        return self.effects.leverage(self._positions)

    @cached_property
    def _positions(self) -> Selection:
        return self.effects.positions(self.source)


@dataclass(frozen=True, eq=False)
class Problem:
    rows: RowStream[DesignBatch]
    at: Callable[[Batch], DesignBatch]  # for a few rows that were picked from the sample
    n: int
    has_intercept: bool  # as the first column
    rounding: Later[Rounding]
    absorbed: FixedEffects | None = None

    def without(self, left_out: Batch) -> "Problem":
        others = self.rows.map(partial(_other_rows, left_out.indices))
        problem = replace(self, rows=others, n=self.n - len(left_out))
        if self.absorbed is None:
            return problem
        effects = self.absorbed.without(left_out.indices)

        def swept_again(batch: DesignBatch) -> DesignBatch:
            return SweptBatch(batch.source, batch.coding, batch.response, effects)

        return replace(problem, rows=others.map(swept_again), absorbed=effects)


def _other_rows(left_out: Integers, batch: DesignBatch) -> DesignBatch:
    indices = batch.source.indices
    nearby = left_out[(left_out >= indices[0]) & (left_out <= indices[-1])]
    if not len(nearby):  # as in most batches, which then share their matrix with the whole fit
        return batch
    return replace(batch, source=batch.source.take(np.flatnonzero(~np.isin(indices, nearby))))
