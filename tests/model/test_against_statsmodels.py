import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
import statsmodels.formula.api as smf
from internals import solver, stream
from scipy import stats
from statsmodels.stats import diagnostic, outliers_influence, stattools
from support import column, fit, survey

TABLE = survey().sort_values("t").reset_index(drop=True)
SHUFFLED = TABLE.sample(frac=1, random_state=0)
FORMULA = "y ~ g + x + z"
COVARIANCES = {
    "classical": ({}, {}),
    **{kind: ({}, {"cov_type": kind}) for kind in ("HC0", "HC1", "HC2", "HC3")},
    "cluster": ({"cluster": "firm"}, {"cov_type": "cluster", "cov_kwds": {"groups": TABLE.firm}}),
    "HAC": ({"lags": 9}, {"cov_type": "HAC", "cov_kwds": {"maxlags": 9, "use_correction": True}}),
}


def close(expected):
    return pytest.approx(np.asarray(expected).tolist(), rel=1e-9, abs=0)


@pytest.fixture(params=["one refined block", "many plain blocks"], autouse=True)
def route(request, monkeypatch):
    if request.param == "many plain blocks":
        monkeypatch.setattr(stream, "BATCH_ROWS", 7)
        monkeypatch.setattr(solver, "ALWAYS_REFINED_CELLS", 0)


@pytest.mark.parametrize("weighted", [False, True])
@pytest.mark.parametrize("kind", COVARIANCES)
def test_coefficient_tables(kind, weighted):
    ours, theirs = COVARIANCES[kind]
    model = {"covariance": kind, **ours} | ({"weights": "w"} if weighted else {})
    results = fit(SHUFFLED, FORMULA, model, data={"order_by": "t"})
    reference = smf.wls(FORMULA, TABLE, weights=TABLE.w if weighted else 1.0).fit(use_t=True, **theirs)
    assert column(results.coefficients, "estimate") == close(reference.params)
    assert column(results.coefficients, "std_error") == close(reference.bse)
    assert column(results.coefficients, "p_value") == close(reference.pvalues)
    assert column(results.coefficients, "ci_low") == close(reference.conf_int()[0])
    found = results.fit
    assert [found.r_squared, found.adj_r_squared, found.f_statistic, found.f_p_value] == close(
        [reference.rsquared, reference.rsquared_adj, reference.fvalue, reference.f_pvalue]
    )
    # statsmodels does not count the variance as a parameter.
    assert [found.log_likelihood, found.aic, found.bic] == close(
        [reference.llf, reference.aic + 2, reference.bic + np.log(len(TABLE))]
    )


def test_type_two_tests_equal_differences_between_fits():
    results = fit(TABLE, "y ~ g * x + h", {"covariance": "classical"})
    reference = sm.stats.anova_lm(smf.ols("y ~ g * x + h", TABLE).fit(), typ=2)
    assert column(results.terms, "f_statistic") == close(reference.F[column(results.terms, "name")])


def test_assumption_tests():
    checks = fit(SHUFFLED, FORMULA, data={"order_by": "t"}).checks
    reference = smf.ols(FORMULA, TABLE).fit()
    reset = diagnostic.linear_reset(reference, power=3, use_f=True)
    expected = {
        "breusch_pagan": diagnostic.het_breuschpagan(reference.resid, reference.model.exog)[:2],
        "jarque_bera": stattools.jarque_bera(reference.resid)[:2],
        "reset": (reset.statistic, reset.pvalue),
    }
    for name, values in expected.items():
        assert [checks[name].statistic, checks[name].p_value] == close(values), name
    assert checks["durbin_watson"].statistic == close(stattools.durbin_watson(reference.resid))
    lagged = np.column_stack([reference.model.exog, reference.resid.shift(fill_value=0)])
    assert checks["breusch_godfrey"].statistic == close(
        len(TABLE) * sm.OLS(reference.resid, lagged).fit().rsquared
    )


