"""Page 1 says what was asked, in words that do not mislead."""

import re

import numpy as np
import pytest
from support import fit, written


def page(table, formula, **settings):
    return written(["md"], table, formula, **settings)["report.md"].decode()


def headline(text):
    return next(line for line in text.splitlines() if line.startswith("## "))


def normal(count, rows=200):
    return np.random.default_rng(0).normal(size=(count, rows))


def confounded(effect):
    age, own, error = normal(3)
    return {"x": age + own, "y": effect * (age + own) + 2 * age + error, "age": 40 + 9 * age}


@pytest.mark.parametrize(
    ("effect", "language", "caution"),
    [
        (0, "en", "The link with x is no longer clear once age is allowed for"),
        (0, "ko", "‘age’ 값을 보정하면 x와의 관련성이 뚜렷하지 않습니다"),
        (0.5, "en", "Allowing for age, the estimate is 0.56 instead of"),
        (0.5, "ko", "‘age’ 값을 보정하면 추정값이"),
    ],
)
def test_a_column_that_only_weakens_the_link_is_one_caution(effect, language, caution):
    text = page(confounded(effect), "y ~ x", language=language).partition("<details")[0]
    assert "age" not in headline(text).split() and "for age" not in headline(text)
    assert headline(text).startswith(("## Overall", "## 전체적으로")) == (effect == 0)
    (said,) = (line for line in text.splitlines() if line.startswith("- ") and re.search(r"\bage", line))
    assert caution in said and "✔" not in said


def test_a_true_reversal_takes_the_headline():
    assert "reverses if age is allowed for" in headline(page(confounded(-0.5), "y ~ x"))


@pytest.mark.parametrize(("name", "is_tried"), [("therms", False), ("baseline", True)])
def test_a_twin_of_the_response_on_another_scale_is_not_tried(name, is_tried):
    x, own, error = normal(3)
    answer = fit({"x": x, "y": x + own, name: (x + own + 0.3 * error) / 30}, "y ~ x").answer
    assert any(each.column == name for each in answer.retests) == is_tried


def test_a_label_that_holds_its_columns_name_is_not_doubled():
    text = page(confounded(0), "y ~ x", variables={"x": {"label": "x rating"}})
    assert "The link with x rating is no longer clear" in text and "rating rating" not in text


@pytest.mark.parametrize(
    ("size", "said"), [(2, "The link between"), (0, "It is not clear whether the link between")]
)
def test_a_ranking_tells_of_the_interaction_in_the_formula(size, said):
    wool, tension = np.resize([-1, 1], 200), np.repeat([-1, 1], 100)
    y = 5 * tension + size * wool * tension + normal(1)[0]
    table = {"wool": np.where(wool > 0, "A", "B"), "tension": np.where(tension > 0, "high", "low"), "y": y}
    text = page(table, "y ~ wool * tension")
    assert f"{said} y and wool varies with tension" in text
    assert f"Wool: B against A ({'only an average' if size else 'not clear'})" in text


@pytest.mark.parametrize("model", [{}, {"focus": "x"}])
def test_a_slope_of_a_curved_control_is_marked(model):
    x, age, error = normal(3, 1000)
    text = page({"x": x, "age": age, "y": 3 * x + age + 0.2 * age**2 + error}, "y ~ x + age", model=model)
    (row,) = (line for line in text.splitlines() if "(a curved link; average shown)" in line)
    assert row.startswith("| Age")


def test_a_count_keeps_its_name_in_a_table():
    x, years, error = normal(3)
    table = {"x": x, "years": (10 + 3 * years).round(), "y": 3 * x + years + error}
    assert "| Each extra year |" in page(table, "y ~ x + years")


@pytest.mark.parametrize("model", [{}, {"focus": "x"}])
def test_an_average_slope_comes_with_each_groups_own(model):
    (x, error), shop = normal(2), np.resize(["north", "south"], 200)
    y = np.where(shop == "north", 3, 6) * x + error
    north, south = (np.polyfit(x[shop == each], y[shop == each], 1)[0] for each in ("north", "south"))
    text = page({"x": x, "shop": shop, "y": y}, "y ~ x * shop", model=model)
    assert f"It runs from +{north:.2f} (for “north”) to +{south:.2f} (for “south”)." in text


@pytest.mark.parametrize(
    ("unit", "said"), [("$ thousand", r"\$\d,\d00 "), ("$ million", r"\$[\d.]+\smillion")]
)
def test_thousands_are_multiplied_out_and_millions_are_not(unit, said):
    x, error = normal(2, 30)
    text = page({"x": x, "y": 4 * x + 2 * error}, "y ~ x", variables={"y": {"unit": unit}})
    assert re.search(said, headline(text).replace("</span>", ""))


def test_a_weak_fit_promises_no_prediction_and_has_no_idle_digits():
    x, error = normal(2, 5000)
    text = page({"x": x, "y": 0.07 * x + error}, "y ~ x")
    assert "less than 1% of the variation" in text and "Quote the estimate" in text


def test_a_shift_at_a_counter_names_the_counter():
    (x, error), t = normal(2, 100), np.arange(1, 101)
    x = x + 2 * (t >= 44)
    text = page({"t": t, "x": x, "y": x + 6 * (t >= 44) + error}, "y ~ x", data={"order_by": "t"})
    assert "shifts suddenly from t = 44" in text
