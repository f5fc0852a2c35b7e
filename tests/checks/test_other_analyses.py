"""The list of other analyses: its numbers, both of its directions, and what it leaves alone."""

import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf
import yaml
from scipy import stats
from support import codes, fit

import regreport

CLASSICAL = {"covariance": "classical"}


def confounded(rows=200, effect=0.0, seed=0):
    age, own, error = np.random.default_rng(seed).normal(size=(3, rows))
    return pd.DataFrame({"x": age + own, "y": effect * (age + own) + 2 * age + error, "age": 40 + 9 * age})


def retest(results, column):
    (found,) = (each for each in results.answer.retests if each.column == column)
    return found


def finding(results, code):
    (found,) = (each for each in results.findings if each.code == code)
    return found


def as_suggested(table, found, model=CLASSICAL):
    return fit(table, yaml.safe_load(found.suggestion)["formula"], model | {"focus": "x"})


@pytest.mark.parametrize(("effect", "wording"), [(0, "removes"), (-0.5, "reverses")])
def test_an_unused_confounder_is_named_and_the_status_stays(effect, wording):
    results = fit(confounded(effect=effect), "y ~ x")
    assert (codes(results), results.answer.status) == ({"omitted_column"}, "clear")
    assert finding(results, "omitted_column").statement.key.endswith(wording)
    assert results.answer.differs_most is retest(results, "age")


@pytest.mark.parametrize("covariance", ["classical", "HC3"])
@pytest.mark.parametrize("kind", ["number", "label", "gaps", "weights"])
def test_the_numbers_are_those_of_the_model_with_the_column(kind, covariance):
    table = confounded().assign(w=1.0)
    if kind == "label":
        table["age"] = pd.cut(table.age, 4, labels=list("abcd")).astype(str)
    elif kind == "gaps":
        table.loc[::4, "age"] = np.nan
    elif kind == "weights":
        table["w"] = np.resize([1.0, 2, 5], 200)
    found = retest(fit(table, "y ~ x", {"covariance": covariance, "weights": "w"}), "age")
    table = table.dropna()
    kind_of_errors = covariance.replace("classical", "nonrobust")
    expected = smf.wls("y ~ x + age", table, weights=table.w).fit(cov_type=kind_of_errors, use_t=True)
    assert (found.estimate, found.ci_low, found.p_value) == pytest.approx(
        (expected.params["x"], expected.conf_int()[0]["x"], expected.pvalues["x"])
    )
    assert found.rows_left_out == 200 - len(table)


def test_a_label_with_many_levels_is_tried_too():
    table = confounded(600)
    table["band"] = "band " + pd.qcut(table.pop("age"), 25, labels=False).astype(str)
    results = fit(table, "y ~ x", CLASSICAL)
    assert retest(results, "band").estimate == pytest.approx(smf.ols("y ~ x + band", table).fit().params["x"])
    assert retest(results, "band").finding in {"omitted_column", "between_groups"}


@pytest.mark.parametrize("formula", ["y ~ x", "log(y) ~ log(x)"])
@pytest.mark.parametrize("noise", [0.03, 0.3])
def test_an_unused_exposure_is_no_copy_of_the_counts_that_follow_it(formula, noise):
    rng = np.random.default_rng(1)
    town = rng.lognormal(10, 0.55, 150)
    x, y = (rng.poisson(town * 0.01 * rng.lognormal(0, noise, 150)) for _ in range(2))
    table = pd.DataFrame({"x": x, "y": y, "z": town})
    found = finding(fit(table, formula), "omitted_column")
    assert (found.level, found.suggestion.endswith("log(z)")) == ("warning", formula != "y ~ x")


def test_copies_ids_and_counters_are_not_tried():
    table = confounded().drop(columns="age").sort_values("y")
    table = table.assign(
        in_cents=(100 * table.y).round(),
        grown=np.exp(table.x),
        is_high=table.y > 0.5,
        grade=pd.cut(table.y, 3, labels=["low", "mid", "high"]).astype(str),
        place=range(200),
        name=[f"row {each}" for each in range(200)],
    )
    results = fit(table, "y ~ x")
    assert (codes(results), [each.column for each in results.answer.retests if each.column]) == (set(), [])


