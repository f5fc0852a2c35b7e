import json
import multiprocessing
import os
import shutil
import subprocess
import sys

import pandas as pd
import pytest
from internals import map_in_processes
from pypdf import PdfReader
from support import DELIVERY, command, invoke, survey

import regreport

CONFIG = "data:\n  path: data.csv\nmodel:\n  formula: time ~ distance\noutput:\n  formats: [json, md]\n"


@pytest.fixture
def folder(tmp_path):
    pd.DataFrame(DELIVERY).to_csv(tmp_path / "data.csv", index=False)
    (tmp_path / "job.yaml").write_text(CONFIG)
    return tmp_path


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def stored(path):
    return json.loads(path.read_bytes())


@pytest.mark.quick
def test_a_run_writes_beside_the_config_and_prints_a_summary(folder):
    run = command("run", folder / "job.yaml", cwd=folder.parent)
    assert (run.returncode, run.stderr) == (0, "")
    assert "Likely between 25 and 60" in run.stdout
    assert "results.json" in run.stdout
    assert set(contents(folder / "job_report")) == {"results.json", "report.md", ".regreport-rows"}


def test_flags_are_relative_to_the_working_directory(folder):
    elsewhere = folder / "elsewhere"
    elsewhere.mkdir()
    pd.DataFrame(DELIVERY)[:4].to_csv(elsewhere / "new.csv", index=False)
    flags = ["--data", "new.csv", "--out", "out/{date}", "--format", "JSON", "--language", "ko", "--quiet"]
    run = command("run", "../job.yaml", *flags, cwd=elsewhere, env={"SOURCE_DATE_EPOCH": "86400"})
    assert (run.returncode, run.stdout, run.stderr) == (0, "", "")
    results = stored(elsewhere / "out/1970-01-02/results.json")
    assert (results["fit"]["n"], results["config"]["language"], results["config"]["data"]) == (
        4,
        "ko",
        {"path": "new.csv"},
    )


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("data.csv", "gone.csv", "gone.csv"),
        ("output", "outptu", "job.yaml, line 5 (outptu)"),
        ("~ distance", "~ distanse", "job.yaml, line 4 (model.formula)"),
        ("~ distance", "~ distance +", "job.yaml, line 4 (model.formula)"),
        ("data.csv", "data.csv\n  where: distance < 250", "Too few rows"),
    ],
)
def test_a_refusal_is_one_message_and_leaves_the_earlier_report(folder, old, new, message):
    regreport.run(folder / "job.yaml")
    before = contents(folder / "job_report")
    (folder / "job.yaml").write_text(CONFIG.replace(old, new))
    run = command("run", "job.yaml", cwd=folder)
    assert (run.returncode, run.stdout, run.stderr.count("Error:")) == (2, "", 1)
    assert message in run.stderr
    assert "Traceback" not in run.stderr
    assert contents(folder / "job_report") == before


@pytest.mark.parametrize(
    "arguments",
    [
        ["run", "none.yaml"],
        ["run", "job.yaml", "--format", "rtf"],
        ["diff", "job.yaml", "data.csv"],
        ["walk"],
    ],
)
def test_a_bad_command_line_is_refused(folder, arguments):
    run = invoke(*arguments, cwd=folder)
    assert (run.returncode, "Traceback" in run.stderr) == (2, False)


@pytest.mark.quick
def test_a_failed_criterion_exits_with_1_and_diff_reports_it(folder):
    (folder / "job.yaml").write_text(CONFIG + "criteria: [{name: Tight fit, require: r_squared > 0.9}]")
    assert invoke("run", "job.yaml", "--out", "old", cwd=folder).returncode == 0
    pd.DataFrame(DELIVERY).replace(198, 60).to_csv(folder / "data.csv", index=False)
    assert (
        invoke("run", "job.yaml", "--out", "new", "--baseline", "old/results.json", cwd=folder).returncode
        == 1
    )
    diff = invoke("diff", "old/results.json", "new/results.json", cwd=folder)
    assert diff.returncode == 0
    assert "Tight fit" in diff.stdout
    assert stored(folder / "new/results.json")["changes"]["criteria"] == [
        {"name": "Tight fit", "old": True, "new": False}
    ]


def test_one_bad_group_does_not_stop_the_others(folder):
    table = survey(90).astype({"x": str})
    table.loc[table.index[table.g == "b"][0], "x"] = "broken"
    table.loc[table.index[table.g == "c"][0], "g"] = None
    table.to_csv(folder / "data.csv", index=False)
    predict = "predict: {rows: [{x: 2, g: a}, {x: 3}]}\n"
    (folder / "job.yaml").write_text(CONFIG.replace("time ~ distance", "y ~ x") + predict + "by: g")
    run = command("run", "job.yaml", "--out", "out", "--format", "json,html", cwd=folder)
    index = stored(folder / "out/index.json")
    assert (run.returncode, index["rows_without_group"]) == (1, 1)
    assert [group["status"] for group in index["groups"]] == ["no_criteria", "refused", "no_criteria"]
    assert "'broken' in column 'x'" in run.stderr
    first, last = (stored(folder / "out" / name / "results.json") for name in "ac")
    assert (len(first["predictions"]), len(last["predictions"])) == (2, 1)

    (folder / "job.yaml").write_text((folder / "job.yaml").read_text() + "\ngroup: a")
    alone = regreport.run(folder / "job.yaml", out=folder / "alone")
    assert alone.provenance.fingerprint == first["provenance"]["fingerprint"]
    assert alone.fit.n == (table.g == "a").sum()


