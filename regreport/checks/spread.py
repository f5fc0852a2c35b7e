"""Is the scatter equally wide everywhere, and does it matter?"""

import math
from dataclasses import dataclass

import numpy as np

from regreport.answer.calibration import weights_to_try
from regreport.arrays import Floats, crossprod, gram, side_by_side
from regreport.checks.assessment import (
    ALARM_P,
    Assessment,
    Checks,
    flagged,
    lagrange_multiplier,
    skipped,
    unassessable,
    unflagged,
)
from regreport.checks.inquiry import Inquiry
from regreport.config import config_line
from regreport.engine.tasks import together
from regreport.findings import Finding, notice
from regreport.model.fit import FittedBatch
from regreport.model.inference import Inference
from regreport.model.study import Study
from regreport.results.checks import Check

MATERIAL_RATIO = 1.5  # of residual SDs, widest third to narrowest
MATERIAL_ERROR_CHANGE = 0.25
_LARGEST_RATIO_TOLD = 100
_EQUAL_SIZES = 1e-18  # the variance of the squared residuals, below which it is rounding


@dataclass(frozen=True)
class SpreadPattern:
    test: Check
    squares: Floats  # of the excerpt's residuals, centred
    expected: Floats  # what the pattern makes of them

    def ratio(self) -> float:
        """The residual SD where the pattern expects it widest, over that where it expects it narrowest."""
        expected = self.expected
        low, high = np.quantile(expected, [1 / 3, 2 / 3], method="nearest")
        tie = 1e-9 * float(np.ptp(expected))
        narrow, wide = expected <= low + tie, expected >= high - tie
        if high - low <= 2 * tie:  # most rows are alike: set them against the others
            if low - expected.min() > expected.max() - high:
                narrow = expected < low - tie
            wide = ~narrow
        if not wide.any():
            return 1.0
        least = float(self.squares.mean(where=narrow)) + 1
        most = float(self.squares.mean(where=wide)) + 1
        return math.sqrt(most / least) if least > 1e-12 else math.inf


def _centred_squares(batch: FittedBatch) -> Floats:
    """The squared residuals as shares of their mean, less 1."""
    return batch.residuals**2 * (batch.fit.n / batch.fit.ss_residual) - 1


async def breusch_pagan(study: Study) -> SpreadPattern | None:
    """Koenker's form. None if the predictors, or the sizes of the residuals, do not vary."""
    fit = study.fit
    is_orthonormal = study.sample.weight_rule is None and fit.problem.has_intercept

    def columns(batch: FittedBatch) -> Floats:
        return batch.q if is_orthonormal else side_by_side(np.ones(len(batch)), batch.unweighted_q)

    def overlaps(batch: FittedBatch) -> Floats:
        squares = _centred_squares(batch)
        return np.append(crossprod(columns(batch), squares), squares @ squares)

    due = fit.rows.sum(overlaps)
    products = None if is_orthonormal else await fit.rows.sum(lambda batch: gram(columns(batch)))
    sums = await due
    overlap, total = sums[:-1], float(sums[-1])
    slopes, rank = overlap, fit.k
    if products is not None:
        scale = np.sqrt(products.diagonal())
        scaled, _, found_rank, _ = np.linalg.lstsq(products / np.outer(scale, scale), overlap / scale, 1e-12)
        slopes, rank = scaled / scale, int(found_rank)
    if rank < 2 or total <= _EQUAL_SIZES * fit.n:
        return None
    test = lagrange_multiplier(fit.n, float(slopes @ overlap) / total, rank - 1)
    expected = study.excerpt.combination(slopes) if is_orthonormal else columns(study.excerpt) @ slopes
    return SpreadPattern(test, _centred_squares(study.excerpt), expected)


async def flare(study: Study) -> SpreadPattern | None:
    """Spread that changes towards both ends of the fitted values, which cancels out in Breusch–Pagan."""
    fit, excerpt = study.fit, study.excerpt
    if not fit.ss_regression:
        return None
    centre = float(excerpt.fitted.mean())
    scale = float(np.abs(excerpt.fitted - centre).max()) or 1.0

    def distances(batch: FittedBatch) -> Floats:
        return np.abs(batch.fitted - centre) / scale

    def sums(batch: FittedBatch) -> Floats:
        distance, squares = distances(batch), _centred_squares(batch)
        return np.array([distance.sum(), distance @ distance, distance @ squares, squares @ squares])

    sum_of_distances, sum_of_squares, overlap, total = await fit.rows.sum(sums)
    mean = sum_of_distances / fit.n
    size = sum_of_squares - fit.n * mean**2
    if size < 1e-12 * fit.n or total <= _EQUAL_SIZES * fit.n:
        return None
    test = lagrange_multiplier(fit.n, float(overlap**2 / size / total), 1)
    return SpreadPattern(test, _centred_squares(excerpt), (distances(excerpt) - mean) * overlap / size)


