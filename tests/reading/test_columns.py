import math
from datetime import date

import pytest
from support import fit

from regreport import Refusal

pytestmark = pytest.mark.quick


def days(year, month, day):
    return (date(year, month, day) - date(1970, 1, 1)).days


def refusal(read, cells, **settings):
    with pytest.raises(Refusal) as caught:
        read.column(cells, **settings)
    return str(caught.value)


@pytest.mark.parametrize(
    ("cells", "values", "unit"),
    [
        (["1,250,000", "48,000", "950"], [1_250_000, 48_000, 950], None),
        (["1,234.5", "2,000"], [1234.5, 2000], None),
        (["1.234,5", "2.000"], [1234.5, 2000], None),
        (["0,125", "2,500"], [0.125, 2.5], None),
        (["1\u00a0234,5", "1\u202f000"], [1234.5, 1000], None),
        (["1'234.50", "2’000"], [1234.5, 2000], None),
        (["12,34,567", "1,000"], [1_234_567, 1000], None),
        (["1.234", "2.500"], [1.234, 2.5], None),
        (["1,5E+03", "2e-2"], [1500, 0.02], None),
        (["(12)", "−3.5", "4-", "+5", " 6 ", "１２", "'7"], [-12, -3.5, -4, 5, 6, 12, 7], None),
        (["$1,200", "-$5", "($7)", "$(8)", "$ -9", "USD 3"], [1200, -5, -7, -8, -9, 3], "$"),
        (['="12"', '="3.5"'], [12, 3.5], None),
        (["12,5 €", "3€"], [12.5, 3], "€"),
        (["1,200원", "₩3,000", "\\500"], [1200, 3000, 500], "₩"),
        (["Rs. 1,200.50", "Rs. 75"], [1200.5, 75], "Rs."),
        (["RM1,200.50", "RM75.00"], [1200.5, 75], "RM"),
        (["Rp 1.200.500", "Rp 75"], [1_200_500, 75], "Rp"),
        (["29'677.-", "CHF 12.–", "-3.50"], [29_677, 12, -3.5], "CHF"),
        (["29.677,-", "2,5"], [29_677, 2.5], None),
        ([" $1,200.00 ", " $-   "], [1200, 0], "$"),
        (["12%", "0.5 %", "0"], [12, 0.5, 0], "%"),
        (["1.5 kg", "2kg", "7 kg", "9 kg"], [1.5, 2, 7, 9], "kg"),
        (["12 eggs", "2 eggs", "30 eggs", "5 eggs"], [12, 2, 30, 5], "eggs"),
        (["TRUE", "false", "", "True"], [1, 0, None, 1], None),
        (["1", "", "NA", "n/a", "NaN", "null", "#N/A", ".", " NA "], [1] + [None] * 8, None),
        (["", "NA"], [None, None], None),
        (["1", "inf", "-Infinity", "∞", "1e999"], [1, math.inf, -math.inf, math.inf, math.inf], None),
    ],
)
def test_number_spellings(read, cells, values, unit):
    result = read.column(cells)
    column = result.table.columns["x"]
    assert (result["x"], column.unit, column.unreadable) == (values, unit, {})


@pytest.mark.parametrize("suffix", ["", " €"])
def test_floats_are_correctly_rounded(read, suffix):
    texts = ["0.1000000000000000055511151231257827", "9007199254740993", "2.2250738585072011e-308", "8.41e21"]
    assert read.column([text + suffix for text in texts])["x"] == [float(text) for text in texts]


@pytest.mark.parametrize(
    "stray", ["<0.5", "40 yrs", "about 3", "None", "-", "#DIV/0!", "1,5", "1_000", "10²", "1 2", "2-3", "5k"]
)
def test_stray_text_is_unreadable_and_never_makes_categories(read, stray):
    assert read.column(["1.5", stray, "2.25"]).table.columns["x"].unreadable == {1: stray}


