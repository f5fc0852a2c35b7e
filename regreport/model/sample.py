"""Settle which rows are used, once, and account for every other one."""

from collections import Counter
from dataclasses import dataclass, replace

import numpy as np

from regreport.arrays import Booleans, Floats, Integers, Selection
from regreport.errors import Refusal, blame
from regreport.findings import DropReason
from regreport.formula.evaluate import Frame, numbers, truth
from regreport.formula.syntax import Node, names_in, spell
from regreport.model.exclusions import excluded_rows
from regreport.model.order import time_order
from regreport.model.plan import Plan
from regreport.model.values import (
    LARGEST,
    bind,
    is_missing,
    place,
    refuse_bad_cells,
    refuse_undefined,
    series_of,
)
from regreport.reading.arrow import as_written
from regreport.reading.table import Table


@dataclass(frozen=True, eq=False)
class Sample:
    """The rows of the fit, in time order if one is declared."""

    table: Table
    positions: Integers  # in the table
    frame: Frame
    weights: Floats | None
    weight_rule: Node | None  # gives the weight of a new row
    clusters: Integers | None
    order: Floats | None
    read: int
    dropped: dict[tuple[DropReason, str | None], int]  # by reason and column
    incomplete: Integers  # positions of the rows lost to missing values
    shows_ids: bool

    def __len__(self) -> int:
        return len(self.positions)

    def row_name(self, row: int) -> str:
        """Every result names a fitted row through here, so that its id stays private unless asked for."""
        position = int(self.positions[row])
        if self.shows_ids:
            return self.table.row_name(position)
        return str(self.table.row_numbers[position])

    def place(self, row: int) -> str:
        return place(self.table, int(self.positions[row]))

    def account(self) -> str:
        return _account(self.read, self.dropped)


class _Ledger:
    """Counts each row that leaves once, under the first reason to meet it."""

    def __init__(self, wanted: Booleans) -> None:
        self.wanted = wanted
        self.dropped: Counter[tuple[DropReason, str | None]] = Counter()

    def drop(self, rows: Booleans, reason: DropReason, column: str | None = None) -> None:
        if count := int(np.count_nonzero(rows & self.wanted)):
            self.dropped[reason, column] += count
            self.wanted = self.wanted & ~rows

    def selection(self) -> Selection:
        return slice(None) if self.wanted.all() else np.flatnonzero(self.wanted)  # a slice copies nothing


def settle(plan: Plan, table: Table) -> Sample:
    ledger = _Ledger(np.ones(len(table), dtype=bool))
    if table.total_rows:
        ledger.dropped["total_row", None] = table.total_rows
    ledger.drop(excluded_rows(plan, table), "excluded")
    if plan.where:
        with blame("data", "where"):
            _apply_condition(plan.where, plan, table, ledger)
    eligible = ledger.wanted
    _drop_incomplete(plan, table, ledger)
    incomplete = np.flatnonzero(eligible & ~ledger.wanted)
    read = len(table) + table.total_rows
    weights, weight_rule = None, None
    if plan.weights and ledger.wanted.any():
        with blame("model", "weights"):
            weights, weight_rule = _weights(plan.weights, plan, table, ledger)
    if not ledger.wanted.any():
        raise Refusal(f"{table.origin.name}: no row is left to fit. {_account(read, ledger.dropped)}")

    rows, order = ledger.selection(), None
    if plan.order_by:
        with blame("data", "order_by"):
            rows, order = time_order(table, plan.order_by, np.flatnonzero(ledger.wanted))
    return Sample(
        table,
        np.arange(len(table))[rows],
        _frame(plan, table, plan.needed, rows),
        None if weights is None else weights[rows],
        weight_rule,
        table.groupings[plan.cluster].codes[rows] if plan.cluster else None,
        order,
        read,
        dict(ledger.dropped),
        incomplete,
        plan.config.shows_ids,
    )


def _frame(plan: Plan, table: Table, names: list[str], rows: Selection) -> Frame:
    return {name: series_of(table.columns[name], rows, plan.variable(name).match_case) for name in names}


def _apply_condition(condition: Node, plan: Plan, table: Table, ledger: _Ledger) -> None:
    names = names_in(condition)
    written = {name: as_written(table.columns[name]) for name in names}
    frame = _frame(plan, replace(table, columns=written), names, slice(None))
    candidates = ledger.selection()  # an excluded row must not move center() and scale()
    condition = bind(condition, {name: series[candidates] for name, series in frame.items()})
    holds = np.broadcast_to(truth(condition, frame), len(table))
    ledger.drop(holds == 0, "where")
    for name in names:
        refuse_bad_cells(table, name, ledger.wanted & np.isnan(holds))
    for name in names:
        ledger.drop(np.isnan(holds) & is_missing(table.columns[name]), "where_undecided", name)
    if len(undefined := np.flatnonzero(np.isnan(holds) & ledger.wanted)):
        rows = {name: series[undefined] for name, series in frame.items()}
        refuse_undefined(condition, rows, lambda row: place(table, undefined[row]))


def _drop_incomplete(plan: Plan, table: Table, ledger: _Ledger) -> None:
    for name in plan.needed:
        refuse_bad_cells(table, name, ledger.wanted)
    for name in plan.needed:
        ledger.drop(is_missing(table.columns[name]), "missing", name)
    if plan.cluster:
        ledger.drop(is_missing(table.groupings[plan.cluster]), "missing", plan.cluster)


def _weights(expression: Node, plan: Plan, table: Table, ledger: _Ledger) -> tuple[Floats, Node]:
    positions = np.flatnonzero(ledger.wanted)
    names = names_in(expression)
    frame = _frame(plan, table, names, positions)
    rule = bind(expression, frame)
    refuse_undefined(rule, frame, lambda row: place(table, positions[row]))
    weights = np.ones(len(table))
    weights[positions] = numbers(rule, frame)
    if weights.min() < 0:
        position = int((weights < 0).argmax())
        raise Refusal(
            f"{place(table, position)}: the weight {spell(expression)} is negative ({weights[position]:g}). "
            "Correct the value or leave the row out with data.exclude."
        )
    if 0 < weights[positions].max() < 1 / LARGEST:
        raise Refusal(
            f"{spell(expression)} is below 1e-100 in every row, which is past the limit. Rescale it."
        )
    ledger.drop(weights == 0, "zero_weight", names[0] if names else None)
    return weights, rule


_REASONS = {
    "total_row": "holding totals",
    "excluded": "by data.exclude",
    "where": "by data.where",
    "where_undecided": "because data.where needs '{}'",
    "missing": "with no value in '{}'",
    "zero_weight": "with weight zero",
}


def _account(read: int, dropped: dict[tuple[DropReason, str | None], int]) -> str:
    parts = [f"{count:,} {_REASONS[reason].format(column)}" for (reason, column), count in dropped.items()]
    return f"Rows read: {read:,}" + (f"; left out: {', '.join(parts)}." if parts else ".")
