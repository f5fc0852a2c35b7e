"""Each assumption with its verdict, its plot and the checks behind it."""

from dataclasses import replace

from regreport.document.blocks import Block, Calculation, Cell, Heading, Notice, Paragraph, Table
from regreport.document.sections.data import is_about_data
from regreport.document.writer import Blocks, Writer, joined
from regreport.findings import LEVELS, Fact, Statement
from regreport.results.checks import Check, Inflation, InfluentialRow, NotAssessed, Topic

PICTURES: dict[Topic, str] = {
    "linearity": "residuals",
    "equal_variance": "scale_location",
    "normality": "quantiles",
    "independence": "in_order",
    "influence": "leverage",
}
MOST_LINES = 15


def section(w: Writer) -> Blocks:
    topics = [topic for topic in w.results.verdicts if _applies(w, topic)]
    weighting = w.say("checks.weighted") if w.results.model.weights else ""
    caveats = _shared_caveats(w, topics)
    yield Paragraph(joined(w.say("trust.intro"), weighting, *map(w.wording.statement, caveats)))
    yield _overview(w, topics)
    for topic in topics:
        yield from _topic(w, topic, caveats)
    yield from _other_findings(w, topics)


def _applies(w: Writer, topic: Topic) -> bool:
    return topic != "collinearity" or len(w.names.predictors) > 1


def _shared_caveats(w: Writer, topics: list[Topic]) -> list[Statement]:
    """What follows the first sentence of several verdicts, such as that the rows are few, is said once."""
    caveats = [statement for topic in topics for statement in w.results.verdicts[topic].statements[1:]]
    shared: list[Statement] = []
    for caveat in caveats:
        if caveats.count(caveat) > 1 and caveat not in shared:
            shared.append(caveat)
    return shared


def _overview(w: Writer, topics: list[Topic]) -> Table:
    rows: list[list[Cell]] = []
    for topic in topics:
        verdict = replace(w.mark(w.results.verdicts[topic].status), address=f"#trust-{topic}")
        rows.append([w.say(f"trust.topics.{topic}.title"), w.say(f"trust.topics.{topic}.asks"), verdict])
    return w.table(w.say("trust.caption"), "check question verdict", rows)


def _topic(w: Writer, topic: Topic, told: list[Statement]) -> Blocks:
    verdict = w.results.verdicts[topic]
    is_assessed = verdict.status != "not_assessed"
    yield Heading(w.say(f"trust.topics.{topic}.title"), is_major=True, anchor=f"trust-{topic}")
    if w.teaches and is_assessed:
        yield w.paragraph(f"trust.topics.{topic}.why")
    statements = [w.wording.statement(each) for each in verdict.statements if each not in told]
    yield Notice(w.mark(verdict.status), joined(*statements), verdict.suggestion)
    if topic in PICTURES:
        yield w.picture(PICTURES[topic])
    if topic == "collinearity":
        yield from _overlap(w)
    if topic == "influence" and is_assessed:
        yield from _influential_rows(w)
    excuses = []
    for name in verdict.checks:
        match w.results.checks[name]:
            case Check() as check:
                yield check_lesson(w, name, check, _is_flagged(w, topic))
            case NotAssessed(reason):
                excuses.append(w.say(f"checks.not_assessed.{reason}", test=w.say(f"checks.{name}.name")))
    if excuses and is_assessed:
        yield Paragraph(joined(*excuses), small=True)


def check_lesson(w: Writer, name: str, check: Check, is_flagged: bool) -> Block:
    """The four steps of any check, from its texts in checks.yaml and its stored parts."""
    key = f"checks.{name}"
    facts: dict[str, Fact] = {**check.parts, "statistic": check.statistic}
    if check.p_value is not None:
        facts |= {"p": check.p_value, "chance": w.chance(check.p_value)}
    meaning = [w.say(f"{key}.meaning", **facts)]
    is_small_p = check.p_value is not None and check.p_value < w.wording.alpha
    if is_small_p and not is_flagged and w.wording.has(f"{key}.overruled"):
        meaning.append(w.say(f"{key}.overruled"))
    formulas = w.wording.notation(f"{key}.formula").splitlines()
    symbol = formulas[0].partition(" = ")[0]
    if w.wording.has(f"{key}.arithmetic"):
        worked = w.work(symbol, w.wording.notation(f"{key}.arithmetic"), check.statistic, **check.parts)
    else:
        worked = w.given(symbol, check.statistic, 4)
    return w.lesson(key, formulas, [worked], meaning, **facts)


def _is_flagged(w: Writer, topic: Topic) -> bool:
    return w.results.verdicts[topic].status in LEVELS


def _overlap(w: Writer) -> Blocks:
    terms = sorted(w.results.collinearity, key=lambda term: -round(term.error_factor, 9))
    if len(terms) < 2:
        return
    worst = terms[0]
    pattern = "sqrt(gvif)" if worst.df == 1 else "gvif**(1 / (2 * df))"
    meaning = [w.say("checks.inflation.meaning", term=w.names.term(worst.name), factor=worst.error_factor)]
    is_flagged = _is_flagged(w, "collinearity")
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
    yield w.table(w.say("checks.inflation.caption"), "term #df #gvif #error_factor", rows, note)


def _other_factors(w: Writer, terms: list[Inflation]) -> str:
    factors = tuple(
        w.say("trust.factor", term=w.names.term(term.name), factor=term.error_factor) for term in terms
    )
    return w.say("trust.other_factors", count=len(factors), factors=w.wording.listing(factors, MOST_LINES))


def _influential_rows(w: Writer) -> Blocks:
    rows = w.results.influence.rows
    for row in rows:
        if row.cooks_distance is not None:
            yield _influence_lesson(w, row, row.cooks_distance)
            break
    if not rows or not _is_flagged(w, "influence"):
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


def _other_findings(w: Writer, topics: list[Topic]) -> Blocks:
    told = [statement for topic in topics for statement in w.results.verdicts[topic].statements]
    others = [
        finding
        for finding in w.results.findings
        if finding.statement not in told and not is_about_data(finding)
    ]
    if others:
        yield Heading(w.say("trust.other_findings"), is_major=True, anchor="trust-other")
        yield from map(w.notice, others)
