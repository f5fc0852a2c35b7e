import base64
import re

import pytest
import uharfbuzz as hb
from hypothesis import given, settings
from hypothesis import strategies as st

from regreport.document.typefaces import lacking, spell_out
from regreport.render.fonts import embed_fonts

RULE = re.compile(r'font-family: "([^"]+)"; font-weight: (\d+); font-style: normal; .*?base64,([^"]+)')


def embedded(text, **options):
    page = embed_fonts(f"<html><head></head><body>{text}</body></html>", **options)
    return {
        (family, int(weight)): hb.Face(base64.b64decode(font)) for family, weight, font in RULE.findall(page)
    }


@pytest.mark.parametrize("weight", [400, 700])
def test_the_text_faces_hold_the_page_and_little_else(weight):
    text = "배달 시간 売上 Łódź άλφα Москва x̄ ȳ β₀ × 10⁻⁵ ≤ √ ✓"
    faces = embedded(text)
    held = {chr(code) for name in ("Report Sans", "Report Symbols") for code in faces[name, weight].unicodes}
    assert held >= set(text)
    assert "한" not in held
    assert len(faces["Report Sans", weight].blob.data) < 40_000


@pytest.mark.parametrize(
    ("text", "options"),
    [("&#xD55C;", {}), ("\u1112\u1161\u11ab", {}), ("", {"image_text": "한"})],
    ids=["entity", "decomposed", "logo"],
)
def test_a_syllable_is_embedded_however_it_is_written(text, options):
    assert ord("한") in embedded(text, **options)["Report Sans", 400].unicodes


def test_what_no_font_shows_is_named_by_its_code():
    assert spell_out("ก 🚀 한글\x01\n") == "[U+0E01] [U+1F680] 한글[U+0001]\n"


@settings(derandomize=True, deadline=None, database=None)
@given(st.text())
def test_nothing_is_lacking_once_spelled_out(text):
    assert lacking(spell_out(text)) == []
