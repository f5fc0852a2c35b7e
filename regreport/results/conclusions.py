"""What the model says about the world: effects, predictions, calibration, criteria."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Literal

from regreport.results.answer import Difference, Period
from regreport.results.data import Value

if TYPE_CHECKING:
    from regreport.arrays import Floats, Integers

SampleStatus = Literal["quantified", "below_lod", "below_loq", "below_range", "above_range"]
Position = Literal["mean", "low", "high"]
EffectKind = Literal[
    "step",  # `step` units more of the variable, anywhere in its range
    "one_percent",  # a value 1% higher, anywhere in its range
    "local",  # the slope of a curve at at[variable], per `step` units
    "segment",  # `step` units more, between the ends of `segment`
    "level",  # `level` against `reference`; also a number that is only ever 0 or 1
]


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


@dataclass(frozen=True)
class Interval:
    estimate: float
    ci_low: float | None
    ci_high: float | None
    pi_low: float | None
    pi_high: float | None


@dataclass(frozen=True)
class Prediction(Interval):
    """On the response's modelled scale; `original` undoes its transform, and is then a median."""

    at: dict[str, Value]
    extrapolates: bool
    outside: list[str]  # variables beyond their range; empty if only the combination is new
    original: Interval | None
    no_interval: Literal["perfect_fit", "weight_unknown"] | None
    id: str | None = None  # these two: where a predicted file has them
    observed: float | None = None  # on the original scale
    rests_on_one_row: bool = False  # of predict.rows; page 1 and report.md then leave it out
    std_error: float | None = None  # of the estimate
    row_sd: float | None = None  # of one new row about the true mean
    df: float | None = None  # of the estimate; with fixed effects, of the slopes' part in it


@dataclass(frozen=True)
class Accuracy:
    """Predictions against outcomes that the fit never saw, on the original scale where there is one."""

    n: int
    rmse: float  # √(Σe²/n)
    cv_rmse: float | None
    bias: float  # mean of predicted less observed
    relative_bias: float | None
    observed_mean: float
    coverage: float | None  # share inside their prediction interval
    gap: float | None = None  # observed over predicted, less 1: of their means, geometric under a logarithm
    is_shifted: bool = False  # the outcomes lie to one side of the predictions, by more than chance explains


@dataclass(frozen=True)
class PredictedFile:
    name: str
    sha256: str
    rows: int
    incomplete: int  # rows with a missing predictor, which get no prediction
    extrapolating: int
    accuracy: Accuracy | None
    first_rows: list[Prediction]  # up to 12, for the report
    total_rows: int = 0  # left out, and not counted in `rows`


@dataclass(frozen=True)
class PredictionColumns:
    """Every row of the predicted file, for predictions.csv. NaN and None are empty cells."""

    columns: Mapping[str, "Floats | Integers | list[str | None]"]
    ids: list[str | None] | None = None  # these two, where the file has them, are for the plot
    observed: "Floats | None" = None  # on the original scale


@dataclass(frozen=True)
class Standard:
    name: str
    nominal: float
    signal: float
    back_calculated: float
    percent_error: float | None  # None for a blank


@dataclass(frozen=True)
class UnknownSample:
    name: str
    signal: float  # the mean of its readings
    replicates: int
    estimate: float
    std_error: float | None
    ci_low: float | None
    ci_high: float | None
    status: SampleStatus


@dataclass(frozen=True)
class CalibrationResult:
    standards: list[Standard]
    max_abs_percent_error: float | None
    unknowns: list[UnknownSample]
    lod: float | None
    loq: float | None
    sigma: float | None
    sigma_source: Literal["intercept", "residual", "given"]


@dataclass(frozen=True)
class Quantity:
    """A result that a criterion names."""

    kind: Literal["effect", "coefficient", "statistic"]
    name: str  # as written in effect() or coef(); else a path in results.json, such as r_squared
    part: str | None  # of an effect or a coefficient: estimate, ci_low, ci_high, std_error or p_value
    absolute: bool  # its size counts, whatever its sign
    coefficient: int | None = None  # its place in Results.coefficients, if it has an estimate
    difference: Difference | None = None  # the effect, if it has an estimate


@dataclass(frozen=True)
class Requirement:
    quantity: Quantity
    relation: Literal["<", "<=", ">", ">=", "==", "!="]  # with the quantity on the left
    limit: float
    value: float | None
    passed: bool


@dataclass(frozen=True)
class CriterionResult:
    name: str
    require: str
    value: float | None  # of the first quantity in `require`
    passed: bool
    source: str | None
    values: dict[str, float | None]  # every quantity in `require`, by its text
    limits: list[float]  # the numbers they are held against, so that rounding never seems to cross one
    effects: dict[str, int] = field(default_factory=dict)  # by text in `require`: places in Results.effects
    # Empty unless `require` only holds results against numbers, all joined by and or all by or.
    requirements: list[Requirement] = field(default_factory=list)
    joined_by: Literal["and", "or"] = "and"
    undermined_by: list[str] = field(default_factory=list)  # codes of findings that make its verdict unsafe
    is_pending: bool = False  # it names new_rows, of which there are none yet; it then counts as passed
