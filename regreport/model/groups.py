"""Split a table into the groups of `by`."""

from dataclasses import replace

import numpy as np

from regreport.arrays import Integers
from regreport.errors import Refusal, did_you_mean
from regreport.formula.evaluate import matching_level
from regreport.model.plan import Plan
from regreport.model.values import place
from regreport.reading.table import Categories, Table

MAX_GROUPS = 1_000


def group_rows(table: Table, by: str) -> dict[str, Integers]:
    column = table.groupings[by]
    order = np.argsort(column.codes, kind="stable")
    codes, starts = np.unique(column.codes[order], return_index=True)
    if (count := np.count_nonzero(codes >= 0)) > MAX_GROUPS:
        raise Refusal(f"'{by}' has {count:,} groups; the limit is {MAX_GROUPS:,}.", ("by",))
    if not count:
        raise Refusal(f"'{by}' has no values, so there are no groups.", ("by",))
    parts = zip(codes, np.split(order, starts[1:]), strict=True)
    return {column.levels[code]: rows for code, rows in parts if code >= 0}


def one_group(plan: Plan, groups: dict[str, Integers], group: str) -> Integers:
    if group not in groups:
        raise Refusal(f"'{plan.by}' has no group '{group}'. {did_you_mean(group, groups)}", ("group",))
    return groups[group]


def with_known_groups(new: Table, fitted: Table, plan: Plan) -> Table:
    """Rows to predict, with their groups spelt as in the data. A row of no such group would be lost."""
    if not (by := plan.by) or (column := new.groupings.get(by)) is None:
        return new
    groups = fitted.groupings[by].levels
    meant = [matching_level(level, groups, plan.variable(by).match_case) for level in column.levels]
    codes = np.array([*(-1 if group is None else groups.index(group) for group in meant), -1])[column.codes]
    if len(unknown := np.flatnonzero((codes < 0) & (column.codes >= 0))):
        written = column.levels[column.codes[unknown[0]]]
        raise Refusal(
            f"{place(new, int(unknown[0]))}: the data has no group '{written}' in '{by}', so there is no "
            f"model to predict with. {did_you_mean(written, groups)}"
        )
    return replace(new, groupings={by: Categories(codes, groups)})


def rows_for_group(table: Table | None, by: str, group: str) -> Table | None:
    """Of rows to predict, those that name this group or none."""
    if table is None or by not in table.groupings:
        return table
    column = table.groupings[by]
    return take(table, np.flatnonzero((column.codes == column.levels.index(group)) | (column.codes < 0)))


def take(table: Table, rows: Integers) -> Table:
    """`rows` is sorted. A row of totals belongs to no group."""
    return replace(table.take(rows), total_rows=0)


def own_rows(table: Table, rows: Integers) -> Table:
    """With no level that these rows lack."""

    def narrowed(column: Categories) -> Categories:
        present = np.unique(column.codes[column.codes >= 0])
        codes = np.where(column.codes < 0, -1, np.searchsorted(present, column.codes))
        return replace(column, codes=codes, levels=tuple(column.levels[code] for code in present))

    own = take(table, rows)
    columns = {
        name: narrowed(each) if isinstance(each, Categories) else each for name, each in own.columns.items()
    }
    return replace(
        own, columns=columns, groupings={name: narrowed(each) for name, each in own.groupings.items()}
    )
