"""A small run whose report is the caller's own template."""

from pathlib import Path
from tempfile import TemporaryDirectory

from support import written

LINE = {"x": [1, 2, 3, 4], "y": [2, 4, 6, 8]}  # a perfect fit has the fewest plots to draw


def made_from(templates, kind, table=LINE, report=None, **settings):
    """`templates` are texts by file name, and `kind` is the format whose bytes are returned."""
    with TemporaryDirectory() as folder:
        for name, content in templates.items():
            Path(folder, name).parent.mkdir(parents=True, exist_ok=True)
            Path(folder, name).write_text(content, "utf-8")
        report = {"templates": folder, "detail": "brief", **(report or {})}
        return written([kind], table, "y ~ x", report=report, **settings)[f"report.{kind}"]
