"""Whether the lead can be relied on: the doubts, what held, what was allowed for, and what is not known."""

import math
import re
from collections.abc import Iterator
from dataclasses import replace

from regreport.features.drift import presentation as drift
from regreport.findings import Fact, RowNames
from regreport.report import amounts, phrases
from regreport.report.blocks import Block, Heading, Mark, Notice, Paragraph
from regreport.report.names import shortened
from regreport.report.page_one import concerns, evidence, others
from regreport.report.page_one.answer import is_borderline, lead
from regreport.report.page_one.left_out import rows_lost
from regreport.report.page_one.reversal import leading_reversal, turn
from regreport.report.sections.sensitivity import analysis_phrase
from regreport.report.writer import Writer, joined
from regreport.results.answer import Answer, Reservation, Retest
from regreport.results.checks import WITHOUT_ROWS, Doubt, NextStep, Scenario, Topic

MOST_DOUBTS = 3
MOST_ACCEPTED = 2
MOST_STEPS = 2
MOST_NAMED = 3
LONGEST_REASON = 120
LEAST_MOVE_TOLD = 0.1  # of an estimate under another analysis
LEAST_SHARE_GIVEN = 0.01  # as the words of `summary.fit.hardly` say
STEPS_WORDED_ELSEWHERE = {
    "ask_which_came_first": "concerns.omitted_column.next",
    "start_from_predictions": "summary.predicted.rough_next",
    "review_changes": "changes.review.next",
    "explain_departure": "concerns.poor_coverage.next",
}
SIGNS = {"fine": "✔", "note": "–", "inconclusive": "?", "warning": "!", "serious": "✖"}


def line(status: str, text: str, see: str = "") -> Notice:
    """`see` is the anchor of its evidence."""
    return Notice(Mark(SIGNS[status], status, f"#{see}" if see else ""), text)


def assessment(w: Writer) -> Iterator[Block]:
    judged = w.reliability
    yield Heading(w.say("summary.rely.title"))
    yield Paragraph("", lead=w.say(f"summary.rely.{_verdict(w)}"))
    doubts = [doubt for doubt in judged.doubts if not _is_in_lead(w, doubt)]
    yield from (
        line(doubt.level, _doubt_text(w, doubt), evidence.of_doubt(w, doubt))
        for doubt in doubts[:MOST_DOUBTS]
    )
    if judged.limits_in_doubt and not doubts:
        yield line("warning", w.say("summary.only_on_average"), "model")
    if len(doubts) > MOST_DOUBTS:
        yield line("warning", w.say("summary.more_findings", count=len(doubts) - MOST_DOUBTS), "trust")
    notes = [*_accepted(w), (_totals(w), "data")]
    if not judged.withheld_by:
        yield from _what_held(w)
        notes += [
            (_far_rows(w), "trust-influence"),
            (_pile(w), "trust-linearity"),
            ("" if _verdict(w) == "shape_only" else allowed_for(w), "chance"),
            (_fit(w), "explained"),
            (rows_lost(w), "data"),
        ]
    if not w.results.validation:  # which has put the whole model to the test
        notes.append((_checks(w, "not_made", judged.checks_not_made), "trust"))
    yield from (line("note", note, see) for note, see in notes if note)
    if unknown := _unknown(w):
        yield line("inconclusive", unknown, "limits")


def _verdict(w: Writer) -> str:
    """The key of its words, which follow the lead where that has told what is wrong."""
    verdict = w.reliability.verdict
    if verdict in ("not_firmly", "unclear") and w.results.rows_behind_ranking:
        return "decided_by_rows"
    if verdict in ("not_firmly", "explained_otherwise") and (turned := leading_reversal(w.results)):
        if turned.kind == "sharpens":
            return "paired" if turned.retest.scenario == "within_groups" else verdict
        return "decided_by_rows" if turned.kind == "rows" else "reversed"
    if verdict == "unclear" and w.results.goal == "drivers" and w.results.fit.f_significant:
        return "unclear_which"
    if verdict == "misses_pattern" and _gives_no_slope(w):
        return "shape_only"
    return verdict


def _gives_no_slope(w: Writer) -> bool:
    answer = w.results.answer
    if w.results.goal != "effect" or answer is None or answer.chosen_by == "what_if":
        return False
    return answer.status != "clear" and concerns.goes_both_ways(w, answer.variable)


