"""No file pairs an id with its row's values, unless the config asks for that."""

import re

import numpy as np
import pandas as pd
import pytest
from report.page_reading import section_of, text_of
from support import fit

import regreport


def payroll(rows):
    """The fourth person is an outlier, the last is far out in x, and the order has a gap."""
    rng = np.random.default_rng(3)
    table = pd.DataFrame({"x": rng.uniform(1, 10, rows), "t": np.arange(rows) + 5 * (np.arange(rows) > 5)})
    table.loc[rows - 1, "x"] = 90
    table["y"] = 2 * table.x + rng.normal(0, 1, rows)
    table.loc[3, "y"] += 40
    return table.assign(who=[f"PERSON{7000 + time}" for time in table.t])


def written(folder, table, data, **settings):
    config = {"model": {"formula": "y ~ x"}, "data": {"id": "who", **data}, **settings}
    results = regreport.run(config, table, out=folder, formats=["json", "md", "html"])
    return results, "".join(path.read_text() for path in results.files) + repr(results)


@pytest.mark.parametrize(("rows", "order"), [(9, "t"), (40, "who")])
def test_no_id_is_in_any_file_or_plot(tmp_path, rows, order):
    results, text = written(tmp_path, payroll(rows), {"order_by": order})
    assert {"outlier", "influential_row", "order_gaps"} <= {finding.code for finding in results.findings}
    assert "PERSON" not in text
    assert "PERSON" not in repr(results.plot_data)  # in the files, a plot's letters are outlines
    residuals = results.plot_data.residuals
    clouds = filter(None, [residuals.points, residuals.off_scale])
    assert "4" in [name for cloud in clouds for name, _, _ in cloud.named]


def test_row_details_names_rows_but_for_the_worked_one(tmp_path):
    results, text = written(tmp_path, payroll(9), {}, report={"row_details": True})
    assert "PERSON7003" in [row.name for row in results.influence.rows]
    assert "PERSON7003" in text_of(text)
    assert results.working.row.name == ""


def test_ids_that_give_the_order_are_not_the_axis_of_the_residuals():
    table = payroll(40).assign(who=lambda table: 7000 + table.t)
    settings = {"data": {"id": "who", "order_by": "who"}}
    assert fit(table, "y ~ x", **settings).plot_data.in_order.x.tolist() == list(range(1, 41))
    asked = fit(table, "y ~ x", report={"row_details": True}, **settings)
    assert asked.plot_data.in_order.x.tolist() == table.who.tolist()


def test_standards_and_rows_to_predict_keep_their_ids(tmp_path):
    (tmp_path / "new.csv").write_text("who,x\nNEWCOMER,3\n")
    predicted = fit(payroll(9), "y ~ x", data={"id": "who"}, predict={"path": str(tmp_path / "new.csv")})
    assert predicted.predicted_file.first_rows[0].id == "NEWCOMER"
    calibrated = fit(payroll(9), "y ~ x", data={"id": "who"}, calibration={})
    assert calibrated.calibration.standards[0].name == "PERSON7000"


def staff(lone_role, lone_pay):
    rng = np.random.default_rng(1)
    table = pd.DataFrame({"x": rng.uniform(1, 9, 61), "role": [lone_role] + ["Clerk", "Manager"] * 30})
    table["y"] = 50 + 3 * table.x + 8 * (table.role == "Manager") + rng.normal(0, 2, 61)
    table.loc[0, "y"] = lone_pay
    return table.assign(chief=(table.role == lone_role) * 1)


@pytest.mark.parametrize(
    ("role", "formula", "focus", "name"),
    [
        ("Owner", "y ~ x + role", None, "role[Owner]"),
        ("Owner", "y ~ role", "role", "role[Owner]"),
        ("Boss", "y ~ x + role", "role", "role[Clerk]"),  # the lone level is the reference
        ("Owner", "y ~ x + chief", "chief", "chief"),
    ],
)
def test_page_1_and_the_markdown_give_no_estimate_that_rests_on_one_row(tmp_path, role, formula, focus, name):
    """Such an estimate would be near the one person's 70,000, and no other number is."""
    config = {
        "model": {"formula": formula, "focus": focus, "hypotheses": [f'coef("{name}") = 0']},
        "criteria": [{"name": "Small", "require": f'abs(coef("{name}")) < 5'}],
        "predict": {"rows": [{"x": 3, "role": role, "chief": 1}, {"x": 3, "role": "Clerk", "chief": 0}]},
    }
    regreport.run(config, staff(role, 75_000), out=tmp_path / "old", formats=["json"])
    baseline = tmp_path / "old/results.json"
    regreport.run(config, staff(role, 70_000), out=tmp_path, formats=["md", "html"], baseline=baseline)
    page = (tmp_path / "report.html").read_text()
    markdown = re.sub(r"\b[0-9a-f]{12,}\b", "", (tmp_path / "report.md").read_text())
    first_page = section_of(page, "summary")

    lone_value = re.compile(r"\b(69|7[045]),\d{3}\b")
    assert lone_value.search(text_of(page))
    assert "Small" in first_page
    assert not lone_value.search(first_page)
    assert not lone_value.search(markdown)


def test_estimates_that_a_lone_row_has_no_part_in_are_not_withheld():
    rows = [{"x": 3, "role": "Owner"}, {"x": 3, "role": "Clerk"}]
    results = fit(staff("Owner", 70_000), "y ~ x + role", predict={"rows": rows})
    assert [each.name for each in results.coefficients if each.rests_on_one_row] == ["role[Owner]"]
    assert [each.rests_on_one_row for each in results.predictions] == [True, False]
