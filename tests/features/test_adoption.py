"""Staggered adoption: the imputation estimate against brute force and R, and all that speaks of it."""

import html
import re
import shutil
import subprocess

import numpy as np
import pandas as pd
import pytest
from internals import imputation
from rollouts import gaps, imputed, rollout, used
from scipy import stats
from support import changes_since, codes, fit, verify, written

import regreport

FORMULA = "y ~ policy | state + year"


def jackknifed(table, estimator, cluster="state"):
    whole = estimator(table)
    without = np.array([estimator(table[table[cluster] != each]) for each in table[cluster].unique()])
    shifts = (without - whole).reshape(len(without), -1)
    return whole, shifts.T @ shifts * (len(without) - 1) / len(without)


def assert_is_brute_force(answer, table, cluster="state", **options):
    estimate, variance = jackknifed(table, lambda rows: imputed(rows, **options), cluster)
    found = answer.modelled
    assert (found.estimate, found.std_error) == pytest.approx((estimate, variance.item() ** 0.5), rel=1e-8)


@pytest.mark.parametrize("seed", range(8))
def test_the_estimate_and_its_jackknife_equal_refitting(seed):
    """Unbalanced, with a control and weights, and with few or no states that never adopt."""
    rng = np.random.default_rng(seed)
    table = rollout(seed, states=14, years=8, never=[0, 0.05, 0.3][seed % 3])
    table = table[rng.random(len(table)) > 0.15 * (seed % 2)]
    kind = [None, "precision", "sampling", None][seed % 4]
    model = {"focus": "policy"} | ({"weights": "w", "weights_are": kind} if kind else {})
    results = fit(used(table, "x", "w"), "y ~ policy + x | state + year", model)
    options = {"controls": ["x"], "weights": kind and "w"}
    assert_is_brute_force(results.answer, table, shares="w" if kind == "sampling" else None, **options)
    found, adoption = gaps(table, **options), results.adoption
    assert adoption.compared_rows == found.notna().sum()
    assert adoption.compared_rows + adoption.uncompared.count == table.policy.sum()


def test_the_coefficient_stays_the_formulas_and_a_note_says_so():
    table = rollout()
    results = fit(used(table), FORMULA)
    dummies = np.column_stack([table.policy, pd.get_dummies(table.state), pd.get_dummies(table.year)])
    coefficient = np.linalg.lstsq(dummies.astype(float), table.y)[0][0]
    assert results.coefficients[0].estimate == pytest.approx(coefficient)
    assert results.adoption.by_formula.estimate == pytest.approx(coefficient)
    assert results.answer.estimate == pytest.approx(imputed(table)) != pytest.approx(coefficient, rel=0.1)
    assert (results.answer.status, codes(results)) == ("clear", set())
    assert "staggered_adoption" in codes(results, "note")


@pytest.mark.parametrize(
    ("formula", "focus", "change"),
    [
        ("y ~ policy + state + C(year)", "policy", {}),
        ("y ~ 0 + state + C(year) + policy", "policy", {}),
        ("y ~ C(policy) + C(year) | state", "policy", {}),
        ("y ~ policy + state | year", "policy", {}),
        ("y ~ policy | year + state", None, {}),
        (FORMULA, None, {"policy": lambda t: t.policy.map({0: "no", 1: "yes"})}),
        (FORMULA, None, {"policy": lambda t: t.policy == 1}),
        (FORMULA, None, {"year": lambda t: [f"{2000 + n // 4}Q{n % 4 + 1}" for n in t.year - 2010]}),
        (FORMULA, None, {"year": lambda t: pd.to_datetime(t.year.astype(str))}),
        ("y ~ policy | state + day", None, {"day": lambda t: [f"15/{n - 2009}/2020" for n in t.year]}),
        ("y ~ policy | state + j", None, {"j": lambda t: t.year - 2010}),
        (
            "y ~ I(year >= start) | state + year",
            None,
            {"start": lambda t: (t.year - t.since).clip(upper=9e3)},
        ),
        (
            "y ~ I(year >= start) + state + C(year)",
            "I(year >= start)",
            {"start": lambda t: (t.year - t.since).clip(upper=9e3)},
        ),
        ("y ~ ever:policy | state + year", "ever:policy", {"ever": lambda t: np.isfinite(t.since) * 1}),
    ],
)
def test_any_spelling_gives_the_same_estimate(formula, focus, change):
    table = rollout()
    spelt = table.assign(**change).drop(columns=["since", "gain", "x", "w"])
    results = fit(spelt.sample(frac=1, random_state=0), formula, {"focus": focus})
    plain = fit(used(table), FORMULA)
    assert results.answer.modelled.estimate == pytest.approx(plain.answer.estimate, rel=1e-9)
    assert results.answer.ci_low == pytest.approx(plain.answer.ci_low, rel=1e-8)
    assert results.adoption.before.p_value == pytest.approx(plain.adoption.before.p_value, rel=1e-7)


