"""Tests of a bend, and of lack of fit against pure error."""

from collections.abc import Sequence
from functools import partial

import numpy as np

from regreport import thresholds
from regreport.arrays import Floats, Integers, r_factor, row_keys, side_by_side
from regreport.checks.assessment import variance_ratio
from regreport.engine.summaries import GroupSums
from regreport.model.fit import Column, FittedBatch
from regreport.model.sample import is_sampled
from regreport.model.study import Study
from regreport.model.values import stored
from regreport.results.checks import Check, Reason

_NOISE = 1e-20  # share of a sum of squares that is rounding
_LEAST_NEW = 1e-8  # share of a column's length, outside the model, that counts as something new


async def reset(study: Study) -> Check | Reason:
    """Ramsey's (1969) RESET: the F test of adding ŷ² and ŷ³. Equals lmtest::resettest."""
    fit = study.fit
    if not fit.ss_regression:
        return "saturated_model"
    # Centred and scaled by the excerpt, which changes the rounding but not the test.
    centre = float(study.excerpt.fitted.mean()) if study.design.formula.has_intercept else 0.0
    scale = float(np.abs(study.excerpt.fitted - centre).max()) or 1.0
    columns = await fit.without_fixed_effects(
        [partial(_fitted_power, centre, scale, power) for power in (2, 3)]
    )
    inside = await fit.rows.sum(lambda batch: batch.coordinates(_weighted(columns, batch)))
    r = await fit.rows.summarise(partial(_beside_residuals, columns, inside), _stacked)
    lengths = np.linalg.norm(np.vstack([inside, r[:, :2]]), axis=0)
    axes, sizes, _ = np.linalg.svd(r[:, :2] / np.where(lengths > 0, lengths, 1), full_matrices=False)
    new, residuals = axes[:, sizes > _LEAST_NEW], r[:, 2]
    added = new.shape[1]
    if not added:
        return "saturated_model"
    if fit.df_resid <= added:
        return "too_few_rows"
    explained = new @ (new.T @ residuals)
    gain, left = float(explained @ explained), float(np.sum((residuals - explained) ** 2))
    if left <= _NOISE * fit.ss_residual:
        return "exact_bend"
    return variance_ratio(gain * (gain > _NOISE * fit.ss_residual), added, left, fit.df_resid - added)


def _fitted_power(centre: float, scale: float, power: int, batch: FittedBatch) -> Floats:
    z = (batch.fitted - centre) / scale
    return z * z if power == 2 else z * z * z


def _weighted(columns: Sequence[Column], batch: FittedBatch) -> Floats:
    return batch.design.weigh(side_by_side(*(column(batch) for column in columns)))


def _beside_residuals(columns: Sequence[Column], inside: Floats, batch: FittedBatch) -> Floats:
    """R of the QR factorisation of what the model leaves of these columns and of the response."""
    return r_factor(side_by_side(_weighted(columns, batch) - batch.combination(inside), batch.residuals))


def _stacked(first: Floats, second: Floats) -> Floats:
    return r_factor(np.vstack([first, second]))


async def lack_of_fit(study: Study) -> Check | Reason:
    """The pure-error F test (Draper and Smith 1998): F = [(SSE − SSₚ) / (m − k)] / [SSₚ / (n − m)].

    SSₚ is the sum of squares within the m groups of rows with equal predictors. Equals anova() of the fit
    against one with a mean for each group.
    """
    fit = study.fit
    share = _share_of_groups(study)
    found = await fit.rows.sum(partial(_sums_by_group, share))
    counts, weights, errors, squares = found.totals()[1].T
    df_misfit, df_pure = len(counts) - round(share * fit.parameters), int(counts.sum()) - len(counts)
    if not df_pure:
        return "no_replicates"
    if df_misfit <= 0:
        return "saturated_model"
    between = errors**2 / weights
    misfit, pure_error = float(between.sum()), float((squares - between)[counts > 1].sum())
    if pure_error <= 1e-13 * fit.ss_residual:
        return "identical_replicates"
    if misfit <= 1e-20 * fit.ss_residual:
        misfit = 0.0
    return variance_ratio(misfit, df_misfit, pure_error, df_pure)


def _share_of_groups(study: Study) -> float:
    """Good and Turing's guess: later rows will be new as often as the excerpt's rows are unique."""
    n = study.fit.n
    if n <= thresholds.MOST_REPLICATE_GROUPS:
        return 1.0
    counts = np.unique(row_keys(_predictors(study.excerpt)), return_counts=True)[1]
    expected = len(counts) + np.count_nonzero(counts == 1) / len(study.excerpt) * (n - len(study.excerpt))
    return min(thresholds.MOST_REPLICATE_GROUPS / expected, 1.0)


def _sums_by_group(share: float, batch: FittedBatch) -> GroupSums:
    keys = row_keys(_predictors(batch))
    rows = np.flatnonzero(is_sampled([keys], share)) if share < 1 else slice(None)
    errors = batch.errors[rows]
    ones = np.ones(len(errors))
    weights = ones if batch.source.weights is None else batch.source.weights[rows]
    return GroupSums.of(keys[rows], side_by_side(ones, weights, weights * errors, weights * errors**2))


def _predictors(batch: FittedBatch) -> list[Floats | Integers]:
    rows, absorbed = batch.source, batch.fit.absorbed.absorbed if batch.fit.absorbed else ()
    columns = [stored(rows.frame[name]) for name in batch.design.coding.variables]
    return columns + [rows.table.groupings[name].codes for effect in absorbed for name in effect]
