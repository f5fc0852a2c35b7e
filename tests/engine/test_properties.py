import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from internals import workers
from support import column, fit, survey

seeds = st.integers(0, 10**6)
formulas = st.sampled_from(["y ~ x", "log(y) ~ x * g", "y ~ x + I(x**2) + h", "y ~ 0 + x + z"])
models = st.sampled_from(
    [{}, {"weights": "w"}, {"covariance": "HC3"}, {"covariance": "cluster", "cluster": "firm"}]
)
quick = settings(max_examples=20)


@quick
@given(seeds, formulas, models)
def test_row_order_does_not_matter(seed, formula, model):
    table = survey(60, seed)
    first, second = fit(table, formula, model), fit(table[::-1], formula, model)
    for name, value in vars(first.fit).items():
        assert getattr(second.fit, name) == (value and pytest.approx(value, rel=1e-10)), name
    assert column(second.coefficients, "t") == pytest.approx(column(first.coefficients, "t"), rel=1e-10)
    assert column(second.findings, "code") == column(first.findings, "code")


@quick
@given(seeds, models, st.integers(-40, 40), st.integers(-40, 40))
def test_rescaling_changes_units_and_nothing_else(seed, model, x_power, y_power):
    table = survey(60, seed)
    scaled = table.assign(x=table.x * 10.0**x_power, y=table.y * 10.0**y_power, w=table.w * 1e6)
    first, second = (fit(rows, "y ~ x + I(x**2) + g", model) for rows in (table, scaled))
    expected = first.coefficients[1].estimate * 10.0 ** (y_power - x_power)
    assert second.coefficients[1].estimate == pytest.approx(expected, rel=1e-10, abs=0)
    assert column(second.coefficients, "t") == pytest.approx(column(first.coefficients, "t"), rel=1e-9)
    assert column(second.findings, "code") == column(first.findings, "code")


@quick
@given(seeds, formulas, models)
def test_the_sums_of_squares_add_up(seed, formula, model):
    found = fit(survey(40, seed), formula, model).fit
    assert found.ss_regression + found.ss_residual == pytest.approx(found.ss_total, rel=1e-13)


@quick
@given(seeds, models)
def test_t_squared_is_f_for_one_predictor(seed, model):
    results = fit(survey(40, seed), "y ~ x", model)
    assert results.coefficients[1].t ** 2 == pytest.approx(results.fit.f_statistic, rel=1e-11)
    assert results.coefficients[1].p_value == pytest.approx(results.fit.f_p_value, rel=1e-9)


def test_the_number_of_workers_changes_no_bit(monkeypatch):
    table, found = survey(70_000), []
    for cores in (1, 3):
        monkeypatch.setattr(workers, "CORES", cores)
        results = fit(table, "y ~ x * g + z", {"covariance": "cluster", "cluster": "firm"})
        found.append([results.to_dict()[part] for part in ("fit", "coefficients", "checks", "sensitivity")])
    assert found[0] == found[1]


def test_plots_of_many_rows_count_every_row_and_keep_the_extremes():
    table = survey(30_000)
    points = fit(table, "y ~ x").plot_data.effects[0].points
    assert points.density.counts.sum() == len(table)
    assert len(points.x) < 1_000
    assert {table.y.min(), table.y.max()} <= set(points.y)
    assert np.isin(points.x, table.x).all()