def test_a_column_of_mostly_stray_text_is_still_numeric(read):
    assert len(read.column(["<0.5"] * 6 + ["0.7"]).table.columns["x"].unreadable) == 6
    assert len(read.column(["ND"] * 9 + ["1", "2", "3", "4"]).table.columns["x"].unreadable) == 9
    assert len(read.column(["1.2M", "300K", "5M", "20K"]).table.columns["x"].unreadable) == 4
    assert len(read.column(["1.2 kg", "900 g", "3 kg", "40 g"]).table.columns["x"].unreadable) == 4


@pytest.mark.parametrize("levels", [["5 mg", "10 mg"], ["<18", "18-24", "65+"], ["1st", "2nd"], ["A1", "B2"]])
def test_labels_with_digits_stay_labels(read, levels):
    assert read.column(levels * 3)["x"] == levels * 3


@pytest.mark.parametrize("template", ["store {}", "{}월", "{}B", "{}th", "R{}", "RM {}"])
def test_many_numbered_labels_stay_labels(read, template):
    labels = [template.format(number) for number in range(1, 13)]
    assert read.column(labels)["x"] == labels


@pytest.mark.parametrize("cell", ["−16.25", "１２", "'7", '="12"', "4-", "1 200.5"])
def test_an_unusual_spelling_is_reported(read, cell):
    assert read.column(["1.5", cell]).codes == ["number_spelling"]


def test_two_readings_are_refused_until_something_settles_them(read):
    message = refusal(read, ["950", "1,200"])
    assert "'1,200' (row 3)" in message
    assert "data.decimal" in message
    assert read.column(["950", "1,200"], decimal=",")["x"] == [950, 1.2]
    assert read.column(["950", "1,200"], decimal=".")["x"] == [950, 1200]
    assert "data.decimal" in read.refusal("x;y\n1.200;1\n3.400;2\n")
    assert read("x;y\n1.200;1,5\n3.400;2\n", ["x"])["x"] == [1200, 3400]
    assert read("x;y\n1.200;1.5\n3.400;2\n")["x"] == [1.2, 3.4]
    assert "data.decimal" in read.refusal("x;time\n1.200;8.30\n3.400;9.15\n", ["x"])
    assert "data.decimal" in read.refusal("x;Monat\n1.200;05.2026\n3.400;06.2026\n")
    assert read('매출,y\n"1,200",1\n"3,400",2\n')["매출"] == [1200, 3400]
    assert read('x,choices\n1.200,"1,2"\n3.400,"2,3"\n', ["x"])["x"] == [1.2, 3.4]


def test_mixed_currencies_and_fractions_among_percentages_are_refused(read):
    assert "'$5' (row 2) and '€6' (row 3)" in refusal(read, ["$5", "€6"])
    assert "'0.15' (row 3)" in refusal(read, ["12%", "0.15"])


def test_declared_markers_replace_the_defaults(read):
    assert read.column(["1", "-999", "-999.0", ""], missing=["-999"])["x"] == [1, None, None, None]
    assert read.column(["1", "2", "NA"], missing=["?"]).table.columns["x"].unreadable == {2: "NA"}
    assert read.column(["red", "NA", "?"], missing=["?"])["x"] == ["red", "NA", None]


def test_na_is_missing_among_words_and_kept_among_codes(read):
    assert read.column(["red", "None", "NA", "Na"])["x"] == ["red", "None", None, "Na"]
    assert read.column(["YES", "NO", "NA"])["x"] == ["YES", "NO", None]
    assert read.column(["M", "F", "NA"])["x"] == ["M", "F", None]
    for codes in (["ZA", "NA", "BW"], ["EMEA", "NA", "APAC"]):
        result = read.column(codes)
        assert (result["x"], result.codes) == (codes, ["marker_kept"])


def test_na_among_codes_is_asked_about_if_the_file_also_uses_it_for_missing(read):
    text = "y,land\n1,ZA\nNA,BW\n3,NA\n"
    assert "data.missing" in read.refusal(text)
    assert read(text, missing=["NA"])["land"] == ["ZA", "BW", None]


def test_spellings_of_a_label_are_one_level(read):
    result = read.column(["Male", "male", "Male ", "MALE", "Male", "Café", "Cafe\u0301", "Café", "Ｍale"])
    assert result.table.columns["x"].levels == ("Café", "Male")
    assert "5 cells" in result.messages
    assert len(read.column(["M", "m", "F", "f"]).table.columns["x"].levels) == 2


