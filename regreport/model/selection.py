"""Which rows of a batch are used, and why each other one is left out."""

from dataclasses import dataclass, replace

import numpy as np

from regreport.arrays import Booleans, Floats, Integers
from regreport.engine.passes import RowStream
from regreport.engine.tasks import Later
from regreport.errors import blame
from regreport.findings import DropReason
from regreport.formula.evaluate import numbers, truth
from regreport.formula.syntax import names_in, spell
from regreport.formula.terms import Absorbed
from regreport.model.binding import Bound, bind_to_tables
from regreport.model.exclusions import excluded_rows
from regreport.model.fixed_effects import level_keys, numbered, singletons
from regreport.model.frequencies import is_count
from regreport.model.plan import Plan
from regreport.model.values import (
    RowFault,
    is_faulty,
    is_missing,
    lacks_period,
    place,
    refuse_bad_cells,
    refuse_faults,
    refuse_missing_codes,
    refuse_undefined,
)
from regreport.reading.table import Column, DataTable, Numbers

Dropped = dict[tuple[DropReason, str | None], int]  # by reason and column

_REASONS = {
    "total_row": "holding totals",
    "excluded": "by data.exclude",
    "where": "by data.where",
    "where_undecided": "because data.where needs '{}'",
    "lag": "without the period that a lag or lead needs",
    "missing": "with no value in '{}'",
    "zero_weight": "with weight zero",
    "singleton": "alone in a level of a fixed effect",
}


def account(read: int, dropped: Dropped) -> str:
    """For an error message."""
    parts = [f"{count:,} {_REASONS[reason].format(column)}" for (reason, column), count in dropped.items()]
    return f"Rows read: {read:,}" + (f"; left out: {', '.join(parts)}." if parts else ".")


class RowTally:
    """Counts each row that leaves once, under the first reason to meet it."""

    def __init__(self, table: DataTable) -> None:
        self.table = table
        self.wanted: Booleans = np.ones(len(table), dtype=bool)
        self.incomplete: Booleans = np.zeros(len(table), dtype=bool)  # lost to missing values
        self.dropped: Dropped = {}  # zeros too, so that every batch has the same reasons in the same order

    def drop(self, rows: Booleans, reason: DropReason, column: str | None = None) -> None:
        count = int(np.count_nonzero(rows & self.wanted))
        self.dropped[reason, column] = self.dropped.get((reason, column), 0) + count
        if count:
            self.wanted = self.wanted & ~rows

    def remaining(self) -> DataTable:
        return self.table if self.wanted.all() else self.table.take(np.flatnonzero(self.wanted))


@dataclass(frozen=True, eq=False)
class RowFilter:
    plan: Plan
    where: Bound | None = None
    weight_rule: Bound | None = None
    singletons: Integers | None = None  # their row numbers

    def sift(self, table: DataTable) -> RowTally:
        tally = RowTally(table)
        tally.drop(excluded_rows(self.plan, table), "excluded")
        if self.where:
            with blame("data", "where"):
                _drop_unwanted(self.where, tally)
        self._drop_incomplete(tally)
        if self.weight_rule:
            with blame("model", "weights"):
                _drop_weightless(self.weight_rule, tally, are_counts=self.plan.frequencies is not None)
        if self.singletons is not None:
            tally.drop(np.isin(table.row_numbers, self.singletons), "singleton")
        return tally

    def weights(self, table: DataTable) -> Floats | None:
        return _weights(self.weight_rule, table) if self.weight_rule and self.plan.weights else None

    def _drop_incomplete(self, tally: RowTally) -> None:
        table = tally.table
        for name in self.plan.needed:
            refuse_bad_cells(table, name, tally.wanted)
        columns: list[tuple[str, Column]] = [(name, table.columns[name]) for name in self.plan.needed]
        columns += [(name, table.groupings[name]) for name in self.plan.groupings]
        # A comparison is charged only with the rows that the main model could have used.
        compared = self.plan.only_compared
        own = [(name, column) for name, column in columns if name not in compared]
        others = [(name, column) for name, column in columns if name in compared]
        _drop_missing(tally, own, is_compared=False)
        _drop_missing(tally, others, is_compared=True)
        for name in self.plan.needed:
            refuse_missing_codes(table, name, tally.wanted)
        for name, _ in columns:
            refuse_faults(table, name, tally.wanted)


