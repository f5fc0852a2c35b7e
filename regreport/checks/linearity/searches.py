"""A response that meets a limit or is cut short, and a bend that comes of a staggered adoption."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

import numpy as np

from regreport import thresholds
from regreport.arrays import Integers
from regreport.checks.assessment import Pattern
from regreport.checks.context import CheckContext, is_curved
from regreport.column_roles.names import (
    is_named_as_duration,
    is_named_as_ending,
    is_named_as_percentage,
    is_named_as_share,
)
from regreport.column_roles.values import FileColumn
from regreport.features.prediction.records import Prediction, PredictionColumns
from regreport.findings import Finding, notice
from regreport.formula.syntax import Name


async def search(context: CheckContext) -> list[Pattern]:
    return [*_bounded_response(context), *_censored_response(context), *_changes_after_adoption(context)]


def _changes_after_adoption(context: CheckContext) -> Iterator[Pattern]:
    """The formula gives all treated rows one difference, which the imputation estimate does not need."""
    fit, rows = context.structure.regression, context.structure.rows
    imputation = next(filter(None, (target.imputation for target in context.targets)), None)
    if imputation is None or fit.p_value_against(fit.bent()) >= thresholds.ALARM_P:
        return
    if not is_curved(fit.adding(imputation.gaps_by_wave()[rows.source.indices]), fit.fitted):
        yield Pattern(notice("staggered_adoption.bends", "note"), ("omitted_pattern",), is_allowed_for=True)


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


def _censored_response(context: CheckContext) -> Iterator[Pattern]:
    """A duration, beside a column that says whether it had ended. Which value says so is not known."""
    columns = context.structure.columns
    response = next((each for each in columns if each.name in context.study.design.formula.columns[:1]), None)
    if response is None or response.count <= 2 or response.distinct[0] < 0:
        return
    if not is_named_as_duration(response.name):
        return
    if ending := next(filter(_says_what_ended, columns), None):
        yield Pattern(notice("bounded_response.censored", "warning", column=ending.name))


def _says_what_ended(column: FileColumn) -> bool:
    """A status in words is as often that of an order, so its labels must speak of an ending too."""
    if column.role != "unused" or column.count not in (2, 3) or not is_named_as_ending(column.name):
        return False
    is_plain = column.kind != "label" or "status" not in column.name.lower()
    return is_plain or any(map(is_named_as_ending, column.labels.values()))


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
