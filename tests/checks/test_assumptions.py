import re

import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf
import yaml
from scipy import stats
from statsmodels.tsa.stattools import acf
from support import ROOT, codes, fit

import regreport

CLASSICAL = {"covariance": "classical"}
ANSCOMBE = pd.read_csv(ROOT / "configs/data/anscombe.csv")


def line(rows=200, seed=0):
    rng = np.random.default_rng(seed)
    x = rng.uniform(0, 10, rows)
    return pd.DataFrame(
        {"x": x, "z": rng.uniform(0, 10, rows), "t": range(rows), "e": rng.normal(0, 2, rows)}
    ).eval("y = 2 * x + e")


def without_rows(results):
    return next(each for each in results.sensitivity if each.scenario == "without_influential_rows")


def finding(results, code):
    return next(found for found in results.findings if found.code == code)


@pytest.mark.parametrize(
    ("name", "expected"),
    [("I", set()), ("II", {"curvature"}), ("III", {"outlier"}), ("IV", {"influential_row"})],
)
def test_anscombes_quartet_shares_a_table_but_not_a_verdict(name, expected):
    results = fit(ANSCOMBE[ANSCOMBE.set == name], "y ~ x")
    published = [3.0, 0.5, 0.118, 0.667]
    intercept, slope = results.coefficients
    assert [intercept.estimate, slope.estimate, slope.std_error, results.fit.r_squared] == pytest.approx(
        published, abs=3e-3
    )
    assert codes(results) == expected


def test_a_strong_bend_in_five_rows_is_neither_denied_nor_confirmed(tmp_path):
    table = pd.DataFrame({"x": [1, 2, 3, 4, 5], "y": [28, 56, 76, 142, 198]})
    straight, bent = (smf.ols(formula, table).fit().ssr for formula in ("y ~ x", "y ~ x + I(x**2)"))
    results = regreport.run({"model": {"formula": "y ~ x"}}, table, out=tmp_path, formats=["html"])
    told = re.search(
        r"A curve would account for ([\d.]+)%.*? but 5 rows are too few", results.files[0].read_text("utf-8")
    )
    assert float(told[1]) == pytest.approx(100 * (1 - bent / straight), abs=0.05)
    assert results.verdicts["linearity"].status == "inconclusive"


def test_an_outliers_finding_gives_the_slope_without_it():
    table = ANSCOMBE[ANSCOMBE.set == "III"]
    facts = finding(
        fit(table, "y ~ x", data={"id": "point"}, report={"row_details": True}), "outlier"
    ).statement.facts
    rest = table[table.point != 3]
    assert (facts["row"].names, facts["after"]) == (("3",), pytest.approx(np.polyfit(rest.x, rest.y, 1)[0]))


@pytest.mark.parametrize("rows", [20, 200, 20_000])
def test_sound_data_raises_no_alarm(rows):
    assert codes(fit(line(rows), "y ~ x", data={"order_by": "t"})) == set()


@pytest.mark.parametrize(("bend", "far_y"), [(0, -30), (0.4, 90)])
def test_one_far_row_neither_makes_a_bend_nor_hides_one(bend, far_y):
    for seed in range(25):
        table = line(120, seed).eval(f"y = e + {bend} * (x - 5) ** 2")
        table.loc[50, ["x", "y"]] = 20, far_y
        assert ("curvature" in codes(fit(table, "y ~ x"))) == bool(bend), seed


def test_a_bend_is_traced_to_its_predictor_and_the_suggested_line_mends_it():
    table = line().eval("y = y + 0.2 * (z - 5) ** 2").rename(columns={"z": "net: z"})
    found = finding(fit(table, "y ~ x + `net: z`", {"focus": "net: z"}), "curvature")
    assert (found.level, found.statement.facts["name"]) == ("warning", "net: z")
    assert codes(fit(table, yaml.safe_load(found.suggestion)["formula"])) == set()


