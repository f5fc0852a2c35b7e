"""Plots of the residuals, by which the model's assumptions are checked."""

from collections.abc import Callable, Iterator, Mapping
from functools import partial
from itertools import cycle
from typing import TYPE_CHECKING

import numpy as np

from regreport.document.numbers import exact, number
from regreport.document.plots import marks
from regreport.document.plots.labels import Labels
from regreport.document.plots.plot import AMBER, BLUE, FULL_WIDTH, HALF, RULE, Axis, Key, Plot
from regreport.results import Results
from regreport.results.checks import Topic
from regreport.results.drawings import Cloud, Drawings, Line, QuantilePlot, Smoothed

if TYPE_CHECKING:
    from matplotlib.axes import Axes

MOST_JOINED = 300  # rows in time order; a line through more is a scribble


def plots(results: Results, drawings: Drawings, labels: Labels) -> Iterator[tuple[str, Plot]]:
    def words(name: str, topic: Topic, points: Cloud, *shows: str) -> tuple[str, str]:
        verdict = labels.say(f"verdict.{results.verdicts[topic].status}", check=labels.say(f"{name}.check"))
        lacks_a_row = name in ("scale_location", "quantiles") and results.influence.max_leverage == 1
        absence = labels.say("unmeasured") if lacks_a_row else ""
        caption = labels.caption(labels.say(f"{name}.look"), *shows, absence, verdict, points=points)
        return labels.say(f"{name}.alt"), caption

    kind = "weighted_residual_axis" if results.model.weights else "residual_axis"
    residual = Axis(labels.say(kind, response=labels.response))
    standardized = Axis(labels.say("standardized_axis"))
    fitted = labels.fitted_axis()
    smoother = labels.say("smoother")
    paint: Callable[[Axes], Key | None]
    if smoothed := drawings.residuals:
        text = words("residuals", "linearity", smoothed.points, smoother if smoothed.smoother else "")
        paint = partial(_smoothed, smoothed=smoothed, about_zero=True)
        yield "residuals", Plot(*text, HALF, fitted, residual, paint, smoothed.points.named)
    if smoothed := drawings.scale_location:
        text = words(
            "scale_location", "equal_variance", smoothed.points, smoother if smoothed.smoother else ""
        )
        paint = partial(_smoothed, smoothed=smoothed, about_zero=False)
        root = Axis(labels.say("scale_location.axis"))
        yield "scale_location", Plot(*text, HALF, fitted, root, paint, smoothed.points.named)
    if quantiles := drawings.quantiles:
        text = words("quantiles", "normality", quantiles.points)
        paint = partial(_quantiles, quantiles=quantiles)
        normal = Axis(labels.say("quantiles.axis"))
        yield "quantiles", Plot(*text, HALF, normal, standardized, paint, quantiles.points.named)
    if points := drawings.leverage:
        text = words("leverage", "influence", points, _largest_distance(results, drawings, labels))
        paint = partial(_leverage, points=points, contours=drawings.cook_contours, labels=labels)
        leverage = Axis(labels.say("leverage.axis"))
        yield "leverage", Plot(*text, HALF, leverage, standardized, paint, points.named)
    if points := drawings.in_order:
        text = words("in_order", "independence", points)
        label = labels.say("in_order.axis", order=labels.with_unit(results.config.data.order_by or ""))
        order = Axis(label, "date" if drawings.order_is_date else "number", marks=drawings.order_labels)
        paint = partial(_in_order, points=points)
        yield "in_order", Plot(*text, (FULL_WIDTH, 50), order, residual, paint, points.named)


def _largest_distance(results: Results, drawings: Drawings, labels: Labels) -> str:
    distance = results.influence.max_cooks_distance
    # A row with leverage 1 has no distance, so the largest of the others would understate the matter.
    if distance is None or any(row.cooks_distance is None for row in results.influence.rows):
        return labels.say("leverage.undefined")
    return labels.say("leverage.largest", distance=number(distance, limits=drawings.cook_contours))


def _smoothed(axes: "Axes", smoothed: Smoothed, about_zero: bool) -> None:
    marks.cloud(axes, smoothed.points)
    if about_zero:
        marks.level_line(axes, 0)
    else:
        axes.update_datalim([(0, 0)], updatex=False)
    if smoothed.smoother:
        axes.plot(smoothed.smoother.x, smoothed.smoother.y, color=AMBER, linewidth=1.6, zorder=3)


def _quantiles(axes: "Axes", quantiles: QuantilePlot) -> None:
    marks.band(axes, quantiles.band_x, quantiles.band, 0.16)
    ends = quantiles.band_x[[0, -1]]
    axes.plot(ends, ends, color=BLUE, linewidth=0.9, zorder=1.8)
    marks.cloud(axes, quantiles.points)


def _leverage(axes: "Axes", points: Cloud, contours: Mapping[float, Line], labels: Labels) -> Key:
    marks.cloud(axes, points)
    marks.level_line(axes, 0)
    reach = max(2.5, 1.15 * np.abs(axes.dataLim.intervaly).max())
    axes.set(xlim=(0, min(1.1 * axes.dataLim.x1, 1.04)), ylim=(-reach, reach))
    key: Key = []
    for (distance, line), dashes in zip(contours.items(), cycle([marks.DASHED, "solid"])):
        if line.y.min() < reach:
            curve, _ = axes.plot(line.x, line.y, line.x, -line.y, color=AMBER, lw=0.8, linestyle=dashes)
            key.append((curve, exact(distance) if key else labels.say("key.cook", distance=distance)))
    return key


def _in_order(axes: "Axes", points: Cloud) -> None:
    if points.density is None and len(points.x) <= MOST_JOINED:
        axes.plot(points.x, points.y, color=RULE, linewidth=0.6, zorder=1)
    marks.cloud(axes, points)
    marks.level_line(axes, 0)