def test_weighted_checks_belong_to_the_weighted_problem():
    checks = fit(TABLE, FORMULA, {"weights": "w"}).checks
    reference = smf.wls(FORMULA, TABLE, weights=TABLE.w).fit()
    columns, fitted = reference.model.exog, reference.fittedvalues
    spread = sm.OLS(reference.wresid**2, columns).fit()
    bent = sm.WLS(TABLE.y, np.column_stack([columns, fitted**2, fitted**3]), weights=TABLE.w).fit()
    assert checks["breusch_pagan"].statistic == close(len(TABLE) * spread.rsquared)
    assert checks["reset"].statistic == close(bent.compare_f_test(reference)[0])


def test_lack_of_fit_is_the_test_against_one_mean_per_value():
    table = TABLE.assign(x=TABLE.x.round())
    line, means = (smf.wls(formula, table, weights=table.w).fit() for formula in ("y ~ x", "y ~ C(x)"))
    check = fit(table, "y ~ x", {"weights": "w"}).checks["lack_of_fit"]
    assert [check.statistic, check.p_value] == close(means.compare_f_test(line)[:2])


def test_influence_and_inflation():
    results = fit(TABLE, "y ~ x + z + w")
    reference = smf.ols("y ~ x + z + w", TABLE).fit()
    influence = reference.get_influence()
    assert column(results.influence.rows, "cooks_distance") == close(
        np.sort(influence.cooks_distance[0])[:-11:-1]
    )
    assert results.influence.max_abs_studentized == close(np.abs(influence.resid_studentized_external).max())
    assert results.fit.press == close(influence.ess_press)
    inflation = [outliers_influence.variance_inflation_factor(reference.model.exog, j) for j in (1, 2, 3)]
    assert column(results.collinearity, "gvif") == close(inflation)


def test_weighted_predictions_use_the_new_rows_weight():
    rows = [{"g": "b", "x": 3, "z": 4, "w": 2}, {"g": "b", "x": 3, "z": 4}]
    weighed, unweighed = fit(
        TABLE, FORMULA, {"weights": "w", "covariance": "classical"}, predict={"rows": rows}
    ).predictions
    reference = (
        smf.wls(FORMULA, TABLE, weights=TABLE.w).fit().get_prediction(pd.DataFrame(rows[:1]), weights=[2])
    )
    expected = reference.summary_frame().iloc[0, [0, 2, 3, 4, 5]]
    assert [weighed.estimate, weighed.ci_low, weighed.ci_high, weighed.pi_low, weighed.pi_high] == close(
        expected
    )
    assert (unweighed.ci_low, unweighed.pi_low, unweighed.no_interval) == (
        weighed.ci_low,
        None,
        "weight_unknown",
    )


def test_hypotheses_and_nested_models_under_robust_errors():
    hypotheses = ['coef("x") - 2 * coef("z") = 0.1', 'coef("g[b]") = coef("g[c]") = 0']
    model = {"covariance": "HC3", "hypotheses": hypotheses, "compare": {"Without g": "y ~ x + z"}}
    results = fit(TABLE, FORMULA, model)
    reference = smf.ols(FORMULA, TABLE).fit(cov_type="HC3", use_t=True)
    single, joint = reference.f_test("x - 2 * z = 0.1"), reference.f_test("g[T.b] = 0, g[T.c] = 0")
    assert column(results.hypotheses, "f_statistic") == close([single.fvalue, joint.fvalue])
    assert results.comparison[0].p_value == close(joint.pvalue)


def test_sensitivity_refits_without_the_top_rows():
    table = survey(300)
    scenarios = fit(table, FORMULA, {"covariance": "HC2"}).sensitivity
    (scenario,) = (each for each in scenarios if each.scenario == "without_influential_rows")
    top = np.argsort(-smf.ols(FORMULA, table).fit().get_influence().cooks_distance[0])[:3]
    reference = smf.ols(FORMULA, table.drop(top)).fit(cov_type="HC2")
    assert column(scenario.coefficients, "std_error") == close(reference.bse)


@pytest.mark.parametrize("n", [4, 5, 6, 11, 12, 300, 5000])
def test_shapiro_wilk(n):
    values = np.random.default_rng(n).gamma(40, size=n)
    found, expected = fit({"y": values}, "y ~ 1").checks["shapiro_wilk"], stats.shapiro(values)
    # scipy's normal scores come from a 7-digit approximation.
    assert found.statistic == pytest.approx(expected.statistic, rel=1e-8)
    assert found.p_value == pytest.approx(expected.pvalue, rel=1e-4)
