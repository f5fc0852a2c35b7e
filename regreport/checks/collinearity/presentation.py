"""Collinearity in the report: the lesson on variance inflation, and the table of its factors."""

from regreport.report.blocks import Number, Text, minor
from regreport.report.writer import Blocks, Writer
from regreport.results.checks import Inflation

MOST_LINES = 10


def applies(w: Writer) -> bool:
    return len(w.names.predictors) > 1


def _by_overlap(w: Writer) -> list[Inflation]:
    return sorted(w.results.collinearity, key=lambda term: -round(term.error_factor, 9))


def blocks(w: Writer) -> Blocks:
    terms = _by_overlap(w)
    if len(terms) < 2 or not w.results.verdicts["collinearity"].is_flagged:
        return
    shown = terms[:MOST_LINES]
    rows = (
        [w.names.term(term.name), f"{term.df:,}", w.number(term.gvif, 3), w.number(term.error_factor, 3)]
        for term in shown
    )
    note = w.shortlisted(len(shown), len(terms))
    columns = [Text("term"), Number("df"), Number("gvif"), Number("error_factor")]
    yield minor(w.table(w.say("checks.inflation.caption"), columns, rows, note))


def lessons(w: Writer) -> Blocks:
    terms = _by_overlap(w)
    if len(terms) < 2:
        return
    worst = terms[0]
    pattern = "sqrt(gvif)" if worst.df == 1 else "gvif**(1 / (2 * df))"
    yield w.lesson(
        "checks.inflation",
        ["VIF = 1 / (1 − R^2),\u2003f = GVIF^{1/(2 df)}"],
        [w.work("f", pattern, worst.error_factor, 3, gvif=worst.gvif, df=worst.df)],
        [w.say("checks.inflation.meaning", term=w.names.term(worst.name), factor=worst.error_factor)],
    )
