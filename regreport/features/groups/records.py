"""The content of index.json."""

from dataclasses import dataclass, field
from typing import Literal

from pydantic import with_config

from regreport.features.drift.records import PassedOver
from regreport.features.prediction.records import Accuracy
from regreport.findings import kind_of
from regreport.results.answer import Scale, Status
from regreport.results.provenance import SCHEMA_VERSION, STRICT_JSON
from regreport.storage import Worded


@dataclass(frozen=True)
class GroupAnswer:
    """The main keys of `answer` in the group's results.json."""

    status: Status
    variable: str
    level: str | None
    reference: str | None
    scale: Scale
    estimate: float
    ci_low: float | None
    ci_high: float | None
    p_value: float | None
    sentence: Worded = ""


@dataclass(frozen=True)
class GroupOutcome:
    """One line of the index of a run with `by`."""

    group: str
    folder: str
    status: Literal["passed", "failed", "no_criteria", "refused"]
    rows_used: int | None = None
    r_squared: float | None = None
    failed_criteria: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)  # codes of the findings above a note
    fingerprint: str | None = None
    refusal: str | None = None
    serious: list[str] = field(default_factory=list)  # the warnings that are serious
    headline: Worded = ""  # of its page 1
    answer: GroupAnswer | None = None
    accuracy: Accuracy | None = None  # of its predictions, where the predicted file has outcomes
    is_relaxed: bool = False  # its rules were made easier since the baseline
    passed_over: PassedOver | None = None  # why its latest earlier run is not its baseline

    @property
    def departs(self) -> bool:
        """Whether its new rows do not behave like those that it was fitted to."""
        is_shifted = bool(self.accuracy and self.accuracy.is_shifted)
        return is_shifted or any(
            kind_of(code).undermines in ("forecast", "stability") for code in self.warnings
        )


@with_config(STRICT_JSON)
@dataclass(frozen=True)
class GroupIndex:
    """The content of index.json, which a run with `by` writes."""

    schema_version: int = field(default=SCHEMA_VERSION, kw_only=True)
    by: str
    groups: list[GroupOutcome]
    rows_without_group: int
    fingerprint: str
    clear_by_chance: float | None = None  # the clear answers to expect if no group had a real link
    unmatched_labels_in: list[str] = field(default_factory=list)  # data.where names a label that these lack
