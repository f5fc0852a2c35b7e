"""The rule `auto`: classical standard errors, widened where the data calls for it."""

import math
from dataclasses import dataclass

import numpy as np

from regreport import thresholds
from regreport.checks.dependence.statistics import Timeline, without_gaps
from regreport.checks.regression import Regression, effective_rows, leave_one_out
from regreport.checks.structure import DetectedStructure
from regreport.engine.tasks import together
from regreport.model.covariance.autoregressive import Autoregressive
from regreport.model.covariance.bias_reduced import BiasReduced
from regreport.model.covariance.clustered import Clustered, Grouping
from regreport.model.covariance.estimator import Estimator
from regreport.model.covariance.independent import CLASSICAL, HC1, HC3
from regreport.model.distributions import chi_squared_tail, t_critical
from regreport.model.study import Study
from regreport.results.model import CovarianceReason


@dataclass(frozen=True)
class Choice:
    estimator: Estimator
    reason: CovarianceReason


async def choose_estimator(structure: DetectedStructure) -> Choice:
    study = structure.study
    declared = tuple(map(Grouping.declared, study.plan.clusters))
    if len(declared) > 1:
        return Choice(Clustered("cluster", declared), "declared_groups")
    if declared:
        return Choice(await _by_cluster(structure, declared[0]), "declared_groups")
    are_sampling_weights = study.plan.config.model.weights_are == "sampling"
    if not structure.is_usable and not are_sampling_weights:
        return Choice(CLASSICAL, "nothing_found")
    if structure.is_usable and structure.autocorrelation and structure.timeline:
        return Choice(await _along_time(structure, structure.timeline), "serial_correlation")
    if structure.is_usable and structure.clustering:
        column = await structure.in_all_rows(structure.clustering.column)
        return Choice(await _by_cluster(structure, Grouping.of_all_rows(column.name, column.codes)), "groups")
    if are_sampling_weights:
        return Choice(await _heteroskedasticity_robust(study), "sampling_weights")
    if study.fit.n >= thresholds.FEWEST_ROWS_FOR_HC3 and study.fit.df_model:
        if is_heteroskedastic(structure.regression):
            return Choice(await _heteroskedasticity_robust(study), "uneven_spread")
        if _is_much_wider_under_hc3(structure):
            return Choice(await _heteroskedasticity_robust(study), "few_rows_decide")
    return Choice(CLASSICAL, "nothing_found")


async def _by_cluster(structure: DetectedStructure, grouping: Grouping) -> Estimator:
    """CR2's degrees of freedom assume independent errors, and so flatter clusters of very unlike sizes."""
    study = structure.study
    cr2, jackknife = (BiasReduced.of(name, grouping, study.plan) for name in ("CR2", "CR3"))
    if study.fit.is_perfect or _has_many_small_clusters(structure, grouping):
        return cr2
    inferences = await together(study.inference_under(each) for each in (cr2, jackknife))
    reduced, left_out = (inference.coefficients.take(structure.slope_positions) for inference in inferences)
    cr2_margins = reduced.t_critical * reduced.std_errors
    # At G − 1, since the jackknife's own degrees of freedom widen its interval for no fault of CR2.
    jackknife_margins = t_critical(left_out.confidence, left_out.covariance.df) * left_out.std_errors
    return jackknife if np.any(jackknife_margins > thresholds.JACKKNIFE_WIDENING * cr2_margins) else cr2


def _has_many_small_clusters(structure: DetectedStructure, grouping: Grouping) -> bool:
    codes = grouping.codes(structure.rows.source)
    leverages = np.bincount(codes, structure.rows.leverage) * structure.study.fit.n / len(codes)
    return bool(
        np.count_nonzero(leverages) >= thresholds.MANY_CLUSTERS
        and leverages.max() < thresholds.SMALL_CLUSTER * leverages.sum()
    )


async def _along_time(structure: DetectedStructure, timeline: Timeline) -> Estimator:
    order = structure.study.sample.order
    if order is not None:
        return Autoregressive("AR", timeline.column.name, order)
    column = without_gaps(await structure.in_all_rows(timeline.column), however_many=True)
    whole = Timeline(column, column.values)
    if timeline.part:
        whole = Timeline.of_years_and_parts(column, await structure.in_all_rows(timeline.part)) or whole
    sorting: dict[str, str] = {}
    if not np.all(np.diff(whole.times) >= 0):
        sorting["order_kind"] = "category" if column.labels else column.kind
        if whole.part:
            sorting["then_by"] = whole.part.name
    return Autoregressive("AR", column.name, whole.times, sorting)


async def _heteroskedasticity_robust(study: Study) -> Estimator:
    """HC3 is undefined where a row alone decides a coefficient."""
    return HC3 if (await study.fit.residual_sums).max_leverage < 1 else HC1


def is_heteroskedastic(fit: Regression) -> bool:
    """Koenker's (1981) n·R² test of e² / (1 − h) on the model's columns and the leverage h."""
    free = 1 - fit.leverage
    squares = np.divide(fit.residuals**2, free, out=np.full(fit.n, fit.sigma**2), where=free > 1e-6)
    squares -= squares.mean()
    total = float(squares @ squares)
    if total <= 1e-18 * fit.n:
        return False
    spread = Regression(fit.q, squares, np.ones(fit.n), fit.focus)
    spread = spread.adding(np.column_stack([np.ones(fit.n), fit.leverage]))
    df = spread.q.shape[1] - 1
    return df > 0 and chi_squared_tail(fit.n * max(1 - spread.ss / total, 0), df) < thresholds.PRECAUTION_P


def _is_much_wider_under_hc3(structure: DetectedStructure) -> bool:
    """For some slope, beyond what HC3 adds to any fit with so many columns, and chance to the widest."""
    fit, squares = structure.regression, structure.slopes**2
    left_out = leave_one_out(fit, fit.residuals)
    hc3_variances, classical_variances = left_out**2 @ squares, fit.sigma**2 * squares.sum(axis=0)
    ratios = hc3_variances / classical_variances * (1 - fit.q.shape[1] / fit.n)
    by_chance = np.sqrt(math.log(len(ratios)) / effective_rows(structure.slopes))
    return bool(np.any(np.sqrt(ratios) > thresholds.MATERIAL_WIDENING + by_chance))
