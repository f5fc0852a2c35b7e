import json
import re

import numpy as np
import pandas as pd
import pytest
from support import DELIVERY, codes, column, fit, survey, written

from regreport import Refusal

TABLE = survey(60)


def with_cell(name, row, value, table=TABLE):
    table = table.copy()
    table.loc[row, name] = value
    return table


def test_each_row_is_counted_once_under_its_first_reason():
    table = TABLE.assign(name=[f"p{row}" for row in range(60)], z=1.0, firm=TABLE.firm * 1.0)
    table.loc[[0, 1], "z"], table.loc[2, "z"] = -1, np.nan
    table.loc[[1, 2, 3], "y"], table.loc[[3, 4], "x"], table.loc[5, "firm"] = np.nan, np.nan, np.nan
    table.loc[[5, 6], "w"], table.loc[7:, "t"] = 0, np.nan
    data = {"id": "name", "where": "z > 0", "exclude": [{"id": "p0", "reason": "Fault"}]}
    results = fit(
        table,
        "y ~ x",
        {"weights": "w", "covariance": "cluster", "cluster": "firm"},
        data=data,
        report={"row_details": True},
    )
    assert [(d.reason, d.column, d.count) for d in results.rows.dropped] == [
        ("excluded", None, 1),
        ("where", None, 1),
        ("where_undecided", "z", 1),
        ("missing", "y", 1),
        ("missing", "x", 1),
        ("missing", "firm", 1),
        ("zero_weight", "w", 1),
    ]
    assert (results.rows.read, results.rows.used, results.fit.n) == (60, 53, 53)
    assert set(column(results.influence.rows, "name")) <= set(table.name[7:])


def test_a_large_loss_is_a_warning_and_the_lost_rows_are_described():
    results = fit(TABLE.assign(y=TABLE.y.where(TABLE.x < 7)), "y ~ x")
    (contrast,) = results.rows.lost_contrasts
    assert "missing_rows" in codes(results)
    assert (contrast.kept, contrast.lost) == pytest.approx(TABLE.x.groupby(TABLE.x >= 7).mean().tolist())


def test_compared_models_share_their_rows():
    compare = {"More": "y ~ x + z", "Logged": "log(y) ~ x", "Other": "y ~ w", "Same": "y ~ I(2 * x)"}
    results = fit(with_cell("z", 0, np.nan), "y ~ x", {"compare": compare})
    more, logged, other, same = results.comparison
    alone = fit(TABLE[1:], "y ~ x + z")
    assert column(results.comparison, "relation") == ["larger", "other_response", "not_nested", "equivalent"]
    assert (results.fit.n, more.aic) == (59, pytest.approx(alone.fit.aic))
    assert more.f_statistic == pytest.approx(alone.coefficients[2].t ** 2)
    assert (logged.aic, logged.r_squared, other.f_statistic, same.f_statistic) == (None,) * 4


def test_a_bad_cell_in_a_row_that_is_left_out_does_no_harm():
    table = with_cell("x", 0, "<0.5", TABLE.astype({"x": str})).assign(name=range(60))
    assert (
        fit(table, "y ~ x", data={"id": "name", "exclude": [{"id": 0, "reason": "Below limit"}]}).fit.n == 59
    )
    with pytest.raises(Refusal, match=r"'<0\.5' in column 'x'"):
        fit(table, "y ~ x")


def test_rows_are_excluded_by_number_without_an_id():
    results = fit(TABLE, "y ~ x", data={"exclude": [{"id": row, "reason": "Fault"} for row in (1, 60)]})
    assert results.fit.ss_total == pytest.approx(57 * TABLE.y[1:-1].var())


def test_an_excluded_row_does_not_move_the_scale_of_a_condition():
    table = survey(40)
    kept = table[1:][((table.z[1:] - table.z[1:].mean()) / table.z[1:].std()).abs() < 1]
    table.loc[0, "z"] = 9_999
    data = {"where": "abs(scale(z)) < 1", "exclude": [{"id": 1, "reason": "Typing error"}]}
    assert fit(table, "y ~ x", data=data).fit.n == len(kept) < 39


def test_a_list_of_choices_leaves_missing_values_undecided():
    table = survey().assign(g=lambda t: t.g.mask(t.t < 9), firm=lambda t: t.firm.mask(t.t > 99))
    results = fit(table, "y ~ x", data={"where": "g not in ['A', 'z'] and firm not in [1, 2, 3]"})
    known = table.dropna()
    assert results.fit.n == sum((known.g != "a") & ~known.firm.isin([1, 2, 3]))


