"""Curvature is weighed by the share of the residuals that it explains, and by what it does to the answer."""

import math
from collections.abc import Awaitable, Callable, Iterator
from dataclasses import dataclass
from functools import partial

import numpy as np

from regreport import thresholds
from regreport.arrays import Floats
from regreport.checks.assessment import Assessment, Checks, flagged, skipped, unassessable, unflagged
from regreport.checks.context import (
    CheckContext,
    Remedy,
    is_curved,
    lone_predictors,
    with_log_predictor,
    with_log_response,
    with_power,
)
from regreport.checks.linearity.statistics import AddedTerms, lack_of_fit, measure_candidates
from regreport.checks.regression import powers
from regreport.engine.tasks import start, together
from regreport.findings import Finding, Level, notice, overturning
from regreport.formula.algebra import multiplicands
from regreport.formula.evaluate import numbers
from regreport.formula.syntax import Name, Node
from regreport.model.covariance.independent import HC3
from regreport.model.covariance.newey_west import NeweyWest, default_lags
from regreport.model.factors import Category, Factor, Spline
from regreport.model.fit import Column, FittedBatch
from regreport.model.study import Study
from regreport.results.checks import Check, Reason


@dataclass(frozen=True)
class _CurvatureTest:
    p_value: float
    share: float
    along: Factor | None = None


async def assess(study: Study, due: Awaitable[CheckContext]) -> Assessment:
    if reason := unassessable(study, needs_predictors=True):
        return skipped(reason, {"reset": reason, "lack_of_fit": reason})
    replicates = start(lack_of_fit(study))
    reset, tests = await _look_for_curvature(study, due)
    checks: Checks = {"reset": reset, "lack_of_fit": await replicates}
    context = await due

    if bends := [test for test in tests if test.p_value < thresholds.ALARM_P]:
        # A named predictor comes first, and is the more useful finding unless it misses most of the bend.
        largest = max(bend.share for bend in bends)
        return flagged(
            checks,
            _curvature(
                context, next(bend for bend in bends if bend.share >= thresholds.NAMED_BEND_SHARE * largest)
            ),
        )
    if misfit := _misfit(context, checks["lack_of_fit"]):
        return flagged(checks, misfit)
    if not tests:
        return skipped("leverage_one" if isinstance(reset, Check) else reset, checks)
    is_tripped = isinstance(reset, Check) and (reset.p_value or 0) < context.inference.alpha
    likeliest = min(tests, key=lambda test: test.p_value)
    key = "curvature.unconfirmed" if is_tripped else "curvature.none"
    return unflagged(
        study, checks, key, share=likeliest.share, p=min(likeliest.p_value, 1), limit=thresholds.ALARM_P
    )


async def _look_for_curvature(
    study: Study, due: Awaitable[CheckContext]
) -> tuple[Check | Reason, list[_CurvatureTest]]:
    """Ramsey's RESET, which misses a bend in a minor predictor, and so the square of the most bent one."""
    lone = lone_predictors(study)[: thresholds.MOST_SQUARES_TRIED]
    squares = [_power(study, partial(_values, factor.node), 2) for factor in lone]
    fitted = _fitted if study.fit.ss_regression else _zeros
    reset_terms = [_power(study, fitted, 2), _power(study, fitted, 3)]
    candidates = await measure_candidates(study.fit, squares + reset_terms)

    trials = []
    if lone:
        best = int(candidates.gains()[: len(lone)].argmax())
        trials.append(
            start(_test_curvature(study, due, candidates.bend([best]), lone[best], tried=len(lone)))
        )
    overall = start(candidates.bend([len(lone), len(lone) + 1]))
    trials.append(start(_test_curvature(study, due, overall, None, tried=1)))
    reset = await _reset(await overall)
    return reset, [found for found in await together(trials) if found]


def _values(node: Node, batch: FittedBatch) -> Floats:
    return numbers(node, batch.source.frame)


def _fitted(batch: FittedBatch) -> Floats:
    return batch.fitted


def _zeros(batch: FittedBatch) -> Floats:
    return np.zeros(len(batch))


def _power(study: Study, values_of: Callable[[FittedBatch], Floats], power: int) -> Column:
    """Centred and scaled by the excerpt, which changes the rounding but not the test."""
    values = values_of(study.excerpt)
    centre = float(values.mean()) if study.design.formula.has_intercept else 0.0
    scale = float(np.abs(values - centre).max()) or 1.0

    def raised(batch: FittedBatch) -> Floats:
        z = (values_of(batch) - centre) / scale
        return z * z if power == 2 else z * z * z

    return raised


async def _reset(bend: AddedTerms) -> Check | Reason:
    """Ramsey's (1969) RESET: the F test of adding ŷ² and ŷ³. Equals lmtest::resettest."""
    if not bend.k:
        return "saturated_model"
    if bend.df_resid < 1:
        return "too_few_rows"
    return await bend.classical_test() or "exact_bend"


async def _test_curvature(
    study: Study,
    due: Awaitable[CheckContext],
    due_bend: Awaitable[AddedTerms],
    along: Factor | None,
    tried: int,
) -> _CurvatureTest | None:
    """By the least alarming estimator that applies: uneven spread and dependence both mimic a bend."""
    bend = await due_bend
    if not bend.k or bend.df_resid < 1:
        return None
    tests = [bend.robust_p_value(HC3)]
    if study.estimator.allows_for - HC3.allows_for:
        tests.append(bend.robust_p_value(study.estimator))
    elif study.sample.has_strict_order:
        tests.append(bend.robust_p_value(NeweyWest("HAC", default_lags(bend.n))))
    if study.sample.has_strict_order:
        tests.append(bend.autoregressive_p_value())
    independent, *dependent = await together(tests)
    if math.isnan(independent):
        return None
    usable = [p_value for p_value in dependent if not math.isnan(p_value)]  # too few clusters hide no bend
    p_value = max([independent, *usable]) * tried
    if p_value < thresholds.ALARM_P and _is_made_by_far_row(await due, along):
        return None
    return _CurvatureTest(p_value, bend.share, along)


