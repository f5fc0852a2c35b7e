"""What the plots of the checks share: a title from the verdict, the residuals' scale, and the smoother."""

from typing import TYPE_CHECKING

import numpy as np

from regreport.plots.labels import PlotLabels
from regreport.plots.marks import Entry, band
from regreport.plots.scales import Scale
from regreport.plots.style import BLUE
from regreport.results.checks import Verdict
from regreport.results.plot_data import Smoothed
from regreport.results.root import Results

if TYPE_CHECKING:
    from matplotlib.axes import Axes


def verdict_title(name: str, verdict: Verdict, labels: PlotLabels) -> str:
    """The verdict in a few words."""
    facts = verdict.statements[0].facts if verdict.is_flagged else {}
    return labels.say(f"{name}.title.{title_key(name, verdict, labels)}", **facts)


def title_key(name: str, verdict: Verdict, labels: PlotLabels) -> str:
    """The status if nothing was found. Else the finding's variant or code if it has a title, or `flagged`."""
    if not verdict.is_flagged:
        return verdict.status
    _, code, *variants = verdict.statements[0].key.split(".")
    choices = [*(f"{code}.{variant}" for variant in variants[:1]), f"{code}.any", "flagged"]
    return next(choice for choice in choices if labels.has(f"{name}.title.{choice}"))


def residual_scale(results: Results, labels: PlotLabels) -> Scale:
    """The residual of a logarithm is the ratio of the observed value to the fitted one."""
    if results.model.weights:
        return Scale(labels.say("weighted_residual_axis"))
    if labels.log_base:
        return Scale(labels.say("ratio_residual_axis"), "ratio")
    return Scale(labels.say("residual_axis", response=labels.phrase_with_unit(results.model.response.name)))


def unmeasured(results: Results, labels: PlotLabels) -> str:
    return labels.say("unmeasured") if results.influence.max_leverage == 1 else ""


def draw_smoother(
    axes: "Axes", smoothed: Smoothed, labels: PlotLabels, in_ratios: bool = False
) -> list[Entry]:
    if not smoothed.smoother:
        return []
    smoother = smoothed.smoother
    x = labels.own_units(smoother.line.x)
    heights = np.array([smoother.line.y, smoother.band.low, smoother.band.high])
    y, low, high = labels.own_units(heights) if in_ratios else heights
    shade = band(axes, x, low, high)
    (line,) = axes.plot(x, y, color=BLUE)
    return [(line, labels.say("key.smoother")), (shade, labels.say("key.band"))]
