"""Page 1 leads with the news, and agrees with itself and with the pages inside."""

import json
import re

import numpy as np
import pytest
from contradictions import contradictions
from report.page_reading import first_page, headline_of, table_of
from support import DELIVERY, written


def report(table, formula, model=None, **settings):
    files = written(["html", "json"], table, formula, model, **settings)
    html, results = files["report.html"].decode(), json.loads(files["results.json"])
    assert contradictions(html, results) == []
    return html, results


def line(rows=60, seed=1):
    rng = np.random.default_rng(seed)
    x, z = rng.uniform(0, 10, rows), rng.normal(size=rows)
    return {"x": x, "z": z, "y": 2 * x + 3 * z + rng.normal(0, 2, rows)}


@pytest.fixture(scope="module", params=["en", "ko"])
def sound(request):
    return report(line(), "y ~ x + z", {"focus": "x"}, language=request.param)


def on_page_one(html, old, new):
    page, end, rest = html.partition("</section>")
    head, start, page = page.partition('<section id="summary">')
    assert old in page
    return head + start + page.replace(old, new) + end + rest


def test_a_planted_number_is_found(sound):
    html, results = sound
    answer = results["answer"]
    for value in answer["estimate"], answer["ci_low"], answer["ci_high"]:
        assert contradictions(on_page_one(html, f"{value:.2f}", f"{value:.1f}"), results)
    share = 100 * results["fit"]["r_squared"]
    assert contradictions(on_page_one(html, f"{share:.1f}%", f"{share:.0f}%"), results)


def test_a_planted_verdict_is_found(sound):
    html, results = sound
    higher, lower = ("higher", "lower") if 'lang="en"' in html else ("증가합니다", "감소합니다")
    assert contradictions(on_page_one(html, higher, lower), results)
    assert contradictions(html, results | {"answer": results["answer"] | {"status": "fragile"}})
    assert contradictions(html, results | {"verdicts": {"influence": {"status": "warning"}}})
    assert contradictions(html, results | {"criteria": [{"passed": False}]})


def test_a_failed_criterion_comes_before_the_slope():
    criteria = [{"name": "Small slope", "require": 'ci_low("x") > -1 and ci_high("x") < 1'}]
    html, _ = report(line(), "y ~ x + z", criteria=criteria)
    assert headline_of(html) == "Limit missed: the estimate is 2.03, but should be under 1"
    assert "higher for each 1-unit increase in x" in first_page(html)
    assert "is not inside the limit of 1 either way" in first_page(html)


@pytest.mark.parametrize("language", ["en", "ko"])
def test_a_reversal_comes_before_the_slope_and_is_what_the_chart_shows(language):
    rng = np.random.default_rng(2)
    depth = rng.normal(size=200)
    x = depth + rng.normal(0, 0.6, 200)
    table = {"x": x, "water_depth": depth, "y": 3 * depth - x + rng.normal(0, 1, 200)}
    html, results = report(table, "y ~ x", language=language)
    adjusted = np.linalg.lstsq(np.column_stack([np.ones(200), x, depth]), table["y"])[0][1]
    assert first_page(html).count(f"{-adjusted:.2f}") == 1
    for told in -adjusted, results["answer"]["estimate"]:
        assert contradictions(on_page_one(html, f" {told:.2f} ", f" {told + 0.01:.2f} "), results)
    lower, higher = {"en": (" lower ", " higher "), "ko": ("감소합니다", "증가합니다")}[language]
    assert contradictions(on_page_one(html, lower, higher), results)
    if language == "en":
        assert headline_of(html) == "The link between x and y reverses if water depth is allowed for"
        assert "The two analyses point in opposite directions" in html.partition("</section>")[0]


@pytest.mark.parametrize(
    ("language", "told", "borderline"),
    [("en", "Allowing for age, the estimate is", "borderline"), ("ko", "‘age’ 값을 보정하면", "경계선")],
)
def test_a_link_that_an_unused_column_hides_is_not_called_borderline(language, told, borderline):
    age, own, error = np.random.default_rng(0).normal(size=(3, 200))
    table = {"x": age + own, "age": age, "y": own - age + error / 2}
    adjusted = np.linalg.lstsq(np.column_stack([np.ones(200), table["x"], age]), table["y"])[0][1]
    said = first_page(report(table, "y ~ x", language=language)[0], "reliability")
    assert told in said and f"{adjusted:.2f}" in said and borderline not in said


def test_a_predictions_range_has_one_rounding():
    html, results = report(DELIVERY, "time ~ distance", predict={"rows": [{"distance": 250}]})
    assert "between 17 and 140" in first_page(html)
    assert contradictions(on_page_one(html, "between 17", "between 20"), results)


def test_a_range_that_page_one_gives_in_tens_is_in_tens_inside():
    table = DELIVERY | {"time": [10 * each for each in DELIVERY["time"]]}
    html, _ = report(table, "time ~ distance", predict={"rows": [{"distance": 250}]})
    low, high = re.search(r"between ([\d,]+0) and ([\d,]+0)\.", first_page(html)).groups()
    assert table_of(html, "Prediction")[1][-1] == f"{low} to {high}"


def test_rows_that_decide_the_answer_are_the_news():
    table = line(40)
    table["y"] = table["x"] + table["z"]
    table["x"][5], table["y"][5] = 22, -25
    html, _ = report(table, "y ~ x")
    assert headline_of(html).startswith("The estimate of the link between x and y hinges on ")


def test_a_link_that_is_lost_among_many_is_not_called_unclear():
    rng = np.random.default_rng(4)
    table = {name: rng.normal(size=100) for name in "abcdefgh"}
    design = np.column_stack([np.ones(100), *table.values()])
    noise = rng.normal(size=100)
    noise -= design @ np.linalg.lstsq(design, noise)[0]
    table["y"] = table["a"] + 0.24 * table["b"] + noise
    html, results = report(table, "y ~ a + b + c + d + e + f + g + h", {"focus": "a"})
    assert 0.05 / 7 < results["coefficients"][2]["p_value"] < 0.05
    assert "a link with b, but it could be chance." in first_page(html)


def test_new_rows_outside_their_range_need_follow_up(tmp_path):
    table = line(400)
    new = {name: values.mean() / 2 + values[300:335] / 2 for name, values in table.items()}
    new["y"] = 2 * new["x"] + 3 * new["z"] + np.r_[5, -5, 5, -5, np.resize([1, -1], 31)]
    rows = zip(*new.values(), strict=True)
    (tmp_path / "new.csv").write_text("x,z,y\n" + "".join(f"{x},{z},{y}\n" for x, z, y in rows))
    old = {name: values[:300] for name, values in table.items()}
    html, _ = report(old, "y ~ x + z", predict={"path": str(tmp_path / "new.csv")})
    assert "4 of 35 rows fell outside" in first_page(html)
    assert "Check the 4 new rows that fell outside" in first_page(html)
