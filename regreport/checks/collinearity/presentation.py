"""Collinearity in the report: the lesson on variance inflation, and the table of its factors."""

from regreport.report.blocks import Number, Text
from regreport.report.writer import Blocks, Writer
from regreport.results.checks import Inflation

MOST_LINES = 15


def applies(w: Writer) -> bool:
    return len(w.names.predictors) > 1


def blocks(w: Writer) -> Blocks:
    terms = sorted(w.results.collinearity, key=lambda term: -round(term.error_factor, 9))
    if len(terms) < 2:
        return
    worst = terms[0]
    pattern = "sqrt(gvif)" if worst.df == 1 else "gvif**(1 / (2 * df))"
    meaning = [w.say("checks.inflation.meaning", term=w.names.term(worst.name), factor=worst.error_factor)]
    is_flagged = w.results.verdicts["collinearity"].is_flagged
    if not is_flagged:  # a list will do where there is nothing to look into
        meaning.append(_other_factors(w, terms[1:]))
    yield w.lesson(
        "checks.inflation",
        ["VIF = 1 / (1 − R^2),\u2003f = GVIF^{1/(2 df)}"],
        [w.work("f", pattern, worst.error_factor, 3, gvif=worst.gvif, df=worst.df)],
        meaning,
    )
    if not is_flagged:
        return
    shown = terms[:MOST_LINES]
    rows = (
        [w.names.term(term.name), f"{term.df:,}", w.number(term.gvif, 3), w.number(term.error_factor, 3)]
        for term in shown
    )
    note = w.shortlisted(len(shown), len(terms))
    columns = [Text("term"), Number("df"), Number("gvif"), Number("error_factor")]
    yield w.table(w.say("checks.inflation.caption"), columns, rows, note)


def _other_factors(w: Writer, terms: list[Inflation]) -> str:
    factors = tuple(
        w.say("trust.factor", term=w.names.term(term.name), factor=term.error_factor) for term in terms
    )
    return w.say("trust.other_factors", count=len(factors), factors=w.wording.listing(factors, MOST_LINES))
