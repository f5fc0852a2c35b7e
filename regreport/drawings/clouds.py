"""Any number of points, reduced to what a plot can show."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from regreport.answer.response import split_transform
from regreport.arrays import Floats, Integers
from regreport.model.study import Study
from regreport.results.drawings import Cloud, Density
from regreport.results.model import LOG_BASES

MAX_POINTS = 2_000
MAX_STRAGGLERS = 600
LOG_RATIO = 50  # of the largest value to the smallest, from which a log axis is considered
_BINS = (120, 80)
_CHUNK = 65_536


@dataclass(frozen=True)
class RowMarks:
    numbers: Integers  # of every row, in the file
    named: Mapping[int, str]  # by position: the few rows that findings speak of


def has_log_response(study: Study) -> bool:
    return split_transform(study.design.response)[0] in LOG_BASES


def spans_decades(values: Floats) -> bool:
    """Whether the values would pile up at the low end of an even axis, and spread out on a log axis."""
    low, high = float(values.min()), float(values.max())
    if low <= 0 or high < LOG_RATIO * low:
        return False
    centre_if_even = (values.mean() - low) / (high - low)
    centre_if_log = (np.log(values).mean() - np.log(low)) / np.log(high / low)
    return bool(centre_if_even < 0.3 and centre_if_log < 0.65)


def cloud(x: Floats, y: Floats, marks: RowMarks, log_x: bool = False, log_y: bool = False) -> Cloud:
    named = [(name, float(x[row]), float(y[row])) for row, name in marks.named.items()]
    if len(x) <= MAX_POINTS:
        return Cloud(x, y, None, named, marks.numbers, log_x, log_y)
    across, up = Bins.over(x, _BINS[0], log_x), Bins.over(y, _BINS[1], log_y)
    cells = np.empty(len(x), dtype=np.int16)
    counts = np.zeros(across.count * up.count)
    for start in range(0, len(x), _CHUNK):
        rows = slice(start, start + _CHUNK)
        cells[rows] = across.of(x[rows]) * up.count + up.of(y[rows])
        counts += np.bincount(cells[rows], minlength=len(counts))
    extremes = [x.argmin(), x.argmax(), y.argmin(), y.argmax()]
    shown = np.union1d(_stragglers(x, y, np.flatnonzero((counts <= 2)[cells])), extremes)
    density = Density(counts.reshape(_BINS), across.edges, up.edges)
    return Cloud(x[shown], y[shown], density, named, marks.numbers[shown], log_x, log_y)


def _stragglers(x: Floats, y: Floats, rows: Integers) -> Integers:
    """Of the rows in nearly empty cells, those farthest out."""
    if len(rows) <= MAX_STRAGGLERS:
        return rows
    distance = sum(((values - values.mean()) / (values.std() or 1)) ** 2 for values in (x[rows], y[rows]))
    return rows[np.argsort(-distance, kind="stable")[:MAX_STRAGGLERS]]


@dataclass(frozen=True)
class Bins:
    """Equal steps along an axis. `start` and `end` are places on it: logarithms, if it is a log axis."""

    start: float
    end: float
    count: int
    is_log: bool

    @classmethod
    def over(cls, values: Floats, count: int, is_log: bool) -> "Bins":
        ends = np.array([values.min(), values.max()])
        start, end = (np.log(ends) if is_log else ends).tolist()
        margin = 0.0 if end - start > 1e-13 * abs(end) else max(abs(end), 1) / 100
        return cls(start - margin, end + margin, count, is_log)

    @property
    def edges(self) -> Floats:
        return self.values_at(np.linspace(0, 1, self.count + 1))

    def shares(self, values: Floats) -> Floats:
        """How far along the axis each value lies, from 0 to 1."""
        places = np.log(values) if self.is_log else values
        return (places - self.start) / (self.end - self.start)

    def values_at(self, shares: Floats) -> Floats:
        places = self.start + shares * (self.end - self.start)
        return np.exp(places) if self.is_log else places

    def of(self, values: Floats) -> Integers:
        return np.minimum((self.shares(values) * self.count).astype(np.intp), self.count - 1)
