"""Hold the results against the criteria declared for them."""

import math
import operator
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import Any, Literal

from regreport.answer.quantities import Quantities, is_constant, is_estimate
from regreport.arrays import defined
from regreport.config.settings import Criterion
from regreport.errors import Refusal, blame
from regreport.findings import Finding, standing
from regreport.formula.functions import EFFECT_FIELDS, RESULT_FUNCTIONS
from regreport.formula.parser import parse
from regreport.formula.syntax import (
    COMPARISONS,
    Call,
    Chain,
    Choices,
    Name,
    Node,
    conjuncts,
    names_in,
    spell,
    walk,
)
from regreport.results.answer import Difference
from regreport.results.conclusions import CriterionResult, Requirement

Joint = Literal["and", "or"]

RELATIONS = {
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "==": operator.eq,
    "!=": operator.ne,
}
MIRRORED = {"<": ">", "<=": ">=", ">": "<", ">=": "<="}
_ROW_COUNT = re.compile(r"(fit\.)?n|rows\..*")


def judge_criteria(
    criteria: list[Criterion], quantities: Quantities, awaits_rows: bool
) -> list[CriterionResult]:
    """With `awaits_rows`, what a criterion asks of new rows is passed over."""
    judged = []
    for index, criterion in enumerate(criteria):
        with blame("criteria", index, "require"):
            judged.append(_judge(criterion, quantities, awaits_rows))
    return judged


def undermined(criterion: CriterionResult, findings: Sequence[Finding]) -> CriterionResult:
    """A serious finding spoils any result of the fit; one about the answer spoils estimates and intervals."""
    condition = parse(criterion.require, RESULT_FUNCTIONS)
    only_counts_rows = all(_ROW_COUNT.fullmatch(quantity) for quantity in criterion.values)
    spoilers = [] if only_counts_rows else standing(findings, "serious")
    if any(map(is_estimate, walk(condition))):
        spoilers += [
            each
            for each in standing(findings, "warning")
            if each.overturns or each.kind.undermines == "intervals"
        ]
    return replace(criterion, undermined_by=list(dict.fromkeys(finding.code for finding in spoilers)))


def holds_for(requirements: Sequence[Requirement], difference: Difference) -> bool:
    """Whether requirements on an effect would be met by this one."""
    for requirement in requirements:
        value = getattr(difference, requirement.quantity.part or "estimate")
        if value is None:
            continue
        if requirement.quantity.absolute:
            value = abs(value)
        if not RELATIONS[requirement.relation](value, requirement.limit):
            return False
    return True


def _judge(criterion: Criterion, quantities: Quantities, awaits_rows: bool) -> CriterionResult:
    condition = parse(criterion.require, RESULT_FUNCTIONS)
    sides = list(_compared_sides(condition))
    values = {spell(side): defined(quantities.value(side)) for side in sides if not is_constant(side)}
    if not values:
        raise Refusal(f"'{criterion.require}' compares no result with anything, so it could never change.")
    limits = [defined(quantities.value(side)) for side in sides if is_constant(side)]
    effects = [part for part in walk(condition) if isinstance(part, Call) and part.function in EFFECT_FIELDS]
    places = {spell(call): quantities.effect_place(call) for call in effects}
    joined_by: Joint = "or" if isinstance(condition, Chain) and condition.operators[0] == "or" else "and"
    parts = conjuncts(condition)
    due = [part for part in parts if not (awaits_rows and _lacks_new_rows(part, quantities))]
    requirements = [each for part in due for each in _requirements(part, joined_by, quantities)]
    passed = all(_holds(part, quantities) for part in due)
    return CriterionResult(
        name=criterion.name,
        require=criterion.require,
        value=next(iter(values.values())),
        passed=passed,
        source=criterion.source,
        values=values,
        limits=[limit for limit in limits if limit is not None],
        effects={text: place for text, place in places.items() if place is not None},
        requirements=[] if None in requirements else list(filter(None, requirements)),
        joined_by=joined_by,
        is_pending=passed and len(due) < len(parts),
    )


def _lacks_new_rows(condition: Node, quantities: Quantities) -> bool:
    names = (name for name in names_in(condition) if name.startswith("new_rows."))
    return any(math.isnan(quantities.value(Name(name))) for name in names)


def _holds(condition: Node, quantities: Quantities) -> bool:
    """Not if any result that it compares is undefined."""
    results = (side for side in _compared_sides(condition) if not is_constant(side))
    return quantities.value(condition) == 1 and all(math.isfinite(quantities.value(side)) for side in results)


def _compared_sides(condition: Node) -> Iterator[Node]:
    for part in walk(condition):
        if isinstance(part, Chain) and part.operators[0] in COMPARISONS:
            yield from (side for side in part.operands if not isinstance(side, Choices))


def _requirements(node: Node, joined_by: Joint, quantities: Quantities) -> Iterator[Requirement | None]:
    """None for each part that is anything but a result held against a number."""
    if not isinstance(node, Chain):
        yield None
    elif node.operators[0] == joined_by:
        for operand in node.operands:
            yield from _requirements(operand, joined_by, quantities)
    elif len(node.operators) > 1 and joined_by == "or":  # a range is itself an "and"
        yield None
    else:
        for relation, (left, right) in zip(node.operators, pairwise(node.operands), strict=True):
            yield _requirement(left, relation, right, quantities)


def _requirement(left: Node, relation: Any, right: Node, quantities: Quantities) -> Requirement | None:
    if relation not in RELATIONS:
        return None
    if is_constant(left):
        left, relation, right = right, MIRRORED.get(relation, relation), left
    quantity = quantities.describe(left)
    if quantity is None or not is_constant(right) or (limit := defined(quantities.value(right))) is None:
        return None
    value = defined(quantities.value(left))
    passed = value is not None and RELATIONS[relation](value, limit)
    return Requirement(quantity, relation, limit, value, passed)
