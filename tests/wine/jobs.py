"""What .ci/windows runs on both systems: `python jobs.py NEW_FOLDER`."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import regreport

FORMATS = ["html", "md", "json", "docx"]
FORMAT = f"--format={','.join(FORMATS)}"


def command(*arguments):
    line = [sys.executable, "-m", "regreport", *map(str, arguments)]
    done = subprocess.run(line, capture_output=True, encoding="utf-8", timeout=600)
    print(f"status {done.returncode}: regreport {' '.join(line[3:])}", flush=True)
    if done.returncode not in (0, 1):
        sys.exit(done.stderr or done.returncode)
    return done.stdout


def run_examples():
    for config in sorted(Path("configs").glob("*.yaml")):
        regreport.run(config, out=f"out/{config.stem}", formats=FORMATS)
        print(f"written: {config.name}", flush=True)


def split_by_group():
    """Only the command starts worker processes."""
    command("run", "configs/anscombe.yaml", "--out", "out/by", FORMAT)


def start_from_data():
    shutil.copy("configs/data/engel.csv", "out/가계 지출.csv")
    command("init", "out/가계 지출.csv")
    command("run", "out/가계 지출.yaml", "--out", "out/보고서", "--language", "ko", FORMAT)


def follow_a_revision():
    run = ("run", "configs/consumption.yaml", "--baseline", "previous", FORMAT)
    command(*run, "--out", "out/runs/{date}", "--data", "configs/data/us_consumption_earlier.csv")
    os.environ["SOURCE_DATE_EPOCH"] = "1800086400"
    command(*run, "--out", "out/runs/{date}")
    command("history", "out/runs")


if __name__ == "__main__":
    sys.stdout.reconfigure(encoding="utf-8")
    shutil.copytree(
        Path(__file__).parents[2] / "configs", Path(sys.argv[1], "configs"), copy_function=shutil.copy
    )
    os.chdir(sys.argv[1])
    os.environ["SOURCE_DATE_EPOCH"] = "1800000000"
    run_examples()
    split_by_group()
    start_from_data()
    follow_a_revision()
