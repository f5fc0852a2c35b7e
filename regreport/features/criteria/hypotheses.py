"""Wald tests of linear equations in the coefficients."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

import numpy as np

from regreport.arrays import Floats, defined
from regreport.compensated import Pair
from regreport.contrasts.coefficients import coefficient_records
from regreport.contrasts.grid import ReferenceGrid
from regreport.contrasts.response import log_base, split_transform
from regreport.errors import Refusal, blame
from regreport.features.criteria.evaluation import Quantities
from regreport.features.criteria.records import HypothesisTest
from regreport.formula.algebra import linear_form
from regreport.formula.functions import EFFECT_FIELDS, RESULT_FUNCTIONS, WHAT_IF_FIELDS
from regreport.formula.parser import parse
from regreport.formula.syntax import Call, Chain, Name, Node, spell, walk
from regreport.model.study import Study
from regreport.results.model import LOG_BASES


def assess_hypotheses(grid: ReferenceGrid, quantities: Quantities) -> list[HypothesisTest]:
    tests = []
    for index, text in enumerate(grid.study.plan.config.model.hypotheses):
        with blame("model", "hypotheses", index):
            tests.append(_test(text, grid, quantities))
    return tests


def _test(text: str, grid: ReferenceGrid, quantities: Quantities) -> HypothesisTest:
    study = grid.study
    equations = parse(text, RESULT_FUNCTIONS)
    for part in walk(equations):
        if (
            isinstance(part, Call) and part.function in EFFECT_FIELDS | WHAT_IF_FIELDS
        ):  # it would pass for an exact number
            raise Refusal(f'{spell(part)} cannot be tested. Write the effect in terms of coef("name").')
    differences = list(_differences(equations))
    restrictions = np.array([_restriction(difference, study, quantities) for difference in differences])
    rows, offsets = restrictions[:, :-1], restrictions[:, -1]
    sizes = np.abs(rows).max(axis=1, keepdims=True)
    if not sizes.all() or np.linalg.matrix_rank(rows / sizes) < len(rows):
        raise Refusal('Each equation must say something new about a coefficient, as coef("x") = 1 does.')
    inference = study.inference
    test, difference = inference.test_equations(rows, offsets), None
    if len(rows) == 1:
        estimates = inference.combinations(Pair.of(rows), offsets[0])
        difference = coefficient_records([spell(differences[0])], estimates, inference.alpha)[0]
    tested = HypothesisTest(
        hypothesis=text,
        f_statistic=defined(test.statistic),
        df=test.df,
        df_denominator=defined(test.df_denominator),
        p_value=defined(test.p_value),
        rejected=test.is_significant(inference.alpha),
        difference=difference,
    )
    return _with_structure(tested, grid, rows[:, study.fit.basis.kept], offsets)


def _with_structure(
    test: HypothesisTest, grid: ReferenceGrid, rows: Floats, offsets: Floats
) -> HypothesisTest:
    """Say so where the hypothesis is one of the kinds that have plain words."""
    places = np.flatnonzero(rows.any(axis=0)).tolist()
    test = replace(test, coefficients=places)
    if len(places) == 1:
        value = float(-offsets[0] / rows[0, places[0]]) + 0.0
        return replace(test, form="has_value", value=value, elasticity_of=_elasticity_of(grid, places[0]))
    if len(rows) == 1 and len(set(rows[0, places])) == 1:
        return replace(test, form="sum", value=float(-offsets[0] / rows[0, places[0]]) + 0.0)
    if offsets.any():
        return test
    if len(rows) == len(places):
        return replace(test, form="all_zero", value=0.0)
    if len(rows) == len(places) - 1 and not rows.sum(axis=1).any():
        return replace(test, form="all_equal")
    return test


def _elasticity_of(grid: ReferenceGrid, place: int) -> str | None:
    """The variable, if the coefficient is that of its logarithm alone, in the response's own base."""
    term = next(term for term in grid.coding.terms if grid.study.fit.basis.kept[place] in term.columns)
    if len(term.factors) != 1 or len(grid.terms_with(term.variables)) != 1:
        return None
    transform, inner = split_transform(term.factors[0].node)
    is_same_logarithm = transform in LOG_BASES and LOG_BASES[transform] == log_base(grid.study.design)
    return inner.name if is_same_logarithm and isinstance(inner, Name) else None


def _differences(node: Node) -> Iterator[Node]:
    """Left side less right side, for each equation."""
    match node:
        case Chain(("and", *_), operands):
            for operand in operands:
                yield from _differences(operand)
        case Chain(operators, operands) if set(operators) == {"=="}:
            yield from (Chain(("-",), sides) for sides in pairwise(operands))
        case _:
            raise Refusal('A hypothesis is one or more equations joined by and, such as coef("x") = 1.')


def _restriction(difference: Node, study: Study, quantities: Quantities) -> Floats:
    """A weight for each design column, then the constant."""
    form = linear_form(
        difference, lambda part: isinstance(part, Call) and part.function == "coef", quantities.value
    )
    if form is None:
        raise Refusal(
            "Only sums of coefficients times numbers can be tested. For a / b = 2, write a = 2 * b."
        )
    restriction = np.append(np.zeros(len(study.design.coding.names)), form.constant)
    for call, weight in form.weights.items():
        assert isinstance(call, Call)
        if (position := quantities.coefficient(call)) is None:
            raise Refusal(f"{spell(call)} has no estimate to test: it is aliased, or its level has no rows.")
        restriction[study.fit.basis.kept[position]] += weight
    if not np.all(np.abs(restriction) < 1e100):
        raise Refusal("A number in this hypothesis is undefined or too large.")
    return restriction