def _is_in_lead(w: Writer, doubt: Doubt) -> bool:
    if w.reliability.withheld_by:
        return False
    if doubt.reason == "finding" and doubt.finding in [each.code for each in drift.told(w.results)]:
        return True
    if w.results.rows_behind_ranking and doubt.reason == "other_analysis":
        retest = w.results.answer and w.results.answer.overturning_retest
        return bool(retest and retest.is_without_outlying_rows)
    if doubt.finding == "curvature" and (answer := w.results.answer) and answer.chosen_by != "what_if":
        bend = concerns.bend_in(w, answer.variable)
        return w.results.goal == "effect" and bool(bend) and bend in lead(w).headline
    if doubt.reason == "weaker":
        return w.results.goal == "effect" and w.reliability.verdict == "in_direction"
    turned = leading_reversal(w.results)
    if turned is None:
        return False
    if turned.retest.overturns:
        return doubt.reason == "other_analysis"
    return doubt.finding == turned.retest.finding


def _accepted(w: Writer) -> Iterator[tuple[str, str]]:
    for finding in concerns.accepted(w)[:MOST_ACCEPTED]:
        reason = shortened(finding.accepted or "", LONGEST_REASON).removesuffix(".")
        text = w.say("summary.rely.accepted", problem=concerns.problem(w, finding), reason=reason)
        yield text, evidence.of_finding(w, finding)


def _totals(w: Writer) -> str:
    totals = sum(each.count for each in w.results.rows.dropped if each.reason == "total_row")
    return w.say("summary.totals_left_out", count=totals) if totals else ""


def _doubt_text(w: Writer, doubt: Doubt) -> str:
    answer, validation = w.results.answer, w.results.validation
    if doubt.reservation is not None:
        return reservation_text(w, reservation_at(w, doubt.reservation))
    if doubt.reason == "narrow_ranges" and validation:
        key = f"summary.narrow_ranges.{_tested_on(w) if validation.covers_too_few else 'by_chance'}"
        return w.say(key, coverage=round(validation.coverage or 0, 2))
    if doubt.reason == "may_bend" and answer:
        bend = concerns.bend(w, w.results.verdicts["linearity"].statements[0])
        return w.say("summary.may_bend", name=phrases.variable(w, answer.variable), bend=bend)
    if doubt.reason == "weaker" and answer and (resizing := answer.resizing_retest):
        return w.say("summary.weaker", **_both_numbers(w, answer, resizing))
    problem = concerns.problem(w, concerns.with_code(w, doubt.finding)) if doubt.finding else ""
    if doubt.reason == "other_analysis" and answer and (retest := answer.overturning_retest):
        if retest.scenario == WITHOUT_ROWS and not problem:
            deciding = w.say(
                "summary.fragile.rows", count=retest.rows_left_out, rows=w.rows(retest.rows_left_out)
            )
            problem = phrases.opening(w, deciding)
        facts = _both_numbers(w, answer, retest)
        before, after = str(facts["before"]), str(facts["after"])
        has_both_numbers = before != after and before in problem and after in problem
        return problem if has_both_numbers else joined(problem, _overturned(w, answer, retest))
    return problem


def _overturned(w: Writer, answer: Answer, retest: Retest) -> str:
    """With both estimates, or both intervals where only those differ."""
    facts = _both_numbers(w, answer, retest)
    # One of several predictors is held to a stricter limit than its interval shows.
    by_p_value = "removes" if (retest.p_value or 0) > (answer.p_value or 0) else "reveals"
    facts["outcome"] = w.say(f"summary.fragile.{turn(answer, retest) or by_p_value}")
    if facts["after"] == facts["before"]:
        sized = amounts.of_difference(w, answer)
        ends = (replace(sized, size=each.per_step).ends(signed=True) for each in (retest, answer))
        after, before = (amounts.range_of(w, each) for each in ends)
        if retest.estimate == answer.estimate:
            facts["analysis"] = w.say("summary.fragile.cautious")
        return w.say("summary.fragile.range", **facts | {"after": after, "before": before})
    return w.say("summary.fragile.estimate", **facts)


