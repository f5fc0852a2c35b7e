"""The Word file, read back with python-docx."""

import io
import json
import re
import subprocess
import sys
import zipfile
from functools import cache
from urllib.parse import unquote

import docx
import pytest
from bs4 import BeautifulSoup
from docx.enum.text import WD_ALIGN_PARAGRAPH
from docx.oxml.ns import qn
from PIL import Image
from report.page_samples import DELIVERY, SAMPLES, pay, reported
from support import invoke, refusal

import regreport

LINE = {"model": {"formula": "time ~ distance"}}
SHORT = LINE | {"report": {"detail": "summary"}}


@pytest.fixture(autouse=True)
def one_day(monkeypatch):
    monkeypatch.setenv("SOURCE_DATE_EPOCH", "1700000000")


@cache
def review(language="en"):
    table, settings = SAMPLES["review"]()
    return reported(["docx", "html", "json"], table, settings | {"language": language})


def opened(content):
    return docx.Document(io.BytesIO(content))


def word_file(table=DELIVERY, **settings):
    return opened(reported(["docx"], table, SHORT | settings)["report.docx"])


def parts(content):
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def words(element):
    """Those of fields and links too."""
    return "".join(element.xpath(".//w:t/text()"))


def unspaced(text):
    return re.sub(r"\s", "", text)


def styled(file, style):
    return [words(each._p) for each in file.paragraphs if each.style.name.startswith(style)]


def result_sections(html):
    page = BeautifulSoup(html, "html.parser")
    for control in page.select(".see, .evidence, .save, .part-more"):
        control.decompose()
    return [each for each in page.select("section") if each["id"] not in ("audit", "working", "glossary")]


@pytest.mark.parametrize("language", ["en", "ko"])
def test_it_says_all_that_the_page_says_of_the_results_in_the_same_order(language):
    files = review(language)
    text = unspaced(words(opened(files["report.docx"]).element))
    pieces = [
        unspaced(piece.get_text())
        for section in result_sections(files["report.html"])
        for piece in section.select("h3, p, li, th, td, figcaption")
    ]
    assert len(pieces) > 200
    place = 0
    for piece in pieces:
        assert piece in text[place:]
        place = text.index(piece, place) + len(piece)


def test_headings_and_lists_are_words_own():
    file = opened(review()["report.docx"])
    first, *sections = result_sections(review()["report.html"])
    assert styled(file, "Title") == ["Pay review"]
    assert styled(file, "Headline") == [first.select_one(".headline").get_text()]
    assert styled(file, "Heading 1") == [each.h2.get_text().lstrip("0123456789\u2002") for each in sections]
    assert file.styles["Heading 1"].element.xpath(".//w:outlineLvl/@w:val") == ["0"]
    assert len(styled(file, "List Bullet")) == sum(len(each.select("li")) for each in sections) > 0
    (list_id,) = file.styles["List Bullet"].element.xpath(".//w:numId/@w:val")
    assert file.part.numbering_part.element.xpath(f"w:num[@w:numId={list_id}]")


def test_a_table_has_a_header_row_and_its_numbers_aligned():
    file, stored = opened(review()["report.docx"]), json.loads(review()["results.json"])
    (table,) = (each for each in file.tables if each.cell(0, 0).text == "Coefficient")
    head, *rows = table.rows
    assert [bool(row._tr.xpath(".//w:tblHeader")) for row in table.rows] == [True] + [False] * len(rows)
    assert head.cells[1].text == "Estimate"
    for row, coefficient in zip(rows, stored["coefficients"], strict=True):
        name, estimate = (cell.paragraphs[0] for cell in row.cells[:2])
        assert (name.alignment, estimate.alignment) == (None, WD_ALIGN_PARAGRAPH.RIGHT)
        last_place = 10.0 ** -len(estimate.text.partition(".")[2])
        assert abs(float(estimate.text.replace("−", "-")) - coefficient["estimate"]) <= last_place / 2


def test_no_two_tables_touch():
    """Word would join them."""
    assert not opened(review()["report.docx"]).element.xpath("//w:tbl[following-sibling::*[1][self::w:tbl]]")


