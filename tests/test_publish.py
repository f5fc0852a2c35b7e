import errno
import hashlib
import itertools
import json
import os
import shutil
import signal
import subprocess
import sys
import unicodedata
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path, PureWindowsPath

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from internals import group_folders, publish

from regreport import EnvironmentFailure, Refusal

pytestmark = pytest.mark.quick

ALL = ("report.html", "report.md", "report.pdf", "results.json")
PREDICTIONS = "x,estimate,ci_low,ci_high,pi_low,pi_high,extrapolates\r\n".encode("utf-8-sig")


def mark(run):
    return hashlib.sha256(run.encode()).hexdigest()


def report(run, names=ALL, under=""):
    contents = {
        ".html": f'<meta name="regreport-fingerprint" content="{mark(run)}">'.encode(),
        ".md": f"<!-- regreport-fingerprint: {mark(run)} -->".encode(),
        ".json": json.dumps({"schema_version": 1, "provenance": {"fingerprint": mark(run)}}).encode(),
        ".pdf": f"%PDF /Producer <pdf:Keywords>regreport-fingerprint:{mark(run)}</pdf:Keywords>".encode(),
        ".csv": PREDICTIONS,
    }
    return {under + name: contents[Path(name).suffix] for name in names}


def grouped(run, groups, names=ALL):
    """`groups` gives each folder's run, or None if the group was refused."""
    outcomes = [{"folder": folder, "fingerprint": own and mark(own)} for folder, own in groups.items()]
    index = {"schema_version": 1, "groups": outcomes, "fingerprint": mark(run)}
    files = report(run, ["index.html"]) | {"index.json": json.dumps(index).encode()}
    for folder, own in groups.items():
        files |= report(own, names, f"{folder}/") if own else {}
    return files


def shelved(files, shelf="superseded"):
    return {f"{shelf}/{name}": content for name, content in files.items()}


def contents(folder, hidden=True):
    found = {p.relative_to(folder).as_posix(): p.read_bytes() for p in folder.rglob("*") if p.is_file()}
    return {name: content for name, content in found.items() if hidden or not name.startswith(".")}


def assert_holds_only(folder, files):
    assert contents(folder) == files
    assert not [p for p in folder.rglob("*") if p.is_symlink() or (p.is_dir() and not any(p.iterdir()))]


@pytest.fixture(params=["with links", "without links"])
def file_system(request, monkeypatch):
    def unsupported(*_, **__):
        raise OSError(errno.EPERM, "Operation not permitted")

    if request.param == "without links":
        monkeypatch.setattr(os, "symlink", unsupported)
        monkeypatch.setattr(os, "link", unsupported)


def test_a_run_replaces_the_last_and_leaves_nothing_else(tmp_path, file_system):
    folder = tmp_path / "new" / "out"
    publish(folder, report("a"), mark("a"), [])
    assert publish(folder, report("b"), mark("b"), []) == [folder / name for name in ALL]
    assert_holds_only(folder, report("b"))


def test_a_rerun_keeps_tightened_permissions(tmp_path, file_system):
    def mode(name):
        return (tmp_path / name).stat().st_mode & 0o777

    publish(tmp_path, grouped("old", {"a": "old a", "b": "old b"}), mark("old"), [])
    usual = mode("a/report.md")
    tightened = {"a": 0o750, "a/report.pdf": 0o400, "b": 0o700, "index.json": 0o640}
    for name, bits in tightened.items():
        (tmp_path / name).chmod(bits)
    group = 12345 if os.geteuid() == 0 else os.getgroups()[-1]
    os.chown(tmp_path / "index.json", -1, group)
    publish(tmp_path, grouped("new", {"a": "new a"}), mark("new"), [])
    tightened["superseded/b"] = tightened.pop("b")
    assert {name: mode(name) for name in tightened} == tightened
    assert ((tmp_path / "index.json").stat().st_gid, mode("a/report.md")) == (group, usual)
    assert mark("new a").encode() in (tmp_path / "a/report.pdf").read_bytes()


def test_other_formats_of_the_same_analysis_stay(tmp_path):
    publish(tmp_path, report("a"), mark("a"), [])
    publish(tmp_path, report("a", ["results.json"]), mark("a"), [])
    assert_holds_only(tmp_path, report("a"))


def test_each_earlier_analysis_is_shelved_apart(tmp_path, file_system):
    first = report("a", ["report.pdf", "report.html", "predictions.csv"])
    publish(tmp_path, first, mark("a"), [])
    publish(tmp_path, report("b", ["report.md"]), mark("b"), [])
    publish(tmp_path, last := report("c", ["results.json"]), mark("c"), [])
    assert_holds_only(tmp_path, last | shelved(first) | shelved(report("b", ["report.md"]), "superseded/2"))


