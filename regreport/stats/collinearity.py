"""Fox and Monette's generalised variance inflation factor."""

from collections.abc import Sequence

import numpy as np

from regreport.arrays import Floats
from regreport.stats.blocks import r_factor
from regreport.stats.fit import Fit


def log_inflation_factors(fit: Fit, terms: Sequence[Sequence[int]]) -> list[float]:
    """log det(C) + log det(C⁻¹) over each term's columns, where C is the centred cross-product matrix."""
    skip = int(fit.problem.has_intercept)  # the first row and column of a triangular factor hold the means
    inverse_root = fit.basis.transform.high[skip:, skip:]
    root = np.linalg.inv(inverse_root)
    blocks = (np.array(term) - skip for term in terms)
    return [max(_log_det(root[:, block]) + _log_det(inverse_root[block].T), 0.0) for block in blocks]


def _log_det(root: Floats) -> float:
    return 2 * float(np.log(np.abs(r_factor(root).diagonal())).sum())
