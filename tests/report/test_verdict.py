"""Page 1 vouches only for what was checked, and weighs a fault by what it does to the goal."""

import re

import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf
import yaml
from report.page_reading import first_page, headline_of
from support import codes, fit, invoke, written


def page(table, formula, model=None, **settings):
    settings["report"] = {"detail": "brief"}
    return written(["html"], table, formula, model, **settings)["report.html"].decode()


def verdict(table, formula, model=None, **settings):
    return first_page(page(table, formula, model, **settings), "reliability")


def line(rows=60, seed=1):
    x, errors = np.random.default_rng(seed).normal(size=(2, rows))
    return pd.DataFrame({"x": x, "y": 2 * x + errors})


def apart(rows=200):
    """The groups share no size, so no comparison of them is fair. The model predicts well all the same."""
    random, is_large = np.random.default_rng(0), np.arange(rows) % 2
    size = random.uniform(0, 1, rows) + 1.1 * is_large
    y = 8 * is_large + size + random.normal(size=rows)
    return pd.DataFrame({"kind": np.where(is_large, "large", "small"), "size": size, "y": y})


def confounded(rows=400):
    age, own, errors = np.random.default_rng(0).normal(size=(3, rows))
    return pd.DataFrame({"age": age, "x": age + 0.5 * own, "y": 2 * age + errors})


def run_command(folder, table, **settings):
    table.to_csv(folder / "data.csv", index=False)
    (folder / "config.yaml").write_text(yaml.safe_dump({"data": {"path": "data.csv"}, **settings}))
    return invoke("run", "config.yaml", "--format", "json", cwd=folder)


def test_a_sound_link_says_what_held_and_apart_from_that_what_is_not_known():
    table = line()
    full = smf.ols("y ~ x", table).fit()
    html = page(table, "y ~ x")
    held, _, unknown = first_page(html, "reliability").partition("? This analysis")
    assert "It held up, as far as it could be checked." in held and "Yes" not in held
    assert "Checks for curves, uneven scatter and outliers found no problem." in held
    assert "could not check, that the rows are independent of one another." in held
    assert "cause and effect" in unknown
    low, high = full.conf_int().loc["x"]
    assert f"Likely between {low:.2f} and {high:.2f}" in first_page(html)
    assert "check what else could explain it" in first_page(html, "next")


def test_an_analysis_that_moves_the_estimate_is_told_with_both_numbers():
    table = pd.DataFrame({"x": [100, 200, 300, 400, 500], "y": [28, 56, 76, 142, 198]})
    full = smf.ols("y ~ x", table).fit()
    without = smf.ols("y ~ x", table.drop(full.get_influence().cooks_distance[0].argmax())).fit()
    numbers = f"differs most gives {100 * without.params.x:.0f} instead of {100 * full.params.x:.0f}"
    assert numbers in verdict(table, "y ~ x")


def test_a_check_that_does_not_apply_is_neither_passed_nor_missed():
    said = verdict({"arm": ["a", "b"] * 100, "y": [0, 1, 0, 0, 1, 1, 0, 1] * 25}, "y ~ arm")
    assert not re.search("curves|pattern|shape|outliers", said)


@pytest.mark.parametrize(
    ("language", "by_lot", "unknown"),
    [
        ("en", "Assignment was random", "cause and effect"),
        ("ko", "무작위로 배정했으므로", "인과관계는 알 수 없습니다"),
    ],
)
def test_only_a_focus_that_was_assigned_by_lot_is_called_a_cause(language, by_lot, unknown):
    observed, assigned = (
        verdict(line(), "y ~ x", {"randomized": by}, language=language) for by in (False, True)
    )
    assert unknown in observed and by_lot not in observed
    assert by_lot in assigned and unknown not in assigned


def test_an_unclear_experiment_claims_no_cause():
    assert "by lot" not in verdict(line().assign(y=line(seed=2).x), "y ~ x", {"randomized": True})


def test_a_column_that_explains_the_link_leaves_nothing_vouched_for():
    html = page(confounded(), "y ~ x")
    said = first_page(html, "reliability")
    assert "not yet as an explanation" in said and "holds" not in said
    assert "The link with x is no longer clear" in said
    assert "Plan for" not in first_page(html, "next")


