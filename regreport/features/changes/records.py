"""How a run differs from an earlier one."""

from dataclasses import dataclass, field
from typing import Literal

from regreport.conclusion import Conclusion
from regreport.features.drivers.records import Driver
from regreport.features.validation.records import Validation
from regreport.findings import Level
from regreport.results.answer import Change, Scale, Size, Status

RelaxationKind = Literal[
    "criterion_loosened",
    "criterion_rewritten",  # so that it no longer guarantees what it did
    "criterion_removed",
    "acceptance",
    "exclusion",
    "filter",  # data.where leaves out more rows
    "confidence",  # a lower level, which narrows every interval
]


@dataclass(frozen=True)
class Relaxation:
    """A change of the config that can make a result pass without making it any better."""

    kind: RelaxationKind
    name: str = ""  # of the criterion, or the code of the finding
    old: str | None = None  # the setting as written
    new: str | None = None  # for an acceptance or exclusions, the reason
    rows: int | None = None  # that are newly left out
    limits: tuple[float, float] | None = None  # old and new, where just one limit of a criterion moved
    would_fail: bool = False  # this run does not meet the criterion as it was


@dataclass(frozen=True)
class SettingChange:
    key: str  # dotted
    old: str | None  # None where it is not set
    new: str | None


@dataclass(frozen=True, kw_only=True)
class DifferenceChange(Change):
    """An averaged comparison in both runs, for `step` units. Its meaning does not depend on the formula."""

    scale: Scale
    old: Size | None  # None where that run has no such comparison
    new: Size | None
    untested: tuple[bool, bool] = (False, False)  # in the old run and the new: its test could not be made


@dataclass(frozen=True)
class CoefficientChange:
    name: str
    old: float | None  # None where the coefficient is new
    new: float | None  # None where it is gone
    change: float | None  # None also where its meaning changed
    in_std_errors: float | None  # of the old fit
    rests_on_one_row: bool = False  # in either run


@dataclass(frozen=True)
class ConclusionChange:
    name: str  # of the comparison, as effect() in a criterion takes it
    old: Conclusion
    new: Conclusion
    difference: int | None = None  # its place in Changes.differences


@dataclass(frozen=True)
class FindingChange:
    code: str
    old: Level | None
    new: Level | None


@dataclass(frozen=True)
class CriterionChange:
    name: str
    old: bool | None  # passed; None where the criterion is new
    new: bool | None


@dataclass(frozen=True)
class WhatIfChange:
    name: str
    old: Size | None  # its total; None where that run has none for the same values and rows
    new: Size | None
    rests_on_one_row: bool = False  # in either run
    weights: tuple[float, float] = (1, 1)  # what each total is divided by to give its mean


@dataclass(frozen=True)
class Changes:
    baseline_fingerprint: str
    data_changed: bool
    config_changed: list[str]  # dotted keys
    software_changed: dict[str, tuple[str | None, str | None]]
    same_response: bool  # if not, estimates and R² are listed but not compared
    rows_used: tuple[int, int]
    r_squared: tuple[float, float]
    coefficients: list[CoefficientChange]
    conclusions: list[ConclusionChange]
    findings: list[FindingChange]
    criteria: list[CriterionChange]
    relaxations: list[Relaxation] = field(default_factory=list)
    settings: list[SettingChange] = field(default_factory=list)
    answer: DifferenceChange | None = None  # this run's answer, and what the baseline found for it
    answer_status: tuple[Status | None, Status | None] = (None, None)  # None if it was not the answer then
    differences: list[DifferenceChange] = field(default_factory=list)  # the answer first
    validation: tuple[Validation | None, Validation | None] = (None, None)
    first_driver: tuple[Driver | None, Driver | None] = (None, None)
    what_if: list[WhatIfChange] = field(default_factory=list)
    method_changed: bool = False  # the releases average in different ways, so some `differences` lack `old`
