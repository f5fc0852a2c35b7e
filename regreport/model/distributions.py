"""Tail areas, quantiles and densities. scipy.special has them at a third of scipy.stats' import time.

Each docstring gives the same in R.
"""

import math

import numpy as np
from scipy import special

from regreport.arrays import Floats


def t_two_sided(t: Floats, df: Floats | float) -> Floats:
    """2·pt(−|t|, df)."""
    return np.asarray(2 * special.stdtr(df, -np.abs(t)))


def t_critical(confidence: float, df: float) -> float:
    """qt((1 + confidence)/2, df)."""
    return -float(special.stdtrit(df, (1 - confidence) / 2))


def t_criticals(confidence: float, df: Floats) -> Floats:
    """`t_critical` at each of these degrees of freedom."""
    distinct, places = np.unique(df, return_inverse=True)
    return np.asarray(-special.stdtrit(distinct, (1 - confidence) / 2))[places]


def t_density(t: Floats, df: float) -> Floats:
    """dt(t, df)."""
    return np.asarray(
        np.exp(-(df + 1) / 2 * np.log1p(t**2 / df) - special.betaln(0.5, df / 2)) / math.sqrt(df)
    )


def f_tail(f: float, df: float, df_denominator: float) -> float:
    """pf(f, df, df_denominator, lower.tail = FALSE)."""
    return float(special.fdtrc(df, df_denominator, f))


def f_critical(confidence: float, df: float, df_denominator: float) -> float:
    """qf(confidence, df, df_denominator)."""
    return float(special.fdtri(df, df_denominator, confidence))


def chi_squared_tail(statistic: float, df: float) -> float:
    """pchisq(statistic, df, lower.tail = FALSE)."""
    return float(special.chdtrc(df, statistic))


def binomial_at_most(count: int, trials: int, probability: float) -> float:
    """pbinom(count, trials, probability)."""
    return float(special.bdtr(count, trials, probability))


def normal_tail(z: float) -> float:
    """pnorm(−z)."""
    return float(special.ndtr(-z))


def normal_scores(ranks: Floats, n: int) -> Floats:
    """qnorm((rank − 3/8)/(n + 1/4)): Blom's (1958) expected normal order statistics, for ranks from 1."""
    return np.asarray(special.ndtri((ranks - 0.375) / (n + 0.25)))


def normal_order_quantile(ranks: Floats, n: int, probability: float) -> Floats:
    """qnorm(qbeta(probability, rank, n + 1 − rank))."""
    return np.asarray(special.ndtri(special.betaincinv(ranks, n + 1 - ranks, probability)))
