"""A run's averaged comparisons, in a form that can be held against those of another formula or release."""

import math
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, fields, replace
from typing import Self

from regreport.answer.response import LARGEST_EXPONENT
from regreport.monitoring.settings import has_same_response, names_any, redefined_columns
from regreport.results import Results
from regreport.results.answer import Change, Difference, Scale, Size
from regreport.results.changes import DifferenceChange
from regreport.results.conclusions import Effect


@dataclass(frozen=True)
class Comparison:
    what: Change
    scale: Scale
    per_unit: Size
    p_value: float | None

    @classmethod
    def of(cls, difference: Difference) -> Self:
        what = Change(**{field.name: getattr(difference, field.name) for field in fields(Change)})
        size = Size(difference.estimate, difference.ci_low, difference.ci_high)
        return cls(what, difference.scale, size, difference.p_value)

    @classmethod
    def of_effect(cls, effect: Effect) -> Self:
        what = Change(
            variable=effect.variable,
            kind=effect.kind,
            level=effect.level,
            reference=effect.reference,
            segment=effect.segment,
            step=effect.step,
        )
        size = Size(effect.estimate, effect.ci_low, effect.ci_high)
        return cls(what, effect.scale, times(size, 1 / effect.step, effect.scale), effect.p_value)

    @property
    def meaning(self) -> tuple[object, ...]:
        """The same for a slope and for a curve's average slope."""
        return _meaning(self.what), self.scale

    def reversed(self) -> Self:
        """The reference against the level."""
        what = replace(self.what, level=self.what.reference, reference=self.what.level)
        return replace(self, what=what, per_unit=times(self.per_unit, -1, self.scale))

    def for_step(self, step: float) -> Size:
        return times(self.per_unit, step, self.scale)

    def as_change(self, old: Self | None, new: Self | None) -> DifferenceChange:
        before, after = (each.for_step(self.what.step) if each else None for each in (old, new))
        return DifferenceChange(**vars(self.what), scale=self.scale, old=before, new=after)


def _meaning(what: Change) -> tuple[object, ...]:
    kind = "step" if what.kind == "local" else what.kind
    return what.variable, kind, what.level, what.reference, what.segment, *map(_meaning, what.parts)


def times(size: Size, steps: float, scale: Scale) -> Size:
    """The difference over so many steps. Percentages compound."""

    def compounded(percent: float) -> float:
        if percent <= -100:
            return -100.0
        return 100 * math.expm1(min(steps * math.log1p(percent / 100), LARGEST_EXPONENT))

    if steps == 1:
        return size
    stretched: Callable[[float], float] = compounded if scale == "percent" else lambda value: value * steps
    if size.ci_low is None or size.ci_high is None:
        return Size(stretched(size.estimate), None, None)
    low, high = sorted([stretched(size.ci_low), stretched(size.ci_high)])
    return Size(stretched(size.estimate), low, high)


def comparisons_of(run: Results, like: Results | None = None) -> list[Comparison]:
    """The answer first. With `like`, only those whose variables mean in that run what they do in this."""
    if like and not has_same_response(run, like):
        return []
    if run.watch is None:
        found = list(_of_first_release(run))
    else:
        answers = filter(None, [run.answer, *run.further_answers])
        others = (each for each in (*run.contrasts, *run.other_differences) if each.fewest_rows > 1)
        found = list(map(Comparison.of, (*answers, *others)))
    redefined = redefined_columns(run.config, like.config) if like else set()
    distinct: dict[tuple[object, ...], Comparison] = {}
    for comparison in found:
        is_repeated = comparison.meaning in distinct or comparison.reversed().meaning in distinct
        if not is_repeated and not names_any(comparison.what.variable, redefined):
            distinct[comparison.meaning] = comparison
    return list(distinct.values())


def _of_first_release(run: Results) -> Iterator[Comparison]:
    """0.1.0 stored no averages. An effect that holds everywhere, or at the means, is the same thing."""
    counts = {variable.name: variable.level_counts for variable in run.variables}
    for effect in run.effects:
        others = (value for name, value in effect.at.items() if name != effect.variable)
        is_within_a_level = any(isinstance(value, str) for value in others)
        rows = counts.get(effect.variable, {})
        rests_on_one_row = any(rows.get(level) == 1 for level in (effect.level, effect.reference) if level)
        is_central = effect.position in (None, "mean")
        if is_central and not (is_within_a_level or effect.assumed_zero or rests_on_one_row):
            yield Comparison.of_effect(effect)


def counterpart(comparison: Comparison, others: Iterable[Comparison]) -> Comparison | None:
    """The same comparison among the others, turned round if their reference level is this one's level."""
    for other in others:
        if other.what.variable != comparison.what.variable:
            continue
        if other.meaning == comparison.meaning:
            return other
        if (other.what.level, other.what.reference) == (comparison.what.reference, comparison.what.level):
            turned = other.reversed()
            if turned.meaning == comparison.meaning:
                return turned
    return None
