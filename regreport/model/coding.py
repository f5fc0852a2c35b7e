"""Terms to columns, in R's order and with R's treatment coding."""

import itertools
import math
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, reduce
from operator import mul
from typing import TYPE_CHECKING

import numpy as np

from regreport.arrays import Booleans, Floats, Integers
from regreport.compensated import Pair
from regreport.errors import Refusal
from regreport.formula.evaluate import Frame, numbers
from regreport.formula.terms import INTERCEPT, MAX_COEFFICIENTS
from regreport.model.factors import Category, Factor, Spline
from regreport.model.values import LARGEST, precise

if TYPE_CHECKING:
    from scipy.sparse import csr_array

_COLUMNS_PER_ENTRY = 12  # of a row, beyond which a sparse product is the quicker
_ALIASED_WITHIN = 1e-7  # as in R's lm()


@dataclass(frozen=True, eq=False)
class Term:
    factors: tuple[Factor, ...]  # none for the intercept
    skipped: dict[Category, int]  # 1 where the reference level gets no column, else 0
    start: int

    @cached_property
    def name(self) -> str:
        return ":".join(factor.name for factor in self.factors) or INTERCEPT

    @cached_property
    def numeric(self) -> list[Factor]:
        return [factor for factor in self.factors if not isinstance(factor, Category)]

    @cached_property
    def variables(self) -> set[str]:
        return {name for factor in self.factors for name in factor.variables}

    @cached_property
    def splines(self) -> list[Spline]:
        return [factor for factor in self.factors if isinstance(factor, Spline)]

    @cached_property
    def multiplied(self) -> list[Factor]:
        """The numbers that each of its columns is a multiple of."""
        return [factor for factor in self.numeric if not isinstance(factor, Spline)]

    @cached_property
    def levels(self) -> dict[Factor, tuple[str, ...]]:
        """For each factor that spreads over columns, those that it has. The first factor varies fastest."""
        return {
            factor: factor.levels[self.skipped[factor] :] if isinstance(factor, Category) else factor.levels
            for factor in self.factors
            if isinstance(factor, Category | Spline)
        }

    @cached_property
    def width(self) -> int:
        return math.prod(map(len, self.levels.values()))

    @property
    def columns(self) -> range:
        return range(self.start, self.start + self.width)

    def level_places(self, factor: Factor) -> Integers:
        """For each column, which of the factor's `levels` it stands for."""
        sizes = [len(levels) for levels in self.levels.values()]
        return np.unravel_index(np.arange(self.width), sizes, order="F")[list(self.levels).index(factor)]

    def contains(self, other: "Term") -> bool:
        return len(self.factors) > len(other.factors) and set(self.factors) > set(other.factors)

    def column_names(self, name_of: Callable[[Factor], str] = lambda factor: factor.name) -> list[str]:
        def names(factor: Factor) -> list[str]:
            name = name_of(factor)
            return [f"{name}[{level}]" for level in self.levels[factor]] if factor in self.levels else [name]

        slowest_first = itertools.product(*map(names, reversed(self.factors)))
        return [":".join(reversed(parts)) or INTERCEPT for parts in slowest_first]

    def entries(self, values: Floats, cells: "_Cells") -> Iterator[tuple[Integers, Floats]]:
        """Each row's column and value. Of the columns that differ only in levels, a row uses one at most."""
        if not self.width:
            return
        strides = dict(zip(self.levels, np.cumprod([1, *map(len, self.levels.values())]), strict=False))
        columns = np.zeros((), dtype=int)
        for category, skip in self.skipped.items():
            columns = columns + (cells.codes[category] - skip) * strides[category]
        for category, skip in self.skipped.items():  # a row at a reference level puts 0 in the first column
            has_column = cells.codes[category] >= skip
            columns, values = columns * has_column, values * has_column
        for places in itertools.product(*(range(spline.basis.width) for spline in self.splines)):
            start, product = self.start, values
            for spline, place in zip(self.splines, places, strict=True):
                start, product = start + place * strides[spline], product * cells.curves[spline][:, place]
            yield start + columns, product

    def fill(self, matrix: Floats, values: Floats, cells: "_Cells") -> None:
        """The matrix is stored by columns."""
        for columns, entries in self.entries(values, cells):
            if columns.ndim:
                flat = matrix.T.reshape(-1, copy=False)
                flat[columns * len(matrix) + np.arange(len(matrix))] = entries
            else:
                matrix[:, columns] = entries


@dataclass(frozen=True)
class _Cells:
    """Of some rows, for the factors that spread over columns."""

    codes: dict[Category, Integers]
    curves: dict[Spline, Floats]


