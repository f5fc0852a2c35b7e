"""Files on which a guess would lose a row or misread a column, and refusals whose advice is followed."""

import re

import numpy as np
import pandas as pd
import pytest
import yaml
from support import verify

import regreport
from regreport import Refusal

BODY = "".join(f"r{n},{n}.5,{3 * n % 7 + 10},{n * n}\n" for n in range(12))
SCALE = ["Never", "Rarely", "Sometimes", "Often"]


@pytest.fixture
def run(tmp_path):
    def run(text, formula="y ~ x", out=None, formats=("json",), **config):
        (tmp_path / "data.csv").write_text(text, encoding="utf-8")
        data = {"path": str(tmp_path / "data.csv"), **config.pop("data", {})}
        config = {"data": data, "model": {"formula": formula}, **config}
        return regreport.run(config, out=tmp_path / out, formats=formats) if out else regreport.run(config)

    return run


@pytest.mark.parametrize("first", [",1995,2010,2001", ",120,121,122", "1,2,3,4"])
def test_a_first_row_is_never_skipped_for_its_numbers(run, first):
    text = f"id,x,y,z\n{first}\n{BODY}"
    with pytest.raises(Refusal, match=r"data\.first_row: 3 if it is part of the header, or 2"):
        run(text)
    assert [run(text, data={"first_row": row}).fit.n for row in (2, 3)] == [13, 12]


def test_years_that_tell_repeated_names_apart_are_part_of_the_header(run):
    assert run(f"id,x,y,y\n,2023,2023,2024\n{BODY}", "`y 2024` ~ x").fit.n == 12


@pytest.mark.parametrize("between", [";", "|", "\t", " "])
def test_a_list_within_a_cell_does_not_decide_the_separator(run, between):
    rows = (f"{n},{between.join(map(str, range(100, 108 + n)))},{n * n % 7}\n" for n in range(12))
    assert run("x,chosen,y\n" + "".join(rows)).fit.n == 12


def test_error_codes_among_measurements_do_not_make_them_labels(read):
    column = read.column([*(f"{n}.5" for n in range(20)), "E1", "E2", "E3", "E4"]).table.columns["x"]
    assert list(column.unreadable.values()) == ["E1", "E2", "E3", "E4"]


def test_a_number_that_can_be_no_day_makes_a_column_months(read):
    months = ["1999-11-01", "1999-12-01", "2000-01-01", "2001-02-01"]
    assert read.column(["Nov-99", "Dec-99", "Jan-00", "Feb-01"])["x"] == read.column(months)["x"]
    for doubtful in (["Nov-25", "Dec-25", "Jan-31"], ["Nov-68", "Dec-68", "Jan-69"]):
        with pytest.raises(Refusal):
            read.column(doubtful)


def answers():
    random = np.random.default_rng(3)
    table = pd.DataFrame({"use": np.resize(SCALE, 40), "x": random.normal(size=40).round(2)})
    return table.assign(y=(table.x + random.normal(size=40)).round(2)).to_csv(index=False)


@pytest.mark.parametrize("where", ['use >= "Sometimes"', 'use not in ["Never", "Rarely"]', 'use != "1"'])
def test_a_scales_words_in_a_condition_are_refused_with_their_numbers(run, where):
    with pytest.raises(Refusal, match="compare it with a number: 1 for Never, 2 for Rarely, 3 for Sometimes"):
        run(answers(), data={"scales": [SCALE], "where": where})
    assert run(answers(), data={"scales": [SCALE], "where": "use >= 3"}).fit.n == 20


def test_a_scale_that_stays_labels_is_not_ordered_by_the_alphabet(run):
    variables = {"use": {"type": "category"}}
    with pytest.raises(Refusal, match=re.escape('`use` in ["Often"]')):
        run(answers(), data={"scales": [SCALE], "where": 'use >= "Sometimes"'}, variables=variables)
    data = {"scales": [SCALE], "where": '`use` in ["Sometimes", "Often"]'}
    assert run(answers(), data=data, variables=variables).fit.n == 20


def with_subtotals(region, shop):
    lines = ["region,shop,x,y"]
    for size, name in ((8, "North"), (9, "South")):
        x, y = 100 + 7 * np.arange(size), 300 + np.arange(size) ** 2 * 13 % 47
        lines += [f"{name},s{n},{x[n]},{y[n]}" for n in range(size)]
        lines.append(f"{region},{shop},{x.sum()},{y.sum()}".format(name))
    return "\n".join(lines) + "\n"


@pytest.mark.parametrize("labels", [("{0}", "Subtotal"), ("{0} Total", ""), ("{0}", "{0} Total")])
def test_a_groups_page_1_counts_its_own_totals(run, tmp_path, labels):
    run(with_subtotals(*labels), by="region", out="out", formats=["json", "md"])
    stored = (tmp_path / "out/North/results.json").read_text(encoding="utf-8")
    rows = yaml.safe_load(stored)["rows"]
    assert (rows["read"], rows["used"]) == (9, 8)
    page_one = (tmp_path / "out/North/report.md").read_text(encoding="utf-8").partition("<details")[0]
    assert "One row of the data is a total, and was left out." in page_one
    assert "South" not in stored


def test_a_group_whose_total_was_left_out_verifies_from_its_own_rows(run, tmp_path):
    report = {"embed_data": True, "detail": "brief"}
    run(
        with_subtotals("{0}", "Subtotal"),
        by="region",
        group="North",
        report=report,
        out="out",
        formats=["pdf"],
    )
    for data in (None, tmp_path / "data.csv"):
        checked = verify(tmp_path / "out/report.pdf", data)
        assert checked.exit_status == 0, checked.lines


ANSWERS = "".join(f"p{n},{20 + n},{'ab'[n % 2]},{'yes' if n % 3 else 'no'},z\n" for n in range(24))


@pytest.mark.parametrize(
    ("first", "last"),
    [
        ("Ann,not stated,a,yes,z\n", ""),
        ("Ann,unknown,a,yes,\n", ""),
        ("", "*Bob,,a,yes,z\n"),
        ("", "# 25,,a,no,\n"),
    ],
)
def test_a_row_without_numbers_that_shares_a_label_is_no_header_or_footnote(run, first, last):
    assert run(f"name,age,g,y,site\n{first}{ANSWERS}{last}", "y ~ g").fit.n == 25


def test_a_format_that_would_make_1960_into_2060_is_not_offered(read):
    assert "%y" not in read.refusal("n,x\n1,Jan-60\n2,Jan-70\n3,Jan-80\n")


def test_the_advice_on_joining_two_titled_tables_works(tmp_path):
    def run(title, **keys):
        path = tmp_path / "data.csv"
        path.write_text(f"g,x,y\na,1,2\nb,2,5\na,3,5\nb,4,9\n\n{title}g,x,y\na,5,9\nb,6,13\na,7,14\n")
        return regreport.run({"data": {"path": str(path), **keys}, "model": {"formula": "y ~ x"}})

    with pytest.raises(regreport.Refusal, match=r"delete the titles between them and set data\.last_row"):
        run("Second table\n")
    assert run("", last_row=10).fit.n == 7
