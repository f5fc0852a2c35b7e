"""When one row is an outlier, pulls an estimate, or decides it."""

import numpy as np
from either_side import either_side
from exact_tables import flat_noise, normal_noise
from scipy import stats
from support import codes, fit

CLASSICAL = {"covariance": "classical"}


def line_with_one_more_row(rows, leverage, t):
    """The last row has that leverage, and that studentised residual."""
    others = rows - 1
    x = flat_noise(others)
    errors = flat_noise(others, seed=1, unrelated_to=[x])
    far = np.sqrt(max(others * leverage / (1 - leverage) - 1, 0))
    miss = t * np.sqrt(others / (others - 2) / (1 - leverage))
    return {"x": np.append(x, far), "y": np.append(2 * x + errors, 2 * far + miss)}


def told(results, key="influential_row"):
    """The wording and level of the gravest finding of that code, or of that one wording."""
    found = [each for each in results.findings if each.statement.key.startswith(f"findings.{key}")]
    return f"{found[0].statement.key.split('.')[-1]}, {found[0].level}" if found else "nothing"


# ---- Outliers ----------------------------------------------------------------------------------------------


@either_side("OUTLIER_P", below=(0.009, "slight, note"), above=(0.011, "nothing"))
def test_an_outlier_lies_further_out_than_any_row_of_a_sound_fit(bonferroni_p):
    t = stats.t.isf(bonferroni_p / 40 / 2, df=37)
    return told(fit(line_with_one_more_row(40, 1 / 40, t), "y ~ x", CLASSICAL), "outlier")


@either_side("ROWS_FOR_LOCAL_SCATTER", below=(49, "slight, note"), above=(50, "nothing"))
def test_with_enough_rows_an_outlier_is_judged_by_the_scatter_around_it(rows):
    x = np.arange(rows, dtype=float)
    errors = np.resize([1.0, -1.0], rows) * np.where(x >= 40, 3, 1)
    errors[40] = 8.5
    return told(fit({"x": x, "y": 5 * x + errors}, "y ~ x", CLASSICAL), "outlier")


@either_side("MATERIAL_OUTLIER", below=(0.028, "slight, note"), above=(0.032, "found, warning"))
def test_an_outlier_that_widens_prediction_intervals_is_a_warning(share_of_squares):
    t = np.sqrt(997 * share_of_squares / (1 - share_of_squares))
    table = line_with_one_more_row(1000, 1 / 1000, t)
    return told(fit(table, "y ~ x", CLASSICAL, predict={"rows": [{"x": 0}]}), "outlier")


# ---- Rows that pull ----------------------------------------------------------------------------------------


def line_with_cooks_distance(rows, distance):
    squared = 2 * distance  # the standardised residual's square, at a leverage of one half
    table = line_with_one_more_row(rows, 0.5, t=np.sqrt(squared * (rows - 3) / (rows - 2 - squared)))
    return table | {"y": table["y"] - table["x"]}


@either_side("LARGE_COOKS_DISTANCE", below=(0.95, "nothing"), above=(1.05, "pulls, warning"))
def test_a_row_with_a_large_cooks_distance_pulls(distance):
    return told(fit(line_with_cooks_distance(30, distance), "y ~ x", CLASSICAL))


@either_side("ROWS_FOR_COOKS_DISTANCE", below=(9, "few_rows, note"), above=(10, "pulls, warning"))
def test_among_few_rows_a_large_cooks_distance_is_only_a_note(rows):
    return told(fit(line_with_cooks_distance(rows, 1.3), "y ~ x", CLASSICAL))


@either_side("HIGH_LEVERAGE_RATIO", below=(1.9, "nothing"), above=(2.1, "pulls, warning"))
def test_an_outlier_also_pulls_if_its_leverage_is_high(times_mean_leverage):
    return told(fit(line_with_one_more_row(20, times_mean_leverage * 2 / 20, t=8), "y ~ x", CLASSICAL))


@either_side("ROWS_PER_ROW_LEFT_OUT", below=(199, 1), above=(200, 2))
def test_one_row_in_a_hundred_is_left_out_to_try_the_conclusion(rows):
    results = fit({"x": normal_noise(rows), "y": normal_noise(rows, seed=1)}, "y ~ x")
    (refit,) = (each for each in results.sensitivity if each.scenario == "without_influential_rows")
    return len(refit.rows_left_out)


@either_side("RARE_EVENTS", below=(0.19, False), above=(0.21, True))
def test_the_loss_of_influential_rows_does_not_count_where_they_are_the_few_events(share):
    y = np.where(np.arange(200) < round(200 * share), 5 + normal_noise(200), 0)
    retests = fit({"x": normal_noise(200, seed=1), "y": y}, "y ~ x").answer.retests
    return next(each.counts for each in retests if each.scenario == "without_influential_rows")


