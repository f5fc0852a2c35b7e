"""Find the rows that data.exclude names."""

import re
from functools import partial

import numpy as np

from regreport.arrays import Booleans
from regreport.arrow import from_texts
from regreport.engine.passes import Engine, RowStream
from regreport.errors import Refusal, did_you_mean
from regreport.model.plan import Plan
from regreport.reading.table import Batches, DataTable


def excluded_rows(plan: Plan, table: DataTable) -> Booleans:
    named = {exclusion.id.strip() for exclusion in plan.config.data.exclude}
    if not named:
        return np.zeros(len(table), dtype=bool)
    if table.ids is None:
        return np.isin(table.row_numbers, [int(name) for name in named if re.fullmatch("[0-9]{1,18}", name)])
    import pyarrow.compute as pc

    excluded = np.zeros(len(table), dtype=bool)
    excluded[pc.indices_nonzero(pc.is_in(table.ids, from_texts(list(named)))).to_pylist()] = True
    return excluded


def excluded_names(plan: Plan, table: DataTable) -> list[str]:
    return [table.row_name(position) for position in np.flatnonzero(excluded_rows(plan, table)).tolist()]


def check_exclusions(plan: Plan, batches: Batches) -> None:
    """Against the whole table, since an id belongs to just one group of `by`."""
    if not plan.config.data.exclude:
        return
    rows: RowStream[DataTable] = RowStream(Engine(batches.parts))
    found = set(rows.sum(partial(excluded_names, plan)).result() or [])
    for index, exclusion in enumerate(plan.config.data.exclude):
        if exclusion.id.strip() in found:
            continue
        table = next((batch for part in batches.parts for batch in part.batches()), batches.template)
        if table.ids is not None:
            hint = did_you_mean(exclusion.id, filter(None, table.ids[:10_000].to_pylist()))
            message = f"No row has '{exclusion.id}' in the id column '{plan.id}'. {hint}"
        else:
            message = (
                f"'{exclusion.id}' is not the number of a data row in {table.origin.name}. "
                "To name rows by a column, set data.id."
            )
        raise Refusal(message, ("data", "exclude", index, "id"))
