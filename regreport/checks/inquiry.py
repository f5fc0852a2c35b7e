"""What a rule is given: the study, the evidence, and the results that a fault would have to bear on."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from functools import cached_property

from regreport.answer.stakes import Stake, Stakes
from regreport.arrays import Floats, without_noise
from regreport.checks import errors
from regreport.checks.assessment import ALARM_P
from regreport.checks.evidence import Evidence
from regreport.checks.regression import Estimate, Regression, powers
from regreport.engine.tasks import Later
from regreport.findings import Fact, Finding
from regreport.model.batch import Batch
from regreport.model.covariance.clustered import Clustered
from regreport.model.study import Study
from regreport.results.checks import Topic

MATERIAL_SHIFT = 1.0  # standard errors
MATERIAL_CHANGE = 0.1
MATERIAL_BEND = 0.05  # of the residual sum of squares


@dataclass(frozen=True)
class Pattern:
    """A finding that no test of an assumption looks for."""

    topic: Topic
    finding: Finding
    explains: frozenset[str] = frozenset()  # the codes of other findings that would be only its symptoms
    rows: Batch | None = None  # that it speaks of, for plots to name


BENDS = frozenset({"curvature", "lack_of_fit"})


@dataclass(frozen=True)
class Trial:
    """A result before and after some change to the model or the rows, both in the excerpt."""

    stake: Stake
    before: Estimate
    after: Estimate
    yardstick: float  # the standard error that a shift is measured in

    @property
    def shift(self) -> float:
        return abs(self.after.value - self.before.value) / self.yardstick

    @property
    def moves(self) -> bool:
        """With many rows a standard error is tiny, so the change must also be a fair part of the estimate."""
        change = abs(self.after.value - self.before.value)
        return self.shift >= MATERIAL_SHIFT and change >= MATERIAL_CHANGE * abs(self.before.value)

    @property
    def flips(self) -> bool:
        """A result that was clear no longer is, or is clear the other way; or the reverse."""
        alpha = self.stake.alpha
        if self.stake.conclusion:
            return self.before.p_value < alpha and not self.after.confirms(self.before, alpha)
        return self.after.p_value < alpha <= self.before.p_value

    @property
    def overturns(self) -> bool:
        return self.moves and self.flips

    @property
    def facts(self) -> dict[str, Fact]:
        after = self.stake.value + (self.after.value - self.before.value) * self.stake.classical_error
        after = without_noise(after, 1_000 * abs(self.stake.value))
        return {"name": self.stake.label, "before": self.stake.value, "after": after}


@dataclass(frozen=True, eq=False)
class Inquiry:
    study: Study
    evidence: Evidence
    due_stakes: Later[Stakes]  # a rule awaits it before it judges

    @property
    def stakes(self) -> list[Stake]:
        """The answer, then whatever else the focus, criteria and hypotheses name."""
        return self.due_stakes.result().named

    @property
    def rivals(self) -> list[Stake]:
        """The predictors that lost to the answer, if it was picked as the strongest."""
        return self.due_stakes.result().rivals

    @cached_property
    def predicts(self) -> bool:
        """Whether the report gives values for single rows, which robust errors do not mend."""
        config = self.study.plan.config
        return bool(config.predict.rows or config.predict.path or config.calibration)

    def concerns(self, variables: Collection[str]) -> bool:
        return any(stake.variables.intersection(variables) for stake in self.stakes)

    def focused(self, stake: Stake) -> Regression:
        """Its focus is the stake in units of its classical standard error."""
        return replace(self.evidence.regression, focus=self.evidence.weights_of(stake.direction))

    def estimate(self, fit: Regression) -> Estimate:
        """For a regression on the evidence's rows in their order, allowing for what was found."""
        estimator, timeline = self.study.estimator, self.evidence.timeline
        if isinstance(estimator, Clustered):
            return errors.with_groups(fit, estimator.groupings[0].codes(self.evidence.rows.source))
        if self.evidence.autocorrelation and timeline:
            return errors.with_autocorrelation(fit.in_order(timeline.order))
        return errors.cautious(fit)

    def try_adding(self, columns: Floats) -> Trial | None:
        """The stake that further predictors would move most."""
        trials = []
        for stake in self.stakes:
            fit = self.focused(stake)
            before, after = self.estimate(fit), self.estimate(fit.adding(columns))
            trials.append(Trial(stake, before, after, max(before.std_error, 1e-9)))
        return weightiest(trials)


def weightiest(trials: list[Trial]) -> Trial | None:
    return max(trials, key=lambda trial: (trial.overturns, round(trial.shift, 9)), default=None)


def is_bent(fit: Regression, along: Floats) -> bool:
    """Whether a curve along these values would still explain a material share."""
    bent = fit.adding(powers(along, 3))
    return fit.share_explained_by(bent) >= MATERIAL_BEND and fit.p_value_against(bent) < ALARM_P
