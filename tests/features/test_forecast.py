"""predict.periods, on made-up series."""

import html
import json
import os
import re
import shutil
import subprocess
from dataclasses import astuple

import numpy as np
import pandas as pd
import pytest
from scipy import stats
from scipy.signal import lfilter
from support import codes, statuses, verify

import regreport
from regreport import Refusal

SEASONAL = "log(sales) ~ day + month(day)"


def shop(rows=60, seed=0, freq="MS", start="2020-01-01", rho=0.6):
    rng, t = np.random.default_rng(seed), np.arange(rows)
    price, noise = rng.uniform(8, 12, rows).round(1), lfilter([1], [1, -rho], rng.normal(0, 0.04, rows))
    sales = 1000 * np.exp(0.002 * t + 0.2 * np.sin(t * np.pi / 6) - 0.03 * price + noise)
    table = {"day": pd.date_range(start, periods=rows, freq=freq), "t": t, "price": price}
    return pd.DataFrame(table | {"offer": rng.choice(["no", "yes"], rows), "sales": sales.round()})


def config_of(formula=SEASONAL, periods=12, order_by="day", data=None, predict=None, model=None, **more):
    return {
        "data": {"order_by": order_by, **(data or {})},
        "model": {"formula": formula, **(model or {})},
        "predict": {"periods": periods, **(predict or {})},
    } | more


def run(table, *settings, **more):
    return regreport.run(config_of(*settings, **more), table)


def ranges(results):
    return np.array([(each.estimate, each.low, each.high) for each in results.forecast.periods])


def times(results):
    return [period.time for period in results.forecast.periods]


def days(first, count, freq):
    return list(pd.date_range(first, periods=count, freq=freq))


WORKING_DAYS = [day for day in days("2026-01-05", 20, "B") if day.day != 19]


@pytest.mark.quick
@pytest.mark.parametrize(
    ("past", "coming"),
    [
        (days("2024-02-09", 20, "D"), ["2024-02-29", "2024-03-01"]),
        (WORKING_DAYS, ["2026-02-02", "2026-02-03"]),
        ([day for day in days("2026-01-05", 20, "D") if day.weekday() < 6], ["2026-01-26", "2026-01-27"]),
        ([*days("2026-01-05", 19, "7D"), pd.Timestamp("2026-05-19")], ["2026-05-25", "2026-06-01"]),
        (days("2026-01-05", 10, "14D"), ["2026-05-25", "2026-06-08"]),
        (days("2023-01-31", 13, "ME"), ["2024-02-29", "2024-03-31"]),
        ([day + pd.Timedelta(days=14) for day in days("2025-01-01", 12, "MS")], ["2026-01-15", "2026-02-15"]),
        (days("2020-03-31", 15, "QE"), ["2023-12-31", "2024-03-31"]),
        (days("2010-07-01", 12, "12MS"), ["2022-07-01", "2023-07-01"]),
        (days("2026-01-01 03:00", 20, "h"), ["2026-01-01 23:00:00", "2026-01-02"]),
        (
            list(pd.date_range("2025-01-01", periods=12, freq="MS", tz="Asia/Seoul")),
            ["2026-01-01", "2026-02-01"],
        ),
        ([*range(2001, 2010), *range(2011, 2020)], [2020, 2021]),
        (list(range(0, 60, 5)), [60, 65]),
        ([round(1990 + month / 12, 3) for month in range(24)], [1992, 1992.083]),
        ([f"{year}Q{part}" for year in (2023, 2024, 2025) for part in (1, 2, 3, 4)], ["2026Q1", "2026Q2"]),
        ([f"H{part} {year}" for year in range(2020, 2026) for part in (1, 2)], ["H1 2026", "H2 2026"]),
        ([f"2026-W{week:02}" for week in range(40, 53)], ["2026-W53", "2027-W01"]),
        ([f"Sprint {number}" for number in range(1, 10)], ["Sprint 10", "Sprint 11"]),
    ],
)
def test_the_time_goes_on_as_it_went(past, coming):
    table = pd.DataFrame({"when": past, "y": np.random.default_rng(0).normal(10, 1, len(past))})
    assert times(run(table[::-1], "y ~ 1", 2, "when")) == coming


