"""Which comparison is the answer, and what it rests on."""

import unicodedata

import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf
from support import column, fit, survey

from regreport import Refusal

TABLE = survey(200).assign(d=lambda table: (table.z > 5).astype(int))


def results_of(formula, focus=None, table=TABLE, model=None, **settings):
    return fit(table, formula, {"focus": focus, "covariance": "classical", **(model or {})}, **settings)


def answer_to(formula, focus=None, table=TABLE, model=None, **settings):
    return results_of(formula, focus, table, model, **settings).answer


def criterion(text):
    return {"criteria": [{"name": "It", "require": text}]}


@pytest.mark.parametrize(
    ("formula", "focus", "variable", "kind"),
    [
        ("y ~ x + z", "Z", "z", "step"),
        ("y ~ log(x) * h", "log(x)", "x", "one_percent"),
        ("y ~ x + C(d)", "C(d)", "d", "level"),
        ("y ~ x + h", "h[yes]", "h", "level"),
        ("y ~ x + I(x**2)", "x", "x", "local"),
        ("y ~ x + I(x**2)", "I(x^2)", "I(x**2)", "term"),
        ("y ~ h * d", "d : h", "h:d", "difference_in_differences"),
        ("y ~ x * h", "x:h", "x:h", "interaction"),
        ("y ~ x + z + I(x * z)", "I(x*z)", "I(x * z)", "interaction"),
        ("y ~ I(x / w) + z", "x / w", "I(x / w)", "step"),
        ("y ~ log(x / w) + z", "x", "I(x / w)", "one_percent"),
        ("y ~ x + w + I(x / w)", "I(x / w)", "I(x / w)", "term"),
        ("y ~ I(z > 5) + x", "z", "I(z > 5)", "level"),
        ("y ~ x + I(x > 5)", "I(x > 5)", "I(x > 5)[True]", "term"),
        ("y ~ max(0, 6 - x)", "x", "x", "segment"),
    ],
)
def test_a_focus_can_be_written_in_any_usual_way(formula, focus, variable, kind):
    answer = answer_to(formula, focus)
    assert (answer.variable, answer.kind, answer.chosen_by) == (variable, kind, "focus")


@pytest.mark.parametrize(
    ("focus", "message"),
    [
        ("xx", "no predictor or term 'xx'. Did you mean 'x'"),
        ("y", "is the response"),
        ("x:g", "no predictor or term 'x:g'"),
        ("Intercept", "no predictor or term"),
        (["x", "X"], "in the focus twice"),
    ],
)
def test_a_focus_that_the_model_lacks_is_refused(focus, message):
    with pytest.raises(Refusal, match=f"model.focus.*{message}"):
        results_of("y ~ x + g", focus)


def test_without_a_focus_a_criterion_leads_then_a_hypothesis_then_the_strongest():
    formula, hypothesis = "y ~ z + g + x", {"hypotheses": ['coef("z") = 1']}
    criteria = [
        {"name": "Fit", "require": 'r_squared > 0 and coef("Intercept") > 0'},
        {"name": "Gap", "require": 'effect("g[c]") < 9'},
    ]
    named = answer_to(formula, model=hypothesis, criteria=criteria)
    assert (named.variable, named.level, named.chosen_by, named.adjustment) == ("g", "c", "criterion", None)
    assert answer_to(formula, model=hypothesis).variable == "z"
    strongest = answer_to("y ~ z + h + x")
    assert (strongest.variable, strongest.chosen_by, strongest.candidates) == ("x", "strongest", 3)
    assert answer_to("y ~ x + I(x**2)").chosen_by == "only_predictor"


def test_a_list_gives_further_answers_and_the_rest_are_ranked():
    results = results_of("y ~ w + z + g + x + h", ["h", "w"])
    assert (results.answer.variable, column(results.further_answers, "variable")) == ("h", ["w"])
    assert sorted(column(results.other_differences, "variable")) == ["g", "g", "x", "z"]
    assert column(results.other_differences, "p_value") == sorted(
        column(results.other_differences, "p_value")
    )


def test_the_strongest_of_much_noise_is_no_answer():
    rng = np.random.default_rng(7)
    noise = pd.DataFrame(rng.normal(size=(60, 21)), columns=["y", *(f"x{i}" for i in range(20))])
    answer = answer_to("y ~ .", table=noise)
    assert answer.p_value < 0.05 < answer.holm_p_value == pytest.approx(min(1, 20 * answer.p_value))
    assert answer.status == "unclear"
    assert column(answer.reservations, "kind") == ["model_may_be_chance", "r_squared_flattered"]


