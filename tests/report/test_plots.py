"""What the plots say, and that their marks stand where the numbers are."""

import numpy as np
import pandas as pd
import pytest
from report.page_samples import sample
from scipy import stats
from support import survey

from regreport.config import parse_config
from regreport.config.loading import validate_config
from regreport.document import plots
from regreport.document.plots.marks import Area, Curve, Markers, Note, Points, Rule, Strokes
from regreport.document.plots.vector import Dots, Path
from regreport.document.wording import Wording
from regreport.pipeline import analyse

DELIVERY = {"x": [100, 200, 300, 400, 500], "y": [28, 56, 76, 142, 198]}
ALWAYS = {"answer", "split", "t_density", "f_density", "bells"}
CHECKS = {"residuals", "scale_location", "quantiles", "leverage"}


def analysed(formula, columns, model=None, **config):
    loaded = validate_config({"model": {"formula": formula, **(model or {})}, **config})
    return analyse(loaded, pd.DataFrame(columns))


def figures_of(results):
    return plots.plan(results, Wording.for_config(results.config))


def planned(*arguments, **config):
    return figures_of(analysed(*arguments, **config))


def marks(figure, kind):
    return [mark for mark in figure.plot.panels[0].marks if isinstance(mark, kind)]


def words(figure):
    return [text.text.replace("\xa0", " ") for text in figure.image.texts]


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
        ("I(2 * x) ~ x", {}, {"answer", "split"}),
    ],
)
def test_the_plots_that_apply_are_planned_and_none_twice(formula, config, names):
    columns = {name: values for name, values in table().items() if name in formula}
    figures = planned(formula, columns, **config)
    assert set(figures) == names
    assert len({figure.plot.title for figure in figures.values()}) == len(names)


def test_titles_give_the_numbers_of_the_delivery_example():
    titles = {name: figure.picture.title for name, figure in planned("y ~ x", DELIVERY).items()}
    assert titles["answer"] == "y rises with x, from 14.8 to 185"  # −27.8 + 0.426 × 100, and × 500
    assert titles["split"].startswith("Fitted vs. mean: the fit explains 95.2%")
    assert titles["t_density"] == f"t = 7.71 lies beyond the critical values ±{stats.t.ppf(0.975, 3):.2f}"
    assert titles["f_density"] == f"F = 59.4 lies beyond the critical value {stats.f.ppf(0.95, 1, 3):.1f}"


def test_titles_follow_the_sign_and_the_confidence():
    falling = {"x": DELIVERY["x"], "y": DELIVERY["y"][::-1]}
    assert "falls with x, from 185 to 14.8" in planned("y ~ x", falling)["answer"].plot.title
    figures = planned("y ~ x", falling, {"confidence": 0.999})
    assert figures["answer"].plot.title == "There is no clear link between y and x"
    assert "Only 0.1% of them" in figures["t_density"].plot.caption
    assert figures["t_density"].plot.title == "t = −7.71 lies between the critical values ±12.9"


@pytest.mark.parametrize(
    ("errors", "name", "finding"),
    [
        (lambda x, e: e, "residuals", "Residuals: no clear bend"),
        (lambda x, e: e, "quantiles", "Normal Q-Q plot: the residuals are close to normal"),
        (lambda x, e: e + 0.3 * (x - 5) ** 2, "residuals", "Residuals: the model misses a curve in x"),
        (lambda x, e: e * x, "residuals", "no clear bend, but their spread is uneven"),
        (lambda x, e: e * x, "scale_location", "The spread is uneven"),
        (lambda x, e: e**2, "quantiles", "skewed, with a long upper tail"),
        (lambda x, e: -(e**2), "quantiles", "skewed, with a long lower tail"),
    ],
)
def test_a_diagnostic_plots_title_states_the_verdict(errors, name, finding):
    random = np.random.default_rng(1)
    x = random.uniform(1, 10, 300)
    figure = planned("y ~ x", {"x": x, "y": 2 * x + errors(x, random.normal(size=300))})[name]
    assert figure.plot.title.endswith(finding)
    assert figure.picture.alt == f"{figure.plot.title}. {figure.plot.caption}"


def test_the_signature_plots_have_full_width():
    figures = planned("y ~ x", DELIVERY)
    assert {figures[name].picture.width_mm for name in ("residuals", "quantiles", "split")} == {170}


