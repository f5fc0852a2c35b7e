import io
import os
import re
import subprocess
import sys
from dataclasses import replace

import pytest
import uharfbuzz as hb
from fontTools.pens.recordingPen import RecordingPen
from internals import (
    SANS,
    Attachment,
    Enclosures,
    Manuscript,
    glyph_of,
    keep_words_whole,
    link_fonts,
    load,
    spell_out,
    typeset,
    typesetter_for,
)
from PIL import Image
from pypdf import PdfReader

from regreport import EnvironmentFailure

pytestmark = pytest.mark.quick

RUN_TIME = "2024-05-06T07:08:09+00:00"


def manuscript(body, family='"Report Sans", "Report Symbols"'):
    head = f"<head><title>Title</title><style>body {{ font-family: {family} }}</style></head>"
    page, fonts = link_fonts(spell_out(f'<!doctype html><html lang="ko">{head}<body>{body}</body></html>'))
    return Manuscript(page, fonts, "f00d", RUN_TIME)


def read(pdf):
    return PdfReader(io.BytesIO(pdf))


def painted_glyphs(page):
    """The font and the glyph number of everything that the page's text operators paint."""
    for operands, operator in page.get_contents().operations:
        if operator == b"Tf":
            font = page["/Resources"]["/Font"][operands[0]]["/DescendantFonts"][0].get_object()
        elif operator == b"TJ":
            codes = b"".join(getattr(item, "original_bytes", b"") for item in operands[0])
            yield from ((font, int.from_bytes(pair)) for pair in re.findall(b"..", codes, re.DOTALL))


def characters_painted(page):
    """Read from the embedded fonts' own tables, since extracted text looks right even over boxes."""
    characters = []
    for font, glyph in painted_glyphs(page):
        descriptor = font["/FontDescriptor"]
        face = hb.Face((descriptor.get("/FontFile3") or descriptor["/FontFile2"]).get_object().get_data())
        shaper = hb.Font(face)
        character = chr(min(code for code in face.unicodes if shaper.get_nominal_glyph(code) == glyph))
        assert character == " " or shaper.get_glyph_extents(glyph).width
        characters.append(character)
    return "".join(characters)


@pytest.mark.parametrize("tag", ["span", "b", "i"])
def test_every_character_is_painted_with_its_own_glyph(tag):
    text = "배달 시간 売上 office Łódź ά β₀ × 10⁻⁵ ✓"
    (page,) = read(typeset(manuscript(f"<{tag}>{text} ก</{tag}>"), Enclosures)).pages
    assert characters_painted(page) == f"{text} [U+0E01]"


def test_korean_lines_break_between_words_and_the_text_stays_searchable():
    text = (
        "이 모형은 매출액 변동의 76.7%를 설명하며 개별 행은 예측값에서 대체로 446만 원 정도 벗어납니다. " * 6
    )
    plain = manuscript(f"<h1>배달 시간</h1><p>{text}</p>")
    pdf = read(typeset(replace(plain, html=keep_words_whole(plain.html)), Enclosures))
    assert pdf.pages[0].extract_text().split() == ["배달", "시간", *text.split()]
    assert pdf.outline[0].title == "배달 시간"


@pytest.mark.parametrize("language", ["en", "ko"])
def test_hanja_are_painted_in_their_korean_forms_and_can_be_copied(language):
    plain = manuscript("海社神")
    html = plain.html.replace('lang="ko"', f'lang="{language}"')
    (page,) = read(typeset(replace(plain, html=html), Enclosures)).pages
    whole = load(SANS)
    for character, (font, glyph) in zip("海社神", painted_glyphs(page), strict=True):
        cut = hb.Font(hb.Face(font["/FontDescriptor"]["/FontFile3"].get_object().get_data()))
        korean = drawn(whole, glyph_of(SANS, character))
        assert drawn(cut, glyph) == korean != drawn(whole, whole.get_nominal_glyph(ord(character)))
    assert page.extract_text() == "海社神"


