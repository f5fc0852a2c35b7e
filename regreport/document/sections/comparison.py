"""Other formulas fitted to the same rows, beside the main model."""

from regreport.document.blocks import Bullets, Paragraph, Table
from regreport.document.shortlist import shortlist
from regreport.document.tables import coefficient_label
from regreport.document.writer import UNDEFINED, Blocks, Writer, joined
from regreport.results.model import Coefficient, Comparison, FitStatistics

MOST_COEFFICIENTS = 25
MODELS_IN_A_TABLE = 4


def section(w: Writer) -> Blocks:
    others, fit = w.results.comparison, w.results.fit
    if not others:
        return
    yield w.paragraph("comparison.intro")
    main = f"{w.say('comparison.main')}\n{w.results.model.formula}"
    rows = [_measures(w, main, len(w.results.coefficients), fit)]
    rows += (_measures(w, f"{other.name}\n{other.formula}", other.parameters, other) for other in others)
    columns = "model #coefficients #r_squared #adj_r_squared #aic #bic"
    notes = w.say("comparison.note"), w.dash_note("comparison.dash", rows)
    yield w.table(w.say("comparison.caption"), columns, rows, *notes)
    yield Bullets([_sentence(w, other) for other in others])
    comparable = [other for other in others if other.relation != "other_response"]
    for start in range(0, len(comparable), MODELS_IN_A_TABLE):
        yield _side_by_side(w, comparable[start : start + MODELS_IN_A_TABLE])


def _measures(w: Writer, name: str, coefficients: int, fit: FitStatistics | Comparison) -> list[str]:
    shares = w.share(fit.r_squared), w.share(fit.adj_r_squared)
    return [name, f"{coefficients:,}", *shares, w.number(fit.aic, 6), w.number(fit.bic, 6)]


def _sentence(w: Writer, other: Comparison) -> Paragraph:
    lead = w.say("common.lead", title=other.name)
    if other.relation not in ("smaller", "larger"):
        return Paragraph(w.say(f"comparison.{other.relation}"), lead)
    if other.f_statistic is None or other.p_value is None or other.df is None:
        return Paragraph(w.say("comparison.untested"), lead)
    key = f"comparison.{other.relation}.{'clear' if other.significant else 'unclear'}"
    return Paragraph(w.say(key, f=other.f_statistic, q=other.df, p=other.p_value), lead)


def _side_by_side(w: Writer, others: list[Comparison]) -> Table:
    gap = "\n" if len(others) > 2 else "\u2002"

    def cell(c: Coefficient | None) -> str:
        if c is None:
            return UNDEFINED
        estimate = w.resolved(c.estimate, c.ci_low, c.ci_high, 4)
        return f"{estimate}{gap}({w.number(c.std_error, 3)})" if c.std_error else estimate

    fitted = [w.results.coefficients, *(other.coefficients for other in others)]
    models = [{c.name: c for c in coefficients} for coefficients in fitted]
    every: dict[str, Coefficient] = {}
    for model in models:
        every |= model
    shown = shortlist(list(every.values()), MOST_COEFFICIENTS)
    rows = []
    for coefficient in shown:
        cells = [cell(model.get(coefficient.name)) for model in models]
        rows.append([coefficient_label(w, coefficient), *cells])
    head = [w.say("common.columns.coefficient"), w.say("comparison.main"), *(other.name for other in others)]
    note = joined(
        w.say("comparison.coefficients_note"),
        w.dash_note("comparison.coefficients_dash", rows),
        w.shortlisted(len(shown), len(every)),
    )
    return Table(w.say("comparison.coefficients"), head, rows, "l" + "r" * len(models), note)
