"""The reference grid: what a reader can imagine changing, one at a time, and made-up rows that do so."""

import math
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from regreport.answer import rows
from regreport.answer.effects.ratios import find_quantities, substitute
from regreport.answer.effects.row_means import Point, RowMeans
from regreport.answer.effects.stored_products import StoredProduct, find_stored_products, written_out
from regreport.arrays import Integers, without_noise
from regreport.engine.summaries import Moments
from regreport.formula.evaluate import Dates, Frame, Labels, iso_date
from regreport.formula.syntax import Call, Name, Node
from regreport.model.coding import Coding, Term
from regreport.model.factors import Category
from regreport.model.plan import is_forced_column
from regreport.model.sample import Sample
from regreport.model.study import Study
from regreport.results.data import Value

LOW_AND_HIGH = (0.1, 0.9)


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
    classifier: rows.Levels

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

    @cached_property
    def ends(self) -> tuple[GridValue, GridValue]:
        """A low and a high value that the data has."""
        low, high = rows.nearest_quantiles(self.sample, self.node, LOW_AND_HIGH)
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
        return LevelAxis(self.name, levels, counts, rows.Levels(self.node, self.limits))

    @property
    def _counts_whole_days(self) -> bool:
        return self.is_date and self.moments.is_whole


Axis = LevelAxis | NumberAxis


@dataclass(frozen=True, eq=False)
class ReferenceGrid:
    study: Study
    _cell_counts: dict[tuple[rows.Levels, ...], Integers] = field(default_factory=dict)

    def __post_init__(self) -> None:
        _ = self.axes  # now, since a pass made later on could wake a task that makes them a second time

    @cached_property
    def quantities(self) -> dict[str, Node]:
        """The expressions that stand as variables in `coding`, by name."""
        return find_quantities(self.study.design.coding)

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
            is_column = isinstance(category.written, Name) or is_forced_column(category.written)
            if is_column or used_elsewhere.isdisjoint(category.variables):
                categories |= dict.fromkeys(category.variables, self._category_axis(category, is_column))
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

    def rows_in(self, levels: Mapping[LevelAxis, GridValue]) -> int:
        """How many rows have all these levels."""
        if not levels:
            return self.study.fit.n
        places = tuple(axis.places[level.value] for axis, level in levels.items())
        return int(self._count_cells(tuple(levels))[places])

    def _count_cells(self, axes: tuple[LevelAxis, ...]) -> Integers:
        if len(axes) == 1:
            return np.array(axes[0].counts)
        classifiers = tuple(axis.classifier for axis in axes)
        if classifiers not in self._cell_counts:
            self._cell_counts[classifiers] = rows.count_cells(self.study.sample, classifiers)
        return self._cell_counts[classifiers]

    @cached_property
    def _with_quantities(self) -> Coding:
        names: dict[Node, Node] = {node: Name(name) for name, node in self.quantities.items()}
        return substitute(self.study.design.coding, names)

    @cached_property
    def _usual(self) -> Point:
        return {name: value for axis in self.axes for name, value in axis.usual.point.items()}

    def _category_axis(self, category: Category, is_column: bool) -> LevelAxis:
        levels = [
            GridValue(level, {name: float(values[place]) for name, values in category.points.items()})
            for place, level in enumerate(category.levels)
        ]
        classifier = rows.Levels(category.node, tuple(category.keys.tolist()))
        name = category.variables[0] if is_column else category.name
        return LevelAxis(name, levels, category.counts.tolist(), classifier)

    def _variable_axis(self, name: str) -> Axis:
        sample, column = self.study.sample, self.row_means.empty_column(name)
        node = Call("I", (self.quantities[name],)) if name in self.quantities else Name(name)
        if isinstance(column, Labels):
            counts = sample.used.labels[name]
            codes = np.flatnonzero(counts).tolist()
            levels = [GridValue(column.levels[code], {name: code}) for code in codes]
            return LevelAxis(name, levels, counts[codes].tolist(), rows.Levels(node, tuple(codes)))
        origin = column.origin if isinstance(column, Dates) else None
        axis = NumberAxis(name, sample, node, rows.moments(sample, node), origin)
        is_indicator = axis.moments.is_binary and not axis.is_date
        if is_indicator and (two_levels := axis.as_two_levels()):
            return two_levels
        return axis