async def assess(inquiry: Inquiry) -> Assessment:
    study = inquiry.study
    if reason := unassessable(study, needs_predictors=True):
        return skipped(reason, {"breusch_pagan": reason})
    alternatives = study.alternatives
    trend, flaring = await together([breusch_pagan(study), flare(study)])
    if trend is None:
        return skipped("equal_residuals", {"breusch_pagan": "equal_residuals"})
    checks: Checks = {"breusch_pagan": trend.test}
    await inquiry.due_stakes
    consequence = _consequence(inquiry, await alternatives)

    patterns = [found for found in (trend, flaring) if found and (found.test.p_value or 0) < ALARM_P]
    if patterns:
        return flagged(checks, _finding(inquiry, max(pattern.ratio() for pattern in patterns), consequence))
    if consequence.change > MATERIAL_ERROR_CHANGE:
        in_doubt = "uneven_spread" not in study.estimator.allows_for
        return unflagged(study, checks, "unequal_variance.errors_differ", in_doubt, change=consequence.change)
    wording = "weak" if (trend.test.p_value or 0) < study.inference.alpha else "none"
    return unflagged(study, checks, f"unequal_variance.{wording}", change=consequence.change)


@dataclass(frozen=True)
class _Consequence:
    estimator: str  # the robust one
    change: float  # the most that a slope's standard error differs from the classical one
    flips: bool  # a stake's conclusion differs
    bears: bool  # or its standard error does, materially


def _consequence(inquiry: Inquiry, alternatives: dict[str, Inference]) -> _Consequence:
    study = inquiry.study
    inference = alternatives.get("HC3") or alternatives["HC1"]
    classical, robust = alternatives["classical"].coefficients, inference.coefficients
    changes = np.abs(robust.std_errors / classical.std_errors - 1)[study.slopes]
    largest = float(np.fmax.reduce(changes, initial=0))
    rounded_up = math.ceil(round(largest * 100, 9)) / 100  # the sentence says "at most"
    flips = widens = False
    for stake in inquiry.stakes:
        before, after = (each.combinations(stake.weights) for each in (alternatives["classical"], inference))
        flips |= bool(after.p_values[0] >= stake.alpha > before.p_values[0])
        flips |= bool(after.p_values[0] < stake.alpha <= before.p_values[0])
        widens |= bool(abs(after.std_errors[0] / before.std_errors[0] - 1) > MATERIAL_ERROR_CHANGE)
    return _Consequence(inference.estimator.name, rounded_up, flips, flips or widens)


def _finding(inquiry: Inquiry, ratio: float, consequence: _Consequence) -> Finding:
    study = inquiry.study
    is_material = ratio >= MATERIAL_RATIO or consequence.change > MATERIAL_ERROR_CHANGE
    key = "unequal_variance.vast" if ratio > _LARGEST_RATIO_TOLD else "unequal_variance.sized"
    facts = {"ratio": min(ratio, _LARGEST_RATIO_TOLD), "change": consequence.change}
    if study.plan.config.calibration and is_material:
        return notice(f"{key}.predictions", "warning", weights_to_try(study), **facts)
    if "uneven_spread" in study.estimator.allows_for:
        if inquiry.predicts and ratio >= MATERIAL_RATIO:
            return notice(f"{key}.predictions", "warning", **facts)
        return notice(f"{key}.allowed_for", "note", **facts)
    if inquiry.predicts and ratio >= MATERIAL_RATIO and not consequence.bears:
        return notice(f"{key}.predictions", "warning", **facts)
    if not (is_material and consequence.bears):
        wording = "slight_flips" if consequence.flips else "slight"
        return notice(f"unequal_variance.{wording}", "note", **facts)
    outcome = "flips" if consequence.flips else "holds"
    return notice(f"{key}.{outcome}", "warning", config_line("covariance", consequence.estimator), **facts)
