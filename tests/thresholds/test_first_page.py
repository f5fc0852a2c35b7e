"""What is large enough for page 1 to mention."""

import numpy as np
from either_side import either_side
from exact_tables import evenly, mix, noise, second_predictor, shuffled, with_pulling_row
from scipy import stats
from support import column, fit


@either_side("SMALLEST_RESERVATION", below=(0.045, False), above=(0.055, True))
def test_a_level_where_the_answer_reverses_must_hold_a_fair_share_of_the_rows(share):
    few = round(200 * share)
    x, g = np.append(evenly(200 - few), evenly(few)), np.repeat(["a", "b"], [200 - few, few])
    table = shuffled(x=x, g=g, y=np.where(g == "a", 3, -3) * x + noise(200))
    return "reverses" in column(fit(table, "y ~ x * g", {"focus": "x"}).answer.reservations, "kind")


@either_side("FLATTERY", below=(0.09, False), above=(0.11, True))
def test_r_squared_is_called_flattered_if_adjusting_takes_much_of_it(loss):
    x = evenly(13)
    z = second_predictor(13, x)
    r_squared = 1 - loss * 10 / 2  # adjusting takes (1 − R²) · df_model / df_resid
    table = shuffled(x=x, z=z, y=mix(r_squared, x, noise(13, x, z)))
    answer = fit(table, "y ~ x + z", {"focus": "x"}).answer
    return "r_squared_flattered" in column(answer.reservations, "kind")


@either_side("STEADY_SHARE", below=(0.22, "holds"), above=(0.28, "moves"))
def test_an_estimate_holds_if_leaving_out_its_most_influential_row_moves_it_little(share_of_interval):
    table = with_pulling_row(40, distance=3, shift=share_of_interval * 2 * stats.t.isf(0.025, 38))
    return fit(table, "y ~ x", {"covariance": "classical"}).reliability.without_influential_rows
