"""Do rows with equal predictors agree with each other better than with the model?"""

import math
from functools import partial

import numpy as np
from numpy.typing import NDArray

from regreport.arrays import Floats, Integers, side_by_side
from regreport.checks.assessment import variance_ratio
from regreport.engine.summaries import GroupSums
from regreport.model.fit import FittedBatch
from regreport.model.study import Study
from regreport.model.values import stored
from regreport.results.checks import Check, Reason

MOST_GROUPS = 262_144  # beyond about this many distinct rows of predictors, a fixed sample of them is used
_MULTIPLIER = np.uint64(0x9E3779B97F4A7C15)
_LARGEST_HASH = 2**64 - 1


async def lack_of_fit(study: Study) -> Check | Reason:
    fit = study.fit
    share = _share_of_groups(study)
    found = await fit.rows.sum(partial(_sums_by_group, int(share * _LARGEST_HASH) if share < 1 else None))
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
    if n <= MOST_GROUPS:
        return 1.0
    counts = np.unique(_hashes(_predictors(study.excerpt)), return_counts=True)[1]
    expected = len(counts) + np.count_nonzero(counts == 1) / len(study.excerpt) * (n - len(study.excerpt))
    return min(MOST_GROUPS / expected, 1.0)


def _sums_by_group(largest_hash: int | None, batch: FittedBatch) -> GroupSums:
    columns = _predictors(batch)
    rows = slice(None) if largest_hash is None else np.flatnonzero(_sampling_hashes(columns) <= largest_hash)
    hashes = _hashes([column[rows] for column in columns])
    errors = batch.errors[rows]
    ones = np.ones(len(errors))
    weights = ones if batch.source.weights is None else batch.source.weights[rows]
    return GroupSums.of(hashes, side_by_side(ones, weights, weights * errors, weights * errors**2))


def _predictors(batch: FittedBatch) -> list[Floats | Integers]:
    rows, absorbed = batch.source, batch.fit.absorbed.absorbed if batch.fit.absorbed else ()
    columns = [stored(rows.frame[name]) for name in batch.design.coding.variables]
    return columns + [rows.table.groupings[name].codes for effect in absorbed for name in effect]


def _hashes(columns: list[Floats | Integers]) -> NDArray[np.uint64]:
    """One sort of 64-bit hashes is far cheaper than sorting by every column."""
    hashes = np.zeros(len(columns[0]), dtype=np.uint64)
    for column in columns:
        values = column + 0.0  # turns −0 into 0, and codes into floats
        hashes = _scrambled(hashes ^ values.view(np.uint64))
    return hashes


def _sampling_hashes(columns: list[Floats | Integers]) -> NDArray[np.uint64]:
    """Quicker hashes, to draw a sample of groups by. Two groups that share one are merely drawn together."""
    mixed = np.zeros(len(columns[0]), dtype=np.uint64)
    for place, column in enumerate(columns):
        mixed += (column * math.sqrt(math.pi + place) + 0.0).view(np.uint64)  # fills every bit
    return _scrambled(mixed)


def _scrambled(hashes: NDArray[np.uint64]) -> NDArray[np.uint64]:
    for _ in range(2):
        hashes ^= hashes >> np.uint64(32)
        hashes *= _MULTIPLIER
    return hashes
