"""What goes wrong on Windows, with its cause brought about here. .ci/windows tries the same under Wine."""

import errno
import json
import multiprocessing
import ntpath
import os
import sqlite3
import stat
import sys
from multiprocessing.connection import Connection
from pathlib import Path, PureWindowsPath
from types import SimpleNamespace

import pandas as pd
import psutil
import pytest
from internals import dll_search_settings, map_in_processes, sqlite_uri, stages
from support import DELIVERY, command, invoke, printed

import regreport

CONFIG = (
    "data: {path: data.csv}\nmodel: {formula: time ~ distance}\noutput: {dir: out, formats: [md, json]}\n"
)


@pytest.fixture
def folder(tmp_path):
    pd.DataFrame(DELIVERY).to_csv(tmp_path / "data.csv", index=False)
    (tmp_path / "job.yaml").write_text(CONFIG)
    return tmp_path


@pytest.fixture
def open_elsewhere(monkeypatch):
    """Windows's rules: no links, and neither a read-only file nor one in this set is replaced or deleted."""
    held, replace, unlink = set(), os.replace, os.unlink

    def is_blocked(path, **where):
        try:
            return path in held or not os.stat(path, **where).st_mode & stat.S_IWUSR  # noqa: PTH116
        except FileNotFoundError:
            return False

    def replace_unless_blocked(source, target):
        if is_blocked(Path(target)):
            raise PermissionError(errno.EACCES, "Access is denied", source, None, target)
        replace(source, target)

    def unlink_unless_blocked(path, **where):
        if is_blocked(Path(path), **where):
            raise PermissionError(errno.EACCES, "Access is denied", path)
        unlink(path, **where)

    def unsupported(*_, **__):
        raise OSError(errno.EPERM, "Operation not permitted")

    monkeypatch.setattr(os, "replace", replace_unless_blocked)
    monkeypatch.setattr(os, "unlink", unlink_unless_blocked)
    monkeypatch.setattr(os, "symlink", unsupported)
    monkeypatch.setattr(os, "link", unsupported)
    return held


def state(folder):
    return {path.name: (path.read_bytes(), path.stat().st_mode) for path in folder.iterdir()}


def test_a_read_only_report_is_replaced_or_shelved_and_stays_read_only(folder, open_elsewhere):
    printed("run", "job.yaml", cwd=folder)
    for name in ("report.md", "results.json"):
        (folder / "out" / name).chmod(0o444)
    for _ in range(2):
        printed("run", "job.yaml", "--language", "ko", "--format", "json", cwd=folder)
    assert json.loads((folder / "out/results.json").read_bytes())["config"]["language"] == "ko"
    for name in ("superseded/report.md", "results.json"):
        assert stat.S_IMODE((folder / "out" / name).stat().st_mode) == 0o444
    assert not (folder / "out/.regreport-writing").exists()


@pytest.mark.parametrize("mode", [0o644, 0o444])
def test_a_report_that_is_open_in_a_viewer_is_named_and_nothing_changes(folder, open_elsewhere, mode):
    printed("run", "job.yaml", cwd=folder)
    held = folder / "out/results.json"
    held.chmod(mode)
    before = state(folder / "out")
    open_elsewhere.add(held)
    run = invoke("run", "job.yaml", "--language", "ko", cwd=folder)
    assert (run.returncode, state(folder / "out")) == (3, before)
    assert f"If {held} is open in another program, close it" in run.stderr


@pytest.mark.parametrize("baseline", [None, "previous"])
def test_only_a_watched_run_leaves_the_private_file(folder, monkeypatch, baseline):
    monkeypatch.setattr(stages, "sys", SimpleNamespace(platform="win32"))
    regreport.run(folder / "job.yaml", baseline=baseline)
    assert (folder / "out/.regreport-rows").exists() == bool(baseline)


class DiesOnArrival:
    def __reduce__(self):
        return os._exit, (1,)


