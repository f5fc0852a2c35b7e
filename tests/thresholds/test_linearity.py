"""Bends, lack of fit, codes that are fitted as amounts, and a response with a floor or a cap."""

import numpy as np
from either_side import either_side
from exact_tables import (
    evenly,
    finding,
    level_of,
    mix,
    noise,
    replicated,
    second_predictor,
    shuffled,
    unit,
    wording_of,
)
from support import fit

X = evenly(400)
Z = second_predictor(400, X)
SQUARE = unit(X**2)
NOISE = noise(400, X, X**2, X**3)

# ---- Bends


def bend_level(share, slope=0.5, **settings):
    """The square of x has this share of the residual sum of squares."""
    table = shuffled(x=X, y=slope * X + mix(share, SQUARE, NOISE))
    return level_of(fit(table, "y ~ x", **settings), "curvature")


def slope_leaving(share_of_total):
    """For a bend that has 95% of the residual sum of squares."""
    return (0.95 / share_of_total - 1) ** 0.5


def bend_in_two_predictors(share, bend):
    errors = noise(400, X, Z, bend, X**2, (X + Z) ** 2)
    return fit(shuffled(x=X, z=Z, y=X + Z + mix(share, bend, errors)), "y ~ x + z", {"focus": "x"})


@either_side("MATERIAL_PATTERN", below=(0.045, "note"), above=(0.055, "warning"))
def test_a_slight_bend_is_only_a_note(share):
    return bend_level(share)


@either_side("DOMINANT_SHARE", below=(0.45, "warning"), above=(0.55, "serious"))
def test_a_bend_that_outweighs_the_noise_is_serious(share):
    return bend_level(share)


@either_side("OVERWHELMING_BEND", below=(0.87, "warning"), above=(0.93, "serious"))
def test_a_curve_that_never_turns_back_is_serious_only_if_it_dwarfs_the_noise(share):
    return bend_level(share, slope=4)


@either_side("SERIOUS_BEND_OF_TOTAL", below=(0.027, "warning"), above=(0.033, "serious"))
def test_a_nearly_exact_line_bears_a_bend_that_outweighs_its_noise(share_of_total):
    return bend_level(0.95, slope_leaving(share_of_total))


@either_side("TRIFLING_BEND", below=(0.0018, "note"), above=(0.0022, "warning"))
def test_a_bend_that_is_tiny_beside_the_line_is_only_a_note(share_of_total):
    return bend_level(0.95, slope_leaving(share_of_total))


@either_side("SERIOUS_BEND_FOR_PREDICTION", below=(0.009, "warning"), above=(0.011, "serious"))
def test_predictions_bear_less_of_a_bend(share_of_total):
    return bend_level(0.95, slope_leaving(share_of_total), predict={"rows": [{"x": 1}]})


@either_side("NOTABLE_BEND", below=(0.135, "note"), above=(0.165, "warning"))
def test_a_bend_of_no_one_predictor_must_be_larger(share):
    return level_of(bend_in_two_predictors(share, unit((X + Z) ** 2, X, Z)), "curvature")


@either_side("NAMED_BEND_SHARE", below=(0.45, "overall"), above=(0.55, "along"))
def test_a_predictor_is_named_if_it_has_much_of_the_bend(share):
    overall, own = unit((X + Z) ** 2, X, Z), unit(X**2, X, Z)
    overlap = np.mean(overall * own)
    bend = overall + (share**0.5 - overlap) / (1 - overlap**2) ** 0.5 * unit(own, overall)
    return wording_of(bend_in_two_predictors(0.4, unit(bend)), "curvature")


@either_side("NEGLIGIBLE_BEND", below=(0.9e-5, True), above=(1.1e-5, False))
def test_a_square_is_suggested_if_the_bend_that_it_leaves_is_negligible(share_of_total):
    left = mix(0.5, unit(X**3, X), NOISE)
    table = shuffled(x=X, y=mix(share_of_total, left, mix(0.5, X, SQUARE)))
    return finding(fit(table, "y ~ x"), "curvature").suggestion is not None


@either_side("TURNED_SHARE", below=(0.22, False), above=(0.28, True))
def test_a_curve_that_falls_for_many_rows_and_rises_for_the_rest_overturns_the_slope(share):
    table = shuffled(x=X, y=(X - np.quantile(X, share)) ** 2 + 1.5 * NOISE)
    return finding(fit(table, "y ~ x"), "curvature").overturns


@either_side("MATERIAL_PATTERN", below=(0.045, "note"), above=(0.055, "warning"))
def test_a_mild_bend_is_a_note_beside_a_line_that_explains_far_more(share_of_line):
    return bend_level(0.12, slope=(0.12 / share_of_line) ** 0.5)


