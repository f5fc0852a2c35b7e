"""The other analyses that rest on what the checks found, and the finding if any changes a conclusion."""

from collections.abc import Awaitable, Iterator
from dataclasses import dataclass, replace

import numpy as np

from regreport import thresholds
from regreport.arrays import Floats
from regreport.checks.auto import Choice
from regreport.checks.context import CheckContext
from regreport.checks.regression import effective_df
from regreport.checks.structure import DetectedStructure
from regreport.checks.targets import Target
from regreport.compensated import Pair
from regreport.config import config_line
from regreport.contrasts.sensitivity import OtherAnalyses, OtherAnalysis
from regreport.findings import Fact, Finding, RowNames, notice
from regreport.model.covariance.estimator import Covariance, Undefined
from regreport.model.estimate import Estimate
from regreport.model.study import Study
from regreport.results.checks import EFFECTIVE_ROWS, ROBUST_FIT, WITHOUT_ROWS, SkippedScenario


async def analyses_from_checks(
    study: Study, due: Awaitable[CheckContext], chosen: Awaitable[Choice]
) -> OtherAnalyses:
    """Those that the findings in the data call for, besides the usual ones."""
    choice = await chosen
    if study.fit.is_perfect or not study.fit.df_model:
        return []
    found = [await _under_auto(study, choice)]
    context = await due
    found += [_classical_if_wider(context, choice), _by_effective_rows(context, choice), _robust_fit(context)]
    return [each for each in found if each]


async def _under_auto(study: Study, choice: Choice) -> OtherAnalysis | SkippedScenario | None:
    """A declared estimator is never replaced, but its answer must survive the one that the data calls for."""
    estimator = choice.estimator
    if estimator.name == study.estimator.name or not estimator.allows_for:
        return None
    if estimator.allows_for < study.estimator.allows_for:
        return None
    try:
        inference = await study.inference_under(estimator)
        return OtherAnalysis(inference.name, inference)
    except Undefined as undefined:
        return SkippedScenario(estimator.name, undefined.reason)


def _classical_if_wider(context: CheckContext, choice: Choice) -> OtherAnalysis | None:
    """HC3 that was taken for want of rows, not for uneven spread, can come out narrow by chance."""
    if choice.reason != "few_rows_decide" or context.study.estimator is not choice.estimator:
        return None
    is_wider = all(target.classical_error > target.std_error for target in context.targets)
    return OtherAnalysis("classical", context.study.classical, counts=is_wider)


@dataclass(frozen=True, eq=False, kw_only=True)
class _KishCovariance(Covariance):
    """With degrees of freedom from Kish's count of the rows that carry each estimate: see `effective_df`."""

    structure: DetectedStructure

    def degrees_of_freedom(self, directions: Floats) -> Floats:
        return effective_df(self.structure.weights_of(directions.T), self.df)


def _by_effective_rows(context: CheckContext, choice: Choice) -> OtherAnalysis | None:
    """HC3 is itself uncertain where a few rows carry an estimate, and n − k degrees of freedom hide that."""
    own, structure = context.inference, context.structure
    if choice.reason not in ("uneven_spread", "few_rows_decide") or own.estimator is not choice.estimator:
        return None
    if not context.targets or not structure.has_all_rows:
        return None
    covariance = _KishCovariance(own.covariance.middle, own.covariance.df, structure=structure)
    df = covariance.degrees_of_freedom(np.array([target.direction for target in context.targets]))
    if df.min() >= min(thresholds.FEW_ROWS, thresholds.MATERIAL_DF_LOSS * own.covariance.df):
        return None
    return OtherAnalysis(EFFECTIVE_ROWS, replace(own, covariance=covariance))


def _robust_fit(context: CheckContext) -> OtherAnalysis | SkippedScenario:
    """Skewed but sound data moves it too, so it overturns a conclusion only through a group of outliers."""
    study, structure = context.study, context.structure
    if not structure.has_all_rows:
        return SkippedScenario(ROBUST_FIT, "too_many_rows")
    robust, regression = structure.robust, structure.regression
    if robust is None:
        return SkippedScenario(ROBUST_FIT, structure.obstacle_to_robust_fit or "coarse_response")
    fit, own = study.fit, context.inference
    in_basis = regression.q.T @ (regression.residuals - robust.residuals)
    shift = fit.basis.transform.high @ in_basis * fit.sigma
    refit = replace(fit, estimates=fit.estimates + Pair.of(shift))
    has_group = structure.outlier_group is not None
    if has_group:  # HC3 was widened by the outliers, which this fit sets aside
        covariance = Covariance(np.eye(fit.k) * fit.ms_residual * robust.variance_factor(), fit.df_resid)
    else:  # where rows are dependent or unevenly spread, its errors widen as those of least squares do
        covariance = replace(own.covariance, middle=own.covariance.middle * robust.variance_factor())

    return OtherAnalysis(ROBUST_FIT, replace(own, fit=refit, covariance=covariance), counts=has_group)


def fragile_conclusions(context: CheckContext, analyses: OtherAnalyses) -> Iterator[Finding]:
    """For the targets alone, since the table names any other coefficient. Outliers have their finding."""
    for analysis in analyses:
        if not isinstance(analysis, OtherAnalysis) or analysis.name == ROBUST_FIT:
            continue
        for target in context.targets:
            (before,) = Estimate.each_of(context.inference.combinations(target.weights))
            (after,) = Estimate.each_of(analysis.inference.combinations(target.weights))
            if analysis.overturns(before, after, target.alpha):
                yield _finding(analysis, target, before, after)
                break


def _finding(analysis: OtherAnalysis, target: Target, before: Estimate, after: Estimate) -> Finding:
    facts: dict[str, Fact] = {
        "name": target.label,
        "before": target.value,
        "after": after.value,
        "p_before": before.p_value,
        "p_after": after.p_value,
    }
    if analysis.name == WITHOUT_ROWS:
        rows = RowNames(tuple(analysis.rows_left_out))
        return notice("fragile_conclusion.rows", "warning", count=len(rows.names), rows=rows, **facts)
    if analysis.name in (EFFECTIVE_ROWS, "classical"):
        return notice("fragile_conclusion.effective_rows", "warning", **facts)
    suggestion = config_line("covariance", "auto")
    return notice("fragile_conclusion.errors", "warning", suggestion, estimator=analysis.name, **facts)
