"""The same formula on z-scores, with powers and products formed after scaling."""

import math
from dataclasses import replace

import numpy as np

from regreport.design.coding import Coding
from regreport.design.factors import Category, Factor
from regreport.design.matrix import Design
from regreport.design.sample import Sample
from regreport.design.values import is_whole_power, shifted
from regreport.expression.evaluate import numbers
from regreport.expression.syntax import Call, Chain, Node, Number, names_in


def mean_and_sd(node: Node, sample: Sample) -> tuple[float, float]:
    """Weighted if the fit is, so that a lone standardised slope is the correlation."""
    values = numbers(node, sample.frame)
    mean = float(np.average(values, weights=sample.weights))
    variance = float(np.average((values - mean) ** 2, weights=sample.weights))
    return mean, math.sqrt(variance * len(values) / (len(values) - 1))


def has_products(design: Design) -> bool:
    terms = (term for term in design.coding.terms if term.numeric)
    return any(len(term.factors) > 1 or len(multiplicands(term.numeric[0].node)) > 1 for term in terms)


def multiplicands(node: Node) -> list[Node]:
    """x**2 * z gives x, x and z. Constants are left out."""
    match node:
        case Call("I", (operand,)):
            return multiplicands(operand)
        case Chain(("**",), (base, Number(exponent))) if is_whole_power(node):
            return multiplicands(base) * min(int(exponent), 2)
        case Chain(operators, operands) if _is_product(operators, operands):
            return [part for operand in operands for part in multiplicands(operand)]
    return [node] if names_in(node) else []


def on_z_scores(design: Design) -> Design:
    def scaled(node: Node) -> Node:
        match node:
            case Call("I", (operand,)):
                return scaled(operand)
            case Chain(("**",), (base, exponent)) if is_whole_power(node):
                return Chain(("**",), (scaled(base), exponent))
            case Chain(operators, operands) if _is_product(operators, operands):
                varying = tuple(scaled(operand) for operand in operands if names_in(operand))
                return Chain(("*",) * (len(varying) - 1), varying) if len(varying) > 1 else varying[0]
        return shifted(node, *mean_and_sd(node, design.sample))

    factors: dict[Factor, Factor] = {
        factor: factor if isinstance(factor, Category) else replace(factor, node=scaled(factor.node))
        for factor in design.coding.factors
    }
    terms = (
        replace(term, factors=tuple(map(factors.__getitem__, term.factors))) for term in design.coding.terms
    )
    return replace(design, coding=Coding(tuple(terms)))


def _is_product(operators: tuple[str, ...], operands: tuple[Node, ...]) -> bool:
    steps = zip(operators, operands[1:], strict=True)
    return all(symbol == "*" or (symbol == "/" and not names_in(operand)) for symbol, operand in steps)
