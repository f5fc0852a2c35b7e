"""Plots of how much the model explains, and of what it takes the rest to be."""

from collections.abc import Iterator
from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np

from regreport.document.plots import marks
from regreport.document.plots.labels import Labels
from regreport.document.plots.plot import AMBER, BLUE, INK, MUTED, WIDE, Axis, Key, Plot
from regreport.results import Results
from regreport.results.drawings import Bells, Drawings, Split

if TYPE_CHECKING:
    from matplotlib.axes import Axes

BAR = 1.7  # points: the width of one part of a deviation


def plots(results: Results, drawings: Drawings, labels: Labels) -> Iterator[tuple[str, Plot]]:
    yield "split", _split(results, drawings.split, labels)
    if drawings.bells:
        yield "bells", _bells(results, drawings.bells, drawings.split, labels)


def _x_axis(results: Results, labels: Labels) -> Axis:
    if results.model.shape not in ("line", "origin_line"):
        return labels.fitted_axis()
    column = results.coefficients[-1].name
    origin = labels.variables[column].origin if labels.names.is_date(column) else None
    days = (np.datetime64(origin) - np.datetime64("1970")) / np.timedelta64(1, "D") if origin else 0
    return replace(labels.axis(column), origin=float(days))


def _split(results: Results, split: Split, labels: Labels) -> Plot:
    centred = "mean" if results.model.has_intercept else "zero"

    def paint(axes: "Axes") -> Key:
        from matplotlib.transforms import offset_copy

        marks.cloud(axes, split.points, faint=True)
        key: Key = [
            (marks.level_line(axes, split.baseline), labels.say(f"key.{centred}")),
            (axes.plot(split.line.x, split.line.y, color=INK, lw=0.9, zorder=3)[0], labels.say("key.fit")),
        ]
        parts = (
            ("total", split.baseline, split.observed, "#c3c9d1"),
            ("explained", split.baseline, split.fitted, BLUE),
            ("residual", split.fitted, split.observed, AMBER),
        )
        for step, (name, start, end, colour) in enumerate(parts, -1):  # side by side: they may overlap
            aside = offset_copy(axes.transData, axes.get_figure(root=True), x=step * BAR, units="points")
            style = {"color": colour, "linewidth": BAR, "transform": aside, "zorder": 2.6}
            bars = marks.segments(axes, (split.x, start), (split.x, end), **style)
            key.append((bars, labels.say(f"key.{name}")))
        axes.plot(split.x, split.observed, "o", color=INK, mec="white", mew=0.5, markersize=4.8, zorder=4)
        return key

    caption = labels.caption(
        labels.say(f"split.{centred}", baseline=split.baseline),
        labels.say("split.some", count=len(split.x)) if len(split.x) < results.fit.n else "",
        labels.say("split.share", share=results.fit.r_squared),
        labels.weighting(),
        points=split.points,
        ringed=False,
    )
    alt = labels.say("split.alt", response=labels.names.response)
    return Plot(alt, caption, WIDE, _x_axis(results, labels), Axis(labels.response), paint)


def _bells(results: Results, bells: Bells, split: Split, labels: Labels) -> Plot:
    def paint(axes: "Axes") -> Key:
        marks.cloud(axes, split.points, faint=True)
        (line,) = axes.plot(split.line.x, split.line.y, color=INK, linewidth=0.9, zorder=3)
        z = np.linspace(-3, 3, 41)
        reach = 0.11 * np.ptp(split.line.x)
        height = reach * np.exp(-(z**2) / 2)
        free_from = -np.inf
        for x, mean, sigma in sorted(zip(bells.x, bells.mean, bells.sigma, strict=True)):
            if x >= free_from:
                free_from = x + reach
                (bell,) = axes.fill(x + height, mean + sigma * z, color=BLUE, alpha=0.18, lw=0, zorder=2.5)
                axes.plot(x + height, mean + sigma * z, color=BLUE, linewidth=0.9, zorder=3)
                axes.plot([x, x], mean + sigma * z[[0, -1]], color=MUTED, linewidth=0.5, zorder=3)
        return [(line, labels.say("key.fit")), (bell, labels.say("key.bell"))]

    spread = "weighted" if results.model.weights else "equal"
    caption = labels.caption(
        labels.say("bells.look", response=labels.names.response),
        labels.say(f"bells.{spread}", sigma=results.fit.sigma),
        points=split.points,
        ringed=False,
    )
    alt = labels.say("bells.alt", response=labels.names.response)
    return Plot(alt, caption, WIDE, _x_axis(results, labels), Axis(labels.response), paint)
