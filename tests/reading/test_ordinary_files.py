"""Files as people and instruments save them give the clean file's result, or advice that leads to it."""

import csv
import io
import random
import re
from datetime import UTC, datetime, timedelta, timezone

import duckdb
import numpy as np
import openpyxl
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from support import printed
from support import refusal as refusal_of

import regreport
from regreport import Refusal

X = [3 * n + 1.5 for n in range(12)]
Y = [2 * x + n * n % 5 for n, x in enumerate(X)]
SLOPE = np.polyfit(X, Y, 1)[0]


def lines(pattern):
    return [pattern.format(n=n, x=x, y=y) + "\n" for n, (x, y) in enumerate(zip(X, Y, strict=True))]


def body(pattern):
    return "".join(lines(pattern))


class Runner:
    def __init__(self, folder):
        self.folder = folder

    def __call__(self, content, formula="y ~ x", name="data.csv", **data):
        (self.folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return regreport.run(
            {"data": {"path": str(self.folder / name), **data}, "model": {"formula": formula}}
        )

    def assert_clean(self, *arguments, **data):
        results = self(*arguments, **data)
        assert (results.rows.used, results.coefficients[1].estimate) == (len(X), pytest.approx(SLOPE))
        return [found.code for found in results.findings]

    def refusal(self, *arguments, **data):
        with pytest.raises(Refusal) as caught:
            self(*arguments, **data)
        return str(caught.value)


@pytest.fixture
def run(tmp_path):
    return Runner(tmp_path)


def with_short_rows(*short):
    full = lines("{x},{y},fine")
    return "x,y,note\n" + "".join(
        line.replace(",fine", "") if n in short else line for n, line in enumerate(full)
    )


@pytest.mark.parametrize("short", [[0], [5], [10, 11], [3, 11], range(12)])
def test_rows_that_lack_only_unused_cells_are_padded(run, short):
    assert "short_rows" in run.assert_clean(with_short_rows(*short))


def test_a_short_row_that_lacks_a_cell_in_use_is_refused(run):
    assert re.search("row 7 is ragged.*'note' is in use", run.refusal(with_short_rows(5), "y ~ x + note"))


@pytest.mark.parametrize("end", ["", "\n", "\n\n"])
def test_a_last_line_that_alone_is_short_is_taken_for_cut_off(run, end):
    text = with_short_rows() + "40.5,8" + end
    assert re.search("row 14 .*cut short.*data.last_row: 13", run.refusal(text))
    run.assert_clean(text, last_row=13)


def test_a_short_last_row_above_a_note_was_not_cut_off(run):
    run.assert_clean(with_short_rows(11) + "\nSource: made up\n")


def test_short_rows_in_groups_and_far_down_a_file(tmp_path):
    rows = [f"{'ab'[n % 2]},{n},{3 * n + n % 7}" + ",ok" * (n < 9_000) for n in range(20_000)]
    (tmp_path / "data.csv").write_text("\n".join(["g,x,y,note", *rows]))
    config = {"data": {"path": str(tmp_path / "data.csv")}, "model": {"formula": "y ~ x"}}
    assert regreport.run(config | {"by": "g", "group": "b"}).rows.used == 10_000


def test_between_spaces_a_short_row_is_never_padded(run):
    text = "n x y z\n" + body("{n} {x} {y} 7").replace("\n3 ", "\n")
    assert "write NA" in run.refusal(text)
    run.assert_clean(text.replace("\n10.5 ", "\nNA 10.5 "))


COMMENTS = [
    "Waits were long.\n\nOn my visits: 12, 25, 9, 31, and 18 minutes.\n\nOtherwise fine.",
    "Visits:\n12, 25, 9\nfine",
    "Flat 4\n12, High Street",
    'He said "no"\n1, 2, 3, 4, 5',
    "a\nb",
]


@pytest.mark.parametrize("position", range(3))
@pytest.mark.parametrize("comment", COMMENTS)
def test_a_quoted_cell_of_several_lines_is_one_cell(run, comment, position):
    text = io.StringIO()
    for n, row in enumerate([["x", "y"], *map(list, zip(X, Y, strict=True))]):
        row.insert(position, {0: "comment", 4: comment}.get(n, "ok"))
        csv.writer(text).writerow(row)
    run.assert_clean(text.getvalue())


@pytest.mark.parametrize("seed", range(30))
def test_no_two_stray_quotes_swallow_rows(read, seed):
    chance = random.Random(seed)
    rows = [[f"r{n}", str(x), chance.choice([str(x), "NA"]), "ok"] for n, x in enumerate(X)]
    for row in chance.sample(rows, 2):
        row[chance.choice([0, 3])] = '"'
    text = "\n".join(map(",".join, [["id", "x", "y", "note"], *rows])) + "\n"
    assert "a quotation mark" in read.refusal(text, ["x"])
    assert read(text.replace('"', ""), ["x"])["x"] == X


def test_a_quote_that_r_escaped_swallows_nothing_and_is_let_pass(run):
    run.assert_clean("x,y,part\n" + body('{x},{y},"pipe"').replace('"pipe"', r'"5\" pipe"', 1))


# The two rows of names above the columns place, x, y and two others; the merges in a workbook; the formula.
TWO_ROWS = {
    "a rate beside its count": ("Place,Size,Thefts,,Fires", ",,,Rate,", ["A1:A2", "B1:B2"], "Thefts ~ Size"),
    "one name in each row": ("Place,Size,Thefts,,", ",,Count,Rate,Trend", ["A1:A2", "B1:B2"], "Count ~ Size"),
    "both parts of a name": ("Place,Size,Thefts,,", ",,Count,Rate,Trend", ["B1:B2"], "`Thefts Count` ~ Size"),
    "names that repeat": ("Place,Men,,Women,", ",Age,Pay,Age,Pay", ["A1:A2"], "`Men Pay` ~ `Men Age`"),
    "years": ("Place,Sales,,Cost,", ",2023,2024,2023,2024", ["A1:A2"], "`Sales 2024` ~ `Sales 2023`"),
    "wrapped names": ("Place,Body,Brain,Tail,Ear", ",mass,mass,size,size", [], "`Brain mass` ~ `Body mass`"),
    "one wrapped name": ("Place,Size,Thefts,Fires,Floods", ",,a year,,", ["A1:A2", "B1:B2"], "Thefts ~ Size"),
}


@pytest.mark.parametrize("ending", ["csv", "xlsx"])
@pytest.mark.parametrize("case", TWO_ROWS)
def test_names_that_lie_in_two_rows(run, case, ending):
    upper, lower, merges, formula = TWO_ROWS[case]
    content = f"{upper}\n{lower}\n{body('p{n},{x},{y},{n}.25,{n}7')}"
    if ending == "xlsx":
        book = openpyxl.Workbook()
        for line in content.splitlines():
            book.active.append(
                [float(cell) if cell[:1].isdigit() else cell or None for cell in line.split(",")]
            )
        for area in merges:
            book.active.merge_cells(area)
        book.save(stream := io.BytesIO())
        content = stream.getvalue()
    run.assert_clean(content, formula, name=f"data.{ending}")


def test_a_groups_name_alone_is_not_taken_for_its_first_column(run):
    text = "Size,Thefts,\n,Count,Rate\n" + body("{x},{y},{n}")
    assert "Choose from: Count, Rate" in run.refusal(text, "Thefts ~ Size")


def test_names_take_as_many_rows_as_tell_them_apart(run):
    text = "x,2023,2023,2024,2024\nx,Men,Women,Men,Women\nx,pay,pay,pay,pay\n" + body("{x},{n},{y},1{n},2{n}")
    assert "2023 Men pay, 2023 Women pay, 2024 Men pay, 2024 Women pay" in run.refusal(text, "pay ~ x")
    run.assert_clean(text, "`2023 Women pay` ~ x")


def test_names_that_nothing_tells_apart_are_called_duplicates(run):
    text = "x,Staff,\nx,pay,pay\n" + body("{x},{y},{n}")
    assert "Give the duplicates different names" in run.refusal(text, "pay ~ x")


@pytest.mark.parametrize("units", ['"TS","RN","Volts","Deg C"', '"TS","RN","",""', '"TS","RN","%","W/m^2"'])
@pytest.mark.parametrize("processing", ['"","","Avg","Avg"', '"","","Min","Smp"'])
def test_a_data_loggers_header_block(run, units, processing):
    station = '"TOA5","Field","CR1000","1234","CR1000.Std.32","CPU:met.CR1","5678","Hourly"'
    rows = body('"2026-01-05 10:{n:02}:00",{n},{x},{y}')
    run.assert_clean(
        f'{station}\n"TIMESTAMP","RECORD","x","y"\n{units}\n{processing}\n{rows}', name="met.dat"
    )


@pytest.mark.parametrize(
    ("declared", "written", "name"),
    [("shift_jis", "cp932", "面積㎡"), ("SJIS", "cp932", "髙さ①"), ("euc-kr", "cp949", "똠값")],
)
def test_an_encoding_includes_what_windows_adds_to_it(run, declared, written, name):
    run.assert_clean(f"{name},y\n{body('{x},{y}')}".encode(written), f"y ~ `{name}`", encoding=declared)


SPACED = {
    "decimal commas": "x y\n" + body("{x} {y}").replace(".", ","),
    "a name like a number": "x y inf\n" + body("{x} {y} {n}"),
    "money": "x y cost\n" + body("{x} {y} $1,{n:03}"),
    "mostly words": "site kind size x y\n" + body("a,b tree big {x} {y}"),
    "labels with spaces": "city       x     y\n" + body("New York   {x}   {y}"),
    "names with spaces": "Sample ID   x   y\n" + body("{n}   {x}   {y}"),
    "times": "time              x    y\n" + body("2026-01-05 10:{n:02}  {x}  {y}"),
    "units": "x       y\n" + body("{x} kg  {y} m"),
}


@pytest.mark.parametrize("case", SPACED)
def test_columns_between_spaces_need_not_be_plain_numbers(run, case):
    run.assert_clean(SPACED[case], name="data.txt")


@pytest.mark.parametrize(
    "text",
    [
        "Sales by region\nplace,day,x,y\n" + body("a,5 Jan 2026,{x},{y}"),
        "Sales by region\n2020, x, y\n" + body("{n}, {x}, {y}"),
        "first name,x,y\n" + body("Ann Lee,{x},{y}"),
        "first name\tx\ty\n" + body("Ann 2\t{x}\t{y}"),
    ],
)
def test_spaces_in_cells_are_not_taken_for_the_separator(run, text):
    run.assert_clean(text)


@pytest.mark.parametrize("other", ["net  pay", "netpay"])
@pytest.mark.parametrize("ending", ["csv", "parquet"])
def test_names_that_differ_only_in_inner_spaces(run, other, ending):
    frame = pd.DataFrame({other: X, "net pay": Y})
    content = frame.to_csv(index=False) if ending == "csv" else frame.to_parquet()
    run.assert_clean(content, f"`net pay` ~ `{other}`", name=f"data.{ending}")


@pytest.mark.parametrize("first", ["a,ND,ND", "a,1,kg", "see below", "a,1,2,3,4", "a,2000,1990", ",120,121"])
def test_a_bad_first_row_is_told_of_first_row(run, first):
    text = f"id,x,y\n{first}\n" + body("r{n},{x},{y}")
    assert "data.first_row: 3" in run.refusal(text)
    run.assert_clean(text, first_row=3)


def test_a_bad_later_row_is_not(run):
    assert "first_row" not in run.refusal("x,y\n" + body("{x},{y}").replace("4.5,", "ND,", 1))


@pytest.mark.parametrize("last", ["*10:30", "Source: search", "Note: b"])
def test_a_last_row_with_a_number_is_no_footnote(read, last):
    assert read(f"kind,x\na,1\nb,2\n{last},3\n", ["x"])["x"] == [1, 2, 3]


def test_a_short_table_above_a_long_one_is_not_taken_for_a_title(run):
    assert "second table" in run.refusal("x,y,\n1,2,\n3,5,\n,,\nx,y,z\n" + body("{x},{y},{n}"))


@pytest.mark.parametrize(
    "url", ["s3://bucket/data.csv", "https://example.org/data.csv", "gs://b/data.parquet"]
)
def test_a_url_is_not_called_a_missing_file(url):
    with pytest.raises(Refusal, match=r"URL.*Download it"):
        regreport.run({"data": {"path": url}, "model": {"formula": "y ~ x"}})


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
def test_utf_16_without_its_mark_is_told_its_own_byte_order(run, encoding):
    content = ("x,y\n" + body("{x},{y}")).encode(encoding)
    assert f"data.encoding: {encoding}" in run.refusal(content)
    run.assert_clean(content, encoding=encoding)


def test_a_name_that_the_chosen_sheet_lacks_points_to_the_other_sheets(read):
    book = openpyxl.Workbook()
    book.active.append(["answer"])
    book.active.append(["yes"])
    summary = book.create_sheet("Summary")
    for row in [["a", "b"], [1, 2], [3, 4]]:
        summary.append(row)
    book.save(read.folder / "data.xlsx")
    assert "data.sheet" in read.refusal(None, ["answer"], name="data.xlsx")
    assert read(None, ["answer"], name="data.xlsx", sheet="Sheet")["answer"] == ["yes"]


@pytest.mark.parametrize("left", [0, 5, 100_001, None])
@pytest.mark.parametrize("step", ["read", "peek", "attach"])
def test_a_csv_that_is_cut_or_removed_during_the_run_is_refused(read, tmp_path, left, step):
    path = tmp_path / "data.csv"
    path.write_text("x,y\n" + "".join(f"{n},{n % 7}\n" for n in range(50_000)))
    first = read(None, ["x"])
    steps = {
        "read": lambda: first.again("x"),
        "peek": lambda: first.source.peek(["y"], np.array([40_000])),
        "attach": first.source.attachment,
    }
    if left is None:
        path.unlink()
    else:
        path.write_bytes(path.read_bytes()[:left])
    with pytest.raises(Refusal, match="changed while it was being read"):
        steps[step]()


def test_intervals_in_parquet_are_not_taken_for_labels(read):
    duckdb.sql("select to_days(range::int) as wait from range(3)").write_parquet(
        str(read.folder / "a.parquet")
    )
    assert "epoch" in read.refusal(name="a.parquet")


def test_parts_of_a_folder_must_agree_on_the_time_zone(read):
    def write(part, unit, zone):
        moments = pa.array([datetime(1970, 1, 2, tzinfo=UTC)], pa.timestamp(unit, zone))
        pq.write_table(pa.table({"at": moments}), read.folder / f"set/{part}.parquet")

    (read.folder / "set").mkdir()
    write(0, "ms", "Asia/Seoul")
    write(1, "us", "Asia/Seoul")
    assert len(read(name="set").rows) == 2
    write(1, "us", "Europe/Paris")
    assert "time zones" in read.refusal(name="set")


def test_moments_with_several_offsets_keep_their_own(exported):
    moments = [datetime(2026, 1, 1, 9, tzinfo=timezone(timedelta(hours=hours))) for hours in (9, -5)]
    rows = exported("y ~ at", pd.DataFrame({"y": [1, 2], "at": moments}))
    assert [row["at"] for row in rows] == ["2026-01-01 09:00:00+09:00", "2026-01-01 09:00:00-05:00"]


def test_init_shows_the_config_in_which_to_follow_its_advice(tmp_path):
    (tmp_path / "data.csv").write_text("x,y\n" + body("{x},{y}") + "\nOther\nx,y\n1,2\n")
    message = refusal_of("init", tmp_path / "data.csv").strip()
    assert "data.last_row: 14" in message
    config = message.partition("CAPITALS.\n")[2].replace("RESPONSE ~ PREDICTOR", "y ~ x")
    (tmp_path / "data.yaml").write_text(config.replace("  header_row: NUMBER\n", ""))
    assert regreport.run(tmp_path / "data.yaml", formats=["json"]).rows.used == len(X)


def test_init_leaves_out_the_column_that_short_rows_lack(tmp_path):
    (tmp_path / "data.csv").write_text(with_short_rows(3, 4))
    printed("init", tmp_path / "data.csv")
    assert regreport.run(tmp_path / "data.yaml", formats=["json"]).rows.used == len(X)


def test_the_second_of_two_tables_is_read_by_its_header_row(run):
    text = "a,b\n1,2\n3,4\n\nOther\nx,y\n" + body("{x},{y}")
    assert "data.header_row" in run.refusal(text, "b ~ a")
    run.assert_clean(text, header_row=6)
