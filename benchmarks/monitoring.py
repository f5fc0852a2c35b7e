"""How soon a watched model's drift is flagged, and how often in vain: `python benchmarks/monitoring.py`.

A series is a first run on 100 rows, then runs that each add one row and take the last as their baseline.
It also times `history` over 1,000 runs. The exit status is 1 if a figure misses its target.
"""

import argparse
import json
import subprocess
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from datetime import date, timedelta
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd
from scipy.signal import lfilter

import regreport

FIRST_ROWS, HISTORY_RUNS = 100, 1_000
CONFIG = {"data": {"order_by": "period"}, "model": {"formula": "y ~ x"}, "baseline": "previous"}


@dataclass(frozen=True)
class Setting:
    name: str
    shift: float  # in residual SDs, from the first added row on
    runs: int
    correlation: float = 0
    target: tuple[float, float] = (0, 1)  # for the share of series that are flagged


SETTINGS = (
    Setting("Stable", 0, 12, target=(0, 0.1)),
    Setting("A lasting shift of 2.5 SDs", 2.5, 4, target=(0.9, 1)),
    Setting("A lasting shift of 1 SD", 1, 12),
    Setting("Stable, with AR(1) noise of 0.6", 0, 12, correlation=0.6),
)


def draw(setting: Setting, seed: int) -> pd.DataFrame:
    rng, rows = np.random.default_rng(seed), FIRST_ROWS + setting.runs
    shocks = rng.normal(size=rows + 100) * np.sqrt(1 - setting.correlation**2)
    noise = lfilter([1], [1, -setting.correlation], shocks)[100:]
    period, x = np.arange(rows), rng.uniform(0, 10, rows)
    return pd.DataFrame({"period": period, "x": x, "y": x + noise + setting.shift * (period >= FIRST_ROWS)})


def is_flagged(setting: Setting, seed: int) -> bool:
    table = draw(setting, seed)
    with TemporaryDirectory() as folder:
        for rows in range(FIRST_ROWS, len(table) + 1):
            results = regreport.run(CONFIG, table[:rows], out=folder, formats=["json"])
            if any(finding.code == "drift" for finding in results.findings):
                return True
    return False


def history_seconds() -> float:
    """Of the whole command, over copies of one run with other dates."""
    with TemporaryDirectory() as name:
        stored = regreport.run(CONFIG, draw(SETTINGS[0], 0), out=name, formats=["json"]).to_dict()
        for number in range(1, HISTORY_RUNS):
            folder = Path(name) / str(date(2020, 1, 1) + timedelta(number))
            stored["provenance"]["run_time"] = f"{folder.name}T06:00:00Z"
            folder.mkdir()
            (folder / "results.json").write_text(json.dumps(stored, indent=1))
        start = time.perf_counter()
        subprocess.run([sys.executable, "-m", "regreport", "history", name, "--quiet"], check=True)
        return time.perf_counter() - start


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--series", type=int, default=400)
    parser.add_argument("--processes", type=int)
    arguments = parser.parse_args()
    print(f"history over {HISTORY_RUNS:,} runs: {history_seconds():.1f} s", flush=True)
    missed = False
    with ProcessPoolExecutor(arguments.processes) as pool:
        for setting in SETTINGS:
            share = np.mean(
                list(pool.map(partial(is_flagged, setting), range(arguments.series), chunksize=10))
            )
            is_met = setting.target[0] <= share <= setting.target[1]
            missed |= not is_met
            figure = f"flagged within {setting.runs} runs {share:.1%}"
            print(f"{setting.name:<36}{figure}{'' if is_met else ' MISSED'}", flush=True)
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