def test_users_files_stay_even_under_our_names(tmp_path):
    theirs = dict.fromkeys(["notes.txt", "report.pdf", "index.html", "predictions.csv"], b"x,estimate\n")
    theirs |= {"index.json": b'{"groups": [1], "fingerprint": "theirs"}', "results.json": b"[]"}
    for name, content in theirs.items():
        (tmp_path / name).write_bytes(content)
    publish(tmp_path / "other", report("other"), mark("other"), [])
    publish(tmp_path, ours := report("a", ["report.md"]), mark("a"), [])
    assert_holds_only(tmp_path, theirs | report("other", under="other/") | ours)


def test_a_users_file_or_a_signed_report_in_the_way_is_kept(tmp_path):
    signed = report("a")["report.pdf"].replace(b"/Producer ", b"/ByteRange")
    precious = {"report.md": b"My own words", "report.pdf": signed}
    for name, content in precious.items():
        (tmp_path / name).write_bytes(content)
    publish(tmp_path, report("a"), mark("a"), [])
    assert_holds_only(tmp_path, report("a") | shelved(precious))


def test_groups_that_changed_went_or_were_refused_are_shelved(tmp_path, file_system):
    names = ["report.pdf", "results.json"]
    publish(tmp_path, grouped("a", {g: g for g in ("same", "changed", "gone", "bad")}, names), mark("a"), [])
    (tmp_path / "bad" / "notes.txt").write_bytes(b"mine")
    second = grouped("b", {"same": "same", "changed": "new", "bad": None}, ["results.json"])
    publish(tmp_path, second, mark("b"), [])
    stale = report("changed", ["report.pdf"], "changed/")
    stale |= report("gone", names, "gone/") | report("bad", names, "bad/")
    staying = report("same", ["report.pdf"], "same/") | {"bad/notes.txt": b"mine"}
    assert_holds_only(tmp_path, second | staying | shelved(stale))


def test_a_single_report_and_groups_supersede_each_other(tmp_path):
    groups = grouped("g", {"north": "n"})
    publish(tmp_path, report("a"), mark("a"), [])
    publish(tmp_path, groups, mark("g"), [])
    publish(tmp_path, report("b"), mark("b"), [])
    assert_holds_only(tmp_path, report("b") | shelved(report("a")) | shelved(groups, "superseded/2"))


def test_an_index_cannot_point_outside_the_folder(tmp_path):
    publish(tmp_path, report("outer"), mark("outer"), [])
    publish(tmp_path / "out", grouped("g", {"..": None}), mark("g"), [])
    publish(tmp_path / "out", report("a"), mark("a"), [])
    assert report("outer").items() <= contents(tmp_path).items()


@pytest.mark.parametrize("formats", [["results.json"], ["report.md"]])
def test_an_input_is_neither_replaced_nor_moved(tmp_path, formats):
    publish(tmp_path / "out", report("a"), mark("a"), [])
    (tmp_path / "baseline.json").symlink_to(tmp_path / "out" / "results.json")
    with pytest.raises(Refusal, match=r"results\.json is an input"):
        publish(tmp_path / "out", report("b", formats), mark("b"), [tmp_path / "baseline.json"])
    assert_holds_only(tmp_path / "out", report("a"))


def test_a_folder_of_templates_protects_its_templates_but_not_our_reports(tmp_path):
    (tmp_path / "report.html").write_text("{{ title }}")
    with pytest.raises(Refusal, match=r"report\.html is an input"):
        publish(tmp_path, report("a"), mark("a"), [tmp_path])
    for run in "ab":
        publish(tmp_path / "out", report(run), mark(run), [tmp_path])
    assert_holds_only(tmp_path / "out", report("b"))


def test_a_file_for_a_folder_and_a_folder_for_a_file_are_refused(tmp_path):
    (tmp_path / "taken").write_bytes(b"mine")
    (tmp_path / "report.pdf").mkdir()
    attempts = {"taken": report("a"), "": report("a"), ".": grouped("g", {"taken": "t", "free": "f"})}
    for place, files in attempts.items():
        with pytest.raises(Refusal, match="--out"):
            publish(tmp_path / place, files, mark("a"), [])
    assert contents(tmp_path) == {"taken": b"mine"}


BEFORE = grouped("a", {"kept": "k", "gone": "g"}, ["report.md"])
WRITTEN = grouped("b", {"kept": "l", "added": "n"}, ["report.md"])
AFTER = WRITTEN | shelved(report("g", ["report.md"], "gone/"))

KILL_AT_EVERY_STEP = f"""
import ast, itertools, os, signal, sys
from pathlib import Path
from {publish.__module__} import publish

before, written, first, second = ast.literal_eval(sys.stdin.read())
for step in itertools.count():
    folder = Path(sys.argv[1], str(step))
    publish(folder, before, first, [])
    if os.fork() == 0:
        changes = ("os.rename", "os.symlink", "os.link", "os.remove", "os.rmdir", "os.mkdir")
        steps = itertools.count()
        def kill(event, arguments):
            if (event in changes or event == "open" and arguments[1] == "w") and next(steps) == step:
                os.kill(os.getpid(), signal.SIGKILL)
        sys.addaudithook(kill)
        publish(folder, written, second, [])
        os._exit(0)
    print(status := os.waitstatus_to_exitcode(os.wait()[1]), flush=True)
    if status >= 0:
        break
"""


