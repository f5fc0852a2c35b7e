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


@pytest.mark.parametrize("rows", [15, 40])
def test_one_far_row_is_no_curve(rows):
    rng = np.random.default_rng(0)
    x = np.append(np.linspace(5, 12, rows), 17)
    y = 8 * x + np.append(rng.normal(0, 8, rows), 110)
    assert "curvature" not in codes(fit({"x": x, "y": y}, "y ~ x"), "note", "warning", "serious")


def test_a_random_walk_is_never_withheld_for_a_curve_and_its_long_swings_are_told():
    walks = np.random.default_rng(0).normal(size=(20, 80)).cumsum(axis=1)
    runs = [fit({"year": 1900 + np.arange(80), "y": walk}, "y ~ year") for walk in walks]
    assert not any("curvature" in codes(each, "serious") for each in runs)
    for walk, results in zip(walks, runs, strict=True):
        line, curve = (np.polyfit(np.arange(80), walk, degree, full=True)[1][0] for degree in (1, 3))
        if curve < line / 2 and results.answer.status == "unclear":
            assert codes(results) & {"curvature", "structural_break"}
    assert any(found.statement.key.endswith("swings") for each in runs for found in each.findings)


def test_a_curve_does_not_withhold_a_ranking():
    x, z, error = np.random.default_rng(0).uniform(-1, 1, size=(3, 200))
    results = fit({"x": x, "z": z, "y": x + z + 2 * (x + z) ** 2 + error / 3}, "y ~ x + z")
    assert "curvature" in codes(results, "warning")


def test_one_outlier_among_skewed_values_is_no_call_for_logarithms():
    rng = np.random.default_rng(0)
    x = rng.lognormal(0, 1, 70)
    y = x * rng.lognormal(0, 0.2, 70)
    y[np.argsort(x)[-8]] *= 12
    found = codes(fit({"x": x, "y": y}, "y ~ x"))
    assert "outlier" in found and "curvature" not in found
