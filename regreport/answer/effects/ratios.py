"""Expressions in several columns, such as pupils / teachers, that are read as one quantity."""

from collections.abc import Mapping
from dataclasses import replace

from regreport.formula.algebra import multiplicands
from regreport.formula.syntax import Call, Chain, Name, Node, is_condition, names_in, rewrite, spell, walk
from regreport.model.coding import Coding
from regreport.model.factors import Category, Factor


def find_quantities(coding: Coding) -> dict[str, Node]:
    """By name, the expressions in several columns that are read as one, as a / b is in log(a / b).

    One of its columns must appear nowhere else, so that it can change while all the rest stands still.
    A product needs all of them to, since beside its parts it is their interaction.
    """
    quantities = {}
    for factor in coding.factors:
        if isinstance(factor, Category) or len(factor.variables) < 2:
            continue
        core = _core(factor.written)
        is_centred = core not in walk(factor.node)
        if is_centred or any(map(is_condition, walk(core))):
            continue
        name = spell(Call("I", (core,)))
        elsewhere = substitute(coding, {core: Name(name)}).variables
        is_free = [variable not in elsewhere for variable in factor.variables]
        is_product = len(multiplicands(core)) > 1
        if all(is_free) or (any(is_free) and not is_product):
            quantities[name] = core
    return quantities


def _core(node: Node) -> Node:
    """What is left inside the functions and powers that take only one expression."""
    if isinstance(node, Call) or (isinstance(node, Chain) and node.operators == ("**",)):
        variable_operands = [operand for operand in node.operands if names_in(operand)]
        if len(variable_operands) == 1:
            return _core(variable_operands[0])
    return node


def substitute(coding: Coding, replacements: Mapping[Node, Node]) -> Coding:
    """The same terms and columns, written in other variables."""

    def replaced(node: Node) -> Node:
        return rewrite(node, lambda part: replacements.get(part, part))

    def rewritten(factor: Factor) -> Factor:
        if isinstance(factor, Category):
            return factor
        return replace(factor, written=replaced(factor.written), node=replaced(factor.node))

    if not replacements:
        return coding
    factors = {factor: rewritten(factor) for factor in coding.factors}
    terms = [replace(term, factors=tuple(factors[each] for each in term.factors)) for term in coding.terms]
    return replace(coding, terms=tuple(terms))
