"""A category of periods as the focus: each period against the reference, before it and after it."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import compress

from regreport.column_roles.names import are_periods, is_named_as_time, years_in
from regreport.contrasts.averaging import AveragedContrast
from regreport.contrasts.differences import Family, joint_test, joint_test_record
from regreport.contrasts.focus import Focus, contrasts_of
from regreport.contrasts.grid import LevelAxis, ReferenceGrid
from regreport.errors import Refusal
from regreport.features.event_study.records import EventStudy, EventStudyPeriod
from regreport.findings import Finding, notice
from regreport.formula.definitions import calendar_call
from regreport.formula.syntax import Name
from regreport.model.time_order import times_of_labels
from regreport.results.answer import Change

_FEWEST_PERIODS = 3
_WHOLE_NUMBER = re.compile(r"[-+−]?\d+")


@dataclass(frozen=True)
class EventPeriods:
    """The comparisons that can be estimated, in time order."""

    grid: ReferenceGrid
    axis: LevelAxis
    before: list[AveragedContrast]
    after: list[AveragedContrast]
    times: dict[str, float]  # by level

    async def average_after(self) -> Family | None:
        """The plain mean of the later periods' contrasts, or under staggered adoption its imputation.

        That is what was asked, if the reference was put between earlier and later periods. A count of
        periods since adoption needs no reference for it, since it starts at zero.
        """
        if self.before:
            return await self._average(self.after)
        from_zero = [each for each in self.after if self.times[_period(each, self.axis)] >= 0]
        average = await self._average(from_zero) if min(self.times.values()) < 0 else None
        return average if average and average.staggered else None

    async def _average(self, later: list[AveragedContrast]) -> Family | None:
        if not later:
            return None
        first, count = later[0], len(later)
        points = tuple((weight / count, point) for each in later for weight, point in each.points)
        levels = [self.axis.levels[0], *(each.groups[self.axis][1] for each in later)]
        span = "–".join(dict.fromkeys(_period(each, self.axis) for each in (first, later[-1])))
        change = _with_level(first.change, self.axis.name, span)
        groups = {**first.groups, self.axis: levels}
        average = replace(first, change=change, points=points, groups=groups, periods=self.times)
        return await Family.of(self.grid, [average])

    async def record(self) -> EventStudy:
        """Each period against the reference, and Wald's F that all the earlier ones are zero."""
        contrasts = [*self.before, *self.after]
        differences = (await Family.of(self.grid, contrasts)).estimable_differences()
        periods = [
            EventStudyPeriod(_period(contrast, self.axis), place < len(self.before), difference.per_step)
            for place, (contrast, difference) in enumerate(zip(contrasts, differences, strict=True))
        ]
        study, test_before = self.grid.study, None
        if self.before:
            test = joint_test(study, (await Family.of(self.grid, self.before)).rows.high)
            test_before = joint_test_record(study, test)
        return EventStudy(self.axis.name, str(self.axis.levels[0].value), periods, test_before)


async def periods_of(grid: ReferenceGrid, focus: Focus) -> EventPeriods | None:
    """For a category of periods, alone or crossed with what tells the treated rows from the others."""
    categories = [axis for axis in focus.axes if isinstance(axis, LevelAxis) and len(axis.levels) > 2]
    if len(categories) != 1 or focus.levels or focus.columns:
        return None
    axis = categories[0]
    times = _times(grid, axis)
    reference = str(axis.levels[0].value)
    if len(times) < _FEWEST_PERIODS or reference not in times:
        return None

    def time_of(contrast: AveragedContrast) -> float:
        return times[_period(contrast, axis)]

    contrasts = [each for each in await contrasts_of(grid, focus) if _period(each, axis) in times]
    if not contrasts:
        return None
    is_estimable = (await Family.of(grid, contrasts)).is_estimable
    ordered = sorted(compress(contrasts, is_estimable), key=time_of)
    before = [each for each in ordered if time_of(each) < times[reference]]
    return EventPeriods(grid, axis, before, ordered[len(before) :], times) if ordered else None


def _period(contrast: AveragedContrast, axis: LevelAxis) -> str:
    _reference, period = contrast.groups[axis]
    return str(period.value)


def event_study_findings(event_study: EventStudy | None) -> Iterator[Finding]:
    if event_study and (test := event_study.before) and test.significant:
        yield notice("pre_trend.reference", "warning", reference=event_study.reference, p=test.p_value or 0.0)


def _times(grid: ReferenceGrid, axis: LevelAxis) -> dict[str, float]:
    """By level; empty unless the levels are periods. A label such as "never" among counts is no period."""
    if calendar_call(grid.study.plan.computed, Name(axis.name)):  # months and weekdays come round again
        return {}
    levels = tuple(str(level.value) for level in axis.levels)
    is_time = axis.name == grid.study.plan.order_by or is_named_as_time(axis.name)
    counts = {level: int(level.replace("−", "-")) for level in levels if _WHOLE_NUMBER.fullmatch(level)}
    if len(counts) >= len(levels) - 1:
        in_panel = bool(grid.study.design.formula.absorbed)
        return dict(counts) if is_time or are_periods(counts.values(), in_panel) else {}
    if is_time or len(years_in(levels)) == len(levels):
        with suppress(Refusal):
            return dict(zip(levels, times_of_labels(axis.name, levels).tolist(), strict=True))
    return {}


def _with_level(change: Change, variable: str, level: str) -> Change:
    if change.parts:
        return replace(change, parts=[_with_level(part, variable, level) for part in change.parts])
    return replace(change, level=level) if change.variable == variable else change
