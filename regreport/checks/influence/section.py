"""The plot of leverage, the lesson on Cook's distance, and the most influential rows."""

from regreport.document.blocks import Block, Calculation, Paragraph
from regreport.document.writer import Blocks, Writer
from regreport.results.checks import InfluentialRow


def blocks(w: Writer) -> Blocks:
    yield w.picture("leverage")
    if w.results.verdicts["influence"].status != "not_assessed":
        yield from _influential_rows(w)


def _influential_rows(w: Writer) -> Blocks:
    rows = w.results.influence.rows
    for row in rows:
        if row.cooks_distance is not None:
            yield _influence_lesson(w, row, row.cooks_distance)
            break
    if not rows or not w.results.verdicts["influence"].is_flagged:
        return
    lines = [
        [
            row.name,
            w.number(row.residual),
            w.share(row.leverage),
            w.number(row.studentized, 3),
            w.number(row.cooks_distance, 3),
        ]
        for row in rows
    ]
    dash = w.dash_note("checks.influence.undefined", lines)
    columns = "row #residual #leverage #studentized #cooks_distance"
    yield w.table(w.say("checks.influence.caption"), columns, lines, dash)


def _influence_lesson(w: Writer, row: InfluentialRow, distance: float) -> Block:
    fit, influence = w.results.fit, w.results.influence
    values = {
        "e": row.residual,
        "h": row.leverage,
        "k": fit.n - fit.df_resid,
        "df": fit.df_resid,
        "sse": fit.ss_residual,
        "mse": w.results.working.ms_residual,
    }
    worked: list[Calculation | Paragraph] = [
        w.paragraph("checks.influence.here", row=row.name),
        w.work("D", "e**2 * h / (k * mse * (1 - h)**2)", distance, 3, **values),
    ]
    meaning = []
    if influence.rows[0].cooks_distance is None:
        meaning.append(w.say("checks.influence.unmeasured", row=influence.rows[0].name))
    sizes = {"distance": distance, "leverage": row.leverage, "mean": influence.mean_leverage}
    meaning.append(w.say("checks.influence.meaning", row=row.name, **sizes))
    if row.studentized is not None:
        pattern = "e / sqrt((1 - h) * (sse - e**2 / (1 - h)) / (df - 1))"
        worked.append(w.work("t", pattern, row.studentized, 3, **values))
        meaning.append(w.say("checks.influence.studentized", size=abs(row.studentized)))
    if w.teaches:
        meaning.append(w.say("checks.influence.advice"))
    formulas = [
        "D = {e^2 h // k MSE (1 − h)^2},\u2003t = {e // s_{(i)} √(1 − h)},\u2003"
        "s_{(i)}^2 = {SSE − e^2 / (1 − h) // n − k − 1}"
    ]
    return w.lesson("checks.influence", formulas, worked, meaning)
