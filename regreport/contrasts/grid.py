"""The reference grid: what a reader can imagine changing, one at a time, and made-up rows that do so.

Each variable lies on an axis, of levels or of numbers. After the grid come the shape of the model along
an axis of numbers, and the lags of one variable that can be summed.
"""

import math
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from copy import copy
from dataclasses import dataclass, field
from functools import cached_property
from itertools import combinations
from typing import Literal

import numpy as np

from regreport.arrays import Integers, without_noise
from regreport.contrasts import row_means
from regreport.contrasts.composites import (
    StoredProduct,
    find_quantities,
    find_stored_products,
    substitute,
    written_out,
)
from regreport.contrasts.row_means import Point, RowMeans, count_cells, nearest_quantiles
from regreport.engine.summaries import Moments
from regreport.engine.tasks import Later, shared, start, together
from regreport.formula.algebra import Linear, linear_form
from regreport.formula.calendar import PARTS
from regreport.formula.definitions import lag_of
from regreport.formula.evaluate import Dates, Frame, Labels, iso_date, numbers
from regreport.formula.syntax import (
    Call,
    Chain,
    Name,
    Node,
    NumberLiteral,
    Prefix,
    is_condition,
    names_in,
    walk,
)
from regreport.model.coding import Coding, Term
from regreport.model.factors import Category, Factor
from regreport.model.sample import Sample
from regreport.model.study import Study
from regreport.results.data import Value
from regreport.results.model import LOG_BASES

LOW_AND_HIGH = (0.1, 0.9)

_KINKED = ("min", "max", "abs")


@dataclass(frozen=True)
class GridValue:
    """A value on an axis: how a sentence states it, and the variables' values there."""

    value: Value
    point: Point


@dataclass(frozen=True, eq=False)
class LevelAxis:
    name: str
    levels: list[GridValue]  # the reference first
    counts: list[int]
    classifier: row_means.Levels

    @cached_property
    def variables(self) -> set[str]:
        return set(self.levels[0].point)

    @cached_property
    def places(self) -> dict[Value, int]:
        return {level.value: place for place, level in enumerate(self.levels)}

    @property
    def varies(self) -> bool:
        return len(self.levels) > 1

    @property
    def usual(self) -> GridValue:
        return self.levels[int(np.argmax(self.counts))]


@dataclass(frozen=True, eq=False)
class NumberAxis:
    name: str
    sample: Sample
    node: Node  # gives its value in the data's rows
    moments: Moments
    origin: float | None  # of a date, which the model counts in days from there
    response_sd: float | None = None  # if the response is a column of numbers in the same unit, or in none

    @cached_property
    def variables(self) -> set[str]:
        return {self.name}

    @property
    def is_date(self) -> bool:
        return self.origin is not None

    @property
    def limits(self) -> tuple[float, float]:
        return self.moments.minimum, self.moments.maximum

    @property
    def span(self) -> float:
        return self.moments.range

    @property
    def varies(self) -> bool:
        return self.span > 0

    @property
    def sd(self) -> float:
        return math.sqrt(self.moments.sum_of_squares / self.moments.count)

    @cached_property
    def usual(self) -> GridValue:
        mean = without_noise(self.moments.mean, self.span)
        return self.at(round(mean) if self._counts_whole_days else mean)

    @shared
    async def ends(self) -> tuple[GridValue, GridValue]:
        """A low and a high value that the data has."""
        low, high = await nearest_quantiles(self.sample, self.node, LOW_AND_HIGH)
        if low == high:
            low, high = self.limits
        return self.at(low), self.at(high)

    @property
    def fewest_rows(self) -> int:
        two_levels = self.as_two_levels()
        return min(two_levels.counts) if two_levels else len(self.sample)

    def at(self, value: float) -> GridValue:
        if not self.is_date:
            return GridValue(float(value), {self.name: value})
        return GridValue(iso_date(round(value) if self._counts_whole_days else value), {self.name: value})

    def as_two_levels(self) -> LevelAxis | None:
        """None unless it only ever has two values, as a year before and a year after do."""
        if not self.varies:
            return None
        share_high = (self.moments.mean - self.moments.minimum) / self.span
        largest_variance = share_high * (1 - share_high)  # which only values at the two ends reach
        if not math.isclose((self.sd / self.span) ** 2, largest_variance, rel_tol=1e-8):
            return None
        rows_high = round(share_high * len(self.sample))
        counts = [len(self.sample) - rows_high, rows_high]
        levels = [
            GridValue(iso_date(value) if self.is_date else f"{value:.15g}", {self.name: value})
            for value in (self.moments.minimum + 0.0, self.moments.maximum)
        ]
        return LevelAxis(self.name, levels, counts, row_means.Levels(self.node, self.limits))

    @property
    def _counts_whole_days(self) -> bool:
        return self.is_date and self.moments.is_whole


