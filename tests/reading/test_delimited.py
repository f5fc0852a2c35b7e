import gzip
import hashlib
import subprocess
import sys

import pytest

pytestmark = pytest.mark.quick

CLEAN = "time,distance,road\n28.5,100,Nörth\n56,200,south\n76.25,300,Nörth\n"
EXPECTED = {"time": [28.5, 56, 76.25], "distance": [100, 200, 300], "road": ["Nörth", "south", "Nörth"]}
HEADER, BODY = CLEAN.split("\n", 1)

SAME_TABLE = {
    "clean": (CLEAN, [2, 3, 4]),
    "no last line end": (CLEAN.rstrip(), [2, 3, 4]),
    "crlf": (CLEAN.replace("\n", "\r\n"), [2, 3, 4]),
    "cr": (CLEAN.replace("\n", "\r"), [2, 3, 4]),
    "mixed line ends": (CLEAN.replace("\n5", "\r5").replace("\n2", "\r\n2"), [2, 3, 4]),
    "doubled cr": (CLEAN.replace("\n", "\r\r\n"), [3, 5, 7]),
    "bom": ("\ufeff" + CLEAN, [2, 3, 4]),
    "utf-16": (CLEAN.encode("utf-16"), [2, 3, 4]),
    "cp1252": (CLEAN.encode("cp1252"), [2, 3, 4]),
    "tabs": (CLEAN.replace(",", "\t"), [2, 3, 4]),
    "pipes": (CLEAN.replace(",", "|"), [2, 3, 4]),
    "aligned with spaces": (CLEAN.replace(",", "   ").replace("\n", " \n  "), [2, 3, 4]),
    "decimal commas": (CLEAN.replace(",", ";").replace(".", ","), [2, 3, 4]),
    "padded": (CLEAN.replace(",", " , "), [2, 3, 4]),
    "padded quotes": (CLEAN.replace(",south", ', "south"'), [2, 3, 4]),
    "title": ("Deliveries, December\n\n" + CLEAN, [4, 5, 6]),
    "padded title": ("Deliveries,,\n,,\n" + CLEAN, [4, 5, 6]),
    "metadata": ("Exported,2026-01-05\nSamples,3\n\n" + CLEAN, [5, 6, 7]),
    "comments": ("# made up\n# by: us, here, today\n" + CLEAN, [4, 5, 6]),
    "rule of dashes": (f"{HEADER}\n----,---,--\n{BODY}", [3, 4, 5]),
    "sep line": ("sep=;\n" + CLEAN.replace(",", ";"), [3, 4, 5]),
    "group names": ("Trip,,Place\n" + CLEAN, [3, 4, 5]),
    "units": (f"{HEADER}\nmin,km,\n{BODY}", [3, 4, 5]),
    "units beside a word": (f"{HEADER}\n1/s,km,name\n{BODY}", [3, 4, 5]),
    "numbered columns": (f"{HEADER}\n(1),(2),(3)\n{BODY}", [3, 4, 5]),
    "sections": (f"[Data]\n{CLEAN}[End]\n", [3, 4, 5]),
    "empty line": (CLEAN.replace("\n56", "\n\n56"), [2, 4, 5]),
    "empty row": (CLEAN.replace("\n56", "\n,,\n  \n56") + ",,\n\n", [2, 5, 6]),
    "empty columns": ("," + CLEAN.replace(",", ",,").replace("\n", "\n,"), [2, 3, 4]),
    "separator after all rows": (CLEAN.replace("\n", ",\n"), [2, 3, 4]),
    "separator after data rows": (HEADER + "\n" + BODY.replace("\n", ",\n"), [2, 3, 4]),
    "separator after header": (f"{HEADER},\n{BODY}", [2, 3, 4]),
    "footnotes": (CLEAN + "\nSource: made up, 2026\nAll times are rounded\n", [2, 3, 4]),
    "padded footnote": (CLEAN + "* provisional,,\n", [2, 3, 4]),
    "repeated header": (CLEAN.replace("\n56", f"\n{HEADER}\n56"), [2, 4, 5]),
    "joined files with marks": ("\ufeff" + CLEAN.replace("\n56", f"\n\ufeff{HEADER}\n56"), [2, 4, 5]),
    "psql": (f"{HEADER}\n----+---+--\n{BODY}(3 rows)\n".replace(",", " | "), [3, 4, 5]),
    "markdown": (f"{HEADER}\n--:,--:,:--\n{BODY}".replace(",", "|"), [3, 4, 5]),
    "dos end mark": (CLEAN + "\x1a", [2, 3, 4]),
}


