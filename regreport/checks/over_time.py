"""Seasons, steps and shared trends. Each is looked for with those before it allowed for."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from regreport.answer.stakes import Stake
from regreport.arrays import Floats
from regreport.checks import errors
from regreport.checks.breaks import Step, find_step
from regreport.checks.inquiry import BENDS, Inquiry, Pattern, Trial, is_bent
from regreport.checks.regression import Estimate, Regression, indicators, powers
from regreport.checks.remedies import with_log_response
from regreport.checks.seasons import Seasons, find_seasons
from regreport.checks.timeline import Timeline
from regreport.checks.trends import (
    SharedTrend,
    changes_confirm,
    find_common_trend,
    find_wandering,
    keeps_unit_root,
)
from regreport.config import config_line
from regreport.findings import Fact, Finding, Level, notice, overturning
from regreport.formula.syntax import Call, Name, spell
from regreport.model.covariance.clustered import Clustered
from regreport.model.study import Study

MATERIAL_SHARE = 0.2  # of the residual variance: leaving this much out widens every interval by a tenth
_OVERWHELMING_T = 6.0  # a random walk hardly ever drifts this clearly


def patterns(inquiry: Inquiry) -> Iterator[Pattern]:
    evidence = inquiry.evidence
    timeline, series = evidence.timeline, evidence.series
    if timeline is None:
        return
    if series is None:
        yield from _trend_in_panel(inquiry, timeline)
        return
    calendar: Floats = np.zeros((series.n, 0))
    if timeline.days is not None and (seasons := find_seasons(series, timeline.days[timeline.order])):
        yield _seasonality(inquiry, timeline, seasons)
        series, calendar = seasons.refit, indicators(seasons.codes)
    if step := find_step(series, timeline.times[timeline.order]):
        yield _structural_break(inquiry, timeline, step)
    for stake in inquiry.stakes:
        fit = inquiry.focused(stake).in_order(timeline.order)
        finding = _trend_finding(inquiry, timeline, stake, fit.adding(calendar) if calendar.size else fit)
        if finding and not (step and finding.code == "serial_correlation"):  # a step looks like wandering
            if finding.code == "curvature":
                yield Pattern("linearity", finding, BENDS)
            else:
                yield Pattern("independence", finding, BENDS | {"serial_correlation"})
            return


def _in_row_order(timeline: Timeline, columns: Floats) -> Floats:
    return columns[np.argsort(timeline.order)]


def _symptoms(inquiry: Inquiry, timeline: Timeline, refit: Regression) -> frozenset[str]:
    fitted = inquiry.evidence.regression.fitted[timeline.order]
    return frozenset() if is_bent(refit, fitted) else BENDS


def _seasonality(inquiry: Inquiry, timeline: Timeline, seasons: Seasons) -> Pattern:
    trial = inquiry.try_adding(_in_row_order(timeline, indicators(seasons.codes)))
    bears = inquiry.predicts or seasons.share >= MATERIAL_SHARE or bool(trial and trial.moves)
    suggestion = None
    if timeline.column.kind == "date":
        suggestion = _with_term(inquiry.study, spell(Call(seasons.by, (Name(timeline.column.name),))))
    elif timeline.part:
        suggestion = _with_term(inquiry.study, spell(Call("C", (Name(timeline.part.name),))))
    facts: dict[str, Fact] = {"column": timeline.column.name, "share": seasons.share}
    if bears:
        cycle = "weekly" if seasons.by == "weekday" else "yearly"
        finding = notice(f"seasonality.{cycle}", "warning", suggestion, **facts)
    else:
        finding = notice("seasonality.slight", "note", suggestion, **facts)
    explains = _symptoms(inquiry, timeline, seasons.refit)
    return Pattern("independence", overturning(finding, bool(trial and trial.overturns)), explains)


def _structural_break(inquiry: Inquiry, timeline: Timeline, step: Step) -> Pattern:
    evidence, n = inquiry.evidence, step.refit.n
    trial = inquiry.try_adding(_in_row_order(timeline, (np.arange(n) >= step.row).astype(float)))
    row = int(timeline.order[step.row])
    facts: dict[str, Fact] = {"size": abs(step.size) * evidence.unit, "column": timeline.column.name}
    if inquiry.study.plan.is_private_id(timeline.column.name):
        facts["when"] = f"#{evidence.rows.source.row_name(row)}"
    else:
        facts["when"] = _written_time(timeline, row)
    direction = "rises" if step.size > 0 else "falls"
    if step.is_recent:
        finding = notice(f"structural_break.recent.{direction}", "warning", count=n - step.row, **facts)
    elif trial and trial.moves:
        suggestion = _with_step(inquiry.study, timeline, row)
        finding = notice(f"structural_break.moves.{direction}", "warning", suggestion, **facts, **trial.facts)
    else:
        level: Level = "warning" if inquiry.predicts else "note"
        finding = notice(f"structural_break.stays.{direction}", level, **facts)
    explains = _symptoms(inquiry, timeline, step.refit)
    if _outliers_are_its_rows(inquiry, timeline, step):
        explains |= {"outlier_group", "outlier", "influential_row", "non_normal"}
    return Pattern("independence", overturning(finding, bool(trial and trial.overturns)), explains)


def _outliers_are_its_rows(inquiry: Inquiry, timeline: Timeline, step: Step) -> bool:
    """Whether any rows that stand apart are on the step's shorter side."""
    group = inquiry.evidence.outlier_group
    if group is None:
        return step.is_recent
    shorter = min(timeline.order[: step.row], timeline.order[step.row :], key=len)
    return bool(np.isin(group.rows, shorter).mean() >= 0.8)