def test_a_bend_in_a_control_is_a_note_unless_it_moves_the_answer_or_a_prediction():
    table = line().eval("y = y + 0.2 * (z - 5) ** 2")
    assert finding(fit(table, "y ~ x + z", {"focus": "x"}), "curvature").level == "note"
    assert "curvature" in codes(fit(table, "y ~ x + z", {"focus": "x"}, predict={"rows": [{"x": 5, "z": 5}]}))
    confounded = table.eval("x = x / 4 + 0.2 * (z - 5) ** 2").eval("y = e + 0.4 * (z - 5) ** 2")
    results = fit(confounded, "y ~ x + z", {"focus": "x"})
    assert ("curvature" in codes(results), results.answer.status) == (True, "fragile")


@pytest.mark.parametrize(
    ("shape", "suggestion"),
    [
        ("exp(0.6 * x + e / 20)", "formula: log(y) ~ x"),
        ("10 * log(x) + e / 4", "formula: y ~ log(x)"),
        ("8 * sin(x * 0.9) + x + e / 4", None),
    ],
)
def test_only_a_formula_that_cures_the_bend_is_suggested(shape, suggestion):
    assert finding(fit(line().eval(f"y = {shape}"), "y ~ x"), "curvature").suggestion == suggestion


def test_one_slope_is_no_firm_answer_where_the_curve_turns_back():
    results = fit(line().eval("y = e + 0.2 * (x - 4) ** 2"), "y ~ x")
    assert (finding(results, "curvature").level, results.answer.status) == ("warning", "fragile")
    assert fit(line().eval("y = y + 0.15 * (x - 5) ** 2"), "y ~ x").answer.status == "clear"


def test_the_power_suggested_is_one_that_the_formula_lacks():
    results = fit(line().eval("y = e + 5 * (x - 5) ** 2"), "y ~ x + I(x**3)")
    assert finding(results, "curvature").suggestion == "formula: y ~ x + I(x**3) + I(x**2)"


def test_a_trivial_bend_in_many_rows_is_only_a_note():
    results = fit(line(20_000).eval("y = y + 0.02 * (x - 5) ** 2"), "y ~ x")
    assert results.checks["reset"].p_value < 1e-10
    assert (finding(results, "curvature").level, codes(results)) == ("note", set())


def test_uneven_spread_is_a_warning_until_the_errors_allow_for_it():
    table = line().eval("y = 2 * x + e * (0.25 + 0.2 * x)")
    flared = line().eval("y = 2 * x + e * (0.05 + 0.05 * (x - 5) ** 2)")
    assert "unequal_variance" in codes(fit(flared, "y ~ x", CLASSICAL))
    assert codes(fit(flared, "y ~ x")) == set()
    assert codes(fit(table, "y ~ x", {"covariance": "HC3"})) == set()
    assert codes(fit(table, "y ~ x", {"weights": "1 / (0.25 + 0.2 * x)**2"})) == set()
    assert codes(fit(table, "y ~ x", {"covariance": "HC3"}, predict={"rows": [{"x": 5}]})) == {
        "unequal_variance"
    }


def test_a_far_row_that_pulls_the_line_is_serious():
    table = line()
    table.loc[0, ["x", "y"]] = 20, 10
    results = fit(table, "y ~ x", CLASSICAL)
    assert codes(results, "serious") == {"influential_row"}
    assert "outlier" in codes(results)
    widened = fit(table, "y ~ x")
    assert (codes(widened, "serious"), widened.answer.ci_high > 2) == (set(), True)
    assert "influential_row" in codes(widened)


def test_an_outlier_that_moves_nothing_is_a_note():
    table = line()
    table.loc[0, ["x", "y"]] = 5, 25
    assert (finding(results := fit(table, "y ~ x"), "outlier").level, codes(results)) == ("note", set())


@pytest.mark.parametrize(
    ("rows", "p_value", "level"), [(60, 0.04, "warning"), (60, 1e-6, "note"), (3_000, 0.04, "note")]
)
def test_skew_matters_only_with_few_rows_and_a_borderline_answer(rows, p_value, level):
    table = line(rows).eval("y = e**2")
    flat = fit(table, "y ~ x", CLASSICAL).coefficients[1]
    slope = stats.t.isf(p_value / 2, rows - 2) * flat.std_error - flat.estimate
    assert (
        finding(fit(table.assign(y=table.y + slope * table.x), "y ~ x", CLASSICAL), "non_normal").level
        == level
    )


