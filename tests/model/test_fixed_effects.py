"""Absorbed fixed effects against the same model with a dummy column for every level."""

import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from internals import absorption, solver
from support import codes, column, fit

from regreport import Refusal


def panel(seed, is_disconnected=False, rows=150):
    """Unbalanced, with no level of a single row."""
    rng = np.random.default_rng(seed)
    worker = rng.integers(20, size=rows)
    firm = rng.integers(4, size=rows) + (4 * (worker % 2) if is_disconnected else 0)
    table = pd.DataFrame({"worker": worker, "firm": firm, "year": rng.integers(2020, 2025, size=rows)})
    table["x"] = rng.normal(size=rows) + worker / 5
    table["z"] = rng.normal(size=rows) + 1e6
    table["g"] = rng.choice(["a", "b", "c"], rows)
    table["w"] = rng.uniform(0.5, 3, rows)
    table["y"] = table.x + np.sin(worker) + firm + rng.normal(size=rows)
    return table[table.groupby("worker").y.transform("size") > 2].reset_index(drop=True)


def with_dummies(effects):
    return " + ".join(f"C({name})" for name in effects)


def of_slopes(records, names, field):
    by_name = {record.name: record for record in records}
    return [getattr(by_name[name], field) for name in names]


@settings(max_examples=25)
@given(
    st.integers(0, 10**6),
    st.sampled_from([["worker"], ["firm", "worker"], ["year", "worker", "firm"]]),
    st.booleans(),
    st.sampled_from([{}, {"weights": "w"}]),
    st.sampled_from(["classical", "HC1", "HC3"]),
)
def test_an_absorbed_fit_equals_its_dummy_variable_fit(seed, effects, is_disconnected, weights, covariance):
    table, model = panel(seed, is_disconnected), {"covariance": covariance, **weights}
    absorbed = fit(table, f"y ~ x + z + g | {' + '.join(effects)}", model)
    dummies = fit(table, f"y ~ x + z + g + {with_dummies(effects)}", model)
    assume(dummies.influence.max_leverage < 1)
    names = column(absorbed.coefficients, "name")
    assert names == ["x", "z", "g[b]", "g[c]"]
    for field in ("estimate", "std_error", "p_value"):
        expected = of_slopes(dummies.coefficients, names, field)
        assert column(absorbed.coefficients, field) == pytest.approx(expected, rel=1e-7)
    for field in ("df_resid", "r_squared", "adj_r_squared", "sigma", "aic", "press", "ss_total"):
        assert getattr(absorbed.fit, field) == pytest.approx(getattr(dummies.fit, field), rel=1e-8)
    assert absorbed.influence.max_cooks_distance == pytest.approx(dummies.influence.max_cooks_distance)
    assert absorbed.checks["reset"].statistic == pytest.approx(dummies.checks["reset"].statistic, rel=1e-6)
    refits = [
        next(each for each in results.sensitivity if each.scenario == "without_influential_rows")
        for results in (absorbed, dummies)
    ]
    if all(hasattr(refit, "coefficients") for refit in refits):
        expected = of_slopes(refits[1].coefficients, names, "std_error")
        assert column(refits[0].coefficients, "std_error") == pytest.approx(expected, rel=1e-7)


@settings(max_examples=15)
@given(st.integers(0, 10**6), st.booleans(), st.sampled_from([{}, {"weights": "w"}]))
def test_absorption_agree_with_the_direct_solver(seed, is_disconnected, weights):
    table, model = panel(seed, is_disconnected), {"covariance": "classical", **weights}
    direct = fit(table, "y ~ x + z | worker + firm + year", model)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(absorption, "MOST_SOLVED_DIRECTLY", 0)
        iterated = fit(table, "y ~ x + z | worker + firm + year", model)
    assert iterated.fit.df_resid == direct.fit.df_resid
    assert column(iterated.coefficients, "t") == pytest.approx(column(direct.coefficients, "t"), rel=1e-8)