def _both_numbers(w: Writer, answer: Answer, retest: Retest) -> dict[str, Fact]:
    """As sizes, like the headline's, unless they point different ways or a table gives the answer."""
    sized, estimates = amounts.of_difference(w, answer), (answer.per_step.estimate, retest.per_step.estimate)
    is_signed = estimates[0] * estimates[1] < 0 or w.results.goal == "drivers" or not answer.significant
    before, after = (sized.written(each, is_signed, amounts.MOST_HEADLINE_DIGITS) for each in estimates)
    is_in_headline = w.results.goal != "drivers" and answer.chosen_by != "what_if"
    key = "summary.difference.plain" if is_in_headline else "summary.difference.named"
    difference = w.say(key, variable=phrases.variable(w, answer.variable))
    return {
        "analysis": analysis_phrase(w, retest),
        "difference": difference,
        "before": before,
        "after": after,
    }


def reservation_at(w: Writer, place: int) -> Reservation:
    assert w.results.answer is not None
    return w.results.answer.reservations[place]


def limits_in_doubt(w: Writer) -> list[Reservation]:
    return [reservation_at(w, place) for place in w.reliability.limits_in_doubt]


def reservation_text(w: Writer, reservation: Reservation) -> str:
    answer = w.results.answer
    if reservation.kind == "r_squared_flattered":
        return joined(_fit_on_unseen_rows(w), w.say("summary.fit.shares_overstated"))
    if reservation.variable is None:
        return w.say(f"summary.reservation.{reservation.kind}")
    variable = phrases.variable(w, reservation.variable)
    if reservation.kind == "varies":
        is_curve = answer is not None and reservation.variable == answer.variable
        said = w.say(f"summary.reservation.{'curve' if is_curve else 'varies'}", variable=variable)
        return joined(said, others.by_group(w, answer, reservation.variable) if answer else "")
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


def _what_held(w: Writer) -> Iterator[Notice]:
    """Nothing is ticked beside a result that does not stand. Doubts take the room of what held."""
    judged, answer = w.reliability, w.results.leading_answer
    column = answer and (answer.resizing_column or (w.results.goal == "effect" and answer.revealing_column))
    if judged.verdict in ("not_firmly", "explained_otherwise", "with_caution", "no_better"):
        return
    if answer and column:
        yield line("note", _beside_column(w, answer, column), "survival")
    if judged.verdict == "untested":
        return
    if judged.verdict == "rough_guide" and w.results.validation and w.results.goal == "predict":
        yield line("warning", w.say("summary.predicted.rough"), "validation")
    good = "fine" if judged.is_sound or judged.verdict == "but_failed" else "note"
    if judged.shows_cause and answer:
        yield line(good, w.say("summary.by_lot"), "experiment")
    has_doubts = judged.doubts or judged.limits_in_doubt
    if answer and not (has_doubts or column):
        yield from _other_analyses(w, answer, good)
    yield from _tried_on_unseen_rows(w, good)
    topics = judged.checks_passed
    if all(each.kind == "category" or w.names.has_two_values(each.name) for each in w.names.predictors):
        topics = [topic for topic in topics if topic != "linearity"]
    if _errors_that_decide(w) or w.results.model.covariance_reason == "uneven_spread":
        topics = [topic for topic in topics if topic != "equal_variance"]
    if not has_doubts and (passed := _checks(w, "passed", topics)):
        yield line(good, passed, "trust")


def _beside_column(w: Writer, answer: Answer, retest: Retest) -> str:
    """An unused column overturns nothing, whatever it does to the link."""
    if answer.revealing_column and retest.flips:
        return _overturned(w, answer, retest)
    column = phrases.variable(w, retest.column or "")
    return w.say("summary.holds.resized", column=column, **_both_numbers(w, answer, retest))


def _other_analyses(w: Writer, answer: Answer, good: str) -> Iterator[Notice]:
    agreeing = sum(not retest.flips for retest in answer.retests)
    differing = sum(retest.counts and retest.flips for retest in answer.retests)
    made, is_ranking = agreeing + differing, w.results.goal == "drivers"
    if made and answer.status == "unclear" and not (is_ranking or _errors_that_decide(w)):
        yield line("note", w.say(f"summary.open.{'narrowly' if differing else 'always'}"), "survival")
    if not made or answer.status != "clear":
        return
    variable = phrases.variable(w, answer.variable)
    subject = w.say(f"summary.holds.{'link' if is_ranking else 'conclusion'}", variable=variable)
    form = phrases.portion(agreeing, made)
    held = w.say(f"summary.holds.{form}", subject=subject, count=made, agreeing=agreeing, rest=differing)
    most = answer.differs_most
    if most and not (is_ranking or answer.chosen_by == "what_if" or _is_close(most, answer)):
        facts = _both_numbers(w, answer, most)
        if facts["after"] != facts["before"]:
            held = joined(held, w.say("summary.holds.farthest", **facts))
    yield line("note" if differing else good, held, "survival")


