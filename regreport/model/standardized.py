"""The same formula on z-scores, with powers and products formed after scaling."""

from dataclasses import replace

from regreport.engine.tasks import together
from regreport.formula.algebra import is_product, is_whole_power, multiplicands, product_of
from regreport.formula.syntax import Call, Chain, Node, names_in
from regreport.model.binding import rescaled
from regreport.model.coding import Coding
from regreport.model.design import Design
from regreport.model.factors import Category, Factor, Spline
from regreport.model.sample import Sample


def has_products(design: Design) -> bool:
    terms = (term for term in design.coding.terms if term.numeric)
    return any(len(term.factors) > 1 or multiplicands(term.numeric[0].node).total() > 1 for term in terms)


async def on_z_scores(design: Design) -> Design:
    numeric = [factor for factor in design.coding.factors if not isinstance(factor, Category | Spline)]
    nodes = await together(_scaled(factor.node, design.sample) for factor in numeric)
    scaled: dict[Factor, Factor] = {
        factor: replace(factor, node=node) for factor, node in zip(numeric, nodes, strict=True)
    }
    terms = [
        replace(term, factors=tuple(scaled.get(factor, factor) for factor in term.factors))
        for term in design.coding.terms
    ]
    return replace(design, coding=Coding(tuple(terms)))


async def _scaled(node: Node, sample: Sample) -> Node:
    match node:
        case Call("I", (operand,)):
            return await _scaled(operand, sample)
        case Chain(("**",), (base, exponent)) if is_whole_power(node):
            return Chain(("**",), (await _scaled(base, sample), exponent))
        case Chain(operators, operands) if is_product(operators, operands):
            return product_of(await together(_scaled(each, sample) for each in operands if names_in(each)))
    # Weighted if the fit is, so that a lone standardised slope is the correlation.
    moments = await sample.moments(node, weighted=True)
    return rescaled(node, moments.mean, moments.sd)
