"""Any number of points, reduced to what a plot can show."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from functools import partial

import numpy as np

from regreport.arrays import Floats, Integers, Selection
from regreport.contrasts.response import split_transform
from regreport.engine.summaries import Extent
from regreport.engine.tasks import Later
from regreport.model.fit import FittedBatch
from regreport.model.study import Study
from regreport.results.model import LOG_BASES
from regreport.results.plot_data import Cloud, Density

MAX_POINTS = 2_000
MAX_STRAGGLERS = 600
LOG_RATIO = 50  # of the largest value to the smallest, from which a log axis is considered
_BINS_ACROSS, _BINS_UP = 120, 80
_NEARLY_EMPTY = 2  # rows in a cell, up to which they are drawn as points

Values = Callable[[FittedBatch], Floats]  # NaN for a row that has no place in the plot


def has_log_response(study: Study) -> bool:
    return split_transform(study.design.response)[0] in LOG_BASES


def spans_decades(values: Floats, extent: Extent | None = None) -> bool:
    """Whether the values would pile up at the low end of an even axis, and spread out on a log axis.

    If they are a sample, `extent` is that of them all.
    """
    extent = extent or Extent.of(values)
    low, high = extent.minimum, extent.maximum
    if low <= 0 or high < LOG_RATIO * low:
        return False
    centre_if_even = (values.mean() - low) / (high - low)
    centre_if_log = (np.log(values).mean() - np.log(low)) / np.log(high / low)
    return bool(centre_if_even < 0.3 and centre_if_log < 0.65)


@dataclass(frozen=True)
class Bins:
    """Equal steps along an axis. `start` and `end` are places on it: logarithms, if it is a log axis."""

    start: float
    end: float
    count: int
    is_log: bool

    @classmethod
    def over(cls, extent: Extent, count: int, is_log: bool) -> "Bins":
        ends = np.array([extent.minimum, extent.maximum])
        start, end = (np.log(ends) if is_log else ends).tolist()
        margin = 0.0 if end - start > 1e-13 * abs(end) else max(abs(end), 1) / 100
        return cls(start - margin, end + margin, count, is_log)

    @property
    def edges(self) -> Floats:
        return self.values_at(np.linspace(0, 1, self.count + 1))

    def shares(self, values: Floats) -> Floats:
        """How far along the axis each value lies, from 0 to 1."""
        places = np.log(values) if self.is_log else values
        return (places - self.start) * (1 / (self.end - self.start))

    def values_at(self, shares: Floats) -> Floats:
        places = self.start + shares * (self.end - self.start)
        return np.exp(places) if self.is_log else places

    def of(self, values: Floats) -> Integers:
        return self.of_shares(self.shares(values))

    def of_shares(self, shares: Floats) -> Integers:
        return (shares * self.count).astype(np.intp).clip(0, self.count - 1)


@dataclass(frozen=True)
class Coordinate:
    values: Values
    extent: Extent  # holds every value
    is_log: bool = False

    def bins(self, count: int) -> Bins:
        return Bins.over(self.extent, count, self.is_log)


def extent_of(study: Study, values: Values) -> Later[Extent]:
    return study.fit.rows.sum(lambda batch: Extent.of(values(batch)))


@dataclass(frozen=True)
class Points:
    x: Floats
    y: Floats
    row_numbers: Integers

    @staticmethod
    def of(x: Coordinate, y: Coordinate, batch: FittedBatch) -> "Points":
        points = Points(x.values(batch), y.values(batch), batch.source.table.row_numbers)
        is_unplaced = np.isnan(points.y)
        return points.take(np.flatnonzero(~is_unplaced)) if is_unplaced.any() else points

    def take(self, rows: Selection) -> "Points":
        return Points(self.x[rows], self.y[rows], self.row_numbers[rows])

    def __add__(self, later: "Points") -> "Points":
        return Points(
            np.append(self.x, later.x),
            np.append(self.y, later.y),
            np.append(self.row_numbers, later.row_numbers),
        )

    def extremes(self) -> "Points":
        if not len(self.x):
            return self
        return self.take(np.unique([self.x.argmin(), self.x.argmax(), self.y.argmin(), self.y.argmax()]))


@dataclass(frozen=True)
class _Histogram:
    """Counts on a grid, with the points that lie in nearly empty cells and the outermost ones."""

    across: Bins
    up: Bins
    counts: Integers
    lonely: Points
    extremes: Points

    @staticmethod
    def of(across: Bins, up: Bins, points: Points) -> "_Histogram":
        cells = _cells(across, up, points)
        counts = np.bincount(cells, minlength=across.count * up.count)
        lonely = points.take(np.flatnonzero((counts <= _NEARLY_EMPTY)[cells]))
        return _Histogram(across, up, counts, lonely, points.extremes())

    def __add__(self, later: "_Histogram") -> "_Histogram":
        counts, lonely = self.counts + later.counts, self.lonely + later.lonely
        lonely = lonely.take(np.flatnonzero(counts[_cells(self.across, self.up, lonely)] <= _NEARLY_EMPTY))
        return _Histogram(self.across, self.up, counts, lonely, (self.extremes + later.extremes).extremes())

    def density(self) -> Density:
        """Without the empty cells around it."""
        counts = self.counts.reshape(self.across.count, self.up.count).astype(float)
        left, right = np.flatnonzero(counts.any(axis=1))[[0, -1]]
        bottom, top = np.flatnonzero(counts.any(axis=0))[[0, -1]]
        x_edges, y_edges = self.across.edges[left : right + 2], self.up.edges[bottom : top + 2]
        return Density(counts[left : right + 1, bottom : top + 1], x_edges, y_edges)

    def stragglers(self) -> Points:
        """Of the rows in nearly empty cells those farthest out, and the extremes."""
        points = self.lonely
        if len(points.x) > MAX_STRAGGLERS:
            distance = _squared_z_scores(points.x) + _squared_z_scores(points.y)
            points = points.take(np.argsort(-distance, kind="stable")[:MAX_STRAGGLERS])
        points += self.extremes
        return points.take(np.unique(points.row_numbers, return_index=True)[1])


def _cells(across: Bins, up: Bins, points: Points) -> Integers:
    return across.of(points.x) * up.count + up.of(points.y)


def _squared_z_scores(values: Floats) -> Floats:
    return np.asarray(((values - values.mean()) / (values.std() or 1)) ** 2)


async def cloud(study: Study, x: Coordinate, y: Coordinate, marked: Awaitable[FittedBatch]) -> Cloud:
    """`marked` gives the few rows that findings speak of."""
    points_of = partial(Points.of, x, y)
    if study.fit.n <= MAX_POINTS:
        points, density = points_of(study.excerpt), None
    else:
        across, up = x.bins(_BINS_ACROSS), y.bins(_BINS_UP)
        histogram = await study.fit.rows.sum(lambda batch: _Histogram.of(across, up, points_of(batch)))
        points, density = histogram.stragglers(), histogram.density()
    named = named_points(await marked, x.values, y.values)
    return Cloud(points.x, points.y, density, named, points.row_numbers, x.is_log, y.is_log)


def named_points(rows: FittedBatch, x_of: Values, y_of: Values) -> list[tuple[str, float, float]]:
    if not len(rows):
        return []
    x, y = x_of(rows).tolist(), y_of(rows).tolist()
    by_name = {rows.source.row_name(row): (x[row], y[row]) for row in range(len(rows))}
    return [(name, *place) for name, place in by_name.items() if not np.isnan(place[1])]


def cloud_of_points(points: Points) -> Cloud:
    """For rows that are not the fit's, on two axes of the same kind."""
    is_log = spans_decades(points.x) and spans_decades(points.y)
    density = None
    if len(points.x) > MAX_POINTS:
        across = Bins.over(Extent.of(points.x), _BINS_ACROSS, is_log)
        up = Bins.over(Extent.of(points.y), _BINS_UP, is_log)
        histogram = _Histogram.of(across, up, points)
        points, density = histogram.stragglers(), histogram.density()
    return Cloud(points.x, points.y, density, [], points.row_numbers, is_log, is_log)
