"""Do a few rows stand apart, or decide the result?"""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from regreport.answer.stakes import Stake
from regreport.arrays import Floats, defined, without_noise
from regreport.checks.assessment import Assessment, flagged, skipped, unassessable, unflagged
from regreport.checks.inquiry import MATERIAL_SHIFT, Inquiry
from regreport.engine.tasks import together
from regreport.findings import Fact, Finding, Level, RowNames, notice, overturning
from regreport.model.batch import Batch, join
from regreport.model.coding import Term
from regreport.model.distributions import t_critical
from regreport.model.fit import FittedBatch
from regreport.model.influence import ROWS_KEPT, Outliers, dfbeta, studentized, variance_shares
from regreport.model.study import Study
from regreport.results.checks import Influence, InfluentialRow

MATERIAL_SHARE = 0.03  # of the residual sum of squares, in one row
DOMINANT_SHARE = 0.5  # from which one row widens every interval by 40%
MATERIAL_RELIANCE = 0.25
SERIOUS_SHIFT = 2.0  # standard errors
LARGE_COOKS_DISTANCE = 1.0
DOMINANT_LEVERAGE = 0.9
ROWS_TO_JUDGE_BY = 10  # with fewer, a large Cook's distance is the rule
_ROWS_NAMED = 5
_ROWS_MARKED = 2  # in plots, for each kind of finding


async def assess(inquiry: Inquiry) -> Assessment:
    study = inquiry.study
    if reason := unassessable(study):
        return skipped(reason, {})
    fit, influence = study.fit, study.influence
    due = influence.most_influential, influence.farthest, influence.outliers
    decisive = await influence.with_leverage(min(max(DOMINANT_LEVERAGE, 2.2 * fit.parameters / fit.n), 1))
    influential, farthest, outliers = await due[0], await due[1], await due[2]
    pulling = influential.take(np.flatnonzero(influential.cooks_distance > LARGE_COOKS_DISTANCE))
    await inquiry.due_stakes

    findings = [
        *await _decisive_rows(inquiry, decisive),
        *_pulling_rows(inquiry, pulling, outliers),
        *_outliers(inquiry, outliers),
    ]
    marked = join([rows.source.take(slice(_ROWS_MARKED)) for rows in (decisive, pulling, outliers.rows)])
    assessment = flagged({}, *findings) if findings else _nothing_found(study, influential, farthest)
    return replace(assessment, marked_rows=marked)


def _nothing_found(study: Study, influential: FittedBatch, farthest: FittedBatch) -> Assessment:
    distance, t = float(influential.cooks_distance[0]), abs(studentized(farthest, 0))
    if t > t_critical(1 - study.inference.alpha / study.fit.n, study.fit.df_resid - 1):
        return unflagged(study, {}, "influential_row.far", distance=distance, row=_names(farthest), t=t)
    return unflagged(study, {}, "influential_row.none", distance=distance)


