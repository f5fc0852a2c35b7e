"""Tests of the model's assumptions, the verdicts drawn from them, and how far the answer can be relied on."""

from dataclasses import dataclass, field
from typing import Literal

from regreport.findings import LEVELS, Level, Statement
from regreport.results.model import Coefficient
from regreport.storage import Unstored, Worded

WITHOUT_ROWS = "without_influential_rows"
ROBUST_FIT = "robust_fit"
EFFECTIVE_ROWS = "effective_rows"

Reason = Literal[
    "perfect_fit",
    "too_few_rows",
    "too_many_rows",
    "no_predictors",
    "no_declared_order",
    "tied_order",
    "no_replicates",
    "identical_replicates",
    "saturated_model",
    "exact_bend",
    "equal_residuals",
    "leverage_one",
    "coefficient_lost",
    "too_many_coefficients",
    "coarse_response",
    "yes_or_no",
]
Topic = str  # the `TOPIC` of a slice in checks/

Judgement = Literal[
    "no",  # a serious finding withholds the result
    "nothing",  # no comparison can be made
    "not_firmly",
    "untested",  # the answer's test could not be made
    "drifting",
    "exact",
    "explained_otherwise",  # another column may account for it
    "with_caution",  # the same, where that column only takes the link away, as a mere result of it would
    "no_better",  # than a simple guess, on unseen rows
    "not_yet",  # a criterion on the quality of the model fails
    "few_rows_and_doubts",
    "roughly",
    "unclear",
    "misses_pattern",
    "with_one_reservation",
    "with_reservations",
    "in_direction",  # another analysis keeps the conclusion, but gives it quite another size
    "rough_guide",  # the predictions miss by much, or a what-if could be zero
    "narrowly",  # some other analysis leaves a clear answer just short of clear
    "as_description",  # an unused column halves or doubles the link, which stays clear
    "but_failed",  # the answer is sound, and fails a criterion
    "yes",  # as far as it could be checked
]
Unknown = Literal["cause", "new_rows", "why_rows_depart", "future"]
Action = Literal[
    "review_changes",  # the rules were made easier since the baseline
    "settle_finding",
    "quote_both",  # the estimate, and that of an analysis that halves it
    "ask_which_came_first",  # the focus, or an unused column that takes half of its link
    "explain_departure",  # of the predicted rows from the model
    "failed",
    "fragile_rows",
    "fragile",
    "look_at",  # the rows of a reservation
    "not_average",  # quote how the answer varies, as a reservation says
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
    "more_groups",
    "use_simple_guess",
    "allow_more",  # than the predictions' ranges do
    "use_predictions",
    "start_from_predictions",  # which are only a rough guide
    "average_only",  # as the link may be curved
    "use_forecast",
    "try_first",  # of the drivers
    "other_predictors",
]


@dataclass(frozen=True)
class NotAssessed:
    not_assessed: Reason


@dataclass(frozen=True)
class Check:
    """A test, with the numbers that its statistic is made of.

    breusch_pagan, breusch_godfrey: n, r_squared, df (and autocorrelation, for the second)
    jarque_bera: n, skewness, excess_kurtosis
    shapiro_wilk: ordered_square, ss (W is their ratio)
    reset, lack_of_fit: ss_gain, df, ss_left, df_left (F = (ss_gain / df) / (ss_left / df_left))
    durbin_watson: ss_differences, ss (d is their ratio; it has no p-value)
    """

    statistic: float
    p_value: float | None
    parts: dict[str, float]
    significant: bool | None = None  # p < α. A finding takes more than that


@dataclass(frozen=True)
class Verdict:
    status: Literal["fine", "inconclusive", "not_assessed"] | Level
    statements: Unstored[list[Statement]] = field(default_factory=list)
    suggestion: str | None = None
    checks: list[str] = field(default_factory=list)  # the tests of this assumption, as keys of `checks`
    message: Worded = ""
    applies: bool = True  # False if this model cannot have the fault, as two groups cannot have a bend

    @property
    def is_flagged(self) -> bool:
        return self.status in LEVELS


@dataclass(frozen=True)
class Inflation:
    name: str
    gvif: float
    df: int
    error_factor: float  # GVIF^(1/(2 df)): how much wider the term's interval is for the overlap


@dataclass(frozen=True)
class InfluentialRow:
    name: str
    residual: float  # of the weighted problem: √w·e
    leverage: float
    studentized: float | None
    cooks_distance: float | None


@dataclass(frozen=True)
class Influence:
    max_leverage: float
    max_cooks_distance: float | None
    max_abs_studentized: float | None
    mean_leverage: float
    rows: list[InfluentialRow]  # up to 10: those with leverage 1, then by Cook's distance


@dataclass(frozen=True)
class Scenario:
    scenario: str  # an estimator's name, without_influential_rows, robust_fit or effective_rows
    coefficients: list[Coefficient]
    rows_left_out: list[str]
    flipped: list[str]  # coefficients whose p-value crosses α
    fragile: list[str]  # those among them that raise a warning
    flipped_effects: list[str]  # the same two for variables whose effect at the means combines coefficients
    fragile_effects: list[str]


@dataclass(frozen=True)
class SkippedScenario:
    scenario: str
    not_assessed: Reason


@dataclass(frozen=True)
class Doubt:
    """A finding, a reservation, an analysis that overturns or halves the answer, or what tests hint at."""

    reason: Literal["finding", "reservation", "other_analysis", "weaker", "may_bend", "narrow_ranges"]
    level: Literal["warning", "serious"] = "warning"
    finding: str | None = None  # its code
    reservation: int | None = None  # its place in answer.reservations


@dataclass(frozen=True)
class NextStep:
    action: Action
    finding: str | None = None  # its code
    reservation: int | None = None  # its place in answer.reservations


@dataclass(frozen=True, kw_only=True)
class Reliability:
    verdict: Judgement
    is_sound: bool  # nothing has failed, and what page 1 leads with stands
    withheld_by: str | None = None  # the code of the serious finding that takes the headline
    doubts: list[Doubt]  # the gravest first
    limits_in_doubt: list[int] = field(default_factory=list)  # in answer.reservations: met only on average
    checks_passed: list[Topic] = field(default_factory=list)  # keys of `verdicts`
    checks_not_made: list[Topic] = field(default_factory=list)  # of those that apply
    has_few_rows: bool = False  # too few for the checks to tell much
    shows_cause: bool = False  # the answer is clear, and its focus was assigned by lot
    unknown: Unknown | None = None  # what the reader needs, and no check of these data can tell
    departs_from_forecast: bool  # the predicted file's outcomes do not behave like the fitted rows
    next_steps: list[NextStep]  # the most urgent first
