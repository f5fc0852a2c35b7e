"""The array types that pass between the parts, and a few steps that all of them take."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.floating[Any]]
Integers = NDArray[np.signedinteger[Any]]
Booleans = NDArray[np.bool_]
Selection = slice | Integers


def crossprod(left: Floats, right: Floats) -> Floats:
    """leftᵀ·right. The operator @ keeps other threads waiting whenever its result is small."""
    return np.dot(left.T, right)


def gram(block: Floats) -> Floats:
    return crossprod(block, block)


def r_factor(block: Floats) -> Floats:
    """The R of a QR factorisation, or of each in a stack."""
    return np.asarray(np.linalg.qr(block, mode="r"))


def row_squares(block: Floats) -> Floats:
    squares: Floats = np.einsum("ij,ij->i", block, block)
    return squares


def row_keys(columns: Sequence[Floats | Integers]) -> Integers:
    """A 64-bit hash of each row's values."""
    keys = np.zeros(len(columns[0]), dtype=np.uint64)
    for values in columns:
        keys ^= (np.asarray(values, dtype=np.float64) + 0.0).view(np.uint64)
        keys ^= keys >> np.uint64(32)
        keys *= np.uint64(0x9E3779B97F4A7C15)
        keys ^= keys >> np.uint64(29)
    return keys.view(np.int64)


def side_by_side(*columns: Floats) -> Floats:
    """Vectors and matrices as one matrix that is stored by columns, as LAPACK and column sums like it."""
    return np.vstack([each.T for each in columns]).T


def in_blocks(count: int, size: int = 2**16) -> list[slice]:
    """Of so many rows. A step that takes one block at a time makes no copy of a whole column."""
    return [slice(first, first + size) for first in range(0, count, size)]


def largest(values: Floats, count: int) -> Integers:
    """Positions of the largest values, largest first and ties in row order. NaN is passed over."""
    is_unknown = np.isnan(values)
    known = values[~is_unknown] if is_unknown.any() else values
    if not len(known):
        return np.zeros(0, dtype=int)
    count = min(count, len(known))
    cut = np.partition(known, -count)[-count]
    candidates = np.flatnonzero(values >= cut - 1e-9 * abs(cut))
    # Rounded, so that equal rows keep their order on every machine.
    ranks = np.round(values[candidates] / (np.abs(values[candidates]).max() or 1), 12)
    return candidates[np.argsort(-ranks, kind="stable")[:count]]


def defined(value: float) -> float | None:
    return float(value) if math.isfinite(value) else None


def without_noise(value: float, scale: float) -> float:
    """Zero for what is left when numbers of this scale cancel."""
    return float(value) if abs(value) > 1e-13 * scale else 0.0
