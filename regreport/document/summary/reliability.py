"""Whether the answer can be relied on."""

from collections.abc import Iterator

from regreport import thresholds
from regreport.document.blocks import Block, Heading, Mark, Notice, Paragraph
from regreport.document.names import shortened
from regreport.document.summary import amounts, changes, concerns, phrases
from regreport.document.writer import Writer
from regreport.findings import Finding
from regreport.results.answer import Answer, Reservation, Retest
from regreport.results.checks import WITHOUT_ROWS

MOST_DOUBTS = 3
MOST_ACCEPTED = 2
LONGEST_REASON = 120
RESULT_PATHS = (
    "answer",
    "effects",
    "contrasts",
    "coefficients",
    "predict",
    "new_rows",
    "calibration.unknowns",
)
SIGNS = {"fine": "✔", "note": "–", "warning": "!", "serious": "✖"}


def line(status: str, text: str) -> Notice:
    return Notice(Mark(SIGNS[status], status), text)


def is_sound(w: Writer) -> bool:
    """Whether green would tell the truth: nothing has failed, and the answer stands."""
    results = w.results
    if results.answer and results.answer.status in ("fragile", "unreliable"):
        return False
    if any(criterion.undermined_by or not criterion.passed for criterion in results.criteria):
        return False
    if changes.relaxations(w) or concerns.drifts(w):
        return False
    return not concerns.serious(w) and not concerns.departs_from_forecast(w)


def assessment(w: Writer, answer: Answer | None, told: Finding | None) -> Iterator[Block]:
    """`answer` is the comparison that leads the page, if one does; `told` is the finding in the headline."""
    doubts = _doubts(w, answer, told)
    verdict = _verdict(w, answer, told, len(doubts) + len(limits_in_doubt(w)))
    yield Heading(w.say("summary.rely.title"))
    yield Paragraph("", lead=w.say(f"summary.rely.{verdict}"))
    yield from doubts[:MOST_DOUBTS]
    if len(doubts) > MOST_DOUBTS:
        yield line("warning", w.say("summary.more_findings", count=len(doubts) - MOST_DOUBTS))
    for finding in concerns.accepted(w)[:MOST_ACCEPTED]:
        reason = shortened(finding.accepted or "", LONGEST_REASON).removesuffix(".")
        yield line(
            "note", w.say("summary.rely.accepted", problem=concerns.problem(w, finding), reason=reason)
        )
    if totals := sum(each.count for each in w.results.rows.dropped if each.reason == "total_row"):
        yield line("note", w.say("summary.totals_left_out", count=totals))
    if told:
        return
    yield from _reassurance(w, answer, has_doubts=bool(doubts or limits_in_doubt(w)))
    for fact in filter(None, (_fit(w), _rows_lost(w), _no_cause(w, answer))):
        yield line("note", fact)


def _verdict(w: Writer, answer: Answer | None, told: Finding | None, doubts: int) -> str:
    if told:
        return "no"
    if concerns.serious(w):
        return "in_part"
    if w.results.answer is None and w.results.fit.df_model:
        return "nothing"
    if answer and answer.status == "fragile":
        return "not_firmly"
    if concerns.drifts(w):
        return "drifting"
    return _verdict_without_fault(w, answer, doubts)


def _verdict_without_fault(w: Writer, answer: Answer | None, doubts: int) -> str:
    if w.results.model.perfect:
        return "exact"
    if _fails_on_quality(w):
        return "not_yet"
    if w.results.fit.df_resid < thresholds.FEW_RESIDUAL_DF:
        return "few_rows_and_doubts" if doubts else "roughly"
    if answer and answer.status == "unclear":
        return "unclear"
    if any(finding.kind.undermines == "shape" for finding in untold_findings(w, answer)):
        return "misses_pattern"
    if doubts:
        return "with_one_reservation" if doubts == 1 else "with_reservations"
    return "but_failed" if w.results.status == "failed" else "yes"


