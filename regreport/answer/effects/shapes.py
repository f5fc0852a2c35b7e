"""How a variable enters the formula, which decides the sentence that is true of it."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import combinations
from typing import Literal

import numpy as np

from regreport.answer.effects.grid import NumberAxis, ReferenceGrid
from regreport.formula.algebra import Linear, linear_form
from regreport.formula.evaluate import numbers
from regreport.formula.syntax import Call, Chain, Name, Node, Number, Prefix, is_condition, names_in, walk
from regreport.model.factors import Category
from regreport.results.model import LOG_BASES

_KINKED = ("min", "max", "abs")


@dataclass(frozen=True)
class Shape:
    kind: Literal["step", "one_percent", "segment", "local", "complex"]
    knots: tuple[float, ...] = ()  # where the segments meet, inside the data


def shape_along(grid: ReferenceGrid, axis: NumberAxis) -> Shape:
    variable = Name(axis.name)
    coding, _ = grid.coding.involving(axis.variables)
    factors = [factor for factor in coding.factors if axis.name in factor.variables]
    parts = [part for factor in factors for part in walk(factor.node) if axis.name in names_in(part)]
    if any(isinstance(factor, Category) for factor in factors) or any(map(is_condition, parts)):
        return Shape("complex")
    usual = grid.frame([{}], coding.variables)

    def form(node: Node, is_atom: Callable[[Node], bool]) -> Linear | None:
        return linear_form(
            node, lambda part: part == variable or is_atom(part), lambda part: numbers(part, usual).item()
        )

    def unknowns(is_atom: Callable[[Node], bool]) -> set[Node] | None:
        """Those of the variable and the atoms that the model is linear in; None if it is not."""
        forms = [form(factor.node, is_atom) for factor in factors]
        is_squared = any(sum(factor in factors for factor in term.factors) > 1 for term in coding.terms)
        if is_squared or None in forms:
            return None
        return {key for found in forms if found for key in found.weights}

    if unknowns(lambda part: False):
        return Shape("step")
    logs = unknowns(lambda part: _is_log_of_power(part, variable))
    if logs and variable not in logs and not axis.is_date and axis.limits[0] > 0:
        return Shape("one_percent")
    kinks = [part for part in parts if isinstance(part, Call) and part.function in _KINKED]
    if not kinks:
        return Shape("local")
    sides = [[form(side, lambda part: False) for side in _sides(kink)] for kink in kinks]
    if (
        not unknowns(kinks.__contains__)
        or names_in(*kinks) != [axis.name]
        or any(None in kink for kink in sides)
    ):
        return Shape("complex")
    knots = _knots([[side for side in kink if side] for kink in sides], axis)
    return Shape("segment", knots) if knots else Shape("step")


def _sides(kink: Call) -> tuple[Node, ...]:
    return (*kink.operands, Number(0)) if kink.function == "abs" else kink.operands


def _knots(kinks: list[list[Linear]], axis: NumberAxis) -> tuple[float, ...]:
    gaps = (a.plus(b.times(-1)) for sides in kinks for a, b in combinations(sides, 2))
    origin = axis.origin or 0.0
    crossings = [origin - gap.constant / slope for gap in gaps if (slope := sum(gap.weights.values()))]
    return tuple(knot for knot in np.unique(crossings).tolist() if axis.limits[0] < knot < axis.limits[1])


def _is_log_of_power(node: Node, variable: Name) -> bool:
    """log(x), log(x / z) and log(2 * x**3) all move by a constant when x grows by 1%."""
    is_log = isinstance(node, Call) and node.function in LOG_BASES
    return is_log and variable.name in names_in(node) and _is_power(node.operands[0], variable)  # type: ignore[union-attr]


def _is_power(node: Node, variable: Name) -> bool:
    match node:
        case Chain(("*" | "/", *_), operands) | Call("I" | "sqrt", operands) | Prefix("-", operands):
            return all(_is_power(operand, variable) for operand in operands)
        case Chain(("**",), (base, exponent)) if variable.name not in names_in(exponent):
            return _is_power(base, variable)
    return node == variable or variable.name not in names_in(node)
