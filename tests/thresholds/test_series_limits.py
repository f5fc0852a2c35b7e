"""The limits on tests with few degrees of freedom, on wandering trends and on lags in panels."""

import numpy as np
from either_side import either_side
from support import fit


@either_side("FEWEST_DF_FOR_TEST", below=(2, None), above=(3, False))
def test_two_treated_clusters_make_no_test_and_three_do(treated):
    firm = np.repeat(np.arange(30), 6)
    table = {"firm": firm, "x": 1.0 * (firm < treated), "y": np.random.default_rng(1).normal(size=180)}
    slope = fit(table, "y ~ x", {"covariance": "CR2", "cluster": "firm"}).coefficients[1]
    assert treated - 1 < slope.df < treated - 0.5
    return slope.significant
