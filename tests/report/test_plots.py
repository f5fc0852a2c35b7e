import math
import re
from datetime import datetime, timedelta
from xml.etree import ElementTree

import matplotlib
import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from matplotlib.figure import Figure
from scipy import stats
from support import survey

from regreport.config.loading import validate_config
from regreport.document import plots
from regreport.document.plots import lettering
from regreport.document.plots.plot import Axis
from regreport.document.plots.ticks import ticks
from regreport.document.wording import Wording
from regreport.pipeline import analyse

DELIVERY = {"x": [100, 200, 300, 400, 500], "y": [28, 56, 76, 142, 198]}
ALWAYS = {"split", "coefficients", "t_density", "f_density", "bells", "effect_0"}
CHECKS = {"residuals", "scale_location", "quantiles", "leverage"}
properties = settings(derandomize=True, deadline=None, database=None)


def planned(formula, columns, model=None, **config):
    loaded = validate_config({"model": {"formula": formula, **(model or {})}, **config})
    results = analyse(loaded, pd.DataFrame(columns))
    return plots.plan(results, Wording.for_config(results.config))


def drawn(*figures):
    page = " ".join(f"{figure.uri} {figure.narrow_uri}" for figure in figures)
    return list(plots.draw(figures, page).values())


def painted(figure):
    axes = Figure().add_subplot()
    figure.plot.paint(axes)
    return axes


def table(rows=60):
    random = np.random.default_rng(0)
    x, z = random.uniform(1, 10, (2, rows))
    group = random.choice(list("abc"), rows)
    day = np.datetime64("2020-01-01") + np.arange(rows).astype("timedelta64[D]")
    y = 5 + 2 * x + (group == "b") + random.normal(size=rows)
    return {"x": x, "z": 1e9 * z, "group": group, "day": day, "y": y}


def shows(picture, text):
    """Whether the picture's outlines hold the glyphs of this text, one after another."""
    glyphs = "|".join(outline for outline, _, _ in lettering.letter(text).glyphs)
    return glyphs in "|".join(shape.outline for shape in picture.shapes)


@pytest.mark.parametrize(
    ("formula", "config", "names"),
    [
        ("y ~ x", {}, ALWAYS | CHECKS),
        ("y ~ day", {"data": {"order_by": "day"}, "language": "ko"}, ALWAYS | CHECKS | {"in_order"}),
        ("log(y) ~ x * group", {"language": "ko"}, ALWAYS | CHECKS | {"effect_1"}),
        ("y ~ x", {"model": {"weights": "1/x"}, "calibration": {}}, ALWAYS | CHECKS | {"calibration"}),
        ("I(2 * x) ~ x", {}, {"split", "effect_0"}),
    ],
)
def test_the_plots_that_apply_are_drawn_within_their_frames(formula, config, names):
    figures = planned(formula, table(), **config)
    assert set(figures) == names
    for picture in drawn(*figures.values()):
        ElementTree.fromstring(picture.svg())
        places = np.array([np.multiply(place, s.scale) for s in picture.shapes for place in s.places])
        assert np.all((places >= 0) & (places <= (picture.width, picture.height)))


def test_captions_give_the_numbers_of_the_delivery_example():
    captions = {name: figure.caption for name, figure in planned("y ~ x", DELIVERY).items()}
    assert "rises from 14.8 to 185" in captions["effect_0"]  # −27.8 + 0.426 × 100, and × 500
    assert "mean of 100" in captions["split"]
    assert "95.2%" in captions["split"]
    assert f"t = 7.71, beyond the critical values ±{stats.t.ppf(0.975, 3):.2f}" in captions["t_density"]
    assert f"F = 59.4, beyond the critical value {stats.f.ppf(0.95, 1, 3):.1f}" in captions["f_density"]
    assert "The interval excludes zero" in captions["coefficients"]


