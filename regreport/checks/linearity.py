"""Does the data bend away from the model?"""

import math
from collections import Counter
from collections.abc import Awaitable, Callable, Iterator
from dataclasses import dataclass
from functools import partial

import numpy as np

from regreport.arrays import Floats
from regreport.checks.assessment import ALARM_P, Assessment, Checks, flagged, skipped, unassessable, unflagged
from regreport.checks.bends import Bend, measure_candidates
from regreport.checks.inquiry import Inquiry, is_bent
from regreport.checks.lack_of_fit import lack_of_fit
from regreport.checks.regression import powers
from regreport.checks.remedies import Remedy, with_log_predictor, with_log_response, with_power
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

MATERIAL_SHARE = 0.05  # of the residual sum of squares
DOMINANT_SHARE = 0.5
NOTABLE_SHARE = 0.15  # from which a bend that no one predictor accounts for is taken to concern them all
_NEGLIGIBLE_SHARE = 1e-5  # of the total sum of squares
_TURNED_SHARE = 0.25  # of the rows
_MAX_SQUARES_TRIED = 50
_FEWEST_ROWS_BESIDE_FAR_ONE = 30  # with fewer, any row at an end decides a curve
_FAR_SHARE = 0.95  # of the leverage that a row had left to gain


@dataclass(frozen=True)
class _BendTest:
    p_value: float
    share: float
    along: Factor | None = None


async def assess(inquiry: Inquiry) -> Assessment:
    study = inquiry.study
    if reason := unassessable(study, needs_predictors=True):
        return skipped(reason, {"reset": reason, "lack_of_fit": reason})
    replicates = start(lack_of_fit(study))
    reset, tests = await _look_for_bends(inquiry)
    checks: Checks = {"reset": reset, "lack_of_fit": await replicates}
    await inquiry.due_stakes

    if bends := [test for test in tests if test.p_value < ALARM_P]:
        # A named predictor comes first, and is the more useful finding unless it misses most of the bend.
        largest = max(bend.share for bend in bends)
        return flagged(checks, _curvature(inquiry, next(bend for bend in bends if bend.share >= largest / 2)))
    if misfit := _misfit(inquiry, checks["lack_of_fit"]):
        return flagged(checks, misfit)
    if not tests:
        return skipped("leverage_one" if isinstance(reset, Check) else reset, checks)
    is_tripped = isinstance(reset, Check) and (reset.p_value or 0) < study.inference.alpha
    likeliest = min(tests, key=lambda test: test.p_value)
    key = "curvature.unconfirmed" if is_tripped else "curvature.none"
    return unflagged(study, checks, key, share=likeliest.share, p=min(likeliest.p_value, 1), limit=ALARM_P)


async def _look_for_bends(inquiry: Inquiry) -> tuple[Check | Reason, list[_BendTest]]:
    """Ramsey's RESET, which misses a bend in a minor predictor, and so the square of the most bent one."""
    study = inquiry.study
    lone = _lone_predictors(study)
    squares = [_power(study, partial(_values, factor.node), 2) for factor in lone]
    fitted = _fitted if study.fit.ss_regression else _zeros
    reset_terms = [_power(study, fitted, 2), _power(study, fitted, 3)]
    candidates = await measure_candidates(study.fit, squares + reset_terms)

    trials = []
    if lone:
        best = int(candidates.gains()[: len(lone)].argmax())
        trials.append(start(_test_bend(inquiry, candidates.bend([best]), lone[best], tried=len(lone))))
    overall = start(candidates.bend([len(lone), len(lone) + 1]))
    trials.append(start(_test_bend(inquiry, overall, None, tried=1)))
    reset = await _reset(await overall)
    return reset, [found for found in await together(trials) if found]


def _lone_predictors(study: Study) -> list[Factor]:
    """The numeric ones that share no variable with another."""
    factors = study.design.coding.factors
    uses = Counter(name for factor in factors for name in factor.variables)
    numeric = (factor for factor in factors if not isinstance(factor, Category))
    lone = [factor for factor in numeric if all(uses[name] == 1 for name in factor.variables)]
    return lone[:_MAX_SQUARES_TRIED]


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


async def _reset(bend: Bend) -> Check | Reason:
    if not bend.k:
        return "saturated_model"
    if bend.df_resid < 1:
        return "too_few_rows"
    return await bend.classical_test() or "exact_bend"


async def _test_bend(
    inquiry: Inquiry, due: Awaitable[Bend], along: Factor | None, tried: int
) -> _BendTest | None:
    """By the least alarming estimator that applies: uneven spread and dependence both mimic a bend."""
    bend, study = await due, inquiry.study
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
    if p_value < ALARM_P and _is_made_by_far_row(inquiry, along):
        return None
    return _BendTest(p_value, bend.share, along)


def _is_made_by_far_row(inquiry: Inquiry, along: Factor | None) -> bool:
    """HC3 then rests on that row's one residual, which is too small by chance about one time in eight."""
    evidence = inquiry.evidence
    if not evidence.is_usable or evidence.regression.n < _FEWEST_ROWS_BESIDE_FAR_ONE:
        return False
    fit = evidence.regression
    values = fit.fitted if along is None else _values(along.node, evidence.rows)
    gained_leverage = fit.adding(powers(values, 3)).leverage - fit.leverage
    share_of_rest = gained_leverage / np.maximum(1 - fit.leverage, 1e-6)
    if share_of_rest.max() < _FAR_SHARE:
        return False
    others = np.delete(np.arange(fit.n), share_of_rest.argmax())
    return not is_bent(fit.at(others), values[others])


