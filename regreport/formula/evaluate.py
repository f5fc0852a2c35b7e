"""Syntax trees to values, a whole column at a time.

NaN means missing or undefined. Conditions are 1, 0 or, where a missing value leaves them open, NaN.
"""

import math
import operator
from collections import defaultdict
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from functools import lru_cache, reduce
from typing import Any

import numpy as np

from regreport.arrays import Floats, Integers, Selection
from regreport.errors import Refusal, listing
from regreport.formula.calendar import PARTS
from regreport.formula.dates import later_by, part_of
from regreport.formula.functions import ELEMENTWISE
from regreport.formula.syntax import (
    COMPARISONS,
    Call,
    Chain,
    Choices,
    Name,
    Node,
    NumberLiteral,
    Prefix,
    TextLiteral,
    spell,
    title,
)
from regreport.text import WITHHELD, loose_form

EPOCH = datetime(1970, 1, 1)
_LAST_SECOND = (datetime.max - EPOCH) // timedelta(seconds=1)  # a database's "no end" would round past it


@dataclass(frozen=True)
class Labels:
    codes: Integers  # -1 where missing
    levels: tuple[str, ...]
    match_case: bool | None = None

    def __getitem__(self, rows: Selection) -> "Labels":
        return Labels(self.codes[rows], self.levels, self.match_case)

    def meant_by(self, text: str) -> str:
        return matching_level(text, self.levels, self.match_case) or text

    def __len__(self) -> int:
        return len(self.codes)


@dataclass(frozen=True)
class Dates:
    """Compared with text they are dates; in arithmetic they are days since `origin`."""

    days: Floats  # since the epoch
    origin: float
    utc_offset: int | None = None  # seconds by which the clock of `days` is ahead of UTC, if they have a zone
    shifts: Integers | None = None  # seconds by which each row's own clock is ahead of that one

    def local_days(self) -> Floats:
        """Each date on its own clock, which is what the calendar goes by."""
        return later_by(self.days, self.shifts)

    def __getitem__(self, rows: Selection) -> "Dates":
        return replace(self, days=self.days[rows], shifts=None if self.shifts is None else self.shifts[rows])

    def __len__(self) -> int:
        return len(self.days)


Series = Floats | Labels | Dates
Frame = Mapping[str, Series]
_Value = Series | str

_FUNCTIONS: dict[str, Callable[..., Any]] = {
    **{name: getattr(np, name) for name in ELEMENTWISE},
    "pi": lambda: np.pi,
    "min": lambda *values: reduce(np.minimum, values),
    "max": lambda *values: reduce(np.maximum, values),
}
_OPERATORS: dict[str, Callable[[Any, Any], Any]] = {
    "+": np.add,
    "-": np.subtract,
    "*": np.multiply,
    "/": np.divide,
    "**": np.power,
    "and": lambda a, b: np.where((a == 0) | (b == 0), 0.0, np.minimum(a, b)),
    "or": lambda a, b: np.where((a == 1) | (b == 1), 1.0, np.maximum(a, b)),
}
_RELATIONS = {
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}


def evaluate(node: Node, frame: Frame) -> _Value:
    match node:
        case NumberLiteral(value):
            return np.asarray(value, dtype=float)
        case TextLiteral(value):
            return value
        case Name(name):
            return frame[name]
        case Call("I" | "C" | "factor", (operand,)):
            return evaluate(operand, frame)
        case Call():
            return _call(node, frame)
        case Prefix(symbol, (operand,)):
            return -numbers(operand, frame) if symbol == "-" else 1 - truth(operand, frame)
        case Chain(operators, operands) if operators[0] in COMPARISONS:
            links = (_compare(*link, frame) for link in zip(operands, operators, operands[1:], strict=False))
            return np.asarray(reduce(_OPERATORS["and"], links))
        case Chain(operators) if operators[0] != ":":
            return _fold(node, frame)
    why = "a list only follows in" if isinstance(node, Choices) else "':' only joins the terms of a formula"
    raise Refusal(f"{spell(node)} has no value here: {why}.")


def _call(call: Call, frame: Frame) -> Floats:
    if call.function == "ns":  # the number that the spline's columns are made from
        return numbers(call.operands[0], frame)
    if call.function in PARTS:
        return part_of(call.function, _days(call.function, call.operands[0], frame))
    return _apply(_FUNCTIONS[call.function], *(numbers(operand, frame) for operand in call.operands))


def numbers(node: Node, frame: Frame) -> Floats:
    value = evaluate(node, frame)
    if isinstance(value, str):
        raise Refusal(f"{spell(node)} is text, not a number. A column name goes bare, or between backticks.")
    if isinstance(value, Labels):
        raise Refusal(f"'{title(node)}' holds labels ({listing(value.levels, 3)}) where numbers are needed.")
    return value.days - value.origin if isinstance(value, Dates) else value


def truth(node: Node, frame: Frame) -> Floats:
    value = numbers(node, frame)
    if np.any((value != 0) & (value != 1) & ~np.isnan(value)):
        raise Refusal(
            f"{spell(node)} is not a condition. Compare it with something, as in {spell(node)} > 0."
        )
    return value


def matching_level(text: str, levels: tuple[str, ...], match_case: bool | None) -> str | None:
    """The level that `text` means: itself, or else the only one that is just spelt in another way."""
    if text in levels:
        return text
    alike = _by_loose_form(levels, bool(match_case)).get(_loosely(text, bool(match_case)), [])
    return alike[0] if len(alike) == 1 else None


def iso_date(days: float) -> str:
    moment = EPOCH + timedelta(seconds=min(round(days * 86_400), _LAST_SECOND))
    return moment.isoformat(sep=" ").removesuffix(" 00:00:00")


