"""The pages as the PDF has them."""

import io
import re
import shutil
import subprocess
from collections import namedtuple
from functools import cache

import pytest
from pypdf import PdfReader
from report.page_samples import NAMES, _job, line, reported

pytestmark = pytest.mark.skipif(not shutil.which("pdftotext"), reason="no pdftotext on PATH")

MM = 72 / 25.4
PAGE_ONE = """{% extends "base.html" %}{% import "summary.html" as summary %}{% block main %}
<section id="summary"><h2>1&ensp;{{ sections[0].title }}</h2>{{ summary.page(sections[0]) }}</section>
{% endblock %}"""
WORD = re.compile(r'<word xMin="(.*?)" yMin=".*?" xMax="(.*?)" yMax="(.*?)">(.*?)</word>')
Word = namedtuple("Word", "left right bottom text")
Painted = namedtuple("Painted", "depth text is_red")


def pdf_of(name, language="en", **report):
    table, settings, baseline = _job(name, language)
    settings["report"] = settings.get("report", {}) | report
    return reported(["pdf"], table, settings, baseline)["report.pdf"]


@pytest.fixture(scope="module")
def page_one(tmp_path_factory):
    folder = tmp_path_factory.mktemp("templates")
    (folder / "report.html").write_text(PAGE_ONE)
    return cache(lambda name, language: pdf_of(name, language, templates=folder))


def words(pdf):
    """Of each page, in points from its top left. The running head and foot are left out."""
    line = ["pdftotext", "-bbox", "-", "-"]
    pages = subprocess.run(line, input=pdf, capture_output=True, check=True).stdout.decode().split("<page")
    for page in pages[1:]:
        foot = float(re.search('height="(.*?)"', page)[1]) - 17 * MM
        found = [Word(*map(float, place), text) for *place, text in WORD.findall(page)]
        yield [word for word in found if 17 * MM < word.bottom < foot]


def elements(node):
    """Of a PDF's structure, in reading order."""
    node = node.get_object()
    if isinstance(node, list):
        return [element for child in node for element in elements(child)]
    return [node, *elements(node["/K"])] if isinstance(node, dict) and "/K" in node else []


@pytest.mark.parametrize(
    ("name", "language"),
    [
        *((name, "en") for name in NAMES),
        *((name, "ko") for name in ("review", "multiple", "hostile", "crowded")),
    ],
)
def test_the_summary_fits_on_one_page(page_one, name, language):
    assert len(PdfReader(io.BytesIO(page_one(name, language))).pages) == 1


@pytest.mark.parametrize("name", ["delivery", "calibration", "log_log", "hinge"])
def test_the_chart_of_page_one_takes_the_room_that_is_left(page_one, name):
    pdf = page_one(name, "en")
    (page,), reader = words(pdf), PdfReader(io.BytesIO(pdf))
    structure = elements(reader.root_object["/StructTreeRoot"])
    ((_, low, _, high),) = (element["/A"]["/BBox"] for element in structure if "/Alt" in element)
    left_over = reader.pages[0].mediabox.height - 22 * MM - max(word.bottom for word in page)
    assert abs(high - low) > 80 * MM or left_over < 20 * MM


@pytest.mark.parametrize("name", ["huge_offset", "review"])
def test_nothing_is_clipped_and_no_heading_or_step_is_stranded(name, tmp_path):
    """What must not end a page is given a colour of its own."""
    (tmp_path / "custom.css").write_text("main :is(h2, h3, dt, th) { color: #f00 !important }")
    pdf = pdf_of(name, templates=tmp_path)
    for page, found in zip(PdfReader(io.BytesIO(pdf)).pages, words(pdf), strict=True):
        assert max(word.right for word in found) <= page.mediabox.width - 19.5 * MM
        painted = painted_text(page)
        assert not painted[-1].is_red
        steps = [each.text.strip() for each in painted if each.is_red]
        assert steps.count("Question") == steps.count("Meaning")
        assert page.page_number or steps


def painted_text(page):
    """From top to bottom, without the running head and foot."""
    painted, colours = [], [None]

    def before(operator, operands, *_):
        if operator == b"rg":
            colours.append(operands)

    def seen(text, to_page, place, *_):
        height = place[5] * to_page[3] + to_page[5]
        if text.strip() and 17 * MM < height < page.mediabox.height - 17 * MM:
            painted.append(Painted(-round(height), text, colours[-1] == [1, 0, 0]))

    page.extract_text(visitor_operand_before=before, visitor_text=seen)
    return sorted(painted, key=lambda each: (each.depth, not each.is_red))


def test_yaml_keeps_its_indentation_before_hangul():
    variables = {"x": {"label": "a"}, "거리": {"label": "b"}}
    table = line([1, 2, 4, 5], [1, 3, 2, 6]).assign(거리=[1, 0, 2, 7])
    settings = {"model": {"formula": "y ~ x + 거리"}, "variables": variables, "report": {"detail": "brief"}}
    found = [word for page in words(reported(["pdf"], table, settings)["report.pdf"]) for word in page]
    latin, hangul = ([word for word in found if word.text == key][-1] for key in ("x:", "거리:"))
    assert hangul.left == pytest.approx(latin.left, abs=0.01)
