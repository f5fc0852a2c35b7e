"""How far an estimate or its standard error must move for that to matter."""

import numpy as np
from either_side import either_side
from exact_tables import (
    evenly,
    level_of,
    mix,
    noise,
    second_predictor,
    shuffled,
    two_groups,
    unit,
    with_errors,
    with_pulling_row,
)
from scipy import stats
from support import fit

CLASSICAL = {"covariance": "classical"}


def bend_in_control(slope, shift):
    """Allowing for the bend in z would move the slope of x. Both numbers are in standard errors."""
    z, error = evenly(200), 197**-0.5
    square = unit(z**2)
    overlap = np.sin(np.arctan(2 * shift * error))
    x = mix(overlap**2, square, second_predictor(200, z, square))
    y = slope * error * x + z + mix(0.25, unit(square, x), noise(200, x, z, square))
    return level_of(fit(shuffled(x=x, z=z, y=y), "y ~ x + z", {"focus": "x"}), "curvature")


@either_side("MATERIAL_SHIFT", below=(0.9, "note"), above=(1.1, "warning"))
def test_a_bend_in_a_control_matters_if_it_moves_the_answer(standard_errors):
    return bend_in_control(slope=6, shift=standard_errors)


@either_side("MATERIAL_CHANGE", below=(0.09, "note"), above=(0.11, "warning"))
def test_a_precise_answer_must_also_move_by_a_fair_part_of_itself(share):
    return bend_in_control(slope=2 / share, shift=2)


@either_side("SERIOUS_SHIFT", below=(1.8, "warning"), above=(2.2, "serious"))
def test_a_row_that_pulls_the_answer_out_of_its_interval_is_serious(standard_errors):
    table = with_pulling_row(20, distance=5, shift=standard_errors)
    return level_of(fit(table, "y ~ x", CLASSICAL), "influential_row")


@either_side("GROSS_SHIFT", below=(2.7, "note"), above=(3.3, "serious"))
def test_in_a_handful_of_rows_only_a_gross_pull_counts(standard_errors):
    table = with_pulling_row(9, distance=6, shift=standard_errors)
    return level_of(fit(table, "y ~ x", CLASSICAL), "influential_row")


@either_side("MOSTLY_GONE", below=(0.45, "warning"), above=(0.55, None))
def test_a_slope_is_put_down_to_groups_if_little_of_it_is_left_within_them(share_left):
    firm = np.repeat(np.arange(30), 6)
    firms = [firm == each for each in range(30)]
    between, within = evenly(30)[firm], second_predictor(180, *firms)
    x = mix(0.2, between, within)
    errors = 5 * noise(180, within, *firms)
    y = share_left * x + (1 - share_left) * between / 0.2**0.5 + errors
    return level_of(fit(shuffled(x=x, y=y, firm=firm), "y ~ x", {"cluster": "firm"}), "between_groups")


def with_small_group(widening):
    """Its errors are such that HC3 is about this many times the classical standard error."""
    return two_groups(noise(400), np.resize([0.9, -0.9], 10) * widening)


@either_side("MATERIAL_WIDENING", below=(1.2, "fine"), above=(1.3, "inconclusive"))
def test_classical_errors_far_from_hc3_leave_the_spread_in_doubt(widening):
    return fit(with_small_group(widening), "y ~ g", CLASSICAL).verdicts["equal_variance"].status


@either_side("MATERIAL_WIDENING", below=(1.2, "nothing_found"), above=(1.3, "few_rows_decide"))
def test_errors_that_hc3_widens_much_are_widened_though_no_test_fails(widening):
    return fit(with_small_group(widening), "y ~ g").model.covariance_reason


@either_side("BORDERLINE", below=(4.5, "warning"), above=(5.5, "note"))
def test_skewed_errors_in_few_rows_matter_to_a_p_value_near_alpha(factor):
    table = with_errors(stats.expon.ppf(np.arange(0.5, 30) / 30), p_value=0.05 / factor)
    return level_of(fit(table, "y ~ x", CLASSICAL), "non_normal")
