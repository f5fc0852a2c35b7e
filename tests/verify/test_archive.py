"""Reports must be valid PDF/A-3a, as judged by veraPDF."""

import shutil
import subprocess

import pytest

import regreport


@pytest.mark.skipif(not shutil.which("verapdf"), reason="needs veraPDF")
def test_english_korean_large_and_signed_reports_are_archival(tmp_path, sales, sign):
    criteria = [{"name": "Fit", "require": "r_squared > 0.5"}]
    english = {"model": {"formula": "sold ~ spend"}, "criteria": criteria}
    english["report"] = {"sign_off": ["Reviewed by"], "embed_data": True}
    korean = {"model": {"formula": "판매량 ~ spend * 지역"}, "language": "ko", "title": "판매 분석"}
    in_korean = sales().rename(columns={"sold": "판매량", "region": "지역"}).replace({"North": "북부"})
    runs = {
        "english": (english, sales()),
        "korean": (korean, in_korean),
        "large": ({"model": {"formula": "sold ~ spend + region"}}, sales(200_000)),
    }
    for name, (config, table) in runs.items():
        regreport.run(config, table, out=tmp_path / name, formats=["pdf"])
    reports = [tmp_path / name / "report.pdf" for name in runs]
    reports.append(sign(reports[0], "signed.pdf"))

    command = ["verapdf", "--flavour", "3a", "--format", "text", "--verbose", *reports]
    verdicts = subprocess.run(command, capture_output=True, text=True).stdout
    assert [line.split()[0] for line in verdicts.splitlines()] == ["PASS"] * 4, verdicts