def test_only_the_best_of_several_columns_is_reported_whatever_their_order():
    table = confounded()
    table["about_age"] = table.age + np.random.default_rng(1).normal(0, 3, 200)
    forwards, backwards = (fit(each, "y ~ x") for each in (table, table[table.columns[::-1]]))
    assert finding(forwards, "omitted_column").statement.facts["column"] == "age"
    assert forwards.answer.retests == backwards.answer.retests


def test_a_limit_is_told_and_does_not_go_by_the_order_of_the_columns():
    noise = np.random.default_rng(1).normal(size=(200, 70))
    table = pd.concat([pd.DataFrame(noise).add_prefix("m"), confounded()], axis=1)
    forwards, backwards = (fit(each, "y ~ x") for each in (table, table[table.columns[::-1]]))
    assert finding(forwards, "limited_search").statement.facts == {"count": 11, "limit": 60}
    assert forwards.answer.retests == backwards.answer.retests


def test_lots_and_acceptance_settle_it_but_an_even_layout_does_not():
    table = confounded().assign(x=np.repeat(["a", "b"], 100))
    table = table.assign(age=table.age + 15 * (table.x == "b"), y=table.y + 2 * 15 / 9 * (table.x == "b"))
    assert codes(fit(table, "y ~ x")) == {"omitted_column"}
    assert not any(each.column for each in fit(table, "y ~ x", {"randomized": True}).answer.retests)
    accepted = fit(table, "y ~ x", accept=[{"finding": "omitted_column", "reason": "It comes after"}])
    assert finding(accepted, "omitted_column").accepted
    in_blocks = fit(table.assign(block=list("pqrs") * 50), "y ~ x")
    assert finding(in_blocks, "omitted_column").level == "warning"


@pytest.mark.parametrize("language", ["en", "ko"])
def test_page_one_and_the_table_give_both_numbers(language, tmp_path):
    table = confounded(effect=-0.5)
    config = {"model": {"formula": "y ~ x"}, "language": language}
    results = regreport.run(config, table, out=tmp_path, formats=["md", "html"])
    adjusted = retest(results, "age").per_step.estimate
    facts = "age", f"{-adjusted:.2f}", f"{results.answer.per_step.estimate:.2f}"
    lines = (tmp_path / "report.md").read_text("utf-8").splitlines()
    assert any(all(each in line for each in facts) for line in lines)
    assert f"−{-adjusted:.2f}</td>" in (tmp_path / "report.html").read_text("utf-8")


def test_harmless_columns_seldom_raise_an_alarm():
    def is_alarmed(seed):
        x, error, *others = np.random.default_rng(seed).normal(size=(22, 60))
        table = {f"m{place}": 0.6 * x + each for place, each in enumerate(others)}
        return "omitted_column" in codes(fit(table | {"x": x, "y": 0.4 * x + error}, "y ~ x"))

    assert sum(map(is_alarmed, range(30))) <= 3


def test_ten_years_of_two_rising_numbers_are_no_firm_link():
    def status(seed, effect, count):
        rng, years = np.random.default_rng(seed), np.arange(count)
        x = years + rng.normal(0, 0.7, count)
        y = 3 * effect * x + (1 - effect) * years + rng.normal(size=count)
        return fit({"year": 2000 + years, "x": x, "y": y}, "y ~ x").answer.status

    assert not any(status(seed, effect, 10) == "clear" for seed in range(8) for effect in (0, 1))
    assert sum(status(seed, 1, 25) == "clear" for seed in range(10)) >= 9


def test_pairs_that_hide_a_difference_make_the_answer_fragile():
    rng = np.random.default_rng(0)
    y = np.repeat(rng.normal(0, 3, 12), 2) + np.tile([0, 1], 12) + rng.normal(0, 0.4, 24)
    table = pd.DataFrame({"subject": np.repeat(range(12), 2), "x": ["a", "b"] * 12, "y": y})
    answer = fit(table, "y ~ x").answer
    assert (answer.significant, answer.status, answer.differs_most.column) == (False, "fragile", "subject")
    assert answer.differs_most.p_value == pytest.approx(stats.ttest_rel(y[::2], y[1::2]).pvalue)


@pytest.mark.parametrize("name", ["population", "z"])
def test_a_column_that_takes_half_is_named_though_the_link_stays_clear(name):
    results = fit(confounded(effect=0.5).rename(columns={"age": name}), "y ~ x")
    assert (codes(results), codes(results, "note") & {"omitted_column"}) == (set(), {"omitted_column"})
    assert results.answer.differs_most.column == name
    assert retest(results, name).halves