def test_killed_at_any_step_the_folder_shows_one_whole_run_and_the_next_run_clears_up(tmp_path):
    given = repr((BEFORE, WRITTEN, mark("a"), mark("b")))
    command = [sys.executable, "-c", KILL_AT_EVERY_STEP, tmp_path]
    *killed, last = subprocess.run(command, input=given, text=True, capture_output=True).stdout.split()
    assert (set(killed), last) == ({str(-signal.SIGKILL)}, "0")
    seen = [contents(tmp_path / str(step), hidden=False) for step in range(len(killed))]
    assert [state for state, _ in itertools.groupby(seen)] == [BEFORE, AFTER]
    for folder in tmp_path.iterdir():
        publish(folder, WRITTEN, mark("b"), [])
        assert_holds_only(folder, AFTER)


@pytest.mark.parametrize("call", ["fsync", "replace"])
@pytest.mark.parametrize("successes", range(4))
def test_a_failure_part_way_leaves_the_last_run(tmp_path, monkeypatch, file_system, call, successes):
    publish(tmp_path, BEFORE, mark("a"), [])
    real, calls = getattr(os, call), itertools.count()

    def failing(*arguments):
        if next(calls) == successes:
            raise OSError(errno.ENOSPC, "No space left on device")
        return real(*arguments)

    monkeypatch.setattr(os, call, failing)
    with pytest.raises(EnvironmentFailure, match="No space left"):
        publish(tmp_path, WRITTEN, mark("b"), [])
    assert_holds_only(tmp_path, BEFORE)


def test_runs_at_the_same_time_never_mix(tmp_path):
    runs = {str(number): report(str(number)) for number in range(24)}
    with ThreadPoolExecutor(6) as pool:
        list(pool.map(lambda run: publish(tmp_path, runs[run], mark(run), []), runs))
    assert contents(tmp_path) in runs.values()


def test_ordinary_group_names_are_their_own_folders():
    names = ["North", "서울 강남", "2026-01", "St. Mary", "lot_7", "1.5", "हिन्दी"]
    assert group_folders(names) == {name: name for name in names}


AWKWARD = ["..", ".", "", "../up", "/etc", "a/b", "a\\b", "a_b", "a:b", "CON", "nul.txt", "com¹", "x.", "x "]
AWKWARD += ["x", "-rf", ".git", "Superseded", "index.html", "report.pdf", "AA", "Aa", "é", "e\u0301", "a\nb"]
AWKWARD += ["가" * 200, "가" * 201, group_folders(["a/b"])["a/b"]]


@settings(derandomize=True, max_examples=50)
@given(st.lists(st.text()))
def test_any_group_names_give_safe_and_distinct_folders(more):
    names = list(dict.fromkeys(AWKWARD + more))
    folders = list(group_folders(names).values())
    alike = {unicodedata.normalize("NFD", folder).casefold() for folder in folders}
    assert len(alike) == len(names)
    assert not alike & {"superseded", "index.html", "report.pdf"}
    for folder in folders:
        assert folder.isprintable() and not set(folder) & set('/\\:*?"<>|%#')
        assert folder[0] not in ".- " and folder[-1] not in ". "
        assert len(folder.encode()) < 255 and not PureWindowsPath(folder).is_reserved()


def test_a_groups_folder_does_not_depend_on_the_others():
    together = group_folders(["a/b", "a:b", "a_b", "North"])
    assert all(group_folders([name]) == {name: folder} for name, folder in together.items())


@pytest.mark.parametrize("keeps_replaced", [False, True])
def test_a_colleagues_private_file_does_not_stop_a_run(tmp_path, monkeypatch, keeps_replaced):
    def denied_for_it(action):
        def act(source, *rest, **options):
            if Path(source).name == ".regreport-rows":
                raise PermissionError(errno.EACCES, "Permission denied", source)
            return action(source, *rest, **options)

        return act

    publish(tmp_path, report("theirs") | {".regreport-rows": b"theirs"}, mark("theirs"), [])
    monkeypatch.setattr(os, "link", denied_for_it(os.link))
    monkeypatch.setattr(shutil, "copyfile", denied_for_it(shutil.copyfile))
    monkeypatch.setattr(os, "access", lambda path, _: Path(path).name != ".regreport-rows")
    ours = report("ours") | {".regreport-rows": b"ours"}
    publish(tmp_path, ours, mark("ours"), [], keeps_replaced)
    assert contents(tmp_path) == ours | (shelved(report("theirs")) if keeps_replaced else {})
