"""How often sound data and planted faults raise an alarm: `python benchmarks/simulation.py`.

x is uniform on 0 to 10 and y = 2x + noise of SD 2. The larger models add two more such predictors,
one with slope 1 and one with slope 0. The order is declared, so that every check runs.
The exit status is 1 if a figure misses its target.
"""

import argparse
import sys
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from functools import partial

import numpy as np
import pandas as pd
from scipy.signal import lfilter

from regreport.config import validate_config
from regreport.pipeline import analyse

FAULTS = {
    "bend": "curvature",
    "uneven spread": "unequal_variance",
    "AR(1) noise": "serial_correlation",
    "AR(1) noise, x in time order": "serial_correlation",
    "far row": "influential_row",
}


@dataclass(frozen=True)
class Setting:
    rows: int
    predictors: int
    fault: str = ""


def make_table(setting: Setting, seed: int) -> pd.DataFrame:
    rng = np.random.default_rng([seed, setting.rows, setting.predictors])
    x, u, v = rng.uniform(0, 10, (3, setting.rows))
    noise = rng.normal(0, 2, setting.rows)
    if setting.fault.startswith("AR(1)"):
        noise = lfilter([0.8], [1, -0.6], noise)
    if setting.fault.endswith("time order"):
        x.sort()
    if setting.fault == "bend":
        noise += 0.15 * (x - 5) ** 2
    if setting.fault == "uneven spread":
        noise *= (0.5 + 0.4 * x) / 2
    if setting.fault == "far row":
        x[0], noise[0] = 20, -30
    y = 2 * x + noise + (u if setting.predictors > 1 else 0)
    return pd.DataFrame({"y": y, "x": x, "u": u, "v": v, "time": np.arange(setting.rows)})


def trial(setting: Setting, seed: int) -> tuple[set[str], bool]:
    """The codes above a note, and whether the slope's interval covers 2."""
    formula = "y ~ x" if setting.predictors == 1 else "y ~ x + u + v"
    config = validate_config({"data": {"order_by": "time"}, "model": {"formula": formula}})
    results = analyse(config, make_table(setting, seed), draw=False)
    slope = results.coefficients[1]
    return {f.code for f in results.findings if f.level != "note"}, slope.ci_low <= 2 <= slope.ci_high


def figures(
    setting: Setting, trials: list[tuple[set[str], bool]]
) -> Iterator[tuple[str, float, float, float]]:
    """Each share, with the lowest and highest that is acceptable."""
    alarms, covered = zip(*trials, strict=True)
    if not setting.fault:
        yield "any warning", np.mean([bool(codes) for codes in alarms]), 0, 0.1
        yield "interval covers", np.mean(covered), 0.93, 0.97
        return
    code = FAULTS[setting.fault]
    yield code, np.mean([code in codes for codes in alarms]), 0.9, 1
    if code in ("unequal_variance", "serial_correlation"):
        yield "called curvature", np.mean(["curvature" in codes for codes in alarms]), 0, 0.1


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=1_000)
    runs = parser.parse_args().runs
    settings = [Setting(rows, predictors) for rows in (20, 200, 20_000) for predictors in (1, 3)]
    settings += [Setting(200, predictors, fault) for fault in FAULTS for predictors in (1, 3)]
    missed = False
    with ProcessPoolExecutor() as pool:
        for setting in settings:
            trials = list(pool.map(partial(trial, setting), range(runs), chunksize=25))
            for name, share, low, high in figures(setting, trials):
                missed |= (is_off := not low <= share <= high)
                label = f"{setting.fault or 'sound'}, {setting.rows:,} rows, {setting.predictors} predictors"
                print(f"{label:<56}{name:<20}{share:7.1%}{'  MISSED' * is_off}", flush=True)
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