@pytest.mark.parametrize("labels", [["AA", "Aa", "aa"], ["mW", "MW"], ["AABB", "aabb"], ["type A", "type a"]])
def test_case_that_may_carry_meaning_is_asked_about(read, labels):
    assert "match_case" in refusal(read, labels)
    assert read.column(labels, variable={"match_case": True})["x"] == labels
    assert len(set(read.column(labels, variable={"match_case": False})["x"])) == 1


def test_a_spreadsheet_error_is_no_level(read):
    assert "'#REF!' (row 4)" in refusal(read, ["red", "blue", "#REF!"])


def test_numeric_labels_sort_by_value(read):
    column = read.column(["10", "2", "1.0", "1", "0.50"], variable={"type": "category"}).table.columns["x"]
    assert column.levels == ("0.50", "1", "2", "10")
    assert column.codes.tolist() == [3, 2, 1, 1, 0]


def test_groupings_and_ids_keep_their_spelling(read):
    result = read("y,g\n1,010\n2,10\n3,1.10\n4,1.1\n5,10.0\n", ["y"], by=["g"], id="g")
    assert result["g"] == ["010", "10", "1.10", "1.1", "10"]
    assert result.table.ids.to_pylist() == ["010", "10", "1.10", "1.1", "10.0"]


@pytest.mark.parametrize(
    "cells",
    [
        ["2026-01-05", "2026-02-13"],
        ["2026/1/5", "2026/2/13"],
        ["2026. 1. 5.", "2026.02.13"],
        ["2026년 1월 5일", "2026년 2월 13일 (금)"],
        ["05/01/2026", "13/02/2026"],
        ["1/5/2026", "2/13/2026"],
        ["1/5/26", "2/13/26"],
        ["5.1.2026", "13.2.2026"],
        ["5 Jan 2026", "13-Feb-26"],
        ["05JAN2026", "13th February 2026"],
        ["January 5, 2026", "Fri, Feb 13, 2026"],
    ],
)
def test_date_spellings(read, cells):
    result = read.column([*cells, "NA"])
    assert result["x"] == [days(2026, 1, 5), days(2026, 2, 13), None]
    assert result.table.columns["x"].is_date


@pytest.mark.parametrize(
    "cell", ["2026-03", "2026년 3월", "March 2026", "03/2026", "2026. 3.", "2026M03", "2026.03 월"]
)
def test_a_month_is_its_first_day(read, cell):
    assert read.column([cell])["x"] == [days(2026, 3, 1)]


@pytest.mark.parametrize(
    "cell",
    [
        "2026-01-15 18:00",
        "2026-01-15T18:00:00Z",
        "2026-01-16T03:00:00+09:00",
        "1/15/2026 6:00 PM",
        "2026. 1. 15. 오후 6:00:00",
        "15/01/2026 13:00 -0500",
        "2026/01/16 03:00:00+09",
    ],
)
def test_a_time_is_a_fraction_of_a_day(read, cell):
    assert read.column([cell]).table.columns["x"].utc_days().tolist() == [days(2026, 1, 15) + 0.75]


def test_undecidable_dates_are_refused_until_a_format_is_given(read):
    cells = ["03/01/2026", "05/02/2026"]
    assert 'date_format: "%d/%m/%Y"' in refusal(read, cells)
    assert "date_format" in refusal(read, ["26.01.05", "26.02.13"])
    assert "date_format" in refusal(read, ["Jan-26", "Feb-26"])
    assert '"%d/%m/%Y %H:%M %z"' in refusal(read, ["03/01/2026 09:30 +0900"])
    assert "date_format" in refusal(read, ["14-Oct 09:22"] * 2)
    assert "does not fit" in refusal(read, cells, variable={"date_format": "%Y%m%d"})
    result = read.column(cells, variable={"date_format": "%m/%d/%Y"})
    assert result["x"] == [days(2026, 3, 1), days(2026, 5, 2)]