def test_each_plot_is_a_picture_with_the_pages_alternative_text():
    file = opened(review()["report.docx"])
    plots = [plot for each in result_sections(review()["report.html"]) for plot in each.select("svg.plot")]
    assert file.element.xpath("//wp:docPr/@descr") == [plot["aria-label"] for plot in plots]
    images = [content for name, content in parts(review()["report.docx"]).items() if name.endswith(".png")]
    assert len(images) == len(plots) > 3
    for image in map(Image.open, map(io.BytesIO, images)):
        assert image.convert("L").getextrema()[0] < 100
        assert set(image.info) <= {"dpi"}


@pytest.mark.parametrize(
    ("language", "notice"), [("en", "not an audit record"), ("ko", "감사 기록이 아닙니다")]
)
def test_it_is_no_audit_record_and_says_so_on_every_page(language, notice):
    file, stored = opened(review(language)["report.docx"]), json.loads(review(language)["results.json"])
    (pages,) = file.sections
    for footer in (pages.first_page_footer, pages.footer):
        assert notice in footer.paragraphs[0].text
    assert stored["provenance"]["fingerprint"] not in words(file.element)


def test_summary_is_page_one_alone_and_full_adds_nothing_to_brief():
    summary, brief, full = (word_file(report={"detail": each}) for each in ("summary", "brief", "full"))
    assert styled(summary, "Headline") and not styled(summary, "Heading 1")
    assert words(brief.element).startswith(words(summary.element))
    assert styled(brief, "Heading 1") and words(brief.element) == words(full.element)


def test_korean_has_its_font_and_language():
    file = opened(review("ko")["report.docx"])
    assert file.styles.element.xpath("//w:rFonts/@w:eastAsia") == ["Malgun Gothic"]
    assert file.styles.element.xpath("//w:lang/@w:eastAsia") == ["ko-KR"]
    assert file.core_properties.language == "ko"


def test_users_text_stays_text():
    text = '=1+1 </w:t><w:b/> &amp; { DDEAUTO x } "q"'
    table = pay().assign(sex=lambda rows: text + rows.sex)
    marked = {"title": f"{text}\x13A\x15\uffff\u202e", "author": text * 9, "purpose": "a\x000b"}
    file = word_file(
        table,
        **marked,
        model={"formula": "wage ~ sex"},
        variables={"wage": {"label": "<pay>\x07\ufffe"}},
        report={"sign_off": [text]},
    )
    assert styled(file, "Title")[0].startswith(text) and file.core_properties.title.startswith(text)
    assert text in [cell.text for each in file.tables for row in each.rows for cell in row.cells]
    assert not re.search("[\x00-\x08\u202e]", words(file.element))
    assert set(file.element.xpath("//@w:instr")) == {"SEQ Table", "SEQ Figure"}
    assert not file.element.xpath("//w:instrText | //w:fldChar | //w:hyperlink")


def test_the_properties_tell_only_what_page_one_does():
    content = review()["report.docx"]
    properties = opened(content).core_properties
    assert (properties.title, properties.author) == ("Pay review", "Pay review team")
    assert (properties.last_modified_by, properties.comments) == ("", "")
    assert properties.created.isoformat() == properties.modified.isoformat() == "2023-11-14T00:00:00+00:00"
    assert [name for name in parts(content) if not name.startswith(("word/", "_rels/", "["))] == [
        "docProps/core.xml"
    ]
    assert not re.search(rb"python-docx|/tmp|atplotlib|rsidRoot", b"".join(parts(content).values()))


def test_the_bytes_are_equal_from_run_to_run(monkeypatch):
    first = reported(["docx"], DELIVERY, LINE)["report.docx"]
    monkeypatch.setenv("SOURCE_DATE_EPOCH", "1700000060")
    assert reported(["html", "docx"], DELIVERY, LINE)["report.docx"] == first
    assert {entry.date_time[0] for entry in zipfile.ZipFile(io.BytesIO(first)).infolist()} == {1980}


def test_paper_and_logo(tmp_path):
    Image.new("RGB", (300, 100), "navy").save(tmp_path / "logo.png")
    file = word_file(report={"detail": "summary", "paper": "Letter", "logo": str(tmp_path / "logo.png")})
    logo = file.inline_shapes[0]
    assert (file.sections[0].page_width.inches, file.sections[0].page_height.inches) == (8.5, 11)
    assert (logo.width.mm, logo.height.mm) == pytest.approx((36, 12))


