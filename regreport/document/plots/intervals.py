"""Estimates with their intervals, as marks."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from regreport.arrays import Floats
from regreport.document.numbers import steady
from regreport.document.plots.marks import Mark, Markers, Note, Rule, Strokes
from regreport.document.plots.plot import Axis, Panel
from regreport.document.plots.style import BLUE, MUTED
from regreport.results.answer import Size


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
        return steady(abs(self.estimate) / (self.high - self.low))


def size_columns(sizes: Iterable[Size | None]) -> Floats:
    """The estimates, the lower ends and the upper ends. What is unknown is NaN."""
    rows = [(size.estimate, size.ci_low, size.ci_high) if size else (None, None, None) for size in sizes]
    return np.array(rows, dtype=float).T


def upright_bars(x: Floats, low: Floats, high: Floats, colour: str = BLUE) -> Strokes:
    """For those that have an interval."""
    known = np.isfinite(low + high)
    return Strokes((x[known], low[known]), (x[known], high[known]), colour=colour)


def interval_panel(intervals: Sequence[Interval], axis: Axis, behind: Sequence[Mark] = ()) -> Panel:
    """An interval that excludes zero is blue with a full dot; one that does not is grey with a hollow one."""
    marks: list[Mark] = [*behind, Rule(0, upright=True)]
    for is_clear, colour in ((True, BLUE), (False, MUTED)):
        rows = [(y, row) for y, row in enumerate(intervals) if row.is_clear == is_clear]
        if rows:
            y, estimate, low, high = np.transpose([(y, row.estimate, row.low, row.high) for y, row in rows])
            marks.append(Strokes((low, y), (high, y), 1.6, colour=colour))
            marks.append(Markers(estimate, y, hollow=not is_clear, colour=colour))
    marks += [Note(row.estimate, y, row.note) for y, row in enumerate(intervals) if row.note]
    return Panel(replace(axis, includes=[0]), Axis(names=[row.name for row in intervals]), marks)
