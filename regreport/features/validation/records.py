"""What results.json holds of the misses on unseen rows."""

from dataclasses import dataclass, field
from typing import Literal

from regreport.results.plot_data import Cloud
from regreport.storage import Unstored

Method = Literal["leave_one_out", "leave_group_out", "rolling_origin"]
BenchmarkName = Literal["mean", "last_value", "year_before"]


@dataclass(frozen=True)
class SimpleGuess:
    """The best of the guesses that need no model, made from the same rows and scored on the same rows."""

    name: BenchmarkName
    mae: float


@dataclass(frozen=True)
class Validation:
    """Misses on rows that the fit did not see, on the response's original scale."""

    method: Method
    n: int  # predictions that were scored
    mae: float  # mean |actual − predicted|
    rmse: float
    coverage: float | None  # share inside their prediction interval
    benchmark: SimpleGuess
    mape: float | None = None  # mean |actual − predicted|/actual, as a share; if every actual is positive
    unpredictable: int = 0  # rows that nothing could be said of without themselves, such as a lone level
    group: str | None = None  # the column whose groups were left out
    groups: int | None = None
    fits: int | None = None  # how many: one for each row, group or origin; with many fixed effects, ten
    horizon: int | None = None  # of rolling_origin: the most rows ahead that one fit predicted
    loses_to_benchmark: bool = False
    loss_may_be_chance: bool = False  # of a forecast: it loses by too little to prefer the benchmark
    covers_too_few: bool = False  # by more than chance explains
    points: Unstored[Cloud | None] = field(default=None, repr=False, compare=False)  # predicted, actual

    @property
    def favours_benchmark(self) -> bool:
        return self.loses_to_benchmark and not self.loss_may_be_chance
