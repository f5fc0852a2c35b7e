"""A period is a date only if it has one reading, and a code for "missing" is never fitted."""

import random
import re
from datetime import UTC, date, datetime, timedelta

import pandas as pd
import pyreadstat
import pytest

import regreport
from regreport import Refusal


def days(*parts):
    return (datetime(*parts) - datetime(1970, 1, 1)) / timedelta(days=1)


def one_column(name, cells):
    return f"y\t{name}\n" + "".join(f"{number % 7}\t{cell}\n" for number, cell in enumerate(cells))


@pytest.mark.parametrize(
    "cells",
    [
        ["2023.1/4", "2023.2/4", "2024.1/4"],
        ["2023 1/4", "2023 2/4"],
        ["2001-03", "2004-06", "2007-09"],
        ["2009-10", "2010-11", "2011-12"],
        ["2018-19", "2019-20"],
        ["40-40-20", "30-50-20"],
    ],
)
def test_quarters_and_spans_stay_labels(read, cells):
    assert read.column(cells)["x"] == cells


@pytest.mark.parametrize(
    "cells",
    [["2023-1", "2023-2"], ["2023-01", "2023-02", "2024-01"], ["1/2023", "2/2023"], ["2001-03", "2004-09"]],
)
def test_what_may_be_terms_or_spans_is_asked_about(read, cells):
    text = one_column("x", cells)
    assert "type: category" in read.refusal(text)
    assert read(text, {"x": {"type": "category"}})["x"] == cells
    assert read(text, {"x": {"type": "date"}}).table.columns["x"].is_date


@pytest.mark.parametrize(
    ("name", "cells", "last"),
    [
        ("x", [f"2022.{month}" for month in range(1, 13)], days(2022, 12, 1)),
        ("month", ["2022.1", "2022.9", "2022.10"], days(2022, 10, 1)),
        ("week", ["202351", "202352", "202401"], days(2024, 1, 1)),
        ("x", [f"2023{week}" for week in range(40, 53)] + ["202401", "202402"], days(2024, 1, 8)),
    ],
)
def test_numbered_periods_are_refused_with_a_format_that_reads_them(read, name, cells, last):
    text = one_column(name, cells)
    date_format = re.search(r'date_format: "(.+?)"', read.refusal(text))[1]
    values = read(text, {name: {"date_format": date_format}})[name]
    assert (values[-1], len(set(values))) == (last, len(cells))


@pytest.mark.parametrize("point", ["", "."])
def test_numbered_quarters_are_asked_about(read, point):
    cells = [f"{year}{point}{quarter}" for year in (2023, 2024) for quarter in (1, 2, 3, 4)]
    assert "type: category" in read.refusal(one_column("x", cells))


def test_years_with_fractions_are_numbers(read):
    cells = [2001, 2001.25, 2001.5, 2001.75, 2002.1]
    assert read.column(cells)["x"] == cells


@pytest.mark.parametrize(
    "time", ["6:00:00 PM GMT+9", "04:00 EST", "18:00:00 KST", "2:30 pm UTC+05:30", "10:00 CET"]
)
def test_zone_names(read, time):
    assert read.column([f"2026/01/15 {time}"]).table.columns["x"].utc_days().tolist() == [
        days(2026, 1, 15, 9)
    ]


def test_a_zone_of_several_meanings_is_read_by_the_clock_only_if_alone(read):
    assert read.column(["2026-01-15 09:00 IST"])["x"] == [days(2026, 1, 15, 9)]
    assert list(
        read.column(["2026-01-15 09:00 IST", "2026-01-15 09:00 UTC"]).table.columns["x"].unreadable
    ) == [0]