# ---- Rows that decide --------------------------------------------------------------------------------------


@either_side("DOMINANT_LEVERAGE", below=(0.88, "nothing"), above=(0.92, "decides, warning"))
def test_a_row_that_the_fit_must_follow_decides(leverage):
    return told(fit(line_with_one_more_row(30, leverage, t=0), "y ~ x"))


@either_side("SOLE_LEVERAGE", below=(0.97, "decides, warning"), above=(0.99, "decides, serious"))
def test_a_slope_that_is_one_rows_alone_is_serious(leverage):
    return told(fit(line_with_one_more_row(30, leverage, t=0), "y ~ x"))


def plane_with_one_more_row(rows, far_x, far_z):
    """It lies on the plane. The others have x and z of mean 0 and length 1, and uncorrelated."""
    others = rows - 1
    x = flat_noise(others) / np.sqrt(others)
    z = flat_noise(others, seed=1, unrelated_to=[x]) / np.sqrt(others)
    errors = flat_noise(others, seed=2, unrelated_to=[x, z])
    x, z = np.append(x, far_x), np.append(z, far_z)
    return {"x": x, "z": z, "y": 20 * x + np.append(errors, 0)}


@either_side("DOMINANT_LEVERAGE_RATIO", below=(2.15, "nothing"), above=(2.25, "decides, warning"))
def test_among_few_rows_only_a_leverage_far_above_the_mean_decides(times_mean_leverage):
    leverage = times_mean_leverage * 3 / 7
    table = plane_with_one_more_row(7, np.sqrt(leverage / (1 - leverage) - 1 / 6), 0)
    return told(fit(table, "y ~ x + z", {"focus": "x"}), "influential_row.decides")


@either_side("MATERIAL_RELIANCE", below=(0.23, "decides, note"), above=(0.27, "decides, warning"))
def test_a_deciding_row_is_a_warning_if_the_answer_rests_on_it(share_of_variance):
    # At a squared distance of 24, the row's share in the slope of x is (24 − z²) / (25 (1 + z²)).
    z_squared = (24 - 25 * share_of_variance) / (1 + 25 * share_of_variance)
    table = plane_with_one_more_row(60, np.sqrt(24 - z_squared), np.sqrt(z_squared))
    return told(fit(table, "y ~ x + z", {"focus": "x"}))


@either_side("DECIDING_RELIANCE", below=(0.48, "heavy, note"), above=(0.52, "heavy, warning"))
def test_a_heavy_row_is_a_warning_if_it_outweighs_the_others_in_a_slope(share_of_variance):
    # With 3/7 of all weight, its share is 4/7 of the part of Sxx that it brings.
    part = share_of_variance * 7 / 4
    x = np.append(flat_noise(80), np.sqrt(7 / 3 * part / (1 - part)))
    table = {"x": x, "y": x + np.append(flat_noise(80, seed=1), 0), "w": [*[1] * 80, 60]}
    return told(fit(table, "y ~ x", {"weights": "w"}), "influential_row.heavy")


@either_side("RARE_LEVEL_ROWS", below=(2, "rare_level, warning"), above=(3, "decides, warning"))
def test_a_high_leverage_in_a_rare_level_is_put_down_to_the_level(rows_of_level):
    x = np.append(flat_noise(30), [1.5, -1.0, -0.9][:rows_of_level])
    table = {"g": ["a"] * 30 + ["b"] * rows_of_level, "x": x, "y": x + flat_noise(len(x), seed=1)}
    return told(fit(table, "y ~ g * x", {"focus": "g"}))


@either_side("TELLING_SHARE", below=(0.9e-4, False), above=(1.1e-4, True))
def test_a_prediction_that_draws_on_a_lone_row_is_marked(share_of_variance):
    # The prediction is (1 − x) times the mean of the 20 rows, and x times the lone one.
    odds = np.sqrt(share_of_variance / 20)
    table = {"x": [*[0] * 20, 5], "y": normal_noise(21)}
    results = fit(table, "y ~ x", predict={"rows": [{"x": 5 * odds / (1 + odds)}]})
    return results.predictions[0].rests_on_one_row


# ---- Whether a robust fit is tried -------------------------------------------------------------------------


def robust_fit_of(y, predictors=1):
    columns = {f"x{place}": normal_noise(len(y), seed=place + 1) for place in range(predictors)}
    results = fit({**columns, "y": y}, "y ~ " + " + ".join(columns))
    (robust,) = (each for each in results.sensitivity if each.scenario == "robust_fit")
    return getattr(robust, "not_assessed", "made")


@either_side("FEWEST_ROWS_FOR_ROBUST_FIT", below=(14, "too_few_rows"), above=(15, "made"))
def test_a_robust_fit_needs_rows(rows):
    return robust_fit_of(normal_noise(rows))


