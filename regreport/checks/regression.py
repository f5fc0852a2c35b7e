"""A small regression held in memory, on which a check can try other terms, rows and standard errors."""

import math
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from regreport.arrays import Booleans, Floats, Integers, Selection, row_squares
from regreport.model.covariance.autoregressive import fit_autoregression, hidden_drift, smoothness
from regreport.model.covariance.wandering import unit_trend
from regreport.model.distributions import f_tail
from regreport.model.estimate import Estimate

_SWEEPS = 12  # of each fixed effect in turn, where there are several
_NEGLIGIBLE = 1e-9  # share of a column's sum of squares below which it adds nothing new


@dataclass(frozen=True, eq=False)
class Regression:
    """Least squares in an orthonormal basis. With weights, q and y are multiplied by their roots."""

    q: Floats
    y: Floats
    root_weights: Floats
    focus: Floats  # each row's weight in the estimate of interest, which is focus · y; zeros if there is none
    effects: tuple[Integers, ...] = ()  # each row's level of the fixed effects, swept out of q and y
    absorbed: int = 0  # the degrees of freedom that they cost

    @staticmethod
    def of(
        columns: Floats, y: Floats, root_weights: Floats, effects: tuple[Integers, ...] = ()
    ) -> "Regression":
        """From weighted columns that are at most about 1 long. It has no focus."""
        return Regression(columns, y, root_weights, np.zeros(len(y)), effects).at(slice(None))

    @staticmethod
    def of_mean(y: Floats) -> "Regression":
        """With an intercept alone."""
        ones = np.ones(len(y))
        return Regression.of(ones[:, None] / math.sqrt(len(y)), y, ones)

    @property
    def n(self) -> int:
        return len(self.y)

    @cached_property
    def df(self) -> int:
        return int(np.count_nonzero(self.root_weights)) - self.q.shape[1] - self.absorbed

    @cached_property
    def residuals(self) -> Floats:
        return self.remainder(self.remainder(self.y))  # the second round removes the first one's rounding

    @cached_property
    def fitted(self) -> Floats:
        return (self.y - self.residuals) / self.root_weights

    @cached_property
    def leverage(self) -> Floats:
        return row_squares(self.q)

    @cached_property
    def ss(self) -> float:
        return float(self.residuals @ self.residuals)

    @property
    def sigma(self) -> float:
        return math.sqrt(self.ss / max(self.df, 1))

    @property
    def ss_of_farthest(self) -> float:
        """The most that leaving out one row would take from `ss`: e² / (1 − h)."""
        return float((self.residuals * leave_one_out(self, self.residuals)).max())

    @property
    def has_focus(self) -> bool:
        return bool(self.focus.any())

    @property
    def classical(self) -> Estimate:
        """aᵀy with the standard error s·‖a‖, for the focus's row weights a, as summary.lm gives it."""
        return Estimate(float(self.focus @ self.y), self.sigma * float(np.linalg.norm(self.focus)), self.df)

    def remainder(self, columns: Floats) -> Floats:
        """What the model's own columns cannot reproduce."""
        return columns - self.q @ (self.q.T @ columns)

    def adding(self, columns: Floats) -> "Regression":
        """With more predictors, given unweighted. Those that the model already holds are passed over."""
        added = self._prepared(columns)
        new = self.remainder(added)
        whiten = _whitening(new)
        basis = new @ whiten
        focus = self.focus - basis @ (whiten.T @ (added.T @ self.focus))
        return replace(self, q=np.hstack([self.q, basis]), focus=focus)

    def bent(self, along: Floats | None = None, degree: int = 3) -> "Regression":
        """With a curve along these values, or along its own fitted values."""
        return self.adding(powers(self.fitted if along is None else along, degree))

    def _prepared(self, columns: Floats) -> Floats:
        added: Floats = columns.reshape(self.n, -1) * self.root_weights[:, None]
        lengths = np.linalg.norm(added, axis=0)
        return _swept(added / np.where(lengths > 0, lengths, 1), self.root_weights, self.effects)

    def shares_of(self, columns: Floats) -> Floats:
        """The partial R² of each further predictor on its own. NaN for one that the model already holds."""
        new = self.remainder(self._prepared(columns))
        sizes = row_squares(new.T)
        return np.asarray(
            (self.residuals @ new) ** 2 / np.where(sizes > _NEGLIGIBLE, sizes, np.nan) / self.ss
        )

    def coefficients_of(self, columns: Floats) -> Floats:
        """That these further predictors would get; about 0 for one that the model already holds."""
        added = _swept(columns * self.root_weights[:, None], self.root_weights, self.effects)
        return np.asarray(np.linalg.lstsq(self.remainder(added), self.residuals, rcond=1e-7)[0])

    def focusing_on(self, column: Floats) -> "Regression":
        """With one more predictor, whose slope becomes the focus."""
        larger = self.adding(column)
        if larger.df == self.df:
            return replace(self, focus=np.zeros(self.n))
        new = larger.q[:, -1]
        return replace(larger, focus=new / float(new @ (column * self.root_weights)))

    def dropping(self, weights: Floats) -> "Regression":
        """Without the predictor whose coefficient gives the rows these weights. It has no focus."""
        unit = weights / np.linalg.norm(weights)
        return Regression.of(self.q - np.outer(unit, unit @ self.q), self.y, self.root_weights, self.effects)

    def explaining(self, response: Floats) -> "Regression":
        """The same predictors with another response, given unweighted."""
        y = (response * self.root_weights)[:, None]
        return replace(self, y=_swept(y, self.root_weights, self.effects)[:, 0])

    def in_order(self, order: Integers) -> "Regression":
        effects = tuple(codes[order] for codes in self.effects)
        reordered = self.q[order], self.y[order], self.root_weights[order], self.focus[order]
        return Regression(*reordered, effects, self.absorbed)

    def at(self, rows: Selection, is_kept: Booleans | bool = True) -> "Regression":
        """Refitted to these rows."""
        root_weights, effects = (
            self.root_weights[rows] * is_kept,
            tuple(codes[rows] for codes in self.effects),
        )
        has_weight = root_weights[:, None] > 0
        q = _swept(self.q[rows] * has_weight, root_weights, effects)
        y = _swept(self.y[rows, None] * has_weight, root_weights, effects)[:, 0]
        levels = sum(int(np.count_nonzero(np.bincount(codes, root_weights))) - 1 for codes in effects)
        absorbed = levels + 1 if effects else 0  # the effects share one intercept
        return replace(self._refit(q, y, root_weights), effects=effects, absorbed=absorbed)

    def without(self, rows: Integers) -> "Regression":
        return self.at(np.delete(np.arange(self.n), rows))

    def ignoring(self, rows: Booleans) -> "Regression":
        """These rows get no weight, and so all rows keep their places."""
        return self.at(slice(None), ~rows)

    def within(self, groups: Integers) -> "Regression":
        return replace(self, effects=(*self.effects, groups)).at(slice(None))

    def differenced(self, share: float = 1.0) -> "Regression":
        """Refitted to each row less this share of the row before."""
        q, y = self.q[1:] - share * self.q[:-1], self.y[1:] - share * self.y[:-1]
        return replace(self._refit(q, y, np.ones(self.n - 1)), absorbed=self.absorbed)

    def share_explained_by(self, larger: "Regression") -> float:
        """The partial R² of the larger model's further columns: 1 − SSE₁ / SSE₀."""
        return max(1 - larger.ss / self.ss, 0.0) if self.ss else 0.0

    def p_value_against(self, larger: "Regression") -> float:
        """Of F = [(SSE₀ − SSE₁) / (df₀ − df₁)] / [SSE₁ / df₁], as anova() of the two fits."""
        added = self.df - larger.df
        if added < 1 or larger.df < 1:
            return 1.0
        if not larger.ss:
            return 0.0
        ratio = max(self.ss - larger.ss, 0) / added / (larger.ss / larger.df)
        return f_tail(ratio, added, larger.df)

    def _refit(self, columns: Floats, y: Floats, root_weights: Floats) -> "Regression":
        whiten = _whitening(columns)
        q = columns @ whiten
        direction = self.q.T @ self.focus
        focus = q @ (whiten.T @ direction)
        is_estimable = np.linalg.norm(columns.T @ focus - direction) <= 1e-4 * np.linalg.norm(direction)
        return Regression(q, y, root_weights, focus if is_estimable else np.zeros(len(y)))


