"""Coordinates for the plots of residuals."""

from collections.abc import Awaitable
from dataclasses import dataclass

import numpy as np

from regreport.arrays import Floats, Integers
from regreport.checks.structure import DetectedStructure
from regreport.drawings.clouds import (
    MAX_POINTS,
    Bins,
    Coordinate,
    Values,
    cloud,
    extent_of,
    has_log_response,
    named_points,
    spans_decades,
)
from regreport.drawings.smoother import smoother
from regreport.engine.summaries import Extent
from regreport.engine.tasks import start
from regreport.model.distributions import normal_order_quantile, normal_scores
from regreport.model.fit import FittedBatch
from regreport.model.study import Study
from regreport.results.drawings import Band, Cloud, Line, QuantilePlot, Smoothed

_QUANTILE_BINS = 16_384  # with many rows, a point of the Q-Q plot is off by at most one of these
_MOST_LABELS = 1_000  # of a time axis


def _fitted(batch: FittedBatch) -> Floats:
    return batch.fitted


def _residuals(batch: FittedBatch) -> Floats:
    return batch.residuals


def _standardized(batch: FittedBatch) -> Floats:
    return batch.standardized


async def residuals(study: Study, marked: Awaitable[FittedBatch]) -> Smoothed:
    return await _against_fitted(study, _residuals, marked)


async def scale_location(study: Study, marked: Awaitable[FittedBatch]) -> Smoothed:
    """The fit passes through a row with leverage 1 whatever its value, so that row is not shown."""
    return await _against_fitted(study, lambda batch: np.sqrt(np.abs(batch.standardized)), marked)


async def _against_fitted(study: Study, values: Values, marked: Awaitable[FittedBatch]) -> Smoothed:
    across, up = extent_of(study, _fitted), extent_of(study, values)
    is_log = not has_log_response(study) and spans_decades(study.excerpt.fitted, await across)
    x, y = Coordinate(_fitted, await across, is_log), Coordinate(values, await up)
    smoothing = start(smoother(study, x, y))
    points, smoothed = await cloud(study, x, y, marked), await smoothing
    return Smoothed(points, *smoothed) if smoothed else Smoothed(points, None, None)


async def leverage(study: Study, marked: Awaitable[FittedBatch]) -> Cloud:
    def leverages(batch: FittedBatch) -> Floats:
        return batch.leverage

    def standardized_or_zero(batch: FittedBatch) -> Floats:
        return np.where(batch.leverage == 1, 0.0, batch.standardized)

    across, up = extent_of(study, leverages), extent_of(study, standardized_or_zero)
    x = Coordinate(leverages, await across, spans_decades(study.excerpt.leverage, await across))
    return await cloud(study, x, Coordinate(standardized_or_zero, await up), marked)


@dataclass(frozen=True, eq=False)
class TimeAxis:
    name: str
    times: Floats  # of each row of the sample
    is_date: bool
    labels: dict[float, str]  # where the order is by labels such as 2024Q1: some of them, at their places


def time_axis(structure: DetectedStructure) -> TimeAxis | None:
    """The declared order, or that of a series which the checks found."""
    study, timeline = structure.study, structure.timeline
    times = study.sample.order
    if times is None and timeline and structure.has_all_rows and structure.is_usable and structure.series:
        times = timeline.times
    if times is None or timeline is None:
        return None
    column = timeline.column
    if study.plan.is_private_id(column.name):
        return TimeAxis(column.name, times.argsort(kind="stable").argsort() + 1.0, False, {})
    labels = {}
    if column.labels and not timeline.part:
        step = 1 + column.count // _MOST_LABELS
        labels = {time: column.labels[time] for time in column.distinct[::step].tolist()}
    return TimeAxis(column.name, times, column.kind == "date", labels)


async def in_order(axis: TimeAxis | None, study: Study, marked: Awaitable[FittedBatch]) -> Cloud | None:
    if axis is None:
        return None
    times = axis.times
    x = Coordinate(lambda batch: times[batch.source.indices], Extent.of(times))
    return await cloud(study, x, Coordinate(_residuals, await extent_of(study, _residuals)), marked)


def cook_contours(study: Study) -> dict[float, Line]:
    h = np.geomspace(1e-2, 1, 60) * min(1.1 * study.fit.max_leverage, 1)
    parameters = study.fit.parameters
    return {distance: Line(h, np.sqrt(distance * parameters * (1 - h) / h)) for distance in (0.5, 1.0)}


async def quantiles(study: Study, marked: Awaitable[FittedBatch]) -> QuantilePlot:
    row_numbers = None
    if study.fit.n <= MAX_POINTS:
        standardized = study.excerpt.standardized
        order = np.argsort(standardized, kind="stable")[: np.count_nonzero(~np.isnan(standardized))]
        ordered, row_numbers = standardized[order], study.excerpt.source.table.row_numbers[order]
        all_ranks = ranks = np.arange(1.0, len(ordered) + 1)
    else:
        ordered, all_ranks = await _binned_ranks(study)
        ranks = _thinned_ranks(int(all_ranks[-1]), per_side=400)
    n = int(all_ranks[-1])

    def normal_quantiles(rows: FittedBatch) -> Floats:
        places = np.searchsorted(ordered, rows.standardized - 1e-9).clip(max=len(ordered) - 1)
        return normal_scores(all_ranks[places], n)

    named = named_points(await marked, normal_quantiles, _standardized)
    observed = ordered[np.searchsorted(all_ranks, ranks)]
    points = Cloud(normal_scores(ranks, n), observed, None, named, row_numbers)
    ranks, tail = _thinned_ranks(n, per_side=25), (1 - study.plan.config.model.confidence) / 2
    band = Band(normal_order_quantile(ranks, n, tail), normal_order_quantile(ranks, n, 1 - tail))
    return QuantilePlot(points, normal_scores(ranks, n), band)


async def _binned_ranks(study: Study) -> tuple[Floats, Floats]:
    """The upper edge of each narrow bin that holds a standardised residual, and the rank reached there."""
    bins = Bins.over(await extent_of(study, _standardized), _QUANTILE_BINS, is_log=False)

    def counts_in(batch: FittedBatch) -> Integers:
        return np.bincount(bins.of(batch.standardized[batch.leverage < 1]), minlength=bins.count)

    counts = await study.fit.rows.sum(counts_in)
    return bins.edges[1:][counts > 0], counts.cumsum()[counts > 0].astype(float)


def _thinned_ranks(n: int, per_side: int) -> Floats:
    """Every rank at the two ends, and ever fewer towards the middle."""
    lower = np.geomspace(1, (n + 1) / 2, per_side).round()
    return np.union1d(lower, n + 1 - lower)
