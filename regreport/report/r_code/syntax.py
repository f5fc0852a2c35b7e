"""Columns, text and syntax trees as R spells them."""

import re
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime, timedelta, timezone
from functools import cached_property

from regreport.config.settings import ColumnKind, Variable
from regreport.errors import Refusal
from regreport.findings import DropReason
from regreport.formula.dates import offset_seconds
from regreport.formula.definitions import Definitions, lag_of
from regreport.formula.parser import parse
from regreport.formula.syntax import (
    ATOM,
    COMPARISON,
    Call,
    Chain,
    Choices,
    Name,
    Node,
    NumberLiteral,
    Prefix,
    TextLiteral,
    is_condition,
    names_in,
    precedence,
    spell,
    title,
)
from regreport.formula.terms import Formula, Term, respell
from regreport.results.root import Results
from regreport.text import WITHHELD

_RESERVED = re.compile(r"if|else|repeat|while|function|for|in|next|break|TRUE|FALSE|NULL|Inf|NaN|NA(_.*_)?")
_SYMBOLS = {"and": "&", "or": "|", "not": "!"}
_FUNCTIONS = {"min": "pmin", "max": "pmax", "ns": "splines::ns"}
_PARTS_OF_DATES = {
    "year": 'as.numeric(format({}, "%Y"))',
    "quarter": 'ceiling(as.numeric(format({}, "%m")) / 3)',
    "month": 'as.numeric(format({}, "%m"))',
    "weekday": 'as.numeric(format({}, "%u"))',
}


@dataclass(frozen=True)
class Columns:
    results: Results

    def spelling(self, written: str) -> str:
        return self.results.model.spellings.get(written, written)

    @cached_property
    def definitions(self) -> Definitions:
        definitions = Definitions(self._is_column)
        for name, written in self.results.config.data.derive.items():
            definitions.derive(name, self._parsed(written))
        for name in self.results.model.computed:
            if name not in definitions.nodes:
                definitions.factor(parse(name))
        return definitions

    def expression(self, written: str) -> Node:
        return self.definitions.expression(self._parsed(written))

    def _is_column(self, name: str) -> bool:
        model = self.results.model
        return name in self.results.config.data.derive or (name in model.kinds and name not in model.computed)

    def _parsed(self, written: str) -> Node:
        with suppress(Refusal):
            if not self._is_column(self.spelling(written)):
                return respell(parse(written), self.spelling)
        return Name(self.spelling(written))  # a lone name needs no backticks

    @property
    def utc_offset(self) -> int | None:
        """Seconds, of the clock that R holds zoned dates on. None where R reads the file's UTC by itself."""
        reading = self.results.provenance.reading
        if "utc_offset" in reading and "cells" in reading:
            return offset_seconds(str(reading["utc_offset"]))
        return None

    def local(self, column: str) -> str:
        """The column of `d` that has these dates on their own clocks."""
        return column if self.utc_offset is None else f"{column} (local)"

    def kind(self, node: Node) -> ColumnKind:
        return self.results.model.kinds[node.name] if isinstance(node, Name) else "number"

    def setting(self, column: str) -> Variable:
        declared = {self.spelling(written): each for written, each in self.results.config.variables.items()}
        return declared.get(column) or declared.get(lag_of(self.definitions.nodes, column)[0]) or Variable()

    def levels(self, column: str) -> list[str]:
        return [
            level for known in self.results.variables if known.name == column for level in known.level_counts
        ]

    def against_reference(self, term: Term) -> list[Node]:
        """The term's categories whose reference level has no column in it."""
        name = ":".join(map(title, term))
        factors = next((each.factors for each in self.results.coefficients if each.term == name), [])
        return [node for node, factor in zip(term, factors, strict=False) if factor.reference is not None]

    def blamed(self, *reasons: DropReason) -> list[str]:
        """The columns on whose account rows were left out."""
        return [lost.column for lost in self.results.rows.dropped if lost.reason in reasons and lost.column]


