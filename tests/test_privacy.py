"""No file pairs an id with its row's values, unless the config asks for that."""

import numpy as np
import pandas as pd
import pytest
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
    assert "PERSON" not in repr(results.drawings)  # in the files, a plot's letters are outlines
    assert "4" in [name for name, _, _ in results.drawings.residuals.points.named]


def test_row_details_names_rows_but_for_the_worked_one(tmp_path):
    results, text = written(tmp_path, payroll(9), {}, report={"row_details": True})
    assert "PERSON7003" in [row.name for row in results.influence.rows]
    assert "row PERSON7003" in text
    assert results.working.row.name == ""


def test_ids_that_give_the_order_are_not_the_axis_of_the_residuals():
    table = payroll(40).assign(who=lambda table: 7000 + table.t)
    settings = {"data": {"id": "who", "order_by": "who"}, "draw": True}
    assert fit(table, "y ~ x", **settings).drawings.in_order.x.tolist() == list(range(1, 41))
    asked = fit(table, "y ~ x", report={"row_details": True}, **settings)
    assert asked.drawings.in_order.x.tolist() == table.who.tolist()


def test_standards_and_rows_to_predict_keep_their_ids(tmp_path):
    (tmp_path / "new.csv").write_text("who,x\nNEWCOMER,3\n")
    predicted = fit(payroll(9), "y ~ x", data={"id": "who"}, predict={"path": str(tmp_path / "new.csv")})
    assert predicted.predicted_file.first_rows[0].id == "NEWCOMER"
    calibrated = fit(payroll(9), "y ~ x", data={"id": "who"}, calibration={})
    assert calibrated.calibration.standards[0].name == "PERSON7000"
