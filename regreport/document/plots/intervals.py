"""Estimates with their intervals, one under another."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from regreport.document.plots.marks import Mark, Markers, Note, Rule, Strokes
from regreport.document.plots.plot import Axis, Panel
from regreport.document.plots.style import BLUE, MUTED


class Interval(NamedTuple):
    name: str
    estimate: float
    low: float
    high: float
    note: str = ""  # written beside the estimate

    @property
    def is_clear(self) -> bool:
        return not self.low <= 0 <= self.high

    @property
    def clarity(self) -> float:
        """Rounded, so that equals keep their order on every machine."""
        return float(f"{abs(self.estimate) / (self.high - self.low):.9g}")


def interval_panel(intervals: Sequence[Interval], axis: Axis, behind: Sequence[Mark] = ()) -> Panel:
    """An interval that excludes zero is blue with a full dot; one that does not is grey with a hollow one."""
    marks: list[Mark] = [*behind, Rule(0, upright=True)]
    for is_clear, colour in ((True, BLUE), (False, MUTED)):
        rows = [(y, *row[1:4]) for y, row in enumerate(intervals) if row.is_clear == is_clear]
        if rows:
            y, estimate, low, high = np.transpose(rows)
            marks.append(Strokes((low, y), (high, y), 1.6, colour=colour))
            marks.append(Markers(estimate, y, hollow=not is_clear, colour=colour))
    marks += [Note(row.estimate, y, row.note) for y, row in enumerate(intervals) if row.note]
    return Panel(replace(axis, includes=[0]), Axis(names=[row.name for row in intervals]), marks)
