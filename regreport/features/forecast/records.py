"""What results.json holds of a forecast, and the constants that its computation and its R code share."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Literal

from regreport.formula.calendar import TimeStep
from regreport.results.data import Value
from regreport.storage import Unstored

if TYPE_CHECKING:
    from regreport.arrays import Floats

# A forecast is a weighted mean over every combination of these. They were chosen on a quarter of the monthly
# series of the M3 competition. All but the first are variances, as multiples of that of one period's shock.
PERSISTENCES = (0, 0.5, 0.8, 0.95, 1)  # the share of a shock that lasts into the next period
SLOPE_VARIANCES = (0, 0.003, 0.03, 0.3)  # of a passing change in the slope
SEASON_CHANGES = (0, 0.1, 0.5)  # of each season's level, from one cycle to the next
# Of the wave that comes round j times in a cycle of seasons, as (v, p) for v/jᵖ. A small v shrinks them all.
SEASON_VARIANCES = ((0.03, 0), (0.3, 0), (3, 0), (30, 0), (1e4, 0))
# A short history shows its seasons only if neighbouring ones are taken to be alike.
SMOOTH_SEASON_VARIANCES, FEW_CYCLES = ((10, 3), (100, 3)), 4
TREND_VARIANCES = (0.001, 0.1, 10, 1e6)  # of the trend for each period, about zero
SLOPE_DAMPING = 0.9  # the share of a change in the slope that lasts into the next period

# The work grows with the cube of the rows, so a long history gives its latest and a sample of the others.
RECENT_ROWS, OLDER_ROWS = 750, 250
GOLDEN_RATIO = 1.618033988749895  # its multiples spread evenly, and keep step with no season
QUANTILES = 199  # of the normal distribution, over which a transform is averaged


def season_variances(rows: int, season_length: int | None) -> tuple[tuple[float, int], ...]:
    is_short = rows < FEW_CYCLES * (season_length or 0)
    return SEASON_VARIANCES + SMOOTH_SEASON_VARIANCES * is_short


@dataclass(frozen=True)
class Range:
    """On the response's original scale. Under a transform the estimate is a median."""

    estimate: float
    low: float
    high: float


@dataclass(frozen=True)
class ForecastPeriod(Range):
    time: Value
    at: dict[str, Value | None]  # the predictors; null for a lag of a period that is itself forecast


@dataclass(frozen=True)
class EarlierPeriods:
    """As many past periods as are forecast, to compare with."""

    kind: Literal["year_before", "just_before"]
    average: float
    change: float | None  # the forecast's average over that one, less 1; null unless all are positive


@dataclass(frozen=True)
class LatestPeriod:
    time: Value
    value: float


@dataclass(frozen=True)
class FirstPeriod:
    """The working of the first period, on the modelled scale."""

    from_formula: float
    carried_over: float  # from the past departures from the formula
    std_error: float
    t_critical: float


@dataclass(frozen=True)
class PastTotals:
    """The forecasts that `validation` made from earlier points in the history."""

    origins: int
    periods: int  # that each looked ahead: fewer than are forecast, if the history is short
    total_miss: float  # the mean absolute miss of their totals
    relative_total_miss: float | None  # that over their mean, unless a value is negative


@dataclass(frozen=True)
class BaselineForecast:
    """How the baseline's forecast did in the periods that have since come in."""

    periods: int
    inside: int  # of their ranges
    mae: float


@dataclass(frozen=True)
class Revision:
    """The mean estimate for the periods that both the baseline and this run forecast."""

    periods: int
    old: float
    new: float


@dataclass(frozen=True)
class Shrinkage:
    """The parts of the formula that the forecast treats as its seasons and its trend."""

    seasons: dict[str, int]  # terms, with the number of their levels
    season_length: int | None  # in periods, of the season that may change over time
    trend: str | None  # the term
    lags: dict[str, int]  # the terms that are the response so many periods before


@dataclass(frozen=True)
class Fan:
    """For the plot. Times are numbers, days since 1970, or counts of periods if they have `labels`."""

    past_times: "Floats"
    past_values: "Floats"  # NaN in a gap
    times: "Floats"
    inner_low: "Floats"  # these two hold half of the outcomes
    inner_high: "Floats"
    labels: dict[float, str] | None


@dataclass(frozen=True)
class Forecast:
    periods: list[ForecastPeriod]
    total: Range  # under a transform its own median, which is a little above the sum of the periods'
    average: Range  # the total for each period
    adds_up: bool  # false for what looks like a price, rate or level, whose total means nothing
    step: TimeStep
    per_year: int | None  # periods, if a year has a whole number of them and more than one
    given: list[str]  # the predictors whose coming values were given, and are taken as certain
    earlier: EarlierPeriods | None
    first: FirstPeriod
    tested: PastTotals | None
    terms: Shrinkage
    latest: LatestPeriod | None = None  # the last of the history
    since_baseline: BaselineForecast | None = None
    revision: Revision | None = None
    fan: Unstored[Fan | None] = field(default=None, repr=False, compare=False)
