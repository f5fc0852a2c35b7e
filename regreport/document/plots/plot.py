"""What a plot is before it is drawn: its words, its axes and its marks."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from regreport.document.plots.marks import Mark
from regreport.document.plots.style import FULL_WIDTH, HALF_WIDTH


@dataclass(frozen=True)
class Axis:
    """It spans all the marks. Dates are days since 1970.

    A `share` of 0.05 and a `percent` of 5 are both marked 5%. A `ratio` is on a log axis, and 1.05 is +5%.
    """

    label: str = ""
    scale: Literal["number", "log", "ratio", "date", "year", "share", "percent", "unmarked"] = "number"
    names: Sequence[str] = ()  # of the positions 0, 1, 2, ..., each of which is shown
    marks: Mapping[float, str] | None = None  # ascending places with their own text, of which some are shown
    origin: float = 0  # for dates counted from another day: that day
    includes: Sequence[float] = ()  # values that it spans besides
    limits: tuple[float, float] | None = None  # its exact ends, at which marks are cut off


def sequence_axis(names: Sequence[str], label: str = "", margin: float = 0.6) -> Axis:
    """For rows, periods or runs at 0, 1, 2, ..., of whose names as many are shown as fit."""
    return Axis(label, marks=dict(enumerate(names)), limits=(-margin, len(names) - 1 + margin))


@dataclass(frozen=True)
class Panel:
    x: Axis
    y: Axis
    marks: Sequence[Mark]  # from back to front


@dataclass(frozen=True)
class Plot:
    title: str  # what it shows in this run
    caption: str  # what to look for
    panels: Sequence[Panel]  # several are set side by side, in rows
    height: float = 58  # of a row, in mm
    width: float = FULL_WIDTH

    def grid(self, width: float) -> tuple[int, int]:
        """The rows and columns of panels at this width."""
        count, columns = len(self.panels), 2
        if width > HALF_WIDTH:
            columns = 3 if count in (5, 6, 9) else 4
        return math.ceil(count / columns), min(count, columns)

    def height_at(self, width: float) -> float:
        rows, _ = self.grid(width)
        return rows * self.height