@pytest.mark.parametrize("most_fill", [0, 20])
def test_a_long_chain_of_firms_is_solved_with_and_without_its_factor(most_fill, monkeypatch):
    rng, row = np.random.default_rng(8), np.arange(6_000)
    table = pd.DataFrame(
        {"worker": row // 5, "firm": row % 307, "year": row % 5, "x": rng.normal(size=6_000)}
    )
    table["y"] = table.x + np.sin(table.firm / 40) + rng.normal(size=6_000)
    formula, model = "y ~ x | worker + firm + year", {"covariance": "classical"}
    direct = fit(table, formula, model)
    monkeypatch.setattr(absorption, "MOST_SOLVED_DIRECTLY", 0)
    monkeypatch.setattr(absorption, "_MOST_FILL", most_fill)
    assert fit(table, formula, model).coefficients[0].t == pytest.approx(direct.coefficients[0].t, rel=1e-9)


def test_a_weighted_table_of_several_batches_equals_its_dummy_variable_fit(monkeypatch):
    table, model = panel(3, rows=70_000), {"covariance": "HC1", "weights": "w"}
    dummies = fit(table, f"y ~ x + z + {with_dummies(['worker', 'firm', 'year'])}", model)
    monkeypatch.setattr(absorption, "MOST_SOLVED_DIRECTLY", 0)
    absorbed = fit(table, "y ~ x + z | worker + firm + year", model)
    for field in ("estimate", "std_error"):
        expected = of_slopes(dummies.coefficients, ["x", "z"], field)
        assert column(absorbed.coefficients, field) == pytest.approx(expected, rel=1e-7)
    assert absorbed.fit.ss_total == pytest.approx(dummies.fit.ss_total, rel=1e-10)
    assert absorbed.checks["reset"].statistic == pytest.approx(dummies.checks["reset"].statistic, rel=1e-6)


def test_a_solver_that_does_not_converge_fails_the_run(monkeypatch):
    monkeypatch.setattr(absorption, "MOST_SOLVED_DIRECTLY", 0)
    monkeypatch.setattr(absorption, "MAX_ITERATIONS", 1)
    with pytest.raises(Refusal, match="did not converge"):
        fit(panel(0), "y ~ x | worker + firm + year")


def test_singletons_are_left_out_in_turn_and_counted():
    table = panel(1)
    chain = table.head(2).assign(worker=[90, 90], firm=[70, 0])  # the first is alone, and then the second
    results = fit(pd.concat([table, chain], ignore_index=True), "y ~ x | worker + firm")
    assert [(each.reason, each.count) for each in results.rows.dropped] == [("singleton", 2)]
    assert results.fit.n == len(table)


@pytest.mark.parametrize("most_direct", [0, 1_000])
def test_a_predictor_that_the_effects_hold_is_aliased(most_direct, monkeypatch):
    monkeypatch.setattr(absorption, "MOST_SOLVED_DIRECTLY", most_direct)
    table = panel(2).assign(age=lambda t: t.year - 0.37 * t.worker, tenure=lambda t: t.x + 0.1 * t.firm)
    results = fit(table, "y ~ x + age + tenure | worker + firm + year")
    assert results.aliased == ["age", "tenure"]
    with pytest.raises(Refusal, match="No predictor varies within"):
        fit(table, "y ~ age | worker + year")


@pytest.mark.parametrize("refined_cells", [0, 100_000])
def test_a_lone_category_with_one_level_leaves_nothing_to_estimate(refined_cells, monkeypatch):
    monkeypatch.setattr(solver, "ALWAYS_REFINED_CELLS", refined_cells)
    with pytest.raises(Refusal, match="No predictor varies within"):
        fit(panel(2).assign(g="a"), "y ~ g | worker")


def test_effects_do_not_count_toward_the_limit_of_coefficients():
    rng = np.random.default_rng(3)
    unit, x = np.arange(9_000) // 3, rng.normal(size=9_000)
    results = fit({"unit": unit, "x": x, "y": 2 * x + unit + rng.normal(size=9_000)}, "y ~ x | unit")
    assert [(each.name, each.levels) for each in results.absorbed] == [("unit", 3_000)]
    assert results.coefficients[0].estimate == pytest.approx(2, abs=0.05)
    assert codes(results) == set()


def test_columns_can_be_crossed_in_either_spelling():
    table = panel(4).assign(cell=lambda t: t.firm * 10_000 + t.year)
    expected = fit(table, "y ~ x | cell").coefficients[0].t
    for written in ("firm:year", "firm^year"):
        assert fit(table, f"y ~ x | {written}").coefficients[0].t == pytest.approx(expected)


@pytest.mark.parametrize("weights", [{}, {"weights": "w"}])
def test_predictions_equal_those_of_the_dummy_variable_fit(weights):
    table, model = panel(5), {"covariance": "classical", **weights}
    predict = {"rows": [{"x": 1, "worker": int(table.worker[0]), "firm": firm, "w": 2} for firm in (0, 3)]}
    absorbed = fit(table, "y ~ x | worker + firm", model, predict=predict).predictions
    dummies = fit(table, "y ~ x + C(worker) + C(firm)", model, predict=predict).predictions
    for field in ("estimate", "ci_low", "pi_high"):
        assert column(absorbed, field) == pytest.approx(column(dummies, field), rel=1e-9)


@pytest.mark.parametrize("is_in_a_file", [False, True])
def test_a_row_that_names_its_group_is_predicted_with_its_fixed_effect(is_in_a_file, tmp_path):
    table, row = panel(5), {"x": 1, "firm": 2, "g": "b"}
    new = pd.DataFrame([row])
    new.to_csv(tmp_path / "new.csv", index=False)
    predict = {"path": str(tmp_path / "new.csv")} if is_in_a_file else {"rows": [row]}
    results = fit(table, "y ~ x | firm", by="g", group="b", predict=predict)
    if is_in_a_file:
        found = list(results.prediction_columns.columns["estimate"])
    else:
        found = column(results.predictions, "estimate")
    reference = smf.ols("y ~ x + C(firm)", table[table.g == "b"]).fit()
    assert found == pytest.approx(list(reference.predict(new)), rel=1e-9)


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ({"x": 1, "worker": 99, "firm": 0}, "no '99' in 'worker'"),
        ({"x": 1, "firm": 0}, "needs a value for worker"),
        ({"x": 1, "worker": 1, "firm": 0}, "no such combination"),
    ],
)
def test_a_prediction_at_an_unseen_level_is_refused(row, message):
    with pytest.raises(Refusal, match=message):
        fit(panel(6, is_disconnected=True), "y ~ x | worker + firm", predict={"rows": [row]})


