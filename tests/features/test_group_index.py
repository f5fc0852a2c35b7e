"""The index of `by` leads with what the goal asks for, in the numbers of the groups' own reports."""

import json
import re

import numpy as np
import pandas as pd
import pytest
from report.page_reading import read_number, table_of

import regreport


def sites(slopes, rows=60, spreads=None):
    rng = np.random.default_rng(5)
    parts = []
    for place, slope in enumerate(slopes):
        x, z, noise = rng.normal(size=(3, rows))
        noise -= np.polyval(np.polyfit(x, noise, 1), x)
        spread = (spreads or [1] * len(slopes))[place]
        y = 20 + slope * x + noise
        parts.append(pd.DataFrame({"site": f"Site {place}", "x": spread * x, "z": z, "y": y}))
    return pd.concat(parts, ignore_index=True)


def index_of(folder, table, formula, model=None, **settings):
    """Its headline, its table by group, and index.json."""
    config = {
        "by": "site",
        "model": {"formula": formula, "covariance": "classical", **(model or {})},
        **settings,
    }
    regreport.run(config, table, out=folder, formats=["md", "json"])
    lines = (folder / "index.md").read_text("utf-8").split("\n")
    rows = [
        [cell.strip() for cell in line.strip("|").split("|")]
        for line in lines
        if re.match(r"\| Site \d", line)
    ]
    return lines[1].removeprefix("## "), rows, json.loads((folder / "index.json").read_bytes())


@pytest.mark.parametrize(
    ("slopes", "headline"),
    [
        ([1, 2], "y is higher where x is higher, in both groups"),
        ([1, 0, 0], "y is higher where x is higher, in Site 0"),
        ([1, 0, -1], "y is higher where x is higher in Site 0, but the reverse in Site 2"),
        ([-1, -1, -1, -1, 0], "y is lower where x is higher, in 4 of 5 groups"),
        ([0, 0], "No clear answer in any of the 2 groups"),
        ([0.3, *[0] * 7], "A clear answer in 1 of 8 groups, which could be chance"),
    ],
)
def test_the_lead_says_where_the_link_is(tmp_path, slopes, headline):
    assert index_of(tmp_path, sites(slopes), "y ~ x")[0] == headline


def test_groups_are_compared_for_one_step_though_each_report_has_its_own(tmp_path):
    _, rows, index = index_of(tmp_path, sites([2, 2], spreads=[1, 100]), "y ~ x")
    first, second = (float(read_number(row[1].split()[0])) for row in rows)
    assert first / second == pytest.approx(100, rel=0.01)
    assert [group["answer"]["estimate"] for group in index["groups"]] == pytest.approx([2, 0.02])


@pytest.mark.parametrize("language", ["en", "ko"])
def test_forecasts_are_compared_by_their_totals(tmp_path, language):
    table = sites([0, 0], 48).assign(day=np.tile(pd.date_range("2020-01-01", periods=48, freq="MS"), 2))
    table["sales"] = table.y * np.where(table.site == "Site 1", 30, 10)
    settings = {"data": {"order_by": "day"}, "predict": {"periods": 6}, "language": language}
    headline, rows, index = index_of(tmp_path, table, "sales ~ day", **settings)
    for row, months, group, level in zip(rows[:2], rows[2:], index["groups"], (200, 600), strict=True):
        stored = json.loads((tmp_path / group["folder"] / "results.json").read_text("utf-8"))["forecast"]
        estimates = [period["estimate"] for period in stored["periods"]]
        assert [float(cell) for cell in months[1:]] == pytest.approx(estimates, rel=0.005)
        total = row[1].split()[0]
        assert group["forecast"]["estimate"] == pytest.approx(6 * level, rel=0.05)
        assert float(read_number(total)) == pytest.approx(group["forecast"]["estimate"], rel=0.005)
        assert total in headline and total in (tmp_path / group["folder"] / "report.md").read_text("utf-8")
    assert headline.index("Site 1") < headline.index("Site 0")


def test_drivers_are_compared_by_the_first(tmp_path):
    table = sites([2, 2, 0]).assign(y=lambda rows: rows.y + 3 * rows.z * (rows.site == "Site 2"))
    headline, rows, index = index_of(tmp_path, table, "y ~ x + z")
    assert headline == "No one factor matters most throughout"
    assert "x matters most in Site 0 and Site 1." in (tmp_path / "index.md").read_text("utf-8")
    assert [group["top_driver"] for group in index["groups"]] == [row[1][0] for row in rows] == list("xxz")


def test_predictions_are_compared_by_their_misses(tmp_path):
    table = sites([2, 2]).assign(y=lambda rows: rows.y * np.where(rows.site == "Site 0", 10, 1))
    headline, rows, index = index_of(tmp_path, table, "y ~ x", goal="predict")
    assert [float(row[1]) for row in rows] == pytest.approx(
        [group["mae"] for group in index["groups"]], rel=0.02
    )
    assert f"{rows[0][1]} for Site 0 and {rows[1][1]} for Site 1" in headline


def test_an_experiments_groups_give_their_arms(tmp_path):
    table = sites([0, 0]).assign(arm=np.resize(["control", "offer"], 120))
    table["y"] += 2 * (table.arm == "offer")
    config = {
        "by": "site",
        "model": {"formula": "y ~ arm", "randomized": True},
        "report": {"detail": "brief"},
    }
    regreport.run(config, table, out=tmp_path, formats=["html"])
    page = (tmp_path / "index.html").read_text("utf-8")
    head, first, _ = table_of(page, "Site")
    means = table[table.site == "Site 0"].groupby("arm").y.mean()
    assert head[:5] == ["Site", "Control", "Offer", "Difference", "Relative change"]
    assert [float(cell.split()[0]) for cell in first[1:3]] == pytest.approx(list(means), abs=0.05)
    assert page.count('<svg class="plot"') == 1


def test_one_case_is_predicted_in_each_group(tmp_path):
    table = sites([1, 3])
    headline, rows, _ = index_of(tmp_path, table, "y ~ x", predict={"rows": [{"x": 1}]})
    expected = [np.polyval(np.polyfit(own.x, own.y, 1), 1) for _, own in table.groupby("site")]
    assert [float(row[1].split()[0]) for row in rows] == pytest.approx(expected, abs=0.05)
    assert f"{expected[1]:.1f} for Site 1 and {expected[0]:.1f} for Site 0" in headline


def test_a_what_if_leads_for_each_group(tmp_path):
    rise = [{"name": "One more", "set": {"x": "x + 1"}}]
    headline, rows, _ = index_of(tmp_path, sites([1, 3]), "y ~ x", {"what_if": rise})
    assert re.fullmatch(r"One more: .* \+3\.0+ for Site 1 and \+1\.0+ for Site 0", headline)
    assert len(rows) == 2
