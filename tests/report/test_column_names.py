"""Columns without labels: how page 1 names them, their units and their steps."""

import numpy as np
import pytest
from support import fit, written

RNG = np.random.default_rng(3)
X, NOISE = RNG.uniform(10, 20, 80), RNG.normal(0, 1, 80)
FLAG = np.arange(80) % 2


def page(table, formula, model=None, **settings):
    text = written(["md"], table, formula, model, **settings)["report.md"].decode()
    return text.replace("\\", "").replace("\xa0", " ")


def sentence(table, formula, model=None, **settings):
    return fit(table, formula, model, **settings).to_dict()["answer"]["sentence"].replace("\xa0", " ")


@pytest.mark.parametrize(
    ("column", "words"),
    [
        ("body_mass_g", "each increase of 1 g in body mass"),
        ("length_in_cm", "each extra cm of length"),
        ("age_yrs", "each extra year of age"),
        ("Sale price ($)", "each increase of $1 in sale price"),
        ("Dose [mg/kg]", "each extra mg/kg of dose"),
        ("growth_pct", "each increase of 1 percentage point in growth"),
        ("livingArea", "each 1-unit increase in living area"),
        ("Sepal.Length", "each 1-unit increase in sepal length"),
        ("Solar.R", "each 1-unit increase in Solar R"),
        ("hsGPA", "each 1-unit increase in hsGPA"),
        ("Wi-Fi", "each 1-unit increase in Wi-Fi"),
        ("Bush", "each 1-unit increase in “Bush”"),
        ("x_1", "each 1-unit increase in x_1"),
        ("ht_wife", "each 1-unit increase in “ht_wife”"),
        ("lsize", "each 1-unit increase in “lsize”"),
        ("post.test.1", "each 1-unit increase in “post.test.1”"),
        ("strength", "each 1-unit increase in strength"),
        ("range", "each 1-unit increase in range"),
        ("power_used", "each 1-unit increase in power used"),
        ("self_employed", "each 1-unit increase in “self employed”"),
        ("contraceptors", "each 1-unit increase in “contraceptors”"),
        # None of these is in the unit that it seems to end with.
        ("price_kg", "each 1-unit increase in “price_kg”"),
        ("cost_per_km", "each 1-unit increase in “cost_per_km”"),
        ("dose_mg_kg", "each 1-unit increase in “dose_mg_kg”"),
        ("log_weight_kg", "each 1-unit increase in “log_weight_kg”"),
        ("sales_bn_usd", "each 1-unit increase in “sales_bn_usd”"),
        ("wait_min", "each 1-unit increase in “wait min”"),
        ("vitamin_c", "each 1-unit increase in “vitamin_c”"),
        ("Score (2020)", "each 1-unit increase in Score (2020)"),
    ],
)
def test_a_name_is_read_as_a_person_would(column, words):
    assert f"higher for {words}." in sentence({column: X, "y": 2 * X + NOISE}, f"y ~ `{column}`")


def test_a_percentage_that_may_hold_fractions_gets_no_unit():
    assert "point" not in sentence({"x": X, "growth_pct": (2 * X + NOISE) / 100}, "growth_pct ~ x")


def test_two_columns_never_get_one_name():
    table = {"height_cm": X, "height_ft": X / 30 + NOISE / 100}
    assert (
        "“height_ft” is about" in (text := sentence(table, "height_ft ~ height_cm")) and "height_cm" in text
    )


def test_a_declared_label_and_unit_stand():
    variables = {"body_mass_g": {"label": "Weight", "unit": "kg"}}
    text = sentence({"body_mass_g": X, "y": 2 * X + NOISE}, "y ~ body_mass_g", variables=variables)
    assert "each extra kg of weight" in text


@pytest.mark.parametrize(
    ("response", "opening"),
    [("price", "Price is"), ("bwt", "On average, “bwt” is"), ("pH", "On average, pH is")],
)
def test_a_sentence_opens_with_a_capital_that_changes_no_name(response, opening):
    assert sentence({"x": X, response: 2 * X + NOISE}, f"{response} ~ x").startswith(opening)


