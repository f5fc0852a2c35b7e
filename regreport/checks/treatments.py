"""The treatments of the sensitivity table that rest on what the checks found."""

from collections.abc import Awaitable
from dataclasses import dataclass, replace

import numpy as np

from regreport.answer.sensitivity import Treatment, Treatments
from regreport.arrays import Booleans, Floats
from regreport.checks.auto import Choice
from regreport.checks.errors import effective_df
from regreport.checks.evidence import Evidence
from regreport.checks.inquiry import Inquiry
from regreport.checks.outlier_groups import MATERIAL_SHIFT
from regreport.compensated import Pair
from regreport.model.covariance.estimator import Covariance, Undefined
from regreport.model.inference import Estimates
from regreport.results.checks import EFFECTIVE_ROWS, ROBUST_FIT, SkippedScenario

FEW_EFFECTIVE_ROWS = 30


async def further_treatments(inquiry: Inquiry, chosen: Awaitable[Choice]) -> Treatments:
    study, choice = inquiry.study, await chosen
    if study.fit.is_perfect or not study.fit.df_model:
        return []
    found = [await _under_auto(inquiry, choice)]
    await inquiry.due_stakes
    found += [_classical_if_wider(inquiry, choice), _by_effective_rows(inquiry, choice), _robust_fit(inquiry)]
    return [each for each in found if each]


def _any_flip(before: Estimates, after: Estimates) -> Booleans:
    return np.ones(len(before.values), dtype=bool)


def _is_wider(before: Estimates, after: Estimates) -> Booleans:
    return after.std_errors > before.std_errors


async def _under_auto(inquiry: Inquiry, choice: Choice) -> Treatment | SkippedScenario | None:
    """A declared estimator is never replaced, but its answer must survive the one that the data calls for."""
    study, estimator = inquiry.study, choice.estimator
    if estimator.name == study.estimator.name or not estimator.allows_for:
        return None
    if estimator.allows_for < study.estimator.allows_for:
        return None
    try:
        return Treatment(estimator.name, await study.inference_under(estimator), margin=_any_flip)
    except Undefined as undefined:
        return SkippedScenario(estimator.name, undefined.reason)


def _classical_if_wider(inquiry: Inquiry, choice: Choice) -> Treatment | None:
    """HC3 that was taken for want of rows, not for uneven spread, can come out narrow by chance."""
    if choice.reason != "few_rows_decide" or inquiry.study.estimator is not choice.estimator:
        return None
    return Treatment("classical", inquiry.study.classical, margin=_is_wider)


@dataclass(frozen=True, eq=False, kw_only=True)
class _KishCovariance(Covariance):
    """With degrees of freedom from Kish's count of the rows that carry each estimate."""

    evidence: Evidence

    def degrees_of_freedom(self, directions: Floats) -> Floats:
        return effective_df(self.evidence.weights_of(directions.T), self.df)


def _by_effective_rows(inquiry: Inquiry, choice: Choice) -> Treatment | None:
    """HC3 is itself uncertain where a few rows carry an estimate, and n − k degrees of freedom hide that."""
    own, evidence = inquiry.study.inference, inquiry.evidence
    if choice.reason not in ("uneven_spread", "few_rows_decide") or own.estimator is not choice.estimator:
        return None
    if not inquiry.stakes or not evidence.has_all_rows:
        return None
    covariance = _KishCovariance(own.covariance.middle, own.covariance.df, evidence=evidence)
    df = covariance.degrees_of_freedom(np.array([stake.direction for stake in inquiry.stakes]))
    if df.min() >= min(FEW_EFFECTIVE_ROWS, own.covariance.df / 2):
        return None
    return Treatment(EFFECTIVE_ROWS, replace(own, covariance=covariance), margin=_any_flip)


def _robust_fit(inquiry: Inquiry) -> Treatment | SkippedScenario:
    """Skewed but sound data moves it too, so it overturns a conclusion only through a group of outliers."""
    study, evidence = inquiry.study, inquiry.evidence
    if not evidence.has_all_rows:
        return SkippedScenario(ROBUST_FIT, "too_many_rows")
    robust, regression = evidence.robust, evidence.regression
    if robust is None:
        return SkippedScenario(ROBUST_FIT, evidence.obstacle_to_robust_fit or "coarse_response")
    fit, own = study.fit, study.inference
    in_basis = regression.q.T @ (regression.residuals - robust.residuals)
    shift = fit.basis.transform.high @ in_basis * fit.sigma
    refit = replace(fit, estimates=fit.estimates + Pair.of(shift))
    has_group = evidence.outlier_group is not None
    if has_group:  # HC3 was widened by the outliers, which this fit sets aside
        covariance = Covariance(np.eye(fit.k) * fit.ms_residual * robust.variance_factor(), fit.df_resid)
    else:  # where rows are dependent or unevenly spread, its errors widen as those of least squares do
        covariance = replace(own.covariance, middle=own.covariance.middle * robust.variance_factor())

    def margin(before: Estimates, after: Estimates) -> Booleans:
        classical_errors = fit.sigma * np.sqrt(before.leverage)
        return has_group & (np.abs(after.values - before.values) > MATERIAL_SHIFT * classical_errors)

    return Treatment(ROBUST_FIT, replace(own, fit=refit, covariance=covariance), margin=margin)
