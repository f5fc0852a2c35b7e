"""What a scheduler relies on, tested on the real command in processes of its own."""

import json
import os
import re
import resource
import socket
import sqlite3
import subprocess
import sys
from contextlib import closing
from html.parser import HTMLParser
from pathlib import Path

import pytest
from pypdf import PdfReader

import regreport

COMMAND = [Path(sys.executable).with_name("regreport"), "run"]
CONFIG = "data: {path: sales.csv}\nmodel: {formula: sold ~ spend + region}\nreport: {detail: brief}\n"


@pytest.fixture
def project(tmp_path, sales):
    sales().to_csv(tmp_path / "sales.csv", index=False)
    (tmp_path / "model.yaml").write_text(CONFIG)
    return tmp_path


@pytest.fixture
def earlier(project):
    """A report of another analysis, in project/out."""
    config = {"data": {"path": project / "sales.csv"}, "model": {"formula": "sold ~ spend"}}
    regreport.run(config, out=project / "out", formats=["md", "json"])
    return files_in(project / "out")


def files_in(folder):
    return {
        path.name: path.read_bytes() for path in folder.iterdir() if path.is_file() and path.name[0] != "."
    }


def names_in(folder):
    return sorted(path.name for path in folder.iterdir() if path.name != ".regreport-rows")


def readable(path):
    if path.suffix != ".pdf":
        return path.read_text("utf-8")
    pdf = PdfReader(path)
    parts = [str(pdf.metadata).encode(), pdf.root_object["/Metadata"].get_data()]
    parts += [file.content for file in pdf.attachment_list]
    return b"".join(parts).decode(errors="replace") + "".join(page.extract_text() for page in pdf.pages)


def attribute_values(html):
    values, parser = [], HTMLParser()
    parser.handle_starttag = lambda tag, attributes: values.extend(value or "" for _, value in attributes)
    parser.feed(html)
    return values


def test_two_runs_give_the_same_bytes_from_any_folder_time_zone_and_locale(project):
    elsewhere = project / "다른 곳"
    elsewhere.mkdir()
    for name in ("sales.csv", "model.yaml"):
        (elsewhere / name).write_bytes((project / name).read_bytes())
    settings = [
        ("model.yaml", project, {"TZ": "America/Los_Angeles", "LC_ALL": "C", "PYTHONHASHSEED": "1"}),
        (elsewhere / "model.yaml", "/", {"TZ": "Asia/Seoul", "LC_ALL": "C.UTF-8", "PYTHONHASHSEED": "2"}),
    ]
    for config, folder, variables in settings:
        environment = os.environ | variables | {"SOURCE_DATE_EPOCH": "1767222000"}
        done = subprocess.run(
            [*COMMAND, config], cwd=folder, env=environment, capture_output=True, check=True
        )
        assert not done.stderr and b"\x1b" not in done.stdout and b"\r" not in done.stdout
    first, second = files_in(project / "model_report"), files_in(elsewhere / "model_report")
    assert len(first) == 4
    assert [name for name in first if first[name] != second[name]] == []


def test_a_run_killed_while_writing_leaves_the_previous_report(project, earlier):
    kill_at_second_rename = (
        "import itertools, os, sys; from regreport.cli import main; renames = itertools.count();"
        "sys.addaudithook(lambda event, paths: event == 'os.rename' and '.regreport' in str(paths[0])"
        " and next(renames) == 1 and os.kill(os.getpid(), 9)); main()"
    )
    arguments = ["run", "model.yaml", "--out", "out", "--format", "md,json"]
    done = subprocess.run([sys.executable, "-c", kill_at_second_rename, *arguments], cwd=project)
    assert done.returncode == 3
    assert files_in(project / "out") == earlier

    regreport.run(project / "model.yaml", out=project / "out", formats=["md", "json"])
    assert names_in(project / "out") == ["report.md", "results.json"]
    assert files_in(project / "out") != earlier


