"""A response with two labels, which is fitted as the share of rows that have one of them."""

from dataclasses import replace

import numpy as np

from regreport.errors import Refusal, listing
from regreport.formula.evaluate import Labels, matching_level
from regreport.formula.syntax import Call, Chain, Name, Node, Text, spell
from regreport.formula.terms import Formula
from regreport.model.plan import Plan
from regreport.model.sample import Sample

_YES = {"yes", "y", "true", "t", "o", "예", "네", "있음", "유", "참", "여", "합격"}
_NO = {"no", "n", "false", "x", "none", "아니오", "아니요", "없음", "무", "거짓", "부"}


def with_yes_no_response(formula: Formula, plan: Plan, sample: Sample) -> Formula:
    """`hired ~ x` becomes `I(hired == "yes") ~ x`. Any other formula stays as it is."""
    response = formula.response
    if not isinstance(response, Name) or not isinstance(column := sample.template[response.name], Labels):
        return formula
    labels = tuple(column.levels[code] for code in np.flatnonzero(sample.used.labels[response.name]))
    if len(labels) == 1:
        raise Refusal(
            f"The response {response.name} is '{labels[0]}' in all {len(sample):,} rows used, "
            "so there is nothing to explain."
        )
    if len(labels) > 2:
        raise Refusal(
            f"The response '{response.name}' holds labels ({listing(labels, 3)}), and can only be numbers or "
            f"yes and no. For the share of rows with one label, write {spell(_has(response, labels[0]))}."
        )
    return replace(formula, response=_has(response, _event(response.name, labels, plan)))


def _has(column: Name, label: str) -> Node:
    return Call("I", (Chain(("==",), (column, Text(label))),))


def _event(name: str, labels: tuple[str, ...], plan: Plan) -> str:
    """The label that counts as yes: not the reference; else one that says so; else the second, as in R."""
    first, second = labels
    variable = plan.variable(name)
    if variable.reference is not None:
        reference = matching_level(variable.reference, labels, variable.match_case)
        if reference is None:
            message = f"'{name}' has no label '{variable.reference}'. It holds '{first}' and '{second}'."
            raise Refusal(message, ("variables", name, "reference"))
        return second if reference == first else first
    is_reversed = first.casefold() in _YES or second.casefold() in _NO
    is_in_order = second.casefold() in _YES or first.casefold() in _NO
    return first if is_reversed and not is_in_order else second
