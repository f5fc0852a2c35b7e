"""Coordinates for the rows added since the baseline: what its model expected, and what came."""

import numpy as np

from regreport.drawings.clouds import Points, cloud_of_points
from regreport.formula.syntax import Number, spell
from regreport.model.batch import Batch
from regreport.model.plan import Plan
from regreport.model.values import shown
from regreport.monitoring.new_rows import Scored
from regreport.results.drawings import AddedRows, Band, Cloud

MOST_IN_SEQUENCE = 60


def added_rows(scored: Scored, plan: Plan) -> AddedRows | Cloud | None:
    is_added, rows = scored.is_added, scored.rows
    if not np.isfinite(scored.observed + scored.expected).all():
        return None
    if is_added.sum() > MOST_IN_SEQUENCE:
        x, y = scored.expected[is_added], scored.observed[is_added]
        return cloud_of_points(Points(x, y, rows.table.row_numbers[is_added]))
    times = _times(rows, plan)
    return AddedRows(
        names=times or [rows.row_name(row) for row in range(len(rows))],
        order_name=plan.order_by if times else None,
        rows=rows.table.row_numbers,
        is_added=is_added,
        expected=scored.expected,
        band=Band(scored.low, scored.high),
        observed=scored.observed,
    )


def _times(rows: Batch, plan: Plan) -> list[str]:
    """Only where they tell the rows apart."""
    if not plan.order_by or plan.hides_order:
        return []
    values = (shown(rows.frame[plan.order_by], row) for row in range(len(rows)))
    names = [value if isinstance(value, str) else spell(Number(round(value, 6))) for value in values]
    if all(len(name) == len("2024-01-01") and name.endswith("-01") for name in names):  # months
        names = [name.removesuffix("-01") for name in names]
    return names if len(set(names)) == len(names) else []
