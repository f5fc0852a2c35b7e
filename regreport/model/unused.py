"""The columns that the config does not use. Checks may look at them, which never costs a row or the run."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from regreport.arrays import Integers
from regreport.reading.table import Column


@dataclass(frozen=True)
class UnusedColumns:
    names: Sequence[str] = ()
    # Given some of the names and the numbers of some rows. A column that cannot be read is left out.
    peek: Callable[[Sequence[str], Integers], Mapping[str, Column]] = lambda names, row_numbers: {}


@dataclass(frozen=True)
class HeldColumns:
    """In place of a source that another process cannot open."""

    row_numbers: Integers  # in order
    columns: Mapping[str, Column]

    def __call__(self, names: Sequence[str], row_numbers: Integers) -> dict[str, Column]:
        positions = np.searchsorted(self.row_numbers, row_numbers)
        return {name: self.columns[name].take(positions) for name in names if name in self.columns}
