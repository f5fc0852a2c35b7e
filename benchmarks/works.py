"""What the benchmark times: regreport against a peer, and each feature against itself at a tenth the size."""

import json
import math
import os
import shutil
import subprocess
import sys
import zlib
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from inputs import amounts, labelled_table, monthly_sales, orders, panel, rollout, survey, table

HERE = Path(__file__).resolve().parent
FORMULA = "y ~ x1 + x2 + x3 + x4 + x5 + x6 + x7 + x8 + region"
SALES = "sales ~ price + reach + channel"
PAY = "y ~ x1 + x2 + x3 | worker + firm + year"
REGREPORT = [sys.executable, "-m", "regreport"]
JSON = ("--format", "json")

Command = list[str]


@dataclass(frozen=True)
class Work:
    ours: Command
    theirs: Command
    time_ratio: float
    memory_ratio: float = math.inf
    gigabytes: float = math.inf


def config(
    path: str | None, formula: str, data: dict | None = None, model: dict | None = None, **more: Any
) -> str:
    source = {"path": path} if path else {}
    text = json.dumps({"data": source | (data or {}), "model": {"formula": formula, **(model or {})}, **more})
    file = Path(f"config-{zlib.crc32(text.encode())}.yaml")
    file.write_text(text)
    return file.name


def run(path: str | None, *flags: str, formula: str = FORMULA, **settings: Any) -> Command:
    return [*REGREPORT, "run", config(path, formula, **settings), "--quiet", *flags]


def script(path: str, name: str = "statsmodels_report.py") -> Command:
    return [sys.executable, str(HERE / name), path, FORMULA, "script_report"]


def against_script(path: str, *flags: str, **targets: float) -> Work:
    return Work(run(path, *flags), script(path), **targets)


def many_levels() -> Work:
    path = labelled_table(100_000, "region", 300)
    return Work(run(path, *JSON), script(path, "statsmodels_fit.py"), 1)


def on_panel(rows: int, is_hard: bool) -> Command:
    clustered = {"covariance": "cluster", "cluster": "worker"}
    return run(panel(rows, is_hard), *JSON, formula=PAY, model=clustered)


def fixed_effects(is_hard: bool) -> Work:
    python = os.environ.get("PYFIXEST_PYTHON", sys.executable)
    peer = [python, str(HERE / "pyfixest_fit.py"), panel(10**6, is_hard), PAY, "lsmr" if is_hard else "map"]
    return Work(on_panel(10**6, is_hard), peer, 0.6)


def large_panel(is_hard: bool) -> Work:
    return Work(on_panel(5 * 10**6, is_hard), on_panel(10**6, is_hard), 5, gigabytes=1.5)


def init(path: str) -> Command:
    forget = "pathlib.Path(sys.argv[2]).with_suffix('.yaml').unlink(True)"
    code = f"import sys, pathlib, regreport.cli; {forget}; regreport.cli.main()"
    return [sys.executable, "-c", code, "init", path]


def spelt(command: Callable[[str], Command]) -> Work:
    return Work(command(amounts(is_spelt=True)), command(amounts(is_spelt=False)), 3)


def parquet(rows: int) -> Command:
    return run(table(rows, "parquet"))


TARGETS: dict[str, Callable[[], Work]] = {
    "small": lambda: against_script(table(200), time_ratio=0.5),
    "json": lambda: against_script(table(200), *JSON, time_ratio=0.2),
    "million": lambda: against_script(table(10**6), time_ratio=0.11, memory_ratio=0.4),
    "ten-million": lambda: against_script(table(10**7, "parquet"), time_ratio=0.033, gigabytes=0.8),
    "flat-memory": lambda: Work(parquet(10**7), parquet(2 * 10**6), 5, memory_ratio=1.25, gigabytes=0.8),
    "hundred-million": lambda: Work(parquet(10**8), parquet(10**7), 11, gigabytes=1),
    "groups": lambda: Work(run(labelled_table(10_000, "site", 50), by="site"), run(table(200)), 15),
    "levels": many_levels,
    "effects-easy": partial(fixed_effects, is_hard=False),
    "effects-hard": partial(fixed_effects, is_hard=True),
    "panel-easy": partial(large_panel, is_hard=False),
    "panel-hard": partial(large_panel, is_hard=True),
    "spelt": lambda: spelt(lambda path: run(path, *JSON, formula="y ~ x + at")),
    "spelt-init": lambda: spelt(init),
}


