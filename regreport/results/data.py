"""The rows and variables that went into the fit."""

from dataclasses import dataclass
from typing import Literal

from regreport.config.settings import ColumnKind
from regreport.findings import DropReason

Value = float | str  # a number, a level, or a date in ISO form


@dataclass(frozen=True)
class Dropped:
    reason: DropReason
    column: str | None
    count: int
    compared_model: str | None = None  # of model.compare, where the main model could have used these rows


@dataclass(frozen=True)
class LostRowsContrast:
    """How rows lost to missing values differ from those kept: a mean, or the share of `level`."""

    variable: str
    level: str | None
    kept: float
    lost: float
    lost_count: int  # lost rows in which this variable is known


@dataclass(frozen=True)
class Rows:
    read: int
    used: int
    dropped: list[Dropped]
    lost_contrasts: list[LostRowsContrast]  # empty unless many rows were lost
    before_repeating: int | None = None  # the source's rows, where frequency weights multiply those above

    @property
    def lost_to_comparison(self) -> int:
        return sum(lost.count for lost in self.dropped if lost.compared_model)


@dataclass(frozen=True)
class Spread:
    """Unweighted descriptives. For a date, in days since the variable's `origin`."""

    mean: float
    sd: float
    minimum: float
    median: float
    maximum: float


@dataclass(frozen=True)
class VariableSummary:
    name: str
    label: str  # the name, where no label is known
    unit: str | None
    kind: ColumnKind
    role: Literal["response", "predictor"]
    spread: Spread | None  # numbers and dates
    origin: str | None  # dates: the earliest, which counts as day 0
    level_counts: dict[str, int]  # categories, the reference first


@dataclass(frozen=True)
class Correlations:
    """Pearson's r between the numeric variables, unweighted. None where one is constant."""

    variables: list[str]
    matrix: list[list[float | None]]
