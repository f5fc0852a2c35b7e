"""Make every example report again: `python example_reports/make.py`."""

import os
import shutil
import tempfile
from pathlib import Path

import regreport
from regreport.config import load_config

HERE = Path(__file__).resolve().parent
CONFIGS = HERE.parent / "configs"
FIXED_TIME = "1798675200"  # so that an unchanged report has unchanged bytes


def make(config: Path, folder: Path) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        baseline = _before_the_revision(config, Path(scratch)) if config.stem == "consumption" else None
        regreport.run(config, out=folder, baseline=baseline)


def _before_the_revision(config: Path, folder: Path) -> Path:
    """The target branch of a pull request that brings in revised figures and nine more years."""
    settings = load_config(config).config.as_dict()
    settings["data"]["path"] = CONFIGS / "data" / "us_consumption_earlier.csv"
    regreport.run(settings, out=folder, formats=["json"])
    return folder / "results.json"


if __name__ == "__main__":
    os.environ["SOURCE_DATE_EPOCH"] = FIXED_TIME
    for config in sorted(CONFIGS.glob("*.yaml")):
        folder = HERE / config.stem
        shutil.rmtree(folder, ignore_errors=True)
        make(config, folder)
        print(folder)
