"""A solved problem, and the statistics that need no covariance, under their textbook names."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from regreport.arrays import Booleans, Floats, Selection
from regreport.compensated import Pair
from regreport.stats.basis import Basis
from regreport.stats.blocks import per_row, row_squares, sum_over_blocks
from regreport.stats.problem import Problem

_LEVERAGE_ROUNDING = 1e-9
_NEGLIGIBLE_SHARE = 1e-26  # of a sum of squares: the square of what rounding leaves


@dataclass(frozen=True, eq=False)
class Fit:
    """Q stands for √W·X·T, whose columns are orthonormal. Everything after the solve works in that basis."""

    problem: Problem
    basis: Basis
    estimates: Pair  # of the kept columns
    errors: Floats  # observed less fitted, unweighted; all zero in a perfect fit

    @property
    def n(self) -> int:
        return len(self.problem)

    @property
    def k(self) -> int:
        return len(self.basis.kept)

    @property
    def df_model(self) -> int:
        return self.k - self.problem.has_intercept

    @property
    def df_resid(self) -> int:
        return self.n - self.k

    @cached_property
    def residuals(self) -> Floats:
        """Those of the weighted problem: √w·e."""
        return self.problem.weigh(self.errors)

    @cached_property
    def fitted(self) -> Floats:
        return self.problem.y - self.errors

    @property
    def is_perfect(self) -> bool:
        return self.ss_residual == 0

    @cached_property
    def baseline(self) -> float:
        """The guess that the model is measured against."""
        return self.problem.mean(self.problem.y) if self.problem.has_intercept else 0.0

    @cached_property
    def ss_total(self) -> float:
        return self._centred_squares(self.problem.y - self.baseline)

    @cached_property
    def ss_regression(self) -> float:
        if self.is_perfect:
            return self.ss_total
        explained = self._centred_squares((self.problem.y - self.baseline) - self.errors)
        return explained if self.df_model and explained > _NEGLIGIBLE_SHARE * self.ss_total else 0.0

    @cached_property
    def ss_residual(self) -> float:
        return float(self.residuals @ self.residuals)

    @property
    def ms_residual(self) -> float:
        return self.ss_residual / self.df_resid

    @property
    def sigma(self) -> float:
        return math.sqrt(self.ms_residual)

    @property
    def r_squared(self) -> float:
        return self.ss_regression / (self.ss_regression + self.ss_residual)

    @property
    def adj_r_squared(self) -> float:
        return 1 - (1 - self.r_squared) * (self.n - self.problem.has_intercept) / self.df_resid

    @cached_property
    def log_likelihood(self) -> float:
        if self.is_perfect:
            return math.nan
        log_weights = 0.0 if self.problem.weights is None else float(np.log(self.problem.weights).sum())
        return (log_weights - self.n * (math.log(2 * math.pi * self.ss_residual / self.n) + 1)) / 2

    @property
    def aic(self) -> float:
        return -2 * self.log_likelihood + 2 * (self.k + 1)

    @property
    def bic(self) -> float:
        return -2 * self.log_likelihood + math.log(self.n) * (self.k + 1)

    @cached_property
    def leverage(self) -> Floats:
        leverage = per_row(self.n, lambda rows: row_squares(self.q(rows)))
        leverage[leverage > 1 - _LEVERAGE_ROUNDING] = 1
        return leverage

    @cached_property
    def reach(self) -> float:
        """The largest x'(XᵀWX)⁻¹x of any row: how far out the data goes."""
        return float(
            np.max(self.leverage if self.problem.weights is None else self.leverage / self.problem.weights)
        )

    @property
    def press(self) -> float:
        if self.leverage.max() == 1:
            return math.nan
        left_out_errors = self.residuals / (1 - self.leverage)
        return float(left_out_errors @ left_out_errors)

    def unweighted_q(self, rows: Selection) -> Floats:
        if self.basis.compensated:
            return (self.problem.matrix.precise_rows(rows) @ self._transform).high
        return self.problem.matrix.rows(rows) @ self._transform.high

    def q(self, rows: Selection) -> Floats:
        return self.problem.weigh(self.unweighted_q(rows), rows)

    def coordinates(self, rows: Selection, block: Floats) -> Floats:
        """These rows' share of Qᵀ·block."""
        if self.basis.compensated:
            return self.q(rows).T @ block
        return self._transform.high.T @ (self.problem.matrix.rows(rows).T @ self.problem.weigh(block, rows))

    def combination(self, rows: Selection, coordinates: Floats) -> Floats:
        """These rows of Q·coordinates."""
        if self.basis.compensated:
            return self.q(rows) @ coordinates
        return self.problem.weigh(self.problem.matrix.rows(rows) @ (self._transform.high @ coordinates), rows)

    def remainder(self, columns: Floats) -> Floats:
        """The part of each column that the model's own columns do not explain."""
        inside = sum_over_blocks(self.n, lambda rows: self.coordinates(rows, columns[rows]))
        return per_row(self.n, lambda rows: columns[rows] - self.combination(rows, inside), columns.shape[1])

    def embedding(self, other: "Fit") -> Floats | None:
        """The other fit's Q in this one's coordinates; None unless its model is nested in this one."""
        inside = sum_over_blocks(self.n, lambda rows: self.coordinates(rows, other.q(rows)))
        outside = sum_over_blocks(
            self.n, lambda rows: row_squares((other.q(rows) - self.combination(rows, inside)).T)
        )
        return inside if outside.max() < 1e-18 else None

    def can_estimate(self, rows: Floats) -> Booleans:
        """Whether each design row has the same prediction whichever aliased column is dropped."""
        dependencies = self.basis.dependencies.T
        return np.asarray(
            (np.abs(rows @ dependencies) <= 1e-7 * np.abs(rows) @ np.abs(dependencies)).all(axis=1)
        )

    @cached_property
    def _transform(self) -> Pair:
        """T with a row of zeros for each aliased column, so that blocks need no cutting."""
        padded = np.zeros((2, self.basis.dependencies.shape[1], self.k))
        padded[:, self.basis.kept] = self.basis.transform.high, self.basis.transform.low
        return Pair(*padded)

    def _centred_squares(self, deviations: Floats) -> float:
        if self.problem.has_intercept:  # the mean was rounded, which shows beside a huge offset
            deviations -= self.problem.mean(deviations)
        weighted = self.problem.weigh(deviations)
        return float(weighted @ weighted)
