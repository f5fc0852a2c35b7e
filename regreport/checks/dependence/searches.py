"""Copies of rows, and carry-over that no estimator allows for."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from regreport import thresholds
from regreport.arrays import Integers
from regreport.checks.assessment import Pattern
from regreport.checks.context import CheckContext
from regreport.checks.dependence.duplicates import duplicate_rows
from regreport.checks.dependence.statistics import find_autocorrelation
from regreport.checks.dependence.timelines import is_idle
from regreport.checks.file_columns import read_columns
from regreport.checks.regression import Regression, autoregressive_estimate, group_sums
from regreport.checks.structure import DetectedStructure
from regreport.checks.targets import Target
from regreport.column_roles.times import Timeline
from regreport.column_roles.values import is_sorted_by_some
from regreport.engine.tasks import together
from regreport.findings import Fact, notice, overturning
from regreport.model.covariance.autoregressive import fit_autoregression, lag_correlation
from regreport.model.estimate import Estimate


async def search(context: CheckContext) -> list[Pattern]:
    if context.study.plan.frequencies:  # the copies of a row are declared, and stand side by side
        return []
    structure, timeline = context.structure, context.structure.timeline
    if timeline and not is_idle(structure, timeline):
        return [*await duplicate_rows(context), *_between_periods(context, timeline)]
    copies, in_file_order = await together([duplicate_rows(context), _in_file_order(context)])
    return [*copies, *in_file_order]


async def _in_file_order(context: CheckContext) -> list[Pattern]:
    """A file's order may mean nothing, so it never chooses the estimator. But it can cast doubt."""
    study, fit, structure = context.study, context.study.fit, context.structure
    if study.plan.clusters or await structure.supported or fit.n < thresholds.FEWEST_ROWS_FOR_AR:
        return []
    products = await fit.rows.sum(lambda batch: (batch.residuals[1:] / fit.sigma) @ batch.residuals[:-1])
    correlation = float(products) / fit.sigma / fit.df_resid
    if correlation < thresholds.UNDECLARED_AUTOCORRELATION:
        return []
    in_order = await structure.along(np.arange(fit.n))
    serial = find_autocorrelation(in_order.regression)
    if serial is None or serial.p_value >= thresholds.STRICT_P:
        return []
    columns, response = in_order.columns or read_columns(study, in_order.rows.source), in_order.response
    if response.sizes[0] >= thresholds.FEWEST_TIES:  # the rows with a count of zero may come first
        columns = [*columns, replace(response, values=(response.codes > 0).astype(float))]
    if is_sorted_by_some(columns):
        return []
    for target, focused in _clear_targets(context, in_order):
        allowing = autoregressive_estimate(focused)
        facts: dict[str, Fact] = {"correlation": correlation, "name": target.label}
        if not allowing.confirms(focused.classical, target.alpha):
            return [Pattern(overturning(notice("serial_correlation.file_order", "warning", **facts)))]
        factor = allowing.std_error * target.classical_error / target.std_error
        if factor * thresholds.MOSTLY_GONE >= 1:
            return [
                Pattern(notice("serial_correlation.file_order_widens", "warning", factor=factor, **facts))
            ]
    return []


def _between_periods(context: CheckContext, timeline: Timeline) -> Iterator[Pattern]:
    periods = timeline.periods
    if (
        timeline.is_series
        or periods.count < thresholds.FEWEST_ROWS_FOR_AR
        or timeline.column.role == "category"
    ):
        return
    means = np.bincount(periods.codes, context.structure.regression.residuals) / periods.sizes
    serial = find_autocorrelation(Regression.of_mean(means))
    if serial is None or serial.lag > 1 or serial.correlation < thresholds.UNDECLARED_AUTOCORRELATION:
        return
    for target, fit in _clear_targets(context, context.structure):
        if not _with_lasting_shocks(fit, periods.codes).confirms(fit.classical, target.alpha):
            facts = {"column": timeline.column.name, "name": target.label}
            finding = notice("serial_correlation.periods", "warning", correlation=serial.correlation, **facts)
            yield Pattern(overturning(finding))
            return


def _clear_targets(context: CheckContext, sample: DetectedStructure) -> Iterator[tuple[Target, Regression]]:
    """Those that are clear both as reported and in the sample."""
    for target in context.targets:
        fit = sample.focused(target.direction)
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
