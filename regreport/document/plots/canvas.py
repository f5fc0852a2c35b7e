"""One panel's drawing area: where values go, and the shapes drawn so far. Lengths are in points."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import ArrayLike

from regreport.arrays import Floats
from regreport.document.plots.style import Dashes
from regreport.document.plots.vector import Box, Dots, Path, Shape

# Round values often fall exactly between two printed places, where their last bit would decide which.
TIE_BREAK = 0.00123
FAR = 5000.0  # a viewer may fail on coordinates much farther off the page


@dataclass(frozen=True)
class Scale:
    """The values `low` and `high` go to the places `start` and `end`."""

    low: float
    high: float
    is_log: bool
    start: float = 0
    end: float = 1

    def place(self, values: ArrayLike) -> Floats:
        """On a log axis, what is not positive lies far beyond the low end."""
        ends, numbers = np.array([self.low, self.high]), np.asarray(values, float)
        if self.is_log:
            ends, numbers = np.log(ends), np.log(np.maximum(numbers, 1e-300))
        shares = (numbers - ends[0]) / (ends[1] - ends[0])
        return np.clip(self.start + shares * (self.end - self.start) + TIE_BREAK, -FAR, FAR)


@dataclass
class Canvas:
    x: Scale
    y: Scale
    shapes: list[Shape] = field(default_factory=list)
    ink: list[Floats] = field(default_factory=list)  # (x, y) along lines and of dots, which words keep off

    @property
    def box(self) -> Box:
        left, right = sorted((self.x.start, self.x.end))
        top, bottom = sorted((self.y.start, self.y.end))
        return Box(left, top, right, bottom)

    def place(self, x: ArrayLike, y: ArrayLike) -> Floats:
        """A row (x, y) for each point."""
        return np.column_stack(np.broadcast_arrays(self.x.place(x), self.y.place(y)))

    def line(self, points: Floats, colour: str, width: float, dashes: Dashes = ()) -> None:
        """A point of NaN lifts the pen."""
        if outline := trace(points):
            self.shapes.append(Path(outline, colour, 1, width, dashes, self._clip_for(points)))
            along = np.linspace(points[:-1], points[1:], 3 if len(points) > 40 else 60)
            self.ink.append(along.reshape(-1, 2))

    def area(self, points: Floats, colour: str, opacity: float) -> None:
        if outline := trace(points):
            self.shapes.append(Path(outline, colour, opacity, clip=self._clip_for(points)))

    def dots(
        self, points: Floats, diameter: float, colour: str, opacity: float = 1, rows: ArrayLike | None = None
    ) -> None:
        is_known = np.isfinite(points).all(axis=1)
        if is_known.any():
            numbers = None if rows is None else np.asarray(rows)[is_known].tolist()
            self.shapes.append(Dots(points[is_known].tolist(), diameter, colour, opacity, numbers))
            self.ink.append(points)

    def _clip_for(self, points: Floats) -> Box | None:
        left, top, right, bottom = self.box.padded(3, 3)
        is_outside = (points < (left, top)) | (points > (right, bottom))
        return self.box if is_outside.any() else None


def trace(points: Floats | Sequence[Sequence[float]]) -> str:
    """SVG path data through the points, starting afresh after each NaN."""
    steps, command = [], "M"
    for x, y in np.asarray(points).tolist():
        if math.isnan(x) or math.isnan(y):
            command = "M"
        else:
            steps.append(f"{command}{x:.1f} {y:.1f}")
            command = "L"
    return "".join(steps)
