"""Page 1 answers all that was asked, names what it warns of, and counts rows as rows."""

import json
import re

import numpy as np
import pandas as pd
import pytest
from report.page_reading import first_page, headline_of, text_of
from support import ROOT

import regreport
from regreport.config import load_config

CONFIGS = ROOT / "configs"


def page_of(folder, name, file="report", data=None, baseline=None, **settings):
    config = load_config(CONFIGS / f"{name}.yaml").config.as_dict()
    config["data"]["path"] = data or CONFIGS / config["data"]["path"]
    if predicted := config.get("predict", {}).get("path"):
        config["predict"]["path"] = CONFIGS / predicted
    config.pop("baseline", None)
    regreport.run(config | settings, out=folder, formats=["html", "json"], baseline=baseline)
    return (folder / f"{file}.html").read_text("utf-8")


def test_a_further_focus_is_answered_for_the_step_of_the_first(tmp_path):
    page = first_page(page_of(tmp_path, "advertising_ko"))
    (flyers,) = json.loads((tmp_path / "results.json").read_bytes())["further_answers"]
    amount = round(100 * flyers["estimate"], -1)
    assert f"전단 광고비가 100만 원 증가할 때마다 매출액이 평균 약 {amount:.0f}만 원" in page
    assert "전단 광고비와 매출액의 관련성은 뚜렷하지 않습니다" in page
    assert "1만 원당" not in page


def test_a_further_focus_keeps_its_step_where_its_data_span_less(tmp_path):
    rng = np.random.default_rng(1)
    wide, narrow, noise = rng.normal(size=(3, 80)) * [[300], [1], [1]]
    table = pd.DataFrame({"road": wide, "path": narrow, "time": wide / 50 + 2 * narrow + noise})
    config = {
        "variables": {"road": {"unit": "km"}, "path": {"unit": "km"}},
        "model": {"formula": "time ~ road + path", "focus": ["road", "path"]},
    }
    regreport.run(config, table, out=tmp_path, formats=["html"])
    page = first_page((tmp_path / "report.html").read_text("utf-8"))
    assert "each extra 100 km of “road”" in page and re.search("each extra km of “?path", page)


@pytest.mark.parametrize(
    ("language", "sentence"),
    [
        ("en", r"pupils with the app, .* is \+1\.8 points .* could be chance"),
        ("ko", r"\+1\.8.*우연일 수 있습니다"),
    ],
)
def test_the_other_arm_of_an_experiment_is_answered(tmp_path, language, sentence):
    page = first_page(page_of(tmp_path, "tutoring", language=language))
    assert re.search(sentence, page)
    assert "may differ in other ways" not in page


def test_the_rows_of_a_panel_are_not_counted_as_its_units(tmp_path):
    table = pd.read_csv(CONFIGS / "data/food_waste.csv")
    page = first_page(page_of(tmp_path, "food_waste"))
    assert f"on average, across the {(table.new_system == 'yes').sum()} shop-quarters affected" in page


def test_new_rows_outside_their_range_are_set_against_chance(tmp_path):
    page_of(tmp_path / "old", "consumption", data=CONFIGS / "data/us_consumption_earlier.csv")
    page = first_page(page_of(tmp_path / "new", "consumption", baseline=tmp_path / "old/results.json"))
    assert "the 35 quarters added" in page
    assert "5 fell outside the earlier model’s 95% range, where chance would give about 2." in page


def test_a_drift_is_not_denied_by_an_unchanged_estimate(tmp_path):
    lines = (CONFIGS / "data/pumping.csv").read_text("utf-8").splitlines(keepends=True)
    data, baseline = tmp_path / "pumping.csv", None
    for end in range(len(lines) - 5, len(lines) + 1):
        data.write_text("".join(lines[:end]), "utf-8")
        html = page_of(tmp_path / str(end), "pumping", data=data, baseline=baseline)
        baseline = tmp_path / str(end) / "results.json"
    assert headline_of(html).startswith("Since August 2026")
    assert "estimate is still" not in first_page(html)
    assert "partly adjusted to the change" in text_of(html)


@pytest.mark.parametrize(
    ("language", "headline", "title"),
    [
        ("en", "there is no reliable answer for II and IV", "could be estimated only in I and III"),
        ("ko", "II, IV에서는 믿을 만한 답을 낼 수 없습니다", "I, III에서만 추정값이"),
    ],
)
def test_an_index_names_the_groups_without_an_answer(tmp_path, language, headline, title):
    page = text_of(page_of(tmp_path, "anscombe", "index", language=language))
    assert headline in page and title in page
    assert not re.search(r"2 of 3|in 2 groups|One group|[12]개 집단", page)


def test_an_index_says_that_the_leading_gap_rests_on_a_poor_model(tmp_path):
    page = text_of(page_of(tmp_path, "energy", "index"))
    (criterion,) = json.loads((tmp_path / "Workshop/results.json").read_bytes())["criteria"]
    assert "the model for Workshop is less accurate than required, so it is a poor yardstick" in page
    assert f"{criterion['value']:.1%} (required: under 25%)" in page
    assert "Every criterion is met in Depot and Head office." in page


def test_a_forecast_that_leaves_its_trend_says_why(tmp_path):
    sales = pd.read_csv(CONFIGS / "data/garden_sales.csv").sales
    assert sales[-12:].sum() > 1.2 * sales[:12].sum()
    page = first_page(page_of(tmp_path, "sales_forecast"))
    assert "lower than a year before" in page and "The longer trend is upward, but" in page
