"""Features together: every generated job runs, page 1 agrees with the rest, and R agrees with the report.

A quick share of the seeds runs by default. `REGREPORT_SEEDS=0:1000 pytest -n auto tests/test_combinations.py`
runs a thousand.
"""

import html
import json
import os
import re
import shlex
import shutil
import subprocess
import traceback

import job_generator
import pytest
from contradictions import contradictions

import regreport

FIRST, LAST = map(int, os.environ.get("REGREPORT_SEEDS", "0:40").split(":"))
SEEDS_PER_TEST = 10  # they share one start of R
DAY = 86_400
# The script's last statement prints, and so returns, the intervals: estimate ± t × standard error.
RUN_SCRIPTS = """
for (script in commandArgs(TRUE)) {
  setwd(dirname(script))
  outcome <- tryCatch({
    capture.output(intervals <- suppressWarnings(source(script, new.env(), encoding = "UTF-8"))$value)
    sprintf("%.17g", t(na.omit(intervals)))
  }, packageNotFoundError = function(e) paste("lacks", e$package),
     error = function(e) paste("error:", conditionMessage(e)))
  writeLines(outcome, paste0(script, ".out"))
}
"""


def run_job(seed, folder, monkeypatch):
    """Returns the folder of each report, and the frame that was given as data, if any."""
    job = job_generator.generate(seed)
    monkeypatch.setenv(job_generator.URL_VARIABLE, f"sqlite:///{folder}/data.db")
    config, out = folder / "config.yaml", folder / "runs" / "{date}"
    if job.has_baseline:
        monkeypatch.setenv("SOURCE_DATE_EPOCH", str(20_000 * DAY))
        frame = job_generator.write(job, folder, without_last=9)
        regreport.run(config, frame, out=out, formats=["json"])
    monkeypatch.setenv("SOURCE_DATE_EPOCH", str(20_001 * DAY))
    frame = job_generator.write(job, folder)
    formats = ["json", "md", "html", "pdf", "docx"] if seed % 20 == 0 else ["json", "md", "html"]
    regreport.run(config, frame, out=out, formats=formats)

    latest = max((folder / "runs").glob("2*"))
    if not (latest / "index.json").exists():
        return [latest], frame
    index = json.loads((latest / "index.json").read_bytes())
    entries = index["groups"] + index["outcomes"]
    assert len(entries) in (2, 4)
    assert not any(entry["refusal"] for entry in entries), entries
    return [latest / entry["folder"] for entry in entries], frame


def prepare_script(report, folder, frame):
    """Do what an auditor would: copy the code from the report, and export the rows if it says so."""
    blocks = re.findall(r"(?s)<pre[^>]*>(.*?)</pre>", (report / "report.html").read_text("utf-8"))
    (code,) = (html.unescape(block) for block in blocks if "fit &lt;-" in block)
    if "clean.csv" in code:
        instruction = next(line for line in code.splitlines() if line.startswith("# First"))
        if frame is None:
            further = shlex.split(instruction.partition("clean.csv")[2])[1::2]
        else:
            further = re.findall(r'"([^"]+)"', instruction.partition("also=")[2])
        export = f"{report.name}.csv"
        regreport.export(folder / "config.yaml", folder / export, frame, also=further)
        code = code.replace("clean.csv", export)
    shutil.copy(report / "results.json", folder / f"{report.name}.json")
    code = code.replace("results.json", f"{report.name}.json")
    script = folder / f"{report.name}.R"
    script.write_text(with_further_checks(code, json.loads((report / "results.json").read_bytes())), "utf-8")
    return script


def with_further_checks(code, results):
    """The script then stops unless it also gives the imputation estimate and the what-ifs."""
    fitting, marker, rest = code.partition("# What if")
    expected = {}
    if adoption := results["adoption"]:
        modelled = adoption["difference"]["modelled"]
        expected |= {"adoption[[1]]": modelled["estimate"], "adoption[[2]]": modelled["std_error"]}
    for found in results["what_if"]:
        expected["what_if[[1]][[1]]"] = found["total"]
        if "V_beta" in code:
            expected["what_if[[1]][[2]]"] = found["total_low"]
    checks = (f"stopifnot(all.equal({name}, {value}, 1e-6))" for name, value in expected.items() if value)
    return "\n".join([f"intervals <- {{\n{fitting}}}", marker + rest, *checks, "intervals\n"])


def disagreement(report, script):
    outcome = script.with_suffix(".R.out").read_text("utf-8")
    if outcome.startswith("lacks arrow") or outcome.startswith("lacks dplyr"):  # Debian has no arrow for R
        return None
    if outcome.startswith(("error", "lacks")):
        return outcome
    coefficients = json.loads((report / "results.json").read_bytes())["coefficients"]
    ours = [end for each in coefficients for end in (each["ci_low"], each["ci_high"]) if end is not None]
    theirs = list(map(float, outcome.split()))
    return None if theirs == pytest.approx(ours, rel=1e-6) else f"R gives {theirs}, the report {ours}"


@pytest.mark.parametrize("first", range(FIRST, LAST, SEEDS_PER_TEST))
def test_generated_jobs_run_and_r_agrees(first, tmp_path, monkeypatch):
    scripts, faults = {}, {}
    for seed in range(first, min(first + SEEDS_PER_TEST, LAST)):
        folder = tmp_path / str(seed)
        folder.mkdir()
        try:
            reports, frame = run_job(seed, folder, monkeypatch)
            scripts |= {report: prepare_script(report, folder, frame) for report in reports}
            for report in reports:
                results = json.loads((report / "results.json").read_bytes())
                if found := contradictions((report / "report.html").read_text("utf-8"), results):
                    faults[report] = found
        except Exception as error:  # the other seeds still run
            faults[folder] = "".join(traceback.format_exception(error, limit=-3))
    if shutil.which("Rscript"):
        environment = os.environ | {"LC_ALL": "C.UTF-8"}
        subprocess.run(["Rscript", "-e", RUN_SCRIPTS, *scripts.values()], env=environment, check=True)
        faults |= {
            script: found for report, script in scripts.items() if (found := disagreement(report, script))
        }
    assert not faults, "\n".join(f"FAULT {place}: {fault}" for place, fault in faults.items())


def test_the_quick_share_meets_every_source_and_kind_of_errors():
    jobs = [job_generator.generate(seed) for seed in range(40)]
    assert {job.source for job in jobs} == set(job_generator.SOURCES)
    assert {repair for job in jobs for repair in job.repairs} == set(job_generator.REPAIRS)
    assert {job.model["covariance"] for job in jobs} >= {"auto", "classical", "HC3", "cluster", "CR2", "CR3"}
