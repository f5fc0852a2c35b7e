"""The header is a block, and every line below it is accounted for."""

import re

import pytest

BODY = "".join(f"r{n},{n}.5,{3 * n % 7 + 10}\n" for n in range(8))
X = [n + 0.5 for n in range(8)]

BLOCKS = {
    "questions and ids": 'id,x,y\nResponse ID,How long?,How sure?\n"{""Id"":1}","{""Id"":2}","{""Id"":3}"\n',
    "descriptions": "id,x,y\nSample,Length of the stem,Number of leaves\n",
    "codes below": "id,x,y\nKEY,V001,V002\n",
    "codes above": "KEY,V001,V002\nid,x,y\n",
    "units": "id,x,y\n,(years),(points)\n",
    "years above": "id,2024,2024\nid,x,y\n",
    "months above": "id,2024.01,2024.01\nid,x,y\n",
    "merged above": "id,Results,\n,x,y\n",
    "types": "id,x,y\nstring,double,double\n",
    "merged downwards": "id,x,y\n,,per head\n",
    "marked years": "id,x,y\n,2010-2021,2021 a\n",
    "two rows above": "id,2024,2024\nid,All people,All people\nid,x,y\n",
    "gap below": "id,x,y\nName,Length of the stem,Number of leaves\n\n",
}


@pytest.mark.parametrize("name", BLOCKS)
def test_a_header_block_gives_its_names_and_no_row(read, name):
    result = read(BLOCKS[name] + BODY, ["id", "x", "y"])
    assert result["x"] == X
    assert result["y"] == [3 * n % 7 + 10 for n in range(8)]
    assert result.table.columns["x"].unreadable == {}


@pytest.mark.parametrize("row", [1, 2, 3])
def test_any_row_of_the_block_works_as_the_header(read, row):
    result = read(BLOCKS["questions and ids"] + BODY, header_row=row)
    assert list(result.as_dict().values())[1] == X


@pytest.mark.parametrize("over", ["place,2023,2023,2024,2024", "place,2023,,2024,"])
def test_repeated_names_take_the_name_above_them(read, over):
    text = f"{over}\nplace,jobs,pay,jobs,pay\n" + "".join(
        f"p{n},{n},{n}.1,{n}.2,{n}.3\n" for n in range(1, 5)
    )
    assert read(text).source.names == ("place", "2023 jobs", "2023 pay", "2024 jobs", "2024 pay")
    assert "2023 pay, 2024 pay" in read.refusal(text, ["pay"])


def test_a_row_of_years_that_may_be_data_is_asked_about(read):
    text = "dose,y\n2000,1990\n500,480\n250,230\n125,140\n60,55\n30,33\n"
    assert "data.first_row: 3" in read.refusal(text)
    assert read(text, first_row=2)["dose"][0] == 2000
    assert read(text, first_row=3)["dose"][0] == 500


@pytest.mark.parametrize("first", ["a,pending", "a,5 Jan", "a,<LOD", "a,-"])
def test_a_stray_word_in_the_first_row_is_no_header(read, first):
    result = read(f"id,x\n{first}\nb,2\nc,3\nd,4\n", ["x"])
    assert list(result.table.columns["x"].unreadable) == [0]


@pytest.mark.parametrize(
    "text",
    [
        "Run 4\nTime: 20 ms\n>>>Begin<<<\n400.0\t16.3\n402.5\t16.6\n405.0\t12.2\n",
        "5.1,3.5,iris\n4.9,3.0,iris\n4.7,3.2,iris\n",
        "Ann,5.1,3.5,4.2\nBob,4.9,3.0,4.4\nCy,4.7,3.2,4.1\n",
        "Ann,5.1,3.5\nBob,4.9,3.0\nCy,4.7,3.2\n",
        "Gain\t20\n400.0\t16.3\n402.5\t16.6\n405.0\t12.2\n",
    ],
)
def test_a_missing_header_is_named_as_the_cause(read, text):
    assert "no header" in read.refusal(text, ["signal"])


@pytest.mark.parametrize("delimiter", ["\t", " ", ";", ","])
def test_named_rows_without_a_name_above_them(read, delimiter):
    text = "x,y\ns1,1.5,2\ns2,3.5,4\n".replace(",", delimiter)
    assert read(text).as_dict() == {"x": [1.5, 3.5], "y": [2, 4]}


def test_a_decimal_comma_is_not_taken_for_a_row_name(read):
    assert "ragged" in read.refusal("name,x\nA,1,5\nB,2,25\n")


def test_spaces_and_tabs_may_be_mixed(read):
    text = 'mpg  weight\tname\n17.5   5.8\t"a wagon"\n13.5   4.3\t"a sedan"\n'
    assert read(text).as_dict() == {"mpg": [17.5, 13.5], "weight": [5.8, 4.3], "name": ["a wagon", "a sedan"]}


@pytest.mark.parametrize(
    "below",
    [
        "\nYearly\nid,x,y\n",
        ",,\nYearly,,\n",
        "Yearly returns, in sum\nid,x,y\n",
        "\nyear,low,high\n",
        "\nid,x,y\n",
        "\nplace,2020,2021\n",
    ],
)
def test_a_second_table_is_refused_and_the_advice_works(read, below):
    text = "id,x,y\n" + BODY + below.replace(", in", " in") + "2020,53.5,171\n2021,60.5,187\n"
    message = read.refusal(text, ["x"])
    assert "second table" in message
    assert read(text, ["x"], last_row=int(re.search(r"last_row: (\d+)", message)[1]))["x"] == X


def test_headings_between_the_rows_of_one_table(read):
    text = "id,x,y\nEurope,,\na,1,2\nb,2,5\n,,\nAsia,,\nc,3,4\n"
    assert [x for x in read(text)["x"] if x] == [1, 2, 3]


@pytest.mark.parametrize("row", ['"\t{0}\t{0}.5', '{0}\t"\t{0}.5', '{0}\t{0}.5\t"'])
def test_rows_between_two_ditto_marks_are_not_swallowed(read, row):
    lines = [row.format(n) if n in (2, 5) else row.format(n).replace('"', "Yard") for n in range(8)]
    assert "row 4: a quotation mark" in read.refusal("a\tb\tc\n" + "\n".join(lines) + "\n")


def test_a_note_of_several_lines_with_commas_is_one_cell(read):
    assert read('x,note\n1,"Main St, 5\nFloor, 2"\n2,b\n', ["x"])["x"] == [1, 2]


@pytest.mark.parametrize(
    "text",
    [
        '"x"\n"1" 3\n"2" 500\n"3" 700\n',
        '"t" "x"\n"1" "a;1;b" 3\n"2" "c;2;d" 500\n"3" "e;3;f" 700\n',
        '"g" "a" "b" "x"\n"1" "u" NA NA 3\n"2" "v" 1 2 500\n"3" "v" 2 3 700\n',
    ],
)
def test_tables_as_r_writes_them_by_default(read, text):
    assert read(text)["x"] == [3, 500, 700]
