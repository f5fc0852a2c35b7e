"""When unequal variance matters, and when HC3 is taken and doubted."""

import numpy as np
from either_side import either_side
from exact_tables import level_of, noise, two_groups, unit
from support import fit


def with_noisy_group(rows, noisy_rows):
    """The smaller group's errors are five times as large, and it carries most of the comparison."""
    alternating = unit(np.resize([1.0, -1.0], noisy_rows)) + 0.1 * noise(noisy_rows)
    return fit(two_groups(noise(rows - noisy_rows), 5 * alternating), "y ~ g")


def is_retested_on_fewer_df(results):
    return any(each.scenario == "effective_rows" for each in results.sensitivity)


@either_side("MATERIAL_SD_RATIO", below=(1.4, "note"), above=(1.6, "warning"))
def test_one_prediction_interval_does_not_fit_unlike_spreads(ratio):
    table = two_groups(noise(200), ratio * noise(200))
    return level_of(fit(table, "y ~ g", predict={"rows": [{"g": "a"}]}), "unequal_variance")


@either_side("FEWEST_ROWS_FOR_HC3", below=(11, "classical"), above=(12, "HC3"))
def test_a_handful_of_rows_keep_classical_errors(rows):
    return with_noisy_group(rows, noisy_rows=4).model.covariance


@either_side("DF_PER_EFFECTIVE_ROW", below=(13, True), above=(15, False))
def test_an_answer_that_few_rows_carry_is_retested_on_their_degrees_of_freedom(noisy_rows):
    """They count as 13.9 and 16.2 effective rows, and 30 degrees of freedom are enough."""
    return is_retested_on_fewer_df(with_noisy_group(400, noisy_rows))
