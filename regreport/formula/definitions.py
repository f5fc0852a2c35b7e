"""The columns that are computed before the fit: those of data.derive, and lags, bands and parts of dates.

Each of the latter goes by its call, so that lag(x) is a variable like any other.
"""

from collections.abc import Callable, Container, Iterable
from dataclasses import dataclass, field, replace

from regreport.errors import Refusal, listing
from regreport.formula import calendar
from regreport.formula.functions import OVER_TIME, periods_back, shifted
from regreport.formula.syntax import (
    COMPARISON,
    Call,
    Chain,
    Choices,
    Name,
    Node,
    NumberLiteral,
    TextLiteral,
    names_in,
    precedence,
    rewrite,
    spell,
    title,
    walk,
)
from regreport.formula.terms import Formula

PI = Call("pi", ())
_OWN_COLUMNS = (*OVER_TIME, "cut", "year")


@dataclass(frozen=True)
class Definitions:
    """Each is a lag or lead of an expression, or else works row by row. It names only earlier ones."""

    is_column: Callable[[str], bool]  # of the data
    nodes: dict[str, Node] = field(default_factory=dict)

    def derive(self, name: str, node: Node) -> None:
        refuse_constants_of_fit(node, "data.derive")
        self.nodes[name] = self._definition(node)

    def formula(self, formula: Formula) -> Formula:
        response = self.expression(formula.response)
        terms = tuple(tuple(map(self._part_of_term, term)) for term in formula.terms)
        return replace(formula, response=response, terms=terms)

    def expression(self, node: Node) -> Node:
        """The same in terms of computed columns, which are defined on the way."""
        if isinstance(node, Call) and node.function in _OWN_COLUMNS:
            return self._column(node)
        if isinstance(node, Call) and node.function in ("ns", "poly"):
            raise _only_a_term(node)
        return self._inside(node)

    def _part_of_term(self, node: Node) -> Node:
        is_spline = isinstance(node, Call) and node.function == "ns"
        return _naming_a_column(self._inside(node) if is_spline else self.factor(node))

    def factor(self, node: Node) -> Node:
        """As `expression`, where a month, quarter or weekday is a category and not a number."""
        match node:
            case Call("C" | "factor", (Call(function) as inner,)) if function in (*calendar.LEVELS, "cut"):
                return self._column(inner)
            case Call(function) if function in calendar.LEVELS:
                return self._column(node)
        return self.expression(node)

    def _column(self, call: Call) -> Name:
        name = spell(call)
        if name not in self.nodes:
            refuse_constants_of_fit(call, f"{call.function}()")
            self.nodes[name] = self._definition(call)
        return Name(name, is_call=True)

    def _definition(self, node: Node) -> Node:
        match node:
            case Call("lag" | "lead", (_, Choices())):
                raise _only_a_term(node)
            case Call("lag" | "lead", (operand, *count)):
                return replace(node, operands=(self.factor(operand), *count))
            case Call("diff", (operand, *_)):
                return self._inside(Chain(("-",), (operand, shifted(operand, periods_back(node)))))
            case Call(function) if function in _OWN_COLUMNS:
                return _naming_a_column(self._inside(node))
        return self.expression(node)

    def _inside(self, node: Node) -> Node:
        if node == Name("pi") and not self.is_column("pi") and "pi" not in self.nodes:
            return PI
        if isinstance(node, NumberLiteral | TextLiteral | Name):
            return node
        if isinstance(node, Chain) and precedence(node) == COMPARISON:
            node = self._by_calendar_number(node)
        return replace(node, operands=tuple(map(self.expression, node.operands)))  # type: ignore[arg-type]

    def _by_calendar_number(self, comparison: Chain) -> Chain:
        """month(day) >= "Jun" goes by the calendar, and not by the alphabet."""
        calls = [calendar_call(self.nodes, operand) for operand in comparison.operands]
        part = next((call.function for call in calls if call), None)
        if part is None:
            return comparison

        def numbered(node: Node) -> Node:
            if not isinstance(node, TextLiteral):
                return node
            if (number := calendar.number_of(part, node.value)) is None:
                choices = listing(calendar.LEVELS[part]["en"], 12)
                raise Refusal(f"'{node.value}' is no {part}. The choices are: {choices}.")
            return NumberLiteral(number)

        operands = zip(calls, comparison.operands, strict=True)
        return replace(comparison, operands=tuple(call or rewrite(each, numbered) for call, each in operands))


def _only_a_term(node: Node) -> Refusal:
    return Refusal(f"{spell(node)} makes several columns, so it can only be a term of the formula.")


def _naming_a_column(node: Node) -> Node:
    """The parser checks this too, but to it pi is a name like any other."""
    if not names_in(node):
        raise Refusal(f"{spell(node)} names no column. The data has none called pi, so that is the constant.")
    return node


def refuse_constants_of_fit(node: Node, place: str) -> None:
    for part in walk(node):
        if isinstance(part, Call) and part.function in ("center", "scale", "C", "factor"):
            raise Refusal(
                f"{part.function}() goes by the rows used, so it cannot stand inside {place}. "
                f"Write it around the column in the formula, as in {part.function}(x)."
            )


def calendar_call(definitions: dict[str, Node], node: Node) -> Call | None:
    """The call, if the node is a month, quarter or weekday, or a column that holds one."""
    while isinstance(node, Name) and node.name in definitions:
        node = definitions[node.name]
    return node if isinstance(node, Call) and node.function in calendar.LEVELS else None


def is_shift(node: Node | None) -> bool:
    return isinstance(node, Call) and node.function in ("lag", "lead")


def lag_of(definitions: dict[str, Node], name: str) -> tuple[str, int]:
    """What a column is a lag of, and by how many periods. Any other column is its own lag by none."""
    node = definitions.get(name)
    if not (isinstance(node, Call) and is_shift(node)):
        return name, 0
    operand = node.operands[0]
    if isinstance(operand, Chain):
        operand = Call("I", (operand,))
    source, earlier = lag_of(definitions, title(operand))
    return source, earlier + periods_back(node)


def with_inputs(definitions: dict[str, Node], names: Iterable[str], known: Container[str] = ()) -> list[str]:
    """These columns and all that they are computed from, short of those that are known."""
    found = dict.fromkeys(names)
    for name in reversed(definitions):
        if name in found and name not in known:
            found |= dict.fromkeys(names_in(definitions[name]))
    return list(found)


def over_time(definitions: dict[str, Node]) -> set[str]:
    """The columns that take a value from another row."""
    found: set[str] = set()
    for name, node in definitions.items():
        if is_shift(node) or found.intersection(names_in(node)):
            found.add(name)
    return found


def in_computing_order(definitions: dict[str, Node], wanted: Iterable[str]) -> dict[str, Node]:
    """Those that are wanted or needed for them. Lags come last, since the time may itself be derived."""
    needed, lagged = set(with_inputs(definitions, wanted)), over_time(definitions)
    names = sorted((name for name in definitions if name in needed), key=lambda name: name in lagged)
    return {name: definitions[name] for name in names}
