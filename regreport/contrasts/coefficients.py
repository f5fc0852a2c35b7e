"""The coefficients as records, with what each is made of, so that a report never takes a name apart."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import product

from regreport.arrays import defined
from regreport.conclusion import is_significant
from regreport.contrasts.grid import LevelAxis, NumberAxis, ReferenceGrid, shape_along
from regreport.formula.algebra import multiplicands
from regreport.formula.syntax import Node, names_in
from regreport.model.coding import Term
from regreport.model.factors import Category
from regreport.model.inference import Estimates
from regreport.results.model import Coefficient, CoefficientFactor, TermTest


def coefficient_records(names: Sequence[str], estimates: Estimates, alpha: float) -> list[Coefficient]:
    return [
        Coefficient(
            name=name,
            estimate=float(estimates.values[place]),
            std_error=defined(estimates.std_errors[place]),
            t=defined(estimates.t[place]),
            p_value=defined(estimates.p_values[place]),
            ci_low=defined(estimates.low[place]),
            ci_high=defined(estimates.high[place]),
            significant=is_significant(estimates.p_values[place], alpha, estimates.df[place]),
            df=defined(estimates.df[place]),
            critical=defined(estimates.t_critical[place]),
        )
        for place, name in enumerate(names)
    ]


def powers_in(term: Term) -> Counter[Node]:
    """The same for x:z as for I(x * z), and for I(x * x) as for I(x**2)."""
    return sum((multiplicands(factor.written) for factor in term.factors), Counter())


def column_levels(grid: ReferenceGrid, term: Term) -> list[dict[str, str]]:
    """For each of the term's columns, the level of each category that it stands for."""
    choices = []
    for factor, levels in term.levels.items():
        axis = grid.axis_of[factor.variables[0]]
        is_the_axis = isinstance(axis, LevelAxis) and axis.classifier.node == factor.node
        name = axis.name if is_the_axis else factor.name  # I(x > 5) beside x is no axis
        choices.append([{name: level} if isinstance(factor, Category) else {} for level in levels])
    columns = product(*reversed(choices))  # the first varies fastest
    return [{name: level for each in reversed(column) for name, level in each.items()} for column in columns]


def column_factors(term: Term) -> list[list[CoefficientFactor]]:
    """For each of the term's columns, what is multiplied to make it."""
    choices = []
    for factor in term.factors:
        if isinstance(factor, Category):
            skipped = term.skipped[factor]
            reference = factor.levels[0] if skipped else None
            name = factor.variables[0] if factor.name == f"C({factor.variables[0]})" else factor.name
            choices.append([CoefficientFactor(name, level, reference) for level in factor.levels[skipped:]])
        else:
            levels = term.levels.get(factor, [None])
            choices.append([CoefficientFactor(factor.name, level, None) for level in levels])
    return [list(reversed(factors)) for factors in product(*reversed(choices))]


def describe_coefficients(grid: ReferenceGrid, coefficients: Sequence[Coefficient]) -> list[Coefficient]:
    by_name = {coefficient.name: coefficient for coefficient in coefficients}
    described = []
    for term, written in grid.as_written.items():
        axes = grid.axes_in(term)
        relatives = [other for other in grid.terms_with(term.variables) if other is not term]
        holds_where_zero = _multiplied_by(grid, term, relatives)
        is_partial = bool(term.splines) or (bool(relatives) and not _is_broken_line(grid, term, relatives))
        columns = zip(written.column_names(), column_levels(grid, term), column_factors(written), strict=True)
        for name, levels, factors in columns:
            if name in by_name:
                structured = replace(
                    by_name[name],
                    term=written.name,
                    factors=factors,
                    variables=[axis.name for axis in axes],
                    levels=levels,
                    is_interaction=len(axes) > 1,
                    is_partial=is_partial,
                    is_of_spline=bool(term.splines),
                    holds_where_zero=holds_where_zero,
                )
                described.append(structured)
    return described


def describe_terms(grid: ReferenceGrid, tests: Sequence[TermTest]) -> list[TermTest]:
    variables = {
        written.name: [axis.name for axis in grid.axes_in(term)] for term, written in grid.as_written.items()
    }
    return [
        replace(test, variables=variables[test.name], is_interaction=len(variables[test.name]) > 1)
        for test in tests
    ]


def _multiplied_by(grid: ReferenceGrid, term: Term, relatives: Sequence[Term]) -> list[str]:
    """The variables that other terms multiply this one by."""
    own, names = powers_in(term), []
    for powers in map(powers_in, relatives):
        if own < powers:
            names += names_in(*(powers - own))
    return list(dict.fromkeys(grid.axis_of[name].name for name in names))


def _is_broken_line(grid: ReferenceGrid, term: Term, relatives: Sequence[Term]) -> bool:
    """Such as degrees of heating and of cooling, whose coefficients are each a slope of their own."""
    axis, *others = {axis for each in (term, *relatives) for axis in grid.axes_in(each)}
    return not others and isinstance(axis, NumberAxis) and shape_along(grid, axis).kind == "segment"
