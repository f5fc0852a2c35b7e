"""What a run has to say, without the words: those live in templates/text/."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cache
from typing import Literal

from regreport import slices
from regreport.storage import Unstored, Worded

Level = Literal["note", "warning", "serious"]
LEVELS: tuple[Level, ...] = ("note", "warning", "serious")
# What a warning puts in doubt. A serious finding puts everything in doubt.
Aspect = Literal[
    "intervals",  # and so any criterion on an estimate
    "cause",  # the comparison may be right, and still owe itself to something else
    "shape",  # the model misses a pattern, and is only a rough average
    "forecast",  # the rows that were predicted do not behave like those that were fitted
    "stability",  # the rows added since the baseline depart from its model
]
# Faults that show up in several checks. Once one is found, its symptoms are not reported besides.
Cause = Literal["omitted_pattern", "copied_rows", "stray_rows", "trend"]
DropReason = Literal[
    "total_row", "excluded", "where", "where_undecided", "lag", "missing", "zero_weight", "singleton"
]


@dataclass(frozen=True)
class FindingKind:
    """How the findings of one code behave. A slice declares its own as `KINDS`, in its __init__.py.

    Those modules are read when a config is checked, so they import nothing but this one.
    """

    code: str
    can_warn: bool = True  # it can be more than a note, and so can be accepted
    undermines: Aspect | None = None
    symptom_of: tuple[Cause, ...] = ()
    rank: int = 50  # among the findings of one level, the lowest comes first
    told_by: Literal["reservation", "lead", "status"] = "reservation"  # where page 1 tells the warning
    section: Literal["checks", "data"] = "checks"  # where the report gives it whole
    plot: str | None = None  # that shows it, and takes its title from it
    spares_predictions: bool = False  # it harms only the reading of a slope, as a confounder does
    spares_forecasts: bool = False  # a forecast refits in its own way, and is tested on its own misses
    counts_lost_rows: bool = False  # so that page 1 need not count them again
    leaves_file_plain: bool = False  # a repair that any program can be told to make
    doubts_type: bool = False  # its column may hold amounts or codes


@cache
def declared_kinds() -> dict[str, FindingKind]:
    declaring = [*slices.packages("checks"), *slices.packages("features"), *slices.modules("*/findings.py")]
    return {kind.code: kind for module in declaring for kind in getattr(module, "KINDS", ())}


def kind_of(code: str) -> FindingKind:
    """A code that nothing declares, such as one that only an earlier release had, is a plain note's."""
    return declared_kinds().get(code) or FindingKind(code, can_warn=False)


def warning_codes() -> list[str]:
    return sorted(code for code, kind in declared_kinds().items() if kind.can_warn)


@dataclass(frozen=True)
class RowNames:
    """Names of rows, set apart from other facts so that the pull-request summary can withhold them."""

    names: tuple[str, ...]


Fact = int | float | str | tuple[str, ...] | RowNames


@dataclass(frozen=True)
class Statement:
    """The dotted key of a text, and the values for its placeholders."""

    key: str
    facts: Mapping[str, Fact] = field(default_factory=dict)


@dataclass(frozen=True)
class Finding:
    code: str  # stable, and the same in every language
    level: Level
    statement: Unstored[Statement] = field(default=Statement(""))
    suggestion: str | None = None  # a config line to try
    message: Worded = ""
    overturns: bool = False  # allowing for it changes the answer, which is therefore fragile
    accepted: str | None = None  # the reason for which the config lets it pass

    @property
    def kind(self) -> FindingKind:
        return kind_of(self.code)

    @property
    def is_about_one_predictor(self) -> bool:
        return "name" in self.statement.facts


def state(key: str, /, **facts: Fact) -> Statement:
    return Statement(key, facts)


def notice(key: str, level: Level, suggestion: str | None = None, /, **facts: Fact) -> Finding:
    """`key` is the finding's code, with the name of a wording after a dot if it has several."""
    return Finding(key.split(".")[0], level, Statement(f"findings.{key}", facts), suggestion)


def gravest_first(findings: Iterable[Finding]) -> list[Finding]:
    return sorted(findings, key=lambda finding: (-LEVELS.index(finding.level), finding.kind.rank))


def gravest_of_each_code(findings: Iterable[Finding]) -> list[Finding]:
    gravest: dict[str, Finding] = {}
    for finding in gravest_first(findings):
        gravest.setdefault(finding.code, finding)
    return list(gravest.values())


def overturning(finding: Finding, overturns: bool = True) -> Finding:
    return replace(finding, overturns=overturns)


def standing(findings: Iterable[Finding], *levels: Level) -> list[Finding]:
    """Those at these levels that have not been accepted."""
    return [finding for finding in findings if finding.level in levels and not finding.accepted]


def undermining(findings: Iterable[Finding], aspect: Aspect) -> list[Finding]:
    """The warnings and serious findings that put this in doubt, unless they have been accepted."""
    return [each for each in standing(findings, "warning", "serious") if each.kind.undermines == aspect]
