"""Plots of what chance could do: intervals of the coefficients, and the densities of t and F."""

from collections.abc import Iterator, Sequence

import numpy as np

from regreport.document.numbers import MINUS, number
from regreport.document.plots.intervals import Interval, interval_panel
from regreport.document.plots.labels import Labels
from regreport.document.plots.marks import Area, Curve, Mark, Note, Rule
from regreport.document.plots.plot import Axis, Panel, Plot
from regreport.document.plots.style import AMBER, HALF_WIDTH, INK
from regreport.document.summary import phrases
from regreport.document.tables import coefficient_label
from regreport.results import Results
from regreport.results.drawings import Drawings, TestDensity
from regreport.results.model import Coefficient, StandardizedCoefficient

MOST_INTERVALS = 14
ROW_HEIGHT, AXIS_HEIGHT, DENSITY_HEIGHT = 4.3, 13, 42  # mm


def plots(results: Results, drawings: Drawings, labels: Labels) -> Iterator[tuple[str, Plot]]:
    if plot := _coefficients(results, labels):
        yield "coefficients", plot
    if drawings.t_density:
        yield "t_density", _density("t", drawings.t_density, results, labels)
    if drawings.f_density:
        yield "f_density", _density("f", drawings.f_density, results, labels)


def ranked_coefficients(
    results: Results, labels: Labels, is_for_summary: bool = False
) -> tuple[str, list[Interval]]:
    """The slopes, clearest first, and the name of the scale that lets different units share an axis."""
    slopes = [slope for slope in labels.writer.slopes if not slope.is_of_spline]
    rows: Sequence[Coefficient | StandardizedCoefficient] = results.standardized or slopes
    intervals = []
    for slope, row in zip(slopes, rows, strict=True):
        if row.ci_low is None or row.ci_high is None or row.ci_low == row.ci_high:
            continue
        if is_for_summary and slope.rests_on_one_row:
            continue
        unit = 1 if results.standardized else (slope.std_error or 1)
        name = coefficient_label(labels.writer, slope)
        intervals.append(Interval(name, row.estimate / unit, row.ci_low / unit, row.ci_high / unit))
    scale = "standardized" if results.standardized else "errors"
    return scale, sorted(intervals, key=lambda row: -row.clarity)


def _how_many_clear(intervals: Sequence[Interval], labels: Labels) -> str:
    total, clear = len(intervals), sum(row.is_clear for row in intervals)
    return labels.say(f"coefficients.title.{phrases.portion(clear, total)}", count=clear, total=total)


def _coefficients(results: Results, labels: Labels) -> Plot | None:
    scale, intervals = ranked_coefficients(results, labels)
    if len(intervals) < 2 or results.model.perfect:
        return None
    shown = intervals[:MOST_INTERVALS]
    is_conditional = scale == "standardized" and any(each.is_partial for each in results.coefficients)
    caption = labels.caption(
        labels.say("coefficients.look"),
        labels.say(f"coefficients.{scale}"),
        labels.say("coefficients.at_means") if is_conditional else "",
        labels.say("coefficients.cut", count=len(shown)) if len(shown) < len(intervals) else "",
    )
    panel = interval_panel(shown, Axis(labels.say(f"coefficients.{scale}_axis")))
    return Plot(_how_many_clear(intervals, labels), caption, [panel], AXIS_HEIGHT + ROW_HEIGHT * len(shown))


def _density(test: str, drawn: TestDensity, results: Results, labels: Labels) -> Plot:
    x, y = drawn.density.x, drawn.density.y
    nearest_critical = -drawn.critical if drawn.statistic < 0 else drawn.critical
    statistic = number(drawn.statistic, limits=[nearest_critical])
    critical = number(nearest_critical, limits=[drawn.statistic]).lstrip(MINUS)
    # With one or two degrees of freedom, the density of F soars towards zero.
    top = float(y[x >= drawn.critical / 12].max() if test == "f" else y.max())

    marks: list[Mark] = [Curve(x, y)]
    for sign in (1, -1) if test == "t" else (1,):
        tail = sign * np.linspace(drawn.critical, x[-1], 30)
        label = labels.say(f"key.{test}_tail", critical=critical) if sign > 0 else ""
        heights = [*np.interp(tail, x, y), 0, 0]
        marks.append(Area([*tail, tail[-1], tail[0]], heights, 0.55, colour=AMBER, label=label))
        marks.append(Curve(tail[0], (0, 0.3 * top), 0.8, colour=AMBER))
    found = f"{'F' if test == 'f' else 't'} = {statistic}"
    is_off_scale = not x[0] <= drawn.statistic <= x[-1]
    if not is_off_scale:
        marks.append(Rule(drawn.statistic, upright=True, width=0.9, dashes=(), colour=INK, label=found))
    elif drawn.statistic > x[-1]:
        marks.append(Note(x[-1], 0.45 * top, f"{found} →"))
    else:
        marks.append(Note(x[0], 0.45 * top, f"← {found}"))

    side = "beyond" if abs(drawn.statistic) > drawn.critical else "within"
    title = labels.say(f"{test}.title.{side}", statistic=statistic, critical=critical)
    caption = labels.caption(
        labels.say(f"{test}.look", alpha=1 - results.model.confidence),
        labels.say("off_scale") if is_off_scale else "",
    )
    df = round(drawn.df, 1) if drawn.df % 1 else round(drawn.df)
    x_axis = Axis(labels.say(f"{test}.axis", df=df, df_model=results.fit.df_model), limits=(x[0], x[-1]))
    y_axis = Axis(labels.say("density_axis"), "unmarked", limits=(0, 1.08 * top))
    return Plot(title, caption, [Panel(x_axis, y_axis, marks)], DENSITY_HEIGHT, HALF_WIDTH)
