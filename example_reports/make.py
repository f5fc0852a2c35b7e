"""Make every example report and the published JSON Schemas again: `python example_reports/make.py`."""

import json
import os
import shutil
import tempfile
from datetime import UTC, datetime, timedelta
from pathlib import Path

import regreport
from regreport.config import load_config
from regreport.features.history.run import write_history
from regreport.results.stored import json_schema

HERE = Path(__file__).resolve().parent
CONFIGS = HERE.parent / "configs"
FIXED_TIME = "1798675200"  # so that an unchanged report has unchanged bytes


def make(config: Path, folder: Path) -> None:
    if config.stem == "pumping":
        _watch_for_a_year(config, folder)
    else:
        with tempfile.TemporaryDirectory() as scratch:
            baseline = _before_the_revision(config, Path(scratch)) if config.stem == "consumption" else None
            regreport.run(config, out=folder, baseline=baseline)
    for private in list(folder.rglob(".regreport-rows")):  # as anyone should before publishing a folder
        private.unlink()


def _before_the_revision(config: Path, folder: Path) -> Path:
    """The target branch of a pull request that brings in revised figures and nine more years."""
    settings = load_config(config).config.as_dict()
    settings["data"]["path"] = CONFIGS / "data" / "us_consumption_earlier.csv"
    regreport.run(settings, out=folder, formats=["json"])
    return folder / "results.json"


def _watch_for_a_year(config: Path, folder: Path) -> None:
    """A run at the end of each month, with that month's row added. The criterion comes in with the third."""
    settings = load_config(config).config.as_dict()
    lines = (CONFIGS / settings["data"]["path"]).read_text("utf-8").splitlines(keepends=True)
    with tempfile.TemporaryDirectory() as scratch:
        settings["data"]["path"] = data = Path(scratch) / "pumping.csv"
        for month in range(1, 12):
            data.write_text("".join(lines[: month - 12]), "utf-8")
            last_day = datetime(2026, month + 1, 1, tzinfo=UTC) - timedelta(days=1)
            os.environ["SOURCE_DATE_EPOCH"] = str(int(last_day.timestamp()))
            then = settings if month >= 3 else settings | {"criteria": []}
            regreport.run(then, out=folder / "{date}", formats=["json"])
    os.environ["SOURCE_DATE_EPOCH"] = FIXED_TIME
    regreport.run(config, out=folder / "{date}")
    write_history(folder, folder)


if __name__ == "__main__":
    os.environ["SOURCE_DATE_EPOCH"] = FIXED_TIME
    for config in sorted(CONFIGS.glob("*.yaml")):
        folder = HERE / config.stem
        shutil.rmtree(folder, ignore_errors=True)
        make(config, folder)
        print(folder)
    for file in ("results", "index"):
        schema = json.dumps(json_schema(file), indent=2, ensure_ascii=False)
        (HERE.parent / "docs" / f"{file}.schema.json").write_text(schema + "\n", "utf-8")