@pytest.mark.parametrize(
    ("column", "words"),
    [
        ("garage", "where garage is 1 than where it is 0"),
        ("has_pool", "with pool than without"),
        ("married", "in the “married” group than in the rest"),
        ("am", "where “am” is 1 than where it is 0"),
        ("sex", "where sex is 1 than where it is 0"),
    ],
)
def test_ones_and_zeros_read_as_with_and_without(column, words):
    assert f"higher {words}." in sentence({column: FLAG, "y": 3 * FLAG + NOISE}, f"y ~ {column}")


def test_a_flag_with_a_label_is_a_thing_that_rows_have():
    table, variables = {"garage": FLAG, "y": 3 * FLAG + NOISE}, {"garage": {"label": "Parking"}}
    assert "higher with parking than without." in sentence(table, "y ~ garage", variables=variables)


def test_a_unit_that_cannot_be_counted_stands_beside_its_name():
    variables = {"x": {"label": "Mortality", "unit": "deaths per 1,000"}}
    text = sentence({"x": X, "y": 2 * X + NOISE}, "y ~ x", variables=variables)
    assert "higher for each 1-unit increase in mortality (deaths per 1,000)." in text


def test_two_codes_and_two_words_are_compared_as_groups():
    table = {"batch": FLAG + 1, "group": np.array(["control", "treatment"])[FLAG], "y": 3 * FLAG + NOISE}
    assert "higher where batch is 2 than where it is 1." in sentence(table, "y ~ batch")
    assert "higher in the treatment group than in the control group." in sentence(table, "y ~ group")
    between = {"batch": 1 + np.linspace(0, 1, 80), "y": np.linspace(0, 9, 80) + NOISE}
    assert "-unit increase in batch" in sentence(between, "y ~ batch")


def test_a_beta_is_a_ratio():
    market = (X - 15) / 200
    stock = 1.13 * market + NOISE / 1000
    beta = np.polyfit(market, stock, 1)[0]
    text = sentence({"market": market, "stock": stock}, "stock ~ market")
    assert f"about {beta:.3f} higher for each 1-unit increase in market" in text
    assert fit({"market": market, "y": 1000 * stock}, "y ~ market").answer.step == 0.01


def test_a_scale_goes_by_its_own_steps_and_a_count_by_its_things():
    places = np.where(np.arange(80) < 74, 1, np.arange(80) % 2 * 2)
    scale = ["Never", "Sometimes", "Often"]
    table = {"use": np.array(scale)[places], "rooms": places + 1, "y": 50 * places + NOISE}
    assert "each step up the scale of use" in sentence(table, "y ~ use", data={"scales": [scale]})
    assert "higher for each extra room." in sentence(table, "y ~ rooms")


@pytest.mark.parametrize(
    ("formula", "settings", "title"),
    [
        ("sale_price ~ livingArea", {}, "How sale price varies with living area"),
        ("sale_price ~ garage", {}, "How sale price differs by garage"),
        ("sale_price ~ livingArea + garage", {}, "Which factors are linked to sale price?"),
        ("sale_price ~ livingArea", {"goal": "predict"}, "Predicting sale price"),
        ("sale_price ~ livingArea", {"language": "ko"}, "living area와 sale price의 관계"),
        ("sale_price ~ livingArea", {"title": "Houses"}, "Houses"),
    ],
)
def test_the_title_comes_from_the_variables_and_the_goal(formula, settings, title):
    table = {"livingArea": X, "garage": FLAG, "sale_price": 2 * X + FLAG + NOISE}
    assert f"**{title}**" in page(table, formula, **settings)


def test_the_columns_own_spelling_stays_in_the_report_and_the_results():
    files = written(["html", "json"], {"body_mass_g": X, "y": 2 * X + NOISE}, "y ~ body_mass_g")
    assert b">body_mass_g<" in files["report.html"] and b"body mass (g)" in files["report.html"].lower()
    assert b'"label": "body_mass_g"' in files["results.json"]
