"""Money, years, lifts and what-ifs, written as their readers would write them."""

import re

import numpy as np
import pandas as pd
import pytest
from report.page_reading import table_of
from support import fit, survey, written

import regreport

LANGUAGES = pytest.mark.parametrize("language", ["en", "ko"])


def plain(text):
    return re.sub("</?span>", "", text).replace("\u2060", "").replace("\xa0", " ")


def page_one(*arguments, **settings):
    return plain(written(["md"], *arguments, **settings)["report.md"].decode())


@pytest.mark.parametrize(
    ("unit", "language", "pattern"),
    [("$ million", "en", r"\$[\d.]+ million"), ("£m", "ko", r"£[\d.]+m")],
)
def test_a_currency_sign_stands_before_its_number(unit, language, pattern):
    text = page_one(survey(), "y ~ x", variables={"y": {"unit": unit}}, language=language)
    assert re.search(pattern, text) and not re.search(r"\d \\?[$£]", text)


@LANGUAGES
def test_a_year_has_no_comma_but_an_area_has(language):
    table = survey().assign(YearBuilt=np.arange(120) * 7 % 60 + 1940, area=np.arange(120) * 11 % 97 + 1900)
    cases = {"rows": [{"YearBuilt": 1965, "area": 1950}, {"YearBuilt": 1998, "area": 1960}]}
    text = page_one(table, "y ~ YearBuilt + area", predict=cases, language=language)
    assert "| 1965 | 1,950 |" in text


@pytest.mark.parametrize(("language", "head", "total"), [("en", "Name", "Total"), ("ko", "이름", "합계")])
def test_a_what_if_of_a_rate_has_an_interval_for_its_average_and_no_total(language, head, total):
    table = survey().rename(columns={"y": "rate"})
    model = {"what_if": [{"name": "Rise", "set": {"x": "x + 0.1"}}], "covariance": "classical"}
    (found,) = fit(table, "rate ~ x", model).what_if
    files = written(["html", "md"], table, "rate ~ x", model, language=language)
    page = files["report.html"].decode()
    changes = re.findall(r"<table.*?</table>", page[page.index('id="what_if"') :], re.DOTALL)[1]
    names, row = table_of(changes, head)
    assert total not in names
    averages = [each / found.n for each in (found.total, found.total_low, found.total_high)]
    assert [float(cell) for cell in row[2:]] == pytest.approx(averages, rel=0.03)
    assert all(line.count("Likely between") < 2 for line in files["report.md"].decode().splitlines())


def trial(spread, noise="normal", **shifts):
    """Each outcome has a mean of exactly 10 under control, and is shifted by so much under the offer."""
    rng, arm = np.random.default_rng(1), np.resize(["control", "offer"], 100)
    table = pd.DataFrame({"arm": arm})
    for name, shift in shifts.items():
        drawn = (
            pd.Series(getattr(rng, noise)(size=100))
            .groupby(arm)
            .transform(lambda z: (z - z.mean()) / z.std())
        )
        table[name] = 10 + shift * (arm == "offer") + spread[name] * drawn
    return table


def index_of(table, folder, language):
    formula = f"c({', '.join(table.columns[1:])}) ~ arm"
    model = {"formula": formula, "randomized": True, "covariance": "classical"}
    regreport.run({"model": model, "language": language}, table, out=folder, formats=["md"])
    return plain((folder / "index.md").read_text("utf-8"))


@LANGUAGES
def test_lifts_share_a_precision_of_whole_percent_or_finer(tmp_path, language):
    text = index_of(trial({"wait": 8, "pain": 2}, "exponential", wait=13.36, pain=3.9), tmp_path, language)
    assert "+134%" in text and "+39%" in text


@pytest.mark.parametrize(
    ("language", "clause", "verdict"),
    [("en", "are lower for offer than for control", "Borderline"), ("ko", "낮습니다", "경계선")],
)
def test_an_index_without_a_firm_result_says_what_was_found(tmp_path, language, clause, verdict):
    table = trial({"early": 2, "later": 2, "last": 2}, early=-0.88, later=-0.86, last=-0.2)
    table.loc[table.index[table.arm == "control"][:8], "early"] = np.nan
    is_control = table.arm == "control"
    table.loc[is_control, "early"] += 10 - table.early[is_control].mean()
    text = index_of(table, tmp_path, language)
    assert clause in text and text.partition("|")[0].count("0.86") == 1
    assert sum(verdict in line for line in text.splitlines() if line.startswith("|")) == 2
