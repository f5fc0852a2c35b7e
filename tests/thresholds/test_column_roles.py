"""What a column is taken for, by its name and values: a grouping, a code, a time or a clock."""

import numpy as np
import pandas as pd
import pytest
from either_side import either_side
from exact_tables import flat_noise, normal_noise, permuted
from support import codes, fit

from regreport import Refusal

# ---- Groups ------------------------------------------------------------------------------------------------


def role_among_groups(values):
    """Of a column `k`, whose rows are much alike where its value is the same."""
    groups, _ = pd.factorize(pd.Series(values), use_na_sentinel=False)
    x = normal_noise(len(values), seed=1)
    y = x + normal_noise(groups.max() + 1, seed=2)[groups] + 0.3 * normal_noise(len(values), seed=3)
    return role_of_k({"k": values, "x": x, "y": y})


def role_of_k(table):
    return "grouping" if "clustered_rows" in codes(fit(table, "y ~ x"), "note") else "ignored"


@either_side("MOST_MISSING", below=(0.09, "grouping"), above=(0.11, "ignored"))
def test_a_column_with_many_gaps_groups_nothing(missing):
    labels = np.resize(np.array(list("abcdefghijkl"), dtype=object), 100)
    labels[: round(100 * missing)] = None
    return role_among_groups(permuted(labels))


@either_side("REGULAR_SHARE", below=(0.65, "ignored"), above=(0.75, "grouping"))
def test_numbers_that_mostly_come_equally_often_are_ids(share_of_one_size):
    sizes = np.where(np.arange(20) < round(20 * share_of_one_size), 12, 2)
    return role_among_groups(permuted(np.repeat(7 * np.arange(20), sizes)))


@either_side("MOST_CODES_PER_ROW", below=(0.53, "grouping"), above=(0.57, "ignored"))
def test_numbers_that_seldom_repeat_are_no_ids(values_per_row):
    return role_among_groups(permuted(np.arange(100) % round(100 * values_per_row)))


@either_side("RUNS_PER_BAND", below=(1.1, "ignored"), above=(1.3, "grouping"))
def test_bands_of_the_response_are_no_grouping(runs_per_band):
    bands = np.repeat(list("abcdefghijklmnopqrst"), 5)
    for edge in 5 * np.arange(1, round(10 * (runs_per_band - 1)) + 1):  # each swap makes two more runs
        bands[[edge - 1, edge]] = bands[[edge, edge - 1]]
    table = pd.DataFrame({"k": bands, "x": normal_noise(100), "y": np.sort(normal_noise(100))})
    return role_of_k(table.iloc[permuted(100, seed=1)])


def numbers_with_a_rare_end(rare_values, rows_each):
    """1 to 20, with about 20 rows of each but for the last few."""
    sizes = np.resize([19, 20, 21], 20)
    sizes[-rare_values:] = rows_each
    return permuted(np.repeat(np.arange(1, 21), sizes))


@either_side("TAPER_PARTS", below=(3, "grouping"), above=(4, "ignored"))
def test_numbers_whose_outer_fifth_is_rare_are_counts(rare_values_of_20):
    return role_among_groups(numbers_with_a_rare_end(rare_values_of_20, rows_each=7))


@either_side("TAPER_SHARE", below=(8, "ignored"), above=(9, "grouping"))
def test_rare_means_under_half_of_the_usual_frequency(rows_where_17_are_usual):
    return role_among_groups(numbers_with_a_rare_end(4, rows_where_17_are_usual))


def role_of_numbers_from(lowest, step=2):
    """They are about equally frequent, and no predictor goes with them."""
    sizes = np.resize([4, 7, 5, 6], 20)
    return role_among_groups(permuted(np.repeat(lowest + step * np.arange(20), sizes)))


@either_side("LATE_FIRST_ID", below=(9, "grouping"), above=(10, "ignored"))
def test_numbers_with_gaps_that_start_late_are_no_ids(lowest):
    return role_of_numbers_from(lowest)


@either_side("LOWEST_CODE", below=(99, "ignored"), above=(100, "grouping"))
def test_unless_they_are_long_codes(lowest):
    return role_of_numbers_from(lowest)


def test_numbers_without_a_gap_may_start_anywhere():
    assert role_of_numbers_from(30, step=1) == "grouping"


def test_numbers_that_the_response_follows_are_an_amount_however_flat_their_frequencies():
    rng = np.random.default_rng(0)
    age = rng.integers(20, 80, 1500)
    x = rng.normal(size=1500)
    y = x + 3 * np.tanh((age - 50) / 4) + rng.normal(size=1500)
    assert role_of_k({"k": age, "x": x, "y": y}) == "ignored"
    assert role_of_k({"k": permuted(60)[age - 20], "x": x, "y": y}) == "grouping"


@either_side("MOST_CORRELATION_OF_AXES", below=(0.47, "regions"), above=(0.57, "none"))
def test_a_bare_x_and_y_that_rise_together_are_no_map(correlation):
    x = normal_noise(400)
    across = normal_noise(400, seed=1)
    across -= np.polyfit(x, across, 1)[0] * x
    y = correlation * x / x.std() + (1 - correlation**2) ** 0.5 * across / across.std()
    is_east = x > np.median(x)
    u = np.sin(x + y) + is_east + 0.3 * normal_noise(400, seed=2)
    v = np.where(is_east, 2, -1) * np.sign(y) + 0.3 * normal_noise(400, seed=3)
    return (
        "regions"
        if "east" in fit({"x": x, "y": y, "u": u, "v": v}, "v ~ u").model.covariance_facts
        else "none"
    )


