"""Do several rows stand apart together, so that each hides the others, and move the answer?"""

from regreport import thresholds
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
        is_serious = trial.flips and trial.target in context.targets
        key = "outlier_group.flips" if is_serious else "outlier_group.moves"
        finding = notice(key, "serious" if is_serious else "warning", count=count, rows=names, **trial.facts)
        return [Pattern(overturning(finding), _EXPLAINS, rows)]
    return []


def _trial_without(context: CheckContext, target: Target, group: OutlierGroup) -> Trial | None:
    """None unless the group moves the target."""
    fit = context.focused(target)
    rest = fit.without(group.rows)
    before, after = fit.classical, cautious_estimate(rest)
    shift = abs(after.value - before.value)
    tolerated = max(
        thresholds.SERIOUS_SHIFT * before.std_error, thresholds.MATERIAL_CHANGE * abs(before.value)
    )
    if not rest.has_focus or shift <= tolerated:
        return None
    # Rows that are merely noisy pull this way and that, by about as much as HC3 allows for.
    beyond_noise = thresholds.BEYOND_NOISE_OF_A_LEVEL if target.groups else thresholds.BEYOND_NOISE
    if shift <= beyond_noise * hc3_estimate(fit).std_error and not group.are_gross:
        return None
    return Trial(target, before, after, before.std_error)
