"""Decide, from the finished results, what page 1 can vouch for and what to do next."""

from collections.abc import Iterator

from regreport import thresholds
from regreport.findings import Finding, gravest_of_each_code, standing, undermining
from regreport.results.answer import Answer, Retest
from regreport.results.checks import (
    WITHOUT_ROWS,
    Action,
    Doubt,
    Judgement,
    NextStep,
    Reliability,
    Topic,
    Unknown,
)
from regreport.results.model import LOG_BASES
from regreport.results.root import Results

# A criterion on one of these asks for a result. One on any other statistic asks for a good model.
_RESULT_PATHS = (
    "answer",
    "effects",
    "contrasts",
    "coefficients",
    "predict",
    "forecast",
    "drivers",
    "what_if",
    "new_rows",
    "calibration.unknowns",
)
_OF_FAR_ROWS = ("influential_row", "outlier")


def judge_reliability(results: Results) -> Reliability:
    serious = gravest_of_each_code(standing(results.findings, "serious"))
    if serious:  # lesser findings are likely its symptoms
        return Reliability(
            verdict="no",
            is_sound=False,
            has_few_rows=_has_few_rows(results),
            withheld_by=serious[0].code,
            doubts=[Doubt("finding", "serious", each.code) for each in serious[1:]],
            departs_from_forecast=_departs_from_forecast(results),
            next_steps=[*_review(results), *_settling(serious)],
        )
    doubts, limits = list(_doubts(results)), _reservations(results.answer, "limit_in_doubt")
    steps = list(dict.fromkeys(_urgent_steps(results, doubts, limits)))
    return Reliability(
        verdict=_verdict(results, len(doubts) + len(limits)),
        is_sound=_is_sound(results),
        has_few_rows=_has_few_rows(results),
        doubts=doubts,
        limits_in_doubt=limits,
        checks_passed=_passed(results),
        checks_not_made=_topics(results, "not_assessed"),
        shows_cause=_shows_cause(results),
        unknown=_unknown(results),
        departs_from_forecast=_departs_from_forecast(results),
        next_steps=steps or [NextStep(_usual_action(results))],
    )


def _verdict(results: Results, doubts: int) -> Judgement:
    """The first that applies."""
    answer, findings, validation = results.leading_answer, results.findings, results.validation
    has_few_rows = _has_few_rows(results)
    rivals = {each.statement.key for each in undermining(findings, "cause")}
    applies: dict[Judgement, object] = {
        "nothing": not results.is_applied and answer is None and results.fit.df_model,
        "not_firmly": answer
        and answer.status == "fragile"
        and not (_is_only_bent(results, answer) or _resizing(results)),
        "untested": answer and results.is_untested(answer),
        "drifting": undermining(findings, "stability"),
        "exact": results.model.perfect,
        "with_caution": rivals == {"findings.omitted_column.removes"},
        "explained_otherwise": rivals,
        "no_better": results.is_applied and validation and validation.favours_benchmark,
        "not_yet": _fails_on_quality(results),
        "few_rows_and_doubts": has_few_rows and doubts,
        "roughly": has_few_rows,
        "rough_guide": _is_open_what_if(results) or (not doubts and _misses_widely(results)),
        "unclear": _is_open(results) and not _has_own_curve(results),
        "in_direction": _resizing(results),
        "misses_pattern": undermining(findings, "shape"),
        "with_reservations": doubts > 1,
        "with_one_reservation": doubts,
        "but_failed": results.status == "failed",
        "as_description": answer and answer.resizing_column,
        "narrowly": _holds_narrowly(results),
    }
    return next((verdict for verdict, holds in applies.items() if holds), "yes")


def _resizing(results: Results) -> Retest | None:
    """The analysis that gives another size, unless the conclusion itself is in doubt for another reason."""
    answer = results.leading_answer
    retest = answer.resizing_retest if answer and answer.status in ("clear", "fragile") else None
    overturning = {each.code for each in standing(results.findings, "warning", "note") if each.overturns}
    return retest if retest and overturning <= {retest.finding} - {"shared_trend"} else None


def _is_open_what_if(results: Results) -> bool:
    return _is_open(results) and results.answer is not None and results.answer.chosen_by == "what_if"


