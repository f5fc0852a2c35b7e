"""What a run was asked to do, and what came of it."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING

from regreport.analysis.provenance import run_time
from regreport.config import LoadedConfig
from regreport.config.outcomes import outcomes_of
from regreport.config.settings import PATH_KEYS
from regreport.features.drift.records import Stated
from regreport.findings import standing
from regreport.publish.ownership import INDEX, RESULTS
from regreport.render.files import Extras, needs_pages
from regreport.results.index import Index
from regreport.results.root import Results

if TYPE_CHECKING:
    import pandas as pd

DATE = "{date}"
PREVIOUS = "previous"


@dataclass(frozen=True)
class Job:
    loaded: LoadedConfig
    frame: "pd.DataFrame | None" = None
    out: Path | None = None
    baseline: str | PathLike[str] | None = None  # as given: a Path would turn ./previous into previous
    always_draw: bool = False
    keeps_rows: bool = False  # so that a caller in Python can ask for their residuals afterwards
    may_spawn: bool = False  # processes for groups, which import the caller's main module again
    stated: Stated | None = None  # by the report that is being made again

    @cached_property
    def time(self) -> datetime:
        return run_time()

    @property
    def has_index(self) -> bool:
        """Whether it makes several reports: one for each group, or for each outcome."""
        config = self.loaded.config
        return bool((config.by and not config.group) or (outcomes_of(config) and not config.outcome))

    @property
    def folder_pattern(self) -> Path | None:
        """The folder with {date} still in it. None for a config from Python that names none."""
        loaded = self.loaded
        if self.out:
            return self.out
        if loaded.config.output.dir:
            return loaded.path(loaded.config.output.dir)
        if loaded.sha256:  # it came from a file
            return loaded.folder / f"{Path(loaded.name).stem}_report"
        return None

    @property
    def folder(self) -> Path | None:
        pattern = self.folder_pattern
        if pattern is None:
            return None
        return Path(str(pattern).replace(DATE, self.time.date().isoformat()))

    @property
    def is_dated(self) -> bool:
        return DATE in str(self.folder_pattern)

    @property
    def formats(self) -> Sequence[str]:
        """A run that follows the previous one leaves its own results for the next."""
        if not self.folder:
            return ()
        chosen = self.loaded.config.output.formats
        return [*chosen, "json"] if self.follows_previous and "json" not in chosen else chosen

    @property
    def draws(self) -> bool:
        return self.always_draw or needs_pages(self.formats)

    @property
    def follows_previous(self) -> bool:
        return (self.baseline or self.loaded.config.baseline) == PREVIOUS

    @property
    def is_monitored(self) -> bool:
        config = self.loaded.config
        names_new_rows = any("new_rows" in criterion.require for criterion in config.criteria)
        return bool(self.baseline or config.baseline or names_new_rows)

    @property
    def baseline_file(self) -> Path | None:
        """Where one is named. A folder stands for its results, or its index."""
        if self.follows_previous:
            return None
        named = Path(self.baseline) if self.baseline else self.loaded.path(self.loaded.config.baseline)
        if named and named.is_dir():
            return named / (INDEX if self.has_index else RESULTS)
        return named

    @property
    def input_paths(self) -> list[Path]:
        loaded = self.loaded
        paths = [loaded.folder / loaded.name, self.baseline_file]
        for section, key in PATH_KEYS:
            settings = getattr(loaded.config, section)
            paths.append(loaded.path(getattr(settings, key)))
        return [path for path in paths if path]

    def extras(self, data: tuple[str, bytes] | None = None) -> Extras:
        report = self.loaded.config.report
        templates, logo = self.loaded.path(report.templates), self.loaded.path(report.logo)
        # A worker of a cluster has another working directory.
        return Extras(templates and templates.absolute(), logo and logo.absolute(), data)


@dataclass(frozen=True)
class Completed:
    found: Results | Index
    files: list[Path]

    @property
    def has_failure(self) -> bool:
        """Whether a criterion failed, a report was refused, or a serious finding stands."""
        found = self.found
        if isinstance(found, Index):
            return any(entry.has_failure for entry in found.entries)
        return found.status == "failed" or bool(standing(found.findings, "serious"))