def _swept(columns: Floats, root_weights: Floats, effects: tuple[Integers, ...]) -> Floats:
    """Weighted columns less their means in each level. With several effects it is close, not exact."""
    if not effects:
        return columns
    sweeps = _SWEEPS if len(effects) > 1 else 1
    sizes = [np.maximum(np.bincount(codes, root_weights**2), 1e-300) for codes in effects]
    swept = np.array(columns, dtype=float, order="F")
    for column in swept.T:
        for codes, size in zip(effects * sweeps, sizes * sweeps, strict=True):
            column -= (np.bincount(codes, column * root_weights) / size).take(codes) * root_weights
    return swept


def group_sums(columns: Floats, codes: Integers) -> Floats:
    return np.column_stack([np.bincount(codes, column) for column in columns.T])


def _whitening(columns: Floats) -> Floats:
    """W for which columns · W is orthonormal. The columns are at most about 1 long."""
    sizes, axes = np.linalg.eigh(columns.T @ columns)
    kept = sizes > _NEGLIGIBLE
    return np.asarray(axes[:, kept] / np.sqrt(sizes[kept]))


def indicators(codes: Integers) -> Floats:
    """A column of 0 and 1 for each code that occurs."""
    return np.asarray(codes[:, None] == np.unique(codes), dtype=float)


