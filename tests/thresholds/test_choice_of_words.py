"""Where the report goes from one way of putting a result to another."""

import numpy as np
import pandas as pd
from either_side import either_side
from exact_tables import evenly, mix, noise, second_predictor, shuffled
from support import fit, written


def title_of_lags(at_once, a_period_later):
    x = np.random.default_rng(0).normal(size=61)
    y = at_once * x[1:] + a_period_later * x[:-1] + 0.01 * noise(60, x[1:], x[:-1])
    table = pd.DataFrame({"t": range(61), "x": x, "y": [0, *y]})
    results = fit(table, "y ~ lag(x, 0:1)", {"covariance": "classical"}, data={"order_by": "t"})
    return results.figure("answer").get_suptitle()


@either_side("OVERSHOOT", below=(1.4, False), above=(1.6, True))
def test_a_difference_fades_if_its_running_total_peaks_well_above_its_end(peak):
    return "fades" in title_of_lags(peak, 1 - peak)


@either_side("SLOW_START", below=(0.7, True), above=(0.8, False))
def test_a_difference_builds_up_if_the_first_lag_leaves_much_to_come(share):
    return "builds up" in title_of_lags(share, 1 - share)


@either_side("ABOUT_AS_STRONG", below=(0.66, False), above=(0.72, True))
def test_a_confounder_that_needs_little_more_than_a_predictors_ties_is_about_as_strong(slope):
    z = evenly(80)
    x = mix(0.2, z, second_predictor(80, z))
    table = shuffled(x=x, z=z, y=slope * x / x.std() + z / z.std() + noise(80, x, z))
    page = written(["html"], table, "y ~ x + z", {"focus": "x"}, report={"detail": "brief"})["report.html"]
    return b"times as strong as" in page
