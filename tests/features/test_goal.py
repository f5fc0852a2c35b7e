"""What page 1 leads with, and the predictions for a file."""

import re

import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf
from report.page_reading import first_page, headline_of, section_of
from report.page_samples import page_of, pay
from support import fit

from regreport import Refusal

ROWS = pay()
ROW = {"predict": {"rows": [{"age": 40, "education": 12}]}}


@pytest.mark.parametrize(
    ("formula", "model", "settings", "goal"),
    [
        ("wage ~ age", {}, {}, "effect"),
        ("wage ~ age + I(age**2)", {}, {}, "effect"),
        ("wage ~ age + education", {}, {}, "drivers"),
        ("wage ~ age + education", {}, ROW, "predict"),
        ("wage ~ age + education", {"focus": "age"}, ROW, "effect"),
        ("wage ~ age + education", {"hypotheses": ['coef("age") = 0']}, ROW, "effect"),
        (
            "wage ~ age + education",
            {},
            ROW | {"criteria": [{"name": "A", "require": 'coef("age") > 0'}]},
            "effect",
        ),
        ("wage ~ age + education", {}, ROW | {"criteria": [{"name": "A", "require": "n > 0"}]}, "predict"),
        ("wage ~ age + education", {"focus": "age"}, {"goal": "predict"}, "predict"),
        ("wage ~ age + education", {}, ROW | {"goal": "effect"}, "effect"),
    ],
)
def test_the_goal_is_the_config_s_or_the_first_that_applies(formula, model, settings, goal):
    results = fit(ROWS, formula, model, **settings)
    assert (results.goal, results.validation is not None) == (goal, goal == "predict")
    assert results.answer is not None


@pytest.mark.parametrize(("goal", "need"), [("forecast", "periods"), ("drivers", "two or more predictors")])
def test_a_goal_that_lacks_what_it_needs_says_so(goal, need):
    with pytest.raises(Refusal, match=need):
        fit(ROWS, "wage ~ age", goal=goal)


def test_one_prediction_leads_with_its_range_and_how_far_off_it_may_be():
    results = fit(ROWS, "wage ~ age + education", {"covariance": "classical"}, **ROW)
    reference = smf.ols("wage ~ age + education", ROWS).fit()
    expected = reference.get_prediction(pd.DataFrame(ROW["predict"]["rows"])).summary_frame().iloc[0]
    page = page_of(results)
    assert headline_of(page) == f"Wage is expected to be about {expected['mean']:.1f}"
    assert "Age: 40 · Education: 12" in first_page(page, "answer")
    assert f"{expected.obs_ci_lower:.1f} and {expected.obs_ci_upper:.1f}." in first_page(page, "answer")
    assert f"off by {abs(reference.get_influence().resid_press).mean():.1f} " in first_page(page, "answer")


@pytest.fixture
def predicting(tmp_path):
    def run(new, formula, table=ROWS, model=None):
        new.to_csv(tmp_path / "new.csv", index=False)
        output = {"dir": str(tmp_path / "out"), "formats": ["md"]}
        results = fit(table, formula, model, predict={"path": str(tmp_path / "new.csv")}, output=output)
        return results, pd.read_csv(tmp_path / "out/predictions.csv")

    return run


def test_the_file_leads_with_the_original_scale_and_has_the_residual(predicting):
    new = pay(seed=5, n=30)
    results, table = predicting(new, "log(wage) ~ education")
    assert " ".join(table.columns[3:]) == (
        "original_median original_ci_low original_ci_high original_pi_low original_pi_high residual "
        "estimate ci_low ci_high pi_low pi_high extrapolates"
    )
    misses = new.wage - np.exp(smf.ols("np.log(wage) ~ education", ROWS).fit().predict(new))
    assert table.residual.tolist() == pytest.approx(misses.tolist())
    assert f"off by {misses.abs().mean():.1f} ({(misses.abs() / new.wage).mean():.0%})" in repr(results)


