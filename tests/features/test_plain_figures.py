"""Page 1 and the index print their figures as people do."""

import re

import numpy as np
import pandas as pd
import pytest
from support import survey

import regreport

TABLE = survey(150)
RISE = [{"name": "Rise", "set": {"x": "x + 0.1"}}]


def page(folder, table, model, file="report.md", **settings):
    regreport.run({"model": model, **settings}, table, out=folder, formats=["md"])
    text = (folder / file).read_text("utf-8").partition("<details")[0]
    return re.sub("\u2060|</?span>", "", text).replace("\xa0", " ")


@pytest.mark.parametrize(
    ("unit", "has_total"), [("mpg", False), ("$/hour", False), ("$", True), ("visits", True)]
)
def test_only_money_and_counts_are_totalled_in_a_what_if(tmp_path, unit, has_total):
    text = page(tmp_path, TABLE, {"formula": "y ~ x", "what_if": RISE}, variables={"y": {"unit": unit}})
    assert "the 150 rows" in text
    assert ("in total" in text, "higher on average" in text) == (has_total, not has_total)


@pytest.mark.parametrize(("name", "has_total"), [("ozone", False), ("orders", True)])
def test_only_money_and_counts_are_totalled_in_a_forecast(tmp_path, name, has_total):
    table = pd.DataFrame({"t": range(40), name: 50 + np.random.default_rng(0).normal(size=40).cumsum()})
    text = page(tmp_path, table, {"formula": f"{name} ~ t"}, data={"order_by": "t"}, predict={"periods": 3})
    assert ("forecast to total" in text) == has_total


def test_money_has_cents_or_none(tmp_path):
    rows = {"rows": [{"x": 2}, {"x": 7}]}
    text = page(tmp_path, TABLE, {"formula": "y ~ x"}, predict=rows, variables={"y": {"unit": "$"}})
    assert re.search(r"\$\d+\.\d\d\b", text) and not re.search(r"\$\d+\.\d\b", text)


def test_a_fraction_of_a_thousand_dollars_is_in_dollars(tmp_path):
    table = TABLE.assign(y=TABLE.y / 100)
    text = page(tmp_path, table, {"formula": "y ~ x"}, language="ko", variables={"y": {"unit": "천 달러"}})
    assert re.search(r"\d달러", text) and not re.search(r"0\.\d+천", text)


def test_the_index_of_a_trial_can_be_checked_by_hand(tmp_path):
    noise = np.tile(np.linspace(-30, 30, 50), 2)
    is_new = np.repeat([0, 1], 50)
    table = pd.DataFrame({"arm": np.where(is_new, "Union", "Not"), "wait": 129.6 + 15.8 * is_new + noise})
    table["tries"] = np.random.default_rng(1).normal(5, 1, 100)
    text = page(tmp_path, table, {"formula": "c(wait, tries) ~ arm", "randomized": True}, "index.md")
    assert re.search(r"\| 129\.6 \(50 rows\) \| 145\.4 \(50 rows\) \| \+15\.8 ", text)
    assert "| The rest | " in text


@pytest.mark.parametrize(("formula", "by"), [("c(y, z) ~ x", {}), ("y ~ x", {"by": "h"})])
def test_the_index_says_what_a_warning_means(tmp_path, formula, by):
    far = [{"name": "Far", "set": {"x": "x * 10"}}]
    text = page(tmp_path, TABLE, {"formula": formula, "what_if": far}, "index.md", **by)
    assert "“Far” lies mostly beyond the data, where the pattern may not hold." in text


@pytest.mark.parametrize("language", ["en", "ko"])
def test_the_index_lists_each_groups_what_if(tmp_path, language):
    model = {"formula": "y ~ x", "what_if": RISE, "covariance": "classical"}
    text = page(tmp_path, TABLE, model, "index.md", by="h", language=language)
    for group, rows in TABLE.groupby("h"):
        stated = re.search(rf" {group} \|[^|]*\|[^|+]*\+([\d.]+)", text)[1]
        assert float(stated) == pytest.approx(0.1 * np.polyfit(rows.x, rows.y, 1)[0], rel=0.05)


@pytest.mark.parametrize(
    ("unit", "scale", "language", "said"),
    [
        ("$ million", 1000, "en", r"\$[\d.]+ billion"),
        ("$ thousand", 1e4, "en", r"\$[\d.]+ million"),
        ("$", 1e7, "en", r"\$[\d.]+ million"),
        ("천 대", 100, "ko", r"[\d.]+만 대"),
        ("원", 1e8, "ko", r"[\d.]+억 원"),
    ],
)
def test_large_sums_are_said_in_words(tmp_path, unit, scale, language, said):
    table = TABLE.assign(y=(10 + TABLE.x + np.resize([-1, 1], 150)) * scale)
    settings = {"predict": {"rows": [{"x": 5}]}, "variables": {"y": {"unit": unit}}, "language": language}
    found = re.search(said, page(tmp_path, table, {"formula": "y ~ x"}, **settings))
    in_units = {"$ million": 1e3, "$ thousand": 1e3, "$": 1e6, "천 대": 10, "원": 1e8}[unit]
    assert float(re.search(r"[\d.]+", found[0])[0]) * in_units == pytest.approx(15 * scale, rel=0.01)


def test_a_miss_that_grows_with_the_value_is_given_in_percent_alone(tmp_path):
    table = TABLE.assign(y=np.exp(TABLE.x + np.resize([-0.1, 0.1], 150)))
    rows = {"rows": [{"x": 2}, {"x": 7}]}
    assert "is off by 10% on average" in page(tmp_path, table, {"formula": "log(y) ~ x"}, predict=rows)