@pytest.mark.parametrize("formats", ["md,json", "pdf"])
def test_a_full_disk_leaves_the_previous_report(project, earlier, formats):
    def little_room():
        resource.setrlimit(resource.RLIMIT_FSIZE, (5_000, 5_000))

    command = [*COMMAND, "model.yaml", "--out", "out", "--format", formats]
    environment = os.environ | {"PYTHONDONTWRITEBYTECODE": "1", "MPLCONFIGDIR": str(project / "cache")}
    done = subprocess.run(command, cwd=project, env=environment, preexec_fn=little_room, capture_output=True)
    assert done.returncode == 3
    assert b"File too large" in done.stderr and b"Traceback" not in done.stderr
    assert files_in(project / "out") == earlier
    assert names_in(project / "out") == sorted(earlier)


def test_runs_at_the_same_time_leave_one_analysis(project):
    runs = []
    for number, formats in enumerate(["md,json", "md", "json"]):
        (project / f"{number}.yaml").write_text(f"{CONFIG}title: Run {number}")
        command = [*COMMAND, f"{number}.yaml", "--out", "out", "--format", formats, "--quiet"]
        runs.append(subprocess.Popen(command, cwd=project))
    assert [run.wait() for run in runs] == [0, 0, 0]
    titles = {re.search(rb"Run \d", content)[0] for content in files_in(project / "out").values()}
    assert len(titles) == 1


def test_no_output_holds_a_path_a_credential_or_the_data(project, sales, monkeypatch):
    table = sales(400).assign(sold=lambda table: table.sold + 7_000.01)
    with closing(sqlite3.connect(project / "secret-7c1e.db")) as connection:
        table.to_sql("sales", connection)
    monkeypatch.setenv("SALES_URL", f"sqlite:///{project}/secret-7c1e.db")
    (project / "templates").mkdir()
    sales(3).drop(columns="note").to_csv(project / "next.csv", index=False)
    config = {
        "data": {"sql": {"url_env": "SALES_URL", "query": "select * from sales"}},
        "model": {"formula": "sold ~ spend + region"},
        "predict": {"path": str(project / "next.csv")},
        "report": {"templates": str(project / "templates")},
        "output": {"dir": str(project / "out")},
    }
    (project / "query.yaml").write_text(json.dumps(config))
    files = regreport.run(project / "query.yaml").files
    assert len(files) == 5
    for path in files:
        text = readable(path)
        for secret in (project.parent.name, sys.prefix, "secret-7c1e", "sqlite:", "unused-9f3a"):
            assert secret not in text, path.name
        values = {f"{value:.2f}" for value in table.sold}
        assert sum(value in text.replace(",", "") for value in values) < 20, path.name


def test_rendering_opens_nothing_that_a_title_label_or_level_names(project, sales):
    bait = project / "bait.svg"
    bait.write_text('<svg xmlns="http://www.w3.org/2000/svg"><text>bait-51d0</text></svg>')
    with socket.create_server(("127.0.0.1", 0)) as server:
        address = f"http://127.0.0.1:{server.getsockname()[1]}/"
        markup = f'"><img src="{address}"><link rel="attachment" href="{bait.as_uri()}">'
        config = {
            "title": markup + f"</style><style>@import url({address});",
            "variables": {"spend": {"label": markup, "unit": f'{{% include "{bait}" %}}'}},
            "model": {"formula": "sold ~ spend + region"},
            "report": {"detail": "brief"},
        }
        files = regreport.run(config, sales().replace({"South": markup}), out=project / "out").files
        server.setblocking(False)
        with pytest.raises(BlockingIOError):
            server.accept()
    assert not [path for path in files if "bait-51d0" in readable(path)]
    page = readable(project / "out" / "report.html")
    assert address in page and not [value for value in attribute_values(page) if value.startswith(address)]


def test_a_real_runs_files_are_all_known_as_stale_by_the_next(project, sales):
    sales(3).to_csv(project / "next.csv", index=False)
    (project / "first.yaml").write_text(CONFIG + "predict: {path: next.csv}")
    regreport.run(project / "first.yaml", out=project / "out")
    first = files_in(project / "out")
    (project / "groups.yaml").write_text(CONFIG.replace(" + region", "") + "by: region")
    regreport.run(project / "groups.yaml", out=project / "out", formats=["html", "md"])
    assert files_in(project / "out" / "superseded") == first
    regreport.run(project / "model.yaml", out=project / "out", formats=["json"])
    assert names_in(project / "out") == ["results.json", "superseded"]
