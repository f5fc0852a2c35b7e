"""What many plots draw: rows as dots or as a density, bands, reference lines, notes and a legend."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from regreport import conclusion
from regreport.arrays import Booleans, Floats
from regreport.plots.scales import Scale, name_rows, set_x, text_width, wrapped
from regreport.plots.style import BLUE, DARK_AMBER, FONT_SIZE, INK, MUTED, SHADES, WHITE
from regreport.report.numbers import steady
from regreport.results.answer import Size
from regreport.results.plot_data import Cloud, Density

if TYPE_CHECKING:
    from matplotlib.artist import Artist
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure
    from matplotlib.lines import Line2D


Entry = tuple["Artist", str]  # of a legend
Named = Sequence[tuple[str, float, float]]

REFERENCE: dict[str, Any] = {"color": MUTED, "linewidth": 0.8, "linestyle": "--"}  # for axhline and axvline
LEGEND_HANDLE = 3.7 * FONT_SIZE  # points that an entry takes besides its text

AXIS_HEIGHT = 20  # mm
ROW_WITH_NOTE = 2.9 * FONT_SIZE  # points; in a lower row a number would seem to be the next bar's


def scatter(axes: "Axes", cloud: Cloud, faint: bool = False) -> None:
    """The rows of the data. Dots shrink and fade as they crowd, and then give way to their density."""
    size, alpha = dot_style(len(cloud.x))
    color = INK
    if cloud.density:
        _shade(axes, cloud.density)
        size, alpha, color = 1.8, 0.8, SHADES[-1]
    dots(
        axes,
        cloud.x,
        cloud.y,
        cloud.rows,
        markersize=size,
        color=color,
        alpha=0.8 * alpha if faint else alpha,
    )


def dot_style(count: int) -> tuple[float, float]:
    """The diameter in points, and the opacity."""
    if count <= 30:
        return 4.8, 0.85
    return (3.8, 0.6) if count <= 400 else (2.6, 0.4)


def dots(axes: "Axes", x: ArrayLike, y: ArrayLike, rows: ArrayLike | None, **style: Any) -> "Line2D":
    """As `axes.plot(x, y, "o")`. In the HTML, pointing at one gives its number in `rows`."""
    from regreport.plots.artists import Dots

    line = axes.add_line(Dots(x, y, rows, **({"marker": "o", "markeredgewidth": 0} | style)))
    axes.autoscale()
    return line


def _shade(axes: "Axes", density: Density) -> None:
    """The levels are in equal ratios, so that thin regions show beside thick ones."""
    from scipy.ndimage import gaussian_filter

    counts = density.counts
    is_noisy = np.median(counts[counts > 0]) < 4  # small counts give ragged outlines
    smooth = np.pad(gaussian_filter(counts, 2.0 if is_noisy else 0.9, mode="nearest"), 1)
    x, y = (
        np.concatenate([edges[:1], (edges[:-1] + edges[1:]) / 2, edges[-1:]])
        for edges in (density.x_edges, density.y_edges)
    )
    top = 1.001 * smooth.max()
    levels = np.geomspace(min(0.4, top / 10), top, len(SHADES) + 1)
    shading = axes.contourf(x, y, smooth.T, levels, colors=SHADES, zorder=0.8)
    shading.sticky_edges.x.clear()
    shading.sticky_edges.y.clear()


def band(
    axes: "Axes", x: Floats, low: Floats, high: Floats, color: str = BLUE, alpha: float = 0.2
) -> "Artist":
    return axes.fill_between(x, low, high, facecolor=(color, alpha), linewidth=0)


def bars(axes: "Axes", x: ArrayLike, low: ArrayLike, high: ArrayLike, **style: Any) -> "Line2D":
    """As `axes.vlines`, but one path, which is many times as quick to typeset."""
    across, start, end = np.broadcast_arrays(np.atleast_1d(x), low, high)
    heights = np.column_stack([start, end, np.full(len(across), np.nan)])
    return axes.plot(np.repeat(across, 3), heights.ravel(), solid_capstyle="butt", **style)[0]


def note(axes: "Axes", x: float, y: float, text: str, color: str = INK) -> None:
    """Words about one point. Once the figure is laid out, they go wherever there is room beside it."""
    shown = wrapped(text, axes.bbox.width / 2, most_lines=1)
    axes.annotate(shown, (x, y), (0, 0), textcoords="offset points", color=color, zorder=5)


def ring(axes: "Axes", named: Named) -> None:
    """The rows that the text speaks of."""
    if not named:
        return
    _, x, y = zip(*named, strict=True)
    axes.plot(x, y, "o", markersize=9.5, markerfacecolor="none", color=DARK_AMBER, zorder=4, clip_on=False)
    for name, across, up in named:
        note(axes, across, up, name, DARK_AMBER)


def hollow(is_hollow: bool = True) -> dict[str, Any]:
    return {"markerfacecolor": WHITE} if is_hollow else {}


def legend(figure: "Figure", entries: Sequence[Entry]) -> None:
    """Above the plot, in as many columns as fit. Unlike matplotlib's own search, it keeps `_a`."""
    entries = [(handle, label) for handle, label in entries if label]
    if not entries:
        return
    room = figure.bbox.width - FONT_SIZE
    labels = [wrapped(label, room - LEGEND_HANDLE, most_lines=1) for _, label in entries]
    widths = np.array([text_width(label) + LEGEND_HANDLE for label in labels])
    fitting = (
        count
        for count in range(len(labels), 1, -1)
        if sum(column.max() for column in np.array_split(widths, count)) <= room
    )
    handles = [handle for handle, _ in entries]
    figure.legend(handles, labels, loc="upper right", ncols=next(fitting, 1))


