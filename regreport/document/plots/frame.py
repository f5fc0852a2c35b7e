"""Everything around the marks of a plot: scales, titles, key and names. Lengths are in points.

Margins come from the measured text, at a small part of the cost of matplotlib's layout engines.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import product
from os.path import commonprefix

import matplotlib
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.transforms import Affine2D, Bbox

from regreport.document.plots import lettering
from regreport.document.plots.canvas import UNITS_PER_POINT, Recorder
from regreport.document.plots.plot import DARK_AMBER, GRID, INK, MUTED, RULE, SMALL, TITLE, Axis, Key, Plot
from regreport.document.plots.ticks import Ticks, ticks
from regreport.document.plots.vector import UNITS_PER_INCH, UNITS_PER_MM, VectorImage

LINE = 12
GAP = 4
SWATCH = 3.8 * SMALL  # a key's sample, with the space on both sides of it
STYLE = {
    "font.size": SMALL,
    "text.color": MUTED,
    "text.parse_math": False,
    "lines.linewidth": 1.3,
    "lines.markeredgewidth": 0,
    "patch.linewidth": 0,
    "axes.xmargin": 0.04,
    "axes.ymargin": 0.07,
    "legend.frameon": False,
    "legend.borderpad": 0,
    "legend.borderaxespad": 0,
    "legend.handlelength": 2.2,
    "legend.handletextpad": 0.5,
}


@contextmanager
def house_style() -> Iterator[None]:
    """Ours alone, whatever a matplotlibrc or a notebook has set; theirs is restored afterwards."""
    with matplotlib.rc_context():
        matplotlib.rcdefaults()
        matplotlib.rcParams.update(STYLE)  # type: ignore[arg-type]
        yield


def vector_image(plot: Plot, width_mm: float) -> VectorImage:
    size = round(width_mm * UNITS_PER_MM), round(plot.size[1] * UNITS_PER_MM)
    frame = _Frame(size[0] / UNITS_PER_POINT, size[1] / UNITS_PER_POINT)
    key = plot.paint(frame.axes)
    frame.surround(plot.x, plot.y, key or [])
    frame.name(plot.named)
    recorder = Recorder()
    frame.figure.draw(recorder)
    return VectorImage(*size, recorder.shapes)


class _Frame:
    def __init__(self, width: float, height: float) -> None:
        self.width, self.height = width, height
        self.figure = Figure((width / 72, height / 72), dpi=UNITS_PER_INCH, frameon=False)
        self.axes: Axes = self.figure.add_axes((0, 0, 1, 1))
        self.axes.set_axis_off()  # its ticks would take longer to make than all the rest
        self.points = Affine2D().scale(UNITS_PER_POINT)

    def surround(self, x: Axis, y: Axis, key: Key) -> None:
        if x.names:
            self.axes.set_xlim(-0.6, len(x.names) - 0.4)
        if y.names:
            self.axes.set_ylim(len(y.names) - 0.4, -0.6)  # the first at the top
        self.axes.set(xlim=self.axes.get_xlim(), ylim=self.axes.get_ylim(), autoscale_on=False)
        top = self._head(y.label, key)
        y_ticks = self._y_ticks(y)
        left = max((lettering.width(text, SMALL) + GAP for _, text in y_ticks), default=0) + 1
        area = Bbox.from_extents(left, SMALL + 2 * GAP + LINE, self.width - 2, top)
        self.axes.set_position(area.transformed(self.points - self.figure.transFigure))
        self._mark_y(y_ticks, area)
        self._mark_x(self._x_ticks(x, area.width), area)
        title = lettering.shortened(x.label, TITLE, self.width)
        half = lettering.width(title, TITLE) / 2
        self._write(title, min((area.x0 + area.x1) / 2, self.width - half) - half, 3, size=TITLE, color=INK)

    def _head(self, title: str, key: Key) -> float:
        """The y title, set level so that it has room, and the key. Returns the height left beneath."""
        title = lettering.shortened(title, TITLE, self.width)
        self._write(title, 0, self.height - TITLE, size=TITLE, color=INK)
        labels = [lettering.shortened(label, SMALL, self.width - SWATCH) for _, label in key]
        widths = [lettering.width(label, SMALL) + SWATCH for label in labels]
        x, top = self.width - sum(widths) + GAP, self.height
        if x < lettering.width(title, TITLE) + LINE and key:  # no room beside the title
            x, top = 0, top - LINE
        for (artist, _), label, width in zip(key, labels, widths, strict=True):
            if x and x + width > self.width + 2 * GAP:
                x, top = 0, top - LINE
            self.figure.legend(
                [artist], [label], loc="upper left", bbox_to_anchor=(x, top - 2), bbox_transform=self.points
            )
            x += width
        return top - LINE - GAP

    def _y_ticks(self, axis: Axis) -> Ticks:
        if axis.names:
            return _named(axis.names, 0.42 * self.width)
        return ticks(axis, *self.axes.get_ylim(), most=7)

    def _x_ticks(self, axis: Axis, room: float) -> Ticks:
        """As many as fit side by side."""
        low, high = self.axes.get_xlim()
        if axis.names:
            return _named(axis.names, room / (high - low) - GAP)
        for most in range(min(10, max(6, int(room // 27))), 0, -1):
            marks = ticks(axis, low, high, most)
            widest = max((lettering.width(text, SMALL) for _, text in marks), default=0)
            if len(marks) < 2 or widest + 2 * GAP < room * (marks[1][0] - marks[0][0]) / (high - low):
                break
        return marks

    def _mark_y(self, marks: Ticks, area: Bbox) -> None:
        heights = [self._place(self.axes.get_xlim()[0], value)[1] for value, _ in marks]
        self._rule([(area.x0, y, area.x1, y) for y in heights], GRID)
        for y, (_, text) in zip(heights, marks, strict=True):
            self._write(text, area.x0 - GAP - lettering.width(text, SMALL), y - 0.36 * SMALL)

    def _mark_x(self, marks: Ticks, area: Bbox) -> None:
        places = [self._place(value, self.axes.get_ylim()[0])[0] for value, _ in marks]
        floor = area.y0
        self._rule([(area.x0, floor, area.x1, floor), *((x, floor, x, floor - 2.5) for x in places)], RULE)
        for x, (_, text) in zip(places, marks, strict=True):
            length = lettering.width(text, SMALL)
            self._write(text, max(0, min(x - length / 2, self.width - length)), floor - GAP - SMALL)

    def name(self, rows: Sequence[tuple[str, float, float]]) -> None:
        """Ring each row, and write its name at whichever corner is free."""
        if not rows:
            return
        _, xs, ys = zip(*rows, strict=True)
        self.axes.plot(xs, ys, "o", ms=6.5, mfc="none", mec=DARK_AMBER, mew=0.8, zorder=4)
        area = self.axes.bbox.transformed(self.points.inverted())
        centres = [self._place(x, y) for _, x, y in rows]
        taken = [Bbox.from_bounds(x - 3, y - 3, 6, 6) for x, y in centres]
        for (name, _, _), (x, y) in zip(rows, centres, strict=True):
            text = lettering.shortened(name, SMALL, 0.3 * self.width)
            length = lettering.width(text, SMALL)
            for bottom, start in product((y + 1, y - 1 - SMALL), (x + 4, x - 4 - length)):
                box = Bbox.from_bounds(start, bottom, length, SMALL)
                inside = area.contains(box.x0, box.y0) and area.padded(GAP).contains(box.x1, box.y1)
                if inside and not box.count_overlaps(taken):
                    self._write(text, start, bottom + 1, color=DARK_AMBER)
                    taken.append(box)
                    break

    def _place(self, x: float, y: float) -> tuple[float, float]:
        across, up = self.axes.transData.transform((x, y)) / UNITS_PER_POINT
        return across, up

    def _rule(self, segments: list[tuple[float, float, float, float]], colour: str) -> None:
        gap = float("nan")
        xs = [x for x0, _, x1, _ in segments for x in (x0, x1, gap)]
        ys = [y for _, y0, _, y1 in segments for y in (y0, y1, gap)]
        self.axes.plot(xs, ys, color=colour, linewidth=0.5, transform=self.points, clip_on=False, zorder=0)

    def _write(self, text: str, x: float, baseline: float, **style: object) -> None:
        self.figure.text(x, baseline, text, transform=self.points, **style)  # type: ignore[arg-type]


def _named(names: Sequence[str], room: float) -> Ticks:
    shown = [lettering.shortened(name, SMALL, room) for name in names]
    if len(set(shown)) < len(names) and (shared := len(commonprefix(names))):  # noqa: RUF071
        shown = [lettering.shortened(f"…{name[shared:]}", SMALL, room) for name in names]
    return list(enumerate(shown))
