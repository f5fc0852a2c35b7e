"""Counts of rows in a grid of cells, as the outlines of ever denser regions."""

import numpy as np

from regreport.arrays import Floats
from regreport.document.plots.canvas import trace


def contours(counts: Floats, x_edges: Floats, y_edges: Floats, count: int) -> list[str]:
    """On a scale of ratios, so that even a lone row leaves a trace. The edges are evenly spaced."""
    from contourpy import contour_generator

    # Small counts are noisy, and would give ragged contours unless shared with more neighbours.
    reach = 3 if np.median(counts[counts > 0]) < 4 else 1
    across, x = _blur(x_edges, reach)
    up, y = _blur(y_edges, reach)
    # Not with @: its BLAS threads would go on spinning, on the core that lays out the PDF.
    blurred = np.einsum("ij,kj->ik", up, np.einsum("ij,jk->ik", across, counts))
    levels = np.geomspace(0.5 * up.max() * across.max(), blurred.max(), count + 1)[:-1]
    generator = contour_generator(x, y, blurred, line_type="Separate")
    return ["".join(trace(np.asarray(ring)) + "Z" for ring in generator.lines(level)) for level in levels]


def _blur(edges: Floats, reach: int) -> tuple[Floats, Floats]:
    """Weights that share each bin among those within reach, and the centres of the bins they fill."""
    bins = np.arange(len(edges) - 1)
    filled = np.arange(-reach - 1, len(edges) + reach + 1, (reach + 1) // 2)
    weights = np.maximum(reach + 1 - np.abs(filled[:, None] - bins), 0) / (reach + 1) ** 2
    return weights, edges[0] + (filled + 0.5) * (edges[-1] - edges[0]) / len(bins)
