"""The criteria with their code and values, for the audit record."""

import re
from dataclasses import replace

from regreport.document import numbers
from regreport.document.blocks import Cell, Mark, Table
from regreport.document.writer import TextWriter, Writer
from regreport.results.conclusions import CriterionResult
from regreport.results.model import LOG_BASES

LOOKUP = re.compile(r'^(\w+)\("[^"]*"\)$')
QUOTED = re.compile(r"""(["']).*?\1""")


def outcome(w: TextWriter, passed: bool) -> Mark:
    if passed:
        return Mark(w.say("common.status.passed"), "fine")
    return Mark(w.say("common.status.failed"), "serious")


def criteria_table(w: Writer, caption: str) -> Table:
    criteria = w.results.criteria
    has_sources = any(criterion.source for criterion in criteria)
    rows = []
    for criterion in criteria:
        cells: list[Cell] = [
            criterion.name,
            criterion.require,
            _values(w, criterion),
            w.say("common.status.pending") if criterion.is_pending else outcome(w, criterion.passed),
        ]
        if has_sources:
            cells.append(criterion.source or "")
        rows.append(cells)
    columns = "criterion requirement value result"
    if has_sources:
        columns += " source"
    return replace(w.table(caption, columns, rows), stacks=True)


def _values(w: Writer, criterion: CriterionResult) -> str:
    def written(name: str, value: float | None) -> str:
        if value is None:
            return w.say("common.undefined")
        if "p_value" in QUOTED.sub("", name):  # coef("shop_value") is none
            return w.p(value)
        if name == "cv_rmse":
            return f"{w.share(value)} ({numbers.percent(value, w.wording.limits(value))})"
        is_percent = name.startswith("effect") and w.results.model.response.transform in LOG_BASES
        if is_percent or name.endswith("percent_error"):
            return f"{w.share(value)}%"
        return w.share(value)

    values = [written(name, value) for name, value in criterion.values.items()]
    if len(values) == 1:
        return values[0]
    short = [LOOKUP.sub(r"\1", name) for name in criterion.values]  # ci_low for ci_low("x"), if that is clear
    names = short if len(set(short)) == len(short) else criterion.values
    return "; ".join(f"{name}:\xa0{value}" for name, value in zip(names, values, strict=True))