Axis = LevelAxis | NumberAxis
Lags = Mapping[int, Axis]  # by how many periods each goes back, the nearest first


@dataclass(frozen=True)
class CellCounts:
    """The contingency table of some axes."""

    axes: Sequence[LevelAxis]
    counts: Integers

    def rows_in(self, cell: Mapping[LevelAxis, GridValue]) -> int:
        return int(self.counts[tuple(axis.places[cell[axis].value] for axis in self.axes)])


@dataclass(frozen=True, eq=False)
class ReferenceGrid:
    study: Study
    quantities: Mapping[str, Node]  # the expressions that stand as variables in `coding`, by name
    moments: Mapping[str, Moments]  # of the quantities, the numbers, and the dates as days since 1970
    _cell_counts: dict[tuple[row_means.Levels, ...], Later[Integers]] = field(default_factory=dict)

    @staticmethod
    async def of(study: Study) -> "ReferenceGrid":
        sample, quantities = study.sample, find_quantities(study.design.coding)
        measured = await together(sample.moments(Call("I", (node,))) for node in quantities.values())
        moments = sample.used.numbers | dict(zip(quantities, measured, strict=True))
        return ReferenceGrid(study, quantities, moments)

    def under(self, study: Study) -> "ReferenceGrid":
        """The same axes, for the same fit with other standard errors."""
        grid = copy(self)
        object.__setattr__(grid, "study", study)
        return grid

    @cached_property
    def row_means(self) -> RowMeans:
        return RowMeans(self.study, self.quantities)

    @cached_property
    def stored_products(self) -> list[StoredProduct]:
        columns = [name for name in self._with_quantities.variables if name not in self.quantities]
        return find_stored_products(self.study, columns)

    @cached_property
    def coding(self) -> Coding:
        """The model's terms and columns, written in variables that can each change alone."""
        products = self.stored_products
        definitions: dict[Node, Node] = {
            Name(each.column): written_out(each.node, products) for each in products
        }
        return substitute(self._with_quantities, definitions)

    @cached_property
    def as_written(self) -> dict[Term, Term]:
        """Each term of `coding`, as the formula has it."""
        return dict(zip(self.coding.terms, self.study.design.coding.terms, strict=True))

    @cached_property
    def axes(self) -> list[Axis]:
        """In the formula's order. Each variable lies on exactly one."""
        return list(dict.fromkeys(self.axis_of.values()))

    @cached_property
    def axis_of(self) -> dict[str, Axis]:
        categories: dict[str, Axis] = {}
        for category in self.coding.categories:
            other_factors = (factor for factor in self.coding.factors if factor is not category)
            used_elsewhere = {name for factor in other_factors for name in factor.variables}
            if category.is_column or used_elsewhere.isdisjoint(category.variables):
                categories |= dict.fromkeys(category.variables, self._category_axis(category))
        return {name: categories.get(name) or self._variable_axis(name) for name in self.coding.variables}

    def axes_in(self, term: Term) -> list[Axis]:
        variables = (name for factor in term.factors for name in factor.variables)
        return list(dict.fromkeys(self.axis_of[name] for name in variables))

    def terms_with(self, variables: Collection[str]) -> list[Term]:
        return [term for term in self.coding.terms if not term.variables.isdisjoint(variables)]

    def coefficients_of(self, terms: Sequence[Term]) -> list[int]:
        """Their places among the estimated coefficients."""
        return [place for term in terms for place in self.study.terms.get(self.as_written[term], [])]

    def moderators(self, *axes: Axis) -> list[Axis]:
        """The other axes whose values can change what a step along all of these does."""
        terms = self.terms_with(axes[0].variables)
        shared = [term for term in terms if all(axis.variables & term.variables for axis in axes)]
        together = {other for term in shared for other in self.axes_in(term)}
        own = {axis.name for axis in axes}
        return [other for other in self.axes if other in together and other.name not in own]

    def frame(self, points: Sequence[Point], variables: Sequence[str]) -> Frame:
        """A row for each point, with the variables that it does not name at their usual values."""
        return self.row_means.frame([{**self._usual, **point} for point in points], variables)

    async def count_cells(self, axes: Sequence[LevelAxis]) -> CellCounts:
        if not axes:
            return CellCounts(axes, np.array(self.study.fit.n))
        if len(axes) == 1:
            return CellCounts(axes, np.array(axes[0].counts))
        classifiers = tuple(axis.classifier for axis in axes)
        if classifiers not in self._cell_counts:
            self._cell_counts[classifiers] = start(count_cells(self.study.sample, classifiers))
        return CellCounts(axes, await self._cell_counts[classifiers])

    @cached_property
    def _with_quantities(self) -> Coding:
        names: dict[Node, Node] = {node: Name(name) for name, node in self.quantities.items()}
        return substitute(self.study.design.coding, names)

    @cached_property
    def _usual(self) -> Point:
        return {name: value for axis in self.axes for name, value in axis.usual.point.items()}

    def _category_axis(self, category: Category) -> LevelAxis:
        levels = [
            GridValue(level, {name: float(values[place]) for name, values in category.points.items()})
            for place, level in enumerate(category.levels)
        ]
        classifier = row_means.Levels(category.node, tuple(category.keys.tolist()))
        name = category.variables[0] if category.is_column else category.name
        return LevelAxis(name, levels, category.counts.tolist(), classifier)

    def _response_sd_beside(self, name: str) -> float | None:
        plan, response = self.study.plan, self.study.design.formula.response
        if not isinstance(response, Name) or plan.variable(response.name).unit != plan.variable(name).unit:
            return None
        moments = self.study.sample.used.numbers.get(response.name)
        return None if moments is None or moments.is_binary else moments.sd

    def _variable_axis(self, name: str) -> Axis:
        sample, column = self.study.sample, self.row_means.empty_column(name)
        node = Call("I", (self.quantities[name],)) if name in self.quantities else Name(name)
        if isinstance(column, Labels):
            counts = sample.used.labels[name]
            codes = np.flatnonzero(counts).tolist()
            levels = [GridValue(column.levels[code], {name: code}) for code in codes]
            return LevelAxis(name, levels, counts[codes].tolist(), row_means.Levels(node, tuple(codes)))
        origin = column.origin if isinstance(column, Dates) else None
        axis = NumberAxis(name, sample, node, self.moments[name], origin, self._response_sd_beside(name))
        is_indicator = axis.moments.is_binary and not axis.is_date
        if is_indicator and (two_levels := axis.as_two_levels()):
            return two_levels
        return axis


