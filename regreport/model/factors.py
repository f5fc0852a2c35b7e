"""The parts of a term: numbers, or categories with their levels."""

from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from regreport import thresholds
from regreport.arrays import Floats, Integers
from regreport.engine.quantiles import quantile
from regreport.engine.tasks import together
from regreport.errors import Refusal, did_you_mean
from regreport.formula.evaluate import Dates, Frame, Labels, evaluate, iso_date, matching_level, numbers
from regreport.formula.functions import listed_numbers
from regreport.formula.syntax import (
    Call,
    Choices,
    Name,
    Node,
    NumberLiteral,
    is_condition,
    names_in,
    spell,
    title,
)
from regreport.formula.terms import MAX_COEFFICIENTS
from regreport.model.batch import Batch, checked_sum
from regreport.model.binding import bind
from regreport.model.plan import Plan, in_arithmetic, is_forced_column
from regreport.model.sample import Sample
from regreport.model.time_order import in_order_of_time
from regreport.model.values import refuse_undefined, stored_locally
from regreport.text import WITHHELD

_DEGREE = 3


@dataclass(frozen=True)
class NaturalSpline:
    """The basis of splines::ns(): cubic between the knots, and straight beyond the outer two."""

    knots: tuple[float, ...]  # the two ends and those between, rising

    @property
    def width(self) -> int:
        return len(self.knots) - 1

    def columns(self, x: Floats) -> Floats:
        """They go on as straight lines beyond the ends."""
        scaled = (x - self.knots[0]) / (self.knots[-1] - self.knots[0])
        inside = scaled.clip(0, 1)
        columns = self._curves(inside)
        beyond = np.flatnonzero(scaled != inside)
        columns[beyond] += (scaled - inside)[beyond, None] * self._curves(inside[beyond], nu=1)
        return np.asarray(columns)

    @cached_property
    def _curves(self) -> Any:
        """From 0 to 1: the mixtures of B-splines that start at zero and do not bend at the ends."""
        from scipy.interpolate import BSpline

        scaled = (np.array(self.knots) - self.knots[0]) / (self.knots[-1] - self.knots[0])
        knots = np.pad(scaled, _DEGREE, mode="edge")
        all_but_first = np.eye(len(knots) - _DEGREE - 1)[:, 1:]
        bends = BSpline(knots, all_but_first, _DEGREE)([0.0, 1.0], nu=2) + 0.0
        straight = np.linalg.qr(bends.T, mode="complete").Q[:, 2:]
        return BSpline(knots, all_but_first @ straight, _DEGREE)


@dataclass(frozen=True, eq=False)
class Factor:
    written: Node
    node: Node  # with center() and scale() written out

    @cached_property
    def name(self) -> str:
        return title(self.written)

    @cached_property
    def variables(self) -> list[str]:
        return names_in(self.written)


@dataclass(frozen=True, eq=False)
class Spline(Factor):
    """Several columns, which are all functions of the one number that `node` gives.

    In `node`, the list of the knots has taken the place of their count.
    """

    @cached_property
    def basis(self) -> NaturalSpline:
        assert isinstance(self.node, Call)
        return NaturalSpline(tuple(listed_numbers(self.node.operands[1])))

    @property
    def levels(self) -> tuple[str, ...]:
        """What tells its columns apart."""
        return tuple(str(number + 1) for number in range(self.basis.width))

    def columns(self, frame: Frame) -> Floats:
        return self.basis.columns(numbers(self.node, frame))


@dataclass(frozen=True, eq=False)
class Category(Factor):
    levels: tuple[str, ...]  # the reference first
    keys: Floats  # what each level is in the data: a number, or the code of a label
    counts: Integers  # of the rows in use
    points: dict[str, Floats]  # for each variable, its stored value in a row of each level
    unused: tuple[str, ...]  # labels that the table has but the rows in use do not
    has_chosen_reference: bool = False  # it was declared, or is the earliest time

    @property
    def is_column(self) -> bool:
        """As `g` and `C(g)` are, and a condition is not."""
        return isinstance(self.written, Name) or is_forced_column(self.written)

    def codes(self, frame: Frame) -> Integers:
        """Positions in `levels`; -1 for any other value."""
        if isinstance(labels := evaluate(self.node, frame), Labels):  # the usual case, and much the fastest
            return self._by_code[np.minimum(labels.codes, len(self._by_code) - 1)]
        keys = _keys(self.node, frame)
        ranks = np.searchsorted(self.keys[self._by_key], keys)
        found = self._by_key[np.minimum(ranks, len(self.keys) - 1)]
        return np.where(self.keys[found] == keys, found, -1)

    @cached_property
    def _by_code(self) -> Integers:
        positions = np.full(int(self.keys.max()) + 2, -1)  # the last is for missing and higher codes
        positions[self.keys.astype(int)] = range(len(self.keys))
        return positions

    @cached_property
    def _by_key(self) -> Integers:
        return np.argsort(self.keys)


@dataclass(frozen=True)
class _Levels:
    """The distinct values of a category in order, how many rows have each, and a row that does."""

    keys: Floats
    counts: Integers
    points: dict[str, Floats]

    @staticmethod
    def of(keys: Floats, counts: Integers, points: dict[str, Floats]) -> "_Levels":
        distinct, examples, places = np.unique(keys, return_index=True, return_inverse=True)
        totals = np.bincount(places, counts).astype(int)
        return _Levels(distinct, totals, {name: values[examples] for name, values in points.items()})

    def __add__(self, later: "_Levels") -> "_Levels":
        points = {name: np.append(values, later.points[name]) for name, values in self.points.items()}
        return _Levels.of(np.append(self.keys, later.keys), np.append(self.counts, later.counts), points)


