"""An event study in the report: its periods as a table and as a plot."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

import numpy as np

from regreport.features.event_study.records import EventStudy
from regreport.plots.differences import difference_scale, shown_factor
from regreport.plots.labels import PlotLabels
from regreport.plots.marks import before_and_after, hollow, size_columns
from regreport.plots.scales import label_sequence, set_y
from regreport.plots.style import MUTED, Plot
from regreport.report.blocks import Number, Paragraph, Text, minor
from regreport.report.sections import differences
from regreport.report.writer import Blocks, Writer, joined
from regreport.results.answer import Answer
from regreport.results.plot_data import PlotData
from regreport.results.root import Results

if TYPE_CHECKING:
    from matplotlib.figure import Figure


def event_study(w: Writer) -> Blocks:
    study, answer = w.results.event_study, w.results.answer
    if study is None or answer is None or w.results.adoption_behind(answer):
        return
    rows = [
        [period.level, *differences.size_cells(w, answer, period.difference, rounded_as=period.difference)]
        for period in study.periods
    ]
    reference = [study.reference, w.say("fixed_effects.periods.reference"), "", ""]
    rows.insert(sum(period.is_before for period in study.periods), reference)
    caption = w.say("fixed_effects.periods.caption", reference=study.reference)
    columns = [Text("period"), Number("difference"), Number("lower"), Number("upper")]
    yield w.table(caption, columns, rows, w.say("fixed_effects.periods.note"))
    yield minor(w.picture("event_study"))
    test = study.before
    if test and test.f_statistic is not None and test.p_value is not None:
        sizes = {"f": test.f_statistic, "q": test.df, "df": test.df_denominator, "p": test.p_value}
        outcome = f"fixed_effects.before.{'beyond' if test.significant else 'within'}"
        verdict = w.say("chance.untested" if test.significant is None else outcome)
        question = w.say("fixed_effects.before.question", reference=study.reference)
        yield Paragraph(joined(w.say("fixed_effects.before.meaning", **sizes), verdict), lead=question)


def plots(results: Results, plot_data: PlotData, labels: PlotLabels) -> Iterator[tuple[str, Plot]]:
    if results.event_study and results.answer and not results.adoption_behind(results.answer):
        yield "event_study", _periods(results.event_study, results.answer, labels)


def _periods(study: EventStudy, answer: Answer, labels: PlotLabels) -> Plot:
    is_before = np.array([period.is_before for period in study.periods])
    reference = int(is_before.sum())
    x = np.arange(float(len(is_before)))
    x[~is_before] += 1  # the reference period lies between
    sizes = size_columns(period.difference for period in study.periods) * shown_factor(answer, labels)

    names = [period.level for period in study.periods]
    names.insert(reference, study.reference)

    def draw(figure: "Figure") -> None:
        axes = figure.subplots()
        before_and_after(axes, x, sizes, is_before, reference + 0.5)
        axes.plot(reference, 0, "o", color=MUTED, **hollow())
        label_sequence(axes, names, labels.name(study.variable))
        set_y(axes, difference_scale(answer, None, labels))

    title = labels.say(f"event_study.title.{_finding(study, answer)}", reference=study.reference)
    return Plot(title, labels.say("event_study.look", reference=study.reference), draw)


def _finding(study: EventStudy, answer: Answer) -> str:
    if answer.status == "unreliable" or study.before is None or study.before.significant is None:
        return "plain"
    if study.before.significant:
        return "earlier"
    if answer.significant is None or all(period.is_before for period in study.periods):
        return "plain"
    return "later" if answer.status == "clear" else "neither"
