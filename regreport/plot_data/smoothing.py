"""The smooth line through a cloud of points."""

import numpy as np

from regreport.arrays import Floats
from regreport.model.distributions import t_critical
from regreport.model.fit import FittedBatch
from regreport.model.study import Study
from regreport.plot_data.clouds import Bins, Coordinate, Points
from regreport.results.plot_data import Band, Line, Smoother

_BINS = 500
_GRID = 40
_SPAN = 0.75  # the share of the rows that each local line is fitted to
_ENVELOPE_SPAN = 0.4  # narrower, since a local mean flattens a trend at its ends
_ENVELOPE_ROWS = 100  # but about so many, or chance alone would make the envelope bulge
_LOCAL_ROWS, _LEAST_SPAN = 200, 0.02  # of a local average, which follows sharp bends where rows are many
_SPARSE_END = 0.005  # of the rows, among which a local average would only extend a straight line
_PARAMETERS = 4  # about what a smoother of that span costs


async def smoother(study: Study, x: Coordinate, y: Coordinate) -> Smoother | None:
    """Cleveland's (1979) local line with tricube weights, fitted to the means of narrow bins.

    It is close to loess(degree = 1, span = 0.75). Its height is Σ lᵢyᵢ, and its band ±t*·√(Σ lᵢ²sᵢ²).
    """
    sums = await study.fit.rows.sum(lambda batch: _binned_sums(x, y, batch))
    return _from_sums(sums, x.bins(_BINS), study.plan.config.model.confidence, _SPAN)


def local_average(study: Study, x: Coordinate, y: Coordinate) -> Line | None:
    """The same line through the excerpt, with as narrow a span as its rows allow."""
    span = float(np.clip(_LOCAL_ROWS / len(study.excerpt), _LEAST_SPAN, _SPAN))
    sums = _binned_sums(x, y, study.excerpt)
    smoothed = _from_sums(sums, x.bins(_BINS), study.plan.config.model.confidence, span)
    if smoothed is None:
        return None
    line, (low, high) = smoothed.line, np.nanquantile(x.values(study.excerpt), [_SPARSE_END, 1 - _SPARSE_END])
    is_inner = (low <= line.x) & (line.x <= high)
    return Line(line.x[is_inner], line.y[is_inner])


def _binned_sums(x: Coordinate, y: Coordinate, batch: FittedBatch) -> Floats:
    """For each bin: the count, and the sums of the place on the axis, of y and of y²."""
    bins, points = x.bins(_BINS), Points.of(x, y, batch)
    shares = bins.shares(points.x)
    places = bins.of_shares(shares)
    return np.array([np.bincount(places, each, _BINS) for each in (None, shares, points.y, points.y**2)])


def _from_sums(sums: Floats, bins: Bins, confidence: float, span: float) -> Smoother | None:
    counts, *totals = sums[:, sums[0] > 0]
    n = counts.sum()
    if n < 2 * _PARAMETERS or len(counts) <= _PARAMETERS:
        return None
    places, means, mean_squares = (total / counts for total in totals)
    # Only where there are rows: in a gap, a local line extrapolates wildly.
    grid = np.unique(places[np.searchsorted(places, np.linspace(places[0], places[-1], _GRID))])
    weights = np.array([_tricube_weights(places - at, counts, span) for at in grid])
    shares = np.array(
        [_shares_in_local_line(places - at, own) for at, own in zip(grid, weights, strict=True)]
    )
    heights = shares @ means

    # Each bin's mean squared distance from the smoother.
    df = n - _PARAMETERS
    within = np.maximum(mean_squares - means**2, 0)
    scatter = (within + (means - np.interp(places, grid, heights)) ** 2) * n / df
    # The bins' own scatter follows heteroskedasticity; the pooled one is steady where rows are few.
    own = shares**2 @ (scatter / counts)
    pooled = shares**2 @ (np.average(scatter, weights=counts) / counts)
    critical = t_critical(confidence, df)
    margin = critical * np.sqrt(np.maximum(own, pooled))
    envelope_span = float(np.clip(_ENVELOPE_ROWS / n, _ENVELOPE_SPAN, 0.95))
    near = np.array([_tricube_weights(places - at, counts, envelope_span) for at in grid])
    reach = critical * np.sqrt(near @ scatter / near.sum(axis=1))
    line = Line(bins.values_at(grid), heights)
    return Smoother(line, Band(heights - margin, heights + margin), Band(heights - reach, heights + reach))


def _tricube_weights(offsets: Floats, counts: Floats, span: float) -> Floats:
    """(1 − |d/reach|³)³ for each row of a bin, falling to zero beyond the nearest `span` of the rows."""
    nearest = np.argsort(np.abs(offsets), kind="stable")
    enough = max(int(np.searchsorted(counts[nearest].cumsum(), span * counts.sum())), 3)
    reach = 1.05 * abs(offsets[nearest[enough]])
    return counts * np.maximum(1 - np.abs(offsets / reach) ** 3, 0) ** 3


def _shares_in_local_line(offsets: Floats, weights: Floats) -> Floats:
    """What each bin's mean counts for in the height of the line at offset 0."""
    centre = np.average(offsets, weights=weights)
    deviations = offsets - centre
    return weights * (1 / weights.sum() - centre * deviations / (weights @ deviations**2))
