"""A formula's right-hand side, expanded into terms as R expands it."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass

from regreport.errors import Refusal
from regreport.formula.functions import listed_numbers, shifted
from regreport.formula.parser import parse_sides
from regreport.formula.syntax import (
    Call,
    Chain,
    Choices,
    Name,
    Node,
    NumberLiteral,
    Prefix,
    TextLiteral,
    names_in,
    rewrite,
    spell,
    title,
    walk,
)

MAX_COEFFICIENTS = 2_000
DOT = Name(".")
INTERCEPT = "Intercept"  # the name of its coefficient
_QUOTES = "Quotes make text; a column name goes bare, or between backticks."

Term = tuple[Node, ...]  # the factors that are multiplied
Absorbed = tuple[str, ...]  # the columns whose combinations are the levels of a fixed effect
_Terms = dict[frozenset[Node], None]  # an ordered set


@dataclass(frozen=True)
class Formula:
    response: Node
    terms: tuple[Term, ...]
    has_intercept: bool  # or fixed effects in its place
    absorbed: tuple[Absorbed, ...] = ()

    @property
    def factors(self) -> list[Node]:
        return list(dict.fromkeys(factor for term in self.terms for factor in term))

    @property
    def predictors(self) -> list[str]:
        return names_in(*self.factors)

    @property
    def columns(self) -> list[str]:
        return names_in(self.response, *self.factors)

    @property
    def absorbed_columns(self) -> list[str]:
        return list(dict.fromkeys(name for effect in self.absorbed for name in effect))

    @property
    def is_plain(self) -> bool:
        """Whether it holds only columns as they stand, with no function or arithmetic."""
        return all(isinstance(node, Name) for node in (self.response, *self.factors))

    def spell(self, *extra_terms: str) -> str:
        terms = [":".join(map(spell, term)) for term in self.terms] + list(extra_terms)
        right = " + ".join(terms if self.has_intercept else ["0", *terms])
        effects = " + ".join(":".join(spell(Name(name)) for name in effect) for effect in self.absorbed)
        bar = f" | {effects}" if effects else ""
        return f"{spell(self.response)} ~ {right or '1'}{bar}"


def parse_formula(source: str, others: Sequence[str] = (), resolve: Callable[[str], str] = str) -> Formula:
    """`others` are the columns that `.` may stand for, and `resolve` gives a name's one spelling."""
    response, right, after_bar = parse_sides(source)
    response, right = respell(response, resolve), respell(right, resolve)
    absorbed = tuple(dict.fromkeys(_fixed_effects(respell(after_bar, resolve)))) if after_bar else ()
    taken = {*names_in(response), *(name for effect in absorbed for name in effect)}
    if not names_in(response) or DOT.name in names_in(response):
        raise Refusal(f"The response, {spell(response)}, must name a column.")
    expansion = _Expansion([Name(name) for name in others if name not in taken])
    terms = sorted(expansion.terms(right), key=len)
    if frozenset([response]) in terms:
        raise Refusal(f"'{title(response)}' is the response, so it cannot also be a predictor.")
    if absorbed and not terms:
        raise Refusal("Fixed effects are not reported, so the formula needs a predictor before the bar.")
    if not terms and not expansion.has_intercept:
        raise Refusal("The formula has neither an intercept nor a predictor.")
    ordered = tuple(tuple(sorted(term, key=expansion.order.__getitem__)) for term in terms)
    return Formula(response, ordered, expansion.has_intercept or bool(absorbed), absorbed)


def _fixed_effects(node: Node) -> Iterator[Absorbed]:
    match node:
        case Chain(operators, operands) if set(operators) == {"+"}:
            for operand in operands:
                yield from _fixed_effects(operand)
        case _:
            yield tuple(dict.fromkeys(_crossed_columns(node)))


def _crossed_columns(node: Node) -> Iterator[str]:
    match node:
        case Name(name) if node != DOT:
            yield name
        case Call("C" | "factor", (Name(name),)):
            yield name
        case Chain((":" | "**", *_), operands):  # fixest writes a^b
            for operand in operands:
                yield from _crossed_columns(operand)
        case _:
            raise Refusal(
                f"{spell(node)} cannot be absorbed. After the bar go columns, as in | state + year, or "
                "their combinations, as in | region:year. Make any other grouping under data.derive."
            )


