"""Another analysis that turns the answer round. It is the news, so it comes before the answer itself."""

import math
from dataclasses import dataclass, replace
from typing import Literal

from regreport.findings import Statement, standing
from regreport.report import amounts, phrases
from regreport.report.sections.sensitivity import analysis_phrase
from regreport.report.writer import Writer
from regreport.results.answer import Answer, Difference, Retest
from regreport.results.root import Results

ABOUT_THE_SAME = 0.1
Turn = Literal["reverses", "removes", "reveals"]


@dataclass(frozen=True)
class Reversal:
    retest: Retest
    kind: Turn | Literal["rows", "sharpens"]


def reversal_of(results: Results, answer: Answer) -> Reversal | None:
    """Other standard errors give the same estimate, and so are none."""
    retest = answer.overturning_retest or _with_omitted_column(results, answer)
    if retest is None or answer.status == "unreliable" or answer.parts:
        return None
    if retest.is_without_outlying_rows:
        return Reversal(retest, "rows")
    if (
        results.is_untested(answer)
        or retest.column is None
        or retest.ci_low is None
        or retest.ci_high is None
    ):
        return None
    kind = turn(answer, retest)
    is_same = math.isclose(retest.estimate, answer.estimate, rel_tol=ABOUT_THE_SAME)
    if kind == "reveals" and is_same:
        return Reversal(retest, "sharpens")
    return Reversal(retest, kind) if kind else None


def turn(before: Difference, after: Retest) -> Turn | None:
    """What becomes of the link."""
    if after.ci_low is None or after.ci_high is None or after.ci_low <= 0 <= after.ci_high:
        return "removes" if before.significant else None
    if not before.significant:
        return "reveals"
    return "reverses" if after.estimate * before.estimate < 0 else None


def leading_reversal(results: Results) -> Reversal | None:
    """The one that page 1 opens with. Under another goal it is one of the doubts."""
    if results.goal != "effect" or results.calibration or results.answer is None:
        return None
    return reversal_of(results, results.answer)


def _with_omitted_column(results: Results, answer: Answer) -> Retest | None:
    """Only if it turns the link round: any result or second measure of the response makes a link go."""
    if all(finding.code != "omitted_column" for finding in standing(results.findings, "warning")):
        return None
    retest = answer.unused_column
    if retest is None or retest.ci_low is None or retest.ci_high is None:
        return None
    return None if retest.ci_low <= 0 <= retest.ci_high else retest


def jump(w: Writer, answer: Answer, reversal: Reversal) -> Statement | None:
    """Of the one step that passes for a trend."""
    if reversal.retest.scenario != "with_step" or reversal.kind != "removes" or not phrases.period(w, answer):
        return None
    return next((each.statement for each in w.results.findings if each.code == "structural_break"), None)


def headline(w: Writer, answer: Answer, reversal: Reversal) -> str:
    if step := jump(w, answer, reversal):
        key = f"answer.reversal.jump.{step.key.rpartition('.')[2]}"
        return phrases.opening(w, w.say(key, outcome=phrases.outcome(w), when=w.when(step)))
    retest, link = reversal.retest, phrases.link(w, answer)
    if retest.overturns:
        facts = {"analysis": analysis_phrase(w, retest), "rows": w.rows(retest.rows_left_out)}
        text = w.say(f"answer.reversal.{reversal.kind}", link=link, **facts)
    else:  # only the reader knows whether an unused column belongs
        text = w.say("answer.reversal.by_column", link=link, column=phrases.variable(w, retest.column or ""))
    return phrases.opening(w, text)


def other_estimate(w: Writer, answer: Answer, retest: Retest, restated: str) -> str:
    """Rounded as the answer is. A slope is `restated` whole, since it means nothing without its step."""
    sized, size = amounts.of_difference(w, answer), retest.per_step
    facts = {
        "analysis": analysis_phrase(w, retest),
        "subject": phrases.subject(w, phrases.compared(w, answer)),
        "amount": sized.written(size.estimate, most_digits=amounts.MOST_HEADLINE_DIGITS),
    }
    direction = "higher" if size.estimate >= 0 else "lower"
    if facts["amount"] == sized.estimate() and size.estimate * answer.estimate > 0:
        direction = "same"
    elif answer.level is None:
        direction, facts["statement"] = "restated", restated
    estimate = w.say(f"answer.reversal.{direction}", **facts)
    if size.ci_low is None or size.ci_high is None:
        return w.say("answer.reversal.without_range", estimate=estimate)
    if size.ci_low <= 0 <= size.ci_high:
        return w.say("answer.reversal.unclear", estimate=estimate)
    low, high = replace(sized, size=size, shared_place=sized.place()).ends() or ("", "")
    return w.say("answer.reversal.with_range", estimate=estimate, low=low, high=high)