def test_a_cost_is_given_in_total_in_percent_and_for_each_of_those_it_concerns(tmp_path):
    sex = np.resize(["F", "M"], 200)
    table = pd.DataFrame(
        {"sex": sex, "pay": np.where(sex == "F", 1000, 1200) + np.resize([-9, -9, 9, 9], 200)}
    )
    model = {
        "formula": "pay ~ sex",
        "what_if": [{"name": "Parity", "set": {"sex": "M"}, "where": 'sex == "F"'}],
    }
    text = page(tmp_path, table, model, variables={"pay": {"unit": "$"}, "sex": {"nouns": {"F": "women"}}})
    assert re.search(r"\$20,000 \(20%\) higher in total for the 100 women", text)
    assert "$200 more on average for each of the 100 women" in text


def test_a_forecast_gives_last_years_figure_only_if_its_percentage_follows_from_it(tmp_path):
    months = pd.date_range("2015-01-01", periods=72, freq="MS")
    told = 0
    for seed in range(6):
        sales = 100 + np.arange(72) + 9 * (months.month == 12) + np.random.default_rng(seed).normal(0, 3, 72)
        settings = {"data": {"order_by": "day"}, "predict": {"periods": 12}}
        table, model = pd.DataFrame({"day": months, "sales": sales}), {"formula": "sales ~ day + month(day)"}
        text = page(tmp_path / str(seed), table, model, **settings).replace(",", "")
        if found := re.search(r"(?s)total about (\d+).* (\d+)% higher than a year before \((\d+)\)", text):
            total, percent, before = map(int, found.groups())
            assert round(100 * (total / before - 1)) == percent
            told += 1
    assert told


def test_a_leading_category_is_given_with_all_its_levels(tmp_path):
    plan = np.resize(["basic", "plus", "top"], 150)
    table = TABLE.assign(plan=plan, y=TABLE.y + np.resize([0, 50, 90], 150))
    text = page(tmp_path, table, {"formula": "y ~ plan + x"})
    assert re.search(r"(?s)compared with basic.*plus \| +\| \+51.*top \| +\| \+89", text)


@pytest.mark.parametrize(
    ("gap", "lead"),
    [(70, "about 7,000 .* higher in total .*, but that is uncertain"), (10, "No clear difference in pay")],
)
def test_an_uncertain_cost_leads_with_its_estimate_only_if_it_leans_one_way(tmp_path, gap, lead):
    pay = np.resize([1000, 1000 + gap], 200) + np.resize([-300, -300, 300, 300], 200)
    model = {
        "formula": "pay ~ sex",
        "what_if": [{"name": "Parity", "set": {"sex": "M"}, "where": 'sex == "F"'}],
    }
    text = page(tmp_path, pd.DataFrame({"sex": np.resize(["F", "M"], 200), "pay": pay}), model)
    assert re.search(f"## .*{lead}", text)


@pytest.mark.parametrize("language", ["en", "ko"])
def test_the_headline_of_a_trial_names_every_arm_with_a_clear_result(tmp_path, language):
    arm, noise = np.repeat(["control", "email", "phone"], 40), np.random.default_rng(1).normal(size=40)
    noise = np.tile(noise, 3) + np.linspace(0, 0.01, 120)
    table = pd.DataFrame(
        {"arm": arm, "visits": 9 + noise + 3 * (arm == "email"), "spend": 9 - noise - 3 * (arm == "phone")}
    )
    model = {"formula": "c(visits, spend) ~ arm", "randomized": True}
    headline = page(tmp_path, table, model, "index.md", language=language).split("\n")[1]
    assert re.search(
        "(higher for email|email.* visits.* 높습니다).*phone",
        headline,
    )


@pytest.mark.parametrize(
    ("values", "said"),
    [([9], "may be too narrow"), ([2], "on the cautious side"), ([2, 9], "the higher figures")],
)
def test_uneven_misses_are_told_as_they_bear_on_the_cases_asked_for(tmp_path, values, said):
    x = np.random.default_rng(2).uniform(1, 10, 600)
    table = pd.DataFrame({"x": x, "y": 10 * x + x * np.random.default_rng(3).normal(size=600)})
    assert said in page(
        tmp_path, table, {"formula": "y ~ x"}, predict={"rows": [{"x": each} for each in values]}
    )


@pytest.mark.parametrize(("slope", "is_rough"), [(0.3, True), (3, False)])
def test_a_prediction_little_better_than_the_average_is_called_rough(tmp_path, slope, is_rough):
    x, noise = np.random.default_rng(4).normal(size=(2, 400))
    table = pd.DataFrame({"x": x, "y": 50 + slope * x + noise})
    text = page(tmp_path, table, {"formula": "y ~ x"}, predict={"rows": [{"x": 0.5}]})
    assert ("Only as a rough guide" in text) == is_rough


@pytest.mark.parametrize(("lost", "is_told"), [(10, False), (40, True)])
def test_a_trial_that_lost_many_values_does_not_claim_its_effect_outright(tmp_path, lost, is_told):
    arm, (first, second) = (
        np.resize(["control", "offer"], 200),
        np.random.default_rng(4).normal(size=(2, 200)),
    )
    table = pd.DataFrame({"arm": arm, "visits": 9 + first + 3 * (arm == "offer"), "spend": 9 + second})
    table.loc[: lost - 1, "visits"] = np.nan
    text = page(tmp_path, table, {"formula": "c(visits, spend) ~ arm", "randomized": True}, "index.md")
    assert ("20% of the values for visits are missing" in text) == is_told
    assert ("can be read as an effect" in text) != is_told