def respell(node: Node, resolve: Callable[[str], str]) -> Node:
    def resolved(part: Node) -> Node:
        return Name(resolve(part.name)) if isinstance(part, Name) and part != DOT else part

    return rewrite(node, resolved)


class _Expansion:
    def __init__(self, others: list[Name]) -> None:
        self.others = others
        self.has_intercept = True
        self.order: dict[Node, int] = {}

    def terms(self, node: Node) -> _Terms:
        match node:
            case Name("."):
                return self.factors(self.others)
            case Name() | Call() | TextLiteral():
                return self.factors(_written_out(node))
            case NumberLiteral(0 | 1 as value):
                self.has_intercept = bool(value)
                return {}
            case Prefix("-"):
                return self.sum(("-",), node.operands)
            case Chain(("+" | "-", *_)):
                return self.sum(("+", *node.operators), node.operands)
            case Chain(operators) if set(operators) <= {"*", ":"}:
                return self.product(node)
        raise Refusal(
            f"{spell(node)} is not a term: outside a function, only + - : and * join columns. {_mend(node)}"
        )

    def factors(self, nodes: Iterable[Node]) -> _Terms:
        found: _Terms = {}
        for node in nodes:
            if not names_in(node):
                raise Refusal(f"The term {spell(node)} names no column. {_QUOTES}")
            self.order.setdefault(node, len(self.order))
            found[frozenset([node])] = None
        return _limited(found)

    def sum(self, signs: Sequence[str], operands: Sequence[Node]) -> _Terms:
        total: _Terms = {}
        for sign, operand in zip(signs, operands, strict=True):
            part = self.terms(operand)
            if sign == "+":
                total |= part
            elif isinstance(operand, NumberLiteral):
                self.has_intercept = not self.has_intercept  # - 1 is + 0, and - 0 is + 1
            else:
                total = {term: None for term in total if term not in part}
            _limited(total)
        return total

    def product(self, node: Chain) -> _Terms:
        if any(isinstance(operand, NumberLiteral) for operand in node.operands):
            raise Refusal(f"{spell(node)} is not a term. For arithmetic, write I({spell(node)}).")
        total = self.terms(node.operands[0])
        for operator, operand in zip(node.operators, node.operands[1:], strict=True):
            part = self.terms(operand)
            crossed = total | part if operator == "*" else {}
            for left in total:
                crossed |= dict.fromkeys(left | right for right in part)
                _limited(crossed)
            total = crossed
        return total


def _written_out(node: Node) -> list[Node]:
    """The factors that poly(x, 3) or lag(x, 0:2) stands for. Any other stands for itself."""
    if isinstance(node, Call) and node.function == "poly":
        base, degree = node.operands[0], int(listed_numbers(node.operands[1])[0])
        powers = [Chain(("**",), (base, NumberLiteral(float(power)))) for power in range(2, degree + 1)]
        return [_as_factor(each) for each in (base, *powers)]
    for part in walk(node):
        match part:
            case Call("lag" | "lead" as function, (operand, Choices() as periods)):
                sign = 1 if function == "lag" else -1
                lags = (shifted(operand, sign * int(count)) for count in listed_numbers(periods))
                return [_as_factor(_replacing(node, part, lag)) for lag in lags]
    return [node]


def _as_factor(node: Node) -> Node:
    return node if isinstance(node, Name | Call) else Call("I", (node,))


def _replacing(node: Node, old: Node, new: Node) -> Node:
    return rewrite(node, lambda part: new if part == old else part)


def _mend(node: Node) -> str:
    """R reads two of these forms as interactions, and I() would fit another model."""
    arithmetic = f"For arithmetic, write I({spell(node)})."
    match node:
        case Chain(("**",), (Chain(("+", *_)) as terms, NumberLiteral(2))):
            return f"For every interaction of two, write ({spell(terms)}) * ({spell(terms)}). {arithmetic}"
        case Chain(("/",), (Name() as outer, Name() as inner)):
            return f"{arithmetic} For nesting, write {spell(outer)} + {spell(outer)}:{spell(inner)}."
    return arithmetic


def _limited(terms: _Terms) -> _Terms:
    if len(terms) > MAX_COEFFICIENTS:
        raise Refusal(f"The formula has more than {MAX_COEFFICIENTS:,} terms, which is the limit.")
    return terms
