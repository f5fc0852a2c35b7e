"""Run by .ci/windows in a Windows Python, once jobs.py has run on both systems."""

import ctypes
import json
import os
import re
import sqlite3
import stat
import subprocess
import sys
import tempfile
from contextlib import closing
from pathlib import Path

import pytest

import regreport
from regreport.pipeline.workers import map_in_processes
from regreport.render.pdf import plain_temporary_folder
from regreport.shell import command_line

LINUX, WINDOWS = (Path(os.environ["REGREPORT_JOBS"], side, "out") for side in ("on-linux", "on-windows"))
TABLE = "distance,time\n100,28\n200,56\n300,76\n400,142\n500,198\n"
CONFIG = {"data": {"path": "data.csv"}, "model": {"formula": "time ~ distance"}}


def names(folder, pattern):
    return sorted(path.relative_to(folder).as_posix() for path in folder.rglob(pattern))


def command(*arguments):
    line = [sys.executable, "-m", "regreport", *arguments]
    return subprocess.run(line, capture_output=True, encoding="utf-8", timeout=600)


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("data.csv").write_text(TABLE)
    Path("job.yaml").write_text(json.dumps(CONFIG))


def test_the_same_files_are_written():
    assert len(names(LINUX, "results.json")) > 20
    watched = ("runs/", "pumping/")
    unasked = [name for name in names(LINUX, ".regreport-rows") if not name.startswith(watched)]
    assert names(WINDOWS, "*") == [name for name in names(LINUX, "*") if name not in unasked]


@pytest.mark.parametrize("name", names(LINUX, "*.json"))
def test_the_fingerprint_is_that_of_linux(name):
    linux, windows = (json.loads((side / name).read_bytes()) for side in (LINUX, WINDOWS))
    if fingerprint(windows) != fingerprint(linux):
        explain_by_rounding(linux, windows)


def fingerprint(stored):
    return stored.get("provenance", stored)["fingerprint"]


def explain_by_rounding(linux, windows):
    """A fingerprint rounds to nine digits, and of many thousand numbers one may lie on the very edge."""
    pairs = zip(leaves(linux), leaves(windows), strict=True)
    unequal = [(one, other) for one, other in pairs if rounded(one) != rounded(other)]
    assert len(unequal) == 1
    assert unequal[0][0] == pytest.approx(unequal[0][1], rel=1e-12, abs=0)
    pytest.xfail(f"one number rounds either way: {unequal[0]}")


def rounded(value):
    return f"{value:.9g}" if isinstance(value, float) else value


def leaves(value):
    if isinstance(value, dict):
        value = [item for item in value.items() if item[0] not in ("fingerprint", "versions")]
    if isinstance(value, list | tuple):
        return [leaf for item in value for leaf in leaves(item)]
    return [value]


def test_the_markdown_and_the_starter_config_have_the_bytes_of_linux():
    def lines(file):
        """But for those that give a hash."""
        return [line for line in file.read_bytes().split(b"\n") if not re.search(rb"[0-9a-f]{12}", line)]

    for name in names(LINUX, "*.md") + names(LINUX, "*.yaml"):
        assert lines(WINDOWS / name) == lines(LINUX / name), name


def test_korean_reaches_a_pipe_and_a_missing_pango_is_explained():
    run = command("run", "job.yaml", "--language", "ko", "--format", "json")
    assert (run.returncode, "신뢰구간" in run.stdout) == (0, True)
    run = command("run", "job.yaml", "--format", "pdf")
    assert (run.returncode, "needs the Pango library" in run.stderr) == (3, True)


def test_a_reader_that_has_gone_changes_no_status():
    with subprocess.Popen([sys.executable, "-m", "regreport", "--help"], stdout=subprocess.PIPE) as run:
        run.stdout.close()
    assert run.returncode == 0


def test_a_read_only_report_is_replaced_or_shelved():
    regreport.run("job.yaml", out="out", formats=["md", "json"])
    for file in Path("out").iterdir():
        file.chmod(stat.S_IREAD)
    for _ in range(2):
        regreport.run(CONFIG | {"language": "ko"}, out="out", formats=["json"])
    assert names(Path("out"), "*") == ["results.json", "superseded", "superseded/report.md"]
    assert json.loads(Path("out/results.json").read_bytes())["config"]["language"] == "ko"
    assert not Path("out/results.json").stat().st_mode & stat.S_IWRITE


