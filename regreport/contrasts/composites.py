"""Predictors that move together: a square or product stored beside its factors, or a ratio read as one."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from regreport import thresholds
from regreport.arrays import Floats, row_squares, without_noise
from regreport.formula.algebra import multiplicands
from regreport.formula.evaluate import Frame, Labels, numbers
from regreport.formula.syntax import (
    Call,
    Chain,
    Name,
    Node,
    NumberLiteral,
    TextLiteral,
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
_MOST_COLUMNS = 500
_MOST_COLUMNS_FOR_PRODUCTS = 100  # the search is cubic, so beyond this it is for squares alone
_FEWEST_NONZERO_ROWS = 3


@dataclass(frozen=True)
class StoredProduct:
    column: str
    factors: tuple[Node, Node]
    multiple: float
    is_centred: bool
    misfit: float

    @property
    def node(self) -> Node:
        return Chain(("*", "*"), (NumberLiteral(self.multiple), *self.factors))


def find_stored_products(study: Study, variables: Sequence[str]) -> list[StoredProduct]:
    if not 2 <= len(variables) <= _MOST_COLUMNS:
        return []
    frame = _some_rows(study)
    columns = {node: numbers(node, frame) for node in _possible_factors(study, frame, variables)}
    columns = {node: values for node, values in columns.items() if np.ptp(values) > 0}
    candidates = (_as_product(columns, *triple) for triple in _suspects(columns))

    found: dict[str, StoredProduct] = {}
    for product in sorted(filter(None, candidates), key=_simplest_first):
        is_circular = product.column in names_in(written_out(product.node, list(found.values())))
        if product.column not in found and not is_circular:
            found[product.column] = product
    return list(found.values())


def _some_rows(study: Study) -> Frame:
    """The same rows on every run, from all over the table."""
    excerpt = study.excerpt.source
    chosen = np.linspace(0, len(excerpt) - 1, min(_ROWS_EXAMINED, len(excerpt))).round().astype(int)
    return excerpt.take(chosen).frame


def written_out(node: Node, products: Sequence[StoredProduct]) -> Node:
    """With each stored product replaced by its factors, and theirs in turn, as a cube may need."""
    definitions: dict[Node, Node] = {Name(product.column): product.node for product in products}

    def expanded(part: Node) -> Node:
        return written_out(definitions[part], products) if part in definitions else part

    return rewrite(node, expanded)


def _simplest_first(product: StoredProduct) -> tuple[bool, bool, float]:
    """Rounded, so that exact products keep their order on every machine."""
    return product.is_centred, product.multiple != 1, round(product.misfit, 9)


def _possible_factors(study: Study, frame: Frame, variables: Sequence[str]) -> Iterator[Node]:
    in_categories = {name for category in study.design.coding.categories for name in category.variables}
    for name in variables:
        series = frame[name]
        if isinstance(series, Labels):
            present = np.flatnonzero(study.sample.used.labels[name])
            if len(present) == 2:
                yield Chain(("==",), (Name(name), TextLiteral(series.levels[present[1]])))
        elif isinstance(series, np.ndarray) and name not in in_categories:
            yield Name(name)


def _suspects(columns: Mapping[Node, Floats]) -> Iterator[tuple[Name, Node, Node]]:
    """Each pair whose product the columns can reproduce, after the column that does most of that."""
    nodes = list(columns)
    if len(nodes) < 2:
        return
    scores = _standardized(np.column_stack(list(columns.values())))
    span = _orthonormal(scores)
    every = np.arange(len(nodes))
    pairs = [(every, every)]
    if len(nodes) <= _MOST_COLUMNS_FOR_PRODUCTS:
        pairs += [(every[:last], np.full(last, last)) for last in every[1:]]
    for firsts, seconds in pairs:
        first, second = scores[:, firsts], scores[:, seconds]
        products = _standardized(first * second)
        is_reproduced = row_squares(products.T @ span) > 1 - 10 * thresholds.PRODUCT_MISFIT**2
        are_exclusive = ~((first > first.min(axis=0)) & (second > second.min(axis=0))).any(axis=0)
        for pair in np.flatnonzero(is_reproduced & ~are_exclusive):
            factors = _orthonormal(scores[:, [firsts[pair], seconds[pair]]])
            rest = _standardized(scores - factors @ (factors.T @ scores), noise=1e-9)
            column = nodes[np.abs(products[:, pair] @ rest).round(9).argmax()]
            if isinstance(column, Name):
                yield column, nodes[firsts[pair]], nodes[seconds[pair]]


def _standardized(matrix: Floats, noise: float = 0.0) -> Floats:
    """Columns of mean 0 and length 1, or of zeros where they have no more length than `noise`."""
    centred = matrix - matrix.mean(axis=0)
    lengths = np.linalg.norm(centred, axis=0)
    return np.asarray(centred / np.where(lengths > noise, lengths, np.inf))


def _orthonormal(matrix: Floats) -> Floats:
    directions, sizes, _ = np.linalg.svd(matrix, full_matrices=False)
    return np.asarray(directions[:, sizes > 1e-10 * sizes[0]])


def _as_product(
    columns: Mapping[Node, Floats], column: Name, first: Node, second: Node
) -> StoredProduct | None:
    """The product must do far better than a sum, or any two nearly constant columns would pass."""
    stored, a, b = columns[column], columns[first], columns[second]
    deviations = stored - stored.mean()
    sums = _orthonormal(_standardized(np.column_stack([a, b])))
    left_by_sum = float(np.linalg.norm(deviations - sums @ (sums.T @ deviations)))
    if np.count_nonzero(stored) < _FEWEST_NONZERO_ROWS or left_by_sum < 1e-9 * np.linalg.norm(deviations):
        return None

    multiple, left = _round_multiple(stored, a * b)
    if left < thresholds.PRODUCT_MISFIT * left_by_sum:
        return StoredProduct(column.name, (first, second), multiple, False, left / left_by_sum)
    centre_a, centre_b = _centres(stored, a, b)
    multiple, left = _round_multiple(stored, (a - centre_a) * (b - centre_b))
    if left < thresholds.CENTRED_PRODUCT_MISFIT * left_by_sum:
        factors = _less(first, centre_a), _less(second, centre_b)
        return StoredProduct(column.name, factors, multiple, True, left / left_by_sum)
    return None


def _round_multiple(stored: Floats, product: Floats) -> tuple[float, float]:
    """The roundest that fits about as well as the best, and the length of what it leaves.

    A multiple is usually 1 or 0.01, blurred by the column's rounding.
    """
    size = np.abs(product).max() or 1.0
    best = float(np.linalg.lstsq(product[:, None] / size, stored)[0][0] / size)
    least = float(np.linalg.norm(stored - best * product))
    for digits in (1, 4):
        multiple = float(f"{best:.{digits}g}")
        left = float(np.linalg.norm(stored - multiple * product))
        if left <= 2 * least + 1e-12 * np.linalg.norm(stored):
            return multiple, left
    return best, least


def _centres(stored: Floats, a: Floats, b: Floats) -> tuple[float, float]:
    """Those for which (a − centre)(b − centre) comes closest. A square gets the same one twice."""
    score_a, score_b = (a - a.mean()) / a.std(), (b - b.mean()) / b.std()
    parts = np.column_stack([np.ones(len(a)), score_a, score_b, score_a * score_b])
    _, of_a, of_b, of_product = np.linalg.lstsq(parts, stored)[0]
    if abs(of_product) < 1e-12 * stored.std():
        return 0.0, 0.0
    centre_a, centre_b = a.mean() - a.std() * of_b / of_product, b.mean() - b.std() * of_a / of_product
    return without_noise(centre_a, 100 * a.std()), without_noise(centre_b, 100 * b.std())


def _less(node: Node, centre: float) -> Node:
    return Chain(("-",), (node, NumberLiteral(float(f"{centre:.12g}")))) if centre else node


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
