"""A response that is missing more often at some values of the focus."""

import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf
from scipy import stats
from support import codes, fit, written


def trial(rows=400, effect=0.0, seed=0):
    random = np.random.default_rng(seed)
    table = pd.DataFrame({"arm": ["control", "treated"] * (rows // 2), "dose": random.uniform(1, 9, rows)})
    table["period"] = ["after", "after", "before", "before"] * (rows // 4)
    return table.assign(y=effect * (table.arm == "treated") + random.normal(size=rows))


def losing_the_lowest(table, share, among):
    is_lost = among & (table.y < table.y[among].quantile(share))
    return table.assign(y=table.y.mask(is_lost))


def loss_in(results):
    return next((each for each in results.findings if each.code == "uneven_loss"), None)


def test_low_scorers_lost_in_one_arm_make_a_false_answer_fragile():
    table = trial()
    table = losing_the_lowest(table, 0.3, table.arm == "treated")
    results = fit(table, "y ~ arm")
    assert results.answer.significant and results.answer.status == "fragile"
    facts = loss_in(results).statement.facts
    counts = pd.crosstab(table.arm, table.y.isna())
    assert facts["p"] == pytest.approx(stats.chi2_contingency(counts, correction=False).pvalue)
    assert (facts["level"], facts["most"], facts["fewest"]) == ("treated", 0.3, 0)


@pytest.mark.parametrize(
    ("formula", "focus", "term", "where"),
    [
        ("y ~ arm", "arm", "arm[T.treated]", "arm == 'treated'"),
        ("y ~ dose", "dose", "dose", "dose > 6"),
        ("y ~ np.log(dose)", "dose", "np.log(dose)", "dose > 6"),
        (
            "y ~ arm * period",
            "arm:period",
            "arm[T.treated]:period[T.before]",
            "arm == 'treated' and period == 'after'",
        ),
    ],
)
@pytest.mark.parametrize("share", [0.1, 0.5])
def test_lost_rows_at_the_tipping_point_bring_the_estimate_to_its_margin(formula, focus, term, where, share):
    table = trial(1200, seed=3)
    table = losing_the_lowest(table, share, table.eval(where))
    table = table[table.dose.between(*table.dropna().dose.agg(["min", "max"]))]
    statement = loss_in(fit(table, formula, {"focus": focus, "covariance": "classical"})).statement
    gap = statement.facts["gap"] * (1 if statement.key.endswith("higher") else -1)
    observed = smf.ols(formula, table).fit()
    filled = smf.ols(formula, table.assign(y=table.y.fillna(observed.predict(table) + gap))).fit()
    margin = np.ptp(observed.conf_int().loc[term]) / 2
    assert filled.params[term] == pytest.approx(np.sign(observed.params[term]) * margin)


@pytest.mark.parametrize(
    ("language", "expected"), [("en", "averaged {}% lower"), ("ko", "평균 {}% 낮았다면")]
)
def test_page_one_gives_the_tipping_point_in_the_answers_own_terms(language, expected):
    table = trial()
    table = losing_the_lowest(table, 0.3, table.arm == "treated").assign(spend=lambda rows: np.exp(rows.y))
    gap = loss_in(fit(table[["arm", "spend"]], "log(spend) ~ arm")).statement.facts["gap"]
    page = written(["md"], table[["arm", "spend"]], "log(spend) ~ arm", language=language)["report.md"]
    assert expected.format(round(-100 * np.expm1(-gap))) in page.decode().split("<details>")[0]


def test_loss_at_random_seldom_raises_it():
    def alarms(seed):
        table = trial(200, effect=0.5, seed=seed)[["arm", "y"]]
        is_lost = np.random.default_rng([1, seed]).random(200) < 0.15
        return "uneven_loss" in codes(fit(table.assign(y=table.y.mask(is_lost)), "y ~ arm"))

    assert sum(map(alarms, range(30))) <= 4


def test_a_few_lost_rows_beside_a_large_difference_are_a_note():
    table = trial(2000, effect=2)
    results = fit(losing_the_lowest(table, 0.02, table.arm == "treated"), "y ~ arm")
    assert (loss_in(results).level, results.answer.status) == ("note", "clear")


def test_periods_still_to_come_are_no_loss():
    table = trial(60).assign(month=range(60))
    assert loss_in(fit(table.assign(y=(table.y + table.month).mask(table.month >= 48)), "y ~ month")) is None


def test_lost_rows_whose_focus_is_unknown_or_unseen_are_not_counted():
    table = trial()
    table = losing_the_lowest(table, 0.3, table.arm == "treated")
    strays = pd.DataFrame({"arm": [None, "withdrawn"] * 20})
    assert loss_in(fit(pd.concat([table, strays]), "y ~ arm")).statement.facts["count"] == 60


def test_once_accepted_it_leaves_the_status_and_is_marked_so():
    table = trial()
    table = losing_the_lowest(table, 0.3, table.arm == "treated")[["arm", "y"]]
    accept = [{"finding": "uneven_loss", "reason": "One lab lost a tray"}]
    assert fit(table, "y ~ arm", accept=accept).answer.status == "clear"
    page = written(["md"], table, "y ~ arm", accept=accept)["report.md"].decode()
    assert "**Accepted warning** The value of y is missing" in page and "Reason: One lab lost a tray." in page
    assert "**Warning**" not in page


def test_its_rates_are_of_all_rows_whatever_else_they_lack():
    table = trial()
    table = losing_the_lowest(table, 0.3, table.arm == "treated")
    table.loc[:99, "dose"] = None
    facts = loss_in(fit(table, "y ~ arm + dose", {"focus": "arm"})).statement.facts
    assert (facts["most"], facts["count"], facts["total"]) == (0.3, 60, 400)