def _is_close(retest: Retest, answer: Answer) -> bool:
    return math.isclose(retest.estimate, answer.estimate, rel_tol=LEAST_MOVE_TOLD)


def _tried_on_unseen_rows(w: Writer, good: str) -> Iterator[Notice]:
    validation = w.results.validation
    falls_short = any(doubt.reason == "narrow_ranges" for doubt in w.reliability.doubts)
    if w.results.is_applied and validation and validation.coverage is not None and not falls_short:
        key = f"summary.holds.{_tested_on(w)}.{'every' if validation.coverage == 1 else 'some'}"
        yield line(good, w.say(key, coverage=round(validation.coverage, 2)), "validation")


def _tested_on(w: Writer) -> str:
    is_series = w.results.validation is not None and w.results.validation.method == "rolling_origin"
    return "past_forecasts" if is_series else "unseen_rows"


def _checks(w: Writer, outcome: str, topics: list[Topic]) -> str:
    """Those that page 1 has plain words for. With few rows, its verdict has said that they tell little."""
    keys = (f"summary.checks.{outcome}.topics.{topic}" for topic in topics)
    names = tuple(w.say(key) for key in keys if w.wording.has(key))
    if not names or w.reliability.verdict in ("roughly", "few_rows_and_doubts"):
        return ""
    return w.say(f"summary.checks.{outcome}.text", names=names, count=len(names))


def _far_rows(w: Writer) -> str:
    """A reader sees them on the chart, and would wonder."""
    answer, verdict = w.results.leading_answer, w.results.verdicts["influence"]
    is_charted = w.results.goal == "effect" and answer and answer.chosen_by != "what_if"
    is_told = verdict.status == "note" and is_charted and w.reliability.verdict == "yes"
    return w.say("summary.far_rows") if is_told else ""


def _pile(w: Writer) -> str:
    """Too slight for a warning, but the chart shows it."""
    piles = (each for each in w.results.findings if each.statement.key == "findings.bounded_response.slight")
    is_charted = w.results.goal == "effect" and not (w.reliability.doubts or w.results.calibration)
    return next((concerns.problem(w, each) for each in piles if is_charted), "")


def allowed_for(w: Writer) -> str:
    """The groups, the time or the scatter that the margins of error allow for."""
    config, model = w.results.config, w.results.model
    facts = model.covariance_facts

    def named(*columns: Fact) -> tuple[str, ...]:
        return tuple(phrases.variable(w, str(column)) for column in columns)

    if w.results.goal in ("forecast", "predict") or model.perfect:
        return ""
    adoption = w.results.leading_answer and w.results.adoption_behind(w.results.leading_answer)
    if adoption and not adoption.is_by_region:
        return w.say("summary.allowed.groups", column=named(*adoption.cluster), count=adoption.clusters)
    if "east" in facts:
        return w.say("summary.allowed.regions", columns=named(facts["east"], facts["north"]))
    if len(config.model.clusters) > 1:
        first, second = named(*config.model.clusters)
        return w.say("summary.allowed.two_ways", first=first, second=second)
    if "cluster" in facts:
        return w.say("summary.allowed.groups", column=named(facts["cluster"]), count=facts["clusters"])
    if "order_by" in facts or model.lags:
        return w.say("summary.allowed.time", column=named(_time(w)))
    is_charted = w.results.goal == "effect" and model.response.event is None and not w.results.what_if
    is_seen = model.covariance_reason == "uneven_spread" and is_charted and w.reliability.verdict == "yes"
    return _errors_that_decide(w) or (w.say("summary.allowed.scatter") if is_seen else "")


def _errors_that_decide(w: Writer) -> str:
    answer, reason = w.results.leading_answer, w.results.model.covariance_reason
    return w.say(f"summary.allowed.{reason}") if answer and is_borderline(w, answer) else ""


