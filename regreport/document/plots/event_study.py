"""Each period against the reference period."""

from collections.abc import Iterator

import numpy as np

from regreport.document.plots.differences import HEIGHT, difference_axis, shown_factor
from regreport.document.plots.intervals import size_columns, upright_bars
from regreport.document.plots.labels import Labels
from regreport.document.plots.marks import Mark, Markers, Rule
from regreport.document.plots.plot import Panel, Plot, sequence_axis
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
    x = np.arange(float(len(is_before)))
    x[~is_before] += 1  # the reference period lies between
    sizes = size_columns(period.difference for period in study.periods)
    estimate, low, high = sizes * shown_factor(answer, labels)

    marks: list[Mark] = [Rule(0), Rule(reference + 0.5, upright=True, dashes=DOTTED)]
    for side, colour in ((is_before, MUTED), (~is_before, BLUE)):
        marks.append(upright_bars(x[side], low[side], high[side], colour))
        marks.append(Markers(x[side], estimate[side], colour=colour))
    marks.append(Markers(reference, 0, hollow=True, colour=MUTED))

    names = [period.level for period in study.periods]
    names.insert(reference, study.reference)
    x_axis = sequence_axis(names, labels.name(study.variable), margin=0.5)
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
