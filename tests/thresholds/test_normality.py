"""How far from normal the errors must be, in how few rows, for that to matter."""

import numpy as np
from either_side import either_side
from exact_tables import evenly, level_of, noise, shuffled, straight_line, unit, with_errors, wording_of
from scipy import optimize, stats
from support import fit

PREDICT = {"rows": [{"x": 1}]}


def stretched(rows, stretch, measure, size):
    """Half as many normal scores as rows, stretched until the measure has this size."""
    scores = np.sort(noise(rows // 2))
    return stretch(scores * optimize.brentq(lambda by: measure(stretch(scores * by)) - size, 0.01, 3))


def skewed(rows, skewness):
    return stretched(rows, np.exp, stats.skew, skewness)


def borderline_level(df, skewness):
    table = with_errors(skewed(df + 2, skewness), p_value=0.03)
    return level_of(fit(table, "y ~ x", {"covariance": "classical"}), "non_normal")


def is_put_down_to_outliers(errors, outliers):
    x = np.append(evenly(len(errors)), np.linspace(0, 0.2, len(outliers)))
    table = shuffled(x=x, y=x + np.append(errors, outliers))
    return wording_of(fit(table, "y ~ x"), "non_normal") == "outliers"


@either_side("MATERIAL_SKEWNESS", below=(0.9, "note"), above=(1.1, "warning"))
def test_skewed_errors_matter_to_predictions(skewness):
    return level_of(fit(with_errors(skewed(300, skewness)), "y ~ x", predict=PREDICT), "non_normal")


@either_side("MATERIAL_KURTOSIS", below=(2.7, "note"), above=(3.3, "warning"))
def test_heavy_tails_matter_to_predictions(excess_kurtosis):
    errors = stretched(400, np.sinh, stats.kurtosis, excess_kurtosis)
    return level_of(fit(with_errors(errors), "y ~ x", predict=PREDICT), "non_normal")


@either_side("ROWS_FOR_AVERAGING", below=(98, "warning"), above=(100, "note"))
def test_enough_rows_make_an_estimate_normal(df):
    return borderline_level(df, skewness=1.5)


@either_side("ROWS_PER_SQUARED_SKEWNESS", below=(24, "warning"), above=(26, "note"))
def test_very_skewed_errors_need_more_rows(rows_per_squared_skewness):
    """A fifth of the rows against the rest: the difference is 1.5 times as skewed as a mean would be."""
    errors = unit(skewed(80, (400 / rows_per_squared_skewness) ** 0.5 / 1.5))
    g = np.repeat([1, 0], [40, 160])
    table = shuffled(
        g=np.tile(g, 2), y=np.tile(0.28 * g, 2) + np.append(np.tile(errors, 5), np.tile(errors, 5))
    )
    return level_of(fit(table, "y ~ g", {"covariance": "classical"}), "non_normal")


@either_side("MOST_STRAY_OUTLIERS", below=(2, True), above=(3, False))
def test_several_outliers_are_a_tail(count):
    return is_put_down_to_outliers(noise(200), np.resize([10, -10], count))


@either_side("STRAY_OUTLIERS_SHARE", below=(0.86, False), above=(0.94, True))
def test_an_outlier_takes_the_blame_if_it_has_nearly_all_of_the_fourth_powers(share):
    errors = noise(100)
    return is_put_down_to_outliers(errors, [(share / (1 - share) * np.sum(errors**4)) ** 0.25])


@either_side("SHAPIRO_WILK_MOST_ROWS", below=(5_000, None), above=(5_001, "too_many_rows"))
def test_shapiro_wilk_is_kept_to_its_range(rows):
    return getattr(fit(straight_line(rows), "y ~ x").checks["shapiro_wilk"], "not_assessed", None)
