"""The rule `auto`: of the standard errors that the data supports, those that give the widest interval."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from regreport import thresholds
from regreport.checks.heteroskedasticity.statistics import hidden_by_far_rows, is_heteroskedastic
from regreport.checks.regression import effective_rows, leave_one_out
from regreport.checks.structure import DetectedStructure
from regreport.engine.tasks import together
from regreport.model.covariance.clustered import Clustered, Grouping
from regreport.model.covariance.estimator import Estimator
from regreport.model.covariance.independent import CLASSICAL, HC1, HC3
from regreport.model.distributions import t_critical
from regreport.model.study import Study
from regreport.results.model import CovarianceReason


@dataclass(frozen=True)
class Choice:
    estimator: Estimator
    reason: CovarianceReason
    for_dependence: Estimator | None = None  # the widest that allows for related rows, if that is another


async def choose_estimator(structure: DetectedStructure) -> Choice:
    declared = tuple(map(Grouping.declared, structure.study.plan.clusters))
    if len(declared) > 1:
        return Choice(Clustered("cluster", declared), "declared_groups")
    if declared:
        return Choice(await structure.clustered(declared[0]), "declared_groups")
    independent, supported = await _for_independent_rows(structure), await structure.supported
    if not supported:
        return independent
    estimators = await together(candidate.estimator for candidate in supported)
    found = [Choice(estimator, each.reason) for estimator, each in zip(estimators, supported, strict=True)]
    widest = await _widest(structure, found)
    if await _widest(structure, [widest, independent]) is widest:
        return widest
    return Choice(independent.estimator, independent.reason, widest.estimator)


async def _widest(structure: DetectedStructure, choices: Sequence[Choice]) -> Choice:
    """The first of those whose interval for the answer is as wide as any, but for rounding."""
    config, has_mean = structure.study.plan.config, structure.study.fit.problem.has_intercept
    margin = _margin_of_mean if config.predicts and has_mean and not config.model.focus else _margin
    margins = np.nan_to_num(await together(margin(structure, choice.estimator) for choice in choices))
    return choices[int(np.argmax(margins >= (1 - 1e-9) * margins.max()))]


async def _margin(structure: DetectedStructure, estimator: Estimator) -> float:
    inference, questions = await structure.study.inference_under(estimator), await structure.questions
    if questions:
        return questions[0].comparison.estimate_under(inference).margin_of_error(inference.alpha)
    answer = inference.coefficients.take(structure.slope_positions[:1])
    return float(answer.t_critical[0] * answer.std_errors[0])


async def _margin_of_mean(structure: DetectedStructure, estimator: Estimator) -> float:
    """Where predictions are the answer. In the orthonormal basis, the first column is the constant."""
    inference, mean = await structure.study.inference_under(estimator), np.eye(1, structure.study.fit.k)
    df, variance = inference.covariance.degrees_of_freedom(mean)[0], inference.covariance.variances(mean)[0]
    return t_critical(inference.confidence, df) * math.sqrt(max(variance, 0))


async def _for_independent_rows(structure: DetectedStructure) -> Choice:
    study = structure.study
    if study.plan.config.model.weights_are == "sampling":
        return Choice(await _heteroskedasticity_robust(study), "sampling_weights")
    if structure.is_usable and study.fit.n >= thresholds.FEWEST_ROWS_FOR_HC3 and study.fit.df_model:
        if is_heteroskedastic(structure.regression) or hidden_by_far_rows(structure.regression):
            return Choice(await _heteroskedasticity_robust(study), "uneven_spread")
        if _is_much_wider_under_hc3(structure):
            return Choice(await _heteroskedasticity_robust(study), "few_rows_decide")
    return Choice(CLASSICAL, "nothing_found")


async def _heteroskedasticity_robust(study: Study) -> Estimator:
    """HC3 is undefined where a row alone decides a coefficient."""
    return HC3 if (await study.fit.residual_sums).max_leverage < 1 else HC1


def _is_much_wider_under_hc3(structure: DetectedStructure) -> bool:
    """For some slope, beyond what HC3 adds to any fit with so many columns, and chance to the widest."""
    fit, squares = structure.regression, structure.slopes**2
    left_out = leave_one_out(fit, fit.residuals)
    hc3_variances, classical_variances = left_out**2 @ squares, fit.sigma**2 * squares.sum(axis=0)
    ratios = hc3_variances / classical_variances * (1 - fit.q.shape[1] / fit.n)
    by_chance = np.sqrt(math.log(len(ratios)) / effective_rows(structure.slopes))
    return bool(np.any(np.sqrt(ratios) > thresholds.MATERIAL_WIDENING + by_chance))
