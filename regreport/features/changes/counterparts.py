"""A run's averaged comparisons, in a form that can be held against those of another formula or release."""

import math
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, fields, replace
from typing import Self

from regreport.conclusion import can_be_made
from regreport.contrasts.response import LARGEST_EXPONENT
from regreport.features.changes.records import DifferenceChange
from regreport.features.changes.settings import has_same_response, names_any, redefined_columns
from regreport.formula.algebra import joined_by, multiplicands
from regreport.formula.syntax import Name, Node, names_in
from regreport.formula.terms import parse_formula
from regreport.results.answer import Change, Difference, Effect, Scale, Size
from regreport.results.root import Results


@dataclass(frozen=True)
class StoredContrast:
    what: Change
    scale: Scale
    per_unit: Size
    p_value: float | None
    depends_on: frozenset[str]  # the variables that it is averaged over, or whose means it is taken at
    is_untested: bool

    @classmethod
    def of(cls, difference: Difference) -> Self:
        what = Change(**{field.name: getattr(difference, field.name) for field in fields(Change)})
        size = Size(difference.estimate, difference.ci_low, difference.ci_high)
        return cls(
            what,
            difference.scale,
            size,
            difference.p_value,
            frozenset([*difference.at, *difference.averaged_over]),
            not can_be_made(difference.p_value, difference.df),
        )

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
        per_unit = times(size, 1 / effect.step, effect.scale)
        return cls(
            what, effect.scale, per_unit, effect.p_value, frozenset(effect.at), effect.significant is None
        )

    @property
    def meaning(self) -> tuple[object, ...]:
        """The same for a slope and for a curve's average slope."""
        return _meaning(self.what), self.scale

    def turned_like(self, other: Self) -> Self:
        """With the other's reference levels, where these are the levels that it holds against its own."""
        pairs = zip(self.what.parts or [self.what], other.what.parts or [other.what], strict=True)
        parts, sign = [], 1
        for own, wanted in pairs:
            is_reversed = bool(own.level) and (own.level, own.reference) == (wanted.reference, wanted.level)
            parts.append(_reversed(own) if is_reversed else own)
            sign = -sign if is_reversed else sign
        what = replace(self.what, parts=parts) if self.what.parts else parts[0]
        return replace(self, what=what, per_unit=times(self.per_unit, sign, self.scale))

    def for_step(self, step: float) -> Size:
        return times(self.per_unit, step, self.scale)

    def as_change(self, old: Self | None, new: Self | None) -> DifferenceChange:
        before, after = (each.for_step(self.what.step) if each else None for each in (old, new))
        untested = bool(old and old.is_untested), bool(new and new.is_untested)
        return DifferenceChange(**vars(self.what), scale=self.scale, old=before, new=after, untested=untested)


def _reversed(what: Change) -> Change:
    return replace(what, level=what.reference, reference=what.level)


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


def comparisons_of(run: Results, like: Results | None = None) -> list[StoredContrast]:
    """The answer first. With `like`, only those whose variables mean in that run what they do in this."""
    if like and not has_same_response(run, like):
        return []
    redefined = redefined_columns(run.config, like.config) if like else set()
    distinct: dict[frozenset[object], StoredContrast] = {}
    for comparison in _stored(run):
        is_of_other_method = like and _is_of_other_method(comparison, run, like)
        if is_of_other_method or names_any(comparison.what.variable, redefined):
            continue
        either_way_round = {_meaning(comparison.what), _meaning(_reversed(comparison.what))}
        distinct.setdefault(frozenset(either_way_round), comparison)
    return list(distinct.values())


def method_has_changed(old: Results, new: Results) -> bool:
    """Whether the releases define any of the old run's comparisons differently."""
    return any(_is_of_other_method(comparison, old, new) for comparison in _stored(old))


def _stored(run: Results) -> Iterable[StoredContrast]:
    if run.watch is None:
        return _of_first_release(run)
    answers = filter(None, [run.answer, *run.further_answers])
    others = (each for each in (*run.contrasts, *run.other_differences) if each.fewest_rows > 1)
    return map(StoredContrast.of, (*answers, *others))


def _is_of_other_method(comparison: StoredContrast, run: Results, other: Results) -> bool:
    """Before 0.3.0 it was taken at the unweighted means, which is the average only where it is linear.

    Nor was any comparison an imputation estimate then.
    """
    is_imputed = any(each.adoption_behind(comparison.what) for each in (run, other))
    if is_imputed and _took_means(run) != _took_means(other):
        return True
    if _took_means(run) == _took_means(other) or not comparison.depends_on:
        return False
    if run.config.model.weights_are == "sampling":
        return True
    numbers = comparison.depends_on - {each.name for each in run.variables if each.kind == "category"}
    own = {part.variable for part in comparison.what.parts or [comparison.what]}
    return bool(numbers) and not _is_linear(run, own, numbers)


def _took_means(run: Results) -> bool:
    return run.provenance.versions["regreport"].startswith(("0.1.", "0.2."))


def _is_linear(run: Results, own: set[str], numbers: frozenset[str]) -> bool:
    """Whether each term adds to a row's own difference either a multiple of one number, or none of them."""
    formula = parse_formula(run.model.formula)
    if not own | numbers <= set(formula.columns):
        return False
    products: dict[Node, list[str]] = {Name(each.column): each.factors for each in run.composites}

    def multiplied(node: Node) -> list[Node]:
        if node in products:
            return [part for name in products[node] for part in multiplied(Name(name))]
        return [node]

    for term in formula.terms:
        written = multiplicands(joined_by("*", term)).elements()
        parts = [part for node in written for part in multiplied(node)]
        if own.isdisjoint(names_in(*parts)):
            continue
        if own <= numbers:  # a curve, whose slope has one power less
            rest = list((Counter(parts) - Counter(map(Name, own))).elements())
        else:
            rest = [part for part in parts if not own.issuperset(names_in(part))]
        is_one_number = len(rest) == 1 and isinstance(rest[0], Name)
        if not (is_one_number or numbers.isdisjoint(names_in(*rest))):
            return False
    return True


def _of_first_release(run: Results) -> Iterator[StoredContrast]:
    """0.1.0 stored no averages. An effect that holds everywhere, or at the means, stands for one."""
    counts = {variable.name: variable.level_counts for variable in run.variables}
    for effect in run.effects:
        others = (value for name, value in effect.at.items() if name != effect.variable)
        is_within_a_level = any(isinstance(value, str) for value in others)
        rows = counts.get(effect.variable, {})
        rests_on_one_row = any(rows.get(level) == 1 for level in (effect.level, effect.reference) if level)
        is_central = effect.position in (None, "mean")
        if is_central and not (is_within_a_level or effect.assumed_zero or rests_on_one_row):
            yield StoredContrast.of_effect(effect)


def counterpart(comparison: StoredContrast, others: Iterable[StoredContrast]) -> StoredContrast | None:
    """The same comparison among the others, turned round if their reference level is this one's level."""
    what = comparison.what
    for other in others:
        if (other.what.variable, len(other.what.parts)) != (what.variable, len(what.parts)):
            continue
        if {other.what.level, other.what.reference} != {what.level, what.reference}:
            continue
        if (turned := other.turned_like(comparison)).meaning == comparison.meaning:
            return turned
    return None
