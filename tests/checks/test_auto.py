"""The rule that chooses standard errors, and the estimator for strong autocorrelation."""

import numpy as np
import pandas as pd
import pytest
from internals import Autoregression, fit_autoregression
from scipy.linalg import toeplitz
from scipy.signal import lfilter
from support import DELIVERY, codes, fit

from regreport import Refusal

pytestmark = pytest.mark.quick


def schools(count=20, size=15, seed=0):
    """x is given to whole schools, and has nothing to do with y."""
    rng = np.random.default_rng(seed)
    school = np.repeat(np.arange(count), size)
    y = rng.normal(size=count)[school] + rng.normal(size=len(school))
    return pd.DataFrame({"x": rng.normal(size=count)[school], "y": y, "school": school})


def series(rows=120, seed=0, correlation=0.7):
    rng = np.random.default_rng(seed)
    x, noise = lfilter([1], [1, -correlation], rng.normal(size=(2, rows)))
    return pd.DataFrame(
        {"x": x, "y": x + noise, "date": pd.date_range("2010-01-01", periods=rows, freq="MS")}
    )


def errors(results):
    return [number for each in results.coefficients for number in (each.std_error, each.df)]


def chosen(results):
    return results.model.covariance, results.model.covariance_reason


def test_a_handful_of_rows_keep_classical_errors():
    assert chosen(fit(DELIVERY, "time ~ distance")) == ("classical", "nothing_found")


def test_uneven_spread_takes_hc3_and_shows_the_classical_result_beside_it():
    rng = np.random.default_rng(0)
    table = pd.DataFrame({"x": rng.uniform(1, 10, 200), "g": ["a"] + ["b", "c"] * 99 + ["b"]})
    table["y"] = table.x * (1 + rng.normal(size=200))
    results = fit(table, "y ~ x")
    assert chosen(results) == ("HC3", "uneven_spread")
    assert errors(results) == errors(fit(table, "y ~ x", {"covariance": "HC3"}))
    assert results.answer.retests[0].scenario == "classical"
    assert chosen(fit(table, "y ~ x + g")) == ("HC1", "uneven_spread")


@pytest.mark.parametrize(
    "written",
    [
        lambda school: school,
        lambda school: school.map("s{}".format),
        lambda school: (school * 7 % 20).rename("g"),
        lambda school: (school * 7 % 20 * 131).rename("학교코드"),
    ],
)
def test_groups_are_found_in_an_unused_column_and_can_be_declared(written):
    table = schools().sample(frac=1, random_state=0)
    column = written(table.pop("school"))
    table[column.name] = column
    results = fit(table, "y ~ x")
    assert chosen(results) == ("CR2", "groups")
    (found,) = (finding for finding in results.findings if finding.code == "clustered_rows")
    assert (found.level, found.suggestion) == ("note", f"cluster: {column.name}")
    declared = fit(table, "y ~ x", {"cluster": column.name})
    assert (chosen(declared), errors(declared)) == (
        ("CR2", "declared_groups"),
        pytest.approx(errors(results)),
    )


def test_gaps_in_a_found_grouping_cost_no_row():
    table = schools()
    table.loc[::25, "school"] = np.nan
    results = fit(table, "y ~ x")
    assert (chosen(results), results.fit.n) == (("CR2", "groups"), len(table))


def test_neither_a_measurement_nor_the_response_in_another_form_is_a_grouping():
    rng = np.random.default_rng(1)
    table = pd.DataFrame(
        {"x": rng.normal(size=600), "visits": rng.poisson(6, 600), "v": rng.integers(30, size=600)}
    )
    table["y"] = table.x + 0.3 * table.visits + 0.1 * table.v + rng.normal(size=600)
    table["band"] = pd.qcut(table.y, 12, labels=list("abcdefghijkl")).astype(str)
    table["rounded"] = table.y.round()
    assert fit(table, "y ~ x").model.covariance in ("classical", "HC3")


def test_one_huge_cluster_takes_the_jackknife():
    table = schools(seed=3)
    table = pd.concat([table, schools(1, 400, seed=4).assign(school=99, x=1.5)])
    assert fit(table, "y ~ x").model.covariance == "CR3"


@pytest.mark.parametrize("formula", ["y ~ x | firm", "y ~ x + C(firm)"])
def test_residuals_that_drift_within_a_fixed_effect_are_clustered_by_it(formula):
    rng = np.random.default_rng(2)
    x, y = rng.normal(size=(2, 30, 12))
    table = pd.DataFrame({"firm": np.repeat(range(30), 12), "year": np.tile(range(2001, 2013), 30)})
    assert fit(table.assign(x=x.ravel(), y=y.ravel()), formula, {"focus": "x"}).model.covariance != "CR2"
    results = fit(table.assign(x=x.cumsum(axis=1).ravel(), y=y.cumsum(axis=1).ravel()), formula)
    assert (results.model.covariance_facts["cluster"], results.answer.variable) == ("firm", "x")


@pytest.mark.parametrize(
    "time",
    [
        lambda date: {"date": date},
        lambda date: {"year": range(1900, 1948)},
        lambda date: {"t": range(48)},
        lambda date: {"year": date.dt.year, "month": date.dt.strftime("%b")},
    ],
)
def test_time_order_is_found_in_shuffled_rows(time):
    table = series(48)
    declared = fit(table, "y ~ x", {"covariance": "AR"}, data={"order_by": "date"})
    results = fit(table[["x", "y"]].assign(**time(table.date)).sample(frac=1, random_state=0), "y ~ x")
    assert chosen(results) == ("AR", "serial_correlation")
    assert errors(results) == pytest.approx(errors(declared))
    assert results.checks["durbin_watson"].statistic == pytest.approx(
        declared.checks["durbin_watson"].statistic
    )


