import os
import re
import shlex
import subprocess
import sys
from contextlib import suppress
from datetime import date
from pathlib import Path

import numpy as np
import openpyxl
import pandas as pd
import pytest
import yaml
from support import codes, fit, printed, refusal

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
    assert all(word in written for word in ("\n  # day: {date_format: ", "twice", "<1"))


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
    (tmp_path / "data.csv").write_text("x,비용 / day (€)\n" + lines("{1},{3}"), encoding="utf-8")
    (tmp_path / "data.yaml").write_text("mine")
    (tmp_path / "data_비용_day_2_report").mkdir()
    for name in ("data_비용_day", "data_비용_day_3"):
        *_, command = printed("init", "data.csv", "--response", "비용 / day (€)", cwd=tmp_path).splitlines()
        assert shlex.split(command) == ["regreport", "run", f"{name}.yaml"]
        printed("run", f"{name}.yaml", "--format", "json", cwd=tmp_path)
        assert (tmp_path / f"{name}_report" / "results.json").exists()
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


def test_a_dash_costs_its_row_and_no_column_is_left_out_in_silence(tmp_path):
    text = "id,dose,level,gain\n" + lines("{0},{1},{3},{3}") + "25,-,<1,4\n"
    (tmp_path / "data.csv").write_text(text)
    said = printed("init", tmp_path / "data.csv", "--response", "gain")
    assert all(words in said for words in ("'-' in dose", "count rows: id", "such as '<1': level"))
    results = regreport.run(tmp_path / "data.yaml", formats=["json"])
    assert (results.config.model.formula, results.rows.used) == ("gain ~ dose", 24)


def rng():
    return np.random.default_rng(3)


def starter(tmp_path, table, *flags):
    pd.DataFrame(table).to_csv(tmp_path / "data.csv", index=False)
    printed("init", tmp_path / "data.csv", *flags)
    return yaml.safe_load((tmp_path / "data.yaml").read_text(encoding="utf-8"))


def with_stubs(config):
    text = config.read_text(encoding="utf-8")
    config.write_text(re.sub(r"(?m)^( *)# (?= *(?:- \{|[a-z_]+:))", r"\1", text), encoding="utf-8")
    return regreport.run(config, formats=["json"])


