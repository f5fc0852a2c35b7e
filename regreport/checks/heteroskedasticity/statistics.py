"""Tests of whether the squared residuals can be predicted."""

import math
from dataclasses import dataclass

import numpy as np

from regreport import thresholds
from regreport.arrays import Floats, crossprod, gram, side_by_side
from regreport.checks.assessment import lagrange_multiplier
from regreport.checks.regression import Regression
from regreport.model.fit import FittedBatch
from regreport.model.study import Study
from regreport.results.checks import Check

_EQUAL_SIZES = 1e-18  # the variance of the squared residuals, below which it is rounding
_FLAT_FIT = 1e-9  # residual SDs, below which the fitted values differ only by rounding


@dataclass(frozen=True)
class VariancePattern:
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


async def breusch_pagan(study: Study) -> VariancePattern | None:
    """Studentised Breusch–Pagan test (Koenker 1981): n·R² of e² on X, against χ²(k − 1).

    Equals lmtest::bptest. None if the predictors or the squared residuals are constant.
    """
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
    return VariancePattern(test, _centred_squares(study.excerpt), expected)


def is_heteroskedastic(fit: Regression) -> bool:
    """For `auto`: the same test of e² / (1 − h), on the model's columns and the leverage h."""
    free, ones = 1 - fit.leverage, np.ones(fit.n)
    squares = np.divide(fit.residuals**2, free, out=np.full(fit.n, fit.sigma**2), where=free > 1e-6)
    squares -= squares.mean()
    spread = Regression(fit.q, squares, ones, fit.focus).adding(np.column_stack([ones, fit.leverage]))
    return bool(_pattern_in(spread, thresholds.PRECAUTION_P) or flare(fit, squares))


def flare(fit: Regression, squares: Floats | None = None) -> VariancePattern | None:
    """The same test on |ŷ − mean ŷ|, against χ²(1): lmtest::bptest with that as its varformula.

    It finds a variance that changes towards both ends of the fitted values, which cancels out along X.
    """
    if squares is None:
        squares = fit.residuals**2 * (fit.n / fit.ss) - 1
    distances = np.abs(fit.fitted - fit.fitted.mean())
    if distances.max() <= _FLAT_FIT * fit.sigma:
        return None
    return _pattern_in(Regression.of_mean(squares).adding(distances), thresholds.ALARM_P)


def hidden_by_far_rows(fit: Regression) -> VariancePattern | None:
    """The same test after a refit without the far rows, since one huge square drowns any pattern.

    It is a second look, and so counts only if it finds much.
    """
    near = fit.without(np.flatnonzero(np.abs(fit.residuals) > thresholds.FAR_OUT * fit.sigma))
    if near.df < thresholds.FEW_RESIDUAL_DF or near.ss <= _EQUAL_SIZES * near.n:
        return None
    squares = near.residuals**2 * (near.n / near.ss) - 1
    columns = side_by_side(np.ones(near.n), near.q / near.root_weights[:, None])
    auxiliary = Regression.of(columns / np.linalg.norm(columns, axis=0), squares, np.ones(near.n))
    found = _pattern_in(auxiliary, thresholds.ALARM_P)
    return found if found and found.ratio() >= thresholds.MATERIAL_SD_RATIO else None


def _pattern_in(auxiliary: Regression, level: float) -> VariancePattern | None:
    """In a regression of centred squares, if its n·R² is significant at this level."""
    total, df = float(auxiliary.y @ auxiliary.y), auxiliary.q.shape[1] - 1
    if df < 1 or total <= _EQUAL_SIZES * auxiliary.n:
        return None
    test = lagrange_multiplier(auxiliary.n, 1 - auxiliary.ss / total, df)
    return VariancePattern(test, auxiliary.y, auxiliary.fitted) if (test.p_value or 0) < level else None