def test_a_worker_that_dies_before_it_takes_its_pipe_ends_the_run(monkeypatch):
    ends, pipe = [], multiprocessing.connection.Pipe

    def pipe_that_stays_open(*arguments):
        ours, theirs = pipe(*arguments)
        ends.append(Connection(os.dup(theirs.fileno())))
        return ours, theirs

    monkeypatch.setattr(multiprocessing.connection, "Pipe", pipe_that_stays_open)
    with pytest.raises(regreport.EnvironmentFailure, match="worker process crashed"):
        list(map_in_processes(DiesOnArrival(), [1, 2], processes=2))
    assert len(ends) == 2


@pytest.mark.parametrize(
    "write",
    [
        "to_csv:csv",
        "to_csv:csv.gz",
        "to_excel:xlsx",
        "to_parquet:parquet",
        "to_feather:arrow",
        "to_stata:dta",
    ],
)
def test_the_data_file_is_closed_while_the_results_are_kept(tmp_path, write):
    method, ending = write.split(":")
    path = tmp_path / f"data.{ending}"
    getattr(pd.DataFrame(DELIVERY), method)(path)
    results = regreport.run({"data": {"path": path}, "model": {"formula": "time ~ distance"}})
    assert str(path) not in [file.path for file in psutil.Process().open_files()]
    assert list(results.row_frame().observed) == DELIVERY["time"]


def test_a_temporary_folder_that_the_locale_cannot_spell_gives_the_same_pdf(folder):
    (folder / "임시").mkdir()
    usual = os.environ | {"SOURCE_DATE_EPOCH": "0"}
    narrow = {"TMPDIR": str(folder / "임시"), "LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    (folder / "job.yaml").write_text(CONFIG + "report: {detail: summary}")
    for out, environment in (("usual", usual), ("narrow", usual | narrow)):
        run = command("run", "job.yaml", "--format", "pdf", "--out", out, cwd=folder, env=environment)
        assert run.returncode == 0, run.stderr
    assert (folder / "narrow/report.pdf").read_bytes() == (folder / "usual/report.pdf").read_bytes()


def test_a_history_on_another_drive_links_to_its_reports(folder, monkeypatch):
    printed("run", "job.yaml", "--out", "runs/a b", "--format", "html,json", cwd=folder)
    relpath = os.path.relpath

    def across_drives(path, start):
        return ntpath.relpath("C:/runs", "D:/site") if Path(start) == Path("site") else relpath(path, start)

    monkeypatch.setattr(os.path, "relpath", across_drives)
    printed("history", "runs", "--out", "site", cwd=folder)
    assert f'href="{folder.as_uri()}/runs/a%20b/report.html"' in (folder / "site/history.html").read_text(
        "utf-8"
    )


def test_sqlite_takes_the_address_of_a_file_on_a_share(tmp_path):
    """Linux reads //tmp/x as /tmp/x, so SQLite opens the file if it accepts the address."""
    file = tmp_path / "a #1.db"
    sqlite3.connect(file).execute("create table t (x)").connection.close()
    address = sqlite_uri(PureWindowsPath(f"/{file}"))
    connection = sqlite3.connect(f"{address}?mode=ro", uri=True)
    assert connection.execute("select count(*) from t").fetchall() == [(0,)]
    connection.close()


@pytest.mark.parametrize(
    ("files", "chosen"),
    [
        (["conda/Library/bin/pango-1.0-0.dll", "other/libpango-1.0-0.dll"], "conda/Library/bin"),
        (["conda/Library/bin/pango-1.0-0.dll", "named/libpango-1.0-0.dll"], "named"),
        (["conda/Library/bin/zlib.dll", "other/libpango-1.0-0.dll"], "other"),
    ],
)
def test_pango_and_its_libraries_come_from_one_folder(tmp_path, monkeypatch, files, chosen):
    for file in files:
        (tmp_path / file).parent.mkdir(parents=True)
        (tmp_path / file).touch()
    with monkeypatch.context() as windows:
        windows.setattr(sys, "platform", "win32")
        windows.setattr(sys, "base_prefix", str(tmp_path / "conda"))
        windows.setenv("WEASYPRINT_DLL_DIRECTORIES", f"{tmp_path / 'gone'};{tmp_path / 'named'}")
        windows.setenv("PATH", str(tmp_path / "other"))
        settings = dll_search_settings()
    assert settings == {"WEASYPRINT_DLL_DIRECTORIES": str(tmp_path / chosen), "PATH": str(tmp_path / chosen)}
