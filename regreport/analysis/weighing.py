"""Weigh the findings by what they do to the goal.

The checks judge a fault by what it does to the answer. Where nobody asked about the answer's predictor, that
is too strict: a confounder harms no prediction, and one doubtful slope does not spoil a whole ranking.
"""

import re
from dataclasses import replace

from regreport.contrasts.answer import Question
from regreport.findings import LEVELS, Finding, Level
from regreport.results.checks import Verdict
from regreport.results.root import Results

_ANSWER = re.compile(r"\banswer\.")


def weighed(results: Results, lead: Question | None) -> Results:
    """A finding that is lowered still makes the stored answer fragile, if it withheld or overturned it."""
    if _is_asked_about(results, lead):
        return results
    was_picked = lead is not None and lead.candidates > 1
    findings = []
    for finding in results.findings:
        level = min(finding.level, _highest_level(finding, results, was_picked), key=LEVELS.index)
        if level != finding.level and not finding.accepted:
            finding = replace(finding, level=level, overturns=finding.overturns or finding.level == "serious")
        findings.append(finding)
    verdicts = {topic: _with_levels(verdict, findings) for topic, verdict in results.verdicts.items()}
    return replace(results, findings=findings, verdicts=verdicts)


def _is_asked_about(results: Results, lead: Question | None) -> bool:
    config = results.config
    if (
        config.model.focus
        or config.calibration
        or any(_ANSWER.search(each.require) for each in config.criteria)
    ):
        return True
    if lead and lead.chosen_by == "only_predictor":
        return results.goal == "effect"
    return lead is not None and lead.chosen_by != "strongest"


def _highest_level(finding: Finding, results: Results, was_picked: bool) -> Level:
    kind, goal = finding.kind, results.goal
    if goal == "forecast" and kind.spares_forecasts:
        return "note"
    if goal in ("predict", "forecast") and kind.spares_predictions:
        return "note"
    if goal == "predict" and (kind.undermines == "shape" or not was_picked):
        return "serious"
    return "warning" if kind.spares_predictions or finding.is_about_one_predictor else "serious"


def _with_levels(verdict: Verdict, findings: list[Finding]) -> Verdict:
    levels = [finding.level for finding in findings if finding.statement in verdict.statements]
    return replace(verdict, status=max(levels, key=LEVELS.index)) if levels else verdict
