"""What results.json and predictions.csv hold of the predictions."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

from regreport.results.data import Value

if TYPE_CHECKING:
    from regreport.arrays import Floats, Integers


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
    is_of_fitted_rows: bool = False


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
