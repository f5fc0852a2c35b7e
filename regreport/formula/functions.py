"""The functions of the language: their arguments, their one spelling, and other tools' names for them."""

import math
from collections.abc import Iterator, Mapping
from itertools import pairwise

from regreport.errors import Refusal
from regreport.formula.calendar import PARTS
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
    spell,
    walk,
)

MOST_LAGS = 500  # in one term
LONGEST_LAG = 100_000
HIGHEST_DEGREE = 20
MOST_SPLINE_COLUMNS = 50

Functions = Mapping[str, range]  # how many arguments each takes
_ONE, _TWO, _ONE_OR_TWO, _SEVERAL = range(1, 2), range(2, 3), range(1, 3), range(2, 100)
COUNTS_IN_WORDS = {
    _ONE: "one argument",
    _TWO: "two arguments",
    _ONE_OR_TWO: "one or two arguments",
    _SEVERAL: "two or more arguments",
}
LOGARITHMS = ("log", "log2", "log10")
OVER_TIME = ("lag", "lead", "diff")
ELEMENTWISE = (*LOGARITHMS, "log1p", "exp", "sqrt", "abs", "sin", "cos")  # numpy has them by these names
_MATHEMATICS = dict.fromkeys(ELEMENTWISE, _ONE) | dict.fromkeys(("min", "max"), _SEVERAL)
COEFFICIENT_FIELDS = {"coef": "estimate"}
COEFFICIENT_FIELDS |= {name: name for name in ("std_error", "p_value", "ci_low", "ci_high")}
EFFECT_FIELDS = {"effect": "estimate", "effect_low": "ci_low", "effect_high": "ci_high"}
WHAT_IF_FIELDS = {"what_if": "total", "what_if_low": "total_low", "what_if_high": "total_high"}
ROW_FUNCTIONS = (
    _MATHEMATICS
    | dict.fromkeys(("center", "scale", "I", "C", "factor", *PARTS), _ONE)
    | dict.fromkeys(OVER_TIME, _ONE_OR_TWO)
    | dict.fromkeys(("cut", "ns", "poly"), _TWO)
)
RESULT_FUNCTIONS = _MATHEMATICS | dict.fromkeys([*COEFFICIENT_FIELDS, *EFFECT_FIELDS, *WHAT_IF_FIELDS], _ONE)

SYNONYMS = {
    **{"minimum": "min", "maximum": "max", "pmin": "min", "pmax": "max", "ln": "log"},
    **{"as.factor": "factor", "standardize": "scale", "l": "lag", "L": "lag", "f": "lead", "d": "diff"},
}
_REFERENCE = "Write C(x), and choose its reference level as in variables: {x: {reference: B}}."
_SPLINE = "For a smooth curve write ns(x, 4), a natural cubic spline with 4 coefficients."
_LAG = "Write lag(x), lag(x, 2), lead(x) or diff(x), and set data.order_by."
_CONDITION = "A condition counts as 1 or 0, as in I((age > 50) * dose). For bands, write cut(x, [0, 10, 20])."
_OUR_WAYS = {
    **dict.fromkeys(("Treatment", "relevel", "fct_relevel", "i", "contr.treatment"), _REFERENCE),
    **dict.fromkeys(("Sum", "Helmert", "Poly", "contr.sum"), f"Only treatment coding is used. {_REFERENCE}"),
    **dict.fromkeys(("bs", "cr", "cc", "s", "te", "rcs", "pspline", "spline"), _SPLINE),
    **dict.fromkeys(("shift", "Lag", "Lead", "F", "D"), _LAG),
    **dict.fromkeys(("ifelse", "if_else", "where", "case_when"), _CONDITION),
    **dict.fromkeys(("as.numeric", "as.integer", "int", "float"), _CONDITION),
    **dict.fromkeys(("wday", "weekdays", "dayofweek", "dow"), "Write weekday(date)."),
    "offset": "Move the offset into the response, as in I(y - z) ~ x.",
    "pct_change": "Write 100 * diff(x) / lag(x) under data.derive, and set data.order_by.",
    "pow": "Write I(x**2).",
    "power": "Write I(x**2).",
}
_STATA_PREFIXES = {"i": "Write C(x).", "c": "Write the column's name alone."}
_STATA_PREFIXES |= dict.fromkeys(("l", "f", "d"), _LAG)
_USAGE = {
    "lag": "Write lag(x), lag(x, 3) or, as a term, lag(x, 0:6) or lag(x, [1, 12]), with whole numbers.",
    "lead": "Write lead(x), lead(x, 3) or, as a term, lead(x, 1:3), with whole numbers.",
    "diff": "Write diff(x), or diff(x, 12) for the change over 12 periods.",
    "cut": "Write cut(x, [0, 18, 65, inf]), with three or more rising edges.",
    "ns": f"Write ns(x, 4), with 1 to {MOST_SPLINE_COLUMNS} coefficients. Its knots are quantiles of x.",
    "poly": f"Write poly(x, 2), with a degree from 1 to {HIGHEST_DEGREE}.",
    "C": _REFERENCE,
    "factor": _REFERENCE,
    "log": "For another base, write log2(x) or log10(x).",
}
_KEYWORDS = {
    **dict.fromkeys(("lag", "lead"), ("k", "n")),
    **{"diff": ("lag", "k"), "cut": ("breaks", "bins"), "ns": ("df",), "poly": ("degree",)},
}
_RAW = Chain(("==",), (Name("raw"), NumberLiteral(1)))