def test_the_groups_that_were_allowed_for_are_named_whether_found_or_declared():
    random, school = np.random.default_rng(0), np.repeat(range(30), 10)
    x, shared = random.normal(size=(2, 30))[:, school]
    table = pd.DataFrame({"school": [f"S{each}" for each in school], "x": x})
    table["y"] = x + shared + random.normal(size=300)
    for model in ({}, {"cluster": "school"}):
        said = verdict(table, "y ~ x", model)
        assert "same school tend to be alike (30 groups)" in said and "dependence between rows" not in said


def test_a_row_that_decides_the_answer_is_named_with_both_numbers():
    table = line(30).assign(y=line(30, seed=5).x)
    table.loc[20] = 4, 7
    slopes = [smf.ols("y ~ x", rows).fit().params.x for rows in (table.drop(20), table)]
    html = page(
        table, "y ~ x", {"covariance": "classical"}, accept=[{"finding": "influential_row", "reason": "Real"}]
    )
    said = re.search(
        r"y is about (\S+) (higher|lower) .* influential row, y is about (\S+) (higher|lower) ",
        first_page(html),
    )
    before, after = (float(said[place]) * (1 if said[place + 1] == "higher" else -1) for place in (1, 3))
    assert [after, before] == pytest.approx(slopes, abs=0.05)
    assert "row 21" in first_page(html, "next")


@pytest.mark.parametrize(
    ("asked", "status", "level", "exit_status"),
    [
        ({"model": {"formula": "y ~ kind + size", "focus": "kind"}}, "unreliable", "Serious", 1),
        ({"model": {"formula": "y ~ kind + size"}}, "fragile", "Warning", 0),
        ({"model": {"formula": "y ~ kind + size"}, "goal": "predict"}, "fragile", "Note", 0),
    ],
)
def test_a_fault_in_one_predictor_withholds_the_run_only_if_it_was_asked_about(
    tmp_path, asked, status, level, exit_status
):
    results = fit(apart(), asked["model"]["formula"], asked["model"], goal=asked.get("goal"))
    assert (results.answer.variable, results.answer.status) == ("kind", status)
    assert results.verdicts["collinearity"].status == level.lower()
    done = run_command(tmp_path, apart(), **asked)
    assert done.returncode == exit_status and f"\n{level}: " in done.stdout
    assert done.stdout.startswith("No reliable answer") == bool(exit_status)


def test_a_criterion_on_the_answer_asks_about_it():
    criteria = [{"name": "Gap", "require": "answer.ci_high < 0"}]
    assert fit(apart(), "y ~ kind + size", criteria=criteria).answer.status == "unreliable"


def test_a_fault_of_the_whole_table_withholds_a_ranking_too():
    table = line().assign(z=line(seed=2).x)
    assert fit(pd.concat([table] * 2), "y ~ x + z").reliability.withheld_by == "duplicate_rows"


def test_a_confounder_harms_no_prediction():
    results = fit(confounded(), "y ~ x", goal="predict")
    assert not codes(results) and results.reliability.verdict == "yes"
    html = page(confounded(), "y ~ x", goal="predict")
    said = first_page(html, "reliability")
    assert f"had not seen, {results.validation.coverage:.0%} fell inside" in said
    assert not re.search(r"cause|\bage\b", said) and "Quote the range" in first_page(html, "next")


def test_a_missed_curve_withholds_predictions_but_not_a_ranking():
    table = line(200).assign(z=line(200, seed=2).x)
    table["y"] += 10 * table.x + 3 * table.x**2
    assert headline_of(page(table, "y ~ x + z", goal="predict")).startswith("No reliable answer")
    assert codes(fit(table, "y ~ x + z"), "serious") == set()
    assert "curved" in verdict(table, "y ~ x + z")


def test_predictions_that_lose_to_the_average_get_no_tick():
    table = pd.DataFrame(np.random.default_rng(0).normal(size=(40, 21))).add_prefix("x")
    html = page(table, "x0 ~ .", goal="predict")
    assert "A simple guess did better" in first_page(html) and "not found" not in first_page(html)
    assert "Plan by guessing the average" in first_page(html, "next")


def test_the_terminal_marks_an_accepted_finding(tmp_path):
    accept = [{"finding": "omitted_column", "reason": "Age came later"}]
    said = run_command(tmp_path, confounded(), model={"formula": "y ~ x"}, accept=accept).stdout
    assert "Accepted warning: " in said and "Reason: Age came later." in said and "Warning:" not in said
