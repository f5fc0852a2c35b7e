"""Far outliers, marked at the edge of a plot so that they do not flatten the other rows."""

from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np

from regreport.arrays import Booleans, Floats, Integers
from regreport.plots.labels import PlotLabels
from regreport.plots.marks import note, ring
from regreport.plots.style import DARK_AMBER
from regreport.report.numbers import number
from regreport.results.plot_data import Cloud, Density, PlotData

if TYPE_CHECKING:
    from matplotlib.axes import Axes


HEADROOM = 0.18  # of the axis, added on a side that has a triangle
FEWEST_CELLS = 12  # up a density. Enlarged, a coarser one would overstate the spread.
INSET = 0.04  # of the axis, between a triangle and the edge


def is_far(points: Cloud, plot_data: PlotData, is_log: bool = False) -> Booleans:
    """The rows that are off the residual plot's scale, and would leave the rest under half of this one."""
    outliers = plot_data.residuals.off_scale if plot_data.residuals else None
    if outliers is None or outliers.rows is None or len(points.y) <= len(outliers.y):
        return np.zeros(len(points.y), bool)
    if points.rows is None:  # a Q-Q plot of many rows, whose ends they are
        is_outlier = np.abs(points.y) >= np.sort(np.abs(points.y))[-len(outliers.y)]
    else:
        is_outlier = np.isin(points.rows, outliers.rows)
    y = np.log(points.y) if is_log else points.y
    low, high = y[~is_outlier].min(), y[~is_outlier].max()
    if points.density and len(_cells_over(points.density, points.y[~is_outlier])) < FEWEST_CELLS:
        return np.zeros(len(y), bool)
    return np.asarray(is_outlier & (np.maximum(y - high, low - y) > high - low))


def set_apart(points: Cloud, far: Booleans) -> tuple[Cloud, Cloud | None]:
    """The rows on the scale, and those off it."""
    if not far.any():
        return points, None
    far_named = [(name, x, y) for name, x, y in points.named if np.isclose(y, points.y[far], atol=0).any()]
    near = replace(
        points,
        x=points.x[~far],
        y=points.y[~far],
        rows=None if points.rows is None else points.rows[~far],
        density=points.density and _cropped(points.density, points.y[~far]),
        named=[row for row in points.named if row not in far_named],
    )
    return near, Cloud(points.x[far], points.y[far], named=far_named)


def _cells_over(density: Density, heights: Floats) -> Integers:
    edges = density.y_edges
    return np.flatnonzero((edges[1:] >= heights.min()) & (edges[:-1] <= heights.max()))


def _cropped(density: Density, heights: Floats) -> Density:
    cells = _cells_over(density, heights)
    return Density(density.counts[:, cells], density.x_edges, density.y_edges[cells[0] : cells[-1] + 2])


def caption(far: Cloud | None, labels: PlotLabels) -> str:
    return labels.say("triangles", count=len(far.y)) if far else ""


def mark(axes: "Axes", far: Cloud | None, labels: PlotLabels) -> None:
    """Makes room for them beyond all else. Call it once the rest is drawn and the scale is set."""
    if far is None:
        return
    is_above = far.y > _height_at(axes, 0.5)
    below, above = HEADROOM * (~is_above).any(), HEADROOM * is_above.any()
    axes.set_ylim(_height_at(axes, -below), _height_at(axes, 1 + above))
    draw_triangles(axes, far, [number(value) for value in far.y.tolist()], labels)


def draw_triangles(axes: "Axes", far: Cloud, values: list[str], labels: PlotLabels) -> None:
    """One at the edge points to each row, with its value beside it."""
    for x, y, value in zip(far.x.tolist(), far.y.tolist(), values, strict=True):
        is_above = y > _height_at(axes, 0.5)
        edge = _height_at(axes, 1 - INSET if is_above else INSET)
        axes.plot(x, edge, "^" if is_above else "v", color=DARK_AMBER, clip_on=False)
        names = [name for name, *place in labels.named_rows(far) if np.allclose(place, (x, y), atol=0)]
        if names:
            ring(axes, [(f"{names[0]}: {value}", x, edge)])
        else:
            note(axes, x, edge, value, DARK_AMBER)


def _height_at(axes: "Axes", share: float) -> float:
    """The value that lies this far up the y axis."""
    low, high = axes.get_ylim()
    if axes.get_yscale() == "log":
        return float(low * (high / low) ** share)
    return float(low + share * (high - low))
