"""Find the rows that data.exclude names."""

import numpy as np

from regreport.arrays import Booleans
from regreport.data.table import Table
from regreport.design.plan import Plan
from regreport.errors import Refusal, did_you_mean


def excluded_rows(plan: Plan, table: Table) -> Booleans:
    named = {exclusion.id.strip() for exclusion in plan.config.data.exclude}
    if not named:
        return np.zeros(len(table), dtype=bool)
    return np.fromiter((name in named for name in _row_names(table)), dtype=bool, count=len(table))


def check_exclusions(plan: Plan, table: Table) -> None:
    """Against the whole table, since an id belongs to just one group of `by`."""
    known = dict.fromkeys(_row_names(table)) if plan.config.data.exclude else {}
    for index, exclusion in enumerate(plan.config.data.exclude):
        if exclusion.id.strip() in known:
            continue
        if plan.id:
            hint = did_you_mean(exclusion.id, filter(None, list(known)[:10_000]))
            message = f"No row has '{exclusion.id}' in the id column '{plan.id}'. {hint}"
        else:
            message = (
                f"'{exclusion.id}' is not the number of a data row in {table.origin.name}. "
                "To name rows by a column, set data.id."
            )
        raise Refusal(message, ("data", "exclude", index, "id"))


def _row_names(table: Table) -> list[str | None]:
    return list(map(str, table.row_numbers.tolist())) if table.ids is None else table.ids.to_pylist()
