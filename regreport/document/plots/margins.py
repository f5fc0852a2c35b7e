"""The margins that each axes' words need. matplotlib's layout engines would add half to the drawing time."""

from typing import NamedTuple

import numpy as np
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.figure import Figure
from matplotlib.transforms import ScaledTranslation
from numpy.typing import ArrayLike

from regreport.document.plots.scales import text_width
from regreport.document.plots.style import FONT_SIZE, LINE_HEIGHT

GAP = 4.0  # points, as are all lengths here


class Margins(NamedTuple):
    left: float
    right: float
    top: float
    bottom: float


def visible_ticks(axis: Axis) -> dict[float, str]:
    """Their places and labels, without making the ticks themselves."""
    low, high = sorted(axis.get_view_interval())
    places = list(axis.get_majorticklocs())
    labels = axis.get_major_formatter().format_ticks(places)
    slack = 1e-10 * min(high - low, abs(low) or np.inf)
    return {at: label for at, label in zip(places, labels, strict=True) if low - slack <= at <= high + slack}


def set_margins(figure: Figure, head: float) -> None:
    """The axes lie on one grid, under `head` points of title and legend. A pixel must be a point."""
    specs = {axes: spec for axes in figure.axes if (spec := axes.get_subplotspec())}
    grid = next(iter(specs.values())).get_gridspec()
    across, down = np.zeros((grid.ncols, 2)), np.zeros((grid.nrows, 2))
    for axes, spec in specs.items():
        margins = _make_room(axes)
        columns, rows = spec.colspan, spec.rowspan
        np.maximum.at(across, ([columns[0], columns[-1]], [0, 1]), [margins.left, margins.right])
        np.maximum.at(down, ([rows[0], rows[-1]], [0, 1]), [margins.top, margins.bottom])
    down[0, 0] += head
    x = _edges(across, grid.get_width_ratios(), figure.bbox.width)
    y = 1 - _edges(down, grid.get_height_ratios(), figure.bbox.height)
    for axes, spec in specs.items():
        left, right = x[spec.colspan[0], 0], x[spec.colspan[-1], 1]
        top, bottom = y[spec.rowspan[0], 0], y[spec.rowspan[-1], 1]
        axes.set_position((left, bottom, right - left, top - bottom))
        axes.apply_aspect()


def _edges(margins: np.ndarray, ratios: ArrayLike | None, length: float) -> np.ndarray:
    """Where each cell starts and ends, as shares of the length."""
    shares = np.asarray(ratios, float) / np.sum(np.asarray(ratios))
    sizes = shares * max(length - margins.sum(), length / 5)
    return np.column_stack([margins[:, 0], sizes, margins[:, 1]]).cumsum().reshape(-1, 3)[:, :2] / length


def _make_room(axes: Axes) -> Margins:
    """Sets the axis labels just outside the tick labels, and returns what all of them take."""
    x_ticks = visible_ticks(axes.xaxis)
    has_y_labels = axes.yaxis.get_tick_params().get("labelleft", True)
    y_labels = visible_ticks(axes.yaxis).values() if has_y_labels else ()
    beside = GAP + max(map(text_width, y_labels), default=0) + GAP
    below = GAP + max(map(_height, x_ticks.values()), default=0) + 1
    for axis, x, y, shift in ((axes.xaxis, 0.5, 0, (0, -below)), (axes.yaxis, 0, 0.5, (-beside, 0))):
        outwards = ScaledTranslation(shift[0] / 72, shift[1] / 72, axes.figure.dpi_scale_trans)
        axis.set_label_coords(x, y, transform=axes.transAxes + outwards)

    key = axes.get_legend()
    above = _height(axes.get_title("left")) + (LINE_HEIGHT * len(key.get_texts()) if key else 0)
    overhangs = [text_width(label) / 2 for label in x_ticks.values()] or [0]
    return Margins(
        left=max(beside + _height(axes.get_ylabel()), overhangs[0]),
        right=max(overhangs[-1], GAP),
        top=above + FONT_SIZE / 2 + (GAP if above else 0),
        bottom=below + _height(axes.get_xlabel()) + 1,
    )


def _height(text: str) -> float:
    return LINE_HEIGHT * len(text.splitlines())
