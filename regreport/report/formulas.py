"""Formulas set as HTML, and worked with this run's numbers to as many digits as it takes by hand.

A Latin letter on its own is italic, and a word is upright. `_` and `^` lower or raise the next word,
or what follows in braces. `{a // b}` is a stacked fraction.
"""

import ast
import operator
import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping
from decimal import Decimal, localcontext

from markupsafe import Markup, escape

from regreport.report import numbers
from regreport.report.blocks import Calculation

OPERATIONS: dict[type[ast.operator], Callable[[Decimal, Decimal], Decimal]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.Pow: operator.pow,
}
FUNCTIONS: dict[str, Callable[[Decimal], Decimal]] = {
    "sqrt": Decimal.sqrt,
    "exp": Decimal.exp,
    "ln": Decimal.ln,
}
SIGNS = {"**2": "²", "**": "^", "*": "×", "-": numbers.MINUS, "sqrt": "√", "exp": "exp", "ln": "ln"}
TOKEN = re.compile(r"\*\*2|\*\*|[*-]|[a-z]\w*")
LEAST_DIGITS = 6
MOST_WORKED_TERMS = 14  # of a sum

SCRIPT = re.compile(r"([_^])(?:\{([^{}]*)\}|([A-Za-z]+|\d+))")
FRACTION = re.compile(r"\{([^{}]*) // ([^{}]*)\}")
TAG_OR_LETTER = re.compile(r"(<[^>]*>|&\w+;)|(?<![A-Za-z])([A-Za-z]\u0304?|[ŷȳē])(?![A-Za-z])")
MACRON = "\u0304"
TAGS = {"_": "sub", "^": "sup"}


def calculation(
    symbol: str,
    pattern: str,
    result: float,
    values: Mapping[str, float],
    digits: int = 4,
    limits: Iterable[float] = (),
) -> Calculation | None:
    """`pattern`, such as "ssr / sst", with its names replaced by numbers that give `result` as printed.

    None if no number of digits does, as where the result is a difference that floats cannot hold.
    """
    shown = numbers.honest(result, digits, limits)
    places = max(digits, len(shown.as_tuple().digits))
    half_unit = Decimal(5).scaleb(shown.adjusted() - places) if shown else 0
    tree = ast.parse(pattern, mode="eval").body
    for count in range(LEAST_DIGITS, numbers.MOST_DIGITS + 1):
        inputs = {name: _input(value, count) for name, value in values.items()}
        try:
            with localcontext(prec=60):
                agrees = abs(_evaluate(tree, inputs) - shown) <= half_unit
        except ArithmeticError:  # rounding left a zero below the line, or a negative under the root
            continue
        if agrees:
            return Calculation(symbol, _printed(pattern, inputs), numbers.written(shown))
    return None


def _input(value: float, digits: int) -> Decimal:
    shown = numbers.rounded(value, digits)
    return shown.normalize() if digits < 14 or not value else Decimal(f"{value:.{digits}g}")


def _evaluate(node: ast.expr, inputs: Mapping[str, Decimal]) -> Decimal:
    match node:
        case ast.Name(name):
            return inputs[name]
        case ast.BinOp(left, operation, right):
            return OPERATIONS[type(operation)](_evaluate(left, inputs), _evaluate(right, inputs))
        case ast.Call(ast.Name(function), [argument]):
            return FUNCTIONS[function](_evaluate(argument, inputs))
    return Decimal(ast.unparse(node))


def _printed(pattern: str, inputs: Mapping[str, Decimal]) -> str:
    def replace(match: re.Match[str]) -> str:
        if match[0] in SIGNS:
            return SIGNS[match[0]]
        text = numbers.written(inputs[match[0]])
        if _needs_brackets(text, before=pattern[: match.start()], after=pattern[match.end() :]):
            return f"({text})"
        return text

    return TOKEN.sub(replace, pattern)


def _needs_brackets(number: str, before: str, after: str) -> bool:
    """A minus sign or a power of ten must not mix with the operators around it."""
    comes_first = before == "" or before.endswith("(")
    comes_last = after == "" or after.startswith(")")
    if "×" in number:
        return not (comes_first and comes_last)
    if number.startswith(numbers.MINUS):
        return not comes_first or after.startswith("**")
    return False


def formula_html(notation: str) -> Markup:
    html = str(escape(notation.replace("^2", "²")))
    html = SCRIPT.sub(lambda match: f"<{TAGS[match[1]]}>{match[2] or match[3]}</{TAGS[match[1]]}>", html)
    html = FRACTION.sub(_stacked, html)
    return Markup(TAG_OR_LETTER.sub(_italic, html))


def _stacked(match: re.Match[str]) -> str:
    """What is in <b> is hidden from the eye, and makes the formula right when it is copied or read aloud."""
    above, below = (f"<b>(</b>{part}<b>)</b>" if " " in part else part for part in match.groups())
    return f'<span class="fraction"><span>{above}</span><b> / </b><span class="below">{below}</span></span>'


def _italic(match: re.Match[str]) -> str:
    if match[1]:
        return match[1]
    letter = unicodedata.normalize("NFD", match[2])
    if letter.endswith(MACRON):  # the italic face has none, so the style sheet draws it
        return f'<i class="bar">{letter[0]}<b>{MACRON}</b></i>'
    return f"<i>{match[2]}</i>"
