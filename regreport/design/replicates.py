"""Find rows whose predictors are all equal."""

import numpy as np

from regreport.arrays import Integers
from regreport.design.matrix import Design
from regreport.design.values import stored

_MULTIPLIER = np.uint64(0x9E3779B97F4A7C15)


def replicate_groups(design: Design) -> Integers | None:
    """A number from 0 for each distinct row of predictors; None if no two rows agree.

    Rows are told apart by a 64-bit hash: one sort of that is far cheaper than sorting by every column.
    """
    hashes = np.zeros(len(design.y), dtype=np.uint64)
    for name in design.coding.variables:
        values = stored(design.sample.frame[name])
        hashes ^= (values + 0.0).view(np.uint64)  # adding zero turns −0 into 0, and codes into floats
        for _ in range(2):
            hashes ^= hashes >> np.uint64(32)
            hashes *= _MULTIPLIER
    ordered = np.sort(hashes)
    is_new = np.append(True, ordered[1:] != ordered[:-1])
    return None if is_new.all() else np.searchsorted(ordered[is_new], hashes)
