"""Criteria, hypotheses, predictions, calibration and changes."""

import numpy as np
import pandas as pd
import pytest
from support import DELIVERY, ROOT, changes_since, codes, column, fit, survey

from regreport import Refusal

pytestmark = pytest.mark.quick

TABLE = survey()
STANDARDS = pd.read_csv(ROOT / "configs/data/calibration.csv")


def judged(require, table=DELIVERY, formula="time ~ distance"):
    return fit(table, formula, criteria=[{"name": "Rule", "require": require}]).criteria[0]


@pytest.mark.parametrize(
    ("require", "value", "passed"),
    [
        ("r_squared >= 0.95", 18147.6 / 19064, True),
        ('0.8 <= coef("distance") <= 1.25', 0.426, False),
        ("abs(coef(distance) - 0.4) < 0.03 and n = 5", 0.026, True),
        ("rows.used / rows.read > 0.9", 1, True),
        ("checks.durbin_watson.statistic > 1", None, False),
        ("not checks.lack_of_fit.p_value < 0.05", None, False),
        ("calibration.loq < 1 or n > 1", None, False),
    ],
)
def test_criteria(require, value, passed):
    criterion = judged(require)
    assert (criterion.value, criterion.passed) == (pytest.approx(value), passed)


def test_a_criterion_can_name_the_summarys_effect_and_any_spelling_of_a_coefficient():
    formula = "log(y) ~ h * x + I(x**2)"
    centred = fit(TABLE, "log(y) ~ h * center(x) + I(x**2)").coefficients[1]
    assert judged('effect_high("h[yes]") < 5', TABLE, formula).value == pytest.approx(
        100 * np.expm1(centred.ci_high)
    )
    expected = sum(column(fit(TABLE, formula).coefficients, "estimate")[3:])
    assert judged('coef("I(x ^ 2)") + coef("x:h[yes]") > 0', TABLE, formula).value == pytest.approx(expected)


@pytest.mark.parametrize("response", ["y", "log(y)"])
@pytest.mark.parametrize("scale", [1e-2, 1e5])
def test_an_effect_in_a_criterion_is_per_unit_whatever_step_the_summary_takes(response, scale):
    table, formula = TABLE.assign(x=TABLE.x * scale), f"{response} ~ x"
    results = fit(table, formula)
    low = results.coefficients[1].ci_low
    assert results.effects[0].step != 1
    assert judged('effect_low("x") > 0', table, formula).value == pytest.approx(
        low if response == "y" else 100 * np.expm1(low)
    )


@pytest.mark.parametrize("quantity", ['coef("g[c]")', 'coef("x:g[c]")', 'effect("g[c]")', 'effect("z")'])
def test_what_these_rows_cannot_estimate_fails_its_criterion(quantity):
    criteria = [{"name": "Rule", "require": f"{quantity} < 99"}]
    table = TABLE.assign(w=2 * TABLE.z)
    (found,) = fit(table, "y ~ g * x + z + w", data={"where": 'g != "c"'}, criteria=criteria).criteria
    assert (found.value, found.passed) == (None, False)


@pytest.mark.parametrize(
    ("require", "message"),
    [
        ("r_sqared > 0.5", "Did you mean 'r_squared'"),
        ('coef("distanse") > 0', "Did you mean 'distance'"),
        ("checks.reset > 0", "not a number"),
        ("changes.rows_used.0 > 3", "no 'changes.rows_used.0'"),
        ("1 > 0", "could never change"),
    ],
)
def test_a_mistyped_criterion_is_refused_not_failed(require, message):
    with pytest.raises(Refusal, match=message):
        judged(require)


@pytest.mark.parametrize(
    ("hypothesis", "message"),
    [
        ('coef("x") / coef("z") = 2', "Only sums"),
        ('coef("x") > 0', "equations"),
        ('coef("x") = effect("z")', "cannot be tested"),
        ('coef("x") = 1 and 2 * coef("x") = 2', "something new"),
    ],
)
def test_hypotheses_that_cannot_be_tested(hypothesis, message):
    with pytest.raises(Refusal, match=message):
        fit(TABLE, "y ~ x + z", {"hypotheses": [hypothesis]})


def test_new_rows_are_scaled_with_the_fitted_rows_constants():
    predict = {"rows": [{"x": 3, "g": "B"}]}
    plain, scaled = (fit(TABLE, f"y ~ {x} * g", predict=predict).predictions[0] for x in ("x", "scale(x)"))
    assert (scaled.estimate, scaled.pi_high) == pytest.approx((plain.estimate, plain.pi_high))


def test_a_row_to_predict_reaches_its_own_group_or_is_refused():
    table = TABLE.assign(g=TABLE.g.map({"a": "AA", "b": "Aa", "c": "north"}))

    def predicted(written, group):
        settings = {"variables": {"g": {"match_case": True}}, "by": "g", "group": group}
        return len(fit(table, "y ~ x", predict={"rows": [{"x": 3, "g": written}]}, **settings).predictions)

    assert [predicted("AA", "AA"), predicted("AA", "Aa"), predicted("ｎorth", "north")] == [1, 0, 1]
    with pytest.raises(Refusal, match="no group 'North'"):
        predicted("North", "north")
    with pytest.raises(Refusal, match=r"row 1: the data has no group 'nort'.*'north'"):
        predicted("nort", "north")


def test_a_row_to_predict_may_hold_a_boolean():
    results = fit(TABLE.assign(late=TABLE.z > 5), "y ~ late", predict={"rows": [{"late": True}]})
    assert results.predictions[0].estimate == pytest.approx(TABLE.y[TABLE.z > 5].mean())


