"""When rows in time order show carry-over, a step, seasons or a trend that makes the estimate."""

import numpy as np
import pandas as pd
from either_side import either_side
from scipy import optimize, signal, stats
from support import fit


def apart(values, *others):
    """With mean 0 and variance 1, and uncorrelated with the others."""
    design = np.column_stack([np.ones(len(values)), *others])
    left = values - design @ np.linalg.lstsq(design, values, rcond=None)[0]
    return left / left.std()


def noise(rows, seed=0):
    return np.random.default_rng(seed).normal(size=rows)


def wiggle(rows):
    """Noise that averages out within any few rows."""
    return apart(np.sin(2.4 * np.arange(rows)))


def wave(rows):
    """One slow swing, with no trend."""
    return apart(np.cos(np.linspace(0, 2 * np.pi, rows)))


def autocorrelated(correlation, x, lag=1):
    """Residuals from x that have exactly this autocorrelation."""

    def residuals(carried):
        return apart(signal.lfilter([1], [1, *[0] * (lag - 1), -carried], noise(len(x), 7)), x)

    def excess(carried):
        series = residuals(carried)
        return series[lag:] @ series[:-lag] / len(x) - correlation

    return residuals(optimize.brentq(excess, -1, 1))


def fit_series(x, y):
    return fit({"x": x, "y": y, "t": np.arange(len(y))}, "y ~ x")


def finding(results, code):
    return next((each for each in results.findings if each.code == code), None)


def wording(results, code):
    """The name of the wording in which the report gives this finding, if it does."""
    found = finding(results, code)
    return found and found.statement.key.split(".")[2]


# ---- Carry-over --------------------------------------------------------------------------------------------


@either_side("MATERIAL_AUTOCORRELATION", below=(0.18, None), above=(0.22, "slight"))
def test_residuals_that_alternate_are_noted_unless_it_is_slight(size):
    x = wave(400)
    return wording(fit_series(x, autocorrelated(-size, x)), "serial_correlation")


@either_side("MOST_AR_LAGS", below=(12, "later_allowed_for"), above=(13, None))
def test_carry_over_is_sought_up_to_a_year_of_months_back(lag):
    x = wave(200)
    return wording(fit_series(x, autocorrelated(0.4, x, lag)), "serial_correlation")


@either_side("ROWS_PER_LAG", below=(59, None), above=(60, "later_allowed_for"))
def test_the_sixth_lag_is_tried_only_in_a_long_enough_series(rows):
    x = wave(rows)
    return wording(fit_series(x, autocorrelated(0.5, x, lag=6)), "serial_correlation")


@either_side("FEWEST_DF_FOR_AUTOCORRELATION", below=(5, False), above=(6, True))
def test_carry_over_is_not_sought_where_the_predictors_dictate_the_residuals(df):
    table = {f"x{each}": apart(noise(20, each), wave(20)) for each in range(19 - df)}
    results = fit({**table, "y": wave(20), "t": np.arange(20)}, "y ~ " + " + ".join(table))
    return bool(finding(results, "serial_correlation"))


@either_side("UNDECLARED_AUTOCORRELATION", below=(0.27, None), above=(0.33, "file_order"))
def test_carry_over_along_the_files_order_casts_doubt_on_a_narrow_result(correlation):
    x = wave(400)
    results = fit({"x": x, "y": 0.11 * x + autocorrelated(correlation, x)}, "y ~ x")
    return wording(results, "serial_correlation")


@either_side("SORTED_SHARE", below=(0.76, "file_order"), above=(0.84, None))
def test_a_file_sorted_by_the_response_shows_no_carry_over(rising_share):
    row = np.arange(200)
    falls = np.diff(np.floor(row * (1 - rising_share)), prepend=0)
    table = {"x": 0.2 * apart(row) + wave(200) + 0.1 * wiggle(200), "y": row - 2 * falls}
    return wording(fit(table, "y ~ x"), "serial_correlation")


@either_side("ORDER_GAP", below=(1.4, False), above=(1.6, True))
def test_a_long_step_in_the_declared_order_is_a_gap(step):
    table = {"x": noise(20), "y": noise(20, 1), "t": np.cumsum([1] * 10 + [step] + [1] * 9)}
    return bool(finding(fit(table, "y ~ x", data={"order_by": "t"}), "order_gaps"))


# ---- Steps -------------------------------------------------------------------------------------------------


def with_level(level):
    """The response follows this level, with noise of SD 1. The predictor has nothing to do with either."""
    y = level + apart(wiggle(len(level)), level)
    return fit_series(apart(noise(len(level)), y, level), y)


def has_step(level):
    return bool(finding(with_level(level), "structural_break"))


def step(rows, last, size):
    return size * (np.arange(rows) >= rows - last)


@either_side("MATERIAL_TIME_PATTERN", below=(0.09, False), above=(0.11, True))
def test_a_step_must_explain_a_fair_share(share):
    return has_step(step(400, 200, 2 * (share / (1 - share)) ** 0.5))


