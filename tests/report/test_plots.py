"""What the plots say, and that their marks stand where the numbers are."""

import re
from html import unescape
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest
from matplotlib.colors import to_rgb
from report.figure_reading import captions, entry, lines, rings, row_dots, words
from report.page_samples import sample
from scipy import stats
from support import survey

import regreport

DELIVERY = {"x": [100, 200, 300, 400, 500], "y": [28, 56, 76, 142, 198]}
ALWAYS = {"answer", "fitted_vs_mean", "t_density", "bells"}
CHECKS = {"residuals", "scale_location", "qq", "leverage"}


def analysed(formula, columns, model=None, **config):
    return regreport.run({"model": {"formula": formula, **(model or {})}, **config}, pd.DataFrame(columns))


def title(figure):
    return " ".join(figure.get_suptitle().split())


def html_of(results):
    return unescape(results._repr_html_())


def page_one_svg(results):
    return ElementTree.fromstring(re.search(r'(?s)<svg class="plot".*?</svg>', html_of(results))[0])


def drawn(name, *arguments, **config):
    return analysed(*arguments, **config).figure(name)


def table(rows=60):
    random = np.random.default_rng(0)
    x, z = random.uniform(1, 10, (2, rows))
    group = random.choice(list("abc"), rows)
    day = np.datetime64("2020-01-01") + np.arange(rows).astype("timedelta64[D]")
    y = 5 + 2 * x + 3 * (group == "b") + random.normal(size=rows)
    return {"x": x, "z": 1e9 * z, "group": group, "day": day, "y": y}


@pytest.mark.parametrize(
    ("formula", "config", "names"),
    [
        ("y ~ x", {}, ALWAYS | CHECKS),
        ("y ~ day", {"data": {"order_by": "day"}, "language": "ko"}, ALWAYS | CHECKS | {"in_order"}),
        (
            "log(y) ~ x * group",
            {"model": {"focus": "x"}},
            ALWAYS | CHECKS | {"coefficients"},
        ),
        ("y ~ x", {"model": {"weights": "1/x"}, "calibration": {}}, ALWAYS | CHECKS | {"effect"}),
        ("I(2 * x) ~ x", {}, {"answer", "fitted_vs_mean"}),
    ],
)
def test_the_plots_that_apply_are_planned_and_none_twice(formula, config, names):
    columns = {name: values for name, values in table().items() if name in formula}
    results = analysed(formula, columns, **config)
    assert set(results.figure_names) == names
    assert len({title(results.figure(name)) for name in names}) == len(names)


@pytest.mark.quick
def test_titles_give_the_numbers_of_the_delivery_example():
    results = analysed("y ~ x", DELIVERY)
    titles = {name: title(results.figure(name)) for name in ALWAYS}
    assert titles["answer"] == "y tends to rise with x"
    assert titles["fitted_vs_mean"].startswith("Fitted vs. mean: the fit explains 95.2%")
    assert titles["t_density"] == f"t = 7.71 lies beyond the critical values ±{stats.t.ppf(0.975, 3):.2f}"


def test_titles_follow_the_sign_and_the_confidence():
    falling = {"x": DELIVERY["x"], "y": DELIVERY["y"][::-1]}
    assert "y tends to fall with rising x" in title(drawn("answer", "y ~ x", falling))
    results = analysed("y ~ x", falling, {"confidence": 0.999})
    assert title(results.figure("answer")) == "There is no clear link between y and x"
    assert (
        "Only 0.1% of them" in captions(html_of(results))["t = −7.71 lies between the critical values ±12.9"]
    )


@pytest.mark.parametrize(
    ("errors", "name", "finding"),
    [
        (lambda x, e: e, "residuals", "Residuals: no clear bend"),
        (lambda x, e: e, "qq", "Normal Q-Q plot: the residuals are close to normal"),
        (lambda x, e: e + 0.3 * (x - 5) ** 2, "residuals", "Residuals: the model misses a curve in x"),
        (lambda x, e: e * x, "residuals", "no clear bend, but their spread is uneven"),
        (lambda x, e: e * x, "scale_location", "The spread is uneven"),
        (lambda x, e: e**2, "qq", "skewed, with a long upper tail"),
        (lambda x, e: -(e**2), "qq", "a long lower tail"),
    ],
)
def test_a_diagnostic_plots_title_states_the_verdict(errors, name, finding):
    random = np.random.default_rng(1)
    x = random.uniform(1, 10, 300)
    figure = drawn(name, "y ~ x", {"x": x, "y": 2 * x + errors(x, random.normal(size=300))})
    assert title(figure).endswith(finding)


