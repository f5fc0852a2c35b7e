"""Columns that cannot change one at a time: the parts of a ratio, and a stored square or product.

The terms are written anew so that each variable left in them can. The design's columns stay as they are.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from regreport.answer import rows
from regreport.arrays import Floats
from regreport.formula.algebra import multiplicands
from regreport.formula.evaluate import Frame, Labels, numbers
from regreport.formula.syntax import (
    Call,
    Chain,
    Name,
    Node,
    Number,
    Text,
    is_condition,
    names_in,
    rewrite,
    spell,
    walk,
)
from regreport.model.coding import Coding
from regreport.model.factors import Category, Factor
from regreport.model.study import Study

_ROWS_EXAMINED = 1_000
_MOST_COLUMNS_FOR_PRODUCTS = 100  # the search is cubic; squares are looked for among any number
_FEWEST_NONZERO_ROWS = 3
_ROUNDING = 0.01  # what a product may leave unexplained, as a share of what a sum of its parts leaves


@dataclass(frozen=True)
class StoredProduct:
    column: str
    factors: tuple[Node, Node]
    multiple: float
    misfit: float

    @property
    def node(self) -> Node:
        return Chain(("*", "*"), (Number(self.multiple), *self.factors))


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
    is_power = isinstance(node, Chain) and node.operators == ("**",)
    if isinstance(node, Call | Chain) and (isinstance(node, Call) or is_power):
        variable_operands = [operand for operand in node.operands if names_in(operand)]
        if len(variable_operands) == 1:
            return _core(variable_operands[0])
    return node


def substitute(coding: Coding, replacements: Mapping[Node, Node]) -> Coding:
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


def find_stored_products(study: Study, variables: Sequence[str]) -> list[StoredProduct]:
    """Those of the variables that are a multiple of the product of two others, or of one's square."""
    if len(variables) < 2:
        return []
    some_rows = rows.some_rows(study.sample, _ROWS_EXAMINED)
    frame = {name: some_rows[name] for name in variables}
    in_categories = {name for category in study.design.coding.categories for name in category.variables}
    columns = {node: numbers(node, frame) for node in _possible_factors(frame, in_categories)}
    columns = {node: values for node, values in columns.items() if np.ptp(values) > 0}
    candidates = (_confirm(columns, *triple) for triple in _nearly_proportional(columns))

    found: dict[str, StoredProduct] = {}
    for product in sorted(filter(None, candidates), key=_simplest_first):
        is_circular = product.column in names_in(written_out(product.node, list(found.values())))
        if product.column not in found and not is_circular:
            found[product.column] = product
    return list(found.values())


def written_out(node: Node, products: Sequence[StoredProduct]) -> Node:
    """With each stored product replaced by its factors, and theirs in turn, as a cube may need."""
    definitions: dict[Node, Node] = {Name(product.column): product.node for product in products}
    return rewrite(
        node, lambda part: written_out(definitions[part], products) if part in definitions else part
    )


def _simplest_first(product: StoredProduct) -> tuple[bool, float]:
    return product.multiple != 1, product.misfit


def _possible_factors(frame: Frame, in_categories: set[str]) -> Iterator[Node]:
    for name, series in frame.items():
        if isinstance(series, Labels) and len(series.levels) == 2:
            yield from (Chain(("==",), (Name(name), Text(level))) for level in series.levels)
        elif isinstance(series, np.ndarray) and name not in in_categories:
            yield Name(name)


def _nearly_proportional(columns: Mapping[Node, Floats]) -> Iterator[tuple[Name, Node, Node]]:
    """A quick screen: each column with the pairs whose product points the same way."""
    nodes = list(columns)
    if len(nodes) < 2:
        return
    units = _unit_columns(np.column_stack(list(columns.values())))
    pairs = [(np.arange(len(nodes)), np.arange(len(nodes)))]
    if len(nodes) <= _MOST_COLUMNS_FOR_PRODUCTS:
        pairs += [(np.full(last, last), np.arange(last)) for last in range(1, len(nodes))]
    for seconds, firsts in pairs:
        cosines = np.abs(_unit_columns(units[:, firsts] * units[:, seconds]).T @ units)
        cosines[np.arange(len(firsts)), firsts] = cosines[np.arange(len(firsts)), seconds] = 0
        for pair in np.flatnonzero(cosines.max(axis=1) > 1 - _ROUNDING**2):
            column = nodes[cosines[pair].argmax()]
            if isinstance(column, Name):
                yield column, nodes[firsts[pair]], nodes[seconds[pair]]


def _unit_columns(matrix: Floats) -> Floats:
    lengths = np.linalg.norm(matrix, axis=0)
    return np.asarray(matrix / np.where(lengths > 0, lengths, 1))


def _confirm(columns: Mapping[Node, Floats], column: Name, first: Node, second: Node) -> StoredProduct | None:
    """The product must do far better than a sum, or any two nearly constant columns would pass."""
    stored, product = columns[column], columns[first] * columns[second]
    if np.count_nonzero(stored) < _FEWEST_NONZERO_ROWS:
        return None
    parts = _unit_columns(np.column_stack([np.ones(len(stored)), columns[first], columns[second]]))
    left_by_sum = np.linalg.norm(stored - parts @ np.linalg.lstsq(parts, stored)[0])
    if left_by_sum < 1e-9 * np.linalg.norm(stored):
        return None
    largest = np.abs(product).max()
    fitted_multiple = np.linalg.lstsq(product[:, None] / largest, stored)[0][0] / largest
    for digits in (1, 4, 15):  # a multiple is usually 1 or 0.01, blurred by the column's rounding
        multiple = float(f"{fitted_multiple:.{digits}g}")
        misfit = float(np.linalg.norm(stored - multiple * product) / left_by_sum)
        best_misfit = np.linalg.norm(stored - fitted_multiple * product) / left_by_sum
        if misfit < min(_ROUNDING, 2 * best_misfit + 1e-9):
            return StoredProduct(column.name, (first, second), multiple, misfit)
    return None
