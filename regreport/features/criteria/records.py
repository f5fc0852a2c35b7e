"""What results.json holds of the criteria and hypotheses."""

import operator
from dataclasses import dataclass, field
from typing import Literal

from regreport.results.answer import Difference
from regreport.results.model import Coefficient

INEQUALITIES = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}


@dataclass(frozen=True)
class Quantity:
    """A result that a criterion names."""

    kind: Literal["effect", "coefficient", "statistic"]
    name: str  # as written in effect() or coef(); else a path in results.json, such as r_squared
    part: str | None  # of an effect or a coefficient: estimate, ci_low, ci_high, std_error or p_value
    absolute: bool  # its size counts, whatever its sign
    coefficient: int | None = None  # its place in Results.coefficients, if it has an estimate
    difference: Difference | None = None  # the effect, if it has an estimate


@dataclass(frozen=True)
class Requirement:
    quantity: Quantity
    relation: Literal["<", "<=", ">", ">=", "==", "!="]  # with the quantity on the left
    limit: float
    value: float | None
    passed: bool

    def is_met_between(self, low: float, high: float) -> bool:
        """Whether any value of this range would meet it. Only for one of the INEQUALITIES."""
        values = [low, high]
        if self.quantity.absolute:
            values = [abs(low), abs(high), *([0] if low < 0 < high else [])]
        return any(INEQUALITIES[self.relation](value, self.limit) for value in values)


@dataclass(frozen=True)
class CriterionResult:
    name: str
    require: str
    value: float | None  # of the first quantity in `require`
    passed: bool
    source: str | None
    values: dict[str, float | None]  # every quantity in `require`, by its text
    limits: list[float]  # the numbers they are held against, so that rounding never seems to cross one
    effects: dict[str, int] = field(default_factory=dict)  # by text in `require`: places in Results.effects
    # Empty unless `require` only holds results against numbers, all joined by and or all by or.
    requirements: list[Requirement] = field(default_factory=list)
    joined_by: Literal["and", "or"] = "and"
    undermined_by: list[str] = field(default_factory=list)  # codes of findings that make its verdict unsafe
    is_pending: bool = False  # it names new_rows, of which there are none yet; it then counts as passed


@dataclass(frozen=True)
class HypothesisTest:
    hypothesis: str
    f_statistic: float | None
    df: int
    p_value: float | None
    rejected: bool | None
    difference: Coefficient | None  # left side less right side, for a single equation
    # What it says of `coefficients`, where that has plain words.
    form: Literal["has_value", "sum", "all_zero", "all_equal"] | None = None
    coefficients: list[int] = field(default_factory=list)  # places in Results.coefficients
    value: float | None = None  # of the one coefficient, or of the sum
    elasticity_of: str | None = None  # the variable, if the one coefficient is an elasticity
    df_denominator: float | None = None
