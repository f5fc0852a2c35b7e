"""The answer to the reader's question, and the comparisons that stand beside it."""

from dataclasses import dataclass, field
from typing import Literal

from regreport.results.data import Value
from regreport.storage import Unstored, Worded

Status = Literal["clear", "unclear", "fragile", "unreliable"]
Scale = Literal["units", "percent"]
ChosenBy = Literal["focus", "criterion", "hypothesis", "what_if", "only_predictor", "strongest"]
Period = Literal["hour", "day", "week", "month", "year"]
Adjustment = Literal["tukey", "bonferroni"]
DifferenceKind = Literal[
    "level",  # `level` against `reference`; also a number that is only ever 0 or 1
    "step",  # one unit more
    "one_percent",  # a value 1% higher
    "local",  # one unit more on a curve: the mean of the rows' slopes
    "segment",  # one unit more, between the ends of `segment`
    "difference_in_differences",  # of the two or more `parts`, which all compare levels
    "interaction",  # the same where a part is a number: how far a slope differs
    "term",  # the coefficient of a term that cannot change alone, such as I(x**2) beside x
]
LagCourse = Literal["at_once", "builds", "fades"]
Strength = Literal["weaker", "alike", "stronger"]
Position = Literal["mean", "low", "high"]
EffectKind = Literal[
    "step",  # `step` units more of the variable, anywhere in its range
    "one_percent",  # a value 1% higher, anywhere in its range
    "local",  # the slope of a curve at at[variable], per `step` units
    "segment",  # `step` units more, between the ends of `segment`
    "level",  # `level` against `reference`; also a number that is only ever 0 or 1
]
_OF_OTHER_QUESTIONS = ("omitted_column", "means_differ")
_RESIZING = ("shared_trend", "outlier_group")


@dataclass(frozen=True)
class Size:
    estimate: float
    ci_low: float | None
    ci_high: float | None


@dataclass(frozen=True)
class Modelled:
    """A comparison per unit on the response's modelled scale, where it is a weighted sum of coefficients."""

    estimate: float
    std_error: float | None
    t: float | None
    critical: float  # the interval is estimate ± this × std_error; Tukey's q is √2 times this
    variance_factor: float  # a classical standard error is √(MSE × this)


@dataclass(frozen=True, kw_only=True)
class Change:
    """What differs between the rows that are compared."""

    variable: str  # a column, a quantity such as students / teachers, or a term such as after:treated
    kind: DifferenceKind
    level: str | None = None
    reference: str | None = None
    segment: tuple[Value | None, Value | None] | None = None  # None for an open end
    step: float = 1.0  # a round number of units for sentences; days, for a date
    period: Period | None = None  # for a date, the name of that many days
    parts: list["Change"] = field(default_factory=list)  # of an interaction, whose step is their product
    lags: list[int] = field(default_factory=list)  # if it is the sum of the same change at each of these


@dataclass(frozen=True, kw_only=True)
class Difference(Change):
    """The mean, over the rows used, of each row's own difference or slope on the modelled scale.

    It is per unit. With scale `percent`, 25.1 means +25.1%. For a yes/no response it is a difference
    in shares, so 0.032 is 3.2 percentage points.
    """

    scale: Scale
    estimate: float
    ci_low: float | None
    ci_high: float | None
    p_value: float | None
    df: float
    significant: bool | None  # the interval leaves out zero. Null if the test could not be made
    per_step: Size  # the same for `step` units, which is what a sentence gives
    modelled: Modelled
    fewest_rows: int  # in any group that it compares
    at: dict[str, Value] = field(default_factory=dict)  # before 0.3.0, the means that it was taken at
    averaged_over: list[str] = field(default_factory=list)  # what it depends on; itself, if it bends
    adjustment: Adjustment | None = None  # of the interval and p-value, for comparing several levels
    holm_p_value: float | None = None  # allows for all that it was picked from, or is listed with
    is_lost_to_multiplicity: Unstored[bool] = field(default=False, compare=False)  # that p-value is not < α


@dataclass(frozen=True)
class GroupMean:
    """On the response's own scale: a share for yes/no, a geometric mean under a logarithm."""

    levels: dict[str, str]  # by variable
    rows: int
    adjusted: float  # if every row used were in this group


@dataclass(frozen=True)
class JointTest:
    """Does the focus matter at all: do any of its levels differ, or is its curve anything but flat?"""

    f_statistic: float | None
    df: int
    df_denominator: float
    p_value: float | None
    significant: bool | None


@dataclass(frozen=True)
class AtLag:
    """On the answer's scale, and for its step."""

    lag: int
    own: Size
    cumulative: Size  # of this lag and the nearer ones


@dataclass(frozen=True)
class Retest:
    """The answer under another analysis of the same table."""

    # As in Results.sensitivity; or without_outliers, within_groups, with_trend, in_changes, with_step,
    # with_seasons, with_curve, as_levels, with_column, with_log_column or of_means.
    scenario: str
    rows_left_out: int
    estimate: float
    ci_low: float | None
    ci_high: float | None
    p_value: float | None
    per_step: Size
    modelled: Modelled
    flips: bool  # the conclusion is another
    overturns: (
        bool  # and by a margin that matters, which makes the answer fragile; never for an unused column
    )
    column: str | None = None  # the groups, the time, the control or the unused column
    counts: bool = True  # False if the data do not call for it, or another explains the same better
    finding: str | None = None  # the code of the one that it raised
    differs_most: bool = False
    halves: bool = False  # at most half of a clear estimate is left

    @property
    def is_with_unused_column(self) -> bool:
        return self.scenario in ("with_column", "with_log_column")

    @property
    def is_without_outlying_rows(self) -> bool:
        return self.scenario in ("without_influential_rows", "without_outliers")


