"""An entry of model.what_if tied to the rows: which of them it picks, and what it makes of them."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import datetime, timedelta

import numpy as np

from regreport.arrays import Floats
from regreport.contrasts.composites import written_out
from regreport.contrasts.grid import ReferenceGrid
from regreport.engine.tasks import together
from regreport.errors import Refusal, blame, did_you_mean
from regreport.formula.definitions import calendar_call, over_time, with_inputs
from regreport.formula.evaluate import EPOCH, Dates, Frame, Labels, evaluate, matching_level, numbers, truth
from regreport.formula.syntax import Chain, Name, Node, NumberLiteral, TextLiteral, names_in, spell, walk
from regreport.model.batch import Batch
from regreport.model.binding import Bound, bind_to_tables
from regreport.model.computed import table_with_computed
from regreport.model.plan import Plan, Setting, Supposition, in_arithmetic
from regreport.model.study import Study
from regreport.model.values import refuse_bad_cells, refuse_missing_codes
from regreport.reading.table import Categories, Column, DataTable, Numbers
from regreport.text import WITHHELD, loose_form

_TRUTH_VALUES = {"true": 1, "false": 0}


@dataclass(frozen=True, eq=False)
class Counterfactual:
    plan: Plan
    where: Bound | None
    values: Mapping[str, Bound]  # by column
    recomputed: dict[str, Node]  # the computed columns that follow from those

    @property
    def changed(self) -> set[str]:
        return {*self.values, *self.recomputed}

    def picks(self, batch: Batch) -> Floats:
        """1 or 0 for each row, and NaN where a missing value leaves it open."""
        if self.where is None:
            return np.ones(len(batch))
        return np.broadcast_to(truth(self.where.node, _frame(self.where, batch.table)), len(batch))

    def applied_to(self, rows: Batch) -> Batch:
        """Every value is worked out from the rows as they are. One that is undefined becomes missing."""
        table = rows.table
        columns = {name: _new_column(table.columns[name], each, table) for name, each in self.values.items()}
        changed = replace(table, columns={**table.columns, **columns})
        changed = table_with_computed(self.plan, self.recomputed, changed)
        columns |= {name: _like(table.columns[name], changed.columns[name]) for name in self.recomputed}
        return replace(rows, table=replace(table, columns={**table.columns, **columns}))


async def bind_supposition(grid: ReferenceGrid, supposition: Supposition, place: int) -> Counterfactual:
    study, key = grid.study, ("model", "what_if", place)
    plan, tables = study.plan, study.sample.rows.map(lambda batch: batch.table)

    async def bound(node: Node, *setting: str) -> Bound:
        with blame(*key, *setting):
            _refuse_unknown_labels(study, node)
            return await bind_to_tables(node, plan, study.sample.table, tables)

    recomputed, nodes = _following(plan, set(supposition.settings)), {}
    for column, setting in supposition.settings.items():
        with blame(*key, "set", setting.written_column):
            _refuse_unless_settable(grid, column, recomputed)
            nodes[column] = _value(study, column, setting)
    values = await together(bound(node, "set") for node in nodes.values())
    where = await bound(supposition.where, "where") if supposition.where else None
    return Counterfactual(plan, where, dict(zip(nodes, values, strict=True)), recomputed)


def moving_products(grid: ReferenceGrid, changed: set[str]) -> dict[str, Node]:
    """The stored squares and products of the changed columns."""
    products = {each.column: written_out(each.node, grid.stored_products) for each in grid.stored_products}
    return {column: node for column, node in products.items() if changed.intersection(names_in(node))}


def _following(plan: Plan, columns: set[str]) -> dict[str, Node]:
    """The model's computed columns that are made from these, and are not themselves set."""
    formula = plan.formula
    needed = with_inputs(plan.computed, [*formula.predictors, *formula.absorbed_columns], known=columns)
    found: dict[str, Node] = {}
    for name, node in plan.computed.items():
        if name in needed and name not in columns and {*columns, *found}.intersection(names_in(node)):
            found[name] = node
    return found


def _refuse_unless_settable(grid: ReferenceGrid, column: str, recomputed: dict[str, Node]) -> None:
    plan = grid.study.plan
    formula = plan.formula
    reached = {column, *(name for name in recomputed if column in with_inputs(recomputed, [name]))}
    if column in names_in(formula.response) and column not in formula.predictors:
        raise Refusal(f"'{column}' is the response, whose change is what is worked out. Set a predictor.")
    if absorbed := sorted(reached.intersection(formula.absorbed_columns)):
        raise Refusal(f"'{absorbed[0]}' is a fixed effect, which cannot be set. Write it before the bar.")
    if reached.isdisjoint(formula.predictors):
        hint = did_you_mean(column, formula.predictors)
        raise Refusal(f"The formula does not use '{column}', so setting it would change nothing. {hint}")
    if lagged := sorted((reached - {column}) & over_time(plan.computed)):
        raise Refusal(
            f"'{column}' also acts on other rows, through {lagged[0]}. For a change that has lasted long "
            f"enough, set that too, as in '{lagged[0]}': '{lagged[0]} + 1'."
        )
    for product in grid.stored_products:
        if product.column == column:
            factor = names_in(*product.factors)[0]
            raise Refusal(f"'{column}' is a product of other predictors, and moves with them. Set {factor}.")