def fit(rows: int, suffix: str = "parquet", formula: str = SALES, **settings: Any) -> Command:
    return run(orders(rows, suffix), *JSON, formula=formula, **settings)


def query(rows: int) -> Command:
    variable = f"BENCHMARK_DATABASE_{rows}"
    os.environ[variable] = f"sqlite:///{Path(orders(rows, 'sqlite')).absolute()}"
    return run(
        None, *JSON, formula=SALES, data={"sql": {"url_env": variable, "query": "select * from orders"}}
    )


def report(rows: int, seed: int, formats: str = "json") -> str:
    """The folder of a finished run."""
    folder = f"report-{rows}-{seed}-{formats}"
    if not Path(folder).exists():
        line = run(orders(rows, seed=seed), "--format", formats, "--out", folder, formula=SALES)
        subprocess.run(line, check=False)
    return folder


def wide_results(levels: int, formula: str) -> str:
    folder = f"report-{levels}-levels-{len(formula)}"
    if not Path(folder).exists():
        line = run(labelled_table(10_000, "region", levels), *JSON, "--out", folder, formula=formula)
        subprocess.run(line, check=False)
    return f"{folder}/results.json"


def history(runs: int) -> Command:
    folder = Path(f"history-{runs}")
    for number in range(0 if folder.exists() else runs):
        shutil.copytree(report(1_000, seed=number % 2), folder / f"{number:04}")
        file = folder / f"{number:04}" / "results.json"
        results = json.loads(file.read_text())
        results["provenance"]["run_time"] = f"{2000 + number // 12}-{1 + number % 12:02}-01T06:00:00Z"
        file.write_text(json.dumps(results))
    return [*REGREPORT, "history", str(folder), "--quiet", "--out", f"{folder}-charts"]


def python_loop(calls: int) -> Command:
    code = (
        f"import pandas, regreport\nrows = pandas.read_parquet('{orders(1_000)}')\n"
        f"for seed in range({calls}):\n"
        f"    regreport.run({{'model': {{'formula': '{SALES}'}}}}, rows.sample(200, random_state=seed))"
    )
    return [sys.executable, "-c", code]


def estimator(name: str, rows: int) -> Command:
    if name in ("HAC", "AR"):
        return fit(rows, model={"covariance": name}, data={"order_by": "serial"})
    clusters = {"cluster": "shop"} if name in ("cluster", "CR2", "CR3") else {}
    return fit(rows, model={"covariance": name, **clusters})


def summed(prefix: str, count: int, joint: str = " + ") -> str:
    return joint.join(f"{prefix}{number}" for number in range(count))


def on_survey(formula: str, rows: int, **settings: Any) -> Command:
    return run(survey(rows), *JSON, formula=formula, **settings)


def forecasts(shops: int) -> Command:
    settings = {"data": {"order_by": "day"}, "predict": {"periods": 12}, "by": "shop"}
    return run(monthly_sales(shops), *JSON, formula="log(sales) ~ day + month(day)", **settings)