def test_a_difference_in_differences_comes_from_four_means_however_it_is_coded():
    means = TABLE.groupby(["h", "d"]).y.mean().to_numpy()
    table = TABLE.assign(year=1978 + 3 * TABLE.d, both=TABLE.d * (TABLE.h == "yes"))
    for formula, focus in [("y ~ h * d", "h:d"), ("y ~ h * year", "h:year"), ("y ~ h + d + both", "both")]:
        answer = answer_to(formula, focus, table)
        assert answer.kind == "difference_in_differences"
        assert answer.estimate == pytest.approx(means[3] - means[2] - (means[1] - means[0]))
        assert sorted(column(answer.means, "adjusted")) == pytest.approx(sorted(means))


def test_the_average_difference_and_group_means_come_from_predicting_every_row_twice():
    formula = "log(y) ~ h * (x + g) + z + I(z**2)"
    reference = smf.ols(formula.replace("log", "np.log"), TABLE).fit()
    no, yes = (np.exp(reference.predict(TABLE.assign(h=level)).mean()) for level in ("no", "yes"))
    answer = answer_to(formula, "h")
    assert (answer.scale, answer.estimate) == ("percent", pytest.approx(100 * (yes / no - 1)))
    assert column(answer.means, "adjusted") == pytest.approx([no, yes])
    assert np.dot(answer.weights, column(results_of(formula).coefficients, "estimate")) == pytest.approx(
        np.log(yes / no)
    )
    raw = np.log(TABLE.y).groupby(TABLE.h).mean()
    assert answer.unadjusted.estimate == pytest.approx(100 * np.expm1(raw["yes"] - raw["no"]))


def test_absorbed_effects_give_the_answer_of_their_dummies():
    absorbed, dummies = answer_to("y ~ h * x | firm", "h"), answer_to("y ~ h * x + C(firm)", "h")
    assert absorbed.estimate == pytest.approx(dummies.estimate)
    assert absorbed.unadjusted.estimate == pytest.approx(dummies.unadjusted.estimate)
    assert column(absorbed.means, "adjusted") == pytest.approx(column(dummies.means, "adjusted"))
    assert absorbed.adjusted_for == dummies.adjusted_for == ["x", "firm"]


def test_effect_in_a_criterion_is_the_answer_where_it_has_one_value_for_each_level():
    results = results_of("y ~ x * g", **criterion('effect_low("x") > 0'))
    by_level = [effect.estimate for effect in results.effects if effect.variable == "x"]
    assert results.answer.estimate == pytest.approx(np.dot(by_level, TABLE.g.value_counts(True).sort_index()))
    assert results.criteria[0].value == results.answer.ci_low
    with pytest.raises(Refusal, match=r"Name one, such as 'g\[b\]'"):
        results_of("y ~ x * g", **criterion('effect("g") > 0'))


def test_the_slopes_of_a_broken_line_are_averaged_by_their_rows():
    results = results_of("y ~ x + max(0, x - 4)")
    _, slope, change = column(results.coefficients, "estimate")
    assert results.answer.estimate == pytest.approx(slope + change * (TABLE.x >= 4).mean())


def test_a_ratio_is_one_quantity():
    results = results_of("y ~ I(x / w) + z")
    assert column(results.effects, "variable") == ["I(x / w)", "z"]
    assert results.effects[0].estimate == pytest.approx(results.coefficients[1].estimate)
    with pytest.raises(Refusal, match=r"part of 'I\(x / w\)'"):
        results_of("y ~ I(x / w)", **criterion('effect("w") > 0'))


@pytest.mark.parametrize(
    ("stored", "written"),
    [
        ({"s": lambda t: t.x**2}, "I(x**2)"),
        ({"s": lambda t: (t.x**2 / 100).astype("float32")}, "I(x**2)"),
        ({"s": lambda t: (t.x**2).round(2)}, "I(x**2)"),
        ({"s": lambda t: (t.x - t.x.mean()) ** 2}, "I(x**2)"),
        ({"s": lambda t: t.x * t.z}, "x:z"),
        ({"s": lambda t: (t.x - 5) * (t.z - 4)}, "x:z"),
        ({"s": lambda t: t.x * (t.h == "yes")}, "x:h"),
        ({"s": lambda t: t.x * (t.h == "no")}, "x:h"),
        ({"s": lambda t: t.x**2, "c": lambda t: t.x**3}, "I(x**2) + I(x**3)"),
    ],
)
def test_a_stored_square_or_product_moves_with_its_parts(stored, written):
    results = results_of(f"y ~ {' + '.join(stored)} + x + z + h", "x", TABLE.assign(**stored))
    expected = answer_to(f"y ~ x + z + h + {written}", "x")
    assert sorted(column(results.composites, "column")) == sorted(stored)
    assert [results.answer.estimate, results.answer.ci_low] == pytest.approx(
        [expected.estimate, expected.ci_low], rel=1e-3
    )


