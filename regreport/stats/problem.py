"""A least-squares problem whose matrix is only ever seen a few rows at a time."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Protocol

import numpy as np

from regreport.arrays import Floats, Integers, Selection
from regreport.compensated import Pair


class Matrix(Protocol):
    @property
    def rounding(self) -> Floats:
        """A row for each rounded quantity in the data: how many times its rounding each column carries."""

    def rows(self, selection: Selection) -> Floats: ...

    def precise_rows(self, selection: Selection) -> Pair: ...


@dataclass(frozen=True)
class Problem:
    matrix: Matrix
    y: Floats
    weights: Floats | None = None
    has_intercept: bool = True  # as the first column
    y_rounding: float = 1.0  # in the same measure as the matrix's

    def __len__(self) -> int:
        return len(self.y)

    @cached_property
    def root_weights(self) -> Floats | None:
        return None if self.weights is None else np.sqrt(self.weights)

    def weigh(self, values: Floats, selection: Selection = slice(None)) -> Floats:
        """Each row times √w, which turns the weighted problem into an ordinary one."""
        return values if self.root_weights is None else (values.T * self.root_weights[selection]).T

    def mean(self, values: Floats) -> float:
        return float(np.average(values, weights=self.weights))

    def without(self, rows: Integers) -> "Problem":
        kept = np.delete(np.arange(len(self)), rows)
        weights = None if self.weights is None else self.weights[kept]
        return replace(self, matrix=_SomeRows(self.matrix, kept), y=self.y[kept], weights=weights)


@dataclass(frozen=True)
class _SomeRows:
    whole: Matrix
    kept: Integers

    @property
    def rounding(self) -> Floats:
        return self.whole.rounding

    def rows(self, selection: Selection) -> Floats:
        return self.whole.rows(self._in_whole(selection))

    def precise_rows(self, selection: Selection) -> Pair:
        return self.whole.precise_rows(self._in_whole(selection))

    def _in_whole(self, selection: Selection) -> Selection:
        """Most blocks hold none of the rows left out, and a slice copies nothing."""
        rows = self.kept[selection]
        is_unbroken = isinstance(selection, slice) and rows[-1] - rows[0] == len(rows) - 1
        return slice(rows[0], rows[-1] + 1) if is_unbroken else rows
