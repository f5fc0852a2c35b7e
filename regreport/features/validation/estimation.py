"""Which rows to leave out, and how the model does on them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from regreport import thresholds
from regreport.arrays import Floats, Integers, side_by_side
from regreport.contrasts.response import inverse_of, split_transform
from regreport.engine.summaries import GroupSums
from regreport.engine.tasks import start
from regreport.features.validation.held_out import (
    HeldOut,
    Refitter,
    WithoutEachGroup,
    without_each_row,
)
from regreport.features.validation.records import Method, Validation
from regreport.features.validation.rolling import rolling_origin, rows_a_year_before
from regreport.features.validation.scoring import Misses, plotted
from regreport.formula.evaluate import numbers
from regreport.formula.syntax import Node
from regreport.model.covariance.autoregressive import Autoregressive
from regreport.model.covariance.bias_reduced import are_too_many_dummies, crossing_basis
from regreport.model.covariance.clustered import Clustered, ClusterRows, Grouping
from regreport.model.distributions import t_criticals
from regreport.model.fit import FittedBatch
from regreport.model.study import Study
from regreport.plot_data.clouds import Points
from regreport.reading.table import Numbers

MOST_REFITS = 10  # as in ten-fold cross-validation: each fit then lacks only a tenth of what it could see


async def validate(study: Study) -> Validation | None:
    """A model that has a level for each group or period says nothing of a new one. It serves more rows of
    those it knows, and so is tried on single rows. None if it can predict no row without that row."""
    scorer = await _Scorer.of(study)
    found = None
    if grouping := _grouping(study):
        found = await _leave_group_out(study, scorer, grouping)
    elif (times := _times(study)) is not None:
        found = await _along_series(study, scorer, times)
    return found or await _leave_one_out(study, scorer)


def _grouping(study: Study) -> Grouping | None:
    """What was declared, else what the standard errors were found to need, if it matters here too."""
    declared = study.plan.unit or next(iter(study.plan.clusters), None)
    if declared and np.ptp(Grouping.declared(declared).codes(study.excerpt.source)):
        return Grouping.declared(declared)
    if not isinstance(study.estimator, Clustered):
        return None
    found, rows = study.estimator.groupings[0], study.excerpt
    is_material = _resemblance(rows.residuals, found.codes(rows.source)) >= thresholds.MATERIAL_RESEMBLANCE
    return found if is_material else None


def _resemblance(residuals: Floats, codes: Integers) -> float:
    """Pearson's pairwise intraclass correlation: mean eᵢ·eⱼ within groups, over mean e²."""
    sizes, squares = np.bincount(codes), float(residuals @ residuals)
    products, pairs = np.sum(np.bincount(codes, residuals) ** 2) - squares, sizes @ (sizes - 1)
    return float(products / pairs * len(codes) / squares) if pairs and squares else 0.0


def _times(study: Study) -> Floats | None:
    """Of each row, if the rows are one series."""
    if isinstance(study.estimator, Autoregressive):
        return study.estimator.times
    return study.sample.order if study.sample.has_strict_order else None


@dataclass(frozen=True)
class _Scorer:
    """All that scoring needs of the study, which cannot travel with a summary."""

    transform: Any
    outcome: Node  # the response without its transform
    confidence: float
    mean_sampling_weight: float | None
    has_intervals: bool

    @staticmethod
    async def of(study: Study) -> "_Scorer":
        model, rule, mean_weight = study.plan.config.model, study.sample.weight_rule, None
        if rule and model.weights_are == "sampling":
            mean_weight = (await study.sample.moments(rule)).mean
        has_intervals = not (study.fit.is_perfect or study.design.y.is_binary)
        return _Scorer(*split_transform(study.design.response), model.confidence, mean_weight, has_intervals)

    def actual(self, batch: FittedBatch) -> Floats:
        return numbers(self.outcome, batch.source.frame)

    def sampling_weights(self, batch: FittedBatch) -> Floats | None:
        return batch.source.weights if self.mean_sampling_weight else None

    def totals(self, batch: FittedBatch) -> Floats:
        """Each row's part in the count, the weight and the sum of the outcomes."""
        ones, weights = np.ones(len(batch)), self.sampling_weights(batch)
        weights = ones if weights is None else weights
        return side_by_side(ones, weights, weights * self.actual(batch))

    def predicted(self, y: Floats, weights: Floats | None, held: HeldOut) -> Floats:
        """ŷ ± t·s·√(1/w + xᵀ(XᵀWX)⁻¹x), as predict.lm, with the transform undone."""
        df = np.where((held.df > 0) & self.has_intervals, held.df, np.nan)
        own_weights = self.mean_sampling_weight or (1.0 if weights is None else weights)
        variances = np.maximum(held.ss_residual, 0) / df * (1 / own_weights + held.variances)
        margins, estimates = (
            t_criticals(self.confidence, np.fmax(df, 1)) * np.sqrt(variances),
            y - held.errors,
        )
        return inverse_of(self.transform, np.array([estimates, estimates - margins, estimates + margins]))


async def _leave_one_out(study: Study, scorer: _Scorer) -> Validation | None:
    found = await _scored(study, scorer, "leave_one_out", without_each_row, scorer.totals, study.fit.n)
    return found and replace(found, fits=found.n)


