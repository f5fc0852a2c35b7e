"""Plots of the answer as a difference: against its limits, along another variable, or among groups."""

import math
from collections.abc import Iterator, Sequence

import numpy as np

from regreport.document.numbers import number, signed
from regreport.document.plots.intervals import Interval, interval_panel
from regreport.document.plots.labels import Labels
from regreport.document.plots.marks import Curve, Mark, Markers, Note, Rule, Strokes, ribbon
from regreport.document.plots.plot import Axis, Panel, Plot
from regreport.document.plots.style import AMBER, BLUE, DARK_AMBER, DASHED, DOTTED, MUTED
from regreport.results import Results
from regreport.results.answer import Answer, Difference
from regreport.results.conclusions import Quantity, Requirement
from regreport.results.drawings import Band, Drawings, Gap

HEIGHT = 50
ROW_HEIGHT, AXIS_HEIGHT = 8, 17  # mm
MOST_SUBGROUPS = 3
TIME_WORDS = (
    "after",
    "post",
    "period",
    "time",
    "year",
    "wave",
    "phase",
    "후",
    "시기",
    "시점",
    "기간",
    "연도",
)


def plots(results: Results, drawings: Drawings, labels: Labels) -> Iterator[tuple[str, Plot]]:
    if drawings.gap and results.answer:
        yield "gap", _gap(results, results.answer, drawings.gap, labels)


def _requirements(results: Results, answer: Answer) -> list[Requirement]:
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
    for requirement in _requirements(results, answer):
        limits.add(requirement.limit)
        if requirement.quantity.absolute:
            limits.add(-requirement.limit)
    return sorted(limits)


def shown_factor(answer: Difference, labels: Labels) -> float:
    """Differences in shares are shown in percentage points."""
    return 100 if labels.is_yes_no and answer.scale == "units" else 1


def _limit_rules(results: Results, answer: Answer, labels: Labels, upright: bool) -> Iterator[Rule]:
    suffix = "%" if answer.scale == "percent" else ""
    for limit in answer_limits(results, answer):
        place = limit * shown_factor(answer, labels)
        label = labels.say("key.limit", value=signed(number(place, 9)) + suffix)
        yield Rule(place, upright, 0.9, (), colour=AMBER, label=label)


def difference_axis(answer: Difference, comparison: str, labels: Labels) -> Axis:
    label = (
        labels.say("difference.axis", comparison=comparison)
        if comparison
        else labels.say("difference.pairs_axis")
    )
    if answer.scale == "percent":
        return Axis(label, "percent")
    unit = labels.say("points_unit") if labels.is_yes_no else labels.names.response_unit
    return Axis(labels.names.with_unit(label, labels.say("points_unit") if unit == "%" else unit))


def _comparison(change: Difference, labels: Labels, step: float = 1) -> str:
    if change.level is not None and change.reference is not None:
        level, reference = (labels.level(change.variable, each) for each in (change.level, change.reference))
        return labels.say("difference.levels", level=level, reference=reference)
    name = labels.name(change.variable)
    if change.kind == "one_percent":
        return labels.say("difference.per_step", step="1%", name=name)
    if change.kind not in ("step", "local", "segment"):
        return name
    if labels.names.is_date(change.variable):
        return labels.say("difference.per_days", count=round(step))
    return labels.say("difference.per_step", step=labels.names.value(change.variable, step, True), name=name)


def _note(value: float, answer: Answer, labels: Labels) -> str:
    """No number is given for an answer that cannot be relied on."""
    return "" if answer.status == "unreliable" else labels.change(value, answer.scale == "percent")


def _verdict(results: Results, answer: Answer, labels: Labels) -> str:
    if answer.status == "unreliable":
        return labels.say("difference.title.unreliable")
    if requirements := _requirements(results, answer):
        judging = [
            rule for rule in results.criteria if any(each in requirements for each in rule.requirements)
        ]
        # Of limits joined by `or`, one is enough; and a criterion can fail on another result.
        is_met = all(rule.passed for rule in judging) or all(each.passed for each in requirements)
        return labels.say("difference.title.within" if is_met else "difference.title.not_within")
    finding = labels.say(f"difference.title.{_against_zero(answer)}")
    return (
        labels.say("fragile", finding=finding)
        if answer.status == "fragile" and answer.significant
        else finding
    )


def _against_zero(answer: Answer) -> str:
    before = answer.unadjusted
    if not answer.significant:
        return "only_unadjusted" if before and before.significant else "unclear"
    if answer.status == "unclear":
        return "picked"
    if before is None:
        return "above" if answer.estimate > 0 else "below"
    if not before.significant:
        return "only_adjusted"
    return "both_ways" if before.estimate * answer.estimate > 0 else "reversed"