def test_extrapolation_includes_unseen_combinations():
    rows = [{"x": 5, "z": 5.2}, {"x": 11, "z": 5}, {"x": 2, "z": 9}]
    found = fit(TABLE.assign(z=TABLE.x + TABLE.w / 9), "y ~ x + z", predict={"rows": rows}).predictions
    assert [(row.extrapolates, row.outside) for row in found] == [(False, []), (True, ["x"]), (True, [])]


def test_a_files_dates_are_written_back_in_their_rows(tmp_path):
    days = ["2026-03-01", None, "2026-01-05", "2026-03-01"]
    pd.DataFrame({"day": days, "x": 1}).to_csv(tmp_path / "new.csv", index=False)
    table = TABLE.assign(day=pd.date_range("2026-01-01", periods=len(TABLE)))
    results = fit(table, "y ~ day + x", predict={"path": tmp_path / "new.csv"})
    assert results.prediction_columns.columns["day"] == days


def test_a_file_with_outcomes_is_scored_on_the_original_scale(tmp_path):
    new = survey(50, seed=2)
    new.loc[0, "x"], new.loc[1, "y"] = np.nan, np.nan
    new.to_csv(tmp_path / "new.csv", index=False)
    results = fit(TABLE, "log(y) ~ x", predict={"path": tmp_path / "new.csv"})
    medians = np.exp(np.polyval(np.polyfit(TABLE.x, np.log(TABLE.y), 1), new.x))
    written, found, errors = results.prediction_columns.columns, results.predicted_file, (medians - new.y)[2:]
    assert written["original_median"] == pytest.approx(medians, nan_ok=True)
    assert (found.rows, found.incomplete, found.accuracy.n) == (50, 1, 48)
    rmse = np.sqrt((errors**2).mean())
    covered = new.y.between(written["original_pi_low"], written["original_pi_high"])[2:].mean()
    accuracy = found.accuracy
    assert (accuracy.rmse, accuracy.cv_rmse, accuracy.bias, accuracy.coverage) == pytest.approx(
        (rmse, rmse / new.y[2:].mean(), errors.mean(), covered)
    )


@pytest.mark.parametrize("weights", [None, "1 / conc**2"])
def test_unknowns_follow_the_textbook_formula(weights):
    calibration = {"unknowns": [{"name": "A", "signal": [18_400, 18_000]}]}
    results = fit(
        STANDARDS, "area ~ conc", {"weights": weights, "covariance": "classical"}, calibration=calibration
    )
    x, y = STANDARDS.conc, STANDARDS.area
    w = 1 / x**2 if weights else np.ones(len(x))
    (slope, intercept), covariance = np.polyfit(x, y, 1, w=np.sqrt(w), cov=True)
    amount, mean = (18_200 - intercept) / slope, np.average(x, weights=w)
    s = np.sqrt(np.sum(w * (y - intercept - slope * x) ** 2) / (len(x) - 2))
    own = (amount**2 if weights else 1) / 2
    error = s / slope * np.sqrt(own + 1 / w.sum() + (amount - mean) ** 2 / np.sum(w * (x - mean) ** 2))
    found = results.calibration
    assert (found.unknowns[0].estimate, found.unknowns[0].std_error) == pytest.approx((amount, error))
    assert (found.lod, found.loq) == pytest.approx(np.array([3.3, 10]) * np.sqrt(covariance[1, 1]) / slope)
    assert column(found.standards, "percent_error") == pytest.approx(100 * ((y - intercept) / slope / x - 1))


def test_a_high_r_squared_does_not_hide_a_bad_lowest_standard():
    table = {"conc": [1, 5, 20, 50, 100, 250], "area": [0.87, 5.1, 20.3, 50.4, 100.2, 249.9]}
    results = fit(table, "area ~ conc", calibration={"unknowns": [{"name": "High", "signal": 400}]})
    assert results.fit.r_squared > 0.999
    assert results.calibration.max_abs_percent_error > 25
    assert (results.findings[0].code, results.findings[0].level) == ("calibration_error", "serious")
    assert results.calibration.unknowns[0].status == "above_range"
    assert "unknown_out_of_range" in codes(results)


def test_calibration_needs_a_straight_line():
    with pytest.raises(Refusal, match="straight line"):
        fit(STANDARDS, "area ~ conc + I(conc**2)", calibration={})


def test_changes_name_what_moved_and_what_flipped():
    criteria = [{"name": "Fit", "require": "r_squared > 0.9"}]
    old = fit(DELIVERY, "time ~ distance", criteria=criteria)
    revised = DELIVERY | {"time": [28, 56, 76, 142, 60]}
    changes = changes_since(old, revised, "time ~ distance", {"confidence": 0.9}, criteria=criteria)
    assert (changes.data_changed, changes.config_changed, changes.software_changed) == (
        True,
        ["model.confidence"],
        {},
    )
    moved = changes.coefficients[1]
    assert (moved.change, moved.in_std_errors) == pytest.approx(
        (-0.276, -0.276 / old.coefficients[1].std_error)
    )
    assert [(c.name, c.old, c.new) for c in changes.conclusions] == [("distance", "positive", "unclear")]
    assert [(c.name, c.old, c.new) for c in changes.criteria] == [("Fit", True, False)]


def test_coefficients_of_different_responses_are_not_subtracted():
    changes = changes_since(fit(DELIVERY, "time ~ distance"), DELIVERY, "log(time) ~ distance")
    assert (changes.same_response, column(changes.coefficients, "change")) == (False, [None, None])
