"""Coordinates for the pictures that explain the sums of squares and the tests."""

from collections.abc import Awaitable
from dataclasses import replace

import numpy as np

from regreport.arrays import Floats, Integers
from regreport.conclusion import can_be_made
from regreport.engine.summaries import Extent
from regreport.formula.evaluate import numbers
from regreport.model import distributions
from regreport.model.fit import FittedBatch
from regreport.model.study import Study
from regreport.plot_data.clouds import Coordinate, Values, cloud, extent_of, has_log_response, spans_decades
from regreport.results.answer import Difference
from regreport.results.plot_data import Bells, Line, Split, TestDensity

ROWS_SPLIT = 12


async def split(study: Study, marked: Awaitable[FittedBatch]) -> Split:
    fit, excerpt, across = study.fit, study.excerpt, _across(study)
    x_extent, fitted = extent_of(study, across), extent_of(study, lambda batch: batch.fitted)
    x = Coordinate(across, await x_extent)
    y = Coordinate(lambda batch: batch.y, Extent(study.design.y.minimum, study.design.y.maximum))
    # Both axes or neither, so that a proportional line stays straight. Zero has no place on them.
    may_be_log = not has_log_response(study) and fit.problem.has_intercept and (await fitted).minimum > 0
    if may_be_log and all(spans_decades(each.values(excerpt), each.extent) for each in (x, y)):
        x, y = replace(x, is_log=True), replace(y, is_log=True)

    heights = np.array([(await fitted).minimum, (await fitted).maximum])
    is_falling = study.line_factor is not None and fit.estimates.high[-1] < 0
    line = Line(np.array([x.extent.minimum, x.extent.maximum]), heights[::-1] if is_falling else heights)
    places = across(excerpt)
    rows = np.arange(fit.n) if fit.n <= ROWS_SPLIT else _spaced_rows(places, 8, margin=0.02, is_log=x.is_log)
    points = await cloud(study, x, y, marked)
    return Split(points, line, fit.baseline, places[rows], excerpt.y[rows], excerpt.fitted[rows])


def bells(study: Study, is_log: bool) -> Bells | None:
    fit, excerpt = study.fit, study.excerpt
    if fit.is_perfect or not fit.ss_regression:
        return None
    x = _across(study)(excerpt)
    rows = _spaced_rows(x, 4, margin=0.1, is_log=is_log)
    weights = np.ones(len(rows)) if excerpt.source.weights is None else excerpt.source.weights[rows]
    return Bells(x[rows], excerpt.fitted[rows], fit.sigma / np.sqrt(weights))


def t_density(study: Study, answer: Difference | None) -> TestDensity | None:
    """Of the answer; without one, of the last coefficient. One pair among several is not tested by t."""
    if answer is None:
        last = study.inference.coefficients
        statistic, df, critical = float(last.t[-1]), float(last.df[-1]), float(last.t_critical[-1])
    elif answer.adjustment or answer.modelled.t is None:
        return None
    else:
        statistic, df, critical = answer.modelled.t, answer.df, answer.modelled.critical
    if not can_be_made(float(distributions.t_two_sided(np.asarray(statistic), df)), df):
        return None
    t = np.linspace(-1, 1, 201) * _reach(abs(statistic), critical)
    return TestDensity(Line(t, distributions.t_density(t, df)), statistic, critical, df)


def _reach(statistic: float, critical: float) -> float:
    return max(1.8 * critical, 1.15 * statistic) if statistic < 3 * critical else 2 * critical


def _across(study: Study) -> Values:
    factor = study.line_factor
    if factor is None:
        return lambda batch: batch.fitted
    return lambda batch: numbers(factor.node, batch.source.frame)


def _spaced_rows(x: Floats, count: int, margin: float, is_log: bool) -> Integers:
    """Rows at about even steps across the range of x."""
    places = np.log(x) if is_log else x
    shares = ((places - places.min()) / (np.ptp(places) or 1)).round(9)  # or noise would pick among equals
    targets = np.linspace(margin, 1 - margin, count)
    return np.unique([np.abs(shares - target).argmin() for target in targets])
