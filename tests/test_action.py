"""The action's steps, run as action.yml wires them, with a stand-in for gh that keeps comments in a file."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import yaml

ROOT = Path(__file__).parents[1]
ACTION = yaml.safe_load((ROOT / "action.yml").read_text())
BOT = {"login": "github-actions[bot]", "type": "Bot"}

pytestmark = pytest.mark.skipif(not shutil.which("jq"), reason="the stand-in for gh needs jq")

LEDGER = ".regreport-rows"
GH = """
import argparse, json, os, re, subprocess, sys
from pathlib import Path

parser = argparse.ArgumentParser(allow_abbrev=False)
parser.add_argument("command", choices=["api"])
parser.add_argument("endpoint")
for option in ("--jq", "--method", "--field"):
    parser.add_argument(option)
for switch in ("--paginate", "--silent"):
    parser.add_argument(switch, action="store_true")
call = parser.parse_args()
# As `gh help environment` has it.
host = os.environ.get("GH_HOST", "github.com")
is_cloud = host == "github.com" or host.endswith(".ghe.com")
store, token = Path(os.environ["COMMENTS"]), os.environ["GH_TOKEN" if is_cloud else "GH_ENTERPRISE_TOKEN"]
with store.with_name("hosts").open("a") as log:
    print(host, file=log)
comments = json.loads(store.read_text())
user = {"login": "github-actions[bot]", "type": "Bot"}
if token == "personal":
    user = {"login": "owner", "type": "User"}

def answer(page):
    subprocess.run(["jq", "-r", call.jq], input=json.dumps(page), text=True, check=True)

if call.endpoint == "user" and token == "personal":
    answer(user)
elif call.endpoint == "user" or (call.method and token == "read-only"):
    print('{"message": "Resource not accessible by integration"}')
    sys.exit(1)
elif not call.method:
    assert call.endpoint == "repos/owner/project/issues/7/comments"
    for start in range(0, len(comments) if call.paginate else 1, 30):
        answer(comments[start : start + 30])
else:
    body = Path(call.field.removeprefix("body=@")).read_text()
    if call.method == "POST":
        assert call.endpoint == "repos/owner/project/issues/7/comments"
        comments.append({"id": len(comments), "user": user, "body": body})
    else:
        assert call.method == "PATCH"
        found = re.fullmatch(r"repos/owner/project/issues/comments/(\\d+)", call.endpoint)
        comments[int(found[1])]["body"] = body
    store.write_text(json.dumps(comments))
