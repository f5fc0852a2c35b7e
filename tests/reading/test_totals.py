import numpy as np
import pandas as pd
import pytest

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
        "Company,2654.75,155",
        ",2654.75,155",
        ",2654.75,25.8",
        "Total,2654.75,",
        'Total,"2,654.75",155',
        "Average,442.46,25.8",
        "Total,2654.75,155\nMean,442.5,25.8\nSD,111.9,11.5",
        "Total,2654.75,155\nTotal,5309.5,310",
        "Count,6,6\nSum,2654.75,155",
        "Total,2654.75,155\n\nSource: made up",
    ],
)
def test_totals_at_the_foot_are_left_out_and_reported(read, foot):
    result = read(HEADER + ROWS + foot + "\n", USED, id="store")
    assert result["sales"] == SALES
    assert result.table.total_rows == sum("," in line for line in foot.split("\n"))
    assert result.table.ids.to_pylist() == list("abcdef")
    assert {"total_row", "unlabelled_total"} & set(result.codes)


@pytest.mark.parametrize("label", ["전국", "World"])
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


@pytest.mark.parametrize(
    ("last", "codes"),
    [
        ("Total Wine,450,24", []),
        ("Max,450,24", []),
        ("Total,300,44", ["named_like_total"]),
        ("g,300,155", []),
    ],
)
def test_an_ordinary_last_row_is_kept(read, last, codes):
    result = read(HEADER + ROWS + last + "\n", USED)
    assert (len(result.rows), result.codes) == (7, codes)


def test_designed_series_are_not_totals(read):
    assert len(read("x,y\n" + "".join(f"{2**n},{3 * 2**n}\n" for n in range(14))).rows) == 14
    assert len(read("x,z,y\n-1,-1,3\n1,-1,5\n-1,1,4\n1,1,9\n0,0,6\n").rows) == 5
    assert len(read("x,y\n1,2.1\n2,3.9\n3,6.2\n6,11.8\n").rows) == 4


def test_a_level_named_total_or_average_is_not_a_total(read):
    text = "g,y\nPartial,3\nTotal,9\nPartial,4\nAverage,5\nPartial,2\nTotal,5\nTotal,7\nAverage,5\n"
    assert read(text).table.total_rows == 0


@pytest.mark.parametrize("foot", ["Total,455,24", "Total,2400,140"])
def test_a_doubtful_row_is_refused_until_the_config_settles_it(read, foot):
    text = HEADER + ROWS + foot + "\n"
    message = read.refusal(text, USED)
    assert "row 8 (Total" in message
    assert "data.totals" in message
    assert len(read(text, USED, totals="keep").rows) == 7
    assert read(text, USED, totals="drop")["sales"] == SALES
    assert len(read(text, USED, exclude=[{"id": "8", "reason": "a total"}]).rows) == 7


def test_an_unlabelled_row_of_averages_is_asked_about(read):
    text = HEADER + ROWS + ",442.46,25.8\n"
    assert "data.totals" in read.refusal(text, USED)
    assert read(text, USED, totals="drop")["sales"] == SALES


def test_a_level_that_totals_the_others_is_left_out_wherever_it_stands(read):
    assert read("sex,y\nF,2\nF,5\nM,1\nM,4\nTotal,3\nTotal,9\n")["y"] == [2, 5, 1, 4]


def test_totals_that_where_asks_for_are_kept(read):
    text = "sex,y\nM,1\nF,2\nTotal,3\nM,4\nF,5\nTotal,9\n"
    assert read(text)["y"] == [1, 2, 4, 5]
    assert read(text, where='sex == "Total"')["y"] == [1, 2, 3, 4, 5, 9]


@pytest.mark.parametrize("foot", ["Median,427.25,24.5", "Min,295,12\nMax,620,45", "Std Dev,111.5,11.5"])
def test_other_statistics_at_the_foot_are_left_out(read, foot):
    result = read(HEADER + ROWS + foot + "\n", USED)
    assert (result["sales"], result.codes) == (SALES, ["total_row"])


