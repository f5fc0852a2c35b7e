"""What the report says of curves, interactions and stated hypotheses, however the formula spells them."""

import re

import numpy as np
import pytest
from report.page_reading import reading_of, section_of
from report.page_samples import SAMPLES, analysed, line, page, page_of, pay

ROWS = pay()
CAUTION = "should not be read alone"


def section(name, table, model, **settings):
    return section_of(page_of(analysed(table, {"model": model, **settings})), name)


@pytest.mark.parametrize(("curves", "left_out"), [(1, 2), (0, 0)])
def test_no_side_of_an_interaction_is_given_alone(curves, left_out):
    """The section has room for four points. The focus takes two, and so does each curve."""
    random = np.random.default_rng(0)
    table = ROWS.assign(**{f"x{place}": random.uniform(1, 2, len(ROWS)) for place in range(curves)})
    names = [f"x{place}" for place in range(curves)]
    table["wage"] += 20 * (table[names] ** 2).sum(axis=1)
    terms = " + ".join([*(f"{name} + I({name}**2)" for name in names), "sex * education"])
    html = page_of(analysed(table, {"model": {"formula": f"wage ~ {terms}", "focus": "sex"}}))
    leads = " ".join(point.partition(":")[0] for point in reading_of(html)[1:])
    assert re.search(r"education = \d+ \(a low value\).*education = \d+ \(a high value\)", leads)
    assert ("Female" in leads) == ("Male" in leads) == (left_out == 0)
    assert re.findall(r"Another (\d+) such results", html) == ["2"] * bool(left_out)


@pytest.mark.parametrize(
    "terms",
    ["age * education", "age + education + I(age * education)", "age + I(age * age)", "age + log(age)"],
)
def test_a_coefficient_that_is_only_part_of_a_slope_gets_its_caution(terms):
    assert CAUTION in section("model", ROWS, {"formula": f"wage ~ {terms}"})


def test_a_level_that_looks_like_an_interaction_is_none():
    table = ROWS.assign(shift=np.resize(["at 06:00", "at 14:00", "a**b"], len(ROWS)))
    text = section("model", table, {"formula": "wage ~ shift + age"})
    assert CAUTION not in text
    assert "shift: at 14:00 vs. a**b" in text


@pytest.mark.parametrize("category", ["sex", "C(sex)"])
@pytest.mark.parametrize("difference", [0, 3])
def test_slopes_side_by_side_say_if_they_may_be_the_same(difference, category):
    noise = np.resize([1, -1], len(ROWS)) * 2
    table = ROWS.assign(wage=ROWS.age * (1 + difference * (ROWS.sex == "Male")) + noise)
    text = section("model", table, {"formula": f"wage ~ age * {category}"})
    assert ("slopes may be equal" in text) == (not difference)


@pytest.mark.parametrize(
    ("power", "reading"), [(0.8, "does not keep pace with"), (1, "is proportional to"), (1.2, "outpaces")]
)
def test_a_stated_elasticity_is_read_as_a_proportion(power, reading):
    x = np.arange(1.0, 41)
    table = line(x, x**power * np.exp(0.05 * np.resize([1, -1, -1, 1], 40)))
    text = section("chance", table, {"formula": "log(y) ~ log(x)", "hypotheses": ['coef("log(x)") = 1']})
    slope = np.polyfit(np.log(table.x), np.log(table.y), 1)[0]
    estimate = re.search(r"Could the coefficient of log\(x\) be 1\? It is estimated at (\S+)", text)[1]
    assert float(estimate) == pytest.approx(slope, abs=0.005)
    assert f"y {reading} x" in text
    assert ("speak against the hypothesis" in text) == (power != 1)


@pytest.mark.parametrize(
    "formula", ["log10(wage) ~ log(age)", "wage ~ log(age)", "log(wage) ~ log(age) * sex"]
)
def test_only_an_elasticity_is_read_as_one(formula):
    text = section("chance", ROWS, {"formula": formula, "hypotheses": ['coef("log(age)") = 1']})
    assert "Could the coefficient of log(age) be 1?" in text
    assert "A coefficient" not in text