def test_adopting_the_reference_level_turns_the_sign():
    table = rollout()
    results = fit(used(table).assign(policy=table.policy.map({0: "old", 1: "new"})), FORMULA)
    assert (results.answer.level, results.adoption.is_reversed) == ("old", True)
    assert results.answer.estimate == pytest.approx(-imputed(table))


def test_a_logged_response_gives_a_percentage():
    table = rollout()
    answer = fit(used(table), "log(y) ~ policy | state + year").answer
    assert answer.estimate == pytest.approx(100 * np.expm1(imputed(table.assign(y=np.log(table.y)))))


def test_frequencies_repeat_rows_and_several_rows_may_share_a_period():
    table = rollout(states=10).assign(copies=lambda t: np.ceil(t.w).astype(int))
    answer = fit(used(table, "copies"), FORMULA, {"weights": "copies", "weights_are": "frequency"}).answer
    assert_is_brute_force(answer, table.loc[table.index.repeat(table.copies)].reset_index(drop=True))


def test_further_effects_unit_trends_and_interactions_join_the_untreated_fit():
    table = rollout(states=16).assign(region=lambda t: t.state.str[-1].astype(int) % 2)
    table["cell"] = table.region * 10_000 + table.year
    answer = fit(used(table, "region"), "y ~ policy | state + region:year").answer
    assert_is_brute_force(answer, table, effects=("state", "cell"))

    trends = pd.get_dummies(table.state).mul(table.year - 2010, axis=0)
    answer = fit(used(table), "y ~ policy + state:year | state + year", {"focus": "policy"}).answer
    assert_is_brute_force(answer, table.join(trends), controls=list(trends))

    answer = fit(used(table, "x"), "y ~ policy * x | state + year", {"focus": "policy"}).answer
    assert_is_brute_force(answer, table, controls=["x"])


def test_a_control_with_a_huge_offset_costs_no_digits():
    table = rollout(states=12)
    answer = fit(
        used(table).assign(x=table.x + 1e6), "y ~ policy + x | state + year", {"focus": "policy"}
    ).answer
    assert_is_brute_force(answer, table, controls=["x"])


def test_rows_that_cannot_be_compared_are_counted_by_their_reason():
    table = rollout(states=12, start=[0, 0, 3, 3, 3, 5, 5, 5, 8, 8, 8, 8])
    files = written(["md"], used(table), FORMULA)
    adoption = fit(used(table), FORMULA).adoption
    assert vars(adoption.uncompared) == {"no_untreated_period": 20, "no_untreated_unit": 20}
    assert adoption.compared_rows == 3 * 5 + 3 * 3
    assert "leaves out 40 rows" in files["report.md"].decode()


def test_declared_clusters_of_whole_units_are_left_out_together():
    table = rollout(states=30).assign(region=lambda t: t.state.str[-1])
    results = fit(used(table, "region"), FORMULA, {"cluster": "region"})
    assert (results.adoption.cluster, results.adoption.clusters) == (["region"], 10)
    assert_is_brute_force(results.answer, table, cluster="region")


def with_regional_shocks():
    """A region's states adopt together, and share a drift."""
    table = rollout(states=72, growth=2, start=np.repeat([3, 5, 7, np.inf] * 3, 6))
    region = table.state.str[1:].astype(int) // 6
    drifts = np.random.default_rng(1).normal(0, 2, (12, 10)).cumsum(axis=1)
    return table.assign(region=region.map("r{}".format), y=table.y + drifts[region, table.year - 2010])


def test_regions_that_are_found_in_the_rows_widen_the_interval():
    table = with_regional_shocks()
    results = fit(used(table, "region"), FORMULA + " + region")
    assert results.adoption.cluster == ["region"]
    assert_is_brute_force(results.answer, table, cluster="region")


@pytest.mark.parametrize("model", [{"covariance": "classical"}, {"covariance": "HC1"}, {"cluster": "year"}])
def test_the_errors_are_by_unit_whatever_the_coefficients_have(model):
    table = rollout(states=12)
    assert_is_brute_force(fit(used(table), FORMULA, model).answer, table)


