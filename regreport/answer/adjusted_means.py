"""The mean prediction if every row were in one of the groups that the answer compares."""

from functools import partial

import numpy as np

from regreport.answer.differences import Family
from regreport.answer.effects.grid import ReferenceGrid
from regreport.answer.effects.row_means import averaging_weights
from regreport.answer.response import describe_response, to_original_scale
from regreport.engine.summaries import Moments
from regreport.model.fit import FittedBatch
from regreport.results.answer import GroupMean


def spans_constant(grid: ReferenceGrid) -> bool:
    """An intercept does, and so do fixed effects and a column for every level."""
    return grid.study.design.formula.has_intercept or any(not term.numeric for term in grid.coding.terms)


async def adjusted_means(comparison: Family) -> list[GroupMean]:
    """Predictive margins (Graubard and Korn 1999), as in marginaleffects' avg_predictions.

    Each is the mean fitted value, moved by what the model gives for putting every row in the group.
    """
    grid, contrast = comparison.grid, comparison.contrasts[0]
    study = grid.study
    if contrast.change.kind not in ("level", "difference_in_differences") or not spans_constant(grid):
        return []
    if any(len(levels) > 2 for levels in contrast.groups.values()):  # an average over several levels
        return []
    terms = grid.terms_with(contrast.variables)
    fitted = await study.fit.rows.sum(partial(_fitted_values, grid.row_means.is_weighted))
    in_groups, _ = grid.row_means.of(terms, [point for _, point in contrast.points], {})
    as_observed, _ = grid.row_means.of(terms, [{}], {})
    departures = in_groups - as_observed
    means = to_original_scale(study.design, fitted.mean + study.inference.combinations(departures).values)
    are_shares = describe_response(study.design).event is not None
    is_impossible = are_shares and ((means < 0) | (means > 1)).any()
    if is_impossible or not np.isfinite(means).all() or not study.fit.can_estimate(departures.high).all():
        return []
    found = []
    for group, mean in zip(contrast.cells(), means, strict=True):
        levels = {axis.name: str(level.value) for axis, level in group.items()}
        found.append(GroupMean(levels, grid.rows_in(group), float(mean)))
    return found


def _fitted_values(is_weighted: bool, batch: FittedBatch) -> Moments:
    return Moments.of(batch.fitted, averaging_weights(is_weighted, batch.source))
