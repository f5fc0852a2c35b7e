"""Axes and words: whatever is drawn stays in its frame and can be read. And the figures that Python gets."""

import io
import os
import pickle
import re
import shutil
import subprocess
from datetime import datetime, timedelta
from html import unescape
from itertools import combinations

import matplotlib
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from internals import Scale, set_x, text_width, wrapped
from matplotlib.figure import Figure
from PIL import Image
from pypdf import PdfReader
from report.figure_reading import captions, texts
from report.own_templates import made_from
from report.page_samples import DELIVERY, NAMES, sample
from support import command

import regreport

properties = settings(derandomize=True, deadline=None, database=None, max_examples=30)
CASES = [*((name, "en") for name in NAMES), *((name, "ko") for name in ("review", "calibration"))]
TITLE_HEIGHT = 28 / 72  # inches, which only a figure on its own spends on its title
FIVE_ROWS = {"x": [1, 2, 3, 4, 5], "y": [1, 9, 2, 12, 5]}  # none lies on the line
KOREAN = {
    "language": "ko",
    "model": {"formula": "time ~ distance"},
    "variables": {"time": {"label": "배달 시간"}, "distance": {"label": "똠얌꿍 $a$ 海 ก"}},
}


@pytest.mark.filterwarnings("error::UserWarning")
@pytest.mark.parametrize(("name", "language"), CASES)
def test_no_word_overprints_another_or_leaves_its_plot(name, language):
    results = sample(name, language)
    faults = []
    for plot_name in results.figure_names:
        figure = results.figure(plot_name)
        figure.set_dpi(72)  # a pixel is a point
        figure.draw_without_rendering()
        boxes = [(text.get_text(), text.get_window_extent().padded(-1)) for text in texts(figure)]
        frame = figure.bbox
        faults += [(plot_name, text) for text, box in boxes if frame.count_contains(box.corners()) < 4]
        faults += [
            (plot_name, a, b) for (a, one), (b, other) in combinations(boxes, 2) if one.overlaps(other)
        ]
    assert faults == []


@pytest.mark.parametrize("name", NAMES)
def test_the_chart_of_page_one_is_short_in_words_and_no_letterbox(name):
    results = sample(name)
    assert ("answer" in results.figure_names) == (name != "mean_only")
    if name not in ("mean_only", "hostile", "crowded"):
        html = unescape(results._repr_html_())
        title, caption = next(iter(captions(html).items()))
        assert len(f"{title} {caption}".split()) <= 40
        width, height = results.figure("answer").get_size_inches()
        assert width < 2.9 * (height - TITLE_HEIGHT)


def ticks(kind, low, high):
    axes = Figure(dpi=72).subplots()
    axes.set_xlim(low, high)
    set_x(axes, Scale("", kind))
    marks = zip(axes.get_xticks(), axes.get_xticklabels(), strict=True)
    return [(place, label.get_text()) for place, label in marks if low <= place <= high]