def _misses_widely(results: Results) -> bool:
    """Honest ranges are no reason to call a prediction good."""
    tried, response = results.validation, results.model.response
    if results.goal != "predict" or tried is None or response.event is not None:
        return False
    spread = next((each.spread for each in results.variables if each.name == response.inner), None)
    share = tried.mae / spread.mean if spread and spread.minimum > 0 else 0
    if response.transform in LOG_BASES:
        share = tried.mape or 0
    return share > thresholds.WIDE_MISS or tried.mae > thresholds.LITTLE_BETTER * tried.benchmark.mae


def _holds_narrowly(results: Results) -> bool:
    answer = results.leading_answer
    if results.goal != "effect" or answer is None or answer.status != "clear":
        return False
    return any(each.counts and each.flips and not each.is_with_unused_column for each in answer.retests)


def _has_own_curve(results: Results) -> bool:
    """Then the link is there, and only its straight line is unclear."""
    curves = (each.statement for each in undermining(results.findings, "shape"))
    return results.goal == "effect" and any(
        "bend" in each.facts or each.key.endswith("swings") for each in curves
    )


def _is_only_bent(results: Results, answer: Answer) -> bool:
    """A clear link that is fragile for its shape alone needs another model, not more evidence."""
    overturning = [each for each in standing(results.findings, "warning") if each.overturns]
    is_shape = bool(overturning) and all(each.kind.undermines == "shape" for each in overturning)
    return is_shape and answer.overturning_retest is None and not _has_few_rows(results)


def _shares_collapse(results: Results) -> bool:
    """A ranking splits R², so it is in doubt where most of R² is gone on unseen rows."""
    unseen = results.fit.predicted_r_squared or 0
    is_ranked = results.goal == "drivers" and not (_is_open(results) or results.rows_behind_ranking)
    return is_ranked and unseen <= thresholds.MOSTLY_GONE * results.fit.r_squared


def _has_few_rows(results: Results) -> bool:
    """What a yes/no response can show depends on the rows with its rarer outcome (Harrell 2015, 4.4)."""
    rarer = results.fit.n
    for each in results.variables if results.model.response.event is not None else ():
        if each.role == "response" and each.level_counts:
            rarer = min(each.level_counts.values())
        elif each.role == "response" and each.spread and (each.spread.minimum, each.spread.maximum) == (0, 1):
            rarer = round(results.fit.n * min(each.spread.mean, 1 - each.spread.mean))
    return min(results.fit.df_resid, rarer) < thresholds.FEW_RESIDUAL_DF


def _is_open(results: Results) -> bool:
    """Whether page 1 leads with nothing that is clear."""
    if results.goal == "drivers" and results.drivers:
        return all(driver.evidence != "clear" for driver in results.drivers)
    answer = results.leading_answer
    return answer is not None and answer.status == "unclear"


def _fails_on_quality(results: Results) -> bool:
    """A criterion can fail because the model is poor, or because a sound answer is unwelcome."""
    failed = (criterion for criterion in results.criteria if not criterion.passed)
    quantities = (each.quantity for criterion in failed for each in criterion.requirements if not each.passed)
    return any(each.kind == "statistic" and not each.name.startswith(_RESULT_PATHS) for each in quantities)


def _is_sound(results: Results) -> bool:
    answer = results.leading_answer
    if answer and answer.status == "fragile":
        return False
    if any(criterion.undermined_by or not criterion.passed for criterion in results.criteria):
        return False
    has_changed = _review(results) or undermining(results.findings, "stability")
    return not has_changed and not _departs_from_forecast(results)


def _departs_from_forecast(results: Results) -> bool:
    predicted = results.predicted_file
    is_shifted = bool(predicted and predicted.accuracy and predicted.accuracy.is_shifted)
    return is_shifted or bool(undermining(results.findings, "forecast"))


def _topics(results: Results, status: str) -> list[Topic]:
    """The checks are of the least-squares fit, which a forecast does not merely extend."""
    if results.goal == "forecast" or results.model.perfect:
        return []
    return [topic for topic, each in results.verdicts.items() if each.status == status and each.applies]


