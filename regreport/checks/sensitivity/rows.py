"""Without a group of outliers, which hide each other from least squares, or rows that follow a treatment."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from regreport import conclusion, thresholds
from regreport.arrays import Integers
from regreport.checks.context import (
    CheckContext,
    has_far_row,
    is_curved,
    with_log_predictor,
    with_log_response,
)
from regreport.checks.regression import hc3_estimate
from regreport.checks.sensitivity.trials import Analysis, Change, Trial, try_change, weightiest
from regreport.findings import Fact, Level, RowNames, notice, overturning

_ROWS_NAMED = 100


def analyses(context: CheckContext) -> Iterator[Analysis]:
    yield from _without_outliers(context)
    yield from _without_ended_treatments(context)


def _without_ended_treatments(context: CheckContext) -> Iterator[Analysis]:
    """The imputation takes those rows for untreated, though something may linger in them."""
    for target in context.targets:
        if target.imputation and (has_ended := target.imputation.panel.has_ended).any():
            rest = target.imputation.without(np.flatnonzero(has_ended))
            if rest.can_be_made:
                trials = [Trial(target, rest.estimate, 1)]
                yield Analysis("without_ended", trials, rows_left_out=int(has_ended.sum()))


def _without_outliers(context: CheckContext) -> Iterator[Analysis]:
    """A rival of the answer counts too, since it might have been the answer but for these rows."""
    structure, group = context.structure, context.structure.outlier_group
    if group is None:
        return
    change = Change(left_out=np.isin(np.arange(len(structure.rows)), group))
    trials = list(
        filter(None, (try_change(context, each, change) for each in context.targets + context.rivals))
    )
    count = round(len(group) * context.study.fit.n / len(structure.rows))
    analysis = Analysis("without_outliers", trials, change=change, topic="influence", rows_left_out=count)
    far = [trial for trial in trials if _is_far(context, trial)]
    overturned = [trial for trial in trials if trial.overturns and trial.target in context.targets]
    if trial := weightiest(overturned or far):
        level: Level = (
            "serious" if trial in overturned and trial in far and trial.target.is_clear else "warning"
        )
        names = RowNames(tuple(map(structure.rows.source.row_name, group[:_ROWS_NAMED].tolist())))
        key = "outlier_group.flips" if trial.overturns else "outlier_group.moves"
        facts = {"count": count, "rows": names, **trial.facts, **_marked_by(context, group)}
        facts |= _end_of_line(context, group)
        finding = notice(key, level, _in_logarithms(context), **facts)
        analysis = replace(analysis, finding=overturning(finding))
    yield analysis


def _marked_by(context: CheckContext, group: Integers) -> dict[str, Fact]:
    """The fact `column`: the unused one with the fewest values, if these rows have values of their own."""
    marking = [
        each
        for each in context.structure.columns
        if each.role == "unused" and 1 < each.count <= len(group)
        if each.count * thresholds.ROWS_PER_COEFFICIENT <= len(each.values)
        if len(group) >= thresholds.REGULAR_SHARE * np.isin(each.codes, each.codes[group]).sum()
    ]
    return {"column": min(marking, key=lambda each: (each.count, each.name)).name} if marking else {}


def _end_of_line(context: CheckContext, group: Integers) -> dict[str, Fact]:
    """The fact `highest` or `lowest`. Rows at one end of a line may as well be a bend in it."""
    if (line := context.study.line_factor) is None:
        return {}
    values = context.values_of(line)
    own, rest = values[group], np.delete(values, group)
    end = "highest" if own.min() > rest.max() else "lowest" if own.max() < rest.min() else None
    return {end: context.study.factor_label(line)} if end else {}


def _in_logarithms(context: CheckContext) -> str | None:
    """Values that span many powers of ten stand apart only on their own scale."""
    line = context.study.line_factor
    for remedy in (with_log_response(context), line and with_log_predictor(context, line, and_response=True)):
        if remedy and not has_far_row(remedy.fit) and not is_curved(remedy.fit):
            return remedy.suggestion
    return None


def _is_far(context: CheckContext, trial: Trial) -> bool:
    """In classical errors, which the group widens least. Noisy rows move it by about one of HC3's."""
    target = trial.target
    fit = context.focused(target)
    classical = replace(target.estimate, std_error=fit.classical.std_error * target.classical_error)
    noise = hc3_estimate(fit).std_error * target.classical_error
    is_beyond_noise = abs(trial.after.value - target.value) > thresholds.BEYOND_NOISE * noise
    return is_beyond_noise and conclusion.moves(classical, trial.after, thresholds.SERIOUS_SHIFT)
