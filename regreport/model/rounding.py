"""How far the rounding of stored decimals can move each column, and which results it alone could explain.

All amounts are relative to a column's size, in multiples of one stored value's own relative rounding.
"""

from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from regreport.arrays import Floats, Integers
from regreport.engine.summaries import is_whole
from regreport.formula.algebra import is_whole_power, multiplicands
from regreport.formula.evaluate import Frame, numbers
from regreport.formula.syntax import Call, Chain, Name, Node, NumberLiteral, is_condition, names_in, walk
from regreport.model.coding import Coding
from regreport.model.sample import Sample
from regreport.model.values import stored, with_values

_NUDGE = 2.0**-40
_ROWS_TRIED = 1_000
DATA_ROUNDING = 2.0**-48  # relative; covers decimals saved with 15 digits
_COMPENSATED_ROUNDING = 1e-26


@dataclass(frozen=True)
class Rounding:
    columns: Floats  # a row for each rounded quantity: how many times its rounding each column carries
    response: float


async def trace_rounding(coding: Coding, response: Node, sample: Sample) -> Rounding:
    """One error in x moves x, x² and x:z together, so they share a row."""
    powers: dict[Node, Floats] = defaultdict(lambda: np.zeros(len(coding.names)))
    for term in coding.terms:
        for factor in term.numeric:
            for part, power in multiplicands(factor.node).items():
                powers[part][term.columns] += power
    frame = (await sample.excerpt).frame
    rows = [row * _magnification(part, frame) for part, row in powers.items() if not _is_exact(part, sample)]
    return Rounding(np.reshape(rows, (len(rows), len(coding.names))), _magnification(response, frame))


def _magnification(node: Node, frame: Frame) -> float:
    """At least 1. A small difference of large numbers, or the log of one near 1, has far more."""
    if any(map(is_condition, walk(node))):  # a nudge could tip it
        return 1.0
    some = {name: frame[name][:: len(frame[name]) // _ROWS_TRIED + 1] for name in names_in(node)}
    values, moved = numbers(node, some), 0.0
    for name, series in some.items():
        held = np.asarray(stored(series), dtype=float)
        if not is_whole(held):
            changed = with_values(series, held * (1 + _NUDGE))
            moved += float(np.nansum(np.abs(numbers(node, some | {name: changed}) - values)))
    size = float(np.abs(values).sum())
    return max(moved / size / _NUDGE, 1.0) if size else 1.0


def _is_exact(node: Node, sample: Sample) -> bool:
    """Whether `precise` gives the expression's true value: whole numbers, and nothing that rounds."""
    for part in walk(node):
        match part:
            case Name(name) if name in sample.used.numbers and not sample.used.numbers[name].is_whole:
                return False
            case NumberLiteral(value) if not is_whole(np.asarray(value)):
                return False
            case Call(function) if function != "I":
                return False
            case Chain(operators) if not (is_whole_power(part) or set(operators) <= {"+", "-", "*"}):
                return False
    return True


@dataclass(frozen=True, eq=False)
class Noise:
    """How long X·v can be through rounding alone, when its true value is zero."""

    r: Floats  # the triangular factor of X
    sources: Floats  # as in Rounding.columns

    def of_columns(self, columns: Integers) -> "Noise":
        return Noise(self.r[:, columns], self.sources[:, columns])

    def size(self, v: Floats) -> float:
        """Within one source the columns' errors can cancel, as those of a timestamp and its square do."""
        shared, alone = self._parts
        together = np.linalg.norm((shared * v) @ self.r.T, axis=1).sum()
        return float(DATA_ROUNDING * together + np.abs(v) @ alone)

    def explains(self, length: float, v: Floats) -> bool:
        return bool(length <= np.abs(v) @ self._without_cancelling) and length <= self.size(v)

    @cached_property
    def _parts(self) -> tuple[Floats, Floats]:
        """The sources that move several columns, and each column's noise from all the others."""
        is_shared = np.count_nonzero(self.sources, axis=1) > 1
        return self.sources[is_shared], self._per_column(self.sources[~is_shared])

    @cached_property
    def _without_cancelling(self) -> Floats:
        """A bound that costs far less than `size`, and clears most columns."""
        return self._per_column(self.sources)

    def _per_column(self, sources: Floats) -> Floats:
        relative = DATA_ROUNDING * sources.sum(axis=0) + _COMPENSATED_ROUNDING
        return np.asarray(np.linalg.norm(self.r, axis=0) * relative)
