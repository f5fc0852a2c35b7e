"""Can the groups compared be found at the same values of the other predictors?"""

from dataclasses import dataclass

import numpy as np
from scipy import special

from regreport import thresholds
from regreport.arrays import Floats
from regreport.checks.assessment import Pattern
from regreport.checks.context import CheckContext
from regreport.checks.targets import Groups, Target
from regreport.column_roles.names import is_named_as_time
from regreport.findings import Finding, notice


@dataclass(frozen=True)
class SeparateRanges:
    """The ranges of a predictor in the two groups, strays apart."""

    first: tuple[float, float]
    second: tuple[float, float]


async def search(context: CheckContext) -> list[Pattern]:
    """Before and after never share a time, which is no fault of a comparison along a trend."""
    structure, timeline = context.structure, context.structure.timeline
    for target in context.targets:
        if target.groups is None:
            continue
        in_first, in_second = target.groups.rows_in(structure.rows.source)
        for column in structure.columns:
            if column.role != "number" or column.kind != "number" or column.name in target.variables:
                continue
            gap = find_gap(column.values[in_first], column.values[in_second])
            if gap is None or is_named_as_time(column.name):
                continue
            if not (timeline and timeline.is_told_by(column.values)):
                predictor = context.study.label(column.name)
                return [Pattern(_finding(target, target.groups, predictor, gap))]
    return []


def _finding(target: Target, groups: Groups, predictor: str, gap: SeparateRanges) -> Finding:
    return notice(
        "no_overlap",
        "serious",
        name=target.label,
        column=predictor,
        first=groups.names[0],
        first_low=gap.first[0],
        first_high=gap.first[1],
        second=groups.names[1],
        second_low=gap.second[0],
        second_high=gap.second[1],
    )


def find_gap(first: Floats, second: Floats) -> SeparateRanges | None:
    """The predictor's values in each group. One that is constant in a group only describes the other."""
    if min(len(first), len(second)) < 2 or not np.ptp(first) or not np.ptp(second):
        return None
    orderings = special.binom(len(first) + len(second), len(first))
    if 2 / orderings >= thresholds.ALARM_P:  # so few rows can fall apart by chance
        return None
    gap = SeparateRanges(_range(first), _range(second))
    if gap.first[1] < gap.second[0] or gap.second[1] < gap.first[0]:
        return gap
    return None


def _range(values: Floats) -> tuple[float, float]:
    strays = int(thresholds.STRAYS * len(values))
    in_order = np.sort(values)
    return float(in_order[strays]), float(in_order[-1 - strays])
