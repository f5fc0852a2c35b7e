"""Faults that another feature of the data could hide from their test."""

import numpy as np
import pandas as pd
import pytest
from scipy.signal import lfilter
from support import codes, fit


@pytest.mark.parametrize("rows", [2_000, 100_000])
@pytest.mark.parametrize("is_funnel", [False, True])
def test_a_gross_outlier_neither_hides_a_funnel_nor_makes_one(rows, is_funnel):
    rng = np.random.default_rng(0)
    x = rng.uniform(1, 10, rows)
    y = x + rng.normal(size=rows) * (x if is_funnel else 5)
    x[7], y[7] = 7, 1e6
    results = fit({"x": x, "y": y}, "y ~ x")
    assert results.checks["breusch_pagan"].p_value > 0.05
    assert ("unequal_variance" in codes(results, "note", "warning")) == is_funnel
    if is_funnel:
        (found,) = (each for each in results.findings if each.code == "unequal_variance")
        spreads = [np.sqrt(np.mean(x[third] ** 2)) for third in (x < 4, x > 7)]
        assert found.statement.facts["ratio"] == pytest.approx(spreads[1] / spreads[0], rel=0.1)


@pytest.mark.parametrize("carried", [0, 0.3])
def test_absorbed_effects_hide_no_more_autocorrelation_than_their_dummies(carried):
    """A level for every six rows takes a sixth from the residuals' correlation."""
    rng, t = np.random.default_rng(2), np.arange(300)
    y = lfilter([1], [1, -carried], rng.normal(size=300))
    table = pd.DataFrame({"t": t, "spell": t // 6, "x": rng.normal(size=300), "y": y})
    for formula in ("y ~ x | spell", "y ~ x + C(spell)"):
        results = fit(table, formula, {"focus": "x"}, data={"order_by": "t"})
        assert ("serial_correlation" in codes(results, "note", "warning")) == bool(carried), formula
