"""Do several rows stand apart together, so that each hides the others, and move the answer?"""

from collections.abc import Iterator

from regreport.answer.stakes import Stake
from regreport.checks import errors
from regreport.checks.inquiry import BENDS, MATERIAL_CHANGE, Inquiry, Pattern, Trial, weightiest
from regreport.checks.masking import OutlierGroup
from regreport.findings import RowNames, notice, overturning

MATERIAL_SHIFT = 2.0  # classical standard errors

_BEYOND_NOISE = 1.35
_BEYOND_NOISE_OF_A_LEVEL = 2.0  # a small level may scatter more than the others, which no trend shows
_ROWS_NAMED = 100
_SYMPTOMS = BENDS | {"outlier", "influential_row", "non_normal", "structural_break", "shared_trend"}


def patterns(inquiry: Inquiry) -> Iterator[Pattern]:
    evidence = inquiry.evidence
    group = evidence.outlier_group
    if group is None:
        return
    rows = evidence.rows.source.take(group.rows)
    names = RowNames(tuple(map(rows.row_name, range(min(len(rows), _ROWS_NAMED)))))
    count = round(len(rows) * inquiry.study.fit.n / len(evidence.rows))
    trials = (_trial_without(inquiry, stake, group) for stake in inquiry.stakes + inquiry.rivals)
    if trial := weightiest([each for each in trials if each]):
        is_serious = trial.flips and trial.stake in inquiry.stakes
        key = "outlier_group.flips" if is_serious else "outlier_group.moves"
        finding = notice(key, "serious" if is_serious else "warning", count=count, rows=names, **trial.facts)
        yield Pattern("influence", overturning(finding), _SYMPTOMS, rows)


def _trial_without(inquiry: Inquiry, stake: Stake, group: OutlierGroup) -> Trial | None:
    """None unless the group moves the stake."""
    fit = inquiry.focused(stake)
    rest = fit.without(group.rows)
    before, after = fit.classical, errors.cautious(rest)
    shift = abs(after.value - before.value)
    tolerated = max(MATERIAL_SHIFT * before.std_error, MATERIAL_CHANGE * abs(before.value))
    if not rest.has_focus or shift <= tolerated:
        return None
    # Rows that are merely noisy pull this way and that, by about as much as HC3 allows for.
    beyond_noise = _BEYOND_NOISE_OF_A_LEVEL if stake.groups else _BEYOND_NOISE
    if shift <= beyond_noise * errors.with_uneven_spread(fit).std_error and not group.are_gross:
        return None
    return Trial(stake, before, after, before.std_error)
