"""What is large enough for page 1 to mention."""

from dataclasses import replace

import numpy as np
from either_side import either_side
from exact_tables import evenly, flat_noise, mix, noise, second_predictor, shuffled
from internals import _ranges_fall_short
from support import column, fit


@either_side("SMALLEST_RESERVATION", below=(0.045, False), above=(0.055, True))
def test_a_level_where_the_answer_reverses_must_hold_a_fair_share_of_the_rows(share):
    few = round(200 * share)
    x, g = np.append(evenly(200 - few), evenly(few)), np.repeat(["a", "b"], [200 - few, few])
    table = shuffled(x=x, g=g, y=np.where(g == "a", 3, -3) * x + noise(200))
    return "reverses" in column(fit(table, "y ~ x * g", {"focus": "x"}).answer.reservations, "kind")


@either_side("FLATTERY", below=(0.09, False), above=(0.11, True))
def test_r_squared_is_called_flattered_if_unseen_rows_take_much_of_it(loss):
    x = evenly(13)
    z = second_predictor(13, x)
    errors, basis = noise(13, x, z), np.linalg.qr(np.column_stack([np.ones(13), x, z])).Q
    press_over_sse = np.sum((errors / (1 - np.sum(basis**2, axis=1))) ** 2) / np.sum(errors**2)
    unexplained = loss / (press_over_sse * (12 / 13) ** 2 - 1)  # the mean, too, misses more on unseen rows
    table = shuffled(x=x, z=z, y=mix(1 - unexplained, x, errors))
    answer = fit(table, "y ~ x + z", {"focus": "x"}).answer
    return "r_squared_flattered" in column(answer.reservations, "kind")


@either_side("WIDE_MISS", below=(0.23, "yes"), above=(0.27, "rough_guide"))
def test_predictions_that_miss_by_much_of_their_size_are_a_rough_guide(share):
    x, errors = np.resize([0.0] * 3 + [1.0], 400), flat_noise(400)
    mean = np.abs(errors).mean() / share
    table = shuffled(x=x, y=mean + 4 * (x - x.mean()) + errors)
    return fit(table, "y ~ x", goal="predict").reliability.verdict


@either_side("LITTLE_BETTER", below=(0.75, "yes"), above=(0.87, "rough_guide"))
def test_predictions_that_hardly_beat_the_average_are_a_rough_guide(share_of_its_miss):
    x = evenly(400)
    table = shuffled(x=x, y=100 + mix(1 - share_of_its_miss**2, x, noise(400, x, x**2, x**3)))
    return fit(table, "y ~ x", goal="predict").reliability.verdict


@either_side("FAR_SHORT", below=(0.07, False), above=(0.09, True))
def test_ranges_that_held_far_too_seldom_are_doubted_even_if_that_may_be_chance(shortfall):
    x = evenly(30)
    results = fit(shuffled(x=x, y=100 + 5 * x + noise(30, x)), "y ~ x", goal="predict")
    tried = replace(results.validation, coverage=0.95 - shortfall, covers_too_few=False)
    return _ranges_fall_short(replace(results, validation=tried))
