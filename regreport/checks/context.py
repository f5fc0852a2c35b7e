"""What a rule is given, and the changes to the model that it can try on the excerpt."""

from collections.abc import Awaitable, Collection
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from regreport import conclusion, thresholds
from regreport.arrays import Floats, without_noise
from regreport.checks.regression import (
    Regression,
    autoregressive_estimate,
    cautious_estimate,
    clustered_estimate,
    powers,
)
from regreport.checks.structure import DetectedStructure
from regreport.checks.targets import Target, Targets
from regreport.config import config_line
from regreport.findings import Fact
from regreport.formula.evaluate import numbers
from regreport.formula.syntax import Call, Chain, Name, Node, NumberLiteral, spell
from regreport.formula.terms import Formula
from regreport.model.covariance.clustered import Clustered
from regreport.model.estimate import Estimate
from regreport.model.factors import Factor
from regreport.model.inference import Inference
from regreport.model.study import Study


@dataclass(frozen=True)
class Trial:
    """A result before and after some change to the model or the rows, both in the excerpt."""

    target: Target
    before: Estimate
    after: Estimate

    @property
    def shift(self) -> float:
        return abs(self.after.value - self.before.value) / max(self.before.std_error, 1e-9)

    @property
    def moves(self) -> bool:
        return conclusion.moves(self.before, self.after, thresholds.MATERIAL_SHIFT)

    @property
    def flips(self) -> bool:
        """The conclusion changes, from one that the excerpt has in common with the report."""
        before, after = (each.conclusion(self.target.alpha) for each in (self.before, self.after))
        return conclusion.is_clear(before) == self.target.is_clear and conclusion.has_changed(before, after)

    @property
    def overturns(self) -> bool:
        return self.flips and conclusion.overturns(self.before, self.after, self.target.alpha)

    @property
    def facts(self) -> dict[str, Fact]:
        after = self.target.value + (self.after.value - self.before.value) * self.target.classical_error
        after = without_noise(after, 1_000 * abs(self.target.value))
        return {"name": self.target.label, "before": self.target.value, "after": after}


@dataclass(frozen=True, eq=False)
class CheckContext:
    """The study, the structure found in its rows, and the results that a fault would have to bear on."""

    study: Study
    structure: DetectedStructure
    inference: Inference  # as reported
    targets: list[Target]  # the answer, then whatever else the focus, criteria and hypotheses name
    rivals: list[Target]  # the predictors that lost to the answer, if it was picked as the strongest

    @cached_property
    def predicts(self) -> bool:
        """Whether the report gives values for single rows, which robust errors do not mend."""
        return self.study.plan.config.predicts

    def concerns(self, variables: Collection[str]) -> bool:
        return any(target.variables.intersection(variables) for target in self.targets)

    def focused(self, target: Target) -> Regression:
        """Its focus is the target in units of its classical standard error."""
        return replace(self.structure.regression, focus=self.structure.weights_of(target.direction))

    def estimate(self, fit: Regression) -> Estimate:
        """For a regression on the rows of the excerpt in their order, allowing for what was found."""
        estimator, timeline = self.study.estimator, self.structure.timeline
        if isinstance(estimator, Clustered):
            return clustered_estimate(fit, estimator.groupings[0].codes(self.structure.rows.source))
        if self.structure.autocorrelation and timeline:
            return autoregressive_estimate(fit.in_order(timeline.order))
        return cautious_estimate(fit)

    def try_adding(self, columns: Floats) -> Trial | None:
        """The target that further predictors would move most."""
        trials = []
        for target in self.targets:
            fit = self.focused(target)
            before, after = self.estimate(fit), self.estimate(fit.adding(columns))
            trials.append(Trial(target, before, after))
        return weightiest(trials)


async def make_context(study: Study, structure: DetectedStructure, due: Awaitable[Targets]) -> CheckContext:
    targets = await due
    return CheckContext(study, structure, await study.inferred, targets.named, targets.rivals)


def weightiest(trials: list[Trial]) -> Trial | None:
    return max(trials, key=lambda trial: (trial.overturns, round(trial.shift, 9)), default=None)


def is_curved(fit: Regression, along: Floats) -> bool:
    """Whether a curve along these values would still explain a material share."""
    bent = fit.adding(powers(along, 3))
    return (
        fit.share_explained_by(bent) >= thresholds.MATERIAL_BEND
        and fit.p_value_against(bent) < thresholds.ALARM_P
    )


@dataclass(frozen=True, eq=False)
class Remedy:
    formula: str
    fit: Regression

    @property
    def suggestion(self) -> str:
        return config_line("formula", self.formula)


def with_power(context: CheckContext, base: Node, evaluable: Node, power: int) -> Remedy | None:
    values = numbers(evaluable, context.structure.rows.source.frame)
    fit = context.structure.regression
    # Beside the lower powers and an intercept, the centred power adds the same and rounds less.
    is_centred = power <= 3 and context.study.design.formula.has_intercept
    column = powers(values, power)[:, -1] if is_centred else (values / np.abs(values).max()) ** power
    term = Call("I", (Chain(("**",), (base, NumberLiteral(power))),))
    return Remedy(context.study.design.formula.spell(spell(term)), fit.adding(column))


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
    logs = np.log(numbers(factor.node, structure.rows.source.frame))
    fit = structure.regression.dropping(structure.coefficient_weights(study.terms[terms[0]][0])).adding(logs)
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
