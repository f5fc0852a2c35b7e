"""How strong an unmeasured confounder would have to be to explain an answer away.

The method is that of Cinelli and Hazlett, "Making sense of sensitivity" (JRSS B 82, 2020). What leaving out
a variable does to an estimate is algebra on the classical t, whichever standard errors the report gives.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from regreport import thresholds
from regreport.contrasts.differences import Family
from regreport.model import distributions
from regreport.results.answer import Robustness, Strength

MOST_TIMES = 1_000  # beyond this, a predictor is too weak to serve as a yardstick
_HALVINGS = 60


@dataclass(frozen=True)
class Benchmark:
    """A measured predictor, by the shares that it explains of what the other predictors leave."""

    name: str
    focus_share: float
    response_share: float

    def bias(self, times: float) -> float:
        """The most that a confounder so many times as strong could move Cohen's f, which is t / √df.

        That is √(R²_Y·R²_D/(1 − R²_D)), for its partial R² with the response and with the focus. Those are
        bounded as in sensemakr::ovb_bounds with kd = ky = `times`.
        """
        of_focus = times * self.focus_share / (1 - self.focus_share)
        if of_focus >= 1:
            return math.inf
        overlap = of_focus * self.focus_share / (1 - times * self.focus_share)
        gain = (math.sqrt(times) + math.sqrt(overlap)) ** 2 / (1 - overlap)
        of_response = min(1.0, gain * self.response_share / (1 - self.response_share))
        return math.sqrt(of_response * of_focus / (1 - of_focus))

    def times_to_explain(self, cohens_f: float) -> float:
        """Infinite beyond MOST_TIMES."""
        low, high = 0.0, float(MOST_TIMES)
        if self.bias(high) < cohens_f:
            return math.inf
        for _ in range(_HALVINGS):
            middle = (low + high) / 2
            if self.bias(middle) < cohens_f:
                low = middle
            else:
                high = middle
        return high


def robustness(comparison: Family) -> Robustness | None:
    study = comparison.grid.study
    df = study.fit.df_resid
    if study.fit.is_perfect or df < 2 or comparison.imputation:  # its algebra is that of a coefficient
        return None
    t = abs(float(study.classical.combinations(comparison.rows).t[0]))
    cohens_f = t / math.sqrt(df)
    has_classical_interval = not study.estimator.allows_for and comparison.multiplicity is None
    for_interval = robustness_value_for_interval(t, df, comparison.inference.confidence)
    multiples = {benchmark: benchmark.times_to_explain(cohens_f) for benchmark in _benchmarks(comparison)}
    usable = [benchmark for benchmark, times in multiples.items() if math.isfinite(times)]
    strongest = min(usable, key=multiples.__getitem__, default=None)
    return Robustness(
        value=robustness_value(cohens_f),
        value_for_interval=for_interval if has_classical_interval else None,
        benchmark=strongest.name if strongest else None,
        benchmark_focus_share=strongest.focus_share if strongest else None,
        benchmark_response_share=strongest.response_share if strongest else None,
        times_benchmark=multiples[strongest] if strongest else None,
        against_benchmark=_strength(multiples[strongest]) if strongest else None,
    )


def _strength(times: float) -> Strength:
    if times >= thresholds.ABOUT_AS_STRONG:
        return "stronger"
    return "weaker" if times < 1 / thresholds.ABOUT_AS_STRONG else "alike"


def robustness_value(cohens_f: float) -> float:
    """½(√(f⁴ + 4f²) − f²), written so that nothing cancels. Equals sensemakr::robustness_value(alpha = 1).

    It is the partial R², with both the focus and the response, at which a confounder explains it all.
    """
    return 2 * cohens_f / (cohens_f + math.hypot(cohens_f, 2))


def robustness_value_for_interval(t: float, df: int, confidence: float) -> float:
    """The same for bringing zero into the interval: that of f − f*, where f* = t*(df − 1)/√(df − 1).

    Where f·f* > 1 it is (f² − f*²)/(1 + f²).
    """
    cohens_f = t / math.sqrt(df)
    critical_f = distributions.t_critical(confidence, df - 1) / math.sqrt(df - 1)
    if cohens_f <= critical_f:
        return 0.0
    if cohens_f * critical_f > 1:  # explaining more of the response would now narrow the interval
        return (cohens_f**2 - critical_f**2) / (1 + cohens_f**2)
    return robustness_value(cohens_f - critical_f)


def _benchmarks(comparison: Family) -> Iterator[Benchmark]:
    """Each predictor that shares no term with the focus.

    The share of the focus that it explains is the squared multiple correlation between the estimate and
    its own coefficients, which is a projection in the orthonormal basis.
    """
    grid, focus = comparison.grid, comparison.contrasts[0].variables
    classical, df = grid.study.classical, grid.study.fit.df_resid
    direction = classical.combinations(comparison.rows).directions[0]
    for axis in grid.axes:
        terms = grid.terms_with(axis.variables)
        places = grid.coefficients_of(terms)
        if not places or any(term.variables & focus for term in terms):
            continue
        span = np.linalg.qr(classical.coefficients.directions[places].T).Q
        focus_share = float(np.sum((direction @ span) ** 2))
        explained = classical.test_zero(places).statistic * len(places)
        response_share = explained / (explained + df)
        if focus_share < 1 and response_share < 1:
            yield Benchmark(axis.name, focus_share, response_share)
