"""Add the computed columns to a table: row by row in any batch, and lags in the whole."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from regreport.arrays import Floats, Integers
from regreport.engine.passes import Engine, RowStream
from regreport.errors import Refusal, blame
from regreport.formula import calendar
from regreport.formula.definitions import is_shift
from regreport.formula.evaluate import Dates, Labels, evaluate, iso_date, numbers
from regreport.formula.functions import band_names, listed_numbers, periods_back
from regreport.formula.syntax import Call, Name, Node, NumberLiteral, names_in, spell
from regreport.model.binding import frame_of
from regreport.model.exclusions import excluded_rows
from regreport.model.periods import Periods, find_periods
from regreport.model.plan import Plan
from regreport.model.stream import needs_all_rows
from regreport.model.values import RowFault, invalid_cells_of, is_missing, moved, place, refuse_undefined
from regreport.reading.table import Batches, Categories, Column, DataTable, InvalidCells, Numbers, Part

Levels = Mapping[str, Floats]  # the distinct values of the computed numbers that are wanted as labels


@dataclass(frozen=True)
class _ComputedPart:
    part: Part
    compute: Callable[[DataTable], DataTable]

    def __len__(self) -> int:
        return len(self.part)

    def batches(self) -> Iterator[DataTable]:
        return map(self.compute, self.part.batches())


def with_computed(plan: Plan, batches: Batches, takes_lags: bool = True) -> Batches:
    """Without `takes_lags` they are all missing, as suits a table that is only to be split into groups."""
    if not plan.computed:
        return batches
    if batches.held or needs_all_rows(plan):
        return Batches.of(table_with_computed(plan, plan.computed, batches.whole(), takes_lags))

    def levels_in(table: DataTable) -> Levels:
        return _levels(plan, plan.computed, _with_columns(plan, plan.computed, table))

    levels = levels_in(batches.template)
    if levels:
        rows: RowStream[DataTable] = RowStream(Engine(batches.parts))
        levels = rows.summarise(levels_in, _merged_levels).result() or levels
    finished = partial(_finished, plan, levels)
    return Batches(finished(batches.template), [_ComputedPart(part, finished) for part in batches.parts])


def _finished(plan: Plan, levels: Levels, table: DataTable) -> DataTable:
    return _with_labels(plan, levels, _with_columns(plan, plan.computed, table))


def table_with_computed(
    plan: Plan, definitions: dict[str, Node], table: DataTable, takes_lags: bool = True
) -> DataTable:
    table = _with_columns(plan, definitions, table, takes_lags)
    return _with_labels(plan, _levels(plan, definitions, table), table)


def _with_columns(
    plan: Plan, definitions: dict[str, Node], table: DataTable, takes_lags: bool = True
) -> DataTable:
    periods: Periods | None = None
    for name, node in definitions.items():
        if is_shift(node) and periods is None:
            is_kept = ~excluded_rows(plan, table) & takes_lags  # an excluded value must not return as a lag
            periods = find_periods(_with_unit(plan, table), str(plan.order_by), plan.unit, is_kept)
            table = replace(table, time_step=periods.step)
        with blame(*plan.key_of(name)):
            if periods and isinstance(node, Call) and is_shift(node):
                column, invalid_cells = _shifted(plan, node, table, periods)
            else:
                column, invalid_cells = _row_by_row(plan, node, table)
        table = replace(
            table,
            columns={**table.columns, name: column},
            invalid_cells={**table.invalid_cells, name: invalid_cells},
        )
    return table


def _with_unit(plan: Plan, table: DataTable) -> DataTable:
    derived = [name for name in plan.computed if name == plan.unit]
    return _with_labels(plan, _levels(plan, derived, table), table)


def _shifted(plan: Plan, call: Call, table: DataTable, periods: Periods) -> tuple[Column, list[InvalidCells]]:
    column, invalid_cells = _row_by_row(plan, call.operands[0], table)
    sources = periods.earlier(periods_back(call))
    if isinstance(column, Categories):
        column = replace(column, codes=np.concatenate([column.codes, [-1]])[sources])
    else:
        shifts = None if column.shifts is None else column.shifts[sources]
        column = replace(column, values=np.append(column.values, np.nan)[sources], shifts=shifts)
    is_placed = np.zeros(len(table), dtype=bool)
    is_placed[periods.rows] = True
    unreached = table.row_numbers[is_placed & (sources < 0)]
    return column, [
        InvalidCells(unreached, unreached),
        *(moved(invalid, table, sources) for invalid in invalid_cells),
    ]


def _row_by_row(plan: Plan, node: Node, table: DataTable) -> tuple[Column, list[InvalidCells]]:
    names = names_in(node)
    invalid_cells = [invalid for name in names for invalid in invalid_cells_of(table, name)]
    if isinstance(node, Name):
        source = table.columns[node.name]
        if isinstance(source, Numbers):
            return replace(source, label=None, is_32_bit=False, unreadable={}, suspects=()), invalid_cells
        return Categories(source.codes, source.levels), invalid_cells

    column = _evaluated(plan, node, table)
    is_undefined = is_missing(column)
    for name in names:
        is_undefined &= ~is_missing(table.columns[name])
    if is_undefined.any():
        culprits = replace(table, invalid_cells={}).take(np.flatnonzero(is_undefined))
        refuse = partial(_refuse_undefined, plan, node, culprits)
        invalid_cells.append(InvalidCells(culprits.row_numbers, culprits.row_numbers, refuse))
    return column, invalid_cells


def _evaluated(plan: Plan, node: Node, table: DataTable) -> Column:
    frame = frame_of(plan, table, names_in(node))
    match node:
        case Call("cut", (operand, edges)):
            if isinstance(evaluate(operand, frame), Dates):
                raise Refusal(
                    f'cut() takes numbers. Compare a date instead, as in {spell(operand)} >= "2026-01-01".'
                )
            return _bands(numbers(operand, frame), listed_numbers(edges))
        case Call(part) if part in calendar.LEVELS:
            codes = np.nan_to_num(numbers(node, frame)).astype(int) - 1
            return Categories(codes, calendar.LEVELS[part][plan.config.language])
    value = evaluate(node, frame)
    if isinstance(value, Labels):
        return Categories(value.codes, value.levels)
    if isinstance(value, Dates):
        return Numbers(value.days, is_date=True, utc_offset=value.utc_offset, shifts=value.shifts)
    return Numbers(np.broadcast_to(numbers(node, frame), len(table)))


def _bands(values: Floats, edges: list[float]) -> Categories:
    """Each holds its upper edge, and the first its lower edge too."""
    codes = np.searchsorted(edges[1:], values)
    is_inside = (values >= edges[0]) & (values <= edges[-1])
    return Categories(np.where(is_inside, codes, -1), tuple(band_names(edges)))


def _refuse_undefined(plan: Plan, node: Node, culprits: DataTable, row_numbers: Integers) -> None:
    table = culprits.take(np.flatnonzero(np.isin(culprits.row_numbers, row_numbers)))
    frame = frame_of(plan, table, names_in(node))
    if not (isinstance(node, Call) and node.function == "cut"):
        return refuse_undefined(node, frame, partial(place, table))
    operand = node.operands[0]
    refuse_undefined(operand, frame, partial(place, table))
    raise RowFault(
        node,
        f"{place(table, 0)}: {numbers(operand, frame)[0]:g} is outside the bands of {spell(node)}",
        len(table),
        "Widen them, as -inf and inf do, or leave such rows out with data.where.",
    )


def _levels(plan: Plan, names: Iterable[str], table: DataTable) -> Levels:
    levels = {name: np.zeros(0) for name in names if name in plan.as_labels}
    for name in levels:
        if isinstance(column := table.columns[name], Numbers):
            levels[name] = np.unique(column.local_days()[~np.isnan(column.values)])
    return levels


def _merged_levels(earlier: Levels, later: Levels) -> Levels:
    return {name: np.union1d(known, later[name]) for name, known in earlier.items()}


def _with_labels(plan: Plan, levels: Levels, table: DataTable) -> DataTable:
    columns, groupings = dict(table.columns), dict(table.groupings)
    for name, distinct in levels.items():
        labels = _as_labels(columns[name], distinct)
        if name in (*plan.groupings, plan.by):
            groupings[name] = labels
        if plan.is_declared_category(name):
            columns[name] = labels
    return replace(table, columns=columns, groupings=groupings)


def _as_labels(column: Column, distinct: Floats) -> Categories:
    if isinstance(column, Categories):
        return column
    codes = np.where(np.isnan(column.values), -1, np.searchsorted(distinct, column.local_days()))
    names = (
        iso_date(value) if column.is_date else spell(NumberLiteral(value + 0.0))
        for value in distinct.tolist()
    )
    return Categories(codes, tuple(names))
