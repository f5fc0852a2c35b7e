"""Time regreport: `python benchmarks/speed.py [--repeats N] [--folder DIR] [targets | features | WORK ...]`.

Whole processes are run in turn after a warm-up that compiles their bytecode, and medians are printed.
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

import psutil
from works import FEATURES, TARGETS, WORKS, Command, Work

SETS = {"targets": TARGETS, "features": FEATURES}
_LONG = 60  # seconds; a comparison that takes longer is not repeated


def measure(command: Command) -> tuple[float, float]:
    """Seconds and gigabytes."""
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"}
    start = time.perf_counter()
    process = subprocess.Popen(command, env=environment, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE)
    with ThreadPoolExecutor() as pool:
        peak = pool.submit(peak_memory, process)
        complaints = process.communicate()[1].decode()
        seconds = time.perf_counter() - start
    has_finding = process.returncode == 1 and not complaints  # the report was written all the same
    if process.returncode and not has_finding:
        raise ChildProcessError(f"{' '.join(command)}\n{complaints}")
    return seconds, peak.result() / 1e9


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
            ours, theirs = measure(work.ours), measure(work.theirs)
            runs.append((*ours, *theirs))
            if ours[0] + theirs[0] > _LONG:
                break
    except ChildProcessError as failure:
        print(f"{name:<16}FAILED: {failure}", flush=True)
        return False
    seconds, memory, their_seconds, their_memory = map(median, zip(*runs, strict=True))
    most_memory = min(work.memory_ratio * their_memory, work.gigabytes)
    is_met = seconds <= work.time_ratio * their_seconds and memory <= most_memory
    print(
        f"{name:<16}{seconds:7.2f} s {memory:5.2f} GB  against {their_seconds:7.2f} s {their_memory:5.2f} GB",
        f"{seconds / their_seconds:6.3f}× (target {work.time_ratio}×){'' if is_met else '  MISSED'}",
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