async def _leave_group_out(study: Study, scorer: _Scorer, grouping: Grouping) -> Validation | None:
    fit, effects = study.fit, study.fit.absorbed
    if effects:
        codes = await fit.rows.gather(lambda batch: grouping.codes(batch.source))
        if any(effects.absorption.nested_in(codes)):
            return None
        if are_too_many_dummies(effects.absorption.codes, fit.n):
            return await _leave_folds_out(study, scorer, grouping.name, codes)
    dummies = crossing_basis(effects.absorption, list(effects.absorption.codes), []) if effects else None

    def q_of(batch: FittedBatch) -> Floats:
        return batch.q if dummies is None else side_by_side(batch.q, dummies[batch.source.indices])

    def rows_of(batch: FittedBatch) -> ClusterRows:
        return ClusterRows.of(grouping.codes(batch.source), side_by_side(q_of(batch), batch.residuals))

    rows = fit.rows.sum(rows_of)
    sums = await fit.rows.sum(lambda batch: GroupSums.of(grouping.codes(batch.source), scorer.totals(batch)))
    (groups, totals), without = sums.totals(), WithoutEachGroup.of(await rows)

    def left_out(batch: FittedBatch) -> Floats:
        return totals[np.searchsorted(groups, grouping.codes(batch.source))]

    def held_out(batch: FittedBatch) -> HeldOut:
        return without.at(batch, q_of(batch), grouping.codes(batch.source), left_out(batch)[:, 0])

    found = await _scored(study, scorer, "leave_group_out", held_out, left_out, len(groups))
    return found and replace(found, group=grouping.name, groups=len(groups), fits=len(groups))


async def _leave_folds_out(study: Study, scorer: _Scorer, name: str, codes: Integers) -> Validation | None:
    """With many fixed effects the closed form is too large, and the groups are left out a tenth at a time."""
    totals = start(study.fit.rows.gather(scorer.totals))
    refitter = await Refitter.of(study.fit)
    groups, places = np.unique(codes, return_inverse=True)
    folds, count = places % MOST_REFITS, min(len(groups), MOST_REFITS)
    held, left_out = np.zeros((4, len(codes))), np.zeros((len(codes), 3))
    for fold in range(count):
        seen, unseen = np.flatnonzero(folds != fold), np.flatnonzero(folds == fold)
        held[:, unseen] = list(vars(refitter.predict(seen, unseen)).values())
        left_out[unseen] = (await totals)[unseen].sum(axis=0)
    found = await _scored(
        study,
        scorer,
        "leave_group_out",
        lambda batch: HeldOut(*held[:, batch.source.indices]),
        lambda batch: left_out[batch.source.indices],
        len(groups),
    )
    return found and replace(found, group=name, groups=len(groups), fits=count)


async def _scored(
    study: Study,
    scorer: _Scorer,
    method: Method,
    held_out: Callable[[FittedBatch], HeldOut],
    left_out: Callable[[FittedBatch], Floats],
    trials: int,
) -> Validation | None:
    """`left_out` gives, for each row, the totals of the rows that are left out with it."""
    totals = await study.fit.rows.sum(lambda batch: scorer.totals(batch).sum(axis=0))

    def predicted(batch: FittedBatch) -> Floats:
        return scorer.predicted(batch.y, batch.source.weights, held_out(batch))

    def misses(batch: FittedBatch) -> Misses:
        _, weights, sums = (totals - left_out(batch)).T
        return Misses.of(
            scorer.actual(batch), predicted(batch), {"mean": sums / weights}, scorer.sampling_weights(batch)
        )

    found = (await study.fit.rows.sum(misses)).validation(method, scorer.confidence, trials)
    excerpt = study.excerpt
    points = Points(predicted(excerpt)[0], scorer.actual(excerpt), excerpt.source.table.row_numbers)
    return found and replace(found, points=plotted(points))


async def _along_series(study: Study, scorer: _Scorer, times: Floats) -> Validation | None:
    fit, order = study.fit, np.argsort(times, kind="stable")
    outcomes = start(fit.rows.gather(lambda batch: side_by_side(batch.y, scorer.actual(batch))))
    row_numbers = start(fit.rows.gather(lambda batch: batch.source.table.row_numbers))
    refitter, (y, actual) = await Refitter.of(fit), (await outcomes).T
    predicted = {}
    for stretch in _later_stretches(fit.n, fit.parameters):
        seen, unseen = order[: stretch[0]], order[stretch]
        held = refitter.predict(seen, unseen)
        predicted[int(stretch[0])] = scorer.predicted(y[unseen], refitter.weights[unseen], held)
    year_before = rows_a_year_before(times[order]) if _are_dates(study) else None
    weights = refitter.weights[order] if scorer.mean_sampling_weight else None
    numbers_in_order = (await row_numbers)[order]
    return rolling_origin(actual[order], predicted, scorer.confidence, numbers_in_order, year_before, weights)


def _later_stretches(n: int, parameters: int) -> Sequence[Integers]:
    """The second half of the series, or as much of it as leaves the first fit a degree of freedom."""
    rows = np.arange(max(n // 2, parameters + 1), n)
    return np.array_split(rows, min(len(rows), MOST_REFITS)) if len(rows) else []


def _are_dates(study: Study) -> bool:
    order = study.sample.table.columns.get(study.plan.order_by or "")
    return isinstance(order, Numbers) and order.is_date
