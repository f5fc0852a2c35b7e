"""Heteroskedasticity in the report: the scale-location plot."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from regreport.plots import off_scale
from regreport.plots.labels import PlotLabels
from regreport.plots.marks import ring, scatter
from regreport.plots.residuals import draw_smoother, unmeasured, verdict_title
from regreport.plots.scales import Scale, set_x, set_y
from regreport.plots.style import HALF_HEIGHT, HALF_WIDTH, Plot
from regreport.report.blocks import minor
from regreport.report.writer import Blocks, Writer
from regreport.results.plot_data import PlotData, Smoothed
from regreport.results.root import Results

if TYPE_CHECKING:
    from matplotlib.figure import Figure


def blocks(w: Writer) -> Blocks:
    if w.results.verdicts["equal_variance"].status in ("warning", "serious"):
        yield minor(w.picture("scale_location"))


def plots(results: Results, plot_data: PlotData, labels: PlotLabels) -> Iterator[tuple[str, Plot]]:
    if plot_data.scale_location:
        yield "scale_location", _scale_location(results, plot_data, plot_data.scale_location, labels)


def _scale_location(results: Results, plot_data: PlotData, smoothed: Smoothed, labels: PlotLabels) -> Plot:
    points = labels.cloud_in_own_units(smoothed.points, x=True, y=False)
    points, far = off_scale.set_apart(points, off_scale.is_far(points, plot_data))

    def draw(figure: "Figure") -> None:
        axes = figure.subplots()
        scatter(axes, points)
        draw_smoother(axes, smoothed, labels)
        ring(axes, labels.named_rows(points))
        axes.set_ylim(0, 1.12 * points.y.max(initial=1))
        set_x(axes, labels.fitted_scale(points.log_x))
        set_y(axes, Scale(labels.say("scale_location.axis")))
        off_scale.mark(axes, far, labels)

    caption = labels.caption(
        labels.say("scale_location.look"),
        labels.say("scale_location.smoother") if smoothed.smoother else "",
        unmeasured(results, labels),
        off_scale.caption(far, labels),
        points=points,
    )
    title = verdict_title("scale_location", results.verdicts["equal_variance"], labels)
    return Plot(title, caption, draw, HALF_HEIGHT, HALF_WIDTH)
