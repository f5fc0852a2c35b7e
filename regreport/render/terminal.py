"""The few lines that a run prints."""

from regreport.document import effects
from regreport.document.blocks import cell_text
from regreport.document.sections import changes, criteria, groups
from regreport.document.sections.summary import rows_sentence
from regreport.document.wording import Wording
from regreport.document.writer import TextWriter, Writer
from regreport.results import Results
from regreport.results.record import GroupIndex


def terminal_summary(results: Results, wording: Wording) -> str:
    w = Writer(results, wording)
    key = "summary.terminal.centred" if results.model.has_intercept else "summary.terminal.uncentred"
    lines = [effects.equation(w), f"{w.say(key, r_squared=results.fit.r_squared)} {rows_sentence(w)}"]
    for notice in map(w.notice, results.findings):
        lines.append(f"{notice.mark.text}: {notice.text}")
        if notice.suggestion:
            lines.append(f"  {w.say('common.try')} {notice.suggestion}")
    if results.changes:
        lines.append(" ".join(changes.overview(w, results.changes, w.names.term)))
    if verdict := criteria.verdict(w):
        lines.append(f"{verdict.mark.text}: {verdict.text}")
        for name, requirement, value, result, *_ in criteria.criteria_table(w).rows:
            lines.append(f"  {cell_text(result)}: {name} ({requirement}): {value}")
    return _printable(lines)


def terminal_index(index: GroupIndex, wording: Wording) -> str:
    w, lines = TextWriter(wording), []
    for group in index.groups:
        fit = [] if group.r_squared is None else [f"R² = {w.share(group.r_squared)}"]
        verdict = [] if group.status == "no_criteria" else [cell_text(groups.status(w, group))]
        details = [
            *verdict,
            *group.failed_criteria,
            *fit,
            *map(w.finding_name, group.warnings),
            group.refusal,
        ]
        lines.append(f"{group.group}: {'; '.join(filter(None, details))}")
    return _printable([*lines, groups.overview(w, index).text])


def _printable(lines: list[str]) -> str:
    return "\n".join("".join(c if c.isprintable() else " " for c in line) for line in lines)
