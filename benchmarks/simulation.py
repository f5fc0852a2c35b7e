"""How the default settings judge made-up data whose truth is known: `python benchmarks/simulation.py`.

Each run is given a table and a formula, and a lag also its unit and time. The exit status is 1 if a figure
misses its target.
"""

import argparse
import re
import sys
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, field
from functools import partial

import numpy as np
import pandas as pd
from scipy.signal import lfilter

from regreport.config import validate_config
from regreport.pipeline import analyse

Rng = np.random.Generator
TRUE_SLOPE = 5  # true standard errors
MOST_FALSE_CLAIMS, LEAST_POWER = 0.10, 0.85
MOST_WARNED, MOST_FAILED, LEAST_FOUND = 0.10, 0.01, 0.9
MOST_SILENTLY_WRONG = 0.12


@dataclass(frozen=True)
class Draw:
    """A table in which x has no effect on y, unless `truth` says so."""

    x: np.ndarray
    y: np.ndarray
    others: dict[str, np.ndarray] = field(default_factory=dict)
    formula: str = "y ~ x"
    truth: float = 0
    data: dict[str, str] = field(default_factory=dict)  # keys of the config

    @property
    def slope(self) -> float:
        others = list(self.others.values()) if self.formula == "y ~ ." else []
        columns = np.column_stack([self.x, np.ones(len(self.x)), *others])
        return float(np.linalg.lstsq(columns, self.y)[0][0])


def autoregression(rng: Rng, rows: int, correlation: float) -> np.ndarray:
    return lfilter([1], [1, -correlation], rng.normal(size=rows + 100))[100:]


def months(rows: int) -> dict[str, np.ndarray]:
    return {"date": (np.datetime64("2010-01") + np.arange(rows)).astype("datetime64[s]")}


def clean(rng: Rng, rows: int) -> Draw:
    """With a date and a grouping that mean nothing, so that every check runs."""
    sites = rng.permutation(np.arange(rows) % 10)
    return Draw(rng.normal(size=rows), rng.normal(size=rows), {"site": sites, **months(rows)})


def spread_with_x(rng: Rng, rows: int = 100) -> Draw:
    x = rng.lognormal(size=rows)
    return Draw(x, x * rng.normal(size=rows))


def small_noisy_group(rng: Rng, few: int = 10, many: int = 50, ratio: float = 2) -> Draw:
    x = np.repeat([1, 0], [few, many])
    return Draw(x, rng.normal(size=len(x)) * np.where(x, ratio, 1))


def grouped(rng: Rng, sizes: list[int], correlation: float = 0.3, treated: int = 0) -> Draw:
    """x is the same for all rows of a group."""
    groups = np.repeat(np.arange(len(sizes)), sizes)
    x = (groups < treated) * 1.0 if treated else rng.normal(size=len(sizes))[groups]
    shared, own = rng.normal(size=len(sizes))[groups], rng.normal(size=len(groups))
    return Draw(x, correlation**0.5 * shared + (1 - correlation) ** 0.5 * own, {"g": groups})


def trend(rng: Rng, rows: int = 60, correlation: float = 0.7) -> Draw:
    return Draw(np.arange(rows), autoregression(rng, rows, correlation), months(rows))


def two_series(rng: Rng, correlation: float, rows: int = 100) -> Draw:
    return Draw(*(autoregression(rng, rows, correlation) for _ in range(2)), months(rows))


def many_predictors(rng: Rng, rows: int = 100, count: int = 20) -> Draw:
    x, y, *others = rng.normal(size=(count + 1, rows))
    return Draw(x, y, {f"z{place}": values for place, values in enumerate(others)}, "y ~ .")


def planted(rng: Rng, fault: str, rows: int = 120) -> Draw:
    x, y, time = rng.uniform(0, 10, rows), rng.normal(0, 2, rows), np.arange(rows)
    if fault == "curvature":
        y += 0.2 * (x - 5) ** 2
    elif fault == "influential_row":
        x[50], y[50] = 20, -30
    elif fault == "outlier_group":
        x[10::25], y[10::25] = rng.normal(20, 0.5, 5), y[10::25] - 30
    elif fault == "structural_break":
        x, y = time, y + 5 * (time >= 40)
    elif fault == "seasonality":
        y += 3 * np.sin(2 * np.pi * time / 12)
    elif fault == "shared_trend":
        x, y = x + 0.2 * time, y + 0.1 * time
    return Draw(x, y, months(rows))


