"""Shortcuts that many tests share."""

import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd

import regreport

ROOT = Path(__file__).parent.parent
DELIVERY = {"distance": [100, 200, 300, 400, 500], "time": [28, 56, 76, 142, 198]}


def fit(table, formula, model=None, **settings):
    config = {"model": {"formula": formula, **(model or {})}, **settings}
    return regreport.run(config, pd.DataFrame(table))


def written(formats, table, formula, model=None, **settings):
    """The files of that run, as bytes by name."""
    with TemporaryDirectory() as folder:
        results = fit(table, formula, model, output={"dir": folder, "formats": formats}, **settings)
        return {path.name: path.read_bytes() for path in results.files}


def survey(rows=120, seed=1):
    """Made-up data with numbers, categories, weights, clusters and a time order."""
    rng = np.random.default_rng(seed)
    table = pd.DataFrame(
        {
            "x": rng.uniform(1, 10, rows),
            "z": rng.normal(5, 2, rows),
            "g": rng.choice(["a", "b", "c"], rows),
            "h": rng.choice(["no", "yes"], rows),
            "w": rng.uniform(0.5, 3, rows),
            "firm": rng.integers(25, size=rows),
            "t": rng.permutation(rows),
        }
    )
    signal = 2 + 0.2 * table.x - 0.012 * table.x**2 + 0.05 * table.z + 0.06 * table.x * (table.g == "b")
    return table.assign(y=np.exp(signal + rng.normal(0, 0.1 + 0.02 * table.x)))


def column(records, field):
    return [getattr(record, field) for record in records]


def codes(results, *levels):
    return {
        finding.code for finding in results.findings if finding.level in (levels or ("warning", "serious"))
    }


def command(*arguments, cwd, **options):
    line = [sys.executable, "-m", "regreport", *map(str, arguments)]
    return subprocess.run(line, cwd=cwd, capture_output=True, encoding="utf-8", check=False, **options)