def _time(w: Writer) -> str:
    return str(w.results.model.covariance_facts.get("order_by") or w.results.config.data.order_by or "")


def _unknown(w: Writer) -> str:
    unknown, answer = w.reliability.unknown, w.results.leading_answer
    if unknown != "cause" or answer is None:
        return w.say(f"summary.unknown.{unknown}") if unknown else ""
    if drift.told(w.results):  # which leads
        return w.say("summary.unknown.why_rows_depart")
    form = "link"
    if w.results.goal == "drivers":
        form = "drivers"
    elif answer.chosen_by == "what_if" and answer.status == "unclear":
        form = "open"
    elif phrases.trend_period(w, answer) or (answer.variable == _time(w) and answer.level is None):
        form = "trend"
    elif (
        answer.kind == "difference_in_differences"
        or w.results.event_study
        or w.results.adoption_behind(answer)
    ):
        form = "change"
    elif answer.kind == "level":
        form = "groups"
    elif answer.significant is False and not concerns.bend_in(w, answer.variable):
        form = "open"
    return w.say(f"summary.unknown.cause.{form}")


def _fit(w: Writer) -> str:
    """R², where it means what a reader takes it to mean, and the lead has no better measure."""
    results = w.results
    fit, model = results.fit, results.model
    if model.perfect or not fit.df_model or not model.has_intercept or results.is_applied:
        return ""
    is_of_what_if = results.answer and results.answer.chosen_by == "what_if"
    if results.experiment or is_of_what_if or w.reliability.verdict == "not_firmly":  # it is beside the point
        return ""
    if results.rows_behind_ranking:  # which decide it too
        return ""
    is_open = results.answer is not None and results.answer.status == "unclear"
    kinds = {each.kind for each in results.answer.reservations} if results.answer else set()
    if "r_squared_flattered" in kinds:
        return _fit_on_unseen_rows(w) if _has_use_for_unseen_fit(w) else ""
    if "model_may_be_chance" in kinds or (is_open and fit.r_squared >= LEAST_SHARE_GIVEN):
        return ""  # a high share would seem to deny it
    if model.response.event is not None or results.goal == "drivers":
        return ""
    if fit.r_squared == 1:
        return w.say("summary.fit.nearly_all", r_squared=fit.r_squared)
    if fit.r_squared < LEAST_SHARE_GIVEN:
        return w.say("summary.fit.hardly", response=phrases.outcome(w))
    key = "summary.fit.together" if len(w.names.predictors) > 1 or results.absorbed else "summary.fit.centred"
    return w.say(key, r_squared=fit.r_squared, response=phrases.outcome(w))


def _has_use_for_unseen_fit(w: Writer) -> bool:
    """Not beside a clear estimate, which has its own range, nor where page 1 has said as much."""
    results = w.results
    if results.goal != "drivers":
        return results.answer is not None and results.answer.status != "clear"
    told = (
        reservation_at(w, each.reservation) for each in w.reliability.doubts if each.reservation is not None
    )
    return bool(results.fit.f_significant) and all(each.kind != "r_squared_flattered" for each in told)


def _fit_on_unseen_rows(w: Writer) -> str:
    unseen = round(w.results.fit.predicted_r_squared or 0, 2)
    key = "summary.fit.flattered" if unseen > 0 else "summary.fit.all_flattery"
    return w.say(key, r_squared=w.results.fit.r_squared, unseen=unseen)


def next_steps(w: Writer, after_failure: str) -> Paragraph:
    steps = w.reliability.next_steps
    texts = dict.fromkeys(after_failure if step.action == "failed" else _text(w, step) for step in steps)
    advice = joined(*list(texts)[:MOST_STEPS])
    return Paragraph(joined(advice, _numbering(w, advice)), lead=w.say("summary.next.lead"))


def _numbering(w: Writer, advice: str) -> str:
    """Or the reader would check the record after the one that is meant."""
    judged = w.reliability
    texts = [advice, *(_doubt_text(w, doubt) for doubt in judged.doubts[:MOST_DOUBTS] if doubt.finding)]
    facts = (fact for finding in concerns.standing(w) for fact in finding.statement.facts.values())
    names = [name for fact in facts if isinstance(fact, RowNames) for name in fact.names]
    if any(step.action == "fragile_rows" for step in judged.next_steps):
        names += _influential_rows(w)
    is_named = not set(names).isdisjoint(re.findall(r"\d+", joined(*texts)))
    has_header = "header_row" in w.results.provenance.reading
    return (
        w.say("summary.next.numbering") if is_named and has_header and not w.results.config.shows_ids else ""
    )