@lru_cache(maxsize=8)
def _by_loose_form(levels: tuple[str, ...], match_case: bool) -> dict[str | float, list[str]]:
    alike = defaultdict(list)
    for level in levels:
        alike[_loosely(level, match_case)].append(level)
    return dict(alike)


def _loosely(label: str, match_case: bool) -> str | float:
    if not math.isnan(number := _as_number(label)):
        return number
    return loose_form(label, match_case)


def _as_number(text: str) -> float:
    try:
        return float(text)
    except ValueError:
        return np.nan


def _days(function: str, node: Node, frame: Frame) -> Floats:
    if not isinstance(value := evaluate(node, frame), Dates):
        raise Refusal(
            f"{function}() needs dates, and '{title(node)}' holds none. If it should, give it type: date "
            "or a date_format under variables."
        )
    return value.local_days()


def _apply(function: Callable[..., Any], *arguments: Floats) -> Floats:
    with np.errstate(all="ignore"):
        result = function(*arguments)
    return np.where(np.isfinite(result), result, np.nan)


def _fold(chain: Chain, frame: Frame) -> Floats:
    value_of = truth if chain.operators[0] in ("and", "or") else numbers
    result = value_of(chain.operands[0], frame)
    for symbol, operand in zip(chain.operators, chain.operands[1:], strict=True):
        result = _apply(_OPERATORS[symbol], result, value_of(operand, frame))
    return result


def _compare(left: Node, symbol: str, right: Node, frame: Frame) -> Floats:
    if symbol in ("in", "not in") and isinstance(right, Choices):
        found = _is_among(left, right.operands, frame)
        return found if symbol == "in" else 1 - found
    relation = _RELATIONS[symbol]
    a, b = evaluate(left, frame), evaluate(right, frame)
    if isinstance(a, Labels):
        return _compare_labels(a, relation, b)
    if isinstance(b, Labels):
        return _compare_labels(b, lambda level, other: relation(other, level), a)
    if isinstance(a, Dates) and not isinstance(b, Dates):
        return _where_known(relation, *_on_one_clock(a, left, b))
    if isinstance(b, Dates) and not isinstance(a, Dates):
        return _where_known(relation, *reversed(_on_one_clock(b, right, a)))
    return _where_known(relation, _comparable(a, right), _comparable(b, left))


def _where_known(relation: Callable[[Any, Any], Any], x: Floats, y: Floats) -> Floats:
    return np.where(np.isnan(x) | np.isnan(y), np.nan, relation(x, y))


def _is_among(node: Node, choices: tuple[Node, ...], frame: Frame) -> Floats:
    """A list of plain labels or numbers may be long, and takes one pass."""
    value = evaluate(node, frame)
    texts = [choice.value for choice in choices if isinstance(choice, TextLiteral)]
    if isinstance(value, Labels) and len(texts) == len(choices):
        meant = set(map(value.meant_by, texts))
        return _per_row(value, [level in meant for level in value.levels])
    listed = [choice.value for choice in choices if isinstance(choice, NumberLiteral)]
    if isinstance(value, np.ndarray) and len(listed) == len(choices) and not np.isnan(listed).any():
        return np.where(np.isnan(value), np.nan, np.isin(value, listed))
    return reduce(_OPERATORS["or"], (_compare(node, "==", choice, frame) for choice in choices))


def _on_one_clock(dates: Dates, node: Node, written: Floats | str) -> tuple[Floats, Floats]:
    """The dates and a typed one. With an offset that is an instant; without, a time on each row's clock."""
    try:
        moment = datetime.fromisoformat(written)  # type: ignore[arg-type]
    except (ValueError, TypeError):
        raise Refusal(
            f"'{title(node)}' holds dates: compare it with one in quotes, like \"2026-01-31\"."
        ) from None
    since_epoch, offset = moment.replace(tzinfo=None) - EPOCH, moment.utcoffset()
    if offset is None:
        return dates.local_days(), np.asarray(since_epoch / timedelta(days=1))
    if dates.utc_offset is None:
        raise Refusal(f"The dates in '{title(node)}' have no zone. Leave the offset out of \"{written}\".")
    since_epoch += timedelta(seconds=dates.utc_offset) - offset
    return dates.days, np.asarray(since_epoch / timedelta(days=1))


def _comparable(value: Floats | Dates | str, other_node: Node) -> Floats:
    if not isinstance(value, str):
        return value.days if isinstance(value, Dates) else value
    if value == WITHHELD:
        return np.asarray(np.inf)
    if np.isnan(number := _as_number(value)):
        raise Refusal(
            f"'{title(other_node)}' is compared with the text \"{value}\" but does not hold labels. "
            "If it should, give it type: category under variables."
        )
    return np.asarray(number)


def _compare_labels(labels: Labels, relation: Callable[[Any, Any], Any], other: _Value) -> Floats:
    if isinstance(other, Labels):
        ranks = np.unique(labels.levels + other.levels, return_inverse=True)[1]
        my_ranks, their_ranks = np.split(ranks, [len(labels.levels)])
        mine, theirs = _per_row(labels, my_ranks), _per_row(other, their_ranks)
    elif isinstance(other, str):
        meant = labels.meant_by(other)
        return _per_row(labels, [relation(level, meant) for level in labels.levels])
    else:
        values = [_as_number(level) for level in labels.levels]
        if isinstance(other, Dates) or np.isnan(values).any():
            raise Refusal(f"Labels ({listing(labels.levels, 3)}) can only be compared with text in quotes.")
        mine, theirs = _per_row(labels, values), other
    return _where_known(relation, mine, theirs)


def _per_row(labels: Labels, per_level: Any) -> Floats:
    return np.append(np.asarray(per_level, dtype=float), np.nan)[labels.codes]
