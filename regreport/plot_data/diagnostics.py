"""Coordinates for the plots of residuals."""

from collections.abc import Awaitable
from dataclasses import dataclass, replace

import numpy as np

from regreport.arrays import Floats, Integers
from regreport.checks.structure import DetectedStructure
from regreport.engine.summaries import Extent
from regreport.engine.tasks import start
from regreport.model.distributions import normal_order_quantile, normal_scores
from regreport.model.fit import FittedBatch
from regreport.model.study import Study
from regreport.plot_data.clouds import (
    MAX_POINTS,
    Bins,
    Coordinate,
    Points,
    cloud,
    extent_of,
    has_log_response,
    named_points,
    spans_decades,
)
from regreport.plot_data.smoothing import smoother
from regreport.results.plot_data import Band, Cloud, Line, QuantilePlot, Smoothed

_QUANTILE_BINS = 16_384  # with many rows, a point of the Q-Q plot is off by at most one of these
_FAR = 3  # times the next largest residual, from which an outlier would flatten the rest of its plot
_MOST_OFF_SCALE = 5  # and no more than a tenth of the rows
_QUARTILE = 0.6744897501960817  # of the standard normal
_MOST_LABELS = 1_000  # of a time axis


def _fitted(batch: FittedBatch) -> Floats:
    return batch.fitted


def _residuals(batch: FittedBatch) -> Floats:
    return batch.residuals


def _standardized(batch: FittedBatch) -> Floats:
    return batch.standardized


@dataclass(frozen=True)
class _Largest:
    """The few rows with the largest residuals, the largest first."""

    points: Points

    @staticmethod
    def of(points: Points) -> "_Largest":
        sizes = np.abs(points.y)
        count = min(_MOST_OFF_SCALE + 1, len(sizes))
        rows = np.flatnonzero(sizes >= np.partition(sizes, -count)[-count]) if count else np.arange(0)
        return _Largest(points.take(rows[np.argsort(-sizes[rows], kind="stable")[:count]]))

    def __add__(self, later: "_Largest") -> "_Largest":
        return _Largest.of(self.points + later.points)

    def far_count(self, n: int) -> int:
        """How many of them stand far beyond all the others, unless those are mere rounding."""
        sizes = np.abs(self.points.y[: n // 10 + 1])
        gaps = np.flatnonzero((sizes[:-1] > _FAR * sizes[1:]) & (sizes[1:] > 1e-9 * sizes[0]))
        return int(gaps[-1]) + 1 if len(gaps) else 0


async def residuals(study: Study, marked: Awaitable[FittedBatch]) -> Smoothed:
    def largest_in(batch: FittedBatch) -> _Largest:
        return _Largest.of(Points(batch.fitted, batch.residuals, batch.source.table.row_numbers))

    across, due = extent_of(study, _fitted), study.fit.rows.sum(largest_in)
    largest = await due
    count = largest.far_count(study.fit.n)
    sizes = np.abs(largest.points.y)
    reach, cut = float(sizes[count]), 2 * float(sizes[count])

    def on_scale(batch: FittedBatch) -> Floats:
        return np.where(np.abs(batch.residuals) < cut, batch.residuals, np.nan)

    def off_scale(batch: FittedBatch) -> Floats:
        return np.where(np.abs(batch.residuals) < cut, np.nan, batch.residuals)

    y = Coordinate(on_scale if count else _residuals, Extent(-reach, reach))
    smoothed = await _against_fitted(study, await across, y, marked)
    if not count:
        return smoothed
    far = largest.points.take(slice(count))
    named = named_points(await marked, _fitted, off_scale)
    return replace(smoothed, off_scale=Cloud(far.x, far.y, None, named, far.row_numbers))


async def scale_location(study: Study, marked: Awaitable[FittedBatch]) -> Smoothed:
    """√|standardised residual| against the fitted value, as plot.lm(which = 3).

    The fit passes through a row with leverage 1 whatever its value, so that row is not shown.
    """

    def sizes(batch: FittedBatch) -> Floats:
        return np.sqrt(np.abs(batch.standardized))

    across, up = extent_of(study, _fitted), extent_of(study, sizes)
    return await _against_fitted(study, await across, Coordinate(sizes, await up), marked)


async def _against_fitted(
    study: Study, fitted: Extent, y: Coordinate, marked: Awaitable[FittedBatch]
) -> Smoothed:
    is_log = not has_log_response(study) and spans_decades(study.excerpt.fitted, fitted)
    x = Coordinate(_fitted, fitted, is_log)
    smoothing = start(smoother(study, x, y))
    return Smoothed(await cloud(study, x, y, marked), await smoothing)


async def leverage(study: Study, marked: Awaitable[FittedBatch]) -> Cloud:
    """Standardised residuals against leverage, as plot.lm(which = 5)."""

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


async def cook_contours(study: Study) -> dict[float, Line]:
    """r = √(D·k·(1 − h)/h): where Cook's distance D is 0.5 and 1, as plot.lm(which = 5) draws them."""
    h = np.geomspace(1e-2, 1, 60) * min(1.1 * (await study.fit.residual_sums).max_leverage, 1)
    parameters = study.fit.parameters
    return {distance: Line(h, np.sqrt(distance * parameters * (1 - h) / h)) for distance in (0.5, 1.0)}


async def quantiles(study: Study, marked: Awaitable[FittedBatch]) -> QuantilePlot:
    """The normal Q-Q plot of the standardised residuals, with a pointwise band about the quartile line.

    The band is exact for independent normal values, whose i-th of n has Φ(z) ~ Beta(i, n + 1 − i).
    """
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
    tail = (1 - study.plan.config.model.confidence) / 2
    intercept, slope = _quartile_line(ordered, all_ranks)

    def band_at(ranks: Floats) -> Band:
        return Band(*(intercept + slope * normal_order_quantile(ranks, n, p) for p in (tail, 1 - tail)))

    own, few = band_at(ranks), _thinned_ranks(n, per_side=25)
    line = Line(normal_scores(few, n), intercept + slope * normal_scores(few, n))
    return QuantilePlot(points, (observed < own.low) | (observed > own.high), line, band_at(few))


def _quartile_line(ordered: Floats, ranks: Floats) -> tuple[float, float]:
    """Its intercept and slope, as R's qqline. Where the quartiles coincide, the line y = x."""
    places = 1 + (ranks[-1] - 1) * np.array([0.25, 0.75])
    below, above = (ordered[np.searchsorted(ranks, whole(places))] for whole in (np.floor, np.ceil))
    lower, upper = (below + places % 1 * (above - below)).tolist()
    if upper - lower < 1e-9:
        return 0, 1
    return (lower + upper) / 2, (upper - lower) / (2 * _QUARTILE)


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