def _passed(results: Results) -> list[Topic]:
    """Declared clusters are allowed for without a test."""
    are_declared = bool(results.config.clusters)
    return [topic for topic in _topics(results, "fine") if not (are_declared and topic == "independence")]


def _shows_cause(results: Results) -> bool:
    answer = results.leading_answer
    is_clear = answer is not None and answer.status == "clear"
    return is_clear and results.experiment is not None and not undermining(results.findings, "cause")


def _unknown(results: Results) -> Unknown | None:
    answer = results.leading_answer
    if results.calibration or results.model.perfect:
        return None
    if results.goal == "forecast":
        return "future"
    if results.goal == "predict":
        return "why_rows_depart" if _departs_from_forecast(results) else "new_rows"
    if answer is None or results.config.model.randomized:
        return None
    if _has_own_curve(results):
        return "cause"
    if _is_open(results):
        return "cause" if _is_open_what_if(results) else None
    if results.goal == "effect" and answer.significant is False and answer.overturning_retest is None:
        return None
    return "cause"


def _warnings(results: Results) -> list[Finding]:
    return gravest_of_each_code(standing(results.findings, "warning"))


def _doubts(results: Results) -> Iterator[Doubt]:
    """What makes the answer fragile comes first. Nothing is told twice."""
    answer, warnings = results.leading_answer, _warnings(results)
    told_elsewhere = {"lead", "status"} if answer and answer.status != "clear" else {"lead"}
    of_lost_rows = [each for each in warnings if each.kind.counts_lost_rows]
    repeated = [*of_lost_rows[1:], *_repeating_far_rows(results, warnings)]
    untold = [each for each in warnings if each.kind.told_by not in told_elsewhere and each not in repeated]
    if answer and (retest := answer.overturning_retest):
        code = next((each.code for each in untold if each.code == retest.finding), None)
        yield Doubt("other_analysis", finding=code)
        untold = [each for each in untold if each.code != code]
    yield from (Doubt("finding", finding=each.code) for each in untold if each.overturns)
    for place in _reservations(answer, *_doubtful_reservations(results)):
        yield Doubt("reservation", reservation=place)
    yield from (Doubt("finding", finding=each.code) for each in untold if not each.overturns)
    resizing = _resizing(results)
    if resizing and all(each.code != resizing.finding for each in warnings):
        yield Doubt("weaker")
    if _may_bend(results) and not (warnings or resizing or (answer and answer.overturning_retest)):
        yield Doubt("may_bend")
    if results.is_applied and _ranges_fall_short(results):
        yield Doubt("narrow_ranges")


def _may_bend(results: Results) -> bool:
    """Too slight or unsure for a warning, but the answer's slope halves or doubles along it."""
    hints = (each for each in results.verdicts["linearity"].statements[:1] if "name" not in each.facts)
    is_shown = any("bend" in each.facts for each in hints)
    is_charted = results.goal == "effect" and not results.calibration
    return is_shown and is_charted and not _has_few_rows(results)


def _ranges_fall_short(results: Results) -> bool:
    tried = results.validation
    if tried is None or tried.coverage is None:
        return False
    return tried.covers_too_few or tried.coverage < results.model.confidence - thresholds.FAR_SHORT


def _repeating_far_rows(results: Results, warnings: list[Finding]) -> list[Finding]:
    """An outlier, where another doubt is about the rows that pull on the result."""
    answer = results.leading_answer
    retest = answer.overturning_retest if answer else None
    if retest and retest.scenario == WITHOUT_ROWS:
        symptoms = (*_OF_FAR_ROWS, "non_normal")
        return [each for each in warnings if each.code in symptoms and each.code != retest.finding]
    return [each for each in warnings if each.code in _OF_FAR_ROWS][1:]


def _doubtful_reservations(results: Results) -> Iterator[str]:
    if not (results.answer and results.answer.chosen_by == "what_if"):  # which adds up each row's own change
        yield "reverses"
    if results.goal != "drivers":  # a ranking says so itself
        yield "varies"
    if results.goal == "effect":
        yield "model_may_be_chance"
    if _shares_collapse(results):
        yield "r_squared_flattered"


