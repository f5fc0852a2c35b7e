"""Faults that are looked for without being declared, each beside sound data that resembles it."""

import shutil
import subprocess

import numpy as np
import pandas as pd
import pytest
import yaml
from internals import ENGLE_GRANGER_T, dickey_fuller
from statsmodels.tsa.adfvalues import mackinnoncrit
from statsmodels.tsa.stattools import adfuller
from support import codes, fit, invoke

from regreport import Refusal


def monthly(rows=120, seed=0):
    rng = np.random.default_rng(seed)
    table = pd.DataFrame({"x": rng.uniform(0, 10, rows), "e": rng.normal(size=rows), "t": range(rows)})
    return table.assign(y=table.x + table.e, date=pd.date_range("2010-01-01", periods=rows, freq="MS"))


def finding(results, code):
    stored = next(each for each in results.to_dict()["findings"] if each["code"] == code)
    assert stored["message"].endswith(".")
    return next(each for each in results.findings if each.code == code)


def as_suggested(table, found):
    return fit(table, yaml.safe_load(found.suggestion)["formula"], {"focus": "x"})


def with_hidden_rows(table):
    table = table[["x", "y"]].copy()
    table.loc[10::25, ["x", "y"]] = table.loc[10::25].to_numpy() / 10 + [25, 0]
    return table


def test_two_series_that_only_trend_together_are_withheld():
    table = monthly().eval("x = x + 0.2 * t").eval("y = e + 0.05 * t").drop(columns="t")
    results = fit(table, "y ~ x")
    assert (codes(results), results.answer.status) == ({"shared_trend"}, "unreliable")
    cured = as_suggested(table, finding(results, "shared_trend"))
    assert (codes(cured, "serious"), cured.answer.status) == (set(), "unclear")
    assert fit(table.eval("y = y + x"), "y ~ x").answer.status == "clear"


@pytest.mark.parametrize("model", [{}, {"covariance": "HAC"}])
def test_two_random_walks_are_withheld_unless_their_changes_agree(model):
    table = monthly(200, seed=1).assign(x=lambda rows: (rows.x - 5).cumsum(), y=lambda rows: rows.e.cumsum())
    results = fit(table, "y ~ x", model, data={"order_by": "t"})
    assert codes(results, "serious") == {"shared_trend"}
    formula = yaml.safe_load(finding(results, "shared_trend").suggestion)["formula"]
    cured = fit(table, formula, model, data={"order_by": "t"})
    assert (codes(cured), cured.answer.status) == (set(), "unclear")
    related = fit(table.eval("y = y + x"), "y ~ x", model, data={"order_by": "t"})
    (changes,) = (each for each in related.answer.retests if each.scenario == "in_changes")
    assert (codes(related, "serious"), changes.estimate) == (set(), pytest.approx(1, abs=0.1))


@pytest.mark.parametrize("formula", ["y ~ t", "y ~ date"])
def test_a_step_is_dated_and_is_not_called_a_curve(formula):
    table = monthly().eval("y = e - 3 * (t >= 30)")
    results = fit(table, formula)
    found = finding(results, "structural_break")
    assert (codes(results), found.statement.facts["when"]) == ({"structural_break"}, "2012-07-01")
    assert found.statement.facts["size"] == pytest.approx(3, abs=0.7)
    assert "structural_break" not in codes(fit(table, yaml.safe_load(found.suggestion)["formula"]))


def test_a_curve_over_time_is_not_called_a_step():
    assert codes(fit(monthly().eval("y = e + t / 5 + (t - 60) ** 2 / 900"), "y ~ t")) == {"curvature"}


@pytest.mark.parametrize(("rows", "jump"), [(3, 5), (5, -12)])
def test_a_step_in_the_last_few_rows_is_found(rows, jump):
    results = fit(monthly().eval(f"y = y + {jump} * (t >= {120 - rows})"), "y ~ x")
    assert codes(results) == {"structural_break"}
    assert finding(results, "structural_break").statement.facts["count"] == rows


def test_a_step_is_not_dated_by_a_private_id():
    results = fit(monthly().eval("y = e - 3 * (t >= 30)").drop(columns="t"), "y ~ date", data={"id": "date"})
    found = finding(results, "structural_break")
    assert "2012" not in f"{found.statement.facts} {found.suggestion}"


