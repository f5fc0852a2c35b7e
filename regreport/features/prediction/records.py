"""What results.json and predictions.csv hold of the predictions."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Literal

from regreport.results.data import Value

if TYPE_CHECKING:
    from regreport.arrays import Floats, Integers


Obstacle = Literal["missing", "unreadable", "undefined", "new_level", "new_combination"]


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
    row: int | None = None  # its number in a predicted file
    id: str | None = None  # these two: where a predicted file has them
    observed: float | None = None  # on the original scale
    rests_on_one_row: bool = False  # of predict.rows; page 1 and report.md then leave it out
    std_error: float | None = None  # of the estimate
    row_sd: float | None = None  # of one new row about the true mean
    df: float | None = None  # of the estimate; with fixed effects, of the slopes' part in it


@dataclass(frozen=True)
class Accuracy:
    """Predictions against their outcomes, on the original scale. Fitted rows count only if all are."""

    n: int
    rmse: float  # √(Σe²/n)
    cv_rmse: float | None
    bias: float  # mean of predicted less observed
    relative_bias: float | None
    observed_mean: float
    coverage: float | None  # share inside their prediction interval
    gap: float | None = None  # observed over predicted, less 1: of their means, geometric under a logarithm
    is_shifted: bool = False  # the outcomes lie to one side of the predictions, by more than chance explains
    mae: float | None = None  # mean |actual − predicted|
    mape: float | None = None  # mean |actual − predicted|/actual, as a share; if every actual is positive
    is_of_fitted_rows: bool = False  # so it says nothing of how the model does on new ones


@dataclass(frozen=True)
class Unpredicted:
    """A row of the predicted file that got no prediction, and the cell that stood in the way."""

    row: int
    reason: Obstacle
    column: str | None  # None for a combination of values
    cell: str | None


@dataclass(frozen=True)
class PredictedFile:
    name: str
    sha256: str
    rows: int
    incomplete: int  # rows that get no prediction
    extrapolating: int
    accuracy: Accuracy | None
    first_rows: list[Prediction]  # up to 12, for the report; no fitted ones if there are others
    total_rows: int = 0  # left out, and not counted in `rows`
    fitted: int = 0  # rows that the model was fitted to
    unpredicted: list[Unpredicted] = field(default_factory=list)  # the first 12 of `incomplete`
    lowest: Prediction | None = None  # these two: among the rows that were not fitted
    highest: Prediction | None = None

    @property
    def new_rows(self) -> int:
        """Those with a prediction that the model was not fitted to."""
        return self.rows - self.incomplete - self.fitted


@dataclass(frozen=True)
class PredictionColumns:
    """Every row of the predicted file, for predictions.csv. NaN and None are empty cells."""

    columns: Mapping[str, "Floats | Integers | list[str | None]"]
    ids: list[str | None] | None = None  # these two, where the file has them, are for the plot
    observed: "Floats | None" = None  # on the original scale