def test_few_adopters_give_few_degrees_of_freedom():
    answer = fit(used(rollout(states=50, start=[3, 4, 6] + [np.inf] * 47)), FORMULA).answer
    assert 1.5 < answer.df < 3
    assert answer.modelled.critical == pytest.approx(stats.t.ppf(0.975, answer.df))


def test_one_comparable_adopter_gives_no_interval():
    results = fit(used(rollout(states=8, start=[0, 5] + [np.inf] * 6)), FORMULA)
    assert (results.answer.ci_low, results.answer.p_value) == (None, None)
    assert results.answer.status != "clear"


def test_the_periods_and_their_test_equal_refitting():
    table = rollout(states=20)
    adoption = fit(used(table), FORMULA).adoption
    leads = [int(each.level) for each in adoption.periods if each.is_before]
    assert leads == list(range(-len(leads), 0)) and len(leads) > 1

    def coefficients(rows):
        rows = rows[rows.policy == 0]
        columns = [*(rows.since == lead for lead in leads), *map(pd.get_dummies, (rows.state, rows.year))]
        return np.linalg.lstsq(np.column_stack(columns).astype(float), rows.y)[0][: len(leads)]

    values, variance = jackknifed(table, coefficients)
    mean_before = (
        table.since[np.isfinite(table.since) & (table.since < 0)]
        .map(dict(zip(leads, values, strict=True)))
        .fillna(0)
        .mean()
    )
    shown = [each.difference.estimate for each in adoption.periods if each.is_before]
    assert shown == pytest.approx(values - mean_before)
    test, wald = adoption.before, values @ np.linalg.solve(variance, values)
    assert test.f_statistic == pytest.approx(
        wald / test.df * test.df_denominator / (test.df_denominator + test.df - 1)
    )

    second = next(each.difference for each in adoption.periods if each.level == "1")
    value, variance = jackknifed(table, lambda rows: imputed(rows, since=1))
    margin = stats.t.ppf(0.975, min(adoption.difference.df, 14)) * variance.item() ** 0.5
    assert (second.estimate, second.ci_high) == pytest.approx((value, value + margin))


def test_adopters_that_were_already_moving_apart_get_a_warning():
    table = rollout(states=60)
    drifting = table.assign(y=table.y + 0.5 * (table.year - 2010) * np.isfinite(table.since))
    assert "pre_trend" in codes(fit(used(drifting), FORMULA))
    assert "pre_trend" not in codes(fit(used(table), FORMULA))


def test_one_date_of_adoption_is_no_staggering_even_with_gaps():
    table = rollout(start=[np.inf, 5] * 12)
    results = fit(used(table).drop([15, 16, 35]), FORMULA)
    assert (results.adoption, results.answer.estimate) == (None, results.coefficients[0].estimate)


def test_a_focus_that_comes_and_goes_keeps_the_coefficient():
    table = rollout().assign(policy=np.random.default_rng(0).integers(2, size=240))
    results = fit(used(table), FORMULA)
    assert (results.adoption, results.answer.estimate) == (None, results.coefficients[0].estimate)


def test_rows_after_a_treatment_has_ended_count_as_untreated():
    table = rollout(states=16)
    ended = table.since >= 3
    table = table.assign(policy=table.policy * ~ended, y=table.y - table.gain * ended)
    results = fit(used(table), FORMULA)
    assert results.adoption.rows_after_ending == ended.sum()
    assert_is_brute_force(results.answer, table)


@pytest.mark.parametrize(
    ("never", "term", "reference"),
    [
        (-1, "C(rel)", -1),
        ("never", "C(rel)", -1),
        (-1000, "C(rel)", -1),
        (0, "C(rel)", -1),
        (0, "ever:C(rel)", -1),
        (-1, "C(rel)", None),
    ],
)
def test_an_event_study_in_relative_time_gives_the_same_estimate(never, term, reference):
    table = rollout()
    ever = np.isfinite(table.since)
    rel = table.since.clip(-4, 4).astype(int).astype(object).where(ever, never)
    spelt = table[["state", "year", "y"]].assign(rel=rel.astype(str), ever=ever * 1)
    variables = {"rel": {"reference": reference}}
    results = fit(spelt, f"y ~ {term} | state + year", {"focus": term}, variables=variables)
    assert_is_brute_force(results.answer, table)
    after = {each.level: each.difference.estimate for each in results.event_study.periods}
    assert after["2"] == pytest.approx(imputed(table, since=2))
    assert results.contrasts == []