def our_way_to(function: str) -> str | None:
    """For another tool's function, or a method such as x.shift."""
    last = function.rpartition(".")[2]
    return _OUR_WAYS.get(function) or _OUR_WAYS.get(last) or (_LAG if last in OVER_TIME else None)


def our_way_to_name(name: str) -> str | None:
    """For a name that is no column, and may be Stata's L2.x or i.x."""
    prefix, dot, _ = name.partition(".")
    return _STATA_PREFIXES.get(prefix.rstrip("0123456789").lower()) if dot else None


def usage(function: str) -> str:
    return _USAGE.get(function, "")


def without_keywords(function: str, arguments: tuple[Node, ...]) -> tuple[Node, ...]:
    """ns(x, df = 4) is ns(x, 4), and poly's powers are always raw."""

    def value(argument: Node) -> Node:
        match argument:
            case Chain(("==",), (Name(keyword), given)) if keyword in _KEYWORDS.get(function, ()):
                return given
        return argument

    first, *settings = arguments
    if function == "poly":
        settings = [setting for setting in settings if setting != _RAW]
    return first, *map(value, settings)


def canonical(function: str, arguments: tuple[Node, ...]) -> Node:
    """The call with its settings checked, and spelt in one way."""
    first, *rest = arguments
    if function not in (*OVER_TIME, "cut", "ns", "poly"):
        if any(isinstance(argument, Choices) for argument in arguments):
            raise Refusal(f"{function}() takes no list.")
        return Call(function, arguments)
    if not names_in(first) or isinstance(first, Choices):
        raise Refusal(f"{function}() needs a column first. {usage(function)}")
    setting = rest[0] if rest else NumberLiteral(1.0)
    if function == "cut":
        return Call(function, (first, _edges(setting)))
    if function in ("lag", "lead"):
        periods = _periods(function, setting)
        if len(periods) > 1:
            return Call(function, (first, Choices(tuple(NumberLiteral(float(count)) for count in periods))))
        return shifted(first, periods[0] if function == "lag" else -periods[0])
    most = {"diff": LONGEST_LAG, "ns": MOST_SPLINE_COLUMNS, "poly": HIGHEST_DEGREE}[function]
    count = _whole_number(function, setting, 1, most)
    if function == "diff" and count == 1:
        return Call(function, (first,))
    return Call(function, (first, NumberLiteral(float(count))))


def shifted(node: Node, periods: int) -> Node:
    """Its value so many periods earlier. A logarithm stays outside, so that the lag reads in percent."""
    if not periods:
        return node
    if isinstance(node, Call) and node.function in LOGARITHMS:
        return Call(node.function, (shifted(node.operands[0], periods),))
    function = "lag" if periods > 0 else "lead"
    return Call(function, (node,) if abs(periods) == 1 else (node, NumberLiteral(float(abs(periods)))))


def periods_back(call: Call) -> int:
    """Of lag() or diff(); negative for lead()."""
    count = call.operands[-1]
    periods = int(count.value) if isinstance(count, NumberLiteral) else 1
    return -periods if call.function == "lead" else periods


def listed_numbers(node: Node) -> list[float]:
    return [part.value for part in walk(node) if isinstance(part, NumberLiteral)]


def band_names(edges: list[float]) -> Iterator[str]:
    for low, high in pairwise(edges):
        start, end = (spell(NumberLiteral(edge)).replace("-", "−") for edge in (low, high))
        if math.isinf(low):
            yield f"≤ {end}"
        elif math.isinf(high):
            yield f"> {start}"
        else:
            yield f"{start} – {end}" if low < 0 else f"{start}–{end}"


def column_in_quotes(arguments: tuple[Node, ...]) -> Name:
    """Patsy's Q("net sales")."""
    match arguments:
        case (TextLiteral(name),) if name and "`" not in name:
            return Name(name)
    raise Refusal('Q() takes one name in quotes, as in Q("net sales").')


def _periods(function: str, setting: Node) -> list[int]:
    """From a number, a range such as 0:6, or a list of either."""
    periods: dict[int, None] = {}
    for item in setting.operands if isinstance(setting, Choices) else [setting]:
        ends = item.operands if isinstance(item, Chain) and item.operators == (":",) else [item]
        counts = [_whole_number(function, end, -LONGEST_LAG, LONGEST_LAG) for end in ends]
        periods |= dict.fromkeys(range(min(counts), max(counts) + 1))
        if len(periods) > MOST_LAGS:
            raise Refusal(f"{function}() has more than {MOST_LAGS} periods, which is the limit.")
    return list(periods)


def _edges(setting: Node) -> Choices:
    edges = [_constant(item) for item in setting.operands] if isinstance(setting, Choices) else []
    if len(edges) < 3 or not all(low < high for low, high in pairwise(edges)):
        raise Refusal(usage("cut"))
    return Choices(tuple(map(NumberLiteral, edges)))


def _whole_number(function: str, node: Node, least: int, most: int) -> int:
    value = _constant(node)
    if not (least <= value <= most and value.is_integer()):
        raise Refusal(usage(function))
    return int(value)


def _constant(node: Node) -> float:
    """NaN for anything but a plain number."""
    match node:
        case NumberLiteral(value):
            return float(value)
        case Name("inf" | "Inf" | "np.inf"):
            return math.inf
        case Prefix("-", (operand,)):
            return 0.0 - _constant(operand)  # never −0
    return math.nan
