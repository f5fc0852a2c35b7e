"""What the reader should do next."""

from collections.abc import Iterator

from regreport import thresholds
from regreport.document.blocks import Paragraph
from regreport.document.summary import amounts, changes, concerns
from regreport.document.summary.reliability import (
    limits_in_doubt,
    overturning_finding,
    overturning_retest,
    place_of,
    untold_findings,
)
from regreport.document.writer import Writer
from regreport.results.answer import Answer
from regreport.results.checks import WITHOUT_ROWS

MOST_STEPS = 2


def next_steps(w: Writer, answer: Answer | None) -> Paragraph:
    steps = list(dict.fromkeys(_urgent_steps(w, answer)))[:MOST_STEPS]
    return Paragraph(" ".join(steps or [_usual_step(w, answer)]), lead=w.say("summary.next.lead"))


def _urgent_steps(w: Writer, answer: Answer | None) -> Iterator[str]:
    if changes.relaxations(w):
        yield w.say("changes.review.next")
    if serious := concerns.serious(w):
        yield from (concerns.next_step(w, finding) for finding in serious)
        return
    if concerns.drifts(w):
        yield w.say("concerns.drift.next")
    elif concerns.departs_from_forecast(w):
        yield w.say("concerns.poor_coverage.next")
    if failed := [criterion for criterion in w.results.criteria if not criterion.passed]:
        yield w.say("summary.next.failed", count=len(failed))
    standing = concerns.standing(w)
    yield from (concerns.next_step(w, finding) for finding in standing if finding.kind.told_by == "lead")
    if answer and answer.status == "fragile":
        yield _step_for_fragile(w, answer)
    reversals = [each for each in answer.reservations if each.kind == "reverses"] if answer else []
    for reservation in [*limits_in_doubt(w), *reversals][:1]:
        yield w.say("summary.next.look_at", where=place_of(w, reservation))
    if answer and answer.status == "unclear":
        yield _usual_step(w, answer)
    yield from (concerns.next_step(w, finding) for finding in untold_findings(w, answer)[:1])


def _step_for_fragile(w: Writer, answer: Answer) -> str:
    if finding := overturning_finding(w, answer):
        return concerns.next_step(w, finding)
    retest = overturning_retest(answer)
    hangs_on_rows = retest and retest.scenario == WITHOUT_ROWS
    return w.say("summary.next.fragile_rows" if hangs_on_rows else "summary.next.fragile")


def _usual_step(w: Writer, answer: Answer | None) -> str:
    results = w.results
    if results.calibration:
        return w.say(
            "summary.next.report_samples" if results.calibration.unknowns else "summary.next.use_line"
        )
    if answer is None:
        if results.predicted_file and results.predicted_file.accuracy:
            return w.say("summary.next.keep_watching")
        return w.say("summary.next.more_rows" if results.fit.df_model else "summary.next.use_range")
    if answer.chosen_by == "strongest" and answer.candidates > 1:
        return w.say("summary.next.ask_one" if answer.status == "unclear" else "summary.next.confirm")
    if answer.status == "unclear":
        farthest = max(answer.per_step.ci_low or 0, answer.per_step.ci_high or 0, key=abs)
        if not farthest or results.status == "passed":
            return w.say("summary.next.proceed" if results.criteria else "summary.next.more_rows")
        return w.say("summary.next.if_it_matters", amount=amounts.of_difference(w, answer).written(farthest))
    if results.fit.df_resid < thresholds.FEW_RESIDUAL_DF:
        return w.say("summary.next.few_rows")
    return w.say("summary.next.proceed" if results.criteria else "summary.next.use_range")
