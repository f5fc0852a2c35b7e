"""What the fit would predict for some rows if it had not seen them, on the modelled scale.

All work is in the basis Q, where QᵀQ = I and the coefficients' covariance is σ²I.
"""

from dataclasses import dataclass

import numpy as np

from regreport.arrays import Booleans, Floats, Integers, gram, row_squares, side_by_side
from regreport.model.covariance.clustered import ClusterRows, leverages_and_axes, positions_by_size
from regreport.model.fit import LEVERAGE_ROUNDING, Fit, FittedBatch


@dataclass(frozen=True)
class HeldOut:
    """Of the fit that did not see a row."""

    errors: Floats  # observed less predicted; NaN where it could not have predicted
    variances: Floats  # of its prediction, in units of σ²
    ss_residual: Floats
    df: Floats


def without_each_row(batch: FittedBatch) -> HeldOut:
    """e/(1 − h), as rstandard(type = "predictive"), and SSE − w·e²/(1 − h)."""
    fit = batch.fit
    free = np.where(batch.leverage < 1, 1 - batch.leverage, np.nan)
    return HeldOut(
        errors=batch.errors / free,
        variances=batch.leverage / free / weights_of(batch),
        ss_residual=fit.ss_residual - batch.residuals**2 / free,
        df=np.full(len(batch), fit.df_resid - 1.0),
    )


def weights_of(batch: FittedBatch) -> Floats:
    return np.ones(len(batch)) if batch.source.weights is None else batch.source.weights


@dataclass(frozen=True)
class WithoutEachGroup:
    """e_(g) = (I − Q_g·Q_gᵀ)⁻¹e_g (Cook and Weisberg 1982), through the eigenvectors of Q_gᵀQ_g.

    Along an axis with the eigenvalue 1 the other groups know nothing, so a row with a part there has no
    prediction. Arrays with a row for each group are indexed by its code.
    """

    starts: Integers  # of each group's axes
    counts: Integers
    axes: Floats
    leverages: Floats  # of each axis
    shifts: Floats  # how far the estimates fall back along each axis
    ss_lost: Floats
    rank_lost: Floats

    @staticmethod
    def of(groups: ClusterRows) -> "WithoutEachGroup":
        """From each group's [Q e]."""
        codes, rows = groups.totals()
        size, width = int(codes.max()) + 1, rows.shape[1] - 1
        counts = np.minimum(np.bincount(codes), width)
        starts, total = np.cumsum(counts) - counts, int(counts.sum())
        axes, leverages, shifts = np.zeros((total, width)), np.zeros(total), np.zeros(total)
        ss_lost, rank_lost = np.zeros(size), np.zeros(size)
        for positions in positions_by_size(codes):
            q, residuals, own = rows[positions, :-1], rows[positions, -1], codes[positions[:, 0]]
            values, vectors = leverages_and_axes(q, q)
            places = starts[own, None] + np.arange(values.shape[1])
            is_own = values > 1 - LEVERAGE_ROUNDING
            pulls = np.einsum("gij,gi->gj", q @ vectors, residuals)
            axes[places], leverages[places] = vectors.mT, np.where(is_own, 1, values)
            shifts[places] = pulls / np.where(is_own, np.inf, 1 - values)
            ss_lost[own] = row_squares(residuals) + (pulls * shifts[places]).sum(axis=1)
            rank_lost[own] = is_own.sum(axis=1)
        return WithoutEachGroup(starts, counts, axes, leverages, shifts, ss_lost, rank_lost)

    def at(self, batch: FittedBatch, q: Floats, codes: Integers, sizes: Floats) -> HeldOut:
        """`sizes` has the number of rows in each row's group."""
        residuals, variances = batch.residuals.copy(), row_squares(q)
        for place in range(int(self.counts[codes].max())):
            rows = np.flatnonzero(self.counts[codes] > place)
            axis = self.starts[codes[rows]] + place
            parts, leverages = np.einsum("ij,ij->i", q[rows], self.axes[axis]), self.leverages[axis]
            is_unknown = (leverages == 1) & (parts**2 > LEVERAGE_ROUNDING / sizes[rows])
            residuals[rows] += np.where(is_unknown, np.nan, parts * self.shifts[axis])
            variances[rows] += parts**2 * leverages / np.where(leverages == 1, np.inf, 1 - leverages)
        fit, weights = batch.fit, weights_of(batch)
        df = fit.df_resid - sizes + self.rank_lost[codes]
        return HeldOut(
            residuals / np.sqrt(weights), variances / weights, fit.ss_residual - self.ss_lost[codes], df
        )


@dataclass(frozen=True)
class Refitter:
    """Holds every row. Fitting the errors e on Q leaves the same misses as fitting y on X."""

    fit: Fit
    columns: Floats  # [Q e], unweighted
    weights: Floats

    @staticmethod
    async def of(fit: Fit) -> "Refitter":
        held = await fit.rows.gather(
            lambda rows: side_by_side(rows.unweighted_q, rows.errors, weights_of(rows))
        )
        return Refitter(fit, held[:, :-1], held[:, -1])

    def predict(self, seen: Integers, unseen: Integers) -> HeldOut:
        """As predict(lm(data[seen, ]), data[unseen, ])."""
        old, new, variances, rank = self._swept(seen, unseen)
        weighted = old * np.sqrt(self.weights[seen, None])
        q, residuals = weighted[:, :-1], weighted[:, -1]
        values, axes = np.linalg.eigh(gram(q))
        is_known: Booleans = values > LEVERAGE_ROUNDING
        root = axes[:, is_known] / np.sqrt(values[is_known])
        estimates = root @ (root.T @ (residuals @ q))
        unknown_parts = self.weights[unseen] * row_squares(new[:, :-1] @ axes[:, ~is_known])
        errors = new[:, -1] - new[:, :-1] @ estimates
        return HeldOut(
            errors=np.where(unknown_parts > LEVERAGE_ROUNDING / len(unseen), np.nan, errors),
            variances=variances + row_squares(new[:, :-1] @ root),
            ss_residual=np.full(len(unseen), np.sum((residuals - q @ estimates) ** 2)),
            df=np.full(len(unseen), float(len(seen) - rank - is_known.sum())),
        )

    def _swept(self, seen: Integers, unseen: Integers) -> tuple[Floats, Floats, Floats, int]:
        """Both sets of rows less the fixed effects of the first, with those effects' variances and rank."""
        old, new = self.columns[seen], self.columns[unseen]
        if self.fit.absorbed is None:
            return old, new, np.zeros(len(unseen)), 0
        from regreport.model.absorption import Absorption  # scipy.sparse is slow to import

        old_codes, new_codes, has_levels = [], [], np.ones(len(unseen), dtype=bool)
        for codes in self.fit.absorbed.absorption.codes:
            is_seen = np.bincount(codes[seen], minlength=codes.max() + 1) > 0
            renumbered = np.maximum(is_seen.cumsum() - 1, 0)
            old_codes.append(renumbered[codes[seen]])
            new_codes.append(renumbered[codes[unseen]])
            has_levels &= is_seen[codes[unseen]]
        absorption = Absorption(old_codes, self.weights[seen])
        effects = absorption.effects(old)
        old, new = (
            old - absorption.explained(effects, old_codes),
            new - absorption.explained(effects, new_codes),
        )
        new[~(has_levels & absorption.can_estimate(new_codes)), -1] = np.nan
        return old, new, absorption.variances(new_codes), absorption.rank
