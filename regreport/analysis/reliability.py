"""Decide, from the finished results, how far they can be relied on and what to do next."""

from collections.abc import Iterator
from typing import Literal

from regreport import thresholds
from regreport.findings import Finding, gravest_of_each_code, standing, undermining
from regreport.results.answer import Answer
from regreport.results.checks import WITHOUT_ROWS, Action, Doubt, Judgement, NextStep, Reliability
from regreport.results.root import Results

# A criterion on one of these asks for a result. One on any other statistic asks for a good model.
_RESULT_PATHS = (
    "answer",
    "effects",
    "contrasts",
    "coefficients",
    "predict",
    "new_rows",
    "what_if",
    "calibration.unknowns",
)


def judge_reliability(results: Results) -> Reliability:
    fault = _withholding_finding(results)
    doubts, limits = _doubts(results, fault), _limits_in_doubt(results)
    doubt_count = len(doubts) + len(limits)
    return Reliability(
        verdict="no" if fault else _verdict(results, doubt_count),
        is_sound=_is_sound(results),
        withheld_by=fault.code if fault else None,
        doubts=doubts,
        limits_in_doubt=limits,
        checks_are_clear=not doubt_count and _checks_found_nothing(results),
        without_influential_rows=_without_influential_rows(results.leading_answer),
        departs_from_forecast=_departs_from_forecast(results),
        next_steps=list(dict.fromkeys(_urgent_steps(results))) or [NextStep(_usual_action(results))],
    )


def _serious(results: Results) -> list[Finding]:
    return gravest_of_each_code(standing(results.findings, "serious"))


def _alarms(results: Results) -> list[Finding]:
    return gravest_of_each_code(standing(results.findings, "serious", "warning"))


def _withholding_finding(results: Results) -> Finding | None:
    answer = results.leading_answer
    bearing = (each for each in _serious(results) if answer is None or each.code in answer.undermined_by)
    return next(bearing, None)


def _untold_findings(results: Results) -> list[Finding]:
    """Those that page 1 does not tell in another way."""
    answer, told = results.leading_answer, {"lead"}
    if answer and answer.status != "clear":
        told.add("status")
    return [each for each in _alarms(results) if each.level == "serious" or each.kind.told_by not in told]


def _is_relaxed(results: Results) -> bool:
    return bool(results.changes and results.changes.relaxations)


def _departs_from_forecast(results: Results) -> bool:
    predicted = results.predicted_file
    is_shifted = bool(predicted and predicted.accuracy and predicted.accuracy.is_shifted)
    return is_shifted or bool(undermining(results.findings, "forecast"))


def _is_sound(results: Results) -> bool:
    if results.answer and results.answer.status in ("fragile", "unreliable"):
        return False
    if any(criterion.undermined_by or not criterion.passed for criterion in results.criteria):
        return False
    if _is_relaxed(results) or undermining(results.findings, "stability"):
        return False
    return not _serious(results) and not _departs_from_forecast(results)


def _verdict(results: Results, doubts: int) -> Judgement:
    answer = results.leading_answer
    if _serious(results):
        return "in_part"
    if results.answer is None and results.fit.df_model:
        return "nothing"
    if answer and answer.status == "fragile":
        return "not_firmly"
    if undermining(results.findings, "stability"):
        return "drifting"
    return _verdict_without_fault(results, doubts)


def _verdict_without_fault(results: Results, doubts: int) -> Judgement:
    answer = results.leading_answer
    if results.model.perfect:
        return "exact"
    if _fails_on_quality(results):
        return "not_yet"
    if results.fit.df_resid < thresholds.FEW_RESIDUAL_DF:
        return "few_rows_and_doubts" if doubts else "roughly"
    if answer and answer.status == "unclear":
        return "unclear"
    if undermining(results.findings, "shape"):
        return "misses_pattern"
    if doubts:
        return "with_one_reservation" if doubts == 1 else "with_reservations"
    return "but_failed" if results.status == "failed" else "yes"


def _fails_on_quality(results: Results) -> bool:
    """A criterion can fail because the model is poor, or because a sound answer is unwelcome."""
    failed = (criterion for criterion in results.criteria if not criterion.passed)
    quantities = (each.quantity for criterion in failed for each in criterion.requirements if not each.passed)
    return any(each.kind == "statistic" and not each.name.startswith(_RESULT_PATHS) for each in quantities)


