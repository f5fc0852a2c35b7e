"""Weigh the findings by what they do to the goal.

The checks judge a fault by what it does to the answer. Where nobody asked about the answer's predictor, that
is too strict: a confounder harms no prediction, and one doubtful slope does not spoil a whole ranking.
"""

import re
from dataclasses import replace

from regreport import thresholds
from regreport.contrasts.answer import Question
from regreport.findings import LEVELS, Finding, Level, standing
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
    if goal == "predict" and was_picked and _adds_nothing_to_predictions(finding, results):
        return "note"
    if goal == "predict" and (kind.undermines == "shape" or not was_picked):
        return "serious"
    spares_ranking = kind.spares_predictions or kind.undermines == "shape" or finding.is_about_one_predictor
    return "warning" if spares_ranking else "serious"


def _adds_nothing_to_predictions(finding: Finding, results: Results) -> bool:
    """A fault that the test on unseen rows shows to be slight, or that another warning has told."""
    if finding.code == "non_normal":  # a mix of wide and narrow scatter has heavy tails
        is_told = any(each.code == "unequal_variance" for each in standing(results.findings, "warning"))
        return is_told or _ranges_hold(results)
    share = finding.statement.facts.get("share")
    is_slight = isinstance(share, float) and share < thresholds.NOTABLE_BEND and not finding.overturns
    return finding.code in ("curvature", "outlier") and is_slight and _ranges_hold(results)


def _ranges_hold(results: Results) -> bool:
    tried = results.validation
    if tried is None or tried.coverage is None or tried.covers_too_few:
        return False
    return tried.n >= thresholds.ROWS_TO_PROVE_RANGES


def _with_levels(verdict: Verdict, findings: list[Finding]) -> Verdict:
    levels = [finding.level for finding in findings if finding.statement in verdict.statements]
    return replace(verdict, status=max(levels, key=LEVELS.index)) if levels else verdict
