"""What the first page gives, and what it leaves for later."""

import re

import numpy as np
import pytest
from report.page_reading import section_of
from report.page_samples import SAMPLES, analysed, line, page, page_of, pay, sample
from support import ROOT

from regreport.config import load_config
from regreport.document.conclusions import conclusions
from regreport.document.effects import equation
from regreport.document.wording import Wording
from regreport.document.writer import Writer
from regreport.pipeline import analyse

ROWS = pay()


def summary(table, model, **settings):
    return section_of(page_of(analysed(table, {"model": model, **settings})), "summary")


@pytest.mark.parametrize("most", range(1, 9))
def test_no_side_of_an_interaction_is_given_alone(most):
    results = analysed(ROWS, {"model": {"formula": "wage ~ sex * education + region"}})
    sentences, left_out = conclusions(Writer(results, Wording("en")), most)
    leads = " ".join(sentence.lead for sentence in sentences)
    assert ("Female" in leads) == ("Male" in leads) == (most > 1)
    assert ("low value" in leads) == ("high value" in leads)
    assert len(sentences) + left_out == len(results.effects)


def test_a_category_fits_in_one_sentence():
    table = ROWS.assign(wage=ROWS.wage + 9 * (ROWS.region == "West"))
    results = analysed(table, {"model": {"formula": "wage ~ region"}})
    [sentence], left_out = conclusions(Writer(results, Wording("en")), 1, merges_levels=True)
    means = table.groupby("region").wage.mean()
    found = re.findall(r"(\S+) for (\w+) \((.*?)\)", sentence.text.replace("−", "-"))
    assert {level: float(amount) for amount, level, _ in found} == pytest.approx(
        (means.drop("East") - means["East"]).to_dict(), rel=0.005
    )
    assert ["zero not ruled out" in interval for *_, interval in found] == [True, True, False]
    assert left_out == 0


@pytest.mark.parametrize(
    ("power", "reading"), [(0.8, "does not keep pace with"), (1, "is proportional to"), (1.2, "outpaces")]
)
def test_a_stated_elasticity_is_answered_on_the_first_page(power, reading):
    x = np.arange(1.0, 41)
    table = line(x, x**power * np.exp(0.05 * np.resize([1, -1, -1, 1], 40)))
    text = summary(table, {"formula": "log(y) ~ log(x)", "hypotheses": ['coef("log(x)") = 1']})
    slope = np.polyfit(np.log(table.x), np.log(table.y), 1)[0]
    estimate = re.search(r"Could the coefficient of log\(x\) be 1\? [^.]+\. It is estimated at (\S+)", text)[
        1
    ]
    assert float(estimate) == pytest.approx(slope, abs=0.005)
    assert f"y {reading} x" in text
    assert ("The data say no." in text) == (power != 1)


@pytest.mark.parametrize(
    "formula", ["log10(wage) ~ log(age)", "wage ~ log(age)", "log(wage) ~ log(age) * sex"]
)
def test_only_an_elasticity_is_read_as_one(formula):
    text = summary(ROWS, {"formula": formula, "hypotheses": ['coef("log(age)") = 1']})
    assert "Could the coefficient of log(age) be 1?" in text
    assert "A coefficient" not in text


def test_a_criterion_with_several_quantities_names_each():
    table, settings = SAMPLES["delivery"]()
    criteria = [
        {"name": "Slope", "require": 'ci_low("distance") > 0 and ci_high("distance") < 1'},
        {"name": "Order", "require": 'coef("distance") > coef("Intercept")'},
    ]
    text = summary(table, settings["model"], criteria=criteria)
    assert "ci_low: 0.250; ci_high: 0.602" in text
    assert 'coef("distance"): 0.426; coef("Intercept"): −27.8' in text


def test_limits_below_every_standard_are_called_so():
    table, settings = SAMPLES["calibration"]()
    assert "below the lowest standard" in section_of(page("calibration"), "summary")
    assert "below the lowest standard" not in summary(table, settings["model"], calibration={"sigma": 50})


def test_section_7_opens_with_a_refit_that_loses_a_coefficient():
    text = section_of(page("one_point_decides"), "survival")
    assert text.index("Not every conclusion survives") < text.index("Standard errors of each kind")
    assert "no slope’s p-value crosses" not in text
    assert "can be far too small" in text
    assert "Row 12 has no Cook’s distance" in section_of(page("one_point_decides"), "trust")


def test_a_cut_equation_keeps_the_interaction_with_its_parts():
    results = analysed(ROWS, {"model": {"formula": "wage ~ region + sex * education + age"}})
    terms = re.findall(r"\d\xa0×\xa0(\S+(?: × \S+)?)", equation(Writer(results, Wording("en")), 4))
    assert terms == ["sex[Male]", "education", "sex[Male] × education"]


def test_the_first_page_leads_with_how_far_predictions_are_off_on_average():
    fitted = ROWS.assign(wage=ROWS.wage / 2)
    results = analysed(fitted, {"model": {"formula": "wage ~ age"}, "predict": {"path": "next.csv"}})
    new = pay(seed=5, n=30)
    shortfall = new.wage.mean() - np.polyval(np.polyfit(fitted.age, fitted.wage, 1), new.age).mean()
    share = shortfall / (new.wage.mean() - shortfall)
    sentence = f"lie {shortfall:#.3g} ({share:.1%}) above their predictions on average."
    assert f"{sentence}</b>" in page_of(results).partition("</section>")[0]


def test_samples_read_off_the_line_carry_their_unit():
    estimate = sample("calibration").calibration.unknowns[0].estimate
    assert f"{estimate:#.4g} ng/mL" in section_of(page("calibration"), "summary")


def test_the_pay_gap_example_names_every_predictor_on_its_first_page():
    text = section_of(page_of(analyse(load_config(ROOT / "configs/pay_gap.yaml"))), "summary")
    for comparison in ("Male rather than Female", "for Grade 4", "for Support", "× Sex[Male] × Length"):
        assert comparison in text


def test_a_criterion_on_a_varying_effect_says_where_it_was_judged():
    criteria = [{"name": "Gap", "require": 'effect_high("sex[Male]") < 90'}]
    text = summary(ROWS, {"formula": "log(wage) ~ sex * education"}, criteria=criteria)
    high = np.quantile(ROWS.education, 0.9, method="nearest")
    lines = {sex: np.polyfit(rows.education, np.log(rows.wage), 1) for sex, rows in ROWS.groupby("sex")}
    gap = 100 * np.expm1(np.polyval(lines["Male"] - lines["Female"], high))
    assert "“Gap” is judged only at the mean" in text
    assert re.search(rf"{re.escape(f'{gap:+#.3g}%')} \([^)]*\) for education = {high:g}\.", text)
    assert "a high value" not in text


@pytest.mark.parametrize("difference", [0, 3])
def test_slopes_side_by_side_say_if_they_may_be_the_same(difference):
    noise = np.resize([1, -1], len(ROWS)) * 2
    table = ROWS.assign(wage=ROWS.age * (1 + difference * (ROWS.sex == "Male")) + noise)
    assert ("slopes may be equal" in summary(table, {"formula": "wage ~ age * sex"})) == (not difference)


def test_a_korean_interval_keeps_the_multiplier_of_its_unit():
    table, settings = SAMPLES["delivery"]()
    text = summary(table, settings["model"], language="ko", variables={"time": {"unit": "만 원"}})
    assert "0.250만 ~ 0.602만" in text.replace("\u2060", "")
