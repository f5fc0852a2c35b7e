"""The difference at each lag, and its running total."""

from collections.abc import Iterator
from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np

from regreport.plots.differences import difference_scale, shown_factor
from regreport.plots.labels import PlotLabels
from regreport.plots.marks import REFERENCE, band, bars, legend, size_columns
from regreport.plots.scales import label_places, set_y
from regreport.plots.style import BLUE, MUTED, Plot
from regreport.report.page_one import others
from regreport.results.answer import Answer
from regreport.results.plot_data import PlotData
from regreport.results.root import Results

if TYPE_CHECKING:
    from matplotlib.figure import Figure


def plots(results: Results, plot_data: PlotData, labels: PlotLabels) -> Iterator[tuple[str, Plot]]:
    if results.answer and results.answer.lag_profile:
        yield "lags", _profile(results.answer, labels)


def _profile(answer: Answer, labels: PlotLabels) -> Plot:
    durations, factor = labels.names.durations, shown_factor(answer, labels)
    x = np.array(answer.lags, dtype=float) * durations.per_period
    own, own_low, own_high = factor * size_columns(each.own for each in answer.lag_profile)
    total, low, high = factor * size_columns(each.cumulative for each in answer.lag_profile)

    def draw(figure: "Figure") -> None:
        axes = figure.subplots()
        axes.axhline(0, **REFERENCE)
        band(axes, x, low, high)
        bars(axes, x, own_low, own_high, color=MUTED)
        (each,) = axes.plot(x, own, "o", color=MUTED)
        (running,) = axes.plot(x, total, color=BLUE)
        label_places(axes, {lag: f"{lag:g}" for lag in x}, labels.say("lags.axis", unit=durations.unit_name))
        set_y(axes, difference_scale(answer, None, labels))
        legend(figure, [(each, labels.say("lags.own")), (running, labels.say("lags.total"))])

    comparison = others.comparison(labels.writer, replace(answer, lags=[]))
    is_untested = labels.writer.results.is_untested(answer)
    title = labels.say("untested" if is_untested else f"lags.title.{_finding(answer)}")
    return Plot(title, labels.say("lags.look", comparison=labels.opening(comparison)), draw)


def _finding(answer: Answer) -> str:
    if answer.status == "unclear" and not answer.significant:
        return "unclear"
    return answer.lag_course or "plain"