class NamedInterval(NamedTuple):
    name: str
    estimate: float
    low: float
    high: float
    note: str = ""  # written above the estimate
    holds: bool | None = None  # where that has been decided by more than the interval

    @property
    def is_clear(self) -> bool:
        if self.holds is not None:
            return self.holds
        return conclusion.is_clear(conclusion.of_interval(self.low, self.high))

    @property
    def clarity(self) -> float:
        return steady(abs(self.estimate) / (self.high - self.low))


def size_columns(sizes: Iterable[Size | None]) -> Floats:
    """The estimates, the lower ends and the upper ends. What is unknown is NaN."""
    rows = [(size.estimate, size.ci_low, size.ci_high) if size else (None, None, None) for size in sizes]
    return np.array(rows, dtype=float).T


def forest(
    axes: "Axes", intervals: Sequence[NamedInterval | str], scale: Scale, marks_zero: bool = True
) -> None:
    """An interval that excludes zero is blue with a full dot; one that does not is grey with a hollow one.

    A text heads the intervals that follow it.
    """
    if marks_zero:
        axes.axvline(0, **REFERENCE)
    has_room = axes.bbox.height / len(intervals) >= ROW_WITH_NOTE
    for y, row in enumerate(intervals):
        if isinstance(row, str):
            continue
        color = BLUE if row.is_clear else MUTED
        axes.plot([row.low, row.high], [y, y], color=color, linewidth=2, solid_capstyle="butt")
        axes.plot(row.estimate, y, "o", color=color, markersize=6, **hollow(not row.is_clear))
        if row.note and has_room:
            note(axes, row.estimate, y, row.note)
    axes.margins(x=0.08)
    share = name_rows(axes, [row if isinstance(row, str) else row.name for row in intervals])
    for row, label in zip(intervals, axes.get_yticklabels(), strict=True):
        if isinstance(row, str):
            label.set_color(BLUE)
    set_x(axes, scale, share)


def before_and_after(axes: "Axes", x: Floats, sizes: Floats, is_before: Booleans, onset: float) -> None:
    """An estimate with its interval for each period, around the `onset` of a change."""
    estimate, low, high = sizes
    axes.axhline(0, **REFERENCE)
    axes.axvline(onset, color=MUTED, linewidth=0.8, linestyle=":")
    for side, color, marker in ((is_before, MUTED, "s"), (~is_before, BLUE, "o")):
        bars(axes, x[side], low[side], high[side], color=color)
        axes.plot(x[side], estimate[side], marker, color=color, markersize=4.5)
