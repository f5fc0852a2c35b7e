"""Estimates with their intervals."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from regreport.arrays import Floats
from regreport.document.numbers import steady
from regreport.document.plots.marks import REFERENCE, hollow, note
from regreport.document.plots.scales import Scale, name_rows, set_x
from regreport.document.plots.style import BLUE, FONT_SIZE, MUTED
from regreport.results.answer import Size

if TYPE_CHECKING:
    from matplotlib.axes import Axes

AXIS_HEIGHT = 20  # mm
ROW_WITH_NOTE = 2.9 * FONT_SIZE  # points; in a lower row a number would seem to be the next bar's


class Interval(NamedTuple):
    name: str
    estimate: float
    low: float
    high: float
    note: str = ""  # written above the estimate

    @property
    def is_clear(self) -> bool:
        return not self.low <= 0 <= self.high

    @property
    def clarity(self) -> float:
        return steady(abs(self.estimate) / (self.high - self.low))


def size_columns(sizes: Iterable[Size | None]) -> Floats:
    """The estimates, the lower ends and the upper ends. What is unknown is NaN."""
    rows = [(size.estimate, size.ci_low, size.ci_high) if size else (None, None, None) for size in sizes]
    return np.array(rows, dtype=float).T


def forest(axes: "Axes", intervals: Sequence[Interval], scale: Scale) -> None:
    """An interval that excludes zero is blue with a full dot; one that does not is grey with a hollow one."""
    axes.axvline(0, **REFERENCE)
    has_room = axes.bbox.height / len(intervals) >= ROW_WITH_NOTE
    for y, row in enumerate(intervals):
        color = BLUE if row.is_clear else MUTED
        axes.plot([row.low, row.high], [y, y], color=color, linewidth=2, solid_capstyle="butt")
        axes.plot(row.estimate, y, "o", color=color, markersize=6, **hollow(not row.is_clear))
        if row.note and has_room:
            note(axes, row.estimate, y, row.note)
    axes.margins(x=0.08)
    name_rows(axes, [row.name for row in intervals])
    set_x(axes, scale, share=0.6)