"""


class Runner:
    """Runs the steps, with the environment of the tests standing in as the installed one."""

    def __init__(self, folder):
        self.folder, self.store = folder, folder / "comments.json"
        self.store.write_text("[]")
        self.server, self.target, self.head = "github.com", "", ""
        self.day = 20_000
        (folder / "regreport-environment").symlink_to(sys.prefix)
        (folder / "gh").write_text(f"#!{sys.executable}\n{GH}")
        (folder / "gh").chmod(0o755)
        (folder / "data.csv").write_text("x,y,site\n1,2,a\n2,5,a\n3,5,a\n4,9,a\n1,1,b\n2,4,b\n5,8,b\n")

    @property
    def comments(self):
        return json.loads(self.store.read_text())

    def job(self, more="", formula="y ~ x", **inputs):
        inputs = {"config": "model.yaml", "formats": "json", "token": "workflow"} | inputs
        (self.folder / inputs["config"]).write_text(
            f"data: {{path: data.csv}}\nmodel: {{formula: {formula}}}\n{more}"
        )
        self.values = {f"inputs.{name}": spec.get("default") for name, spec in ACTION["inputs"].items()}
        self.values |= {f"inputs.{name}": value for name, value in inputs.items()}
        self.values |= {
            "github.event.pull_request.number": "7",
            "github.event.pull_request.base.sha": self.target,
            "github.event.pull_request.head.sha": self.head,
        }
        self.values |= {"steps.python.outputs.python-path": str(self.folder / "python/bin/python")}
        self.values |= {"steps.upload.outputs.artifact-url": "https://example.org/artifact"}
        for name in ("summary", "outputs"):
            (self.folder / name).write_text("")
        steps = [self.step(step) for step in ACTION["runs"]["steps"] if "run" in step]
        assert [step.returncode for step in steps[:-1]] == [0] * (len(steps) - 1), steps
        self.log, self.summary = "".join(step.stdout for step in steps), (self.folder / "summary").read_text()
        return steps[-1].returncode

    def step(self, step):
        given = {name: self.values[value.strip("${} ")] for name, value in step["env"].items()}
        runner = {
            "PATH": f"{self.folder}{os.pathsep}{os.environ['PATH']}",
            "COMMENTS": self.store,
            "SOURCE_DATE_EPOCH": str(self.day * 86_400),
            "RUNNER_TEMP": self.folder,
            "GITHUB_ACTION_PATH": ROOT,
            "GITHUB_SERVER_URL": f"https://{self.server}",
            "GITHUB_REPOSITORY": "owner/project",
            "GITHUB_OUTPUT": self.folder / "outputs",
            "GITHUB_STEP_SUMMARY": self.folder / "summary",
        }
        command = ["bash", "-eo", "pipefail", "-c", step["run"]]
        done = subprocess.run(command, env=given | runner, cwd=self.folder, capture_output=True, text=True)
        outputs = (line.split("=", 1) for line in (self.folder / "outputs").read_text().splitlines())
        self.values |= {f"steps.run.outputs.{name}": value for name, value in outputs}
        return done

    @property
    def reports(self):
        return Path(self.values["steps.run.outputs.folder"])


@pytest.fixture
def runner(tmp_path):
    return Runner(tmp_path)


def test_no_expression_is_pasted_into_a_script():
    assert not [step for step in ACTION["runs"]["steps"] if "${{" in step.get("run", "")]


@pytest.mark.parametrize("token", ["workflow", "personal"])
def test_one_comment_follows_the_latest_run_and_the_job_ends_with_its_status(runner, token):
    chatter = [{"id": number, "user": BOT, "body": "Coverage rose."} for number in range(40)]
    runner.store.write_text(json.dumps(chatter))
    assert runner.job(token=token) == 0
    assert runner.summary == (runner.reports / "report.md").read_text()
    assert runner.summary in runner.comments[-1]["body"]

    failing = "criteria: [{name: Tight fit, require: r_squared > 0.999}]"
    assert runner.job(failing, token=token, baseline=str(runner.reports / "results.json")) == 1
    *others, ours = runner.comments
    assert others == chatter
    assert "Tight fit" in ours["body"] and "https://example.org/artifact" in ours["body"]
    assert json.loads((runner.reports / "results.json").read_text())["changes"]["config_changed"]


@pytest.mark.parametrize("server", ["github.com", "example.ghe.com", "git.example.org"])
def test_the_token_goes_to_the_workflows_own_server_alone(runner, server):
    runner.server = server
    assert runner.job() == 0
    assert len(runner.comments) == 1
    assert set((runner.folder / "hosts").read_text().split()) == {server}


def test_python_finds_its_library_although_the_job_is_left_alone(runner):
    command = runner.folder / "regreport-environment/bin/regreport"
    command.parents[1].unlink()
    command.parent.mkdir(parents=True)
    command.write_text('#!/bin/sh\necho "libraries: $LD_LIBRARY_PATH"')
    command.chmod(0o755)
    runner.job()
    assert f"libraries: {runner.folder}/python/lib\n" in runner.log


def test_no_action_runs_on_node_20():
    first_on_node_24 = {"checkout": 5, "setup-python": 6, "upload-artifact": 6}
    files = ("action.yml", "action/example-workflow.yml", "docs/automation.md")
    used = re.findall(r"actions/([\w-]+)@v(\d+)", "".join((ROOT / file).read_text("utf-8") for file in files))
    assert used and all(int(major) >= first_on_node_24[name] for name, major in used)


def test_a_quoted_comment_and_another_analysis_are_left_alone(runner):
    runner.job()
    copied = runner.comments[0] | {"user": {"login": "reviewer", "type": "User"}}
    runner.store.write_text(json.dumps([copied]))
    runner.job("title: First")
    runner.job("by: site", name="sites")
    assert runner.comments[0] == copied
    assert "First" in runner.comments[1]["body"]
    assert (runner.reports / "index.md").read_text() in runner.comments[2]["body"]


def test_awkward_inputs_stay_text(runner):
    awkward = "-a $(touch ran) `touch ran` \"'; --> *"
    for _ in range(2):
        assert runner.job(config=f"{awkward}.yaml", name=awkward) == 0
    assert len(runner.comments) == 1
    assert not (runner.folder / "ran").exists()


def test_a_refusal_is_explained_in_the_log_and_replaces_the_last_verdict(runner):
    runner.job()
    assert runner.job(formula="y ~ wieght") == 2
    assert re.search(r"(?s)::stop-commands::(\S+)\n.*wieght.*::\1::", runner.log)
    (comment,) = runner.comments
    assert "exit status 2" in comment["body"] and "wieght" not in comment["body"]
    assert runner.values["steps.run.outputs.folder"] == ""


def test_a_token_that_cannot_comment_gives_a_warning_and_fails_nothing(runner):
    assert runner.job(token="read-only") == 0
    assert "::warning::" in runner.log and runner.summary and not runner.comments


def test_without_formats_only_the_markdown_is_written(tmp_path):
    runner = Runner(tmp_path)
    assert runner.job(formats="") == 0
    assert [path.name for path in Path(runner.values["steps.run.outputs.folder"]).iterdir()] == ["report.md"]


needs_git = pytest.mark.skipif(not shutil.which("git"), reason="needs git")
STRICT, LAX = (f"criteria: [{{name: Fit, require: r_squared > {limit}}}]" for limit in (0.999, 0.1))


def git(folder, *arguments):
    author = ["-c", "user.name=Tests", "-c", "user.email=tests@example.org"]
    return subprocess.check_output(["git", *author, *arguments], cwd=folder, text=True).strip()


def commit(folder, *files):
    for arguments in (["init", "-q"], ["add", *files], ["commit", "-qm", "A change"]):
        git(folder, *arguments)
    return git(folder, "rev-parse", "HEAD")


@needs_git
@pytest.mark.parametrize("tracked", [["model.yaml", "data.csv"], ["model.yaml"]])
def test_the_target_branchs_config_is_run_as_the_baseline(runner, tracked):
    runner.target = commit(runner.folder, "gh")
    assert runner.job(STRICT, baseline="target") == 1  # the pull request that brings the config in
    assert "Nothing was compared" not in runner.summary
    runner.target = commit(runner.folder, *tracked)
    assert runner.job(LAX, baseline="target") == 0
    assert "## Review first: a loosened criterion" in runner.comments[-1]["body"]
    assert not list(runner.folder.glob(".target-*"))


@needs_git
@pytest.mark.parametrize("checks_out_the_merge", [True, False])
def test_what_the_target_gained_since_is_not_laid_to_the_pull_request(runner, checks_out_the_merge):
    origin = runner.folder / "origin"
    origin.mkdir()
    shutil.copy(runner.folder / "data.csv", origin)
    write_model(origin, STRICT)
    runner.target = commit(origin, ".")
    write_model(origin, LAX)
    tip = commit(origin, ".")
    git(origin, "checkout", "-q", runner.target)
    (origin / "notes.txt").write_text("Only a note.")
    runner.head = commit(origin, ".")
    git(origin, "checkout", "-qb", "merged", tip)
    git(origin, "merge", "-q", "--no-edit", runner.head)
    git(runner.folder, "clone", "-q", "--depth", "1", origin.as_uri(), "clone")
    if not checks_out_the_merge:  # then HEAD is a merge of the pull request's own
        runner.head = git(origin, "rev-parse", "HEAD")

    assert runner.job(LAX, config="clone/model.yaml", baseline="target") == 0
    assert json.loads((runner.reports / "results.json").read_text())["changes"]
    assert ("a loosened criterion" in runner.summary) != checks_out_the_merge


@needs_git
def test_a_target_that_does_not_run_is_told(runner):
    (runner.folder / "model.yaml").write_text("model: {}")
    runner.target = commit(runner.folder, "model.yaml")
    assert runner.job(baseline="target") == 0
    assert runner.summary.startswith("**Nothing was compared**")


def test_a_folder_of_runs_gives_a_baseline_and_a_history(runner):
    assert runner.job(runs="runs") == 0
    runner.day += 1
    with (runner.folder / "data.csv").open("a") as data:
        data.write("6,10,b\n")
    assert runner.job(runs="runs") == 0
    assert "One row added" in runner.summary and (runner.reports / "history.html").exists()


def test_the_run_that_was_written_is_shown_although_another_is_dated_later(runner):
    runner.job("title: Later", runs="runs")
    runner.day -= 1
    assert runner.job("title: Today", runs="runs") == 0
    assert json.loads((runner.reports / "results.json").read_text())["config"]["title"] == "Today"


@pytest.mark.parametrize("runs", ["", "runs"])
def test_no_private_file_is_among_the_uploads(runner, runs):
    for _ in range(2):
        assert runner.job("by: site", runs=runs) == 0
    assert list(runner.reports.rglob("results.json")) and not list(runner.reports.rglob(LEDGER))
    assert bool(list((runner.folder / "runs").rglob(LEDGER))) == bool(runs)  # the next run needs them


def test_further_packages_reach_the_installer_as_words(runner):
    uv = runner.folder / "regreport-installer/bin/uv"
    uv.parent.mkdir(parents=True)
    uv.write_text('#!/bin/sh\nprintf "%s\\n" "$@" >arguments')
    uv.chmod(0o755)
    assert runner.job(packages=" psycopg[binary]>=3\r\n$(:>ran) *\t--index-url=x\n") == 0
    options, packages = (runner.folder / "arguments").read_text().split("\n--\n")
    assert options.endswith(str(runner.folder / "regreport-environment"))
    assert packages.splitlines() == ["psycopg[binary]>=3", "$(:>ran)", "*", "--index-url=x"]
    assert not (runner.folder / "ran").exists()


def recipe(page, language, marker):
    blocks = re.findall(rf"(?ms)^```{language}\n(.*?)^```", (ROOT / "docs" / page).read_text("utf-8"))
    return next(block for block in blocks if marker in block)


def shell(script, folder, day=0, **variables):
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    environment = {"PATH": path, "SOURCE_DATE_EPOCH": str(1_800_000_000 + 86_400 * day)} | variables
    return subprocess.run(["bash", "-c", script], cwd=folder, env=environment, capture_output=True, text=True)


def write_model(folder, more=""):
    config = "data: {path: data.csv}\nmodel: {formula: y ~ x}\noutput: {formats: [md]}\n"
    (folder / "model.yaml").write_text(config + more)


def test_the_cron_line_is_silent_from_its_first_run(runner):
    write_model(runner.folder)
    line = (
        recipe("monitor.md", "text", "MAILTO")
        .splitlines()[-1]
        .split(maxsplit=5)[-1]
        .replace("/srv/weekly", str(runner.folder))
    )
    for day in range(2):
        done = shell(line, runner.folder, day)
        assert done.stdout + done.stderr == ""
    assert len(json.loads((runner.folder / "reports/history.json").read_text())["runs"]) == 2


@needs_git
def test_the_gitlab_jobs_work_from_their_first_run(runner):
    folder, jobs = runner.folder, yaml.safe_load(recipe("automation.md", "yaml", "CI_PIPELINE_SOURCE"))
    review, watch = ("\n".join(["set -eo pipefail", *jobs[name]["script"]]) for name in ("review", "watch"))
    (folder / "tools").mkdir()
    (folder / "tools/regreport").symlink_to(ROOT)
    without_config = commit(folder, "data.csv")
    write_model(folder, STRICT)
    assert shell(review, folder, CI_MERGE_REQUEST_DIFF_BASE_SHA=without_config).returncode == 1
    assert shell(watch, folder).returncode == 1 and (folder / "runs/history.html").exists()
    target = commit(folder, "model.yaml")
    write_model(folder, LAX)
    shutil.rmtree(folder / "report")
    assert shell(review, folder, CI_MERGE_REQUEST_DIFF_BASE_SHA=target).returncode == 0
    assert "a loosened criterion" in (folder / "report/report.md").read_text()
