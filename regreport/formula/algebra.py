"""What the shape of an expression says: is it a sum or a product, and of what?"""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass, field
from itertools import chain

from regreport.formula.syntax import Call, Chain, Node, NumberLiteral, Prefix, is_condition, names_in, walk

_HIGHEST_POWER = 1_000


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
        case Call("I", (operand,)):
            return linear_form(operand, is_unknown, value_of)
        case Prefix("-", (operand,)):
            inner = linear_form(operand, is_unknown, value_of)
            return inner.times(-1) if inner else None
        case Chain(operators, operands):
            total, *rest = (linear_form(operand, is_unknown, value_of) for operand in operands)
            for operator, part in zip(operators, rest, strict=True):
                total = _combine(total, operator, part) if total and part else None
            return total
    return None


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


def multiplicands(node: Node) -> Counter[Node]:
    """The power of each part of a product: x**2 * z gives x twice and z once. Constants are left out."""
    match node:
        case Call("I", (operand,)):
            return multiplicands(operand)
        case Chain(("**",), (base, NumberLiteral(exponent))) if is_whole_power(node):
            return Counter({part: power * int(exponent) for part, power in multiplicands(base).items()})
        case Chain(operators, operands) if is_product(operators, operands):
            return sum(map(multiplicands, operands), Counter())
    return Counter([node] if names_in(node) else [])


def joined_by(operator: str, nodes: Sequence[Node]) -> Node:
    return nodes[0] if len(nodes) == 1 else Chain((operator,) * (len(nodes) - 1), tuple(nodes))


def unwrapped(node: Node) -> Node:
    """Without the calls around it that change no value."""
    while isinstance(node, Call) and node.function in ("C", "factor", "I"):
        node = node.operands[0]
    return node


def is_product(operators: tuple[str, ...], operands: tuple[Node, ...]) -> bool:
    steps = zip(operators, operands[1:], strict=True)
    return all(symbol == "*" or (symbol == "/" and not names_in(operand)) for symbol, operand in steps)


def is_whole_power(node: Node) -> bool:
    match node:
        case Chain(("**",), (_, NumberLiteral(exponent))):
            return 1 <= exponent <= _HIGHEST_POWER and exponent.is_integer()
    return False


def dates_with_one_origin(expressions: Iterable[Node], dates: Collection[str]) -> dict[str, list[str]]:
    """For each date, all that it meets in arithmetic, itself included. So end - start is the days between."""
    peers = {name: [name] for name in dates}
    if len(dates) < 2:
        return peers
    for part in chain.from_iterable(map(walk, expressions)):
        if not is_condition(part):
            together = sorted({peer for name in names_in(part) for peer in peers.get(name, ())})
            peers |= dict.fromkeys(together, together)
    return peers