def test_a_label_in_another_case_is_another_label_if_the_config_says_so():
    def strictly(**settings):
        return fit(survey(), "y ~ x + g", variables={"g": {"match_case": True}}, **settings)

    for condition in ("g != 'B'", "g not in ['B']"):
        results = strictly(data={"where": condition})
        assert (results.fit.n, "unmatched_label" in codes(results, "note")) == (120, True)
    with pytest.raises(Refusal, match="no 'B' in 'g'"):
        strictly(predict={"rows": [{"x": 1, "g": "B"}]})
    with pytest.raises(Refusal, match=r"no coefficient 'g\[B\]'"):
        strictly(criteria=[{"name": "Rule", "require": 'coef("g[B]") > 0'}])
    with pytest.raises(Refusal, match="no level 'B'"):
        fit(survey(), "y ~ g", variables={"g": {"match_case": True, "reference": "B"}})


def test_a_group_names_no_level_that_only_other_groups_have():
    def lost(**settings):
        table = survey().assign(team=lambda table: table.h + "-" + table.g)
        results = fit(table, "y ~ x + team", by="h", group="yes", **settings)
        return [(f.level, f.statement.facts["levels"]) for f in results.findings if f.code == "unused_levels"]

    assert lost() == []
    assert lost(data={"where": "g != 'c'"}) == [("note", ("yes-c",))]
    assert lost(variables={"team": {"reference": "no-b"}}) == [("warning", ("(withheld)",))]


def test_a_misspelt_label_in_where_is_pointed_out():
    assert "unmatched_label" in codes(fit(TABLE, "y ~ x", data={"where": 'g != "tset"'}), "note")


HAC = {"model": {"covariance": "HAC"}, "data": {"order_by": "t"}}


@pytest.mark.parametrize(
    ("table", "formula", "options", "message"),
    [
        (with_cell("x", 4, 0), "y ~ log(x)", {}, r"row 5: log\(x\) is undefined where x is 0\. Correct"),
        (with_cell("x", 4, -1), "y ~ sqrt(x)", {}, "x is -1"),
        (with_cell("x", 4, 0), "I(y / x) ~ z", {}, "x is 0"),
        (with_cell("x", 4, np.inf), "y ~ x", {}, "row 5: column 'x' is infinite"),
        (with_cell("w", 4, -2), "y ~ x", {"model": {"weights": "w"}}, r"row 5.*negative \(-2\)"),
        (with_cell("x", 4, 1e200), "y ~ x", {}, "1e100"),
        (with_cell("y", 4, 1e204), "log(y) ~ x", {}, "row 5: column 'y' is beyond 1e100"),
        (TABLE.assign(y=7.3), "y ~ x", {}, "y is 7.3 in all 60 rows"),
        (TABLE[:3], "y ~ x + z", {}, "3 can be used.*at least 4"),
        (TABLE[:1], "y ~ x", {}, "Too few rows"),
        (TABLE.assign(x=np.nan), "y ~ x", {}, "60 with no value in 'x'"),
        (
            TABLE.assign(firm=1),
            "y ~ x",
            {"model": {"covariance": "cluster", "cluster": "firm"}},
            "one cluster",
        ),
        (with_cell("g", 4, "d"), "y ~ g", {"model": {"covariance": "HC2"}}, "leverage 1.*Rows: 5"),
        (with_cell("t", [0, 1], 99), "y ~ x", HAC, "Rows 1 and 2 are tied at t = 99,"),
        (TABLE.assign(t=["Jan", "Mar", "Q"] * 20), "y ~ x", HAC, "which comes first"),
        (TABLE.assign(name=[f"p{row}" for row in range(60)]), "y ~ name", {}, "identifier"),
        (TABLE, "y ~ x", {"data": {"exclude": [{"id": 61, "reason": "x"}]}}, "'61' is not the number"),
        (TABLE, "y ~ g", {"variables": {"g": {"reference": "d"}}}, "no level 'd'"),
        (TABLE, "y ~ g", {"predict": {"rows": [{"g": "d"}]}}, "no 'd' in 'g'"),
        (TABLE, "y ~ g + x", {"predict": {"rows": [{"g": "a"}]}}, "needs a value for x"),
        (
            TABLE[(TABLE.g != "c") | (TABLE.h == "no")],
            "y ~ g * h",
            {"predict": {"rows": [{"g": "c", "h": "yes"}]}},
            "no such combination",
        ),
    ],
)
def test_refusals_name_their_cause(table, formula, options, message):
    with pytest.raises(Refusal, match=message):
        fit(table, formula, **options)