@pytest.mark.parametrize("made", [np.divide, np.multiply, np.subtract, np.add])
def test_a_column_made_of_the_response_and_the_focus_is_not_tried(made):
    x, y = np.random.default_rng(0).lognormal(size=(2, 100))
    answer = fit({"x": x, "y": y, "z": made(y, x).round(4)}, "y ~ x").answer
    assert not any(each.column == "z" for each in answer.retests)


def named_column(table, formula):
    found = [each for each in fit(table, formula).findings if each.code == "omitted_column"]
    return next((each.statement.facts["column"] for each in found), None)


def test_a_part_of_the_response_or_a_total_with_the_focus_is_no_confounder_but_a_baseline_is():
    x, own, rest = np.random.default_rng(0).normal(size=(3, 200))
    part = x + own / 2
    assert named_column({"x": x, "y": part + rest, "z": part}, "y ~ x") == "z"
    assert named_column({"x": x, "y": part + rest, "z": part, "w": rest}, "y ~ x") is None
    assert named_column({"x": x, "y": part + rest, "before": part, "w": rest}, "y ~ x") == "before"
    assert named_column({"x": x, "y": x + own + rest, "z": x + own, "w": own}, "y ~ x") is None


def test_a_recoding_of_the_focus_is_no_confounder():
    rng = np.random.default_rng(0)
    x = rng.choice([1, 2, 3, 4, 5], 600, p=[0.05, 0.15, 0.5, 0.25, 0.05])
    table = {"x": x, "is_low": (x <= 2) * 1, "y": -0.8 * (x <= 2) + rng.normal(size=600)}
    assert named_column(table, "y ~ x") is None


@pytest.mark.parametrize(
    ("response", "column", "is_named"),
    [
        ("annearn", "hrearn", False),
        ("netSales", "gross_sales", False),
        ("월매출", "연매출", False),
        ("death_rate", "poverty_rate", True),
        ("weight", "height", True),
        ("wage", "age", True),
        ("consumption", "education", True),
    ],
)
def test_only_a_stem_makes_a_column_the_namesake_of_the_response(response, column, is_named):
    table = confounded().rename(columns={"age": "z"}).rename(columns={"y": response, "z": column})
    assert (named_column(table, f"{response} ~ x") == column) == is_named


def test_no_amount_comes_before_age():
    table = confounded().rename(columns={"age": "z"})
    assert named_column(table.rename(columns={"x": "age"}), "y ~ age") is None


def test_the_column_that_goes_with_the_focus_is_named_before_one_that_follows_the_response():
    table = confounded()
    table["later"] = table.y + table.age / 9 + np.random.default_rng(1).normal(0, 1, 200)
    assert named_column(table, "y ~ x") == "age"


def test_a_slip_within_one_group_makes_no_link_within_groups():
    rng, teacher = np.random.default_rng(0), np.repeat(range(40), 6)
    x, y = (
        rng.normal(size=40)[teacher],
        rng.normal(size=40)[teacher] + rng.normal(0, 0.3, 240),
    )
    x[:3], y[:3] = x[:3] + 0.5, y[:3] + 1
    results = fit({"teacher": teacher, "x": x, "y": y}, "y ~ x", {"cluster": "teacher"})
    assert "between_groups" not in codes(results)


def test_a_trend_that_makes_much_of_a_link_is_a_warning_though_the_link_stays_clear():
    rng, (firm, year) = np.random.default_rng(0), np.divmod(np.arange(300), 15)
    x = year / 4 + rng.normal(size=300)
    table = pd.DataFrame({"firm": firm, "year": year, "x": x, "y": x + year / 3 + rng.normal(size=300)})
    results = fit(table, "y ~ x", {"cluster": "firm"})
    found = finding(results, "shared_trend")
    assert (found.level, results.answer.status) == ("warning", "clear")
    assert found.statement.facts["after"] == pytest.approx(smf.ols("y ~ x + year", table).fit().params["x"])


def test_the_response_by_another_clock_is_neither_a_time_nor_a_control():
    rng = np.random.default_rng(0)
    x = rng.normal(size=2000)
    net = (5000 + 300 * x + rng.normal(0, 700, 2000)).round()
    table = {"x": x, "net": net, "time": net + rng.integers(0, 300, 2000)}
    results = fit(table, "net ~ x")
    assert (codes(results), results.answer.status) == (set(), "clear")
    assert not any(each.column == "time" for each in results.answer.retests)


