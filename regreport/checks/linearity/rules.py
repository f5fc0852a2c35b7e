"""Curvature is weighed by the share of the residuals that it explains, and by what it does to the answer."""

from collections.abc import Awaitable, Iterator
from dataclasses import dataclass, replace

import numpy as np

from regreport import thresholds
from regreport.arrays import Floats
from regreport.checks.assessment import Assessment, Checks, flagged, skipped, unassessable, unflagged
from regreport.checks.context import CheckContext, with_log_predictor
from regreport.checks.linearity import misfits
from regreport.checks.linearity.statistics import lack_of_fit, reset
from regreport.checks.regression import Regression, cautious_estimate, leave_one_out
from regreport.checks.sensitivity.time_series import serial_p_value
from regreport.engine.tasks import together
from regreport.findings import Fact, Finding, Level, notice, overturning
from regreport.model.distributions import f_tail
from regreport.model.estimate import Estimate
from regreport.model.factors import Factor
from regreport.model.study import Study
from regreport.results.checks import Check, Reason


@dataclass(frozen=True)
class _CurvatureTest:
    p_value: float
    share: float
    along: Factor | None  # None for the fitted values


async def assess(study: Study, due: Awaitable[CheckContext]) -> Assessment:
    if reason := unassessable(study, needs_predictors=True):
        return skipped(reason, {"reset": reason, "lack_of_fit": reason})
    overall, replicates = await together([reset(study), lack_of_fit(study)])
    checks: Checks = {"reset": overall, "lack_of_fit": replicates}
    context = await due
    if not context.structure.is_usable:
        return skipped("too_few_rows" if context.structure.regression.df < 2 else "perfect_fit", checks)
    tests = list(filter(None, _curvature_tests(context)))
    if bends := [test for test in tests if test.p_value < thresholds.ALARM_P]:
        # A named predictor comes first, and is the more useful finding unless it misses most of the bend.
        largest = max(bend.share for bend in bends)
        bend = next(each for each in bends if each.share >= thresholds.NAMED_BEND_SHARE * largest)
        return flagged(checks, _curvature(context, bend))
    if misfit := _straight_in_logarithms(context) or _misfit(context, replicates):
        return flagged(checks, misfit)
    if not tests:
        return skipped(overall if overall in ("saturated_model", "too_few_rows") else "leverage_one", checks)
    if swings := _swings(context, max(test.share for test in tests)):
        return flagged(checks, swings)
    is_tripped = isinstance(overall, Check) and (overall.p_value or 0) < context.inference.alpha
    likeliest = min(tests, key=lambda test: test.p_value)
    if study.fit.df_resid < thresholds.FEW_RESIDUAL_DF and likeliest.share >= thresholds.DOMINANT_SHARE:
        return unflagged(study, checks, "curvature.few_rows", share=likeliest.share, count=study.fit.n)
    facts: dict[str, Fact] = {"share": likeliest.share, "p": min(likeliest.p_value, 1)}
    is_hinted = is_tripped or likeliest.p_value < thresholds.PRECAUTION_P
    is_material = likeliest.share >= thresholds.MATERIAL_PATTERN
    shape = _bend_in_answer(context, likeliest) if is_hinted and is_material else {}
    is_in_doubt = bool(shape) or (is_tripped and likeliest.share >= thresholds.NOTABLE_BEND)
    key = "curvature.unconfirmed" if is_tripped or shape else "curvature.none"
    return unflagged(study, checks, key, is_in_doubt, limit=thresholds.ALARM_P, **facts, **shape)


def _bend_in_answer(context: CheckContext, test: _CurvatureTest) -> dict[str, Fact]:
    """Too slight or unsure for a warning, and yet the answer's own slope halves or doubles along it."""
    along = test.along or context.study.line_factor
    is_asked_about = along and any(each.variables == set(along.variables) for each in context.targets[:1])
    return misfits.bend_of(context, along, thresholds.MOSTLY_GONE, is_sure=False) if is_asked_about else {}


def _swings(context: CheckContext, share: float) -> Finding | None:
    """No test tells a curve in a series from a long swing of its noise. Neither is the same as no change."""
    timeline, groups = context.structure.timeline, context.structure.groups
    if not timeline or not context.concerns([timeline.column.name]):
        return None
    is_by_period = groups and groups.name == timeline.column.name  # whose means then differ beyond doubt
    least = thresholds.NOTABLE_BEND if is_by_period else thresholds.DOMINANT_SHARE
    if share < least or any(target.is_clear for target in context.targets):
        return None
    return notice("curvature.swings", "warning", share=share, name=timeline.column.name)


