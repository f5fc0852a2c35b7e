"""Codes that are fitted as amounts, and a response that is held in by a floor or a cap."""

import math
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from regreport import thresholds
from regreport.arrays import Integers
from regreport.checks.assessment import Pattern
from regreport.checks.context import CheckContext, is_curved
from regreport.checks.regression import Regression, indicators, powers
from regreport.column_roles import (
    FileColumn,
    could_be_category_code,
    is_named_as_percentage,
    is_named_as_share,
)
from regreport.config import config_line
from regreport.features.prediction.records import Prediction, PredictionColumns
from regreport.findings import Cause, Finding, notice, overturning
from regreport.formula.syntax import Call, Name


@dataclass(frozen=True, eq=False)
class CategoryCode:
    column: FileColumn
    share: float  # of the residual variance, that separate levels would explain
    refit: Regression


async def search(context: CheckContext) -> list[Pattern]:
    return [*_coded_categories(context), *_bounded_response(context)]


def _coded_categories(context: CheckContext) -> Iterator[Pattern]:
    study, structure = context.study, context.structure
    uses = Counter(name for term in study.terms for name in term.variables)
    positions = {
        term.name: own[0]
        for term, own in study.terms.items()
        if len(term.factors) == 1 and isinstance(term.factors[0].written, Name) and uses[term.name] == 1
    }
    for column in structure.columns:
        if column.role == "number" and column.name in positions:
            slope = float(study.fit.estimates.high[positions[column.name]]) / structure.unit
            if code := find_code(structure.regression, column, slope):
                yield _coded_category(context, code)


def _coded_category(context: CheckContext, code: CategoryCode) -> Pattern:
    column, formula = code.column, context.study.design.formula
    is_asked_about = context.concerns([column.name])
    trial = None if is_asked_about else context.try_adding(indicators(column.codes))
    bears = is_asked_about or context.predicts or bool(trial and trial.moves)
    terms = tuple((Call("C", term),) if term == (Name(column.name),) else term for term in formula.terms)
    finding = notice(
        "coded_category",
        "warning" if bears else "note",
        config_line("formula", replace(formula, terms=terms).spell()),
        column=context.study.label(column.name),
        count=column.count,
        share=code.share,
    )
    explains: tuple[Cause, ...] = ()
    if not is_curved(code.refit, context.structure.regression.fitted):
        explains = ("omitted_pattern",)
    overturns = is_asked_about or bool(trial and trial.overturns)
    return Pattern(overturning(finding, overturns), explains)


def find_code(fit: Regression, column: FileColumn, slope: float) -> CategoryCode | None:
    """Separate levels fit far better than the line, and they go up and down as no quantity's would."""
    if not could_be_category_code(column):
        return None
    refit = fit.adding(indicators(column.codes))
    share = 1 - (refit.sigma / fit.sigma) ** 2
    if share < thresholds.MATERIAL_CODING or fit.p_value_against(refit) >= thresholds.ALARM_P:
        return None
    if column.is_named_as_code or _has_no_order(fit, refit, column, slope):
        return CategoryCode(column, share, refit)
    return None


def _has_no_order(fit: Regression, levels: Regression, column: FileColumn, slope: float) -> bool:
    """With a few levels, that they change direction; with more, that no smooth curve follows them."""
    if column.count >= thresholds.FEWEST_LEVELS_FOR_CURVE:
        curve = fit.adding(
            powers(column.values, 2 if column.count == thresholds.FEWEST_LEVELS_FOR_CURVE else 3)
        )
        return curve.p_value_against(
            levels
        ) < thresholds.ALARM_P and curve.ss - levels.ss > thresholds.UNORDERED_SHARE * (fit.ss - levels.ss)
    steps = np.diff(np.bincount(column.codes, fit.residuals / fit.root_weights) / column.sizes) + slope
    return bool(steps.min() < 0 < steps.max())


@dataclass(frozen=True)
class Pile:
    side: Literal["floor", "cap"]
    value: float
    share: float


def _bounded_response(context: CheckContext) -> Iterator[Pattern]:
    """A mean is still a mean where many rows are truly zero. It is a slope that a pile bends."""
    structure = context.structure
    pile = find_pile(structure.response)
    if pile is None or not context.study.fit.df_model:
        return
    beyond = (
        structure.rows.fitted < pile.value if pile.side == "floor" else structure.rows.fitted > pile.value
    )
    is_true_zero = pile.side == "floor" and pile.value == 0
    has_slope = any(target.groups is None for target in context.targets)
    is_crossed = beyond.mean() >= thresholds.MATERIAL_CROSSING
    bears = (has_slope and is_crossed) or (pile.share >= thresholds.LARGE_PILE and not is_true_zero)
    facts = {"limit": pile.value, "share": pile.share}
    if bears:
        yield Pattern(notice(f"bounded_response.{pile.side}", "warning", **facts), ("omitted_pattern",))
    else:
        yield Pattern(notice("bounded_response.slight", "note", **facts))


def impossible_predictions(
    context: CheckContext, listed: list[Prediction], file: PredictionColumns | None
) -> Iterator[Finding]:
    """A transformed response is left alone: a logarithm has no floor."""
    formula = context.study.design.formula
    of_file = np.asarray(file.columns["estimate"] if file else [], dtype=float)
    predictions = np.append([each.estimate for each in listed], of_file)
    if not len(predictions) or not (isinstance(formula.response, Name) or context.study.design.y.is_binary):
        return
    low, high = possible_range(context.structure.response)
    slack = 1e-9 * context.study.design.y.range
    excess = np.fmax(low - predictions, predictions - high)
    if count := int(np.count_nonzero(excess > slack)):
        worst = float(predictions[np.nanargmax(excess)])
        side, limit = ("below", low) if worst < low else ("above", high)
        yield notice(f"bounded_response.{side}", "warning", count=count, value=worst, limit=limit)


def find_pile(response: FileColumn) -> Pile | None:
    """The larger heap at either end, if the values next to it do not lead up to it."""
    if response.count < thresholds.FEWEST_VALUES_FOR_PILE:
        return None
    n, sizes, values = len(response.values), response.sizes, response.distinct
    piles = []
    fewest = max(thresholds.FEWEST_TIES, thresholds.MATERIAL_PILE * n)

    def starts_with_pile(counts: Integers) -> bool:
        next_to_it = counts[1 : 1 + thresholds.VALUES_NEXT_TO_PILE]
        return bool(counts[0] >= max(thresholds.PILE_RATIO * next_to_it.max(), fewest))

    if starts_with_pile(sizes):
        piles.append(Pile("floor", float(values[0]), float(sizes[0] / n)))
    if starts_with_pile(sizes[::-1]):
        piles.append(Pile("cap", float(values[-1]), float(sizes[-1] / n)))
    return max(piles, key=lambda pile: pile.share, default=None)


def possible_range(response: FileColumn) -> tuple[float, float]:
    """What the response can be, going by its values and its name."""
    lowest, highest = float(response.distinct[0]), float(response.distinct[-1])
    if response.count == 2 and (lowest, highest) == (0, 1):
        return lowest, highest
    low, high = -math.inf, math.inf
    if lowest >= 0:
        low = 0.0
        if highest <= 1 and is_named_as_share(response.name):
            high = 1.0
        elif highest <= 100 and is_named_as_percentage(response.name):
            high = 100.0
    if pile := find_pile(response):
        return (pile.value, high) if pile.side == "floor" else (low, pile.value)
    return low, high
