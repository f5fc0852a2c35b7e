"""Each sentence's number, found a second way: from two of statsmodels' predictions."""

import re

import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf
from support import column, fit, survey

TABLE = survey(200).assign(d=lambda table: (table.z > 5).astype(int))
USUAL = {"x": TABLE.x.mean(), "z": TABLE.z.mean(), "w": 1.0, "g": "a", "h": "no", "d": 0}
BASES = {"log": np.e, "log10": 10}


def two_rows(effect):
    name, row = effect.variable, USUAL | {k: int(v) if k == "d" else v for k, v in effect.at.items()}
    if effect.kind == "level":
        ends = [int(level) if name == "d" else level for level in (effect.reference, effect.level)]
    elif effect.kind == "one_percent":
        ends = [3.0, 3.03]
    elif effect.kind == "segment":
        start = effect.segment[0] or effect.segment[1] - 1
        ends = [start, start + 1]
    else:
        ends = [row[name] - 1e-4, row[name] + 1e-4]
    per = 2e-4 / effect.step if effect.kind in ("step", "local") else 1
    return pd.DataFrame([row | {name: end} for end in ends]), per


@pytest.mark.parametrize(
    ("formula", "kinds"),
    [
        ("y ~ x + g + d", {"step", "level"}),
        ("log(y) ~ x + g", {"step", "level"}),
        ("log10(y) ~ log2(x) + z", {"one_percent", "step"}),
        ("y ~ log(2 * x**3)", {"one_percent"}),
        ("log(y) ~ g * x + z + I(z**2)", {"level", "step", "local"}),
        ("y ~ x * z", {"step"}),
        ("y ~ log(x) * h + g * d", {"one_percent", "level"}),
        ("y ~ (x + I(x**2) + I(x**3)) * h", {"local", "level"}),
        ("y ~ x + maximum(0, x - 4)", {"segment"}),
        ("log1p(y) ~ sqrt(x) + I(z / 10)", {"local", "step"}),
        ("y ~ log(x) + I(log(x)**2) + log1p(w)", {"local"}),
        ("y ~ 0 + h + h:x", {"level", "step"}),
    ],
)
def test_effects_are_differences_between_predictions(formula, kinds):
    results = fit(TABLE, formula, {"covariance": "HC3"})
    reference = smf.ols(re.sub(r"(log|sqrt|max)", r"np.\1", formula), TABLE).fit(cov_type="HC3", use_t=True)
    base = BASES.get(formula.split("(")[0])
    assert set(column(results.effects, "kind")) == kinds
    for effect in results.effects:
        rows, per = two_rows(effect)
        design = np.asarray(reference._transform_predict_exog(rows)[0])
        test = reference.t_test((design[1] - design[0]) / per)
        expected = np.array([np.diff(reference.predict(rows))[0] / per, *test.conf_int()[0]])
        assert effect.scale == ("percent" if base else "units")
        expected = 100 * (base**expected - 1) if base else expected
        assert [effect.estimate, effect.ci_low, effect.ci_high] == pytest.approx(expected.tolist(), rel=1e-6)


def test_interactions_are_read_at_the_mean_first_then_low_and_high():
    effects = [effect for effect in fit(TABLE, "y ~ h * x").effects if effect.variable == "h"]
    assert column(effects, "position") == ["mean", "low", "high"]
    low, high = np.quantile(TABLE.x, [0.1, 0.9], method="nearest")
    assert [effect.at["x"] for effect in effects] == pytest.approx([TABLE.x.mean(), low, high])


def test_a_turning_point_is_given_only_inside_the_data():
    results = fit(TABLE, "log(y) ~ x + I(x**2)")
    _, slope, bend = column(results.coefficients, "estimate")
    (point,) = results.turning_points
    assert (point.kind, point.value) == ("peak", pytest.approx(-slope / (2 * bend), rel=1e-8))
    assert fit(TABLE.assign(y=TABLE.x**2 + TABLE.z / 9 + 9 * TABLE.x), "y ~ x + I(x**2)").turning_points == []


def test_a_pole_is_not_a_peak():
    table = TABLE.assign(x=TABLE.x.round() - 4.5).eval("y = 1 / x**2 + z / 50")
    assert fit(table, "y ~ I(1 / x**2)").turning_points == []


def test_the_flat_side_of_a_hinge_is_an_assumption():
    results = fit(TABLE, "y ~ max(0, 6 - x)")
    below, above = results.effects
    assert (below.segment, below.estimate) == ((None, 6), pytest.approx(-results.coefficients[1].estimate))
    assert (above.segment, above.assumed_zero, above.ci_low) == ((6, None), True, None)


@pytest.mark.parametrize(
    ("formula", "reason"),
    [
        ("y ~ x + I(x > 5)", "complex_form"),
        ("y ~ x + twice", "not_separable"),
        ("y ~ x + z + min(x, z)", "complex_form"),
    ],
)
def test_no_sentence_is_made_where_none_is_true(formula, reason):
    results = fit(TABLE.assign(twice=2 * TABLE.x), formula)
    assert results.effects == []
    assert (results.unreadable[0].variable, results.unreadable[0].reason) == ("x", reason)


def test_no_difference_is_claimed_for_an_empty_cell():
    results = fit(TABLE[(TABLE.g != "c") | (TABLE.h == "no")], "y ~ g * h")
    assert [effect.at["g"] for effect in results.effects if effect.variable == "h"] == ["a", "b"]


@pytest.mark.parametrize(("scale", "step"), [(1, 1), (1e-3, 1e-3), (1e6, 1e6)])
def test_the_step_suits_the_size_of_the_variable(scale, step):
    results = fit(TABLE.assign(x=TABLE.x * scale), "y ~ x")
    (effect,) = results.effects
    assert (effect.step, effect.estimate) == pytest.approx((step, results.coefficients[1].estimate * step))


@pytest.mark.parametrize("formula", ["y ~ x + z + g", "y ~ x * z + I(x**2) + g * z"])
def test_standardised_coefficients_come_from_scaling_before_multiplying(formula):
    scaled = TABLE.assign(**{name: (TABLE[name] - TABLE[name].mean()) / TABLE[name].std() for name in "xyz"})
    expected = fit(scaled, formula).coefficients[1:]
    found = fit(TABLE, formula).standardized
    for field in ("estimate", "ci_low"):
        assert column(found, field) == pytest.approx(column(expected, field), rel=1e-10)


def test_inflation_is_measured_on_centred_variables():
    centred = fit(TABLE.assign(a=TABLE.x - TABLE.x.mean(), b=(TABLE.x - TABLE.x.mean()) ** 2), "y ~ a + b")
    found = fit(TABLE, "y ~ x + I(x**2)").collinearity
    assert column(found, "gvif") == pytest.approx(column(centred.collinearity, "gvif"))
