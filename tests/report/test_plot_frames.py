"""Axes and words: whatever is drawn, at either width, stays in its frame and can be read."""

import math
import re
from datetime import datetime, timedelta
from itertools import combinations
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from report.page_samples import NAMES, sample

from regreport.document import plots
from regreport.document.plots import lettering
from regreport.document.plots.frame import draw
from regreport.document.plots.labelling import spread
from regreport.document.plots.marks import Curve, Note, Rule
from regreport.document.plots.plot import Axis, Panel, Plot
from regreport.document.plots.ticks import ticks
from regreport.document.plots.vector import Box
from regreport.document.wording import Wording

properties = settings(derandomize=True, deadline=None, database=None)
CASES = [*((name, "en") for name in NAMES), *((name, "ko") for name in ("review", "calibration", "crowded"))]


def assert_legible(image):
    frame = Box(-0.5, -0.5, image.width + 0.5, image.height + 0.5)
    assert [text.text for text in image.texts if not frame.holds(text.box)] == []
    assert [(a.text, b.text) for a, b in combinations(image.texts, 2) if a.box.overlaps(b.box)] == []
    content = image.svg_content(str)
    ElementTree.fromstring(f"<svg>{content}</svg>")
    assert not re.search("nan|inf", content)


@pytest.mark.parametrize(("name", "language"), CASES)
def test_no_word_overprints_another_or_leaves_its_plot(name, language):
    results = sample(name, language)
    for figure in plots.plan(results, Wording.for_config(results.config)).values():
        assert_legible(figure.image)
        assert_legible(figure.narrow_image)


@pytest.mark.parametrize("name", NAMES)
def test_the_chart_of_page_one_is_short_in_words_and_in_height(name):
    results = sample(name)
    figure = plots.plan(results, Wording("en")).get("answer")
    assert bool(figure) == (name != "mean_only")
    if figure and name not in ("hostile", "crowded"):
        assert len(f"{figure.plot.title} {figure.plot.caption}".split()) <= 35
        assert figure.picture.height_mm <= 55


@pytest.mark.parametrize("width", [82, 170])
def test_lines_and_points_that_coincide_keep_their_labels_apart(width):
    curves = [Curve([0, 1], [0, 1 + number / 1000], label=f"Line {number}") for number in range(4)]
    rules = [Rule(0.99 + number / 1000, upright=True, label=f"Limit {number}") for number in range(3)]
    notes = [Note(0.5, 0.5, f"Row {number}") for number in range(9)]
    image = draw(Plot("", "", [Panel(Axis("x"), Axis("y"), [*curves, *rules, *notes])]), width)
    assert_legible(image)
    assert {mark.label for mark in (*curves, *rules)} | {"Row 0"} <= {text.text for text in image.texts}


@properties
@given(st.lists(st.floats(-50, 150), max_size=9))
def test_spread_labels_keep_their_order_and_their_distance(wanted):
    middles = np.array(spread(wanted, [10] * len(wanted), 0, 100))[np.argsort(wanted, kind="stable")]
    assert np.all(np.diff([-5, *middles, 105]) > 10 - 1e-9)


def read_tick(text):
    typed = text.replace("×10", "e").translate(str.maketrans("−⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "--0123456789", ","))
    return float(typed)


@properties
@given(st.integers(-40, 40), st.floats(-1e6, 1e6), st.floats(1, 10), st.integers(3, 10))
def test_a_tick_says_where_it_stands(power, start, span, most):
    low, high = start * 10.0**power, (start + span) * 10.0**power
    marks = ticks(Axis(), low, high, most)
    assert 1 <= len(marks) <= most + 1
    for place, text in marks:
        assert low <= place <= high
        assert math.isclose(read_tick(text), place, rel_tol=1e-14)


@properties
@given(st.floats(-20, 20), st.floats(0.01, 15), st.integers(6, 10))
def test_a_tick_on_a_log_axis_says_where_it_stands(start, decades, most):
    marks = ticks(Axis(scale="log"), 10**start, 10 ** (start + decades), most)
    assert 2 <= len(marks) <= most + 1
    assert all(math.isclose(read_tick(text), place, rel_tol=1e-14) for place, text in marks)


@properties
@given(st.floats(-30_000, 30_000), st.floats(-3, 4.5), st.integers(3, 10))
def test_a_date_tick_says_where_it_stands(start, log_days, most):
    marks = ticks(Axis(scale="date"), start, start + 10**log_days, most)
    assert 1 <= len(marks) <= most + 1
    for day, text in marks:
        moment = datetime(1970, 1, 1) + timedelta(seconds=round(86_400 * day))
        assert moment == pd.Timestamp(text)


def test_ticks_have_a_true_minus_grouped_thousands_and_shares_as_percentages():
    assert [text for _, text in ticks(Axis(), -2500, 2500, 3)] == ["−2,000", "0", "2,000"]
    assert ticks(Axis(scale="share"), 0.04, 0.16, 3) == [(0.05, "5%"), (0.1, "10%"), (0.15, "15%")]


@properties
@given(st.text(max_size=300), st.floats(20, 400), st.integers(1, 2))
def test_wrapped_text_fits(text, room, most_lines):
    lines = lettering.wrapped(text, 8, room, most_lines)
    assert len(lines) <= most_lines
    assert all(lettering.width(line, 8) <= room for line in lines)
