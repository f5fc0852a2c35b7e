"""When rows in time order show carry-over, a step, seasons or a trend that makes the estimate."""

import numpy as np
import pandas as pd
from either_side import either_side
from exact_tables import normal_noise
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


@either_side("SORTED_SHARE", below=(0.86, "file_order"), above=(0.94, None))
def test_a_file_sorted_by_the_response_shows_no_carry_over(rising_share):
    row = np.arange(200)
    falls = np.diff(np.floor(row * (1 - rising_share)), prepend=0)
    table = {
        "x": 0.2 * apart(row) + wave(200) + 0.3 * normal_noise(200),
        "y": row - 2 * falls,
    }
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


@either_side("STEP_P", below=(1.52, False), above=(1.55, True))
def test_a_step_must_stand_out_from_the_noise(size):
    return has_step(step(30, 15, size))


@either_side("RECENT_SHARE", below=(0.045, "recent"), above=(0.055, "stays"))
def test_a_step_late_in_a_long_series_is_recent(share):
    return wording(with_level(step(400, round(400 * share), 3)), "structural_break")


@either_side("RECENT_ROWS", below=(6, "recent"), above=(7, "stays"))
def test_a_step_in_the_last_rows_of_a_short_series_is_recent(last):
    return wording(with_level(step(60, last, 4)), "structural_break")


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


@either_side("FEWEST_CYCLES", below=(23, None), above=(24, "month(date)"))
def test_months_are_tried_on_two_years(months):
    date = dates(months, "MS")
    return seasons_found(date, date.month == 6)


# ---- Trends and wandering ----------------------------------------------------------------------------------


def trending(inflation, trend_t):
    """A trend multiplies the variance of x's slope by so much. Beside x it has this t, and x no effect."""
    time = apart(np.arange(200))
    x = (1 - 1 / inflation) ** 0.5 * time + inflation**-0.5 * apart(noise(200), time)
    y = trend_t * (inflation / 197) ** 0.5 * time + apart(np.sign(noise(200, 1)), x, time)
    return wording(fit_series(x, y), "shared_trend")


@either_side("CONFOUNDED_INFLATION", below=(4.5, None), above=(5.5, "possible_trend"))
def test_a_predictor_that_is_mostly_time_is_doubted_without_evidence_of_a_trend(inflation):
    return trending(inflation, trend_t=1.4)


@either_side("PRECAUTION_P", below=(0.045, "trend"), above=(0.055, "possible_trend"))
def test_weak_evidence_of_a_trend_is_enough_to_blame_it(one_sided_p):
    return trending(10, stats.t.isf(one_sided_p, 197))


@either_side("FEWEST_DF_LEFT", below=(2, None), above=(3, "trend"))
def test_a_trend_is_tried_only_if_it_leaves_degrees_of_freedom(df):
    time = apart(np.arange(df + 3))
    x = time + apart(noise(df + 3), time) / 5
    return wording(fit_series(x, 100 * time + apart(wiggle(df + 3), time, x)), "shared_trend")


def is_tried_in_changes(x, errors):
    return any(each.scenario == "in_changes" for each in fit_series(x, 0.5 * x + errors).answer.retests)


@either_side("LASTING", below=(0.75, False), above=(0.78, True))
def test_a_short_series_wanders_if_its_residuals_last(correlation):
    """Their persistence is somewhat more than their correlation, which fitting lowers."""
    return is_tried_in_changes(wave(40), autocorrelated(correlation, wave(40)))


@either_side("RETURNS", below=(0.872, False), above=(0.882, True))
def test_in_a_long_series_they_must_last_longer(correlation):
    return is_tried_in_changes(wave(100), autocorrelated(correlation, wave(100)))


@either_side("WANDERING_PREDICTOR", below=(0.55, False), above=(0.65, True))
def test_the_predictor_must_wander_too(correlation):
    x = correlation**0.5 * wave(100) + (1 - correlation) ** 0.5 * np.resize([1, 1, -1, -1], 100)
    return is_tried_in_changes(x, autocorrelated(0.92, wave(100)))