@pytest.mark.quick
def test_a_seasonal_series_is_continued():
    table = shop(72)
    results = run(
        table[:60], f"{SEASONAL} + price", predict={"rows": table[60:][["price"]].to_dict("records")}
    )
    estimates = ranges(results)[:, 0]
    assert (results.goal, results.validation.method, codes(results)) == ("forecast", "rolling_origin", set())
    assert estimates == pytest.approx(table.sales[60:], rel=0.2)
    assert results.forecast.total.estimate == pytest.approx(estimates.sum(), rel=0.005)
    assert results.forecast.earlier.average == table.sales[48:60].mean()


def test_the_ranges_hold_about_what_they_promise():
    inside = []
    for seed in range(20):
        table = shop(60, seed, rho=seed % 5 / 4)
        _, low, high = ranges(run(table[:48])).T
        inside.append((low < table.sales[48:]) & (table.sales[48:] < high))
    assert 0.9 < np.mean(inside) < 0.995


def test_an_exact_pattern_is_continued_exactly():
    t = np.arange(48)
    table = pd.DataFrame({"t": t, "y": 100 + 3 * t + 20 * (t % 4 == 1), "part": t % 4})
    results = run(
        table[:40], "y ~ t + C(part)", 8, "t", predict={"rows": table[40:][["part"]].to_dict("records")}
    )
    assert ranges(results)[:, 0] == pytest.approx(table.y[40:], rel=1e-4)


def test_a_random_walk_goes_on_from_its_last_value_and_its_range_grows_as_the_root():
    walks = np.random.default_rng(0).normal(size=(5, 200)).cumsum(axis=1)
    found = np.array([ranges(run(pd.DataFrame({"t": range(200), "y": y}), "y ~ 1", 9, "t")) for y in walks])
    assert found[:, 0, 0] == pytest.approx(walks[:, -1], abs=0.5)
    margins = (found[:, :, 2] - found[:, :, 1]).mean(axis=0) / 2
    assert margins == pytest.approx(1.96 * np.sqrt(np.arange(1, 10)), rel=0.15)


def test_independent_errors_give_the_textbooks_interval():
    t = np.arange(300.0)
    y = 5 + 0.5 * t + np.random.default_rng(2).normal(size=300)
    line, s = stats.linregress(t, y), np.std(y - np.polyval(np.polyfit(t, y, 1), t), ddof=2)
    results = run(pd.DataFrame({"t": t, "y": y}), "y ~ t", 1, "t")
    margin = stats.t.ppf(0.975, 298) * s * np.sqrt(1 + 1 / 300 + (300 - t.mean()) ** 2 / (300 * t.var()))
    assert ranges(results)[0] == pytest.approx(
        line.intercept + 300 * line.slope + margin * np.array([0, -1, 1]), abs=0.02
    )
    assert astuple(results.forecast.total) == pytest.approx(ranges(results)[0])


def test_a_total_of_skewed_values_is_not_the_sum_of_their_medians():
    rng = np.random.default_rng(3)
    table = pd.DataFrame({"t": range(700), "y": rng.lognormal(0, 0.7, 700)})
    results, logs = run(table, "log(y) ~ 1", 100, "t"), np.log(table.y)
    levels = rng.normal(logs.mean(), logs.sem(), (20_000, 1))
    totals = rng.lognormal(levels, logs.std(), (20_000, 100)).sum(axis=1)
    assert astuple(results.forecast.total) == pytest.approx(
        np.quantile(totals, [0.5, 0.025, 0.975]), rel=0.03
    )
    assert results.forecast.total.low > ranges(results)[:, 0].sum()


@pytest.mark.parametrize("seed", range(3))
def test_units_and_the_order_of_rows_change_nothing(seed):
    table = shop(seed=seed).drop([7, 30, 31])
    plain = run(table, "sales ~ day + month(day)")
    other = run(
        table.assign(sales=1e9 + 1000 * table.sales).sample(frac=1, random_state=0),
        "sales ~ day + month(day)",
    )
    assert (ranges(other) - 1e9) / 1000 == pytest.approx(ranges(plain), rel=1e-8)