def drawn(font, glyph):
    pen = RecordingPen()
    font.draw_glyph_with_pen(glyph, pen)
    return pen.value


def test_the_machines_fonts_are_never_used():
    (page,) = read(typeset(manuscript("Text 한글", '"DejaVu Serif", Arial, serif'), Enclosures)).pages
    assert all("+Report-" in font["/BaseFont"] for font, _ in painted_glyphs(page))
    assert characters_painted(page) == "Text 한글"


def test_attachments_and_metadata():
    files = [Attachment("자료.csv", b"x,y\n", "Source"), Attachment("results.json", b"{}", "Data")]
    pdf = read(typeset(manuscript("Text"), lambda: Enclosures(attachments=files)))
    assert [(file.alternative_name, file.content) for file in pdf.attachment_list] == [
        ("results.json", b"{}"),
        ("자료.csv", b"x,y\n"),
    ]
    assert pdf.metadata.keywords == pdf.xmp_metadata.pdf_keywords == "regreport-fingerprint:f00d"
    assert pdf.metadata.creation_date.isoformat() == RUN_TIME
    assert (pdf.xmp_metadata.pdfaid_part, pdf.xmp_metadata.pdfaid_conformance) == ("3", "A")
    assert "/StructTreeRoot" in pdf.root_object


def test_a_file_is_not_fetched(tmp_path):
    Image.new("RGB", (4, 4)).save(tmp_path / "private.png")
    with pytest.raises(EnvironmentFailure, match="disallowed protocol"):
        typeset(manuscript(f'<img alt="a" src="{(tmp_path / "private.png").as_uri()}">'), Enclosures)


@pytest.mark.parametrize(
    ("body", "fault"),
    [
        ('<img alt="a" src="data:image/svg+xml,broken">', "Failed to load image"),
        ('<style>p::before { content: "\\D55C" }</style><p>Text</p>', "U\\+D55C"),
    ],
)
def test_what_weasyprint_only_logs_is_a_failure(body, fault):
    with pytest.raises(EnvironmentFailure, match=fault):
        typeset(manuscript(body), Enclosures)


def test_the_callers_process_is_left_as_it_was():
    before = dict(os.environ)
    typeset(manuscript("Text"), Enclosures)
    assert dict(os.environ) == before


def test_without_pango_the_message_says_what_to_do(tmp_path, monkeypatch, capfd):
    (tmp_path / "weasyprint.py").write_text("print('noise')\nraise OSError('cannot load library')")
    monkeypatch.syspath_prepend(tmp_path)
    with typesetter_for(["pdf"]) as typesetter, pytest.raises(EnvironmentFailure) as failure:
        typesetter(manuscript("Text"), Enclosures)
    on_apple_silicon = "DYLD_FALLBACK_LIBRARY_PATH=/opt/homebrew/lib"
    for advice in ("apt install libpango", "brew install pango", on_apple_silicon, "pacman -S", "--format"):
        assert advice in str(failure.value)
    assert capfd.readouterr() == ("", "")


def test_an_engine_that_crashes_is_reported(tmp_path, monkeypatch):
    (tmp_path / "weasyprint.py").write_text("raise MemoryError('no room')")
    monkeypatch.syspath_prepend(tmp_path)
    with typesetter_for(["pdf"]) as typesetter, pytest.raises(EnvironmentFailure, match="no room"):
        typesetter(manuscript("Text"), Enclosures)


def test_an_interrupt_leaves_no_process_and_no_file(tmp_path, monkeypatch):
    started, popen = [], subprocess.Popen

    def watched(*arguments, **options):
        started.append(popen(*arguments, **options))
        return started[-1]

    def interrupt():
        raise KeyboardInterrupt

    monkeypatch.setattr(subprocess, "Popen", watched)
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    with pytest.raises(KeyboardInterrupt), typesetter_for(["pdf"]) as typesetter:
        typesetter(manuscript("Text"), interrupt)
    assert started[0].args[0] == sys.executable
    assert started[0].poll() is not None
    assert list(tmp_path.iterdir()) == []