@dataclass(frozen=True)
class Shape:
    kind: Literal["step", "one_percent", "segment", "local", "complex"]
    knots: tuple[float, ...] = ()  # where the segments meet, inside the data


@dataclass(frozen=True)
class _Dependence:
    """The factors that hold one variable, with every other variable at its usual value."""

    variable: Name
    factors: list[Factor]
    usual: Frame
    multiplies_itself: bool  # some term has two of these factors

    def as_sum(self, node: Node, is_unknown: Callable[[Node], bool] | None = None) -> Linear | None:
        """As a weighted sum of the variable and of other unknowns, if it is one."""

        def is_summand(part: Node) -> bool:
            return part == self.variable or (is_unknown is not None and is_unknown(part))

        return linear_form(node, is_summand, lambda part: numbers(part, self.usual).item())

    def linear_in(self, is_unknown: Callable[[Node], bool] | None = None) -> set[Node]:
        """The summands of all the factors. Empty unless the model is linear in them."""
        sums = [self.as_sum(factor.node, is_unknown) for factor in self.factors]
        if self.multiplies_itself or None in sums:
            return set()
        return {summand for each in filter(None, sums) for summand in each.weights}


def shape_along(grid: ReferenceGrid, axis: NumberAxis) -> Shape:
    variable = Name(axis.name)
    coding, _ = grid.coding.involving(axis.variables)
    factors = [factor for factor in coding.factors if axis.name in factor.variables]
    parts = [part for factor in factors for part in walk(factor.node) if axis.name in names_in(part)]
    if any(isinstance(factor, Category) for factor in factors) or any(map(_jumps, parts)):
        return Shape("complex")

    multiplies_itself = any(len(set(term.factors).intersection(factors)) > 1 for term in coding.terms)
    dependence = _Dependence(variable, factors, grid.frame([{}], coding.variables), multiplies_itself)
    if dependence.linear_in():
        return Shape("step")
    logarithms = dependence.linear_in(lambda part: _is_log_of_power(part, variable))
    if logarithms and variable not in logarithms and not axis.is_date and axis.limits[0] > 0:
        return Shape("one_percent")
    kinks = [part for part in parts if isinstance(part, Call) and part.function in _KINKED]
    return _broken_line(dependence, kinks, axis) if kinks else Shape("local")


