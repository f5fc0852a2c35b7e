"""The response's transform, and the way back from it."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np

from regreport.arrays import Floats
from regreport.formula.syntax import Call, Chain, Name, Node, TextLiteral, title
from regreport.model.design import Design
from regreport.results.model import LOG_BASES, Response

LARGEST_EXPONENT = 300  # of a ratio that is still given as a percent change
_INVERSES: dict[Any, Callable[[Floats], Floats]] = {
    "log": np.exp,
    "log2": np.exp2,
    "log10": lambda values: 10.0**values,
    "log1p": np.expm1,
    "sqrt": lambda values: np.maximum(values, 0) ** 2,
}


def split_transform(node: Node) -> tuple[Any, Node]:
    """The name of an outer function that can be undone, or None, and what is inside it."""
    match node:
        case Call("I", (operand,)):
            return split_transform(operand)
        case Call(function, (operand,)) if function in _INVERSES:
            return function, operand
    return None, node


def describe_response(design: Design) -> Response:
    written = design.formula.response
    match written:
        case Call("I", (Chain(("==",), (Name(column), TextLiteral(label))),)):
            return Response(column, column, None, is_column=True, event=label)
    transform, inner = split_transform(written)
    return Response(
        name=title(written),
        inner=title(inner if transform else written),
        transform=transform,
        is_column=isinstance(written, Name),
        event="1" if design.y.is_binary and not transform else None,
    )


def to_original_scale(design: Design, values: Floats) -> Floats:
    """The inverse transform, with no smearing: a mean of logarithms becomes a geometric mean.

    NaN where the result is too large to hold.
    """
    return inverse_of(split_transform(design.formula.response)[0], values)


def inverse_of(transform: str | None, values: Floats) -> Floats:
    if transform is None:
        return values
    with np.errstate(over="ignore"):
        original = _INVERSES[transform](values)
    return np.where(np.abs(original) < 1e150, original, np.nan)


def log_base(design: Design) -> float | None:
    return LOG_BASES.get(split_transform(design.response)[0])


def on_reported_scale(differences: Floats, base: float | None) -> Floats:
    """A difference d in a logarithm is a change of 100·(baseᵈ − 1) percent. NaN if too large to hold."""
    if base is None:
        return differences
    exponents = differences * math.log(base)
    return 100 * np.expm1(np.where(exponents < LARGEST_EXPONENT, exponents, np.nan))
