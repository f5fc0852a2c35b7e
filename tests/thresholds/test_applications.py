"""Comparisons, lost rows, predictions and calibration."""

import tempfile
from pathlib import Path

import numpy as np
import pandas as pd
from either_side import either_side
from exact_tables import flat_noise, level_of, normal_noise
from scipy import stats
from support import codes, fit


@either_side("MOST_LEVELS_FOR_ALL_PAIRS", below=(12, "tukey"), above=(13, "bonferroni"))
def test_all_pairs_are_compared_among_a_few_levels(levels):
    table = {"g": [f"level {row % levels}" for row in range(52)], "y": normal_noise(52)}
    return fit(table, "y ~ g").contrasts[0].adjustment


def reading_of_product(misfit, centre):
    """The column p is (a − centre)(b − centre), but for that share of what a + b leave of it."""
    a, b = 3 + flat_noise(60), 3 + flat_noise(60, seed=1)
    product, sums = (a - centre) * (b - centre), np.column_stack([np.ones(60), a, b])
    left = product - sums @ np.linalg.lstsq(sums, product)[0]
    p = product + misfit * left.std() * flat_noise(60, seed=2, unrelated_to=[a, b, product])
    results = fit({"a": a, "b": b, "p": p, "y": a + normal_noise(60, seed=3)}, "y ~ a + b + p")
    return "product" if results.composites else "a column of its own"


@either_side("PRODUCT_MISFIT", below=(0.009, "product"), above=(0.011, "a column of its own"))
def test_a_rounded_product_of_two_predictors_moves_with_them(misfit):
    return reading_of_product(misfit, centre=0)


@either_side("CENTRED_PRODUCT_MISFIT", below=(0.0009, "product"), above=(0.0011, "a column of its own"))
def test_a_centred_product_must_be_closer(misfit):
    return reading_of_product(misfit, centre=2)


@either_side("NOTABLE_LOSS", below=(0.09, []), above=(0.11, ["x"]))
def test_many_lost_rows_are_set_beside_the_rest(share_lost):
    x = np.arange(100.0)
    y = np.where(x < round(100 * share_lost), np.nan, x + normal_noise(100))
    return [contrast.variable for contrast in fit({"x": x, "y": y}, "y ~ x").rows.lost_contrasts]


@either_side("MATERIAL_SHORTFALL", below=(0.045, None), above=(0.055, "warning"))
def test_intervals_that_cover_too_few_outcomes_are_a_warning(shortfall):
    x = flat_noise(40)
    outcomes = np.where(np.arange(1000) < round(1000 * (0.95 - shortfall)), 0.0, 5.0)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "new.csv")
        pd.DataFrame({"x": 0.0, "y": outcomes}).to_csv(path, index=False)
        results = fit({"x": x, "y": x + flat_noise(40, seed=1)}, "y ~ x", predict={"path": path})
    return level_of(results, "poor_coverage")


def calibration_with_error(percent):
    """The two lowest standards are read back that much too high and too low."""
    conc = np.repeat([1.0, 2, 5, 10], 2)
    signal = 3 * (conc + np.array([1, -1, 0, 0, 0, 0, 0, 0]) * percent / 100)
    results = fit({"conc": conc, "signal": signal}, "signal ~ conc", calibration={})
    return level_of(results, "calibration_error")


@either_side("TOLERATED_PERCENT_ERROR", below=(14.5, None), above=(15.5, "warning"))
def test_a_standard_that_is_read_back_wrongly_is_a_warning(percent):
    return calibration_with_error(percent)


@either_side("SERIOUS_PERCENT_ERROR", below=(24.5, "warning"), above=(25.5, "serious"))
def test_a_standard_that_is_far_off_is_serious(percent):
    return calibration_with_error(percent)


@either_side("SLOPE_MARGINS", below=(2.9, True), above=(3.1, False))
def test_reading_back_along_an_uncertain_slope_is_a_warning(margins_from_zero):
    conc = 10 + flat_noise(12)
    margin = stats.t.isf(0.025, df=10) / np.sqrt(10)
    table = {
        "conc": conc,
        "signal": margins_from_zero * margin * conc + flat_noise(12, 1, unrelated_to=[conc]),
    }
    calibration = {"unknowns": [{"name": "sample", "signal": 20}]}
    results = fit(table, "signal ~ conc", {"covariance": "classical"}, calibration=calibration)
    return "uncertain_slope" in codes(results)


@either_side("TELLING_DISTINCT_ROWS", below=(70, 0), above=(80, 100))
def test_rows_in_another_order_are_known_as_fitted_if_few_are_alike(distinct):
    table = pd.DataFrame({"x": flat_noise(distinct), "y": normal_noise(distinct)}).iloc[
        np.arange(100) % distinct
    ]
    with tempfile.TemporaryDirectory() as folder:
        table[::-1].to_csv(path := Path(folder, "new.csv"), index=False)
        return fit(table, "y ~ x", predict={"path": str(path)}).predicted_file.fitted


@either_side("MATERIAL_RESEMBLANCE", below=(0.18, "leave_one_out"), above=(0.22, "leave_group_out"))
def test_groups_that_were_only_found_are_left_out_whole_if_their_rows_are_alike(correlation):
    school = np.repeat(np.arange(40), 30)
    within = normal_noise(1200).reshape(40, 30)
    within, between = (within - within.mean(axis=1, keepdims=True)).ravel(), normal_noise(40)[school]
    share = (29 * correlation + 1) / 30
    y = between / between.std() * share**0.5 + within / within.std() * (1 - share) ** 0.5
    table = {"school": [f"s{each}" for each in school], "y": y}
    return fit(table, "y ~ 1", goal="predict").validation.method


@either_side("ROWS_TO_PROVE_RANGES", below=(199, "warning"), above=(200, "note"))
def test_ranges_that_held_on_many_unseen_rows_excuse_lopsided_misses(rows):
    a, b = flat_noise(rows), flat_noise(rows, seed=1)
    misses = np.random.default_rng(7).permutation(stats.gamma.ppf((np.arange(rows) + 0.5) / rows, 2))
    results = fit({"a": a, "b": b, "y": 5 * a + 4 * b + misses}, "y ~ a + b", goal="predict")
    return level_of(results, "non_normal")
