"""Split a table into the groups of `by`."""

from collections.abc import Collection
from dataclasses import replace

import numpy as np

from regreport.arrays import Integers
from regreport.errors import Refusal, did_you_mean
from regreport.formula.evaluate import matching_level
from regreport.model.plan import Plan
from regreport.model.values import place
from regreport.reading.table import Batches, Categories, DataTable

MAX_GROUPS = 1_000


def group_rows(batches: Batches, by: str) -> dict[str, Integers]:
    """The numbers of each group's rows in the source."""
    codes, row_numbers = [], []
    for part in batches.parts:
        for table in part.batches():
            codes.append(table.groupings[by].codes)
            row_numbers.append(table.row_numbers)
    all_codes = np.concatenate(codes)
    order = np.argsort(all_codes, kind="stable")
    present, starts = np.unique(all_codes[order], return_index=True)

    count = np.count_nonzero(present >= 0)
    if count > MAX_GROUPS:
        raise Refusal(f"'{by}' has {count:,} groups; the limit is {MAX_GROUPS:,}.", ("by",))
    if not count:
        raise Refusal(f"'{by}' has no values, so there are no groups.", ("by",))
    levels = batches.template.groupings[by].levels
    members = np.split(np.concatenate(row_numbers)[order], starts[1:])
    return {levels[code]: rows for code, rows in zip(present, members, strict=True) if code >= 0}


def chosen_group(plan: Plan, table: DataTable, groups: Collection[str]) -> str:
    """The one that the config names. A group's embedded rows may spell it less usually than the whole did."""
    by, named = str(plan.by), str(plan.config.group)
    if named in groups:
        return named
    alike = matching_level(named, tuple(groups), plan.variable(by).match_case)
    if alike and _is_one_groups_rows(table):
        return alike
    raise Refusal(f"'{by}' has no group '{named}'. {did_you_mean(named, groups)}", ("group",))


def with_known_groups(new: DataTable, fitted: DataTable, plan: Plan) -> DataTable:
    """Rows to predict, with their groups spelt as in the data. A row of no such group would be lost."""
    by = plan.by
    if not by or by not in new.groupings:
        return new
    column, groups = new.groupings[by], fitted.groupings[by].levels
    meant = [matching_level(level, groups, plan.variable(by).match_case) for level in column.levels]
    code_of_level = [-1 if group is None else groups.index(group) for group in meant]
    codes = np.array([*code_of_level, -1])[column.codes]  # a missing code, -1, picks the last
    is_unknown = (codes < 0) & (column.codes >= 0)
    if is_unknown.any() and not _is_one_groups_rows(fitted):
        first = int(is_unknown.argmax())
        written = column.levels[column.codes[first]]
        raise Refusal(
            f"{place(new, first)}: the data has no group '{written}' in '{by}', so there is no "
            f"model to predict with. {did_you_mean(written, groups)}"
        )
    groupings = {**new.groupings, by: Categories(codes, groups)}
    return replace(new, groupings=groupings).take(np.flatnonzero(~is_unknown))


def rows_for_group(table: DataTable | None, by: str, group: str) -> DataTable | None:
    """Of rows to predict, those that name this group or none."""
    if table is None or by not in table.groupings:
        return table
    column = table.groupings[by]
    is_wanted = (column.codes == column.levels.index(group)) | (column.codes < 0)
    return replace(table.take(np.flatnonzero(is_wanted)), total_rows=0)  # a total belongs to no group


def _is_one_groups_rows(table: DataTable) -> bool:
    return "rows_sha256" in table.origin.reading
