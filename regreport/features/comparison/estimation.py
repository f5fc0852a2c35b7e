"""Fit each other formula to the same rows, and test it against the main one if either is nested."""

import math
from collections.abc import Awaitable
from dataclasses import replace

import numpy as np

from regreport.arrays import defined
from regreport.contrasts.answer import Questions
from regreport.contrasts.coefficients import coefficient_records, describe_coefficients
from regreport.contrasts.grid import ReferenceGrid
from regreport.contrasts.response import describe_response
from regreport.engine.tasks import together
from regreport.errors import blame
from regreport.features.comparison.records import ComparedModel
from regreport.formula.terms import Formula
from regreport.model.covariance.independent import HC1, HC3
from regreport.model.design import Design
from regreport.model.inference import FTest
from regreport.model.study import Study, make_study
from regreport.results.model import Relation


async def compare_models(study: Study, questions: Awaitable[Questions]) -> list[ComparedModel]:
    formulas = study.plan.alternatives
    return await together(_compare(name, study, formula, questions) for name, formula in formulas.items())


async def _compare(
    name: str, main: Study, formula: Formula, questions: Awaitable[Questions]
) -> ComparedModel:
    with blame("model", "compare", name):
        other = await _with_usable_errors(await make_study(formula, main.plan, main.sample, main.estimator))
        for due in (main.inferred, other.inferred, other.fit.residual_sums):
            await due
        relation, test = await _relate(main, other)
    fit, alpha = other.fit, main.inference.alpha
    same_response = relation != "other_response"
    same_baseline = same_response and formula.has_intercept == main.design.formula.has_intercept
    p_value = test.p_value if test else math.nan
    grid = await ReferenceGrid.of(other)
    coefficients = coefficient_records(other.names, other.inference.coefficients, alpha)
    return ComparedModel(
        name=name,
        formula=other.design.formula.spell(),
        relation=relation,
        parameters=fit.parameters,
        r_squared=fit.r_squared if same_baseline else None,
        adj_r_squared=fit.adj_r_squared if same_baseline else None,
        aic=defined(fit.aic) if same_response else None,
        bic=defined(fit.bic) if same_response else None,
        f_statistic=defined(test.statistic) if test else None,
        df=test.df if test else None,
        p_value=defined(p_value),
        significant=test.is_significant(alpha) if test else None,
        coefficients=describe_coefficients(grid, coefficients),
        answers=[await question.comparison.in_model(grid) for question in (await questions).asked],
        response=describe_response(other.design),
        absorbed=[":".join(effect) for effect in formula.absorbed],
        covariance=other.inference.name,
        max_leverage=(await fit.residual_sums).max_leverage,
    )


async def _with_usable_errors(other: Study) -> Study:
    """The HC3 that `auto` chose for the main model is undefined where a row alone decides a coefficient."""
    was_chosen = other.plan.config.model.covariance == "auto" and other.estimator == HC3
    if was_chosen and (await other.fit.residual_sums).max_leverage == 1:
        return replace(other, estimator=HC1)
    return other


async def _relate(main: Study, other: Study) -> tuple[Relation, FTest | None]:
    if not await _have_same_response(main.design, other.design):
        return "other_response", None
    if set(main.design.formula.absorbed) != set(other.design.formula.absorbed):
        return _relation_by_terms(main.design.formula, other.design.formula), None
    small, large = sorted((main, other), key=lambda study: study.fit.k)
    if (inside := await large.fit.embedding(small.fit)) is None:
        return "not_nested", None
    if small.fit.k == large.fit.k:
        return "equivalent", None
    return "smaller" if other is small else "larger", await large.inference.test_beyond(small.fit, inside)


def _relation_by_terms(main: Formula, other: Formula) -> Relation:
    """Where the fixed effects differ. They have no coefficients, so there is no Wald test."""
    ours, theirs = ({*map(frozenset, each.terms), *each.absorbed} for each in (main, other))
    if theirs < ours:
        return "smaller"
    return "larger" if theirs > ours else "not_nested"


async def _have_same_response(one: Design, other: Design) -> bool:
    if one.response == other.response:
        return True
    return await one.sample.rows.summarise(
        lambda batch: np.array_equal(one.at(batch).y, other.at(batch).y), min
    )
