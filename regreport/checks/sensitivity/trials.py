"""An analysis is a change to the model or its rows, and a trial is what that change does to one target."""

import math
from dataclasses import dataclass, replace

import numpy as np

from regreport import conclusion, thresholds
from regreport.arrays import Booleans, Floats, Integers, without_noise
from regreport.checks.context import CheckContext
from regreport.checks.regression import Regression
from regreport.checks.targets import Target
from regreport.config import config_line
from regreport.findings import Fact, Finding, Level
from regreport.model.estimate import Estimate


@dataclass(frozen=True, eq=False)
class Change:
    """Each part has an entry for every row of the excerpt."""

    added: Floats | None = None  # further predictors
    levels: Integers | None = None  # groups that each get a level of their own
    left_out: Booleans | None = None

    def apply(self, fit: Regression) -> Regression:
        if self.left_out is not None:
            fit = fit.ignoring(self.left_out)
        if self.levels is not None:
            fit = fit.within(self.levels)
        return fit if self.added is None else fit.adding(self.added)


@dataclass(frozen=True, eq=False)
class Trial:
    target: Target
    after: Estimate  # on the scale of the target's own
    inflation: float  # of its classical variance, as when an added predictor overlaps the focus
    counts: bool = True  # False where the data do not call for the analysis, which is then only shown
    shift_p_value: float = 1.0  # of the estimate moving so far by chance

    @property
    def overturns(self) -> bool:
        return self.counts and conclusion.overturns(self.target.estimate, self.after, self.target.alpha)

    @property
    def halves(self) -> bool:
        """At most half of a clear result is left."""
        return self.target.is_clear and self.after.value / self.target.value <= thresholds.MOSTLY_GONE

    @property
    def doubles(self) -> bool:
        return self.target.is_clear and self.after.value / self.target.value * thresholds.MOSTLY_GONE >= 1

    @property
    def undoes(self) -> bool:
        return self.halves and self.overturns

    @property
    def matters(self) -> bool:
        """It overturns the conclusion, or at least moves the estimate."""
        moves = conclusion.moves(self.target.estimate, self.after, thresholds.MATERIAL_SHIFT)
        return self.overturns or (self.counts and moves)

    @property
    def weight(self) -> tuple[bool, bool, float]:
        """The larger, the more it differs from the report."""
        shift = abs(self.after.value - self.target.value) / self.target.classical_error
        return self.counts, self.overturns, round(shift, 9)

    def if_beyond_chance(self, tries: int = 1) -> "Trial":
        """It counts only if it moves further that way than chance takes the farthest of so many tries."""
        return replace(self, counts=self.shift_p_value / 2 * tries < thresholds.PRECAUTION_P)

    @property
    def facts(self) -> dict[str, Fact]:
        before = self.target.estimate
        return {
            "name": self.target.label,
            "before": before.value,
            "after": without_noise(self.after.value, 1_000 * abs(before.value)),
            "p_before": before.p_value,
            "p_after": self.after.p_value,
        }


@dataclass(frozen=True, eq=False)
class Analysis:
    scenario: str  # as in Retest
    trials: list[Trial]  # for each target that it can estimate
    column: str | None = None
    change: Change | None = None
    finding: Finding | None = None
    topic: str | None = None  # the assumption whose verdict that finding joins
    rows_left_out: int = 0


def set_aside(analysis: Analysis) -> Analysis:
    """Another explains the same symptom better."""
    return replace(analysis, finding=None, trials=[replace(each, counts=False) for each in analysis.trials])


def try_change(context: CheckContext, target: Target, change: Change) -> Trial | None:
    """None if the target cannot then be estimated.

    The shift is a weighted sum of the responses, and so has a standard error of its own (Hausman 1978).
    """
    if target.imputation:
        return _try_by_imputation(context, target, change)
    fit = context.focused(target)
    same_rows = Change(left_out=change.left_out).apply(fit)
    changed = replace(change, left_out=None).apply(same_rows)
    if not changed.has_focus or changed.df < thresholds.FEWEST_DF_LEFT:
        return None
    # Sweeping out groups takes from the response just what the shift is made of.
    judged_in = changed if change.levels is None else same_rows
    shift = context.estimate(replace(judged_in, focus=changed.focus - same_rows.focus))
    trial = as_reported(context, target, changed, context.estimate(changed))
    # The shift in the excerpt is only an estimate of that in a large table.
    unsampled = 1 - fit.n / context.study.fit.n
    pulls = changed.focus * changed.residuals - fit.focus * fit.residuals
    sampling_error = math.sqrt(unsampled * float(pulls @ pulls)) * target.classical_error
    after = replace(trial.after, std_error=math.hypot(trial.after.std_error, sampling_error))
    return replace(trial, after=after, shift_p_value=shift.p_value)


def _try_by_imputation(context: CheckContext, target: Target, change: Change) -> Trial | None:
    """The same under staggered adoption. A change that costs it rows to compare asks another question."""
    assert target.imputation is not None
    excerpt = target.imputation.at(context.structure.rows.source.indices)
    same_rows = excerpt if change.left_out is None else excerpt.at(np.flatnonzero(~change.left_out))
    kept = slice(None) if change.left_out is None else ~change.left_out
    changed = same_rows if change.levels is None else same_rows.within(change.levels[kept])
    changed = changed if change.added is None else changed.adding(change.added[kept])
    if not (changed.can_be_made and excerpt.estimate.std_error > 0 and changed.estimate.std_error > 0):
        return None
    if not np.array_equal(changed.is_compared, same_rows.is_compared):
        return None
    before, after, shift = excerpt.estimate, changed.estimate, changed.shift_from(same_rows)
    sampling_error = math.sqrt(1 - len(context.structure.rows) / context.study.fit.n) * shift.std_error
    estimate = Estimate(
        target.value + after.value - before.value,
        math.hypot(target.std_error * after.std_error / before.std_error, sampling_error),
        target.df * after.df / before.df,
    )
    inflation = float(changed.variance_factors.sum() / excerpt.variance_factors.sum())
    return Trial(target, estimate, inflation, shift_p_value=shift.p_value)


def as_reported(context: CheckContext, target: Target, changed: Regression, after: Estimate) -> Trial:
    """The reported estimate, moved and widened as much as the excerpt's."""
    fit, before, reported = context.focused(target), context.baselines[target], target.estimate
    estimate = Estimate(
        reported.value + (after.value - before.value) * target.classical_error,
        reported.std_error * after.std_error / max(before.std_error, 1e-9),
        reported.df * after.df / before.df,
    )
    return Trial(target, estimate, float(changed.focus @ changed.focus) / float(fit.focus @ fit.focus))


def try_on_targets(context: CheckContext, change: Change) -> list[Trial]:
    return list(filter(None, (try_change(context, target, change) for target in context.targets)))


def weightiest(trials: list[Trial]) -> Trial | None:
    return max(trials, key=lambda trial: trial.weight, default=None)


def level_of(context: CheckContext, trial: Trial | None, share: float) -> Level | None:
    """Of a pattern that the model misses, and that holds this share of the residual variance."""
    if trial and trial.overturns:
        return "warning"
    if share < thresholds.MATERIAL_PATTERN:
        return None
    return "warning" if context.predicts or (trial and trial.matters) else "note"


def share_explained(context: CheckContext, change: Change) -> float:
    """Of the residual variance, less what as many columns of noise would explain."""
    fit = context.structure.regression
    return 1 - (change.apply(fit).sigma / fit.sigma) ** 2


def with_term(context: CheckContext, term: str) -> str:
    return config_line("formula", context.study.design.formula.spell(term))
