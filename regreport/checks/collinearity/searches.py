"""Can the groups compared be found at the same values of the other predictors?"""

import numpy as np
from scipy import special

from regreport import thresholds
from regreport.arrays import Floats
from regreport.checks.assessment import Pattern
from regreport.checks.context import CheckContext
from regreport.column_roles.names import is_named_as_time
from regreport.findings import Fact, notice

_NEAR = 0.1  # of the range


async def search(context: CheckContext) -> list[Pattern]:
    """Before and after never share a time, which is no fault of a comparison along a trend."""
    structure, timeline = context.structure, context.structure.timeline
    for target in context.targets:
        if target.groups is None:
            continue
        places = target.groups.places_in(structure.rows.source)
        for column in structure.columns:
            if column.role != "number" or column.kind != "number" or column.name in target.variables:
                continue
            values = column.values[places == 0], column.values[places == 1]
            if not _lie_apart(*values) or is_named_as_time(column.name):
                continue
            if timeline and timeline.is_told_by(column.values):
                continue
            facts: dict[str, Fact] = {"name": target.label, "column": context.study.label(column.name)}
            for group, level, own in zip(("first", "second"), target.groups.names, values, strict=True):
                low, high = _range(own)
                facts |= {group: level, f"{group}_low": low, f"{group}_high": high}
            if _meet_at_cut_off(*values):
                return [Pattern(notice("no_overlap", "warning", cutoff=facts["column"], **facts))]
            return [Pattern(notice("no_overlap", "serious", **facts))]
    return []


def _meet_at_cut_off(first: Floats, second: Floats) -> bool:
    """Many rows lie near it on both sides, as in a regression discontinuity design."""
    lower, upper = sorted((first, second), key=np.mean)
    cut_off, reach = (lower.max() + upper.min()) / 2, _NEAR * np.ptp(np.append(lower, upper))
    near = (np.count_nonzero(np.abs(each - cut_off) < reach) for each in (lower, upper))
    return bool(lower.max() <= upper.min() and min(near) >= thresholds.FEW_ROWS)


def _lie_apart(first: Floats, second: Floats) -> bool:
    """The predictor's values in each group. One that is constant in a group only describes the other."""
    if min(len(first), len(second)) < 2 or not np.ptp(first) or not np.ptp(second):
        return False
    orderings = special.binom(len(first) + len(second), len(first))
    if 2 / orderings >= thresholds.ALARM_P:  # so few rows can fall apart by chance
        return False
    lower, upper = sorted((_range(first), _range(second)))
    return lower[1] < upper[0]


def _range(values: Floats) -> tuple[float, float]:
    """Strays apart."""
    strays = int(thresholds.STRAYS * len(values))
    in_order = np.sort(values)
    return float(in_order[strays]), float(in_order[-1 - strays])