def test_captions_follow_the_sign_and_the_confidence():
    falling = {"x": DELIVERY["x"], "y": DELIVERY["y"][::-1]}
    figures = planned("y ~ x", falling, {"confidence": 0.999})
    assert "falls from 185 to 14.8" in figures["effect_0"].caption
    assert "Only 0.1% of them" in figures["t_density"].caption
    assert "t = −7.71, between the critical values ±12.9" in figures["t_density"].caption
    assert "The interval includes zero" in figures["coefficients"].caption


def test_a_caption_reports_the_verdict_of_its_own_check():
    columns = table(200)
    figures = planned("y ~ x", columns | {"y": columns["y"] + 0.3 * (columns["x"] - 5) ** 2})
    assert re.search("linearity (raises a warning|finds a serious problem)", figures["residuals"].caption)
    assert "influential rows raises no warning" in figures["leverage"].caption


def test_the_fitted_line_lands_where_least_squares_puts_it():
    picture, _ = drawn(planned("y ~ x", DELIVERY)["effect_0"])
    dots = np.array(next(shape.places for shape in picture.shapes if len(shape.places) == 5))
    line = next(shape for shape in picture.shapes if shape.line_width == 13)
    corners = np.array(re.findall(r"\d+", line.outline), float).reshape(-1, 2)
    assert np.corrcoef(dots[:, 1], DELIVERY["y"])[0, 1] > 0.99999
    assert corners[:, 1] == pytest.approx(np.polyval(np.polyfit(*dots.T, 1), corners[:, 0]), abs=1.5)


def test_the_split_adds_up():
    total, explained, residual = (
        np.diff(line.get_ydata().reshape(-1, 3))[:, 0]
        for line in painted(planned("y ~ x", DELIVERY)["split"]).lines[3:6]
    )
    assert total == pytest.approx(explained + residual)
    assert [total @ total, explained @ explained] == pytest.approx([19_064, 18_147.6])


@pytest.mark.parametrize(
    ("formula", "scale"), [("y ~ x + z", "Standardised"), ("y ~ x + x:z", "own standard")]
)
def test_coefficients_of_very_different_sizes_share_a_readable_axis(formula, scale):
    figure = planned(formula, table())["coefficients"]
    assert scale in figure.plot.x.label
    first, second = (np.ptp(bar.get_xdata()[:2]) for bar in painted(figure).lines[1::2])
    assert 0.5 < first / second < 2


def test_of_many_coefficients_the_clearest_are_shown_and_the_caption_says_so():
    columns = table(1500) | {"shop": [f"shop {row % 150}" for row in range(1500)]}
    figures = planned("y ~ shop + x", columns)
    assert len(figures["coefficients"].plot.y.names) == 13
    assert "x" in figures["coefficients"].plot.y.names
    assert "Of the 150 intervals" in figures["coefficients"].caption
    assert "20 of the 150 levels of shop" in figures["effect_0"].caption


def test_calibration_names_its_worst_standard():
    x = np.array([1.0, 5, 10, 50, 100, 500])
    y = 10 * x + [3, 0, -1, 2, -4, 5]
    slope, intercept = np.polyfit(x, y, 1)
    error = 100 * ((y[0] - intercept) / slope - 1)
    figure = planned("y ~ x", {"x": x, "y": y}, calibration={})["calibration"]
    assert f"+{error:.1f}%, at a nominal value of 1." in figure.caption
    assert figure.plot.x.scale == "log10"


def test_a_date_is_shown_as_a_date():
    figures = planned("y ~ day", table(400))
    for name in ("effect_0", "split"):
        assert shows(drawn(figures[name])[0], "2020-07")


@pytest.mark.parametrize("text", ["$x$", "<b>", "_a", r"$\frac{$", "배달 시간", "ก"])
def test_a_users_label_is_drawn_letter_for_letter(text):
    figures = planned("y ~ x * group", table(), variables={"group": {"label": text}})
    assert shows(drawn(figures["effect_0"])[0], f"{text} = a")  # in the key
    assert shows(drawn(figures["effect_1"])[0], text)  # as a title


