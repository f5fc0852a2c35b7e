import pandas as pd
from report.page_reading import table_of
from report.page_samples import page_of
from support import DELIVERY, fit

import regreport


def test_only_a_p_value_is_written_as_one():
    table = {"shop_value": DELIVERY["distance"], "time": DELIVERY["time"][::-1]}
    requirements = ['coef("shop_value") < 0', 'p_value("shop_value") < 0.05']
    criteria = [{"name": f"Rule {place}", "require": each} for place, each in enumerate(requirements)]
    results = fit(table, "time ~ shop_value", criteria=criteria)
    assert [row[2] for row in table_of(page_of(results), "Criterion")[1:]] == ["−0.426", "0.00454"]


def test_the_changes_name_the_intercept_in_the_reports_language(tmp_path):
    config = {"model": {"formula": "time ~ distance"}, "language": "ko"}
    before, after = pd.DataFrame(DELIVERY), pd.DataFrame(DELIVERY)
    after["time"] += 1000
    regreport.run(config, data=before, out=tmp_path / "old", formats=["json"])
    regreport.run(
        config, data=after, out=tmp_path / "new", formats=["md"], baseline=tmp_path / "old/results.json"
    )
    report = (tmp_path / "new/report.md").read_text("utf-8")
    assert "절편" in report
    assert "Intercept" not in report
