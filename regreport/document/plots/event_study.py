"""Each period against the reference period."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

import numpy as np

from regreport.document.plots.differences import difference_scale, shown_factor
from regreport.document.plots.intervals import size_columns
from regreport.document.plots.labels import Labels
from regreport.document.plots.marks import (
    REFERENCE,
    bars,
    hollow,
)
from regreport.document.plots.plot import Plot
from regreport.document.plots.scales import (
    label_sequence,
    set_y,
)
from regreport.document.plots.style import (
    BLUE,
    MUTED,
)
from regreport.results import Results
from regreport.results.answer import Answer, EventStudy
from regreport.results.drawings import Drawings

if TYPE_CHECKING:
    from matplotlib.figure import Figure


def plots(results: Results, drawings: Drawings, labels: Labels) -> Iterator[tuple[str, Plot]]:
    if results.event_study and results.answer:
        yield "event_study", _periods(results.event_study, results.answer, labels)


def _periods(study: EventStudy, answer: Answer, labels: Labels) -> Plot:
    is_before = np.array([period.is_before for period in study.periods])
    reference = int(is_before.sum())
    x = np.arange(float(len(is_before)))
    x[~is_before] += 1  # the reference period lies between
    sizes = size_columns(period.difference for period in study.periods)
    estimate, low, high = sizes * shown_factor(answer, labels)

    names = [period.level for period in study.periods]
    names.insert(reference, study.reference)

    def draw(figure: "Figure") -> None:
        axes = figure.subplots()
        axes.axhline(0, **REFERENCE)
        axes.axvline(reference + 0.5, color=MUTED, linewidth=0.8, linestyle=":")
        for side, color, marker in ((is_before, MUTED, "s"), (~is_before, BLUE, "o")):
            bars(axes, x[side], low[side], high[side], color=color)
            axes.plot(x[side], estimate[side], marker, color=color, markersize=4.5)
        axes.plot(reference, 0, "o", color=MUTED, **hollow())
        label_sequence(axes, names, labels.name(study.variable))
        set_y(axes, difference_scale(answer, "", labels))

    title = labels.say(f"event_study.title.{_finding(study, answer)}", reference=study.reference)
    return Plot(title, labels.say("event_study.look", reference=study.reference), draw)


def _finding(study: EventStudy, answer: Answer) -> str:
    if answer.status == "unreliable" or study.before is None or study.before.significant is None:
        return "plain"
    if study.before.significant:
        return "earlier"
    if all(period.is_before for period in study.periods):
        return "plain"
    return "later" if answer.status == "clear" else "neither"