def test_long_names_that_differ_only_in_the_middle_stay_apart():
    columns = table()
    columns["group"] = [f"{'prefix ' * 9}Q{level}Q{' suffix' * 9}" for level in columns["group"]]
    (picture,) = drawn(planned("y ~ group + x", columns)["effect_0"])
    assert all(shows(picture, f"{level}Q") for level in "abc")


def test_matplotlibs_settings_neither_matter_nor_change():
    figure = planned("y ~ x", DELIVERY)["effect_0"]
    theirs = {"text.usetex": True, "lines.marker": "x", "axes.xmargin": 0.4, "legend.fontsize": 30}
    usual = drawn(figure)
    with matplotlib.rc_context(theirs):
        assert drawn(figure) == usual
        assert {name: matplotlib.rcParams[name] for name in theirs} == theirs


@properties
@given(st.integers(-40, 40), st.floats(-1e6, 1e6), st.floats(1, 10), st.integers(2, 10))
def test_a_tick_says_where_it_stands(power, start, span, most):
    low, high = start * 10.0**power, (start + span) * 10.0**power
    marks = ticks(Axis(""), low, high, most)
    assert marks
    for place, text in marks:
        typed = text.replace("×10", "e").translate(str.maketrans("−⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "--0123456789", ","))
        assert low <= place <= high
        assert math.isclose(float(typed), place, rel_tol=1e-14)


@properties
@given(st.floats(-30_000, 30_000), st.floats(-3, 4.5), st.integers(3, 10))
def test_a_date_tick_says_where_it_stands(start, log_days, most):
    marks = ticks(Axis("", "date"), start, start + 10**log_days, most)
    assert 1 <= len(marks) <= most + 1
    for day, text in marks:
        moment = datetime(1970, 1, 1) + timedelta(seconds=round(86_400 * day))
        assert moment == pd.Timestamp(text)


def test_ticks_have_a_true_minus_and_grouped_thousands():
    assert [text for _, text in ticks(Axis(""), -2500, 2500, 3)] == ["−2,000", "0", "2,000"]


@properties
@given(st.text(max_size=300), st.floats(20, 400))
def test_shortened_text_fits(text, room):
    assert lettering.width(lettering.shortened(text, 8, room), 8) <= room


def test_an_order_by_labels_is_marked_with_them():
    quarters = [f"Q{1 + step % 4} {2000 + step // 4}" for step in range(40)]
    columns = {"x": np.arange(40) % 7, "y": np.arange(40) % 5, "t": quarters}
    axis = planned("y ~ x", columns, data={"order_by": "t"})["in_order"].plot.x
    assert [text for _, text in ticks(axis, 0, 1, 4)] == quarters[::10]


def test_a_row_that_the_fit_must_pass_through_shows_no_spread():
    columns = {"x": [8, 8, 8, 8, 19], "y": [6.6, 5.8, 7.7, 8.8, 12.5]}
    config = validate_config({"model": {"formula": "y ~ x"}})
    sizes = analyse(config, pd.DataFrame(columns)).drawings.scale_location.points.y
    assert len(sizes) == 4
    assert sizes.min() > 0


def test_the_worked_t_test_is_of_a_slope_outside_any_interaction():
    results = analyse(validate_config({"model": {"formula": "y ~ g * x + z"}}), survey())
    assert results.drawings.t_density.name == "z"


def test_a_gap_that_a_criterion_judges_is_drawn_against_its_limits():
    criteria = [{"name": "Gap", "require": 'effect_low("h[yes]") >= -5 and effect_high("h[yes]") <= 7'}]
    figure = planned("log(y) ~ h * x", survey(), criteria=criteria)["judged"]
    upright = {line.get_xdata()[0] for line in painted(figure).lines if list(line.get_ydata()) == [0, 1]}
    assert {-5, 0, 7} <= upright
    assert (figure.plot.x.label, len(figure.plot.y.names)) == ("yes against no: difference in y (%)", 3)
