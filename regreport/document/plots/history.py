"""A model run by run: its answer with the interval, and its fit."""

from collections.abc import Iterator, Sequence

import numpy as np

from regreport.arrays import Floats
from regreport.document.plots.intervals import size_columns, upright_bars
from regreport.document.plots.labels import Labels
from regreport.document.plots.marks import Curve, Mark, Markers, Rule, Symbol, ribbon
from regreport.document.plots.plot import Axis, Panel, Plot, sequence_axis
from regreport.document.plots.style import AMBER, BLUE, DASHED, DOTTED, INK, MUTED
from regreport.document.sections.history import day, question, reliable_estimate
from regreport.document.wording import Wording
from regreport.results.drawings import Band
from regreport.results.history import Run, Series

MOST_APART = 60  # runs, beyond which they are drawn as a line with a band
MOST_MARKED = 24  # changes, beyond which their lines would hide the chart
ANSWER_HEIGHT, FIT_HEIGHT = 62, 42
VERDICTS: dict[str, tuple[Symbol, str]] = {
    "fine": ("circle", BLUE),
    "warned": ("diamond", AMBER),
    "failed": ("square", INK),
}


def history_plots(series: Series, wording: Wording) -> Iterator[tuple[str, Plot]]:
    labels, runs = Labels(series.latest, wording), series.runs
    if len(runs) < 2:
        return
    x = np.arange(float(len(runs)))
    across = sequence_axis([day(run) for run in runs], margin=max(0.6, len(runs) / 100))
    if any(map(reliable_estimate, runs)):
        yield "answer", _answers(series, x, across, labels)
    fits = np.array([run.r_squared for run in runs])
    marks = [
        *_changes(runs, labels, is_labelled=False),
        Curve(x, fits, 1.0),
        *_verdicts(runs, x, fits, labels),
    ]
    title = labels.say("history.title.fit", first=float(fits[0]), last=float(fits[-1]))
    yield "fit", Plot(title, labels.say("history.look_fit"), [Panel(across, Axis("R²"), marks)], FIT_HEIGHT)


def _answers(series: Series, x: Floats, across: Axis, labels: Labels) -> Plot:
    estimates, low, high = size_columns(map(reliable_estimate, series.runs))
    marks: list[Mark] = [Rule(0, dashes=(), spanned=False), *_changes(series.runs, labels, is_labelled=True)]
    is_crowded = len(x) > MOST_APART
    if np.isfinite(low + high).any():
        marks.append(ribbon(x, Band(low, high)) if is_crowded else upright_bars(x, low, high))
    if is_crowded:
        marks.append(Curve(x, estimates, 1.0))
    marks += _verdicts(series.runs, x, estimates, labels)

    if series.scale == "percent" or labels.is_yes_no:
        up = Axis(labels.say("history.axis"), "percent" if series.scale == "percent" else "share")
    else:
        up = Axis(labels.names.with_unit(labels.say("history.axis"), labels.names.response_unit))
    title = labels.say("history.title.answer", question=question(labels.writer, series))
    return Plot(title, labels.say("history.look"), [Panel(across, up, marks)], ANSWER_HEIGHT)


def _verdicts(runs: Sequence[Run], x: Floats, y: Floats, labels: Labels) -> Iterator[Mark]:
    verdicts = np.array([_verdict(run) for run in runs])
    is_crowded = len(runs) > MOST_APART
    for verdict, (symbol, colour) in VERDICTS.items():
        chosen = (verdicts == verdict) & np.isfinite(y)
        if chosen.any() and not (is_crowded and verdict == "fine"):
            label = labels.say(f"history.key.{verdict}")
            yield Markers(x[chosen], y[chosen], symbol, 3 if is_crowded else 5, colour=colour, label=label)


def _verdict(run: Run) -> str:
    if run.status == "failed" or run.serious:
        return "failed"
    return "warned" if run.warnings else "fine"


def _changes(runs: Sequence[Run], labels: Labels, is_labelled: bool) -> Iterator[Mark]:
    """A line just before each run that has other settings, or other software. The last of each is named."""
    config = [place - 0.55 for place, run in enumerate(runs) if run.config_changed]
    software = [place - 0.45 for place, run in enumerate(runs) if run.software_changed]
    for key, places, dashes in (("config", config, DASHED), ("software", software, DOTTED)):
        for place in places[-MOST_MARKED:]:
            label = labels.say(f"history.key.{key}") if is_labelled and place == places[-1] else ""
            yield Rule(place, upright=True, dashes=dashes, colour=MUTED, label=label)
