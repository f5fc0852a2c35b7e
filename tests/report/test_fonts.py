import base64
import re

import pytest
import uharfbuzz as hb
from fontTools.pens.recordingPen import RecordingPen
from hypothesis import given, settings
from hypothesis import strategies as st
from internals import FACES, lacking, load, spell_out
from report.own_templates import made_from

RULE = re.compile(r'font-family: "([^"]+)"; font-weight: (\d+); font-style: normal; .*?base64,([^"]+)')


def embedded(text, **report):
    template = f"<html><head></head><body>{text}</body></html>"
    page = made_from({"report.html": template}, "html", report=report).decode()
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


@pytest.mark.parametrize("text", ["&#xD55C;", "\u1112\u1161\u11ab"], ids=["entity", "decomposed"])
def test_a_syllable_is_embedded_however_it_is_written(text):
    assert ord("한") in embedded(text)["Report Sans", 400].unicodes


def test_a_syllable_that_only_the_logo_spells_is_embedded(tmp_path):
    logo = tmp_path / "logo.svg"
    logo.write_text('<svg xmlns="http://www.w3.org/2000/svg"><text>한</text></svg>', "utf-8")
    assert ord("한") in embedded("", logo=logo)["Report Sans", 400].unicodes


def test_what_no_font_shows_is_named_by_its_code():
    assert spell_out("ก 🚀 한글\x01\n") == "[U+0E01] [U+1F680] 한글[U+0001]\n"


@settings(derandomize=True, deadline=None, database=None)
@given(st.text())
def test_nothing_is_lacking_once_spelled_out(text):
    assert lacking(spell_out(text)) == []


def outline(font, glyph):
    pen = RecordingPen()
    font.draw_glyph_with_pen(glyph, pen)
    return pen.value


def shaped(font, character, language):
    buffer = hb.Buffer()
    buffer.add_str(character)
    buffer.language = language
    buffer.guess_segment_properties()
    hb.shape(font, buffer)
    return buffer.glyph_infos[0].codepoint


@pytest.mark.parametrize("face", FACES[:2], ids=["regular", "bold"])
def test_every_standard_hanja_is_embedded_in_its_korean_form(face):
    codes = (bytes([row, cell]) for row in range(0xCA, 0xFE) for cell in range(0xA1, 0xFF))
    hanja = b"".join(codes).decode("euc_kr")  # the 4,888 of KS X 1001
    whole, cut = load(face), hb.Font(embedded(hanja)[face.family, face.weight])
    assert sum(shaped(whole, each, "ko") != shaped(whole, each, "ja") for each in hanja) > 400
    for character in hanja:
        assert outline(cut, shaped(cut, character, "en")) == outline(whole, shaped(whole, character, "ko"))
