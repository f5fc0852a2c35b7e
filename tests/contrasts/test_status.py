"""How far an answer can be relied on: its status, its reservations and its robustness."""

import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf
from support import column, fit, survey

import regreport

pytestmark = pytest.mark.quick

CLASSICAL = {"covariance": "classical"}


def made_up(rows, seed=0):
    rng = np.random.default_rng(seed)
    sex, tenure = rng.choice(["f", "m"], rows), rng.exponential(6, rows)
    return pd.DataFrame(
        {"sex": sex, "tenure": tenure, "x": rng.normal(size=rows), "e": rng.normal(size=rows)}
    )


def test_clear_and_unclear():
    table = made_up(200).eval("y = x + e")
    assert fit(table, "y ~ x + sex", {"focus": "x"}).answer.status == "clear"
    assert fit(table, "y ~ x + sex", {"focus": "sex"}).answer.status == "unclear"


def test_an_answer_that_robust_errors_overturn_is_fragile():
    table = made_up(300, seed=5).eval("y = e * x**2")
    answer = fit(table, "y ~ x", CLASSICAL).answer
    robust = smf.ols("y ~ x", table).fit(cov_type="HC3", use_t=True)
    retest = next(each for each in answer.retests if each.scenario == "HC3")
    assert answer.p_value < 0.05 < retest.p_value == pytest.approx(robust.pvalues["x"])
    assert (retest.overturns, answer.status, answer.robustness) == (True, "fragile", None)


def test_the_retest_works_on_the_averaged_comparison_not_on_a_coefficient():
    table = made_up(150).eval("y = tenure * (sex == 'm') + e")
    answer = fit(table, "y ~ sex * tenure", CLASSICAL | {"focus": "sex"}).answer
    formula = f"y ~ sex * I(tenure - {table.tenure.mean()})"
    worst = smf.ols(formula, table).fit().get_influence().cooks_distance[0].argmax()
    expected = smf.ols(formula, table.drop(worst)).fit().params.iloc[1]
    assert next(each for each in answer.retests if each.rows_left_out).estimate == pytest.approx(expected)


def test_a_serious_finding_makes_the_answer_unreliable():
    x = np.linspace(0, 10, 60)
    answer = fit({"x": x, "y": (x - 3) ** 2 + np.sin(9 * x)}, "y ~ x").answer
    assert answer.status == "unreliable"
    assert "curvature" in answer.undermined_by


def test_a_limit_that_holds_only_on_average_names_the_rows_beyond():
    table = made_up(600).eval("y = 0.06 * tenure * (sex == 'm') + e")
    criteria = [{"name": "Gap", "require": 'effect_low("sex[m]") >= -0.8 and effect_high("sex[m]") <= 0.8'}]
    results = fit(table, "y ~ sex * tenure", CLASSICAL, criteria=criteria)
    (doubt,) = [each for each in results.answer.reservations if each.kind == "limit_in_doubt"]
    assert results.criteria[0].passed
    assert (doubt.variable, doubt.side, doubt.rows) == ("tenure", "above", (table.tenure > doubt.value).sum())

    def highest(tenure):
        return smf.ols(f"y ~ sex * I(tenure - {tenure})", table).fit().conf_int().iloc[1, 1]

    assert highest(doubt.value - 1) <= 0.8 < highest(doubt.value)


def test_a_slope_with_the_other_sign_in_one_group_or_past_a_peak_is_pointed_out():
    table = made_up(400).assign(team=lambda t: np.where(t.index < 80, "small", "large"))
    by_team = fit(table.eval("y = x * (1 - 2 * (team == 'small')) + e"), "y ~ x * team", {"focus": "x"})
    (reversal,) = by_team.answer.reservations
    assert (reversal.kind, reversal.value, reversal.rows) == ("reverses", "small", 80)
    (reversal,) = fit(table.eval("y = -(x - 1)**2 + e"), "y ~ x + I(x**2)").answer.reservations
    assert (reversal.kind, reversal.side) == ("reverses", "above")
    assert 1 <= reversal.value <= 1.3
    assert fit(table.eval("y = x + e"), "y ~ x * team", {"focus": "x"}).answer.reservations == []


@pytest.mark.parametrize(
    ("response", "formula", "focus", "headline"),
    [
        ("x**2", "x + I(x**2)", "x", "along a curve"),
        ("x**2 + 0.05 * tenure", "x + I(x**2) + tenure", None, "y varies with x along a curve"),
        ("abs(x - 0.3) * 3", "x + max(0, x - 0.3)", "x", "along a curve"),
        ("x * (1 - 2 * (sex == 'm'))", "x * sex", "x", "between y and x varies with sex"),
    ],
)
def test_slopes_that_cancel_on_average_are_not_called_no_link(response, formula, focus, headline):
    table = made_up(400).assign(x=np.tile([-1, -1, 1, 1], 100) * np.repeat(np.linspace(0, 2, 100), 4))
    table = table.assign(sex=["f", "m"] * 200).eval(f"y = {response} + e")
    results = regreport.run({"model": {"formula": f"y ~ {formula}", "focus": focus}}, table)
    assert headline in results.to_dict()["answer"]["sentence"]