def _influential_rows(w: Writer) -> tuple[str, ...]:
    refits = (each for each in w.results.sensitivity if isinstance(each, Scenario))
    names = next((each.rows_left_out for each in refits if each.scenario == WITHOUT_ROWS), [])
    return tuple(dict.fromkeys(names))


def _text(w: Writer, step: NextStep) -> str:
    key, answer = STEPS_WORDED_ELSEWHERE.get(step.action, f"summary.next.{step.action}"), w.results.answer
    if step.finding:
        return _settling(w, step.finding)
    if step.reservation is not None:
        reservation = reservation_at(w, step.reservation)
        variable = phrases.variable(w, reservation.variable or "")
        return w.say(key, where=place_of(w, reservation), variable=variable)
    match step.action:
        case "keep_watching" | "proceed" if outside := _new_rows_outside(w):
            return _check_new_rows(w, outside)
        case "if_it_matters" if answer and answer.chosen_by == "what_if":
            return w.say("what_if.next.unclear")
        case "fragile_rows":
            return _check_rows(w)
        case "use_range" if answer and (ends := amounts.of_difference(w, answer).ends()):
            return _plan(w, answer, *ends)
        case "ask_which_came_first" if answer and answer.unused_column:
            column = phrases.variable(w, answer.unused_column.column or "")
            return w.say(key, column=column, outcome=phrases.outcome(w))
        case "use_simple_guess" if tried := w.results.validation:
            return w.say(key, guess=w.say(f"validation.guess.{tried.benchmark.name}"))
    return w.say(key)


def _settling(w: Writer, code: str) -> str:
    """A comparison within pairs has been made, and leads."""
    if code == "between_groups" and _verdict(w) == "paired":
        return w.say("summary.next.describe")
    return concerns.next_step(w, concerns.with_code(w, code))


def _plan(w: Writer, answer: Answer, low: str, high: str) -> str:
    """Only an effect can be planned on."""
    if phrases.trend_period(w, answer):
        return w.say("summary.next.follow_trend")
    if answer.chosen_by == "what_if":
        return w.say(
            f"what_if.next.{'link' if w.reliability.unknown == 'cause' else 'effect'}",
            variable=phrases.variable(w, answer.variable),
        )
    if w.reliability.unknown == "cause":
        return w.say("summary.next.describe")
    return w.say("summary.next.plan", low=low, high=high)


def _new_rows_outside(w: Writer) -> int:
    """Of their expected range, as page 1 has counted them."""
    file, added = w.results.predicted_file, w.results.new_rows
    if w.results.model.response.event is not None:
        return 0
    if file and file.accuracy and not file.accuracy.is_of_fitted_rows and file.accuracy.coverage is not None:
        return round(file.accuracy.n * (1 - file.accuracy.coverage))
    return (added.above or 0) + (added.below or 0) if added else 0


def _check_new_rows(w: Writer, outside: int) -> str:
    """Page 1 has not counted those among several added rows, so this does."""
    added, file = w.results.new_rows, w.results.predicted_file
    if added is None or added.n == 1 or (file and file.accuracy and not file.accuracy.is_of_fitted_rows):
        return w.say("summary.next.rows_outside", count=outside)
    by_chance = added.n * (1 - w.results.model.confidence)
    expected = f"{by_chance:,.0f}" if by_chance >= 1 else f"{by_chance:.1g}"
    return w.say("summary.next.added_outside", rows=w.rows(added.n), count=outside, expected=expected)


def _check_rows(w: Writer) -> str:
    """By their numbers, since page 1 is also report.md, which holds no id."""
    rows = _influential_rows(w)
    if w.results.config.shows_ids or not rows:
        return w.say("summary.next.fragile_rows")
    if len(rows) > MOST_NAMED:
        return w.say("summary.next.first_row", rows=rows[0])
    return w.say("summary.next.named_rows", count=len(rows), rows=rows)