ROWS = 100_000
# Each with its usual size: rows, unless a comment says otherwise.
FEATURES: dict[str, tuple[Callable[[int], Command], int]] = {
    **{each: (partial(fit, suffix=each), ROWS) for each in ("parquet", "csv", "csv.gz", "arrow", "folder")},
    "xlsx": (partial(fit, suffix="xlsx"), 10_000),
    "dta": (partial(fit, suffix="dta"), ROWS),
    "sql": (query, ROWS),
    **{each: (partial(estimator, each), ROWS) for each in ("HC3", "cluster", "CR2", "CR3", "HAC", "AR")},
    "two-way": (partial(fit, model={"covariance": "cluster", "cluster": ["shop", "day"]}), ROWS),
    "weights": (partial(fit, model={"weights": "weight", "weights_are": "sampling"}), ROWS),
    "frequencies": (partial(fit, model={"weights": "weight", "weights_are": "frequency"}), ROWS),
    "focus": (partial(fit, formula="sales ~ price + reach", model={"focus": "price"}), ROWS),
    "interactions": (partial(fit, formula="sales ~ log(price) * channel + reach + I(reach**2)"), ROWS),
    "absorbed": (partial(fit, formula=f"{SALES} | shop + day"), ROWS),
    "staggered": (
        lambda rows: run(
            rollout(rows), *JSON, formula="y ~ treated + x | store + year", model={"focus": "treated"}
        ),
        ROWS,
    ),
    "lags": (partial(fit, formula="sales ~ lag(price, 0:2)", data={"order_by": "day", "unit": "shop"}), ROWS),
    "splines": (partial(fit, formula="sales ~ ns(price, 4) + ns(reach, 4)"), ROWS),
    "coefficients": (lambda levels: run(labelled_table(20_000, "region", levels), *JSON), 50),  # levels
    "predict": (lambda rows: fit(1_000, predict={"path": orders(rows, "csv")}), ROWS),
    "by": (lambda groups: run(labelled_table(200 * groups, "site", groups), *JSON, by="site"), 5),  # groups
    "unused": (partial(on_survey, "y0 ~ x0"), 10_000),
    "drivers": (partial(on_survey, f"y0 ~ {summed('x', 30)}"), 10_000),
    "validation": (
        partial(on_survey, f"y0 ~ {summed('x', 8)}", goal="predict", data={"unit": "team"}),
        10_000,
    ),
    "outcomes": (partial(on_survey, f"c({summed('y', 20, ', ')}) ~ arm", model={"randomized": True}), 10_000),
    "forecasts": (forecasts, 5),  # shops
    "what-if": (partial(fit, model={"what_if": [{"name": "Rise", "set": {"price": "price * 1.05"}}]}), ROWS),
    "docx": (lambda levels: run(labelled_table(2_000, "region", levels), "--format", "docx"), 5),  # levels
    "baseline": (lambda rows: [*fit(rows), "--baseline", f"{report(rows, 2)}/results.json"], ROWS),
    "verify": (
        lambda rows: [*REGREPORT, "verify", f"{report(rows, 1, 'pdf')}/report.pdf", "--data", orders(rows)],
        ROWS,
    ),
    "diff": (  # levels
        lambda levels: [
            *REGREPORT,
            "diff",
            *(wide_results(levels, each) for each in (FORMULA, "y ~ region")),
        ],
        20,
    ),
    "history": (history, 12),  # runs
    "init": (lambda rows: init(orders(rows, "csv")), ROWS),
    "python": (python_loop, 5),  # calls
}


def from_python(command: Callable[[int], Command], size: int) -> Command:
    """The same run through `regreport.run`, with its table as a DataFrame."""
    *_, file, _quiet, _format, formats = command(size)
    path = json.loads(Path(file).read_text())["data"]["path"]
    rows = f"pandas.read_{Path(path).suffix[1:]}('{path}')"
    code = f"import pandas, regreport; regreport.run('{file}', {rows}, formats=['{formats}'])"
    return [sys.executable, "-c", code]


CALLS = {
    f"{name}-call": (partial(from_python, FEATURES[name][0]), FEATURES[name][1])
    for name in ("unused", "staggered", "drivers", "validation", "forecasts", "outcomes", "what-if", "docx")
}


def tenfold(command: Callable[[int], Command], usual: int) -> Work:
    return Work(command(10 * usual), command(usual), 10)


WORKS = TARGETS | {name: partial(tenfold, *feature) for name, feature in (FEATURES | CALLS).items()}