@pytest.mark.parametrize("formula", ["price ~ x", "log(price) ~ x"])
def test_a_second_measure_of_the_response_is_not_tried_nor_is_its_logarithm(formula):
    x, own, first, second = np.random.default_rng(0).normal(size=(4, 200))
    worth = 5 + 0.1 * (2 * x + own)
    table = {"x": x, "price": np.exp(worth + 0.1 * first), "valued": np.exp(worth + 0.02 * second)}
    answer = fit(table | {"logged": np.log(table["valued"])}, formula).answer
    assert not any(each.column in ("valued", "logged") for each in answer.retests)


def test_an_analysis_that_takes_most_of_the_estimate_is_not_said_to_hold(tmp_path):
    rng = np.random.default_rng(0)
    level = np.repeat(rng.normal(size=60), 10)
    x = level + rng.normal(0, 0.5, 600)
    table = {"site": np.repeat(range(60), 10), "x": x, "y": x + 3 * level + rng.normal(0, 0.5, 600)}
    config = {"model": {"formula": "y ~ x", "cluster": "site"}}
    within = retest(regreport.run(config, pd.DataFrame(table), out=tmp_path, formats=["md"]), "site")
    page = (tmp_path / "report.md").read_text("utf-8")
    assert (within.halves, within.flips) == (True, False)
    assert "but that figure is not firm" in page and "Its direction held up, but not its size" in page
    assert "conclusion holds" not in page


def test_an_exposure_is_named_though_its_largest_rows_blow_up_the_robust_errors():
    def is_named(seed):
        rng, x = np.random.default_rng(seed), np.repeat(list("abcde"), 8)
        service = rng.lognormal(0, 0.6, 40) * np.where(x == "b", 20, 1)
        results = fit({"x": x, "y": rng.poisson(3 * service**0.8), "service": service}, "y ~ x")
        return results.answer.status != "clear" or "omitted_column" in codes(results, "warning", "note")

    assert all(map(is_named, range(10)))


def test_a_trend_is_tried_in_a_panel_whose_units_do_not_widen_the_interval():
    rng, (firm, year) = np.random.default_rng(0), np.divmod(np.arange(90), 15)
    x, y = year + rng.normal(size=90), year + 4 * rng.normal(size=6)[firm] + rng.normal(size=90)
    results = fit({"firm": firm, "year": 2000 + year, "x": x, "y": y}, "y ~ x")
    assert "shared_trend" in codes(results)


def test_a_link_that_a_few_large_values_hide_gets_logarithms():
    rng = np.random.default_rng(0)
    x = rng.lognormal(0, 1.3, 100)
    y = x**-0.5 * rng.lognormal(0, 0.8, 100)
    results = fit({"x": x, "y": y}, "y ~ x")
    found = finding(results, "curvature")
    assert results.answer.status != "unclear"
    assert (found.level, found.suggestion) == ("warning", "formula: log(y) ~ log(x)")
    assert found.statement.facts["after"] == pytest.approx(np.corrcoef(np.log([x, y]))[0, 1] ** 2)


@pytest.mark.parametrize(
    ("name", "is_named"),
    [("pain_day9", False), ("pain_day1", True), ("pre_pain", True), ("z", True), ("painb9", False)],
)
def test_a_later_measure_of_the_response_is_no_confounder_but_an_earlier_one_is(name, is_named):
    x, own, error = np.random.default_rng(0).normal(size=(3, 200))
    table = {"x": x, name: 0.4 * x + own, "pain_day5": 0.4 * x + own + error / 2}
    assert ("omitted_column" in codes(fit(table, "pain_day5 ~ x"))) == is_named


def test_rows_that_stand_apart_only_on_their_own_scale_get_logarithms():
    rng = np.random.default_rng(3)
    x = np.append(rng.lognormal(0, 1, 50), [300, 900, 2000])
    y = x**0.75 * rng.lognormal(0, 0.3, 53)
    assert finding(fit({"x": x, "y": y}, "y ~ x"), "outlier_group").suggestion == "formula: log(y) ~ log(x)"


def test_one_gross_outlier_is_the_story_and_not_the_row_that_it_makes_pull():
    x = np.append(np.linspace(0, 10, 58), [20, 36])
    y = x + np.append(np.resize([0.3, -0.3], 58), [60, 0])
    found = [each for each in fit({"x": x, "y": y}, "y ~ x").findings if "row" in each.statement.facts]
    assert {each.statement.facts["row"].names for each in found} == {("59",)}


