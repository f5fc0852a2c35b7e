"""Make every example report and the published JSON Schemas again: `python example_reports/make.py`."""

import json
import os
import shutil
import tempfile
from pathlib import Path

import regreport
from regreport.config import load_config
from regreport.results.schema import json_schema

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
    for file in ("results", "index"):
        schema = json.dumps(json_schema(file), indent=2, ensure_ascii=False)
        (HERE.parent / "docs" / f"{file}.schema.json").write_text(schema + "\n", "utf-8")
