"""What a sheet shows, beside what it stores."""

import zipfile

import openpyxl
import pytest
from odf import opendocument, table
from support import codes, printed, refusal

import regreport

pytestmark = pytest.mark.quick

RATES = [(n * 7) % 16 for n in range(24)]


@pytest.fixture
def sheet():
    """Sales rise by 3 for each point of the rate. It is not the first sheet."""
    sheet = openpyxl.Workbook().create_sheet("Data")
    sheet.append(["shop", "rate", "sales"])
    for n, rate in enumerate(RATES):
        sheet.append(["ab"[n // 12], rate / 100, 50 + 3 * rate])
        sheet.cell(n + 2, 2).number_format = "0.0%"
    return sheet


def reading(read, sheet, columns, **settings):
    sheet.parent.save(read.folder / "data.xlsx")
    return read(None, columns, name="data.xlsx", **settings)


def running(tmp_path, sheet, **settings):
    sheet.parent.save(tmp_path / "data.xlsx")
    config = {"data": {"path": str(tmp_path / "data.xlsx")}, "model": {"formula": "sales ~ rate"}}
    return regreport.run(config | settings)


def test_percentages_are_read_as_shown_only_under_that_unit(read, sheet):
    assert reading(read, sheet, {"rate": {"unit": "%"}})["rate"] == RATES
    stored = reading(read, sheet, ["rate"])
    assert (stored["rate"], stored.codes) == ([rate / 100 for rate in RATES], ["stored_fractions"])


def test_a_percent_sign_that_is_only_text_scales_nothing(read, sheet):
    for cell in sheet["C"][1:]:
        cell.number_format = '0"%"'
    assert reading(read, sheet, {"sales": {"unit": "%"}})["sales"][0] == 50


def test_a_column_that_is_partly_in_percent_is_refused(read, sheet):
    sheet["B3"], sheet["B3"].number_format = 7, "General"
    with pytest.raises(regreport.Refusal, match="only some of its numbers"):
        reading(read, sheet, {"rate": {"unit": "%"}})


def test_each_group_reads_percentages_as_the_whole_does(tmp_path, sheet):
    index = running(tmp_path, sheet, by="shop", variables={"rate": {"unit": "%"}})
    assert [entry.answer.estimate for entry in index.groups] == pytest.approx([3, 3])


def test_a_starter_config_has_the_unit(tmp_path, sheet):
    sheet.parent.save(tmp_path / "data.xlsx")
    printed("init", tmp_path / "data.xlsx", "--response", "sales", "--focus", "rate")
    assert regreport.run(tmp_path / "data.yaml", formats=["json"]).answer.estimate == pytest.approx(3)


def test_hidden_rows_are_read_with_a_warning(tmp_path, sheet):
    sheet.row_dimensions[40].hidden = True  # holds nothing
    assert "hidden_rows" not in codes(running(tmp_path, sheet))
    sheet.row_dimensions[5].hidden = sheet.row_dimensions[9].hidden = True
    results = running(tmp_path, sheet)
    assert (results.rows.used, "hidden_rows" in codes(results)) == (24, True)
    assert "2 rows are hidden or filtered out in the sheet, from row 5" in repr(results)


def test_a_formula_without_its_result_is_refused_where_it_is_used(read, sheet):
    sheet["C26"] = "=SUM(C2:C25)"
    assert len(reading(read, sheet, ["sales"]).rows) == 24
    sheet["C7"] = "=SUM(B2:B7)"
    assert len(reading(read, sheet, ["rate"]).rows) == 24
    with pytest.raises(regreport.Refusal, match="row 7 was saved without its result"):
        reading(read, sheet, ["sales"])


def test_init_says_why_a_column_of_such_formulas_cannot_be_used(tmp_path, sheet):
    sheet["D1"], sheet["D2"] = "net", "=C2*2"
    sheet.parent.save(data := tmp_path / "data.xlsx")
    assert "without its result" in refusal("init", data, "--response", "net")
    assert not data.with_suffix(".yaml").exists()
    assert "without its result" in printed("init", data, "--response", "sales")


@pytest.mark.parametrize("result", [0, 65])
def test_zero_is_no_result_in_a_book_that_was_never_calculated(read, sheet, result):
    sheet["C7"] = "=B7*2"
    sheet.parent.save(read.folder / "plain.xlsx")
    with (
        zipfile.ZipFile(read.folder / "plain.xlsx") as old,
        zipfile.ZipFile(read.folder / "a.xlsx", "w") as new,
    ):
        for name in old.namelist():
            xml = old.read(name).decode().replace("<v />", "<v></v>").replace("<v/>", "<v></v>")
            new.writestr(name, xml.replace("<v></v>", f"<v>{result}</v>"))
    if result:
        assert read(None, ["sales"], name="a.xlsx")["sales"][5] == result
    else:
        assert "without its result" in read.refusal(None, ["sales"], name="a.xlsx")


def test_an_opendocument_sheet_shows_the_same(read):
    book, sheet = opendocument.OpenDocumentSpreadsheet(), table.Table(name="Data")
    sheet.addElement(names := table.TableRow())
    for name in ("rate", "sales"):
        names.addElement(table.TableCell(valuetype="string", stringvalue=name))
    for n, rate in enumerate(RATES):
        sheet.addElement(row := table.TableRow(visibility="filter" if n == 3 else "visible"))
        row.addElement(table.TableCell(valuetype="percentage", value=rate / 100))
        row.addElement(
            table.TableCell(**({"valuetype": "float", "value": n} if n != 5 else {"formula": "of:=1"}))
        )
    book.spreadsheet.addElement(sheet)
    book.save(read.folder / "data.ods")
    found = read(None, {"rate": {"unit": "%"}}, name="data.ods")
    assert (found["rate"], found.codes) == (RATES, ["hidden_rows", "shown_percentages"])
    assert "row 7 was saved without" in read.refusal(None, ["sales"], name="data.ods")
