import re

import numpy as np
import pandas as pd
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

import regreport
from regreport import Refusal

HEADER = "store,sales,adverts\n"
ROWS = "a,410.5,12\nb,380,31\nc,505.25,22\nd,620,45\ne,295,18\nf,444,27\n"
SALES = [410.5, 380, 505.25, 620, 295, 444]
USED = ["sales", "adverts"]


@pytest.mark.parametrize(
    "foot",
    [
        "Total,2654.75,155",
        "\nGRAND TOTAL:,2655,155",
        "합 계,2654.75,155",
        "All stores,2654.75,155",
        "Total,2654.75,",
        'Total,"2,654.75",155',
        "Average,442.46,25.8",
        "Total,2654.75,155\nMean,442.5,25.8\nSD,111.5,11.5",
        "Min,295,12\nMax,620,45",
        "Total (n = 6),2654.75,155",
        "Count,6,6\nSum,2654.75,155",
        "Total,2654.75,155\n\nSource: made up",
    ],
)
def test_totals_at_the_foot_are_left_out_and_reported(read, foot):
    result = read(HEADER + ROWS + foot + "\n", USED, id="store")
    assert result["sales"] == SALES
    assert result.table.total_rows == sum("," in line for line in foot.split("\n"))
    assert result.table.ids.to_pylist() == list("abcdef")
    assert "total_row" in result.codes


@pytest.mark.parametrize("label", ["전국", "All"])
def test_a_total_in_the_first_row_is_left_out(read, label):
    result = read(f"{HEADER}{label},2654.75,155\n{ROWS}", USED)
    assert (result["sales"], result.rows) == (SALES, [3, 4, 5, 6, 7, 8])


def test_a_total_leaves_no_level_and_no_unreadable_cell(read):
    result = read("year,y,g\n2001,5,u\n2002,7,v\n2003,4,u\nTotal,16,All\n")
    assert result.table.columns["year"].unreadable == {}
    assert result.table.columns["g"].levels == ("u", "v")


def test_an_unused_column_can_show_that_a_row_of_rates_is_a_total(read):
    text = "x,y,people,land\n1.5,20,100,a\n2.5,35,250,b\n4.5,31,900,c\n3.9,31.1,1250,Total\n"
    assert read(text, ["x", "y"])["y"] == [20, 35, 31]


@pytest.mark.parametrize("label", ["Subtotal", "소계", "{} Total"])
def test_subtotals_are_left_out(read, label):
    north, south, west = (label.format(name) for name in ("North", "South", "West"))
    text = f"g,x,y\na,1,5\nb,2,7\n{north},3,12\nc,4,1\nd,6,3\n{south},10,4\ne,8,8\n{west},8,8\nTotal,21,24\n"
    result = read(text, ["x", "y"])
    assert (result["x"], result.table.total_rows) == ([1, 2, 4, 6, 8], 4)


@pytest.mark.parametrize("last", ["Total Wine,450,24", "Max,450,24", "Above average,450,24", "g,300,155"])
def test_an_ordinary_last_row_is_kept(read, last):
    result = read(HEADER + ROWS + last + "\n", USED)
    assert (len(result.rows), result.codes) == (7, [])


def test_designed_series_are_not_totals(read):
    assert len(read("x,y\n" + "".join(f"{2**n},{3 * 2**n}\n" for n in range(14))).rows) == 14
    assert len(read("x,z,y\n-1,-1,3\n1,-1,5\n-1,1,4\n1,1,9\n0,0,6\n").rows) == 5
    assert len(read("x,y\n1,2.1\n2,3.9\n3,6.2\n6,11.8\n").rows) == 4


@pytest.mark.parametrize("word", ["Average", "Total", "평균", "All"])
@pytest.mark.parametrize("totals", [None, "drop"])
def test_a_word_that_many_rows_carry_is_a_level(read, word, totals):
    random = np.random.default_rng(8)
    for _ in range(20):
        frame = pd.DataFrame(
            {"g": random.choice([word, "Good", "Poor"], 90), "town": random.choice(list("abcdef"), 90)}
        )
        frame = frame.assign(y=random.integers(100, 999, 90), x=random.integers(1, 4, 90))
        assert len(read(frame=frame, totals=totals).rows) == 90
        assert len(read(frame=frame.sort_values("g"), totals=totals).rows) == 90


