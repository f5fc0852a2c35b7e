"""The list of other analyses, the best explanation of each symptom, and the records of both."""

import math
from collections.abc import Awaitable, Iterator

import numpy as np

from regreport import conclusion, thresholds
from regreport.checks.assessment import Pattern
from regreport.checks.context import CheckContext, has_far_row, is_curved
from regreport.checks.regression import Regression
from regreport.checks.sensitivity import columns, means, over_time, rows
from regreport.checks.sensitivity.trials import Analysis, Trial, set_aside, weightiest
from regreport.contrasts.answer import Question, Questions
from regreport.findings import Cause, Finding
from regreport.results.answer import Retest


async def changed_models(due: Awaitable[CheckContext]) -> list[Analysis]:
    """Those that are fitted to the excerpt, and so take no pass."""
    context = await due
    if not context.structure.is_usable:
        return []
    found = [*rows.analyses(context), *over_time.analyses(context), *columns.analyses(context)]
    symptoms = list(_symptoms_of_others(context, found))
    return [set_aside(each) if each in symptoms else each for each in found] + list(means.analyses(context))


def _symptoms_of_others(context: CheckContext, analyses: list[Analysis]) -> Iterator[Analysis]:
    """Forward selection by Schwarz's (1978) criterion: one is a symptom if better ones explain most of it.

    An unused column may be a result of the response, so it comes last however well it fits, along with
    groups that nobody declared.
    """

    def comes_last(analysis: Analysis) -> bool:
        return _is_of_column(analysis) or (
            analysis.scenario == "within_groups" and not context.study.plan.clusters
        )

    fit = context.structure.regression
    rivals = [
        (each, each.change, each.change.apply(fit)) for each in analyses if each.finding and each.change
    ]
    rivals.sort(key=lambda rival: (comes_last(rival[0]), round(_schwarz(rival[2]), 6)))
    best, is_settled = fit, any(each.finding and not each.change for each in analyses)
    for analysis, change, alone in rivals:
        beside = change.apply(best)
        is_explained = best.ss - beside.ss < thresholds.MOSTLY_GONE * (fit.ss - alone.ss)
        if is_explained or (is_settled and _is_of_column(analysis)):
            yield analysis
        elif analysis.finding and analysis.finding.level != "note":
            best = beside
            is_settled |= analysis.finding.overturns


def _is_of_column(analysis: Analysis) -> bool:
    return analysis.scenario in columns.UNUSED


def _asks_another_question(analysis: Analysis) -> bool:
    """The data cannot tell which is meant, so it leaves the status alone."""
    return _is_of_column(analysis) or analysis.scenario == means.SCENARIO


def _schwarz(fit: Regression) -> float:
    """n·ln SSE + k·ln n, in which a row that is left out costs as much as a coefficient."""
    return fit.n * math.log(max(fit.ss, 1e-300)) + (fit.n - fit.df) * math.log(fit.n)


async def patterns_of(due: Awaitable[CheckContext], analyses: Awaitable[list[Analysis]]) -> list[Pattern]:
    """Their findings, each with the symptoms in the residuals that its change cures."""
    context = await due
    found = [_pattern(context, each, each.finding) for each in await analyses if each.finding]
    return found + [Pattern(finding) for finding in columns.limits(context)]


def _pattern(context: CheckContext, analysis: Analysis, finding: Finding) -> Pattern:
    fit, change = context.structure.regression, analysis.change
    if _asks_another_question(analysis):
        return Pattern(finding)
    if change is None or finding.code == "shared_trend":
        return Pattern(finding, ("omitted_pattern", "trend"), topic=analysis.topic)
    if change.left_out is not None:
        marked = context.structure.rows.source.take(np.flatnonzero(change.left_out))
        return Pattern(finding, ("omitted_pattern", "stray_rows"), marked, analysis.topic)
    refit = change.apply(fit)
    cured: list[Cause] = []
    if not is_curved(refit, fit.fitted):
        cured.append("omitted_pattern")
    if has_far_row(fit) and not has_far_row(refit):
        cured.append("stray_rows")
    return Pattern(finding, tuple(cured), topic=analysis.topic)


async def retests(due: Awaitable[Questions], analyses: Awaitable[list[Analysis]]) -> list[list[Retest]]:
    """For each question that was asked."""
    questions, every = await due, await analyses
    return [retests_of(question, every) for question in questions.asked]


def retests_of(question: Question, analyses: list[Analysis]) -> list[Retest]:
    tried = {trial: each for each in analyses for trial in each.trials if trial.target.question is question}
    counted = [trial for trial in tried if trial.counts and tried[trial].scenario != means.SCENARIO]
    reported = [trial for trial in counted if tried[trial].finding and (trial.overturns or trial.halves)]
    farthest = weightiest(reported or [trial for trial in counted if not _is_of_column(tried[trial])])
    return [_retest(analysis, trial, trial is farthest) for trial, analysis in tried.items()]


def _retest(analysis: Analysis, trial: Trial, differs_most: bool) -> Retest:
    target = trial.target
    after = target.comparison.restated(trial.after, trial.inflation)
    return Retest(
        scenario=analysis.scenario,
        rows_left_out=analysis.rows_left_out,
        estimate=after.estimate,
        ci_low=after.ci_low,
        ci_high=after.ci_high,
        p_value=after.p_value,
        per_step=after.per_step,
        modelled=after.modelled,
        flips=conclusion.flips(target.estimate, trial.after, target.alpha),
        overturns=trial.overturns and not _asks_another_question(analysis),
        column=analysis.column,
        counts=trial.counts,
        finding=analysis.finding.code if analysis.finding and trial.counts else None,
        differs_most=differs_most,
        halves=trial.halves,
    )
