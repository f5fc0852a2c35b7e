"""Section 6's measures of overlapping predictors and of single rows that weigh heavily."""

from regreport.document.blocks import Block, Calculation, Paragraph
from regreport.document.writer import Blocks, Writer
from regreport.results.checks import InfluentialRow

MOST_TERMS = 15


def collinearity(w: Writer) -> Blocks:
    terms = sorted(w.results.collinearity, key=lambda term: -round(term.error_factor, 9))
    if len(terms) < 2:
        return
    worst = terms[0]
    pattern = "sqrt(gvif)" if worst.df == 1 else "gvif**(1 / (2 * df))"
    yield w.lesson(
        "checks.inflation",
        ["VIF = {1 // 1 − R^2_j},\u2003f = GVIF^{1/(2 df)}"],
        [w.work("f", pattern, worst.error_factor, 3, gvif=worst.gvif, df=worst.df)],
        [w.say("checks.inflation.meaning", term=w.names.term(worst.name), factor=worst.error_factor)],
    )
    rows = (
        [t.name, f"{t.df:,}", w.number(t.gvif, 3), w.number(t.error_factor, 3)] for t in terms[:MOST_TERMS]
    )
    note = w.shortlisted(MOST_TERMS, len(terms))
    yield w.table(w.say("checks.inflation.caption"), "term #df #gvif #error_factor", rows, note)


def influential_rows(w: Writer) -> Blocks:
    rows = w.results.influence.rows
    if w.results.verdicts["influence"].status == "not_assessed" or not rows:
        return
    yield next((_lesson(w, row, row.cooks_distance) for row in rows if row.cooks_distance is not None), None)
    lines = [
        [
            r.name,
            w.number(r.residual),
            w.share(r.leverage),
            w.number(r.studentized, 3),
            w.number(r.cooks_distance, 3),
        ]
        for r in rows
    ]
    weighted = w.say("checks.weighted") if w.results.model.weights else ""
    dash = w.dash_note("checks.influence.undefined", lines)
    columns = "row #residual #leverage #studentized #cooks_distance"
    yield w.table(w.say("checks.influence.caption"), columns, lines, weighted, dash)


def _lesson(w: Writer, row: InfluentialRow, distance: float) -> Block:
    results = w.results
    k, mean = len(results.coefficients), results.influence.mean_leverage
    values = {"e": row.residual, "h": row.leverage, "k": k, "df": results.fit.df_resid}
    worked: list[Calculation | Paragraph] = [
        w.paragraph("checks.influence.here", row=row.name),
        w.work(
            "D", "e**2 * h / (k * mse * (1 - h)**2)", distance, 3, mse=results.working.ms_residual, **values
        ),
    ]
    meaning = [
        w.say("checks.influence.meaning", row=row.name, distance=distance, leverage=row.leverage, mean=mean)
    ]
    if (first := results.influence.rows[0]).cooks_distance is None:
        meaning.insert(0, w.say("checks.influence.unmeasured", row=first.name))
    if row.studentized is not None:
        pattern = "e / sqrt((1 - h) * (sse - e**2 / (1 - h)) / (df - 1))"
        worked.append(w.work("t", pattern, row.studentized, 3, sse=results.fit.ss_residual, **values))
        meaning.append(w.say("checks.influence.studentized", size=abs(row.studentized)))
    if w.teaches:
        meaning.append(w.say("checks.influence.advice"))
    formulas = [
        "D = {e^2 h // k MSE (1 − h)^2},\u2003t = {e // s_{(i)} √(1 − h)}",
        "s_{(i)}^2 = (SSE − e^2 / (1 − h)) / (n − k − 1)",
    ]
    return w.lesson("checks.influence", formulas, worked, meaning)