# ---- Lack of fit


def misfit_level(counts, f_statistic):
    return level_of(fit(replicated(counts, f_statistic), "y ~ x"), "lack_of_fit")


@either_side("MATERIAL_MISFIT", below=(0.18, None), above=(0.22, "warning"))
def test_lack_of_fit_must_be_a_fair_share_of_the_residual_variance(share):
    return misfit_level([20] * 10, f_statistic=(198 / (1 - share) - 190) / 8)


@either_side("FEWEST_TIES", below=(4, None), above=(5, "warning"))
def test_a_few_repeated_rows_are_no_measure_of_pure_error(repeats):
    return misfit_level([2] * repeats + [1] * (10 - repeats), f_statistic=200)


@either_side("MISFIT_DF_PER_REPLICATE", below=(2.9, "warning"), above=(3.1, None))
def test_repeated_rows_must_be_enough_to_stand_for_the_rest(df_per_replicate):
    values = round(10 * df_per_replicate) + 2
    return misfit_level([2] * 10 + [1] * (values - 10), f_statistic=200)


# ---- Codes


def coding_level(name, codes, y):
    return level_of(fit(shuffled(**{name: codes}, y=y), f"y ~ {name}"), "coded_category")


def noise_within(codes):
    return noise(len(codes), *(codes == each for each in np.unique(codes)))


@either_side("MATERIAL_CODING", below=(0.018, None), above=(0.022, "warning"))
def test_separate_levels_must_fit_better_than_a_slope_along_their_codes(share_of_variance):
    codes = np.repeat([1, 2, 3, 4], 250)
    share = 1 - (1 - share_of_variance) * 996 / 998
    return coding_level("region_code", codes, mix(share, unit(codes % 2, codes), noise_within(codes)))


@either_side("FEWEST_LEVELS_FOR_CURVE", below=(4, "warning"), above=(5, None))
def test_a_hump_over_a_few_numbers_is_taken_for_categories(levels):
    codes = np.repeat(np.arange(1, levels + 1), 20)
    return coding_level("x", codes, noise_within(codes) - unit(codes**2, codes))


# ---- Floors and caps


def has_pile(counts):
    """The response takes the values 1, 2, 3… so many times each."""
    y = np.repeat(np.arange(1, len(counts) + 1), counts)
    return finding(fit(shuffled(x=unit(y) + noise(len(y)), y=y), "y ~ x"), "bounded_response") is not None


@either_side("MATERIAL_PILE", below=(0.045, False), above=(0.055, True))
def test_a_pile_holds_a_fair_share_of_the_rows(share):
    piled = round(200 * share)
    return has_pile([piled] + [1] * (200 - piled))


@either_side("FEWEST_TIES", below=(4, False), above=(5, True))
def test_a_few_equal_values_are_no_pile(rows):
    return has_pile([rows] + [1] * 40)


@either_side("PILE_RATIO", below=(2.9, False), above=(3.1, True))
def test_a_pile_stands_well_above_the_next_values(ratio):
    return has_pile([10] * 15 + [round(10 * ratio)])


@either_side("VALUES_NEXT_TO_PILE", below=(3, False), above=(4, True))
def test_another_common_value_close_by_makes_it_no_pile(steps_away):
    return has_pile([20] + [2] * (steps_away - 1) + [20] + [2] * 15)


@either_side("FEWEST_VALUES_FOR_PILE", below=(9, False), above=(10, True))
def test_a_short_scale_has_no_pile(values):
    return has_pile([40] + [8] * (values - 1))


@either_side("LARGE_PILE", below=(0.09, "note"), above=(0.11, "warning"))
def test_a_large_pile_matters_even_to_a_comparison_of_means(share):
    g = np.repeat(["a", "b"], 100)
    y = 10 + (g == "b") + noise(200)
    capped = np.minimum(y, np.sort(y)[-round(200 * share)])
    return level_of(fit(shuffled(g=g, y=capped), "y ~ g"), "bounded_response")


@either_side("MATERIAL_CROSSING", below=(0.018, "note"), above=(0.022, "warning"))
def test_a_floor_matters_if_the_line_runs_through_it(share):
    y = np.append(np.zeros(50), np.linspace(5, 10, 450))
    x = np.maximum(y, 5) + noise(500)
    x[: round(500 * share)] -= 20  # these rows alone are fitted below zero
    return level_of(fit(shuffled(x=x, y=y), "y ~ x"), "bounded_response")
