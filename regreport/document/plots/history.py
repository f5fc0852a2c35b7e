"""A model run by run: its answer with the interval, and its fit."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

import numpy as np

from regreport.arrays import Floats
from regreport.document.plots.intervals import size_columns
from regreport.document.plots.labels import Labels
from regreport.document.plots.marks import (
    Entry,
    band,
    bars,
    legend,
)
from regreport.document.plots.plot import Plot
from regreport.document.plots.scales import (
    Scale,
    label_sequence,
    set_y,
)
from regreport.document.plots.style import (
    AMBER,
    BLUE,
    INK,
    MUTED,
)
from regreport.document.sections.history import day, question, reliable_estimate
from regreport.document.wording import Wording
from regreport.results.history import Run, Series

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

MOST_APART = 60  # runs, beyond which they are drawn as a line with a band
MOST_MARKED = 24  # changes, beyond which their lines would hide the chart
FIT_HEIGHT = 62  # mm
VERDICTS = {"fine": ("o", BLUE), "warned": ("D", AMBER), "failed": ("s", INK)}


def history_plots(series: Series, wording: Wording) -> Iterator[tuple[str, Plot]]:
    labels, runs = Labels(series.latest, wording), series.runs
    if len(runs) < 2:
        return
    if any(map(reliable_estimate, runs)):
        yield "answer", _answers(series, labels)
    yield "fit", _fits(runs, labels)


def _answers(series: Series, labels: Labels) -> Plot:
    runs = series.runs
    x = np.arange(float(len(runs)))
    estimates, low, high = size_columns(map(reliable_estimate, runs))
    if series.scale == "percent" or labels.is_yes_no:
        scale = Scale(labels.say("history.axis"), "percent" if series.scale == "percent" else "share")
    else:
        scale = Scale(labels.names.with_unit(labels.say("history.axis"), labels.names.response_unit))

    def draw(figure: "Figure") -> None:
        axes = figure.subplots()
        if len(runs) > MOST_APART:
            band(axes, x, low, high)
            axes.plot(x, estimates, color=BLUE, linewidth=1)
        else:
            bars(axes, x, low, high, color=BLUE)
        entries = [*_mark_verdicts(axes, runs, estimates, labels), *_mark_changes(axes, runs, labels)]
        axes.set_ylim(axes.get_ylim())  # zero is shown only if it is near
        axes.axhline(0, color=MUTED, linewidth=0.8)
        label_sequence(axes, [day(run) for run in runs])
        set_y(axes, scale)
        legend(figure, entries)

    title = labels.say("history.title.answer", question=question(labels.writer, series))
    return Plot(title, labels.say("history.look"), draw)


def _fits(runs: Sequence[Run], labels: Labels) -> Plot:
    fits = np.array([run.r_squared for run in runs])

    def draw(figure: "Figure") -> None:
        axes = figure.subplots()
        axes.plot(fits, color=BLUE, linewidth=1)
        legend(figure, [*_mark_verdicts(axes, runs, fits, labels), *_mark_changes(axes, runs, labels)])
        label_sequence(axes, [day(run) for run in runs])
        set_y(axes, Scale("R²"))

    title = labels.say("history.title.fit", first=float(fits[0]), last=float(fits[-1]))
    return Plot(title, labels.say("history.look_fit"), draw, FIT_HEIGHT)


def _mark_verdicts(axes: "Axes", runs: Sequence[Run], y: Floats, labels: Labels) -> list[Entry]:
    verdicts = np.array([_verdict(run) for run in runs])
    is_crowded = len(runs) > MOST_APART
    entries: list[Entry] = []
    for verdict, (marker, color) in VERDICTS.items():
        x = np.flatnonzero((verdicts == verdict) & np.isfinite(y))
        if len(x) and not (is_crowded and verdict == "fine"):
            (markers,) = axes.plot(x, y[x], marker, color=color, markersize=2.5 if is_crowded else 5)
            entries.append((markers, labels.say(f"history.key.{verdict}")))
    return entries


def _verdict(run: Run) -> str:
    if run.status == "failed" or run.serious:
        return "failed"
    return "warned" if run.warnings else "fine"


def _mark_changes(axes: "Axes", runs: Sequence[Run], labels: Labels) -> list[Entry]:
    """A line just before each run that has other settings, or other software."""
    config = [place - 0.55 for place, run in enumerate(runs) if run.config_changed]
    software = [place - 0.45 for place, run in enumerate(runs) if run.software_changed]
    entries: list[Entry] = []
    for key, places, dashes in (("config", config, "--"), ("software", software, ":")):
        lines = [axes.axvline(x, color=MUTED, linewidth=0.8, linestyle=dashes) for x in places[-MOST_MARKED:]]
        if lines:
            entries.append((lines[0], labels.say(f"history.key.{key}")))
    return entries
