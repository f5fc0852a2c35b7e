"""The columns that the config does not use. Checks may look at them, which never costs a row or the run."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from regreport.arrays import Integers
from regreport.reading.table import Column


@dataclass(frozen=True)
class UnusedColumns:
    names: Sequence[str] = ()
    # Given some of the names and the numbers of some rows. A column that cannot be read is left out.
    peek: Callable[[Sequence[str], Integers], Mapping[str, Column]] = lambda names, row_numbers: {}
