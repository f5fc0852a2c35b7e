"""How long X·v can be through rounding alone, when its true value is zero."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from regreport.arrays import Floats, Integers

DATA_ROUNDING = 2.0**-48  # relative; covers decimals saved with 15 digits
_COMPENSATED_ROUNDING = 1e-26


@dataclass(frozen=True, eq=False)
class Noise:
    r: Floats  # the triangular factor of X
    sources: Floats  # the matrix's `rounding`

    def of_columns(self, columns: Integers) -> "Noise":
        return Noise(self.r[:, columns], self.sources[:, columns])

    def size(self, v: Floats) -> float:
        """Within one source the columns' errors can cancel, as those of a timestamp and its square do."""
        shared, alone = self._parts
        together = np.linalg.norm((shared * v) @ self.r.T, axis=1).sum()
        return float(DATA_ROUNDING * together + np.abs(v) @ alone)

    def explains(self, length: float, v: Floats) -> bool:
        return bool(length <= np.abs(v) @ self._without_cancelling) and length <= self.size(v)

    @cached_property
    def _parts(self) -> tuple[Floats, Floats]:
        """The sources that move several columns, and each column's noise from all the others."""
        is_shared = np.count_nonzero(self.sources, axis=1) > 1
        return self.sources[is_shared], self._per_column(self.sources[~is_shared])

    @cached_property
    def _without_cancelling(self) -> Floats:
        """A bound that costs far less than `size`, and clears most columns."""
        return self._per_column(self.sources)

    def _per_column(self, sources: Floats) -> Floats:
        relative = DATA_ROUNDING * sources.sum(axis=0) + _COMPENSATED_ROUNDING
        return np.asarray(np.linalg.norm(self.r, axis=0) * relative)
