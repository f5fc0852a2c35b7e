"""Does a link seen across groups also hold within them?"""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from regreport.answer.stakes import Stake
from regreport.arrays import Integers
from regreport.checks import errors
from regreport.checks.inquiry import Inquiry, Pattern, Trial
from regreport.config import config_line
from regreport.findings import notice, overturning
from regreport.model.covariance.clustered import Clustered

_LEAST_DIFFERENCE = 2.5  # standard errors of the difference between the two estimates
_LARGEST_SHARE_LEFT = 0.5  # of the estimate


def patterns(inquiry: Inquiry) -> Iterator[Pattern]:
    """Clustered errors widen an interval, but cannot tell if it rests on how the groups differ otherwise."""
    study, evidence = inquiry.study, inquiry.evidence
    if not isinstance(study.estimator, Clustered) or not evidence.has_all_rows:
        return
    grouping = study.estimator.groupings[0]
    if any(column.name == grouping.name and column.role != "unused" for column in evidence.columns):
        return
    for stake in inquiry.stakes:
        if stake.conclusion and (trial := _within(inquiry, stake, grouping.codes(evidence.rows.source))):
            formula = study.design.formula
            absorbing = replace(formula, absorbed=(*formula.absorbed, (grouping.name,)))
            finding = notice(
                "between_groups",
                "warning",
                config_line("formula", absorbing.spell()),
                column=grouping.name,
                p=trial.after.p_value,
                **trial.facts,
            )
            yield Pattern("independence", overturning(finding))
            return


def _within(inquiry: Inquiry, stake: Stake, codes: Integers) -> Trial | None:
    """Hausman's comparison. None unless the estimate within groups is clearly another, and mostly gone."""
    pooled = inquiry.focused(stake)
    within = replace(pooled, effects=(*pooled.effects, codes)).at(slice(None))
    if not within.has_focus or within.df < 2:
        return None
    before, after = errors.with_groups(pooled, codes), errors.with_groups(within, codes)
    if after.confirms(before, stake.alpha) or after.value / before.value > _LARGEST_SHARE_LEFT:
        return None
    scores = np.bincount(codes, pooled.focus * pooled.residuals - within.focus * within.residuals)
    if abs(after.value - before.value) < _LEAST_DIFFERENCE * np.linalg.norm(scores):
        return None
    return Trial(stake, before, after, before.std_error)
