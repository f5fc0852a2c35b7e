import io
import os
import re
import subprocess
import sys

import pandas as pd
import pytest
import uharfbuzz as hb
from fontTools.pens.recordingPen import RecordingPen
from internals import SANS, glyph_of, load
from PIL import Image
from pypdf import PdfReader
from report.own_templates import LINE, made_from
from support import written

import regreport
from regreport import EnvironmentFailure

MIXED = "배달 시간 売上 office Łódź ά β₀ × 10⁻⁵ ✓"
KOREAN = "이 모형은 매출액 변동의 76.7%를 설명하며 개별 행은 예측값에서 대체로 446만 원 정도 벗어납니다. " * 6
PAGES = {
    **{tag: f"<{tag}>{MIXED} ก</{tag}>" for tag in ("span", "b", "i")},
    **{language: f'<p lang="{language}">海社神</p>' for language in ("en", "ko")},
    "paragraph": f"<h1>배달 시간</h1><p>{KOREAN}</p>",
    "other fonts": "<p style='font-family: \"DejaVu Serif\", Arial, serif'>Text 한글</p>",
}


def typeset(body):
    style = 'body { font-family: "Report Sans", "Report Symbols" } div { break-after: page }'
    head = f"<head><title>Title</title><style>{style}</style></head>"
    page = f'<!doctype html><html lang="ko">{head}<body>{body}</body></html>'
    return PdfReader(io.BytesIO(made_from({"report.html": page}, "pdf")))


@pytest.fixture(scope="module")
def specimen():
    return typeset("".join(f"<div>{body}</div>" for body in PAGES.values()))


@pytest.fixture
def pages(specimen):
    return dict(zip(PAGES, specimen.pages, strict=False))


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


@pytest.mark.quick
@pytest.mark.parametrize("tag", ["span", "b", "i"])
def test_every_character_is_painted_with_its_own_glyph(pages, tag):
    assert characters_painted(pages[tag]) == f"{MIXED} [U+0E01]"


def test_korean_lines_break_between_words_and_the_text_stays_searchable(specimen, pages):
    assert pages["paragraph"].extract_text().split() == ["배달", "시간", *KOREAN.split()]
    assert specimen.outline[0].title == "배달 시간"


@pytest.mark.parametrize("language", ["en", "ko"])
def test_hanja_are_painted_in_their_korean_forms_and_can_be_copied(pages, language):
    page = pages[language]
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


def test_the_machines_fonts_are_never_used(pages):
    page = pages["other fonts"]
    assert all("+Report-" in font["/BaseFont"] for font, _ in painted_glyphs(page))
    assert characters_painted(page) == "Text 한글"


def test_attachments_and_metadata(tmp_path, monkeypatch):
    monkeypatch.setenv("SOURCE_DATE_EPOCH", "1714979289")
    data = tmp_path / "자료.csv"
    data.write_text("x,y\n1,2\n2,4\n3,6\n")
    report = {"detail": "brief", "embed_data": True}
    config = {"data": {"path": data}, "model": {"formula": "y ~ x"}, "report": report}
    results = regreport.run(config, out=tmp_path / "out", formats=["pdf", "json"])
    pdf = PdfReader(tmp_path / "out/report.pdf")
    assert [(file.alternative_name, file.content) for file in pdf.attachment_list][2:] == [
        ("results.json", (tmp_path / "out/results.json").read_bytes()),
        ("자료.csv", data.read_bytes()),
    ]
    keywords = f"regreport-fingerprint:{results.provenance.fingerprint}"
    assert pdf.metadata.keywords == pdf.xmp_metadata.pdf_keywords == keywords
    assert pdf.metadata.creation_date.isoformat() == "2024-05-06T07:08:09+00:00"
    assert (pdf.xmp_metadata.pdfaid_part, pdf.xmp_metadata.pdfaid_conformance) == ("3", "A")
    assert "/StructTreeRoot" in pdf.root_object


def test_a_file_is_not_fetched(tmp_path):
    Image.new("RGB", (4, 4)).save(tmp_path / "private.png")
    with pytest.raises(EnvironmentFailure, match="disallowed protocol"):
        typeset(f'<img alt="a" src="{(tmp_path / "private.png").as_uri()}">')


@pytest.mark.parametrize(
    ("body", "fault"),
    [
        ('<img alt="a" src="data:image/svg+xml,broken">', "Failed to load image"),
        ('<style>p::before { content: "\\D55C" }</style><p>Text</p>', "U\\+D55C"),
    ],
)
def test_what_weasyprint_only_logs_is_a_failure(body, fault):
    with pytest.raises(EnvironmentFailure, match=fault):
        typeset(body)


def test_the_callers_process_is_left_as_it_was(tmp_path):
    """The reports of groups are typeset in it."""
    before = dict(os.environ)
    config = {"by": "g", "model": {"formula": "y ~ x"}, "report": {"detail": "brief"}}
    regreport.run(config, pd.DataFrame(LINE | {"g": "a"}), out=tmp_path, formats=["pdf"])
    assert dict(os.environ) == before


def test_without_pango_the_message_says_what_to_do(tmp_path, monkeypatch, capfd):
    (tmp_path / "weasyprint.py").write_text("print('noise')\nraise OSError('cannot load library')")
    monkeypatch.syspath_prepend(tmp_path)
    with pytest.raises(EnvironmentFailure) as failure:
        typeset("Text")
    on_apple_silicon = "DYLD_FALLBACK_LIBRARY_PATH=/opt/homebrew/lib"
    for advice in ("apt install libpango", "brew install pango", on_apple_silicon, "pacman -S", "--format"):
        assert advice in str(failure.value)
    assert capfd.readouterr() == ("", "")


def test_an_engine_that_crashes_is_reported(tmp_path, monkeypatch):
    (tmp_path / "weasyprint.py").write_text("raise MemoryError('no room')")
    monkeypatch.syspath_prepend(tmp_path)
    with pytest.raises(EnvironmentFailure, match="no room"):
        typeset("Text")


def test_an_interrupt_leaves_no_process_and_no_file(tmp_path, monkeypatch):
    started, popen = [], subprocess.Popen

    def watched(*arguments, **options):
        started.append(popen(*arguments, **options))
        return started[-1]

    def interrupt(*_, **__):
        raise KeyboardInterrupt

    monkeypatch.setattr(subprocess, "Popen", watched)
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    monkeypatch.setattr("matplotlib.figure.Figure.savefig", interrupt)  # while the pages are laid out
    with pytest.raises(KeyboardInterrupt):
        written(["pdf"], LINE, "y ~ x")
    assert sys.executable in [process.args[0] for process in started]
    assert all(process.poll() is not None for process in started)
    assert list(tmp_path.iterdir()) == []
