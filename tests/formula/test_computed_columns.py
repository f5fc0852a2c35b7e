"""Derived columns, dates, bands and splines, against the same columns made with pandas."""

import numpy as np
import pandas as pd
import pytest
from internals import look
from support import column, fit, survey

import regreport
from regreport import Refusal

CLASSICAL = {"covariance": "classical"}


def numbers(results):
    return [value for each in results.coefficients for value in (each.estimate, each.std_error)]


def dated():
    table = survey()
    start = pd.Timestamp("2024-01-01") + pd.to_timedelta(table.t * 5, "D")
    return table.assign(start=start, end=start + pd.to_timedelta(40 + table.firm, "D"), stay=40 + table.firm)


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("y ~ I(end - start)", "y ~ stay"),
        ("y ~ log(end - start) + x", "y ~ log(stay) + x"),
        ("I(end + 1 - start) ~ x", "I(stay + 1) ~ x"),
        ("y ~ I(end / 7 - start / 7 > 7.1)", "y ~ I(stay > 49)"),
        ("y ~ length", "y ~ stay"),
    ],
)
def test_a_difference_of_dates_is_the_days_between(written, meant):
    data = {"derive": {"length": "end - start"}, "where": "end - start > 42"}
    ours = fit(dated(), written, CLASSICAL | {"weights": "1 / (end - start)"}, data=data)
    plain = fit(dated(), meant, CLASSICAL | {"weights": "1 / stay"}, data={"where": "stay > 42"})
    assert numbers(ours) == pytest.approx(numbers(plain))


def test_a_derived_column_serves_wherever_a_stored_one_does():
    derive = {
        "ly": "log(y)",
        "r": "x / w",
        "r2": "r + z",
        "big": "x > 2",
        "v": "w**2",
        "band": "min(firm, 9)",
    }
    stored = (
        survey()
        .assign(band=lambda table: table.firm.clip(upper=9))
        .eval("ly = log(y)\nr = x / w\nr2 = r + z\nbig = (x > 2) * 1\nv = w**2")
    )
    model = {"weights": "v", "cluster": "band", "focus": "r2"}
    row = {"x": 4, "w": 2, "z": 1, "g": "a", "firm": 20}
    settings = {"variables": {"r2": {"label": "Ratio"}}}
    ours = fit(
        survey(),
        "ly ~ r2 + g | band",
        model,
        data={"derive": derive, "where": "big"},
        predict={"rows": [row]},
        **settings,
    )
    row = {"r2": 3, "v": 4, "g": "a", "band": 9}
    plain = fit(
        stored, "ly ~ r2 + g | band", model, data={"where": "big"}, predict={"rows": [row]}, **settings
    )
    assert numbers(ours) == pytest.approx(numbers(plain))
    assert ours.predictions[0].pi_high == pytest.approx(plain.predictions[0].pi_high)
    assert column(ours.variables, "label") == column(plain.variables, "label")


def test_derived_columns_are_computed_batch_by_batch_with_the_same_levels(tmp_path, monkeypatch):
    table = survey(70_000).sort_values("firm")  # so the last batch lacks most levels
    table.to_parquet(tmp_path / "d.parquet", index=False, row_group_size=10_000)
    formula, model = "y ~ x + C(band)", {"covariance": "cluster", "cluster": "band"}
    stored = fit(table.assign(band=table.firm.clip(upper=9)), formula, model)
    monkeypatch.setattr(look, "HELD_BYTES", 0)
    data = {"path": tmp_path / "d.parquet", "derive": {"band": "min(firm, 9)"}}
    streamed = regreport.run({"data": data, "model": {"formula": formula, **model}})
    assert column(streamed.coefficients, "name")[2:] == [f"C(band)[{band}]" for band in range(1, 10)]
    assert numbers(streamed) == pytest.approx(numbers(stored))


def test_an_undefined_derived_value_is_refused_only_in_a_row_that_is_used():
    derive = {"l": "log(firm)", "twice": "2 * l"}
    with pytest.raises(Refusal, match=r"log\(firm\) is undefined where firm is 0"):
        fit(survey(), "y ~ twice", data={"derive": derive})
    assert fit(survey(), "y ~ twice", data={"derive": derive, "where": "firm > 0"}).fit.n == sum(
        survey().firm > 0
    )


@pytest.mark.parametrize(("language", "second"), [("en", "Tuesday"), ("ko", "화요일")])
def test_parts_of_a_date_are_in_calendar_order(language, second):
    table = dated()
    parts = table.assign(d=table.start.dt.day_of_week, m=table.start.dt.month, a=table.start.dt.year)
    ours = fit(table, "y ~ weekday(start) + month(start) + year(start)", CLASSICAL, language=language)
    assert numbers(ours) == pytest.approx(numbers(fit(parts, "y ~ C(d) + C(m) + a", CLASSICAL)))
    assert ours.coefficients[1].name == f"weekday(start)[{second}]"


@pytest.mark.parametrize(
    "where", ['m >= "Oct"', "month(start) > 9", 'quarter(start) == "4분기"', "m in [10, 11, 12]"]
)
def test_a_month_is_compared_by_the_calendar(where):
    results = fit(dated(), "y ~ x", data={"derive": {"m": "month(start)"}, "where": where})
    assert results.fit.n == sum(dated().start.dt.month > 9)


