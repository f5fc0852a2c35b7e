"""No line of page 1 denies another."""

import re
from decimal import Decimal

import numpy as np
import pytest
from support import fit, written

both_languages = pytest.mark.parametrize("language", ["en", "ko"])


def page(table, formula, form="md", **settings):
    return written([form], table, formula, **settings)[f"report.{form}"].decode()


def normal(count, rows=200, seed=0):
    return np.random.default_rng(seed).normal(size=(count, rows))


@both_languages
def test_robust_errors_that_decide_the_answer_are_told(language):
    x = np.append(np.linspace(0, 4, 14), [9, 10])
    y = 0.3 * x + np.append(np.resize([0.9, -0.9, 0.3, -0.3], 14), [1.5, -1.5])
    answer = fit({"x": x, "y": y}, "y ~ x").answer
    assert answer.status == "unclear"
    assert fit({"x": x, "y": y}, "y ~ x", {"covariance": "classical"}).answer.p_value < 0.05
    text = page({"x": x, "y": y}, "y ~ x", language=language)
    assert {"en": "the range is wider for that", "ko": "그만큼 넓게"}[language] in text
    passed = [line for line in text.splitlines() if "found no problem" in line or "없었습니다" in line]
    assert passed and not any("uneven scatter" in line or "산포" in line for line in passed)


@both_languages
def test_an_estimate_that_a_curve_moves_is_not_ticked(language):
    age, own, error = normal(3)
    x = own + age**2
    table = {"x": x, "age": age, "y": 3 * x + age + age**2 + error}
    text = page(table, "y ~ x + age", language=language)
    assert {"en": "changes the estimate for x", "ko": "x의 추정값이 달라집니다"}[language] in text
    assert "✔" not in text


def test_a_withheld_ranking_is_not_drawn():
    x, (z, error) = np.linspace(0, 4, 200), normal(2)
    table = {"x": x, "z": z, "y": (x - 1.5) ** 2 + (z + error) / 5}
    html = page(table, "y ~ x + z", "html", goal="drivers", model={"focus": "x"})
    assert "No reliable answer" in html and "The largest share" not in html


@both_languages
def test_shares_that_collapse_on_unseen_rows_are_a_warning(language):
    *predictors, error = normal(9, 50)
    table = {f"x{place}": each for place, each in enumerate(predictors)}
    table["y"] = 0.55 * predictors[0] + error
    assert fit(table, "y ~ .").reliability.verdict == "with_one_reservation"
    text = page(table, "y ~ .", language=language)
    said = {"en": "shares may not hold", "ko": "기여도가 달라질"}[language]
    (warning,) = (line for line in text.splitlines() if said in line)
    assert "!" in warning and "✔" not in text


@both_languages
def test_a_ranking_remarks_briefly_on_a_column_that_it_leaves_out(language):
    age, own, z, error = normal(4)
    table = {"x": age + own, "z": z, "y": 2 * age + 0.3 * z + error, "age": 40 + 9 * age}
    text = page(table, "y ~ x + z", language=language)
    assert {"en": "no longer clear once age is allowed for", "ko": "모형에 없는 ‘age’"}[language] in text
    assert {"en": "If age came first", "ko": "먼저 정해져"}[language] in text


@both_languages
def test_predictors_that_all_tie_are_all_named_and_their_order_is_left_open(language):
    a, b, c, error = normal(4)
    html = page({"a": a, "b": b, "c": c, "y": a + b + c + 2 * error}, "y ~ .", "html", language=language)
    lead_caution_and_next = {
        "en": ("each of b, a and c", "not certain which link is the strongest", "any of these links"),
        "ko": ("b, a, c 모두와", "순위는 확실하지 않습니다", "조치하기 전에"),
    }
    assert [words for words in lead_caution_and_next[language] if words not in html] == []


@both_languages
def test_a_curve_in_a_logarithm_is_named_without_code(language):
    size, z, error = normal(3)
    table = {"output": np.exp(size), "z": z, "y": 3 * size + 0.4 * size**2 + z + error}
    text = page(table, "y ~ log(output) + z", language=language, variables={"output": {"label": "Output"}})
    (warning,) = (
        line for line in text.splitlines() if "is curved in" in line or ("곡선" in line and "!" in line)
    )
    assert "utput" in warning and "log(" not in warning


@both_languages
def test_the_bars_of_groups_are_said_to_be_of_averages(language):
    table = {"g": np.resize(["a", "b"], 200), "y": np.resize([0, 1], 200) + normal(1)[0]}
    html = page(table, "y ~ g", "html", language=language)
    assert {"en": "average, with its 95% interval", "ko": "평균과 그 95% 신뢰구간"}[language] in html


def test_the_averages_of_two_groups_differ_by_the_headline():
    for seed in range(12):
        table = {"g": np.resize(["a", "b"], 40), "y": np.resize([50, 58], 40) + 4 * normal(1, 40, seed)[0]}
        text = page(table, "y ~ g")
        gap = re.search(r"about ([\d.]+) higher", text)[1]
        first, second = map(Decimal, re.search(r"are ([\d.]+) \(.*? and ([\d.]+) \(", text).groups())
        assert (first - second).quantize(Decimal(gap)) == Decimal(gap)


def test_an_analysis_that_halves_the_estimate_leaves_only_its_direction():
    level, own, error = normal(3, 600)
    site = np.repeat(range(60), 10)
    x = level[site] + own / 2
    table = {"site": site, "x": x, "y": x + 3 * level[site] + error / 2}
    judged = fit(table, "y ~ x", {"cluster": "site"}).reliability
    assert (judged.verdict, [each.reason for each in judged.doubts]) == ("in_direction", ["weaker"])


def test_a_ranking_is_made_only_where_it_is_asked_for():
    a, b, error = normal(3)
    table = {"a": a, "b": b, "y": a + 3 * b + error}
    predicting = fit(table, "y ~ a + b", goal="predict")
    assert predicting.drivers == [] and predicting.answer.variable == "b"
    assert [each.variable for each in fit(table, "y ~ a + b").drivers] == ["b", "a"]