@pytest.mark.parametrize("rows", [60, 30_000])
def test_aliased_columns_go_in_formula_order(rows):
    table = survey(rows).round(2)
    table = table.assign(
        total=(table.x + table.z).round(2), same=4.2, none=0, **pd.get_dummies(table.g, dtype=int)
    )
    results = fit(table, "y ~ x + z + total + same + none + a + b + c + w")
    assert results.aliased == ["total", "same", "none", "c"]
    expected = column(fit(table, "y ~ x + z + a + b + w").coefficients, "t")
    assert column(results.coefficients, "t") == pytest.approx(expected, rel=1e-10)


def test_more_columns_than_rows_are_fitted_only_if_aliasing_leaves_room():
    table = TABLE[:4].eval("a = 2 * x").eval("b = x + z")
    assert fit(table, "y ~ x + z + a + b").fit.df_resid == 1
    with pytest.raises(Refusal, match="Too few rows: 4"):
        fit(table, "y ~ x + z + a + w")


def test_levels_are_settled_after_the_rows():
    results = fit(TABLE, "y ~ g + h", data={"where": 'g != "a" and h == "no"'})
    assert (column(results.coefficients, "name"), results.aliased) == (["Intercept", "g[c]"], ["h"])
    assert {"unused_levels", "aliased"} <= set(column(results.findings, "code"))


@pytest.mark.parametrize("rows", [16, 80_000])
def test_a_perfect_fit_keeps_estimates_and_drops_inference(rows):
    table = survey(rows).round(1)
    results = fit(table.assign(y=(32 + 1.8 * table.x).round(2)), "y ~ x + z", {"covariance": "HC3"})
    assert column(results.coefficients, "estimate") == [pytest.approx(32), pytest.approx(1.8), 0]
    assert {c.p_value for c in results.coefficients} == {results.fit.f_statistic, results.fit.aic} == {None}
    assert all(check.not_assessed for check in results.checks.values())
    assert codes(results) == {"perfect_fit"}


def test_large_coefficients_that_cancel_do_not_make_a_fit_perfect():
    year = 2020 + np.arange(60) / 12
    y = 0.1 * (year - 2022.5) ** 4 + TABLE.z / 40
    formula = "y ~ x + I(x**2) + I(x**3) + I(x**4) + I(x**5)"
    far, near = (fit({"x": x, "y": y}, formula).fit for x in (year, year - 2022.5))
    assert far.f_statistic == pytest.approx(near.f_statistic)


CANCELLING = pd.DataFrame(
    {
        "y": TABLE.y,
        "profit": TABLE.x.round(2),
        "sales": (1e6 * TABLE.w).round(2),
        "cost": ((1e6 * TABLE.w).round(2) - TABLE.x.round(2)).round(2),
        "celsius": (20 + TABLE.z / 9).round(2),
        "kelvin": ((20 + TABLE.z / 9).round(2) + 273.15).round(2),
        "clock": pd.date_range("2026-01-01", periods=60, freq="7min"),
        "minutes": 7 * np.arange(60),
        "balance": 1.000001 ** (7 * np.arange(60)),
    }
)


@pytest.mark.parametrize(
    ("plain", "derived"),
    [
        ("profit", "I(sales - cost)"),
        ("scale(celsius)", "scale(kelvin)"),
        ("minutes", "clock"),
        ("minutes", "log(balance)"),
    ],
)
def test_rounding_that_an_expression_magnifies_is_not_fitted(plain, derived):
    assert fit(CANCELLING, f"y ~ {plain} + {derived}").aliased == [derived]
    assert fit(CANCELLING, f"{derived} ~ {plain}").model.perfect


def test_a_very_good_fit_is_not_a_perfect_one():
    assert fit(TABLE.assign(y=TABLE.x + 1e-11 * TABLE.z), "y ~ x").fit.f_statistic > 1e20


def test_few_clusters():
    model = {"covariance": "cluster", "cluster": "g"}
    results = fit(TABLE, "y ~ x + z + w", model)
    assert "few_clusters" in codes(results)
    assert (results.model.df_inference, results.fit.df_resid, results.fit.f_statistic) == (2, 56, None)
    assert column(fit(TABLE, "y ~ g", model).coefficients, "std_error") == [None] * 3


