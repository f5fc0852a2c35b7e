import io
from datetime import date, datetime, timedelta

import openpyxl
import pytest
import xlwt
from odf import opendocument, table, text

pytestmark = pytest.mark.quick

ROWS = [
    ["Defects by line"],
    [],
    [None, "line", "speed", "defects"],
    [None, "A", 10, 1.234],
    [None, None, 20, "2.5"],
    [],
    [None, "B", 30, 4],
    [None, None, 45, None],
    [None, "Source: made up"],
]
MERGED = [(0, 0, 0, 3), (3, 4, 1, 1), (6, 7, 1, 1)]  # top, bottom, left, right


def saved(book):
    stream = io.BytesIO()
    book.save(stream)
    return stream.getvalue()


def xlsx(rows, merged=(), **other_sheets):
    book = openpyxl.Workbook()
    book.active.title = "Data"
    for sheet, content in [
        (book.active, rows),
        *((book.create_sheet(n, 0), r) for n, r in other_sheets.items()),
    ]:
        for row in content:
            sheet.append(row)
    for top, bottom, left, right in merged:
        book["Data"].merge_cells(None, top + 1, left + 1, bottom + 1, right + 1)
    return saved(book)


def xls(rows, merged):
    book = xlwt.Workbook()
    sheet = book.add_sheet("Data", cell_overwrite_ok=True)
    for area in merged:
        sheet.merge(*area)
    for number, row in enumerate(rows):
        for position, cell in enumerate(row):
            if cell is not None:
                sheet.write(number, position, cell)
    return saved(book)


def ods(rows, merged):
    book, sheet = opendocument.OpenDocumentSpreadsheet(), table.Table(name="Data")
    spans = {(top, left): (bottom - top + 1, right - left + 1) for top, bottom, left, right in merged}
    for number, row in enumerate(rows):
        sheet.addElement(line := table.TableRow())
        for position, value in enumerate(row or [None]):
            down, across = spans.get((number, position), (1, 1))
            kind = {"valuetype": "float", "value": value} if isinstance(value, int | float) else {}
            line.addElement(
                cell := table.TableCell(numberrowsspanned=down, numbercolumnsspanned=across, **kind)
            )
            if isinstance(value, str):
                cell.setAttribute("valuetype", "string")
                cell.addElement(text.P(text=value))
    book.spreadsheet.addElement(sheet)
    return saved(book)


@pytest.mark.parametrize("write", [xlsx, xls, ods])
def test_the_table_is_found_and_merged_cells_are_filled(read, write):
    result = read(write(ROWS, MERGED), name=f"data.{write.__name__}")
    assert result.as_dict() == {
        "line": ["A", "A", "B", "B"],
        "speed": [10, 20, 30, 45],
        "defects": [1.234, 2.5, 4, None],
    }
    assert result.rows == [4, 5, 7, 8]
    unseen = ["appearance_unseen"] if write is xls else []
    assert result.codes == ["title_rows", "footnotes", *unseen, "merged_cells"]
    assert result.table.origin.reading["sheet"] == "Data"


def test_typed_cells(read):
    rows = [
        ["day", "on", "x", 2020, "g"],
        [date(1970, 1, 3), True, 1.234, 1, 1],
        [datetime(1970, 1, 3, 12), False, "2,5", "#DIV/0!", "1"],
        ["1970-01-05", True, "#N/A", 3, 2.0],
    ]
    result = read(xlsx(rows), ["day", "on", "x", "2020"], name="data.xlsx", by=["g"], id="g")
    assert result.as_dict() == {
        "day": [2, 2.5, 4],
        "on": [1, 0, 1],
        "x": [1.234, 2.5, None],
        "2020": [1, None, 3],
    }
    assert result.table.columns["2020"].unreadable == {1: "#DIV/0!"}
    assert result["g"] == result.table.ids.to_pylist() == ["1", "1", "2"]
    assert "labels_merged" not in result.codes


def test_a_sheet_is_chosen_only_if_no_other_could_be_meant(read):
    first, second = [["x", "y"], [1, 2], [3, 5]], [["x", "y"], [7, 8], [9, 1]]
    notes = [["About"], ["Made on", date(2026, 1, 5)], ["Version", 2]]
    result = read(xlsx(first, Notes=notes, Empty=[]), name="data.xlsx")
    assert (result["x"], result.codes) == ([1, 3], ["sheet_chosen"])
    both = xlsx(first, Other=second)
    assert "Other, Data. Name one with data.sheet" in read.refusal(both, name="data.xlsx")
    assert read(both, name="data.xlsx", sheet="other ")["x"] == [7, 9]
    assert "Did you mean 'Other'" in read.refusal(both, name="data.xlsx", sheet="Othr")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "is empty"),
        (xlsx([]), "is empty"),
        (xlsx([["x", "y"]]), "no rows of data"),
        (xlsx(ROWS)[:900], "cut short"),
        (b"x,y\n1,2\n", "which is text"),
    ],
    ids=range(5),
)
def test_a_broken_workbook_is_refused_with_its_cause(read, content, cause):
    assert cause in read.refusal(content, name="data.xlsx")


@pytest.mark.parametrize("write", [xls, ods])
def test_a_workbook_cut_anywhere_is_refused(read, write):
    content = write(ROWS, MERGED)
    for length in range(10, len(content) - 600, 97):
        assert "cut short" in read.refusal(content[:length], name=f"data.{write.__name__}")


def test_dates_that_the_spreadsheet_half_converted_are_refused(read):
    rows = [["day"], [date(1970, 5, 1)], ["13/01/1970"]]
    assert "swapped day and month" in read.refusal(xlsx(rows), name="data.xlsx")
    assert read(xlsx([*rows, [date(1970, 1, 20)]]), name="data.xlsx")["day"] == [120, 12, 19]


def test_durations_are_seconds(read):
    rows = [["n", "wait"], *([hours, timedelta(hours=hours)] for hours in (1, 2.5, 26, 50))]
    result = read(xlsx(rows), name="data.xlsx")
    assert (result["wait"], result.table.columns["wait"].unit) == ([3600, 9000, 93600, 180000], "s")


def test_a_banner_merged_across_the_table_is_no_observation(read):
    result = read(xlsx([["x", "y"], [2023], [1, 5], [2, 7]], [(1, 1, 0, 1)]), name="data.xlsx")
    assert result["y"] == [None, 5, 7]


def test_a_workbook_under_another_workbooks_ending_is_read(read):
    assert read(xlsx(ROWS, MERGED), name="data.ods")["line"] == ["A", "A", "B", "B"]