def test_overlap_is_a_warning_only_where_it_hides_something():
    table = line().eval("near = x + z / 100")
    assert "collinearity" in codes(fit(table, "y ~ x + near"))
    assert (
        finding(fit(table.eval("y = y + 900 * near + 900 * x"), "y ~ x + near"), "collinearity").level
        == "note"
    )
    assert "collinearity" not in codes(fit(table.eval("x = x + 2000"), "y ~ x + I(x**2)"), "note", "warning")


def test_a_conclusion_that_one_row_carries_is_fragile():
    table = line(30).eval("y = e")
    table.loc[0, ["x", "y"]] = 25, 14
    results = fit(table, "y ~ x", CLASSICAL)
    assert results.coefficients[1].significant
    assert without_rows(results).fragile == ["x"]
    assert "fragile_conclusion" in codes(results)


def test_a_drifting_p_value_or_a_weaker_estimator_is_not_fragile():
    table = line(200).eval("e = e + 0.1 * x")
    classical, robust = (
        fit(table, "e ~ x", {"covariance": kind}).coefficients[1] for kind in ("classical", "HC3")
    )
    between = 1 - (classical.p_value + robust.p_value) / 2
    results = fit(table, "e ~ x", {"confidence": between, **CLASSICAL})
    assert (results.sensitivity[0].flipped, results.sensitivity[0].fragile) == (["x"], [])
    table.loc[0, ["x", "e"]] = 40, 30
    weaker = fit(table, "e ~ x", {"covariance": "HC3"}).sensitivity[0]
    assert (weaker.scenario, "x" in weaker.flipped, weaker.fragile) == ("classical", True, [])


def test_overlap_is_that_of_the_model_as_fitted():
    table = line().eval("near = x**2 + z / 3").assign(g=["a", "b"] * 100, year=lambda rows: 2000 + rows.z)
    (squared, _), r = fit(table, "y ~ I(x**2) + near").collinearity, table.near.corr(table.x**2)
    assert squared.gvif == pytest.approx(1 / (1 - r**2))
    by_level = fit(table, "y ~ 0 + g + year")
    assert by_level.collinearity[1].gvif == pytest.approx(1 / (1 - table.year.corr(table.t % 2) ** 2))
    assert "collinearity" not in codes(by_level, "note", "warning")


def test_leverage_from_a_weight_is_not_put_down_to_distance():
    standards = {"x": [1, 10, 20, 50, 100, 250], "y": [101, 985, 2030, 4940, 10_150, 24_800]}
    results = fit(standards, "y ~ x", {"weights": "1 / x**2"})
    found = finding(results, "influential_row")
    assert (found.statement.key, found.statement.facts["name"]) == (
        "findings.influential_row.heavy",
        "Intercept",
    )
    assert (found.level, codes(results)) == ("note", set())
    facts = next(each.statement.facts for each in results.findings if "after" in each.statement.facts)
    x, y = (np.array(standards[name][1:]) for name in "xy")
    assert (facts["name"], facts["after"]) == ("x", pytest.approx(np.polyfit(x, y, 1, w=1 / x)[0]))
    table = line().assign(w=1.0)
    table.loc[table.x.idxmax(), "w"] = 1e5
    assert "influential_row" in codes(fit(table, "y ~ 0 + x", {"weights": "w"}))


def test_a_far_row_in_a_common_level_is_not_a_rare_level():
    table = line().assign(g=["a", "b"] * 100)
    table.loc[1, ["x", "y"]] = 500, 1_000
    assert "decides" in finding(fit(table, "y ~ g * x"), "influential_row").statement.key
    table.loc[1, "g"] = "c"
    assert "rare_level" in finding(fit(table, "y ~ g + z"), "influential_row").statement.key