@pytest.mark.parametrize("seed", range(5))
def test_columns_that_only_resemble_a_product_are_left_alone(seed):
    rng = np.random.default_rng(seed)
    table = TABLE.assign(
        steady=1000 + rng.normal(size=200) / 10,
        twin=TABLE.x + rng.normal(size=200) / 1000,
        rough=TABLE.x**2 * rng.normal(1, 0.02, 200),
        dose=TABLE.firm % 3,
        top=TABLE.firm % 3 == 2,
    ).astype({"top": int})
    assert results_of("y ~ x + steady + twin + rough + dose + top + d", table=table).composites == []


def test_nothing_that_rests_on_one_row_is_offered():
    table = TABLE.assign(g=["z", *TABLE.g[1:]], y=[900, *TABLE.y[1:]], once=[7.5] + [2] * 199)
    results = results_of("y ~ g + x", "g", table)
    assert "z" not in (results.answer.level, results.answer.reference)
    assert "z" not in column(results_of("y ~ g + x", "x", table).other_differences, "level")
    assert answer_to("y ~ once + x", table=table).variable == "x"
    results = results_of("y ~ once + x", ["once", "x"], table)
    assert (results.answer, column(results.unanswered, "reason")) == (None, ["single_row"])


@pytest.mark.parametrize(
    ("formula", "focus", "reason"),
    [("y ~ 1", None, "no_predictors"), ("y ~ x + twice", "x", "not_separable")],
)
def test_a_question_that_the_data_cannot_answer_says_why(formula, focus, reason):
    results = results_of(formula, focus, TABLE.assign(twice=2 * TABLE.x))
    assert (results.answer, column(results.unanswered, "reason")) == (None, [reason])


@pytest.mark.parametrize(
    ("days", "period", "step"), [(10, "day", 1), (400, "month", 30.4375), (2000, "year", 365.25)]
)
def test_a_trend_is_per_day_in_the_results_and_per_period_in_a_sentence(days, period, step):
    dates = pd.Timestamp("2020-01-01") + pd.to_timedelta(TABLE.t * days // 200, unit="D")
    results = results_of("y ~ day", table=TABLE.assign(day=dates))
    answer, slope = results.answer, results.coefficients[1].estimate
    assert (answer.period, answer.estimate) == (period, pytest.approx(slope))
    assert answer.per_step.estimate == pytest.approx(slope * step)


@pytest.mark.parametrize(
    ("no", "yes"),
    [("no", "yes"), ("FALSE", "TRUE"), (False, True), ("아니오", "예"), ("없음", "있음"), ("X", "O")],
)
def test_a_yes_no_response_is_a_share(no, yes):
    is_yes = TABLE.y > TABLE.y.median()
    results = results_of("hired ~ d", table=TABLE.assign(hired=is_yes.map({False: no, True: yes})))
    shares = is_yes.groupby(TABLE.d).mean()
    assert results.answer.estimate == pytest.approx(shares[1] - shares[0])
    assert column(results.answer.means, "adjusted") == pytest.approx(shares.tolist())
    assert results.model.response.name == "hired"
    assert results.model.response.event.casefold() in (str(yes).casefold(), "1")


def test_the_reference_of_a_yes_no_response_is_its_no():
    assert results_of("h ~ x", variables={"h": {"reference": "yes"}}).model.response.event == "no"
    with pytest.raises(Refusal, match=r'write I\(g == "a"\)'):
        results_of("g ~ x")


@pytest.mark.parametrize("written", [unicodedata.normalize("NFD", "면적m2"), "면적㎡", "면적\u200bＭ２"])
def test_a_name_is_found_in_any_unicode_form(written):
    table = TABLE.rename(columns={"x": "면적m2"})
    slope = smf.ols("y ~ x + z", TABLE).fit().params["x"]
    results = results_of("y ~ 면적m2 + z", written, table, **criterion(f'coef("{written}") > 0'))
    assert results.answer.estimate == pytest.approx(slope)
    assert results.criteria[0].value == pytest.approx(slope)


def test_a_colon_in_a_label_does_not_make_it_a_level_without_rows():
    table = TABLE.assign(slot=TABLE.g.map({"a": "at 09:00", "b": "at 10:00", "c": "at 11:00"}))

    def coefficient(name):
        settings = {"data": {"where": "slot != 'at 11:00'"}, **criterion(f'coef("{name}") > 0')}
        return results_of("y ~ slot", table=table, **settings).criteria[0].value

    means = TABLE.groupby("g").y.mean()
    assert coefficient("Slot[at 10:00]") == pytest.approx(means["b"] - means["a"])
    assert coefficient("slot[at 11:00]") is None
    with pytest.raises(Refusal, match="no coefficient"):
        coefficient("slot[at 12:00]")
