"""Copies of rows, and carry-over that no estimator allows for."""

import math
from collections.abc import Iterator

import numpy as np

from regreport import thresholds
from regreport.arrays import Integers
from regreport.checks.assessment import Pattern
from regreport.checks.context import CheckContext
from regreport.checks.dependence.duplicates import duplicate_rows
from regreport.checks.dependence.statistics import Timeline, find_autocorrelation
from regreport.checks.regression import (
    Regression,
    autoregressive_estimate,
    group_sums,
    powers,
)
from regreport.checks.targets import Target
from regreport.findings import notice, overturning
from regreport.model.covariance.autoregressive import fit_autoregression, lag_correlation
from regreport.model.estimate import Estimate


async def search(context: CheckContext) -> list[Pattern]:
    copies = await duplicate_rows(context)
    return [*copies, *_along_other_orders(context)]


def _along_other_orders(context: CheckContext) -> Iterator[Pattern]:
    if context.study.plan.frequencies:  # the copies of a row stand side by side
        return
    timeline = context.structure.timeline
    if timeline and not timeline.is_series:
        yield from _between_periods(context, timeline)
    elif timeline is None and not context.study.plan.clusters and not context.structure.clustering:
        yield from _in_file_order(context)


def _in_file_order(context: CheckContext) -> Iterator[Pattern]:
    """A file's order may mean nothing, so it never chooses the estimator. But it can cast doubt."""
    structure = context.structure
    if structure.regression.n < thresholds.FEWEST_ROWS_FOR_AR:
        return
    serial = find_autocorrelation(structure.regression)
    if (
        serial is None
        or serial.lag > 1
        or serial.correlation < thresholds.UNDECLARED_AUTOCORRELATION
        or serial.p_value >= thresholds.STRICT_P
    ):
        return
    steps = np.diff(structure.rows.y)
    if max(np.mean(steps >= 0), np.mean(steps <= 0)) > thresholds.SORTED_SHARE:  # then so are the residuals
        return
    bent = structure.regression.adding(powers(structure.regression.fitted, 3))
    if lag_correlation(bent.residuals) < thresholds.UNDECLARED_AUTOCORRELATION:
        return  # it is a bend, in a file that is sorted by the predictor
    for target, fit in _clear_targets(context):
        holds = autoregressive_estimate(fit).confirms(fit.classical, target.alpha)
        if not holds:
            key = "serial_correlation.file_order"
            finding = notice(key, "warning", correlation=serial.correlation, name=target.label)
            yield Pattern(overturning(finding))
            return


def _between_periods(context: CheckContext, timeline: Timeline) -> Iterator[Pattern]:
    periods = timeline.periods
    if periods.count < thresholds.FEWEST_ROWS_FOR_AR or timeline.column.role == "category":
        return
    means = np.bincount(periods.codes, context.structure.regression.residuals) / periods.sizes
    ones = np.ones(periods.count)
    serial = find_autocorrelation(Regression.of(ones[:, None] / math.sqrt(periods.count), means, ones))
    if serial is None or serial.lag > 1 or serial.correlation < thresholds.UNDECLARED_AUTOCORRELATION:
        return
    for target, fit in _clear_targets(context):
        if not _with_lasting_shocks(fit, periods.codes).confirms(fit.classical, target.alpha):
            facts = {"column": timeline.column.name, "name": target.label}
            finding = notice("serial_correlation.periods", "warning", correlation=serial.correlation, **facts)
            yield Pattern(overturning(finding))
            return


def _clear_targets(context: CheckContext) -> Iterator[tuple[Target, Regression]]:
    """Those that are clear both as reported and in the excerpt."""
    for target in context.targets:
        fit = context.focused(target)
        if target.is_clear and fit.classical.p_value < target.alpha:
            yield target, fit


def _with_lasting_shocks(fit: Regression, periods: Integers) -> Estimate:
    """The error from what a period's rows have in common, if that carries over to the next period."""
    sizes = np.bincount(periods)
    sums, weights = group_sums(np.column_stack([fit.residuals, fit.focus]), periods).T
    means = sums / sizes
    process = fit_autoregression(means, 1 + lag_correlation(weights))
    echoes = process.echoes(weights)
    common = float(np.linalg.norm(echoes * process.shocks(means)))
    if common <= fit.classical.std_error:
        return fit.classical
    df = process.degrees_of_freedom(len(sizes) - 2, float(echoes @ echoes) / float(weights @ weights))
    return Estimate(fit.classical.value, common, df)
