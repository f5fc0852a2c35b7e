"""The bar of a long run shows on a terminal, and nowhere else."""

import os
import re
import subprocess
import sys

import pytest
from support import survey

pty = pytest.importorskip("pty")

# Every part of a pass takes a while, as those of a large table do.
SLOW_RUN = """
import time, regreport.cli, regreport.engine.passes as passes
summarise_part, delays = passes._summarise_part, [0.4, 0.8, 1.2]
passes._summarise_part = lambda *given: time.sleep(delays.pop(0) if delays else 0) or summarise_part(*given)
regreport.cli.main()
"""


def standard_error(folder, is_terminal, *flags):
    reader, writer = pty.openpty() if is_terminal else os.pipe()
    line = [sys.executable, "-c", SLOW_RUN, "run", "c.yaml", "--format", "json", *flags]
    environment = os.environ | {"TERM": "xterm", "COLUMNS": "100"}
    process = subprocess.Popen(line, cwd=folder, stdout=subprocess.DEVNULL, stderr=writer, env=environment)
    os.close(writer)
    shown = b""
    with os.fdopen(reader, "rb", buffering=0) as screen:
        try:
            while piece := screen.read(65_536):
                shown += piece
        except OSError:  # how a terminal says that its program has gone
            pass
    assert process.wait() in (0, 1)
    return re.sub(r"\x1b\[[0-9;?]*\w", "", shown.decode())


def test_rows_done_and_time_left_show_on_a_terminal_only(tmp_path):
    survey(180_000)[["x", "y"]].to_parquet(tmp_path / "rows.parquet")
    (tmp_path / "c.yaml").write_text("data: {path: rows.parquet}\nmodel: {formula: y ~ x}\n")
    assert re.search(r"Pass 1 .* 131,072 of 180,000 rows, \d\d:\d\d left", standard_error(tmp_path, True))
    assert standard_error(tmp_path, True, "--quiet") == ""
    assert standard_error(tmp_path, False) == ""
