"""Plots of the answer as a difference: against its limits, along another variable, or among groups."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np

from regreport.features.criteria.records import INEQUALITIES, Quantity, Requirement
from regreport.plots.labels import PlotLabels
from regreport.plots.marks import (
    AXIS_HEIGHT,
    REFERENCE,
    Entry,
    NamedInterval,
    band,
    bars,
    forest,
    legend,
    note,
)
from regreport.plots.scales import Scale, name_columns, set_x, set_y
from regreport.plots.style import AMBER, BLUE, DARK_AMBER, HEIGHT, MUTED, Plot
from regreport.report import amounts, phrases
from regreport.report.numbers import MINUS
from regreport.report.page_one import others
from regreport.report.page_one.reversal import leading_reversal
from regreport.report.sections.sensitivity import analysis_phrase
from regreport.results.answer import Answer, Change, Difference, Effect, Size
from regreport.results.plot_data import Gap, PlotData
from regreport.results.root import Results

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure


LONGEST_AXIS = 80  # characters. The lead has said what the step is.
ROW_HEIGHT = 17  # mm
MOST_SUBGROUPS = 3


def plots(results: Results, plot_data: PlotData, labels: PlotLabels) -> Iterator[tuple[str, Plot]]:
    if plot_data.gap and results.answer:
        yield "gap", _gap(results, results.answer, plot_data.gap, labels)


def answer_requirements(results: Results, answer: Answer) -> list[Requirement]:
    """Those that hold the answer's estimate or interval against a limit other than zero."""

    def is_answer(quantity: Quantity) -> bool:
        if quantity.part not in ("estimate", "ci_low", "ci_high"):
            return False
        if quantity.difference:
            return (
                quantity.difference.variable == answer.variable
                and quantity.difference.estimate == answer.estimate
            )
        is_same = quantity.coefficient == answer.coefficient and answer.is_coefficient
        return is_same and math.isclose(results.coefficients[answer.coefficient].estimate, answer.estimate)

    every = (requirement for criterion in results.criteria for requirement in criterion.requirements)
    return [requirement for requirement in every if requirement.limit and is_answer(requirement.quantity)]


def answer_limits(results: Results, answer: Answer) -> list[float]:
    limits = set()
    for requirement in answer_requirements(results, answer):
        limits.add(requirement.limit)
        if requirement.quantity.absolute:
            limits.add(-requirement.limit)
    return sorted(limits)


def shown_factor(answer: Difference, labels: PlotLabels) -> float:
    """Differences in shares are shown in percentage points."""
    return 100 if labels.is_yes_no and answer.scale == "units" else 1


def _draw_limits(
    axes: "Axes", results: Results, answer: Answer, labels: PlotLabels, upright: bool
) -> list[Entry]:
    """Two limits of one size share an entry of the legend."""
    limits = answer_limits(results, answer)
    rule = axes.axvline if upright else axes.axhline
    entries: list[Entry] = []
    for limit in limits:
        line = rule(limit * shown_factor(answer, labels), color=AMBER, linewidth=1.2)
        size = amounts.of_difference(labels.writer, answer).exact(abs(limit))
        sign = "±" if -limit in limits else "+" if limit > 0 else MINUS
        if limit > 0 or -limit not in limits:
            entries.append((line, labels.say("key.limit", value=sign + size)))
    return entries


def _height(intervals: Sequence[NamedInterval]) -> float:
    return min(AXIS_HEIGHT + ROW_HEIGHT * max(len(intervals), 2), HEIGHT)


def difference_scale(answer: Difference, compared: Change | None, labels: PlotLabels) -> Scale:
    if compared is None:
        label = labels.say("difference.pairs_axis")
    elif each := others.each_extra(labels.writer, compared):
        label = labels.say("difference.slope_axis", each=each)
        label = label if len(label) <= LONGEST_AXIS else labels.say("difference.pairs_axis")
    else:
        label = labels.say("difference.axis", comparison=_comparison(compared, labels))
    label = labels.opening(label)
    if answer.scale == "percent":
        return Scale(label, "percent")
    unit = labels.say("points_unit") if labels.is_yes_no else labels.names.response_unit
    return Scale(labels.names.with_unit(label, labels.say("points_unit") if unit == "%" else unit))