@dataclass(frozen=True)
class Reservation:
    kind: Literal[
        "limit_in_doubt",  # `criterion` holds on average, but not where `side` and `value` say
        "reverses",  # there, the difference clearly has the other sign
        "varies",  # the difference clearly depends on `variable`; on the focus itself, if that is a curve
        "model_may_be_chance",  # the focus was picked from the data, and the model's F test finds nothing
        "r_squared_flattered",  # by many predictors for so few rows: on unseen rows it is far lower
    ]
    variable: str | None = None
    side: Literal["at", "above", "below"] | None = None
    value: Value | None = None
    rows: int | None = None  # that lie there
    criterion: int | None = None  # its place in Results.criteria


@dataclass(frozen=True)
class Robustness:
    """Cinelli and Hazlett's measures of an unmeasured confounder. All are shares of residual variance."""

    value: float  # of both focus and response, that it must explain to bring the estimate to zero
    value_for_interval: float | None  # the same, to bring a classical interval to zero
    benchmark: str | None  # the measured predictor whose like would do most harm
    benchmark_focus_share: float | None
    benchmark_response_share: float | None
    times_benchmark: float | None  # how many times as strong it must be, to bring the estimate to zero
    against_benchmark: Strength | None = None  # the same in a word


@dataclass(frozen=True, kw_only=True)
class Answer(Difference):
    status: Status
    chosen_by: ChosenBy
    candidates: int  # the predictors that it was picked from; 1 unless chosen as the strongest
    coefficient: int  # the place in Results.coefficients of the one that the lessons work on
    weights: list[float]  # of each coefficient in the modelled estimate
    is_coefficient: bool  # the answer is that coefficient alone, perhaps rescaled or as a percentage
    adjusted_for: list[str]  # the model's other predictors, then its fixed effects
    unadjusted: Difference | None  # from the focus alone, on the same rows; None without other predictors
    means: list[GroupMean]  # the reference, then the level; four for a difference in differences
    joint_test: JointTest | None  # where the focus has several coefficients
    retests: list[Retest]
    undermined_by: list[str]  # codes of the serious findings that bear on it
    reservations: list[Reservation] = field(default_factory=list)  # the weightiest first
    robustness: Robustness | None = None  # for a clear answer
    lag_profile: list[AtLag] = field(default_factory=list)  # for a sum of lags
    lag_course: LagCourse | None = None  # of their running total, if that is clear
    is_jointly_clear: Unstored[bool] = field(default=False, compare=False)  # allowing for the candidates
    sentence: Worded = ""

    @property
    def differs_most(self) -> Retest | None:
        return next((retest for retest in self.retests if retest.differs_most), None)

    @property
    def resizing_retest(self) -> Retest | None:
        """It keeps a clear conclusion, but halves the estimate or raised a finding by moving it.

        Not for an unused column, which may well be a result of the response.
        """
        kept = (each for each in self.retests if each.counts and each.finding not in _OF_OTHER_QUESTIONS)
        resizing = (each for each in kept if each.halves or (each.finding in _RESIZING and not each.flips))
        found = max(resizing, key=lambda retest: retest.differs_most, default=None)
        return found if self.significant and not self.overturning_retest else None

    @property
    def unused_column(self) -> Retest | None:
        """Beside the one that raised `omitted_column`, if only as a note."""
        return next((each for each in self.retests if each.finding == "omitted_column"), None)

    @property
    def resizing_column(self) -> Retest | None:
        return self.unused_column if self.status == "clear" else None

    @property
    def revealing_column(self) -> Retest | None:
        return self.unused_column if self.status == "unclear" else None

    @property
    def overturning_retest(self) -> Retest | None:
        overturning = (retest for retest in self.retests if retest.overturns)
        return max(overturning, key=lambda retest: retest.differs_most, default=None)


@dataclass(frozen=True)
class Unanswered:
    """Why a run, or one focus of it, has no answer."""

    variable: str | None
    reason: Literal["no_predictors", "single_row", "not_separable"]


@dataclass(frozen=True)
class Composite:
    """A stored column that is a multiple of a product of others in the model, and so moves with them."""

    column: str
    factors: list[str]  # a square names its variable twice


@dataclass(frozen=True)
class Effect:
    """The difference in the response between two rows that differ in one variable.

    With scale `units` it is in units of the response as modelled; with `percent` it is the change in
    the geometric mean of what is inside the response's logarithm (25.1 means +25.1%).
    """

    variable: str  # a variable's name, or an expression such as I(age > 50) for a level
    at: dict[str, Value]  # the values that the number depends on; empty if it holds everywhere
    scale: Literal["units", "percent"]
    estimate: float
    ci_low: float | None
    ci_high: float | None
    p_value: float | None
    significant: bool | None
    kind: EffectKind
    position: Position | None = None  # where the numbers in `at` lie
    step: float = 1.0  # days, for a date
    level: str | None = None
    reference: str | None = None
    segment: tuple[Value | None, Value | None] | None = None  # None for an open end
    assumed_zero: bool = False  # the formula allows no difference here, so nothing was estimated
    headline: bool = True  # one of the first sentences to give for this variable
    fewest_rows: int | None = None  # in any group that it compares
    period: Period | None = None  # for a date, the name of `step` days


@dataclass(frozen=True)
class TurningPoint:
    variable: str
    at: dict[str, Value]
    value: Value
    kind: Literal["peak", "trough"]


@dataclass(frozen=True)
class Unreadable:
    """A variable that has no plain sentence, or none for some of its levels."""

    variable: str
    reason: Literal["complex_form", "not_separable", "empty_cells"]