@pytest.mark.parametrize("formula", [SEASONAL, "log(sales) ~ lag(log(sales)) + month(day)"])
def test_validation_equals_forecasting_from_the_shortened_table(formula):
    table = shop(40)
    found = run(table, formula, 3).validation
    origins = range(40 - 3 - found.fits + 1, 40 - 3 + 1)
    actual = np.concatenate([table.sales[origin : origin + 3] for origin in origins])
    estimates, low, high = np.vstack([ranges(run(table[:origin], formula, 3)) for origin in origins]).T
    # The trend's prior is for a period of the average length, which a shorter table has slightly otherwise.
    assert (found.n, found.mae) == (36, pytest.approx(np.abs(actual - estimates).mean(), rel=1e-4))
    assert found.coverage == np.mean((low <= actual) & (actual <= high))


def test_lags_are_iterated_and_pass_their_errors_on():
    y = lfilter([1], [1, 0.8], np.random.default_rng(4).normal(size=900))  # which no persistence can mimic
    y[-1] = 3
    estimates, low, high = ranges(run(pd.DataFrame({"t": range(900), "y": y}), "y ~ lag(y)", 4, "t")).T
    assert estimates == pytest.approx(3 * (-0.8) ** np.arange(1, 5), abs=0.25)
    assert (high - low) / 2 == pytest.approx(1.96 * np.sqrt(np.cumsum(0.64 ** np.arange(4))), rel=0.07)


def test_coming_values_are_matched_by_time_or_order_or_hold_throughout(tmp_path):
    table, formula = shop(63), f"{SEASONAL} + price + offer"
    table.loc[60:, "offer"] = "Yes "
    table.assign(sales=table.sales[:60])[::-1].to_csv(tmp_path / "all.csv", index=False)
    rows = table[60:][["price", "offer"]].to_dict("records")
    in_order = run(table[:60], formula, 3, predict={"rows": rows})
    by_time = run(table[:60], formula, 3, predict={"path": tmp_path / "all.csv"})
    assert ranges(by_time) == pytest.approx(ranges(in_order), rel=1e-12)
    assert [period.at["price"] for period in by_time.forecast.periods] == list(table.price[60:])
    cheap, dear = (
        run(table[:60], formula, 3, predict={"rows": [{"price": price, "offer": "no"}]}) for price in (9, 11)
    )
    assert ranges(dear)[:, 0] / ranges(cheap)[:, 0] == pytest.approx(np.exp(-0.06), abs=0.02)


def test_the_files_own_months_years_and_counts_go_on_by_themselves():
    table = shop(53).drop([3, 45, 46])
    table = table.assign(year=table.day.dt.year, month=table.day.dt.month_name())
    own = run(table, "log(sales) ~ year + t + month")
    assert [period.at for period in own.forecast.periods[6:8]] == [
        {"year": 2024, "t": 59, "month": "December"},
        {"year": 2025, "t": 60, "month": "January"},
    ]
    assert ranges(run(table, "log(sales) ~ t + month")) == pytest.approx(ranges(run(table)), rel=2e-3)
    with pytest.raises(Refusal, match="coming values of t,"):
        run(table.assign(t=table.t + (table.t > 20)), "sales ~ t")
    with pytest.raises(Refusal, match="coming values of promotion,"):
        run(table.assign(promotion=table.t % 2), "sales ~ promotion")


def test_quarters_can_be_read_as_dates_as_the_refusal_says():
    table, formula = shop().assign(day=QUARTERS), "sales ~ day + quarter(day)"
    with pytest.raises(Refusal, match="%YQ%q"):
        run(table, formula, variables={"day": {"type": "date"}})
    results = run(table, formula, 2, variables={"day": {"date_format": "%YQ%q"}})
    assert times(results) == ["2025-01-01", "2025-04-01"]
    assert ranges(results) == pytest.approx(ranges(run(shop(freq="QS", start="2010-01-01"), formula, 2)))