def _comparison(change: Change, labels: PlotLabels) -> str:
    is_named = phrases.noun(labels.writer, change.variable, change.level)
    is_flag = not is_named and phrases.flag(labels.writer, change)
    if change.level is None or change.reference is None or is_flag:
        return others.comparison(labels.writer, change)
    level, reference = (labels.level(change.variable, each) for each in (change.level, change.reference))
    name = f"{labels.phrase(change.variable)} "
    if level.startswith(name) and reference.startswith(name) and " " in name.strip():  # too long to repeat
        level, reference = change.level, change.reference
    return labels.say("difference.levels", level=level, reference=reference)


def _note(size: Size, answer: Answer, labels: PlotLabels, rounded_as: Size | None = None) -> str:
    """Rounded as in the headline. No number is given for an answer that cannot be relied on."""
    if answer.status == "unreliable":
        return ""
    written = amounts.of_change(labels.writer, rounded_as or size, answer.scale == "percent")
    if written.has_word_for_unit():  # which the axis gives
        return written.bare(size.estimate, signed=True, most_digits=amounts.MOST_HEADLINE_DIGITS)
    return written.written(size.estimate, signed=True, most_digits=amounts.MOST_HEADLINE_DIGITS)


def _size(of: Difference | Effect) -> Size:
    return Size(of.estimate, of.ci_low, of.ci_high)


def _intervals(
    sizes: Sequence[tuple[str, Size]], answer: Answer, labels: PlotLabels, rounded_as: Size | None = None
) -> list[NamedInterval]:
    factor = shown_factor(answer, labels)
    return [
        NamedInterval(
            name,
            factor * size.estimate,
            factor * size.ci_low,
            factor * size.ci_high,
            _note(size, answer, labels, rounded_as),
        )
        for name, size in sizes
        if size.ci_low is not None and size.ci_high is not None
    ]


def _verdict(results: Results, answer: Answer, labels: PlotLabels) -> str:
    if answer.status == "unreliable":
        return labels.say("difference.title.unreliable")
    if requirements := answer_requirements(results, answer):
        judging = [
            rule for rule in results.criteria if any(each in requirements for each in rule.requirements)
        ]
        # Of limits joined by `or`, one is enough; and a criterion can fail on another result.
        is_met = all(rule.passed for rule in judging) or all(each.passed for each in requirements)
        return labels.say(f"difference.title.{'within' if is_met else _miss(requirements, answer)}")
    if labels.writer.results.is_untested(answer):
        return labels.say("untested")
    finding = labels.say(f"difference.title.{_against_zero(answer)}")
    if answer.status == "fragile" and answer.significant:
        return labels.say("fragile", finding=finding)
    return finding


def _miss(requirements: Sequence[Requirement], answer: Answer) -> str:
    missed, low, high = [each for each in requirements if not each.passed], answer.ci_low, answer.ci_high
    if low is None or high is None or len(missed) != 1 or missed[0].relation not in INEQUALITIES:
        return "not_within"
    if missed[0].is_met_between(low, high):
        return "across_limit"
    if missed[0].quantity.absolute:
        return "not_within"
    return "over_limit" if missed[0].relation.startswith("<") else "under_limit"


def _against_zero(answer: Answer) -> str:
    before = answer.unadjusted
    if not answer.significant:
        return "only_unadjusted" if before and before.significant else "unclear"
    if answer.status == "unclear":
        return "picked"
    if before is None or before.significant is None:
        return "above" if answer.estimate > 0 else "below"
    if before.significant is False:
        return "only_adjusted"
    return "both_ways" if before.estimate * answer.estimate > 0 else "reversed"


