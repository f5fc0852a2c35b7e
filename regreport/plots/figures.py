"""A planned plot as a matplotlib Figure, whatever the caller's own matplotlib settings are."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from itertools import count
from typing import Any, NamedTuple

import matplotlib
import numpy as np
from matplotlib import font_manager
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.backends.backend_svg import FigureCanvasSVG
from matplotlib.figure import Figure
from matplotlib.text import Annotation
from matplotlib.ticker import FixedFormatter, FixedLocator
from matplotlib.transforms import Bbox, ScaledTranslation
from numpy.typing import ArrayLike

from regreport.plots.artists import NotebookFigure
from regreport.plots.scales import text_width, wrapped
from regreport.plots.style import FONT_SIZE, LINE_HEIGHT, RC_PARAMS, Plot
from regreport.report.typefaces import PLOT_FACES

MM_PER_INCH, POINTS_PER_INCH = 25.4, 72
TITLE_SIZE, TITLE_LINE_HEIGHT = 10, 14  # points
MOST_TITLE_LINES = 6
SCREEN_DPI = 150
NOTE_DISTANCES = (6, 16)  # points
NOTE_SLACK = 1  # points; rows that all but coincide share their surroundings
NOTE_DIRECTIONS = ((0, 1), (1, 0), (-1, 0), (0, -1), (1, 1), (-1, 1), (1, -1), (-1, -1))

_settings_lock = threading.RLock()  # rcParams belong to the whole process

GAP = 4.0  # points, as are all lengths here


def standalone_figure(plot: Plot) -> Figure:
    """With its title, for use outside the report."""
    with report_style():
        figure = drawn(plot, with_title=True)
    figure.set_dpi(SCREEN_DPI)
    return figure


@contextmanager
def report_style() -> Iterator[None]:
    """matplotlib's defaults and ours. The caller's settings are back afterwards."""
    _register_fonts()
    defaults = matplotlib.rcParamsDefault
    settings: Any = {key: defaults[key] for key in defaults if key not in ("backend", "date.epoch")}
    with _settings_lock, matplotlib.rc_context(settings | RC_PARAMS):
        yield


@cache
def _register_fonts() -> None:
    """Under names of our own, so that no font of the machine is taken for them."""
    for face in PLOT_FACES:
        entry = font_manager.FontEntry(str(face.path), name=face.family, weight=400, size="scalable")
        font_manager.fontManager.ttflist.append(entry)


def drawn(plot: Plot, with_title: bool = False) -> Figure:
    """Call it under `report_style`. A pixel of the figure is a point."""
    room = 0.97 * plot.width / MM_PER_INCH * POINTS_PER_INCH * FONT_SIZE / TITLE_SIZE
    title = wrapped(plot.title, room, MOST_TITLE_LINES) if with_title else ""
    head: float = TITLE_LINE_HEIGHT * max(title.count("\n") + 1, 2) if with_title else 0
    size = (plot.width / MM_PER_INCH, plot.height / MM_PER_INCH + head / POINTS_PER_INCH)
    figure = NotebookFigure(size, dpi=POINTS_PER_INCH)
    FigureCanvasSVG(figure)
    plot.draw(figure)
    if with_title:
        figure.suptitle(title, x=0.01, y=0.99, ha="left", size=TITLE_SIZE)
    for legend in figure.legends:
        legend.set_bbox_to_anchor((0, 0, 1, 1 - head / figure.bbox.height))
        head += legend.get_window_extent().height + 3
    set_margins(figure, head)
    for axes in figure.axes:
        _thin_x_ticks(axes)
        _place_notes(axes)
    return figure


def _thin_x_ticks(axes: Axes) -> None:
    """matplotlib does not look at how long the labels are."""
    marks = visible_ticks(axes.xaxis)
    ticks, texts = list(marks), list(marks.values())
    places = axes.get_xaxis_transform().transform(np.column_stack([ticks, np.zeros(len(ticks))]))[:, 0]
    halves = np.array([text_width(text) / 2 for text in texts])
    starts, ends = places - halves, places + halves
    step = next(step for step in count(1) if (starts[::step][1:] - ends[::step][:-1] > FONT_SIZE / 3).all())
    if step > 1:
        fix_ticks(axes.xaxis, dict(zip(ticks[::step], texts[::step], strict=True)))


def fix_ticks(axis: Axis, marks: dict[float, str]) -> None:
    axis.set_major_locator(FixedLocator(list(marks)))
    axis.set_major_formatter(FixedFormatter(list(marks.values())))


def _place_notes(axes: Axes) -> None:
    """Each goes where it hides least, inside the axes and off the others. Without room it is left out.

    No note lies nearer to another's point than to its own, where it would name the wrong row.
    """
    notes = [text for text in axes.texts if isinstance(text, Annotation)]
    if not notes:
        return
    ink = _ink(axes)
    frame = axes.bbox.padded(FONT_SIZE / 3)
    points = axes.transData.transform([note.xy for note in notes])
    taken: list[Bbox] = []
    for note, point in zip(notes, points, strict=True):
        free = [
            box
            for box in _boxes_around(point, text_width(note.get_text()))
            if frame.contains(*box.min) and frame.contains(*box.max) and not box.count_overlaps(taken)
            if _distances(box, point) <= _distances(box, points).min() + NOTE_SLACK
        ]
        if not free:
            note.remove()
            continue
        best = min(free, key=lambda box: box.padded(1).count_contains(ink))
        taken.append(best.padded(1))
        note.xyann = (best.x0 - point[0], best.y0 - point[1] + 0.15 * FONT_SIZE)


def _distances(box: Bbox, points: np.ndarray) -> np.ndarray:
    return np.asarray(np.linalg.norm(points - np.clip(points, box.min, box.max), axis=-1))


def _boxes_around(point: np.ndarray, width: float) -> Iterator[Bbox]:
    size = np.array([width, FONT_SIZE])
    for distance in NOTE_DISTANCES:
        for direction in np.array(NOTE_DIRECTIONS):
            centre = point + direction * (size / 2 + distance / np.hypot(*direction))
            yield Bbox([centre - size / 2, centre + size / 2])


def _ink(axes: Axes) -> np.ndarray:
    """Where the markers are, and points along the lines."""
    points = [np.empty((0, 2))]
    for line in axes.lines:
        corners = line.get_transform().transform(line.get_xydata())
        if line.get_linestyle() == "None":
            points.append(np.repeat(corners, 3, axis=0))  # to hide a row is worse than to cross a line
        else:
            between = 3 if len(corners) > 40 else 80
            points.append(np.linspace(corners[:-1], corners[1:], between).reshape(-1, 2))
    every = np.concatenate(points)
    return every[np.isfinite(every).all(axis=1)]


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
