"""Findings from the sensitivity table."""

from collections.abc import Iterator

import numpy as np

from regreport.answer.sensitivity import Treatment, Treatments
from regreport.answer.stakes import Stake
from regreport.checks.inquiry import Inquiry
from regreport.config import config_line
from regreport.findings import Fact, Finding, RowNames, notice
from regreport.model.inference import Estimates
from regreport.model.study import Study
from regreport.results.checks import EFFECTIVE_ROWS, ROBUST_FIT, WITHOUT_ROWS


def fragile_conclusions(inquiry: Inquiry, treatments: Treatments) -> Iterator[Finding]:
    """For the stakes alone; the table's own text names any other coefficient. Outliers have their finding."""
    study = inquiry.study
    for treatment in treatments:
        if not isinstance(treatment, Treatment) or treatment.name == ROBUST_FIT:
            continue
        for stake in inquiry.stakes:
            before = study.inference.combinations(stake.weights)
            after = treatment.inference.combinations(stake.weights)
            if _flips(stake, before, after) and treatment.matters(study.inference, before, after)[0]:
                yield _finding(study, treatment, stake, before, after)
                break


def _flips(stake: Stake, before: Estimates, after: Estimates) -> bool:
    if np.isnan(before.p_values[0] + after.p_values[0]):
        return False
    conclusion = np.sign(after.values[0]) if after.p_values[0] < stake.alpha else 0
    return bool(conclusion != stake.conclusion)


def _finding(
    study: Study, treatment: Treatment, stake: Stake, before: Estimates, after: Estimates
) -> Finding:
    facts: dict[str, Fact] = {
        "name": stake.label,
        "before": stake.value,
        "after": float(after.values[0]),
        "p_before": float(before.p_values[0]),
        "p_after": float(after.p_values[0]),
    }
    if treatment.name == WITHOUT_ROWS:
        rows = RowNames(tuple(treatment.rows_left_out))
        return notice("fragile_conclusion.rows", "warning", count=len(rows.names), rows=rows, **facts)
    if treatment.name in (EFFECTIVE_ROWS, "classical"):
        return notice("fragile_conclusion.effective_rows", "warning", **facts)
    suggestion = None
    if treatment.margin is not None:  # the estimator that `auto` would choose
        suggestion = config_line("covariance", "auto")
    elif not study.plan.clusters:
        suggestion = config_line("covariance", treatment.name)
    return notice("fragile_conclusion.errors", "warning", suggestion, estimator=treatment.name, **facts)