async def make_factor(written: Node, plan: Plan, sample: Sample) -> Factor:
    node = await bind(written, sample.rows)
    if isinstance(written, Call) and written.function == "ns":
        return await _make_spline(written, node, sample)
    kind = evaluate(node, sample.template)
    is_forced = isinstance(written, Call) and written.function in ("C", "factor")
    is_forced |= isinstance(written, Name) and plan.variable(written.name).reference is not None
    if not (is_forced or is_condition(written) or isinstance(kind, Labels)):
        return Factor(written, node)

    found = await _find_levels(node, sample, isinstance(kind, Labels))
    _check_level_count(title(written), len(found.keys), sample)
    unused: tuple[str, ...] = ()
    if isinstance(kind, Labels):
        codes = found.keys.astype(int)
        levels = tuple(kind.levels[code] for code in codes)
        unused = tuple(np.delete(np.array(kind.levels, dtype=object), codes))
        if plan.config.group:
            unused += (WITHHELD,)
    elif is_condition(written):
        levels = tuple(str(bool(key)) for key in found.keys)
    elif isinstance(kind, Dates):
        levels = tuple(map(iso_date, found.keys))
    else:
        levels = tuple(spell(NumberLiteral(key)) for key in found.keys)

    variable = plan.variable(names_in(written)[0])
    is_in_a_group = plan.config.group and not isinstance(kind, Labels)
    if is_in_a_group and variable.reference and not matching_level(variable.reference, levels, None):
        unused = (variable.reference,)  # a number that only other groups may have
    by_time = in_order_of_time(levels, variable) if isinstance(kind, Labels) else None
    declared = _declared_reference(plan, written, levels, unused)
    order = sorted(by_time or range(len(levels)), key=lambda position: position != declared)
    return Category(
        written,
        node,
        levels=tuple(levels[position] for position in order),
        keys=found.keys[order],
        counts=found.counts[order],
        points={name: values[order] for name, values in found.points.items()},
        unused=unused,
        has_chosen_reference=declared is not None or by_time is not None,
    )


async def _make_spline(written: Call, node: Node, sample: Sample) -> Spline:
    def values(batch: Batch) -> Floats:
        return numbers(node, batch.frame)

    width = int(listed_numbers(written.operands[1])[0])
    moments = await sample.moments(node)
    inner = await together(quantile(sample.rows, values, len(sample), i / width) for i in range(1, width))
    knots = (moments.minimum, *inner, moments.maximum)
    if not np.all(np.diff(knots) > 0):
        raise Refusal(
            f"{spell(written)} needs {width + 1} different knots, but too many rows share one value of "
            f"{spell(written.operands[0])}. Ask for fewer coefficients, or use cut()."
        )
    assert isinstance(node, Call)
    return Spline(
        written, replace(node, operands=(node.operands[0], Choices(tuple(map(NumberLiteral, knots)))))
    )


async def _find_levels(node: Node, sample: Sample, is_labelled: bool) -> _Levels:
    names = names_in(node)
    if is_labelled and len(names) == 1 and names[0] in sample.used.labels:  # the first pass counted these
        counts = sample.used.labels[names[0]]
        codes = np.flatnonzero(counts).astype(float)
        return _Levels(codes, counts[counts > 0], {names[0]: codes})

    def levels(batch: Batch) -> _Levels:
        refuse_undefined(node, batch.frame, batch.place)
        points = {name: np.asarray(stored_locally(batch.frame[name]), dtype=float) for name in names}
        return _Levels.of(_keys(node, batch.frame), np.ones(len(batch), dtype=int), points)

    return await checked_sum(sample.rows, levels)


def _keys(node: Node, frame: Frame) -> Floats:
    value = evaluate(node, frame)
    if isinstance(value, Labels):
        return value.codes.astype(float)
    return value.local_days() if isinstance(value, Dates) else numbers(node, frame)


def _check_level_count(name: str, levels: int, sample: Sample) -> None:
    if levels > 2 and levels >= thresholds.IDENTIFIER_SHARE * len(sample):
        raise Refusal(
            f"'{name}' has {levels:,} different labels in {len(sample):,} rows, so it is an identifier, not "
            f"a predictor. Take it out of the formula; to name rows by it, set data.id. If it holds dates, "
            f"give it a date_format under variables. {sample.account()}"
        )
    if levels > MAX_COEFFICIENTS:
        raise Refusal(
            f"'{name}' has {levels:,} levels, and the limit is {MAX_COEFFICIENTS:,} coefficients. "
            "If it is an identifier, take it out of the formula."
        )


def _declared_reference(
    plan: Plan, written: Node, levels: tuple[str, ...], unused: tuple[str, ...]
) -> int | None:
    """Its place among the levels. A category of several columns has none, nor has a condition."""
    column, *others = names_in(written)
    variable = plan.variable(column)
    if (wanted := variable.reference) is None or others or is_condition(written):
        return None
    if column in in_arithmetic(written):  # the level that it gives, as in C(year - 2000)
        with suppress(ValueError):
            wanted = spell(NumberLiteral(numbers(written, {column: np.array(float(wanted))}).item()))
    if (level := matching_level(wanted, levels + unused, variable.match_case)) is None:
        message = f"'{column}' has no level '{wanted}'. {did_you_mean(wanted, levels)}"
        raise Refusal(message, ("variables", column, "reference"))
    return levels.index(level) if level in levels else None