@dataclass(frozen=True, eq=False)
class Coding:
    terms: tuple[Term, ...]  # the intercept first, if there is one

    @cached_property
    def names(self) -> list[str]:
        return [name for term in self.terms for name in term.column_names()]

    @cached_property
    def factors(self) -> list[Factor]:
        return list(dict.fromkeys(factor for term in self.terms for factor in term.factors))

    @cached_property
    def categories(self) -> list[Category]:
        return [factor for factor in self.factors if isinstance(factor, Category)]

    @cached_property
    def splines(self) -> list[Spline]:
        return [factor for factor in self.factors if isinstance(factor, Spline)]

    @cached_property
    def variables(self) -> list[str]:
        return list(dict.fromkeys(name for factor in self.factors for name in factor.variables))

    def involving(self, variables: set[str]) -> tuple["Coding", list[int]]:
        """The terms that use any of these variables, and where their columns stand in the whole."""
        terms: list[Term] = []
        columns: list[int] = []
        for term in self.terms:
            if not variables.isdisjoint(term.variables):
                terms.append(replace(term, start=len(columns)))
                columns += term.columns
        return Coding(tuple(terms)), columns

    def without_references(self, dependencies: Floats) -> "Coding | None":
        """The same model, with a chosen reference as the level to go where an interaction has one too many.

        That is so in treated:C(year) | town, since the towns hold `treated`. `dependencies` has a row v for
        each aliased column, with X·v = 0. Columns can go if these have full rank in them. None if none can.
        """
        gone: set[int] = set()
        terms: list[Term] = []
        for term in self.terms:
            skipped = dict(term.skipped)
            is_open = len(term.factors) > 1 and any(each.has_chosen_reference for each in skipped)
            for category in sorted(skipped, key=lambda each: not each.has_chosen_reference):
                if is_open and not skipped[category]:
                    columns = gone.union(itertools.compress(term.columns, term.level_places(category) == 0))
                    if _has_full_rank(dependencies[:, sorted(columns)]):
                        gone, skipped[category] = columns, 1
            terms.append(Term(term.factors, skipped, terms[-1].columns.stop if terms else 0))
        return Coding(tuple(terms)) if gone else None

    def _cells(self, frame: Frame) -> _Cells:
        codes = {category: category.codes(frame) for category in self.categories}
        return _Cells(codes, {spline: spline.columns(frame) for spline in self.splines})

    def matrix(self, frame: Frame, count: int) -> Floats:
        matrix = np.zeros((count, len(self.names)), order="F")
        cells = self._cells(frame)
        for term in self.terms:
            term.fill(matrix, _multiplier(term, frame), cells)
        return matrix

    @cached_property
    def is_sparse(self) -> bool:
        return len(self.names) > _COLUMNS_PER_ENTRY * len(self.terms)

    def sparse_matrix(self, frame: Frame, count: int) -> "csr_array":
        from scipy.sparse import csr_array

        cells = self._cells(frame)
        entries = [each for term in self.terms for each in term.entries(_multiplier(term, frame), cells)]
        columns = np.column_stack([np.broadcast_to(column, count) for column, _ in entries])
        values = np.column_stack([np.broadcast_to(value, count) for _, value in entries])
        row_starts = np.arange(count + 1) * len(entries)
        return csr_array((values.ravel(), columns.ravel(), row_starts), (count, len(self.names)))

    def precise_matrix(self, frame: Frame, count: int) -> Pair:
        high, low = (np.zeros((count, len(self.names)), order="F") for _ in range(2))
        cells = self._cells(frame)
        for term in self.terms:
            values = [precise(factor.node, frame) for factor in term.multiplied]
            product = reduce(mul, values) if values else Pair.of(1.0)
            term.fill(high, product.high, cells)
            term.fill(low, product.low, cells)
        return Pair(high, low)

    def trial_matrix(self, frame: Frame, count: int) -> tuple[Pair, Booleans]:
        """For rows that the fit never saw: the matrix, and where it is defined. Other rows are zero."""
        with np.errstate(all="ignore"):
            matrix = self.precise_matrix(frame, count)
        is_defined = np.abs(matrix.high).max(axis=1, initial=0) < LARGEST
        for category in self.categories:
            is_defined &= category.codes(frame) >= 0
        matrix.high[~is_defined] = matrix.low[~is_defined] = 0
        return matrix, is_defined


def _has_full_rank(columns: Floats) -> bool:
    sizes = np.linalg.norm(columns, axis=0)
    return bool(sizes.all() and np.linalg.matrix_rank(columns / sizes, tol=_ALIASED_WITHIN) == len(sizes))


def _multiplier(term: Term, frame: Frame) -> Floats:
    values = [numbers(factor.node, frame) for factor in term.multiplied]
    return reduce(mul, values) if values else np.ones(())


def code_terms(terms: Sequence[tuple[Factor, ...]], has_intercept: bool, is_absorbed: bool = False) -> Coding:
    """A category loses its reference level only where the term without it is already in the model."""
    coded = [Term((), {}, 0)] if has_intercept and not is_absorbed else []
    earlier: list[set[Factor]] = []
    spans_constant, start = has_intercept, len(coded)
    for factors in terms:
        skipped = {}
        for category in (factor for factor in factors if isinstance(factor, Category)):
            rest = set(factors) - {category}
            is_covered = not rest or any(rest <= term for term in earlier)
            skipped[category] = int(is_covered and spans_constant)
            spans_constant |= is_covered
        coded.append(Term(factors, skipped, start))
        earlier.append(set(factors))
        start += coded[-1].width
        if start > MAX_COEFFICIENTS:
            raise Refusal(
                f"With the term {coded[-1].name} the model has {start:,} coefficients; "
                f"the limit is {MAX_COEFFICIENTS:,}."
            )
    coding = Coding(tuple(coded))
    if repeated := [name for name, count in Counter(coding.names).items() if count > 1]:
        raise Refusal(f"Two coefficients would be called '{repeated[0]}'. Rename or leave out the column.")
    return coding
