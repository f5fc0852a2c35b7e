"""Runs that follow one another: finding the previous one, its new rows, drift, and verify."""

import json
import shutil
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf
from pypdf import PdfReader
from scipy.signal import lfilter
from support import ROOT, attachments, codes, verify

import regreport

DAY = 86_400
BY_MONTH = {"order_by": "month"}
WATCHED = [{"name": "Stays put", "require": "new_rows.drift < 1"}]


def series(rows=130, seed=3):
    rng = np.random.default_rng(seed)
    table = pd.DataFrame(
        {
            "month": pd.date_range("2010-01-01", periods=rows, freq="MS" if rows < 1000 else "h"),
            "name": [f"case-{number:05}" for number in rng.permutation(rows)],
            "x": rng.uniform(1, 10, rows),
            "g": rng.choice(["b", "c", "d"], rows),
            "w": rng.uniform(0.5, 2, rows),
        }
    )
    return table.assign(y=20 + 2 * table.x + 3 * (table.g == "c") + rng.normal(size=rows))


def shifted(table, start, by):
    return table.assign(y=table.y + by * (table.index >= start))


class Job:
    def __init__(self, folder, monkeypatch):
        self.folder, self._monkeypatch, self.day = folder, monkeypatch, 20_000

    def run(
        self, table, formula="y ~ x + g", model=(), data=(), out="runs", days=1, formats=("json",), **more
    ):
        self.day += days
        self._monkeypatch.setenv("SOURCE_DATE_EPOCH", str(self.day * DAY))
        table.to_csv(self.folder / "data.csv", index=False)
        config = {
            "data": {"path": self.folder / "data.csv", **dict(data)},
            "model": {"formula": formula, **dict(model)},
            "baseline": "previous",
        }
        return regreport.run(config | more, out=self.folder / out, formats=formats)

    def summary(self):
        return (self.folder / "runs" / "report.md").read_text()


@pytest.fixture
def job(tmp_path, monkeypatch):
    return Job(tmp_path, monkeypatch)


@pytest.mark.parametrize("out", ["runs", "runs/{date}", "[a]/{date}/report"])
def test_previous_is_the_latest_earlier_run(job, out):
    runs = [job.run(series()[:rows], out=out, formats=["md"]) for rows in (100, 101, 103)]
    assert (runs[0].changes, runs[0].new_rows) == (None, None)
    assert [run.changes.baseline_fingerprint for run in runs[1:]] == [
        run.provenance.fingerprint for run in runs[:2]
    ]
    assert runs[2].new_rows.n == 2


def test_a_folder_called_previous_can_be_the_baseline(job, tmp_path, monkeypatch):
    earlier = job.run(series()[:100], out="previous")
    monkeypatch.chdir(tmp_path)
    config = {"data": {"path": "data.csv"}, "model": {"formula": "y ~ x"}}
    for named in ("./previous", "previous/", Path("previous")):
        run = regreport.run(config, out="elsewhere", formats=["json"], baseline=named)
        assert run.changes.baseline_fingerprint == earlier.provenance.fingerprint


def test_a_rerun_on_the_same_day_gives_the_same_report(job):
    job.run(series()[:100], out="{date}")
    first = job.run(series()[:110], out="{date}")
    again = job.run(series()[:110], out="{date}", days=0)
    assert again.provenance.fingerprint == first.provenance.fingerprint
    assert job.run(series()[:111], out="{date}", days=0).new_rows.n == 11


def test_later_damaged_and_foreign_runs_are_passed_over(job):
    wanted = job.run(series()[:100], out="{date}")
    job.run(series()[:101], out="{date}").files[0].write_text("{")
    job.run(series()[:102], "x ~ w", out="{date}", title="Another analysis")
    job.run(series()[:110], out="{date}", days=5)
    found = job.run(series()[:103], out="{date}", days=-2)
    assert found.changes.baseline_fingerprint == wanted.provenance.fingerprint
    assert found.passed_over == "other_analysis"


