"""How far the rounding of stored decimals can move each column, relative to the column's size.

All amounts are multiples of one stored value's own relative rounding.
"""

from collections import defaultdict
from dataclasses import replace

import numpy as np

from regreport.arrays import Floats
from regreport.formula.algebra import is_whole_power, multiplicands
from regreport.formula.evaluate import Dates, Frame, numbers
from regreport.formula.syntax import Call, Chain, Name, Node, Number, is_condition, names_in, walk
from regreport.model.coding import Coding
from regreport.model.values import stored

_NUDGE = 2.0**-40
_ROWS_TRIED = 1_000


def rounding_sources(coding: Coding, frame: Frame) -> Floats:
    """A row for each rounded quantity. One error in x moves x, x² and x:z together, so they share a row."""
    powers: dict[Node, Floats] = defaultdict(lambda: np.zeros(len(coding.names)))
    for term in coding.terms:
        for factor in term.numeric:
            for part, power in multiplicands(factor.node).items():
                powers[part][term.columns] += power
    rows = [row * magnification(part, frame) for part, row in powers.items() if not _is_exact(part, frame)]
    return np.reshape(rows, (len(rows), len(coding.names)))


def magnification(node: Node, frame: Frame) -> float:
    """At least 1. A small difference of large numbers, or the log of one near 1, has far more."""
    if any(map(is_condition, walk(node))):  # a nudge could tip it
        return 1.0
    some = {name: frame[name][:: len(frame[name]) // _ROWS_TRIED + 1] for name in names_in(node)}
    values, moved = numbers(node, some), 0.0
    for name, series in some.items():
        if not _is_whole(held := np.asarray(stored(series), dtype=float)):
            nudged = held * (1 + _NUDGE)
            changed = replace(series, days=nudged) if isinstance(series, Dates) else nudged
            moved += float(np.nansum(np.abs(numbers(node, some | {name: changed}) - values)))
    size = float(np.abs(values).sum())
    return max(moved / size / _NUDGE, 1.0) if size else 1.0


def _is_exact(node: Node, frame: Frame) -> bool:
    """Whether `precise` gives the expression's true value: whole numbers, and nothing that rounds."""
    for part in walk(node):
        match part:
            case Name() | Number() if not _is_whole(numbers(part, frame)):
                return False
            case Call(function) if function != "I":
                return False
            case Chain(operators) if not (is_whole_power(part) or set(operators) <= {"+", "-", "*"}):
                return False
    return True


def _is_whole(values: Floats) -> bool:
    def whole(part: Floats) -> bool:
        return bool(np.all((part == np.rint(part)) & (np.abs(part) < 1e15)))

    return whole(values.ravel()[:100]) and whole(values)