def test_a_plots_alternative_text_is_its_title_and_caption():
    html = html_of(analysed("y ~ x", DELIVERY))
    spoken = [" ".join(unescape(text).split()) for text in re.findall(r'role="img" aria-label="(.*?)"', html)]
    assert len(spoken) > 5
    assert spoken == [f"{heading}. {caption}".strip() for heading, caption in captions(html).items()]


def test_the_fitted_line_lands_where_least_squares_puts_it():
    figure = drawn("answer", "y ~ x", DELIVERY)
    (rows,) = row_dots(figure)
    (fitted,) = lines(figure, "None")
    x, y = fitted.get_data()
    assert rows.get_xydata().T.tolist() == list(DELIVERY.values())
    assert y == pytest.approx(-27.8 + 0.426 * x)


def test_each_point_carries_its_row_number_whatever_was_left_out():
    columns = table() | {"id": [f"E{row}" for row in range(60)]}
    columns["y"][3] = np.nan
    results = analysed("y ~ x", columns, data={"id": "id", "order_by": "z"})
    (rows,), (residuals,) = row_dots(results.figure("answer")), row_dots(results.figure("residuals"))
    assert rows.get_ydata() == pytest.approx(columns["y"][rows.rows - rows.rows.min()])
    ranked = sorted(
        pair
        for dots in row_dots(results.figure("qq"))
        for pair in zip(dots.get_ydata(), dots.rows, strict=True)
    )
    assert ranked[-1][1] == residuals.rows[residuals.get_ydata().argmax()]


def lengths(bars):
    starts, ends, _ = np.reshape(bars.get_ydata(), (-1, 3)).T
    return ends - starts


def test_the_misses_of_the_two_panels_square_to_the_parts_of_the_bar():
    figure = drawn("fitted_vs_mean", "y ~ x", DELIVERY)
    total, residual = lengths(entry(figure, "Total deviation")), lengths(entry(figure, "Residual"))
    assert [total @ total, residual @ residual] == pytest.approx([19_064, 916.4])
    left, right, bar = figure.axes
    assert left.get_ylim() == right.get_ylim()
    assert [part.get_width() for part in bar.patches] == pytest.approx([18_147.6 / 19_064, 916.4 / 19_064])
    assert {"Total: SST = 19,064", "Explained: SSR = 18,148", "Residual: SSE = 916.4"} <= set(words(figure))


def test_a_calibrations_residuals_are_spread_out_and_visible():
    results = sample("calibration")
    assert results.figure("residuals").axes[0].get_xscale() == "log"
    assert any(text.startswith("Residual, drawn ×") for text in words(results.figure("fitted_vs_mean")))


def test_a_log_response_is_labelled_in_its_own_units():
    columns = table()
    results = analysed("log(y) ~ x", columns, variables={"y": {"label": "Pay", "unit": "€"}})
    assert row_dots(results.figure("fitted_vs_mean"))[0].get_ydata() == pytest.approx(columns["y"])
    assert {"Fitted pay (€), log scale", "10", "20"} <= set(words(results.figure("residuals")))


def test_the_smoothers_band_holds_zero_under_noise_and_lets_go_of_it_at_a_bend():
    def share_holding_zero(seed, bend):
        random = np.random.default_rng(seed)
        x = random.uniform(0, 1, 100)
        y = x + bend * (x - 0.5) ** 2 + (0.05 + 0.2 * x) * random.normal(size=100)
        band = analysed("y ~ x", {"x": x, "y": y}).plot_data.residuals.smoother.band
        return np.mean((band.low < 0) & (band.high > 0))

    assert np.mean([share_holding_zero(seed, 0) for seed in range(12)]) > 0.95
    assert share_holding_zero(0, 3) < 0.5


def test_the_residual_plot_is_symmetric_and_its_envelope_follows_a_funnel():
    random = np.random.default_rng(0)
    x = random.uniform(1, 10, 1500)
    figure = drawn("residuals", "y ~ x", {"x": x, "y": 20 * x + x * random.normal(size=1500)})
    low, high = figure.axes[0].get_ylim()
    fitted, edge = entry(figure, "Spread of 95% of rows").get_data()
    assert low == -high
    assert edge[8:-4] == pytest.approx(-1.96 * fitted[8:-4] / 20, rel=0.15)