def test_the_fitted_line_lands_where_least_squares_puts_it():
    shapes = planned("y ~ x", DELIVERY)["answer"].image.shapes
    dots = next(shape for shape in shapes if isinstance(shape, Dots))
    line = next(shape for shape in shapes if isinstance(shape, Path) and shape.line_width == 1.5)
    corners = np.array([corner.split() for corner in line.outline[1:].split("L")], float)
    x, y = np.transpose(dots.centres)
    assert np.corrcoef(y, DELIVERY["y"])[0, 1] < -0.99999  # the page's y runs down
    assert corners[:, 1] == pytest.approx(np.polyval(np.polyfit(x, y, 1), corners[:, 0]), abs=0.15)


def test_each_point_carries_its_row_number_whatever_was_left_out():
    columns = table() | {"id": [f"E{row}" for row in range(60)]}
    columns["y"][3] = np.nan
    results = analysed("y ~ x", columns, data={"id": "id", "order_by": "z"})
    figures = figures_of(results)
    (rows,) = marks(figures["answer"], Points)
    first = rows.cloud.rows.min()
    assert rows.cloud.y == pytest.approx(columns["y"][rows.cloud.rows - first])
    (residuals,), (quantiles,) = marks(figures["residuals"], Points), marks(figures["quantiles"], Points)
    assert quantiles.cloud.rows[-1] == residuals.cloud.rows[residuals.cloud.y.argmax()]


def test_the_split_adds_up():
    strokes = marks(planned("y ~ x", DELIVERY)["split"], Strokes)
    total, explained, residual = (stroke.ends[1] - stroke.starts[1] for stroke in strokes)
    assert total == pytest.approx(explained + residual)
    assert [total @ total, explained @ explained] == pytest.approx([19_064, 18_147.6])


def test_a_calibrations_residuals_are_spread_out_and_visible():
    figures = figures_of(sample("calibration"))
    assert figures["residuals"].plot.panels[0].x.scale == "log"
    residual = marks(figures["split"], Strokes)[-1]
    assert residual.stretch > 1
    assert f"Residual, drawn ×{residual.stretch}" in words(figures["split"])


def test_a_log_response_is_labelled_in_its_own_units():
    columns = table()
    figures = planned("log(y) ~ x", columns, variables={"y": {"label": "Pay", "unit": "€"}})
    (rows,) = marks(figures["split"], Points)
    assert rows.cloud.y == pytest.approx(columns["y"])
    assert "Fitted Pay (€), log scale" in words(figures["residuals"])
    assert {"10", "20"} <= set(words(figures["residuals"]))


def test_the_smoothers_band_holds_zero_under_noise_and_lets_go_of_it_at_a_bend():
    def share_holding_zero(seed, bend):
        random = np.random.default_rng(seed)
        x = random.uniform(0, 1, 100)
        y = x + bend * (x - 0.5) ** 2 + (0.05 + 0.2 * x) * random.normal(size=100)
        band = analysed("y ~ x", {"x": x, "y": y}).drawings.residuals.band
        return np.mean((band.low < 0) & (band.high > 0))

    assert np.mean([share_holding_zero(seed, 0) for seed in range(12)]) > 0.95
    assert share_holding_zero(0, 3) < 0.5
    assert marks(planned("y ~ x", table())["residuals"], Area)


@pytest.mark.parametrize(
    ("formula", "scale"), [("y ~ x + z", "Standardised"), ("y ~ x + x:z", "own standard")]
)
def test_coefficients_of_very_different_sizes_share_a_readable_axis(formula, scale):
    figure = planned(formula, table())["coefficients"]
    assert scale in figure.plot.panels[0].x.label
    first, second = np.concatenate([bars.ends[0] - bars.starts[0] for bars in marks(figure, Strokes)])
    assert 0.5 < first / second < 2


def test_of_many_coefficients_and_levels_some_are_shown_and_the_caption_says_so():
    columns = table(1500) | {"shop": [f"shop {row % 150}" for row in range(1500)]}
    figures = planned("y ~ shop + x", columns, {"focus": "x"})
    names = figures["coefficients"].plot.panels[0].y.names
    assert (len(names), names[0]) == (14, "x")
    assert "of the 150 coefficients" in figures["coefficients"].plot.title
    assert "7 of the 150 levels of shop" in figures["other_effects"].plot.caption