@pytest.mark.parametrize("region", ["+ region", "| region"])
def test_a_row_that_cannot_be_predicted_is_flagged_with_its_cell(predicting, region):
    new = pay(seed=5, n=8).drop(columns="wage").astype({"age": object})
    new.loc[1, "region"], new.loc[2, "age"], new.loc[3, "age"], new.loc[4, "age"] = "Jeju", "old", None, 0
    results, table = predicting(new, f"wage ~ log(age) {region}")
    assert table.estimate.isna().tolist() == [False, True, True, True, True, False, False, False]
    assert [
        (each.row, each.reason, each.column, each.cell) for each in results.predicted_file.unpredicted
    ] == [
        (3, "new_level", "region", "Jeju"),
        (4, "unreadable", "age", "old"),
        (5, "missing", "age", None),
        (6, "undefined", "age", "0"),
    ]
    assert "'Jeju'" in table.not_predicted[1] and "'old'" in table.not_predicted[2]
    good = new.drop([1, 2, 3, 4]).astype({"age": float})
    expected = smf.ols("wage ~ np.log(age) + region", ROWS).fit().predict(good)
    assert table.estimate.dropna().tolist() == pytest.approx(expected.tolist())
    page = page_of(results)
    ends = rf"about {expected.min():.1f}\b.* {expected.max():.1f}\b"
    assert re.match(f"Wage is expected to be .*{ends}", headline_of(page))
    assert "4 rows could not be predicted" in first_page(page, "answer")
    assert "region is “Jeju”" in section_of(page, "predictions")


def test_an_unseen_combination_is_flagged_and_a_file_without_a_usable_row_is_refused(predicting):
    table = ROWS[(ROWS.sex == "Male") | (ROWS.region != "East")]
    new = pd.DataFrame({"sex": ["Female", "Male"], "region": "East"})
    results, _ = predicting(new, "wage ~ sex * region", table)
    assert [each.reason for each in results.predicted_file.unpredicted] == ["new_combination"]
    with pytest.raises(Refusal, match="no 'Jeju' in 'region'"):
        predicting(new.assign(region="Jeju"), "wage ~ sex + region")


@pytest.mark.parametrize("change", [lambda rows: rows, lambda rows: rows.sample(50, random_state=0)])
def test_predictions_for_fitted_rows_are_called_that(predicting, tmp_path, change):
    results, table = predicting(change(ROWS), "wage ~ education + age")
    assert results.predicted_file.fitted == len(table) == table.was_fitted.sum()
    assert results.predicted_file.accuracy.is_of_fitted_rows
    page = page_of(results)
    assert headline_of(page).startswith("Predictions of wage are off by")
    assert "rows that the model was fitted to" in first_page(page, "answer")
    assert "out-of-sample" not in page


def test_only_the_rows_beyond_the_fitted_ones_are_scored(predicting):
    later = pay(seed=5, n=30).eval("wage = wage * 2")
    results, _ = predicting(pd.concat([ROWS, later]), "wage ~ education")
    accuracy = results.predicted_file.accuracy
    assert (results.predicted_file.fitted, accuracy.n, accuracy.is_shifted) == (300, 30, True)
    assert accuracy.observed_mean == pytest.approx(later.wage.mean())


def test_new_rows_that_equal_fitted_ones_by_chance_are_new(predicting):
    old, new = (pay(seed=seed, n=80).eval("wage = (wage > 20) * 1.0") for seed in (1, 2))
    assert predicting(new, "wage ~ sex", old)[0].predicted_file.fitted == 0


def test_a_stated_focus_leads_and_the_predictions_follow(predicting):
    results, _ = predicting(pay(seed=5, n=30), "log(wage) ~ sex + education", model={"focus": "sex"})
    page = page_of(results)
    assert "Male" in headline_of(page)
    assert "what the model expected" in first_page(page, "more")


def test_a_valuation_leaves_out_comparisons_that_no_one_asked_for():
    table = ROWS.assign(wage=ROWS.wage + 30 * (ROWS.region == "East"))
    asked, unasked = (
        fit(table, "wage ~ region + age + education", model, goal="predict")
        for model in ({"focus": "region"}, {})
    )
    assert "other_effects" in asked.figure_names and "West against North" in section_of(
        page_of(asked), "chance"
    )
    assert not {"effect", "other_effects", "coefficients"} & set(unasked.figure_names)
    assert "West against North" not in page_of(unasked)
    assert "The model." in first_page(page_of(asked)) and "The model." not in first_page(page_of(unasked))