def test_a_band_holds_its_upper_edge_and_new_rows_fall_into_the_same_bands():
    table = survey().assign(
        band=lambda table: pd.cut(table.firm, [0, 5, 12, 99], labels=False, include_lowest=True)
    )
    ours = fit(
        table,
        "y ~ cut(firm, c(0, 5, 12, Inf))",
        CLASSICAL | {"focus": "firm"},
        predict={"rows": [{"firm": 12}]},
    )
    assert numbers(ours) == pytest.approx(numbers(fit(table, "y ~ C(band)", CLASSICAL)))
    assert list(ours.variables[1].level_counts) == ["0–5", "5–12", "> 12"]
    assert ours.predictions[0].estimate == pytest.approx(table.y[table.band == 1].mean())


def test_a_spline_is_the_natural_one_with_knots_at_quantiles_and_straight_beyond():
    table, new = survey(), np.array([-3, 0.5, 4, 12, 20])
    knots = np.quantile(table.x, np.linspace(0, 1, 5))

    def truncated_powers(x):
        cubes = np.maximum(x[:, None] - knots, 0) ** 3
        d = (cubes[:, :-1] - cubes[:, -1:]) / (knots[-1] - knots[:-1])
        return np.column_stack([np.ones(len(x)), x, d[:, :-1] - d[:, -1:]])

    expected = truncated_powers(new) @ np.linalg.lstsq(truncated_powers(table.x.to_numpy()), table.y)[0]
    results = fit(table, "y ~ ns(x, 4)", predict={"rows": [{"x": x} for x in new.tolist()]})
    assert column(results.predictions, "estimate") == pytest.approx(expected)
    assert results.model.knots == {"ns(x, 4)": pytest.approx(knots)}
    assert [(term.name, term.df) for term in results.terms] == [("ns(x, 4)", 4)]
    assert (results.answer.kind, results.answer.joint_test.df) == ("local", 4)


@pytest.mark.parametrize(
    ("theirs", "ours"),
    [
        ("y ~ poly(x, 2, raw = TRUE):g", "y ~ (x + I(x**2)):g"),
        ("ln(y) ~ Q('x')", "log(y) ~ x"),
        ("y ~ ns(x, df = 2)", "y ~ ns(x, 2)"),
    ],
)
def test_other_spellings_that_work(theirs, ours):
    assert fit(survey(), theirs).model.formula == fit(survey(), ours).model.formula


@pytest.mark.parametrize(
    ("formula", "derive", "message"),
    [
        ("y ~ C(g, Treatment('b'))", {}, "reference: B"),
        ("y ~ x + offset(z)", {}, r"I\(y - z\)"),
        ("y ~ bs(x, df = 4)", {}, r"ns\(x, 4\)"),
        ("y ~ i.g", {}, r"Write C\(x\)"),
        ("y ~ log(ns(x, 2))", {}, "several columns"),
        ("y ~ ns(max(x, 8), 4)", {}, "too many rows share one value"),
        ("y ~ cut(x, 3)", {}, "rising edges"),
        ("y ~ cut(x, [2, 5, 9])", {}, "outside the bands"),
        ("y ~ month(x)", {}, "needs dates"),
        ("y ~ x", {"X": "z"}, "already a column"),
        ("y ~ a", {"a": "b + 1", "b": "x"}, "no column 'b'"),
        ("y ~ a", {"a": "center(x)"}, "goes by the rows used"),
    ],
)
def test_refusals(formula, derive, message):
    with pytest.raises(Refusal, match=message):
        fit(survey(), formula, data={"derive": derive})


def test_months_are_no_event_study_and_their_reference_is_in_any_language():
    variables = {"month(start)": {"reference": "Jul"}}
    results = fit(dated(), "y ~ month(start)", {"focus": "start"}, language="ko", variables=variables)
    assert results.coefficients[1].factors[0].reference == "7월"
    assert results.event_study is None


def test_a_group_can_be_derived_and_its_definitions_name_no_other_groups_label():
    data = {"derive": {"first": 'g == "a"', "other": 'x * (g == "b") + z'}}
    results = fit(survey(), "y ~ other", data=data, by="first", group="1")
    assert results.fit.n == sum(survey().g == "a")
    assert '"b"' not in results.config.data.derive["other"]


def test_a_file_to_predict_gives_the_inputs_of_derived_columns_and_its_lags(tmp_path):
    new = tmp_path / "new.csv"
    new.write_text("x,w,lag(z),y\n4,2,5,20\n6,,1,9\n")
    settings = {"data": {"order_by": "t", "derive": {"r": "x / w", "ly": "log(y)"}}, "predict": {"path": new}}
    results = fit(survey(), "ly ~ r + lag(z)", **settings)
    expected = np.dot(column(results.coefficients, "estimate"), [1, 2, 5])
    assert results.predicted_file.incomplete == 1
    assert results.predicted_file.accuracy.bias == pytest.approx(expected - np.log(20))
    with pytest.raises(Refusal, match=r"no column for lag\(z, 2\)"):
        fit(survey(), "ly ~ r + lag(z, 2)", **settings)
