"""How soon a watched model's drift is flagged, and how often in vain: `python benchmarks/monitoring.py`.

A series is a first run on 100 rows, then runs that each add rows and take the last as their baseline.
It also times `history` over 1,000 runs. The exit status is 1 if a figure misses its target.
"""

import argparse
import json
import os
import subprocess
import sys
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, replace
from datetime import date, timedelta
from functools import cache, partial
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd
from scipy.signal import lfilter

import regreport
from regreport.analysis.assembly import Agenda, Inputs
from regreport.analysis.estimates import fit_statistics
from regreport.checks.auto import choose_estimator
from regreport.checks.structure import detect_structure
from regreport.config import validate_config
from regreport.contrasts.coefficients import coefficient_records
from regreport.engine.tasks import start
from regreport.features.changes.baseline import Baseline
from regreport.features.drift.scoring import monitor, start_watch
from regreport.model.sample import settle
from regreport.model.study import Study, make_study
from regreport.pipeline import analyse
from regreport.pipeline.job import Job
from regreport.pipeline.stages import read
from regreport.reading.table import Batches
from regreport.results.root import Results

FIRST_ROWS, HISTORY_RUNS = 100, 1_000
CONFIG = {"data": {"order_by": "period"}, "model": {"formula": "y ~ x"}}


@dataclass(frozen=True)
class Setting:
    name: str
    shift: float  # in residual SDs, from the first added row on
    runs: int
    correlation: float = 0
    target: tuple[float, float] = (0, 1)  # for the share of series that are flagged
    rows_each: int = 1


SETTINGS = (
    Setting("Stable", 0, 12, target=(0, 0.1)),
    Setting("A lasting shift of 2.5 SDs", 2.5, 4, target=(0.9, 1)),
    Setting("A lasting shift of 1 SD", 1, 12),
    Setting("Stable, with AR(1) noise of 0.6", 0, 12, correlation=0.6, target=(0, 0.1)),
    Setting("The same, seven rows a run", 0, 12, correlation=0.6, target=(0, 0.1), rows_each=7),
    Setting("Stable, with AR(1) noise of 0.9", 0, 12, correlation=0.9),
    Setting("2.5 SDs under AR(1) noise of 0.6", 2.5, 8, correlation=0.6),
)


def draw(setting: Setting, seed: int) -> pd.DataFrame:
    rng, rows = np.random.default_rng(seed), FIRST_ROWS + setting.runs * setting.rows_each
    shocks = rng.normal(size=rows + 100) * np.sqrt(1 - setting.correlation**2)
    noise = lfilter([1], [1, -setting.correlation], shocks)[100:]
    period, x = np.arange(rows), rng.uniform(0, 10, rows)
    return pd.DataFrame({"period": period, "x": x, "y": x + noise + setting.shift * (period >= FIRST_ROWS)})


@cache
def any_results() -> Results:
    return analyse(validate_config(CONFIG), draw(SETTINGS[0], 0), draw=False)


def fitted(inputs: Inputs, rows: int) -> tuple[Study, Results]:
    """The steps of a run that drift depends on. The other checks would take ten times as long."""
    plan = inputs.plan
    sample = start(settle(plan, Batches.of(inputs.batches.whole().take(slice(rows))))).result()
    study = start(make_study(plan.formula, plan, sample)).result()
    agenda = start(Agenda.of(study)).result()
    choice = start(choose_estimator(start(detect_structure(study, agenda.questions)).result()))
    study = replace(study, estimator=choice.result().estimator)
    study.inferred.result()
    results = replace(
        any_results(),
        coefficients=coefficient_records(study.names, study.classical.coefficients, 0.05),
        fit=fit_statistics(study),
        findings=[],
        watch=start(start_watch(study, choice)).result(),
    )
    return study, results


def is_flagged(setting: Setting, seed: int) -> bool:
    inputs, _ = read(Job(validate_config(CONFIG), draw(setting, seed)))
    _, previous = fitted(inputs, FIRST_ROWS)
    for added in range(1, setting.runs + 1):
        study, results = fitted(inputs, FIRST_ROWS + added * setting.rows_each)
        found = start(monitor(study, results, Baseline(previous), None)).result()
        if found.finding:
            return True
        previous = replace(results, watch=found.watch)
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
        before = os.times()
        subprocess.run([sys.executable, "-m", "regreport", "history", name, "--quiet"], check=True)
        after = os.times()
        return after.children_user + after.children_system - before.children_user - before.children_system


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--series", type=int, default=200)
    parser.add_argument("--processes", type=int)
    arguments = parser.parse_args()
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
    print(f"history over {HISTORY_RUNS:,} runs: {history_seconds():.1f} s of CPU time")
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
