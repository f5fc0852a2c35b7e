"""Lags go by time within a unit. pandas, on a full grid of periods, is the reference."""

import numpy as np
import pandas as pd
import pytest
from support import column, fit

from regreport import Refusal

CLASSICAL = {"covariance": "classical"}
PANEL = {"unit": "firm", "order_by": "t"}
CALENDARS = {
    "years": lambda n: np.arange(1990, 1990 + n),
    "every five years": lambda n: 1900 + 5 * np.arange(n),
    "decimal years": lambda n: (1990 + np.arange(n) / 12).round(3),
    "new years": lambda n: pd.date_range("1990", periods=n, freq="YS"),
    "month ends": lambda n: pd.date_range("2019-11", periods=n, freq="ME"),
    "last working days": lambda n: pd.date_range("2019-11", periods=n, freq="BME"),
    "quarters": lambda n: pd.date_range("2001", periods=n, freq="QS"),
    "weeks": lambda n: pd.date_range("2020-12", periods=n, freq="W"),
    "four weeks": lambda n: pd.date_range("2020-12", periods=n, freq="28D"),
    "thirty days": lambda n: pd.date_range("2021-01-30", periods=n, freq="30D"),
    "days": lambda n: pd.date_range("2024-02-20", periods=n),
    "working days": lambda n: pd.bdate_range("2024-02-20", periods=n),
    "hours": lambda n: pd.date_range("2024-02-20", periods=n, freq="h"),
    "quarter labels": lambda n: [f"{2000 + i // 4}Q{i % 4 + 1}" for i in range(n)],
    "half years": lambda n: [f"{2000 + i // 2}H{i % 2 + 1}" for i in range(n)],
    "week labels": lambda n: pd.date_range("2020-11", periods=n, freq="W").strftime("%G week %V"),
}


def grid(times, seed=0, firms=4):
    rng = np.random.default_rng(seed)
    table = pd.MultiIndex.from_product([range(firms), times], names=["firm", "t"]).to_frame(index=False)
    return table.assign(x=rng.uniform(1, 9, len(table)), y=rng.normal(size=len(table)))


def estimates(results):
    return column(results.coefficients, "estimate")


def dropped(results):
    return {lost.reason: lost.count for lost in results.rows.dropped}


@pytest.mark.parametrize(("seed", "calendar"), list(enumerate(CALENDARS)))
def test_lags_never_cross_a_gap_or_a_unit(seed, calendar):
    times = CALENDARS[calendar](24)
    full = grid(times, seed)
    is_kept = (np.random.default_rng(seed).random(len(full)) > 0.1) & (full.t != times[9])
    x = full.x.where(is_kept).groupby(full.firm)
    by_hand = full.assign(a=x.shift(1), b=x.shift(-2), c=x.diff(3))[is_kept]
    shuffled = full[is_kept].sample(frac=1, random_state=seed)

    ours = fit(shuffled, "y ~ lag(x) + lead(x, 2) + diff(x, 3)", CLASSICAL, data=PANEL)
    assert estimates(ours) == pytest.approx(estimates(fit(by_hand, "y ~ a + b + c", CLASSICAL)))
    assert dropped(ours) == {"lag": len(by_hand) - len(by_hand.dropna())}
    assert "missing_rows" not in column(ours.findings, "code")


def test_lags_are_taken_before_where():
    results = fit(grid(range(2000, 2010)), "y ~ lag(x)", data=PANEL | {"where": "t > 2000"})
    assert dropped(results) == {"where": 4}


def test_a_missing_neighbour_is_a_missing_value_and_an_excluded_one_a_gap():
    table = grid(range(10)).assign(key=range(40))
    table.loc[3, "x"] = np.nan
    data = PANEL | {"id": "key", "exclude": [{"id": 15, "reason": "typo"}]}
    assert dropped(fit(table, "y ~ lag(x)", data=data)) == {"excluded": 1, "lag": 5, "missing": 1}


def test_a_bad_cell_is_refused_only_where_a_used_row_needs_it():
    table = grid(range(30), firms=1).astype({"x": str})
    table.loc[2, "x"] = "4.5.6"
    with pytest.raises(Refusal, match=r"'4\.5\.6' in column 'x'"):
        fit(table, "y ~ lag(x)", data={"order_by": "t", "where": "t > 2"})
    assert fit(table, "y ~ lag(x)", data={"order_by": "t", "where": "t > 3"}).fit.n == 26


