"""Find the rows that were added since the baseline, and score them against its model."""

import math
from collections.abc import Awaitable
from dataclasses import dataclass, replace

import numpy as np

from regreport.answer.forecast import relative_gap
from regreport.answer.response import to_original_scale
from regreport.arrays import Booleans, Floats, defined
from regreport.checks.auto import Choice
from regreport.findings import Finding, notice
from regreport.model.batch import Batch
from regreport.model.covariance.estimator import Estimator, Undefined
from regreport.model.distributions import t_critical
from regreport.model.study import Study
from regreport.monitoring.drift import assess_drift
from regreport.monitoring.earlier_model import (
    EarlierModel,
    Expectations,
    data_constants,
    earlier_model,
    make_forecaster,
)
from regreport.monitoring.ledger import Match, make_ledger, match_rows
from regreport.monitoring.settings import has_same_terms
from regreport.results import Results
from regreport.results.monitoring import Matching, NewRows, RowChanges, Watch

_EARLIER_ROWS_SHOWN = 24
_SAME_FIT = 1e-7


@dataclass(frozen=True)
class Scored:
    """Rows on the response's original scale, for the plot: a few earlier ones, then those added."""

    rows: Batch
    is_added: Booleans
    observed: Floats
    expected: Floats
    low: Floats
    high: Floats


@dataclass(frozen=True)
class Monitoring:
    watch: Watch
    row_changes: RowChanges
    new_rows: NewRows
    finding: Finding | None = None
    scored: Scored | None = None


async def start_watch(study: Study, choice: Awaitable[Choice]) -> Watch:
    """Rows may be related as the declared estimator says, or else as `auto` found them to be."""
    rows = await make_ledger(study.plan, study.sample)
    is_declared = study.estimator.allows_for & {"groups", "serial_correlation"}
    cautious = study.estimator if is_declared else (await choice).estimator
    is_serial = "serial_correlation" in cautious.allows_for
    design_effect = 1.0
    if (is_serial or "groups" in cautious.allows_for) and study.design.has_intercept:
        design_effect = await _design_effect(study, cautious)
    return Watch(rows, data_constants(study.design), design_effect, is_serial and design_effect > 1)


async def _design_effect(study: Study, estimator: Estimator) -> float:
    if study.fit.is_perfect:
        return 1.0
    try:
        middle = (await study.inference_under(estimator)).covariance.middle
    except Undefined:
        return 1.0
    of_the_mean = float(middle[0, 0])  # the first orthonormal column is the constant
    return max(defined(of_the_mean / study.fit.ms_residual) or 1.0, 1.0)


async def monitor(study: Study, current: Results, baseline: Results) -> Monitoring:
    watch = current.watch
    assert watch is not None
    model = earlier_model(baseline, current, study.design)
    standing = None
    if model is not None and has_same_terms(baseline, current) and baseline.watch:
        watch = replace(watch, above=baseline.watch.above, below=baseline.watch.below)
        if any(finding.code == "drift" for finding in baseline.findings):
            standing = notice("drift.standing", "warning")

    match = await _match(study, baseline, current, model)
    changes = replace(match.changes if match else RowChanges(None), model_is_comparable=model is not None)
    unscored = Monitoring(watch, changes, NewRows(0), standing)
    if match is None or model is None or not changes.added:
        return unscored
    forecaster = await make_forecaster(model, study.design, match.is_added, changes.removed or 0)
    if forecaster is None:
        return unscored
    is_shown = match.is_added | _just_before(match)
    rows = await study.sample.rows_where(lambda batch: is_shown[batch.indices])
    expectations = forecaster.at(rows)
    rows = rows.take(np.flatnonzero(expectations.is_scored))
    expectations, is_added = expectations.take(expectations.is_scored), match.is_added[rows.indices]
    if not is_added.any():
        return unscored

    scored = _on_original_scale(study, baseline, rows, is_added, expectations)
    new_rows = _accuracy(study, scored)
    if baseline.model.perfect:
        return Monitoring(watch, changes, new_rows, None, scored)
    drift = assess_drift(expectations.take(is_added), baseline, watch.above, watch.below)
    watch = replace(watch, above=drift.above, below=drift.below)
    return Monitoring(watch, changes, replace(new_rows, drift=drift.score), drift.finding, scored)


async def _match(
    study: Study, baseline: Results, current: Results, model: EarlierModel | None
) -> Match | None:
    count = len(study.sample)
    if baseline.watch:
        match = await match_rows(study.plan, study.sample, baseline.watch.rows, baseline.fit.n)
        if match:
            return match
    if baseline.provenance.data_sha256 == current.provenance.data_sha256 and count <= baseline.fit.n:
        changes = RowChanges("position", added=0, removed=baseline.fit.n - count, revised=0)
        return Match(np.zeros(count, dtype=bool), changes)
    if model is None or baseline.absorbed or count < baseline.fit.n:
        return None
    return await _match_by_fit(study, baseline, model)


async def _match_by_fit(study: Study, baseline: Results, model: EarlierModel) -> Match | None:
    """The first rows, or the last, are the baseline's if its model leaves the residuals that it left then."""
    count, before = len(study.sample), baseline.fit.n

    def sums(batch: Batch) -> Floats:
        y = model.y(batch)
        squares = np.square(y - model.x(batch) @ model.estimates)
        ends = batch.indices < before, batch.indices >= count - before
        return np.array([[squares[rows].sum(), y[rows].sum()] for rows in ends])

    working, positions = baseline.working, np.arange(count)
    noise = _SAME_FIT * math.sqrt(baseline.fit.ss_total / before)
    candidates = positions >= before, positions < count - before
    for is_added, (squares, total) in zip(candidates, await study.sample.rows.sum(sums), strict=True):
        same_misses = math.isclose(
            squares, working.ss_residual_unweighted, rel_tol=_SAME_FIT, abs_tol=before * noise**2
        )
        if same_misses and math.isclose(total / before, working.y_mean_unweighted, abs_tol=noise):
            matched_by: Matching = "order" if study.plan.order_by else "position"
            return Match(is_added, RowChanges(matched_by, added=count - before, removed=0, revised=0))
    return None


def _just_before(match: Match) -> Booleans:
    """Where rows follow one another, those that lead up to the new ones."""
    is_before = np.zeros(len(match.is_added), dtype=bool)
    first = int(match.is_added.argmax())
    if match.changes.matched_by != "id" and match.is_added[first:].all():
        is_before[max(first - _EARLIER_ROWS_SHOWN, 0) : first] = True
    return is_before


def _on_original_scale(
    study: Study, baseline: Results, rows: Batch, is_added: Booleans, found: Expectations
) -> Scored:
    critical = t_critical(study.inference.confidence, baseline.fit.df_resid)
    margins = critical * (baseline.fit.sigma or math.nan) * found.spreads
    modelled = np.array([found.observed, found.expected, found.expected - margins, found.expected + margins])
    return Scored(rows, is_added, *to_original_scale(study.design, modelled))


def _accuracy(study: Study, scored: Scored) -> NewRows:
    observed, expected, low, high = (
        values[scored.is_added] for values in (scored.observed, scored.expected, scored.low, scored.high)
    )
    errors = expected - observed
    found = NewRows(
        n=len(errors),
        bias=defined(errors.mean()),
        rmse=defined(math.sqrt(np.mean(errors**2))),
        gap=relative_gap(study.design, observed, expected) if np.isfinite(errors).all() else None,
    )
    if np.isnan(low).all():
        return found
    above, below = int((observed > high).sum()), int((observed < low).sum())
    return replace(found, coverage=1 - (above + below) / found.n, above=above, below=below)
