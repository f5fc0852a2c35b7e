"""The mean row of the design matrix, with some variables set and all others as each row has them.

A prediction is linear in the design row, so this times the coefficients is the mean prediction, as in
marginaleffects' avg_predictions. A term is a product, and the factors that are set are the same in every
row. Only the others are averaged, and often the first passes have done that already.
"""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial

import numpy as np

from regreport.arrays import Booleans, Floats, Integers
from regreport.compensated import Pair
from regreport.engine.quantiles import nearest_quantile
from regreport.engine.tasks import Later, start
from regreport.formula.evaluate import Frame, Series, evaluate, numbers
from regreport.formula.syntax import Call, Chain, Name, Node
from regreport.model.basis import Basis
from regreport.model.batch import Batch
from regreport.model.coding import Coding, Term
from regreport.model.factors import Category, Factor
from regreport.model.sample import Sample
from regreport.model.study import Study
from regreport.model.values import stored, with_values

Point = Mapping[str, float]  # by variable: a number, a date's days, or a label's code
Slopes = Mapping[str, float]  # the variables to differentiate by, each with its standard deviation


@dataclass(frozen=True)
class _Sums:
    weight: float
    columns: Pair
    is_defined: bool = True

    def __add__(self, other: "_Sums") -> "_Sums":
        is_defined = self.is_defined and other.is_defined
        return _Sums(self.weight + other.weight, self.columns + other.columns, is_defined)


@dataclass(frozen=True, eq=False)
class RowMeans:
    study: Study
    quantities: Mapping[str, Node]  # the expressions that stand as variables, by name
    _asked: dict[object, Later[_Sums]] = field(default_factory=dict)

    async def of(
        self, terms: Sequence[Term], points: Sequence[Point], slopes: Slopes
    ) -> tuple[Pair, Booleans]:
        """For each point, a design row that holds only these terms, and whether it is defined.

        The points all name the same variables. With `slopes` it is the mean of the rows' derivatives.
        """
        terms = [_multiplied_out(term) for term in terms if term.width and term.variables >= slopes.keys()]
        parts = [_split(term, points[0]) for term in terms]
        due = [self._ask_for_each(own, points, slopes) for _, own in parts]  # so that all share a pass

        rows = Pair.of(np.zeros((len(points), len(self.study.design.coding.names))))
        is_defined = np.ones(len(points), dtype=bool)
        for term, (fixed, own), asked in zip(terms, parts, due, strict=True):
            frame = self.frame(points, sorted(fixed.variables))
            values, is_defined_here = Coding((fixed,)).trial_matrix(frame, len(points))
            means, is_defined_in_rows = _means([await each for each in asked])
            columns = values[:, _columns_of(fixed, term)] * means[:, _columns_of(own, term)]
            rows.high[:, term.columns], rows.low[:, term.columns] = columns.high, columns.low
            is_defined &= is_defined_here & is_defined_in_rows
        return rows, is_defined

    def frame(self, points: Sequence[Point], variables: Sequence[str]) -> Frame:
        """A row for each point."""
        return {
            name: with_values(self.empty_column(name), np.array([point[name] for point in points], float))
            for name in variables
        }

    def empty_column(self, name: str) -> Series:
        return np.zeros(0) if name in self.quantities else self.study.sample.template[name]

    @property
    def is_weighted(self) -> bool:
        """Precision weights do not say how many a row stands for. Frequencies have repeated the rows."""
        return self.study.plan.config.model.weights_are == "sampling"

    def _ask_for_each(self, term: Term, points: Sequence[Point], slopes: Slopes) -> list[Later[_Sums]]:
        """One serves all the points, unless a factor mixes set variables with others, as min(x, z) can."""
        inside = sorted(term.variables & points[0].keys())
        settings = [{name: point[name] for name in inside} for point in points] if inside else [{}]
        factors = tuple((type(each), each.node, term.levels.get(each)) for each in term.factors)
        asked = []
        for setting in settings:
            key = (factors, tuple(setting.items()), tuple(slopes))
            if key not in self._asked:
                self._asked[key] = start(self._sums(term, setting, slopes))
            asked.append(self._asked[key])
        return asked

    async def _sums(self, term: Term, setting: Point, slopes: Slopes) -> _Sums:
        sample, basis = self.study.sample, self.study.fit.basis
        match term.factors:
            case ():
                return _Sums(1, Pair.of(np.ones(1)))
            case _ if setting or slopes:
                pass
            case (Category() as category,) if not self.is_weighted:
                return _Sums(len(sample), Pair.of(category.counts[term.skipped[category] :].astype(float)))
            case (factor,) if not (term.levels or basis.compensated or term.variables & set(self.quantities)):
                moments = await sample.moments(factor.node, self.is_weighted)
                return _Sums(1, Pair.of(np.array([moments.mean])))
        summary = _TermSummary(Coding((term,)), self.quantities, setting, slopes, self.is_weighted, basis)
        return await sample.rows.sum(summary.of_batch)