def test_clustered_errors_are_not_trusted_for_a_level_in_one_cluster():
    table = line().eval("firm = t % 25").eval("pilot = 1 * (firm == 3)").eval("half = 1 * (firm < 12)")
    model = {"covariance": "cluster", "cluster": "firm"}
    names = finding(fit(table, "y ~ x + pilot + half", model), "single_cluster").statement.facts["names"]
    assert names == ("pilot[1]",)
    assert len(finding(fit(table, "y ~ x + C(firm)", model), "single_cluster").statement.facts["names"]) == 25
    assert "single_cluster" not in codes(fit(table, "y ~ x + half", model))


def test_losing_the_declared_reference_is_a_warning():
    table, data = line().assign(g=["a", "b", "c", "d"] * 50), {"where": 'g != "b"'}
    assert codes(fit(table, "y ~ x + g", data=data, variables={"g": {"reference": "c"}})) == set()
    assert codes(fit(table, "y ~ x + g", data=data, variables={"g": {"reference": "b"}})) == {"unused_levels"}


def test_an_effect_at_the_mean_is_as_fragile_as_the_centred_models_coefficient():
    table = line(30).eval("y = e").assign(z=lambda rows: rows.z + 100)
    table.loc[0, ["x", "y", "z"]] = 25, 14, table.z.mean()
    plain, centred = (fit(table, f"y ~ x * {z}", CLASSICAL) for z in ("z", "center(z)"))
    assert "x" in without_rows(centred).fragile
    assert "x" not in without_rows(plain).fragile
    assert "x" in without_rows(plain).fragile_effects
    assert "fragile_conclusion" in codes(plain)


@pytest.mark.parametrize("table", [line(5), ANSCOMBE[ANSCOMBE.set == "IV"]], ids=["five rows", "Anscombe IV"])
def test_a_test_passed_on_a_handful_of_rows_is_inconclusive(table):
    verdicts = fit(table, "y ~ x").verdicts
    for topic in ("equal_variance", "normality"):
        assert verdicts[topic].status == "inconclusive"
        assert verdicts[topic].statements[-1].key == "findings.little_power.severe"
    assert verdicts["collinearity"].status == "fine"


def test_the_spread_is_not_called_fine_while_classical_errors_are_in_doubt():
    table = line(100).assign(g=["rare"] * 4 + ["usual"] * 96)
    table.loc[:3, "y"] = 2 * table.x[:4] + [3, -3, 3, -3]
    results = fit(table, "y ~ x + g", CLASSICAL)
    assert results.verdicts["equal_variance"].statements[0].facts["change"] > 0.25
    assert (results.verdicts["equal_variance"].status, codes(results)) == ("inconclusive", set())
    assert fit(table, "y ~ x + g", {"covariance": "HC3"}).verdicts["equal_variance"].status == "fine"
    assert fit(table, "y ~ x").verdicts["equal_variance"].status == "fine"


@pytest.mark.parametrize(("covariance", "level"), [("classical", "warning"), ("HAC", "note")])
def test_residuals_linked_only_two_rows_apart_are_found(covariance, level):
    random = np.random.default_rng(8)
    x, shocks = random.normal(size=(2, 302))
    x = np.cos(np.arange(302) / 12)  # slow, but no trend, whose errors are wider still
    table = pd.DataFrame({"t": range(300), "x": x[2:], "y": x[2:] + shocks[2:] + 0.7 * shocks[:-2]})
    results = fit(table, "y ~ x", {"covariance": covariance}, data={"order_by": "t"})
    (found,) = (finding for finding in results.findings if finding.code == "serial_correlation")
    residuals = table.y - np.polyval(np.polyfit(table.x, table.y, 1), table.x)
    assert (found.level, found.statement.facts["lag"]) == (level, 2)
    assert found.statement.facts["correlation"] == pytest.approx(acf(residuals, nlags=2)[2])


def test_a_row_that_chance_hardly_explains_is_not_said_to_be_ordinary():
    table = pd.read_csv(ROOT / "configs/data/engel.csv").set_axis(["x", "y"], axis=1)
    (statement,) = fit(table, "log(y) ~ log(x)").verdicts["influence"].statements
    tests = smf.ols("np.log(y) ~ np.log(x)", table).fit().outlier_test()
    assert 0.01 < tests["bonf(p)"].min() < 0.05
    assert statement.facts["t"] == pytest.approx(tests.student_resid.abs().max())