@pytest.mark.parametrize(("content", "rows"), SAME_TABLE.values(), ids=SAME_TABLE)
def test_a_dialect_gives_the_clean_table_with_the_rows_as_the_user_sees_them(read, content, rows):
    result = read(content)
    assert result.as_dict() == EXPECTED
    assert result.rows == rows


@pytest.mark.parametrize(
    "text",
    [
        "Durée;Größe\n1;2\n",
        "x;Zürich\n1;2\n",
        "x;Prix €\n1;2\n",
        "Área;Índice\n1;2\n",
        "x;y\n" + "1;2\n" * 3000 + "é;3\n",
    ],
)
def test_western_text_is_not_taken_for_korean(read, text):
    result = read(text.encode("cp1252"), [])
    assert result.table.origin.reading["encoding"] == "cp1252"


@pytest.mark.parametrize("text", ["값,y\n1,2\n", "거리,시간\n1,2\n", "x,y\n" + "1,2\n" * 3000 + "서울,3\n"])
def test_korean_text_is_not_taken_for_western(read, text):
    assert read(text.encode("cp949"), []).table.origin.reading["encoding"] == "cp949"


def test_the_origin_says_how_the_file_was_read(read):
    content = gzip.compress(("Title\n" + CLEAN.replace(",", ";").replace(".", ",")).encode("cp1252"))
    result = read(content, name="data.csv.gz")
    origin = result.table.origin
    assert (origin.name, origin.sha256) == ("data.csv.gz", hashlib.sha256(content).hexdigest())
    assert origin.reading == {
        "format": "csv",
        "encoding": "cp1252",
        "delimiter": ";",
        "decimal": ",",
        "header_row": 2,
        "cells": "repaired",
    }
    assert result.codes == ["encoding", "title_rows", "decimal_comma"]
    assert result.source.attachment() == ("data.csv.gz", content)


def test_a_clean_file_needs_no_repair(read):
    assert read(CLEAN).codes == []


def test_settings_override_detection(read):
    text = "a:b\nx:y\n1,5:Привет\n2:мир\n".encode("cp1251")
    result = read(text, encoding="cp1251", delimiter=":", header_row=2, decimal=",")
    assert result.as_dict() == {"x": [1.5, 2], "y": ["Привет", "мир"]}


@pytest.mark.parametrize(
    "text",
    [
        "Author,Kim\nx,y\n1,2\n3,5\n",
        "Samples,2\n\nx,y\n1,2\n3,5\n",
        "Samples,2\nx,y\n1,2\n3,5\n",
        "Deliveries\nx,y\n1,2\n3,5\n",
        "x,y\n(km),(min)\n1,2\n3,5\n",
        ",x,y\n0,1,2\n1,3,5\n",
    ],
)
def test_the_header_of_a_narrow_table_is_found(read, text):
    assert read(text).as_dict() == {"x": [1, 3], "y": [2, 5]}


def test_a_first_row_without_numbers_is_still_data(read):
    assert read("x,y,g\nNA,NA,a\n1,2,b\n")["g"] == ["a", "b"]
    assert read("x,y,g\n,,a\n1,2,b\n")["g"] == ["a", "b"]
    assert read("x,y\nND,ND\n1,2\n3,4\n").table.columns["x"].unreadable == {0: "ND"}


def test_names_that_look_like_units_or_years_are_names(read):
    assert read("Title,here\nm,g\n1,2\n3,4\n", header_row=2)["g"] == [2, 4]
    assert read("Sales\nland,2019,2020\na,1,2\nb,3,4\n")["2020"] == [2, 4]


def test_row_names_without_a_header_cell_do_not_shift_the_columns(read):
    assert read('"x" "y"\n"1" 1.5 2\n"2" 3 4\n').as_dict() == {"x": [1.5, 3], "y": [2, 4]}


def test_row_names_before_tabs_do_not_shift_the_columns(read):
    assert read('"x"\t"y"\n"1"\t1.5\t2\n"2"\t3\t4\n').as_dict() == {"x": [1.5, 3], "y": [2, 4]}


