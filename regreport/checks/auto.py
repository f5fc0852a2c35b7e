"""The rule `auto`: classical standard errors, widened where the data calls for it."""

import math
from dataclasses import dataclass

import numpy as np

from regreport.checks.errors import effective_rows, leave_one_out
from regreport.checks.evidence import Evidence
from regreport.checks.regression import Regression
from regreport.checks.timeline import Timeline, without_gaps
from regreport.engine.tasks import together
from regreport.model.covariance.autoregressive import Autoregressive
from regreport.model.covariance.bias_reduced import BiasReduced
from regreport.model.covariance.clustered import Clustered, Grouping
from regreport.model.covariance.estimator import Estimator
from regreport.model.covariance.independent import CLASSICAL, HC1, HC3
from regreport.model.distributions import chi_squared_tail, t_critical
from regreport.model.study import Study
from regreport.results.model import CovarianceReason

FEWEST_ROWS_FOR_HC3 = 12
MATERIAL_WIDENING = 1.25
JACKKNIFE_WIDENING = 1.1  # the jackknife is nearly always a little wider, for no fault of CR2
_SPREAD_P = 0.05
_MANY_CLUSTERS = 1_000  # with so many of a like size, the two agree


@dataclass(frozen=True)
class Choice:
    estimator: Estimator
    reason: CovarianceReason


async def choose_estimator(evidence: Evidence) -> Choice:
    study = evidence.study
    declared = tuple(map(Grouping.declared, study.plan.clusters))
    if len(declared) > 1:
        return Choice(Clustered("cluster", declared), "declared_groups")
    if declared:
        return Choice(await _by_cluster(evidence, declared[0]), "declared_groups")
    are_sampling_weights = study.plan.config.model.weights_are == "sampling"
    if not evidence.is_usable and not are_sampling_weights:
        return Choice(CLASSICAL, "nothing_found")
    if evidence.is_usable and evidence.autocorrelation and evidence.timeline:
        return Choice(await _along_time(evidence, evidence.timeline), "serial_correlation")
    if evidence.is_usable and evidence.clustering:
        column = await evidence.in_all_rows(evidence.clustering.column)
        return Choice(await _by_cluster(evidence, Grouping.of_all_rows(column.name, column.codes)), "groups")
    if are_sampling_weights:
        return Choice(await _for_uneven_spread(study), "sampling_weights")
    if study.fit.n >= FEWEST_ROWS_FOR_HC3 and study.fit.df_model:
        if has_uneven_spread(evidence.regression):
            return Choice(await _for_uneven_spread(study), "uneven_spread")
        if _is_much_wider_under_hc3(evidence):
            return Choice(await _for_uneven_spread(study), "few_rows_decide")
    return Choice(CLASSICAL, "nothing_found")


async def _by_cluster(evidence: Evidence, grouping: Grouping) -> Estimator:
    """CR2's degrees of freedom assume independent errors, and so flatter clusters of very unlike sizes."""
    study = evidence.study
    cr2, jackknife = (BiasReduced.of(name, grouping, study.plan) for name in ("CR2", "CR3"))
    if study.fit.is_perfect or _has_many_small_clusters(evidence, grouping):
        return cr2
    inferences = await together(study.inference_under(each) for each in (cr2, jackknife))
    reduced, left_out = (inference.coefficients.take(evidence.slope_positions) for inference in inferences)
    cr2_margins = reduced.t_critical * reduced.std_errors
    # At G − 1, since the jackknife's own degrees of freedom widen its interval for no fault of CR2.
    jackknife_margins = t_critical(left_out.confidence, left_out.covariance.df) * left_out.std_errors
    return jackknife if np.any(jackknife_margins > JACKKNIFE_WIDENING * cr2_margins) else cr2


def _has_many_small_clusters(evidence: Evidence, grouping: Grouping) -> bool:
    codes = grouping.codes(evidence.rows.source)
    leverages = np.bincount(codes, evidence.rows.leverage) * evidence.study.fit.n / len(codes)
    return bool(np.count_nonzero(leverages) >= _MANY_CLUSTERS and leverages.max() < 0.01 * leverages.sum())


async def _along_time(evidence: Evidence, timeline: Timeline) -> Estimator:
    order = evidence.study.sample.order
    if order is not None:
        return Autoregressive("AR", timeline.column.name, order)
    column = without_gaps(await evidence.in_all_rows(timeline.column), most_missing=1)
    whole = Timeline(column, column.values)
    if timeline.part:
        whole = Timeline.of_years_and_parts(column, await evidence.in_all_rows(timeline.part)) or whole
    sorting: dict[str, str] = {}
    if not np.all(np.diff(whole.times) >= 0):
        sorting["order_kind"] = "category" if column.labels else column.kind
        if whole.part:
            sorting["then_by"] = whole.part.name
    return Autoregressive("AR", column.name, whole.times, sorting)


async def _for_uneven_spread(study: Study) -> Estimator:
    """HC3 is undefined where a row alone decides a coefficient."""
    return HC3 if (await study.fit.residual_sums).max_leverage < 1 else HC1


def has_uneven_spread(fit: Regression) -> bool:
    """A test of the squared residuals against the model's columns and the leverage."""
    free = 1 - fit.leverage
    squares = np.divide(fit.residuals**2, free, out=np.full(fit.n, fit.sigma**2), where=free > 1e-6)
    squares -= squares.mean()
    total = float(squares @ squares)
    if total <= 1e-18 * fit.n:
        return False
    spread = Regression(fit.q, squares, np.ones(fit.n), fit.focus)
    spread = spread.adding(np.column_stack([np.ones(fit.n), fit.leverage]))
    df = spread.q.shape[1] - 1
    return df > 0 and chi_squared_tail(fit.n * max(1 - spread.ss / total, 0), df) < _SPREAD_P


def _is_much_wider_under_hc3(evidence: Evidence) -> bool:
    """For some slope, beyond what HC3 adds to any fit with so many columns, and chance to the widest."""
    fit, squares = evidence.regression, evidence.slopes**2
    left_out = leave_one_out(fit, fit.residuals)
    hc3_variances, classical_variances = left_out**2 @ squares, fit.sigma**2 * squares.sum(axis=0)
    ratios = hc3_variances / classical_variances * (1 - fit.q.shape[1] / fit.n)
    by_chance = np.sqrt(math.log(len(ratios)) / effective_rows(evidence.slopes))
    return bool(np.any(np.sqrt(ratios) > MATERIAL_WIDENING + by_chance))