@dataclass(frozen=True, eq=False)
class _TermSummary:
    coding: Coding
    quantities: Mapping[str, Node]
    setting: Point
    slopes: Slopes
    is_weighted: bool
    basis: Basis

    def of_batch(self, batch: Batch) -> _Sums:
        frame = with_quantities(batch.frame, self.quantities)
        for name, value in self.setting.items():
            frame[name] = with_values(frame[name], np.full(len(batch), value))
        columns, is_defined = self._derivative(frame, len(batch), list(self.slopes))
        weights = averaging_weights(self.is_weighted, batch)
        sums = self.basis.multiply(Pair.of(weights[None]), columns)[0]
        return _Sums(float(weights.sum()), sums, bool(is_defined.all()))

    def _derivative(self, frame: Frame, count: int, variables: list[str]) -> tuple[Pair, Booleans]:
        """Of the columns, by central differences. At a kink that is the mean of the two slopes."""
        if not variables:
            return self.coding.trial_matrix(frame, count)
        name, *others = variables
        values = np.asarray(stored(frame[name]), float)
        low, high = either_side(values, self.slopes[name], order=len(self.slopes))
        (below, is_defined_below), (above, is_defined_above) = (
            self._derivative({**frame, name: with_values(frame[name], end)}, count, others)
            for end in (low, high)
        )
        rise = (above.high - below.high) + (above.low - below.low)
        return Pair.of(rise / (high - low)[:, None]), is_defined_below & is_defined_above


def with_quantities(frame: Frame, quantities: Mapping[str, Node]) -> dict[str, Series]:
    return {**frame, **{name: numbers(node, frame) for name, node in quantities.items()}}


def averaging_weights(is_weighted: bool, batch: Batch) -> Floats:
    return batch.weights if is_weighted and batch.weights is not None else np.ones(len(batch))


def either_side(values: Floats, sd: float, order: int = 1) -> tuple[Floats, Floats]:
    """The ends of a central difference, at the width where its truncation and its rounding are alike.

    That is ε^(1 / (order + 2)) of the scale (Numerical Recipes, 5.7), and gives a slope about ten digits.
    Near zero the scale is the value itself, since a logarithm or a root bends ever faster there.
    """
    sizes = np.abs(values)
    scales = np.where(sizes < 1e-9 * sd, sd, np.minimum(sd, sizes))
    half_widths = np.maximum(math.ulp(1) ** (1 / (order + 2)) * scales, 4 * math.ulp(1) * sizes)
    return values - half_widths, values + half_widths


def _means(sums: Sequence[_Sums]) -> tuple[Pair, Booleans]:
    means = [each.columns / Pair.of(each.weight) for each in sums]
    stacked = Pair(np.array([each.high for each in means]), np.array([each.low for each in means]))
    return stacked, np.array([each.is_defined for each in sums])


def _multiplied_out(term: Term) -> Term:
    """I(x * z) as x:z, so that x can be set while z is averaged."""

    def parts(factor: Factor) -> list[Factor]:
        match factor.node:
            case _ if factor in term.levels or len(factor.variables) < 2:
                return [factor]
            case Call("I", (operand,)):
                return parts(Factor(operand, operand))
            case Chain(operators, operands) if set(operators) == {"*"}:
                return [part for operand in operands for part in parts(Factor(operand, operand))]
        return [factor]

    return replace(term, factors=tuple(part for factor in term.factors for part in parts(factor)))


def _split(term: Term, point: Point) -> tuple[Term, Term]:
    """The factors that the point decides, and those that differ from row to row."""

    def only(factors: list[Factor]) -> Term:
        return Term(tuple(factors), {each: skip for each, skip in term.skipped.items() if each in factors}, 0)

    fixed = [factor for factor in term.factors if set(factor.variables) <= point.keys()]
    return only(fixed), only([factor for factor in term.factors if factor not in fixed])


def _columns_of(part: Term, whole: Term) -> Integers:
    """For each column of a term, the column of this part that is a factor of it."""
    columns, stride = np.zeros(whole.width, dtype=int), 1
    for factor, levels in part.levels.items():  # the first varies fastest
        columns += stride * whole.level_places(factor)
        stride *= len(levels)
    return columns


@dataclass(frozen=True)
class Levels:
    """An expression and the values that it can take: numbers, days, or the codes of labels."""

    node: Node
    keys: tuple[float, ...]

    def places_in(self, batch: Batch) -> Integers:
        """Each row's place among the levels, or −1 if it has none of them."""
        keys, values = np.array(self.keys), values_in(self.node, batch)
        order = np.argsort(keys)
        nearest = order[np.searchsorted(keys[order], values).clip(max=len(keys) - 1)]
        return np.where(keys[nearest] == values, nearest, -1)


async def nearest_quantiles(sample: Sample, node: Node, shares: Sequence[float]) -> list[float]:
    if isinstance(node, Name):
        due = [sample.quantile(node.name, share) for share in shares]
    else:
        values = partial(values_in, node)
        due = [start(nearest_quantile(sample.rows, values, len(sample), share)) for share in shares]
    return [await quantile for quantile in due]


async def count_below(sample: Sample, node: Node, limits: Sequence[float]) -> list[int]:
    def counts(batch: Batch) -> Integers:
        values = values_in(node, batch)
        return np.array([np.count_nonzero(values < limit) for limit in limits])

    return [int(count) for count in await sample.rows.sum(counts)]


async def count_cells(sample: Sample, classifiers: Sequence[Levels]) -> Integers:
    """The rows in each combination of levels, as a table with a dimension for each classifier."""
    shape = [len(levels.keys) for levels in classifiers]

    def counts(batch: Batch) -> Integers:
        cells = np.zeros(len(batch), dtype=int)
        for levels in classifiers:
            order = np.argsort(levels.keys)
            ranks = np.searchsorted(np.array(levels.keys)[order], values_in(levels.node, batch))
            cells = cells * len(levels.keys) + order[ranks]
        return np.bincount(cells, minlength=math.prod(shape))

    return (await sample.rows.sum(counts)).reshape(shape)


def values_in(node: Node, batch: Batch) -> Floats:
    series = evaluate(node, batch.frame)
    assert not isinstance(series, str)
    return np.asarray(stored(series), dtype=float)
