"""What a run leaves for the next: its private file, and what happens when earlier runs cannot serve."""

import json
import shutil
import stat
import subprocess
import sys
from datetime import UTC, datetime

import numpy as np
import pandas as pd
import pytest
import yaml
from internals import stages
from pypdf import PdfReader
from support import codes, command, invoke, verify

import regreport

PRIVATE = ".regreport-rows"
DRIFT = [{"name": "No drift", "require": "new_rows.drift < 1"}]
FOLDERS = pytest.mark.parametrize("out", ["runs/{date}", "runs"])


def staff(rows=160, seed=0, shift_from=None):
    rng = np.random.default_rng(seed)
    x = rng.uniform(1, 10, rows).round(2)
    y = (50 + 2 * x + rng.normal(size=rows)).round(3)
    if shift_from:
        y[shift_from:] += 6
    who = [f"E{number}" for number in rng.permutation(rows)]
    day = pd.Timestamp("2000-01-01") + pd.to_timedelta(np.arange(rows) // 4, "D")
    return pd.DataFrame({"who": who, "day": day, "site": np.resize(["N", "S"], rows), "x": x, "y": y})


class Watch:
    def __init__(self, folder, monkeypatch):
        self.folder, self._monkeypatch = folder, monkeypatch

    def config(self, day, table, data=(), file="data.csv", hour=6, **settings):
        time = datetime(2030, 1, day, hour, tzinfo=UTC)
        self._monkeypatch.setenv("SOURCE_DATE_EPOCH", str(int(time.timestamp())))
        self.folder.mkdir(exist_ok=True)
        table.to_csv(self.folder / file, index=False)
        config = {"data": {"path": file, **dict(data)}, "model": {"formula": "y ~ x"}, "criteria": DRIFT}
        config |= {"baseline": "previous", "report": {"detail": "brief"}, **settings}
        (self.folder / "job.yaml").write_text(yaml.safe_dump(config))
        return self.folder / "job.yaml"

    def run(self, day, table, data=(), out="runs/{date}", formats=("json", "md"), **settings):
        return regreport.run(
            self.config(day, table, data, **settings), out=self.folder / out, formats=formats
        )

    def forget(self):
        for path in self.folder.rglob(PRIVATE):
            path.unlink()

    def history(self):
        assert invoke("history", "runs", cwd=self.folder).returncode == 0
        return json.loads((self.folder / "runs/history.json").read_bytes())["runs"]


@pytest.fixture
def watch(tmp_path, monkeypatch):
    return Watch(tmp_path, monkeypatch)


def counts(results):
    return results.row_changes.added, results.row_changes.revised, results.row_changes.removed


def is_undefined(results):
    return (results.status, results.criteria[0].value) == ("failed", None)


def without_hashes_of_the_data(folder):
    """Every file, page and attachment under the folder, less the data's hash and the fingerprints."""
    texts, derived = {}, set()
    for path in sorted(folder.rglob("*.*")):
        name = str(path.relative_to(folder))
        if path.suffix == ".pdf":
            pdf = PdfReader(path)
            texts |= {f"{name}/{file.name}": file.content.decode() for file in pdf.attachment_list}
        elif path.name != PRIVATE:
            texts[name] = path.read_text()
        if path.suffix == ".json":
            stored = json.loads(texts[name])
            record = stored.get("provenance", stored)
            of_group = record.get("reading", {}).get("rows_sha256")
            derived |= {record["fingerprint"], record.get("data_sha256"), of_group}
    for digest in filter(None, derived):
        texts = {name: text.replace(digest, "").replace(digest[:12], "") for name, text in texts.items()}
    return texts


@pytest.mark.parametrize(
    ("seed", "data", "settings"),
    [
        (0, {}, {"formats": ["json", "md", "pdf"]}),
        (1, {"order_by": "day"}, {}),
        (2, {"order_by": "day", "unit": "site"}, {}),
        (3, {"order_by": "who"}, {}),
        (4, {}, {"by": "site"}),
    ],
)
def test_nothing_but_the_datas_hash_depends_on_the_ids(tmp_path, monkeypatch, seed, data, settings):
    rng, table, written = np.random.default_rng(seed), staff(seed=seed), []
    now = table.assign(y=table.y + (table.index == 50))[5:].sample(frac=1, random_state=seed)
    for name, numbers in {
        "one": 1000 + np.arange(160),
        "other": rng.choice(10**6, 160, replace=False),
    }.items():
        if data.get("order_by") == "who":  # the ids may change, but not the order that they give
            numbers = numbers[0] + np.arange(160)
        watch, ids = Watch(tmp_path / name, monkeypatch), pd.Series([f"P{number}" for number in numbers])
        for day, rows in enumerate([table[:120], now], 1):
            watch.run(day, rows.assign(who=ids), {"id": "who", **data}, **settings)
        written.append(without_hashes_of_the_data(watch.folder / "runs"))
    assert any('"revised": 1' in text for text in written[0].values())
    assert written[0] == written[1]


def test_the_private_file_is_its_owners_alone_and_is_not_printed(watch):
    for table in (staff()[:100], staff()):
        config = watch.config(1, table, {"id": "who"})
        done = command("run", config, "--out", "runs", "--format", "json", cwd=watch.folder, umask=0)
        assert done.returncode == 0 and PRIVATE not in done.stdout + done.stderr
        private = watch.folder / "runs" / PRIVATE
        assert stat.S_IMODE(private.stat().st_mode) == 0o600
        private.chmod(0o640)  # which the next one does not inherit


@pytest.mark.parametrize(("rows", "data"), [(6_000, {"order_by": "day"}), (70_000, {"id": "who"})])
def test_late_revised_and_removed_rows_are_counted_exactly_in_a_long_table(watch, rows, data):
    table = staff(rows)
    is_late = table.index % 100 == 41  # each among others of its day
    table.loc[is_late, "y"] += 6
    watch.run(1, table[~is_late], data)
    table.loc[3000:3039, "x"] += 0.01
    found = watch.run(2, table[32:], data)
    assert counts(found) == (rows // 100, 40, 32)
    assert found.new_rows.bias == pytest.approx(-6, abs=0.4) and found.status == "failed"
    assert len(json.dumps(found.to_dict()["watch"])) < 300


def test_without_keys_revisions_are_counted_by_position_up_to_half_of_the_rows(watch):
    table = staff()
    watch.run(1, table[:100])
    assert counts(watch.run(2, table.assign(y=table.y + 0.01 * (table.index < 50)))) == (60, 50, 0)
    assert is_undefined(watch.run(2, table.assign(y=table.y + 0.01 * (table.index < 51))))
    assert is_undefined(watch.run(2, table.drop(97)))


@pytest.mark.parametrize(("limit", "is_kept"), [(159, False), (160, True)])
def test_a_long_table_without_keys_is_remembered_only_if_it_is_monitored(watch, monkeypatch, limit, is_kept):
    monkeypatch.setattr(stages, "MOST_ROWS_REMEMBERED_UNASKED", limit)
    watch.run(1, staff(), out="plain", criteria=[], baseline=None)
    watch.run(1, staff(), out="watched")
    assert [(watch.folder / out / PRIVATE).exists() for out in ("plain", "watched")] == [is_kept, True]


def test_remembering_ids_loads_no_pandas(watch):
    script = (
        "import sys, regreport; regreport.run(sys.argv[1], formats=['json']); print('pandas' in sys.modules)"
    )
    for day, rows in ((1, 100), (2, 160)):
        config = watch.config(day, staff()[:rows], {"id": "who", "order_by": "day"})
        assert subprocess.check_output([sys.executable, "-c", script, config], text=True) == "False\n"


@pytest.mark.parametrize("loss", ["deleted", "cut short", "another run's"])
def test_without_the_private_file_rows_are_told_by_time(watch, loss):
    table, data = staff(), {"id": "who", "order_by": "day"}
    other = watch.run(1, table[:40], data).files[0].with_name(PRIVATE)
    private = watch.run(2, table[:100], data).files[0].with_name(PRIVATE)
    content = {"cut short": private.read_bytes()[:900], "another run's": other.read_bytes()}.get(loss)
    private.write_bytes(content) if content else private.unlink()
    assert counts(watch.run(3, table, data)) == (60, 0, 0)
    assert counts(watch.run(3, table[8:], data)) == (60, None, 8)


def test_without_the_private_file_late_or_shuffled_rows_fail_as_undefined(watch):
    table = staff()
    watch.run(1, table.drop([10, 20]), {"order_by": "day"})
    watch.run(1, table[:100], {"id": "who"}, out="by_id")
    watch.forget()
    assert is_undefined(watch.run(2, table, {"order_by": "day"}))
    assert is_undefined(watch.run(2, table.sample(frac=1, random_state=0), {"id": "who"}, out="by_id"))


@pytest.mark.parametrize("is_forgotten", [False, True])
@pytest.mark.parametrize("order", ["quarter", "stamp"])
def test_a_rolling_window_is_followed_over_labels_and_a_change_of_clocks(watch, order, is_forgotten):
    table = staff(60).assign(
        quarter=[f"Week {number}" for number in range(60)],
        stamp=pd.date_range("2029-03-20 12:00", periods=60, tz="Europe/Berlin"),
    )
    watch.run(1, table[:50], {"order_by": order})
    if is_forgotten:
        watch.forget()
    assert counts(watch.run(2, table[10:], {"order_by": order})) == (10, None if is_forgotten else 0, 10)


def test_a_panels_new_rows_are_told_by_their_mean_where_the_baseline_has_no_last_time(watch):
    settings = {"data": {"order_by": "day"}, "model": {"formula": "y ~ x | site"}}
    stored = next(path for path in watch.run(1, staff()[:100], **settings).files if path.suffix == ".json")
    stored.write_text(stored.read_text().replace("last_time", "unknown"))
    watch.forget()
    assert watch.run(2, staff(), **settings).new_rows.n == 60


@pytest.mark.parametrize("by", [None, "site"])
def test_verify_needs_no_private_file_and_is_not_misled_by_one(watch, by):
    table, data = staff(), {"id": "who"}
    watch.run(1, table[:120], data, by=by)
    watch.run(2, table[4:].sample(frac=1, random_state=0), data, formats=["pdf"], by=by)
    old, new = (watch.folder / f"runs/2030-01-0{day}" / ("N" if by else "") for day in (1, 2))
    arguments = new / "report.pdf", watch.folder / "data.csv"
    confirmed = verify(*arguments, baseline=old / "results.json")
    watch.forget()
    stated = verify(*arguments)
    assert (confirmed.exit_status, stated.exit_status) == (0, 0), stated.lines
    assert ["which rows are new" in str(each.lines) for each in (confirmed, stated)] == [False, True]


@FOLDERS
@pytest.mark.parametrize(
    ("language", "harm", "said"),
    [
        ("en", lambda path: path.write_text("{"), "cannot be read"),
        ("ko", lambda path: path.unlink(), "읽을 수 없습니다"),
    ],
)
def test_a_damaged_baseline_is_told_and_fails_until_the_next_day(watch, out, language, harm, said):
    settings = {"out": out, "language": language}
    first = watch.run(1, staff()[:100], **settings)
    harm(first.files[0].with_name("results.json"))
    for hour in (6, 7):
        found = watch.run(2, staff()[:120], hour=hour, **settings)
        assert is_undefined(found) and said in found.files[0].with_name("report.md").read_text("utf-8")
    assert watch.run(3, staff(), **settings).status == "passed"


def test_an_older_run_stands_in_for_a_damaged_one_but_meets_no_criterion(watch):
    watch.run(1, staff()[:100])
    watch.run(2, staff()[:120]).files[0].with_name("results.json").write_text("{")
    found = watch.run(3, staff())
    assert found.new_rows.n == 60 and is_undefined(found)
    assert "an older one instead. Without the previous run, a criterion" in repr(found)


def test_a_report_that_lacked_its_baseline_says_so_on_page_1_and_verifies(watch):
    watch.run(1, staff()[:100], title="Another", model={"formula": "x ~ y"})
    found = watch.run(2, staff(), formats=["pdf"])
    pdf = found.files[0]
    assert is_undefined(found) and "of another analysis" in PdfReader(pdf).pages[0].extract_text()
    assert verify(pdf, watch.folder / "data.csv").exit_status == 0


def test_a_damaged_index_fails_every_group_but_a_new_group_is_a_first_run(watch):
    watch.run(1, staff()[:100].query("site == 'N'"), by="site")
    assert [group.status for group in watch.run(2, staff()[:120], by="site").groups] == ["passed"] * 2
    (watch.folder / "runs/2030-01-02/index.json").write_text("")
    index = watch.run(3, staff(), by="site")
    assert [(group.status, group.passed_over) for group in index.groups] == [("failed", "unreadable")] * 2
    assert "2 groups could not be compared" in (watch.folder / "runs/2030-01-03/index.md").read_text()


def test_a_new_title_and_file_name_make_no_other_analysis(watch):
    table = staff(shift_from=100)
    watch.run(1, table[:100], title="January", file="january.csv")
    found = watch.run(2, table, title="February", file="february.csv")
    assert (found.passed_over, found.new_rows.n, found.status) == (None, 60, "failed")


@FOLDERS
@pytest.mark.parametrize("by", [None, "site"])
def test_a_rerun_keeps_the_failure_and_the_baseline(watch, out, by):
    table, settings = staff(shift_from=100), {"out": out, "by": by, "data": {"id": "who"}}
    watch.run(1, table[:100], **settings)
    table.loc[0, "x"] = np.nan
    for rows in (120, 122, 124):  # all in one second
        watch.run(2, table[:rows].assign(note=rows), **settings)
    folder = watch.folder / out.replace("{date}", "2030-01-02")
    last = json.loads((folder / ("S" if by else "") / "results.json").read_bytes())
    assert last["new_rows"]["n"] == (12 if by else 24) and not last["criteria"][0]["passed"]
    assert last["watch"]["above"]["runs"] == 1

    runs = [run for run in watch.history() if run["group"] in (None, "S")]
    assert [run["status"] for run in runs] == ["passed", "failed", "failed", "failed"]
    assert [run["rows_used"] for run in runs[1:]] == ([60, 61, 62] if by else [119, 121, 123])
    assert ["superseded" in run["folder"] for run in runs[1:]] == [True, True, False]
    assert "Replaced by a later run" in (watch.folder / "runs/history.md").read_text()


def test_a_rerun_of_a_first_run_says_that_it_has_no_baseline(watch):
    watch.run(1, staff()[:100])
    found = watch.run(1, staff(), hour=7)
    assert (found.changes, found.criteria[0].is_pending) == (None, True)
    assert "replaces an earlier one of the same day" in repr(found)


def test_a_rerun_fails_if_the_first_ones_baseline_has_gone(watch):
    watch.run(1, staff()[:100])
    assert "drift" in codes(watch.run(2, staff(shift_from=100)))
    shutil.rmtree(watch.folder / "runs/2030-01-01")
    assert is_undefined(watch.run(2, staff(shift_from=100), hour=7))


def test_a_job_that_runs_hourly_in_one_folder_follows_its_last_run(watch):
    found = [watch.run(1, staff()[:rows], out="runs", hour=hour) for hour, rows in enumerate((100, 110, 115))]
    assert [run.new_rows.n for run in found[1:]] == [10, 5]


def test_without_a_baseline_only_a_failed_run_is_kept(watch):
    settings = {"out": "runs", "baseline": None, "criteria": [{"name": "Rows", "require": "n > 110"}]}
    for hour, rows in enumerate((100, 120, 130)):
        watch.run(1, staff()[:rows], hour=hour, **settings)
    assert [(run["rows_used"], run["status"]) for run in watch.history()] == [
        (100, "failed"),
        (130, "passed"),
    ]