def test_criteria_other_results_and_compared_models_give_the_same_number():
    table = rollout()
    criteria = [{"name": "Gain", "require": 'effect_low("policy") > 0.5 and effect("policy") > 1'}]
    model = {"focus": "x", "compare": {"Alone": FORMULA}}
    results = fit(used(table, "x"), "y ~ policy + x | state + year", model, criteria=criteria)
    expected = imputed(table, controls=["x"])
    assert results.criteria[0].values['effect("policy")'] == pytest.approx(expected)
    assert [each.estimate for each in results.other_differences] == pytest.approx([expected])
    assert "policy" not in {effect.variable for effect in results.effects}

    results = fit(used(table, "x"), "y ~ policy + x | state + year", model | {"focus": "policy"})
    assert results.comparison[0].answers[0].estimate == pytest.approx(imputed(table))
    assert results.answer.robustness is None


def test_the_diff_follows_the_imputation_estimate():
    table = rollout()
    earlier = table[table.year < 2019]
    change = changes_since(fit(used(earlier), FORMULA), used(table), FORMULA).answer
    assert (change.old.estimate, change.new.estimate) == pytest.approx((imputed(earlier), imputed(table)))


def test_each_group_has_its_own(tmp_path):
    table = pd.concat([rollout(1).assign(side="east"), rollout(2).assign(side="west")], ignore_index=True)
    config = {"model": {"formula": FORMULA}, "by": "side"}
    index = regreport.run(config, used(table, "side"), out=tmp_path, formats=["json"])
    expected = [imputed(rows) for _, rows in table.groupby("side")]
    assert [group.answer.estimate for group in index.groups] == pytest.approx(expected)


@pytest.mark.parametrize("language", ["en", "ko"])
def test_the_report_gives_both_numbers_and_the_chart(language):
    table = used(rollout())
    results = fit(table, FORMULA, language=language)
    page = written(["html"], table, FORMULA, language=language)["report.html"].decode()
    text = html.unescape(re.sub(r"<[^>]*>|\u2060", "", page))
    for size in (results.answer, results.adoption.by_formula):
        assert f"+{size.estimate:.1f}" in text
    assert "Borusyak" in text
    (axes,) = results.figure("answer").axes
    assert {"−2", "0", "2"} <= {label.get_text() for label in axes.get_xticklabels()}


def test_the_report_verifies(tmp_path):
    used(rollout()).to_csv(tmp_path / "data.csv", index=False)
    config = {"data": {"path": str(tmp_path / "data.csv")}, "model": {"formula": FORMULA}}
    regreport.run(config, out=tmp_path / "out", formats=["pdf"])
    assert verify(tmp_path / "out/report.pdf", tmp_path / "data.csv").exit_status == 0


def in_relative_time(table):
    return table.assign(rel=table.since.clip(-3, 3).where(np.isfinite(table.since), 0).astype(int))


