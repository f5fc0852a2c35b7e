"""A formula's left-hand side: one response, or several in c(...)."""

import unicodedata

from regreport.formula.parser import parse_sides, tokenize
from regreport.formula.syntax import Chain, Choices, Node, names_in, spell


def responses_of(formula: str) -> tuple[Node, ...]:
    left, _, _ = parse_sides(formula)
    return left.operands if isinstance(left, Choices) else (left,)


def with_response(formula: str, response: Node) -> str:
    """The formula with this on its left, and its right as it was written."""
    formula = unicodedata.normalize("NFC", formula)  # as the parser reads it
    tilde = next(token for token in tokenize(formula) if (token.kind, token.text) == ("operator", "~"))
    return f"{spell(response)} {formula[tilde.position :]}"


def is_sum_of_columns(response: Node) -> bool:
    """a + b, which is more often meant as a list. y + 1 and after − before are not."""
    is_sum = isinstance(response, Chain) and set(response.operators) == {"+"}
    return is_sum and sum(bool(names_in(part)) for part in getattr(response, "operands", ())) > 1