def staggered(rng: Rng, states: int = 30, years: int = 12) -> Draw:
    """A fifth of the states never adopt, and the effect grows with each year since adoption."""
    state, year = np.divmod(np.arange(states * years), years)
    adopted = np.where(np.arange(states) < states // 5, years, rng.integers(2, years - 1, states))[state]
    x, effect = (year >= adopted) * 1.0, 0.5 * np.maximum(year - adopted + 1, 0)
    noise = np.concatenate([autoregression(rng, years, 0.4) for _ in range(states)])
    y = rng.normal(size=states)[state] + rng.normal(size=years)[year] + effect + noise
    panel = {"state": state, "year": 2000 + year}
    return Draw(x, y, panel, "y ~ x | state + year", truth=float(effect[x == 1].mean()))


def short_panel(rng: Rng, firms: int = 80, years: int = 5) -> Draw:
    firm, year = np.divmod(np.arange(firms * years), years)
    y = rng.normal(size=firms)[firm] + rng.normal(size=len(firm))
    panel, keys = {"firm": firm, "year": 2000 + year}, {"unit": "firm", "order_by": "year"}
    return Draw(rng.normal(size=len(y)), y, panel, "y ~ lag(y) | firm", data=keys)


def loss_in_one_arm(rng: Rng, rows: int = 300) -> Draw:
    """The lower a treated row's outcome, the likelier that it is missing."""
    x, y = rng.permutation(np.arange(rows) % 2), rng.normal(size=rows)
    is_lost = np.where(x, y + 0.5 * rng.normal(size=rows) < -0.7, rng.random(rows) < 0.04)
    return Draw(x, np.where(is_lost, np.nan, y))


def two_schools_against_two(rng: Rng) -> Draw:
    draw = grouped(rng, [50] * 4, correlation=0.2, treated=2)
    return Draw(draw.x, draw.y, {"school": np.array(["Ash", "Birch", "Cedar", "Elm"])[draw.others["g"]]})


def on_a_map(rng: Rng, rows: int = 200, reach: float = 0.25) -> Draw:
    places = rng.random((rows, 2))
    distances = np.linalg.norm(places[:, None] - places, axis=2)
    x, y = (
        np.linalg.cholesky(np.exp(-distances / reach) + 0.3 * np.eye(rows)) @ rng.normal(size=(rows, 2))
    ).T
    return Draw(x, y, {"latitude": 48 + 3 * places[:, 0], "longitude": 9 + 4 * places[:, 1]})


def unused_confounder(rng: Rng, rows: int = 300) -> Draw:
    age, *noise = rng.normal(size=(3, rows))
    return Draw(0.7 * age + noise[0], 0.8 * age + noise[1], {"age": np.round(45 + 12 * age)})


def unused_exposure(rng: Rng, rows: int = 150) -> Draw:
    """Two counts that both grow with the size of the town."""
    population = np.round(rng.lognormal(9.5, 0.6, rows))
    x, y = (rng.poisson(population * rate * rng.lognormal(0, 0.25, rows)) for rate in (1e-3, 3e-3))
    return Draw(x, y, {"population": population})


def sorted_trial(rng: Rng, rows: int = 200) -> Draw:
    """Sorted by arm and then by age, which the outcome depends on but the formula leaves out."""
    x, age = rng.permutation(np.arange(rows) % 2), rng.integers(20, 80, rows)
    order = np.lexsort([age, x])
    return Draw(x[order], (0.05 * age + rng.normal(size=rows))[order], {"age": age[order]})


def rare_events(rng: Rng, rows: int = 1_500) -> Draw:
    x = rng.permutation(np.arange(rows) % 2)
    return Draw(x, (rng.random(rows) < 0.02 + 0.02 * x) * 1.0, truth=0.02)


def harmless_columns(rng: Rng, rows: int = 150) -> Draw:
    numbers = {f"measure_{place}": rng.normal(size=rows) for place in range(12)}
    labels = {f"kind_{count}": rng.choice(list("abcdefghijkl")[:count], rows) for count in range(2, 10)}
    return Draw(rng.normal(size=rows), rng.normal(size=rows), numbers | labels)


@dataclass(frozen=True)
class Setting:
    name: str
    draw: Callable[[Rng], Draw]
    least_power: float | None = LEAST_POWER  # None if a real slope cannot be told from none
    is_clean: bool = False
    fault: str = ""  # the code of the warning that it should raise
    is_trap: bool = False  # the plain reading is wrong
    is_decoy: bool = False  # it looks faulty, and is sound


FAULTS = ("curvature", "influential_row", "outlier_group", "structural_break", "seasonality", "shared_trend")
SETTINGS = [
    Setting("Clean, 20 rows", partial(clean, rows=20), is_clean=True),
    Setting("Clean, 200 rows", partial(clean, rows=200), is_clean=True),
    Setting("SD proportional to a lognormal x, 100 rows", spread_with_x),
    Setting("10 rows against 50, with twice the SD", small_noisy_group),
    Setting("20 groups of 20", partial(grouped, sizes=[20] * 20)),
    Setting("2 of 30 groups of 10 treated", partial(grouped, sizes=[10] * 30, treated=2), least_power=None),
    Setting(
        "One of 20 groups has half the rows", partial(grouped, sizes=[190] + [10] * 19), least_power=None
    ),
    Setting("A trend with AR(0.7) noise, 60 months", trend, least_power=0.7),
    Setting("x and y both AR(0.7), 100 months", partial(two_series, correlation=0.7)),
    Setting("Two random walks, 100 months", partial(two_series, correlation=1), least_power=None),
    Setting("20 predictors and no focus, 100 rows", many_predictors),
    *(Setting(f"Planted {fault}", partial(planted, fault=fault), fault=fault) for fault in FAULTS),
    Setting("Staggered adoption with growing effects", staggered, is_trap=True),
    *(
        Setting(
            f"A random walk on time, {rows} months", partial(trend, rows=rows, correlation=1), is_trap=True
        )
        for rows in (30, 60, 120)
    ),
    Setting("A lagged response in five periods", short_panel, is_trap=True),
    Setting("Loss in one arm", loss_in_one_arm, is_trap=True),
    Setting("Two schools against two", two_schools_against_two, is_trap=True),
    Setting("Rows on a map", on_a_map, is_trap=True),
    Setting("An unused confounder", unused_confounder, is_trap=True),
    Setting("An unused exposure", unused_exposure, is_trap=True),
    Setting("A sorted trial", sorted_trial, is_decoy=True),
    Setting("Rare events", rare_events, is_decoy=True),
    Setting("Twenty harmless columns", harmless_columns, is_decoy=True),
]


@dataclass(frozen=True)
class Verdict:
    is_clear: bool
    variable: str
    warnings: set[str]
    fails: bool
    is_wrong: bool  # the interval misses the truth
    is_alarmed: bool


def judge(setting: Setting, slope: float, seed: int) -> Verdict:
    draw = setting.draw(np.random.default_rng(seed))
    table = pd.DataFrame({"y": draw.y + slope * draw.x, "x": draw.x, **draw.others})
    config = validate_config({"data": draw.data, "model": {"formula": draw.formula}})
    results = analyse(config, table, draw=False)
    warnings = {finding.code for finding in results.findings if finding.level != "note"}
    fails = any(finding.level == "serious" for finding in results.findings)
    answer = results.answer
    is_wrong = answer.ci_low is not None and not answer.ci_low <= draw.truth + slope <= answer.ci_high
    is_alarmed = bool(warnings) or answer.status in ("fragile", "unreliable")
    return Verdict(answer.status == "clear", answer.variable, warnings, fails, is_wrong, is_alarmed)


def with_real_slope(setting: Setting, runs: int, mapper: Callable) -> list[Verdict]:
    standard_error = np.std([setting.draw(np.random.default_rng(seed)).slope for seed in range(2_000)])
    return list(mapper(partial(judge, setting, TRUE_SLOPE * standard_error), range(runs)))


def figures(setting: Setting, runs: int, mapper: Callable) -> Iterator[tuple[str, float, bool]]:
    """Each share, and whether it meets its target."""
    null = list(mapper(partial(judge, setting, 0), range(runs // 5 if setting.fault else runs)))
    if setting.fault:
        found = np.mean([setting.fault in each.warnings for each in null])
        yield "found", found, found >= LEAST_FOUND
        miscalled = np.mean(["curvature" in each.warnings - {setting.fault} for each in null])
        yield "called curvature", miscalled, miscalled <= MOST_WARNED
        return
    if setting.is_trap:
        misled = np.mean([each.is_clear and each.is_wrong and not each.warnings for each in null])
        yield "clear, wrong and unwarned", misled, misled <= MOST_SILENTLY_WRONG
        return
    if setting.is_decoy:
        real = [] if setting.draw is rare_events else with_real_slope(setting, runs, mapper)
        alarmed = max(
            np.mean([each.is_alarmed for each in verdicts]) for verdicts in (null, real) if verdicts
        )
        yield "alarmed", alarmed, alarmed <= MOST_WARNED
        return
    claimed = np.mean([each.is_clear for each in null])
    yield "no slope: clear", claimed, claimed <= MOST_FALSE_CLAIMS
    if setting.least_power is None:
        return
    real = with_real_slope(setting, runs, mapper)
    power = np.mean([each.is_clear and each.variable == "x" for each in real])
    yield "real slope: clear", power, power >= setting.least_power
    warned = np.mean([bool(each.warnings) for each in null + real])
    yield "warned", warned, warned <= MOST_WARNED or not setting.is_clean
    failed = np.mean([each.fails for each in null + real])
    yield "exit 1", failed, failed <= MOST_FAILED or not setting.is_clean


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=1_000, help="a fifth as many for a planted fault")
    parser.add_argument("--only", default="", help="a pattern that the settings' names must match")
    parser.add_argument("--processes", type=int)
    arguments = parser.parse_args()
    missed = False
    with ProcessPoolExecutor(arguments.processes) as pool:
        for setting in (each for each in SETTINGS if re.search(arguments.only, each.name)):
            cells = []
            for name, share, is_met in figures(setting, arguments.runs, partial(pool.map, chunksize=25)):
                missed |= not is_met
                cells.append(f"{name} {share:.1%}{'' if is_met else ' MISSED'}")
            print(f"{setting.name:<46}{'; '.join(cells)}", flush=True)
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