def test_a_named_baseline_is_relative_to_the_config(job):
    earlier = job.run(series()[:100])
    (job.folder / "job.yaml").write_text("data: {path: data.csv}\nmodel: {formula: y ~ x}\nbaseline: runs")
    assert regreport.run(job.folder / "job.yaml", formats=["json"]).changes.rows_used[0] == earlier.fit.n


@pytest.mark.parametrize(
    ("ours", "theirs", "model"),
    [
        ("y ~ x + g", "y ~ x + g", {}),
        ("y ~ x * g", "y ~ x * g", {"weights": "w"}),
        ("y ~ center(x):g", "y ~ center(x):g", {}),
        ("y ~ scale(x) + month", "y ~ x + days", {}),
        ("y ~ x | g", "y ~ x + g", {}),
        ("y ~ ns(x, 3)", "y ~ cr(x, knots=knots[1:3], lower_bound=knots[0], upper_bound=knots[3]) - 1", {}),
    ],
)
def test_new_rows_are_scored_by_the_baselines_model_even_if_its_rows_were_revised(job, ours, theirs, model):
    table = shifted(series(), 100, 1.5).assign(days=lambda rows: (rows.month - rows.month[0]).dt.days)
    old, new = table[:100], table[100:]
    knots = np.quantile(old.x, [0, 1 / 3, 2 / 3, 1])  # noqa: F841
    weights = table.w if model else pd.Series(1.0, table.index)
    fitted = smf.wls(theirs, old, weights=weights[:100]).fit()
    due = fitted.get_prediction(new, weights=weights[100:]).summary_frame().set_index(new.index)
    job.run(old, ours, model, BY_MONTH)
    is_absorbed = "|" in ours  # fixed effects are found again from the earlier rows
    revised = table.assign(y=table.y + 4 * table.index.isin([5, 50]) * (not is_absorbed))
    found = job.run(revised, ours, model, BY_MONTH)

    misses = due["mean"] - new.y
    inside = new.y.between(due.obs_ci_lower, due.obs_ci_upper)
    scores = found.new_rows
    assert (scores.n, scores.bias, scores.rmse, scores.coverage) == pytest.approx(
        (30, misses.mean(), np.sqrt((misses**2).mean()), inside.mean()), rel=1e-9
    )
    assert (found.row_changes.added, found.row_changes.revised) == (30, 0 if is_absorbed else 2)


def test_a_logarithm_is_undone_and_a_new_level_is_not_scored(job):
    table = series()[:110].copy()
    table.loc[[103, 107], "g"] = "a"  # which becomes the reference
    job.run(table[:100], "log(y) ~ x + g")
    found = job.run(table, "log(y) ~ x + g")
    known = table[100:].query("g != 'a'")
    expected = np.exp(smf.ols("np.log(y) ~ x + g", table[:100]).fit().predict(known))
    assert (found.row_changes.added, found.new_rows.n) == (10, 8)
    assert found.new_rows.bias == pytest.approx((expected - known.y).mean())


@pytest.mark.parametrize("seed", range(6))
def test_added_revised_and_removed_rows_are_counted_in_any_order(job, seed):
    rng = np.random.default_rng(seed)
    table, (added, revised, removed) = series(seed=seed), rng.integers(0, 8, 3)
    data = [{"id": "name"}, BY_MONTH][seed % 2]
    job.run(table[:100].sample(frac=1, random_state=1), data=data)
    now = table[removed : 100 + added].copy()
    now.loc[now.index[:revised], "g" if seed % 3 else "x"] = "e" if seed % 3 else 5.5
    changes = job.run(now.sample(frac=1, random_state=2), data=data).row_changes
    assert (changes.added, changes.revised, changes.removed) == (added, revised, removed)