def _value(study: Study, name: str, setting: Setting) -> Node:
    """A level or a date is taken as it is written, before it is tried as an expression."""
    column, text, node = study.sample.table.columns[name], setting.text, setting.expression
    if isinstance(node, TextLiteral):
        text, node = node.value, None
    if text == WITHHELD:
        return TextLiteral(text)
    if isinstance(column, Categories):
        if level := matching_level(text, column.levels, study.plan.variable(name).match_case):
            return TextLiteral(level)
        if node and names_in(node):
            return node
        raise Refusal(f"'{name}' has no level '{text}'. {did_you_mean(text, column.levels)}")
    if column.is_date:
        with suppress(ValueError):
            return TextLiteral(datetime.fromisoformat(text).replace(tzinfo=None).isoformat(" "))
        columns = (study.sample.table.columns[each] for each in (names_in(node) if node else ()))
        if node and any(isinstance(each, Numbers) and each.is_date for each in columns):
            return node
        raise Refusal(f"'{name}' holds dates. Give one such as 2026-01-31, or days to add: {name} + 7.")
    convention = study.sample.table.origin.conventions.get(name)
    words = {loose_form(label): at for at, label in enumerate(convention.scale if convention else (), 1)}
    if (number := (_TRUTH_VALUES | words).get(loose_form(text))) is not None:
        return NumberLiteral(number)
    if node is None:
        example = spell(Chain(("*",), (Name(name), NumberLiteral(1.05))))
        advice = f"'{name}' holds numbers, so give a number, or an expression such as {example}."
        raise Refusal(f"{advice} {setting.fault}".strip())
    return node


def _refuse_unknown_labels(study: Study, node: Node) -> None:
    """A misspelt one would silently pick no rows."""
    for part in walk(node):
        if not isinstance(part, Chain) or part.operators not in (("==",), ("!=",), ("in",), ("not in",)):
            continue
        for name in (each.name for each in part.operands if isinstance(each, Name)):
            column, match_case = study.sample.table.columns[name], study.plan.variable(name).match_case
            if not isinstance(column, Categories) or calendar_call(study.plan.computed, Name(name)):
                continue
            for label in (each.value for each in walk(part) if isinstance(each, TextLiteral)):
                if label != WITHHELD and matching_level(label, column.levels, match_case) is None:
                    raise Refusal(f"'{name}' has no level '{label}'. {did_you_mean(label, column.levels)}")


def _frame(bound: Bound, table: DataTable) -> Frame:
    """With numbers as they are written, and with labels such as grades as numbers in arithmetic."""
    columns, every_row = {name: table.columns[name] for name in bound.template}, np.ones(len(table), bool)
    for name, column in columns.items():
        refuse_bad_cells(table, name, every_row)
        refuse_missing_codes(table, name, every_row)
        if isinstance(column, Numbers) and not isinstance(bound.node, Name):
            columns[name] = column.as_written()
    frame = dict(bound.frame(replace(table, columns=columns)))
    for name in in_arithmetic(bound.node):
        if isinstance(labels := frame[name], Labels):
            with suppress(ValueError):
                frame[name] = np.array([*map(float, labels.levels), np.nan])[labels.codes]
    return frame


def _new_column(old: Column, value: Bound, table: DataTable) -> Column:
    frame, count = _frame(value, table), len(table)
    found = evaluate(value.node, frame)
    if isinstance(old, Categories):
        if isinstance(found, str):
            return _like(old, Categories(np.zeros(count, dtype=int), (found,)))
        if isinstance(found, Labels):
            return _like(old, Categories(found.codes, found.levels))
        distinct, codes = np.unique(np.broadcast_to(numbers(value.node, frame), count), return_inverse=True)
        return _like(old, Categories(codes, tuple(map(repr, distinct.tolist()))))
    if isinstance(found, str) and found == WITHHELD:
        values = np.asarray(np.nan)
    elif isinstance(found, str):
        values = np.asarray((datetime.fromisoformat(found) - EPOCH) / timedelta(days=1))
        old = replace(old, shifts=None)
    else:
        origins = (series.origin for series in frame.values() if isinstance(series, Dates))
        values = numbers(value.node, frame) + (next(origins) if old.is_date else 0)
    return replace(old, values=np.broadcast_to(values, count), unreadable={}, suspects=())


def _like(old: Column, new: Column) -> Column:
    """With the old column's codes for the labels."""
    if not (isinstance(old, Categories) and isinstance(new, Categories)):
        return new
    places = {level: code for code, level in enumerate(old.levels)}
    codes = [places.get(matching_level(level, old.levels, True) or "", -1) for level in new.levels]
    return replace(old, codes=np.array([*codes, -1])[new.codes])
