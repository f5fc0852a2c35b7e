"""The same formula on z-scores, with powers and products formed after scaling."""

import math
from dataclasses import replace

import numpy as np

from regreport.formula.algebra import is_product, is_whole_power, multiplicands
from regreport.formula.evaluate import numbers
from regreport.formula.syntax import Call, Chain, Node, names_in
from regreport.model.coding import Coding
from regreport.model.factors import Category, Factor
from regreport.model.matrix import Design
from regreport.model.sample import Sample
from regreport.model.values import shifted


def mean_and_sd(node: Node, sample: Sample) -> tuple[float, float]:
    """Weighted if the fit is, so that a lone standardised slope is the correlation."""
    values = numbers(node, sample.frame)
    mean = float(np.average(values, weights=sample.weights))
    variance = float(np.average((values - mean) ** 2, weights=sample.weights))
    return mean, math.sqrt(variance * len(values) / (len(values) - 1))


def has_products(design: Design) -> bool:
    terms = (term for term in design.coding.terms if term.numeric)
    return any(len(term.factors) > 1 or multiplicands(term.numeric[0].node).total() > 1 for term in terms)


def on_z_scores(design: Design) -> Design:
    def scaled(node: Node) -> Node:
        match node:
            case Call("I", (operand,)):
                return scaled(operand)
            case Chain(("**",), (base, exponent)) if is_whole_power(node):
                return Chain(("**",), (scaled(base), exponent))
            case Chain(operators, operands) if is_product(operators, operands):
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
