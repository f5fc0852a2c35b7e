"""`by` and `group` read an untidy file as a plain run does."""

import json
import os
import subprocess
import sys

import numpy as np
import openpyxl
import pytest

import regreport

ROWS = [["서울" if n % 2 else "부산", n, 3 * n + n * n % 7] for n in range(24)]
HEADER = "지점,x,y\n"
BODY = "".join(",".join(map(str, row)) + "\n" for row in ROWS)
SLOPE = np.polyfit([row[1] for row in ROWS[1::2]], [row[2] for row in ROWS[1::2]], 1)[0]

REPAIRED = {
    "title_rows": f"Export\n\n{HEADER}{BODY}".encode(),
    "encoding": (HEADER + BODY).encode("cp949"),
    "units_row": f"{HEADER},(km),(min)\n{BODY}".encode(),
    "footnotes": f"{HEADER}{BODY}\nSource: made up\n".encode(),
    "repeated_header": (HEADER + BODY.replace("부산,4,", f"{HEADER}부산,4,")).encode(),
}


def assert_groups_are_read(path, code):
    data = {"path": str(path), "derive": {"copy": "1 * x"}}  # a name that the file is asked for in vain
    config = {"data": data, "by": "지점", "model": {"formula": "y ~ copy"}}
    regreport.run(config, out=path.parent / "out", formats=["json", "md"])
    stored = json.loads((path.parent / "out/서울/results.json").read_text(encoding="utf-8"))
    assert stored["coefficients"][1]["estimate"] == pytest.approx(SLOPE)
    assert [found["code"] for found in stored["findings"] if found["message"]].count(code) == 1
    assert regreport.run(config | {"group": "서울"}).coefficients[1].estimate == pytest.approx(SLOPE)


@pytest.mark.parametrize("code", REPAIRED)
def test_groups_of_a_repaired_text_file(tmp_path, code):
    (tmp_path / "data.csv").write_bytes(REPAIRED[code])
    assert_groups_are_read(tmp_path / "data.csv", code)


def test_groups_of_a_workbook_with_a_sheet_of_notes(tmp_path):
    book = openpyxl.Workbook()
    for row in [["지점", "x", "y"], *ROWS]:
        book.active.append(row)
    book.create_sheet("Notes").append(["Made up"])
    book.save(tmp_path / "data.xlsx")
    assert_groups_are_read(tmp_path / "data.xlsx", "sheet_chosen")


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere file names do not follow the locale")
def test_a_locale_that_cannot_spell_a_group_is_named_and_the_advice_works(tmp_path):
    (tmp_path / "data.csv").write_bytes(f"g,x,y\n{BODY}".encode())
    (tmp_path / "config.yaml").write_text("{data: {path: data.csv}, by: g, model: {formula: y ~ x}}")

    def run(utf8):
        environment = os.environ | {"LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": utf8}
        command = [sys.executable, "-m", "regreport", "run", "config.yaml", "--format", "json"]
        return subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True)

    refused = run("0")
    assert (refused.returncode, b"PYTHONUTF8=1" in refused.stderr) == (3, True)
    assert run("1").returncode == 0
