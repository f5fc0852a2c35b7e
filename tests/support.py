"""Shortcuts that many tests share."""

import gc
import io
import json
import subprocess
import sys
from collections import namedtuple
from contextlib import chdir, redirect_stderr, redirect_stdout
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

import numpy as np
import pandas as pd
from internals import cli

import regreport

ROOT = Path(__file__).parent.parent
DELIVERY = {"distance": [100, 200, 300, 400, 500], "time": [28, 56, 76, 142, 198]}
Check = namedtuple("Check", "status subject detail")
Verification = namedtuple("Verification", "exit_status checks lines")


def fit(table, formula, model=None, **settings):
    config = {"model": {"formula": formula, **(model or {})}, **settings}
    return regreport.run(config, pd.DataFrame(table))


def written(formats, table, formula, model=None, **settings):
    """The files of that run, as bytes by name."""
    with TemporaryDirectory() as folder:
        results = fit(table, formula, model, output={"dir": folder, "formats": formats}, **settings)
        return {path.name: path.read_bytes() for path in results.files}


def changes_since(old, table, formula, model=None, **settings):
    """Since the results `old`, as a run that has them as its baseline finds them."""
    with TemporaryDirectory() as folder:
        baseline = Path(folder, "results.json")
        baseline.write_text(json.dumps(old.to_dict()))
        return fit(table, formula, model, baseline=str(baseline), **settings).changes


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
    """The command in a process of its own. Where the process is not the point, `invoke` is quicker."""
    line = [sys.executable, "-m", "regreport", *map(str, arguments)]
    return subprocess.run(line, cwd=cwd, capture_output=True, encoding="utf-8", check=False, **options)


def invoke(*arguments, cwd="."):
    """The command in this process."""
    line, out, err = ["regreport", *map(str, arguments)], io.StringIO(), io.StringIO()
    with chdir(cwd), patch.object(sys, "argv", line), redirect_stdout(out), redirect_stderr(err):
        status = cli._exit_status()
    gc.unfreeze()  # the command expects to exit
    return subprocess.CompletedProcess(line, status, out.getvalue(), err.getvalue())


def printed(*arguments, cwd="."):
    """By a command that must succeed."""
    done = invoke(*arguments, cwd=cwd)
    assert done.returncode == 0, done.stderr
    return done.stdout


def refusal(*arguments, cwd="."):
    """The message of a command that must refuse."""
    done = invoke(*arguments, cwd=cwd)
    assert done.returncode == 2, done.stdout + done.stderr
    return done.stderr


def verify(report, data=None, **files):
    """What `regreport verify` says. Each of `files` is a flag."""
    flags = [f"--{flag}={path}" for flag, path in ({"data": data} | files).items() if path]
    done = invoke("verify", report, *flags)
    assert done.returncode in (0, 1, 4), done.stderr
    lines = done.stdout.splitlines()
    checks = [Check(line[:12].strip(), *line[12:].split(": ", 1)) for line in lines[:-1]]
    return Verification(done.returncode, checks, lines)


def statuses(verification):
    return {check.subject: check.status for check in verification.checks}


def attachments(pdf):
    """Of a PDF, given as its path or its bytes."""
    from pypdf import PdfReader

    reader = PdfReader(io.BytesIO(pdf) if isinstance(pdf, bytes) else pdf)
    return {name: content for name, (content,) in reader.attachments.items()}
