"""Time regreport against the statsmodels script: `python benchmarks/speed.py [--repeats N] [WORK ...]`.

Whole processes are run in turn after a warm-up that compiles their bytecode, and medians are printed.
Memory is the peak sum over a process and its children, sampled ten times a second.
The exit status is 1 if a target is missed.
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import chdir, suppress
from dataclasses import dataclass
from pathlib import Path
from statistics import median

import make_table
import numpy as np
import psutil
import pyarrow as pa
import pyarrow.csv

HERE = Path(__file__).resolve().parent
FORMULA = "y ~ x1 + x2 + x3 + x4 + x5 + x6 + x7 + x8 + region"
ENVIRONMENT = {name: value for name, value in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"}

Command = list[str]


@dataclass(frozen=True)
class Work:
    ours: Command
    theirs: Command
    time_ratio: float
    memory_ratio: float = np.inf
    gigabytes: float = np.inf


def table(rows: int, suffix: str = "csv") -> str:
    path = f"{rows}.{suffix}"
    if not Path(path).exists():
        make_table.main(rows, path)
    return path


def labelled_table(rows: int, column: str, labels: int) -> str:
    """The benchmark table with `column` holding this many labels, equally often."""
    block, path = make_table.block(np.random.default_rng(0), rows), f"{column}.csv"
    values = pa.array([f"{column}{row % labels:03}" for row in range(rows)])
    pa.csv.write_csv(pa.table({name: block[name] for name in block.column_names} | {column: values}), path)
    return path


def regreport(data: str, *flags: str, more: str = "", formula: str = FORMULA) -> Command:
    config = Path(f"{data}.yaml")
    config.write_text(f"data: {{path: {data}}}\nmodel: {{formula: {formula}}}\n{more}")
    return [sys.executable, "-m", "regreport", "run", str(config), "--quiet", *flags]


def script(data: str, name: str = "statsmodels_report.py") -> Command:
    return [sys.executable, str(HERE / name), data, FORMULA, "script_report"]


def many_levels() -> Work:
    data = labelled_table(100_000, "region", 300)
    return Work(regreport(data, "--format", "json"), script(data, "statsmodels_fit.py"), 1)


def sales(is_spelt: bool) -> str:
    """500,000 amounts and times: as $1,234.50 and 01/31/2026 06:05:00 PM, or as a program writes them."""
    random, path = np.random.default_rng(0), Path("spelt.csv" if is_spelt else "clean.csv")
    amounts, seconds = random.lognormal(7, 1.5, (500_000, 2)), random.integers(1.6e9, 1.8e9, 500_000)
    money, moment = ('"${:,.2f}"', "{:%m/%d/%Y %I:%M:%S %p}") if is_spelt else ("{:.2f}", "{}")
    row = f"{money},{money},{moment}\n".format
    moments = seconds.astype("M8[s]").tolist()
    path.write_text("y,x,at\n" + "".join(row(*pair, at) for pair, at in zip(amounts, moments, strict=True)))
    return path.name


def spelt_run() -> Work:
    spelt, clean = (
        regreport(sales(each), "--format", "json", formula="y ~ x + at") for each in (True, False)
    )
    return Work(spelt, clean, 3)


def spelt_init() -> Work:
    code = "import sys, pathlib, regreport.cli; pathlib.Path(sys.argv[2]).with_suffix('.yaml').unlink(True); "
    spelt, clean = (
        [sys.executable, "-c", code + "regreport.cli.main()", "init", sales(each)] for each in (True, False)
    )
    return Work(spelt, clean, 3)


WORKS: dict[str, Callable[[], Work]] = {
    "small": lambda: Work(regreport(table(200)), script(table(200)), 1),
    "json": lambda: Work(regreport(table(200), "--format", "json"), script(table(200)), 0.25),
    "million": lambda: Work(regreport(table(10**6)), script(table(10**6)), 0.2, memory_ratio=0.6),
    "ten-million": lambda: Work(
        regreport(table(10**7, "parquet")), script(table(10**7, "parquet")), 0.1, gigabytes=2.5
    ),
    "levels": many_levels,
    "spelt": spelt_run,
    "spelt-init": spelt_init,
    "groups": lambda: Work(
        regreport(labelled_table(10_000, "site", 50), more="by: site"), regreport(table(200)), 25
    ),
}


def measure(command: Command) -> tuple[float, float]:
    """Seconds and gigabytes."""
    start = time.perf_counter()
    process = subprocess.Popen(command, env=ENVIRONMENT, stdout=subprocess.DEVNULL)
    with ThreadPoolExecutor() as pool:
        peak = pool.submit(peak_memory, process)
        if process.wait():
            raise SystemExit(f"{' '.join(command)} failed")
        return time.perf_counter() - start, peak.result() / 1e9


def peak_memory(process: subprocess.Popen) -> int:
    parent, peak = psutil.Process(process.pid), 0
    while process.returncode is None:
        with suppress(psutil.Error):
            peak = max(peak, sum(each.memory_info().rss for each in [parent, *parent.children()]))
        time.sleep(0.1)
    return peak


def compare(name: str, work: Work, repeats: int) -> bool:
    runs = [(*measure(work.ours), *measure(work.theirs)) for _ in range(repeats)]
    seconds, memory, their_seconds, their_memory = map(median, zip(*runs, strict=True))
    is_met = seconds <= work.time_ratio * their_seconds and memory <= min(
        work.memory_ratio * their_memory, work.gigabytes
    )
    print(
        f"{name:<12}{seconds:7.2f} s {memory:5.2f} GB  against {their_seconds:7.2f} s {their_memory:5.2f} GB",
        f"{seconds / their_seconds:6.3f}× (target {work.time_ratio}×){'' if is_met else '  MISSED'}",
        flush=True,
    )
    return is_met


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("works", nargs="*", help=", ".join(WORKS))
    parser.add_argument("--repeats", type=int, default=3)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch, chdir(scratch):
        for command in (regreport(table(200)), script(table(200))):
            measure(command)
        met = [compare(name, WORKS[name](), arguments.repeats) for name in arguments.works or WORKS]
    return int(not all(met))


if __name__ == "__main__":
    sys.exit(main())
