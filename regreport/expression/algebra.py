"""What the shape of an expression says: is it linear, and with which coefficients?"""

from collections.abc import Callable
from dataclasses import dataclass, field

from regreport.expression.syntax import Call, Chain, Node, Prefix, walk


@dataclass(frozen=True)
class Linear:
    """constant + Σ weight × unknown"""

    constant: float = 0.0
    weights: dict[Node, float] = field(default_factory=dict)

    def plus(self, other: "Linear") -> "Linear":
        summed = {unknown: self.weights.get(unknown, 0) + weight for unknown, weight in other.weights.items()}
        return Linear(self.constant + other.constant, self.weights | summed)

    def times(self, factor: float) -> "Linear":
        return Linear(self.constant * factor, {unknown: w * factor for unknown, w in self.weights.items()})


def linear_form(
    node: Node, is_unknown: Callable[[Node], bool], value_of: Callable[[Node], float]
) -> Linear | None:
    """None if `node` is not linear in its unknowns. `value_of` gives the parts that hold none."""
    if is_unknown(node):
        return Linear(weights={node: 1.0})
    if not any(map(is_unknown, walk(node))):
        return Linear(value_of(node))
    match node:
        case Call("I", operands):
            operators: tuple[str, ...] = ()
        case Prefix("-", (operand,)):
            inner = linear_form(operand, is_unknown, value_of)
            return inner and inner.times(-1)
        case Chain(operators, operands):
            pass
        case _:
            return None
    total, *rest = (linear_form(operand, is_unknown, value_of) for operand in operands)
    for operator, part in zip(operators, rest, strict=True):
        total = total and part and _combine(total, operator, part)
    return total


def _combine(left: Linear, operator: str, right: Linear) -> Linear | None:
    match operator:
        case "+" | "-":
            return left.plus(right if operator == "+" else right.times(-1))
        case "*" if not left.weights:
            return right.times(left.constant)
        case "*" if not right.weights:
            return left.times(right.constant)
        case "/" if not right.weights and right.constant:
            return left.times(1 / right.constant)
    return None
