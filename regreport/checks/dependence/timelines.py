"""The times that a table has, each in an order that does not depend on the file's."""

import math
from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np

from regreport import thresholds
from regreport.arrays import Floats, row_keys
from regreport.checks.dependence.clustering import neighbours_are_alike
from regreport.column_roles.controls import is_remeasured
from regreport.column_roles.times import Timeline, find_timelines, may_be_time
from regreport.column_roles.values import FileColumn
from regreport.engine.tasks import together
from regreport.model.covariance.autoregressive import lag_correlation
from regreport.model.distributions import normal_tail

if TYPE_CHECKING:
    from regreport.checks.structure import DetectedStructure


async def timelines_in(structure: "DetectedStructure") -> list[Timeline]:
    """The declared one, or else all that the file has. One that is read whole has every row's time."""
    plan, order = structure.study.plan, structure.study.sample.order
    if order is not None:
        return [_declared_timeline(structure, str(plan.order_by), order[structure.rows.source.indices])]
    columns = [column for column in structure.telling_columns if column.role != "measurement"]
    wanted = [each for each in columns if _is_worth_reading_whole(structure, structure.alone(each))]
    found = find_timelines(await together(map(structure.in_all_rows, wanted)))
    found += find_timelines([column for column in columns if column not in wanted])
    durations = {each.name for each in columns if may_be_time(each) and _is_duration(structure, each)}
    found = [each for each in found if _counts_periods(each) or each.column.name not in durations]
    return await together(_with_ties_broken(structure, each) for each in found)


def _counts_periods(timeline: Timeline) -> bool:
    """Durations in whole seconds come in even steps too, but tie unevenly."""
    return timeline.is_regular and (timeline.is_series or timeline.periods.is_balanced)


def _is_duration(structure: "DetectedStructure", column: FileColumn) -> bool:
    """A time that is the response over again, as a runner's is by another clock."""
    return column.kind == "number" and is_remeasured(column, structure.response)


def _is_worth_reading_whole(structure: "DetectedStructure", column: FileColumn) -> bool:
    """A large table's time, to find whole stretches of it. That takes memory for every row."""
    if structure.has_all_rows or not structure.is_usable or not may_be_time(column):
        return False
    is_series = column.count > thresholds.LEAST_DISTINCT_TIMES * len(structure.rows)
    return is_series and neighbours_are_alike(
        structure.regression.residuals, column.values, structure.thinning
    )


def _declared_timeline(structure: "DetectedStructure", name: str, times: Floats) -> Timeline:
    column = next(each for each in structure.columns if each.name == name)
    if column.kind == "label":
        labels = dict(zip(times.tolist(), map(column.written, range(len(times))), strict=True))
        column = replace(column, values=times, kind="number", labels=labels)
    return Timeline.of(column)


async def _with_ties_broken(structure: "DetectedStructure", timeline: Timeline) -> Timeline:
    """By as many of the model's numbers as it takes: the finest first, a predictor before the response."""
    in_file = [each for each in structure.columns if each.name not in structure.study.plan.computed]
    numbers = [
        each for each in in_file if each.role != "unused" and each.kind == "number" and not each.labels
    ]
    if not timeline.is_series or len(timeline.times) < structure.study.fit.n:
        return timeline
    for column in sorted(numbers, key=lambda each: (each.count, each.role == "number"), reverse=True):
        keys = row_keys([timeline.times, *(each.values for each in timeline.ties_by)])
        if len(np.unique(keys)) == len(keys):
            break
        timeline = replace(timeline, ties_by=(*timeline.ties_by, await structure.in_all_rows(column)))
    return timeline


def is_idle(structure: "DetectedStructure", timeline: Timeline) -> bool:
    """Irregular times that neither the response nor another time follows, as those of a last edit."""
    if not timeline.is_series or timeline.is_regular or structure.study.plan.order_by:
        return False
    others = [each for each in structure.columns if may_be_time(each) and each.name != timeline.column.name]
    series = (np.nan_to_num(each.values[timeline.order]) for each in (structure.response, *others))
    strongest = max(lag_correlation(each - each.mean()) for each in series)
    return normal_tail(strongest * math.sqrt(len(structure.rows) + 2)) >= thresholds.ALARM_P


def fitness(timeline: Timeline) -> tuple[bool, bool, int, str]:
    has_calendar = timeline.in_years or timeline.column.kind == "date"
    return timeline.is_series, has_calendar, timeline.periods.count, timeline.column.name