@pytest.mark.parametrize(
    ("name", "values"),
    [
        ("rownames", np.arange(60) * 7 + 2),
        ("X", np.arange(60)),
        ("shuffled", rng().permutation(60) + 101),
        ("Order number", rng().integers(10**6, size=60)),
        ("hhid", rng().integers(20, size=60) * 13),
        ("사원번호", rng().integers(10**6, size=60)),
        ("chick", np.arange(60) // 5 + 1),
        ("turn", np.arange(60) % 6 + 1),
        ("product", rng().choice([298, 493, 649, 937], 60)),
        ("hospital", rng().choice([0.1, 2.4, 2.5, 3.1, 3.2, 6.7], 60)),
        ("pen", np.arange(60) // 15 + 1),
        ("assay", np.repeat([10509, 10821, 11023], 20)),
        ("bird", [f"B{row % 6}" for row in range(60)]),
    ],
)
def test_a_counter_or_an_id_is_on_neither_side(tmp_path, name, values):
    draw = np.random.default_rng(4)
    table = {"lipid": draw.poisson(30, 60), "gain": draw.normal(size=60), name: values}
    assert starter(tmp_path, table)["model"]["formula"] == "gain ~ lipid"


@pytest.mark.parametrize(
    ("name", "values", "is_id"),
    [
        ("tag", np.cumsum(rng().integers(2, 40, 60)), True),
        ("tag", rng().permutation(np.cumsum(rng().integers(2, 40, 60))), False),
        ("tag", rng().choice(3000, 600, replace=False), True),
        ("tag", rng().choice(3000, 600), False),
        ("tag", np.sort(rng().binomial(400, 0.5, 600)), False),
        ("tag", np.arange(60) // 15 * 50, False),
        ("visitors", np.cumsum(rng().integers(2, 40, 60)), False),
    ],
    ids=[
        "rising",
        "in no order",
        "never twice",
        "at random",
        "rare at the ends",
        "few values",
        "named as a count",
    ],
)
def test_whole_numbers_that_rise_evenly_through_the_file_are_an_id(tmp_path, name, values, is_id):
    draw = np.random.default_rng(4)
    table = {name: values, "lipid": draw.poisson(30, len(values)), "y": draw.normal(size=len(values))}
    assert (name in starter(tmp_path, table)["model"]["formula"]) != is_id


def test_things_with_names_are_worth_comparing(tmp_path):
    table = {"product": ["tea", "coffee", "cocoa"] * 20, "gain": np.random.default_rng(4).normal(size=60)}
    assert starter(tmp_path, table)["model"]["formula"] == "gain ~ product"


def test_a_column_that_a_design_sets_is_not_guessed_to_be_the_response(tmp_path):
    table = {"gain": np.random.default_rng(4).normal(size=60), "heat": np.repeat([20, 35, 60, 90], 15)}
    assert starter(tmp_path, table)["model"]["formula"] == "gain ~ heat"


def test_with_only_a_counter_beside_it_the_response_stands_alone(tmp_path):
    table = {"gain": rng().normal(size=20), "n": np.arange(20)}
    assert starter(tmp_path, table)["model"]["formula"] == "gain ~ 1"


def test_a_logarithm_of_the_response_is_no_predictor_and_codes_are_categories(tmp_path):
    wage = rng().uniform(5, 30, 60)
    config = starter(tmp_path, {"wage": wage, "region": rng().integers(1, 5, 60), "lw": np.log(wage)})
    assert (config["model"]["formula"], config["variables"]["region"]) == (
        "wage ~ region",
        {"type": "category"},
    )


@pytest.mark.parametrize(("likeness", "cluster"), [(3, "firm"), (0, None)])
def test_the_groups_and_time_are_those_that_a_run_finds(tmp_path, likeness, cluster):
    draw, firm = np.random.default_rng(1), np.arange(180) // 6
    x = draw.normal(size=180) + likeness * draw.normal(size=30)[firm]
    y = x + draw.normal(size=180) + likeness * draw.normal(size=30)[firm]
    table = {"firm": firm + 500, "year": 2001 + np.arange(180) % 6, "y": y, "x": x}
    config = starter(tmp_path, table, "--response", "Y", "--focus", "x")
    assert (config["model"].get("cluster"), config["data"]["order_by"]) == (cluster, "year")
    declared = regreport.run(tmp_path / "data.yaml", formats=["json"]).answer
    assert declared.ci_low == pytest.approx(fit(table, "y ~ x + year", {"focus": "x"}).answer.ci_low)
    assert with_stubs(tmp_path / "data.yaml").config.model.cluster == "firm"


@pytest.mark.parametrize(("most_days", "order_by"), [(1, "done"), (9, None)])
def test_only_dates_in_even_steps_are_declared(tmp_path, most_days, order_by):
    draw = rng()
    done = pd.Timestamp("2026-01-01") + pd.to_timedelta(draw.integers(1, most_days + 1, 60).cumsum(), "D")
    area = np.where(np.arange(60) % 25 == 9, np.nan, draw.uniform(10, 99, 60))
    table = {"done": done, "area": area, "cost": draw.normal(500, 30, 60)}
    assert starter(tmp_path, table, "--response", "cost")["data"].get("order_by") == order_by
    assert "order_gaps" not in codes(regreport.run(tmp_path / "data.yaml", formats=["json"]), "note")


def test_a_column_of_notes_is_called_empty(tmp_path):
    notes = {"notes": ["rain"] * 2 + [""] * 28, "spare": "", "site": "north"}
    pd.DataFrame(rng().normal(size=(30, 2)), columns=["x", "y"]).assign(**notes).to_csv(tmp_path / "a.csv")
    said = printed("init", tmp_path / "a.csv")
    assert all(words in said for words in ("mostly empty: notes", "is empty: spare", "not vary: site"))


@pytest.mark.parametrize(
    ("focus", "values", "size"),
    [
        ("Area, net (m²)", np.arange(60) % 7 * 1.5, 4),
        ('Owner: "new"', np.array(["no", "yes"] * 30), 4),
        ("soil", np.array(["clay", "loam", "sand"] * 20), 4),
        ("region", np.arange(60) % 3 * 7 + 1, 4),
    ],
)
def test_the_example_criterion_is_on_the_effect_that_was_asked_about(tmp_path, focus, values, size):
    steps = values if values.dtype == float else np.unique(values, return_inverse=True)[1]
    table = {focus: values, "cost": size * steps + rng().normal(0, 0.01, 60)}
    starter(tmp_path, table, "--response", "cost", "--focus", focus)
    limit = with_stubs(tmp_path / "data.yaml").criteria[1]
    assert (limit.value, limit.limits) == (pytest.approx(size, abs=0.05), [10])


def test_a_year_and_a_month_make_one_time(tmp_path):
    months = np.arange(48)
    table = {"year": 2020 + months // 12, "month": months % 12 + 1, "sales": months + rng().normal(50, 1, 48)}
    starter(tmp_path, table)
    assert with_stubs(tmp_path / "data.yaml").forecast.periods[0].time == 2024


@pytest.fixture
def workbook(tmp_path):
    book = openpyxl.Workbook()
    for row in [("Agent", "Age"), *((f"A{n}", 30 + n * n % 7) for n in range(9))]:
        book.active.append(row)
    sheet, draw = book.create_sheet("월별"), rng()
    sheet.append(["Sales by month"])
    sheet.append(["No.", "날짜", "Sale price ($)", "광고비 (만원)"])
    for n in range(48):
        price = "on request" if n == 5 else 500 + 3 * n + draw.normal(0, 9)
        sheet.append([n + 1, date(2021 + n // 12, n % 12 + 1, 1), price, draw.uniform(10, 50)])
    book.save(tmp_path / "my sales.xlsx")
    return tmp_path / "my sales.xlsx"


def test_the_stubs_give_a_labelled_report_a_forecast_and_a_criterion(workbook):
    printed("init", workbook, "--response", "sale price ($)")
    config = workbook.with_suffix(".yaml")
    text = config.read_text(encoding="utf-8")
    assert "formula: '`Sale price ($)` ~ 날짜 + `광고비 (만원)` + month(날짜)'" in text
    for_forecast = re.search("(?m)^# … {5}(.*)", text)[1]
    text = re.sub("  formula: .*", f"  formula: {for_forecast}", re.sub(".*focus: .*", "", text))
    config.write_text(text, encoding="utf-8")
    results = with_stubs(config)
    assert results.config.model.formula == "`Sale price ($)` ~ 날짜 + month(날짜)"
    price = results.config.variables["Sale price ($)"]
    assert (price.label, price.unit, price.missing) == ("Sale price", "$", ["on request"])
    assert (results.goal, results.forecast.periods[0].time, len(results.criteria)) == (
        "forecast",
        "2025-01-01",
        1,
    )


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (["--response", "Sale prise"], "Did you mean 'Sale price ($)'?"),
        (["--sheet", "월별", "--focus", "광고비"], "Did you mean '광고비 (만원)'?"),
        (["--response", "날짜"], "holds dates"),
        (["--response", "Age", "--focus", "age"], "cannot explain itself"),
    ],
)
def test_a_column_that_will_not_do_is_refused_and_nothing_is_written(workbook, flags, cause):
    assert cause in refusal("init", workbook, *flags)
    assert not workbook.with_suffix(".yaml").exists()


@pytest.mark.skipif(sys.platform == "win32", reason="It has no pseudo-terminals.")
def test_on_a_terminal_it_asks_until_the_answer_will_do(workbook):
    keyboard, terminal = os.openpty()
    os.write(keyboard, "2\nSale prise\n날짜\n3\n광고비(만원)\n".encode())
    line = [sys.executable, "-m", "regreport", "init", workbook]
    subprocess.run(line, stdin=terminal, stdout=terminal, stderr=terminal, check=True, timeout=120)
    os.close(terminal)
    screen = b""
    with suppress(OSError):  # which is how a terminal ends
        while shown := os.read(keyboard, 4096):
            screen += shown
    os.close(keyboard)
    assert all(text in screen.decode() for text in ("Which sheet", "Did you mean", "holds dates"))
    config = yaml.safe_load(workbook.with_suffix(".yaml").read_text(encoding="utf-8"))
    assert config["model"]["formula"].startswith("`Sale price ($)` ~ `광고비 (만원)`")
    assert (config["data"]["sheet"], config["model"]["focus"]) == ("월별", "광고비 (만원)")


@pytest.mark.parametrize("name", ["my data.csv", "my data.xlsx", "my data.parquet", "my data.csv.gz"])
def test_run_given_a_table_prints_the_command_that_starts_a_config(tmp_path, name):
    table = pd.DataFrame(ROWS, columns=["id", "dose", "arm", "gain"])
    save = {".xlsx": table.to_excel, ".parquet": table.to_parquet}.get(Path(name).suffix, table.to_csv)
    save(tmp_path / name, index=False)
    _, *arguments = shlex.split(refusal("run", name, cwd=tmp_path).splitlines()[-1])
    assert arguments == ["init", name]
    assert printed(*arguments, cwd=tmp_path).endswith('regreport run "my data.yaml"\n')
