"""model.randomized: the arms, their balance, and what may then be said of cause."""

import numpy as np
import pandas as pd
import pytest
from scipy import stats
from support import codes, column, fit, written

import regreport

BY_LOT = {"focus": "arm", "randomized": True}


def experiment(rows=300, seed=0):
    random = np.random.default_rng(seed)
    table = pd.DataFrame(
        {
            "arm": random.choice(["control", "email", "offer"], rows),
            "age": random.normal(40, 10, rows),
            "sex": random.choice(["female", "male"], rows),
            "dose": random.choice([0, 2.5, 10], rows),
            "w": random.integers(1, 4, rows),
        }
    )
    spend = np.exp(0.3 * (table.arm == "offer") + 0.01 * table.age + random.normal(0, 0.3, rows))
    return table.assign(spend=spend.mask(random.random(rows) < 0.05))


def test_each_arm_has_its_size_loss_and_own_mean():
    table = experiment()
    table.loc[:4, "age"] = None
    used = table.dropna().groupby("arm").spend
    arms = fit(table, "log(spend) ~ arm + age", BY_LOT).experiment.arms
    assert column(arms, "level") == ["control", "email", "offer"]
    assert column(arms, "rows") == used.size().tolist()
    assert column(arms, "lost") == (table.groupby("arm").size() - used.size()).tolist()
    assert column(arms, "mean") == pytest.approx(used.apply(stats.gmean).tolist())


def test_balance_is_that_of_a_baseline_table():
    table = experiment().dropna().assign(male=lambda rows: 1.0 * (rows.sex == "male"))
    balance = fit(table, "spend ~ arm + age + sex", BY_LOT).experiment.balance
    assert [(each.variable, each.level) for each in balance] == [("age", None), ("sex", "male")]
    for found, name in zip(balance, ("age", "male"), strict=True):
        by_arm = table.groupby("arm")[name]
        assert found.means == pytest.approx(by_arm.mean().tolist())
        assert found.standardized_difference == pytest.approx(
            np.ptp(by_arm.mean()) / by_arm.var().mean() ** 0.5
        )
        assert found.p_value == pytest.approx(stats.f_oneway(*(rows for _, rows in by_arm)).pvalue)


@pytest.mark.parametrize(("kind", "counts"), [("sampling", True), ("frequency", True), ("precision", False)])
def test_weights_enter_an_arms_mean_if_they_say_how_many_a_row_stands_for(kind, counts):
    table = experiment().dropna()
    arms = fit(table, "spend ~ arm", BY_LOT | {"weights": "w", "weights_are": kind}).experiment.arms
    expected = [
        np.average(rows.spend, weights=rows.w if counts else None) for _, rows in table.groupby("arm")
    ]
    assert column(arms, "mean") == pytest.approx(expected)


def test_a_dose_has_an_arm_for_each_value_or_else_for_each_quarter():
    table = experiment()
    arms = fit(table, "spend ~ dose", {"randomized": True}).experiment.arms
    assert column(arms, "level") == ["0", "2.5", "10"]
    assert column(arms, "lost") == table.spend.isna().groupby(table.dose).sum().tolist()
    steps = table.dropna()[:200].assign(dose=range(200))
    arms = fit(steps, "spend ~ dose", {"randomized": True}).experiment.arms
    assert column(arms, "level") == ["0 – 49", "50 – 99", "100 – 149", "150 – 199"]


def test_with_several_predictors_it_must_be_said_which_was_assigned():
    with pytest.raises(regreport.Refusal, match="which predictor was assigned by lot"):
        fit(experiment(), "spend ~ arm + age", {"randomized": True})


def test_arms_that_no_lot_would_give_are_a_warning_unless_groups_were_assigned():
    table = experiment().assign(school=lambda rows: rows.arm + (rows.index % 6).astype(str))
    assert "unbalanced_arms" not in codes(fit(table, "spend ~ arm + age", BY_LOT))
    table["age"] += 10 * (table.arm == "offer")
    assert "unbalanced_arms" in codes(fit(table.drop(columns="school"), "spend ~ arm + age", BY_LOT))
    assert "unbalanced_arms" not in codes(fit(table, "spend ~ arm + age", BY_LOT | {"cluster": "school"}))


@pytest.mark.parametrize(
    ("language", "of_confounding", "of_arms"),
    [
        ("en", ["is not causation", "robustness value"], "The other predictors in each arm"),
        ("ko", ["연관성은 인과관계가", "강건성 값"], "배정 집단별"),
    ],
)
def test_the_paragraphs_on_confounding_give_way_to_the_arms(language, of_confounding, of_arms):
    def page(model):
        settings = {"language": language, "report": {"detail": "brief"}}
        return written(["html"], experiment(), "log(spend) ~ arm + age", model, **settings)[
            "report.html"
        ].decode()

    observed, assigned = page({"focus": "arm"}), page(BY_LOT)
    assert all(words in observed and words not in assigned for words in of_confounding)
    assert of_arms in assigned and of_arms not in observed


def test_an_arm_of_one_row_does_not_give_that_row_away():
    table = experiment().dropna().reset_index()
    table.loc[0, ["arm", "spend"]] = "pilot", 7.77
    page = written(["md"], table, "spend ~ arm", BY_LOT)["report.md"].decode()
    assert "| pilot | 1 | 0 | – |" in page
