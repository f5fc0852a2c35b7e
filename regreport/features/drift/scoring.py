"""Score the new rows against the baseline's model: do they depart from it, at once or little by little?"""

import math
from collections.abc import Awaitable
from dataclasses import dataclass, replace

import numpy as np
from scipy import special

from regreport import thresholds
from regreport.arrays import Booleans, Floats, defined
from regreport.checks.auto import Choice
from regreport.contrasts.predictions import relative_gap
from regreport.contrasts.response import to_original_scale
from regreport.features.changes.baseline import Baseline
from regreport.features.changes.settings import has_same_terms
from regreport.features.drift.earlier_model import (
    Expectations,
    data_constants,
    earlier_fit,
    earlier_model,
)
from regreport.features.drift.ledger import Ledger
from regreport.features.drift.matching import Match, last_time, match_rows
from regreport.features.drift.records import Cusum, NewRows, RowChanges, Watch
from regreport.findings import Finding, notice
from regreport.formula.syntax import NumberLiteral, spell
from regreport.model.batch import Batch
from regreport.model.covariance.estimator import Estimator, Undefined
from regreport.model.distributions import f_critical, t_critical
from regreport.model.plan import Plan
from regreport.model.study import Study
from regreport.model.values import shown
from regreport.plot_data.clouds import Points, cloud_of_points
from regreport.results.plot_data import AddedRows, Band, Cloud
from regreport.results.root import Results

_LARGEST_Z = 37.0

_EARLIER_ROWS_SHOWN = 24

MOST_IN_SEQUENCE = 60


@dataclass(frozen=True)
class Drift:
    score: float  # the furthest of the measures, as a share of its limit
    above: Cusum
    below: Cusum
    finding: Finding | None


def assess_drift(
    rows: Expectations, baseline: Results, above: Cusum, below: Cusum, start: str | None = None
) -> Drift:
    """`above` and `below` are the sums so far, and `start` is the time of the first of the rows."""
    count, watch = len(rows.observed), baseline.watch
    misses = (rows.observed - rows.expected) / baseline.fit.sigma
    dependence = _dependence(watch, count, runs=1)
    shift = _mean_miss(rows, misses, baseline, dependence)
    step = _mean_miss(rows, misses, baseline, _dependence(watch, count, thresholds.RUNS_TO_BUILD_UP))
    # Of a few yes/no rows, most miss on one side, and a rare outcome looks like a shift.
    is_lopsided = baseline.model.response.event is not None and count < thresholds.FEW_ROWS
    has_natural_streaks = is_lopsided or bool(watch and watch.is_serial)
    above = _accumulated(above, step, has_natural_streaks, start)
    below = _accumulated(below, -step, has_natural_streaks, start)
    leading = max(above, below, key=_built_up)
    scatter = math.sqrt(np.mean(np.square(misses / rows.spreads)))

    built_up = _built_up(leading)
    sudden = abs(shift) / thresholds.SUDDEN_DRIFT
    wide = scatter / _scatter_limit(count / dependence, baseline.fit.df_resid) if count > 1 else 0.0
    if is_lopsided:
        sudden = wide = 0.0

    def dated(time: str | None) -> dict[str, str]:
        order = baseline.config.data.order_by
        return {"when": time, "column": order} if time and order else {}

    finding = None
    if built_up >= 1:
        side = "above" if leading is above else "below"
        finding = notice(f"drift.lasting.{side}", "warning", runs=leading.length, **dated(leading.since))
    elif sudden >= 1:
        side = "above" if shift > 0 else "below"
        finding = notice(f"drift.sudden.{side}", "warning", count=count, **dated(start))
    elif wide >= 1:
        finding = notice("drift.scatter", "warning", factor=scatter)
    return Drift(max(built_up, sudden, wide), above, below, finding)


def _dependence(watch: Watch | None, count: int, runs: int) -> float:
    """The variance of the mean of so many runs of `count` related rows, over that of independent rows.

    For m rows of an AR(1) with the design effect D = (1 + ρ)/(1 − ρ), it is D − (D² − 1)(1 − ρᵐ)/2m.
    """
    if watch is None:
        return 1.0
    if not watch.is_serial:
        return min(watch.design_effect, count)
    effect, rows = watch.design_effect, runs * count
    correlation = (effect - 1) / (effect + 1)
    return effect - (effect**2 - 1) * (1 - correlation**rows) / (2 * rows)