@pytest.mark.parametrize(
    ("every", "period", "cycle"), [("MS", 12, "yearly"), ("QS", 4, "yearly"), ("D", 7, "weekly")]
)
def test_seasons_are_found(every, period, cycle):
    table = monthly().eval(f"y = y + 3 * (t % {period} == 2)")
    results = fit(table := table.assign(date=pd.date_range("2010-01-01", periods=120, freq=every)), "y ~ x")
    assert codes(as_suggested(table, finding(results, "seasonality"))) == set()
    assert codes(results) == {"seasonality"}
    assert finding(results, "seasonality").statement.key.endswith(cycle)


def test_a_season_that_is_left_out_does_not_make_a_random_walk_a_clear_trend():
    hidden = 0
    for seed in range(8):
        table = monthly(72, seed)
        table["y"] = table.e.cumsum() + 6 * np.sin(table.t * np.pi / 6)
        with_season, without = (
            fit(table[["y", "date"]], f"y ~ date{more}", {"focus": "date"}) for more in (" + month(date)", "")
        )
        hidden += without.answer.status == "fragile"
        assert without.answer.status != "clear" or with_season.answer.status == "clear"
    assert hidden


def test_a_curve_in_a_seasonal_predictor_is_not_called_a_season():
    table = monthly().eval("x = x / 5 + 10 * sin(t * 3.14159 / 6)").eval("y = e + x + x**2 / 20")
    assert codes(fit(table, "y ~ x")) == {"curvature"}


def test_rows_that_hide_each_other_are_named_and_not_called_a_curve():
    table = with_hidden_rows(monthly())
    results = fit(table, "y ~ x")
    facts = finding(results, "outlier_group").statement.facts
    rest = table[table.x < 20]
    assert (codes(results), facts["count"]) == ({"outlier_group"}, 5)
    assert facts["after"] == pytest.approx(np.polyfit(rest.x, rest.y, 1)[0])
    assert results.answer.status in ("fragile", "unreliable")


def test_replicates_of_the_highest_standard_on_a_curve_are_no_outliers():
    x = np.repeat([1, 2, 5, 10, 20, 50.0], 3)
    y = x - 0.004 * x**2 + np.random.default_rng(0).normal(0, 0.1, len(x))
    assert codes(fit({"x": x, "y": y}, "y ~ x")) == {"curvature"}


@pytest.mark.parametrize("seed", range(5))
def test_skewed_but_sound_data_has_no_group_of_outliers(seed):
    assert "outlier_group" not in codes(fit(monthly(300, seed).eval("y = x + exp(e)"), "y ~ x"))


@pytest.mark.skipif(not shutil.which("Rscript"), reason="needs R")
def test_the_robust_fit_is_lmrobs(tmp_path):
    table = with_hidden_rows(monthly()).assign(g=["a", "b", "c"] * 40)
    table.to_csv(tmp_path / "d.csv")
    script = "set.seed(1); cat(coef(robustbase::lmrob(y ~ x + g, read.csv('d.csv'))))"
    done = subprocess.run(
        ["Rscript", "-e", script], cwd=tmp_path, capture_output=True, text=True, check=False
    )
    if "no package called" in done.stderr:
        pytest.skip("R lacks robustbase")
    (robust,) = (each for each in fit(table, "y ~ x + g").sensitivity if each.scenario == "robust_fit")
    assert [each.estimate for each in robust.coefficients] == pytest.approx(
        list(map(float, done.stdout.split())), abs=1e-3
    )


@pytest.mark.parametrize(
    "repeated",
    [
        lambda table: pd.concat([table, table]),
        lambda table: pd.concat([table] * 3).sample(frac=1, random_state=0),
        lambda table: pd.concat([table, table[-20:]]),
        lambda table: pd.concat([table, table.sample(30, random_state=0)]).sample(frac=1, random_state=0),
        lambda table: pd.concat([table, table]).assign(number=range(240)),
    ],
)
def test_copied_rows_are_serious_if_they_are_many(repeated):
    table = repeated(monthly()[["x", "e", "y"]].round(4))
    results = fit(table, "y ~ x")
    assert finding(results, "duplicate_rows").statement.facts["count"] == len(table) - 120
    assert (results.answer.status == "unreliable") == (len(table) >= 240)


