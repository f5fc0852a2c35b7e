"""t tests, intervals and Wald tests of a fit under a covariance. NaN stands for undefined."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from regreport.arrays import Floats
from regreport.compensated import Pair
from regreport.stats import distributions
from regreport.stats.blocks import r_factor, row_squares, sum_over_blocks
from regreport.stats.covariance import Covariance
from regreport.stats.fit import Fit

_NEGLIGIBLE_VARIANCE = 1e-13  # relative to the largest: a sandwich can be singular, and then leaves noise


@dataclass(frozen=True)
class Estimates:
    values: Floats
    std_errors: Floats
    leverage: Floats  # the classical variance, in units of σ²
    df: int
    t_critical: float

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
    df_denominator: int

    @property
    def p_value(self) -> float:
        return distributions.f_tail(self.statistic, self.df, self.df_denominator)


@dataclass(frozen=True, eq=False)
class Inference:
    fit: Fit
    covariance: Covariance
    confidence: float

    @property
    def alpha(self) -> float:
        return 1 - self.confidence

    @property
    def df(self) -> int:
        return self.covariance.degrees_of_freedom(self.fit.df_resid)

    @cached_property
    def t_critical(self) -> float:
        return distributions.t_critical(self.confidence, self.df)

    @cached_property
    def coefficients(self) -> Estimates:
        return self._estimates(self.fit.estimates.high, self.fit.basis.transform.high)

    def combinations(self, rows: Pair, offset: float = 0) -> Estimates:
        """Σ row × coefficient + offset, for rows as wide as the design."""
        directions, values = self._restrict(rows)
        return self._estimates((values + Pair.of(offset)).high, directions.high)

    def test_equations(self, rows: Floats, offsets: Floats) -> FTest:
        directions, values = self._restrict(Pair.of(rows))
        return FTest(self._wald(directions, values + Pair.of(offsets)) / len(rows), len(rows), self.df)

    def test_zero(self, positions: Sequence[int], containing: Sequence[int] = ()) -> FTest:
        """Are these coefficients zero? A type II test also names those of the terms that contain theirs."""
        jointly = self._wald_of_zero(sorted([*positions, *containing]))
        gain = jointly - self._wald_of_zero(sorted(containing))
        gain = 0.0 if gain < 1e-12 * jointly else gain
        return FTest(gain / len(positions), len(positions), self.df)

    def test_model(self) -> FTest:
        fit = self.fit
        if not fit.df_model or fit.is_perfect:
            return FTest(math.nan, fit.df_model, self.df)
        if self.covariance.kind == "classical":
            return FTest(fit.ss_regression / fit.df_model / fit.ms_residual, fit.df_model, self.df)
        return self.test_zero(range(fit.problem.has_intercept, fit.k))

    def test_beyond(self, smaller: Fit, inside: Floats) -> FTest:
        """Does the model explain more than a smaller one, whose orthonormal basis is Q·inside?"""
        fit = self.fit
        outside = np.linalg.qr(inside, mode="complete").Q[:, smaller.k :].T
        gained = sum_over_blocks(fit.n, lambda rows: fit.coordinates(rows, smaller.residuals[rows]))
        return FTest(
            self._wald(Pair.of(outside), Pair.of(outside @ gained)) / len(outside), len(outside), self.df
        )

    @cached_property
    def _middle(self) -> Floats:
        fit = self.fit
        if fit.is_perfect:
            return np.zeros((fit.k, fit.k))
        return self.covariance.middle(fit.q, fit.residuals, lambda: fit.leverage, fit.df_resid)

    @cached_property
    def _noise(self) -> float:
        return _NEGLIGIBLE_VARIANCE * max(self.fit.ms_residual, float(self._middle.diagonal().max()))

    def _restrict(self, rows: Pair) -> tuple[Pair, Pair]:
        basis = self.fit.basis
        nonzero = np.count_nonzero(rows.high, axis=0)[basis.kept]
        used = np.flatnonzero(nonzero).tolist() or [0]  # often a few columns among many
        kept = rows[:, basis.kept[used]]
        return basis.multiply(kept, basis.transform[used]), basis.multiply(kept, self.fit.estimates[used])

    def _estimates(self, values: Floats, directions: Floats) -> Estimates:
        leverage = row_squares(directions)
        lengths = np.sqrt(leverage)  # kept apart from the variance, since their product can underflow
        if self.covariance.kind == "classical":
            variances = np.full(len(values), self.fit.ms_residual)
        else:
            units = directions / np.where(lengths > 0, lengths, 1)[:, None]
            variances = np.einsum("ij,ij->i", units @ self._middle, units)
            variances[(variances < self._noise) & (lengths > 0)] = np.nan
        return Estimates(values, lengths * np.sqrt(variances), leverage, self.df, self.t_critical)

    def _wald_of_zero(self, positions: list[int]) -> float:
        if not positions:
            return 0.0
        return self._wald(self.fit.basis.transform[positions], self.fit.estimates[positions])

    def _wald(self, directions: Pair, values: Pair) -> float:
        if self.covariance.kind == "cluster" and len(values.high) > self.df:
            return math.nan
        basis = self.fit.basis
        for _ in range(1 + basis.compensated):  # restrictions can be as nearly parallel as columns
            whiten = Pair.of(np.linalg.inv(r_factor(directions.high.T)).T)
            directions, values = basis.multiply(whiten, directions), basis.multiply(whiten, values)
        return quadratic_form(
            values.high, self._times_middle(directions.high) @ directions.high.T, self._noise
        )

    def _times_middle(self, directions: Floats) -> Floats:
        is_classical = self.covariance.kind == "classical"
        return directions * self.fit.ms_residual if is_classical else directions @ self._middle


def quadratic_form(values: Floats, covariance: Floats, noise: float) -> float:
    """vᵀ·C⁻¹·v, or NaN if C has a direction with no more variance than `noise`."""
    variances, axes = np.linalg.eigh(covariance)
    return float(((values @ axes) ** 2 / variances).sum()) if variances.min() > noise else math.nan