@pytest.mark.parametrize(
    ("formula", "message"),
    [
        ("y ~ x + (1 | worker)", "no mixed models"),
        ("y ~ x | worker | z ~ w", "no instrumental variables"),
        ("y ~ x | log(worker)", "cannot be absorbed"),
        ("y ~ 1 | worker", "needs a predictor"),
        ("y ~ I(x > 1 | z > 1)", "Write 'or'"),
    ],
)
def test_other_uses_of_the_bar_are_refused_by_name(formula, message):
    with pytest.raises(Refusal, match=message):
        fit(panel(0), formula)


def policy_panel(pre_trend=0.0):
    rng = np.random.default_rng(7)
    table = pd.DataFrame({"state": np.repeat(np.arange(40), 8), "year": np.tile(np.arange(2015, 2023), 40)})
    table["treated"] = (table.state < 20).astype(int)
    table["event"] = np.where(table.treated, table.year - 2019, -1)
    change = 2 * (table.year >= 2019) + pre_trend * (table.year - 2018)
    return table.assign(y=table.state + table.treated * change + rng.normal(size=len(table)))


@pytest.mark.parametrize(
    ("terms", "focus", "variables"),
    [
        ("C(event)", "event", {"event": {"reference": -1}}),
        ("treated:C(year)", "treated:C(year)", {"year": {"reference": 2018}}),
        ("treated * C(year)", "treated:C(year)", {"year": {"reference": 2018}}),
    ],
)
def test_an_event_study_equals_the_differences_of_the_group_means(terms, focus, variables):
    table, model = policy_panel(), {"focus": focus, "covariance": "cluster", "cluster": "state"}
    results = fit(table, f"y ~ {terms} | state + year", model, variables=variables)
    means = table.groupby(["year", "treated"]).y.mean().unstack()
    gaps = (means[1] - means[0]) - (means[1] - means[0])[2018]
    periods = results.event_study.periods
    assert [period.difference.estimate for period in periods] == pytest.approx(list(gaps.drop(2018)))
    assert column(periods, "is_before") == [True] * 3 + [False] * 4
    assert results.answer.estimate == pytest.approx(gaps.loc[2019:].mean())
    assert (results.event_study.before.df, results.answer.status, codes(results)) == (3, "clear", set())


def test_the_test_of_the_earlier_periods_is_that_of_their_coefficients():
    hypothesis = " and ".join(f'coef("C(event)[{period}]") = 0' for period in (-4, -3, -2))
    model = {"focus": "event", "hypotheses": [hypothesis]}
    results = fit(
        policy_panel(0.6), "y ~ C(event) | state + year", model, variables={"event": {"reference": -1}}
    )
    assert results.event_study.before.p_value == pytest.approx(results.hypotheses[0].p_value)
    assert "pre_trend" in codes(results)


def test_a_category_that_is_not_of_periods_gives_no_event_study():
    assert (
        fit(panel(0), "y ~ C(firm)", {"focus": "firm"}, variables={"firm": {"reference": 2}}).event_study
        is None
    )


@pytest.mark.parametrize("weights", [None, "w"])
@pytest.mark.parametrize("effects", [["year"], ["year", "month"], ["year", "month", "crew"]], ids="+".join)
def test_autoregressive_errors_equal_those_with_dummy_columns(effects, weights):
    rng, t = np.random.default_rng(4), np.arange(110)
    noise = pd.Series(rng.normal(size=110)).ewm(alpha=0.3).mean()
    table = pd.DataFrame({"t": t, "year": t // 12, "month": t % 12, "crew": rng.integers(3, size=110)})
    table = table.assign(x=rng.normal(size=110).cumsum(), w=rng.uniform(1, 3, 110))
    table = table.assign(y=table.x + noise).sample(frac=1, random_state=1)
    settings = {"model": {"covariance": "AR", "weights": weights}, "data": {"order_by": "t"}}

    absorbed = fit(table, f"y ~ x | {' + '.join(effects)}", **settings).coefficients[0]
    dummies = fit(table, f"y ~ x + {' + '.join(f'C({each})' for each in effects)}", **settings).coefficients[
        1
    ]
    assert (absorbed.std_error, absorbed.df) == pytest.approx((dummies.std_error, dummies.df), rel=1e-9)