@pytest.mark.parametrize(("copies", "level"), [(20, "note"), (60, "warning"), (120, "serious")])
def test_copies_are_as_grave_as_the_widening_that_they_call_for(copies, level):
    x, error = np.random.default_rng(0).normal(size=(2, 200))
    table = pd.DataFrame({"x": x, "y": x + error})
    assert finding(fit(pd.concat([table, table[:copies]]), "y ~ x"), "duplicate_rows").level == level


def test_a_few_copies_that_make_the_conclusion_are_serious():
    x, y = np.random.default_rng(0).normal(size=(2, 300))
    table = pd.DataFrame({"x": x, "y": y - x * (x @ y) / (x @ x)})
    agreeing = table.loc[(table.x * table.y).nlargest(45).index]
    assert finding(fit(pd.concat([table, agreeing]), "y ~ x"), "duplicate_rows").level == "serious"


def test_a_large_file_appended_to_itself_is_caught():
    rng = np.random.default_rng(0)
    table = pd.DataFrame(rng.normal(size=(200_003, 2)), columns=["x", "y"])
    assert "duplicate_rows" in codes(fit(pd.concat([table, table]), "y ~ x"))


@pytest.mark.parametrize("rows", [40, 400, 4_000])
def test_coarse_rows_repeat_by_chance(rows):
    rng = np.random.default_rng(rows)
    items = pd.DataFrame(rng.binomial(4, 0.6, (rows, 4)), columns=["x", "a", "b", "c"])
    assert "duplicate_rows" not in codes(fit(items.assign(y=items.sum(axis=1)), "y ~ x"))
    standards = pd.DataFrame({"x": np.arange(rows) % 8 * 10.0})
    assert "duplicate_rows" not in codes(
        fit(standards.assign(y=(standards.x + rng.normal(size=rows)).round()), "y ~ x")
    )


def test_groups_that_share_no_range_cannot_be_compared():
    table = monthly().assign(arm=["new", "old"] * 60)
    apart = table.assign(x=table.x + 12 * (table.arm == "new"))
    assert finding(fit(apart, "y ~ arm + x", {"focus": "arm"}), "no_overlap").level == "serious"
    assert "no_overlap" not in codes(fit(apart, "y ~ arm + x", {"focus": "x"}))
    assert "no_overlap" not in codes(fit(table, "y ~ arm + x", {"focus": "arm"}))
    assert "no_overlap" not in codes(
        fit(table.eval("after = 1 * (t >= 60)"), "y ~ after + t", {"focus": "after"})
    )


def test_a_cap_is_named_and_a_true_zero_does_not_spoil_a_difference_in_means():
    table = monthly(300).assign(arm=["new", "old"] * 150)
    results = fit(table.assign(y=table.y.clip(upper=7)), "y ~ x")
    assert codes(results) == {"bounded_response"}
    assert finding(results, "bounded_response").statement.facts["share"] == pytest.approx(
        (table.y >= 7).mean()
    )
    assert "bounded_response" not in codes(fit(table.assign(y=(table.y - 3).clip(lower=0)), "y ~ arm"))


@pytest.mark.parametrize(("x", "is_impossible"), [(5, False), (-3, True), (14, True)])
def test_a_predicted_share_must_be_possible(x, is_impossible):
    results = fit(monthly(), "I(y > 5) ~ x", predict={"rows": [{"x": x}]})
    assert ("bounded_response" in codes(results)) == is_impossible


def test_a_code_is_told_from_an_amount():
    table = monthly(200).assign(diet=[1, 2, 3, 4] * 50)
    coded = table.assign(y=table.y + table.diet.map({1: 0, 2: 3, 3: -1, 4: 2}))
    results = fit(coded, "y ~ x + diet", {"focus": "diet"})
    found = finding(results, "coded_category")
    assert (found.suggestion, results.answer.status) == ("formula: y ~ x + C(diet)", "fragile")
    assert "coded_category" not in codes(
        fit(table.eval("y = y + diet**2"), "y ~ x + diet", {"focus": "diet"})
    )


