"""Is the response held in by a floor or a cap, which a straight line knows nothing of?"""

import math
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

import numpy as np

from regreport.checks.columns import FileColumn, words_in
from regreport.checks.inquiry import BENDS, Inquiry, Pattern
from regreport.findings import Finding, notice
from regreport.formula.syntax import Name
from regreport.results.conclusions import Prediction, PredictionColumns

MATERIAL_SHARE = 0.05  # of the rows, at the limit
LARGE_SHARE = 0.1
_MATERIAL_CROSSING = 0.02  # the share of fitted values beyond the limit
_FEWEST_VALUES = 10  # with fewer it is a rating or a count, whose every value is a pile
_FEWEST_PILED = 5
_PERCENT = re.compile("percent|percentage|pct|perc|퍼센트|백분율")
_SHARE = re.compile("share|proportion|prop|fraction|frac|probability|prob|비율|확률")


@dataclass(frozen=True)
class Pile:
    side: Literal["floor", "cap"]
    value: float
    share: float


def patterns(inquiry: Inquiry) -> Iterator[Pattern]:
    """A mean is still a mean where many rows are truly zero. It is a slope that a pile bends."""
    evidence = inquiry.evidence
    pile = find_pile(evidence.response)
    if pile is None or not inquiry.study.fit.df_model:
        return
    beyond = evidence.rows.fitted < pile.value if pile.side == "floor" else evidence.rows.fitted > pile.value
    is_true_zero = pile.side == "floor" and pile.value == 0
    has_slope = any(stake.groups is None for stake in inquiry.stakes)
    is_crossed = beyond.mean() >= _MATERIAL_CROSSING
    bears = (has_slope and is_crossed) or (pile.share >= LARGE_SHARE and not is_true_zero)
    facts = {"limit": pile.value, "share": pile.share}
    if bears:
        yield Pattern("linearity", notice(f"bounded_response.{pile.side}", "warning", **facts), BENDS)
    else:
        yield Pattern("linearity", notice("bounded_response.slight", "note", **facts))


def impossible_predictions(
    inquiry: Inquiry, listed: list[Prediction], file: PredictionColumns | None
) -> Iterator[Finding]:
    """A transformed response is left alone: a logarithm has no floor."""
    formula = inquiry.study.design.formula
    of_file = np.asarray(file.columns["estimate"] if file else [], dtype=float)
    predictions = np.append([each.estimate for each in listed], of_file)
    if not len(predictions) or not (isinstance(formula.response, Name) or inquiry.study.design.y.is_binary):
        return
    low, high = possible_range(inquiry.evidence.response)
    slack = 1e-9 * inquiry.study.design.y.range
    excess = np.fmax(low - predictions, predictions - high)
    if count := int(np.count_nonzero(excess > slack)):
        worst = float(predictions[np.nanargmax(excess)])
        side, limit = ("below", low) if worst < low else ("above", high)
        yield notice(f"bounded_response.{side}", "warning", count=count, value=worst, limit=limit)


def find_pile(response: FileColumn) -> Pile | None:
    """The larger heap at either end, if the values next to it do not lead up to it."""
    if response.count < _FEWEST_VALUES:
        return None
    n, sizes, values = len(response.values), response.sizes, response.distinct
    piles = []
    fewest = max(_FEWEST_PILED, MATERIAL_SHARE * n)
    if sizes[0] >= max(3 * sizes[1:4].max(), fewest):
        piles.append(Pile("floor", float(values[0]), float(sizes[0] / n)))
    if sizes[-1] >= max(3 * sizes[-4:-1].max(), fewest):
        piles.append(Pile("cap", float(values[-1]), float(sizes[-1] / n)))
    return max(piles, key=lambda pile: pile.share, default=None)


def possible_range(response: FileColumn) -> tuple[float, float]:
    """What the response can be, going by its values and its name."""
    lowest, highest = float(response.distinct[0]), float(response.distinct[-1])
    if response.count == 2 and (lowest, highest) == (0, 1):
        return lowest, highest
    low, high = -math.inf, math.inf
    words = words_in(response.name)
    is_percentage = "%" in response.name or any(map(_PERCENT.fullmatch, words))
    if lowest >= 0:
        low = 0.0
        if highest <= 1 and (any(map(_SHARE.fullmatch, words)) or is_percentage):
            high = 1.0
        elif highest <= 100 and is_percentage:
            high = 100.0
    if pile := find_pile(response):
        return (pile.value, high) if pile.side == "floor" else (low, pile.value)
    return low, high