def _checks_found_nothing(results: Results) -> bool:
    statuses = {verdict.status for verdict in results.verdicts.values()}
    could_check = "fine" in statuses and results.fit.df_resid >= thresholds.FEW_RESIDUAL_DF
    return could_check and all(finding.level == "note" for finding in results.findings)


def _without_influential_rows(answer: Answer | None) -> Literal["holds", "moves"] | None:
    if answer is None or answer.status == "fragile":
        return None
    retest = next((each for each in answer.retests if each.scenario == WITHOUT_ROWS), None)
    size = answer.per_step
    if retest is None or retest.flips or size.ci_low is None or size.ci_high is None:
        return None
    tolerated = thresholds.STEADY_SHARE * (size.ci_high - size.ci_low)
    return "moves" if abs(retest.per_step.estimate - size.estimate) > tolerated else "holds"


def _doubts(results: Results, fault: Finding | None) -> list[Doubt]:
    answer = results.leading_answer
    findings = [finding for finding in _untold_findings(results) if finding is not fault]
    doubts = [Doubt("finding", "serious", each.code) for each in findings if each.level == "serious"]
    if fault:  # lesser findings are likely its symptoms
        return doubts
    if answer and answer.status == "fragile":
        doubts.append(_why_fragile(results, answer))
    places = _reservations(answer, "reverses", "varies", "model_may_be_chance")
    doubts += [Doubt("reservation", reservation=place) for place in places]
    told = {doubt.finding for doubt in doubts}
    return doubts + [Doubt("finding", finding=each.code) for each in findings if each.code not in told]


def _why_fragile(results: Results, answer: Answer) -> Doubt:
    if finding := next((each for each in _untold_findings(results) if each.overturns), None):
        return Doubt("fragile_finding", finding=finding.code)
    retest = answer.overturning_retest
    if retest and retest.scenario == WITHOUT_ROWS:
        return Doubt("fragile_rows")
    if retest and retest.estimate == answer.estimate and answer.significant:
        return Doubt("fragile_errors")
    return Doubt("fragile_method")


def _reservations(answer: Answer | None, *kinds: str) -> list[int]:
    if answer is None:
        return []
    return [place for place, reservation in enumerate(answer.reservations) if reservation.kind in kinds]


def _limits_in_doubt(results: Results) -> list[int]:
    if results.answer and results.answer.status == "unreliable":
        return []
    return _reservations(results.answer, "limit_in_doubt")


def _settling(findings: list[Finding]) -> list[NextStep]:
    return [NextStep("settle_finding", finding.code) for finding in findings]


def _urgent_steps(results: Results) -> Iterator[NextStep]:
    answer = results.leading_answer
    if _is_relaxed(results):
        yield NextStep("review_changes")
    if serious := _serious(results):
        yield from _settling(serious)
        return
    if drifts := undermining(results.findings, "stability"):
        yield from _settling(drifts)
    elif _departs_from_forecast(results):
        yield NextStep("explain_departure")
    if results.status == "failed":
        yield NextStep("failed")
    yield from _settling([finding for finding in _alarms(results) if finding.kind.told_by == "lead"])
    if answer and answer.status == "fragile":
        yield _step_for_fragile(_why_fragile(results, answer))
    for place in [*_limits_in_doubt(results), *_reservations(answer, "reverses")][:1]:
        yield NextStep("look_at", reservation=place)
    if answer and answer.status == "unclear":
        yield NextStep(_usual_action(results))
    yield from _settling(_untold_findings(results)[:1])


def _step_for_fragile(cause: Doubt) -> NextStep:
    if cause.finding:
        return NextStep("settle_finding", cause.finding)
    return NextStep("fragile_rows" if cause.reason == "fragile_rows" else "fragile")


def _usual_action(results: Results) -> Action:
    answer = results.leading_answer
    if results.calibration:
        return "report_samples" if results.calibration.unknowns else "use_line"
    if answer is None:
        if results.is_applied:
            return "keep_watching"
        return "more_rows" if results.fit.df_model else "use_range"
    if answer.chosen_by == "strongest" and answer.candidates > 1:
        return "ask_one" if answer.status == "unclear" else "confirm"
    if answer.status == "unclear":
        has_room = answer.per_step.ci_low or answer.per_step.ci_high
        if has_room and results.status != "passed":
            return "if_it_matters"
        return "proceed" if results.criteria else "more_rows"
    if results.fit.df_resid < thresholds.FEW_RESIDUAL_DF:
        return "few_rows"
    return "proceed" if results.criteria else "use_range"
