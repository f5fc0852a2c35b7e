"""How a variable enters the formula, which decides the sentence that is true of it."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import combinations
from typing import Literal

from regreport.answer.effects.grid import NumberAxis, ReferenceGrid
from regreport.formula.algebra import Linear, linear_form
from regreport.formula.calendar import PARTS
from regreport.formula.evaluate import Frame, numbers
from regreport.formula.syntax import Call, Chain, Name, Node, Number, Prefix, is_condition, names_in, walk
from regreport.model.factors import Category, Factor
from regreport.results.model import LOG_BASES

_KINKED = ("min", "max", "abs")


@dataclass(frozen=True)
class Shape:
    kind: Literal["step", "one_percent", "segment", "local", "complex"]
    knots: tuple[float, ...] = ()  # where the segments meet, inside the data


@dataclass(frozen=True)
class _Dependence:
    """The factors that hold one variable, with every other variable at its usual value."""

    variable: Name
    factors: list[Factor]
    usual: Frame
    multiplies_itself: bool  # some term has two of these factors

    def as_sum(self, node: Node, is_unknown: Callable[[Node], bool] | None = None) -> Linear | None:
        """As a weighted sum of the variable and of other unknowns, if it is one."""

        def is_summand(part: Node) -> bool:
            return part == self.variable or (is_unknown is not None and is_unknown(part))

        return linear_form(node, is_summand, lambda part: numbers(part, self.usual).item())

    def linear_in(self, is_unknown: Callable[[Node], bool] | None = None) -> set[Node]:
        """The summands of all the factors. Empty unless the model is linear in them."""
        sums = [self.as_sum(factor.node, is_unknown) for factor in self.factors]
        if self.multiplies_itself or None in sums:
            return set()
        return {summand for each in filter(None, sums) for summand in each.weights}


def shape_along(grid: ReferenceGrid, axis: NumberAxis) -> Shape:
    variable = Name(axis.name)
    coding, _ = grid.coding.involving(axis.variables)
    factors = [factor for factor in coding.factors if axis.name in factor.variables]
    parts = [part for factor in factors for part in walk(factor.node) if axis.name in names_in(part)]
    if any(isinstance(factor, Category) for factor in factors) or any(map(_jumps, parts)):
        return Shape("complex")

    multiplies_itself = any(len(set(term.factors).intersection(factors)) > 1 for term in coding.terms)
    dependence = _Dependence(variable, factors, grid.frame([{}], coding.variables), multiplies_itself)
    if dependence.linear_in():
        return Shape("step")
    logarithms = dependence.linear_in(lambda part: _is_log_of_power(part, variable))
    if logarithms and variable not in logarithms and not axis.is_date and axis.limits[0] > 0:
        return Shape("one_percent")
    kinks = [part for part in parts if isinstance(part, Call) and part.function in _KINKED]
    return _broken_line(dependence, kinks, axis) if kinks else Shape("local")


def _jumps(node: Node) -> bool:
    return is_condition(node) or (isinstance(node, Call) and node.function in PARTS)


def _broken_line(dependence: _Dependence, kinks: list[Call], axis: NumberAxis) -> Shape:
    if not dependence.linear_in(lambda part: part in kinks) or names_in(*kinks) != [axis.name]:
        return Shape("complex")
    crossings: set[float] = set()
    for kink in kinks:
        lines = [dependence.as_sum(side) for side in _sides(kink)]
        if None in lines:
            return Shape("complex")
        crossings.update(_crossings(list(filter(None, lines)), axis.origin or 0.0))
    low, high = axis.limits
    knots = tuple(sorted(crossing for crossing in crossings if low < crossing < high))
    return Shape("segment", knots) if knots else Shape("step")


def _sides(kink: Call) -> tuple[Node, ...]:
    return (*kink.operands, Number(0)) if kink.function == "abs" else kink.operands


def _crossings(lines: list[Linear], origin: float) -> Iterator[float]:
    for one, other in combinations(lines, 2):
        gap = one.plus(other.times(-1))
        slope = sum(gap.weights.values())
        if slope:
            yield origin - gap.constant / slope


def _is_log_of_power(node: Node, variable: Name) -> bool:
    """log(x), log(x / z) and log(2 * x**3) all move by a constant when x grows by 1%."""
    if not isinstance(node, Call) or node.function not in LOG_BASES:
        return False
    return variable.name in names_in(node) and _is_power(node.operands[0], variable)


def _is_power(node: Node, variable: Name) -> bool:
    match node:
        case Chain(("*" | "/", *_), operands) | Call("I" | "sqrt", operands) | Prefix("-", operands):
            return all(_is_power(operand, variable) for operand in operands)
        case Chain(("**",), (base, exponent)) if variable.name not in names_in(exponent):
            return _is_power(base, variable)
    return node == variable or variable.name not in names_in(node)
