"""What the answer's one number hides: where the effect differs, and a model that may be chance.

The results store each such limit as a reservation.
"""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace

import numpy as np

from regreport import thresholds
from regreport.contrasts.answer import Question
from regreport.contrasts.averaging import local_slope
from regreport.contrasts.differences import Family, joint_test
from regreport.contrasts.grid import Axis, GridValue, LevelAxis, NumberAxis
from regreport.contrasts.row_means import count_below
from regreport.features.criteria.evaluation import holds_for
from regreport.features.criteria.records import CriterionResult, Requirement
from regreport.results.answer import Difference, Reservation
from regreport.results.root import Results

Profile = list[tuple[GridValue, Difference]]  # the comparison at each value of a variable


async def assess_heterogeneity(question: Question, results: Results) -> list[Reservation]:
    profiles = {axis: await _profile(question, axis) for axis in _what_it_depends_on(question)}
    tests = len(profiles) * question.candidates
    clearly_varying = [axis for axis in profiles if await _varies_with(question, axis, tests)]
    found: list[Reservation] = []
    for place, criterion in enumerate(results.criteria):
        for axis, profile in profiles.items():
            doubts = await _where_in_doubt(question, criterion, axis, profile)
            found += (replace(doubt, criterion=place) for doubt in doubts)
    for axis in clearly_varying:
        reversals = await _where_reversed(question, axis, profiles[axis])
        if reversals and question.difference.significant:  # else it has no sign to reverse
            found += reversals
        elif reversals or not _is_shaped_by_formula(question, axis):
            found.append(Reservation("varies", axis.name))
    return [*found, *_about_the_model(question, results)]


def _what_it_depends_on(question: Question) -> list[Axis]:
    grid, focus = question.comparison.grid, question.focus
    if focus.columns or question.comparison.imputation:
        return []
    contrast = question.comparison.contrasts[0]
    moderators = [axis for axis in contrast.moderators(grid) if axis.varies]
    is_bent = len(focus.axes) == 1 and contrast.is_bent
    return [*focus.axes, *moderators] if is_bent else moderators


def _is_shaped_by_formula(question: Question, axis: Axis) -> bool:
    """As by sqrt(x) alone: that its slope varies was assumed, not found."""
    return axis in question.focus.axes and not question.focus.curve(question.comparison.grid)


async def _at_values(question: Question, axis: Axis, values: Sequence[GridValue]) -> Family:
    if isinstance(axis, NumberAxis) and axis in question.focus.axes:
        contrasts = [local_slope(axis, value.point[axis.name]) for value in values]
    else:
        contrasts = [question.comparison.contrasts[0].given(axis, value) for value in values]
    return await Family.of(question.comparison.grid, contrasts)


async def _profile(question: Question, axis: Axis) -> Profile:
    values = axis.levels if isinstance(axis, LevelAxis) else _round_values(axis)
    differences = (await _at_values(question, axis, values)).differences()
    return [(value, each) for value, each in zip(values, differences, strict=True) if each]


def _round_values(axis: NumberAxis) -> list[GridValue]:
    """Between 10 and 100 of them, evenly spaced over the data."""
    digits = 1 - math.floor(math.log10(axis.span))
    spacing, (low, high) = 10.0**-digits, axis.limits
    multiples = range(math.ceil(low / spacing), math.floor(high / spacing) + 1)
    return [axis.at(round(multiple * spacing, digits)) for multiple in multiples]


async def _varies_with(question: Question, axis: Axis, tests: int) -> bool:
    """Whether the comparison differs between the levels, or between a low value and a high one.

    By Wald's F of those differences, with Bonferroni's allowance for so many tests.
    """
    study = question.comparison.grid.study
    family = await _at_values(question, axis, axis.levels if isinstance(axis, LevelAxis) else await axis.ends)
    known = family.rows[np.flatnonzero(family.is_defined & study.fit.can_estimate(family.rows.high))]
    gaps = (known[1:] - known[:1]).high
    return bool(gaps.any() and joint_test(study, gaps).is_significant(family.inference.alpha / tests))


async def _where_in_doubt(
    question: Question, criterion: CriterionResult, axis: Axis, profile: Profile
) -> list[Reservation]:
    """A limit of zero only asks whether the answer is clear, which no part of the rows need show alone."""

    def is_about_answer(requirement: Requirement) -> bool:
        judged, answer = requirement.quantity.difference, question.difference
        return bool(judged and (judged.variable, judged.level) == (answer.variable, answer.level))

    def is_in_doubt(there: Difference) -> bool:
        return not holds_for(requirements, there)

    requirements = [each for each in criterion.requirements if is_about_answer(each) and each.limit != 0]
    if criterion.passed and criterion.joined_by == "and" and requirements:
        reservation = Reservation("limit_in_doubt", axis.name)
        return await _where(question, reservation, axis, profile, is_in_doubt)
    return []


async def _where_reversed(question: Question, axis: Axis, profile: Profile) -> list[Reservation]:
    def is_reversed(there: Difference) -> bool:
        return bool(there.significant) and there.estimate * question.difference.estimate < 0

    return await _where(question, Reservation("reverses", axis.name), axis, profile, is_reversed)


async def _where(
    question: Question,
    reservation: Reservation,
    axis: Axis,
    profile: Profile,
    applies: Callable[[Difference], bool],
) -> list[Reservation]:
    """The reservation for each level, or each end of a number's range, where it applies to enough rows."""
    total = question.comparison.grid.study.fit.n
    places = []
    if isinstance(axis, LevelAxis):
        for level, there in profile:
            if there.fewest_rows > 1 and applies(there):
                count = axis.counts[axis.places[level.value]]
                places.append(replace(reservation, side="at", value=level.value, rows=count))
    else:
        if edge := _last_of_run(reversed(profile), applies):
            just_above = np.nextafter(edge.point[axis.name], np.inf)
            (not_above,) = await count_below(axis.sample, axis.node, [just_above])
            places.append(replace(reservation, side="above", value=edge.value, rows=total - not_above))
        if edge := _last_of_run(profile, applies):
            (below,) = await count_below(axis.sample, axis.node, [edge.point[axis.name]])
            places.append(replace(reservation, side="below", value=edge.value, rows=below))
    fewest = max(2, thresholds.SMALLEST_RESERVATION * total)
    return [place for place in places if (place.rows or 0) >= fewest]


def _last_of_run(
    profile: Iterable[tuple[GridValue, Difference]], applies: Callable[[Difference], bool]
) -> GridValue | None:
    last = None
    for value, difference in profile:
        if not applies(difference):
            break
        last = value
    return last


def _about_the_model(question: Question, results: Results) -> Iterator[Reservation]:
    fit = results.fit
    if question.candidates > 1 and fit.f_significant is False:
        yield Reservation("model_may_be_chance")
    unseen = fit.predicted_r_squared
    if fit.df_model > 1 and unseen is not None and fit.r_squared - max(unseen, 0) >= thresholds.FLATTERY:
        yield Reservation("r_squared_flattered")