def _curvature_tests(context: CheckContext) -> Iterator[_CurvatureTest | None]:
    """The square of the most bent predictor, and RESET's terms, which miss a bend in a minor one."""
    fit, squares = context.structure.regression, context.squares
    if squares:
        along = max(squares, key=squares.__getitem__)
        yield _test_curvature(context, along, context.values_of(along), degree=2, tries=len(squares))
    if context.study.fit.ss_regression:
        yield _test_curvature(context, None, fit.fitted, degree=3, tries=1)


def _test_curvature(
    context: CheckContext, along: Factor | None, values: Floats, degree: int, tries: int
) -> _CurvatureTest | None:
    """By the least alarming errors that apply, since uneven spread and dependence both mimic a bend.

    F is the mean t² of the bend's orthonormal columns. None if a row alone decides the bend.
    """
    structure, fit = context.structure, context.structure.regression
    bent = fit
    for power in range(2, degree + 1):
        bent = bent.adding(context.power_of(values, power))
    parts = [replace(bent, focus=column) for column in bent.q[:, fit.q.shape[1] :].T]
    gained_leverage = (bent.leverage - fit.leverage) / np.maximum(1 - fit.leverage, 1e-6)
    if not parts or bent.df < 1 or gained_leverage.max() > 1 - 1e-9:
        return None
    p_values = [_joint_p_value(list(map(errors, parts))) for errors in (cautious_estimate, context.estimate)]
    if structure.timeline and structure.series:
        p_values.append(serial_p_value(structure.series, bent.in_order(structure.timeline.order)))
    p_value = tries * max(p_values)
    if p_value < thresholds.ALARM_P and _rests_on_one_row(fit, bent):
        return None
    return _CurvatureTest(p_value, fit.share_explained_by(bent), along)


def _rests_on_one_row(fit: Regression, bent: Regression) -> bool:
    """HC3 judges a far row by its own residual from the curve, which is often small by chance."""
    if bent.df < thresholds.FEW_RESIDUAL_DF:  # the other rows could confirm no bend
        return False
    pulls = (bent.leverage - fit.leverage) * leave_one_out(fit, fit.residuals) ** 2
    is_farthest = np.arange(fit.n) == pulls.argmax()
    return fit.ignoring(is_farthest).p_value_against(bent.ignoring(is_farthest)) >= thresholds.ALARM_P


def _joint_p_value(parts: list[Estimate]) -> float:
    return f_tail(float(np.mean([part.t**2 for part in parts])), len(parts), min(part.df for part in parts))


def _curvature(context: CheckContext, bend: _CurvatureTest) -> Finding:
    study = context.study
    if bend.share < thresholds.MATERIAL_PATTERN or _is_dwarfed_by_answer(context, bend):
        return notice("curvature.slight", "note", share=bend.share, **_bend_in_answer(context, bend))
    if (
        bend.share * (1 - study.fit.r_squared) < thresholds.TRIFLING_BEND
        and study.line_factor
        and not context.predicts
    ):
        return notice("curvature.trifling", "note", share=bend.share)
    along = bend.along or study.line_factor
    turns_back = misfits.turns_back(context, along, bend.share)
    is_dominant = _is_dominant(context, bend.share, turns_back)
    may_be_swing = "serial_correlation" in study.estimator.allows_for and not context.predicts
    level: Level = "serious" if is_dominant and not may_be_swing else "warning"
    if along is None:
        # Fitted values made of the groups' own levels bend where slopes differ, as clustering expects.
        groups = context.structure.groups
        is_minor = bend.share < thresholds.NOTABLE_BEND and len(study.design.coding.variables) > 1
        if (is_minor or (groups and groups.role == "category" and not is_dominant)) and not context.predicts:
            return notice("curvature.minor", "note", share=bend.share)
        if is_dominant and _lies_in_controls(context):
            level = "warning"
        finding = notice("curvature.overall", level, misfits.straightening(context, None), share=bend.share)
        return finding if finding.suggestion else misfits.with_interaction(context, finding, bend.share)

    facts: dict[str, Fact] = {"share": bend.share, "name": study.factor_label(along)}
    facts |= misfits.bend_of(context, along, 1 / thresholds.MATERIAL_WIDENING)
    suggestion = misfits.straightening(context, along)
    if context.predicts or not context.targets or context.concerns(along.variables):
        return overturning(notice("curvature.along", level, suggestion, **facts), turns_back)
    if bend.share >= thresholds.NOTABLE_BEND and context.rivals:
        return notice("curvature.along", "warning", suggestion, **facts)
    return notice("curvature.in_control", "note", suggestion, **facts)


