"""What was made of the data's columns for the fit: derived columns, lags, splines and fixed effects."""

from regreport.report.blocks import Number, Paragraph, Table, Text, minor
from regreport.report.sections.differences import size_cells
from regreport.report.tables import MOST_ENTRIES
from regreport.report.writer import Blocks, Writer, joined
from regreport.results.answer import Answer

MOST_LAGS = 36


def computed_columns(w: Writer) -> Blocks:
    data, model = w.results.config.data, w.results.model
    derived = [[name, text] for name, text in data.derive.items() if name in model.computed]
    if derived:
        shown = derived[:MOST_ENTRIES]
        note = w.shortlisted(len(shown), len(derived))
        yield minor(w.table(w.say("terms.derived"), [Text("column"), Text("definition")], shown, note))
    sentences = []
    if model.time_step:
        facts = {"time": w.names.term(data.order_by or ""), "period": w.names.durations.of(1)}
        key = "terms.lags.in_panel" if data.unit else "terms.lags.in_series"
        sentences.append(w.say(key, unit=w.names.term(data.unit or ""), **facts))
    if any("cut(" in data.derive.get(name, name) for name in model.computed):
        sentences.append(w.say("terms.bands"))
    if sentences:
        yield Paragraph(joined(*sentences))


def splines(w: Writer) -> Blocks:
    for name, knots in w.results.model.knots.items():
        splined = (each.name for each in w.names.predictors if name.startswith(f"ns({each.name}, "))
        variable = next(splined, "")
        places = ", ".join(w.names.described(variable, knot) for knot in knots)
        yield w.paragraph("terms.spline", name=w.names.term(name), knots=places)


def lag_profile(w: Writer) -> Blocks:
    answer = w.results.answer
    if answer is None or not answer.lag_profile:
        return
    yield _lag_table(w, answer)
    yield minor(w.picture("lags"))


def _lag_table(w: Writer, answer: Answer) -> Table:
    shown = answer.lag_profile[:MOST_LAGS]
    rows = []
    for each in shown:
        own, _, _ = size_cells(w, answer, each.own)
        rows.append([w.names.durations.of(each.lag), own, *size_cells(w, answer, each.cumulative)])
    caption = w.say("terms.profile.caption", name=w.names.term(answer.variable))
    notes = w.say("terms.profile.note"), w.shortlisted(len(shown), len(answer.lag_profile))
    columns = [Text("delay"), Number("difference"), Number("running_total"), Number("lower"), Number("upper")]
    return w.table(caption, columns, rows, *notes)