@pytest.mark.parametrize("rows", [200, 5000])
@pytest.mark.parametrize(("times", "is_off_scale"), [(2.7, False), (3.4, True), (-40, True)])
def test_a_far_outlier_is_marked_off_the_scale(rows, times, is_off_scale):
    x, errors = np.arange(rows) % 50, np.resize([1.0, -1, 0.5, -0.5, 0.2, -0.2, 0], rows)
    errors[24] = times
    figure = drawn("residuals", "y ~ x", {"x": x, "y": x + errors})
    assert len(lines(figure, "^" if times > 0 else "v")) == is_off_scale
    assert (figure.axes[0].get_ylim()[1] < 2) == is_off_scale
    if is_off_scale:
        (size,) = (text.get_text().rpartition(" ")[2] for text in figure.axes[0].texts)
        assert float(size.replace("−", "-")) == pytest.approx(times, rel=0.02)


def test_many_rows_are_a_density_with_its_extreme_points():
    random = np.random.default_rng(0)
    x, errors = random.normal(size=(2, 20_000))
    figure = drawn("answer", "y ~ x", {"x": x, "y": x + errors})
    (dots,) = row_dots(figure)
    assert any(hasattr(each, "levels") for each in figure.axes[0].collections)
    assert len(dots.rows) < 700
    assert {x.min(), x.max()} <= set(dots.get_xdata())


def test_the_qq_plot_is_square_with_the_line_through_the_quartiles_and_outsiders_in_colour():
    random = np.random.default_rng(0)
    x = random.normal(size=200)
    figure = drawn("qq", "y ~ x", {"x": x, "y": x + random.standard_t(3, 200)})
    box = figure.axes[0].get_window_extent()
    inside, outside = row_dots(figure)
    residuals = np.sort(np.append(inside.get_ydata(), outside.get_ydata()))
    line = np.polyfit(*entry(figure, "Normal").get_data(), 1)
    assert box.width == pytest.approx(box.height)
    assert np.polyval(line, stats.norm.ppf([0.25, 0.75])) == pytest.approx(
        np.quantile(residuals, [0.25, 0.75])
    )
    ranks = np.arange(1, 201)
    low, high = (
        np.polyval(line, stats.norm.ppf(stats.beta.ppf(p, ranks, 201 - ranks))) for p in (0.025, 0.975)
    )
    red, _, blue = to_rgb(outside.get_color())
    assert red > blue + 0.5 and outside.get_color() != inside.get_color()
    assert outside.get_ydata().tolist() == residuals[(residuals < low) | (residuals > high)].tolist() != []


def test_a_row_that_the_text_names_is_ringed_on_page_one_and_inside():
    x = np.arange(4.0, 15)
    y = 4 + 0.35 * x + np.resize([0.05, -0.05], 11) + 4.2 * (x == 13)
    results = analysed("y ~ x", {"x": x, "y": y})
    assert rings(results.figure("answer")) == [[13, y[9]]]
    for name in ("answer", "residuals", "qq", "leverage", "fitted_vs_mean"):
        assert any(text.startswith("Row 10") for text in words(results.figure(name))), name


def row_names(figure):
    return [" ".join(label.get_text().split()) for label in figure.axes[0].get_yticklabels()]


def rules(figure):
    """Where the lines that cross the whole plot stand: the level ones, and the upright ones."""
    (axes,) = figure.axes
    level = {line.get_ydata()[0] for line in axes.lines if line.get_transform() is axes.get_yaxis_transform()}
    upright = {
        line.get_xdata()[0] for line in axes.lines if line.get_transform() is axes.get_xaxis_transform()
    }
    return level, upright


@pytest.mark.parametrize(
    ("formula", "scale"), [("y ~ x + z", "Standardised"), ("y ~ x + x:z", "own standard")]
)
def test_coefficients_of_very_different_sizes_share_a_readable_axis(formula, scale):
    (axes,) = drawn("coefficients", formula, table()).axes
    assert scale in axes.get_xlabel()
    first, second = (np.ptp(line.get_xdata()) for line in axes.lines if line.get_linewidth() == 2)
    assert 0.5 < first / second < 2


def test_of_many_coefficients_and_levels_some_are_shown():
    columns = table(1500) | {"shop": [f"shop {row % 150}" for row in range(1500)]}
    results = analysed("y ~ shop + x", columns, {"focus": "x"})
    names = row_names(results.figure("coefficients"))
    assert (len(names), names[0]) == (14, "x")
    assert "of the 150 coefficients" in title(results.figure("coefficients"))
    assert len(row_names(results.figure("other_effects"))) == 7


def test_calibration_names_its_worst_standard():
    x = np.array([1.0, 5, 10, 50, 100, 500])
    y = 10 * x + [3, 0, -1, 2, -4, 5]
    slope, intercept = np.polyfit(x, y, 1)
    error = 100 * ((y[0] - intercept) / slope - 1)
    figure = drawn("answer", "y ~ x", {"x": x, "y": y}, calibration={})
    assert figure.get_suptitle().endswith(f"+{error:.1f}%, at a nominal 1")
    assert figure.axes[0].get_xscale() == "log"


