"""Arrays with about 30 significant digits, each number held as the sum of two floats."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np

from regreport.arrays import Floats

_SPLITTER = 2.0**27 + 1


@dataclass(frozen=True)
class Pair:
    high: Floats  # the nearest float
    low: Floats  # what that leaves out

    @staticmethod
    def of(values: Floats | float) -> "Pair":
        high = np.asarray(values, dtype=float)
        return Pair(high, np.zeros_like(high))

    @property
    def transposed(self) -> "Pair":
        return Pair(self.high.T, self.low.T)

    def __getitem__(self, index: Any) -> "Pair":
        return Pair(self.high[index], self.low[index])

    def __neg__(self) -> "Pair":
        return Pair(-self.high, -self.low)

    def __add__(self, other: "Pair") -> "Pair":
        total = _two_sum(self.high, other.high)
        return _two_sum(total.high, total.low + (self.low + other.low))

    def __sub__(self, other: "Pair") -> "Pair":
        return self + -other

    def __mul__(self, other: "Pair") -> "Pair":
        product = _two_product(self.high, other.high)
        return _two_sum(product.high, product.low + (self.high * other.low + self.low * other.high))

    def __truediv__(self, other: "Pair") -> "Pair":
        quotient = self.high / other.high
        return _two_sum(quotient, (self - other * Pair.of(quotient)).high / other.high)

    def __pow__(self, exponent: int) -> "Pair":
        if exponent == 1:
            return self
        half = self ** (exponent // 2)
        return half * half * self if exponent % 2 else half * half

    def __matmul__(self, other: "Pair") -> "Pair":
        """Ozaki's scheme: cut both into slices so short that BLAS multiplies them without rounding."""
        if other.high.ndim == 1:
            return (self @ other[:, None])[:, 0]
        bits = (52 - math.ceil(math.log2(len(other.high) + 1))) // 2
        balance = _power_of_two_above(self.high, axis=0)
        # A column of zeros must not set the other's scale.
        present = np.any(self.high, axis=0, keepdims=True).T
        a = Pair(self.high / balance, self.low / balance)
        b = Pair(other.high * balance.T * present, other.low * balance.T * present)
        a1, a2, a3 = _slices(a, bits, axis=1)
        b1, b2, b3 = _slices(b, bits, axis=0)
        tail = a1 @ b3 + a2 @ (b2 + b3) + a3 @ b.high
        return _two_sum(a1 @ b1, a1 @ b2 + a2 @ b1) + Pair.of(tail)


def _two_sum(a: Floats, b: Floats) -> Pair:
    total = a + b
    part_of_b = total - a
    return Pair(total, (a - (total - part_of_b)) + (b - part_of_b))


def _two_product(a: Floats, b: Floats) -> Pair:
    (a1, a2), (b1, b2) = _halves(a), _halves(b)
    product = a * b
    return Pair(product, ((a1 * b1 - product) + a1 * b2 + a2 * b1) + a2 * b2)


def _halves(a: Floats) -> tuple[Floats, Floats]:
    scaled = _SPLITTER * a
    upper = scaled - (scaled - a)
    return upper, a - upper


def _power_of_two_above(matrix: Floats, axis: int) -> Floats:
    power: Floats = np.ldexp(1.0, np.frexp(np.abs(matrix).max(axis=axis, keepdims=True))[1])
    return power


def _slices(matrix: Pair, bits: int, axis: int) -> tuple[Floats, Floats, Floats]:
    """The leading bits, the next bits and the rest, on one grid along the summed axis."""
    shift = _power_of_two_above(matrix.high, axis) * 1.5 * 2.0 ** (52 - bits)
    first = (matrix.high + shift) - shift
    rest = matrix.high - first
    shift *= 2.0**-bits
    second = (rest + shift) - shift
    return first, second, (rest - second) + matrix.low