def against_limits(results: Results, answer: Answer, labels: Labels) -> Plot | None:
    """The answer's interval, then the same in each subgroup and before adjustment."""
    has_limits = bool(answer_limits(results, answer))
    factor = shown_factor(answer, labels)

    def interval(name: str, estimate: float, low: float | None, high: float | None) -> list[Interval]:
        if low is None or high is None:
            return []
        return [
            Interval(name, factor * estimate, factor * low, factor * high, _note(estimate, answer, labels))
        ]

    def of(name: str, difference: Difference) -> list[Interval]:
        size = difference if has_limits else difference.per_step  # a criterion's limit is per unit
        return interval(name, size.estimate, size.ci_low, size.ci_high)

    subgroups = [
        effect
        for effect in results.effects
        if answer.level is not None
        and (effect.variable, effect.level, effect.reference)
        == (answer.variable, answer.level, answer.reference)
        and list(effect.at) == answer.averaged_over
        and len(effect.at) == 1
    ]
    name = "overall" if subgroups else "adjusted" if answer.unadjusted else "estimate"
    intervals = of(labels.say(f"difference.{name}"), answer)
    if not intervals:
        return None
    for effect in subgroups if len(subgroups) <= MOST_SUBGROUPS else []:
        ((variable, level),) = effect.at.items()
        intervals += interval(
            labels.level(variable, str(level)), effect.estimate, effect.ci_low, effect.ci_high
        )
    if answer.unadjusted:
        intervals += of(labels.say("difference.unadjusted"), answer.unadjusted)

    axis = difference_axis(answer, _comparison(answer, labels, 1 if has_limits else answer.step), labels)
    panel = interval_panel(intervals, axis, list(_limit_rules(results, answer, labels, upright=True)))
    height = min(AXIS_HEIGHT + ROW_HEIGHT * len(intervals), HEIGHT)
    return Plot(_verdict(results, answer, labels), labels.say("difference.look"), [panel], height)


def pairs(answer: Answer, contrasts: Sequence[Difference], labels: Labels) -> Plot | None:
    factor = shown_factor(answer, labels)
    intervals = [
        Interval(
            _comparison(pair, labels),
            factor * pair.estimate,
            factor * pair.ci_low,
            factor * pair.ci_high,
            _note(pair.estimate, answer, labels),
        )
        for pair in contrasts
        if pair.ci_low is not None and pair.ci_high is not None
    ]
    if not intervals:
        return None
    total, clear = len(intervals), sum(interval.is_clear for interval in intervals)
    amount = "all" if clear == total else "some" if clear else "none"
    title = labels.say(f"pairs.title.{amount}", count=clear, total=total)
    if answer.status == "unreliable":
        title = labels.say("difference.title.unreliable")
    elif answer.status == "fragile":
        title = labels.say("fragile", finding=title)
    panel = interval_panel(intervals, difference_axis(answer, "", labels))
    return Plot(title, labels.say("pairs.look"), [panel], min(AXIS_HEIGHT + ROW_HEIGHT * total, HEIGHT))


def _gap(results: Results, answer: Answer, gap: Gap, labels: Labels) -> Plot:
    factor = shown_factor(answer, labels)
    x = gap.line.x
    marks: list[Mark] = [
        ribbon(x, Band(factor * gap.band.low, factor * gap.band.high)),
        Rule(0),
        *_limit_rules(results, answer, labels, upright=False),
        Curve(x, factor * gap.line.y, 1.5),
    ]
    if isinstance(mean := answer.at.get(gap.moderator), float):
        marks.append(Markers(mean, factor * answer.estimate, size=5.5))
        if size := _note(answer.estimate, answer, labels):
            marks.append(
                Note(mean, factor * answer.estimate, labels.say("gap.average", size=size), colour=BLUE)
            )

    moderator = labels.name(gap.moderator)
    title = labels.say("gap.title.steady", moderator=moderator)
    reservation = next((each for each in answer.reservations if each.variable == gap.moderator), None)
    if answer.status == "unreliable":
        title = labels.say("difference.title.unreliable")
    elif reservation and reservation.side in ("above", "below") and reservation.value is not None:
        value = labels.names.value(gap.moderator, reservation.value)
        title = labels.say(f"gap.title.{reservation.kind}.{reservation.side}", value=value)
        if isinstance(reservation.value, float):
            marks.insert(1, Rule(reservation.value, upright=True, dashes=DOTTED))
    elif reservation:
        title = labels.say("gap.title.varies", moderator=moderator)
    y_axis = difference_axis(answer, _comparison(answer, labels), labels)
    return Plot(title, labels.say("gap.look"), [Panel(labels.axis(gap.moderator), y_axis, marks)], HEIGHT)


def parallel_paths(answer: Answer, labels: Labels) -> Plot | None:
    """A difference in differences: both groups' paths, and where the second would have ended in parallel."""
    if len(answer.parts) != 2 or len(answer.means) != 4:
        return None
    # The estimate is the same either way round, but reads best with time along the axis.
    period, group = sorted(answer.parts, key=lambda part: not _is_time(part.variable))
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

    x = np.array([0.0, 1.0])
    marks: list[Mark] = [
        Curve(x, control, colour=MUTED, width=0.9, label=control_name),
        Curve(x, parallel, 0.9, DASHED, label=labels.say("paths.parallel")),
        Curve(x, treated, 1.8, label=treated_name),
        Strokes((1, parallel[1]), (1, treated[1]), 2.4, colour=AMBER),
        Markers(x, control, "square", colour=MUTED),
        Markers(x, treated),
    ]
    if size := _note(answer.estimate, answer, labels):
        marks.append(Note(1, (parallel[1] + treated[1]) / 2, size, colour=DARK_AMBER))
    if answer.status in ("unreliable", "unclear"):
        title = labels.say(
            "paths.title.unclear" if answer.status == "unclear" else "difference.title.unreliable"
        )
    else:
        title = labels.say(
            "paths.title.above" if answer.estimate > 0 else "paths.title.below", group=treated_name
        )
        title = labels.say("fragile", finding=title) if answer.status == "fragile" else title
    x_axis = Axis(labels.name(period.variable), names=periods, limits=(-0.12, 1.12))
    panel = Panel(x_axis, labels.response_axis(is_percent), marks)
    return Plot(title, labels.say("paths.look", group=control_name), [panel], HEIGHT)


def _is_time(variable: str) -> bool:
    return any(word in variable.casefold() for word in TIME_WORDS)
