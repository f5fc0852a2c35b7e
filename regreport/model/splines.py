"""The natural cubic spline, with the knots and the very columns of R's splines::ns."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from regreport.arrays import Floats

_DEGREE = 3


@dataclass(frozen=True)
class NaturalSpline:
    knots: tuple[float, ...]  # the two ends and those between, rising

    @property
    def width(self) -> int:
        return len(self.knots) - 1

    def columns(self, x: Floats) -> Floats:
        """They go on as straight lines beyond the ends."""
        scaled = (x - self.knots[0]) / (self.knots[-1] - self.knots[0])
        inside = scaled.clip(0, 1)
        columns = self._curves(inside)
        beyond = np.flatnonzero(scaled != inside)
        columns[beyond] += (scaled - inside)[beyond, None] * self._curves(inside[beyond], nu=1)
        return np.asarray(columns)

    @cached_property
    def _curves(self) -> Any:
        """From 0 to 1: the mixtures of B-splines that start at zero and do not bend at the ends."""
        from scipy.interpolate import BSpline

        scaled = (np.array(self.knots) - self.knots[0]) / (self.knots[-1] - self.knots[0])
        knots = np.pad(scaled, _DEGREE, mode="edge")
        all_but_first = np.eye(len(knots) - _DEGREE - 1)[:, 1:]
        bends = BSpline(knots, all_but_first, _DEGREE)([0.0, 1.0], nu=2) + 0.0
        straight = np.linalg.qr(bends.T, mode="complete").Q[:, 2:]
        return BSpline(knots, all_but_first @ straight, _DEGREE)
