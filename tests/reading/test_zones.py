"""The calendar goes by each timestamp's own clock; order and differences go by the instant."""

import re

import numpy as np
import pandas as pd
import pytest

import regreport
from regreport import Refusal

ZONES = ["Asia/Seoul", "Europe/London", "America/New_York", "Australia/Sydney", "+05:30"]
FORMS = ["csv", "parquet", "frame"]


def run(tmp_path, frame, formula, form="csv", data=(), **config):
    config = {"data": dict(data), "model": {"formula": formula, "covariance": "classical"}, **config}
    if form == "frame":
        return regreport.run(config, data=frame)
    path = tmp_path / f"data.{form}"
    (frame.to_csv if form == "csv" else frame.to_parquet)(path, index=False)
    config["data"]["path"] = str(path)
    return regreport.run(config)


def estimates(results):
    return [coefficient.estimate for coefficient in results.coefficients]


def series(zone, step, count, start="2021-01-01"):
    noise = np.random.default_rng(1).normal(size=(2, count))
    return pd.DataFrame(
        {"t": pd.date_range(start, periods=count, freq=step, tz=zone), "y": noise[0], "x": noise[1]}
    )


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("zone", ZONES)
def test_midnight_on_the_first_is_in_its_own_month(tmp_path, zone, form):
    frame = series(zone, "MS", 36).sample(frac=1, random_state=0)
    means = frame.y.groupby(frame.t.dt.month).mean().to_numpy()
    rows = [{"t": "2030-07-01"}, {"t": "2030-07-01 00:00+14:00"}, {"t": "2030-06-30 23:00-11:00"}]
    results = run(tmp_path, frame, "y ~ month(t)", form, predict={"rows": rows})
    assert estimates(results) == pytest.approx([means[0], *(means[1:] - means[0])])
    assert [each.estimate for each in results.predictions] == pytest.approx(means[[6, 6, 5]])


@pytest.mark.parametrize("form", FORMS)
def test_differences_go_by_the_instant_between_zones_and_over_summer_time(tmp_path, form):
    frame = series("America/New_York", "31h", 200)
    hours = np.random.default_rng(2).integers(1, 30, len(frame))
    frame["landed"] = (frame.t + pd.to_timedelta(hours, "h")).dt.tz_convert("Asia/Seoul")
    results = run(tmp_path, frame, "y ~ I(landed - t)", form)
    assert estimates(results) == pytest.approx(np.polyfit(hours / 24, frame.y, 1)[::-1])


def test_a_row_to_predict_in_another_zone_is_the_same_instant(tmp_path):
    rows = [{"t": "2021-01-02 09:00+09:00"}, {"t": "2021-01-02 00:00Z"}, {"t": "2021-01-02 09:00"}]
    frame = series("Asia/Seoul", "h", 60)
    results = run(tmp_path, frame, "y ~ t", predict={"rows": rows})
    expected = np.polyval(np.polyfit(np.arange(60), frame.y, 1), 33)
    assert [each.estimate for each in results.predictions] == pytest.approx([expected] * 3)


@pytest.mark.parametrize("zone", ZONES)
def test_where_goes_by_the_clock_unless_it_gives_an_offset(tmp_path, zone):
    frame = series(zone, "D", 300)
    assert run(tmp_path, frame, "y ~ x", data={"where": "t < '2021-07-01'"}).fit.n == 181
    instant = "2021-07-01 00:00:00+02:00"
    results = run(tmp_path, frame, "y ~ x", data={"where": f"'{instant}' > t"})
    assert results.fit.n == (frame.t < pd.Timestamp(instant)).sum()


def test_an_offset_is_not_compared_with_dates_that_have_none(tmp_path):
    with pytest.raises(Refusal, match="have no zone"):
        run(tmp_path, series(None, "D", 30), "y ~ x", data={"where": "t < '2021-01-20 00:00+02:00'"})


@pytest.mark.parametrize(("step", "clock"), [("h", "day"), ("D", "day"), ("B", "weekday"), ("MS", "month")])
def test_lags_step_over_the_changes_of_summer_time(tmp_path, step, clock):
    frame = series("Europe/Berlin", step, 200, "2021-10-28")
    results = run(tmp_path, frame.sample(frac=1, random_state=0), "y ~ lag(x)", data={"order_by": "t"})
    assert estimates(results) == pytest.approx(np.polyfit(frame.x[:-1], frame.y[1:], 1)[::-1])
    assert results.model.time_step.clock == clock


def test_a_condition_on_dates_in_the_formula_compares_its_two_sides(tmp_path):
    frame = series("Europe/Berlin", "D", 200, "2021-08-01")
    is_late = frame.t.dt.tz_localize(None) >= "2021-12-01"
    results = run(tmp_path, frame, "y ~ I(t >= '2021-12-01')")
    assert estimates(results)[1] == pytest.approx(frame.y[is_late].mean() - frame.y[~is_late].mean())


def test_a_season_is_found_by_the_local_weekday(tmp_path):
    frame = series("America/New_York", "D", 364)
    frame["y"] += 9 * (frame.t.dt.day_of_week == 0)
    naive = frame.assign(t=frame.t.dt.tz_localize(None))
    zoned, plain = (
        [
            each.statement.facts["share"]
            for each in run(tmp_path, table, "y ~ x").findings
            if each.code == "seasonality"
        ]
        for table in (frame, naive)
    )
    assert len(plain) == 1
    assert zoned == pytest.approx(plain)


def test_the_export_keeps_each_offset(tmp_path):
    frame = series("Europe/London", "MS", 12)
    regreport.export({"model": {"formula": "y ~ t"}}, tmp_path / "clean.csv", frame)
    assert pd.read_csv(tmp_path / "clean.csv").t.tolist() == frame.t.astype(str).tolist()


@pytest.mark.parametrize(
    ("spelling", "ambiguous"),
    [
        ("2025/03/{day} 2:15:00 오후 GMT+9", False),
        ("2025. 3. {day} 오후 2:15:00", False),
        ("2025-03-{day} 오후 2:15", False),
        ("2025년 3월 {day}일 오후 2시 15분", False),
        ("{day}/03/2025 2:15:00 오후 GMT+9", True),
        ("{day}/03/2025 2:15 PM +0900", True),
        ("2025-03-{day} 14:15:00 Seoul", True),
        ("{day}-MAR-2025 02.15.00.000000 PM", True),
    ],
)
def test_a_timestamp_is_read_at_once_or_by_the_format_that_its_refusal_offers(read, spelling, ambiguous):
    text = "y\tt\n" + "".join(f"{day}\t{spelling.format(day=f'{day:02}')}\n" for day in (4, 5, 6))
    variable = {}
    if ambiguous:
        variable["date_format"] = re.search(r'date_format: "(.+?)"', read.refusal(text))[1]
    days = read(text, {"t": variable})["t"]
    assert pd.to_datetime(days, unit="D").round("s").astype(str).tolist() == [
        f"2025-03-0{day} 14:15:00" for day in (4, 5, 6)
    ]


@pytest.mark.parametrize(("cell", "offered"), [("Oct-14", "%b-%y"), ("14-Oct 09:22", "%d-%b %H:%M")])
def test_the_first_format_offered_is_the_likeliest(read, cell, offered):
    assert f'date_format: "{offered}"' in read.refusal(f"y,t\n1,{cell}\n2,{cell}\n")
