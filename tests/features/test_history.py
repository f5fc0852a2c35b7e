"""`regreport history`."""

import json
import re
import shutil

import numpy as np
import pandas as pd
import pytest
from support import ROOT, invoke, survey

import regreport

FIRST_RELEASE = ROOT / "tests/releases/0.1.0"


@pytest.fixture
def run_on(tmp_path, monkeypatch):
    def run(day, config, table=None):
        monkeypatch.setenv("SOURCE_DATE_EPOCH", str(1_800_000_000 + 86_400 * day))
        return regreport.run(config, table, out=tmp_path / f"runs/folder {9 - day}", formats=["json"])

    return run


def history(folder, *options):
    done = invoke("history", "runs", *options, cwd=folder)
    assert done.returncode == 0, done.stderr
    out = folder / (options[1] if options[:1] == ("--out",) else "runs")
    return (
        json.loads((out / "history.json").read_text("utf-8")),
        (out / "history.md").read_text("utf-8"),
        done,
    )


def test_runs_come_oldest_first_with_changes_marked_and_damage_named(tmp_path, run_on):
    def config(limit):
        return {"model": {"formula": "y ~ x"}, "criteria": [{"name": "Rows", "require": f"n >= {limit}"}]}

    runs = [run_on(day, config(200 if day < 2 else 50), survey()[: 100 + day]) for day in range(4)]
    runs[3].files[0].write_text(runs[3].files[0].read_text()[:500])
    shutil.copytree(runs[0].files[0].parent, tmp_path / "runs/copy")
    stored, markdown, done = history(tmp_path, "--out", "site")

    assert [(run["rows_used"], run["status"]) for run in stored["runs"]] == [
        (100, "failed"),
        (101, "failed"),
        (102, "passed"),
    ]
    for entry, run in zip(stored["runs"], runs, strict=False):
        assert (entry["answer"]["ci_low"], entry["r_squared"]) == (run.answer.ci_low, run.fit.r_squared)
    assert [bool(run["config_changed"]) for run in stored["runs"]] == [False, False, True]
    page = (tmp_path / "site/history.html").read_text("utf-8")
    assert "<svg" in page and "a loosened criterion" in markdown
    assert all("folder 6/results.json" in text for text in (done.stderr, markdown, page))


def lead_of(markdown):
    return markdown.splitlines()[1].removeprefix("## ")


def page_of(folder):
    return (folder / "runs/history.html").read_text("utf-8")


@pytest.mark.parametrize(
    ("runs", "lead"),
    [
        ([(0, 100, 102), (20, 102, 102), (50, 103, 102)], "Failing since February"),
        ([(0, 100, 102), (2, 102, 102), (3, 103, 102)], "Failing since 17 January"),
        ([(-40, 100, 102), (-30, 102, 102), (3, 103, 102)], "Failing since December 2026"),
        ([(0, 102, 102), (40, 103, 102)], "Failing since the first run"),
        ([(0, 103, 102), (20, 100, 102), (50, 102, 102)], "The latest run fails"),
        ([(0, 103, 102), (20, 100, 102)], "The latest run passes again"),
        (
            [(0, 103, 102), (20, 104, 110), (50, 105, 110)],
            "Passing since February, after the rules were made easier",
        ),
    ],
)
def test_the_news_leads_and_what_failed_is_charted(tmp_path, run_on, runs, lead):
    """Day 0 is 15 January 2027."""
    for day, rows, limit in runs:
        criteria = [{"name": "Rows", "require": f"n < {limit}"}]
        run_on(day, {"model": {"formula": "y ~ x"}, "criteria": criteria}, survey()[:rows])
    assert lead_of(history(tmp_path)[1]) == lead
    failures = sum(rows >= limit for _, rows, limit in runs)
    title = f"Rows: beyond the limit in {'one' if failures == 1 else failures} of {len(runs)} runs"
    assert re.search(r'<p class="title">(.*?)</p>', page_of(tmp_path))[1] == title


