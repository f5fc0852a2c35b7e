"""What can be drawn in a panel. Coordinates are in the axes' own units, and sizes in points.

A mark's `label` stands beside it where there is room, and otherwise in a key above the panel.
"""

from abc import ABC, abstractmethod
from dataclasses import dataclass, field, replace
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from regreport.arrays import Floats
from regreport.document.plots.canvas import Canvas
from regreport.document.plots.density import contours
from regreport.document.plots.style import BLUE, DASHED, INK, MUTED, SHADES, WHITE, Dashes
from regreport.document.plots.vector import Path
from regreport.results.drawings import Band, Cloud

Extent = tuple[ArrayLike, ArrayLike]
Symbol = Literal["circle", "square", "triangle", "diamond"]

_CORNERS: dict[Symbol, list[tuple[float, float]]] = {
    "square": [(-0.45, -0.45), (0.45, -0.45), (0.45, 0.45), (-0.45, 0.45)],
    "triangle": [(0, -0.65), (0.6, 0.45), (-0.6, 0.45)],
    "diamond": [(0, -0.65), (0.65, 0), (0, 0.65), (-0.65, 0)],
}
_PEN_UP = (np.nan, np.nan)


@dataclass(frozen=True, kw_only=True)
class Mark(ABC):
    colour: str = BLUE
    label: str = ""
    spanned: bool = True  # whether the axes stretch to hold it

    @abstractmethod
    def extent(self) -> Extent:
        """The values of x and of y that it covers."""

    @abstractmethod
    def draw(self, canvas: Canvas) -> None: ...

    def sample(self) -> "Mark":
        """How it looks in a key, on axes that run from 0 to 1."""
        return Markers(0.5, 0.5, colour=self.colour)

    def right_end(self) -> float | None:
        """The y at which a label to the right of the panel would name it, if one can."""
        return None

    def top_end(self) -> float | None:
        """The x at which a label above the panel would name it, if one can."""
        return None


@dataclass(frozen=True)
class Points(Mark):
    """The rows of the data. Dots shrink and fade as they crowd."""

    cloud: Cloud
    faint: bool = False

    def extent(self) -> Extent:
        return self.cloud.x, self.cloud.y

    def draw(self, canvas: Canvas) -> None:
        cloud, colour = self.cloud, INK
        if cloud.density:
            diameter, opacity, colour = 1.6, 0.8, SHADES[-1]
            x_edges, y_edges = canvas.x.place(cloud.density.x_edges), canvas.y.place(cloud.density.y_edges)
            outlines = contours(cloud.density.counts, x_edges, y_edges, len(SHADES))
            canvas.shapes += [Path(*shaded, clip=canvas.box) for shaded in zip(outlines, SHADES, strict=True)]
        elif len(cloud.x) <= 30:
            diameter, opacity = 4.2, 0.85
        elif len(cloud.x) <= 400:
            diameter, opacity = 3.0, 0.55
        else:
            diameter, opacity = 2.2, 0.4
        opacity = opacity / 2 if self.faint else opacity
        canvas.dots(canvas.place(cloud.x, cloud.y), diameter, colour, opacity, cloud.rows)


@dataclass(frozen=True)
class Markers(Mark):
    """A few points that matter one by one, such as estimates."""

    x: ArrayLike
    y: ArrayLike
    symbol: Symbol = "circle"
    size: float = 4.6
    hollow: bool = False
    rows: ArrayLike | None = None  # their row numbers

    def extent(self) -> Extent:
        return self.x, self.y

    def draw(self, canvas: Canvas) -> None:
        centres = canvas.place(self.x, self.y)
        self._stamp(canvas, centres, self.size + 1.2, WHITE, None)
        self._stamp(canvas, centres, self.size, self.colour, self.rows)
        if self.hollow:
            self._stamp(canvas, centres, self.size - 2, WHITE, self.rows)

    def _stamp(
        self, canvas: Canvas, centres: Floats, size: float, colour: str, rows: ArrayLike | None
    ) -> None:
        if self.symbol == "circle":
            canvas.dots(centres, size, colour, rows=rows)
            return
        corners = size * np.array([*_CORNERS[self.symbol], _PEN_UP])
        canvas.area((centres[:, None] + corners).reshape(-1, 2), colour, 1)
        canvas.ink.append(centres)
        if rows is not None:
            canvas.dots(centres, size / 2, colour, rows=rows)

    def sample(self) -> Mark:
        return replace(self, x=0.5, y=0.5, rows=None)


