"""A message that names a key ends with lines that work when they are pasted where it says."""

import re

import openpyxl
import pytest
import yaml
from support import invoke, printed, refusal, survey

import regreport

pytestmark = pytest.mark.quick

MODEL = "model:\n  formula: y ~ x\n"
PLACE = re.compile(r"Below line (\d+)|In line (\d+), right after the opening brace of (.+):|At the end")


def pasted(config, message):
    """Does as the message says."""
    lines = config.read_text(encoding="utf-8").splitlines()
    _, advice = message.split("word in CAPITALS.\n")
    for place, *new in map(
        str.splitlines, re.split(r"\n(?=Below|In line|At the end)", advice.split("\n\n")[0])
    ):
        below, inside, heading = PLACE.match(place).groups()
        if inside:
            before, after = lines[int(inside) - 1].split(f"{heading}: {{")
            lines[int(inside) - 1] = f"{before}{heading}: {{{''.join(new)}{after}"
        else:
            at = int(below or len(lines))
            lines[at:at] = new
    config.write_text("\n".join(lines), encoding="utf-8")
    return config


@pytest.fixture
def job(tmp_path):
    def job(text, **columns):
        survey(60)[["x", "y"]].assign(**columns).to_csv(tmp_path / "a.csv", index=False)
        (tmp_path / "job.yaml").write_text(f"output: {{formats: [json]}}\n{text}", encoding="utf-8")
        return tmp_path / "job.yaml"

    return job


@pytest.mark.parametrize(
    "data",
    [
        "data:\n  path: a.csv\n",
        "data:  # mine\n\n    # a remark\n    path: a.csv\n",
        "data: {path: a.csv}\n",
        "data: {\n  path: a.csv}\n",
    ],
)
def test_a_key_goes_under_its_heading_however_that_is_written(job, data):
    config = job(MODEL + data, x=range(60), y=[f"{row % 7 + 1},500" for row in range(60)])
    assert regreport.run(pasted(config, refusal("run", config))).config.data.decimal == "."


@pytest.mark.parametrize(
    "variables",
    [
        "",
        "variables:\n",
        "variables:\n  y: {label: Y}\n",
        "variables:\n  X:\n    label: Size\n",
        "variables:\n  x:\n",
        "variables: {x: {label: Size}}\n",
        "variables: {y: {label: Y}}\n",
    ],
)
def test_a_columns_key_repeats_no_heading(job, variables):
    config = job(f"data: {{path: a.csv}}\n{variables}{MODEL}", x=[-999, -999, *range(58)])
    assert regreport.run(pasted(config, refusal("run", config))).rows.used == 58


def test_of_several_keys_each_is_a_valid_line_with_no_made_up_value(job):
    config = job(f"data:\n  path: a.csv\n{MODEL}", x=[*range(59), "tbc"])
    settings = yaml.safe_load(pasted(config, refusal("run", config)).read_text())
    assert settings["data"].keys() == {"path", "missing", "exclude", "flags"}
    assert (settings["data"]["missing"], settings["variables"]) == (["TEXT"], {"x": {"type": "category"}})


def test_a_key_that_is_there_or_only_looks_like_one_is_not_shown(job):
    assert "paste" not in refusal("run", job(f"data: {{path: a.csv, where: x > 99}}\n{MODEL}"))
    assert "paste" not in refusal("run", job(f"data: {{path: data.csv}}\n{MODEL}"))


def test_a_missing_heading_comes_with_its_key(job):
    config = job(f"data: {{path: a.csv, order_by: t}}\ngoal: forecast\n{MODEL}", t=range(60))
    assert refusal("run", config).endswith("predict:\n  periods: 12\n")


@pytest.mark.parametrize(
    ("language", "place"), [("en", "Below line 4 (model:)"), ("ko", "4번째 줄(model:) 아래에")]
)
def test_a_findings_suggestion_gets_its_place_too(job, language, place):
    firms = [f"F{row // 4}" for row in range(60)]
    alike = [row // 4 * 7 % 15 for row in range(60)]
    x, y = survey(60).x / 9 + alike, survey(60).z + [row // 4 * 11 % 15 * 3 for row in range(60)]
    config = job(f"data: {{path: a.csv}}\nlanguage: {language}\n{MODEL}", firm=firms, x=x, y=y)
    assert re.search(rf"{re.escape(place)}.*\n  cluster: firm\n", printed("run", config))


@pytest.fixture
def book(tmp_path):
    def book(formula, **sheets):
        book = openpyxl.Workbook()
        for size, (name, header) in enumerate(sheets.items()):
            sheet = book.create_sheet(name)
            for row in [*header, *([n, n * n % 7] for n in range(12 + size))]:
                sheet.append(row)
        book.save(tmp_path / "a.xlsx")
        text = f"data:\n  path: a.xlsx\n  derive: {{twice: 2 * x}}\nmodel:\n  formula: {formula}\n"
        (tmp_path / "job.yaml").write_text(f"{text}output: {{formats: [json]}}\n", encoding="utf-8")
        return tmp_path / "job.yaml"

    return book


def test_the_only_sheet_with_the_formulas_columns_is_read(book):
    results = regreport.run(book("sales ~ twice", Old=[["x", "twice"]], New=[["x", "Sales "]]))
    assert (results.provenance.reading["sheet"], results.rows.used) == ("New", 13)
    assert "The sheet “New” was read" in repr(results)


@pytest.mark.parametrize("header", [[["x", "net sales"]], [["x", "net"], ["", "sales"]]])
def test_two_sheets_that_may_have_them_are_not_chosen_between(book, header):
    config = book("'`net sales` ~ x'", Other=[["x", "y"]], Old=header, New=[["x", "net sales"]])
    message = refusal("run", config)
    assert "could be meant: Old, New." in message
    assert message.endswith("Below line 1 (data:), with the spaces in front:\n  sheet: SHEET\n")


def test_a_formula_is_corrected_before_its_sheet_is_known(book):
    config = book("net sales ~ x", Old=[["x", "y"]], New=[["x", "net sales"]])
    assert "formula: '`net sales` ~ x'" in invoke("run", config).stderr


def test_init_gives_a_whole_config_where_it_cannot_write_one(tmp_path):
    (tmp_path / "a.csv").write_text("".join(f"{row},{row % 5}\n" for row in range(20)))
    settings = yaml.safe_load(refusal("init", tmp_path / "a.csv").split("CAPITALS.\n")[1])
    assert settings["data"] == {"path": "a.csv", "header_row": "NUMBER"}
