"""Syntax trees, and their canonical spelling."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace


@dataclass(frozen=True)
class NumberLiteral:
    value: float


@dataclass(frozen=True)
class TextLiteral:
    value: str


@dataclass(frozen=True)
class Name:
    name: str
    is_call: bool = field(default=False, compare=False)  # a computed column that goes by its call: lag(x)


@dataclass(frozen=True)
class Call:
    function: str
    operands: tuple["Node", ...]


@dataclass(frozen=True)
class Prefix:
    operator: str  # - or not
    operands: tuple["Node"]


@dataclass(frozen=True)
class Chain:
    """Operators of one precedence between their operands. Flat, so that a long sum is not a deep tree."""

    operators: tuple[str, ...]
    operands: tuple["Node", ...]


@dataclass(frozen=True)
class Choices:
    """A list: after `in`, or of edges or lags."""

    operands: tuple["Node", ...]


Node = NumberLiteral | TextLiteral | Name | Call | Prefix | Chain | Choices

COMPARISONS = ("==", "!=", "<", "<=", ">", ">=", "in", "not in")
NOT, COMPARISON, NEGATION, POWER, ATOM = 3, 4, 8, 9, 10
PRECEDENCE = {"or": 1, "and": 2, "+": 5, "-": 5, "*": 6, "/": 6, ":": 7, "**": POWER}
PRECEDENCE |= dict.fromkeys(COMPARISONS, COMPARISON)
KEYWORDS = ("and", "or", "not", "in", "true", "false", "True", "False", "TRUE", "FALSE")


def walk(node: Node) -> Iterator[Node]:
    yield node
    for operand in getattr(node, "operands", ()):
        yield from walk(operand)


def names_in(*nodes: Node) -> list[str]:
    return list(dict.fromkeys(part.name for node in nodes for part in walk(node) if isinstance(part, Name)))


def rewrite(node: Node, change: Callable[[Node], Node]) -> Node:
    """Apply `change` to every part of the tree, innermost first."""
    if isinstance(node, NumberLiteral | TextLiteral | Name):
        return change(node)
    operands = tuple(rewrite(operand, change) for operand in node.operands)
    return change(replace(node, operands=operands))  # type: ignore[arg-type]


def conjuncts(condition: Node) -> list[Node]:
    """The parts that must all hold."""
    if isinstance(condition, Chain) and condition.operators[0] == "and":
        return [part for operand in condition.operands for part in conjuncts(operand)]
    return [condition]


def precedence(node: Node) -> int:
    match node:
        case Chain(operators):
            return PRECEDENCE[operators[0]]
        case Prefix(operator):
            return NOT if operator == "not" else NEGATION
    return ATOM


def is_condition(node: Node) -> bool:
    if isinstance(node, Call) and node.function == "I":
        return is_condition(node.operands[0])
    return precedence(node) <= COMPARISON


def spell(node: Node) -> str:
    """Text that parses back to the same tree."""
    match node:
        case NumberLiteral(value):
            return repr(float(value)).removesuffix(".0")
        case TextLiteral(value):
            return f"'{value}'" if '"' in value else f'"{value}"'
        case Name(name, is_call):
            plain = re.fullmatch(r"[^\W\d][\w.]*", name) and name not in KEYWORDS
            return name if plain or is_call else f"`{name}`"
        case Call(constant, ()):
            return constant
        case Call(function, operands):
            return f"{function}({', '.join(map(spell, operands))})"
        case Choices(operands):
            return f"[{', '.join(map(spell, operands))}]"
        case Prefix(operator, (operand,)):
            return ("not " if operator == "not" else "-") + _spell_inside(operand, node)
    first, *rest = (_spell_inside(operand, node) for operand in node.operands)
    gap = "" if node.operators[0] in ("**", ":") else " "
    return first + "".join(f"{gap}{op}{gap}{text}" for op, text in zip(node.operators, rest, strict=True))


def title(node: Node) -> str:
    """The name that a report gives the expression: a lone column needs no backticks."""
    return node.name if isinstance(node, Name) else spell(node)


def _spell_inside(operand: Node, parent: Node) -> str:
    return f"({spell(operand)})" if precedence(operand) <= precedence(parent) else spell(operand)