def test_a_word_is_a_level_from_three_rows_on(read):
    text = "g,y\nGood,3\nAverage,9\nAverage,5\nGood,4\nPoor,2\n"
    assert "data.totals" in read.refusal(text)
    assert len(read(text + "Average,6\nPoor,1\n").rows) == 7


@pytest.mark.parametrize("grand", ["", "all,Average,333\n"])
@pytest.mark.parametrize("order", [["plate"], ["well"]])
def test_a_word_that_stands_once_in_each_block_is_asked_about(read, order, grand):
    wells = [(plate, well) for plate in "PQRS" for well in ("w1", "w2", "w3", "Average")]
    frame = pd.DataFrame(wells, columns=["plate", "well"]).assign(y=np.arange(16) ** 2 + 101)
    text = frame.sort_values(order, kind="stable").to_csv(index=False) + grand
    assert "data.totals" in read.refusal(text)
    assert len(read(text, totals="drop").rows) == 12


@pytest.mark.parametrize(
    "foot",
    [
        "Total,455,24",
        "Total,2400,140",
        "Total,2654.75,156",
        "Total,300,44",
        "Average,450,27",
        "Company,2654.75,155",
        ",2654.75,155",
        ",2654.75,25.8",
        "Median,427.25,24.5",
    ],
)
def test_a_doubtful_row_is_refused_until_the_config_settles_it(read, foot):
    text = HEADER + ROWS + foot + "\n"
    message = read.refusal(text, USED)
    assert "row 8 (" in message
    assert "data.totals" in message
    assert len(read(text, USED, totals="keep").rows) == 7
    assert read(text, USED, totals="drop")["sales"] == SALES
    assert len(read(text, USED, exclude=[{"id": "8", "reason": "a total"}]).rows) == 7


def test_a_row_that_only_equals_one_other_is_not_dropped(read):
    text = HEADER + "Wheat Total,620,45\n" + ROWS
    assert "data.totals" in read.refusal(text, USED)


def test_an_unlabelled_row_of_averages_is_asked_about(read):
    text = HEADER + ROWS + ",442.46,25.8\n"
    assert "data.totals" in read.refusal(text, USED)
    assert read(text, USED, totals="drop")["sales"] == SALES


def test_a_level_that_totals_the_others_is_left_out_wherever_it_stands(read):
    assert read("sex,year,y\nF,2020,2\nF,2021,5\nM,2020,1\nM,2021,4\nTotal,2020,3\nTotal,2021,9\n")["y"] == [
        2,
        5,
        1,
        4,
    ]


def test_totals_that_where_asks_for_are_kept(read):
    text = "sex,y\nM,1\nF,2\nTotal,3\nM,4\nF,5\nTotal,9\n"
    assert read(text)["y"] == [1, 2, 4, 5]
    assert read(text, where='sex == "Total"')["y"] == [1, 2, 3, 4, 5, 9]


def test_a_total_of_gains_and_losses_is_not_fitted(read):
    text = "g,x,y\na,-41.5,310\nb,62.1,-280\nc,-8.2,455\nd,13.3,-362\n"
    assert read(text + "Total,25.7,123\n", ["x", "y"])["y"] == [310, -280, 455, -362]
    assert "data.totals" in read.refusal(text + "Net,25.7,123\n", ["x", "y"])


def test_averages_below_an_empty_row_are_asked_about_whatever_their_label(read):
    assert "data.totals" in read.refusal(HEADER + ROWS + "\nYear,442.46,25.8\n", USED)


@pytest.mark.parametrize("foot", ["Total,2654.75,155\nLast year,2400,140", "Mean,442.5,25.8\nSkew,0.5,0.7"])
def test_a_total_is_not_hidden_by_the_rows_below_it(read, foot):
    text = HEADER + ROWS + foot + "\n"
    assert "row 9 (" in read.refusal(text, USED)
    assert read(text, USED, totals="drop")["sales"] == SALES


