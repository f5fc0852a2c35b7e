"""Conditions on a column of data.scales that would not mean what they say."""

from collections.abc import Iterator

from regreport.errors import Refusal, listing
from regreport.formula.syntax import COMPARISON, Chain, Name, Node, TextLiteral, precedence, walk
from regreport.model.plan import Plan
from regreport.reading.cells.labels import places_in
from regreport.reading.table import Categories, DataTable
from regreport.text import WITHHELD, loose_form


def refuse_misread_comparisons(plan: Plan, table: DataTable) -> None:
    """A column that is read as numbers has no words, and labels are ordered by the alphabet."""
    scales = [places_in(scale) for scale in plan.config.data.scales]
    for name, is_ordering in _compared_with_text(plan) if scales else ():
        column, convention = table.columns.get(name), table.origin.conventions.get(name)
        if convention and convention.scale:
            places = ", ".join(f"{place} for {label}" for place, label in enumerate(convention.scale, 1))
            raise Refusal(
                f"'{name}' is read on a scale of data.scales, so compare it with a number: {places}."
            )
        if is_ordering and isinstance(column, Categories):
            labels = set(map(loose_form, column.levels))
            if any(labels <= scale.keys() for scale in scales):
                raise Refusal(
                    f"'{name}' is kept as labels ({listing(column.levels)}), which < and > would order by "
                    f'the alphabet. List those that you mean, as in `{name}` in ["{column.levels[-1]}"].'
                )


def _compared_with_text(plan: Plan) -> Iterator[tuple[str, bool]]:
    """Each column, and whether the comparison is one of order."""
    of_formulas = [node for formula in plan.formulas for node in (formula.response, *formula.factors)]
    expressions: list[Node | None] = [plan.where, plan.weights, *plan.computed.values(), *of_formulas]
    expressions += [each.where for each in plan.suppositions]
    for node in (part for expression in filter(None, expressions) for part in walk(expression)):
        if not isinstance(node, Chain) or precedence(node) != COMPARISON:
            continue
        if any(isinstance(part, TextLiteral) and part.value != WITHHELD for part in walk(node)):
            is_ordering = any(symbol[0] in "<>" for symbol in node.operators)
            yield from ((side.name, is_ordering) for side in node.operands if isinstance(side, Name))
