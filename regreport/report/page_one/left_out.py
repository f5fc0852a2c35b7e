"""The rows that were left out, and why."""

from regreport.report import phrases
from regreport.report.page_one import concerns
from regreport.report.writer import Writer

NOT_MEANT = ("total_row", "where")  # A total is no observation, and a filter says which rows were meant.
MOST_NAMED = 3


def rows_lost(w: Writer) -> str:
    """Empty if a warning has counted them."""
    rows = w.results.rows
    lost = [each for each in rows.dropped if each.reason not in NOT_MEANT]
    considered = rows.read - sum(each.count for each in rows.dropped if each.reason in NOT_MEANT)
    count = considered - rows.used
    facts = {"rows": w.rows(considered), "lost": w.so_many(count)}
    told = [finding.statement.key for finding in concerns.standing(w) if finding.kind.counts_lost_rows]
    if rows.lost_to_comparison and not any(key.endswith(".comparison") for key in told):
        return w.say("summary.left_out_to_compare", compared=w.so_many(rows.lost_to_comparison), **facts)
    if not count or told:
        return ""
    reasons = {each.reason for each in lost}
    names = tuple(dict.fromkeys(phrases.variable(w, each.column) for each in lost if each.column))
    key = f"summary.left_out.{reasons.pop() if len(reasons) == 1 else 'any'}"
    if not w.wording.can_say(key, {"count", *facts, *(["columns"] if names else [])}):
        key = "summary.left_out.any"
    return w.say(key, count=count, columns=w.wording.listing(names, MOST_NAMED), **facts)
