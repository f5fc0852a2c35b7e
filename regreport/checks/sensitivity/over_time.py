"""With seasons, with a step, with a trend, and in changes from one period to the next."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from regreport import conclusion, thresholds
from regreport.checks.context import CheckContext
from regreport.checks.dependence.clustering import along_time
from regreport.checks.regression import autoregressive_estimate, cautious_estimate, indicators, powers, wider
from regreport.checks.sensitivity.time_series import (
    Seasons,
    Step,
    changes_confirm,
    find_seasons,
    find_step,
    in_changes,
    is_wandering,
)
from regreport.checks.sensitivity.trials import (
    Analysis,
    Change,
    Trial,
    as_reported,
    level_of,
    share_explained,
    try_on_targets,
    weightiest,
    with_term,
)
from regreport.column_roles.times import Timeline
from regreport.column_roles.values import FileColumn
from regreport.config import config_line
from regreport.findings import Fact, Finding, Level, notice, overturning
from regreport.formula.syntax import Call, Name, spell
from regreport.model.study import Study


def analyses(context: CheckContext) -> Iterator[Analysis]:
    """A step is looked for with the seasons allowed for."""
    timeline, series = context.structure.followed_time, context.structure.series
    if timeline is None:
        return
    if (
        series
        and timeline.days is not None
        and (seasons := find_seasons(series, timeline.days[timeline.order]))
    ):
        yield _with_seasons(context, timeline, seasons)
        series = series.adding(indicators(seasons.codes))
    if series and (step := find_step(series, timeline.times[timeline.order])):
        yield _with_step(context, timeline, step)
    if context.study.plan.config.model.randomized:
        return
    clocks = [each.name for each in context.structure.columns if _is_clock(timeline, each)]
    changes = _in_changes(context, timeline, clocks) if series else None
    if changes:
        yield changes
    elif not clocks and timeline.column.role != "category":
        yield _with_trend(context, timeline)


def _is_clock(timeline: Timeline, column: FileColumn) -> bool:
    """A predictor that only tells the time, if coarsely, as the year does in a monthly series."""
    if column.role != "number" or column.kind == "label":
        return False
    return timeline.is_told_by(column.values) or timeline.is_divided_by(column.values)


def _with_seasons(context: CheckContext, timeline: Timeline, seasons: Seasons) -> Analysis:
    change = Change(added=indicators(seasons.codes)[np.argsort(timeline.order)])
    trials = [_with_carry_over(context, timeline, change, each) for each in try_on_targets(context, change)]
    trial, share, suggestion = weightiest(trials), share_explained(context, change), None
    if timeline.column.kind == "date":
        suggestion = with_term(context, spell(Call(seasons.by, (Name(timeline.column.name),))))
    elif timeline.part:
        suggestion = with_term(context, spell(Call("C", (Name(timeline.part.name),))))
    facts: dict[str, Fact] = {"column": timeline.column.name, "share": share}
    level = "warning" if share >= thresholds.LARGE_TIME_PATTERN else level_of(context, trial, share)
    cycle = "weekly" if seasons.by == "weekday" else "yearly"
    key = f"seasonality.{'slight' if level == 'note' else cycle}"
    finding = level and overturning(notice(key, level, suggestion, **facts), bool(trial and trial.overturns))
    return Analysis("with_seasons", trials, timeline.column.name, change, finding, "independence")


def _with_carry_over(context: CheckContext, timeline: Timeline, change: Change, trial: Trial) -> Trial:
    """A season that is left out drowns the residuals' slow swings, which show once it is allowed for."""
    if trial.target.imputation or not context.structure.has_all_rows:
        return trial
    fit = change.apply(context.focused(trial.target)).in_order(timeline.order)
    if not along_time(fit, fit.focus[:, None]).is_enough:
        return trial
    serial = as_reported(context, trial.target, fit, autoregressive_estimate(fit)).after
    return replace(trial, after=wider(trial.after, serial))


def _with_step(context: CheckContext, timeline: Timeline, step: Step) -> Analysis:
    structure, column, row = context.structure, timeline.column, int(timeline.order[step.row])
    change = Change(added=(timeline.times >= timeline.times[row]).astype(float))
    trials = try_on_targets(context, change)
    trial, level = weightiest(trials), level_of(context, weightiest(trials), share_explained(context, change))
    when, suggestion = column.written(row), None
    if context.study.plan.is_private_id(column.name):
        when = f"#{structure.rows.source.row_name(row)}"
    elif timeline.part:
        when += f", {timeline.part.name} {timeline.part.written(row)}"
    elif not column.labels:
        start = f"'{when}'" if column.kind == "date" else when
        suggestion = with_term(context, f"I({spell(Name(column.name))} >= {start})")
    facts: dict[str, Fact] = {"size": abs(step.size) * structure.unit, "column": column.name, "when": when}
    direction, finding = "rises" if step.size > 0 else "falls", None
    rows_since = len(structure.rows) - step.row
    if rows_since <= max(thresholds.RECENT_SHARE * len(structure.rows), thresholds.RECENT_ROWS):
        finding = notice(f"structural_break.recent.{direction}", "warning", count=rows_since, **facts)
    elif level and trial and trial.matters:
        finding = notice(f"structural_break.moves.{direction}", level, suggestion, **facts, **trial.facts)
    elif level:
        finding = notice(f"structural_break.stays.{direction}", level, **facts)
    finding = finding and overturning(finding, bool(trial and trial.overturns))
    return Analysis("with_step", trials, column.name, change, finding, "independence")


