"""What is large enough for page 1 to mention."""

import numpy as np
from either_side import either_side
from exact_tables import evenly, mix, noise, second_predictor, shuffled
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
