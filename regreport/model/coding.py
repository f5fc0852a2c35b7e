"""Terms to columns, in R's order and with R's treatment coding."""

import itertools
import math
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, reduce
from operator import mul

import numpy as np

from regreport.arrays import Booleans, Floats, Integers
from regreport.compensated import Pair
from regreport.errors import Refusal
from regreport.formula.evaluate import Frame, numbers
from regreport.formula.terms import INTERCEPT, MAX_COEFFICIENTS
from regreport.model.factors import Category, Factor
from regreport.model.values import LARGEST, precise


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
    def width(self) -> int:
        return math.prod(len(category.levels) - skip for category, skip in self.skipped.items())

    @property
    def columns(self) -> range:
        return range(self.start, self.start + self.width)

    def contains(self, other: "Term") -> bool:
        return len(self.factors) > len(other.factors) and set(self.factors) > set(other.factors)

    def column_names(self, name_of: Callable[[Factor], str] = lambda factor: factor.name) -> list[str]:
        def names(factor: Factor) -> list[str]:
            name = name_of(factor)
            if isinstance(factor, Category):
                return [f"{name}[{level}]" for level in factor.levels[self.skipped[factor] :]]
            return [name]

        slowest_first = itertools.product(*map(names, reversed(self.factors)))
        return [":".join(reversed(parts)) or INTERCEPT for parts in slowest_first]

    def fill(self, matrix: Floats, values: Floats, codes: dict[Category, Integers]) -> None:
        """Each row has a value in at most one of a term's columns: that of its levels."""
        if not self.skipped:
            matrix[:, self.start] = values
            return
        if not self.width:
            return
        columns, has_column, stride = np.zeros((), dtype=int), np.ones((), dtype=bool), 1
        for category, skip in self.skipped.items():
            columns = columns + (codes[category] - skip) * stride
            has_column = has_column & (codes[category] >= skip)
            stride *= len(category.levels) - skip
        cells = (self.start + columns * has_column) * len(matrix) + np.arange(len(matrix))
        matrix.T.reshape(-1, copy=False)[cells] = values * has_column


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

    def matrix(self, frame: Frame, count: int) -> Floats:
        matrix = np.zeros((count, len(self.names)), order="F")
        codes = {category: category.codes(frame) for category in self.categories}
        for term in self.terms:
            values = [numbers(factor.node, frame) for factor in term.numeric]
            term.fill(matrix, reduce(mul, values) if values else np.ones(()), codes)
        return matrix

    def precise_matrix(self, frame: Frame, count: int) -> Pair:
        high, low = (np.zeros((count, len(self.names)), order="F") for _ in range(2))
        codes = {category: category.codes(frame) for category in self.categories}
        for term in self.terms:
            values = [precise(factor.node, frame) for factor in term.numeric]
            product = reduce(mul, values) if values else Pair.of(1.0)
            term.fill(high, product.high, codes)
            term.fill(low, product.low, codes)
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
        if (start := start + coded[-1].width) > MAX_COEFFICIENTS:
            raise Refusal(
                f"With the term {coded[-1].name} the model has {start:,} coefficients; "
                f"the limit is {MAX_COEFFICIENTS:,}."
            )
    coding = Coding(tuple(coded))
    if repeated := [name for name, count in Counter(coding.names).items() if count > 1]:
        raise Refusal(f"Two coefficients would be called '{repeated[0]}'. Rename or leave out the column.")
    return coding
