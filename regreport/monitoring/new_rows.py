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
    Expectations,
    data_constants,
    earlier_model,
    make_forecaster,
)
from regreport.monitoring.ledger import Ledger
from regreport.monitoring.matching import Match, last_time, match_rows
from regreport.monitoring.settings import has_same_terms
from regreport.results import Results
from regreport.results.baseline import Baseline
from regreport.results.monitoring import NewRows, RowChanges, Watch

_EARLIER_ROWS_SHOWN = 24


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
    is_declared = study.estimator.allows_for & {"groups", "serial_correlation"}
    cautious = study.estimator if is_declared else (await choice).estimator
    is_serial = "serial_correlation" in cautious.allows_for
    design_effect = 1.0
    if (is_serial or "groups" in cautious.allows_for) and study.design.has_intercept:
        design_effect = await _design_effect(study, cautious)
    carries_over = is_serial and design_effect > 1
    return Watch(data_constants(study.design), design_effect, carries_over, last_time=last_time(study))


async def _design_effect(study: Study, estimator: Estimator) -> float:
    """Kish (1965): the mean's variance under this estimator over that for independent rows; at least 1."""
    if study.fit.is_perfect:
        return 1.0
    try:
        middle = (await study.inference_under(estimator)).covariance.middle
    except Undefined:
        return 1.0
    of_the_mean = float(middle[0, 0])  # the first orthonormal column is the constant
    return max(defined(of_the_mean / study.fit.ms_residual) or 1.0, 1.0)


async def monitor(study: Study, current: Results, earlier: Baseline, ledger: Ledger | None) -> Monitoring:
    watch, baseline = current.watch, earlier.run
    assert watch is not None and baseline is not None
    model = earlier_model(baseline, current, study.design)
    standing = None
    if model is not None and has_same_terms(baseline, current) and baseline.watch:
        watch = replace(watch, above=baseline.watch.above, below=baseline.watch.below)
        if any(finding.code == "drift" for finding in baseline.findings):
            standing = notice("drift.standing", "warning")

    match = await match_rows(study, current, ledger, earlier, model)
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
