"""Where new rows drift, page 1 says since when."""

import numpy as np
import pandas as pd
import pytest
from report.page_reading import first_page, headline_of

import regreport


def page_after(folder, misses, rows_each=1, is_dated=True, language="en"):
    """The HTML of the last of a chain of runs. The first has 2020 to 2025, and each later one adds months."""
    count = 72 + rows_each * len(misses)
    rng = np.random.default_rng(5)
    water = rng.uniform(10, 20, count)
    errors = np.append(rng.normal(size=72), np.repeat(misses, rows_each))
    months = pd.date_range("2020", periods=count, freq="MS")
    table = pd.DataFrame({"month": months, "water": water, "power_used": 3 * water + errors})
    config = {"language": language, "model": {"formula": "power_used ~ water", "covariance": "classical"}}
    if is_dated:
        config["data"] = {"order_by": "month"}
    else:
        table = table.drop(columns="month")
    baseline = None
    for end in range(72, count + 1, rows_each):
        formats = ["json", "html"] if end == count else ["json"]
        regreport.run(config, table[:end], out=folder / str(end), baseline=baseline, formats=formats)
        baseline = folder / str(end) / "results.json"
    return (folder / str(count) / "report.html").read_text("utf-8")


@pytest.mark.parametrize(
    ("language", "headline"),
    [
        ("en", "Since January 2026, power used has been lower than expected"),
        ("ko", "2026년 1월부터 power used가 예상보다 낮습니다"),
    ],
)
def test_a_sudden_drift_dates_from_the_first_new_row(tmp_path, language, headline):
    page = page_after(tmp_path, [-6], rows_each=6, language=language)
    assert headline_of(page) == headline
    assert first_page(page).count("2026년 1월부터" if language == "ko" else "lower than expected") == 1


def test_a_slow_drift_dates_from_the_first_run_that_missed_to_its_side(tmp_path):
    page = page_after(tmp_path, [-1, -1, 1.7, 1.7, 1.7, 1.7, 1.7])
    assert headline_of(page) == "Since March 2026, power used has been higher than expected"


def test_without_a_time_order_the_runs_are_counted(tmp_path):
    page = page_after(tmp_path, [2.4, 2.4, 2.4], is_dated=False)
    assert headline_of(page) == "Over the last 3 runs, power used came in higher than expected"
