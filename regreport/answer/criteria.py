"""Hold the results against the criteria declared for them."""

from regreport.answer.quantities import Quantities, is_constant
from regreport.arrays import defined
from regreport.config.settings import Criterion
from regreport.errors import Refusal, blame
from regreport.formula.parser import EFFECT_FIELDS, RESULT_FUNCTIONS, parse
from regreport.formula.syntax import COMPARISONS, Call, Chain, Choices, spell, walk
from regreport.results.conclusions import CriterionResult


def judge_criteria(criteria: list[Criterion], quantities: Quantities) -> list[CriterionResult]:
    judged = []
    for index, criterion in enumerate(criteria):
        with blame("criteria", index, "require"):
            judged.append(_judge(criterion, quantities))
    return judged


def _judge(criterion: Criterion, quantities: Quantities) -> CriterionResult:
    condition = parse(criterion.require, RESULT_FUNCTIONS)
    comparisons = (
        part for part in walk(condition) if isinstance(part, Chain) and part.operators[0] in COMPARISONS
    )
    sides = [
        side for comparison in comparisons for side in comparison.operands if not isinstance(side, Choices)
    ]
    values = {spell(side): defined(quantities.value(side)) for side in sides if not is_constant(side)}
    if not values:
        raise Refusal(f"'{criterion.require}' compares no result with anything, so it could never change.")
    limits = (defined(quantities.value(side)) for side in sides if is_constant(side))
    calls = (part for part in walk(condition) if isinstance(part, Call) and part.function in EFFECT_FIELDS)
    places = {spell(call): quantities.effect_place(call) for call in calls}
    return CriterionResult(
        name=criterion.name,
        require=criterion.require,
        value=next(iter(values.values())),
        passed=quantities.value(condition) == 1 and None not in values.values(),
        source=criterion.source,
        values=values,
        limits=[limit for limit in limits if limit is not None],
        effects={text: place for text, place in places.items() if place is not None},
    )
