import openpyxl
import pytest
from support import printed, refusal

import regreport

pytestmark = pytest.mark.quick

ROWS = [(n + 1, (n * 7) % 11 + 0.5, "uvw"[n % 3], (n * n) % 17 + n) for n in range(24)]


def lines(template):
    return "".join(template.format(*row) + "\n" for row in ROWS)


def started(path, text=None):
    if text:
        path.write_text(text, encoding="utf-8")
    printed("init", path)
    config = path.with_suffix(".yaml")
    results = regreport.run(config, formats=["json"])
    return results.config, results.rows.used, config.read_text(encoding="utf-8")


def test_the_config_lists_the_types_and_runs_as_written(tmp_path):
    text = "id,dose,arm,gain,name\n" + lines("{0},{1},{2},{3},p{0}")
    config, used, _ = started(tmp_path / "trial.csv", text)
    assert (config.model.formula, used) == ("gain ~ dose + arm", 24)
    types = {name: variable.type for name, variable in config.variables.items()}
    assert types == {
        "id": "number",
        "dose": "number",
        "arm": "category",
        "gain": "number",
        "name": "category",
    }


def test_a_date_that_means_no_end_is_listed(tmp_path):
    rows = "".join(f"2026-01-{day:02},{day % 7},{day % 5}\n" for day in range(1, 20))
    (tmp_path / "data.csv").write_text(f"until,x,y\n{rows}9999-12-31 23:59:59.9999999,1,2\n")
    printed("init", tmp_path / "data.csv")
    assert "9999-12-31" in (tmp_path / "data.yaml").read_text()


def test_awkward_names_are_quoted(tmp_path):
    text = 'a`b,"on: #1 ""x""",not,매출 (원)\n' + lines("{3},{1},{2},{3}")
    config, used, _ = started(tmp_path / "my: data.v2.csv", text)
    assert (config.model.formula, used) == ('`매출 (원)` ~ `on: #1 "x"` + `not`', 24)


def test_columns_with_faults_are_explained_and_left_out(tmp_path):
    text = "day,x,twice,twice,stray,y\n" + lines("01/02/2026,{1},1,2,{3},{3}") + "01/03/2026,1,1,2,<1,4\n"
    config, used, written = started(tmp_path / "data.csv", text)
    assert (config.model.formula, used) == ("y ~ x", 25)
    assert all(word in written for word in ("date_format", "twice", "<1"))


def test_open_questions_become_marked_guesses(tmp_path):
    book = openpyxl.Workbook()
    for sheet in (book.active, book.create_sheet("More")):
        for row in [("x", "y"), *((x, f"{y + 1},500") for _, x, _, y in ROWS)]:
            sheet.append(row)
    book.save(tmp_path / "data.xlsx")
    config, used, written = started(tmp_path / "data.xlsx")
    assert (config.data.sheet, config.data.decimal, used) == ("Sheet", ".", 24)
    assert written.count("CHECK THIS GUESS") == 3  # and the formula


def test_an_existing_config_is_never_overwritten(tmp_path):
    (tmp_path / "data.csv").write_text("x,y\n" + lines("{1},{3}"))
    (tmp_path / "data.yaml").write_text("mine")
    assert "already exists" in refusal("init", tmp_path / "data.csv")
    assert (tmp_path / "data.yaml").read_text() == "mine"


def test_nothing_is_written_for_a_file_without_numbers(tmp_path):
    (tmp_path / "data.csv").write_text("a,b\nu,v\nw,z\n")
    assert "no column of numbers" in refusal("init", tmp_path / "data.csv")
    assert not (tmp_path / "data.yaml").exists()


@pytest.mark.parametrize(
    ("text", "cause"),
    [("day,y\n01/02/2026,1\n01/03/2026,5\n01/04/2026,2\n", "date_format"), ("x,y\n1,1\n<1,5\n4,2\n", "<1")],
)
def test_a_fault_that_leaves_no_predictor_is_named(tmp_path, text, cause):
    (tmp_path / "data.csv").write_text(text)
    assert cause in refusal("init", tmp_path / "data.csv")


def test_a_code_for_missing_becomes_a_marked_guess(tmp_path):
    config, used, written = started(tmp_path / "data.csv", "x,y\n" + lines("{1},{3}") + "-999,4\n-999,5\n")
    assert (config.variables["x"].missing, used, written.count("CHECK THIS GUESS")) == (["-999"], 24, 2)
