"""Each period against the reference period."""

from collections.abc import Iterator

import numpy as np

from regreport.document.plots.differences import HEIGHT, difference_axis, shown_factor
from regreport.document.plots.labels import Labels
from regreport.document.plots.marks import Mark, Markers, Rule, Strokes
from regreport.document.plots.plot import Axis, Panel, Plot
from regreport.document.plots.style import BLUE, DOTTED, MUTED
from regreport.results import Results
from regreport.results.answer import Answer, EventStudy
from regreport.results.drawings import Drawings


def plots(results: Results, drawings: Drawings, labels: Labels) -> Iterator[tuple[str, Plot]]:
    if results.event_study and results.answer:
        yield "event_study", _periods(results.event_study, results.answer, labels)


def _periods(study: EventStudy, answer: Answer, labels: Labels) -> Plot:
    is_before = np.array([period.is_before for period in study.periods])
    reference = int(is_before.sum())
    x = np.arange(len(is_before)) + ~is_before
    sizes = [period.difference for period in study.periods]
    intervals = np.array([[size.estimate, size.ci_low, size.ci_high] for size in sizes], dtype=float)
    estimate, low, high = intervals.T * shown_factor(answer, labels)

    marks: list[Mark] = [Rule(0), Rule(reference + 0.5, upright=True, dashes=DOTTED)]
    for side, colour in ((is_before, MUTED), (~is_before, BLUE)):
        bounded = side & np.isfinite(low + high)
        marks.append(Strokes((x[bounded], low[bounded]), (x[bounded], high[bounded]), colour=colour))
        marks.append(Markers(x[side], estimate[side], colour=colour))
    marks.append(Markers(reference, 0, hollow=True, colour=MUTED))

    names = [period.level for period in study.periods]
    names.insert(reference, study.reference)
    x_axis = Axis(labels.name(study.variable), marks=dict(enumerate(names)), limits=(-0.5, len(names) - 0.5))
    panel = Panel(x_axis, difference_axis(answer, "", labels), marks)
    title = labels.say(f"event_study.title.{_finding(study, answer)}", reference=study.reference)
    return Plot(title, labels.say("event_study.look", reference=study.reference), [panel], HEIGHT)


def _finding(study: EventStudy, answer: Answer) -> str:
    if answer.status == "unreliable" or study.before is None or study.before.significant is None:
        return "plain"
    if study.before.significant:
        return "earlier"
    if all(period.is_before for period in study.periods):
        return "plain"
    return "later" if answer.status == "clear" else "neither"
