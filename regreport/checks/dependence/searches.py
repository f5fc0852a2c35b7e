"""Patterns over time, carry-over that no estimator allows for, and links that hold only between groups."""

import math
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from regreport import thresholds
from regreport.arrays import Floats, Integers
from regreport.checks.assessment import Pattern
from regreport.checks.context import CheckContext, Trial, is_curved, with_log_response
from regreport.checks.dependence.duplicates import duplicate_rows
from regreport.checks.dependence.statistics import Timeline, find_autocorrelation
from regreport.checks.dependence.time_series import (
    Seasons,
    SharedTrend,
    Step,
    changes_confirm,
    find_common_trend,
    find_seasons,
    find_step,
    find_wandering,
    keeps_unit_root,
)
from regreport.checks.regression import (
    Regression,
    autoregressive_estimate,
    cautious_estimate,
    clustered_estimate,
    group_sums,
    indicators,
    powers,
)
from regreport.checks.targets import Target
from regreport.column_roles import is_sorted
from regreport.config import config_line
from regreport.findings import Cause, Fact, Finding, Level, notice, overturning
from regreport.formula.syntax import Call, Name, spell
from regreport.model.covariance.autoregressive import fit_autoregression, lag_correlation
from regreport.model.covariance.clustered import Clustered
from regreport.model.estimate import Estimate
from regreport.model.study import Study


async def search(context: CheckContext) -> list[Pattern]:
    copies = await duplicate_rows(context)
    return [*copies, *_over_time(context), *_along_other_orders(context), *_between_groups(context)]


def _over_time(context: CheckContext) -> Iterator[Pattern]:
    """Seasons, steps and shared trends. Each is looked for with those before it allowed for."""
    structure = context.structure
    timeline, series = structure.timeline, structure.series
    if timeline is None:
        return
    if series is None:
        yield from _trend_in_panel(context, timeline)
        return
    calendar: Floats = np.zeros((series.n, 0))
    if timeline.days is not None and (seasons := find_seasons(series, timeline.days[timeline.order])):
        yield _seasonality(context, timeline, seasons)
        series, calendar = seasons.refit, indicators(seasons.codes)
    if step := find_step(series, timeline.times[timeline.order]):
        yield _structural_break(context, timeline, step)
    for target in context.targets:
        fit = context.focused(target).in_order(timeline.order)
        finding = _trend_finding(context, timeline, target, fit.adding(calendar) if calendar.size else fit)
        if finding and not (step and finding.code == "serial_correlation"):  # a step looks like wandering
            if finding.code == "curvature":
                yield Pattern(finding, ("omitted_pattern",), topic="linearity")
            else:
                yield Pattern(finding, ("omitted_pattern", "trend"))
            return


def _in_row_order(timeline: Timeline, columns: Floats) -> Floats:
    return columns[np.argsort(timeline.order)]


def _symptoms(context: CheckContext, timeline: Timeline, refit: Regression) -> tuple[Cause, ...]:
    fitted = context.structure.regression.fitted[timeline.order]
    return () if is_curved(refit, fitted) else ("omitted_pattern",)


def _seasonality(context: CheckContext, timeline: Timeline, seasons: Seasons) -> Pattern:
    trial = context.try_adding(_in_row_order(timeline, indicators(seasons.codes)))
    bears = context.predicts or seasons.share >= thresholds.LARGE_TIME_PATTERN or bool(trial and trial.moves)
    suggestion = None
    if timeline.column.kind == "date":
        suggestion = _with_term(context.study, spell(Call(seasons.by, (Name(timeline.column.name),))))
    elif timeline.part:
        suggestion = _with_term(context.study, spell(Call("C", (Name(timeline.part.name),))))
    facts: dict[str, Fact] = {"column": timeline.column.name, "share": seasons.share}
    if bears:
        cycle = "weekly" if seasons.by == "weekday" else "yearly"
        finding = notice(f"seasonality.{cycle}", "warning", suggestion, **facts)
    else:
        finding = notice("seasonality.slight", "note", suggestion, **facts)
    explains = _symptoms(context, timeline, seasons.refit)
    return Pattern(overturning(finding, bool(trial and trial.overturns)), explains)


def _structural_break(context: CheckContext, timeline: Timeline, step: Step) -> Pattern:
    structure, n = context.structure, step.refit.n
    trial = context.try_adding(_in_row_order(timeline, (np.arange(n) >= step.row).astype(float)))
    row = int(timeline.order[step.row])
    facts: dict[str, Fact] = {"size": abs(step.size) * structure.unit, "column": timeline.column.name}
    if context.study.plan.is_private_id(timeline.column.name):
        facts["when"] = f"#{structure.rows.source.row_name(row)}"
    else:
        facts["when"] = _written_time(timeline, row)
    direction = "rises" if step.size > 0 else "falls"
    if step.is_recent:
        finding = notice(f"structural_break.recent.{direction}", "warning", count=n - step.row, **facts)
    elif trial and trial.moves:
        suggestion = _with_step(context.study, timeline, row)
        finding = notice(f"structural_break.moves.{direction}", "warning", suggestion, **facts, **trial.facts)
    else:
        level: Level = "warning" if context.predicts else "note"
        finding = notice(f"structural_break.stays.{direction}", level, **facts)
    explains = _symptoms(context, timeline, step.refit)
    if _outliers_are_its_rows(context, timeline, step):
        explains += ("stray_rows",)
    return Pattern(overturning(finding, bool(trial and trial.overturns)), explains)


