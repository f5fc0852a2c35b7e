"""The lead takes the form that its data call for, and its numbers are those of a plain refit."""

import re

import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf
from report.figure_reading import entry, words
from report.page_reading import first_page, headline_of
from support import fit, written

both_languages = pytest.mark.parametrize("language", ["en", "ko"])


def page(table, formula, model=None, **settings):
    settings["report"] = {"detail": "brief"}
    return written(["html"], table, formula, model, **settings)["report.html"].decode()


def normal(count, rows=200):
    return np.random.default_rng(0).normal(size=(count, rows))


def with_one_wild_row():
    a, b, error = normal(3, 40)
    table = pd.DataFrame({"a": a, "b": b, "y": a + 0.8 * b + error / 2})
    table.loc[7] = 4, 4, -14
    return table


def test_a_driver_is_refitted_without_the_row_that_decides_the_ranking():
    table = with_one_wild_row()
    results, refit = fit(table, "y ~ a + b"), smf.ols("y ~ a + b", table.drop(7)).fit()
    assert results.rows_behind_ranking.rows_left_out == 1
    without = {each.variable: each.without_rows.estimate for each in results.drivers}
    assert without == pytest.approx(refit.params[["a", "b"]].to_dict())
    assert fit(table.drop(7), "y ~ a + b").rows_behind_ranking is None


@pytest.mark.parametrize(
    ("language", "headline", "turn", "row"),
    [
        ("en", "One row decides which factors", "the links with a and b become clear", "row 8 "),
        ("ko", "관측값 1개에 따라 달라집니다", "a, b의 관련성이 뚜렷해집니다", "8번 행"),
    ],
)
def test_a_row_that_decides_a_ranking_is_the_news(language, headline, turn, row):
    table = with_one_wild_row()
    html = page(table, "y ~ a + b", language=language)
    refit = smf.ols("y ~ a + b", table.drop(7)).fit()
    assert headline in headline_of(html) and turn in first_page(html) and row in first_page(html, "next")
    assert all(f"+{refit.params[name]:.2f} (" in first_page(html) for name in "ab")
    assert "✔" not in first_page(html)


@both_languages
@pytest.mark.parametrize("model", [{}, {"focus": "x"}], ids=["driver", "control"])
def test_a_link_along_a_missed_curve_is_not_called_unclear(model, language):
    x, age, error = normal(3, 1000)
    age = np.append(age[:500], -age[:500])
    table = {"x": x, "age": age, "y": 3 * x + 0.4 * age**2 + error}
    assert smf.ols("y ~ x + age", pd.DataFrame(table)).fit().pvalues.age > 0.05
    text = first_page(page(table, "y ~ x + age", model, language=language))
    curved, unclear = {
        "en": (
            r"link with age is curved: a fall at first|along a curve that the model misses: age",
            "No clear link",
        ),
        "ko": ("age와의 관계는 직선이 아닌 곡선|곡선 관계가 있는 변수: age", "뚜렷하지 않은"),
    }[language]
    assert re.search(curved, text) and unclear not in text


@pytest.mark.parametrize(
    ("language", "key"), [("en", "Running average of the data"), ("ko", "자료의 이동 평균")]
)
def test_a_missed_curve_is_drawn_as_a_running_average(language, key):
    x, (error,) = np.linspace(0, 10, 2000), normal(1, 2000)
    y = 2 * x + 3 * np.sin(x) + error / 2
    places, heights = entry(
        fit({"x": x, "y": y}, "y ~ x", language=language).figure("answer"), key
    ).get_data()
    assert places.min() < 0.5 and places.max() > 9.5
    assert heights == pytest.approx([y[abs(x - at) < 0.25].mean() for at in places], abs=0.2)
    assert key not in words(fit({"x": x, "y": 2 * x + error}, "y ~ x", language=language).figure("answer"))


def test_the_chart_of_a_rate_stays_between_none_and_all():
    x, error = normal(2)
    y = (2 * x + error > 0).astype(int)
    line = np.polyval(np.polyfit(x, y, 1), [x.min(), x.max()])
    assert line[0] < -0.1 and line[1] > 1.1
    (axes,) = fit({"x": x, "y": y}, "y ~ x").figure("answer").axes
    assert axes.get_ylim() == pytest.approx((0, 1), abs=0.03)