def _written_time(timeline: Timeline, row: int) -> str:
    time = timeline.column.written(row)
    return f"{time}, {timeline.part.name} {timeline.part.written(row)}" if timeline.part else time


def _with_step(study: Study, timeline: Timeline, row: int) -> str | None:
    column = timeline.column
    if column.labels or timeline.part or study.plan.is_private_id(column.name):
        return None
    start = f"'{column.written(row)}'" if column.kind == "date" else column.written(row)
    return _with_term(study, f"I({spell(Name(column.name))} >= {start})")


def _with_term(study: Study, term: str) -> str:
    return config_line("formula", study.design.formula.spell(term))


def _in_changes(study: Study) -> str | None:
    """The model of the changes that the finding reports. `diff` needs a declared order, and numbers."""
    formula = study.design.formula
    is_plain = all(len(term.factors) == 1 and term.numeric for term in study.terms)
    if not study.plan.order_by or not is_plain or formula.absorbed or study.plan.computed:
        return None
    terms = tuple((Call("diff", term),) for term in formula.terms)
    in_changes = replace(formula, response=Call("diff", (formula.response,)), terms=terms)
    return config_line("formula", in_changes.spell())


def _trend_finding(inquiry: Inquiry, timeline: Timeline, stake: Stake, fit: Regression) -> Finding | None:
    """`fit` is in time order."""
    times, name = timeline.times[timeline.order], timeline.column.name
    if not fit.has_focus:
        return None
    time_predictors = _time_predictors(inquiry, timeline)
    if stake.variables & time_predictors:  # the question is the trend itself
        estimate = errors.with_autocorrelation(fit)
        if stake.conclusion and abs(estimate.t) < _OVERWHELMING_T and find_wandering(fit, stake.alpha):
            wandering = notice("serial_correlation.wandering", "warning", column=name)
            return _growth(inquiry, timeline, stake) or overturning(wandering)
        return None
    estimator = errors.with_autocorrelation if inquiry.evidence.autocorrelation else errors.cautious
    found = None if time_predictors else find_common_trend(fit, times, estimator, stake.alpha)
    if found and not changes_confirm(fit, stake.alpha):
        if keeps_unit_root(fit.adding(powers(times, 1))):  # so a trend term would be no cure
            found = SharedTrend("wandering", errors.cautious(fit.differenced()))
    else:
        found = find_wandering(fit, stake.alpha)
    return _shared_trend(inquiry, timeline, stake, fit.classical, found) if found else None


def _growth(inquiry: Inquiry, timeline: Timeline, stake: Stake) -> Finding | None:
    """Steady growth in percent leaves a line as a wandering series does, but its logarithm does not."""
    logged = with_log_response(inquiry)
    if logged is None:
        return None
    plain = inquiry.focused(stake)
    share = plain.share_explained_by(plain.adding(powers(plain.fitted, 2)))
    trend = errors.with_autocorrelation(replace(logged.fit, focus=plain.focus).in_order(timeline.order))
    if share < MATERIAL_SHARE or abs(trend.t) < _OVERWHELMING_T:
        return None
    return notice("curvature.overall", "warning", logged.suggestion, share=share)


def _trend_in_panel(inquiry: Inquiry, timeline: Timeline) -> Iterator[Pattern]:
    """Units that are followed over time can all drift the same way. A date of birth is no such time."""
    is_followed = inquiry.study.sample.order is not None or isinstance(inquiry.study.estimator, Clustered)
    if not is_followed or timeline.column.role != "unused" or _time_predictors(inquiry, timeline):
        return
    for stake in inquiry.stakes:
        fit = inquiry.focused(stake)
        found = stake.conclusion and find_common_trend(fit, timeline.times, inquiry.estimate, stake.alpha)
        if found:
            finding = _shared_trend(inquiry, timeline, stake, fit.classical, found)
            yield Pattern("independence", finding, frozenset({"between_groups", "serial_correlation"}))
            return


def _time_predictors(inquiry: Inquiry, timeline: Timeline) -> set[str]:
    """The predictors that only tell the time."""
    return {
        column.name
        for column in inquiry.evidence.columns
        if column.role == "number" and column.kind != "label" and timeline.is_told_by(column.values)
    }


def _shared_trend(
    inquiry: Inquiry, timeline: Timeline, stake: Stake, before: Estimate, found: SharedTrend
) -> Finding:
    column = timeline.column
    facts = Trial(stake, before, found.otherwise, yardstick=1).facts
    suggestion = None
    if found.kind == "wandering":
        suggestion = _in_changes(inquiry.study)
    elif not column.labels:
        suggestion = _with_term(inquiry.study, spell(Name(column.name)))
    level: Level = "warning" if found.kind == "possible_trend" else "serious"
    key, p_value = f"shared_trend.{found.kind}", found.otherwise.p_value
    return notice(key, level, suggestion, column=column.name, p=p_value, **facts)
