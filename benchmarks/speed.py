"""Time regreport: `python benchmarks/speed.py [--repeats N] [--folder DIR] [SET | WORK ...]`.

The sets are `targets`, `features`, and `calls`, which runs some features through the Python call.
Whole processes are run in turn after a warm-up that compiles their bytecode, and medians are printed.
CPU time is that of a process and its descendants, and changes least on a busy machine.
Memory is the peak sum over a process and its descendants, sampled ten times a second.
The exit status is 1 if a target is missed.
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import chdir, suppress
from pathlib import Path
from statistics import median
from typing import NamedTuple

import psutil
from works import CALLS, FEATURES, TARGETS, WORKS, Command, Work

SETS = {"targets": TARGETS, "features": FEATURES, "calls": CALLS}
_LONG = 60  # seconds; a comparison that takes longer is not repeated


class Cost(NamedTuple):
    seconds: float
    cpu_seconds: float
    gigabytes: float

    def __str__(self) -> str:
        return f"{self.seconds:7.2f} s {self.cpu_seconds:7.2f} s of CPU {self.gigabytes:5.2f} GB"


def measure(command: Command) -> Cost:
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"}
    start, cpu_before = time.perf_counter(), cpu_of_children()
    process = subprocess.Popen(command, env=environment, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE)
    with ThreadPoolExecutor() as pool:
        peak = pool.submit(peak_memory, process)
        complaints = process.communicate()[1].decode()
        seconds = time.perf_counter() - start
    has_finding = process.returncode == 1 and not complaints  # the report was written all the same
    if process.returncode and not has_finding:
        raise ChildProcessError(f"{' '.join(command)}\n{complaints}")
    return Cost(seconds, cpu_of_children() - cpu_before, peak.result() / 1e9)


def cpu_of_children() -> float:
    times = os.times()
    return times.children_user + times.children_system


def peak_memory(process: subprocess.Popen) -> int:
    parent, peak = psutil.Process(process.pid), 0
    while process.returncode is None:
        with suppress(psutil.Error):
            family = [parent, *parent.children(recursive=True)]
            peak = max(peak, sum(each.memory_info().rss for each in family))
        time.sleep(0.1)
    return peak


def compare(name: str, work: Work, repeats: int) -> bool:
    runs = []
    try:
        for _ in range(repeats):
            runs.append((measure(work.ours), measure(work.theirs)))
            if sum(cost.seconds for cost in runs[-1]) > _LONG:
                break
    except ChildProcessError as failure:
        print(f"{name:<18}FAILED: {failure}", flush=True)
        return False
    ours, theirs = (Cost(*map(median, zip(*costs, strict=True))) for costs in zip(*runs, strict=True))
    most_memory = min(work.memory_ratio * theirs.gigabytes, work.gigabytes)
    is_met = ours.seconds <= work.time_ratio * theirs.seconds and ours.gigabytes <= most_memory
    print(
        f"{name:<18}{ours}  against {theirs}",
        f"{ours.seconds / theirs.seconds:6.3f}× (target {work.time_ratio}×){'' if is_met else '  MISSED'}",
        flush=True,
    )
    return is_met


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("works", nargs="*", help=", ".join([*SETS, *WORKS]))
    parser.add_argument("--repeats", type=int, default=3, help="with 0, only the tables are made")
    parser.add_argument("--folder", type=Path, help="where to keep the tables for next time")
    arguments = parser.parse_args()
    names = [name for given in arguments.works or SETS for name in SETS.get(given, [given])]
    if unknown := [name for name in names if name not in WORKS]:
        parser.error(f"no work is called {unknown[0]}")
    if arguments.folder:
        arguments.folder.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as scratch, chdir(arguments.folder or scratch):
        works = {name: WORKS[name]() for name in names}
        if not arguments.repeats:
            return 0
        warm_up = WORKS["small"]()
        measure(warm_up.ours), measure(warm_up.theirs)
        met = [compare(name, work, arguments.repeats) for name, work in works.items()]
    return int(not all(met))


if __name__ == "__main__":
    sys.exit(main())
