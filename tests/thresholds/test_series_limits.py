"""The limits on tests with few degrees of freedom, on wandering trends and on lags in panels."""

import numpy as np
from checks.dynamic_panels import PANEL, found, panel
from either_side import either_side
from scipy.signal import lfilter
from support import fit


@either_side("FEWEST_DF_FOR_TEST", below=(2, None), above=(3, False))
def test_two_treated_clusters_make_no_test_and_three_do(treated):
    firm = np.repeat(np.arange(30), 6)
    table = {"firm": firm, "x": 1.0 * (firm < treated), "y": np.random.default_rng(1).normal(size=180)}
    slope = fit(table, "y ~ x", {"covariance": "CR2", "cluster": "firm"}).coefficients[1]
    assert treated - 1 < slope.df < treated - 0.5
    return slope.significant


def drift_allowed_for(carried, share_of_time=1.0):
    t, rng = np.arange(60.0), np.random.default_rng(3)
    y = lfilter([1], [1, -carried], rng.normal(size=60))
    _, line, noise = np.linalg.qr(np.column_stack([np.ones(60), t, rng.normal(size=60)])).Q.T
    table = {"t": t, "x": share_of_time**0.5 * line + (1 - share_of_time) ** 0.5 * noise, "y": y}
    results = fit(table, "y ~ x", {"covariance": "AR"}, data={"order_by": "t"})
    return results.model.covariance_facts.get("highest_correlation")


@either_side("FITS_AS_WELL", below=(0.905, False), above=(0.915, True))
def test_a_random_walk_is_allowed_for_if_it_fits_about_as_well(carried):
    return drift_allowed_for(carried) == 1


@either_side("TREND_IN_MODEL", below=(0.68, False), above=(0.72, True))
def test_a_predictor_that_follows_time_closely_is_a_trend(share):
    return drift_allowed_for(1, share) is not None


@either_side("LAG_AGREEMENT", below=(0.87, False), above=(0.93, True))
def test_a_column_is_the_lagged_response_if_nearly_all_its_values_are(share):
    table = panel()
    table.loc[table.firm >= 200 * share, "earlier"] += 0.1
    return bool(found(fit(table, "y ~ earlier | firm", **PANEL)))


@either_side("HARMFUL_BIAS", below=(0.145, False), above=(0.175, True))
def test_a_bias_counts_from_a_fair_part_of_a_standard_error(overlap):
    table = panel(slope=0.5).eval(f"x = x + {overlap} * earlier")
    results = fit(table, "y ~ x + earlier | firm", {"focus": "x"}, **PANEL)
    return found(results).level != "note"


@either_side("LONG_PANEL", below=(19, "serious"), above=(20, "note"))
def test_the_bias_of_a_long_panel_is_a_note(years):
    return found(fit(panel(100, years, 0.5), "y ~ earlier | firm", **PANEL)).level