def test_a_link_that_holds_only_between_groups_is_fragile():
    rng, state = np.random.default_rng(0), np.repeat(range(40), 8)
    level = rng.normal(size=40)[state]
    table = pd.DataFrame(
        {"state": state, "x": level + rng.normal(0, 0.5, 320), "y": level + rng.normal(0, 0.5, 320)}
    )
    results = fit(table, "y ~ x")
    assert (codes(results), results.answer.status) == ({"between_groups"}, "fragile")
    within = as_suggested(table, found := finding(results, "between_groups"))
    assert found.statement.facts["after"] == pytest.approx(within.answer.estimate)
    assert fit(table.eval("y = y + x"), "y ~ x").answer.status == "clear"


def test_a_serious_finding_fails_the_run_and_undermines_criteria_until_it_is_accepted(tmp_path):
    table = pd.concat([monthly()[["x", "y"]]] * 2)
    table.to_csv(tmp_path / "d.csv", index=False)
    criteria = [{"name": "Fit", "require": "r_squared > 0.5"}, {"name": "Rows", "require": "rows.used > 9"}]
    assert [each.undermined_by for each in fit(table, "y ~ x", criteria=criteria).criteria] == [
        ["duplicate_rows"],
        [],
    ]
    config = {"data": {"path": "d.csv"}, "model": {"formula": "y ~ x"}, "criteria": criteria}
    accepting = {"accept": [{"finding": "duplicate_rows", "reason": "Each was measured twice"}]}
    for settings, status, said in ((config, 1, "unsafe"), (config | accepting, 0, "Each was measured twice")):
        (tmp_path / "c.yaml").write_text(yaml.safe_dump(settings))
        assert invoke("run", "c.yaml", "--out", "out", "--format", "md", cwd=tmp_path).returncode == status
        assert said in (tmp_path / "out/report.md").read_text("utf-8")


def test_accept_refuses_a_misspelt_code():
    with pytest.raises(Refusal, match="curvature"):
        fit(monthly(), "y ~ x", accept=[{"finding": "curvatur", "reason": "Known"}])


@pytest.mark.parametrize("scale", [1e-90, 1e90])
def test_findings_do_not_depend_on_the_units(scale):
    for table in (with_hidden_rows(monthly()), monthly().eval("y = y + 3 * (t % 12 == 2) - 3 * (t >= 115)")):
        plain, scaled = fit(table, "y ~ x"), fit(table.assign(y=table.y * scale), "y ~ x")
        assert codes(scaled) == codes(plain) != set()
        assert scaled.model.covariance == plain.model.covariance


@pytest.mark.parametrize("series", range(2, 7))
def test_engle_and_grangers_limits_are_mackinnons(series):
    assert ENGLE_GRANGER_T[series] == pytest.approx(mackinnoncrit(series, "c")[1], abs=0.005)


@pytest.mark.parametrize("cluster", [["firm", "year"], ["year", "firm"]])
def test_findings_on_two_cluster_columns_name_the_one_at_fault(cluster):
    rng = np.random.default_rng(0)
    table = pd.DataFrame({"firm": np.repeat(range(30), 5), "year": np.tile(range(2001, 2006), 30)})
    table = table.assign(x=rng.normal(size=150), y=rng.normal(size=150), last=(table.year == 2005) * 1)
    findings = fit(table, "y ~ x + last", {"cluster": cluster, "focus": "last"}).findings
    (few,) = (each.statement.facts for each in findings if each.code == "few_clusters")
    (single,) = (each.statement.facts for each in findings if each.code == "single_cluster")
    assert (few["column"], few["count"], single["column"]) == ("year", 5, "year")


@pytest.mark.parametrize("lags", [0, 2])
def test_the_dickey_fuller_t_is_that_of_statsmodels(lags):
    walk = np.random.default_rng(0).normal(size=80).cumsum()
    assert dickey_fuller(walk, lags) == pytest.approx(adfuller(walk, lags, "n", autolag=None)[0], rel=1e-9)
