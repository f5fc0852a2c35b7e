"""What the report says of lags, splines, bands and frequencies, and that it verifies."""

import numpy as np
import pandas as pd
import pytest
import yaml
from support import invoke

import regreport

SETTINGS = {
    "lags": {"formula": "y ~ lag(x, 0:2) + month(day)", "focus": "x"},
    "spline": {"formula": "growth ~ ns(x, 3) + cut(z, [-inf, 0, inf])", "focus": "x"},
    "frequencies": {"formula": "y ~ lag(x) + diff(z)", "weights": "count", "weights_are": "frequency"},
}


def run(folder, kind, language, formats):
    rng = np.random.default_rng(4)
    table = pd.DataFrame({"day": pd.date_range("2010", periods=90, freq="MS"), "x": rng.uniform(0, 9, 90)})
    table["y"] = 50 + table.x + 2 * table.x.shift(2).fillna(4) + rng.normal(size=90)
    table.assign(z=rng.normal(size=90), count=rng.integers(1, 4, 90)).to_csv(folder / "data.csv", index=False)
    config = {
        "language": language,
        "data": {"path": "data.csv", "order_by": "day", "derive": {"growth": "diff(y)"}},
        "variables": {"x": {"label": "Rain", "unit": "mm"}},
        "model": SETTINGS[kind],
    }
    (folder / "config.yaml").write_text(yaml.safe_dump(config), "utf-8")
    results = regreport.run(folder / "config.yaml", out=folder / "out", formats=formats)
    return results, (folder / "out/report.html").read_text("utf-8")


@pytest.mark.parametrize(
    ("kind", "language", "phrases"),
    [
        (
            "lags",
            "en",
            ["in total over delays of 0 to 2 months", "Rain 2 months earlier", "builds up", "February"],
        ),
        ("lags", "ko", ["시차 0~2개월의 합계", "2개월 전 Rain", "누적 합계", "2월"]),
        ("spline", "en", ["is a smooth curve", "diff(y)", "includes its upper edge"]),
        ("spline", "ko", ["매끄러운 곡선", "자료에서 계산한 열"]),
        ("frequencies", "en", ["The 90 rows of the source", "Rain 1 month earlier", "Change in z"]),
        ("frequencies", "ko", ["원본의 90개 행", "z 변화"]),
    ],
)
def test_the_report_words_it(tmp_path, kind, language, phrases):
    _, page = run(tmp_path, kind, language, ["html", "md"])
    assert [phrase for phrase in phrases if phrase not in page] == []


def test_a_report_with_lags_verifies(tmp_path):
    results, _ = run(tmp_path, "lags", "en", ["html", "pdf"])
    assert results.answer.estimate == pytest.approx(3, abs=0.2)
    checked = invoke("verify", "out/report.pdf", "--data", "data.csv", cwd=tmp_path)
    assert checked.returncode == 0, checked.stdout + checked.stderr
