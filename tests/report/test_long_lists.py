"""Long lists are summarised on the page, and whole in results.json."""

import re
import shutil
import subprocess
from html import unescape

import pytest
from report.page_reading import section_of, text_of
from support import survey

import regreport


def run(folder, count, id_column="who", language="en"):
    table = survey(1_200).assign(who=[f"P{number}" for number in range(1_200)])
    table.to_csv(folder / "data.csv", index=False)
    ids = table.who[:count] if id_column else range(2, count + 2)
    exclusions = [
        {"id": name, "reason": "Left" if place % 10 else "Joined"} for place, name in enumerate(ids)
    ]
    config = {
        "language": language,
        "data": {"path": folder / "data.csv", "id": id_column, "exclude": exclusions},
        "model": {"formula": "y ~ x", "covariance": "classical"},
        "predict": {"rows": [{"x": 2 + number / 1000} for number in range(count)]},
        "calibration": {"unknowns": [{"name": f"U{number}", "signal": 20} for number in range(count)]},
    }
    return regreport.run(config, out=folder, formats=["html", "json"])


@pytest.mark.parametrize("language", ["en", "ko"])
def test_a_page_does_not_grow_with_the_lists(tmp_path, language):
    run(tmp_path, 150, language=language)
    shorter = text_of((tmp_path / "report.html").read_text())
    stored = run(tmp_path, 1_000, language=language).to_dict()
    page = (tmp_path / "report.html").read_text()
    assert len(text_of(page)) < 1.05 * len(shorter)
    assert re.search(r"P1, P2, P3 \D*897\D* Left P0, P10, P20 \D*97\D* Joined", section_of(page, "audit"))
    lists = stored["config"]["data"]["exclude"], stored["predictions"], stored["calibration"]["unknowns"]
    assert list(map(len, lists)) == [1_000] * 3


@pytest.mark.parametrize("id_column", ["who", None])
def test_r_takes_many_exclusions_from_the_results(tmp_path, id_column):
    if not shutil.which("Rscript") or subprocess.run(["Rscript", "-e", "library(jsonlite)"]).returncode:
        pytest.skip("needs R with jsonlite")
    results = run(tmp_path, 100, id_column)
    listings = re.findall(r"(?s)<pre.*?</pre>", (tmp_path / "report.html").read_text())
    (script,) = (unescape(re.sub(r"<[^>]*>", "", listing)) for listing in listings if "lm(" in listing)
    (tmp_path / "fit.R").write_text(script + "\n" + 'cat("\\n", format(coef(fit)[["x"]], digits = 15))')
    printed = subprocess.run(["Rscript", "fit.R"], cwd=tmp_path, capture_output=True, text=True, check=True)
    assert float(printed.stdout.split()[-1]) == pytest.approx(results.coefficients[1].estimate, rel=1e-10)
