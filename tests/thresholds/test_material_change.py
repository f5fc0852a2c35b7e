"""How far an estimate or its standard error must move for that to matter."""

import numpy as np
from either_side import either_side
from exact_tables import (
    evenly,
    level_of,
    mix,
    noise,
    permuted,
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
    table = with_pulling_row(20, distance=5, shift=standard_errors).eval("y = y - 2 * x")
    return level_of(fit(table, "y ~ x", CLASSICAL), "influential_row")


@either_side("GROSS_SHIFT", below=(2.7, "note"), above=(3.3, "serious"))
def test_in_a_handful_of_rows_only_a_gross_pull_counts(standard_errors):
    table = with_pulling_row(9, distance=6, shift=standard_errors)
    return level_of(fit(table, "y ~ x", CLASSICAL), "influential_row")


def with_unused(share_left=0.0, known=1.0):
    """Allowing for z leaves this share of a slope with a t of about 4."""
    z, own = evenly(200), second_predictor(200, evenly(200))
    x = mix(0.5, z, own)
    y = 0.31 * (share_left * x + (1 - share_left) * z / 0.5**0.5) + noise(200, z, own)
    return shuffled(x=x, y=y, z=np.where(permuted(200) < round(200 * known), z, np.nan))


@either_side("MOSTLY_GONE", below=(0.45, "warning"), above=(0.55, None))
def test_a_slope_is_put_down_to_an_unused_column_if_little_of_it_is_left(share_left):
    return level_of(fit(with_unused(share_left), "y ~ x"), "omitted_column")


def is_tried(table):
    return any(each.column == "z" for each in fit(table, "y ~ x").answer.retests)


@either_side("FEWEST_KNOWN", below=(0.48, False), above=(0.52, True))
def test_a_column_is_tried_if_most_rows_have_it(share):
    return is_tried(with_unused(known=share))


@either_side("NEAR_COPY", below=(0.036, False), above=(0.044, True))
def test_a_near_copy_of_the_focus_is_not_tried(unshared):
    """Nearly uniform values have the correlation of their ranks."""
    x = evenly(400)
    y = second_predictor(400, x)
    return is_tried(shuffled(x=x, y=y, z=mix(unshared, noise(400, x, y), x)))


@either_side("FOLLOWS_RESPONSE", below=(0.09, False), above=(0.11, True))
def test_a_column_that_follows_the_response_closely_is_not_tried(unshared):
    y = evenly(400)
    x = second_predictor(400, y)
    return is_tried(shuffled(x=x, y=y, z=mix(unshared, noise(400, y, x), y)))


@either_side("REMEASURED", below=(0.46, False), above=(0.54, True))
def test_an_amount_that_measures_the_response_again_is_not_tried(unshared):
    y = evenly(400)
    z = mix(unshared, second_predictor(400, y), y)
    return is_tried(shuffled(x=z + 0.5 * noise(400, y, z), y=10 + y, z=10 + z))


@either_side("REMEASURED", below=(0.46, False), above=(0.54, True))
def test_a_close_namesake_of_the_response_is_not_tried(unshared):
    y = evenly(400)
    x = second_predictor(400, y)
    table = shuffled(x=x, wage=y, hourly_wage=mix(unshared, noise(400, y, x), y))
    return any(each.column == "hourly_wage" for each in fit(table, "wage ~ x").answer.retests)


@either_side("TURNED_ROUND", below=(0.22, False), above=(0.28, True))
def test_a_column_that_follows_the_response_is_tried_if_it_turns_the_link_round(share_the_other_way):
    z = evenly(400)
    own = second_predictor(400, z)
    x = (z + 3 * own) / 10**0.5
    slope = share_the_other_way / (1 + share_the_other_way) / 10**0.5
    return is_tried(shuffled(x=x, y=z - slope * x + 0.26 * noise(400, z, own), z=z))


@either_side("SAME_SCALE", below=(1.2, False), above=(1.3, True))
def test_a_close_amount_on_the_responses_own_scale_is_not_tried(ratio):
    y = evenly(400)
    x = second_predictor(400, y)
    return is_tried(shuffled(x=x, y=10 + y, z=ratio * (10 + mix(0.2, noise(400, y, x), y))))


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