def test_a_wholly_revised_or_wholly_new_table_is_told_as_such(job):
    table = series(260)
    job.run(table[:100], data=BY_MONTH)
    changes = job.run(shifted(table[:100], 0, 0.1), data=BY_MONTH).row_changes
    assert (changes.added, changes.revised) == (0, 100)
    replaced = job.run(table[100:], data=BY_MONTH)
    assert (replaced.new_rows.n, replaced.row_changes.removed) == (160, 100)
    assert replaced.new_rows.coverage > 0.85 and "drift" not in codes(replaced)


def test_without_an_id_rows_count_as_added_only_at_either_end(job):
    table = series()
    job.run(table[10:100])
    assert job.run(table[10:105]).new_rows.n == 5
    assert job.run(table[7:105]).new_rows.n == 3
    shuffled = job.run(table.sample(frac=1, random_state=1), criteria=WATCHED)
    assert (shuffled.row_changes.matched_by, shuffled.new_rows.n, shuffled.status) == (None, 0, "failed")


@pytest.mark.parametrize(("rows", "data"), [(6_000, BY_MONTH), (70_000, {})])
def test_a_long_table_leaves_a_short_record(job, rows, data):
    table = series(rows)
    first = job.run(table[:-7], data=data)
    assert len(json.dumps(first.to_dict()["watch"])) < 600
    assert job.run(table, data=data).new_rows.n == 7


def test_a_criterion_on_new_rows_waits_for_them_but_its_other_parts_do_not(job):
    criteria = [*WATCHED, {"name": "Both", "require": "r_squared > 0.999 and new_rows.rmse < 5"}]
    first = job.run(series(), criteria=criteria, formats=["md"])
    assert [(each.passed, each.is_pending) for each in first.criteria] == [(True, True), (False, False)]
    assert "waits for new rows" in (job.folder / "runs/report.md").read_text()
    with pytest.raises(regreport.Refusal, match="coverage"):
        job.run(series(), out="other", criteria=[{"name": "Typo", "require": "new_rows.covrage > 0.8"}])


def test_drift_and_its_failure_stand_until_new_rows_behave_or_the_model_changes(job):
    table = shifted(series(), 100, -3).assign(after=lambda rows: 1.0 * (rows.index >= 100))
    job.run(table[:100], criteria=WATCHED)
    for _ in range(2):
        run = job.run(table[:110], criteria=WATCHED)
        assert "drift" in codes(run) and run.status == "failed"
    mended = job.run(table[:110], "y ~ x + g + after", criteria=WATCHED)
    assert "drift" not in codes(mended) and mended.status == "passed"


def test_misses_that_no_single_run_would_flag_add_up(job):
    table = series()
    truth = 20 + 2 * table.x + 3 * (table.g == "c")
    table.loc[100:, "y"] = truth[100:] + 1.6
    runs = [job.run(table[:rows], data=BY_MONTH) for rows in range(100, 108)]
    assert all(run.new_rows.coverage == 1 for run in runs[1:])
    flagged = ["drift" in codes(run) for run in runs]
    assert not any(flagged[:3]) and flagged[-1]
    job.run(table[:108], data=BY_MONTH, formats=["md"])
    assert "within its range, but the recent rows together show a change" in job.summary()


@pytest.mark.parametrize("accept", [[], [{"finding": "drift", "reason": "The pump was replaced."}]])
@pytest.mark.parametrize("shift", [0, 4])
def test_the_summary_denies_a_lasting_change_only_where_there_is_none(job, shift, accept):
    table = shifted(series(), 100, shift)
    for rows in (100, 105):
        run = job.run(table[:rows], formats=["md"], accept=accept)
    assert (
        (run.new_rows.drift < 1) == (shift == 0) == ("not enough to show a lasting change" in job.summary())
    )


def test_a_changed_slope_is_drift_though_the_misses_cancel(job):
    table = series()
    table.loc[100:, "y"] -= 1.5 * (table.x[100:] - table.x[100:].mean())
    job.run(table[:100])
    run = job.run(table)
    assert [each.statement.key for each in run.findings if each.code == "drift"] == ["findings.drift.scatter"]


