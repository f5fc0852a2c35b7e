"""Where the pages inside bear out a statement of page 1, as the name of a section or a heading's anchor."""

from regreport.findings import Finding, standing, undermining
from regreport.report.page_one.reversal import leading_reversal
from regreport.report.sections.data import is_about_data
from regreport.report.writer import Writer
from regreport.results.checks import Doubt

GOAL_SECTIONS = {"drivers": ["drivers"], "predict": ["predictions", "validation"], "forecast": ["forecast"]}


def of_lead(w: Writer) -> list[str]:
    """The best first, since a report may lack any of them."""
    results = w.results
    news = [*standing(results.findings, "serious"), *undermining(results.findings, "stability")]
    reversal = ["survival"] if leading_reversal(results) else []
    by_goal = GOAL_SECTIONS.get(results.goal, [])
    return [*(of_finding(w, each) for each in news), *reversal, "calibration", *by_goal, "model"]


def of_finding(w: Writer, finding: Finding) -> str:
    if finding.kind.undermines == "stability":
        return "changes"
    if is_about_data(finding):
        return "data"
    for topic, verdict in w.results.verdicts.items():
        if finding.statement in verdict.statements:
            return f"trust-{topic}"
    return "trust-other"


def of_doubt(w: Writer, doubt: Doubt) -> str:
    if doubt.reason in ("other_analysis", "weaker"):
        return "survival"
    if doubt.reason == "narrow_ranges":
        return "validation"
    if doubt.reason == "may_bend":
        return "trust-linearity"
    finding = next((each for each in w.results.findings if each.code == doubt.finding), None)
    return of_finding(w, finding) if finding else "model"
