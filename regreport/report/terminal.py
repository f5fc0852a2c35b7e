"""The few lines that a run prints."""

from regreport.report import effects
from regreport.report.blocks import cell_text
from regreport.report.sections import changes, criteria
from regreport.report.sections.summary import rows_sentence
from regreport.report.wording import Wording
from regreport.report.writer import Writer
from regreport.results import Results


def terminal_summary(results: Results, wording: Wording) -> str:
    w = Writer(results, wording)
    key = "summary.terminal.centred" if results.model.has_intercept else "summary.terminal.uncentred"
    lines = [effects.equation(w), f"{w.say(key, r_squared=results.fit.r_squared)} {rows_sentence(w)}"]
    for notice in map(w.notice, results.findings):
        lines.append(f"{notice.mark.text}: {notice.text}")
        if notice.suggestion:
            lines.append(f"  {w.say('common.try')} {notice.suggestion}")
    if results.changes:
        lines.append(" ".join(changes.overview(w, results.changes)))
    if verdict := criteria.verdict(w):
        lines.append(f"{verdict.mark.text}: {verdict.text}")
        for name, requirement, value, *_, result in criteria.criteria_table(w).rows:
            lines.append(f"  {cell_text(result)}: {name} ({requirement}): {value}")
    return "\n".join("".join(c if c.isprintable() else " " for c in line) for line in lines)