def test_durations_are_seconds(read):
    result = read.column(["1:25:35", "0:09:02.5", "26:00:00", "3:10.25", "1 days 00:00:01"])
    assert (result["x"], result.table.columns["x"].unit) == ([5135, 542.5, 93600, 190.25, 86401], "s")
    assert "%M:%S" in read.refusal(one_column("x", ["59:10", "58:03", "1:00:04", "1:02:30"]))
    for date_format, seconds in {"%M:%S": 85, "%H:%M": 5100}.items():
        assert read.column(["1:25"], variable={"date_format": date_format})["x"] == [seconds]
    assert read.column(["09:00:00", "14:00:00"] * 3).table.columns["x"].levels == ("09:00:00", "14:00:00")


@pytest.mark.parametrize("declared", [False, True])
@pytest.mark.parametrize(
    "date_format",
    ["%m/%d/%Y %I:%M:%S %p", "%d.%m.%Y %H:%M:%S", "%a, %d %B %Y %H:%M:%S", "%Y/%m/%d %H:%M:%S.%f"],
)
def test_whole_columns_of_dates_agree_with_the_calendar(read, date_format, declared):
    seconds = random.Random(3).sample(range(-(10**9), 4 * 10**9), 2500)
    cells = [
        (datetime(1970, 1, 1, tzinfo=UTC) + timedelta(seconds=each)).strftime(date_format) for each in seconds
    ]
    result = read.column(cells, variable={"date_format": date_format} if declared else {})
    assert result["x"] == [each / 86_400 for each in seconds]


@pytest.mark.parametrize("spelling", ["${:,.2f}", "{:,.0f} kg", "{!r} %", "{:.3e} €"])
def test_whole_columns_of_amounts_agree_with_python(read, spelling):
    chance = random.Random(4)
    cells = [spelling.format(chance.uniform(-1, 1) * 10 ** chance.randrange(9)) for _ in range(2500)]
    assert read.column(cells)["x"] == [float(re.sub("[$, kg%€]", "", cell)) for cell in cells]


def test_units_that_differ_in_a_digit_are_not_mixed(read):
    assert len(read.column(["1.5 m2", "2.5 m2", "3.5 m3", "4.5 m2"]).table.columns["x"].unreadable) >= 1


@pytest.mark.parametrize(
    ("display", "count"),
    [("%tdnn/dd/CCYY", 3654), ("%dM_d,_CY", 3654), ("%-td", 3654), ("%tcDDmonCCYY_HH", 3654 * 864e5)],
)
def test_stata_counts_from_1960_under_any_display_format(read, tmp_path, display, count):
    pyreadstat.write_dta(
        pd.DataFrame({"day": [float(count)]}), tmp_path / "data.dta", variable_format={"day": display}
    )
    assert read(name="data.dta")["day"] == [(date(1970, 1, 2) - date(1970, 1, 1)).days]


MEASURED = [12.5, 3.25, 18, 7.75, 22.5, 15, 9.5, 20]


@pytest.mark.parametrize(
    ("values", "suspects"),
    [
        ([*MEASURED, -999, -999], (-999,)),
        ([*MEASURED, -9999], (-9999,)),
        ([*MEASURED, -2.5, -200, -200], (-200,)),
        ([*MEASURED, -9.99, -9.99], (-9.99,)),
        ([*MEASURED, 98, 99, 99, -9, -9], (98, 99)),
        ([*MEASURED, 999.9, 999.9], (999.9,)),
        ([1, 2, 3, 4, 5, 9, 9], ()),
        ([18, 19, 20, 21, 40, 85, -1, -1], ()),
        ([0, 500, 20_000, 90_000, 250_000, -999, -999], (-999,)),
        ([18, 25, 40, 62, 85, 99, 99], ()),
        ([*MEASURED, 99], ()),
        ([*MEASURED, 999], (999,)),
        ([*MEASURED, 99_999_999], (99_999_999,)),
        ([*MEASURED, 98, 98], ()),
        ([*MEASURED, -90, -90], ()),
        ([*MEASURED, -777, -777], ()),
        ([0, 150, 300, 420, 900, -100, -100], ()),
        ([*MEASURED, 250, 250], ()),
        ([-1, -1, 0, 1, 2, 3, 4], ()),
        ([1, 3, 9] * 3, ()),
        ([-1, 1] * 3, ()),
    ],
)
def test_codes_are_told_from_values(read, values, suspects):
    assert read.column(values).table.columns["x"].suspects == suspects


