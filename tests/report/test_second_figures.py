"""The figures and reasons that page 1 adds to its estimate, against independent fits."""

import re

import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf
from exact_tables import normal_noise, scattered
from support import written


def page(table, formula, model=None, **settings):
    return written(["md"], table, formula, model, **settings)["report.md"].decode().partition("<details")[0]


def is_rounded(text, value):
    return text == f"{value:.{len(text.partition('.')[2])}f}"


def test_a_logarithm_is_told_for_a_doubling_too():
    x = 1 + 99 * scattered(200)
    y = 10 * np.log(x) + normal_noise(200)
    told = re.search(
        r"A doubling of x thus goes with a rise in y of about ([\d.]*\d)",
        page({"x": x, "y": y}, "y ~ log(x)"),
    )
    assert is_rounded(told[1], np.polyfit(np.log2(x), y, 1)[0])


def test_pairs_that_make_a_difference_clear_lead():
    subject, treated = np.arange(60) // 2, np.arange(60) % 2
    y = 10 * normal_noise(30)[subject] + treated + 0.5 * normal_noise(60, seed=1)
    table = pd.DataFrame({"subject": subject.astype(str), "arm": np.where(treated, "new", "old"), "y": y})
    text = page(table.assign(subject="S" + table.subject), "y ~ arm", {"covariance": "classical"})
    told = re.search(r"## Among rows with the same subject, y is about ([\d.]+) ", text)
    assert is_rounded(told[1], abs(smf.ols("y ~ arm + subject", table).fit().params["arm[T.old]"]))
    assert "as pairs or repeated measures do" in text


def test_a_ranking_gives_the_widest_gap_of_many_groups():
    levels = np.resize(list("abcdefgh"), 400)
    gaps = np.resize([0, 1, -5, 2, 7, 3, 1, 0], 400)
    table = pd.DataFrame(
        {"site": levels, "x": scattered(400), "y": gaps + scattered(400) + normal_noise(400)}
    )
    terms = smf.ols("y ~ site + x", table).fit().params
    told = re.search(r"the widest gap among 8 groups\) \|[^|]+\| .([\d.]+)", page(table, "y ~ site + x"))
    assert is_rounded(told[1], terms["site[T.e]"] - terms["site[T.c]"])


def test_rows_that_were_left_out_come_with_the_column_that_lacks_a_value():
    x = scattered(100)
    table = {"dose": np.where(np.arange(100) % 12 == 0, np.nan, x), "y": 5 * x + normal_noise(100)}
    assert "9 of 100 rows were left out, for missing values in dose." in page(table, "y ~ dose")


@pytest.mark.parametrize(("size", "told"), [(3, "30억 달러"), (3000, "3조 달러")])
def test_billions_are_told_in_korean_numbers(size, told):
    x = 10 * scattered(200)
    table = {"x": x, "y": size * (x + 2 * normal_noise(200, unrelated_to=(x,)))}
    text = page(table, "y ~ x", variables={"y": {"unit": "십억 달러"}}, language="ko")
    assert re.search(
        told.replace("3조", r"3(\.0+)?조").replace("30억", r"30(\.0+)?억"), text.replace("\xa0", " ")
    )


def test_a_curve_that_turns_gets_no_slope():
    x = 10 * scattered(200)
    text = page({"x": x, "y": -((x - 5.2) ** 2) + 9 * normal_noise(200)}, "y ~ x")
    assert text.count("a rise at first, then a fall") == 1
    assert "No single slope" in text and "not for a slope" in text and "for each" not in text


@pytest.mark.parametrize(
    ("label", "told"),
    [
        ("Chose tea", "the share of guests that chose tea"),
        ("Alive at one year", "the share of guests alive at one year"),
        ("Admitted to college", "the share of guests admitted to college"),
        ("Default", "the rate of default"),
    ],
)
def test_a_yes_or_no_is_named_by_the_grammar_of_its_label(label, told):
    x = scattered(300)
    table = {"x": x, "y": (x + 0.5 * normal_noise(300) > 0.5).astype(int)}
    text = page(table, "y ~ x", variables={"y": {"label": label}}, report={"row_noun": "guest"})
    assert told in text.lower()


def test_one_mistyped_value_is_named_though_it_leaves_no_test():
    rng = np.random.default_rng(0)
    team, age = np.arange(1200) % 12, rng.uniform(18, 70, 1200)
    table = pd.DataFrame({"age": age, "y": 0.03 * age + rng.normal(size=12)[team] + rng.normal(size=1200)})
    table.loc[655, "age"] = 5555
    text = page(table.assign(team=[f"T{each}" for each in team]), "y ~ age")
    assert "row 656" in text


def test_a_number_for_an_id_is_not_left_to_read_as_an_amount(tmp_path):
    x = 10 * scattered(100)
    pd.DataFrame({"case": [186, 157], "x": [2, 8]}).to_csv(tmp_path / "new.csv", index=False)
    table = {"case": range(100), "x": x, "y": 80 + x + normal_noise(100)}
    settings = {"data": {"id": "case"}, "predict": {"path": str(tmp_path / "new.csv")}}
    html = written(["html"], table, "y ~ x", report={"row_details": True}, **settings)["report.html"].decode()
    assert "for case\xa0186" in html


def test_a_link_that_adjustment_leaves_to_chance_is_one_sentence():
    group, headlines = np.arange(300) % 10, []
    for seed in range(12):
        x, z = normal_noise(10, seed)[group] + 0.3 * normal_noise(300, seed), normal_noise(300, seed + 20)
        y = 0.3 * x + 4 * z + normal_noise(10, seed + 40)[group] + normal_noise(300, seed + 60)
        table = {"x": x + 0.6 * z, "z": z, "y": y, "school": [f"S{each}" for each in group]}
        headlines.append(page(table, "y ~ x + z", {"focus": "x"}).split("\n")[1])
    assert "## After adjustment, the apparent link between x and y could be chance" in headlines
    assert not any("there is the" in each for each in headlines)