def test_a_lag_of_another_predictor_needs_only_the_values_that_are_not_past():
    table = shop()
    results = run(table, "sales ~ lag(price, 2)", 2)
    assert [period.at["lag(price, 2)"] for period in results.forecast.periods] == list(table.price[-2:])
    with pytest.raises(Refusal, match="coming values of price"):
        run(table, "sales ~ lag(price, 2)", 3)


TWO_SHOPS = pd.concat([shop().assign(site="North"), shop(seed=1).assign(site="South")])
CODED = [100 * year + month for year in range(2020, 2025) for month in range(1, 13)]


@pytest.mark.parametrize(
    ("table", "settings", "message"),
    [
        (
            shop(),
            {"formula": "sales ~ day + price + offer"},
            "coming values of price.*offer.*2025-01-01 to 2025-12-01",
        ),
        (
            shop(),
            {"formula": "sales ~ price", "predict": {"rows": [{"price": 9}] * 5}},
            "5 rows for 12 periods",
        ),
        (
            shop(),
            {"formula": "sales ~ price", "predict": {"rows": [{"price": 9, "day": "2025-01-31"}]}},
            "no value of price for day = 2025-02-01",
        ),
        (
            shop(),
            {"formula": "sales ~ price", "predict": {"rows": [{"price": 9, "day": "2025-01-01"}] * 2}},
            "one row for each period",
        ),
        (
            shop(),
            {"formula": "sales ~ price", "predict": {"rows": [{"price": "soon"}]}},
            "'soon'.* not a number",
        ),
        (
            shop(),
            {"formula": "sales ~ log(price)", "predict": {"rows": [{"price": -1}]}},
            r"log\(price\) has no value",
        ),
        (
            shop(),
            {"formula": "sales ~ offer", "predict": {"rows": [{"offer": "maybe"}]}},
            "'maybe', which no row",
        ),
        (
            shop().assign(event=0),
            {"formula": "sales ~ day + event", "predict": {"rows": [{"event": 1}]}},
            "could not estimate event",
        ),
        (shop(200, freq="D"), {"periods": 30}, "'August', which no row"),
        (shop(), {"formula": "sales ~ C(year(day))"}, "'2025', which no row"),
        (shop(), {"formula": "log(sales) ~ lag(sales)"}, r"such as lag\(log\(sales\)\)"),
        (shop().drop(55), {"formula": "sales ~ lag(sales, 12)"}, "no value for day = 2025-08-01"),
        (
            shop(90, freq="D"),
            {"formula": "sales ~ lag(sales)", "data": {"where": "weekday(day) < 6"}},
            "periods of the whole table",
        ),
        (shop(), {"order_by": None}, "data.order_by"),
        (shop(), {"periods": 401}, "400"),
        (shop(), {"model": {"weights": "price"}}, "no weights"),
        (shop(), {"formula": "offer ~ day"}, "yes or no"),
        (shop().assign(code=CODED), {"formula": "sales ~ 1", "order_by": "code"}, "date_format"),
        (TWO_SHOPS, {}, "both have day = 2020-01-01.*set by:"),
        (TWO_SHOPS, {"data": {"unit": "site"}}, "set by: site"),
        (TWO_SHOPS, {"formula": "sales ~ day | site"}, "set by: site"),
    ],
)
def test_what_cannot_be_forecast_is_refused_with_the_way_out(table, settings, message):
    with pytest.raises(Refusal, match=message):
        run(table, **settings)


def test_each_group_gets_the_forecast_of_its_own_rows(tmp_path):
    formula, prices = "log(sales) ~ lag(log(sales)) + price", {"North": 9, "South": 11}
    rows = [{"site": site, "price": price} for site, price in prices.items()]
    config = config_of(formula, 3, data={"unit": "site"}, predict={"rows": rows}, by="site")
    regreport.run(config, TWO_SHOPS, out=tmp_path, formats=["json"])
    for site, price in prices.items():
        alone = run(TWO_SHOPS[TWO_SHOPS.site == site], formula, 3, predict={"rows": [{"price": price}]})
        chosen = {"unit": "site", "where": f'site == "{site}"'}
        picked = run(TWO_SHOPS, formula, 3, data=chosen, predict={"rows": [{"price": price}]})
        stored = json.loads((tmp_path / site / "results.json").read_bytes())["forecast"]["total"]
        assert tuple(stored.values()) == pytest.approx(astuple(alone.forecast.total))
        assert astuple(picked.forecast.total) == pytest.approx(astuple(alone.forecast.total))


