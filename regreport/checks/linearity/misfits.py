"""What a misfit looks like, and which change to the formula would mend it."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations

import numpy as np

from regreport import thresholds
from regreport.arrays import Floats
from regreport.checks.context import (
    CheckContext,
    Remedy,
    is_curved,
    with_log_predictor,
    with_log_response,
    with_power,
)
from regreport.checks.regression import Regression, indicators, powers
from regreport.config import config_line
from regreport.findings import Fact, Finding, Statement
from regreport.formula.algebra import multiplicands
from regreport.formula.syntax import Name, spell
from regreport.model.estimate import Estimate
from regreport.model.factors import Category, Factor, Spline

_CUTS = (0.5, 0.3, 0.7, 0.15, 0.85)  # quantiles. The median comes first, and the others only look for a turn.
_MOST_PAIRED, _MOST_LEVELS_PAIRED = 6, 8  # Every pair of predictors is a refit.


def bend_of(
    context: CheckContext, along: Factor | None, most: float, is_sure: bool = True
) -> dict[str, Fact]:
    """The fact `bend`, where the slope on one side of the median is at most this share of that on the other.

    Only a curve that `is_sure` is searched for a turn near its ends.
    There is none for a transformed predictor, where the words would not fit the column itself.
    """
    position = _position_of(context, along)
    if along is None or position is None or not isinstance(along.written, Name):
        return {}
    values = powers(context.values_of(along), 1)[:, 1]
    line = context.structure.without_coefficient(position).focusing_on(values)
    splits = [
        _slopes_beside(line, values, cut) for cut in np.quantile(values, _CUTS if is_sure else _CUTS[:1])
    ]
    for below, above in filter(None, splits):
        if below.value * above.value < 0 and max(below.p_value, above.p_value) < thresholds.ALARM_P:
            return {"bend": "peak" if below.value > 0 else "trough"}
    if splits[0] is None:
        return {}
    low, high = (half.value for half in splits[0])
    flatter, steeper = sorted((low, high), key=abs)
    if not steeper or flatter / steeper > most:
        return {}
    runs_against_line = steeper * line.classical.value < 0  # as where a far tail falls after a brief rise
    if runs_against_line or flatter / steeper <= -thresholds.TURNED_ROUND:
        return {"bend": "peak" if low > high else "trough"}
    way = "rise" if steeper > 0 else "fall"
    if flatter / steeper < thresholds.MATERIAL_CHANGE:
        return {"bend": f"levels_after_{way}" if steeper == low else f"{way}_after_level"}
    return {"bend": f"{way}_slows" if steeper == low else f"{way}_quickens"}


def _slopes_beside(line: Regression, values: Floats, cut: float) -> tuple[Estimate, Estimate] | None:
    below, above = (line.ignoring(others) for others in (values > cut, values < cut))
    return (below.classical, above.classical) if below.has_focus and above.has_focus else None


def _position_of(context: CheckContext, factor: Factor | None) -> int | None:
    """Of its coefficient, if it is a term of its own."""
    return next((own[0] for term, own in context.study.terms.items() if term.factors == (factor,)), None)


def turns_back(context: CheckContext, along: Factor | None, share: float) -> bool:
    """Whether a curve in the answer's own predictor rises for many rows and falls for many others."""
    if not along or share < thresholds.NOTABLE_BEND or not context.concerns(along.variables):
        return False
    position = _position_of(context, along)
    if position is None:
        return False
    others = context.structure.without_coefficient(position)
    columns = powers(context.values_of(along), 3)
    _, linear, square, cube = others.coefficients_of(columns)
    slopes = linear + 2 * square * columns[:, 1] + 3 * cube * columns[:, 2]
    return bool(min(np.mean(slopes > 0), np.mean(slopes < 0)) >= thresholds.TURNED_SHARE)


def straightening(context: CheckContext, along: Factor | None) -> str | None:
    """The first of the usual remedies that leaves no bend."""
    coding = context.study.design.coding
    predictor = along
    if predictor is None and len(coding.variables) == 1:
        predictor = coding.factors[0]
    values = []
    if predictor and not isinstance(predictor, Category):
        values.append(context.values_of(predictor))
    for remedy in filter(None, _remedies(context, along)):
        fit = remedy.fit
        is_exact = fit.ss <= thresholds.NEGLIGIBLE_BEND * float(fit.y.var()) * fit.n
        if fit.df > 0 and (is_exact or not any(is_curved(fit, line) for line in (fit.fitted, *values))):
            return remedy.suggestion
    return None


def _remedies(context: CheckContext, along: Factor | None) -> Iterator[Remedy | None]:
    study = context.study
    along = None if isinstance(along, Spline) else along or study.line_factor
    if study.shape == "polynomial":
        factors = [multiplicands(factor) for factor in study.design.formula.factors]
        base = next(iter(factors[0]))
        lacking = set(range(2, len(factors) + 3)) - {each[base] for each in factors}
        if isinstance(base, Name):
            yield with_power(context, base, base, min(lacking))
    elif along:
        yield with_power(context, along.written, along.node, 2)
        yield with_log_predictor(context, along)
    yield with_log_response(context)
    if along:
        yield with_log_predictor(context, along, and_response=True)


def with_interaction(context: CheckContext, finding: Finding, share: float) -> Finding:
    """It names the two predictors whose product takes up most of a misfit with this share, if two do."""
    study, fit = context.study, context.structure.regression
    coded = {each: _coded(context, each) for each in study.design.coding.factors[:_MOST_PAIRED]}
    refits = {
        (first, second): fit.adding(coded[first][:, :, None] * coded[second][:, None, :])
        for first, second in combinations(coded, 2)
        if coded[first].size and coded[second].size and set(first.variables).isdisjoint(second.variables)
    }
    pair = min(refits, key=lambda each: refits[each].sigma, default=None)
    if pair is None or fit.p_value_against(refits[pair]) >= thresholds.ALARM_P:
        return finding
    if fit.share_explained_by(refits[pair]) < thresholds.MOSTLY_GONE * share:
        return finding
    facts = {**finding.statement.facts, "columns": tuple(map(study.factor_label, pair))}
    formula = study.design.formula.spell(":".join(spell(each.written) for each in pair))
    statement = Statement(finding.statement.key, facts)
    return replace(finding, statement=statement, suggestion=config_line("formula", formula))


def _coded(context: CheckContext, factor: Factor) -> Floats:
    """No columns for a spline or a category with many levels."""
    rows = context.structure.rows
    if isinstance(factor, Category) and len(factor.levels) <= _MOST_LEVELS_PAIRED:
        return indicators(factor.codes(rows.source.frame))[:, 1:]
    if isinstance(factor, Category | Spline):
        return np.empty((len(rows), 0))
    return powers(context.values_of(factor), 1)[:, 1:]