def _fails_on_quality(w: Writer) -> bool:
    """A criterion can fail because the model is poor, or because a sound answer is unwelcome."""
    failed = (criterion for criterion in w.results.criteria if not criterion.passed)
    quantities = (each.quantity for criterion in failed for each in criterion.requirements if not each.passed)
    return any(each.kind == "statistic" and not each.name.startswith(RESULT_PATHS) for each in quantities)


def _doubts(w: Writer, answer: Answer | None, told: Finding | None) -> list[Notice]:
    """The gravest first."""
    findings = [finding for finding in untold_findings(w, answer) if finding is not told]
    lines = [line("serious", concerns.problem(w, each)) for each in findings if each.level == "serious"]
    if told:  # lesser findings are likely its symptoms
        return lines
    warnings = [finding for finding in findings if finding.level == "warning"]
    texts = [_why_fragile(w, answer)] if answer and answer.status == "fragile" else []
    for reservation in answer.reservations if answer else ():
        if reservation.kind in ("reverses", "varies", "model_may_be_chance"):
            texts.append(reservation_text(w, reservation))
    cause = overturning_finding(w, answer)
    texts += [concerns.problem(w, finding) for finding in warnings if finding is not cause]
    return lines + [line("warning", text) for text in texts]


def _why_fragile(w: Writer, answer: Answer) -> str:
    if finding := overturning_finding(w, answer):
        return w.say("summary.fragile.finding", problem=concerns.problem(w, finding))
    retest = overturning_retest(answer)
    if retest and retest.scenario == WITHOUT_ROWS:
        return w.say("summary.fragile.rows", rows=w.rows(retest.rows_left_out))
    if retest and retest.estimate == answer.estimate and answer.significant:
        return w.say("summary.fragile.errors")
    return w.say("summary.fragile.method")


def untold_findings(w: Writer, answer: Answer | None) -> list[Finding]:
    """Those that the page does not tell in another way."""
    skipped = {"lead"}
    if answer and answer.status != "clear":
        skipped.add("status")
    return [
        each for each in concerns.standing(w) if each.level == "serious" or each.kind.told_by not in skipped
    ]


def overturning_finding(w: Writer, answer: Answer | None) -> Finding | None:
    if answer is None or answer.status != "fragile":
        return None
    return next((finding for finding in untold_findings(w, answer) if finding.overturns), None)


def overturning_retest(answer: Answer) -> Retest | None:
    return next((retest for retest in answer.retests if retest.overturns), None)


def limits_in_doubt(w: Writer) -> list[Reservation]:
    answer = w.results.answer
    if answer is None or answer.status == "unreliable":
        return []
    return [reservation for reservation in answer.reservations if reservation.kind == "limit_in_doubt"]


def reservation_text(w: Writer, reservation: Reservation) -> str:
    answer = w.results.answer
    if reservation.variable is None:
        return w.say(f"summary.reservation.{reservation.kind}")
    variable = phrases.variable(w, reservation.variable)
    if reservation.kind == "varies":
        is_curve = answer is not None and reservation.variable == answer.variable
        return w.say(f"summary.reservation.{'curve' if is_curve else 'varies'}", variable=variable)
    where, rows = place_of(w, reservation), w.rows(reservation.rows or 0)
    return phrases.opening(w, w.say(f"summary.reservation.{reservation.kind}", where=where, rows=rows))


def place_of(w: Writer, reservation: Reservation) -> str:
    name, value = reservation.variable or "", reservation.value
    if isinstance(value, str) and reservation.side == "at":
        return w.say("summary.where.group", group=phrases.group(w, name, value))
    if isinstance(value, float | int):
        value = w.names.amount(w.names.number(name, value, 2), w.names.unit(name))
    subject = phrases.subject(w, phrases.variable(w, name))
    return w.say(f"summary.where.{reservation.side or 'at'}", subject=subject, value=value or "")