@pytest.fixture
def grouped(folder):
    """An earlier run in folder/old, in which the group c was refused. Now it has rows, and a is also A."""
    table = survey(90)
    table.assign(x=table.x.mask(table.g == "c")).to_csv(folder / "data.csv", index=False)
    config = CONFIG.replace("time ~ distance", "y ~ x") + "by: g\nvariables: {g: {match_case: true}}"
    (folder / "job.yaml").write_text(config)
    regreport.run(folder / "job.yaml", out=folder / "old")
    pd.concat([table, survey(20, seed=2).assign(g="A")]).to_csv(folder / "data.csv", index=False)
    return folder


def test_each_group_is_compared_with_its_own_earlier_results(grouped):
    (grouped / "old/c").mkdir()
    index = regreport.run(grouped / "job.yaml", out=grouped / "new", baseline=grouped / "old")
    changes = {g.group: stored(grouped / "new" / g.folder / "results.json")["changes"] for g in index.groups}
    earlier = {g["group"]: g["fingerprint"] for g in stored(grouped / "old/index.json")["groups"]}
    compared = {group: found["baseline_fingerprint"] for group, found in changes.items() if found}
    assert compared == {"a": earlier["a"], "b": earlier["b"]}


def test_a_baseline_of_groups_is_neither_replaced_nor_used_in_part(grouped):
    with pytest.raises(regreport.Refusal, match="is an input"):
        regreport.run(grouped / "job.yaml", out=grouped / "old", baseline=grouped / "old")
    shutil.rmtree(grouped / "old/b")
    with pytest.raises(regreport.Refusal, match=r"b.results\.json cannot be read"):
        regreport.run(grouped / "job.yaml", out=grouped / "new", baseline=grouped / "old")


def test_the_index_links_to_files_that_were_written(tmp_path):
    config = {"model": {"formula": "y ~ x"}, "by": "h", "report": {"detail": "brief"}}
    regreport.run(config, survey(30), out=tmp_path, formats=["pdf"])
    annotations = PdfReader(tmp_path / "index.pdf").pages[0]["/Annots"]
    links = [each.get_object()["/A"]["/URI"] for each in annotations]
    assert links == ["no/report.pdf", "yes/report.pdf"]


def test_workers_return_results_in_order_and_pass_on_errors():
    assert list(map_in_processes(int, "3141592", processes=2)) == [3, 1, 4, 1, 5, 9, 2]
    with pytest.raises(ValueError, match="'x'"):
        list(map_in_processes(int, "31x4", processes=2))
    assert multiprocessing.active_children() == []


def test_a_killed_worker_is_a_failure_of_the_machine():
    with pytest.raises(regreport.EnvironmentFailure, match="killed"):
        list(map_in_processes(os._exit, [1, 1], processes=2))


def test_a_reader_that_has_gone_does_not_change_the_exit_status(folder):
    read_end, write_end = os.pipe()
    os.close(read_end)
    line = [sys.executable, "-m", "regreport", "run", "job.yaml"]
    with os.fdopen(write_end, "wb") as pipe:
        run = subprocess.run(line, cwd=folder, stdout=pipe, stderr=subprocess.PIPE, check=False)
    assert (run.returncode, run.stderr) == (0, b"")


@pytest.mark.parametrize(
    ("arguments", "unwanted"),
    [
        (["--help"], {"numpy", "pydantic"}),
        (["run", "data.csv"], {"numpy"}),
        (["run", "job.yaml", "--format", "json"], {"matplotlib", "weasyprint", "pandas", "scipy.stats"}),
    ],
)
def test_heavy_libraries_load_only_when_needed(folder, arguments, unwanted):
    line = [sys.executable, "-X", "importtime", "-m", "regreport", *arguments]
    log = subprocess.run(line, cwd=folder, capture_output=True, text=True, check=False).stderr
    loaded = {entry.rpartition("|")[2].strip() for entry in log.splitlines()}
    assert "regreport.cli" in loaded
    assert not loaded & unwanted


def test_from_python_a_dict_writes_nothing_and_the_results_show_themselves(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    results = regreport.run({"model": {"formula": "time ~ distance"}}, data=pd.DataFrame(DELIVERY))
    assert (results.files, list(tmp_path.iterdir())) == ([], [])
    assert (
        results.coefficients[1].estimate
        == results.to_dict()["coefficients"][1]["estimate"]
        == pytest.approx(0.426)
    )
    assert "0.426" in repr(results)
    assert "18,147.6" in results._repr_html_()


def test_from_python_a_frame_replaces_the_configs_data(folder):
    results = regreport.run(folder / "job.yaml", data=pd.DataFrame(DELIVERY)[:4])
    assert results.to_dict() == stored(folder / "job_report/results.json")
    assert (results.fit.n, "data" in results.to_dict()["config"]) == (4, False)
    with pytest.raises(regreport.Refusal, match="line 4"):
        regreport.run(folder / "job.yaml", data=pd.DataFrame({"time": [1, 2, 3]}))
