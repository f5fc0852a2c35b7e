"""t tests, intervals and Wald tests of a fit under a covariance. NaN stands for undefined."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from regreport.arrays import Floats, r_factor, row_squares
from regreport.compensated import Pair
from regreport.conclusion import is_significant
from regreport.model import distributions
from regreport.model.covariance.estimator import Covariance, Estimator
from regreport.model.fit import Fit

_NEGLIGIBLE_VARIANCE = 1e-13  # relative to the largest: a sandwich can be singular, and then leaves noise


@dataclass(frozen=True, eq=False)
class Estimates:
    """Some contrasts of the coefficients, each with t = estimate/SE and the interval estimate ± t*·SE.

    As lmtest::coeftest and lmtest::coefci with vcov. = V.
    """

    values: Floats
    std_errors: Floats
    leverage: Floats  # the classical variance, in units of σ²
    directions: Floats  # in the orthonormal basis, each of length 1
    covariance: Covariance
    confidence: float

    def take(self, places: Sequence[int]) -> "Estimates":
        at = list(places)
        taken = self.values[at], self.std_errors[at], self.leverage[at], self.directions[at]
        return Estimates(*taken, self.covariance, self.confidence)

    @cached_property
    def df(self) -> Floats:
        return self.covariance.degrees_of_freedom(self.directions)

    @cached_property
    def t_critical(self) -> Floats:
        return distributions.t_criticals(self.confidence, self.df)

    @cached_property
    def t(self) -> Floats:
        return self.values / self._usable_errors

    @cached_property
    def p_values(self) -> Floats:
        return distributions.t_two_sided(self.t, self.df)

    @cached_property
    def low(self) -> Floats:
        return self.values - self.t_critical * self._usable_errors

    @cached_property
    def high(self) -> Floats:
        return self.values + self.t_critical * self._usable_errors

    @cached_property
    def _usable_errors(self) -> Floats:
        return np.where(self.std_errors > 0, self.std_errors, np.nan)


@dataclass(frozen=True)
class FTest:
    statistic: float
    df: int
    df_denominator: float

    @property
    def p_value(self) -> float:
        return distributions.f_tail(self.statistic, self.df, self.df_denominator)

    def is_significant(self, alpha: float) -> bool | None:
        return is_significant(self.p_value, alpha, self.df_denominator)


@dataclass(frozen=True, eq=False)
class Inference:
    fit: Fit
    estimator: Estimator
    covariance: Covariance
    confidence: float

    @property
    def name(self) -> str:
        """Of the estimator that was in fact used."""
        return self.covariance.stand_in or self.estimator.name

    @property
    def alpha(self) -> float:
        return 1 - self.confidence

    @cached_property
    def df(self) -> float:
        """The fewest of any coefficient."""
        fewest = float(self.coefficients.df.min())
        return int(fewest) if fewest.is_integer() else fewest

    @cached_property
    def t_critical(self) -> float:
        return distributions.t_critical(self.confidence, self.df)

    @cached_property
    def coefficients(self) -> Estimates:
        return self._estimates(self.fit.estimates.high, self.fit.to_coefficients)

    def combinations(self, rows: Pair, offset: float = 0) -> Estimates:
        """r·b + offset with the standard error √(r·V·rᵀ), for rows r as wide as the design."""
        directions, values = self._restrict(rows)
        return self._estimates((values + Pair.of(offset)).high, directions.high)

    def test_equations(self, rows: Floats, offsets: Floats) -> FTest:
        """Is R·b + r zero? F = (Rb + r)ᵀ(R·V·Rᵀ)⁻¹(Rb + r)/q, as car::linearHypothesis with vcov. = V."""
        directions, values = self._restrict(Pair.of(rows))
        return self._f_test(*self._wald(directions, values + Pair.of(offsets)))

    def test_zero(self, positions: Sequence[int], containing: Sequence[int] = ()) -> FTest:
        """Are these coefficients zero? A type II test, as in car::Anova, also names those of the terms that
        contain theirs: its Wald statistic is that of all of them less that of those alone."""
        jointly, directions = self._wald_of_zero([*sorted(containing), *positions])
        gain = jointly
        if containing:
            gain -= self._wald_of_zero(sorted(containing))[0]
        if gain < 1e-12 * jointly:  # what rounding leaves of the subtraction
            gain = 0.0
        return self._f_test(gain, directions[len(containing) :])

    @cached_property
    def overall(self) -> FTest:
        """Are all the slopes zero? F = bᵀV⁻¹b/q, as lmtest::waldtest; under classical errors, MSR/MSE."""
        fit = self.fit
        if not fit.df_model or fit.is_perfect:
            return FTest(math.nan, fit.df_model, self.df)
        if not self.estimator.allows_for:  # the same number, to more digits
            return FTest(fit.ss_slopes / fit.df_model / fit.ms_residual, fit.df_model, self.df)
        return self.test_zero(range(fit.k - fit.df_model, fit.k))

    async def test_beyond(self, smaller: Fit, inside: Floats) -> FTest:
        """Does the model explain more than a smaller one, whose orthonormal basis is Q·inside?

        Wald's F for the further directions, as lmtest::waldtest. Under classical errors it is that of
        anova(): (SSE₀ − SSE)/q over MSE.
        """
        outside = np.linalg.qr(inside, mode="complete").Q[:, smaller.k :].T
        gained = await self.fit.rows.sum(lambda batch: batch.coordinates(smaller.at(batch.source).residuals))
        return self._f_test(*self._wald(Pair.of(outside), Pair.of(outside @ gained)))

    @cached_property
    def _noise(self) -> float:
        largest = max(self.fit.ms_residual, float(self.covariance.middle.diagonal().max()))
        return _NEGLIGIBLE_VARIANCE * largest

    def _restrict(self, rows: Pair) -> tuple[Pair, Pair]:
        basis = self.fit.basis
        nonzero = np.count_nonzero(rows.high, axis=0)[basis.kept]
        used = np.flatnonzero(nonzero).tolist() or [0]  # often a few columns among many
        kept = rows[:, basis.kept[used]]
        return basis.multiply(kept, basis.transform[used]), basis.multiply(kept, self.fit.estimates[used])

    def _estimates(self, values: Floats, directions: Floats) -> Estimates:
        leverage = row_squares(directions)
        lengths = np.sqrt(leverage)  # kept apart from the variance, since their product can underflow
        units = directions / np.where(lengths > 0, lengths, 1)[:, None]
        variances = self.covariance.variances(units)
        variances[(variances < self._noise) & (lengths > 0)] = np.nan
        std_errors = lengths * np.sqrt(variances)
        return Estimates(values, std_errors, leverage, units, self.covariance, self.confidence)

    def _f_test(self, wald: float, directions: Floats) -> FTest:
        if math.isnan(wald):
            return FTest(wald, len(directions), self.covariance.df)
        statistic, df = self.covariance.f_test(wald, directions)
        return FTest(statistic, len(directions), df)

    def _wald_of_zero(self, positions: list[int]) -> tuple[float, Floats]:
        return self._wald(self.fit.basis.transform[positions], self.fit.estimates[positions])

    def _wald(self, directions: Pair, values: Pair) -> tuple[float, Floats]:
        """The statistic, and the restrictions made orthonormal in their order."""
        if len(values.high) > self.covariance.most_restrictions:
            return math.nan, directions.high
        basis = self.fit.basis
        rounds = 2 if basis.compensated else 1  # restrictions can be as nearly parallel as columns
        for _ in range(rounds):
            whiten = Pair.of(np.linalg.inv(r_factor(directions.high.T)).T)
            directions, values = basis.multiply(whiten, directions), basis.multiply(whiten, values)
        variance = self.covariance.times_middle(directions.high) @ directions.high.T
        return quadratic_form(values.high, variance, self._noise), directions.high


async def infer(fit: Fit, estimator: Estimator, confidence: float) -> Inference:
    return Inference(fit, estimator, await estimator.covariance(fit), confidence)


def quadratic_form(values: Floats, covariance: Floats, noise: float) -> float:
    """vᵀ·C⁻¹·v, or NaN if C has a direction with no more variance than `noise`."""
    variances, axes = np.linalg.eigh(covariance)
    return float(((values @ axes) ** 2 / variances).sum()) if variances.min() > noise else math.nan
