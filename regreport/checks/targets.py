"""The results that someone will act on. A fault is worth a warning only if it bears on one of them."""

import math
from dataclasses import dataclass
from typing import TYPE_CHECKING

from regreport import conclusion
from regreport.arrays import Floats
from regreport.contrasts.answer import Question
from regreport.contrasts.averaging import AveragedContrast
from regreport.contrasts.differences import Family
from regreport.contrasts.row_means import Levels
from regreport.model.estimate import Estimate
from regreport.model.inference import Inference

if TYPE_CHECKING:
    from regreport.features.adoption.imputation import Imputation


@dataclass(frozen=True)
class ComparedLevels(Levels):
    """The two that a comparison is between."""

    names: tuple[str, ...]


@dataclass(frozen=True, eq=False)
class Target:
    """A weighted sum of the coefficients, on the response's modelled scale.

    Under staggered adoption the estimate is the imputation's, and only the direction is the formula's.
    """

    question: Question
    label: str
    variables: frozenset[str]
    direction: Floats  # in the orthonormal basis, of length 1
    value: float
    classical_error: float
    std_error: float
    df: float
    alpha: float  # that its own p-value must be below, given all that it was picked from
    is_clear: bool  # zero is ruled out
    groups: ComparedLevels | None

    @staticmethod
    def of(question: Question, inference: Inference) -> "Target":
        comparison, alpha = question.comparison, question.alpha
        found, estimate = inference.combinations(comparison.rows), comparison.estimate_under(inference)
        own_p = estimate.p_value if comparison.imputation else float(found.p_values[0])
        return Target(
            question=question,
            label=comparison.grid.study.focus_label(question.focus.name),
            variables=question.focus.variables,
            direction=found.directions[0],
            value=estimate.value,
            classical_error=comparison.grid.study.fit.sigma * math.sqrt(found.leverage[0]),
            std_error=estimate.std_error,
            df=estimate.df,
            alpha=alpha,
            is_clear=conclusion.is_clear(conclusion.of_test(estimate.value, own_p, alpha, estimate.df)),
            groups=_groups(comparison.contrasts[0]),
        )

    @property
    def comparison(self) -> Family:
        return self.question.comparison

    @property
    def estimate(self) -> Estimate:
        return Estimate(self.value, self.std_error, self.df)

    @property
    def imputation(self) -> "Imputation | None":
        return self.comparison.imputation


def _groups(contrast: AveragedContrast) -> ComparedLevels | None:
    if contrast.change.kind != "level" or len(contrast.groups) != 1:
        return None
    ((axis, levels),) = contrast.groups.items()
    if len(levels) > 2:  # an average over periods
        return None
    keys = tuple(axis.classifier.keys[axis.places[level.value]] for level in levels)
    return ComparedLevels(axis.classifier.node, keys, tuple(str(level.value) for level in levels))
