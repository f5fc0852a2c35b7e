"""Standardised residuals against leverage, with contours of Cook's distance."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

import numpy as np

from regreport.document.plots.labels import Labels
from regreport.document.plots.marks import legend, ring, scatter
from regreport.document.plots.plot import Plot
from regreport.document.plots.residuals import verdict_title
from regreport.document.plots.scales import Scale, set_x, set_y
from regreport.document.plots.style import AMBER, HALF_HEIGHT, HALF_WIDTH, MUTED
from regreport.results import Results
from regreport.results.drawings import Cloud, Drawings

if TYPE_CHECKING:
    from matplotlib.figure import Figure


def plots(results: Results, drawings: Drawings, labels: Labels) -> Iterator[tuple[str, Plot]]:
    if drawings.leverage:
        yield "leverage", _leverage(results, drawings, drawings.leverage, labels)


def _leverage(results: Results, drawings: Drawings, points: Cloud, labels: Labels) -> Plot:
    reach = max(2.5, 1.15 * float(np.abs(points.y).max()))

    def draw(figure: "Figure") -> None:
        axes = figure.subplots()
        axes.axhline(0, color=MUTED, linewidth=0.8)
        scatter(axes, points)
        ring(axes, labels.named_rows(points))
        entries = []
        for (distance, contour), dashes in zip(drawings.cook_contours.items(), ("--", "-"), strict=True):
            if contour.y.min() < reach:
                branches = np.column_stack([contour.y, -contour.y])
                upper, _ = axes.plot(contour.x, branches, dashes, color=AMBER, linewidth=1)
                entries.append((upper, labels.say("key.cook", distance=distance)))
        left = points.x.min() / 1.3 if points.log_x else 0
        axes.set(xlim=(left, min(1.1 * points.x.max(), 1.04)), ylim=(-reach, reach))
        set_x(axes, labels.numeric_scale(labels.say("leverage.axis"), points.log_x))
        set_y(axes, Scale(labels.say("standardized_axis")))
        legend(figure, entries)

    has_undefined = any(row.cooks_distance is None for row in results.influence.rows)
    caption = labels.caption(
        labels.say("leverage.look"), labels.say("leverage.undefined") if has_undefined else "", points=points
    )
    title = verdict_title("leverage", results.verdicts["influence"], labels)
    return Plot(title, caption, draw, HALF_HEIGHT, HALF_WIDTH)
