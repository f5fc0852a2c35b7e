"""The content of index.json, which a run with `by` or with several outcomes writes."""

from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple, Self

from pydantic import with_config

from regreport.config import Config
from regreport.features.drift.records import PassedOver
from regreport.features.forecast.records import Range
from regreport.features.outcomes.records import Lift
from regreport.features.prediction.records import Accuracy
from regreport.findings import kind_of
from regreport.results.answer import Answer, Scale, Status
from regreport.results.provenance import SCHEMA_VERSION, STRICT_JSON
from regreport.results.root import Results
from regreport.storage import Unstored, Worded

# A status, allowing for the other outcomes. clear_alone: clear in its own report, but not by Holm's method.
Verdict = Status | Literal["clear_alone"]


class Part(NamedTuple):
    """Which of a run's reports."""

    group: str | None = None
    outcome: str | None = None

    def __str__(self) -> str:
        return ": ".join(filter(None, self))


@dataclass(frozen=True)
class BriefAnswer:
    """The main keys of `answer` in a results.json. It is per unit."""

    status: Status | None  # null in the history of a run of 0.1.0, which gave none
    variable: str
    level: str | None
    reference: str | None
    scale: Scale
    estimate: float
    ci_low: float | None
    ci_high: float | None
    p_value: float | None
    sentence: Worded = ""


@dataclass(frozen=True, kw_only=True)
class ListedLift(Lift):
    holm_p_value: float | None  # among outcomes; Bonferroni's for a pair that is not the outcome's answer
    is_lost_to_holm: Unstored[bool] = field(default=False, compare=False)  # that p-value is not < α
    verdict: Verdict


@dataclass(frozen=True, kw_only=True)
class Entry:
    """One report of the run."""

    outcome: str | None = None
    group: str | None = None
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
    answer: BriefAnswer | None = None
    holm_p_value: float | None = None  # of an outcome's answer, over all that could be tested
    is_lost_to_holm: Unstored[bool] = field(default=False, compare=False)  # that p-value is not < α
    verdict: Verdict | None = None  # the answer's status, allowing for the other outcomes
    lifts: list[ListedLift] = field(default_factory=list)
    accuracy: Accuracy | None = None  # of its predictions, where the predicted file has outcomes
    forecast: Range | None = None  # its forecast.total
    mae: float | None = None  # its validation.mae
    top_driver: str | None = None  # the first of its drivers
    is_relaxed: bool = False  # its rules were made easier since the baseline
    passed_over: PassedOver | None = None  # why its latest earlier run is not its baseline
    results: Unstored[Results | None] = field(default=None, repr=False, compare=False)
    # Its answer, for the step of the other groups. Each report chooses its own.
    comparable_answer: Unstored[Answer | None] = field(default=None, repr=False, compare=False)

    @property
    def part(self) -> Part:
        return Part(self.group, self.outcome)

    @property
    def departs(self) -> bool:
        """Whether its new rows do not behave like those that it was fitted to."""
        is_shifted = bool(self.accuracy and self.accuracy.is_shifted)
        return is_shifted or any(
            kind_of(code).undermines in ("forecast", "stability") for code in self.warnings
        )

    @property
    def has_failure(self) -> bool:
        return self.status in ("failed", "refused") or bool(self.serious)

    @property
    def tested_p_value(self) -> float | None:
        """That Holm's method starts from. It allows already for how the answer was picked."""
        answer = self.results and self.results.answer
        if not answer:
            return None
        return answer.p_value if answer.holm_p_value is None else answer.holm_p_value


@with_config(STRICT_JSON)
@dataclass(frozen=True, kw_only=True)
class Index:
    """The content of index.json. It lists either `groups` or `outcomes`."""

    schema_version: int = SCHEMA_VERSION
    by: str | None
    groups: list[Entry]
    outcomes: list[Entry] = field(default_factory=list)  # in the order written; with `by`, for each group
    rows_without_group: int
    fingerprint: str
    clear_by_chance: float | None = None  # the clear answers to expect if no group had a real link
    exceeds_chance: bool | None = None  # Simes' test finds that some group has a real link
    unmatched_labels_in: list[str] = field(default_factory=list)  # data.where names a label that these lack
    dropped_outcomes: list[str] = field(default_factory=list)  # that the baseline had

    @property
    def entries(self) -> list[Entry]:
        return self.outcomes or self.groups

    @property
    def config(self) -> Config:
        """What its reports' configs share, such as the title and the language. An opened file has none."""
        first = next(entry.results for entry in self.entries if entry.results)
        return first.config.model_copy(update={"group": None, "outcome": None})

    def with_entries(self, entries: list[Entry]) -> Self:
        return replace(self, outcomes=entries) if self.outcomes else replace(self, groups=entries)