@either_side("FEWEST_ROWS_FOR_STEP", below=(19, False), above=(20, True))
def test_no_step_is_sought_in_a_short_series(rows):
    return has_step(step(rows, 10, 10))


@either_side("STEP_P", below=(1.485, False), above=(1.52, True))
def test_a_step_must_stand_out_from_the_noise(size):
    """The two p-values lie about a tenth to either side of the limit, here and in the next test."""
    return has_step(step(30, 15, size))


@either_side("MOST_INDEPENDENT_DATES", below=(0.773, False), above=(0.787, True))
def test_a_longer_series_is_not_charged_for_every_date(size):
    return has_step(step(100, 50, size))


@either_side("SHORTEST_SPELL", below=(1, None), above=(2, 2))
def test_one_last_row_is_no_new_level(last):
    found = finding(with_level(step(60, last, 10)), "structural_break")
    return found and found.statement.facts["count"]


@either_side("BRIEF_SHARE", below=(0.045, "recent"), above=(0.055, "stays"))
def test_a_step_late_in_a_long_series_is_recent(share):
    return wording(with_level(step(400, round(400 * share), 3)), "structural_break")


@either_side("RECENT_ROWS", below=(6, "recent"), above=(7, "stays"))
def test_a_step_in_the_last_rows_of_a_short_series_is_recent(last):
    return wording(with_level(step(60, last, 4)), "structural_break")


def ramp(rows, length):
    """A rise of 4 that takes so many rows, in the middle of the series."""
    return 4 * np.clip((np.arange(rows) - (rows - 1) / 2) / length, -0.5, 0.5)


@either_side("LEAST_JUMP_SHARE", below=(0.15, False), above=(0.25, True))
def test_a_step_is_largely_there_at_once(sudden_share):
    """The slow rise adds about 0.2 to the share that comes at once."""
    return has_step(step(200, 100, 4 * sudden_share) + (1 - sudden_share) * ramp(200, 60))


@either_side("BRIEF_SHARE", below=(24, True), above=(30, False))
def test_at_once_is_measured_by_the_length_of_the_series(length):
    return has_step(ramp(200, length))


@either_side("FEWEST_JUMP_ROWS", below=(8.8, True), above=(10.3, False))
def test_at_once_is_a_few_rows_in_a_short_series(length):
    return has_step(ramp(56, length))


def last_two_rows_are_a_step(size, scatter):
    y = np.append(wiggle(198), [size - scatter, size + scatter])
    return bool(finding(fit_series(apart(noise(200), y, step(200, 2, 1)), y), "structural_break"))


@either_side("SCATTERED_SPELL", below=(1.85, True), above=(2.25, False))
def test_rows_that_scatter_widely_are_no_new_level(scatter):
    return last_two_rows_are_a_step(3.2, scatter)


@either_side("SPELL_MISS_SHARE", below=(0.45, True), above=(0.55, False))
def test_scattered_rows_are_a_new_level_if_all_are_far_from_the_old_one(share):
    return last_two_rows_are_a_step(10, 10 * share)


@either_side("OUTLIERS_IN_SPELL", below=(0.75, "outlier_group"), above=(0.85, "structural_break"))
def test_outliers_that_lie_mostly_after_a_step_are_that_step(share):
    level = step(200, round(20 * share), 12)
    level[10 : 10 + 20 * round(20 * (1 - share)) : 20] = 12
    results = fit_series(noise(200) + level / 12, level + wiggle(200))
    return " ".join(code for code in ("outlier_group", "structural_break") if finding(results, code))


# ---- Seasons -----------------------------------------------------------------------------------------------


def dates(rows, step):
    return pd.date_range("2010-01-01", periods=rows, freq=step)


def seasons_found(date, pattern, predictors=1):
    """The suggested formula's last term, where the response follows the pattern closely."""
    table = {f"x{each}": noise(len(date), each + 1) for each in range(predictors)}
    results = fit({**table, "y": 100 * pattern + noise(len(date)), "date": date}, "y ~ " + " + ".join(table))
    found = finding(results, "seasonality")
    return found and found.suggestion.split()[-1].strip("\"'")


@either_side("LARGE_TIME_PATTERN", below=(0.18, "note"), above=(0.22, "warning"))
def test_seasons_that_leave_the_estimate_alone_are_a_warning_only_if_large(share):
    date = dates(700, "D")
    weekdays = np.eye(7)[date.day_of_week]
    y = share**0.5 * apart(weekdays[:, 0]) + (1 - share) ** 0.5 * apart(noise(700), weekdays)
    table = {"x": apart(noise(700, 1), y, weekdays), "y": y, "date": date}
    return finding(fit(table, "y ~ x"), "seasonality").level


@either_side("SEASONS_LEAVE_DF", below=(7, None), above=(8, "month(date)"))
def test_seasons_must_leave_degrees_of_freedom(df_of_24_rows):
    date = dates(24, "MS")
    return seasons_found(date, date.month == 12, predictors=12 - df_of_24_rows)