def test_a_report_that_is_open_is_named_and_nothing_changes():
    regreport.run("job.yaml", out="out", formats=["md", "json"])
    before = {file: file.read_bytes() for file in Path("out").iterdir()}
    with Path("out/results.json").open("rb"), pytest.raises(regreport.EnvironmentFailure) as failure:
        regreport.run(CONFIG | {"language": "ko"}, out="out", formats=["md", "json"])
    assert "results.json is open in another program" in str(failure.value)
    assert {file: file.read_bytes() for file in Path("out").iterdir()} == before


def test_the_data_file_can_be_deleted_while_the_results_are_kept():
    results = regreport.run(CONFIG)
    Path("data.csv").unlink()
    assert len(results.row_frame()) == 5


class DiesOnArrival:
    def __reduce__(self):
        return os._exit, (1,)


def test_a_worker_that_dies_as_it_starts_ends_the_run():
    with pytest.raises(regreport.EnvironmentFailure, match="worker process crashed"):
        list(map_in_processes(DiesOnArrival(), [bytes(10**6)] * 2, processes=2))


def test_a_history_on_another_drive_links_to_its_reports():
    assert command("history", str(WINDOWS / "runs"), "--out", r"X:\site").returncode == 0
    links = re.findall(r'href="(file:[^"]+)"', Path(r"X:\site\history.html").read_text("utf-8"))
    assert sorted(links) == sorted(page.absolute().as_uri() for page in WINDOWS.glob("runs/*/report.html"))


def test_a_database_is_read_from_a_share_and_a_report_written_to_it(monkeypatch):
    share = Path(r"\\server\share")
    with closing(sqlite3.connect(share / "배달 1.db")) as database, database:
        database.execute("create table t (distance real, time real)")
        database.executemany("insert into t values (?, ?)", [row.split(",") for row in TABLE.split()[1:]])
    monkeypatch.setenv("URL", f"sqlite:///{share / '배달 1.db'}")
    config = CONFIG | {"data": {"sql": {"url_env": "URL", "query": "select * from t"}}}
    results = regreport.run(config, out=share / "out", formats=["json"])
    assert results.coefficients[1].estimate == pytest.approx(0.426)
    assert (share / "out/results.json").is_file()


@pytest.mark.parametrize(
    "argument",
    ["my data.csv", "Sale price ($)", "it's", "a & b", '5" & up', "%PATH%", "C:\\my data\\", "매출 액"],
)
def test_cmd_gives_a_printed_argument_back(argument):
    line = command_line(sys.executable, "-c", "import json, sys; print(json.dumps(sys.argv[1:]))", argument)
    assert json.loads(subprocess.check_output(line, shell=True)) == [argument]


def test_fontconfig_takes_a_font_from_the_folder_chosen_for_the_pdf():
    """With the calls and encodings of WeasyPrint's `add_font_face`, which cannot load here."""
    from regreport.report.typefaces import SYMBOLS

    fontconfig = ctypes.CDLL(str(Path(sys.prefix, "Library/bin/fontconfig-1.dll")))
    fontconfig.FcConfigCreate.restype = ctypes.c_void_p
    assert not tempfile.gettempdir().isascii()
    with tempfile.TemporaryDirectory(dir=plain_temporary_folder(), ignore_cleanup_errors=True) as folder:
        font = Path(folder, "font")
        font.write_bytes(SYMBOLS.path.read_bytes())
        settings = ctypes.c_void_p(fontconfig.FcConfigCreate())
        assert fontconfig.FcConfigAppFontAddFile(settings, font.as_posix().encode("cp1252"))


def test_weasyprint_finds_the_libraries_of_a_conda_environment_that_is_not_activated():
    """It loads GObject first, which is here. An empty file marks where Pango would be."""
    program = (
        "from regreport.render.pdf import load_weasyprint\n"
        "try: load_weasyprint()\n"
        "except Exception as error: print(error.__cause__)"
    )
    marker = Path(sys.prefix, "Library/bin/pango-1.0-0.dll")
    without = subprocess.check_output([sys.executable, "-c", program], text=True)
    marker.touch(exist_ok=False)
    try:
        with_marker = subprocess.check_output([sys.executable, "-c", program], text=True)
    finally:
        marker.unlink()
    assert ("gobject" in without, "gobject" in with_marker, "pango" in with_marker) == (True, False, True)