@pytest.mark.parametrize(
    ("language", "step", "headline"),
    [
        ("en", 3, "Flow stepped up around 1930, with no clear trend apart from that"),
        ("en", -3, "Flow stepped down around 1930, with no clear trend apart from that"),
        ("ko", 3, "flow는 1930년 무렵 한 차례 올랐으며, 그 밖에 뚜렷한 추세는 없습니다"),
    ],
)
def test_a_trend_that_is_one_step_is_told_as_a_step(language, step, headline):
    year = np.arange(1900, 2000)
    table = {"year": year, "flow": 50 + step * (year >= 1930) + normal(1, 100)[0]}
    assert headline_of(page(table, "flow ~ year", {"covariance": "classical"}, language=language)) == headline


@both_languages
@pytest.mark.parametrize("term", ["year", "C(year)"])
def test_two_years_are_compared_as_years_and_make_no_trend(term, language):
    year = np.resize([2022, 2023], 200)
    price = 50 + 3 * (year == 2023) + normal(1)[0]
    gap = price[year == 2023].mean() - price[year == 2022].mean()
    html = page({"year": year, "price": price}, f"price ~ {term}", language=language)
    compared, trend = {
        "en": ("higher in 2023 than in 2022", "trend"),
        "ko": ("2023년에는 2022년보다", "추세"),
    }[language]
    assert compared in headline_of(html) and f" {gap:.2f} " in headline_of(html)
    assert trend not in first_page(html)


@pytest.mark.parametrize(
    ("label", "more", "less"),
    [
        ("입원 기간", "깁니다", "짧습니다"),
        ("판매량", "많습니다", "적습니다"),
        ("면적", "큽니다", "작습니다"),
        ("시험 점수", "높습니다", "낮습니다"),
        ("혈압", "높습니다", "낮습니다"),
    ],
)
def test_korean_takes_the_adjective_that_suits_the_quantity(label, more, less):
    for sign, adjective in (1, more), (-1, less):
        table = {"g": np.resize(["a", "b"], 40), "y": np.resize([0, 5 * sign], 40) + normal(1, 40)[0]}
        results = fit(table, "y ~ g", language="ko", variables={"y": {"label": label}})
        assert f"더 {adjective}." in results.to_dict()["answer"]["sentence"]


@pytest.mark.parametrize(
    ("effect", "of_age", "english", "korean"),
    [
        (1, 2, "Without that adjustment the figure is {}.", "보정하기 전에는 {}입니다."),
        (0, 2, "there is a clear difference, of {}.", "보정하기 전에는 {}의 뚜렷한 차이가"),
        (-0.5, 3, "the difference is {} in the opposite direction.", "방향이 반대였습니다({})"),
    ],
)
def test_the_unadjusted_figure_is_given_by_how_it_differs(effect, of_age, english, korean):
    age, own, error = normal(3)
    table = {"x": age + own, "age": age, "y": effect * (age + own) + of_age * age + error}
    plain = np.polyfit(table["x"], table["y"], 1)[0]
    for language, said in ("en", english), ("ko", korean):
        html = page(table, "y ~ x + age", {"focus": "x"}, language=language)
        assert said.format(f"{plain:.2f}") in first_page(html, "answer")


@pytest.mark.parametrize(
    ("language", "of_age", "headline"),
    [
        ("en", 2, "After adjustment, there is no clear link between x and y"),
        ("ko", 2, "다른 변수를 보정하면 x와 y의 관련성은 뚜렷하지 않습니다"),
        ("en", 0, "No clear link between x and y"),
    ],
)
def test_a_headline_says_so_if_only_the_adjustment_leaves_no_link(language, of_age, headline):
    age, own, error = normal(3)
    table = {"x": age + own, "age": age, "y": of_age * age + error}
    assert headline_of(page(table, "y ~ x + age", {"focus": "x"}, language=language)) == headline


@pytest.mark.parametrize(
    ("within", "between", "english", "korean"),
    [
        (-1, 3, "reverses", "반대로 나타납니다"),
        (0, 3, "is no longer clear", "뚜렷하지 않습니다"),
        (1, -1.25, "becomes clear", "뚜렷해집니다"),
    ],
)
def test_the_headline_says_what_another_analysis_makes_of_the_link(within, between, english, korean):
    (levels, own, error), site = normal(3), np.repeat(range(20), 10)
    x = levels[site] + own / 2
    table = pd.DataFrame({"site": [f"S{each}" for each in site], "x": x})
    table["y"] = within * x + between * levels[site] + error / 2
    slope = smf.ols("y ~ x + site", table).fit().params.x
    html = page(table, "y ~ x")
    assert headline_of(html) == f"Among rows with the same site, the link between x and y {english}"
    told = first_page(html, "answer").rpartition("same site, y is about ")[2].split()[0]
    assert told == f"{abs(slope):.{len(told.partition('.')[2])}f}"
    assert headline_of(page(table, "y ~ x", language="ko")).endswith(korean)