def _reassurance(w: Writer, answer: Answer | None, has_doubts: bool) -> Iterator[Notice]:
    if w.results.model.perfect:
        return
    good = "fine" if is_sound(w) else "note"
    if answer and answer.status != "fragile":
        yield from _without_influential_rows(w, answer, good)
    statuses = {verdict.status for verdict in w.results.verdicts.values()}
    could_check = "fine" in statuses and w.results.fit.df_resid >= thresholds.FEW_RESIDUAL_DF
    has_warnings = any(finding.level != "note" for finding in w.results.findings)
    if could_check and not has_doubts and not has_warnings:
        yield line(good, w.say("summary.checks.clear"))


def _without_influential_rows(w: Writer, answer: Answer, good: str) -> Iterator[Notice]:
    retest = next((each for each in answer.retests if each.scenario == WITHOUT_ROWS), None)
    size = answer.per_step
    if retest is None or retest.flips or size.ci_low is None or size.ci_high is None:
        return
    rows, sized = w.rows(retest.rows_left_out), amounts.of_difference(w, answer)
    amount = sized.written(retest.per_step.estimate, most_digits=amounts.MOST_HEADLINE_DIGITS)
    if answer.status != "clear":
        yield line(good, w.say("summary.holds.unclear", rows=rows))
    elif amount == sized.estimate():
        yield line(good, w.say("summary.holds.same", amount=amount, rows=rows))
    else:
        moves_far = abs(retest.per_step.estimate - size.estimate) > thresholds.STEADY_SHARE * (
            size.ci_high - size.ci_low
        )
        yield line("note" if moves_far else good, w.say("summary.holds.near", amount=amount, rows=rows))


def _fit(w: Writer) -> str:
    """R², where it means what a reader takes it to mean."""
    results = w.results
    fit, model = results.fit, results.model
    if model.perfect or not fit.df_model or not model.has_intercept or results.calibration:
        return ""
    reservations = results.answer.reservations if results.answer else []
    if any(reservation.kind == "r_squared_flattered" for reservation in reservations):
        key = "summary.fit.flattered" if fit.adj_r_squared >= 0.005 else "summary.fit.all_flattery"
        return w.say(
            key, r_squared=round(fit.r_squared, 2) or fit.r_squared, adjusted=round(fit.adj_r_squared, 2)
        )
    if model.response.event is not None:
        return ""
    if fit.r_squared == 1:
        return w.say("summary.fit.nearly_all", r_squared=fit.r_squared)
    return w.say("summary.fit.centred", r_squared=fit.r_squared, response=phrases.outcome(w))


def _rows_lost(w: Writer) -> str:
    rows = w.results.rows
    # A total is no observation, and a filter says which rows were meant.
    not_meant = sum(each.count for each in rows.dropped if each.reason in ("total_row", "where"))
    considered = rows.read - not_meant
    told = [finding.statement.key for finding in concerns.standing(w) if finding.code == "missing_rows"]
    if rows.lost_to_comparison and "findings.missing_rows.comparison" not in told:
        count = considered - rows.used
        return w.say(
            "summary.left_out_to_compare",
            count=count,
            rows=w.rows(considered),
            compared=rows.lost_to_comparison,
        )
    if considered == rows.used or told:
        return ""
    to_lags = sum(each.count for each in rows.dropped if each.reason == "lag")
    key = "summary.left_out_for_lags" if to_lags == considered - rows.used else "summary.left_out"
    return w.say(key, count=considered - rows.used, rows=w.rows(considered))


def _no_cause(w: Writer, answer: Answer | None) -> str:
    if answer is None or answer.status == "unclear" or w.results.model.perfect:
        return ""
    if phrases.period(w, answer):
        return w.say("summary.no_cause.trend")
    return w.say("summary.no_cause.groups" if answer.kind == "level" else "summary.no_cause.link")