@either_side("ROWS_PER_COEFFICIENT", below=(20, "too_few_rows"), above=(21, "made"))
def test_a_robust_fit_needs_rows_for_each_coefficient(rows_for_7_coefficients):
    return robust_fit_of(normal_noise(rows_for_7_coefficients), predictors=6)


@either_side("MOST_COLUMNS_FOR_ROBUST_FIT", below=(50, "made"), above=(51, "too_many_coefficients"))
def test_a_wide_model_gets_no_robust_fit(coefficients):
    return robust_fit_of(normal_noise(160), predictors=coefficients - 1)


@either_side("FEWEST_RESPONSE_VALUES", below=(7, "coarse_response"), above=(8, "made"))
def test_a_response_of_few_values_gets_no_robust_fit(values):
    return robust_fit_of(np.arange(56) % values)


@either_side("LARGEST_TIE", below=(0.23, "made"), above=(0.27, "coarse_response"))
def test_a_response_with_a_large_tie_gets_no_robust_fit(share_tied):
    return robust_fit_of(np.where(np.arange(100) < round(100 * share_tied), 0, normal_noise(100)))


# ---- Groups of outliers ------------------------------------------------------------------------------------

ROBUST_SD = 1.3  # about what the robust fit makes of flat noise beside a few outliers


def beside_a_line(rows, at, misses, error_of=lambda x, noise: noise):
    """Ordinary rows with x and noise of SD 1, and further rows at these x that miss the line by so much."""
    x = flat_noise(rows)
    errors = error_of(x, flat_noise(rows, seed=1, unrelated_to=[x, x**2, x**3]))
    x = np.append(x, np.broadcast_to(at, len(misses)))
    return {"x": x, "y": x + np.append(errors, misses)}


def group_in(table, formula="y ~ x"):
    return "group" if "outlier_group" in codes(fit(table, formula, CLASSICAL)) else "none"


@either_side("FAR_OUT", below=(3.3, "none"), above=(3.7, "group"))
def test_every_row_of_a_group_lies_far_from_the_robust_fit(nearest):
    return group_in(beside_a_line(100, 2.5, ROBUST_SD * np.array([nearest, 4.8, 4.8, 4.8, 4.8])))


@either_side("OUTLIER_GAP", below=(1.4, "none"), above=(1.6, "group"))
def test_a_group_is_cut_off_from_the_tail(times_as_far):
    tail = 2 * 1.3 ** np.arange(6)
    return group_in(beside_a_line(100, [*[0] * 6, *[2.5] * 5], [*tail, *[times_as_far * tail[-1]] * 5]))


@either_side("LARGEST_OUTLIER_GROUP", below=(0.34, "group"), above=(0.37, "none"))
def test_a_second_population_is_no_group_of_outliers(share):
    count = round(100 * share)
    return group_in(beside_a_line(100 - count, np.linspace(0, 1.7, count), [50] * count))


@either_side("BEYOND_NOISE", below=(1.0, "none"), above=(1.5, "group"))
def test_rows_that_pull_both_ways_are_only_noisy(imbalance):
    return group_in(beside_a_line(200, [3, 3, 3, 3 - imbalance], [15, 15, 15, -15]))


def pulling_both_ways(count, miss):
    return beside_a_line(200, [3, 3, 3, 3, 1][:count], miss * np.array([1, 1, 1, -1, 1][:count]))


def in_a_funnel(at, misses):
    """The scatter grows with x, so that a large miss at a large x would be ordinary for a single row."""
    return beside_a_line(200, at, misses, lambda x, noise: noise * (1 + 0.5 * x))


@either_side("ALIKE_SHARE", below=(0.135, "group"), above=(0.165, "none"))
def test_alike_means_close_together_for_their_distance(relative_sd):
    return group_in(in_a_funnel(6, 10 * (1 + relative_sd * np.array([-1, -1, 1, 1]))))


@either_side("WIDENING_F", below=(1.6, "group"), above=(2.4, "none"))
def test_even_a_faint_funnel_makes_far_misses_ordinary(f_of_sizes):
    signs, sizes = np.resize([1, -1], 72), np.resize([0.5, 0.5, 1.5, 1.5, 1.5, 1.5, 0.5, 0.5], 72)
    x = np.linspace(-1.7, 1.7, 72)
    errors = signs * (sizes + x * np.sqrt(f_of_sizes * sizes.var() / (x @ x)))
    return group_in({"x": [*x, 4, 4], "y": [*(x + errors), 9.85, 9.85]})


@either_side("BEND_FITS_WORSE", below=(2, "none"), above=(4, "group"))
def test_rows_near_a_curve_that_the_rest_follow_are_no_outliers(sd_about_curve):
    misses = 18 + sd_about_curve * np.array([-1, -1, 1, 1])
    return group_in(beside_a_line(100, 6, misses, lambda x, noise: noise + 0.5 * x**2))