# ---- Codes among the predictors ----------------------------------------------------------------------------


def role_as_predictor(name, values):
    """The response goes up and down from each value to the next."""
    table = {name: values, "y": 5 * (values % 2) + normal_noise(len(values), seed=1)}
    return "code" if "coded_category" in codes(fit(table, f"y ~ {name}")) else "amount"


@either_side("TAPER_RATIO", below=(2.8, "code"), above=(3.2, "amount"))
def test_a_few_numbers_with_a_rare_end_are_counts(commonest_over_rarest):
    sizes = [round(10 * commonest_over_rarest), 20, 20, 10]
    return role_as_predictor("k", permuted(np.repeat([1, 2, 3, 4], sizes)))


@either_side("MOST_CODE_LEVELS", below=(60, "code"), above=(61, "amount"))
def test_a_long_list_of_numbers_is_not_tried_as_codes(levels):
    return role_as_predictor("region", np.arange(240) % levels)


@either_side("ROWS_PER_COEFFICIENT", below=(35, "amount"), above=(36, "code"))
def test_codes_need_a_few_rows_each(rows_for_12_levels):
    return role_as_predictor("region", np.arange(rows_for_12_levels) % 12)


@either_side("IDENTIFIER_SHARE", below=(0.85, "fitted"), above=(0.95, "refused"))
def test_labels_that_hardly_repeat_are_no_predictor(labels_per_row):
    labels = [f"name {row % round(20 * labels_per_row)}" for row in range(20)]
    return _refused_for("is an identifier", {"who": labels, "y": normal_noise(20)}, "y ~ who")


def _refused_for(cause, table, formula, **settings):
    try:
        fit(table, formula, **settings)
    except Refusal as refusal:
        assert cause in str(refusal)
        return "refused"
    return "fitted"


# ---- Times -------------------------------------------------------------------------------------------------


def role_along_a_series(name, values):
    """Of a column along which the errors swing slowly."""
    rows = len(values)
    x = normal_noise(rows, seed=1)
    y = 3 * x + np.sin(np.linspace(0, 2 * np.pi, rows)) + 0.1 * normal_noise(rows, seed=2)
    test = fit({name: values, "x": x, "y": y}, "y ~ x").to_dict()["checks"]["durbin_watson"]
    return "time" if "statistic" in test else "ignored"


@either_side("EVEN_STEP", below=(0.045, "time"), above=(0.055, "ignored"))
def test_a_time_moves_in_even_steps(unevenness):
    return role_along_a_series("time", np.cumsum(np.resize([1 - unevenness, 1, 1 + unevenness], 31)))


@pytest.mark.threshold("NAMED_YEARS")
@pytest.mark.parametrize(
    ("first", "role"), [(1499, "ignored"), (1500, "time"), (2140, "time"), (2141, "ignored")]
)
def test_a_column_named_year_may_skip_years_within_seven_centuries(first, role):
    sixty_years = first + np.cumsum([0, *[1, 2, 3] * 10])
    assert role_along_a_series("year", sixty_years) == role


@either_side("FIRST_UNNAMED_YEAR", below=(1799, "ignored"), above=(1800, "time"))
def test_unnamed_years_are_recent(first):
    return role_along_a_series("k", first + np.arange(30))


@either_side("FEWEST_UNNAMED_YEARS", below=(11, "ignored"), above=(12, "time"))
def test_unnamed_years_make_a_long_run(years):
    return role_along_a_series("k", 2000 + np.arange(18) * years // 18)


@either_side("FEWEST_ROWS_FOR_AR", below=(11, "ignored"), above=(12, "time"))
def test_a_few_rows_make_no_series(rows):
    return role_along_a_series("year", 2000 + np.arange(rows))


@either_side("LEAST_DISTINCT_TIMES", below=(0.56, "ignored"), above=(0.64, "time"))
def test_rows_that_share_their_times_are_no_single_series(times_per_row):
    return role_along_a_series("year", 1950 + np.floor(np.arange(50) * times_per_row))


@either_side("SINGLE_STEPS_SHARE", below=(0.225, "refused"), above=(0.275, "fitted"))
def test_a_lag_needs_the_shortest_interval_to_be_usual(share_of_intervals):
    times = np.cumsum([0, *np.where(np.arange(40) < round(40 * share_of_intervals), 1, 2)])
    table = {"t": times, "x": normal_noise(41), "y": normal_noise(41, seed=1)}
    return _refused_for("not evenly spaced", table, "y ~ lag(x)", data={"order_by": "t"})


def role_beside_time(steps):
    """Of a predictor that rises by these steps. A clock cannot be accused of sharing a trend with time."""
    years = 1950 + np.arange(len(steps) + 1)
    x = np.cumsum([0, *steps])
    table = {"year": years, "x": x, "y": years + 3 * flat_noise(len(years), unrelated_to=[x, years])}
    return "quantity" if "shared_trend" in codes(fit(table, "y ~ x")) else "clock"


@either_side("CLOCK_RATE_TOLERANCE", below=(0.14, "clock"), above=(0.16, "quantity"))
def test_a_predictor_that_keeps_pace_with_time_is_a_clock(unevenness):
    return role_beside_time(np.resize([1 - unevenness, 1, 1 + unevenness], 51))


@either_side("CLOCK_STEPS_SHARE", below=(0.88, "quantity"), above=(0.92, "clock"))
def test_a_clock_may_miss_a_few_steps(share_in_step):
    return role_beside_time(permuted(np.where(np.arange(50) < round(50 * share_in_step), 1, 1.5)))
