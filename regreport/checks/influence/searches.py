"""Do several rows stand apart together, so that each hides the others, and move the answer?"""

from regreport import conclusion, thresholds
from regreport.checks.assessment import Pattern
from regreport.checks.context import CheckContext, Trial, weightiest
from regreport.checks.influence.statistics import OutlierGroup
from regreport.checks.regression import cautious_estimate, hc3_estimate
from regreport.checks.targets import Target
from regreport.findings import Cause, RowNames, notice, overturning

_ROWS_NAMED = 100
_EXPLAINS: tuple[Cause, ...] = ("omitted_pattern", "stray_rows", "outlier_group")


async def search(context: CheckContext) -> list[Pattern]:
    structure = context.structure
    group = structure.outlier_group
    if group is None:
        return []
    rows = structure.rows.source.take(group.rows)
    names = RowNames(tuple(map(rows.row_name, range(min(len(rows), _ROWS_NAMED)))))
    count = round(len(rows) * context.study.fit.n / len(structure.rows))
    trials = (_trial_without(context, target, group) for target in context.targets + context.rivals)
    if trial := weightiest([each for each in trials if each]):
        is_far = conclusion.moves(trial.before, trial.after, thresholds.SERIOUS_SHIFT)
        is_serious = is_far and trial.overturns and trial.target in context.targets
        key = "outlier_group.flips" if trial.overturns else "outlier_group.moves"
        finding = notice(key, "serious" if is_serious else "warning", count=count, rows=names, **trial.facts)
        return [Pattern(overturning(finding), _EXPLAINS, rows)]
    return []


def _trial_without(context: CheckContext, target: Target, group: OutlierGroup) -> Trial | None:
    """None unless the group overturns the target's conclusion, or moves it out of its interval."""
    fit = context.focused(target)
    rest = fit.without(group.rows)
    if not rest.has_focus:
        return None
    trial = Trial(target, fit.classical, cautious_estimate(rest))
    if not trial.overturns and not conclusion.moves(trial.before, trial.after, thresholds.SERIOUS_SHIFT):
        return None
    shift = abs(trial.after.value - trial.before.value)
    # Rows that are merely noisy pull this way and that, by about as much as HC3 allows for.
    beyond_noise = thresholds.BEYOND_NOISE_OF_A_LEVEL if target.groups else thresholds.BEYOND_NOISE
    if shift <= beyond_noise * hc3_estimate(fit).std_error and not group.are_gross:
        return None
    return trial
