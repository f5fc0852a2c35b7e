"""Marks that several plots share."""

from typing import TYPE_CHECKING, Any

import numpy as np

from regreport.arrays import Floats
from regreport.report.plots.plot import BLUE, INK, MUTED
from regreport.results.drawings import Band, Cloud, Density

if TYPE_CHECKING:
    from matplotlib.artist import Artist
    from matplotlib.axes import Axes

SHADES = ("#dfe3e8", "#cbd1d9", "#b5bdc8", "#9ea8b5", "#8893a2", "#727e8f")
DASHED = (0, (4, 2.5))


def cloud(axes: "Axes", points: Cloud, faint: bool = False) -> "Artist":
    """Dots shrink and fade as they crowd."""
    count = len(points.x)
    size, opacity = (4.2, 0.9) if count <= 30 else (3.0, 0.55) if count <= 400 else (2.0, 0.4)
    if points.density:
        size, opacity = 1.7, 0.45
        _shade(axes, points.density)
    opacity *= 0.5 if faint else 1
    return axes.plot(points.x, points.y, "o", color=INK, markersize=size, alpha=opacity, zorder=2)[0]


def _shade(axes: "Axes", density: Density) -> None:
    """Contours of the counts, on a scale of ratios so that the thin outskirts stay visible."""

    def centres(edges: Floats) -> Floats:
        return np.concatenate([edges[:1], (edges[:-1] + edges[1:]) / 2, edges[-1:]])

    levels = np.geomspace(0.5, density.counts.max() + 1, len(SHADES) + 1)
    counts = np.pad(density.counts.T, 1)
    axes.use_sticky_edges = False
    axes.contourf(centres(density.x_edges), centres(density.y_edges), counts, levels, colors=SHADES, zorder=1)


def band(axes: "Axes", x: Floats, limits: Band, opacity: float, colour: str = BLUE) -> "Artist":
    return axes.fill_between(x, limits.low, limits.high, color=colour, alpha=opacity, lw=0, zorder=1.5)


def level_line(axes: "Axes", y: float) -> "Artist":
    return axes.axhline(y, color=MUTED, linewidth=0.7, linestyle=DASHED, zorder=2.5)


def segments(axes: "Axes", starts: Any, ends: Any, **style: Any) -> "Artist":
    """Straight strokes from each (x, y) of `starts` to that of `ends`, as one artist."""
    x, y = (
        np.column_stack(np.broadcast_arrays(start, end, np.nan)).ravel()
        for start, end in zip(starts, ends, strict=True)
    )
    return axes.plot(x, y, **style)[0]