def test_criteria_can_name_the_forecast():
    total = run(shop()).forecast.total
    requirements = [f"forecast.total.low > {total.low - 1}", f"forecast.total.high < {total.estimate}"]
    criteria = [{"name": text, "require": text} for text in [*requirements, "forecast.periods.11.low > 0"]]
    results = run(shop(), criteria=criteria)
    assert [(each.passed, each.undermined_by) for each in results.criteria] == [
        (True, []),
        (False, []),
        (True, []),
    ]


def test_a_criterion_on_the_forecast_is_put_into_words(tmp_path):
    criteria = [{"name": "Enough", "require": "forecast.periods.11.low > 2000"}]
    text = report_text(shop(), tmp_path, criteria=criteria)
    assert "the low end of the forecast for December 2025 is" in text


def test_a_baselines_forecast_is_held_against_what_came_in(tmp_path):
    table = shop(63)
    earlier = regreport.run(config_of(), table[:60], out=tmp_path, formats=["json"])
    results = run(table, baseline=str(tmp_path / "results.json"))
    misses = np.abs(ranges(earlier)[:3, 0] - table.sales[60:])
    assert astuple(results.forecast.since_baseline) == (3, 3, pytest.approx(misses.mean()))
    overlap = ranges(earlier)[3:, 0].mean(), ranges(results)[:9, 0].mean()
    assert astuple(results.forecast.revision) == pytest.approx((9, *overlap))
    text = report_text(table, tmp_path / "later", baseline=str(tmp_path / "results.json"))
    assert "In the 3 periods that have come in since" in text


def test_a_short_history_an_unfinished_month_and_a_fall_below_zero_are_warned_of():
    table = shop()
    assert "forecast_untested" in codes(run(table[:7], "sales ~ day"))
    unfinished = table.assign(sales=table.sales * np.where(table.t == 59, 0.4, 1))
    assert "forecast_last_period" in codes(run(unfinished))
    assert codes(run(unfinished, data={"exclude": [{"id": 60, "reason": "Not over"}]})) == set()
    assert "forecast_below_zero" in codes(
        run(table.assign(sales=300 - 5 * table.t + table.price), "sales ~ day")
    )


def test_two_years_are_enough_to_show_a_smooth_season():
    truth = 2000 + 700 * np.cos(2 * np.pi * np.arange(38) / 12)
    noise = np.random.default_rng(0).normal(0, 90, 26)
    table = pd.DataFrame({"day": pd.date_range("2021-01-01", periods=26, freq="MS"), "y": truth[:26] + noise})
    estimates, low, high = ranges(run(table, "y ~ day + month(day)")).T
    assert np.abs(estimates - truth[26:]).mean() < 120
    assert (high - low).mean() < 900 and ((low < truth[26:]) & (truth[26:] < high)).all()


def report_text(table, folder, **settings):
    regreport.run(config_of(**settings), table, out=folder, formats=["md"])
    return (folder / "report.md").read_text("utf-8").replace("\\", "")


def test_page_one_gives_the_periods_the_total_and_the_past_misses(tmp_path):
    results, text = run(shop()), report_text(shop(), tmp_path)
    forecast = results.forecast

    def number(pattern):
        return float(re.search(pattern, text)[1].replace(",", ""))

    total = number(r"total about ([\d,]+) from January to December 2025")
    assert total == pytest.approx(forecast.total.estimate, abs=50)
    assert number(r"Dec 2025\W+([\d,]+)") == pytest.approx(forecast.periods[-1].estimate, abs=5)
    assert number(r"off by ([\d.]+)") == pytest.approx(results.validation.mae, rel=0.05)
    assert "for September" not in text
    mentions_guess = "the year before" in text.partition("In tests on the past")[2].partition("|")[0]
    assert mentions_guess == (results.validation.benchmark.mae < results.validation.mae)
    written = pd.read_csv(tmp_path / "predictions.csv")
    assert written[["estimate", "pi_low", "pi_high"]].to_numpy() == pytest.approx(ranges(results))
    assert list(written.day) == times(results)


