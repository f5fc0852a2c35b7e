"""A planned plot as a matplotlib Figure, whatever the caller's own matplotlib settings are."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from itertools import count
from typing import Any

import matplotlib
import numpy as np
from matplotlib import font_manager
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.backends.backend_svg import FigureCanvasSVG
from matplotlib.figure import Figure
from matplotlib.text import Annotation
from matplotlib.ticker import FixedFormatter, FixedLocator
from matplotlib.transforms import Bbox

from regreport.document.plots.artists import NotebookFigure
from regreport.document.plots.margins import set_margins, visible_ticks
from regreport.document.plots.plot import Plot
from regreport.document.plots.scales import text_width, wrapped
from regreport.document.plots.style import FONT_SIZE, RC_PARAMS
from regreport.document.typefaces import PLOT_FACES

MM_PER_INCH, POINTS_PER_INCH = 25.4, 72
TITLE_SIZE, TITLE_HEIGHT = 10, 28  # points
SCREEN_DPI = 150
NOTE_DISTANCES = (6, 16)  # points
NOTE_DIRECTIONS = ((0, 1), (1, 0), (-1, 0), (0, -1), (1, 1), (-1, 1), (1, -1), (-1, -1))

_settings_lock = threading.RLock()  # rcParams belong to the whole process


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
    head: float = TITLE_HEIGHT if with_title else 0
    size = (plot.width / MM_PER_INCH, plot.height / MM_PER_INCH + head / POINTS_PER_INCH)
    figure = NotebookFigure(size, dpi=POINTS_PER_INCH)
    FigureCanvasSVG(figure)
    plot.draw(figure)
    if with_title:
        title = wrapped(plot.title, 0.97 * figure.bbox.width * FONT_SIZE / TITLE_SIZE)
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
    """Each goes where it hides least, inside the axes and off the others. Without room it is left out."""
    notes = [text for text in axes.texts if isinstance(text, Annotation)]
    if not notes:
        return
    ink = _ink(axes)
    frame = axes.bbox.padded(FONT_SIZE / 3)
    taken: list[Bbox] = []
    for note in notes:
        point = axes.transData.transform(note.xy)
        free = [
            box
            for box in _boxes_around(point, text_width(note.get_text()))
            if frame.contains(*box.min) and frame.contains(*box.max) and not box.count_overlaps(taken)
        ]
        if not free:
            note.remove()
            continue
        best = min(free, key=lambda box: box.padded(1).count_contains(ink))
        taken.append(best.padded(1))
        note.xyann = (best.x0 - point[0], best.y0 - point[1] + 0.15 * FONT_SIZE)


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