@pytest.mark.parametrize("text", ["x\ty\tnote\n1\t1.5\t2\t\n2\t3\t4\ta\n", "# x y\n1.5 2\n3 4\n"])
def test_r_and_numpy_headers_do_not_shift_the_columns(read, text):
    assert read(text, ["x", "y"]).as_dict() == {"x": [1.5, 3], "y": [2, 4]}


def test_a_first_row_that_counts_up_is_data(read):
    assert read("x,y,z\n1,2,3\n4,5,7\n")["x"] == [1, 4]


def test_a_single_column_is_not_split_at_spaces(read):
    assert read("day\n1970-01-02 06:00\n1970-01-03 12:00\n")["day"] == [1.25, 2.5]


def test_labels_that_look_like_units_are_data(read):
    assert read("name,size,x\nA,m,\nB,L,3\n")["size"] == ["m", "L"]


def test_a_units_row_gives_the_units(read):
    columns = read("x,y\n[km],min\n1,2\n").table.columns
    assert (columns["x"].unit, columns["y"].unit) == ("km", "min")


def test_a_quoted_cell_may_span_lines_and_be_long(read):
    result = read(f'x,note\n1,"two\n\nlines of plain text"\n2,5" pipe\n3,{"w" * 3_000_000}\n', ["x"])
    assert (result["x"], result.rows) == ([1, 2, 3], [2, 3, 4])
    assert read(None, last_row=3)["note"] == ["two lines of plain text", '5" pipe']


def test_a_row_with_values_only_in_unused_columns_is_counted(read):
    assert read("x,y,z\n1,2,a\n,,b\n3,4,c\n", ["x", "y"])["x"] == [1, None, 3]


def test_faults_beyond_the_sampled_rows_are_found(read):
    body = "".join(f"{n % 7}.5,{n % 5}\n" for n in range(1000))
    result = read(f"x,y\n{body}<0.5,1\n\n2.5,3\n")
    assert result.table.columns["x"].unreadable == {1000: "<0.5"}
    assert result.rows[-2:] == [1002, 1004]
    assert "row 1002 is ragged" in read.refusal(f"x,y\n{body}1,2,3\n4,5\n")
    assert read(f'x,y\n{body}"1,234.5",NA\n')["x"][-2:] == [5.5, 1234.5]


REFUSED = {
    "empty": ("", "is empty"),
    "blank": (" \n,,\n", "is empty"),
    "header only": ("x,y\n", "no rows of data"),
    "no header": ("1,2\n3,4\n", "has no header"),
    "long row": ("x,y\n1,2\n1,200,3\n4,5\n", "row 3 is ragged"),
    "short row": ("x,y,z\n1,2,3\n4,5\n6,7,8\n", "row 3 is ragged"),
    "slipped into an empty last cell": ("x,y,note\n1,2,\n1,200,3,\n4,5,\n", "row 3 is ragged"),
    "slipped into the trailing cell": ("x,y\n1,2,\n1,200,3\n4,5,\n", "row 3 is ragged"),
    "slipped under a trailing separator": ("x,y,\n1,2\n1,200,3\n4,5\n", "row 3 is ragged"),
    "all rows long": ("x,y\n1,2,5\n3,4,5\n", "row 2 is ragged"),
    "cut short": ("g,x,y\nNorth,1,2\nSouth,3,4\nNor", "cut short"),
    "cut within quotes": ('x,g\n1,"a"\n2,"b', "row 3: a quotation mark"),
    "unclosed quote": ('x,g\n1,"a\n2,b\n3,c\n', "row 2: a quotation mark"),
    "two unclosed quotes": ('x,g\n1,"a\n2,b\n3,"c\n4,d\n', "row 2: a quotation mark"),
    "workbook": (b"PK\x03\x04rest", ".xlsx"),
    "pdf": (b"%PDF-1.7", "PDF"),
    "web page": ("<!DOCTYPE html><p>Sign in", "web page"),
    "json": ('[{"x": 1}]', "JSON"),
    "binary": (bytes(range(256)), "binary"),
}


@pytest.mark.parametrize(("content", "cause"), REFUSED.values(), ids=REFUSED)
def test_a_broken_file_is_refused_with_its_cause(read, content, cause):
    message = read.refusal(content)
    assert cause in message
    assert "data.csv" in message