def powers(values: Floats, degree: int) -> Floats:
    """Powers 0 to `degree` of the values scaled to lie within ±1."""
    centred = values - values.mean()
    scaled = centred / (np.abs(centred).max() or 1)
    columns = [np.ones(len(values))]
    for _ in range(degree):
        columns.append(columns[-1] * scaled)
    return np.column_stack(columns)


def hc3_estimate(fit: Regression) -> Estimate:
    """HC3 (MacKinnon and White 1985): √Σ(aᵢeᵢ / (1 − hᵢ))², where a holds the rows' weights in the estimate.

    Equals sandwich::vcovHC, and the report's own HC3.
    """
    error = float(np.linalg.norm(fit.focus * leave_one_out(fit, fit.residuals)))
    return Estimate(fit.classical.value, error, fit.df)


def smooth_columns(fit: Regression) -> float:
    """Σ Hₜ,ₜ₊₁ of the hat matrix: how many of the model's columns move slowly. Rows are in time order.

    The part of several fixed effects is that of a balanced design.
    """
    roots = fit.root_weights
    neighbours, total = roots[1:] * roots[:-1], smoothness(fit.q)
    for codes in fit.effects:
        level_weights = np.maximum(np.bincount(codes, roots**2), 1e-300)
        total += float((neighbours / level_weights[codes[1:]]) @ (codes[1:] == codes[:-1]))
    shared_intercepts = max(len(fit.effects) - 1, 0)
    return total - shared_intercepts * float(neighbours.sum() / (roots @ roots))


def share_of_time(fit: Regression) -> float:
    """The R² of the rows' places in time on the model."""
    places = fit.explaining(np.arange(fit.n, dtype=float))
    return 1 - places.ss / float(unit_trend(fit.root_weights) @ (np.arange(fit.n) * fit.root_weights)) ** 2


def autoregressive_estimate(fit: Regression) -> Estimate:
    """HC3 on the shocks of a fitted autoregression, each weighed by its echoes in the estimate.

    It follows model/covariance/autoregressive.py. Rows are in time order.
    """
    if not fit.has_focus:
        return fit.classical
    smooth = smooth_columns(fit)
    process = fit_autoregression(fit.residuals, smooth)
    echoes, shocks = process.echoes(fit.focus), leave_one_out(fit, process.shocks(fit.residuals))
    variance = fitted = float(np.sum((echoes * shocks) ** 2))
    if drift := hidden_drift(process, fit.residuals, shocks, smooth, share_of_time(fit)):
        variance += drift.variance * float(fit.focus @ unit_trend(fit.root_weights)) ** 2
    echo_ratio = float(echoes @ echoes) / float(fit.focus @ fit.focus)
    df = process.degrees_of_freedom(fit.df, echo_ratio, variance / fitted if fitted else 1)
    return Estimate(fit.classical.value, math.sqrt(variance), df)


def clustered_estimate(fit: Regression, codes: Integers) -> Estimate:
    """Liang and Zeger (1986): √(G / (G − 1) · Σ_g (Σᵢ aᵢeᵢ)²), on G − 1 degrees of freedom.

    Equals sandwich::vcovCL with type HC0: the report's `cluster` errors without their factor (n − 1) / (n −
    k).
    """
    sums = np.bincount(codes, fit.focus * fit.residuals)
    df = max(int(np.count_nonzero(np.bincount(codes))) - 1, 1)
    return Estimate(fit.classical.value, math.sqrt(float(sums @ sums) * (df + 1) / df), df)


def cautious_estimate(fit: Regression) -> Estimate:
    """The wider of the classical error and HC3."""
    return wider(fit.classical, hc3_estimate(fit))


def wider(first: Estimate, second: Estimate) -> Estimate:
    return second if second.std_error > first.std_error else first


def effective_count(sizes: Floats | Integers) -> Floats:
    """Kish's (1965) (Σn)² / Σn², for each column: so many parts of one size would weigh as these do."""
    return np.asarray(sizes.sum(axis=0) ** 2 / np.maximum((sizes**2).sum(axis=0), 1e-300)).clip(min=1)


def effective_rows(weights: Floats) -> Floats:
    """That carry an estimate, for each column of row weights."""
    return effective_count(weights**2)


def leave_one_out(fit: Regression, residuals: Floats) -> Floats:
    """e / (1 − h): each row's residual from the fit without it. Equals rstandard(type = 'predictive')."""
    return residuals / np.maximum(1 - fit.leverage, 1e-6)
