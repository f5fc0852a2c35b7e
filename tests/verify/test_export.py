"""The file that `regreport export` writes for a report's R code."""

import pytest

import regreport

pytestmark = pytest.mark.quick


def test_every_date_that_is_read_can_be_written(tmp_path):
    dates = ["2026-01-05", "2026-01-06 09:30:00", "2026-01-07 09:30:00.250", "9999-12-31 23:59:59.9999999"]
    (tmp_path / "data.csv").write_text("d,y\n" + "".join(f"{date},{y}\n" for y, date in enumerate(dates)))
    config = {"data": {"path": tmp_path / "data.csv"}, "model": {"formula": "y ~ d"}}
    regreport.export(config, tmp_path / "rows.csv")
    written = (tmp_path / "rows.csv").read_text()
    cells = set(written.replace("\n", ",").split(","))
    assert cells >= {*dates[:3], "9999-12-31 23:59:59.999"}