def _jumps(node: Node) -> bool:
    return is_condition(node) or (isinstance(node, Call) and node.function in PARTS)


def _broken_line(dependence: _Dependence, kinks: list[Call], axis: NumberAxis) -> Shape:
    if not dependence.linear_in(lambda part: part in kinks) or names_in(*kinks) != [axis.name]:
        return Shape("complex")
    crossings: set[float] = set()
    for kink in kinks:
        lines = [dependence.as_sum(side) for side in _sides(kink)]
        if None in lines:
            return Shape("complex")
        crossings.update(_crossings(list(filter(None, lines)), axis.origin or 0.0))
    low, high = axis.limits
    knots = tuple(sorted(crossing for crossing in crossings if low < crossing < high))
    return Shape("segment", knots) if knots else Shape("step")


def _sides(kink: Call) -> tuple[Node, ...]:
    return (*kink.operands, NumberLiteral(0)) if kink.function == "abs" else kink.operands


def _crossings(lines: list[Linear], origin: float) -> Iterator[float]:
    for one, other in combinations(lines, 2):
        gap = one.plus(other.times(-1))
        slope = sum(gap.weights.values())
        if slope:
            yield origin - gap.constant / slope


def _is_log_of_power(node: Node, variable: Name) -> bool:
    """log(x), log(x / z) and log(2 * x**3) all move by a constant when x grows by 1%."""
    if not isinstance(node, Call) or node.function not in LOG_BASES:
        return False
    return variable.name in names_in(node) and _is_power(node.operands[0], variable)


def _is_power(node: Node, variable: Name) -> bool:
    match node:
        case Chain(("*" | "/", *_), operands) | Call("I" | "sqrt", operands) | Prefix("-", operands):
            return all(_is_power(operand, variable) for operand in operands)
        case Chain(("**",), (base, exponent)) if variable.name not in names_in(exponent):
            return _is_power(base, variable)
    return node == variable or variable.name not in names_in(node)


def lagged_variables(grid: ReferenceGrid) -> dict[str, Lags]:
    """Leads are no part of a sum, since they come before the change."""
    found: dict[str, dict[int, Axis]] = defaultdict(dict)
    for axis in grid.axes:
        source, periods = lag_of(grid.study.plan.computed, axis.name)
        if periods >= 0:
            found[source].setdefault(periods, axis)
    return {
        source: dict(sorted(lags.items()))
        for source, lags in found.items()
        if len(lags) > 1 and _can_be_added(grid, list(lags.values()))
    }


def _can_be_added(grid: ReferenceGrid, axes: list[Axis]) -> bool:
    """All must enter in the same straight way, and none multiply another."""
    names = {axis.name for axis in axes}
    if not all(axis.varies and axis.variables == {axis.name} for axis in axes):
        return False
    if any(len(term.variables & names) > 1 for term in grid.coding.terms):
        return False
    forms = {
        tuple(level.value for level in axis.levels)
        if isinstance(axis, LevelAxis)
        else shape_along(grid, axis).kind
        for axis in axes
    }
    return len(forms) == 1 and forms.isdisjoint({"local", "segment", "complex"})