def test_a_calibration_with_samples_leads_with_them():
    results = sample("calibration")
    figure = results.figure("answer")
    inside, outside = lines(figure, "D")
    estimates = [each.estimate for each in results.calibration.unknowns if each.estimate > 0]
    assert [*inside.get_xdata(), *outside.get_xdata()] == estimates
    assert title(figure) == "One of 2 samples lies outside the range that can be quantified"


def test_a_date_is_shown_as_a_date():
    results = analysed("y ~ day", table(400))
    for name in ("answer", "fitted_vs_mean"):
        axes = results.figure(name).axes[0]
        first_day = row_dots(axes.figure)[0].get_xdata().min()
        for tick, label in zip(axes.get_xticks(), axes.get_xticklabels(), strict=True):
            assert pd.Timestamp(label.get_text()) == pd.Timestamp("2020-01-01") + pd.Timedelta(
                days=tick - first_day
            )


@pytest.mark.parametrize("text", ["$x$", "<b>", "_a", r"$\frac{$", "배달 시간"])
def test_a_users_text_is_drawn_letter_for_letter(text):
    columns = table()
    columns["group"] = np.where(columns["group"] == "a", text, "other")
    results = analysed("y ~ x * group", columns, {"focus": "x"}, variables={"x": {"label": text}})
    figure = results.figure("answer")
    assert figure.axes[0].get_xlabel() == text
    assert any(text in label.get_text() for label in figure.legends[0].get_texts())
    assert "".join(page_one_svg(results).itertext()).count(text) == 2


def test_long_names_that_differ_only_in_the_middle_stay_apart():
    columns = table()
    columns["group"] = [f"{'prefix ' * 19}Q{level}Q{' suffix' * 19}" for level in columns["group"]]
    shown = " ".join(words(drawn("other_effects", "y ~ group + x", columns, {"focus": "x"})))
    assert all(f"{level}Q" in shown for level in "abc")


def test_an_order_by_labels_is_marked_with_them():
    quarters = [f"Q{1 + step % 4} {2000 + step // 4}" for step in range(40)]
    columns = {"x": np.arange(40) % 7, "y": np.arange(40) % 5, "t": quarters}
    assert len(set(words(drawn("in_order", "y ~ x", columns, data={"order_by": "t"}))) & set(quarters)) >= 5


def test_a_row_that_the_fit_must_pass_through_shows_no_spread():
    results = analysed("y ~ x", {"x": [8, 8, 8, 8, 19], "y": [6.6, 5.8, 7.7, 8.8, 12.5]})
    sizes = results.plot_data.scale_location.points.y
    assert len(sizes) == 4
    assert sizes.min() > 0


def test_the_t_density_is_that_of_the_answer():
    results = analysed("y ~ h * x + z", survey(), {"focus": "h"})
    assert results.plot_data.t_density.statistic == pytest.approx(results.answer.modelled.t)


def test_a_gap_is_drawn_along_its_moderator_against_the_criterions_limits():
    criteria = [{"name": "Gap", "require": 'effect_low("h[yes]") >= -5 and effect_high("h[yes]") <= 7'}]
    results = analysed("log(y) ~ h * x", survey(), criteria=criteria)
    figure = results.figure("answer")
    assert rules(figure)[0] == {-5, 0, 7, results.answer.estimate}
    x, y = max(figure.axes[0].lines, key=lambda line: len(line.get_xydata())).get_data()
    _, level, _, product = (each.estimate for each in results.coefficients)
    assert y == pytest.approx(100 * np.expm1(level + product * x))


def test_an_adjusted_difference_stands_beside_the_unadjusted_one_and_its_limits():
    criteria = [{"name": "Gap", "require": 'abs(effect("h[yes]")) < 1000'}]
    rows = survey()
    figure = drawn("answer", "y ~ h + x", rows, criteria=criteria)
    assert row_names(figure) == ["Adjusted", "Before adjustment"]
    assert rules(figure)[1] == {-1000, 0, 1000}
    means = rows.groupby("h").y.mean()
    assert lines(figure, "o")[1].get_xdata() == pytest.approx([means["yes"] - means["no"]])
    assert figure.get_suptitle() == "The difference is inside the criterion’s limit"


def test_three_groups_are_shown_as_their_pairs():
    figure = drawn("answer", "y ~ group + x", table(), {"focus": "group"})
    assert row_names(figure) == [f"group {a} against group {b}" for a, b in ("ba", "ca", "cb")]
    assert figure.get_suptitle() == "2 of 3 pairs differ clearly"


