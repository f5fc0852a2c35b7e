"""The fitted model and its inference. None stands for a number that is undefined."""

import math
from dataclasses import dataclass, field
from typing import Literal

from regreport.config.settings import ColumnKind
from regreport.formula.calendar import TimeStep

Relation = Literal["smaller", "larger", "equivalent", "not_nested", "other_response"]
CovarianceReason = Literal[
    "declared",  # the others are what the rule `auto` went by
    "nothing_found",
    "uneven_spread",
    "few_rows_decide",
    "declared_groups",
    "groups",
    "regions",
    "serial_correlation",
    "sampling_weights",
]

FITTED_EXACTLY = 0.999  # a row with this leverage is all that some estimate rests on
LOG_BASES = {"log": math.e, "log2": 2.0, "log10": 10.0}


@dataclass(frozen=True)
class Response:
    name: str  # as in the formula: log(wages)
    inner: str  # inside the transform, if any: wages. Usually a variable's name, else an expression
    transform: Literal["log", "log2", "log10", "log1p", "sqrt"] | None  # one that can be undone
    is_column: bool  # `name` is a variable as it stands, so its unit applies
    event: str | None = None  # the label of a yes/no response that counts as yes; 1 if it has no labels


@dataclass(frozen=True)
class ModelSummary:
    formula: str
    response: Response
    # line: an intercept and one numeric column, perhaps transformed. polynomial: powers of one variable.
    shape: Literal["line", "polynomial", "multiple", "origin_line"]
    has_intercept: bool
    weights: str | None
    covariance: str
    clusters: int | None
    lags: int | None
    confidence: float
    df_inference: float  # of t: n − k, or G − 1 with clusters; the fewest, if coefficients have their own
    t_critical: float
    f_critical: float | None
    perfect: bool
    zero_in_data: bool  # the intercept describes a point inside the data
    kinds: dict[str, ColumnKind]  # of every column read
    spellings: dict[str, str]  # the config's name of a column to the data's, where they differ
    covariance_facts: dict[str, int | float | str] = field(default_factory=dict)  # such as its clusters
    covariance_reason: CovarianceReason = "declared"
    computed: list[str] = field(default_factory=list)  # derived columns, and such as lag(x)
    time_step: TimeStep | None = None  # that lags count in
    knots: dict[str, list[float]] = field(default_factory=dict)  # of each spline, its two ends included

    @property
    def is_classical(self) -> bool:
        """Whether the textbook formulas for the standard errors and F are the ones in use."""
        return self.covariance == "classical"

    @property
    def is_bias_reduced(self) -> bool:
        """Whether each cluster's residuals were corrected for its leverage."""
        return self.covariance in ("CR2", "CR3", "CR3A")


@dataclass(frozen=True)
class AbsorbedEffect:
    name: str
    levels: int
    variables: list[str]  # several, if its levels are their combinations
    labels: list[str]  # of those


@dataclass(frozen=True)
class FitStatistics:
    n: int
    df_model: int
    df_resid: int
    r_squared: float
    adj_r_squared: float
    sigma: float
    rmse: float
    cv_rmse: float | None
    f_statistic: float | None  # Wald, under the declared covariance
    f_p_value: float | None
    ss_total: float
    ss_regression: float
    ss_residual: float
    log_likelihood: float | None
    aic: float | None
    bic: float | None
    press: float | None
    within_r_squared: float | None = None  # the share of what absorbed effects leave that the slopes explain
    predicted_r_squared: float | None = None  # with each row predicted by the fit without it
    f_df_denominator: float | None = None  # under the declared covariance
    f_significant: bool | None = None  # its p-value is under α. Null if the test could not be made


@dataclass(frozen=True)
class CoefficientFactor:
    """One of the things whose product is a coefficient's column."""

    name: str  # a variable or an expression
    level: str | None  # of a category
    reference: str | None  # the level that it is compared with, if there is one


@dataclass(frozen=True)
class Coefficient:
    name: str
    estimate: float
    std_error: float | None  # 0 in a perfect fit
    t: float | None
    p_value: float | None  # 0 where it is too small for floating point
    ci_low: float | None
    ci_high: float | None
    significant: bool | None  # the interval leaves out zero. Null if the test could not be made
    df: float | None = None  # of its t
    critical: float | None = None  # the interval is estimate ± this × std_error
    term: str | None = None
    factors: list[CoefficientFactor] = field(default_factory=list)  # none for the intercept
    variables: list[str] = field(default_factory=list)  # as in effects; none for the intercept
    levels: dict[str, str] = field(default_factory=dict)  # by category
    is_interaction: bool = False  # of several variables, however it is written
    is_partial: bool = False  # other terms share its variable, so it is only a part of a slope or difference
    is_of_spline: bool = False  # so it has no unit, and is not standardised
    holds_where_zero: list[str] = field(default_factory=list)  # for a category: at its reference level
    rests_on_one_row: bool = False  # so page 1 and report.md leave it out


@dataclass(frozen=True)
class StandardizedCoefficient:
    """From the model refitted to z-scores, with products and powers formed after scaling."""

    name: str
    estimate: float
    ci_low: float | None
    ci_high: float | None


@dataclass(frozen=True)
class TermTest:
    name: str
    df: int
    f_statistic: float | None
    p_value: float | None
    variables: list[str] = field(default_factory=list)
    is_interaction: bool = False
    significant: bool | None = None  # its p-value is under α. Null if the test could not be made


@dataclass(frozen=True)
class WorkedRow:
    """One row followed through the model, on the response's modelled scale."""

    name: str  # empty for Working.row, which stands for any row
    columns: list[float]  # its design row: one value per coefficient
    observed: float
    fitted: float
    residual: float
    weight: float
    fixed_effect: float | None = None  # the sum of its absorbed effects


@dataclass(frozen=True)
class LineSums:
    """The hand calculation of a straight line. Means and sums are weighted if the fit is."""

    x_mean: float
    sxx: float
    sxy: float
    x_variance: float  # Sxx / (n − 1)
    covariance: float  # Sxy / (n − 1)
    r: float
    reverse_slope: float  # of x on y: Sxy / SST


@dataclass(frozen=True)
class Working:
    """Intermediate values that let a reader redo the statistics by hand."""

    y_mean: float  # weighted if the fit is; of the response as modelled
    y_mean_unweighted: float
    ss_residual_unweighted: float
    residual_sum: float  # weighted; exactly 0 where it is rounding noise
    ms_regression: float | None
    ms_residual: float
    f_classical: float | None  # MSR / MSE, whatever the declared covariance
    inverse_diagonal: list[float]  # of (XᵀWX)⁻¹: a classical standard error is √(MSE × this)
    sandwich_sums: list[float | None]  # a declared standard error is inverse_diagonal × √this
    row: WorkedRow
    all_rows: list[WorkedRow]  # only for a straight line through at most 10 rows
    line: LineSums | None
    ss_slopes: float | None = None  # what the slopes explain beyond absorbed effects

    def classical_error(self, variance_factor: float) -> float:
        """Of a coefficient or a combination of several, whatever the covariance in use."""
        return math.sqrt(self.ms_residual * variance_factor)
