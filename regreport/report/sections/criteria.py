"""The criteria and their verdict, as the summary, the audit record and the pull request show them."""

import re
from collections.abc import Iterable
from dataclasses import replace

from regreport.report.blocks import Cell, Mark, Notice, Table
from regreport.report.writer import Voice, Writer
from regreport.results.conclusions import CriterionResult

LOOKUP = re.compile(r'^(\w+)\("[^"]*"\)$')


def verdict(w: Writer) -> Notice | None:
    criteria = w.results.criteria
    if not criteria:
        return None
    failed = sum(not criterion.passed for criterion in criteria)
    form = "all_met" if not failed else "none_met" if failed == len(criteria) else "some_failed"
    count = failed if form == "some_failed" else len(criteria)
    return Notice(outcome(w, not failed), w.say(f"summary.criteria.{form}", count=count, total=len(criteria)))


def outcome(v: Voice, passed: bool) -> Mark:
    return (
        Mark(v.say("common.status.passed"), "fine")
        if passed
        else Mark(v.say("common.status.failed"), "serious")
    )


def criteria_table(w: Writer, most: int | None = None, caption: str = "") -> Table:
    """If not all fit, those that failed come first."""
    everything = w.results.criteria
    is_cut = most is not None and len(everything) > most
    shown = sorted(everything, key=lambda criterion: criterion.passed)[:most] if is_cut else everything
    has_sources = any(criterion.source for criterion in shown)
    rows: Iterable[list[Cell]] = (
        [c.name, c.require, _values(w, c), outcome(w, c.passed), *([c.source or ""] if has_sources else [])]
        for c in shown
    )
    columns = (
        "criterion requirement value result source" if has_sources else "criterion requirement value result"
    )
    note = w.say("summary.criteria.more", count=len(everything) - len(shown)) if is_cut else ""
    return replace(w.table(caption, columns, rows, note), stacks=True)


def _values(w: Writer, criterion: CriterionResult) -> str:
    def written(name: str, value: float | None) -> str:
        if value is None:
            return w.say("common.undefined")
        if "p_value" in name:
            return w.p(value)
        return w.share(value)

    values = [written(name, value) for name, value in criterion.values.items()]
    if len(values) == 1:
        return values[0]
    short = [LOOKUP.sub(r"\1", name) for name in criterion.values]  # ci_low for ci_low("x"), if that is clear
    names = short if len(set(short)) == len(short) else criterion.values
    return "; ".join(f"{name}:\xa0{value}" for name, value in zip(names, values, strict=True))
