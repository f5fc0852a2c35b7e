"""Tukey's, Bonferroni's and Holm's allowances, against scipy, statsmodels and exact cases."""

import math

import numpy as np
import pandas as pd
import pytest
from internals import studentized_range_quantile, studentized_range_tail
from scipy import stats
from statsmodels.stats.multitest import multipletests
from support import column, fit

pytestmark = pytest.mark.quick

CLASSICAL = {"covariance": "classical"}


@pytest.mark.parametrize("df", [1, 1.3, 2, 7.5, 60, 20_000])
@pytest.mark.parametrize("means", [3, 12])
def test_the_studentized_range_agrees_with_scipy(means, df):
    for q in (0.3, 3.5, 6):
        expected = stats.studentized_range.sf(q, means, df)
        assert studentized_range_tail(q, means, df) == pytest.approx(expected, rel=1e-6)
    for confidence in (0.5, 0.95, 0.999):
        q = studentized_range_quantile(confidence, means, df)
        assert studentized_range_tail(q, means, df) == pytest.approx(1 - confidence, rel=1e-9)


@pytest.mark.parametrize("df", [1, 2.4, 30, 1e7])
@pytest.mark.parametrize("q", [0, 1, 5, 20, 45])
def test_the_range_of_two_means_is_a_t_test_far_into_the_tail(q, df):
    expected = 2 * stats.t.sf(q / math.sqrt(2), df)
    assert studentized_range_tail(q, 2, df) == pytest.approx(expected, rel=1e-8, abs=0)


def test_a_tail_too_small_to_hold_is_zero():
    assert studentized_range_tail(1e4, 5, 1e6) == 0


def test_holm_agrees_with_statsmodels():
    rng = np.random.default_rng(0)
    table = pd.DataFrame(rng.normal(size=(60, 10))).add_prefix("x")
    table["y"] = table @ np.linspace(0, 0.6, 10) + rng.normal(size=60)
    results = fit(table, "y ~ .", CLASSICAL | {"focus": "x0"})
    others = sorted(results.other_differences, key=lambda each: each.variable)
    expected = multipletests(column(results.coefficients[2:], "p_value"), method="holm")[1]
    assert column(others, "holm_p_value") == pytest.approx(expected.tolist())


def arms(count, seed=2):
    rng = np.random.default_rng(seed)
    arm = np.repeat(np.arange(count), rng.integers(4, 9, count))
    return pd.DataFrame({"arm": [f"a{each:02}" for each in arm], "y": rng.normal(arm % 4, 1)})


def test_unequal_arms_get_tukey_kramer_intervals_and_the_clearest_pair_answers():
    table = arms(4)
    results = fit(table, "y ~ arm", CLASSICAL)
    groups = [group.y for _, group in table.groupby("arm")]
    expected, pairs = stats.tukey_hsd(*groups), ([1, 2, 3, 2, 3, 3], [0, 0, 0, 1, 1, 2])
    assert column(results.contrasts, "estimate") == pytest.approx(expected.statistic[pairs].tolist())
    assert column(results.contrasts, "p_value") == pytest.approx(expected.pvalue[pairs].tolist(), rel=1e-6)
    lows = expected.confidence_interval().low[pairs].tolist()
    assert column(results.contrasts, "ci_low") == pytest.approx(lows)
    assert results.answer.p_value == min(column(results.contrasts, "p_value"))
    assert results.answer.joint_test.p_value == pytest.approx(stats.f_oneway(*groups).pvalue)


def test_beyond_twelve_levels_each_meets_the_reference_under_bonferroni():
    assert len(fit(arms(12), "y ~ arm", CLASSICAL).contrasts) == 66
    results = fit(arms(13), "y ~ arm", CLASSICAL)
    wider = fit(arms(13), "y ~ arm", CLASSICAL | {"confidence": 1 - 0.05 / 12}).coefficients[1:]
    assert column(results.contrasts, "ci_low") == pytest.approx(column(wider, "ci_low"))
    assert column(results.contrasts, "p_value") == pytest.approx([min(1, 12 * c.p_value) for c in wider])
    assert results.answer.adjustment == "bonferroni"