@pytest.mark.parametrize("language", ["en", "ko"])
def test_verify_needs_no_more_than_the_data_and_the_attachment_does_not_grow(job, language):
    table, data = shifted(series(), 110, 3), {"id": "name", **BY_MONTH}
    settings = {"data": data, "language": language, "report": {"detail": "brief", "row_details": True}}
    for rows in (100, 105, 110):
        before = job.run(table[:rows], **settings)
    run = job.run(table[:115], formats=["pdf"], **settings)
    pdf = job.folder / "runs/report.pdf"
    verification = verify(pdf, job.folder / "data.csv")
    assert verification.exit_status == 0, verification.lines
    assert "drift" in codes(run)

    attached = attachments(pdf)["baseline.json"]
    assert json.loads(attached)["provenance"]["fingerprint"] == before.provenance.fingerprint
    assert json.loads(attached)["changes"] is None and b"case-" not in attached
    assert {"en": "new rows", "ko": "새 관측값"}[language] in PdfReader(pdf).pages[0].extract_text()


def test_each_group_follows_its_own_previous_run(job):
    table = series(300)
    table.loc[(table.index >= 240) & (table.g == "c"), "y"] += 4
    job.run(table[:240].query("g != 'd'"), "y ~ x", by="g", out="{date}")
    index = job.run(table, "y ~ x", by="g", out="{date}")
    assert [group.group for group in index.groups if "drift" in group.warnings] == ["c"]
    latest = max(job.folder.glob("2*"))
    scores = {name: json.loads((latest / name / "results.json").read_bytes())["new_rows"] for name in "bd"}
    assert scores["b"]["n"] == (table[240:].g == "b").sum() and scores["d"] is None


def test_a_first_release_run_is_followed_without_passing_on_its_ids_or_other_groups(job):
    first = ROOT / "tests/releases/0.1.0"
    earlier = shutil.copytree(first / "energy", job.folder / "runs")
    for path in earlier.glob("*/results.json"):  # as 0.1.0 would have recorded another site's exclusion
        stored = json.loads(path.read_text())
        stored["config"]["data"]["exclude"] = [{"id": "elsewhere-7", "reason": "Another site's meter"}]
        stored["provenance"]["run_time"] = "2020-01-01T00:00:00Z"
        path.write_text(json.dumps(stored))
    config = json.loads((earlier / "Depot/results.json").read_bytes())["config"]
    table = pd.read_csv(first / "data/energy.csv")
    added = table.query("site == 'Depot'").tail(1).assign(month="2026-01-01"[: len(table.month[0])])
    job.run(
        pd.concat([table, added]),
        config["model"]["formula"],
        data={"id": "month", **BY_MONTH},
        formats=["pdf"],
        title=config["title"],
        by="site",
        report={"detail": "brief"},
    )
    attached = attachments(earlier / "Depot/report.pdf")
    assert json.loads(attached["results.json"])["new_rows"]["n"] == 1
    assert not any(b"elsewhere" in content for content in attached.values())
    assert not any(month.encode() in attached["baseline.json"] for month in table.month[:36])
    assert verify(earlier / "Depot/report.pdf", job.folder / "data.csv").exit_status == 0


def test_a_shift_is_noticed_in_a_series_whose_errors_carry_over(job):
    table = series()
    noise = lfilter([0.7], [1, -0.7], np.random.default_rng(0).normal(size=len(table)))
    table = shifted(table.assign(y=table.x + noise), 100, -2)
    assert job.run(table[:100], "y ~ x", data=BY_MONTH).watch.design_effect > 3
    assert "drift" in codes(job.run(table[:109], "y ~ x", data=BY_MONTH))


def test_nine_slight_misses_in_a_row_are_drift(job):
    table = series()
    table.loc[100:, "y"] = (19.2 + 2 * table.x + 3 * (table.g == "c"))[100:]
    flagged = ["drift" in codes(job.run(table[:rows])) for rows in range(100, 110)]
    assert flagged == [False] * 9 + [True]