def _is_dominant(context: CheckContext, share: float, turns_back: bool) -> bool:
    """Predictions bear least of a bend, and an average slope along a curve that keeps its direction most."""
    of_total = share * (1 - context.study.fit.r_squared)
    if context.predicts:
        return share >= thresholds.DOMINANT_SHARE and of_total >= thresholds.SERIOUS_BEND_FOR_PREDICTION
    least = thresholds.DOMINANT_SHARE if turns_back else thresholds.OVERWHELMING_BEND
    return share >= least and of_total >= thresholds.SERIOUS_BEND_OF_TOTAL


def _is_dwarfed_by_answer(context: CheckContext, bend: _CurvatureTest) -> bool:
    """A mild bend is a trifle beside a line that explains far more. Both are in residual variances.

    The fitted values of a polynomial show only part of a power that it lacks, so no bend there is mild.
    """
    if context.study.shape == "polynomial":
        return False
    own = [
        each
        for each in context.targets
        if not bend.along or each.variables.intersection(bend.along.variables)
    ]
    line = min(((each.value / each.classical_error) ** 2 for each in own), default=0)
    is_mild = bend.share < thresholds.NOTABLE_BEND and not context.predicts
    return is_mild and bend.share * context.study.fit.df_resid < thresholds.MATERIAL_PATTERN * line


def _lies_in_controls(context: CheckContext) -> bool:
    """Whether the fitted values bend as much without each result that was asked about."""
    if context.predicts or context.rivals or not context.targets:
        return False
    fit = context.structure.regression
    left = fit.bent().ss
    without = (fit.dropping(context.focused(target).focus).fitted for target in context.targets)
    return all(fit.bent(fitted).ss <= left for fitted in without)


def _straight_in_logarithms(context: CheckContext) -> Finding | None:
    """Where a few large values hold all the variance, no test finds the bend that logarithms take out."""
    line = context.study.line_factor
    remedy = line and with_log_predictor(context, line, and_response=True)
    if not remedy or not context.study.design.formula.has_intercept:
        return None
    fit, is_hidden = context.structure.regression, not all(target.is_clear for target in context.targets)
    if not is_hidden and fit.ss_of_farthest >= thresholds.DOMINANT_SHARE * fit.ss:
        return None  # one outlier is a fault of its own
    logs, weights = np.log(context.structure.rows.y), remedy.fit.root_weights**2
    total = float(weights @ (logs - np.average(logs, weights=weights)) ** 2)
    before, after = context.study.fit.r_squared, 1 - remedy.fit.ss / total
    if before > thresholds.MOSTLY_GONE * after or after - before < thresholds.NOTABLE_BEND:
        return None
    if f_tail(remedy.fit.df * after / max(1 - after, 1e-12), 1, remedy.fit.df) >= thresholds.ALARM_P:
        return None
    finding = notice("curvature.logarithms", "warning", remedy.suggestion, before=before, after=after)
    return overturning(finding, is_hidden)


def _misfit(context: CheckContext, test: Check | Reason) -> Finding | None:
    study, structure = context.study, context.structure
    # The test takes the errors to be independent and alike. Rows that tie are often those that scatter least.
    if not isinstance(test, Check) or study.estimator.allows_for or structure.clustering:
        return None
    # A few rows that tie by accident tend to be the quiet ones, and are no measure of pure error.
    if test.parts["df_left"] < max(
        thresholds.FEWEST_TIES, test.parts["df"] / thresholds.MISFIT_DF_PER_REPLICATE
    ):
        return None
    pure_error_variance = test.parts["ss_left"] / test.parts["df_left"]
    excess = 1 - pure_error_variance / study.fit.ms_residual
    p_value = test.p_value or 0.0
    if p_value >= thresholds.STRICT_P or excess < thresholds.MATERIAL_MISFIT:
        return None
    return misfits.with_interaction(
        context, notice("lack_of_fit", "warning", share=excess, p=p_value), excess
    )