def _drop_missing(tally: RowTally, columns: list[tuple[str, Column]], is_compared: bool) -> None:
    table = tally.table
    for name, _ in columns:
        if name in table.invalid_cells:
            tally.drop(lacks_period(table, name), "lag", name if is_compared else None)
    complete_so_far = tally.wanted
    for name, column in columns:
        lacking = is_missing(column)
        if name in table.invalid_cells:  # a fault is kept, to be refused
            lacking &= ~is_faulty(table, name)
        tally.drop(lacking, "missing", name)
    tally.incomplete |= complete_so_far & ~tally.wanted


async def make_filter(plan: Plan, source: DataTable, tables: RowStream[DataTable]) -> RowFilter:
    """The condition is bound to the rows that are not excluded, and the weights to those that remain."""

    def not_excluded(table: DataTable) -> DataTable:
        return _as_written(table.take(np.flatnonzero(~excluded_rows(plan, table))))

    def remaining(so_far: RowFilter) -> RowStream[DataTable]:
        return tables.map(lambda table: so_far.sift(table).remaining())

    row_filter = RowFilter(plan)
    if plan.where:
        with blame("data", "where"):
            where = await bind_to_tables(plan.where, plan, source, tables.map(not_excluded))
        row_filter = replace(row_filter, where=where)
    if weights := plan.weights or plan.frequencies:
        with blame("model", "weights"):
            weight_rule = await bind_to_tables(weights, plan, source, remaining(row_filter))
        row_filter = replace(row_filter, weight_rule=weight_rule)
    if plan.formula.absorbed:
        row_filter = replace(row_filter, singletons=await _singletons(plan, remaining(row_filter)))
    return row_filter


async def _singletons(plan: Plan, tables: RowStream[DataTable]) -> Integers | None:
    def keys_of(effect: Absorbed) -> Later[list[Integers]]:
        return tables.sum(lambda table: [level_keys(effect, table)])

    keys = [keys_of(effect) for effect in plan.formula.absorbed]
    row_numbers = await tables.sum(lambda table: [table.row_numbers])
    if not row_numbers:
        return None
    is_alone = singletons([numbered(np.concatenate(await each))[1] for each in keys])
    return np.concatenate(row_numbers)[is_alone] if is_alone.any() else None


def _as_written(table: DataTable) -> DataTable:
    numbers = {name: each.as_written() for name, each in table.columns.items() if isinstance(each, Numbers)}
    return replace(table, columns={**table.columns, **numbers})


def _drop_unwanted(where: Bound, tally: RowTally) -> None:
    table, names = tally.table, list(where.template)
    frame = where.frame(_as_written(replace(table, columns={name: table.columns[name] for name in names})))
    holds = np.broadcast_to(truth(where.node, frame), len(table))
    is_undecided = np.isnan(holds)
    tally.drop(holds == 0, "where")
    for name in names:
        refuse_bad_cells(table, name, tally.wanted & is_undecided)
        refuse_faults(table, name, tally.wanted & is_undecided)
    for name in names:
        if name in table.invalid_cells:
            tally.drop(is_undecided & lacks_period(table, name), "lag")
    for name in names:
        tally.drop(is_undecided & is_missing(table.columns[name]), "where_undecided", name)
    undefined = np.flatnonzero(is_undecided & tally.wanted)
    if len(undefined):
        rows = {name: series[undefined] for name, series in frame.items()}
        refuse_undefined(where.node, rows, lambda row: place(table, undefined[row]))


def _drop_weightless(rule: Bound, tally: RowTally, are_counts: bool) -> None:
    table = tally.remaining()
    is_zero = np.zeros(len(tally.table), dtype=bool)
    if len(table):
        refuse_undefined(rule.node, rule.frame(table), lambda row: place(table, row))
        weights = _weights(rule, table)
        if len(negative := np.flatnonzero(weights < 0)):
            first = int(negative[0])
            raise RowFault(
                "negative weight",
                f"{place(table, first)}: the weight {spell(rule.node)} is negative ({weights[first]:g})",
                len(negative),
                "Correct the value or leave the row out with data.exclude.",
            )
        if are_counts and len(broken := np.flatnonzero(~is_count(weights))):
            first = int(broken[0])
            raise RowFault(
                "broken count",
                f"{place(table, first)}: the frequency {spell(rule.node)} is {weights[first]:g}, not whole",
                len(broken),
                "If these are survey weights, set weights_are: sampling.",
            )
        is_zero[tally.wanted] = weights == 0
    tally.drop(is_zero, "zero_weight", next(iter(names_in(rule.node)), None))


def _weights(rule: Bound, table: DataTable) -> Floats:
    return np.broadcast_to(numbers(rule.node, rule.frame(table)), len(table))
