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
    assert "Across all 150 rows" in text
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