def _outliers_are_its_rows(context: CheckContext, timeline: Timeline, step: Step) -> bool:
    """Whether any rows that stand apart are on the step's shorter side."""
    group = context.structure.outlier_group
    if group is None:
        return step.is_recent
    shorter = min(timeline.order[: step.row], timeline.order[step.row :], key=len)
    return bool(np.isin(group.rows, shorter).mean() >= thresholds.OUTLIERS_IN_SPELL)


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


def _trend_finding(
    context: CheckContext, timeline: Timeline, target: Target, fit: Regression
) -> Finding | None:
    """`fit` is in time order."""
    times, name = timeline.times[timeline.order], timeline.column.name
    if not fit.has_focus:
        return None
    time_predictors = _time_predictors(context, timeline)
    if target.variables & time_predictors:  # the question is the trend itself
        estimate = autoregressive_estimate(fit)
        if (
            target.is_clear
            and abs(estimate.t) < thresholds.OVERWHELMING_T
            and find_wandering(fit, target.alpha)
        ):
            wandering = notice("serial_correlation.wandering", "warning", column=name)
            return _growth(context, timeline, target) or overturning(wandering)
        return None
    estimator = autoregressive_estimate if context.structure.autocorrelation else cautious_estimate
    found = None if time_predictors else find_common_trend(fit, times, estimator, target.alpha)
    if found and not changes_confirm(fit, target.alpha):
        if keeps_unit_root(fit.adding(powers(times, 1))):  # so a trend term would be no cure
            found = SharedTrend("wandering", cautious_estimate(fit.differenced()))
    else:
        found = find_wandering(fit, target.alpha)
    return _shared_trend(context, timeline, target, fit.classical, found) if found else None


def _growth(context: CheckContext, timeline: Timeline, target: Target) -> Finding | None:
    """Steady growth in percent leaves a line as a wandering series does, but its logarithm does not."""
    logged = with_log_response(context)
    if logged is None:
        return None
    plain = context.focused(target)
    share = plain.share_explained_by(plain.adding(powers(plain.fitted, 2)))
    trend = autoregressive_estimate(replace(logged.fit, focus=plain.focus).in_order(timeline.order))
    if share < thresholds.LARGE_TIME_PATTERN or abs(trend.t) < thresholds.OVERWHELMING_T:
        return None
    return notice("curvature.overall", "warning", logged.suggestion, share=share)


def _trend_in_panel(context: CheckContext, timeline: Timeline) -> Iterator[Pattern]:
    """Units that are followed over time can all drift the same way. A date of birth is no such time."""
    is_followed = context.study.sample.order is not None or isinstance(context.study.estimator, Clustered)
    if not is_followed or timeline.column.role != "unused" or _time_predictors(context, timeline):
        return
    for target in context.targets:
        fit = context.focused(target)
        found = target.is_clear and find_common_trend(fit, timeline.times, context.estimate, target.alpha)
        if found:
            finding = _shared_trend(context, timeline, target, fit.classical, found)
            yield Pattern(finding, ("panel_trend",))
            return


def _time_predictors(context: CheckContext, timeline: Timeline) -> set[str]:
    """The predictors that only tell the time."""
    return {
        column.name
        for column in context.structure.columns
        if column.role == "number" and column.kind != "label" and timeline.is_told_by(column.values)
    }


def _shared_trend(
    context: CheckContext, timeline: Timeline, target: Target, before: Estimate, found: SharedTrend
) -> Finding:
    column = timeline.column
    facts = Trial(target, before, found.otherwise).facts
    suggestion = None
    if found.kind == "wandering":
        suggestion = _in_changes(context.study)
    elif not column.labels:
        suggestion = _with_term(context.study, spell(Name(column.name)))
    level: Level = "warning" if found.kind == "possible_trend" else "serious"
    key, p_value = f"shared_trend.{found.kind}", found.otherwise.p_value
    return notice(key, level, suggestion, column=column.name, p=p_value, **facts)


def _along_other_orders(context: CheckContext) -> Iterator[Pattern]:
    if context.study.plan.frequencies:  # the copies of a row stand side by side
        return
    timeline = context.structure.timeline
    if timeline and not timeline.is_series:
        yield from _between_periods(context, timeline)
    elif timeline is None and not context.study.plan.clusters and not context.structure.clustering:
        yield from _in_file_order(context)