def like_darfur(cohens_f, df):
    """The robustness of d, which has that t / √df, beside a benchmark as strong as in the published table."""
    focus_share, response_share = 0.00908, 0.10903
    columns = np.column_stack([np.ones(df + 3), np.random.default_rng(0).normal(size=(df + 3, 3))])
    _, female, own, error = np.linalg.qr(columns).Q.T
    d = focus_share**0.5 * female + (1 - focus_share) ** 0.5 * own
    signal = cohens_f * d + (response_share / (1 - response_share)) ** 0.5 * female
    table = {"d": d, "female": female, "y": signal / (1 - focus_share) ** 0.5 + error}
    return fit(table, "y ~ d + female", CLASSICAL | {"focus": "d"}).answer.robustness


def test_robustness_values_of_the_published_example():
    """Cinelli and Hazlett's table for Darfur: an estimate of 0.0973, t = 4.18 on 783 degrees of freedom."""
    cohens_f = 4.1844 / 783**0.5
    found = like_darfur(cohens_f, 783)
    assert (found.value, found.value_for_interval) == pytest.approx((0.139, 0.076), abs=5e-4)
    for times, adjusted in enumerate([0.0752, 0.0529, 0.0304], start=1):
        # An effect of just the size that so strong a confounder takes away, with rows enough to be clear.
        found = like_darfur(cohens_f * (1 - adjusted / 0.0973), 12_000)
        assert found.times_benchmark == pytest.approx(times, abs=1e-4 / (0.0973 - 0.0752))


def partial_r_squared(table, formula, added):
    return 1 - smf.ols(f"{formula} + {added}", table).fit().ssr / smf.ols(formula, table).fit().ssr


def test_a_confounder_of_the_stated_strength_brings_the_estimate_to_zero():
    table = survey(200).assign(z=lambda t: t.z + (t.g == "b"))
    found = fit(table, "y ~ z + x + g", {"focus": "z", "covariance": "HC3"}).answer.robustness
    residuals = [smf.ols(formula, table).fit().resid for formula in ("z ~ x + g", "y ~ z + x + g")]
    rest = smf.ols("w ~ y + z + x + g", table).fit().resid
    of_z, of_y, unrelated = (each / np.linalg.norm(each) for each in (*residuals, rest))
    share = found.value
    table["u"] = share**0.5 * of_z + (share * (1 - share)) ** 0.5 * of_y + (1 - share) * unrelated
    assert partial_r_squared(table, "z ~ x + g", "u") == pytest.approx(share)
    assert partial_r_squared(table, "y ~ z + x + g", "u") == pytest.approx(share)
    assert smf.ols("y ~ z + x + g + u", table).fit().params["z"] == pytest.approx(0, abs=1e-9)

    assert found.benchmark == "g"
    assert found.benchmark_focus_share == pytest.approx(partial_r_squared(table, "z ~ x", "g"))
    assert found.benchmark_response_share == pytest.approx(partial_r_squared(table, "y ~ z + x", "g"))


def test_a_lone_level_in_a_compared_model_does_not_undo_the_errors_that_auto_chose():
    table = made_up(300).eval("y = x + e * x**2").assign(team=["lone", *["a", "b", "c"] * 99, "a", "b"])
    results = fit(table, "y ~ x", {"covariance": "auto", "compare": {"More": "y ~ x + team"}})
    (other,) = results.comparison
    expected = smf.ols("y ~ x + team", table).fit(cov_type="HC1").bse["x"]
    assert (results.model.covariance, other.covariance) == ("HC3", "HC1")
    assert other.answers[0].modelled.std_error == pytest.approx(expected)


def test_comparisons_give_the_same_question_and_are_charged_with_the_rows_that_they_cost():
    table = survey(120)
    table.loc[:29, "w"], table.loc[25:34, "z"] = np.nan, np.nan
    compare = {"Full": "y ~ x * h + z + w", "Log": "y ~ log(x)", "Without": "y ~ z"}
    results = fit(table, "y ~ x + z", {"focus": "x", "compare": compare})
    assert results.rows.lost_to_comparison == 25
    assert column(results.rows.dropped, "compared_model") == [None, "Full"]
    for other in results.comparison[:2]:
        alone = fit(
            table.dropna(), other.formula, {"focus": "x", "covariance": results.model.covariance}
        ).answer
        assert (other.answers[0].kind, other.answers[0].ci_low) == (alone.kind, pytest.approx(alone.ci_low))
    assert results.comparison[2].answers == [None]


@pytest.mark.parametrize(("difference", "miss"), [(1, -30), (0.1, 30)], ids=["hide", "make"])
def test_two_rows_that_hide_a_result_count_like_two_that_make_it(difference, miss):
    y = np.repeat(np.linspace(-1.7, 1.7, 70), 2) + np.tile([0, difference], 70)
    y[[41, 43]] += miss
    answer = fit({"g": ["a", "b"] * 70, "y": y}, "y ~ g", CLASSICAL | {"confidence": 0.85}).answer
    assert answer.significant == (miss > 0)
    assert answer.status in ("fragile", "unreliable")
    assert any(each.overturns and (each.p_value < 0.15) == (miss < 0) for each in answer.retests)