def test_a_trend_that_hides_a_link_makes_the_answer_fragile():
    rng, time = np.random.default_rng(0), np.arange(60)
    x = time / 10 + rng.normal(size=60)
    table = pd.DataFrame({"t": time, "x": x, "y": x - time * 0.133 + rng.normal(0, 0.5, 60)})
    results = fit(table, "y ~ x", CLASSICAL)
    found = finding(results, "shared_trend")
    assert (results.answer.significant, results.answer.status, found.level) == (False, "fragile", "warning")
    assert retest(results, "t").p_value == pytest.approx(as_suggested(table, found).answer.p_value)


def test_groups_that_hide_a_link_make_the_answer_fragile():
    rng, firm = np.random.default_rng(0), np.repeat(range(40), 8)
    level, own = rng.normal(size=40)[firm], rng.normal(size=320)
    table = pd.DataFrame({"firm": firm, "x": level + own, "y": own - 1.6 * level + rng.normal(0, 0.5, 320)})
    results = fit(table, "y ~ x", {"cluster": "firm"})
    found = finding(results, "between_groups")
    assert (results.answer.significant, results.answer.status) == (False, "fragile")
    assert results.answer.differs_most.estimate == pytest.approx(as_suggested(table, found).answer.estimate)


@pytest.mark.parametrize("seed", range(4))
def test_a_rare_yes_is_no_outlier(seed):
    rng = np.random.default_rng(seed)
    x = rng.normal(size=600)
    results = fit({"x": x, "y": (rng.random(600) < 0.015 * np.exp(0.7 * x)) * 1}, "y ~ x")
    unwanted = {"outlier", "outlier_group", "non_normal", "influential_row"}
    assert not unwanted & codes(results, "note", "warning", "serious")
    assert results.verdicts["normality"].status == "not_assessed"


def test_a_confounder_is_found_in_a_table_larger_than_the_excerpt():
    table = confounded(150_000)
    results = fit(table, "y ~ x")
    expected = smf.ols("y ~ x + age", table).fit().params["x"]
    assert codes(results) == {"omitted_column"}
    assert retest(results, "age").ci_low < expected < retest(results, "age").ci_high


def test_an_age_in_whole_years_is_a_column_left_out_and_not_a_grouping():
    table = confounded(800).assign(age=np.resize(np.arange(20, 60), 800))
    table = table.assign(
        x=table.x + table.age / 10, y=table.age / 4 + np.random.default_rng(1).normal(size=800)
    )
    assert codes(fit(table, "y ~ x")) == {"omitted_column"}


@pytest.mark.parametrize("name", ["time", "year", "date", "site_id", "latitude", "population", "note"])
@pytest.mark.parametrize("known", [0, 1, 2])
def test_an_unused_column_that_is_all_but_empty_changes_nothing(name, known):
    x, noise = np.random.default_rng(0).normal(size=(2, 60))
    table = {"x": x, "y": x + noise, "longitude": noise[::-1]}
    sparse = np.where(np.arange(60) < known, 2000 + np.arange(60), np.nan)
    plain, wider = fit(table, "y ~ x").answer, fit(table | {name: sparse}, "y ~ x").answer
    assert (wider.status, wider.ci_low) == (plain.status, plain.ci_low)


def test_a_trend_is_not_reversed_by_the_seasons_within_each_year():
    t = np.arange(360)
    y = 0.13 * t + 1e-4 * t**2 + 4 * np.sin(np.pi * t / 6) + np.random.default_rng(0).normal(0, 0.3, 360)
    results = fit({"year": 1990 + t // 12, "month": 1 + t % 12, "t": t, "y": y}, "y ~ t")
    assert results.answer.status == "clear"
    assert codes(results).isdisjoint({"between_groups", "omitted_column"})


def test_the_year_of_a_monthly_series_is_its_trend_and_shares_none():
    t = np.arange(348)
    y = 0.1 * t + 3e-4 * t**2 + np.random.default_rng(0).normal(0, 0.2, 348).cumsum()
    results = fit({"year": 1988 + t // 12, "t": t, "y": y}, "y ~ year")
    assert results.answer.status != "unreliable"
    assert "shared_trend" not in codes(results)