@pytest.fixture
def folder(tmp_path):
    DELIVERY.to_csv(tmp_path / "data.csv", index=False)
    (tmp_path / "job.yaml").write_text(json.dumps(SHORT | {"data": {"path": "data.csv"}}))
    return tmp_path


def run(folder, formats, **settings):
    regreport.run(SHORT | settings, DELIVERY, out=folder, formats=formats)
    return sorted(path.relative_to(folder).as_posix() for path in folder.rglob("*.docx"))


def test_an_svg_logo_is_refused_before_the_data_is_read(folder):
    (folder / "data.csv").write_text("")
    (folder / "logo.svg").write_text('<svg xmlns="http://www.w3.org/2000/svg"/>')
    config = LINE | {"data": {"path": "data.csv"}, "report": {"logo": "logo.svg"}}
    (folder / "job.yaml").write_text(json.dumps(config))
    assert "Export it as a PNG file" in refusal("run", "job.yaml", "--format", "docx", cwd=folder)


def test_without_the_extra_it_says_what_to_install_before_the_data_is_read(folder, monkeypatch):
    (folder / "data.csv").write_text("")
    monkeypatch.setitem(sys.modules, "docx", None)
    done = invoke("run", "job.yaml", "--format", "html,docx", cwd=folder)
    assert done.returncode == 3
    assert "pip install python-docx" in done.stderr
    assert not (folder / "job_report").exists()


def test_by_default_it_is_not_written_and_its_library_not_loaded(folder):
    program = "import sys, regreport; regreport.run('job.yaml'); print('docx' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", program], cwd=folder).strip() == b"False"
    assert not list(folder.rglob("*.docx"))


def test_verify_asks_for_the_pdf(folder):
    assert "report.docx" in invoke("run", "job.yaml", "--format", "DOCX", cwd=folder).stdout
    message = refusal("verify", "job_report/report.docx", cwd=folder)
    assert "no audit record" in message and "report.pdf" in message


def test_it_is_replaced_and_cleaned_up_like_the_other_files(tmp_path):
    run(tmp_path, ["docx"])
    assert run(tmp_path, ["docx"], title="Second") == ["report.docx"]
    assert run(tmp_path, ["json"], title="Second") == ["report.docx"]
    assert run(tmp_path, ["json"], title="Third") == ["superseded/report.docx"]


def test_an_edited_file_is_never_written_over(tmp_path):
    run(tmp_path, ["docx"])
    file = docx.Document(tmp_path / "report.docx")
    file.add_paragraph("An afternoon's work")
    file.save(tmp_path / "report.docx")
    assert run(tmp_path, ["docx"]) == ["report.docx", "superseded/report.docx"]
    assert docx.Document(tmp_path / "superseded/report.docx").paragraphs[-1].text == "An afternoon's work"


@pytest.mark.parametrize(
    "settings",
    [{"by": "sex", "model": {"formula": "wage ~ age"}}, {"model": {"formula": "c(wage, noise) ~ age"}}],
)
def test_the_index_links_to_each_report(settings, tmp_path):
    table = pay().assign(sex=lambda rows: rows.sex.replace("Male", "남성 직원"))
    regreport.run(SHORT | settings, table, out=tmp_path, formats=["docx"])
    index = docx.Document(tmp_path / "index.docx")
    links = [index.part.rels[link.get(qn("r:id"))] for link in index.element.xpath("//w:tbl//w:hyperlink")]
    assert {tmp_path / unquote(link.target_ref) for link in links} == set(tmp_path.glob("*/report.docx"))
    assert len(links) == 2 and len(index.inline_shapes) == 1 and styled(index, "Headline")
    assert run(tmp_path, ["json"]) == sorted(
        f"superseded/{unquote(name)}" for name in ["index.docx", *(link.target_ref for link in links)]
    )


def test_minor_results_give_way_on_a_full_first_page():
    roomy, full = (
        words(
            word_file(
                predict={"rows": [{"distance": 257}]},
                goal="effect",
                report={"detail": "summary", "sign_off": ["Role"] * roles},
            ).element
        )
        for roles in (1, 20)
    )
    assert "257" in roomy and "257" not in full