@pytest.mark.parametrize(("signatures", "numbers"), [(0, 6), (12, 0)], ids=["tall", "squeezed"])
def test_bars_too_close_to_tell_whose_a_number_is_have_none(signatures, numbers):
    rows = table() | {"group": np.resize(list("abcd"), len(table()["x"]))}
    report = {"detail": "brief", "sign_off": [f"Reviewer {number}" for number in range(signatures)]}
    results = analysed("y ~ group + x", rows, {"focus": "group"}, report=report)
    at_full_height = [text.get_text() for text in results.figure("answer").axes[0].texts]
    assert len(at_full_height) == 6
    assert sum(text in at_full_height for text in page_one_svg(results).itertext()) == numbers


@pytest.mark.parametrize("term", ["after:arm", "arm:after"])
def test_a_difference_in_differences_is_the_gap_to_the_parallel_path(term):
    after, is_treated = np.tile([0, 1], 40), np.repeat([False, True], 40)
    y = 10 + 2 * after + is_treated + 3 * after * is_treated + np.random.default_rng(0).normal(0, 0.3, 80)
    columns = {"after": after, "arm": np.where(is_treated, "treated", "control"), "y": y}
    results = analysed(f"y ~ {term.replace(':', ' * ')}", columns, {"focus": term})
    figure = results.figure("answer")
    control, parallel, treated = (
        entry(figure, name).get_ydata() for name in ("control", "If parallel", "treated")
    )
    assert control == pytest.approx([y[~is_treated & (after == when)].mean() for when in (0, 1)])
    assert treated[1] - parallel[1] == pytest.approx(results.coefficients[-1].estimate)
    assert figure.get_suptitle() == "The figure for treated ends higher than if it had changed like the other"


def test_without_a_focus_many_predictors_are_ranked():
    random = np.random.default_rng(0)
    columns = {f"x{number}": random.normal(size=200) for number in range(12)}
    columns["y"] = columns["x9"] - 0.5 * columns["x4"] + random.normal(size=200)
    figure = drawn("answer", "y ~ .", columns)
    assert row_names(figure)[:2] == ["x9", "x4"]
    assert re.fullmatch(r"The largest share of the variation \(\d\d\.\d%\) goes to x9", figure.get_suptitle())


def test_the_focus_among_several_predictors_is_drawn_with_its_adjusted_rows():
    results = analysed("y ~ x + group", table(), {"focus": "x"})
    (rows,) = row_dots(results.figure("answer"))
    assert np.polyfit(*rows.get_data(), 1)[0] == pytest.approx(results.answer.estimate)


def test_observed_rows_to_predict_are_drawn_against_what_was_expected():
    results = sample("hinge")
    figure = results.figure("answer")
    first = results.predicted_file.first_rows[0]
    assert entry(figure, "95% range").get_ydata()[:2] == pytest.approx((first.pi_low, first.pi_high))
    outside = sum(len(dots.get_xdata()) for dots in lines(figure, "D"))
    assert outside == round(30 * (1 - results.predicted_file.accuracy.coverage))


@pytest.mark.parametrize("name", ["year", "t"])
def test_years_have_no_thousands_separator(name):
    assert "1980" in words(drawn("answer", f"y ~ {name}", {name: np.arange(1950, 2010), "y": table()["y"]}))


@pytest.mark.parametrize("levels", [3, 6], ids=["pairs", "means"])
def test_page_one_draws_no_estimate_for_a_level_of_one_row(levels):
    names = ["Lone", *(f"Team {row % levels}" for row in range(59))]
    shown = words(drawn("answer", "y ~ team", {"team": names, "y": table()["y"]}))
    assert any("Team 1" in text for text in shown)
    assert not any("Lone" in text for text in shown)


def test_rows_that_run_high_together_are_said_to_though_each_is_in_its_range(tmp_path):
    columns = pd.DataFrame(table())[["x", "y"]]
    slope, intercept = np.polyfit(columns.x, columns.y, 1)
    columns.to_csv(tmp_path / "data.csv", index=False)
    later = columns[:20].assign(y=lambda rows: intercept + slope * rows.x + 2 + rows.x / 100)
    later.to_csv(tmp_path / "later.csv", index=False)
    config = {"data": {"path": tmp_path / "data.csv"}, "predict": {"path": tmp_path / "later.csv"}}
    results = regreport.run(config | {"model": {"formula": "y ~ x"}})
    assert results.predicted_file.accuracy.coverage == 1
    assert title(results.figure("answer")) == "20 of 20 actual values lie above what was expected"