def test_wrong_settings_and_paths_are_refused(read):
    assert "line 2" in read.refusal(b"x,y\n\xe9,1\n", encoding="utf-8")
    assert "not a text encoding" in read.refusal(CLEAN, encoding="zip")
    assert "one character" in read.refusal(CLEAN, delimiter=";;")
    assert "Row 9" in read.refusal(CLEAN, header_row=9)
    assert "Did you mean 'data.csv'" in read.refusal(name="date.csv")
    assert "cut short" in read.refusal(gzip.compress(CLEAN.encode())[:-9], name="data.csv.gz")


def test_names_match_across_case_spacing_and_unicode_form(read):
    result = read("Net  Sales ,Dure\u0301e\n1,2\n", ["netsales", "DURÉE"])
    assert result.as_dict() == {"netsales": [1], "DURÉE": [2]}
    assert result.source.names == ("Net Sales", "Durée")
    assert result.codes == ["name_matched", "name_matched"]


def test_a_comment_mark_before_the_header_may_be_left_out(read):
    assert read("# x,y\n1,2\n", ["x"])["x"] == read("# of cars,y\n1,2\n")["# of cars"] == [1]


def test_a_starred_last_row_with_numbers_is_no_footnote(read):
    assert read("city,x,note\nRome,1,\n*Oslo,2,\n")["x"] == [1, 2]
    assert read("at,x,y\n10:15,1,5\n*10:30,2,7\n")["x"] == [1, 2]


def test_commas_in_the_cells_do_not_outvote_the_separator_of_the_header(read):
    assert read("x;address\n1;Main St, 10115\n2;High St, 80331\n")["x"] == [1, 2]


def test_only_a_used_name_must_be_unique(read):
    text = "y,score,score,ab,AB\n1,2,3,4,5\n"
    assert read(text, ["y", "AB"]).as_dict() == {"y": [1], "AB": [5]}
    assert "column 2" in read.refusal(text, ["score"])
    assert "more than one" in read.refusal(text, ["Ab"])
    assert "Did you mean 'score'" in read.refusal(text, ["scor"])


def test_a_name_found_in_another_row_points_to_header_row(read):
    text = "q1,q2,q3\nage,height,weight\n1,2,3\n"
    assert "data.header_row: 1" in read.refusal(text, ["q1", "height", "weight"])
    assert read(text, ["q1"], header_row=1)["q1"] == read(text, ["q1"])["q1"] == [1]


def test_reading_a_csv_does_not_import_pandas(tmp_path):
    body = "".join(f"r{n},{n * n % 7},{'uv'[n % 2]},2026-01-{n + 10}\n" for n in range(8))
    (tmp_path / "data.csv").write_text(f"id,y,g,day\n{body}blank,,v,\nTotal,14,,\n")
    config = {
        "data": {"path": "data.csv", "id": "id"},
        "model": {"formula": "y ~ g + day"},
        "predict": {"rows": [{"g": "u", "day": "2026-01-12"}]},
    }
    script = (
        f"import sys, regreport; rows = regreport.run({config!r}).rows\n"
        "print(rows.read, rows.used, 'pandas' in sys.modules)"
    )
    run = subprocess.run([sys.executable, "-c", script], cwd=tmp_path, capture_output=True, text=True)
    assert run.stdout.split() == ["10", "8", "False"], run.stderr


def test_a_point_far_down_a_column_of_whole_numbers_is_not_taken_for_decimal(read):
    assert "data.decimal" in read.refusal("x;y\n" + "5;1\n7;2\n" * 200 + "1.200;3\n")


def test_english_labels_do_not_outweigh_a_korean_header(read):
    text = "매출,region\n" + "1,north\n2,south\n" * 100 + "3,똠얌꿍\n"
    assert read(text.encode("cp949"))["region"][-1] == "똠얌꿍"


@pytest.mark.parametrize("name", ["α", "Δt", "Prix€", "n°", "Łódź"])
def test_utf_8_is_never_taken_for_something_else(read, name):
    assert read(f"{name},y\n1,2\n").source.names == (name, "y")


def test_a_name_that_another_encoding_hides_points_to_the_key(read):
    assert "data.encoding" in read.refusal("Цена,y\n1,2\n".encode("cp1251"), ["Цена"])


@pytest.mark.parametrize(("name", "encoding"), [("°C", "cp1252"), ("x", "utf-16-le")])
def test_an_encoding_that_cannot_be_told_is_settled_by_its_key(read, name, encoding):
    content = f"{name},y\n1,2\n".encode(encoding)
    assert "data.encoding" in read.refusal(content, [name])
    assert read(content, [name], encoding=encoding)[name] == [1]
