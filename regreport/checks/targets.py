"""The results that someone will act on. A fault is worth a warning only if it bears on one of them."""

import math
from collections.abc import Awaitable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from regreport import conclusion, thresholds
from regreport.arrays import Booleans, Floats
from regreport.compensated import Pair
from regreport.contrasts.answer import Question, Questions, pose
from regreport.contrasts.averaging import AveragedContrast
from regreport.contrasts.focus import FocusResolver, named_in_conditions
from regreport.contrasts.grid import ReferenceGrid
from regreport.contrasts.row_means import values_in
from regreport.formula.syntax import Node
from regreport.model.batch import Batch
from regreport.model.estimate import Estimate
from regreport.model.inference import Inference

if TYPE_CHECKING:
    from regreport.features.adoption.imputation import Imputation


@dataclass(frozen=True)
class Groups:
    """The two levels that a comparison is between."""

    node: Node
    keys: tuple[float, ...]
    names: tuple[str, ...]

    def rows_in(self, batch: Batch) -> list[Booleans]:
        values = values_in(self.node, batch)
        return [values == key for key in self.keys]


@dataclass(frozen=True, eq=False)
class Target:
    """A weighted sum of the coefficients, on the response's modelled scale.

    Under staggered adoption the estimate is the imputation's, and only the weights are the formula's.
    """

    question: Question
    label: str
    variables: frozenset[str]
    weights: Pair  # on the design's columns, as one row
    direction: Floats  # in the orthonormal basis, of length 1
    value: float
    classical_error: float
    std_error: float
    df: float
    alpha: float  # that its own p-value must be below, given all that it was picked from
    is_clear: bool  # zero is ruled out
    groups: Groups | None

    @property
    def estimate(self) -> Estimate:
        return Estimate(self.value, self.std_error, self.df)

    @property
    def imputation(self) -> "Imputation | None":
        return self.question.comparison.imputation


@dataclass(frozen=True)
class Targets:
    named: list[Target]
    rivals: list[Target]


async def targets_of(grid: ReferenceGrid, due: Awaitable[Questions]) -> Targets:
    questions, inference = await due, await grid.study.inferred
    asked = list(questions.asked)
    for focus, source in named_in_conditions(FocusResolver(grid)):
        if all(focus != question.focus for question in asked):
            asked += (await pose(grid, [focus], source)).asked
    named = [_target(question, inference) for question in asked]
    return Targets(
        named, [_target(question, inference) for question in questions.rivals[: thresholds.MOST_TARGETS]]
    )


def _target(question: Question, inference: Inference) -> Target:
    study, contrast = question.comparison.grid.study, question.comparison.contrasts[0]
    found, estimate = (
        inference.combinations(question.comparison.rows),
        question.comparison.estimate_under(inference),
    )
    own_p = estimate.p_value if question.comparison.imputation else float(found.p_values[0])
    value, name, alpha = estimate.value, question.focus.name, question.alpha
    return Target(
        question=question,
        label=study.label(name) if name in study.design.coding.variables else name,
        variables=frozenset(name for axis in question.focus.axes for name in axis.variables),
        weights=question.comparison.rows,
        direction=found.directions[0],
        value=value,
        classical_error=study.fit.sigma * math.sqrt(found.leverage[0]),
        std_error=estimate.std_error,
        df=estimate.df,
        alpha=alpha,
        is_clear=conclusion.is_clear(conclusion.of_test(value, own_p, alpha, estimate.df)),
        groups=_groups(contrast),
    )


def _groups(contrast: AveragedContrast) -> Groups | None:
    if contrast.change.kind != "level" or len(contrast.groups) != 1:
        return None
    ((axis, levels),) = contrast.groups.items()
    if len(levels) > 2:  # an average over periods
        return None
    keys = tuple(axis.classifier.keys[axis.places[level.value]] for level in levels)
    return Groups(axis.classifier.node, keys, tuple(str(level.value) for level in levels))
