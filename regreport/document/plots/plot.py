"""What a plot is before it is drawn, and the sizes and colours that all plots share."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

if TYPE_CHECKING:
    from matplotlib.artist import Artist
    from matplotlib.axes import Axes

FULL_WIDTH, HALF_WIDTH = 170, 82  # mm
WIDE, HALF = (FULL_WIDTH, 62.0), (HALF_WIDTH, 54.0)
TITLE, SMALL = 8, 7.5  # font sizes, in points

# Blue and amber differ in lightness as well as in hue, for grey print and colour blindness.
INK, MUTED, RULE, GRID = "#1c2430", "#5b6573", "#aab2bd", "#e7eaee"
BLUE, AMBER, DARK_AMBER = "#1f5a8c", "#d98a1c", "#9a5b00"

Key = list[tuple["Artist", str]]  # the marks to explain above the plot


@dataclass(frozen=True)
class Axis:
    """Dates are days since 1970; on a `log10` axis the marks are placed at their logarithms."""

    label: str
    scale: Literal["number", "date", "log10", "unmarked"] = "number"
    names: Sequence[str] | None = None  # of the positions 0, 1, 2, ...
    marks: Mapping[float, str] | None = None  # ascending places with their own text, of which some are shown
    origin: float = 0  # for dates counted from another day: that day


@dataclass(frozen=True)
class Plot:
    alt: str
    caption: str
    size: tuple[float, float]
    x: Axis
    y: Axis
    paint: Callable[["Axes"], Key | None]
    named: Sequence[tuple[str, float, float]] = ()  # points to ring and label
