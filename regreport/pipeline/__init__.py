"""Call the parts in order: read, analyse, render, publish."""

from pathlib import Path
from typing import TYPE_CHECKING

from regreport.config import LoadedConfig
from regreport.features.drift.records import Stated
from regreport.results.root import Results

if TYPE_CHECKING:
    import pandas as pd


def analyse(
    loaded: LoadedConfig,
    frame: "pd.DataFrame | None" = None,
    baseline: Path | None = None,
    draw: bool = True,
    stated: Stated | None = None,
) -> Results:
    """One analysis, with nothing rendered or written."""
    from regreport.pipeline.job import Job
    from regreport.pipeline.stages import compute, read

    with loaded.locating():
        inputs, _ = read(Job(loaded, frame, baseline=baseline, stated=stated))
        return compute(inputs, draw)
