"""What a rule is given, and the changes to the model that it can try on the excerpt."""

import math
from collections import Counter
from collections.abc import Awaitable, Collection
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from regreport import thresholds
from regreport.arrays import Floats
from regreport.checks.regression import (
    Regression,
    autoregressive_estimate,
    clustered_estimate,
    hc3_estimate,
    powers,
)
from regreport.checks.structure import DetectedStructure
from regreport.checks.targets import Target
from regreport.config import config_line
from regreport.contrasts.answer import Questions, pose
from regreport.contrasts.focus import FocusResolver, named_in_conditions
from regreport.contrasts.grid import ReferenceGrid
from regreport.formula.evaluate import numbers
from regreport.formula.syntax import Call, Chain, Name, Node, NumberLiteral, spell
from regreport.formula.terms import Formula
from regreport.model.covariance.clustered import Clustered
from regreport.model.estimate import Estimate
from regreport.model.factors import Category, Factor
from regreport.model.inference import Inference
from regreport.model.study import Study


@dataclass(frozen=True, eq=False)
class CheckContext:
    """The study, the structure found in its rows, and the results that a fault would have to bear on."""

    study: Study
    structure: DetectedStructure
    inference: Inference  # as reported
    every_target: list[Target]  # the answer, then whatever else the focus, criteria and hypotheses name
    rivals: list[Target]  # the predictors that lost to the answer, if it was picked as the strongest

    @property
    def targets(self) -> list[Target]:
        return self.every_target[: thresholds.MOST_TARGETS]

    @cached_property
    def predicts(self) -> bool:
        """Whether the report gives values for single rows, which robust errors do not mend."""
        return self.study.plan.config.predicts

    def concerns(self, variables: Collection[str]) -> bool:
        return any(target.variables.intersection(variables) for target in self.targets)

    @cached_property
    def squares(self) -> dict[Factor, float]:
        """The share of the residuals that each predictor's square explains, for those that can have one."""
        lone = lone_predictors(self.study)[: thresholds.MOST_SQUARES_TRIED]
        columns = [self.power_of(self.values_of(factor), 2) for factor in lone]
        shares = self.structure.regression.shares_of(np.column_stack(columns)).tolist() if lone else []
        return {factor: share for factor, share in zip(lone, shares, strict=True) if not math.isnan(share)}

    def values_of(self, factor: Factor) -> Floats:
        return numbers(factor.node, self.structure.rows.source.frame)

    def power_of(self, values: Floats, power: int) -> Floats:
        """Beside the lower powers and an intercept, the centred power adds the same and rounds less."""
        if power <= 3 and self.study.design.formula.has_intercept:
            return powers(values, power)[:, -1]
        return np.asarray((values / (np.abs(values).max() or 1)) ** power)

    @cached_property
    def _focused(self) -> dict[Target, Regression]:
        return {each: self.structure.focused(each.direction) for each in self.targets + self.rivals}

    def focused(self, target: Target) -> Regression:
        return self._focused[target]

    @cached_property
    def baselines(self) -> dict[Target, Estimate]:
        return {target: self.estimate(fit) for target, fit in self._focused.items()}

    def estimate(self, fit: Regression) -> Estimate:
        """For a regression on the rows of the excerpt in their order, with errors of the report's kind."""
        estimator, timeline = self.study.estimator, self.structure.timeline
        if isinstance(estimator, Clustered):
            return clustered_estimate(fit, estimator.groupings[0].codes(self.structure.rows.source))
        if "serial_correlation" in estimator.allows_for and timeline:
            return autoregressive_estimate(fit.in_order(timeline.order))
        return hc3_estimate(fit) if estimator.allows_for else fit.classical


async def make_context(
    grid: ReferenceGrid, structure: DetectedStructure, due: Awaitable[Questions]
) -> CheckContext:
    questions, inference = await due, await grid.study.inferred
    asked = list(questions.asked)
    for focus, source in named_in_conditions(FocusResolver(grid)):
        if all(focus != question.focus for question in asked):
            asked += (await pose(grid, [focus], source)).asked
    targets = [Target.of(question, inference) for question in asked]
    rivals = [Target.of(question, inference) for question in questions.rivals[: thresholds.MOST_TARGETS]]
    return CheckContext(grid.study, structure, inference, targets, rivals)


def lone_predictors(study: Study) -> list[Factor]:
    """The numeric ones that share no variable with another, by name so that their order is no matter."""
    factors = study.design.coding.factors
    uses = Counter(name for factor in factors for name in factor.variables)
    numeric = (factor for factor in factors if not isinstance(factor, Category))
    lone = [factor for factor in numeric if all(uses[name] == 1 for name in factor.variables)]
    return sorted(lone, key=lambda factor: factor.name)


def has_far_row(fit: Regression) -> bool:
    return bool(np.abs(fit.residuals).max() > thresholds.FAR_OUT * fit.sigma)


def is_curved(fit: Regression, along: Floats | None = None) -> bool:
    """Whether a curve along these values, or the fitted ones, would still explain a material share."""
    bent = fit.bent(along)
    return (
        fit.share_explained_by(bent) >= thresholds.MATERIAL_PATTERN
        and fit.p_value_against(bent) < thresholds.ALARM_P
    )


@dataclass(frozen=True, eq=False)
class Remedy:
    formula: str
    fit: Regression

    @property
    def suggestion(self) -> str:
        return config_line("formula", self.formula)


def with_power(context: CheckContext, base: Node, evaluable: Node, power: int) -> Remedy:
    column = context.power_of(numbers(evaluable, context.structure.rows.source.frame), power)
    term = Call("I", (Chain(("**",), (base, NumberLiteral(power))),))
    return Remedy(
        context.study.design.formula.spell(spell(term)), context.structure.regression.adding(column)
    )


def with_log_predictor(context: CheckContext, factor: Factor, and_response: bool = False) -> Remedy | None:
    """For a column that is a term of its own, and in no other."""
    study, structure = context.study, context.structure
    terms = [term for term in study.terms if factor in term.factors]
    if not isinstance(factor.written, Name) or [len(term.factors) for term in terms] != [1]:
        return None
    if not isinstance(study.sample.template[factor.written.name], np.ndarray):  # a date
        return None
    if study.sample.used.numbers[factor.written.name].minimum <= 0:
        return None
    logs = np.log(context.values_of(factor))
    fit = structure.without_coefficient(study.terms[terms[0]][0]).adding(logs)
    plain, logged = (factor.written,), (Call("log", (factor.written,)),)
    formula = study.design.formula
    formula = replace(formula, terms=tuple(logged if term == plain else term for term in formula.terms))
    return _logging_response(context, formula, fit) if and_response else Remedy(formula.spell(), fit)


def with_log_response(context: CheckContext) -> Remedy | None:
    if not context.structure.is_usable:
        return None
    return _logging_response(context, context.study.design.formula, context.structure.regression)


def _logging_response(context: CheckContext, formula: Formula, fit: Regression) -> Remedy | None:
    study = context.study
    if not isinstance(formula.response, Name) or study.design.y.minimum <= 0 or study.plan.config.calibration:
        return None
    logged = replace(formula, response=Call("log", (formula.response,)))
    return Remedy(logged.spell(), fit.explaining(np.log(context.structure.rows.y)))
