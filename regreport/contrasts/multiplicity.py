"""Allowing for several comparisons at once: Tukey's, Bonferroni's and Holm's methods."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, lru_cache

import numpy as np
from scipy import special

from regreport.arrays import Floats
from regreport.model import distributions
from regreport.results.answer import Adjustment

_NODES = 96
_NEGLIGIBLE = 1e-16  # the share of a distribution that the quadrature leaves out at each end


@dataclass(frozen=True)
class Multiplicity:
    method: Adjustment
    count: int  # of the means for Tukey, of the comparisons for Bonferroni

    def p_value(self, t: float, df: float, unadjusted: float) -> float:
        """Bonferroni's min(1, m·p), as p.adjust(); or Tukey and Kramer's P(Q > √2·|t|), as TukeyHSD()."""
        if self.method == "bonferroni":
            return min(1.0, self.count * unadjusted)
        return studentized_range_tail(math.sqrt(2) * abs(t), self.count, df)

    def critical(self, confidence: float, df: float) -> float:
        """In standard errors of a difference: qt(1 − α/(2m), df), or qtukey(1 − α, means, df)/√2."""
        if self.method == "bonferroni":
            return _bonferroni_critical(confidence, self.count, df)
        return studentized_range_quantile(confidence, self.count, df) / math.sqrt(2)


def holm(p_values: Sequence[float]) -> list[float]:
    """Holm (1979): the i-th smallest of m becomes max over j ≤ i of (m − j + 1)·p₍ⱼ₎, at most 1.

    Equals p.adjust(method = "holm"), in the order given.
    """
    order = np.argsort(p_values, kind="stable")
    still_untested = np.arange(len(order), 0, -1)
    adjusted = np.empty(len(order))
    adjusted[order] = np.maximum.accumulate(still_untested * np.asarray(p_values)[order])
    return [min(1.0, float(p)) for p in adjusted]


def studentized_range_tail(q: float, means: int, df: float) -> float:
    """P(the range of normal means, over an estimate s of their standard error, exceeds q).

    Equals ptukey(q, means, df, lower.tail = FALSE). It is the tail of the range at q·s, averaged over s.
    Far out that mass lies at small s, so s is written as `shrink` times a ratio with its own distribution,
    which keeps tiny p-values accurate.
    """
    nodes, weights = _gauss_legendre()
    chi_squared_ends = (
        2 * special.gammaincinv(df / 2, _NEGLIGIBLE),
        2 * special.gammainccinv(df / 2, _NEGLIGIBLE),
    )
    low, high = (np.array(chi_squared_ends) / df) ** (1 / 6)
    cube_roots = (low + high) / 2 + (high - low) / 2 * nodes  # in which the density is smooth at any df
    ratios = cube_roots**3
    log_density = (3 * df - 1) * np.log(cube_roots) - df * (ratios**2 - 1) / 2
    shares = weights * np.exp(log_density - log_density.max())

    log_shrink = -math.log1p(q * q / (2 * df)) / 2
    ranges = q * math.exp(log_shrink) * ratios
    with np.errstate(divide="ignore"):
        log_tails = np.log(_range_tail(ranges, means))
    tails = np.exp(log_tails + df * log_shrink + ranges**2 / 4)
    return min(1.0, float(shares @ tails / shares.sum()))


@lru_cache(maxsize=256)
def studentized_range_quantile(confidence: float, means: int, df: float) -> float:
    """qtukey(confidence, means, df).

    By the secant method, from the values for one pair and for Bonferroni's bound, which enclose it.
    """

    def miss(q: float) -> float:
        return math.log(studentized_range_tail(q, means, df) / (1 - confidence))

    pairs = math.comb(means, 2)
    previous, q = (math.sqrt(2) * _bonferroni_critical(confidence, count, df) for count in (1, pairs))
    previous_miss = miss(previous)
    while abs(q - previous) > 1e-10 * q and (current_miss := miss(q)) != previous_miss:
        step = current_miss * math.log(q / previous) / (current_miss - previous_miss)
        previous, previous_miss, q = q, current_miss, q * math.exp(-step)
    return q


def _range_tail(ranges: Floats, means: int) -> Floats:
    """P(the range of standard normal values exceeds each of these), over where the largest lies."""
    nodes, weights = _gauss_legendre()
    reach = 8
    largest = ranges[:, None] / 2 + reach * nodes
    below = special.ndtr(largest)
    far_below = np.minimum(special.ndtr(largest - ranges[:, None]) / below, 1)
    with np.errstate(divide="ignore"):
        any_far_below = -np.expm1((means - 1) * np.log1p(-far_below))
    density = means * np.exp(-(largest**2) / 2) / math.sqrt(2 * math.pi) * below ** (means - 1)
    return np.asarray(reach * (density * any_far_below) @ weights)


def _bonferroni_critical(confidence: float, comparisons: int, df: float) -> float:
    return distributions.t_critical(1 - (1 - confidence) / comparisons, df)


@cache
def _gauss_legendre() -> tuple[Floats, Floats]:
    return np.polynomial.legendre.leggauss(_NODES)
