"""Watching a model from run to run: how the new rows fared, and what the next run needs to know."""

from dataclasses import dataclass, field
from typing import Literal

Matching = Literal["id", "order", "position"]
PassedOver = Literal[
    "unreadable",
    "other_analysis",
    "same_day",  # a first run, which this one replaces and so is a first run itself
]


@dataclass(frozen=True)
class NewRows:
    """The rows added since the baseline, against the baseline's model, on the response's original scale."""

    n: int  # that could be scored
    bias: float | None = None  # mean of expected less observed
    rmse: float | None = None
    coverage: float | None = None  # share inside their prediction interval
    gap: float | None = None  # observed over expected, less 1: of their means, geometric under a logarithm
    above: int | None = None  # rows above their prediction interval
    below: int | None = None
    drift: float | None = None  # the evidence of drift, earlier runs included; from 1 it is a finding

    @property
    def has_drifted(self) -> bool:
        return self.drift is not None and self.drift >= 1


@dataclass(frozen=True)
class RowChanges:
    """The rows used, against those that the baseline used."""

    matched_by: Matching | None  # None if they could not be matched, and so nothing else is known
    added: int | None = None
    removed: int | None = None
    revised: int | None = None  # None if that cannot be told
    # If the baseline's private file told: how many rows in turn were old, new, old and so on, as in "120 27".
    added_runs: str | None = None
    is_revised_exact: bool = True  # else at least that many were, as 0.2.0 counted beyond 16
    model_is_comparable: bool = True  # the baseline's model can be applied to the columns now in use


@dataclass(frozen=True)
class Stated:
    """What a report says of its baseline that cannot be found again from the data and the attachments."""

    row_changes: RowChanges | None = None
    passed_over: PassedOver | None = None


@dataclass(frozen=True)
class StoredKeys:
    """What a results.json of 0.2.0 holds of its rows' keys. It is as private as the data."""

    columns: list[str]
    every_key: bytes  # 32-bit hashes, of a table of up to 5,000 rows
    last_key: bytes  # a 64-bit hash, of a longer one


@dataclass(frozen=True)
class Cusum:
    """Page's cumulative sum of the runs' standardised misses to one side."""

    total: float = 0.0
    runs: int = 0  # since it was last zero
    streak: int = 0  # the latest runs that all missed to this side
    since: str | None = None  # the time of the first row in those runs, if it is known

    @property
    def length(self) -> int:
        return max(self.runs, self.streak)


@dataclass(frozen=True)
class Watch:
    """What a run that takes this one as its baseline needs, besides the coefficients."""

    constants: dict[str, list[float]]  # by factor, where it takes some from the data, as center() does
    design_effect: float  # how many rows tell as much about the mean as one independent row would
    is_serial: bool  # that is because errors carry over in time, and so from one run into the next
    above: Cusum = field(default_factory=Cusum)
    below: Cusum = field(default_factory=Cusum)
    # The last value of data.order_by, unless that is the id. A date is in days since 1970, in UTC.
    last_time: float | str | None = None
