"""Forecasts."""

import numpy as np
import pandas as pd
from either_side import either_side
from exact_tables import normal_noise
from scipy import stats
from support import codes, fit

from regreport import Refusal


def forecast(y, formula="y ~ 1", periods=1, rows=(), **columns):
    table = pd.DataFrame({"t": range(len(y)), "y": y} | columns)
    return fit(table, formula, data={"order_by": "t"}, predict={"periods": periods, "rows": list(rows)})


@either_side("FEWEST_PERIODS_PRESENT", below=(0.56, "refused"), above=(0.64, "continued"))
def test_times_that_skip_most_periods_are_not_continued(share):
    count = round(50 * share)
    try:
        forecast(normal_noise(count), t=[*range(count - 1), 49])
    except Refusal:
        return "refused"
    return "continued"


@either_side("FOLLOWS_TIME", below=(0.47, False), above=(0.53, True))
def test_a_predictor_that_moves_with_time_cannot_be_held_constant(share):
    t, noise = np.arange(400) - 199.5, normal_noise(400, seed=1)
    noise = noise - np.polyval(np.polyfit(t, noise, 1), t)
    x = np.sqrt(share) * t / t.std() + np.sqrt(1 - share) * noise / noise.std()
    return "forecast_held_constant" in codes(forecast(x + normal_noise(400), "y ~ x", 3, [{"x": 1}], x=x))


@either_side("MOST_TREND_MISFIT", below=(0.0018, "x"), above=(0.0022, None))
def test_a_trend_is_a_straight_line_in_time(misfit):
    t = np.arange(40) - 19.5
    bend = t**2 - np.mean(t**2)
    x = np.sqrt(1 - misfit) * t / t.std() + np.sqrt(misfit) * bend / bend.std()
    return forecast(normal_noise(40), "y ~ x", rows=[{"x": 1}], x=x).forecast.terms.trend


@either_side("FEWEST_SPARE_ROWS", below=(7, "untested"), above=(8, "tested"))
def test_the_first_origin_has_rows_to_spare(rows):
    return "tested" if forecast(normal_noise(rows)).validation else "untested"


@either_side("FEWEST_ORIGINS", below=(8, "in full"), above=(9, "less far"))
def test_a_short_history_is_tested_less_far_ahead_rather_than_from_fewer_origins(periods):
    horizon = forecast(normal_noise(20), periods=periods).validation.horizon
    return "in full" if horizon == periods else "less far"


@either_side("TESTED_SHARE_OF_HORIZON", below=(17, True), above=(15, False))
def test_a_forecast_far_beyond_its_tests_is_warned_of(periods):
    return "forecast_untested" in codes(forecast(normal_noise(20), periods=periods))


@either_side("ODD_LAST_PERIOD_P", below=(0.0009, True), above=(0.0011, False))
def test_a_last_period_far_from_its_forecast_is_warned_of(p):
    y = normal_noise(30)
    (expected,) = forecast(y).forecast.periods
    std_error = (expected.high - expected.estimate) / stats.t.isf(0.025, 29)
    last = expected.estimate - stats.t.isf(p / 2, 29) * std_error
    return "forecast_last_period" in codes(forecast([*y, last]))


@either_side("FAR_BEYOND_HISTORY", below=(0.23, False), above=(0.27, True))
def test_a_coming_value_may_pass_the_past_ones_a_little(excess):
    x = np.random.default_rng(0).permutation(np.linspace(0, 1, 30))
    return "extrapolation" in codes(forecast(x + normal_noise(30), "y ~ x", rows=[{"x": 1 + excess}], x=x))


@either_side("CLEAR_LOSS_TO_BENCHMARK", below=(1.8, "may be chance"), above=(2.1, "use the guess"))
def test_a_simple_guess_is_advised_only_if_it_did_far_better(unmodelled_season):
    y = unmodelled_season * np.resize(normal_noise(12, seed=1), 60) + normal_noise(60)
    results = forecast(y, periods=6, t=pd.date_range("2020-01-01", periods=60, freq="MS"))
    assert results.validation.loses_to_benchmark
    is_advised = "Plan by " in repr(results)
    assert is_advised != ("did somewhat better" in repr(results))
    return "use the guess" if is_advised else "may be chance"
