"""Carry-over that no estimator here allows for: along a file without times, or a panel's periods."""

import math
from collections.abc import Iterator

import numpy as np

from regreport.answer.stakes import Stake
from regreport.arrays import Integers
from regreport.checks import errors
from regreport.checks.columns import is_sorted
from regreport.checks.inquiry import Inquiry, Pattern
from regreport.checks.regression import Estimate, Regression, group_sums, powers
from regreport.checks.timeline import Timeline, find_autocorrelation
from regreport.checks.trends import find_wandering
from regreport.findings import notice, overturning
from regreport.model.autoregression import fit_autoregression, lag_correlation
from regreport.model.covariance.autoregressive import FEWEST_ROWS

_MATERIAL_CORRELATION = 0.3
_P = 0.001
_SORTED_SHARE = 0.8  # of the steps from row to row, that go the same way


def patterns(inquiry: Inquiry) -> Iterator[Pattern]:
    if inquiry.study.plan.frequencies:  # the copies of a row stand side by side
        return
    timeline = inquiry.evidence.timeline
    if timeline and not timeline.is_series:
        yield from _between_periods(inquiry, timeline)
    elif timeline is None and not inquiry.study.plan.clusters and not inquiry.evidence.clustering:
        yield from _in_file_order(inquiry)


def _in_file_order(inquiry: Inquiry) -> Iterator[Pattern]:
    """A file's order may mean nothing, so it never chooses the estimator. But it can cast doubt."""
    evidence = inquiry.evidence
    serial = find_autocorrelation(evidence.regression) if evidence.regression.n >= FEWEST_ROWS else None
    if serial is None or serial.lag > 1 or serial.correlation < _MATERIAL_CORRELATION or serial.p_value >= _P:
        return
    steps = np.diff(evidence.rows.y)
    if max(np.mean(steps >= 0), np.mean(steps <= 0)) > _SORTED_SHARE:  # then so are the residuals
        return
    fitted = evidence.regression.fitted
    if lag_correlation(evidence.regression.adding(powers(fitted, 3)).residuals) < _MATERIAL_CORRELATION:
        return  # it is a bend, in a file that is sorted by the predictor
    for stake, fit in _clear_stakes(inquiry):
        holds = errors.with_autocorrelation(fit).confirms(fit.classical, stake.alpha)
        if not holds or (not is_sorted(fit.focus) and find_wandering(fit, stake.alpha)):
            key = "serial_correlation.file_order"
            finding = notice(key, "warning", correlation=serial.correlation, name=stake.label)
            yield Pattern("independence", overturning(finding))
            return


def _between_periods(inquiry: Inquiry, timeline: Timeline) -> Iterator[Pattern]:
    periods = timeline.periods
    if periods.count < FEWEST_ROWS or timeline.column.role == "category":
        return
    means = np.bincount(periods.codes, inquiry.evidence.regression.residuals) / periods.sizes
    ones = np.ones(periods.count)
    serial = find_autocorrelation(Regression.of(ones[:, None] / math.sqrt(periods.count), means, ones))
    if serial is None or serial.lag > 1 or serial.correlation < _MATERIAL_CORRELATION:
        return
    for stake, fit in _clear_stakes(inquiry):
        if not _with_lasting_shocks(fit, periods.codes).confirms(fit.classical, stake.alpha):
            facts = {"column": timeline.column.name, "name": stake.label}
            finding = notice("serial_correlation.periods", "warning", correlation=serial.correlation, **facts)
            yield Pattern("independence", overturning(finding))
            return


def _clear_stakes(inquiry: Inquiry) -> Iterator[tuple[Stake, Regression]]:
    """Those that are clear both as reported and in the excerpt."""
    for stake in inquiry.stakes:
        fit = inquiry.focused(stake)
        if stake.conclusion and fit.classical.p_value < stake.alpha:
            yield stake, fit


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
