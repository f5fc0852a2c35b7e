"""A planned plot as a matplotlib Figure, whatever the caller's own matplotlib settings are."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from itertools import count

import matplotlib
import numpy as np
from matplotlib import font_manager
from matplotlib.axes import Axes
from matplotlib.backends.backend_svg import FigureCanvasSVG
from matplotlib.figure import Figure
from matplotlib.layout_engine import ConstrainedLayoutEngine
from matplotlib.text import Annotation
from matplotlib.transforms import Bbox

from regreport.document.plots.artists import NotebookFigure
from regreport.document.plots.plot import Plot
from regreport.document.plots.scales import text_width, wrapped
from regreport.document.plots.style import FONT_SIZE, RC_PARAMS
from regreport.document.typefaces import PLOT_FACES

MM_PER_INCH, POINTS_PER_INCH = 25.4, 72
TITLE_HEIGHT = 9  # mm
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
    settings = {key: defaults[key] for key in defaults if key not in ("backend", "date.epoch")}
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
    height = plot.height + (TITLE_HEIGHT if with_title else 0)
    layout = ConstrainedLayoutEngine(w_pad=0.03, h_pad=0.04, wspace=0.05, hspace=0.05)
    size = (plot.width / MM_PER_INCH, height / MM_PER_INCH)
    figure = NotebookFigure(size, dpi=POINTS_PER_INCH, layout=layout)
    FigureCanvasSVG(figure)
    plot.draw(figure)
    if with_title:
        _add_title(figure, layout, plot.title, TITLE_HEIGHT / height)
    layout.execute(figure)
    figure.set_layout_engine(None)  # or each saving would lay it out again
    for axes in figure.axes:
        axes.apply_aspect()
        _thin_x_ticks(axes)
        _place_notes(axes)
    return figure


def _add_title(figure: Figure, layout: ConstrainedLayoutEngine, title: str, share: float) -> None:
    """In a strip of its own, since a legend would be set over a title that the layout places."""
    layout.set(rect=(0, 0, 1, 1 - share))
    heading = figure.suptitle(
        wrapped(title, 0.9 * figure.bbox.width), x=0.01, y=0.99, ha="left", size="medium"
    )
    heading.set_in_layout(False)
    for legend in figure.legends:
        legend.set_bbox_to_anchor((0, 0, 1, 1 - share))


def _thin_x_ticks(axes: Axes) -> None:
    """matplotlib does not look at how long the labels are."""
    low, high = sorted(axes.get_xlim())
    every = np.asarray(axes.get_xticks())
    texts = np.array(axes.xaxis.get_major_formatter().format_ticks(list(every)))
    is_shown = (low <= every) & (every <= high)
    ticks, texts = every[is_shown], texts[is_shown]
    places = axes.get_xaxis_transform().transform(np.column_stack([ticks, np.zeros(len(ticks))]))[:, 0]
    halves = np.array([text_width(text) / 2 for text in texts])
    starts, ends = places - halves, places + halves
    step = next(step for step in count(1) if (starts[::step][1:] - ends[::step][:-1] > FONT_SIZE / 3).all())
    if step > 1:
        axes.set_xticks(ticks[::step], texts[::step])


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
