"""A misfit is told by its shape or its cause."""

import numpy as np
import pandas as pd
import pytest
from exact_tables import finding, normal_noise, scattered, wording_of
from support import codes, fit

ROWS = 400
X = 10 * scattered(ROWS)
ERRORS = normal_noise(ROWS, seed=1)


@pytest.mark.parametrize(
    ("curve", "bend"),
    [
        (lambda x: -((x - 5) ** 2), "peak"),
        (lambda x: (x - 5) ** 2, "trough"),
        (lambda x: 4 * np.minimum(x, 5), "levels_after_rise"),
        (lambda x: -4 * np.minimum(x, 5), "levels_after_fall"),
        (lambda x: 4 * np.maximum(x, 5), "rise_after_level"),
        (lambda x: -4 * np.maximum(x, 5), "fall_after_level"),
        (lambda x: 2 * x + 3 * np.minimum(x, 5), "rise_slows"),
        (lambda x: 2 * x + 3 * np.maximum(x, 5), "rise_quickens"),
        (lambda x: -2 * x - 3 * np.minimum(x, 5), "fall_slows"),
        (lambda x: -2 * x - 3 * np.maximum(x, 5), "fall_quickens"),
    ],
)
def test_a_curve_is_named_by_its_slopes_on_either_side(curve, bend):
    results = fit({"x": X, "y": curve(X) + ERRORS}, "y ~ x")
    assert finding(results, "curvature").statement.facts["bend"] == bend


def test_the_pair_whose_product_the_formula_lacks_is_named():
    rng = np.random.default_rng(0)
    table = pd.DataFrame({name: rng.choice(["low", "high"], ROWS) for name in ("heat", "salt", "time")})
    y = 5.0 * ((table.heat == "high") & (table.salt == "high")) + (table.time == "high") + ERRORS
    results = fit(table.assign(y=y), "y ~ heat + salt + time", {"focus": "heat"})
    (misfit,) = (each for each in results.findings if "columns" in each.statement.facts)
    assert misfit.statement.facts["columns"] == ("heat", "salt")
    assert "heat:salt" in misfit.suggestion


@pytest.mark.parametrize(
    ("response", "column", "values", "is_warned"),
    [
        ("months", "died", [0, 1], True),
        ("months", "status", ["alive", "dead"], True),
        ("days", "status", ["paid", "open"], False),
        ("weight", "died", [0, 1], False),
    ],
)
def test_a_duration_that_may_not_have_ended_is_warned_of(response, column, values, is_warned):
    marks = np.random.default_rng(0).choice(values, ROWS)
    results = fit({"x": X, response: 20 + X + ERRORS, column: marks}, f"{response} ~ x")
    assert (wording_of(results, "bounded_response") == "censored") == is_warned


def test_the_end_of_a_curve_is_not_blamed_as_a_row_that_hides_a_link():
    x = np.append(10 * scattered(60), 16)
    results = fit({"x": x, "y": -((x - 6.3) ** 2) + 6 * normal_noise(61)}, "y ~ x")
    (without_row,) = (each for each in results.answer.retests if each.is_without_outlying_rows)
    assert without_row.flips and not without_row.counts
    assert "curvature" in codes(results) and "fragile_conclusion" not in codes(results)


def test_a_brief_rise_before_a_long_fall_is_a_peak():
    dose = np.repeat([0, 0.1, 0.3, 1, 10, 100, 1000], 6)
    growth = np.repeat([9, 14, 19, 20, 11, 6, 1.4], 6) + normal_noise(42)
    assert finding(fit({"x": dose, "y": growth}, "y ~ x"), "curvature").statement.facts["bend"] == "peak"


@pytest.mark.parametrize(("gap", "level"), [(0, "warning"), (8, "serious")])
def test_groups_that_meet_at_a_cut_off_can_be_compared_there(gap, level):
    is_above = X > 5
    table = {
        "x": X + gap * is_above,
        "arm": np.where(is_above, "paid", "unpaid"),
        "y": X + 2 * is_above + ERRORS,
    }
    assert finding(fit(table, "y ~ arm + x", {"focus": "arm"}), "no_overlap").level == level


def test_a_turn_near_one_end_is_a_peak():
    y = 4 * np.minimum(X, 6.5) - 4 * np.maximum(X - 8, 0)
    assert finding(fit({"x": X, "y": y + ERRORS}, "y ~ x"), "curvature").statement.facts["bend"] == "peak"
