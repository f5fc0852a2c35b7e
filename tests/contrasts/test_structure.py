"""Results say what their names are made of, however the formula spells it."""

import pickle

import numpy as np
import pytest
import statsmodels.formula.api as smf
from support import column, fit, survey, written

import regreport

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


def test_data_frames_from_python_line_up_with_the_data():
    table = TABLE.set_axis([f"r{i}" for i in range(len(TABLE))]).assign(x=lambda t: t.x.mask(t.z > 7))
    model = {"formula": "log(y) ~ x + g", "weights": "w", "covariance": "classical", "focus": "g"}
    results = regreport.run({"model": model, "data": {"order_by": "t"}}, table)
    reference = smf.wls("np.log(y) ~ x + g", table, weights=table.w).fit()
    rows = results.row_frame()
    assert rows.index.tolist() == reference.resid.index.tolist()
    assert rows.residual.tolist() == pytest.approx(reference.resid.tolist())
    assert rows.original_fitted.tolist() == pytest.approx(np.exp(reference.fittedvalues).tolist())
    assert results.coefficient_frame().loc["x", "std_error"] == pytest.approx(reference.bse["x"])
    assert results.effect_frame().estimate.tolist() == column(results.effects, "estimate")
    assert results.difference_frame().variable.tolist() == ["g", "g", "g", "x"]
    assert "fitted_rows" not in results.to_dict()
    with pytest.raises(regreport.Refusal, match="not kept"):
        pickle.loads(pickle.dumps(results)).row_frame()


def table_of_specifications(table, model):
    model = {"covariance": "classical", **model}
    results = regreport.run({"model": model}, table)
    page = written(["md"], table, model["formula"], model)["report.md"].decode()
    lines = page[page.index("| Model |") :].split("\n\n")[0].splitlines()
    return results, {cells[0]: cells[1:] for cells in (line[2:-2].split(" | ") for line in lines)}


def test_the_table_of_specifications_leads_with_the_focus_and_keeps_the_order_of_the_models():
    compare = {"Within": "y ~ z + x | firm", "Alone": "y ~ x", "Dummies": "y ~ x + C(firm)"}
    table = TABLE.assign(firm=TABLE.firm % 9)
    results, rows = table_of_specifications(table, {"formula": "y ~ z + x", "focus": "x", "compare": compare})
    assert rows["Model"] == ["Main model", *compare]
    assert list(rows)[2:5] == ["x", "z", "Intercept"]
    assert rows["x"][2].startswith(f"{smf.ols('y ~ x', table).fit().params['x']:.2f}")
    assert rows["Fixed effects of firm"] == ["No", "Yes", "No", "No"]
    assert rows["Rows"] == ["120"] * 4
    assert rows["R²"][2] == f"{results.comparison[1].r_squared:.3f}"


def test_a_column_of_a_compared_model_has_its_label():
    files = written(
        ["md"], TABLE, "y ~ x", {"compare": {"More": "y ~ x + w"}}, variables={"w": {"label": "Mass"}}
    )
    assert "| Mass | – |" in files["report.md"].decode()


def test_report_md_lists_no_coefficient_of_a_compared_model_that_rests_on_one_row():
    table = TABLE.assign(g=["lone", *TABLE.g[1:]])
    _, rows = table_of_specifications(table, {"formula": "y ~ x", "compare": {"More": "y ~ x + g"}})
    assert not any("lone" in name or "Intercept" in name for name in rows)
    assert any(name.startswith("The answer (x") for name in rows)