def against_limits(results: Results, answer: Answer, labels: PlotLabels) -> Plot | None:
    """The answer's interval, then the same in each subgroup and before adjustment."""
    if answer.ci_low is None:
        return None
    is_per_unit = bool(answer_limits(results, answer))  # as a criterion's limit is
    subgroups = _subgroups(results, answer, labels)
    name = "adjusted" if answer.unadjusted else "estimate"
    first = labels.say("difference.overall" if subgroups else f"difference.{name}")
    sizes = [(first, _size(answer) if is_per_unit else answer.per_step), *subgroups]
    if before := answer.unadjusted:
        sizes.append((labels.say("difference.unadjusted"), _size(before) if is_per_unit else before.per_step))

    change = replace(answer, step=1, period=None) if is_per_unit else answer
    intervals = _intervals(sizes, answer, labels, rounded_as=sizes[0][1])  # as the sentences above are

    def draw(figure: "Figure") -> None:
        axes = figure.subplots()
        legend(figure, _draw_limits(axes, results, answer, labels, upright=True))
        forest(axes, intervals, difference_scale(answer, change, labels))

    return Plot(_verdict(results, answer, labels), labels.say("difference.look"), draw, _height(intervals))


def under_other_analysis(results: Results, answer: Answer, labels: PlotLabels) -> Plot | None:
    """The two intervals of a reversal. Rows that decide the answer are better seen among the others."""
    turned, w = leading_reversal(results), labels.writer
    if turned is None or turned.kind == "rows":
        return None
    sizes = [
        (w.say("answer.reversal.chart.face_value"), answer.per_step),
        (analysis_phrase(w, turned.retest), turned.retest.per_step),
    ]
    intervals = _intervals(sizes, answer, labels, rounded_as=answer.per_step)

    def draw(figure: "Figure") -> None:
        forest(figure.subplots(), intervals, difference_scale(answer, answer, labels))

    title = w.say(f"answer.reversal.chart.{turned.kind}")
    return Plot(title, labels.say("difference.look"), draw, _height(intervals))


def _subgroups(results: Results, answer: Answer, labels: PlotLabels) -> list[tuple[str, Size]]:
    """The same comparison at each level of the one category that it is averaged over, if they are few."""
    if answer.level is None or len(answer.averaged_over) != 1:
        return []
    (moderator,) = answer.averaged_over
    compared = (answer.variable, answer.level, answer.reference)
    found = [
        (labels.level(moderator, str(effect.at[moderator])), _size(effect))
        for effect in results.effects
        if (effect.variable, effect.level, effect.reference) == compared
        and list(effect.at) == [moderator]
        and effect.position is None
        and effect.fewest_rows != 1
    ]
    return found if len(found) <= MOST_SUBGROUPS else []


def pairs(answer: Answer, contrasts: Sequence[Difference], labels: PlotLabels) -> Plot | None:
    sizes = [(_comparison(pair, labels), _size(pair)) for pair in contrasts if pair.fewest_rows > 1]
    intervals = _intervals(sizes, answer, labels)
    if len(intervals) < 2:
        return None
    total, clear = len(intervals), sum(interval.is_clear for interval in intervals)
    title = labels.say(f"pairs.title.{phrases.portion(clear, total)}", count=clear, total=total)
    if answer.status == "unreliable":
        title = labels.say("difference.title.unreliable")
    elif labels.writer.results.is_untested(answer):
        title = labels.say("untested")
    elif answer.status == "fragile":
        title = labels.say("fragile", finding=title)

    def draw(figure: "Figure") -> None:
        forest(figure.subplots(), intervals, difference_scale(answer, None, labels))

    return Plot(title, labels.say("pairs.look"), draw, _height(intervals))