@pytest.mark.skipif(not shutil.which("Rscript"), reason="needs R")
@pytest.mark.parametrize(
    ("table", "formula", "model"),
    [
        (rollout(never=0), "log(y) ~ policy + x | state + year", {"weights": "w", "weights_are": "sampling"}),
        (rollout(never=0.01).drop([3, 47, 48]), "y ~ policy + state + C(year)", {"weights": "w"}),
        (rollout().assign(policy=lambda t: t.policy.map({0: "old", 1: "new"})), FORMULA, {}),
        (rollout().assign(area=lambda t: t.state.str[-1]), FORMULA, {"cluster": "area"}),
        (with_regional_shocks().drop(columns="x"), FORMULA + " + region", {}),
        (in_relative_time(rollout()), "y ~ C(rel) | state + year", {"focus": "rel"}),
    ],
)
def test_the_r_code_gives_the_estimate_and_its_interval(tmp_path, table, formula, model):
    table.drop(columns=["since", "gain"]).to_csv(tmp_path / "data.csv", index=False)
    config = {"data": {"path": str(tmp_path / "data.csv")}, "model": {"formula": formula, "focus": "policy"}}
    config["model"] |= model
    config["variables"] = {"rel": {"reference": -1}} if "rel" in table else {}
    answer = regreport.run(config, out=tmp_path / "out", formats=["html"]).answer
    blocks = re.findall(r"(?s)<pre[^>]*>(.*?)</pre>", (tmp_path / "out/report.html").read_text("utf-8"))
    (code,) = (html.unescape(block) for block in blocks if "fit &lt;-" in block)
    (tmp_path / "script.R").write_text(code + '\ncat("\\n", sprintf("%.17g", adoption))\n', "utf-8")
    done = subprocess.run(["Rscript", "script.R"], cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    theirs = list(map(float, done.stdout.split()[-3:]))
    assert theirs == pytest.approx([answer.modelled.estimate, answer.modelled.std_error, answer.df], rel=1e-7)


def test_the_other_analyses_are_imputation_estimates_too():
    table = rollout(states=16)
    retests = {each.column or each.scenario: each for each in fit(used(table, "x"), FORMULA).answer.retests}
    assert retests.keys() == {"x", "without_influential_rows"}
    assert_is_brute_force(retests["x"], table, controls=["x"])

    results = fit(used(table), FORMULA)
    scenario = next(each for each in results.sensitivity if each.scenario == "without_influential_rows")
    rest = table.drop([int(row) - 1 for row in scenario.rows_left_out])
    assert_is_brute_force(results.answer.retests[0], rest)


def test_an_unused_confounder_is_named_with_the_imputation_estimates():
    table = rollout(states=40, growth=0)
    boom = table.x + 2 * table.policy
    table = table.assign(boom=boom, y=table.y + boom)
    results = fit(used(table, "boom"), FORMULA)
    (retest,) = (each for each in results.answer.retests if each.finding == "omitted_column")
    assert retest.estimate == pytest.approx(imputed(table, controls=["boom"]))


def test_an_answer_that_a_lingering_difference_hides_is_fragile():
    table = rollout(states=40, years=14, growth=0, noise=0.3, start=[2, 3, 4, 5] * 9 + [np.inf] * 4)
    table = table.assign(y=table.y - 0.5 * table.x + (table.since >= 0), policy=table.since.between(0, 1) * 1)
    table["y"] += 2 * (table.since > 1)
    answer = fit(used(table), FORMULA).answer
    (retest,) = (each for each in answer.retests if each.scenario == "without_ended")
    assert retest.estimate == pytest.approx(imputed(table[~(table.since > 1)]))
    assert (retest.overturns, answer.status) == (True, "fragile")


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("data", [{}, {"unit": "state", "order_by": "year"}])
def test_a_steeply_growing_difference_is_no_fault(seed, data):
    table = rollout(seed, states=40, growth=3)
    results = fit(used(table).assign(y=table.y - 0.5 * table.x), FORMULA, data=data)
    assert (results.answer.status, codes(results) - {"pre_trend"}) == ("clear", set())


def test_a_large_table_with_dummies_uses_every_row():
    table = rollout(states=12)
    copies = table.loc[table.index.repeat(600)].reset_index(drop=True)
    copies["y"] += np.resize([-1, 1], len(copies)) * np.repeat(np.arange(len(copies) // 2) % 97 / 50, 2)
    answer = fit(used(copies), "y ~ policy + state + C(year)", {"focus": "policy"}).answer
    assert_is_brute_force(answer, table)


@pytest.mark.parametrize(("limit", "is_imputed"), [(10, True), (9, False)])
def test_too_many_periods_leave_the_coefficient_with_a_warning(monkeypatch, limit, is_imputed):
    monkeypatch.setattr(imputation, "MOST_IMPUTATION_COLUMNS", limit)
    results = fit(used(rollout()), FORMULA)
    assert (results.answer.estimate != results.coefficients[0].estimate) == is_imputed
    assert ("staggered_adoption" not in codes(results)) == is_imputed


def test_without_a_row_to_compare_the_coefficient_stands_with_a_warning():
    table = rollout(states=12, start=[0, 5] * 6)
    results = fit(used(table), FORMULA)
    assert (results.adoption, results.answer.estimate) == (None, results.coefficients[0].estimate)
    assert "staggered_adoption" in codes(results)


@pytest.mark.parametrize(
    ("language", "words"), [("en", "The difference goes from"), ("ko", "차이는 도입 직후")]
)
def test_page_one_tells_a_difference_that_grows_and_no_other(language, words):
    def page(growth):
        table = used(rollout(growth=growth, noise=0.3, start=[3, 5, np.inf] * 8))
        return written(["md"], table, FORMULA, language=language)["report.md"].decode()

    assert words in page(growth=0.6)
    assert words not in page(growth=0)
