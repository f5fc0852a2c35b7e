"""Which column tells the time, and tests of serial correlation along it."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from regreport import thresholds
from regreport.arrays import Floats, Integers
from regreport.checks.assessment import Checks, lagrange_multiplier
from regreport.checks.regression import Regression, share_of_time, smooth_columns
from regreport.column_roles.names import DAYS_IN_YEAR, days_in_period, parts_in_a_year
from regreport.column_roles.values import (
    FileColumn,
    has_even_steps,
    looks_like_time,
    looks_like_years,
    may_be_time,
)
from regreport.formula.dates import later_by
from regreport.model.covariance.autoregressive import lag_correlation
from regreport.model.covariance.wandering import profile_about_trend
from regreport.model.distributions import chi_squared_tail, normal_tail
from regreport.model.fit import Fit
from regreport.results.checks import Check

_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")


@dataclass(frozen=True, eq=False)
class Timeline:
    column: FileColumn
    times: Floats  # days for dates; years where `in_years`; else the column's own numbers
    in_years: bool = False
    part: FileColumn | None = None  # the month or quarter, where `column` has only the year
    ties_by: FileColumn | None = None  # orders the rows of one time, which their place in the file must not

    @staticmethod
    def declared(column: FileColumn) -> "Timeline":
        return Timeline(column, column.values, looks_like_years(column))

    @staticmethod
    def of_years_and_parts(years: FileColumn, part: FileColumn) -> "Timeline | None":
        parts = parts_in_a_year(part.name)
        if not parts or not part.is_complete:
            return None
        numbers = part.values
        if part.kind == "label":
            numbers = np.array([_part_number(part.labels[code]) for code in part.distinct])[part.codes]
        if not 1 <= numbers.min() < numbers.max() <= parts:
            return None
        return Timeline(years, years.values + (numbers - 1) / parts, in_years=True, part=part)

    @cached_property
    def order(self) -> Integers:
        if self.ties_by:
            return np.lexsort((self.ties_by.values, self.times))
        return np.argsort(self.times, kind="stable")

    def take(self, rows: Integers) -> "Timeline":
        part, ties_by = (each and each.take(rows) for each in (self.part, self.ties_by))
        return Timeline(self.column.take(rows), self.times[rows], self.in_years, part, ties_by)

    @property
    def is_regular(self) -> bool:
        return self.in_years or has_even_steps(self.periods.distinct)

    @cached_property
    def periods(self) -> FileColumn:
        return replace(self.column, values=self.times, kind="date", role="unused")

    @property
    def is_series(self) -> bool:
        """Whether rows follow one another in time, rather than many at a time as in a panel."""
        return self.periods.count > thresholds.LEAST_DISTINCT_TIMES * len(self.times)

    @property
    def days(self) -> Floats | None:
        """Days since the start of some year, where the length of a period is known."""
        if self.in_years:
            return (self.times - 1970) * DAYS_IN_YEAR + 15  # the middle of a month that starts there
        if self.column.kind == "date":
            return later_by(self.times, self.column.shifts)
        length = days_in_period(self.column.name)
        return self.times * length + 15 if length else None

    def is_told_by(self, values: Floats) -> bool:
        """Whether these values are only another clock: they rise or fall with time, in step with it."""
        steps, intervals = np.diff(values[self.order]), np.diff(self.times[self.order])
        if steps[intervals == 0].any() or not intervals.any():
            return False
        rates = steps[intervals > 0] / intervals[intervals > 0]
        usual = np.median(rates)
        return bool(
            usual
            and np.mean(np.abs(rates / usual - 1) < thresholds.CLOCK_RATE_TOLERANCE)
            > thresholds.CLOCK_STEPS_SHARE
        )


def find_timelines(columns: Sequence[FileColumn]) -> list[Timeline]:
    """Each column of dates, years or periods; years also with their months or quarters."""
    found = []
    for column in filter(looks_like_time, map(_without_gaps, columns)):
        in_years = looks_like_years(column)
        found.append(Timeline(column, column.values, in_years))
        if in_years:
            found += filter(None, (Timeline.of_years_and_parts(column, part) for part in columns))
    return [timeline for timeline in found if timeline.column.is_complete and timeline.periods.count > 2]


def _without_gaps(column: FileColumn) -> FileColumn:
    """The few rows without a time come last."""
    is_missing = np.isnan(column.values)
    if not may_be_time(column) or not 0 < is_missing.mean() <= thresholds.MOST_MISSING:
        return column
    last = float(column.distinct[-1]) + 1
    labels = {**column.labels, last: "?"} if column.labels else {}
    return replace(column, values=np.where(is_missing, last, column.values), labels=labels)


def _part_number(label: str) -> int:
    """Of Mar, March, Q3 or 3월; 0 for anything else."""
    if digits := re.search(r"[0-9]+", label):
        return int(digits[0][:4])
    start = label[:3].lower()
    return _MONTHS.index(start) + 1 if start in _MONTHS else 0


@dataclass(frozen=True)
class Autocorrelation:
    """How residuals resemble those `lag` rows before."""

    lag: int
    correlation: float
    p_value: float


def find_autocorrelation(fit: Regression) -> Autocorrelation | None:
    """Serial correlation that standard errors should allow for. Rows are in time order.

    The lag-1 correlation r, as stats::acf gives it, is freed of the bias that fitting leaves and held against
    its standard error 1 / √(n + 2).
    """
    if fit.df < thresholds.FEWEST_DF_FOR_AUTOCORRELATION:
        return None
    correlation = lag_correlation(fit.residuals)
    excess = correlation + smooth_columns(fit) / fit.df  # over what independent errors would leave
    p_value = normal_tail(abs(excess) * math.sqrt(fit.n + 2))
    is_positive = excess >= thresholds.SLIGHTEST_CORRELATION and p_value < thresholds.PRECAUTION_P
    is_negative = excess <= -thresholds.MATERIAL_AUTOCORRELATION and p_value < thresholds.ALARM_P
    if is_positive or is_negative or _trend_may_be_random_walk(fit):
        return Autocorrelation(1, correlation, p_value)
    return _at_later_lag(fit)


def _trend_may_be_random_walk(fit: Regression) -> bool:
    """A short one can lie so close to its trend line that the residuals show no link."""
    if share_of_time(fit) < thresholds.TREND_IN_MODEL or not fit.ss:
        return False
    return profile_about_trend(fit.residuals, smooth_columns(fit), order=1).may_be_random_walk


def _at_later_lag(fit: Regression) -> Autocorrelation | None:
    """Neighbours can be unrelated while rows two or four apart are not, as in quarterly data.

    Box and Pierce's (1970) n·r² for the largest correlation, against χ²(1) with Bonferroni's allowance.
    """
    by_lag = {
        lag: lag_correlation(fit.residuals, lag)
        for lag in range(2, min(fit.n // thresholds.ROWS_PER_LAG, thresholds.MOST_AR_LAGS) + 1)
    }
    if not by_lag:
        return None
    lag = max(by_lag, key=lambda lag: round(abs(by_lag[lag]), 9))
    p_value = len(by_lag) * chi_squared_tail(fit.n * by_lag[lag] ** 2, 1)
    if p_value >= thresholds.ALARM_P or abs(by_lag[lag]) < thresholds.MATERIAL_AUTOCORRELATION:
        return None
    return Autocorrelation(lag, by_lag[lag], p_value)


def lagged(residuals: Floats) -> Floats:
    return np.append(0.0, residuals[:-1])


def serial_correlation_tests(fit: Fit, residuals: Floats, previous_inside: Floats) -> Checks:
    """Durbin and Watson (1950): d = Σ(eₜ − eₜ₋₁)² / Σe². Equals the statistic of lmtest::dwtest.

    Breusch (1978) and Godfrey (1978): n·R² of eₜ on X and eₜ₋₁, against χ²(1). Equals lmtest::bgtest.

    Residuals are in time order and in units of σ, and `previous_inside` is Qᵀ times their lag.
    """
    ss, steps, previous = float(residuals @ residuals), np.diff(residuals), lagged(residuals)
    ss_differences = float(steps @ steps)
    parts = {"ss_differences": ss_differences * fit.ms_residual, "ss": ss * fit.ms_residual}
    overlap, size = float(previous @ residuals), float(previous @ previous)
    new = size - float(previous_inside @ previous_inside)
    gain = overlap**2 / new if new > 1e-12 * size else 0.0
    score_test = lagrange_multiplier(len(residuals), gain / ss, 1, autocorrelation=round(overlap / ss, 14))
    return {"durbin_watson": Check(ss_differences / ss, None, parts), "breusch_godfrey": score_test}
