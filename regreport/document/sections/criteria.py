"""The criteria and their verdict, as the summary, the audit record and the pull request show them."""

import re
from collections.abc import Iterable
from dataclasses import replace

from regreport.document import effects, numbers
from regreport.document.blocks import Cell, Mark, Notice, Table
from regreport.document.writer import TextWriter, Writer, joined
from regreport.results.conclusions import CriterionResult, Effect

MOST_SCOPES = 3
LOOKUP = re.compile(r'^(\w+)\("[^"]*"\)$')


def verdict(w: Writer) -> Notice | None:
    criteria = w.results.criteria
    if not criteria:
        return None
    failed = sum(not criterion.passed for criterion in criteria)
    form = "all_met" if not failed else "none_met" if failed == len(criteria) else "some_failed"
    count = failed if form == "some_failed" else len(criteria)
    return Notice(outcome(w, not failed), w.say(f"summary.criteria.{form}", count=count, total=len(criteria)))


def outcome(w: TextWriter, passed: bool) -> Mark:
    return (
        Mark(w.say("common.status.passed"), "fine")
        if passed
        else Mark(w.say("common.status.failed"), "serious")
    )


def criteria_table(w: Writer, most: int | None = None, caption: str = "") -> Table:
    everything, shown = w.results.criteria, _shown(w, most)
    is_cut = len(shown) < len(everything)
    has_sources = any(criterion.source for criterion in shown)
    rows: Iterable[list[Cell]] = (
        [c.name, c.require, _values(w, c), outcome(w, c.passed), *([c.source or ""] if has_sources else [])]
        for c in shown
    )
    columns = (
        "criterion requirement value result source" if has_sources else "criterion requirement value result"
    )
    note = w.say("summary.criteria.more", count=len(everything) - len(shown)) if is_cut else ""
    scopes = dict.fromkeys(_scope(w, criterion) for criterion in shown[:MOST_SCOPES])
    return replace(w.table(caption, columns, rows, *scopes, note), stacks=True)


def effects_told(w: Writer, most: int) -> list[Effect]:
    """Those that the table's note gives, so that the page need not repeat them."""
    return [
        effect
        for criterion in _shown(w, most)[:MOST_SCOPES]
        for effect in w.results.judged_at_means(criterion)[1:]
    ]


def _shown(w: Writer, most: int | None) -> list[CriterionResult]:
    """If not all fit, those that failed come first."""
    everything = w.results.criteria
    if most is None or len(everything) <= most:
        return everything
    return sorted(everything, key=lambda criterion: criterion.passed)[:most]


def _scope(w: Writer, criterion: CriterionResult) -> str:
    if not (judged := w.results.judged_at_means(criterion)):
        return ""
    scope = w.say("summary.criteria.scope", name=criterion.name, point=w.names.point(judged[0].at))
    others = tuple(effects.difference_at(w, effect) for effect in judged[1:])
    return joined(scope, w.say("summary.criteria.elsewhere", results=others) if others else "")


def _values(w: Writer, criterion: CriterionResult) -> str:
    def written(name: str, value: float | None) -> str:
        if value is None:
            return w.say("common.undefined")
        if "p_value" in name:
            return w.p(value)
        if name == "cv_rmse":
            return f"{w.share(value)} ({numbers.percent(value, w.wording.limits(value))})"
        is_percent = (
            name in criterion.effects and w.results.effects[criterion.effects[name]].scale == "percent"
        )
        return w.share(value) + "%" * (is_percent or name.endswith("percent_error"))

    values = [written(name, value) for name, value in criterion.values.items()]
    if len(values) == 1:
        return values[0]
    short = [LOOKUP.sub(r"\1", name) for name in criterion.values]  # ci_low for ci_low("x"), if that is clear
    names = short if len(set(short)) == len(short) else criterion.values
    return "; ".join(f"{name}:\xa0{value}" for name, value in zip(names, values, strict=True))
