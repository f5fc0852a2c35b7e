"""Normality in the report: the Q-Q plot."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from regreport.plots import off_scale
from regreport.plots.labels import PlotLabels
from regreport.plots.marks import band, dot_style, dots, legend, ring
from regreport.plots.residuals import title_key, unmeasured, verdict_title
from regreport.plots.scales import Scale, set_x, set_y
from regreport.plots.style import AMBER, BLUE, HALF_WIDTH, INK, SQUARE_HEIGHT, Plot
from regreport.results.checks import Verdict
from regreport.results.plot_data import PlotData, QuantilePlot
from regreport.results.root import Results

if TYPE_CHECKING:
    from matplotlib.figure import Figure


def plots(results: Results, plot_data: PlotData, labels: PlotLabels) -> Iterator[tuple[str, Plot]]:
    if plot_data.quantiles:
        yield "qq", _quantiles(results, plot_data, plot_data.quantiles, labels)


def _quantiles(results: Results, plot_data: PlotData, quantiles: QuantilePlot, labels: PlotLabels) -> Plot:
    is_far = off_scale.is_far(quantiles.points, plot_data)
    points, far = off_scale.set_apart(quantiles.points, is_far)
    is_outside = quantiles.is_outside[~is_far]

    def draw(figure: "Figure") -> None:
        axes = figure.subplots()
        axes.set_box_aspect(1)
        shade = band(axes, quantiles.line.x, quantiles.band.low, quantiles.band.high)
        (line,) = axes.plot(quantiles.line.x, quantiles.line.y, color=BLUE, linewidth=1)
        size, alpha = dot_style(len(points.x))
        for chosen, color, opacity in ((~is_outside, INK, max(alpha, 0.6)), (is_outside, AMBER, 1)):
            rows = None if points.rows is None else points.rows[chosen]
            dots(axes, points.x[chosen], points.y[chosen], rows, color=color, markersize=size, alpha=opacity)
        ring(axes, labels.named_rows(points))
        set_x(axes, Scale(labels.say("quantiles.axis")))
        set_y(axes, Scale(labels.say("standardized_axis")))
        off_scale.mark(axes, far, labels)
        legend(figure, [(line, labels.say("key.normal")), (shade, labels.say("key.band"))])

    verdict = results.verdicts["normality"]
    outside = "quantiles.outside_by_chance" if verdict.status == "fine" else "quantiles.outside"
    caption = labels.caption(
        labels.say("quantiles.look"),
        labels.say(outside) if is_outside.any() else "",
        unmeasured(results, labels),
        off_scale.caption(far, labels),
        points=points,
    )
    return Plot(_title(verdict, labels), caption, draw, SQUARE_HEIGHT, HALF_WIDTH)


def _title(verdict: Verdict, labels: PlotLabels) -> str:
    """Where the residuals are far from normal, it says in what way."""
    title = verdict_title("quantiles", verdict, labels)
    if title_key("quantiles", verdict, labels) != "flagged":
        return title
    shape = verdict.statements[0].facts.get("shape")
    return labels.say(f"quantiles.title.{shape}") if shape else title