def test_averages_with_longer_labels_are_left_out(read):
    assert read(f"{HEADER}{ROWS}합계,2654.75,155\n월평균,442.5,25.8\n", USED)["sales"] == SALES
    text = (
        "g,y\na,10.5\na,20\na,60.4\na Average,30.3\nb,5\nb,45\nb,70.3\nb Average,40.1\nGrand Average,35.2\n"
    )
    assert read(text, ["y"])["y"] == [10.5, 20, 60.4, 5, 45, 70.3]


def test_a_row_without_numbers_below_a_total_raises_no_doubt(read):
    assert read(f"{HEADER}{ROWS}Total,2654.75,155\nChecked,,\n", USED)["sales"] == [*SALES, None]


GROUPS = {"East": [(12.5, 410), (31, 382)], "North": [(22, 505), (45.5, 623), (18, 295)], "West": [(27, 444)]}
MEMBERS = [y for rows in GROUPS.values() for _, y in rows]


def with_subtotals(label, above=False, grand="", unlisted=0):
    lines = []
    for name, rows in GROUPS.items():
        total = [f"{label.format(name)},{sum(x for x, _ in rows)},{sum(y for _, y in rows) + unlisted}"]
        members = [f"{name},{x},{y}" for x, y in rows]
        lines += total + members if above else members + total
    return "\n".join(["g,x,y", *lines, grand and f"{grand},156,2659"])


@pytest.mark.parametrize("grand", ["", "Grand Total"])
@pytest.mark.parametrize("above", [False, True])
@pytest.mark.parametrize("label", ["{} Ergebnis", "Total {}", "Total 2023", "Total", "Subtotal"])
def test_subtotals_are_left_out_if_exact_and_else_asked_about(read, label, above, grand):
    result = read(with_subtotals(label, above, grand), ["x", "y"])
    assert (result["y"], result.table.total_rows) == (MEMBERS, 3 + bool(grand))
    inexact = with_subtotals(label, above, grand, unlisted=1)
    assert "data.totals" in read.refusal(inexact, ["x", "y"])
    assert read(inexact, ["x", "y"], totals="drop")["y"] == MEMBERS


NAMES = ["a", "b", "T", "World", "* East", "Max", "N", "Net", "Totality", "Meanwhile", ""]
AMOUNTS = st.sampled_from([0, 1, 2, 3, 100, 125, 225, 350, 12.5]) | st.integers(-500, 500)


@st.composite
def tables_without_totals(draw):
    """Any row may happen to repeat, sum or average some of those above it."""
    rows = []
    for name in draw(st.lists(st.sampled_from(NAMES), min_size=3, max_size=14)):
        above = np.array([row[1:] for row in rows[draw(st.integers(0, len(rows))) :]])
        chance = draw(st.sampled_from([None, None, np.sum, np.mean, np.max]))
        values = (
            chance(above, axis=0).round(2) if chance and len(above) else draw(st.tuples(AMOUNTS, AMOUNTS))
        )
        rows.append((name, *values))
    return draw(st.sampled_from([rows, rows[::-1]]))