def test_a_row_without_a_date_comes_last_and_is_not_lost():
    table = series()
    results = fit(table.assign(date=table.date.mask(table.index == 7)), "y ~ x")
    dated_last = table.assign(date=table.date.mask(table.index == 7, pd.Timestamp("2020-01-01")))
    assert chosen(results) == ("AR", "serial_correlation")
    assert errors(results) == pytest.approx(errors(fit(dated_last, "y ~ x")))


def test_the_copies_that_frequency_weights_make_are_not_taken_for_carry_over():
    table = series(400, correlation=0).assign(copies=[1, 2] * 200)
    results = fit(table, "y ~ x", {"weights": "copies", "weights_are": "frequency"})
    assert results.model.covariance in ("classical", "HC3")


def borderline(table):
    """With a slope of 1.5 standard errors."""
    flat = fit(table, "y ~ x").answer
    return table.assign(y=table.y + (1.5 * flat.modelled.std_error - flat.estimate) * table.x)


def test_the_order_of_a_file_without_times_casts_doubt_but_chooses_no_estimator():
    table = borderline(series(400, correlation=0.85))[["x", "y"]]
    results = fit(table, "y ~ x")
    assert (results.model.covariance != "AR", results.answer.status) == (True, "fragile")
    assert "serial_correlation" not in codes(fit(table.sort_values("y"), "y ~ x"))


def test_carry_over_between_the_periods_of_a_panel_casts_doubt():
    table = pd.concat([borderline(series(seed=1))] * 3)
    results = fit(table.assign(y=table.y + np.random.default_rng(0).normal(0, 0.3, 360)), "y ~ x")
    assert (results.model.covariance_facts["cluster"], results.answer.significant) == ("date", True)
    assert results.answer.status == "fragile"


def test_a_declared_estimator_stays_but_its_answer_is_fragile_where_auto_would_overturn_it():
    table = borderline(schools())
    declared = fit(table, "y ~ x", {"covariance": "classical"})
    assert (chosen(declared), declared.answer.significant) == (("classical", "declared"), True)
    assert (declared.answer.status, fit(table, "y ~ x").answer.status) == ("fragile", "unclear")
    assert codes(declared) == {"clustered_rows", "fragile_conclusion"}


@pytest.mark.parametrize("kind", ["groups", "serial_correlation"])
def test_a_table_larger_than_the_excerpt_gets_the_declared_numbers(kind):
    if kind == "groups":
        table, declared = schools(700, 100), {"model": {"cluster": "school"}}
    else:
        x, y = lfilter([1], [1, -0.7], np.random.default_rng(0).normal(size=(2, 70_000)))
        table = pd.DataFrame({"x": x, "y": y, "t": range(70_000)})
        declared = {"model": {"covariance": "AR"}, "data": {"order_by": "t"}}
    results = fit(table, "y ~ x")
    assert results.model.covariance_reason == kind
    assert errors(results) == pytest.approx(errors(fit(table, "y ~ x", **declared)))


def test_the_autoregression_of_many_rows_is_that_of_least_squares():
    noise = lfilter([1], [1, -0.4, -0.3], np.random.default_rng(0).normal(size=200_000))
    expected = np.linalg.lstsq(np.column_stack([noise[1:-1], noise[:-2]]), noise[2:])[0]
    assert fit_autoregression(noise, 0).coefficients == pytest.approx(expected, rel=1e-3)


def test_its_bias_is_corrected_beside_a_trend():
    rng, q = np.random.default_rng(0), np.linalg.qr(np.vander(np.arange(60.0), 2)).Q
    noise = lfilter([1], [1, -0.7], rng.normal(size=(500, 160)))[:, 100:]
    found = [fit_autoregression(each, 2, order=1).persistence for each in noise - noise @ q @ q.T]
    assert np.mean(found) == pytest.approx(0.7, abs=0.025)


def test_echoes_and_shocks_are_the_dense_matrices():
    process, series = Autoregression(np.array([0.5, -0.2]), 1.0), np.random.default_rng(0).normal(size=(9, 2))
    whiten = toeplitz([1, -0.5, 0.2, 0, 0, 0, 0, 0, 0], np.zeros(9))
    assert process.shocks(series) == pytest.approx(whiten @ series)
    assert process.echoes(series) == pytest.approx(np.linalg.solve(whiten.T, series))


def test_ar_errors_refuse_a_panel():
    with pytest.raises(Refusal, match="single series"):
        fit(schools(), "y ~ x", {"covariance": "AR"}, data={"order_by": "school"})


@pytest.mark.parametrize(
    ("name", "is_time"),
    [
        *[(name, True) for name in ("t", "week_no", "eventtime", "Date sold", "days_since_start", "경과월")],
        *[(name, False) for name in ("time_cost", "sales_to_date", "hours_per_week", "years_of_school")],
    ],
)
def test_a_time_is_known_by_the_subject_of_its_name(name, is_time):
    table = series().drop(columns="date").assign(**{name: range(120)})
    assert (fit(table, "y ~ x").model.covariance == "AR") == is_time


def test_a_spread_that_grows_towards_both_ends_is_allowed_for_and_not_warned_of():
    for seed in range(5):
        rng = np.random.default_rng(seed)
        table = pd.DataFrame(rng.normal(size=(150, 6)), columns=list("abcdef"))
        middle = table.sum(axis=1)
        results = fit(
            table.assign(y=3 * middle + (1 + middle.abs()) * rng.normal(size=150)),
            "y ~ a + b + c + d + e + f",
        )
        assert results.model.covariance == "HC3"
