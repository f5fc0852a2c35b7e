"""`regreport history`."""

import json
import shutil

import pytest
from support import ROOT, invoke, survey

import regreport

pytestmark = pytest.mark.quick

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
