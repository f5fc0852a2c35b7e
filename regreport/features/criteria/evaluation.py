"""The numbers that a criterion can name, and whether they meet it."""

import math
import operator
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise
from typing import Any, Literal

import numpy as np

from regreport.arrays import defined
from regreport.config.settings import Criterion
from regreport.contrasts.differences import Family
from regreport.contrasts.focus import ESTIMATE_FUNCTIONS, FocusResolver, argument, contrasts_of
from regreport.contrasts.response import log_base
from regreport.engine.tasks import start
from regreport.errors import Refusal, blame, did_you_mean
from regreport.features.criteria.records import CriterionResult, Quantity, Requirement
from regreport.findings import Finding, standing
from regreport.formula.evaluate import numbers
from regreport.formula.functions import COEFFICIENT_FIELDS, EFFECT_FIELDS, RESULT_FUNCTIONS, WHAT_IF_FIELDS
from regreport.formula.parser import PLAIN_NUMBERS, parse
from regreport.formula.syntax import (
    COMPARISONS,
    Call,
    Chain,
    Choices,
    Name,
    Node,
    NumberLiteral,
    TextLiteral,
    conjuncts,
    names_in,
    spell,
    walk,
)
from regreport.results.answer import Difference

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
_OUTCOMES_OF_TESTS = {"p_value": ("significant", "rejected"), "f_p_value": ("f_significant",)}
_ROW_COUNT = re.compile(r"(fit\.)?n|rows\..*")


@dataclass(frozen=True)
class Quantities:
    stored: Mapping[str, Any]  # results, or those known so far, in the form of results.json
    names: FocusResolver
    _effects: dict[str, Difference | None] = field(default_factory=dict)

    def value(self, node: Node) -> float:
        """NaN if undefined."""
        return float(numbers(self._substitute(node), {}))

    def describe(self, node: Node) -> Quantity | None:
        """None for anything but one result, or its absolute value."""
        match node:
            case Call("abs", (operand,)):
                inner = self.describe(operand)
                return inner and replace(inner, absolute=True)
            case Name():
                return Quantity("statistic", _path(node).removeprefix("fit."), None, False)
            case Call(function) if function in WHAT_IF_FIELDS:
                return Quantity("statistic", self._what_if_path(node), None, False)
            case Call(function) if function in EFFECT_FIELDS:
                part = EFFECT_FIELDS[function]
                return Quantity("effect", argument(node), part, False, difference=self.effect(node))
            case Call(function) if function in COEFFICIENT_FIELDS:
                part = COEFFICIENT_FIELDS[function]
                return Quantity("coefficient", argument(node), part, False, self.coefficient(node))
        return None

    def coefficient(self, call: Call) -> int | None:
        """Its position; None if it is aliased, or its level has no rows."""
        written = argument(call)
        estimated = [coefficient["name"] for coefficient in self.stored["coefficients"]]
        if written not in estimated and self.names.names_lost_level(written):
            return None
        every = estimated + self.stored["aliased"]
        if (name := self.names.match(written, every)) is None:
            raise Refusal(f"The model has no coefficient '{written}'. {did_you_mean(written, every)}")
        return estimated.index(name) if name in estimated else None

    def effect(self, call: Call) -> Difference | None:
        """The averaged comparison; None if the data cannot give it."""
        written = argument(call)
        if written not in self._effects:
            self._effects[written] = start(self._estimate(written)).result()
        return self._effects[written]

    def effect_place(self, call: Call) -> int | None:
        """Among the results' effects, if one of them is this comparison."""
        difference = self.effect(call)
        if difference is None or difference.averaged_over:
            return None
        for place, effect in enumerate(self.stored["effects"]):
            is_same = (effect["variable"], effect["level"]) == (difference.variable, difference.level)
            if is_same and not effect["assumed_zero"]:
                return place
        return None

    async def _estimate(self, written: str) -> Difference | None:
        grid, focus = self.names.grid, self.names.effect(written)
        if focus is None and self.names.names_lost_level(written):
            return None
        if focus is None:
            raise Refusal(f"The model has no effect '{written}'. {self.names.hint(written)}")
        contrasts = await contrasts_of(grid, focus)
        if len(contrasts) > 1:
            example = self.names.first_part_of(focus)
            raise Refusal(f"'{written}' has an effect for each level. Name one, such as '{example}'.")
        difference = next((await Family.of(grid, contrasts)).estimable_differences(), None)
        is_too_large = difference and difference.scale == "units" and log_base(grid.study.design)
        return None if is_too_large else difference

    def _substitute(self, node: Node) -> Node:
        if is_quantity(node):
            found = self._look_up(node)
            return NumberLiteral(np.nan if found is None else float(found))
        if isinstance(node, NumberLiteral | TextLiteral | Name):
            return node
        return replace(node, operands=tuple(map(self._substitute, node.operands)))  # type: ignore[arg-type]

    def _look_up(self, node: Node) -> Any:
        if not isinstance(node, Call):
            return self._field(_path(node))
        if node.function in WHAT_IF_FIELDS:
            return self._field(self._what_if_path(node))
        if node.function in EFFECT_FIELDS:
            difference = self.effect(node)
            return difference and _stated(vars(difference), EFFECT_FIELDS[node.function])
        position = self.coefficient(node)
        if position is None:
            return None
        return _stated(self.stored["coefficients"][position], COEFFICIENT_FIELDS[node.function])

    def _what_if_path(self, call: Call) -> str:
        written, names = argument(call), [each["name"] for each in self.stored["what_if"]]
        if written not in names:
            raise Refusal(f"model.what_if has no entry named '{written}'. {did_you_mean(written, names)}")
        return f"what_if.{names.index(written)}.{WHAT_IF_FIELDS[call.function]}"

    def _field(self, path: str) -> Any:
        value: Any = self.stored["fit"] | dict(self.stored)
        for part in path.split("."):
            if value is None or (isinstance(value, dict) and "not_assessed" in value):
                return None
            choices = {str(i): item for i, item in enumerate(value)} if isinstance(value, list) else value
            if not isinstance(choices, dict) or part not in choices:
                if path[:1].isdigit():  # as 300k
                    raise Refusal(f"'{path}' is not a number. {PLAIN_NUMBERS}.")
                hint = did_you_mean(part, choices) if isinstance(choices, dict) else ""
                raise Refusal(
                    f"The results have no '{path}'. {hint} A coefficient is written coef(\"name\")."
                )
            value = choices[part] if path.startswith("checks.") else _stated(choices, part)
        if not isinstance(value, int | float | None):
            hint = did_you_mean("", value) if isinstance(value, dict) else ""
            raise Refusal(f"'{path}' is not a number. {hint}")
        return value


def _stated(record: Mapping[str, Any], name: str) -> Any:
    """The p-value of a test that could not be made is undefined, or a large one would pass for no link."""
    outcomes = _OUTCOMES_OF_TESTS.get(name, ())
    return None if any(record.get(outcome, False) is None for outcome in outcomes) else record[name]


def is_quantity(node: Node) -> bool:
    return isinstance(node, Name) or is_estimate(node)


def is_estimate(node: Node) -> bool:
    return isinstance(node, Call) and node.function in (*ESTIMATE_FUNCTIONS, *WHAT_IF_FIELDS)


def is_constant(node: Node) -> bool:
    return not any(map(is_quantity, walk(node)))


def _path(node: Node) -> str:
    return spell(node).strip("`")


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
