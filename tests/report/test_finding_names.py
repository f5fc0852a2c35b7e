"""Findings inside the report name the columns as page 1 does; results.json keeps their spelling."""

import json

import numpy as np
import pytest
from report.page_reading import section_of
from support import written


@pytest.mark.parametrize("language", ["en", "ko"])
def test_a_finding_has_readable_names(language):
    rng = np.random.default_rng(2)
    depth = rng.normal(size=200)
    length = depth + rng.normal(0, 0.6, 200)
    table = {
        "boat_length": length,
        "water_depth": depth,
        "fish_caught": 3 * depth - length + rng.normal(size=200),
    }
    files = written(["html", "json"], table, "fish_caught ~ boat_length", language=language)
    checks = section_of(files["report.html"].decode(), "trust")
    assert all(name in checks for name in ("water depth", "boat length", "fish caught"))
    assert "_" not in checks.replace("fish_caught ~ boat_length + water_depth", "")
    (finding,) = (
        each for each in json.loads(files["results.json"])["findings"] if each["code"] == "omitted_column"
    )
    assert "water_depth" in finding["message"]


def test_the_test_of_pairs_says_what_no_test_shows():
    table = {"g": np.resize(list("abc"), 60), "y": np.resize([0, 1, 3], 60) + np.sin(np.arange(60))}
    working = section_of(written(["html"], table, "y ~ g")["report.html"].decode(), "working")
    assert "Tukey" in working and "neither that the relation is a straight line" in working
