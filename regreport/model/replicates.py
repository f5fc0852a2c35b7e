"""Find rows whose predictors are all equal."""

from itertools import product

import numpy as np
from numpy.typing import NDArray

from regreport.arrays import Floats, Integers
from regreport.model.matrix import Design
from regreport.model.values import stored

_CACHED_ROWS = 32_768
_MULTIPLIER = np.uint64(0x9E3779B97F4A7C15)


def replicate_groups(design: Design) -> Integers | None:
    """A number from 0 for each distinct row of predictors; None if no two rows agree.

    Rows are told apart by a 64-bit hash: one sort of that is far cheaper than sorting by every column.
    """
    hashes = np.zeros(len(design.y), dtype=np.uint64)
    for start, name in product(range(0, len(hashes), _CACHED_ROWS), design.coding.variables):
        rows = slice(start, start + _CACHED_ROWS)
        _mix(hashes[rows], stored(design.sample.frame[name])[rows])
    ordered = np.sort(hashes)
    is_new = np.append(True, ordered[1:] != ordered[:-1])
    return None if is_new.all() else np.searchsorted(ordered[is_new], hashes)


def _mix(hashes: NDArray[np.uint64], values: Floats | Integers) -> None:
    hashes ^= (values + 0.0).view(np.uint64)  # adding zero turns −0 into 0, and codes into floats
    for _ in range(2):
        hashes ^= hashes >> np.uint64(32)
        hashes *= _MULTIPLIER
