"""What a run has to say, without the words: those live in templates/text/."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Literal

from regreport.storage import Unstored, Worded

Level = Literal["note", "warning", "serious"]
LEVELS: tuple[Level, ...] = ("note", "warning", "serious")
# Of the findings that can be more than a note, and so can be accepted.
WARNING_CODES = (
    "aliased",
    "between_groups",
    "bounded_response",
    "calibration_error",
    "clustered_rows",
    "coded_category",
    "collinearity",
    "curvature",
    "drift",
    "duplicate_rows",
    "extrapolation",
    "few_clusters",
    "fragile_conclusion",
    "influential_row",
    "lack_of_fit",
    "marker_kept",
    "missing_rows",
    "named_like_total",
    "no_overlap",
    "non_normal",
    "outlier",
    "outlier_group",
    "partly_labelled",
    "perfect_fit",
    "poor_coverage",
    "pre_trend",
    "seasonality",
    "serial_correlation",
    "shared_trend",
    "single_cluster",
    "structural_break",
    "uncertain_slope",
    "undefined_errors",
    "unequal_variance",
    "unknown_out_of_range",
    "unlabelled_total",
    "unpredicted_rows",
    "unused_levels",
)
DropReason = Literal[
    "total_row", "excluded", "where", "where_undecided", "lag", "missing", "zero_weight", "singleton"
]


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


def state(key: str, /, **facts: Fact) -> Statement:
    return Statement(key, facts)


def notice(key: str, level: Level, suggestion: str | None = None, /, **facts: Fact) -> Finding:
    """`key` is the finding's code, with the name of a wording after a dot if it has several."""
    return Finding(key.split(".")[0], level, Statement(f"findings.{key}", facts), suggestion)


def gravest_first(findings: Iterable[Finding]) -> list[Finding]:
    return sorted(findings, key=lambda finding: -LEVELS.index(finding.level))


def overturning(finding: Finding, overturns: bool = True) -> Finding:
    return replace(finding, overturns=overturns)


def standing(findings: Iterable[Finding], *levels: Level) -> list[Finding]:
    """Those at these levels that have not been accepted."""
    return [finding for finding in findings if finding.level in levels and not finding.accepted]
