"""Far outliers, rows that only a note names, and amounts that look like years, in the plots."""

import numpy as np
import pandas as pd
import pytest

import regreport


def line_with(miss, level=0):
    rng = np.random.default_rng(3)
    x = np.linspace(0, 10, 200)
    y = level + 2 * x + rng.normal(size=len(x))
    y[100] += miss
    return regreport.run({"model": {"formula": "y ~ x"}}, data=pd.DataFrame({"x": x, "y": y}))


def markers(results, name):
    return [line.get_marker() for line in results.figure(name).axes[0].lines]


def words(results, name):
    return [text.get_text() for text in results.figure(name).axes[0].texts]


@pytest.mark.parametrize(("miss", "triangle"), [(300, "^"), (-300, "v")])
def test_a_far_outlier_is_marked_at_the_edge_and_flattens_no_plot(miss, triangle):
    results = line_with(miss)
    for name in ("answer", "residuals", "qq", "fitted_vs_mean"):
        assert markers(results, name).count(triangle) == 1, name
    assert "^" in markers(results, "scale_location")
    assert np.abs(results.figure("residuals").axes[0].get_ylim()).max() < 10
    for name in ("answer", "fitted_vs_mean"):
        assert np.abs(results.figure(name).axes[0].get_ylim()).max() < 100
    assert any(f"{abs(miss + 10)}" in text for text in words(results, "answer"))


def test_an_outlier_within_the_range_of_the_line_stays_on_its_scale():
    results = line_with(15)
    assert "^" in markers(results, "residuals")
    assert "^" not in markers(results, "answer")


def test_page_one_rings_a_row_only_if_a_warning_names_it():
    def run(x, y):
        return regreport.run({"model": {"formula": "y ~ x"}}, data=pd.DataFrame({"x": x, "y": y}))

    noted = run([1, 2, 3, 4, 5], [28, 56, 76, 142, 198])
    assert {finding.level for finding in noted.findings} == {"note"}
    assert words(noted, "leverage")
    assert not words(noted, "answer")

    x = np.arange(11.0)
    warned = run(x, x / 2 + np.sin(2 * x) / 20 + 4 * (x == 9))
    assert words(warned, "answer") == ["Row 10"]


def test_an_amount_keeps_its_comma_where_a_year_has_none():
    years = np.arange(1990, 2020)
    table = pd.DataFrame({"year": years, "cost": years + np.sin(2 * years)})
    axes = regreport.run({"model": {"formula": "cost ~ year"}}, data=table).figure("answer").axes[0]
    assert "2000" in [label.get_text() for label in axes.get_xticklabels()]
    assert "2,000" in [label.get_text() for label in axes.get_yticklabels()]
