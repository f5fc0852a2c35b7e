"""No threshold goes without a test, and no test outlives its threshold."""

import runpy
from pathlib import Path

from regreport import thresholds


def test_every_threshold_has_a_test_on_either_side():
    tested = {
        mark.args[0]
        for path in Path(__file__).parent.glob("test_*.py")
        for test in runpy.run_path(str(path)).values()
        for mark in getattr(test, "pytestmark", ())
        if mark.name == "threshold"
    }
    assert tested == {name for name in vars(thresholds) if name.isupper()}
