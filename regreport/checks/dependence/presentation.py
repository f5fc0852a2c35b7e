"""Dependence in the report: the residuals in time order."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

import numpy as np

from regreport.plots.labels import PlotLabels
from regreport.plots.marks import ring, scatter
from regreport.plots.residuals import residual_scale, verdict_title
from regreport.plots.scales import Scale, label_places, set_x, set_y
from regreport.plots.style import MUTED, RULE, Plot
from regreport.report.blocks import minor
from regreport.report.writer import Blocks, Writer
from regreport.results.plot_data import Cloud, PlotData
from regreport.results.root import Results

if TYPE_CHECKING:
    from matplotlib.figure import Figure


MOST_JOINED = 300  # rows; a line through more is a scribble
HEIGHT = 68  # mm


def blocks(w: Writer) -> Blocks:
    is_shown_by_it = any(finding.kind.plot == "in_order" for finding in w.results.findings)
    if is_shown_by_it or w.results.verdicts["independence"].is_flagged:
        yield minor(w.picture("in_order"))


def plots(results: Results, plot_data: PlotData, labels: PlotLabels) -> Iterator[tuple[str, Plot]]:
    if plot_data.in_order:
        yield "in_order", _in_order(results, plot_data, plot_data.in_order, labels)


def _in_order(results: Results, plot_data: PlotData, residuals: Cloud, labels: PlotLabels) -> Plot:
    scale = residual_scale(results, labels)
    up = labels.own_units if scale.kind == "ratio" else np.asarray
    points = labels.cloud_in_own_units(residuals, x=False, y=scale.kind == "ratio")
    reach = 1.12 * np.abs(residuals.y).max()
    order = labels.say("in_order.axis", order=labels.with_unit(plot_data.order_name))

    def draw(figure: "Figure") -> None:
        axes = figure.subplots()
        axes.axhline(float(up(0)), color=MUTED, linewidth=0.8)
        if points.density is None and len(points.x) <= MOST_JOINED:
            in_order = np.argsort(points.x, kind="stable")
            axes.plot(points.x[in_order], points.y[in_order], color=RULE, linewidth=0.6)
        scatter(axes, points)
        ring(axes, labels.named_rows(points))
        axes.set_ylim(*up([-reach, reach]))
        if plot_data.order_labels:
            label_places(axes, plot_data.order_labels, order)
        else:
            set_x(axes, Scale(order, "date" if plot_data.order_is_date else "number"))
        set_y(axes, scale)

    return Plot(
        _title(results, labels), labels.caption(labels.say("in_order.look"), points=points), draw, HEIGHT
    )


def _title(results: Results, labels: PlotLabels) -> str:
    for finding in results.findings:
        if finding.kind.plot == "in_order":
            return labels.say(f"in_order.title.{finding.code}")
    verdict = results.verdicts["independence"]
    if verdict.statements and verdict.statements[0].key.startswith("findings.serial_correlation"):
        return verdict_title("in_order", verdict, labels)
    return labels.say("in_order.title.not_assessed")  # the verdict is on groups of rows, or there is none