def _in_file_order(context: CheckContext) -> Iterator[Pattern]:
    """A file's order may mean nothing, so it never chooses the estimator. But it can cast doubt."""
    structure = context.structure
    if structure.regression.n < thresholds.FEWEST_ROWS_FOR_AR:
        return
    serial = find_autocorrelation(structure.regression)
    if (
        serial is None
        or serial.lag > 1
        or serial.correlation < thresholds.UNDECLARED_AUTOCORRELATION
        or serial.p_value >= thresholds.STRICT_P
    ):
        return
    steps = np.diff(structure.rows.y)
    if max(np.mean(steps >= 0), np.mean(steps <= 0)) > thresholds.SORTED_SHARE:  # then so are the residuals
        return
    bent = structure.regression.adding(powers(structure.regression.fitted, 3))
    if lag_correlation(bent.residuals) < thresholds.UNDECLARED_AUTOCORRELATION:
        return  # it is a bend, in a file that is sorted by the predictor
    for target, fit in _clear_targets(context):
        holds = autoregressive_estimate(fit).confirms(fit.classical, target.alpha)
        if not holds or (not is_sorted(fit.focus) and find_wandering(fit, target.alpha)):
            key = "serial_correlation.file_order"
            finding = notice(key, "warning", correlation=serial.correlation, name=target.label)
            yield Pattern(overturning(finding))
            return


def _between_periods(context: CheckContext, timeline: Timeline) -> Iterator[Pattern]:
    periods = timeline.periods
    if periods.count < thresholds.FEWEST_ROWS_FOR_AR or timeline.column.role == "category":
        return
    means = np.bincount(periods.codes, context.structure.regression.residuals) / periods.sizes
    ones = np.ones(periods.count)
    serial = find_autocorrelation(Regression.of(ones[:, None] / math.sqrt(periods.count), means, ones))
    if serial is None or serial.lag > 1 or serial.correlation < thresholds.UNDECLARED_AUTOCORRELATION:
        return
    for target, fit in _clear_targets(context):
        if not _with_lasting_shocks(fit, periods.codes).confirms(fit.classical, target.alpha):
            facts = {"column": timeline.column.name, "name": target.label}
            finding = notice("serial_correlation.periods", "warning", correlation=serial.correlation, **facts)
            yield Pattern(overturning(finding))
            return


def _clear_targets(context: CheckContext) -> Iterator[tuple[Target, Regression]]:
    """Those that are clear both as reported and in the excerpt."""
    for target in context.targets:
        fit = context.focused(target)
        if target.is_clear and fit.classical.p_value < target.alpha:
            yield target, fit


def _with_lasting_shocks(fit: Regression, periods: Integers) -> Estimate:
    """The error from what a period's rows have in common, if that carries over to the next period."""
    sizes = np.bincount(periods)
    sums, weights = group_sums(np.column_stack([fit.residuals, fit.focus]), periods).T
    means = sums / sizes
    process = fit_autoregression(means, 1 + lag_correlation(weights))
    echoes = process.echoes(weights)
    common = float(np.linalg.norm(echoes * process.shocks(means)))
    if common <= fit.classical.std_error:
        return fit.classical
    df = process.degrees_of_freedom(len(sizes) - 2, float(echoes @ echoes) / float(weights @ weights))
    return Estimate(fit.classical.value, common, df)


def _between_groups(context: CheckContext) -> Iterator[Pattern]:
    """Clustered errors widen an interval, but cannot tell if it rests on how the groups differ otherwise."""
    study, structure = context.study, context.structure
    if not isinstance(study.estimator, Clustered) or not structure.has_all_rows:
        return
    grouping = study.estimator.groupings[0]
    if any(column.name == grouping.name and column.role != "unused" for column in structure.columns):
        return
    for target in context.targets:
        if target.is_clear and (trial := _within(context, target, grouping.codes(structure.rows.source))):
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
            yield Pattern(overturning(finding))
            return


def _within(context: CheckContext, target: Target, codes: Integers) -> Trial | None:
    """Hausman's (1978) comparison of the pooled estimate with that within groups, by a clustered error of
    their difference.

    None unless the estimate within groups is clearly another, and mostly gone.
    """
    pooled = context.focused(target)
    within = replace(pooled, effects=(*pooled.effects, codes)).at(slice(None))
    if not within.has_focus or within.df < 2:
        return None
    before, after = clustered_estimate(pooled, codes), clustered_estimate(within, codes)
    if after.confirms(before, target.alpha) or after.value / before.value > thresholds.MOSTLY_GONE:
        return None
    scores = np.bincount(codes, pooled.focus * pooled.residuals - within.focus * within.residuals)
    if abs(after.value - before.value) < thresholds.HAUSMAN_T * np.linalg.norm(scores):
        return None
    return Trial(target, before, after)