@settings(
    max_examples=250, derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
@given(rows=tables_without_totals())
def test_no_row_without_the_label_of_a_total_is_ever_dropped(read, rows):
    frame = pd.DataFrame(rows, columns=["name", "x", "y"])
    try:
        kept = read(frame=frame).rows
    except Refusal as refusal:
        assert "data.totals" in str(refusal)
        first_in_doubt = int(re.search(r"row (\d+)", str(refusal))[1])
        assert first_in_doubt > len(rows) / 2 or rows[first_in_doubt - 1][0] in ("Max", "N")
        kept = read(frame=frame, totals="keep").rows
    assert len(kept) == len(rows)


@pytest.mark.parametrize(
    ("language", "sentence"), [("en", "One row of the data is a total"), ("ko", "행 1개")]
)
def test_page_1_counts_a_total(tmp_path, language, sentence):
    (tmp_path / "data.csv").write_text(HEADER + ROWS + "Total,2654.75,155\n")
    config = {"data": {"path": str(tmp_path / "data.csv")}, "model": {"formula": "sales ~ adverts"}}
    accepted = [{"finding": code, "reason": "seen"} for code in ("unlabelled_total", "named_like_total")]
    config |= {"language": language, "accept": accepted}
    regreport.run(config, out=tmp_path / "out", formats=["md"])
    assert sentence in next((tmp_path / "out").glob("*.md")).read_text(encoding="utf-8")


@pytest.mark.parametrize(
    "foot", [",2654.75,155\n,442.46,25.8", "\nm,442.46,25.8\ns,111.9,11.5", "\nSlope,2.01,0.04\nb0,9.8,1.2"]
)
def test_several_rows_set_apart_at_the_foot_are_asked_about(read, foot):
    assert "data.totals" in read.refusal(HEADER + ROWS + foot, USED)
    assert read(HEADER + ROWS + foot, USED, totals="drop")["sales"] == SALES


def test_ordinary_tables_are_not_taken_for_totals(read):
    random = np.random.default_rng(4)
    for rows in random.integers(6, 40, 300):
        x = np.resize(random.choice([[1, 2, 3, 1, 2, 3], [10, 20, 30, 20, 40, 60], [0, 1, 1, 0, 0, 1]]), rows)
        y = random.poisson(random.choice([1, 5, 300]), rows)
        frame = pd.DataFrame({"x": x, "y": y, "g": random.choice(list("abc"), rows)})
        assert read(frame=frame).table.total_rows == 0


def test_two_arms_with_the_same_doses_are_no_totals(read):
    rows = (
        f"{arm},{dose * (arm != 'control')}" for arm in ("control", "a", "b") for dose in (1.25, 12.5, 125)
    )
    assert len(read("\n".join(["arm,dose", *rows])).rows) == 9


def test_doses_of_one_two_and_three_times_are_no_totals(read):
    doses = np.outer([61.5, 72.3, 80.1, 66.7], [1, 2, 3]).ravel()
    frame = pd.DataFrame({"arm": ["lo", "mid", "hi"] * 4, "dose": doses, "volume": doses / 5})
    assert len(read(frame=frame).rows) == 12


def test_a_name_with_all_in_it_and_one_average_value_is_an_observation(read):
    frame = pd.DataFrame(
        {"school": [*"ABCDE", "All Saints"], "x": [54, 42, 65, 44, 55, 52], "y": [38, 37, 52, 45, 36, 70]}
    )
    assert len(read(frame=frame).rows) == 6


def test_a_small_count_in_the_first_row_may_equal_the_rest(read):
    result = read("y,x\n37,50\n9,48\n6,55\n8,41\n7,52\n7,57\n")
    assert (len(result.rows), result.codes) == (6, [])


def test_a_centre_point_without_a_note_is_an_observation(read):
    runs = "".join(
        f"{a},{b},{y},ok\n"
        for a, b, y in zip([150, 170] * 2, [30, 30, 50, 50], [80, 90, 94, 104], strict=True)
    )
    assert len(read(f"a,b,y,note\n{runs}160,40,92,\n", ["a", "b", "y"]).rows) == 5


CROSSED = "area,sex,age,y\n" + "".join(
    f"{area},{row}\n"
    for area, a, b, c, d in [("A", 11, 23, 35, 48), ("B", 52, 17, 64, 29)]
    for row in (
        f"M,young,{a} M,old,{b} F,young,{c} F,old,{d} Total,young,{a + c} Total,old,{b + d} "
        f"M,Total,{a + b} F,Total,{c + d} Total,Total,{a + b + c + d}"
    ).split()
)


@pytest.mark.parametrize(
    ("where", "kept"),
    [
        (None, set()),
        ('sex != "Total"', {("Total", "young"), ("Total", "old")}),
        ("age in ['total']", {("M", "Total"), ("F", "Total")}),
    ],
)
def test_where_decides_only_about_the_totals_of_its_own_column(read, where, kept):
    result = read(CROSSED, where=where)
    assert {pair for pair in zip(result["sex"], result["age"], strict=True) if "Total" in pair} == kept


def test_a_level_of_total_rates_is_asked_about(read):
    assert "data.totals" in read.refusal("sex,y\nM,1.5\nF,2.5\nTotal,2.1\nM,4\nF,5\nTotal,4.4\n")