def test_gaps_in_the_order_are_noted_but_months_of_unequal_length_are_not():
    table = TABLE.assign(t=pd.date_range("2020-01-01", periods=60, freq="MS"))
    assert "order_gaps" not in codes(fit(table, "y ~ x", **HAC), "note")
    assert "order_gaps" in codes(fit(table.drop(7), "y ~ x", **HAC), "note")
    lacking = table.assign(x=table.x.mask(table.index == 8))  # which has a note of its own
    assert "order_gaps" not in codes(fit(lacking, "y ~ x", **HAC), "note")
    assert "order_gaps" in codes(fit(lacking.drop(7), "y ~ x", **HAC), "note")


def test_dates_count_days_from_the_earliest_row_used():
    table = pd.DataFrame(DELIVERY).assign(day=pd.date_range("2026-01-01", periods=5, freq="10D"))
    results = fit(
        table, "time ~ day", data={"where": 'day > "2026-01-01"'}, predict={"rows": [{"day": "2026-01-11"}]}
    )
    assert column(results.coefficients, "estimate") == pytest.approx([44.2, 4.92])
    assert results.predictions[0].estimate == pytest.approx(44.2)


X = np.arange(1.0, 13)
ODD_FITS = {
    "three rows": (TABLE[:3], "y ~ x"),
    "two rows": (TABLE[:2], "y ~ 1"),
    "four rows": (TABLE[:4], "y ~ x"),
    "intercept only": (TABLE, "log(y) ~ 1"),
    "constant predictor": (TABLE.assign(x=3), "y ~ x"),
    "constant predictor, no intercept": (TABLE.assign(x=3), "y ~ 0 + x"),
    "flat line": ({"x": X, "y": [1, 2, 2, 1] * 3}, "y ~ x"),
    "exact parabola": ({"x": X, "y": X**2}, "y ~ x"),
    "exact but for one row": ({"x": X, "y": X + 5 * (X == 4)}, "y ~ x"),
    "one silent group": ({"g": ["a", "b"] * 6, "y": X * (X % 2)}, "y ~ g"),
    "identical replicates": ({"x": X % 4, "y": (X % 4) ** 4}, "y ~ x"),
    "lone level": (with_cell("g", 4, "d"), "y ~ g * h + x"),
    "binary": (TABLE.assign(y=TABLE.x > 5), "y ~ z"),
    "vast range": ({"x": X, "y": 10.0 ** (6 * X + X % 2)}, "log(y) ~ x"),
    "vast outlier": ({"x": X, "y": 1e80 * (X + X % 3 + 900 * (X == 4))}, "y ~ x"),
    "perfect": ({"x": X, "y": 0.1 * X}, "y ~ x"),
}


@pytest.mark.parametrize("language", ["en", "ko"])
@pytest.mark.parametrize("case", ODD_FITS)
def test_no_report_prints_nan_inf_or_noise(case, language):
    model = {"covariance": "HC1"} if language == "ko" else {}
    files = written(["html", "md", "json"], *ODD_FITS[case], model, language=language)
    text = re.sub(r"(?s)<style.*?</style>|<[^>]+>", " ", (files["report.html"] + files["report.md"]).decode())
    assert not re.findall(r"\b(?i:nan|inf)\b|\bNone\b(?! of)", text)

    def no_noise(number):
        assert not 0 < abs(float(number)) < 1e-13 or case.startswith("vast") or _is_p_value(number)

    def _is_p_value(number):
        return re.search(rf'"(?:f_)?p(?:_value|_before|_after)?": {number}', files["results.json"].decode())

    json.loads(files["results.json"], parse_float=no_noise, parse_constant=pytest.fail)