@pytest.mark.parametrize(
    ("change", "formula", "data", "message"),
    [
        ({}, "y ~ lag(x)", {}, "Set data.order_by"),
        ({}, "y ~ lag(x)", {"order_by": "t", "where": "firm == 1"}, "both have t = 0.*set data.unit"),
        ({"firm": [0] * 24 + [1] * 12 + [2] * 12}, "y ~ lag(x)", PANEL, "t = 0 and firm = 0"),
        ({"t": [0, 2, 5, 7, 12, 15, 19, 22, 30, 33, 37, 41] * 4}, "y ~ lag(x)", PANEL, "not evenly spaced"),
        ({}, "lag(y, 0:2) ~ x", PANEL, "several columns"),
        ({}, "y ~ lag(x, 1.5)", PANEL, "whole numbers"),
        ({}, "y ~ lag(x, 0:9999)", PANEL, "limit"),
        ({}, "y ~ lag(scale(x))", PANEL, "goes by the rows used"),
        ({}, "y ~ lag(x, 12)", PANEL, "48 without the period"),
        ({}, "y ~ L2.x", PANEL, r"Write lag\(x\)"),
        ({}, "y ~ x.shift(1)", PANEL, r"Write lag\(x\)"),
    ],
)
def test_refusals(change, formula, data, message):
    with pytest.raises(Refusal, match=message):
        fit(grid(range(12)).assign(**change), formula, data=data)


@pytest.mark.parametrize(
    "formula", ["y ~ lag(x, 0:3)", "y ~ x + lag(x, [1, 2, 3]) + lead(x)", "y ~ lag(x, 1:3)"]
)
def test_the_answer_is_the_sum_of_the_lags(formula):
    results = fit(grid(range(30)), formula, CLASSICAL | {"focus": "x"}, data=PANEL)
    names = [each.name for each in results.coefficients[1:] if "lead" not in each.name]
    own = [each.estimate for each in results.coefficients if each.name in names]
    total = " + ".join(f'coef("{name}")' for name in names)
    test = fit(grid(range(30)), formula, CLASSICAL | {"hypotheses": [f"{total} = 0"]}, data=PANEL).hypotheses[
        0
    ]

    answer = results.answer
    assert (answer.variable, answer.estimate, answer.p_value) == (
        "x",
        pytest.approx(sum(own)),
        pytest.approx(test.p_value),
    )
    assert [each.own.estimate for each in answer.lag_profile] == pytest.approx(own)
    assert answer.lag_profile[-1].cumulative.ci_low == pytest.approx(answer.ci_low)


def test_lags_of_a_logarithm_add_up_to_an_elasticity():
    criteria = [{"name": "any", "require": 'coef("lag(log(x), 1)") < 9'}]
    results = fit(grid(range(30)), "y ~ lag(log(x), 0:2)", {"focus": "x"}, data=PANEL, criteria=criteria)
    assert results.answer.kind == "one_percent"
    assert results.answer.estimate == pytest.approx(sum(estimates(results)[1:]) * np.log(1.01))
    assert results.criteria[0].passed


def test_lags_of_a_switch_add_up():
    table = grid(range(30)).assign(x=lambda table: np.where(table.x > 5, "on", "off"))
    results = fit(table, "y ~ lag(x, 0:2)", data=PANEL)
    assert (results.answer.level, results.answer.lags) == ("on", [0, 1, 2])
    assert results.answer.estimate == pytest.approx(sum(estimates(results)[1:]))


def test_a_row_to_predict_gives_its_lag_by_name():
    table = grid(range(12))
    results = fit(table, "y ~ diff(x)", data=PANEL, predict={"rows": [{"x": 5, "lag(x, 1)": 3}]})
    assert results.predictions[0].estimate == pytest.approx(np.dot(estimates(results), [1, 2]))
    with pytest.raises(Refusal, match=r"under its own name, 'lag\(x\)'"):
        fit(table, "y ~ diff(x)", data=PANEL, predict={"rows": [{"x": 5}]})


def test_units_are_the_clusters_unless_there_is_just_one():
    table = grid(range(12), firms=9)
    results = fit(table, "y ~ x", data=PANEL)
    assert (results.model.covariance_reason, results.model.clusters) == ("declared_groups", 9)
    assert fit(table, "y ~ x", data=PANEL | {"where": "firm == 2"}).model.clusters is None


def test_a_group_takes_its_lags_from_its_own_rows():
    table = grid(range(12))
    ours = fit(table, "y ~ lag(x)", CLASSICAL, data={"order_by": "t"}, by="firm", group="2")
    alone = fit(table[table.firm == 2], "y ~ lag(x)", CLASSICAL, data={"order_by": "t"})
    assert estimates(ours) == pytest.approx(estimates(alone))


@pytest.mark.parametrize(
    ("term", "focus"),
    [
        ("lag(x, 0:2)", "lag(x, 0:2)"),
        ("lag(log(x), 1:2)", "lag(log(x), 1:2)"),
        ("lag(log(x), 0:2)", "log(x)"),
        ("poly(x, 2)", "poly(x, 2)"),
        ("ns(x, 2)", "ns(x, 2)"),
    ],
)
def test_a_term_as_the_focus_means_its_variable(term, focus):
    ours, plain = (fit(grid(range(20)), f"y ~ {term}", {"focus": each}, data=PANEL) for each in (focus, "x"))
    assert (ours.answer.variable, ours.answer.estimate) == ("x", plain.answer.estimate)
