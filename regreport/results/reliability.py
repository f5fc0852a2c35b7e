"""How far the leading result can be relied on, and what to do next: what page 1 says after the answer."""

from dataclasses import dataclass
from typing import Literal

Judgement = Literal[
    "no",  # a serious finding withholds the result
    "in_part",  # a serious finding bears on something else
    "nothing",  # no comparison can be made
    "not_firmly",
    "drifting",
    "exact",
    "not_yet",  # a criterion on the quality of the model fails
    "few_rows_and_doubts",
    "roughly",
    "unclear",
    "misses_pattern",
    "with_one_reservation",
    "with_reservations",
    "but_failed",  # the answer is sound, and fails a criterion
    "yes",
]
Action = Literal[
    "review_changes",  # the rules were made easier since the baseline
    "settle_finding",
    "explain_departure",  # of the predicted rows from the model
    "failed",
    "fragile_rows",
    "fragile",
    "look_at",  # the rows of a reservation
    "report_samples",
    "use_line",
    "keep_watching",
    "more_rows",
    "use_range",
    "ask_one",
    "confirm",
    "proceed",
    "if_it_matters",
    "few_rows",
]


@dataclass(frozen=True)
class Doubt:
    """A finding, a reservation of the answer, or what makes the answer fragile."""

    reason: Literal[
        "finding", "reservation", "fragile_finding", "fragile_rows", "fragile_errors", "fragile_method"
    ]
    level: Literal["warning", "serious"] = "warning"
    finding: str | None = None  # its code
    reservation: int | None = None  # its place in answer.reservations


@dataclass(frozen=True)
class NextStep:
    action: Action
    finding: str | None = None  # its code
    reservation: int | None = None  # its place in answer.reservations


@dataclass(frozen=True)
class Reliability:
    verdict: Judgement
    is_sound: bool  # nothing has failed, and the answer stands
    withheld_by: str | None  # the code of the serious finding that takes the headline
    doubts: list[Doubt]  # the gravest first
    limits_in_doubt: list[int]  # places in answer.reservations: criteria that hold only on average
    checks_are_clear: bool  # they had a fair chance of finding a fault, and none is more than a note
    without_influential_rows: Literal["holds", "moves"] | None  # the estimate, where its conclusion stays
    departs_from_forecast: bool  # the predicted file's outcomes do not behave like the fitted rows
    next_steps: list[NextStep]  # the most urgent first