def read_tick(text):
    typed = text.replace("\xa0×\xa010", "e").translate(str.maketrans("−⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "--0123456789", ","))
    return float(typed)


@properties
@given(st.integers(-30, 30), st.floats(-1e6, 1e6), st.floats(1, 10))
def test_a_tick_says_where_it_stands(power, start, span):
    marks = ticks("number", start * 10.0**power, (start + span) * 10.0**power)
    assert len(marks) >= 3
    for place, text in marks:
        assert abs(read_tick(text) - place) < 1e-6 * 10.0**power


@properties
@given(st.floats(-20, 20), st.floats(0.01, 15))
def test_a_tick_on_a_log_axis_says_where_it_stands(start, decades):
    marks = ticks("log", 10**start, 10 ** (start + decades))
    assert len(marks) >= 2
    assert [read_tick(text) / place for place, text in marks] == pytest.approx([1] * len(marks), rel=1e-12)


@properties
@given(st.floats(-30_000, 30_000), st.floats(-3, 4.5))
def test_a_date_tick_says_where_it_stands(start, log_days):
    marks = ticks("date", start, start + 10**log_days)
    assert len(marks) >= 2
    for day, text in marks:
        assert datetime(1970, 1, 1) + timedelta(seconds=round(86_400 * day)) == pd.Timestamp(text)


def test_ticks_have_a_true_minus_grouped_thousands_and_shares_as_percentages():
    assert {"−2,000", "0", "2,000"} <= {text for _, text in ticks("number", -2500, 2500)}
    assert {"6%", "10%"} <= {text for _, text in ticks("share", 0.04, 0.16)}
    assert [text for _, text in ticks("number", 2018.9, 2022.1)] == ["2019", "2020", "2021", "2022"]


@properties
@given(st.text(max_size=300), st.floats(20, 400), st.integers(1, 2))
def test_wrapped_text_fits(text, room, most_lines):
    shown = wrapped(text, room, most_lines)
    assert shown.count("\n") < most_lines
    assert text_width(shown) <= room


@pytest.mark.filterwarnings("error::UserWarning")  # as matplotlib gives for a glyph that its fonts lack
@pytest.mark.quick
def test_python_gets_figures_that_can_be_saved_and_shown():
    results = regreport.run(KOREAN, DELIVERY)
    assert {"answer", "residuals", "qq", "fitted_vs_mean"} <= set(results.figure_names)
    figure = results.figure("residuals")
    assert isinstance(figure, Figure) and figure is not results.figure("residuals")
    assert "배달 시간" in figure.axes[0].get_xlabel()
    assert figure._repr_png_().startswith(b"\x89PNG")
    for kind in ("png", "svg", "pdf"):
        pickle.loads(pickle.dumps(results.figure("answer"))).savefig(io.BytesIO(), format=kind)
    with pytest.raises(regreport.Refusal, match=r"no figure 'QQ'\. It has: answer, .*qq"):
        results.figure("QQ")


def test_the_callers_settings_neither_reach_the_report_nor_change():
    results = regreport.run(KOREAN, DELIVERY)
    plain = results._repr_html_()
    own = {"font.size": 30, "text.usetex": True, "savefig.bbox": "tight", "axes.xmargin": 1, "svg.id": "mine"}
    with matplotlib.rc_context(own):
        before = dict(dict.items(matplotlib.rcParams))
        assert results._repr_html_() == plain
        results.figure("qq")
        assert dict(dict.items(matplotlib.rcParams)) == before


def test_another_process_with_its_own_matplotlibrc_and_no_home_writes_the_same_bytes(tmp_path, monkeypatch):
    DELIVERY.to_csv(tmp_path / "data.csv", index=False)
    (tmp_path / "config.yaml").write_text(repr(KOREAN | {"data": {"path": "data.csv"}}), "utf-8")

    def pages_in(folder):
        return [(tmp_path / folder / name).read_bytes() for name in ("report.html", "report.pdf")]

    monkeypatch.setenv("SOURCE_DATE_EPOCH", "1700000000")
    regreport.run(tmp_path / "config.yaml", out=tmp_path / "here")
    (tmp_path / "matplotlibrc").write_text("lines.linewidth: 9\nfont.family: serif\nbackend: TkAgg\n")
    environment = os.environ | {"PYTHONHASHSEED": "2", "MPLCONFIGDIR": str(tmp_path / "data.csv/cache")}
    done = command("run", "config.yaml", "--quiet", "--out", "there", cwd=tmp_path, env=environment)
    assert (done.returncode, done.stderr) == (0, "")
    html, pdf = pages_in("here")
    assert pages_in("there") == [html, pdf]
    assert re.search(r"<text[^>]*>똠얌꿍 \$a\$ 海 \[U\+0E01\]<", html.decode())
    pages = PdfReader(io.BytesIO(pdf)).pages
    assert not any(page.images for page in pages)
    assert "똠얌꿍$a$海[U+0E01]" in "".join(pages[0].extract_text().split())


@pytest.mark.skipif(not shutil.which("pdftoppm"), reason="no pdftoppm on PATH")
def test_the_pdf_paints_each_row_where_the_figure_has_it():
    page = """{% import "blocks.html" as blocks %}<html lang="en"><head><title>a</title><style>
    @page { margin: 0 } * { margin: 0 } img { display: block } .title, figcaption { display: none }
    </style></head>{{ blocks.each(sections[0].parts.chart) }}</html>"""
    html, pdf = (made_from({"report.html": page}, kind, FIVE_ROWS) for kind in ("html", "pdf"))
    painted = subprocess.run(["pdftoppm", "-gray", "-r", "288"], input=pdf, capture_output=True).stdout
    image = Image.open(io.BytesIO(painted))
    rows = [tuple(map(float, place)) for place in re.findall(rb'<circle cx="(.*?)" cy="(.*?)"', html)]
    assert len(rows) == 5
    for x, y in rows:
        assert image.getpixel((4 * x + 5, 4 * y)) < 100 < image.getpixel((4 * x + 13, 4 * y - 3))