def test_an_impossible_date_is_unreadable(read):
    column = read.column(["2026-01-05", "2026-02-30", "soon", "2026-03-01"]).table.columns["x"]
    assert column.unreadable == {1: "2026-02-30", 2: "soon"}


@pytest.mark.parametrize(
    ("name", "cells", "code"),
    [
        ("x", "20261001 20261101 20261201 20270101", "dates_in_digits"),
        ("기준년월", "202610 202611 202612 202701", "dates_in_digits"),
        ("month", "2026.1 2026.11 2026.12 2027.01", "dates_in_digits"),
        ("x", "2026100100 2026110100 2026120100 2027010100", "dates_in_digits"),
        ("Monat", "10.2026 11.2026 12.2026 01.2027", "dates_in_digits"),
        ("OrderDate", "46296 46327 46357 46388", "serial_dates"),
        ("day", "46296 46327 46357 46388", "serial_dates"),
    ],
)
def test_digits_that_are_plainly_dates_are_dates(read, name, cells, code):
    text = "\n".join([name, *cells.split()])
    result = read(text)
    assert result[name] == [days(2026, 10, 1), days(2026, 11, 1), days(2026, 12, 1), days(2027, 1, 1)]
    assert (result.table.columns[name].is_date, result.codes) == (True, [code])
    assert read(text, {name: {"type": "date"}})[name] == result[name]
    assert read(text, {name: {"type": "number"}})[name] == [float(cell) for cell in cells.split()]


@pytest.mark.parametrize(
    "name", ["pay", "sales per day", "sales to date", "days_since_start_date", "mandate"]
)
def test_five_digit_amounts_stay_numbers(read, name):
    assert read(f"{name},x\n46023,1\n46030,1\n46037,1\n46044,1\n")[name] == [46023, 46030, 46037, 46044]


@pytest.mark.parametrize(
    "text", ["x\n2000.03\n2000.05\n2001.11\n2001.08", "period\n202503\n202504\n202601\n202602"]
)
def test_digits_that_may_be_months_are_asked_about(read, text):
    assert "date_format" in read.refusal(text)


@pytest.mark.parametrize(
    "cells",
    [
        "230103 230215",
        "2201 2202",
        "22.01 22.11",
        "03012023 15022023",
        "41.2022 7.2023",
        "012022 022022",
        "2023003 2023020",
    ],
)
def test_other_digits_in_a_column_named_for_dates_are_asked_about(read, cells):
    assert "date_format" in read.refusal("\n".join(["date", *cells.split()]))


@pytest.mark.parametrize("cells", ["1 2 3", "2010 2011 2012", "2010.25 2010.5", "1700000000 1700086400"])
def test_counts_of_time_in_a_column_named_for_dates_are_numbers(read, cells):
    assert read("\n".join(["date", *cells.split()]))["date"] == list(map(float, cells.split()))


@pytest.mark.parametrize("placeholder", ["0", "99999999"])
def test_a_placeholder_among_dates_in_digits_is_unreadable(read, placeholder):
    assert read(f"date\n20260105\n{placeholder}\n20260213").table.columns["date"].unreadable == {
        1: placeholder
    }


def test_digits_that_lost_their_leading_zero_keep_their_day(read):
    result = read.column(["1032026", "10032026"], variable={"date_format": "%d%m%Y"})
    assert result["x"] == [days(2026, 3, 1), days(2026, 3, 10)]


def test_dates_in_digits_are_found_in_a_long_sorted_panel(read):
    text = "x\n" + "".join(f"{day}\n" * 1000 for day in (20261230, 20261231, 20270101, 20270102))
    assert read(text)["x"][-1] == days(2027, 1, 2)


def test_weighings_near_two_thousand_are_numbers(read):
    assert read.column(["2000.03", "2000.05", "2000.11", "2000.08"])["x"][0] == 2000.03


def test_a_doubtful_century_is_refused(read):
    assert "century of '13-Mar-50' (row 3)" in refusal(read, ["5-Jan-81", "13-Mar-50"])


def test_fiscal_years_are_no_months(read):
    assert read.column(["2000/01", "2001/02", "2012/13"])["x"] == ["2000/01", "2001/02", "2012/13"]