def name(column: str) -> str:
    if re.fullmatch(r"[A-Za-z][A-Za-z0-9_.]*", column) and not _RESERVED.fullmatch(column):
        return column
    return _quoted(column, "`")


def text(value: str) -> str:
    return _quoted(value, '"')


def vector(items: Iterable[str]) -> str:
    listed = list(items)
    return listed[0] if len(listed) == 1 else f"c({', '.join(listed)})"


def _quoted(value: str, quote: str) -> str:
    def escaped(letter: str) -> str:
        if not letter.isprintable():  # as bytes, since R allows no \u between backticks
            return "".join(f"\\x{byte:02x}" for byte in letter.encode())
        return f"\\{letter}" if letter in (quote, "\\") else letter

    return quote + "".join(map(escaped, value)) + quote


def is_number(value: str) -> bool:
    return bool(re.fullmatch(r"-?[0-9]+(\.[0-9]+)?", value))


@dataclass(frozen=True)
class Translator:
    columns: Columns
    peers: Mapping[str, list[str]] = field(default_factory=dict)  # the dates that share each one's origin
    counts_from_1970: bool = False

    def terms(self, formula: Formula) -> list[str]:
        is_recoded = any(self._is_recoded(formula, place) for place in range(len(formula.terms)))
        terms = [self._term(term, spells_columns=is_recoded and len(term) > 1) for term in formula.terms]
        return (terms if formula.has_intercept else ["0", *terms]) or ["1"]

    def _is_recoded(self, formula: Formula, place: int) -> bool:
        """Whether the term leaves out a reference level for which R would keep a column."""
        term, earlier = formula.terms[place], [set(), *map(set, formula.terms[:place])]
        rests = (set(term) - {factor} for factor in self.columns.against_reference(term))
        return any(not any(rest <= other for other in earlier) for rest in rests)

    def _term(self, term: Term, spells_columns: bool) -> str:
        parts = []
        for factor in term:
            has_reference = isinstance(factor, Name) and self.columns.setting(factor.name).reference
            part = self._factor(factor) if has_reference else self.value(factor)
            if spells_columns and factor in self.columns.against_reference(term):
                part = f"model.matrix(~ {part})[, -1]"
            parts.append(part)
        return ":".join(parts)

    def value(self, node: Node) -> str:
        match node:
            case Name(column):
                return self._days(column) if self.columns.kind(node) == "date" else name(column)
            case Call():
                return self._call(node)
            case Prefix(symbol, (operand,)):
                return _SYMBOLS.get(symbol, symbol) + self._inside(operand, ATOM - 1)
            case Chain(operators, operands) if precedence(node) == COMPARISON:
                links = zip(operands, operators, operands[1:], strict=False)
                return " & ".join(self._comparison(*link) for link in links)
            case Chain(operators, operands):
                first, *rest = (self._inside(operand, precedence(node)) for operand in operands)
                symbols = ("^" if op == "**" else f" {_SYMBOLS.get(op, op)} " for op in operators)
                return first + "".join(symbol + part for symbol, part in zip(symbols, rest, strict=True))
        return text(node.value) if isinstance(node, TextLiteral) else spell(node)

    def _days(self, column: str) -> str:
        if self.counts_from_1970:
            return f"(as.numeric({name(column)}) / 86400)"
        others = (peer for peer in self.peers.get(column, ()) if peer != column)
        return f"days({', '.join(map(name, [column, *others]))})"

    def _call(self, call: Call) -> str:
        match call:
            case Call(constant, ()):
                return constant
            case Call("center", (operand,)):
                return f"scale({self.value(operand)}, scale = FALSE)"
            case Call("C" | "factor", (operand,)):
                return self._factor(operand)
            case Call(part, (operand,)) if part in _PARTS_OF_DATES:
                return _PARTS_OF_DATES[part].format(name(self.columns.local(names_in(operand)[0])))
        return f"{_FUNCTIONS.get(call.function, call.function)}({', '.join(map(self.value, call.operands))})"

    def _inside(self, node: Node, strength: int) -> str:
        return f"({self.value(node)})" if precedence(node) <= strength else self.value(node)

    def _factor(self, operand: Node) -> str:
        if self.columns.kind(operand) == "category":
            return self.value(operand)
        if self.columns.kind(operand) == "date" and self.columns.utc_offset is not None:
            return f"factor({name(self.columns.local(names_in(operand)[0]))})"
        column, *others = names_in(operand)
        reference, values = self.columns.setting(column).reference, self.value(operand)
        if not reference or others or is_condition(operand):
            return f"factor({values})"
        if self.columns.kind(operand) == "date":
            return f"relevel(factor(format({name(column)})), {text(reference)})"
        if not is_number(reference):
            return f"factor({values})"
        if not isinstance(operand, Name):
            reference = f"with(list({name(column)} = {reference}), {values})"
        return f"relevel(factor({values}), as.character({reference}))"

    def _comparison(self, left: Node, symbol: str, right: Node) -> str:
        if not isinstance(right, Choices):
            return f"{self._side(left, [right], symbol)} {symbol} {self._side(right, [left], symbol)}"
        items = right.operands
        # %in% takes a missing value for a no, and knows neither columns nor dates.
        are_constants = {type(item) for item in items} in ({TextLiteral}, {NumberLiteral})
        is_plain = precedence(left) == ATOM and self.columns.kind(left) != "date"
        if are_constants and is_plain and not self.columns.blamed("where_undecided"):
            listed = vector(self._side(item, [left], "==", items) for item in items)
            found = f"{self._side(left, items, '==')} %in% {listed}"
        else:
            found = f"({' | '.join(self._comparison(left, '==', item) for item in items)})"
        return found if symbol == "in" else f"(!{found})"

    def _side(self, node: Node, others: Sequence[Node], symbol: str, peers: Sequence[Node] = ()) -> str:
        """One side of a comparison, in the type that regreport compares it in."""
        kind, other_kind = self.columns.kind(node), self.columns.kind(others[0])
        if isinstance(node, TextLiteral):
            if other_kind == "date":
                moment = datetime.fromisoformat(node.value)
                if moment.tzinfo:
                    moment = moment.astimezone(timezone(timedelta(seconds=self.columns.utc_offset or 0)))
                return text(moment.replace(tzinfo=None).isoformat(" ").removesuffix(" 00:00:00"))
            if other_kind == "number":
                return "Inf" if node.value == WITHHELD else spell(NumberLiteral(float(node.value)))
            loose = self._ignores_case(others[0], peers or [node], symbol)
            return text(node.value.lower() if loose else node.value)
        if not isinstance(node, Name) or kind == "number":
            return self._inside(node, COMPARISON)
        if kind == "date":
            is_by_clock = (
                isinstance(others[0], TextLiteral) and not datetime.fromisoformat(others[0].value).tzinfo
            )
            return name(self.columns.local(node.name) if is_by_clock else node.name)
        if not isinstance(others[0], TextLiteral) and other_kind == "number":
            return f"as.numeric(as.character({name(node.name)}))"
        if self._ignores_case(node, others, symbol):
            return f"tolower({name(node.name)})"
        as_it_is = symbol in ("==", "!=") and isinstance(others[0], TextLiteral)
        return name(node.name) if as_it_is else f"as.character({name(node.name)})"

    def _ignores_case(self, column: Node, labels: Sequence[Node], symbol: str) -> bool:
        """Unless a label is known to be spelt as in the data, R must match it as loosely as regreport."""
        if not isinstance(column, Name) or symbol not in ("==", "!="):
            return False
        known = self.columns.levels(column.name)
        texts = [label.value for label in labels if isinstance(label, TextLiteral)]
        unsure = any(label not in known and label.lower() != label.upper() for label in texts)
        return unsure and not self.columns.setting(column.name).match_case