def test_a_drift_is_told_by_its_size(tmp_path):
    shutil.copytree(ROOT / "example_reports/pumping", tmp_path / "runs")
    stored, markdown, _ = history(tmp_path)
    excess = -np.mean([run["new_rows"]["bias"] for run in stored["runs"][7:]])
    assert lead_of(markdown) == "Failing since August"
    assert f"have averaged {excess:.1f} MWh more than expected" in markdown.replace("\xa0", " ")
    assert "Actual less expected (MWh)" in page_of(tmp_path)


def changing_shop(rows):
    """Price leads in the first hundred rows, and advertising after them."""
    price, ads, noise = np.random.default_rng(1).normal(size=(3, 400))
    sales = 50 + np.where(np.arange(400) < 100, 30 * price + 10 * ads, 10 * price + 40 * ads) + 15 * noise
    return pd.DataFrame({"price": price, "ads": ads, "sales": sales})[:rows]


def test_under_the_goal_predict_it_follows_the_miss(tmp_path, run_on):
    config = {"goal": "predict", "model": {"formula": "sales ~ price + ads"}}
    runs = [run_on(day, config, changing_shop(rows)) for day, rows in enumerate((100, 400))]
    markdown = history(tmp_path)[1]
    told = re.search(r"The average miss was ([\d.]+) on 2027-01-15 and ([\d.]+) on 2027-01-16", markdown)
    assert list(map(float, told.groups())) == pytest.approx([run.validation.mae for run in runs], rel=0.04)
    assert lead_of(markdown) == f"The latest model misses by {told[2]} on average"
    assert f"The average miss is now {told[2]}" in page_of(tmp_path)


@pytest.mark.parametrize(
    ("language", "change"), [("en", "Before that it went to price"), ("ko", "그 전에는 price")]
)
def test_under_the_goal_drivers_it_says_which_leads(tmp_path, run_on, language, change):
    for day, rows in enumerate((100, 300, 400)):
        run_on(day, {"goal": "drivers", "model": {"formula": "sales ~ price + ads"}}, changing_shop(rows))
    markdown = history(tmp_path, "--language", language)[1]
    assert "ads" in lead_of(markdown) and "price" not in lead_of(markdown)
    assert change in markdown


def test_with_groups_the_failing_ones_come_first(tmp_path, run_on):
    config = {
        "by": "site",
        "model": {"formula": "sales ~ ads"},
        "criteria": [{"name": "Rows", "require": "n > 60"}],
    }
    run_on(0, config, changing_shop(150).assign(site=["North", "North", "South"] * 50))
    markdown = history(tmp_path)[1]
    assert lead_of(markdown) == "Failing in the latest run: South"
    assert markdown.index("### South: The latest run fails") < markdown.index("### North")


def test_first_release_runs_join_the_series_of_their_group(tmp_path, run_on):
    shutil.copytree(FIRST_RELEASE / "energy", tmp_path / "runs/old")
    run_on(1, ROOT / "configs/energy.yaml")
    stored, markdown, _ = history(tmp_path, "--language", "ko")
    assert len(stored["groups"]) > 1 and "regreport: 0.1.0 →" in markdown
    for group in stored["groups"]:
        old, new = group["runs"]
        assert old["answer"]["estimate"] == pytest.approx(new["answer"]["estimate"])
        assert old["followed"] == pytest.approx(new["followed"])


def test_every_first_release_report_has_a_history(tmp_path):
    for folder in (path for path in FIRST_RELEASE.iterdir() if (path / "results.json").exists()):
        shutil.copytree(folder, tmp_path / folder.name / "runs")
        assert history(tmp_path / folder.name)[0]["runs"][0]["answer"], folder.name


def test_a_report_and_a_strangers_file_in_the_folder_are_kept(tmp_path):
    regreport.run({"model": {"formula": "y ~ x"}}, survey(), out=tmp_path / "runs", formats=["json", "md"])
    (tmp_path / "runs/history.md").write_text("My notes")
    for _ in range(2):
        history(tmp_path)
    assert (tmp_path / "runs/report.md").exists()
    assert [path.read_text() for path in (tmp_path / "runs/superseded").iterdir()] == ["My notes"]


def test_a_folder_without_runs_is_refused(tmp_path):
    assert invoke("history", ".", cwd=tmp_path).returncode == 2
    assert not list(tmp_path.iterdir())
