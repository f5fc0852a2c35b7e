"""Do new rows depart from the baseline's model: in this run alone, or little by little over many?"""

import math
from dataclasses import dataclass

import numpy as np
from scipy import special

from regreport.arrays import Floats
from regreport.findings import Finding, notice
from regreport.model.distributions import f_critical
from regreport.monitoring.earlier_model import Expectations
from regreport.results import Results
from regreport.results.monitoring import Cusum, Watch

# Page's CUSUM, tuned to a shift of one standard error.
_ALLOWANCE, _CUSUM_LIMIT = 0.5, 4.0
_LARGEST_STEP = 3.5  # so that one wild run cannot raise it alone,
_CEILING = 5.0  # and so that it falls quiet within a few runs once the rows behave again
_LONGEST_STREAK, _SLIGHTEST_STEP = 9, 0.1  # Nelson's rule of nine in a row on one side
_SINGLE_RUN_LIMIT = 3.3  # two-sided p = 0.001
_WIDER_SCATTER, _SCATTER_P = 1.5, 0.001
_SLIGHTEST_SHIFT = 0.1  # in residual SDs: added to the standard error, so that many rows cannot flag a trifle
_FEWEST_YES_NO_ROWS = 30  # with fewer, most misses fall on one side, and a rare outcome looks like a shift
# Allowing in full for errors that carry over would explain away most lasting shifts, which look like them.
_MOST_SERIAL_EFFECT = 1.5
_LARGEST_Z = 37.0


@dataclass(frozen=True)
class Drift:
    score: float  # the furthest of the measures, as a share of its limit
    above: Cusum
    below: Cusum
    finding: Finding | None


def assess_drift(rows: Expectations, baseline: Results, above: Cusum, below: Cusum) -> Drift:
    """`above` and `below` are the sums so far."""
    count, watch = len(rows.observed), baseline.watch
    misses = (rows.observed - rows.expected) / baseline.fit.sigma
    shift = _mean_miss(rows, misses, baseline, _dependence(watch, count, over_runs=False))
    step = _mean_miss(rows, misses, baseline, _dependence(watch, count, over_runs=True))
    is_lopsided = baseline.model.response.event is not None and count < _FEWEST_YES_NO_ROWS
    above, below = _accumulated(above, step, is_lopsided), _accumulated(below, -step, is_lopsided)
    leading = max(above, below, key=_built_up)
    scatter = math.sqrt(np.mean(np.square(misses / rows.spreads)))

    built_up = _built_up(leading)
    sudden = abs(shift) / _SINGLE_RUN_LIMIT
    wide = scatter / _scatter_limit(count, baseline.fit.df_resid) if count > 1 else 0.0
    if is_lopsided:
        sudden = wide = 0.0

    finding = None
    if built_up >= 1:
        side = "above" if leading is above else "below"
        finding = notice(f"drift.lasting.{side}", "warning", runs=max(leading.runs, leading.streak))
    elif sudden >= 1:
        finding = notice(f"drift.sudden.{'above' if shift > 0 else 'below'}", "warning", count=count)
    elif wide >= 1:
        finding = notice("drift.scatter", "warning", factor=scatter)
    return Drift(max(built_up, sudden, wide), above, below, finding)


def _dependence(watch: Watch | None, count: int, over_runs: bool) -> float:
    """How many times the variance of independent rows' mean that of so many related rows may be."""
    if watch is None:
        return 1.0
    if not watch.is_serial:
        return min(watch.design_effect, count)
    effect = min(watch.design_effect, _MOST_SERIAL_EFFECT)
    return effect if over_runs else min(effect, count)


def _mean_miss(rows: Expectations, misses: Floats, baseline: Results, dependence: float) -> float:
    """The mean prediction error as a standard normal: Chow's (1960) predictive test, for the mean alone.

    t = ē / √(d·(m + x̃ᵀ(XᵀX)⁻¹x̃)/m² + 0.1²) on the baseline's df, with the m errors e in units of its σ, x̃
    the sum of their rows, and d the design effect.
    """
    count, weights = len(misses), rows.root_weights
    of_fit = np.square(weights @ rows.directions).sum() + weights**2 @ rows.effect_variances
    variance = dependence * (count + of_fit) / count**2 + _SLIGHTEST_SHIFT**2
    t = float(np.mean(misses * weights)) / math.sqrt(variance)
    tail = special.stdtr(baseline.fit.df_resid, -abs(t))
    return math.copysign(min(-float(special.ndtri(tail)), _LARGEST_Z), t)


def _accumulated(so_far: Cusum, step: float, is_lopsided: bool) -> Cusum:
    """Page's (1954) one-sided CUSUM, S = max(0, S + z − k), with z and S capped."""
    total = so_far.total + min(step, _LARGEST_STEP) - _ALLOWANCE
    streak = so_far.streak + 1 if step > _SLIGHTEST_STEP and not is_lopsided else 0
    return Cusum(min(total, _CEILING), so_far.runs + 1, streak) if total > 0 else Cusum(streak=streak)


def _built_up(side: Cusum) -> float:
    return max(side.total / _CUSUM_LIMIT, side.streak / _LONGEST_STREAK)


def _scatter_limit(count: int, df: int) -> float:
    """The mean square of m standardised prediction errors is about F(m, df)."""
    return max(math.sqrt(f_critical(1 - _SCATTER_P, count, df)), _WIDER_SCATTER)