def _mean_miss(rows: Expectations, misses: Floats, baseline: Results, dependence: float) -> float:
    """The mean prediction error as a standard normal: Chow's (1960) predictive test, for the mean alone.

    t = ē / √(d·(m + x̃ᵀ(XᵀX)⁻¹x̃)/m² + 0.1²) on the baseline's df, with the m errors e in units of its σ, x̃
    the sum of their rows, and d the design effect.
    """
    count, weights = len(misses), rows.root_weights
    of_fit = np.square(weights @ rows.directions).sum() + weights**2 @ rows.effect_variances
    variance = dependence * (count + of_fit) / count**2 + thresholds.SLIGHTEST_DRIFT**2
    t = float(np.mean(misses * weights)) / math.sqrt(variance)
    tail = special.stdtr(baseline.fit.df_resid, -abs(t))
    return math.copysign(min(-float(special.ndtri(tail)), _LARGEST_Z), t)


def _accumulated(so_far: Cusum, step: float, has_natural_streaks: bool, start: str | None) -> Cusum:
    """Page's (1954) one-sided CUSUM, S = max(0, S + z − k), with z and S capped."""
    total = so_far.total + min(step, thresholds.LARGEST_CUSUM_STEP) - thresholds.CUSUM_ALLOWANCE
    streak = so_far.streak + 1 if step > thresholds.SLIGHTEST_STREAK_STEP and not has_natural_streaks else 0
    now = Cusum(streak=streak)
    if total > 0:
        now = Cusum(min(total, thresholds.CUSUM_CEILING), so_far.runs + 1, streak)
    if now.length == 1:
        return replace(now, since=start)
    return replace(now, since=so_far.since) if now.length > so_far.length else now


def _built_up(side: Cusum) -> float:
    return max(side.total / thresholds.CUSUM_LIMIT, side.streak / thresholds.LONGEST_STREAK)


def _scatter_limit(count: float, df: int) -> float:
    """The mean square of m independent standardised prediction errors is about F(m, df)."""
    return max(math.sqrt(f_critical(1 - thresholds.STRICT_P, count, df)), thresholds.MATERIAL_SD_RATIO)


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
    chosen = await choice
    cautious = study.estimator if is_declared else chosen.for_dependence or chosen.estimator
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
    fit_then = await earlier_fit(model, study.design, match.is_added, changes.removed or 0)
    if fit_then is None:
        return unscored
    is_shown = match.is_added | _just_before(match)
    rows = await study.sample.rows_where(lambda batch: is_shown[batch.indices])
    expectations = fit_then.at(rows)
    rows = rows.take(np.flatnonzero(expectations.is_scored))
    expectations, is_added = expectations.take(expectations.is_scored), match.is_added[rows.indices]
    if not is_added.any():
        return unscored

    scored = _on_original_scale(study, baseline, rows, is_added, expectations)
    new_rows = _accuracy(study, scored)
    if baseline.model.perfect:
        return Monitoring(watch, changes, new_rows, None, scored)
    start = _start(scored, study.plan)
    drift = assess_drift(expectations.take(is_added), baseline, watch.above, watch.below, start)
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


def added_rows(scored: Scored, plan: Plan) -> AddedRows | Cloud | None:
    is_added, rows = scored.is_added, scored.rows
    if not np.isfinite(scored.observed + scored.expected).all():
        return None
    if is_added.sum() > MOST_IN_SEQUENCE:
        x, y = scored.expected[is_added], scored.observed[is_added]
        return cloud_of_points(Points(x, y, rows.table.row_numbers[is_added]))
    times = _times(rows, plan)
    return AddedRows(
        names=times or [rows.row_name(row) for row in range(len(rows))],
        order_name=plan.order_by if times else None,
        rows=rows.table.row_numbers,
        is_added=is_added,
        expected=scored.expected,
        band=Band(scored.low, scored.high),
        observed=scored.observed,
    )


def _start(scored: Scored, plan: Plan) -> str | None:
    """The time of the first added row, if the added rows follow the earlier ones."""
    first = int(scored.is_added.argmax())
    times = _times(scored.rows.take(slice(first + 1)), plan) if first else []
    return times[-1] if times else None


def _times(rows: Batch, plan: Plan) -> list[str]:
    """Only where they tell the rows apart."""
    if not plan.order_by or plan.hides_order:
        return []
    values = (shown(rows.frame[plan.order_by], row) for row in range(len(rows)))
    names = [value if isinstance(value, str) else spell(NumberLiteral(round(value, 6))) for value in values]
    if all(len(name) == len("2024-01-01") and name.endswith("-01") for name in names):  # months
        names = [name.removesuffix("-01") for name in names]
    return names if len(set(names)) == len(names) else []