def _curvature(inquiry: Inquiry, bend: _BendTest) -> Finding:
    study = inquiry.study
    if bend.share < MATERIAL_SHARE:
        return notice("curvature.slight", "note", share=bend.share)
    least_of_total = 0.01 if inquiry.predicts else 0.03  # an average slope bears more than a prediction does
    is_dominant = bend.share >= DOMINANT_SHARE and bend.share * (1 - study.fit.r_squared) >= least_of_total
    level: Level = "serious" if is_dominant else "warning"
    if bend.along is None:
        if len(study.design.coding.variables) > 1 and bend.share < NOTABLE_SHARE and not inquiry.predicts:
            return notice("curvature.minor", "note", share=bend.share)
        finding = notice("curvature.overall", level, _suggestion(inquiry, None), share=bend.share)
        return overturning(finding, _turns_back(inquiry, study.line_factor, bend.share))

    name, suggestion = study.factor_label(bend.along), _suggestion(inquiry, bend.along)
    if inquiry.predicts or not inquiry.stakes or inquiry.concerns(bend.along.variables):
        finding = notice("curvature.along", level, suggestion, share=bend.share, name=name)
        return overturning(finding, _turns_back(inquiry, bend.along, bend.share))
    trial = None
    if inquiry.evidence.is_usable:
        trial = inquiry.try_adding(powers(_values(bend.along.node, inquiry.evidence.rows), 2))
    moves_answer = trial is not None and (trial.moves or trial.flips)
    if moves_answer or (is_dominant and inquiry.rivals):
        finding = notice("curvature.along", "warning", suggestion, share=bend.share, name=name)
        return overturning(finding, bool(trial and trial.overturns))
    return notice("curvature.in_control", "note", suggestion, share=bend.share, name=name)


def _turns_back(inquiry: Inquiry, along: Factor | None, share: float) -> bool:
    """Whether a curve in the answer's own predictor rises for many rows and falls for many others."""
    study, evidence = inquiry.study, inquiry.evidence
    if not (along and share >= NOTABLE_SHARE and evidence.is_usable and inquiry.concerns(along.variables)):
        return False
    position = next((own[0] for term, own in study.terms.items() if term.factors == (along,)), None)
    if position is None:
        return False
    others = evidence.regression.dropping(evidence.coefficient_weights(position))
    columns = powers(_values(along.node, evidence.rows), 3)
    _, linear, square, cube = others.coefficients_of(columns)
    slopes = linear + 2 * square * columns[:, 1] + 3 * cube * columns[:, 2]
    return bool(min(np.mean(slopes > 0), np.mean(slopes < 0)) >= _TURNED_SHARE)


def _suggestion(inquiry: Inquiry, along: Factor | None) -> str | None:
    """The first of the usual remedies that leaves no bend."""
    evidence, coding = inquiry.evidence, inquiry.study.design.coding
    if not evidence.is_usable:
        return None
    predictor = along
    if predictor is None and len(coding.variables) == 1:
        predictor = coding.factors[0]
    values = []
    if predictor and not isinstance(predictor, Category):
        values.append(_values(predictor.node, evidence.rows))
    for remedy in filter(None, _remedies(inquiry, along)):
        fit = remedy.fit
        is_exact = fit.ss <= _NEGLIGIBLE_SHARE * float(fit.y.var()) * fit.n
        if fit.df > 0 and (is_exact or not any(is_bent(fit, line) for line in (fit.fitted, *values))):
            return remedy.suggestion
    return None


def _remedies(inquiry: Inquiry, along: Factor | None) -> Iterator[Remedy | None]:
    study = inquiry.study
    along = None if isinstance(along, Spline) else along or study.line_factor
    if study.shape == "polynomial":
        factors = [multiplicands(factor) for factor in study.design.formula.factors]
        base = next(iter(factors[0]))
        lacking = set(range(2, len(factors) + 3)) - {each[base] for each in factors}
        if isinstance(base, Name):
            yield with_power(inquiry, base, base, min(lacking))
    elif along:
        yield with_power(inquiry, along.written, along.node, 2)
        yield with_log_predictor(inquiry, along)
    yield with_log_response(inquiry)
    if along:
        yield with_log_predictor(inquiry, along, and_response=True)


def _misfit(inquiry: Inquiry, test: Check | Reason) -> Finding | None:
    study, evidence = inquiry.study, inquiry.evidence
    are_grouped = "groups" in study.estimator.allows_for or (evidence.is_usable and evidence.clustering)
    if not isinstance(test, Check) or are_grouped:
        return None
    # A few rows that tie by accident tend to be the quiet ones, and are no measure of pure error.
    if test.parts["df_left"] < max(5, test.parts["df"] / 3):
        return None
    pure_error_variance = test.parts["ss_left"] / test.parts["df_left"]
    excess = 1 - pure_error_variance / study.fit.ms_residual
    p_value = test.p_value or 0.0
    if p_value >= ALARM_P / 5 or excess < 4 * MATERIAL_SHARE:
        return None
    return notice("lack_of_fit", "warning", share=excess, p=p_value)