@pytest.mark.parametrize(
    ("hypothesis", "question"),
    [
        ('coef("age") + coef("education") = 1', "Could the coefficients of age and education add up to 1?"),
        ('coef("age") = coef("education")', "Could the coefficients of age and education be equal?"),
        ('coef("age") = 2 * coef("education")', 'Hypothesis coef("age") = 2 * coef("education"):'),
    ],
)
def test_a_hypothesis_is_asked_in_words_where_it_has_some(hypothesis, question):
    assert question in section(
        "chance", ROWS, {"formula": "wage ~ age + education", "hypotheses": [hypothesis]}
    )


def test_a_criterion_with_several_quantities_names_each():
    table, settings = SAMPLES["delivery"]()
    criteria = [
        {"name": "Slope", "require": 'ci_low("distance") > 0 and ci_high("distance") < 1'},
        {"name": "Order", "require": 'coef("distance") > coef("Intercept")'},
    ]
    text = section("audit", table, settings["model"], criteria=criteria)
    assert "ci_low: 0.250; ci_high: 0.602" in text
    assert 'coef("distance"): 0.426; coef("Intercept"): −27.8' in text


def test_limits_below_every_standard_are_called_so():
    table, settings = SAMPLES["calibration"]()
    assert "below the lowest standard" in section_of(page("calibration"), "calibration")
    noisy = section("calibration", table, settings["model"], calibration={"sigma": 50})
    assert "below the lowest standard" not in noisy


def test_a_refit_that_loses_a_coefficient_is_never_called_steady():
    text = section_of(page("one_point_decides"), "survival")
    assert "it would not survive their loss" in text
    assert "The conclusion is the same" not in text
    assert "can be far too small" in text
    assert "Row 12 alone decides the coefficient" in section_of(page("one_point_decides"), "trust")


def test_predictions_are_held_against_their_outcomes():
    fitted = ROWS.assign(wage=ROWS.wage / 2)
    text = section("predictions", fitted, {"formula": "wage ~ age"}, predict={"path": "next.csv"})
    new = pay(seed=5, n=30)
    shortfall = new.wage.mean() - np.polyval(np.polyfit(fitted.age, fitted.wage, 1), new.age).mean()
    share = shortfall / (new.wage.mean() - shortfall)
    assert f"lie {shortfall:#.3g} ({share:.1%}) above their predictions on average." in text
    assert re.search(r"\d+ of 30 outcomes lie within", text)


def test_a_korean_interval_keeps_the_multiplier_of_its_unit():
    model, variables = {"formula": "wage ~ age * sex"}, {"wage": {"unit": "만 원"}}
    text = section("model", ROWS.assign(wage=1000 * ROWS.wage), model, language="ko", variables=variables)
    assert re.search(r"\d만\s원\s?~\s?\S+만\s원", text.replace("\u2060", ""))


@pytest.mark.parametrize("response", ["wage", "log(wage)"])
def test_a_trend_that_varies_is_given_by_the_month(response):
    days = np.arange(len(ROWS))
    table = ROWS.assign(wage=ROWS.wage + 0.1 * days * (ROWS.sex == "Male"))
    text = section("model", table, {"formula": f"{response} ~ day * sex", "focus": "day"})
    men = (table.sex == "Male").to_numpy()
    is_log = response != "wage"
    monthly = (
        365.25 / 12 * np.polyfit(days[men], np.log(table.wage[men]) if is_log else table.wage[men], 1)[0]
    )
    printed = re.search(
        r"sex = Male: Each advance of 1 month in day is associated with a rise of ([\d.]+)", text
    )
    assert float(printed[1]) == pytest.approx(100 * np.expm1(monthly) if is_log else monthly, abs=0.05)
