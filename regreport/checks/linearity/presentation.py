"""Linearity in the report: the residuals against the fitted values."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

import numpy as np

from regreport.plots.labels import PlotLabels
from regreport.plots.marks import bars, legend, ring, scatter
from regreport.plots.off_scale import draw_triangles
from regreport.plots.residuals import draw_smoother, residual_scale, title_key, verdict_title
from regreport.plots.scales import set_x, set_y
from regreport.plots.style import BLUE, HALF_WIDTH, MUTED, RULE, SQUARE_HEIGHT, Plot
from regreport.report.numbers import number, signed
from regreport.results.plot_data import Band, Cloud, PlotData, Smoothed
from regreport.results.root import Results

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure


BESIDE_THE_LABEL = 0.88  # the share of the width that a long label of the residuals leaves
MOST_WITH_STEMS = 30  # rows
FEWEST_WITH_ENVELOPE = 20  # rows; fewer say little about how the spread changes


def plots(results: Results, plot_data: PlotData, labels: PlotLabels) -> Iterator[tuple[str, Plot]]:
    if plot_data.residuals:
        yield "residuals", _residuals(results, plot_data.residuals, labels)


def _residuals(results: Results, smoothed: Smoothed, labels: PlotLabels) -> Plot:
    scale = residual_scale(results, labels)
    in_ratios = scale.kind == "ratio"
    up = labels.own_units if in_ratios else np.asarray
    points = labels.cloud_in_own_units(smoothed.points, x=True, y=in_ratios)
    smoother = smoothed.smoother
    has_envelope = results.fit.n >= FEWEST_WITH_ENVELOPE and not labels.is_yes_no
    envelope = smoother.envelope if smoother and has_envelope else None
    reach = _reach(smoothed, envelope)

    def draw(figure: "Figure") -> None:
        axes = figure.subplots()
        axes.axhline(float(up(0)), color=MUTED, linewidth=0.8)
        if results.fit.n <= MOST_WITH_STEMS:
            bars(axes, points.x, up(0), points.y, color=RULE, linewidth=0.6)
        scatter(axes, points)
        entries = draw_smoother(axes, smoothed, labels, in_ratios)
        if smoother and envelope:
            edges = up(np.column_stack([envelope.low, envelope.high]))
            edge, _ = axes.plot(labels.own_units(smoother.line.x), edges, "--", color=BLUE, linewidth=0.8)
            entries.append((edge, labels.say("key.envelope")))
        ring(axes, labels.named_rows(points))
        axes.set_ylim(*up([-reach, reach]))
        set_x(axes, labels.fitted_scale(points.log_x), BESIDE_THE_LABEL)
        set_y(axes, scale)
        if smoothed.off_scale:
            _mark_off_scale(axes, smoothed.off_scale, labels, in_ratios)
        legend(figure, entries)

    caption = labels.caption(
        labels.say("residuals.look_yes_no" if labels.is_yes_no else "residuals.look"),
        labels.say("residuals.smoother") if smoother else "",
        labels.say("residuals.envelope") if envelope else "",
        labels.say("residuals.off_scale", count=len(smoothed.off_scale.x)) if smoothed.off_scale else "",
        points=points,
    )
    return Plot(_title(results, smoothed, labels), caption, draw, SQUARE_HEIGHT, HALF_WIDTH)


def _reach(smoothed: Smoothed, envelope: Band | None) -> float:
    """How far the axis runs on either side of zero. A band that flares must not squeeze the points."""
    farthest = float(np.abs(smoothed.points.y).max())
    if envelope:
        farthest = float(np.clip(np.abs([envelope.low, envelope.high]).max(), farthest, 1.3 * farthest))
    return (1.35 if smoothed.off_scale else 1.12) * farthest


def _mark_off_scale(axes: "Axes", far: Cloud, labels: PlotLabels, in_ratios: bool) -> None:
    far = labels.cloud_in_own_units(far, x=True, y=in_ratios)
    sizes = [f"×{number(size)}" if in_ratios else signed(number(size)) for size in far.y.tolist()]
    draw_triangles(axes, far, sizes, labels)


def _title(results: Results, smoothed: Smoothed, labels: PlotLabels) -> str:
    """The plot is first of all about bends, but a funnel or a stray row shows in it too."""
    status = results.verdicts["linearity"].status
    has_outlier = any(finding.kind.plot == "residuals" for finding in results.findings)
    if status == "fine" or (status == "inconclusive" and has_outlier):
        if title_key("scale_location", results.verdicts["equal_variance"], labels) == "flagged":
            return labels.say("residuals.title.fine_but_uneven")
        if count := len(smoothed.points.named) + (len(smoothed.off_scale.x) if smoothed.off_scale else 0):
            return labels.say("residuals.title.fine_but_rows", count=count)
    return verdict_title("residuals", results.verdicts["linearity"], labels)
