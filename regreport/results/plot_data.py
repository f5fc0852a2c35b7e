"""The coordinates that plots are drawn from. They are small at any number of rows."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from regreport.results.data import Value

if TYPE_CHECKING:
    from regreport.arrays import Booleans, Floats, Integers


MOST_EFFECT_PLOTS = 12


@dataclass(frozen=True)
class Density:
    counts: "Floats"  # [x bin, y bin]
    x_edges: "Floats"  # evenly spaced on the axis, which may be a log axis
    y_edges: "Floats"


@dataclass(frozen=True)
class Cloud:
    """Every row as a point, or with many rows their density and the points in its sparse and outer parts."""

    x: "Floats"
    y: "Floats"
    density: Density | None = None
    named: list[tuple[str, float, float]] = field(default_factory=list)  # rows that findings speak of
    rows: "Integers | None" = None  # each point's row number in the file
    log_x: bool = False  # the values are as they are, but belong on a log axis
    log_y: bool = False


@dataclass(frozen=True)
class Line:
    x: "Floats"
    y: "Floats"


@dataclass(frozen=True)
class Band:
    low: "Floats"
    high: "Floats"


@dataclass(frozen=True)
class Curve:
    """Predictions along one variable; NaN where the model cannot give one."""

    group: dict[str, Value]  # the interacting variable's value; empty for the only curve
    line: Line
    confidence: Band | None
    prediction: Band | None


@dataclass(frozen=True)
class EffectPlot:
    """The response along one predictor, on the original scale if its transform can be undone.

    x holds the variable's values (days since 1970-01-01 for a date), or positions in `levels`.
    """

    variable: str
    levels: list[str] | None  # at most 20 of them
    curves: list[Curve]
    held: dict[str, Value]  # where the other predictors stand
    # The data, where this is the only predictor. For the focus among several, the data as it would be with
    # the others at `held`: the curve plus each row's residual.
    points: Cloud | None
    centre: tuple[float, float] | None  # (x̄, ȳ), for an untransformed straight line
    log_x: bool = False
    log_y: bool = False
    local_average: Line | None = None  # of the points, along a number


@dataclass(frozen=True)
class Gap:
    """The answer's comparison of two levels, along the one number that it depends on."""

    moderator: str
    line: Line  # on the answer's scale
    band: Band


@dataclass(frozen=True)
class PredictedRows:
    """A short predicted file, row by row, on the original scale. NaN where a value is unknown."""

    names: list[str]  # ids, or row numbers
    rows: "Integers"
    expected: "Floats"
    band: Band  # the prediction interval
    observed: "Floats | None"


@dataclass(frozen=True)
class AddedRows:
    """The rows added since the baseline and a few before them, against its model, on the original scale."""

    names: list[str]
    order_name: str | None  # the column that the names come from; None if they name rows
    rows: "Integers"
    is_added: "Booleans"
    expected: "Floats"
    band: Band  # the prediction interval
    observed: "Floats"


@dataclass(frozen=True)
class Split:
    """Deviations from the mean, split at the fit. x is the line's design column, else the fitted value."""

    points: Cloud
    line: Line
    baseline: float  # ȳ, or 0 without an intercept
    x: "Floats"  # these three: up to 12 rows whose split is drawn
    observed: "Floats"
    fitted: "Floats"


@dataclass(frozen=True)
class Smoother:
    """Its bands are pointwise, at the report's confidence."""

    line: Line
    band: Band  # of the line
    envelope: Band  # of the rows about it, were they normal with their local spread


@dataclass(frozen=True)
class Smoothed:
    points: Cloud
    smoother: Smoother | None
    off_scale: Cloud | None = None  # far outliers, which are in neither of those


@dataclass(frozen=True)
class QuantilePlot:
    points: Cloud  # normal quantile against standardised residual; with many rows, thinned in the middle
    is_outside: "Booleans"  # the band, for each point
    line: Line  # through the quartiles
    band: Band  # about that line: pointwise, at the report's confidence


@dataclass(frozen=True)
class TestDensity:
    __test__ = False

    density: Line  # covers the critical value; a far-off statistic lies beyond it
    statistic: float
    critical: float
    df: float

    @property
    def significant(self) -> bool:
        return abs(self.statistic) > self.critical


@dataclass(frozen=True)
class Bells:
    """Normal curves of SD sigma[i] about the fit at x[i], on the axes of `Split`."""

    x: "Floats"
    mean: "Floats"
    sigma: "Floats"


@dataclass(frozen=True)
class PlotData:
    """A plot that does not apply (no residuals in a perfect fit, no time order) is None."""

    effects: list[EffectPlot]  # at most MOST_EFFECT_PLOTS, the focus first
    gap: Gap | None
    predicted: PredictedRows | Cloud | None  # a long file is a cloud: x expected, y observed
    split: Split
    bells: Bells | None
    t_density: TestDensity | None
    residuals: Smoothed | None  # fitted against √w·e
    scale_location: Smoothed | None  # fitted against √|standardised residual|
    quantiles: QuantilePlot | None
    leverage: Cloud | None  # against standardised residual; a row with leverage 1 is drawn at 0
    cook_contours: dict[float, Line]  # the upper branch of each; the lower is its mirror
    in_order: Cloud | None  # the time (a count of periods, for labels) against √w·e, sorted
    order_name: str
    order_is_date: bool
    order_labels: dict[float, str]  # by place on that axis
    added: AddedRows | Cloud | None = None  # many are a cloud: x expected, y observed