@pytest.mark.parametrize(
    "template", ["{year}Q{quarter}", "Q{quarter} {year}", "{year}년 {quarter}분기", "wave {t}"]
)
def test_labels_give_the_time_order_that_their_numbers_do(template):
    table = survey(60).query("t != 17")
    labels = [template.format(t=t, year=2010 + t // 4, quarter=t % 4 + 1) for t in table.t]
    by_label, by_number = (fit(table.assign(t=t), "y ~ x", **HAC) for t in (labels, table.t))
    assert by_label.coefficients == by_number.coefficients
    assert "order_gaps" in codes(by_label, "note")


@pytest.mark.parametrize(
    ("spelling", "size", "new", "message"),
    [
        ("${}", 1, "€0.5", r"in \$"),
        ("${}", 1, "0.5 CHF", r"in \$"),
        ("{} kg", 1, "500 g", "in kg"),
        ("{}", 1, "50%", "fractions"),
        ("{}%", 100, "0.5", "fractions"),
    ],
)
def test_a_prediction_in_another_unit_is_refused(spelling, size, new, message):
    table = {"x": [spelling.format(size * x) for x in (0.1, 0.25, 0.4, 0.8)], "y": [1, 3, 4, 9]}
    with pytest.raises(Refusal, match=message):
        fit(table, "y ~ x", predict={"rows": [{"x": new}]})
    assert fit(table, "y ~ x", predict={"rows": [{"x": spelling.format(size / 2)}]}).predictions


def test_a_prediction_file_is_read_as_the_fitted_file_was(tmp_path):
    (tmp_path / "new.csv").write_text("x,day\n12.500,02/01/2026\n")
    table = {
        "x": ["1.000,0", "9.000,0", "4.000,0", "20.000,0", "7.000,0"],
        "day": [f"{day}/01/2026" for day in (1, 13, 20, 5, 9)],
        "y": [1, 22, 23, 24, 15],
    }
    new = {"path": str(tmp_path / "new.csv"), "rows": [{"x": "12500", "day": "2026-01-02"}]}
    results = fit(table, "y ~ x + day", predict=new)
    assert results.predicted_file.first_rows[0].estimate == pytest.approx(results.predictions[0].estimate)


def test_no_two_coefficients_share_a_name():
    table = survey().assign(Intercept=lambda table: table.z)
    with pytest.raises(Refusal, match="would be called 'Intercept'"):
        fit(table, "y ~ x + Intercept")


@pytest.mark.parametrize(
    ("formula", "settings", "message"),
    [
        ("y ~ x", {"model": {"weights": "w * 1e-310"}}, "below 1e-100"),
        ("y ~ x", {"calibration": {"unknowns": [{"name": "A", "signal": [1e308, 1e308]}]}}, "not valid"),
        ("y ~ x", {"calibration": {"sigma": 1e308}}, "positive number"),
        ("y ~ x * z", {"predict": {"rows": [{"x": 1e99, "z": 1e99}]}}, "beyond 1e100"),
    ],
)
def test_numbers_past_the_limits_are_refused(formula, settings, message):
    with pytest.raises(Refusal, match=message):
        fit(survey(), formula, **settings)


def test_a_vast_power_of_a_flag_is_the_flag():
    table = survey().assign(flag=lambda table: 1 * (table.h == "yes"))
    raised, plain = (fit(table, f"y ~ {term}").coefficients[1] for term in ("I(flag**1e300)", "flag"))
    assert raised.estimate == plain.estimate


def test_predicted_rows_keep_their_names_and_outcomes(tmp_path):
    (tmp_path / "new.csv").write_text("t,x,y\nJan,,5\nFeb,2,7.5\nMar,3,\n")
    results = fit(TABLE, "y ~ x", data={"id": "t"}, predict={"path": str(tmp_path / "new.csv")})
    assert [(row.id, row.observed) for row in results.predicted_file.first_rows] == [
        ("Feb", 7.5),
        ("Mar", None),
    ]


@pytest.mark.parametrize(
    "labels", [["Day -3", "Day -2", "Day -1", "Day -4"], ["FY97", "FY98", "FY00", "FY01"]]
)
def test_labels_whose_numbers_run_another_way_give_no_order(labels):
    with pytest.raises(Refusal, match="which comes first"):
        fit({"t": labels, "x": [1, 2, 3, 5], "y": [2, 1, 5, 4]}, "y ~ x", data={"order_by": "t"})


def test_only_a_file_with_outcomes_loses_its_total(tmp_path):
    predict = {"path": str(path := tmp_path / "new.csv")}
    path.write_text("scenario,x\nLow,1\nHigh,9\nMid,5\nAverage,5\n")
    assert fit(TABLE, "y ~ x", predict=predict).predicted_file.rows == 4
    path.write_text("month,x,y\nJan,1,12\nFeb,9,30\nMar,5,21\nTotal,15,63\n")
    results = fit(TABLE, "y ~ x", predict=predict)
    assert results.predicted_file.rows == 3
    assert "unpredicted_totals" in codes(results, "note")