def _reservations(answer: Answer | None, *kinds: str) -> list[int]:
    if answer is None:
        return []
    return [place for place, reservation in enumerate(answer.reservations) if reservation.kind in kinds]


def _review(results: Results) -> list[NextStep]:
    return [NextStep("review_changes")] if results.changes and results.changes.relaxations else []


def _settling(findings: list[Finding]) -> list[NextStep]:
    return [NextStep("settle_finding", finding.code) for finding in findings]


def _urgent_steps(results: Results, doubts: list[Doubt], limits: list[int]) -> Iterator[NextStep]:
    yield from _review(results)
    if departures := undermining(results.findings, "stability") or undermining(results.findings, "forecast"):
        yield from _settling(departures)
    elif _departs_from_forecast(results):
        yield NextStep("explain_departure")
    failures = sum(not criterion.passed for criterion in results.criteria)
    fails_by_departure = departures and results.fails_on_new_rows and failures == 1
    if results.status == "failed" and not fails_by_departure:
        yield NextStep("failed")
    yield from _settling([finding for finding in _warnings(results) if finding.kind.told_by == "lead"])
    if results.is_applied and results.validation and results.validation.favours_benchmark:
        yield NextStep("use_simple_guess")
    answer, steps = results.leading_answer, list(_steps_for(results, doubts))
    if answer and answer.status == "fragile":
        yield from steps[:1] or [NextStep("fragile")]
    doubted = [doubt.reservation for doubt in doubts]
    for place in [*limits, *(each for each in _reservations(answer, "reverses") if each in doubted)][:1]:
        yield NextStep("look_at", reservation=place)
    if answer and answer.status == "fragile":
        yield from steps[:2]
        return
    if steps:
        yield steps[0]
    elif _is_open(results):
        yield NextStep(_usual_action(results))


def _steps_for(results: Results, doubts: list[Doubt]) -> Iterator[NextStep]:
    retest = results.answer.overturning_retest if results.answer else None
    for doubt in doubts:
        if doubt.finding:
            yield NextStep("settle_finding", doubt.finding)
        elif doubt.reason == "other_analysis":
            yield NextStep("fragile_rows" if retest and retest.scenario == WITHOUT_ROWS else "fragile")
        elif doubt.reservation in _reservations(results.answer, "varies") and results.goal == "effect":
            yield NextStep("not_average", reservation=doubt.reservation)
        elif doubt.reason == "weaker":
            yield NextStep("quote_both")
        elif doubt.reason == "may_bend" and not _is_open(results):
            yield NextStep("average_only")
        elif doubt.reason == "narrow_ranges":
            yield NextStep("allow_more")


def _usual_action(results: Results) -> Action:
    answer, predicted = results.leading_answer, results.predicted_file
    if results.calibration:
        return "report_samples" if results.calibration.unknowns else "use_line"
    if results.goal == "forecast":
        return "use_forecast"
    if results.goal == "predict":
        has_new_outcomes = predicted and predicted.accuracy and not predicted.accuracy.is_of_fitted_rows
        if has_new_outcomes:
            return "keep_watching"
        return "start_from_predictions" if _misses_widely(results) else "use_predictions"
    if answer is None:
        return "more_rows" if results.fit.df_model else "use_range"
    if results.goal == "drivers":
        return "other_predictors" if _is_open(results) else "try_first"
    return _action_on(answer, results)


def _action_on(answer: Answer, results: Results) -> Action:
    if answer.chosen_by == "strongest" and answer.candidates > 1 and not results.is_untested(answer):
        return "ask_one" if answer.status == "unclear" else "confirm"
    if answer.resizing_column or answer.revealing_column:
        return "ask_which_came_first"
    if results.is_untested(answer):
        return "more_groups"
    if answer.status == "unclear":
        has_room = answer.per_step.ci_low or answer.per_step.ci_high
        if has_room and results.status != "passed":
            return "if_it_matters"
        return "proceed" if results.criteria else "more_rows"
    if _has_few_rows(results):
        return "few_rows"
    if results.criteria:
        return "proceed"
    return "fragile" if _holds_narrowly(results) and answer.chosen_by != "what_if" else "use_range"
