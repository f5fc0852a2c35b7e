"""Other formulas on the same rows."""

import math

import numpy as np

from regreport.analysis.estimates import coefficient_records, defined, is_significant
from regreport.errors import blame
from regreport.model.study import Study, make_study
from regreport.results.model import Comparison, Relation
from regreport.stats.inference import FTest


def compare_models(study: Study) -> list[Comparison]:
    comparisons = []
    for name, formula in study.plan.alternatives.items():
        with blame("model", "compare", name):
            comparisons.append(_compare(name, study, make_study(formula, study.plan, study.sample)))
    return comparisons


def _compare(name: str, main: Study, other: Study) -> Comparison:
    relation, test = _relate(main, other)
    fit, alpha = other.fit, main.inference.alpha
    same_response = relation != "other_response"
    same_baseline = same_response and fit.problem.has_intercept == main.fit.problem.has_intercept
    p_value = test.p_value if test else math.nan
    return Comparison(
        name=name,
        formula=other.design.formula.spell(),
        relation=relation,
        parameters=fit.k,
        r_squared=fit.r_squared if same_baseline else None,
        adj_r_squared=fit.adj_r_squared if same_baseline else None,
        aic=defined(fit.aic) if same_response else None,
        bic=defined(fit.bic) if same_response else None,
        f_statistic=defined(test.statistic) if test else None,
        df=test.df if test else None,
        p_value=defined(p_value),
        significant=is_significant(p_value, alpha),
        coefficients=coefficient_records(other.names, other.inference.coefficients, alpha),
    )


def _relate(main: Study, other: Study) -> tuple[Relation, FTest | None]:
    if not np.array_equal(main.design.y, other.design.y):
        return "other_response", None
    small, large = sorted((main, other), key=lambda study: study.fit.k)
    if (inside := large.fit.embedding(small.fit)) is None:
        return "not_nested", None
    if small.fit.k == large.fit.k:
        return "equivalent", None
    return "smaller" if other is small else "larger", large.inference.test_beyond(small.fit, inside)
