"""Tests of whether the residuals are normal."""

import math

import numpy as np
from numpy.polynomial.polynomial import polyval

from regreport.arrays import Floats, without_noise
from regreport.model.distributions import chi_squared_tail, normal_scores, normal_tail
from regreport.model.fit import FittedBatch
from regreport.model.study import Study
from regreport.results.checks import Check

# Royston (1995), Remark AS R94: corrections to the two outer weights, and the distribution of W.
_OUTER_WEIGHT = (0, 0.221157, -0.147981, -2.071190, 4.434685, -2.706056)
_NEXT_WEIGHT = (0, 0.042981, -0.293762, -1.752461, 5.682633, -3.582633)
_SMALL_BOUND = (-2.273, 0.459)
_SMALL_MEAN = (0.544, -0.39978, 0.025054, -6.714e-4)
_SMALL_LOG_SD = (1.3822, -0.77857, 0.062767, -0.0020322)
_LARGE_MEAN = (-1.5861, -0.31082, -0.083751, 0.0038915)
_LARGE_LOG_SD = (-0.4803, -0.082676, 0.0030302)


async def jarque_bera(study: Study) -> Check | None:
    """Jarque and Bera (1987): JB = n/6 · (S² + K²/4), against χ²(2), with skewness S and excess kurtosis K.

    Equals tseries::jarque.bera.test of the residuals. None if the residuals are all equal.
    """
    n, sigma = study.fit.n, study.fit.sigma
    rough_mean = float(study.excerpt.residuals.mean())

    def power_sums(batch: FittedBatch) -> Floats:
        z = (batch.residuals - rough_mean) / sigma
        squares = z * z
        return np.array([z.sum(), squares.sum(), squares @ z, squares @ squares])

    mean, second, third, fourth = (await study.fit.rows.sum(power_sums) / n).tolist()
    variance = second - mean**2
    if variance <= 1e-18:
        return None
    central_third = third - 3 * mean * second + 2 * mean**3
    central_fourth = fourth - 4 * mean * third + 6 * mean**2 * second - 3 * mean**4
    skewness = without_noise(central_third / variance**1.5, 10)
    excess_kurtosis = without_noise(central_fourth / variance**2 - 3, 10)
    statistic = n / 6 * (skewness**2 + excess_kurtosis**2 / 4)
    parts = {"n": n, "skewness": skewness, "excess_kurtosis": excess_kurtosis}
    return Check(statistic, chi_squared_tail(statistic, 2), parts)


def shapiro_wilk(residuals: Floats) -> Check:
    """Shapiro and Wilk (1965): W = (Σ aᵢe₍ᵢ₎)² / Σ(e − ē)², with Royston's (1995) weights and p-value.

    Equals stats::shapiro.test. For 4 to 5,000 values.
    """
    ordered = np.sort(residuals - residuals.mean())
    ordered_square, ss = float(_weights(len(ordered)) @ ordered) ** 2, float(ordered @ ordered)
    w = min(ordered_square / ss, 1.0)
    return Check(w, _p_value(w, len(ordered)), {"ordered_square": ordered_square, "ss": ss})


def _weights(n: int) -> Floats:
    scores = normal_scores(np.arange(1.0, n + 1), n)
    corrections = (_NEXT_WEIGHT, _OUTER_WEIGHT) if n > 5 else (_OUTER_WEIGHT,)
    ends = len(corrections)
    outer = scores[-ends:] / np.linalg.norm(scores) + [polyval(n**-0.5, terms) for terms in corrections]
    inner = scores[ends:-ends]
    inner *= math.sqrt((1 - 2 * outer @ outer) / (inner @ inner))
    return np.concatenate([-outer[::-1], inner, outer])


def _p_value(w: float, n: int) -> float:
    if w == 1:
        return 1.0
    y = math.log1p(-w)
    if n > 11:
        mean, log_sd = polyval(math.log(n), _LARGE_MEAN), polyval(math.log(n), _LARGE_LOG_SD)
    else:
        y = -math.log(polyval(n, _SMALL_BOUND) - y)
        mean, log_sd = polyval(n, _SMALL_MEAN), polyval(n, _SMALL_LOG_SD)
    return normal_tail(float(y - mean) / math.exp(log_sd))