def test_page_one_says_when_last_years_value_does_better_and_adds_up_no_price(tmp_path):
    text = report_text(shop().rename(columns={"sales": "unit_price"}), tmp_path, formula="unit_price ~ day")
    assert "the year before did better" in text and "In total" not in text


@pytest.mark.parametrize("language", ["en", "ko"])
def test_the_report_verifies(language, tmp_path):
    table = shop(64)
    table[:60].to_csv(tmp_path / "data.csv", index=False)
    table[60:].to_csv(tmp_path / "plan.csv", index=False)
    config = config_of(
        f"{SEASONAL} + price",
        4,
        data={"path": tmp_path / "data.csv"},
        predict={"path": tmp_path / "plan.csv"},
        language=language,
    )
    regreport.run(config, out=tmp_path / "out", formats=["pdf"])
    given = tmp_path / "out/report.pdf", tmp_path / "data.csv"
    assert (verification := verify(*given, predict=tmp_path / "plan.csv")).exit_status == 0, (
        verification.lines
    )
    assert statuses(verify(*given, predict=tmp_path / "data.csv"))["Prediction file"] == "MISMATCH"


QUARTERS = [f"{year}Q{part}" for year in range(2010, 2025) for part in (1, 2, 3, 4)]
IN_R = {
    "a short history": (shop(30), {}),
    "seasons and gaps": (shop().drop([5, 40, 41]), {}),
    "one period": (
        shop(),
        {"formula": "sales ~ 0 + quarter(day)", "periods": 1, "model": {"confidence": 0.8}},
    ),
    "labels": (shop().assign(stage=QUARTERS), {"formula": "sqrt(sales) ~ 1", "order_by": "stage"}),
    "lags and predictors": (
        shop(),
        {
            "formula": "log(sales) ~ lag(log(sales), 1:2) + lag(price) + offer + ns(day, 2)",
            "predict": {"rows": [{"price": 9, "offer": "yes"}]},
            "language": "ko",
        },
    ),
    "a long history": (shop(1100, freq="B"), {"formula": "sales ~ day", "periods": 5}),
}
RECORD_ALONE = """{% extends "base.html" %}{% import "blocks.html" as blocks %}{% block main %}
{% for section in sections if section.name == "audit" %}{{ blocks.each(section.blocks) }}{% endfor %}
{% endblock %}"""


@pytest.mark.skipif(not shutil.which("Rscript"), reason="needs R")
@pytest.mark.parametrize("case", IN_R)
def test_the_r_code_gives_the_same_forecast(case, tmp_path):
    table, settings = IN_R[case]
    table.to_csv(tmp_path / "data.csv", index=False)
    (tmp_path / "templates").mkdir()
    (tmp_path / "templates/report.html").write_text(RECORD_ALONE)
    config = config_of(
        data={"path": tmp_path / "data.csv"}, report={"templates": tmp_path / "templates"}, **settings
    )
    results = regreport.run(config, out=tmp_path, formats=["json", "html"])
    *_, listing = re.findall(r"(?s)<pre.*?</pre>", (tmp_path / "report.html").read_text("utf-8"))
    code = html.unescape(re.sub(r"<[^>]+>", "", listing))
    (tmp_path / "fit.R").write_text(f'{code}\nwriteLines(sprintf("%.17g", t(forecast)), "found")', "utf-8")
    environment = os.environ | {"LC_ALL": "C.UTF-8"}
    done = subprocess.run(["Rscript", "fit.R"], cwd=tmp_path, env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    ours = [*ranges(results).ravel(), *astuple(results.forecast.total)]
    assert np.loadtxt(tmp_path / "found") == pytest.approx(ours, rel=1e-7)
