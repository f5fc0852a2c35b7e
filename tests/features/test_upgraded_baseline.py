"""A baseline that 0.2.0 wrote has no private file, and still tells which rows are new."""

import json

import pandas as pd
import pytest
from pypdf import PdfReader
from support import ROOT, verify

import regreport

RELEASE = ROOT / "tests/releases/0.2.0"
BASELINE = RELEASE / "consumption_earlier/results.json"
STORED = json.loads(BASELINE.read_bytes())
TABLE = pd.read_csv(RELEASE / "data/us_consumption.csv")  # revised, and 35 quarters longer
LATE = pd.DataFrame({"quarter": ["1958Q4"], "consumption": [1690.0], "income": [1870.0]})


def run(folder, table, baseline=BASELINE, formats=("json",)):
    table.to_csv(folder / "data.csv", index=False)
    config = STORED["config"] | {"baseline": str(baseline)}
    config["data"] = config["data"] | {"path": str(folder / "data.csv")}
    config["criteria"] = [{"name": "Scored", "require": "new_rows.n >= 1"}]
    return regreport.run(config, out=folder / "out", formats=formats)


@pytest.mark.parametrize(
    ("table", "added", "removed"), [(TABLE, 35, 0), (TABLE[40:], 35, 40), (pd.concat([TABLE, LATE]), 36, 0)]
)
def test_new_and_removed_rows_are_told_among_revised_ones(tmp_path, table, added, removed):
    results = run(tmp_path, table)
    assert (results.new_rows.n, results.row_changes.removed) == (added, removed)
    assert results.criteria[0].passed


def test_the_report_passes_no_key_on_and_verifies(tmp_path):
    run(tmp_path, TABLE, formats=["json", "pdf"])
    attached = [file.content for file in PdfReader(tmp_path / "out/report.pdf").attachment_list]
    keys = STORED["watch"]["rows"]["keys"][:20].encode()
    assert not any(keys in content for content in [*attached, (tmp_path / "out/results.json").read_bytes()])
    assert verify(tmp_path / "out/report.pdf", tmp_path / "data.csv").exit_status == 0


@pytest.mark.parametrize("keys", ["", "AAA", "AAAA", "AAAAAA==", 7])
def test_damaged_keys_fail_as_undefined(tmp_path, keys):
    watch = STORED["watch"] | {"rows": STORED["watch"]["rows"] | {"keys": keys}}
    (tmp_path / "results.json").write_text(json.dumps(STORED | {"watch": watch}))
    results = run(tmp_path, TABLE, tmp_path / "results.json")
    assert (results.status, results.row_changes.matched_by) == ("failed", None)