def _in_changes(context: CheckContext, timeline: Timeline, clocks: list[str]) -> Analysis | None:
    """For series that wander, for which a trend would be no cure."""
    trials = []
    for target in context.targets:
        fit = context.focused(target).in_order(timeline.order)
        if target.variables.isdisjoint(clocks) and is_wandering(fit, timeline.times[timeline.order]):
            changes = in_changes(fit)
            if changes.has_focus:
                found = cautious_estimate(changes)
                trials.append(_if_firm(as_reported(context, target, changes, found)))
    trial = weightiest(trials)
    if trial is None:
        return None
    finding = None
    if trial.overturns:
        finding = _shared_trend(timeline, trial, "wandering", "serious", _formula_of_changes(context.study))
    return Analysis("in_changes", trials, timeline.column.name, finding=finding, topic="independence")


def _formula_of_changes(study: Study) -> str | None:
    """`diff` needs a declared order, and numbers."""
    formula = study.design.formula
    is_plain = all(len(term.factors) == 1 and term.numeric for term in study.terms)
    if not study.plan.order_by or not is_plain or formula.absorbed or study.plan.computed:
        return None
    terms = tuple((Call("diff", term),) for term in formula.terms)
    return config_line(
        "formula", replace(formula, response=Call("diff", (formula.response,)), terms=terms).spell()
    )


def _with_trend(context: CheckContext, timeline: Timeline) -> Analysis:
    column, change = timeline.column, Change(added=powers(timeline.times, 1)[:, 1])
    trials = [
        _if_firm(_weighed(context, timeline, change, trial)) for trial in try_on_targets(context, change)
    ]
    trial, finding = weightiest(trials), None
    suggestion = None if column.labels else with_term(context, spell(Name(column.name)))
    if trial and _is_spurious(trial):
        finding = _shared_trend(timeline, trial, "trend", "serious", suggestion)
    elif trial and trial.overturns:
        finding = _shared_trend(timeline, trial, "possible_trend", "warning", suggestion)
    elif trial and trial.target.is_clear and _has_few_departures(context, trial):
        finding = _shared_trend(timeline, trial, "few_periods", "warning", None)
    elif trial and trial.counts and _takes_much(trial):
        finding = overturning(_shared_trend(timeline, trial, "moves", "warning", suggestion), False)
    return Analysis("with_trend", trials, column.name, change, finding, "independence")


def _takes_much(trial: Trial) -> bool:
    """What is left of a clear result lies outside its interval."""
    before = trial.target.estimate
    is_smaller = trial.target.is_clear and abs(trial.after.value) < abs(before.value)
    return is_smaller and conclusion.moves(before, trial.after, thresholds.SERIOUS_SHIFT)


def _if_firm(trial: Trial) -> Trial:
    """Tests on drifting series are rough, so a link that only such an analysis shows needs firm evidence."""
    is_slight = trial.overturns and not trial.target.is_clear and trial.after.p_value >= thresholds.ALARM_P
    return replace(trial, counts=False) if is_slight else trial


def _has_few_departures(context: CheckContext, trial: Trial) -> bool:
    """The focus is mostly time, and its few departures from the trend can match the response's by chance."""
    is_short = context.structure.regression.df <= thresholds.FEW_RESIDUAL_DF
    return is_short and trial.inflation >= thresholds.CONFOUNDED_INFLATION


def _is_spurious(trial: Trial) -> bool:
    return trial.undoes and trial.if_beyond_chance().counts


def _weighed(context: CheckContext, timeline: Timeline, change: Change, trial: Trial) -> Trial:
    """A trend is called for if it shows, or if the focus follows time too closely for it to show.

    Where it overturns the conclusion of a series less plainly, the changes from row to row must agree.
    """
    target = trial.target
    if trial.inflation < thresholds.CONFOUNDED_INFLATION or not target.is_clear:
        trial = trial.if_beyond_chance()
    is_plain = _is_spurious(trial) or (not target.is_clear and trial.after.p_value < thresholds.STRICT_P)
    if not trial.overturns or not timeline.is_series or is_plain:
        return trial
    fit = context.focused(target)
    clear = fit if target.is_clear else change.apply(fit)
    return replace(
        trial, counts=changes_confirm(clear.in_order(timeline.order), target.alpha) != target.is_clear
    )


def _shared_trend(
    timeline: Timeline, trial: Trial, wording: str, level: Level, suggestion: str | None
) -> Finding:
    if not trial.target.is_clear:
        wording, level = "hides", "warning"
    key = f"shared_trend.{wording}"
    return overturning(notice(key, level, suggestion, column=timeline.column.name, **trial.facts))