def _is_made_by_far_row(context: CheckContext, along: Factor | None) -> bool:
    """HC3 then rests on that row's one residual, which is too small by chance about one time in eight."""
    structure = context.structure
    if not structure.is_usable or structure.regression.n < thresholds.FEW_ROWS:
        return False
    fit = structure.regression
    values = fit.fitted if along is None else _values(along.node, structure.rows)
    gained_leverage = fit.adding(powers(values, 3)).leverage - fit.leverage
    share_of_rest = gained_leverage / np.maximum(1 - fit.leverage, 1e-6)
    if share_of_rest.max() < thresholds.FAR_ROW_SHARE:
        return False
    others = np.delete(np.arange(fit.n), share_of_rest.argmax())
    return not is_curved(fit.at(others), values[others])


def _curvature(context: CheckContext, bend: _CurvatureTest) -> Finding:
    study = context.study
    if bend.share < thresholds.MATERIAL_PATTERN:
        return notice("curvature.slight", "note", share=bend.share)
    least_of_total = (
        thresholds.SERIOUS_BEND_FOR_PREDICTION if context.predicts else thresholds.SERIOUS_BEND_OF_TOTAL
    )
    is_dominant = (
        bend.share >= thresholds.DOMINANT_SHARE and bend.share * (1 - study.fit.r_squared) >= least_of_total
    )
    level: Level = "serious" if is_dominant else "warning"
    if bend.along is None:
        if (
            len(study.design.coding.variables) > 1
            and bend.share < thresholds.NOTABLE_BEND
            and not context.predicts
        ):
            return notice("curvature.minor", "note", share=bend.share)
        finding = notice("curvature.overall", level, _suggestion(context, None), share=bend.share)
        return overturning(finding, _turns_back(context, study.line_factor, bend.share))

    name, suggestion = study.factor_label(bend.along), _suggestion(context, bend.along)
    if context.predicts or not context.targets or context.concerns(bend.along.variables):
        finding = notice("curvature.along", level, suggestion, share=bend.share, name=name)
        return overturning(finding, _turns_back(context, bend.along, bend.share))
    if is_dominant and context.rivals:
        return notice("curvature.along", "warning", suggestion, share=bend.share, name=name)
    return notice("curvature.in_control", "note", suggestion, share=bend.share, name=name)


def _turns_back(context: CheckContext, along: Factor | None, share: float) -> bool:
    """Whether a curve in the answer's own predictor rises for many rows and falls for many others."""
    study, structure = context.study, context.structure
    if not (
        along
        and share >= thresholds.NOTABLE_BEND
        and structure.is_usable
        and context.concerns(along.variables)
    ):
        return False
    position = next((own[0] for term, own in study.terms.items() if term.factors == (along,)), None)
    if position is None:
        return False
    others = structure.regression.dropping(structure.coefficient_weights(position))
    columns = powers(_values(along.node, structure.rows), 3)
    _, linear, square, cube = others.coefficients_of(columns)
    slopes = linear + 2 * square * columns[:, 1] + 3 * cube * columns[:, 2]
    return bool(min(np.mean(slopes > 0), np.mean(slopes < 0)) >= thresholds.TURNED_SHARE)


def _suggestion(context: CheckContext, along: Factor | None) -> str | None:
    """The first of the usual remedies that leaves no bend."""
    structure, coding = context.structure, context.study.design.coding
    if not structure.is_usable:
        return None
    predictor = along
    if predictor is None and len(coding.variables) == 1:
        predictor = coding.factors[0]
    values = []
    if predictor and not isinstance(predictor, Category):
        values.append(_values(predictor.node, structure.rows))
    for remedy in filter(None, _remedies(context, along)):
        fit = remedy.fit
        is_exact = fit.ss <= thresholds.NEGLIGIBLE_BEND * float(fit.y.var()) * fit.n
        if fit.df > 0 and (is_exact or not any(is_curved(fit, line) for line in (fit.fitted, *values))):
            return remedy.suggestion
    return None


def _remedies(context: CheckContext, along: Factor | None) -> Iterator[Remedy | None]:
    study = context.study
    along = None if isinstance(along, Spline) else along or study.line_factor
    if study.shape == "polynomial":
        factors = [multiplicands(factor) for factor in study.design.formula.factors]
        base = next(iter(factors[0]))
        lacking = set(range(2, len(factors) + 3)) - {each[base] for each in factors}
        if isinstance(base, Name):
            yield with_power(context, base, base, min(lacking))
    elif along:
        yield with_power(context, along.written, along.node, 2)
        yield with_log_predictor(context, along)
    yield with_log_response(context)
    if along:
        yield with_log_predictor(context, along, and_response=True)


def _misfit(context: CheckContext, test: Check | Reason) -> Finding | None:
    study, structure = context.study, context.structure
    # The test takes the errors to be independent and alike. Rows that tie are often those that scatter least.
    is_invalid = study.estimator.allows_for or (structure.is_usable and structure.clustering)
    if not isinstance(test, Check) or is_invalid:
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
    return notice("lack_of_fit", "warning", share=excess, p=p_value)