def _gap(results: Results, answer: Answer, gap: Gap, labels: PlotLabels) -> Plot:
    factor = shown_factor(answer, labels)
    threshold = None
    moderator = labels.phrase(gap.moderator)
    title = labels.say("gap.title.steady", moderator=moderator)
    reservation = next((each for each in answer.reservations if each.variable == gap.moderator), None)
    if answer.status == "unreliable":
        title = labels.say("difference.title.unreliable")
    elif reservation and reservation.side in ("above", "below") and reservation.value is not None:
        value = labels.names.value(gap.moderator, reservation.value)
        title = labels.say(f"gap.title.{reservation.kind}.{reservation.side}", value=value)
        if isinstance(reservation.value, float):
            threshold = reservation.value
    elif reservation:
        title = labels.say("gap.title.varies", moderator=moderator)

    def draw(figure: "Figure") -> None:
        axes = figure.subplots()
        band(axes, gap.line.x, factor * gap.band.low, factor * gap.band.high)
        axes.axhline(0, **REFERENCE)
        entries = _draw_limits(axes, results, answer, labels, upright=False)
        if threshold is not None:
            upright = axes.axvline(threshold, color=MUTED, linewidth=0.8, linestyle="-.")
            entries.append((upright, labels.names.value(gap.moderator, threshold)))
        axes.plot(gap.line.x, factor * gap.line.y, color=BLUE)
        if size := _note(_size(answer), answer, labels):  # which need not be the gap at any one value
            average = axes.axhline(factor * answer.estimate, color=BLUE, linewidth=1, linestyle=":")
            entries.append((average, labels.say("gap.average", size=size)))
        legend(figure, entries)
        set_x(axes, labels.scale(gap.moderator))
        set_y(axes, difference_scale(answer, answer, labels))

    return Plot(title, labels.say("gap.look"), draw)


def parallel_paths(answer: Answer, labels: PlotLabels) -> Plot | None:
    """A difference in differences: both groups' paths, and where the second would have ended in parallel."""
    if len(answer.parts) != 2 or len(answer.means) != 4:
        return None
    period, group = phrases.time_first(answer.parts)
    means = {
        (mean.levels[period.variable], mean.levels[group.variable]): mean.adjusted for mean in answer.means
    }
    periods = [period.reference or "", period.level or ""]
    control, treated = (
        np.array([means[when, who or ""] for when in periods]) for who in (group.reference, group.level)
    )
    is_percent = answer.scale == "percent"
    parallel = treated[0] * control / control[0] if is_percent else treated[0] + control - control[0]
    if not math.isfinite(parallel[1]):
        return None
    control_name, treated_name = (
        labels.level(group.variable, who or "") for who in (group.reference, group.level)
    )

    def draw(figure: "Figure") -> None:
        axes = figure.subplots()
        bars(axes, 1, parallel[1], treated[1], color=AMBER, linewidth=3)
        entries: list[Entry] = [
            (axes.plot(control, "s-", color=MUTED, linewidth=1)[0], control_name),
            (axes.plot(parallel, "--", color=BLUE, linewidth=1)[0], labels.say("paths.parallel")),
            (axes.plot(treated, "o-", color=BLUE, linewidth=1.8)[0], treated_name),
        ]
        if size := _note(_size(answer), answer, labels):
            note(axes, 1, (parallel[1] + treated[1]) / 2, size, DARK_AMBER)
        name_columns(axes, periods, labels.name(period.variable), margin=0.25)
        set_y(axes, labels.response_scale(is_percent))
        legend(figure, entries)

    return Plot(
        _paths_title(answer, treated_name, labels), labels.say("paths.look", group=control_name), draw
    )


def _paths_title(answer: Answer, treated: str, labels: PlotLabels) -> str:
    if answer.status == "unreliable":
        return labels.say("difference.title.unreliable")
    if labels.writer.results.is_untested(answer):
        return labels.say("untested")
    if answer.status == "unclear":
        return labels.say("paths.title.unclear")
    title = labels.say("paths.title.above" if answer.estimate > 0 else "paths.title.below", group=treated)
    return labels.say("fragile", finding=title) if answer.status == "fragile" else title