def test_a_total_of_gains_and_losses_is_not_fitted(read):
    text = "g,x,y\na,-41.5,310\nb,62.1,-280\nc,-8.2,455\nd,13.3,-362\n"
    assert read(text + ",25.7,123\n", ["x", "y"])["y"] == [310, -280, 455, -362]
    assert "data.totals" in read.refusal(text + "Net,25.7,123\n", ["x", "y"])


def test_averages_below_an_empty_row_are_asked_about_whatever_their_label(read):
    assert "data.totals" in read.refusal(HEADER + ROWS + "\nYear,442.46,25.8\n", USED)


@pytest.mark.parametrize("foot", ["Total,2654.75,155\nLast year,2400,140", "Mean,442.5,25.8\nSkew,0.5,0.7"])
def test_a_total_is_not_hidden_by_the_rows_below_it(read, foot):
    text = HEADER + ROWS + foot + "\n"
    assert f"row 8 ({foot[:4]}" in read.refusal(text, USED)
    assert read(text, USED, totals="drop")["sales"] == SALES


def test_averages_with_longer_labels_are_left_out(read):
    assert read(f"{HEADER}{ROWS}합계,2654.75,155\n월평균,442.5,25.8\n", USED)["sales"] == SALES
    text = (
        "g,y\na,10.5\na,20\na,60.4\na Average,30.3\nb,5\nb,45\nb,70.3\nb Average,40.1\nGrand Average,35.2\n"
    )
    assert "data.totals" in read.refusal(text, ["y"])
    assert read(text, ["y"], totals="drop")["y"] == [10.5, 20, 60.4, 5, 45, 70.3]


def test_a_row_without_numbers_below_a_total_raises_no_doubt(read):
    assert read(f"{HEADER}{ROWS}Total,2654.75,155\nChecked,,\n", USED)["sales"] == [*SALES, None]


GROUPS = {"East": [(12.5, 410), (31, 382)], "North": [(22, 505), (45.5, 623), (18, 295)], "West": [(27, 444)]}
MEMBERS = [y for rows in GROUPS.values() for _, y in rows]


def with_subtotals(label, above=False, grand=""):
    lines = []
    for name, rows in GROUPS.items():
        total = [f"{label.format(name)},{sum(x for x, _ in rows)},{sum(y for _, y in rows)}"]
        members = [f"{name},{x},{y}" for x, y in rows]
        lines += total + members if above else members + total
    return "\n".join(["g,x,y", *lines, grand and f"{grand},156,2659"])


@pytest.mark.parametrize("grand", ["", "Grand Total", "Alles"])
@pytest.mark.parametrize("above", [False, True])
@pytest.mark.parametrize("label", ["{} Ergebnis", "* {}", "{}", ""])
def test_subtotals_are_told_by_their_numbers_whatever_their_label(read, label, above, grand):
    result = read(with_subtotals(label, above, grand), ["x", "y"])
    assert (result["y"], result.table.total_rows) == (MEMBERS, 3 + bool(grand))


def test_subtotals_that_only_one_column_shows_are_asked_about(read):
    text = with_subtotals("* {}")
    assert "row 4 (* East, 43.5, 792)" in read.refusal(text, ["y"])
    assert read(text, ["y"], totals="drop")["y"] == MEMBERS


def test_a_level_that_holds_half_of_each_sum_is_left_out_unless_asked_for(read):
    text = "sex,x,y\nM,101,12.5\nF,123,20\nT,224,32.5\nM,150,31\nF,161,40.5\nT,311,71.5\n"
    assert read(text)["x"] == [101, 123, 150, 161]
    assert len(read(text, where="sex == 'T'").rows) == 6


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


CROSSED = "sex,age,y\n" + "".join(
    f"M,young,{a}\nM,old,{b}\nF,young,{c}\nF,old,{d}\nTotal,young,{a + c}\nTotal,old,{b + d}\n"
    f"M,Total,{a + b}\nF,Total,{c + d}\nTotal,Total,{a + b + c + d}\n"
    for a, b, c, d in [(11, 23, 35, 48), (52, 17, 64, 29)]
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