@dataclass(frozen=True)
class Curve(Mark):
    x: ArrayLike
    y: ArrayLike  # NaN leaves a gap
    width: float = 1.4
    dashes: Dashes = ()

    def extent(self) -> Extent:
        return self.x, self.y

    def draw(self, canvas: Canvas) -> None:
        canvas.line(canvas.place(self.x, self.y), self.colour, self.width, self.dashes)

    def sample(self) -> Mark:
        return replace(self, x=(0, 1), y=0.5)

    def right_end(self) -> float | None:
        x, y = np.broadcast_arrays(np.asarray(self.x, float), np.asarray(self.y, float))
        is_known = np.isfinite(y)
        return float(y[is_known][x[is_known].argmax()]) if is_known.any() else None


@dataclass(frozen=True)
class Area(Mark):
    """The inside of an outline."""

    x: ArrayLike
    y: ArrayLike
    opacity: float = 0.18

    def extent(self) -> Extent:
        return self.x, self.y

    def draw(self, canvas: Canvas) -> None:
        canvas.area(canvas.place(self.x, self.y), self.colour, self.opacity)

    def sample(self) -> Mark:
        return replace(self, x=(0, 1, 1, 0), y=(0.15, 0.15, 0.85, 0.85))


def ribbon(x: Floats, band: Band, colour: str = BLUE, opacity: float = 0.18, spanned: bool = True) -> Area:
    """The area of a band, in pieces if it has gaps."""
    known = np.flatnonzero(np.isfinite(band.low + band.high))
    pieces = np.split(known, np.flatnonzero(np.diff(known) > 1) + 1)
    xs = np.concatenate([[*x[piece], *x[piece][::-1], np.nan] for piece in pieces])
    ys = np.concatenate([[*band.low[piece], *band.high[piece][::-1], np.nan] for piece in pieces])
    return Area(xs, ys, opacity, colour=colour, spanned=spanned)


@dataclass(frozen=True)
class Strokes(Mark):
    """Straight strokes from each (x, y) of `starts` to that of `ends`, such as intervals."""

    starts: Extent
    ends: Extent
    width: float = 1.4
    shift: float = 0  # to the right, so that strokes at one x can stand side by side
    stretch: float = 1  # draws each that many times as long

    def extent(self) -> Extent:
        return np.append(self.starts[0], self.ends[0]), np.append(self.starts[1], self.ends[1])

    def draw(self, canvas: Canvas) -> None:
        starts, ends = np.broadcast_arrays(canvas.place(*self.starts), canvas.place(*self.ends))
        ends = starts + self.stretch * (ends - starts)
        points = np.stack([starts, ends, np.full_like(starts, np.nan)], axis=1).reshape(-1, 2)
        canvas.line(points + np.array([self.shift, 0]), self.colour, self.width)

    def sample(self) -> Mark:
        return Curve((0.15, 0.85), 0.5, self.width, colour=self.colour)


@dataclass(frozen=True)
class Rule(Mark):
    """A line across the whole panel: level at a y, or upright at an x."""

    value: float
    upright: bool = False
    width: float = 0.7
    dashes: Dashes = DASHED
    colour: str = field(default=MUTED, kw_only=True)

    def extent(self) -> Extent:
        return (self.value, ()) if self.upright else ((), self.value)

    def draw(self, canvas: Canvas) -> None:
        if self.upright:
            ends = canvas.place(self.value, (canvas.y.low, canvas.y.high))
        else:
            ends = canvas.place((canvas.x.low, canvas.x.high), self.value)
        canvas.line(ends, self.colour, self.width, self.dashes)

    def sample(self) -> Mark:
        return replace(self, value=0.5, upright=False)

    def right_end(self) -> float | None:
        return None if self.upright else self.value

    def top_end(self) -> float | None:
        return self.value if self.upright else None


@dataclass(frozen=True)
class Note(Mark):
    """Words about one point. They go wherever there is room beside it, or are left out."""

    x: float
    y: float
    text: str
    ringed: bool = False
    colour: str = field(default=INK, kw_only=True)

    def extent(self) -> Extent:
        return self.x, self.y

    def draw(self, canvas: Canvas) -> None:
        if self.ringed:
            turn = np.linspace(0, 2 * np.pi, 25)
            ring = canvas.place(self.x, self.y) + 3.6 * np.column_stack([np.cos(turn), np.sin(turn)])
            canvas.line(ring, self.colour, 0.8)