async def summarise_influence(study: Study) -> Influence:
    fit, influence = study.fit, study.influence
    due = influence.most_influential, influence.farthest, influence.with_leverage(1)
    influential, farthest, alone = await together(due)
    if not len(influential):
        return Influence(fit.max_leverage, None, None, fit.parameters / fit.n, [])
    rows = [_row_record(alone, row) for row in range(min(len(alone), ROWS_KEPT // 2))]
    rows += [_row_record(influential, row) for row in range(len(influential))]
    return Influence(
        max_leverage=fit.max_leverage,
        max_cooks_distance=float(influential.cooks_distance[0]),
        max_abs_studentized=defined(abs(studentized(farthest, 0))),
        mean_leverage=fit.parameters / fit.n,
        rows=rows[:ROWS_KEPT],
    )


def _row_record(rows: FittedBatch, row: int) -> InfluentialRow:
    is_real = abs(rows.residuals[row]) > 1e-10 * rows.fit.sigma  # else it is rounding, and shown as zero
    return InfluentialRow(
        rows.source.row_name(row),
        float(rows.residuals[row]) if is_real else 0.0,
        float(rows.leverage[row]),
        defined(studentized(rows, row) * is_real),
        defined(rows.cooks_distance[row] * is_real),
    )


def _names(rows: FittedBatch, most: int = _ROWS_NAMED) -> RowNames:
    return RowNames(tuple(map(rows.source.row_name, range(min(len(rows), most)))))


async def _decisive_rows(inquiry: Inquiry, rows: FittedBatch) -> list[Finding]:
    study = inquiry.study
    if not len(rows) or not study.fit.df_model:
        return []
    is_heavy = _leverage_at_usual_weight(study, rows) < DOMINANT_LEVERAGE
    findings = []
    if not is_heavy.all():
        findings.append(await _far_rows(study, rows.take(np.flatnonzero(~is_heavy))))
    if is_heavy.any():
        findings.append(_heavy_rows(study, rows.take(np.flatnonzero(is_heavy))))
    bears = any(_reliance(stake, rows) > MATERIAL_RELIANCE for stake in inquiry.stakes)
    if bears or inquiry.predicts or not inquiry.stakes:
        return findings
    return [replace(finding, level="note") for finding in findings]


def _reliance(stake: Stake, rows: FittedBatch) -> float:
    """The largest share of the stake's variance that comes from one of these rows."""
    return float(((rows.q @ stake.direction) ** 2).max())


def _leverage_at_usual_weight(study: Study, rows: FittedBatch) -> Floats:
    usual = study.excerpt.source.weights
    if usual is None or rows.source.weights is None:
        return rows.leverage
    lightened = rows.leverage * np.median(usual) / rows.source.weights
    return np.asarray(lightened / (1 - rows.leverage + lightened))


async def _far_rows(study: Study, rows: FittedBatch) -> Finding:
    fit, leverage = study.fit, rows.leverage[0]
    position = study.slopes.start + int(variance_shares(rows, 0)[study.slopes].round(9).argmax())
    facts: dict[str, Fact] = {"count": len(rows), "rows": _names(rows), "name": study.labels[position]}
    term = next(term for term, positions in study.terms.items() if position in positions)
    if term.skipped and await _rows_with_same_levels(study, term, rows.source) <= 2:
        return notice("influential_row.rare_level", "warning", **facts)
    level: Level = "serious" if fit.df_model == 1 and leverage > 0.98 else "warning"
    is_sole = fit.df_model == 1 and len(rows) == 1 and leverage == 1
    return notice("influential_row.sole" if is_sole else "influential_row.decides", level, **facts)


async def _rows_with_same_levels(study: Study, term: Term, rows: Batch) -> int:
    """As the first of these rows has in the term."""
    levels = {category: category.codes(rows.frame)[0] for category in term.skipped}

    def count(batch: Batch) -> int:
        matches = [category.codes(batch.frame) == level for category, level in levels.items()]
        return int(np.count_nonzero(np.all(matches, axis=0)))

    return await study.sample.rows.sum(count)


def _heavy_rows(study: Study, rows: FittedBatch) -> Finding:
    """Under weights such as 1 / x², the lowest row fixes the intercept by design. That is only a note."""
    shares = variance_shares(rows, 0).round(9)
    decides_slope = shares[study.slopes].max() > 0.5
    first = study.slopes.start if decides_slope else 0
    name = study.labels[first + int(shares[first:].argmax())]
    level: Level = "warning" if decides_slope else "note"
    return notice("influential_row.heavy", level, count=len(rows), rows=_names(rows), name=name)


def _pulling_rows(inquiry: Inquiry, pulling: FittedBatch, outliers: Outliers) -> Iterator[Finding]:
    """An outlier among ordinary predictor values is reported as an outlier alone."""
    fit = inquiry.study.fit
    is_outlier = np.isin(pulling.source.indices, outliers.rows.source.indices)
    rows = pulling.take(np.flatnonzero(~is_outlier | (pulling.leverage > 2 * fit.parameters / fit.n)))
    if not len(rows):
        return
    shift = _largest_shift(inquiry, rows)
    if fit.n < ROWS_TO_JUDGE_BY and shift.in_classical_errors < 3:
        yield notice("influential_row.few_rows", "note", count=fit.n, **shift.facts)
    elif _is_allowed_for(inquiry, rows):
        yield notice("influential_row.noisy", "note", **shift.facts)
    elif shift.in_classical_errors < MATERIAL_SHIFT and not inquiry.predicts:
        yield notice("influential_row.elsewhere", "note", **shift.facts)
    else:
        level: Level = "serious" if shift.in_reported_errors > SERIOUS_SHIFT else "warning"
        finding = notice("influential_row.pulls", level, count=len(rows), **shift.facts)
        yield overturning(finding, shift.is_decisive and bool(is_outlier.any()))


def _outliers(inquiry: Inquiry, outliers: Outliers) -> Iterator[Finding]:
    if not outliers.count:
        return
    share = float(outliers.rows.standardized[0] ** 2 / inquiry.study.fit.df_resid)
    shift = _largest_shift(inquiry, outliers.rows)
    widens = share >= (MATERIAL_SHARE if inquiry.predicts else DOMINANT_SHARE)
    if _is_allowed_for(inquiry, outliers.rows):
        return
    if widens or (share >= MATERIAL_SHARE and shift.in_classical_errors >= MATERIAL_SHIFT):
        yield notice("outlier.found", "warning", count=outliers.count, share=min(share, 1.0), **shift.facts)
    else:
        yield notice("outlier.slight", "note", count=outliers.count, **shift.facts)


def _is_allowed_for(inquiry: Inquiry, rows: FittedBatch) -> bool:
    return "uneven_spread" in inquiry.study.estimator.allows_for and inquiry.evidence.is_down_to_spread(rows)


@dataclass(frozen=True)
class _Shift:
    in_classical_errors: float
    in_reported_errors: float
    is_decisive: bool  # by several classical errors, and half of the estimate
    facts: dict[str, Fact]


def _largest_shift(inquiry: Inquiry, rows: FittedBatch) -> _Shift:
    """Of the stake that leaving out one of these rows moves most; without any, of the first coefficient."""
    study = inquiry.study
    if not inquiry.stakes:
        before = float(study.fit.estimates.high[0])
        change, error = float(dfbeta(rows, 0)[0]), float(study.classical.coefficients.std_errors[0])
        return _shift(rows, study.labels[0], before, change, error, error)
    pulls = -rows.q * (rows.residuals / (1 - rows.leverage))[:, None] / study.fit.sigma
    moves = pulls @ np.array([stake.direction for stake in inquiry.stakes]).T
    row, place = divmod(int(np.abs(moves).round(9).argmax()), len(inquiry.stakes))
    stake = inquiry.stakes[place]
    change = float(moves[row, place]) * stake.classical_error
    strongest = rows.take(slice(row, row + 1))
    return _shift(strongest, stake.label, stake.value, change, stake.classical_error, stake.std_error)


def _shift(
    rows: FittedBatch, name: str, before: float, change: float, classical: float, reported: float
) -> _Shift:
    after = without_noise(before + change, 1_000 * abs(before))
    size = abs(change)
    is_decisive = size > max(3 * classical, 0.5 * min(abs(before), abs(after)))
    facts: dict[str, Fact] = {"row": _names(rows, 1), "name": name, "before": before, "after": after}
    return _Shift(size / classical, size / reported if reported > 0 else 0.0, is_decisive, facts)