@pytest.mark.parametrize("ending", ["csv", "parquet"])
def test_a_code_is_refused_only_in_a_row_that_would_be_fitted(tmp_path, ending):
    frame = pd.DataFrame({"y": range(10), "x": [*MEASURED, -200, -200]})
    (frame.to_csv if ending == "csv" else frame.to_parquet)(path := tmp_path / f"data.{ending}", index=False)

    def used(data, variables):
        config = {"data": {"path": str(path), **data}, "variables": variables, "model": {"formula": "y ~ x"}}
        return regreport.run(config).fit.n

    with pytest.raises(Refusal, match=r"-200 in column 'x'.*missing: \[-200\]"):
        used({}, {})
    assert used({"where": "x > 0"}, {}) == used({}, {"x": {"missing": [-200]}}) == 8
    assert used({"missing": [-200]}, {}) == 8
    assert used({"missing": [-200]}, {"x": {"missing": []}}) == 10


def test_a_columns_own_codes_add_to_the_markers_of_the_file(read):
    text = "a,b,g\n99,99,u\nNA,NA,?\n1,1,NA\n"
    result = read(text, {"a": {"missing": [99]}, "b": {"missing": []}, "g": {"missing": ["?"]}})
    assert result.as_dict() == {"a": [None, None, 1], "b": [99, None, 1], "g": ["u", None, None]}


@pytest.mark.parametrize("mark", ["?", "..", "-", "…", "-999"])
def test_a_mark_among_labels_is_asked_about(read, mark):
    text = one_column("x", ["red", mark, "blue"])
    assert f"'{mark}' (row 3)" in read.refusal(text)
    assert read(text, {"x": {"missing": [mark]}})["x"] == ["red", None, "blue"]
    assert read(text, {"x": {"missing": []}})["x"] == ["red", mark, "blue"]


def test_signs_are_labels_beside_each_other(read):
    assert read.column(["+", "-", "+"])["x"] == ["+", "-", "+"]


def test_flags_are_ignored_after_numbers_and_markers(read):
    cells = ["1.5 p", "2.5(P)", "3.5 ep", ": c", ":", "4.5 (1)", "5.5 z", "6.5"]
    result = read.column(cells, flags=["p", "e", "c", "(P)", "(1)"], missing=[":"])
    assert result["x"] == [1.5, 2.5, 3.5, None, None, 4.5, None, 6.5]
    assert (result.table.columns["x"].unreadable, result.codes) == ({6: "5.5 z"}, ["flags_removed"])


def test_a_marker_with_digits_spares_the_cells_of_its_shape(read):
    result = read.column(["2026-01-05", "9999-12-31", "0000-00-00"], missing=["9999-12-31", "0000-00-00"])
    assert (result["x"], result.table.columns["x"].unreadable) == ([days(2026, 1, 5), None, None], {})


def test_a_declared_category_is_text(read):
    assert read.column(["1.1", "1.10", "1.2"], variable={"type": "category"})["x"] == ["1.1", "1.10", "1.2"]


@pytest.mark.parametrize("labels", [["5-", "30-", "40-"], ["(1)", "(2)", "(10)"]])
def test_a_sign_after_or_around_every_number_makes_labels(read, labels):
    cells = labels[::-1] * 3
    assert read.column(cells).table.columns["x"].levels == tuple(labels)
    assert read.column(cells, variable={"type": "number"}).table.columns["x"].unreadable


def test_such_a_sign_is_a_minus_beside_an_unsigned_number(read):
    assert read.column(["30-", "(40)", "12"])["x"] == [-30, -40, 12]
    assert read.column(["0", "1-", "5-"]).table.columns["x"].unreadable == {1: "1-", 2: "5-"}
