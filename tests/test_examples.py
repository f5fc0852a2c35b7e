"""The committed examples against a fresh run. If these fail, run example_reports/make.py."""

import json
import re
import runpy

import pypdf
import pytest
from support import ROOT

EXAMPLES = ROOT / "example_reports"
SCRIPT = runpy.run_path(str(EXAMPLES / "make.py"))
# A last bit may differ on another processor, and with it a fingerprint.
HASH = re.compile(r"\b[0-9a-f]{64}\b")
SOFTWARE = json.loads((EXAMPLES / "delivery/results.json").read_bytes())["provenance"]["versions"]
VERSION = re.compile(rf"({'|'.join(SOFTWARE)})\s+\d[\w.]*,?")


def content(path):
    if path.suffix == ".json":
        stored = json.loads(HASH.sub("0", path.read_text("utf-8")))
        stored.get("provenance", {}).pop("versions", None)
        return list(leaves(stored))
    if path.suffix == ".csv":
        cells = re.split(r"[,\n]", path.read_text("utf-8"))
        return [float(cell) if re.fullmatch(r"-?\d+\.\d+", cell) else cell for cell in cells]
    if path.suffix == ".pdf":  # its sentences are the HTML's; the first page shows that it is of the same run
        text = pypdf.PdfReader(path).pages[0].extract_text()
    else:
        text = re.sub(r"(?s)<style.*?</style>|<[^>]+>", " ", path.read_text("utf-8"))
    return VERSION.sub("", HASH.sub("", text)).split()


def leaves(value):
    if isinstance(value, dict | list):
        for item in value.items() if isinstance(value, dict) else value:
            yield from leaves(list(item) if isinstance(item, tuple) else item)
    else:
        yield value


@pytest.mark.parametrize("config", sorted(SCRIPT["CONFIGS"].glob("*.yaml")), ids=lambda path: path.stem)
def test_example_is_up_to_date(config, tmp_path, monkeypatch):
    monkeypatch.setenv("SOURCE_DATE_EPOCH", SCRIPT["FIXED_TIME"])
    SCRIPT["make"](config, tmp_path)
    committed = EXAMPLES / config.stem
    fresh, stored = (
        sorted(path.relative_to(folder) for path in folder.rglob("*.*")) for folder in (tmp_path, committed)
    )
    assert fresh == stored
    for name in fresh:
        expected = [
            pytest.approx(item, rel=1e-8, abs=0) if type(item) is float else item
            for item in content(committed / name)
        ]
        assert content(tmp_path / name) == expected, name


def test_the_delivery_example_has_the_published_numbers():
    words = " ".join(content(EXAMPLES / "delivery/report.html"))
    published = "0.426 −27.8 0.055 18.331 7.708 59.41 0.00454 19,064 18,147.6 0.952 0.936"
    assert [number for number in published.split() if number not in words] == []


def test_anscombes_first_pages_tell_the_four_sets_apart():
    pages = [
        " ".join(content(EXAMPLES / "anscombe" / name / "report.pdf")) for name in ("I", "II", "III", "IV")
    ]
    verdicts = ["Only roughly", "curve", "lies far from the pattern", "alone decides the slope"]
    assert [[verdict in page for verdict in verdicts].count(True) for page in pages] == [1] * 4
    assert all(verdict in page for verdict, page in zip(verdicts, pages, strict=True))