@either_side("LONGEST_DAILY_STEP", below=(3, "weekday(date)"), above=(4, None))
def test_weekdays_are_tried_on_rows_a_few_days_apart(days):
    date = dates(42, f"{days}D")
    return seasons_found(date, date.day_of_week == 0)


@either_side("FEWEST_DAYS_FOR_WEEKDAYS", below=(19, None), above=(20, "weekday(date)"))
def test_weekdays_are_tried_on_three_weeks(days_from_first_to_last):
    date = dates(days_from_first_to_last + 1, "D")
    return seasons_found(date, date.day_of_week == 0)


@either_side("FEWEST_YEARS_FOR_SEASONS", below=(23, None), above=(24, "month(date)"))
def test_months_are_tried_on_two_years(months):
    date = dates(months, "MS")
    return seasons_found(date, date.month == 6)


@either_side("MONTHLY_STEP", below=(23, None), above=(27, "month(date)"))
def test_months_have_levels_of_their_own_in_monthly_rows_and_a_smooth_cycle_in_closer_ones(days):
    date = dates(60, f"{days}D")
    return seasons_found(date, date.month % 2)


@either_side("QUARTERLY_STEP", below=(75, "month(date)"), above=(85, "quarter(date)"))
def test_the_seasons_of_quarterly_rows_are_quarters(days):
    date = dates(60, f"{days}D")
    return seasons_found(date, date.quarter == 4)


@either_side("LONGEST_SEASONAL_STEP", below=(95, "quarter(date)"), above=(105, None))
def test_rows_further_apart_than_quarters_have_no_seasons(days):
    date = dates(60, f"{days}D")
    return seasons_found(date, date.quarter == 4)


# ---- Trends and wandering ----------------------------------------------------------------------------------


def trending(share, trend_t):
    """Time explains this share of x. Beside x it has this t, and x has no effect beside it."""
    time = apart(np.arange(200))
    x = share**0.5 * time + (1 - share) ** 0.5 * apart(noise(200), time)
    y = trend_t / (197 * (1 - share)) ** 0.5 * time + apart(np.sign(noise(200, 1)), x, time)
    return wording(fit_series(x, y), "shared_trend")


@either_side("MATERIAL_TREND_SHARE", below=(0.22, None), above=(0.28, "trend"))
def test_a_trend_is_blamed_only_if_the_predictor_follows_it(share):
    return trending(share, trend_t=8)


@either_side("CONFOUNDED_TREND_SHARE", below=(0.76, None), above=(0.84, "possible_trend"))
def test_a_predictor_that_is_mostly_time_is_doubted_without_evidence_of_a_trend(share):
    return trending(share, trend_t=1.4)


@either_side("TREND_P", below=(0.085, "trend"), above=(0.105, "possible_trend"))
def test_weak_evidence_of_a_trend_is_enough_to_blame_it(p_value):
    return trending(0.9, stats.t.isf(p_value / 2, 197))


@either_side("FEWEST_DF_FOR_TREND", below=(2, None), above=(3, "trend"))
def test_a_trend_is_tried_only_if_it_leaves_degrees_of_freedom(df):
    time = apart(np.arange(12))
    x = time + apart(noise(12), time) / 2
    error = apart(wiggle(12), time, x)
    others = {f"z{each}": apart(noise(12, each + 1), time, x, error) for each in range(9 - df)}
    table = {"x": x, **others, "y": 100 * time + error, "t": np.arange(12)}
    return wording(fit(table, " + ".join(["y ~ x", *others]), {"focus": "x"}), "shared_trend")


def wandering(rows, correlation):
    """The residuals' persistence is somewhat more than their correlation, which fitting lowers."""
    x = wave(rows)
    return wording(fit_series(x, 0.5 * x + autocorrelated(correlation, x)), "shared_trend")


@either_side("LASTING", below=(0.68, None), above=(0.75, "wandering"))
def test_a_short_series_wanders_if_its_residuals_last(correlation):
    return wandering(40, correlation)


@either_side("RETURNS", below=(0.833, None), above=(0.855, "wandering"))
def test_in_a_long_series_they_must_last_longer(correlation):
    return wandering(100, correlation)


@either_side("WANDERING_PREDICTOR", below=(0.55, None), above=(0.65, "wandering"))
def test_the_predictor_must_wander_too(correlation):
    x = correlation**0.5 * wave(100) + (1 - correlation) ** 0.5 * np.resize([1, 1, -1, -1], 100)
    y = 0.32 * wave(100) + autocorrelated(0.89, wave(100))
    return wording(fit_series(x, y), "shared_trend")


@either_side("OVERWHELMING_T", below=(2.7, "wandering"), above=(3.25, "allowed_for"))
def test_a_trend_in_a_wandering_series_is_believed_if_it_is_overwhelming(slope):
    """These slopes have a t of 5.5 and 6.6 under AR errors."""
    time = apart(np.arange(100))
    results = fit({"t": np.arange(100), "y": slope * time + autocorrelated(0.87, time)}, "y ~ t")
    return wording(results, "serial_correlation")