@pytest.mark.parametrize("placeholder", ["\\N", "<NA>", "#NV"])
def test_another_programs_mark_for_missing_is_no_level(read, placeholder):
    assert "data.missing" in refusal(read, ["red", "blue", placeholder])


def test_declared_dates_may_be_digits_of_any_kind(read):
    declared = read.column(["20261231", "2026.10", "46023", "2026"], variable={"type": "date"})
    assert declared["x"] == [days(2026, 12, 31), days(2026, 10, 1), days(2026, 1, 1), days(2026, 1, 1)]


def test_midnight_may_end_a_day(read):
    assert read.column(["2026/1/5 24:00"])["x"] == [days(2026, 1, 6)]


def test_a_declared_number_is_not_reinterpreted(read):
    column = read.column(["red", "2026-01-05"], variable={"type": "number"}, header_row=1).table.columns["x"]
    assert column.unreadable == {0: "red", 1: "2026-01-05"}


def test_listed_rows_follow_the_rules_for_cells():
    x, day = [n * n % 7 for n in range(12)], [f"2026-01-{n + 1:02}" for n in range(12)]
    y = [10 * x[n] + 100 * (n % 2) + n for n in range(12)]
    table = {"y": y, "x": x, "g": ["2", "NA"] * 6, "day": day}

    def predicted(*rows):
        settings = {"data": {"missing": []}, "variables": {"g": {"type": "category"}}}
        results = fit(table, "y ~ x + g + day", predict={"rows": list(rows)}, **settings)
        return [row.estimate for row in results.predictions]

    rows = {"x": "1.250", "g": "NA", "day": "2026-01-05"}, {"X": "$3", "g": "2.0", "day": "2026/1/7"}
    assert predicted(*rows) == pytest.approx([12.5 + 100 + 4, 30 + 6])
    with pytest.raises(Refusal, match="needs a value for day"):
        predicted({"x": "1", "g": "2"})


def test_points_that_may_group_thousands_are_asked_about(read):
    for cells in (["950", "1.200", "3.415"], ["1.200 €", "3.415 €"], ["Rp1.200", "Rp3.415"]):
        assert "data.decimal" in refusal(read, cells)
        assert read.column(cells, decimal=",")["x"][-1] == 3415
    assert read.column(["2", "1.204", "3.415"])["x"] == [2, 1.204, 3.415]


def test_a_marker_that_reads_like_its_neighbours_is_kept(read):
    for labels in (["Europe", "NA", "Asia"], ["Wild", "Null", "Het"]):
        result = read.column(labels)
        assert (result["x"], result.codes) == (labels, ["marker_kept"])
    assert read.column(["Europe", "NA", "North America"])["x"][1] is None


def test_a_date_with_an_unusual_time_never_makes_categories(read):
    assert read.column(["05JAN2026:18:00:00"])["x"] == [days(2026, 1, 5) + 0.75]
    for cell in ("2026-01-05 18:00:00 Seoul", "05-JAN-26 06.00.00.000000 PM"):
        assert "date_format" in refusal(read, [cell] * 3)


@pytest.mark.parametrize("mistyped", ["5026/01/05", "31 Feb 5"])
def test_a_mistyped_date_is_no_doubt_about_the_century(read, mistyped):
    column = read.column(["2026-01-05", mistyped, "2026-01-07"]).table.columns["x"]
    assert column.unreadable == {1: mistyped}


def test_numbers_among_lettered_codes_are_codes(read):
    cells = [*map(str, range(101, 111)), "C170", "C171", "M10"]
    assert len(read.column(cells).table.columns["x"].unreadable) == 3
    assert read.column([*cells, "M19A"])["x"] == [*cells, "M19A"]


def test_addresses_are_labels(read):
    cells = [f"{number} Main St" for number in range(1, 30)]
    assert read.column(cells)["x"] == cells


def test_names_that_differ_in_case_stay_apart(read):
    names = [f"pet {first}{second}" for first in "abcde" for second in "abcd"] + ["LuLu", "Lulu"]
    assert read.column(names)["x"] == names
    assert "match_case" in refusal(read, names * 2)
