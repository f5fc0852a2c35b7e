"""Marks that several plots share."""

from typing import TYPE_CHECKING, Any

import numpy as np

from regreport.arrays import Floats
from regreport.document.plots.plot import BLUE, INK, MUTED
from regreport.results.drawings import Band, Cloud, Density

if TYPE_CHECKING:
    from matplotlib.artist import Artist
    from matplotlib.axes import Axes

SHADES = ("#eceef1", "#dadee4", "#c4cad3", "#abb3bf", "#909aa8", "#727e8f")
DASHED = (0, (4, 2.5))


def cloud(axes: "Axes", points: Cloud, faint: bool = False) -> None:
    """Dots shrink and fade as they crowd."""
    count, colour = len(points.x), INK
    size, opacity = (4.2, 0.9) if count <= 30 else (3.0, 0.55) if count <= 400 else (2.0, 0.4)
    if points.density:
        size, opacity, colour = 1.5, 0.7, SHADES[-1]
        _shade(axes, points.density, 0.6 if faint else 1)
    opacity *= 0.5 if faint else 1
    axes.plot(points.x, points.y, "o", color=colour, markersize=size, alpha=opacity, zorder=2)


def transposed(points: Cloud) -> Cloud:
    density = points.density and Density(
        points.density.counts.T, points.density.y_edges, points.density.x_edges
    )
    return Cloud(points.y, points.x, density, [(name, y, x) for name, x, y in points.named])


def _shade(axes: "Axes", density: Density, opacity: float) -> None:
    """Contours of the counts, on a scale of ratios so that even a lone row leaves a trace."""
    # Small counts are noisy, and would give ragged contours unless shared with more neighbours.
    reach = 3 if np.median(density.counts[density.counts > 0]) < 4 else 1
    across, x = _blur(density.x_edges, reach)
    up, y = _blur(density.y_edges, reach)
    # Not with @: its BLAS threads would go on spinning, on the core that lays out the PDF.
    counts = np.einsum("ij,kj->ik", up, np.einsum("ij,jk->ik", across, density.counts))
    levels = np.geomspace(0.5 * up.max() * across.max(), counts.max(), len(SHADES) + 1)
    axes.use_sticky_edges = False
    axes.contourf(x, y, counts, levels, colors=SHADES, alpha=opacity, zorder=1)


def _blur(edges: Floats, reach: int) -> tuple[Floats, Floats]:
    """Weights that share each bin among those within reach, and the centres of the bins they fill."""
    bins = np.arange(len(edges) - 1)
    filled = np.arange(-reach - 1, len(edges) + reach + 1, (reach + 1) // 2)
    weights = np.maximum(reach + 1 - np.abs(filled[:, None] - bins), 0) / (reach + 1) ** 2
    return weights, edges[0] + (filled + 0.5) * (edges[1] - edges[0])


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
