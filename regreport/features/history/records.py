"""The content of history.json: the runs under a folder, oldest first."""

from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import takewhile
from typing import Literal

from regreport.features.changes.records import Relaxation, SettingChange
from regreport.features.drift.records import NewRows
from regreport.features.validation.records import Validation
from regreport.results.answer import Change, Scale, Size
from regreport.results.index import BriefAnswer
from regreport.results.provenance import SCHEMA_VERSION
from regreport.results.root import Results
from regreport.storage import Unstored


@dataclass(frozen=True)
class Run:
    run_time: str
    group: str | None
    outcome: str | None
    folder: str  # relative to the one that was searched
    fingerprint: str
    answer: BriefAnswer | None
    followed: Size | None  # what it found for the latest run's question, for that question's step
    rows_used: int
    r_squared: float
    status: Literal["passed", "failed", "no_criteria"]
    failed_criteria: list[str]
    warnings: list[str]  # codes of the findings above a note that were not accepted
    serious: list[str]  # the warnings that are serious
    new_rows: NewRows | None
    # These three: since the run before it in this list.
    config_changed: list[SettingChange]
    software_changed: dict[str, tuple[str | None, str | None]]
    relaxations: list[Relaxation]
    results: Unstored[Results] = field(repr=False, compare=False)  # abridged
    validation: Validation | None = None
    is_superseded: bool = False  # a later run took its place in the folder

    @property
    def has_failed(self) -> bool:
        return self.status == "failed" or bool(self.serious)


@dataclass(frozen=True)
class Series:
    """The runs of one group of `by` and one of several outcomes, or those that have neither."""

    group: str | None
    outcome: str | None
    runs: list[Run]
    latest: Unstored[Results]  # of those that have an answer; the pages use its labels and units
    question: Unstored[Change | None] = None  # of that run
    scale: Unstored[Scale] = "units"

    def streak(self, holds: Callable[[Run], bool]) -> list[Run]:
        """The latest runs that all have something in common, oldest first."""
        return list(takewhile(holds, reversed(self.runs)))[::-1]


@dataclass(frozen=True)
class Skipped:
    file: str
    reason: str


@dataclass(frozen=True)
class History:
    schema_version: int = field(default=SCHEMA_VERSION, kw_only=True)
    runs: list[Run]  # of all groups
    groups: list[Series]  # the same by group; empty without `by`
    outcomes: list[Series]  # the same by outcome; empty unless the formula lists several
    skipped: list[Skipped]
    fingerprint: str
    series: Unstored[list[Series]] = field(default_factory=list)
