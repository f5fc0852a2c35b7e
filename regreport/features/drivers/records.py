"""What is stored of each predictor's part in R²."""

from dataclasses import dataclass
from typing import Literal

from regreport.results.answer import Difference, Retest

Evidence = Literal["clear", "may_be_chance", "unclear", "untested"]


@dataclass(frozen=True)
class Driver:
    variable: str
    share: float  # of the response's variation: its mean gain in R² over the orders of entry
    gain_by_place: list[float]  # its mean gain when it enters first, second and so on; empty if sampled
    orders_sampled: int | None  # null where every order was used
    evidence: Evidence  # for a link of its own, given the others; may_be_chance: not among so many
    trails_first: bool  # its share is clearly smaller than the largest
    terms: list[int]  # the places in the formula, from 0, of the terms that it is part of
    difference: Difference | None  # its direction and size; of a category, the clearest pair of levels
    widest: Difference | None = None  # of a category, the pair that is furthest apart, if that is clear
    without_rows: Retest | None = None  # that difference without the outlying or most influential rows
