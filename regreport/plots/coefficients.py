"""The slopes with their intervals, on one scale."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from regreport.plots.labels import PlotLabels
from regreport.plots.marks import AXIS_HEIGHT, NamedInterval, forest
from regreport.plots.scales import Scale
from regreport.plots.style import Plot
from regreport.report import phrases
from regreport.report.tables import coefficient_label
from regreport.results.model import Coefficient, StandardizedCoefficient
from regreport.results.plot_data import PlotData
from regreport.results.root import Results

if TYPE_CHECKING:
    from matplotlib.figure import Figure


MOST_INTERVALS = 14
ROW_HEIGHT = 6.5  # mm


def plots(results: Results, plot_data: PlotData, labels: PlotLabels) -> Iterator[tuple[str, Plot]]:
    if plot := _coefficients(results, labels):
        yield "coefficients", plot


def _ranked(results: Results, labels: PlotLabels) -> tuple[str, list[NamedInterval]]:
    """The slopes, clearest first, and the name of the scale that lets different units share an axis."""
    slopes = [slope for slope in labels.writer.slopes if not slope.is_of_spline]
    rows: Sequence[Coefficient | StandardizedCoefficient] = results.standardized or slopes
    intervals = []
    for slope, row in zip(slopes, rows, strict=True):
        if row.ci_low is None or row.ci_high is None or row.ci_low == row.ci_high:
            continue
        unit = 1 if results.standardized else (slope.std_error or 1)
        name = coefficient_label(labels.writer, slope)
        intervals.append(NamedInterval(name, row.estimate / unit, row.ci_low / unit, row.ci_high / unit))
    scale = "standardized" if results.standardized else "errors"
    return scale, sorted(intervals, key=lambda row: -row.clarity)


def _how_many_clear(intervals: Sequence[NamedInterval], labels: PlotLabels) -> str:
    total, clear = len(intervals), sum(row.is_clear for row in intervals)
    return labels.say(f"coefficients.title.{phrases.portion(clear, total)}", count=clear, total=total)


def _coefficients(results: Results, labels: PlotLabels) -> Plot | None:
    scale, intervals = _ranked(results, labels)
    if len(intervals) < 2 or results.model.perfect:
        return None
    shown = intervals[:MOST_INTERVALS]
    is_conditional = scale == "standardized" and any(each.is_partial for each in results.coefficients)
    caption = labels.caption(
        labels.say("coefficients.look"),
        "" if all(row.is_clear for row in shown) else labels.say("coefficients.hollow"),
        labels.say(f"coefficients.{scale}"),
        labels.say("coefficients.at_means") if is_conditional else "",
        labels.say("coefficients.cut", count=len(shown)) if len(shown) < len(intervals) else "",
    )

    def draw(figure: "Figure") -> None:
        forest(figure.subplots(), shown, Scale(labels.say(f"coefficients.{scale}_axis")))

    return Plot(_how_many_clear(intervals, labels), caption, draw, AXIS_HEIGHT + ROW_HEIGHT * len(shown))