def test_calibration_names_its_worst_standard():
    x = np.array([1.0, 5, 10, 50, 100, 500])
    y = 10 * x + [3, 0, -1, 2, -4, 5]
    slope, intercept = np.polyfit(x, y, 1)
    error = 100 * ((y[0] - intercept) / slope - 1)
    plot = planned("y ~ x", {"x": x, "y": y}, calibration={})["answer"].plot
    assert plot.title.endswith(f"+{error:.1f}%, at a nominal 1")
    assert plot.panels[0].x.scale == "log"


def test_a_calibration_with_samples_leads_with_them():
    results = sample("calibration")
    figure = figures_of(results)["answer"]
    inside, outside = marks(figure, Markers)
    assert [*inside.x, *outside.x] == [results.calibration.unknowns[0].estimate] + [
        each.estimate for each in results.calibration.unknowns[1:] if each.estimate > 0
    ]
    assert figure.plot.title == "One of 2 samples lies outside the range that can be quantified"


def test_a_date_is_shown_as_a_date():
    figures = planned("y ~ day", table(400))
    assert all("2020-07" in words(figures[name]) for name in ("answer", "split"))


@pytest.mark.parametrize("text", ["$x$", "<b>", "_a", r"$\frac{$", "배달 시간"])
def test_a_users_label_is_drawn_letter_for_letter(text):
    assert text in words(planned("y ~ x", table(), variables={"x": {"label": text}})["answer"])


def test_long_names_that_differ_only_in_the_middle_stay_apart():
    columns = table()
    columns["group"] = [f"{'prefix ' * 19}Q{level}Q{' suffix' * 19}" for level in columns["group"]]
    shown = " ".join(words(planned("y ~ group + x", columns, {"focus": "x"})["other_effects"]))
    assert all(f"{level}Q" in shown for level in "abc")


def test_an_order_by_labels_is_marked_with_them():
    quarters = [f"Q{1 + step % 4} {2000 + step // 4}" for step in range(40)]
    columns = {"x": np.arange(40) % 7, "y": np.arange(40) % 5, "t": quarters}
    assert len(set(words(planned("y ~ x", columns, data={"order_by": "t"})["in_order"])) & set(quarters)) > 5


def test_a_row_that_the_fit_must_pass_through_shows_no_spread():
    results = analysed("y ~ x", {"x": [8, 8, 8, 8, 19], "y": [6.6, 5.8, 7.7, 8.8, 12.5]})
    sizes = results.drawings.scale_location.points.y
    assert len(sizes) == 4
    assert sizes.min() > 0


def test_the_t_density_is_that_of_the_answer():
    results = analysed("y ~ h * x + z", survey(), {"focus": "h"})
    assert results.drawings.t_density.statistic == pytest.approx(results.answer.modelled.t)


def test_a_gap_is_drawn_along_its_moderator_against_the_criterions_limits():
    criteria = [{"name": "Gap", "require": 'effect_low("h[yes]") >= -5 and effect_high("h[yes]") <= 7'}]
    results = analysed("log(y) ~ h * x", survey(), criteria=criteria)
    figure = figures_of(results)["answer"]
    assert {rule.value for rule in marks(figure, Rule) if not rule.upright} == {-5, 0, 7}
    (gap,) = marks(figure, Curve)
    _, level, _, product = (each.estimate for each in results.coefficients)
    assert gap.y == pytest.approx(100 * np.expm1(level + product * gap.x))


def test_an_adjusted_difference_stands_beside_the_unadjusted_one_and_its_limits():
    criteria = [{"name": "Gap", "require": 'abs(effect("h[yes]")) < 1000'}]
    rows = survey()
    figure = planned("y ~ h + x", rows, criteria=criteria)["answer"]
    assert figure.plot.panels[0].y.names == ["Adjusted", "Before adjustment"]
    assert {rule.value for rule in marks(figure, Rule)} == {-1000, 0, 1000}
    drawn = {y: x for dots in marks(figure, Markers) for x, y in zip(dots.x, dots.y, strict=True)}
    means = rows.groupby("h").y.mean()
    assert drawn[1] == pytest.approx(means["yes"] - means["no"])
    assert figure.plot.title == "The difference meets the criterion’s limit"


def test_three_groups_are_shown_as_their_pairs():
    plot = planned("y ~ group + x", table(), {"focus": "group"})["answer"].plot
    assert plot.panels[0].y.names == [f"group {a} against group {b}" for a, b in ("ba", "ca", "cb")]
    assert plot.title == "2 of 3 pairs differ clearly"


