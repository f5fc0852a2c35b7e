"""Whether the answer can be relied on, and what to do next, in words."""

from collections.abc import Iterator

from regreport.report import amounts, phrases
from regreport.report.blocks import Block, Heading, Mark, Notice, Paragraph
from regreport.report.names import shortened
from regreport.report.page_one import concerns
from regreport.report.writer import Writer
from regreport.results.answer import Answer, Reservation
from regreport.results.checks import WITHOUT_ROWS, Doubt, NextStep

MOST_DOUBTS = 3
MOST_ACCEPTED = 2
LONGEST_REASON = 120
SIGNS = {"fine": "✔", "note": "–", "warning": "!", "serious": "✖"}

MOST_STEPS = 2


def line(status: str, text: str) -> Notice:
    return Notice(Mark(SIGNS[status], status), text)


def assessment(w: Writer) -> Iterator[Block]:
    judged, answer = w.reliability, w.results.leading_answer
    doubts = [line(doubt.level, _doubt_text(w, doubt)) for doubt in judged.doubts]
    yield Heading(w.say("summary.rely.title"))
    yield Paragraph("", lead=w.say(f"summary.rely.{judged.verdict}"))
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
    if judged.withheld_by:
        return
    yield from _reassurance(w, answer)
    for fact in filter(None, (_fit(w), _rows_lost(w), _no_cause(w, answer))):
        yield line("note", fact)


def _doubt_text(w: Writer, doubt: Doubt) -> str:
    if doubt.reservation is not None:
        return reservation_text(w, reservation_at(w, doubt.reservation))
    if doubt.finding:
        problem = concerns.problem(w, concerns.with_code(w, doubt.finding))
        return problem if doubt.reason == "finding" else w.say("summary.fragile.finding", problem=problem)
    answer = w.results.answer
    if doubt.reason == "fragile_rows" and answer and answer.overturning_retest:
        return w.say("summary.fragile.rows", rows=w.rows(answer.overturning_retest.rows_left_out))
    return w.say(f"summary.fragile.{doubt.reason.removeprefix('fragile_')}")


def reservation_at(w: Writer, place: int) -> Reservation:
    assert w.results.answer is not None
    return w.results.answer.reservations[place]


def limits_in_doubt(w: Writer) -> list[Reservation]:
    return [reservation_at(w, place) for place in w.reliability.limits_in_doubt]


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


def _reassurance(w: Writer, answer: Answer | None) -> Iterator[Notice]:
    if w.results.model.perfect:
        return
    good = "fine" if w.reliability.is_sound else "note"
    if answer and w.reliability.without_influential_rows:
        yield _without_influential_rows(w, answer, good)
    if w.reliability.checks_are_clear:
        yield line(good, w.say("summary.checks.clear"))


def _without_influential_rows(w: Writer, answer: Answer, good: str) -> Notice:
    retest = next(each for each in answer.retests if each.scenario == WITHOUT_ROWS)
    rows, sized = w.rows(retest.rows_left_out), amounts.of_difference(w, answer)
    amount = sized.written(retest.per_step.estimate, most_digits=amounts.MOST_HEADLINE_DIGITS)
    if answer.status != "clear":
        return line(good, w.say("summary.holds.unclear", rows=rows))
    if amount == sized.estimate():
        return line(good, w.say("summary.holds.same", amount=amount, rows=rows))
    status = good if w.reliability.without_influential_rows == "holds" else "note"
    return line(status, w.say("summary.holds.near", amount=amount, rows=rows))


def _fit(w: Writer) -> str:
    """R², where it means what a reader takes it to mean."""
    results = w.results
    fit, model = results.fit, results.model
    if model.perfect or not fit.df_model or not model.has_intercept or results.calibration:
        return ""
    reservations = results.answer.reservations if results.answer else []
    if any(reservation.kind == "r_squared_flattered" for reservation in reservations):
        key = "summary.fit.flattered" if round(fit.adj_r_squared, 2) > 0 else "summary.fit.all_flattery"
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
    told = [finding.statement.key for finding in concerns.standing(w) if finding.kind.counts_lost_rows]
    if rows.lost_to_comparison and not any(key.endswith(".comparison") for key in told):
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


def next_steps(w: Writer) -> Paragraph:
    texts = dict.fromkeys(_text(w, step) for step in w.reliability.next_steps)
    return Paragraph(" ".join(list(texts)[:MOST_STEPS]), lead=w.say("summary.next.lead"))


def _text(w: Writer, step: NextStep) -> str:
    key, answer = f"summary.next.{step.action}", w.results.answer
    if step.finding:
        return concerns.next_step(w, concerns.with_code(w, step.finding))
    if step.reservation is not None:
        return w.say(key, where=place_of(w, reservation_at(w, step.reservation)))
    match step.action:
        case "review_changes":
            return w.say("changes.review.next")
        case "explain_departure":
            return w.say("concerns.poor_coverage.next")
        case "failed":
            return w.say(key, count=sum(not criterion.passed for criterion in w.results.criteria))
        case "if_it_matters" if answer:
            farthest = max(answer.per_step.ci_low or 0, answer.per_step.ci_high or 0, key=abs)
            return w.say(key, amount=amounts.of_difference(w, answer).written(farthest))
    return w.say(key)
