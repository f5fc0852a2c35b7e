"""A scheduler sees only the status, so each failure of the machine is really brought about here."""

import os
import resource
import signal
import subprocess
import sys
import time

import pandas as pd
import psutil
import pyarrow.parquet
import pytest
from internals import run_and_exit, watchdog
from support import DELIVERY, command, invoke, survey

CONFIG = "data: {path: data.csv}\nmodel: {formula: time ~ distance}\noutput: {dir: out, formats: [json]}\n"
RUN = [sys.executable, "-m", "regreport", "run", "job.yaml"]

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full and a limit on memory")


@pytest.fixture
def folder(tmp_path):
    pd.DataFrame(DELIVERY).to_csv(tmp_path / "data.csv", index=False)
    (tmp_path / "job.yaml").write_text(CONFIG)
    (tmp_path / "temporary").mkdir()
    return tmp_path


def in_shell(folder, ending):
    line = ["sh", "-c", f'exec "$@" {ending}', "sh", *RUN]
    return subprocess.run(line, cwd=folder, capture_output=True, text=True, check=False)


def wait_until(condition):
    deadline = time.monotonic() + 120
    while not (found := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.01)
    return found


def under_limit(program, kind, megabytes, cwd):
    """The watchdog looks every half second."""

    def limit():
        resource.setrlimit(kind, (megabytes * 10**6,) * 2)

    line = [
        sys.executable,
        "-c",
        f"import {watchdog.__name__} as w; w._SECONDS_BETWEEN_LOOKS = 0.5\n{program}",
    ]
    return subprocess.run(line, cwd=cwd, preexec_fn=limit, capture_output=True, text=True, timeout=120)


@pytest.mark.parametrize(
    ("kind", "megabytes"),
    [(resource.RLIMIT_AS, size) for size in (100, 200, 275, 350, 450)] + [(resource.RLIMIT_DATA, 120)],
)
def test_too_little_memory_is_a_failure_of_the_machine(folder, kind, megabytes):
    program = (
        "import runpy, sys; sys.argv[1:] = ['run', 'job.yaml']; runpy.run_module('regreport', {}, '__main__')"
    )
    run = under_limit(program, kind, megabytes, folder)
    if run.returncode == 0:
        assert megabytes > 200
        assert (folder / "out/results.json").exists()
    else:
        assert run.returncode == 3
        assert f"limited to {megabytes} MB" in run.stderr
        assert "fault in regreport" not in run.stderr


WORK = f"""
import mmap, os, time
from {run_and_exit.__module__} import run_and_exit

def fill():
    held = []
    try:
        while True:
            held.append(mmap.mmap(-1, 10**7))
    except OSError:
        return held

def compute():
    end = time.monotonic() + 3
    while time.monotonic() < end:
        sum(range(10_000))

def in_worker(work):
    if not os.fork():
        work()
    os.wait()
"""


@pytest.mark.parametrize(
    ("work", "status"),
    [
        ("fill(), time.sleep(100)", 3),
        ("in_worker(lambda: (fill(), time.sleep(100)))", 3),
        ("time.sleep(3)", 0),  # as for a database
        ("fill(), compute()", 0),
    ],
)
def test_the_watchdog_ends_a_run_that_hangs_and_no_other(tmp_path, work, status):
    run = under_limit(f"{WORK}\nrun_and_exit(lambda: [{work}] and 0)", resource.RLIMIT_AS, 200, tmp_path)
    assert (run.returncode, "stopped making progress" in run.stderr) == (status, status == 3)


@pytest.mark.parametrize("ending", ["ctypes.CDLL(None).exit(1)", "os.abort()", "os.kill(os.getpid(), 9)"])
def test_a_library_that_ends_the_process_cannot_choose_the_status(tmp_path, ending):
    program = f"import ctypes, os, {run_and_exit.__module__} as p; p.run_and_exit(lambda: {ending})"
    run = subprocess.run([sys.executable, "-c", program], cwd=tmp_path, capture_output=True, check=False)
    assert (run.returncode, b"before it finished" in run.stderr) == (3, True)


@pytest.mark.parametrize(("cause", "status"), [(MemoryError, 3), (ValueError, 2)])
def test_a_lack_of_memory_is_not_blamed_on_the_file(folder, monkeypatch, cause, status):
    def fail(*_, **__):
        try:
            raise cause
        except cause:
            raise pyarrow.ArrowInvalid("The file is damaged.") from None

    pd.DataFrame(DELIVERY).to_parquet(folder / "data.parquet")
    monkeypatch.setattr(pyarrow.parquet.ParquetFile, "__init__", fail)
    run = invoke("run", "job.yaml", "--data", "data.parquet", cwd=folder)
    assert (run.returncode, "memory" in run.stderr) == (status, status == 3)


@pytest.mark.parametrize(
    ("ending", "status", "is_written"),
    [
        (">/dev/full", 3, True),
        (">/dev/full 2>&1", 3, True),
        ("--data gone.csv 2>/dev/full", 3, False),
        ("--quiet >/dev/full 2>&1", 0, True),
        ("2>&-", 0, True),
        ("--quiet <&- >&- 2>&-", 0, True),
        ("--data gone.csv 2>&-", 2, False),
    ],
)
def test_a_full_log_is_a_failure_and_a_closed_one_is_none(folder, ending, status, is_written):
    run = in_shell(folder, ending)
    assert (run.returncode, (folder / "out/results.json").exists()) == (status, is_written)
    assert ("No space left" in run.stderr) == (ending == ">/dev/full")


def test_quiet_is_quiet_without_a_home(folder):
    environment = {"HOME": str(folder / "data.csv" / "home"), "PATH": os.environ["PATH"]}
    run = command("run", "job.yaml", "--quiet", "--format", "html,pdf", cwd=folder, env=environment)
    assert (run.returncode, run.stdout, run.stderr) == (0, "", "")


@pytest.mark.parametrize(("by", "send"), [("", os.kill), ("by: g", os.killpg)])
def test_sigterm_leaves_no_temporary_file_and_no_process(folder, by, send):
    survey().to_csv(folder / "data.csv", index=False)
    (folder / "job.yaml").write_text(CONFIG.replace("time ~ distance", "y ~ x") + by)
    temporary = folder / "temporary"
    environment = os.environ | {"TMPDIR": str(temporary)}
    with subprocess.Popen([*RUN, "--format", "pdf"], cwd=folder, env=environment, process_group=0) as run:
        wait_until(lambda: any(path.is_dir() for path in temporary.glob("*/*")))
        started = psutil.Process(run.pid).children(recursive=True)
        send(run.pid, signal.SIGTERM)
    assert (run.returncode, list(temporary.iterdir()), (folder / "out").exists()) == (143, [], False)
    wait_until(lambda: all(map(has_ended, started)))


def test_the_work_stops_when_the_command_is_killed(folder):
    os.mkfifo(folder / "endless.yaml")
    environment = os.environ | {"TMPDIR": str(folder / "temporary")}
    with (
        subprocess.Popen([*RUN[:-1], "endless.yaml"], cwd=folder, env=environment) as run,
        (folder / "endless.yaml").open("w"),  # returns once the run has begun to read it
    ):
        (worker,) = psutil.Process(run.pid).children()
        run.kill()
        wait_until(lambda: has_ended(worker))


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True