@pytest.mark.parametrize(("groups", "numbers"), [("abc", 3), ("abcd", 0)])
def test_bars_too_close_to_tell_whose_a_number_is_have_none(groups, numbers):
    rows = table() | {"group": np.resize(list(groups), len(table()["x"]))}
    marks = planned("y ~ group + x", rows, {"focus": "group"})["answer"].plot.panels[0].marks
    assert sum(isinstance(mark, Note) for mark in marks) == numbers


@pytest.mark.parametrize("term", ["after:arm", "arm:after"])
def test_a_difference_in_differences_is_the_gap_to_the_parallel_path(term):
    after, is_treated = np.tile([0, 1], 40), np.repeat([False, True], 40)
    y = 10 + 2 * after + is_treated + 3 * after * is_treated + np.random.default_rng(0).normal(0, 0.3, 80)
    columns = {"after": after, "arm": np.where(is_treated, "treated", "control"), "y": y}
    results = analysed(f"y ~ {term.replace(':', ' * ')}", columns, {"focus": term})
    figure = figures_of(results)["answer"]
    control, parallel, treated = marks(figure, Curve)
    assert control.y == pytest.approx([y[~is_treated & (after == when)].mean() for when in (0, 1)])
    assert treated.y[1] - parallel.y[1] == pytest.approx(results.coefficients[-1].estimate)
    assert figure.plot.title == "The path of treated ends above the parallel one"


def test_without_a_focus_many_predictors_are_ranked():
    random = np.random.default_rng(0)
    columns = {f"x{number}": random.normal(size=200) for number in range(12)}
    columns["y"] = columns["x9"] - 0.5 * columns["x4"] + random.normal(size=200)
    plot = planned("y ~ .", columns)["answer"].plot
    assert plot.panels[0].y.names[:2] == ["x9", "x4"]
    assert plot.title == "The clearest link with y is that of x9"


def test_the_focus_among_several_predictors_is_drawn_with_its_adjusted_rows():
    results = analysed("y ~ x + group", table(), {"focus": "x"})
    (rows,) = marks(figures_of(results)["answer"], Points)
    slope, _ = np.polyfit(rows.cloud.x, rows.cloud.y, 1)
    assert slope == pytest.approx(results.answer.estimate)


def test_observed_rows_to_predict_are_drawn_against_what_was_expected():
    results = sample("hinge")
    figure = figures_of(results)["answer"]
    (ranges,) = marks(figure, Strokes)
    first = results.predicted_file.first_rows[0]
    assert (ranges.starts[1][0], ranges.ends[1][0]) == pytest.approx((first.pi_low, first.pi_high))
    outside = sum(len(dots.x) for dots in marks(figure, Markers) if dots.symbol == "diamond")
    assert outside == round(30 * (1 - results.predicted_file.accuracy.coverage))


def test_years_have_no_thousands_separator():
    years = np.arange(1950, 2010)
    assert "1980" in words(planned("y ~ year", {"year": years, "y": table()["y"]})["answer"])


@pytest.mark.parametrize("levels", [3, 6], ids=["pairs", "means"])
def test_page_one_draws_no_estimate_for_a_level_of_one_row(levels):
    names = ["Lone", *(f"Team {row % levels}" for row in range(59))]
    figure = planned("y ~ team", {"team": names, "y": table()["y"]})["answer"]
    assert any("Team 1" in text for text in words(figure))
    assert not any("Lone" in text for text in words(figure))


def test_rows_that_run_high_together_are_said_to_though_each_is_in_its_range(tmp_path):
    columns = pd.DataFrame(table())[["x", "y"]]
    slope, intercept = np.polyfit(columns.x, columns.y, 1)
    columns.to_csv(tmp_path / "data.csv", index=False)
    later = columns[:20].assign(y=lambda rows: intercept + slope * rows.x + 2 + rows.x / 100)
    later.to_csv(tmp_path / "later.csv", index=False)
    config = "{data: {path: data.csv}, model: {formula: y ~ x}, predict: {path: later.csv}}"
    results = analyse(parse_config(config, "config.yaml", tmp_path))
    assert results.predicted_file.accuracy.coverage == 1
    assert figures_of(results)["answer"].plot.title == "20 of 20 actual values lie above what was expected"
