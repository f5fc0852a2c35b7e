"""A logged response is compared by its typical values. If the spread varies, its means can differ."""

import math
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from regreport import conclusion, thresholds
from regreport.arrays import Floats
from regreport.checks.context import CheckContext
from regreport.checks.regression import Regression, hc3_estimate, wider
from regreport.checks.sensitivity.trials import Analysis, Trial, as_reported
from regreport.checks.targets import Target
from regreport.contrasts.response import log_base
from regreport.findings import notice
from regreport.model.estimate import Estimate

SCENARIO = "of_means"
_MOST_ROUNDS = 40
_SETTLED = 1e-6
_LEAST_RATIO = 0.1  # to which one round may shrink a mean, as a straight line can fall below zero


def analyses(context: CheckContext) -> Iterator[Analysis]:
    """Only where they tell another story: this asks another question, and so overturns nothing."""
    base, fit = log_base(context.study.design), context.structure.regression
    if base is None or not context.targets:
        return
    scale = context.structure.unit * math.log(base)
    log_errors = scale * fit.residuals / fit.root_weights
    for is_settled, working_errors in _gamma_rounds(fit, log_errors):
        shifts = (working_errors - log_errors) / scale
        trials = [_trial(context, target, shifts) for target in context.targets]
        if min(trial.shift_p_value for trial in trials) >= thresholds.PRECAUTION_P:
            return
        if is_settled and (differing := list(filter(_tells_another_story, trials))):
            finding = notice("means_differ", "warning", **differing[0].facts)
            yield Analysis(SCENARIO, differing, finding=finding)


def _gamma_rounds(fit: Regression, log_errors: Floats) -> Iterator[tuple[bool, Floats]]:
    """The working response of the first round and the last, less the fitted logarithm: η + y/μ − 1.

    It is Fisher scoring for ln E[y] = Xb, as glm(family = Gamma(link = "log")), whose weights are all alike.
    That is consistent for the mean whatever the spread (Gourieroux, Monfort and Trognon 1984).
    """

    def projected(values: Floats) -> Floats:
        return values - fit.explaining(values).residuals / fit.root_weights

    largest = log_errors.max()
    log_ratios = largest + math.log(np.average(np.exp(log_errors - largest), weights=fit.root_weights**2))
    for round_number in range(_MOST_ROUNDS):
        misses = np.expm1(np.minimum(log_errors - log_ratios, math.log(fit.n)))
        step = projected(np.log(np.maximum(1 + projected(misses), _LEAST_RATIO)))
        is_settled = bool(np.abs(step).mean() < _SETTLED)
        if is_settled or not round_number:
            yield is_settled, log_ratios + misses
        if is_settled:
            return
        log_ratios = log_ratios + step


def _trial(context: CheckContext, target: Target, shifts: Floats) -> Trial:
    def robust(fit: Regression) -> Estimate:
        return wider(context.estimate(fit), hc3_estimate(fit))

    fit = context.focused(target)
    shift = fit.explaining(shifts)
    of_means = replace(fit, y=fit.y + shift.y)
    return replace(
        as_reported(context, target, of_means, robust(of_means)), shift_p_value=robust(shift).p_value
    )


def _tells_another_story(trial: Trial) -> bool:
    """The two clearly differ, one of them is clear, and the smaller is at most half of the other."""
    target, after = trial.target, trial.after
    is_either_clear = target.is_clear or conclusion.is_clear(after.conclusion(target.alpha))
    smaller, larger = sorted((target.value, after.value), key=abs)
    is_far = is_either_clear and smaller / larger <= thresholds.MOSTLY_GONE
    return is_far and trial.shift_p_value < thresholds.ALARM_P
