"""Any number of points, reduced to what a plot can show."""

from collections.abc import Mapping

import numpy as np

from regreport.arrays import Floats, Integers
from regreport.results.drawings import Cloud, Density, Line
from regreport.stats.blocks import sum_over_blocks

MAX_POINTS = 2_000
MAX_STRAGGLERS = 600
_BINS = (120, 80)
_CHUNK = 65_536
_SMOOTHER_SPAN = 0.75

Named = Mapping[int, str]


def cloud(x: Floats, y: Floats, named: Named) -> Cloud:
    labels = [(name, float(x[row]), float(y[row])) for row, name in named.items()]
    if len(x) <= MAX_POINTS:
        return Cloud(x, y, None, labels)
    x_edges, y_edges = _edges(x, _BINS[0]), _edges(y, _BINS[1])
    cells = np.empty(len(x), dtype=np.int16)
    counts = np.zeros(_BINS[0] * _BINS[1])
    for start in range(0, len(x), _CHUNK):
        rows = slice(start, start + _CHUNK)
        cells[rows] = _bin(x[rows], x_edges) * _BINS[1] + _bin(y[rows], y_edges)
        counts += np.bincount(cells[rows], minlength=len(counts))
    extremes = [x.argmin(), x.argmax(), y.argmin(), y.argmax()]
    shown = np.union1d(_stragglers(x, y, np.flatnonzero((counts <= 2)[cells])), extremes)
    return Cloud(x[shown], y[shown], Density(counts.reshape(_BINS), x_edges, y_edges), labels)


def _stragglers(x: Floats, y: Floats, rows: Integers) -> Integers:
    """Of the rows in nearly empty cells, those farthest out."""
    if len(rows) <= MAX_STRAGGLERS:
        return rows
    distance = sum(((values - values.mean()) / (values.std() or 1)) ** 2 for values in (x[rows], y[rows]))
    return rows[np.argsort(-distance, kind="stable")[:MAX_STRAGGLERS]]


def _edges(values: Floats, bins: int) -> Floats:
    low, high = float(values.min()), float(values.max())
    margin = 0.0 if high - low > 1e-13 * abs(high) else max(abs(high), 1) / 100
    return np.linspace(low - margin, high + margin, bins + 1)


def _bin(values: Floats, edges: Floats) -> Integers:
    bins = len(edges) - 1
    return np.minimum(((values - edges[0]) * (bins / (edges[-1] - edges[0]))).astype(np.intp), bins - 1)


def smoother(x: Floats, y: Floats) -> Line | None:
    """Local straight lines with tricube weights, fitted to the means of narrow bins."""
    edges = _edges(x, 500)

    def sums(rows: slice) -> Floats:
        bins = _bin(x[rows], edges)
        return np.array([np.bincount(bins, values, len(edges)) for values in (None, x[rows], y[rows])])

    counts, *totals = sum_over_blocks(len(x), sums)
    filled = counts > 0
    if len(x) < 8 or filled.sum() < 5:
        return None
    counts = counts[filled]
    xs, ys = (total[filled] / counts for total in totals)
    # Only where there are rows: in a gap, a local line extrapolates wildly.
    grid = np.unique(xs[np.searchsorted(xs, np.linspace(xs[0], xs[-1], 40))])
    return Line(grid, np.array([_local_line((xs - at) / (xs[-1] - xs[0]), ys, counts) for at in grid]))


def _local_line(offsets: Floats, ys: Floats, counts: Floats) -> float:
    nearest = np.argsort(np.abs(offsets), kind="stable")
    enough = max(int(np.searchsorted(counts[nearest].cumsum(), _SMOOTHER_SPAN * counts.sum())), 3)
    weights = np.sqrt(
        counts * np.maximum(1 - np.abs(offsets / (1.05 * offsets[nearest[enough]])) ** 3, 0) ** 3
    )
    return float(np.linalg.lstsq(np.column_stack([weights, weights * offsets]), weights * ys)[0][0])
