"""Page 1 answers the job that the config describes, and says nothing that its reader must strike out."""

import re
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd
import pytest
from support import codes, fit, survey

RISE = {"name": "One more", "set": {"z": "z + 1"}}
TABLE = survey(300)


def page(table, formula, model=None, file="report.md", **settings):
    with TemporaryDirectory() as folder:
        fit(table, formula, model, output={"dir": folder, "formats": ["md"]}, **settings)
        text = Path(folder, file).read_text(encoding="utf-8")
    return text.partition("<details")[0].replace("\u2060", "").replace("\xa0", " ")


def headline(text):
    return next(line for line in text.splitlines() if line.startswith("## "))


def plain(rows=300):
    rng = np.random.default_rng(0)
    x, z = rng.uniform(1, 10, (2, rows))
    return pd.DataFrame({"x": x, "z": z, "y": 50 + 5 * x + 2 * z + rng.normal(size=rows)})


@pytest.mark.parametrize("language", ["en", "ko"])
def test_a_lone_what_if_is_the_headline_and_what_it_sets_is_checked(language):
    results = fit(plain(), "y ~ x + z", {"what_if": [RISE]})
    assert (results.goal, results.answer.variable, results.answer.chosen_by) == ("effect", "z", "what_if")
    text = page(plain(), "y ~ x + z", {"what_if": [RISE]}, language=language)
    assert headline(text).startswith({"en": "## Under “One more”, ", "ko": "## One more: "}[language])
    assert text.count("One more") == 1


@pytest.mark.parametrize(("model", "settings"), [({"focus": "x"}, {}), ({}, {"goal": "drivers"})])
def test_another_question_comes_before_a_what_if(model, settings):
    text = page(plain(), "y ~ x + z", {"what_if": [RISE]} | model, **settings)
    assert "One more" in text and "One more" not in headline(text)


@pytest.mark.parametrize("count", [1, 3])
def test_a_what_if_gives_no_total_of_scores(count):
    table = plain().rename(columns={"y": "score"})
    entries = [RISE | {"name": f"Plan {number}"} for number in range(count)]
    text = page(table, "score ~ x + z", {"what_if": entries})
    slope = np.linalg.lstsq(np.column_stack([np.ones(300), table.x, table.z]), table.score)[0][2]
    assert "total" not in text.lower()
    stated = re.search(
        r"([\d.]+) higher on average" if count == 1 else r"Plan 0[^|]*\|[^|]*\| \+([\d.]+)", text
    )[1]
    assert float(stated) == round(slope, len(stated.partition(".")[2]))


def test_uneven_scatter_is_one_warning_about_predictions():
    table = plain(600)
    table["y"] += np.random.default_rng(1).normal(size=600) * np.where(table.x > 8, 6, 0)
    results = fit(table, "y ~ x + z", goal="predict")
    assert "non_normal" in codes(results, "note")
    assert list(codes(results, "warning")) == ["unequal_variance"]


@pytest.mark.parametrize(("bend", "level"), [(0.055, "note"), (0.12, "warning")])
def test_a_curve_is_a_warning_if_it_adds_much_to_the_misses(bend, level):
    table = plain(600)
    table["y"] += bend * (table.x - 5.5) ** 2
    assert "curvature" in codes(fit(table, "y ~ x + z", goal="predict"), level)


def test_listed_rows_that_differ_in_much_go_by_all_those_values():
    rows = [{"x": 2, "z": 4, "w": 1, "g": "a"}, {"x": 7, "z": 5, "w": 2, "g": "b"}]
    text = page(TABLE, "log(y) ~ x + z + w + g", predict={"rows": rows})
    assert "| 2 | 7 | 5 | 2 | b |" in text and "for Case 2" in text


def test_the_predictions_for_a_short_file_follow_the_headline(tmp_path):
    (tmp_path / "new.csv").write_text("house,x,z\nElm,2,3\nOak,6,4\n")
    table = plain().assign(house=[f"h{row}" for row in range(300)])
    text = page(table, "y ~ x + z", data={"id": "house"}, predict={"path": str(tmp_path / "new.csv")})
    assert text.count("| Oak |") == 1
    assert text.index("| House |") < text.index("Can I rely on it?")


def test_arms_coded_0_and_1_have_names():
    table = plain().assign(coaching=np.arange(300) % 2)
    text = page(table, "c(x, z) ~ coaching", {"randomized": True}, file="index.md")
    assert "“coaching” group" in text and "coaching = " not in text


def test_the_index_of_a_level_gives_its_last_year_and_the_latest_figure():
    years = np.tile(np.arange(1990, 2020), 2)
    occupancy = years - 1950 + np.random.default_rng(0).normal(0, 0.01, 60)
    table = {"year": years, "site": np.repeat(["north", "south"], 30), "occupancy": occupancy}
    settings = {"by": "site", "data": {"order_by": "year"}, "predict": {"periods": 2}}
    text = page(table, "occupancy ~ year", file="index.md", **settings)
    assert "total" not in text and "R²" not in text
    assert "Occupancy for 2021" in text and ("| 69.0" in text or "| 68.9" in text)


def test_a_forecast_is_not_told_to_use_weights():
    t = np.arange(200)
    table = {"t": t, "y": 500 + t + np.random.default_rng(0).normal(size=200) * (1 + t / 10)}
    results = fit(table, "y ~ t", data={"order_by": "t"}, predict={"periods": 3})
    (message,) = (
        each["message"] for each in results.to_dict()["findings"] if each["code"] == "unequal_variance"
    )
    assert "weight" not in message and "logarithm" in message


def test_a_narrow_figure_keeps_its_whole_title():
    table = plain()
    table["y"] += np.random.default_rng(1).exponential(4, 300)
    for each in (plain(), table):
        figure = fit(each, "y ~ x + z").figure("qq")
        assert "…" not in figure.get_suptitle()
        assert figure.texts[0].get_window_extent().y0 >= figure.axes[0].get_window_extent().y1


def test_a_rise_of_one_point_is_singular():
    table = pd.DataFrame({"z": np.repeat(np.linspace(1, 2, 20), 2)})
    entries = [RISE | {"name": f"Plan {number}"} for number in range(3)]
    table["y"] = -12.5 * table.z + np.tile([-12, 12], 20)
    text = page(table, "y ~ z", {"what_if": entries}, variables={"y": {"unit": "%"}})
    assert "to +1 percentage point |" in text
