"""Results say what their names are made of, however the formula spells it."""

import numpy as np
import pytest
from support import column, fit, survey

TABLE = survey(120).assign(hour=lambda table: np.where(table.h == "yes", "14:00 [late]", "09:00 [early]"))


@pytest.mark.parametrize(
    ("formula", "partial", "where_zero", "interactions"),
    [
        ("y ~ x * z", 3, ["z"], 1),
        ("y ~ x + z + I(x * z)", 3, ["z"], 1),
        ("y ~ x * C(h)", 3, ["h"], 1),
        ("y ~ x + I(x * x)", 2, ["x"], 0),
        ("y ~ x + log(x)", 2, [], 0),
        ("y ~ x + hour", 0, [], 0),
        ("y ~ max(0, 4 - x) + max(0, x - 7)", 0, [], 0),
    ],
)
def test_coefficients_that_are_only_part_of_a_slope(formula, partial, where_zero, interactions):
    results = fit(TABLE, formula)
    assert sum(column(results.coefficients, "is_partial")) == partial
    assert results.coefficients[1].holds_where_zero == where_zero
    assert sum(column(results.coefficients, "is_interaction")) == interactions
    assert sum(column(results.terms, "is_interaction")) == interactions


def test_each_coefficient_has_its_own_levels():
    for coefficient in fit(TABLE, "y ~ g * C(hour)").coefficients[1:]:
        names = {"g": "g", "hour": "C(hour)"}
        assert coefficient.name == ":".join(f"{names[k]}[{v}]" for k, v in coefficient.levels.items())
        assert coefficient.variables == list(coefficient.levels)


@pytest.mark.parametrize(
    ("require", "expected"),
    [
        (
            "0.1 <= fit.r_squared < 1",
            [("statistic", "r_squared", ">=", 0.1), ("statistic", "r_squared", "<", 1)],
        ),
        ('abs(effect("h")) < 2 * 5', [("effect", "h", "<", 10)]),
        ('p_value("x") < 0.05 or n > 500', [("coefficient", "x", "<", 0.05), ("statistic", "n", ">", 500)]),
        ('coef("x") > coef("h[yes]")', []),
        ("n > 5 and (n < 9 or sigma < 1)", []),
    ],
)
def test_criteria_are_taken_apart_only_where_that_says_all(require, expected):
    (criterion,) = fit(TABLE, "y ~ x + h", criteria=[{"name": "It", "require": require}]).criteria
    found = [
        (each.quantity.kind, each.quantity.name, each.relation, each.limit) for each in criterion.requirements
    ]
    assert found == expected
    if expected:
        combine = all if criterion.joined_by == "and" else any
        assert combine(column(criterion.requirements, "passed")) == criterion.passed


@pytest.mark.parametrize(
    ("hypothesis", "form", "value", "elasticity_of"),
    [
        ('2 = 2 * coef("log(x)")', "has_value", 1, "x"),
        ('coef("log10(w)") = 1', "has_value", 1, None),
        ('coef("log(x)") + coef("z") = 1', "sum", 1, None),
        ('coef("g[b]") = coef("g[c]") = 0', "all_zero", 0, None),
        ('coef("g[b]") = coef("g[c]")', "all_equal", None, None),
        ('coef("g[b]") = 2 * coef("g[c]")', None, None, None),
    ],
)
def test_hypotheses_are_known_by_their_form(hypothesis, form, value, elasticity_of):
    (test,) = fit(TABLE, "log(y) ~ log(x) + log10(w) + z + g", {"hypotheses": [hypothesis]}).hypotheses
    assert (test.form, test.value, test.elasticity_of) == (form, value, elasticity_of)
