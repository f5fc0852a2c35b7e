"""Do a few rows stand apart, or decide the result?"""

from collections.abc import Iterator

import numpy as np

from regreport.analysis.estimates import defined, without_noise
from regreport.analysis.notices import notice
from regreport.arrays import Floats, Integers
from regreport.checks.assessment import Assessment, flagged, skipped, unassessable, unflagged
from regreport.findings import Fact, Finding, Level, RowNames
from regreport.model.coding import Term
from regreport.model.study import Study
from regreport.results.checks import Influence, InfluentialRow
from regreport.stats.distributions import t_critical
from regreport.stats.influence import largest

MATERIAL_SHARE = 0.03  # of the residual sum of squares, in one row
LARGE_COOKS_DISTANCE = 1.0
DOMINANT_LEVERAGE = 0.9
ROWS_TO_JUDGE_BY = 10  # with fewer, a large Cook's distance is the rule
ROWS_LISTED = 10


def assess(study: Study) -> Assessment:
    if reason := unassessable(study):
        return skipped(reason, {})
    if findings := [*_decisive_rows(study), *_pulling_rows(study), *_outliers(study)]:
        return flagged({}, *findings)
    fit, distance = study.fit, float(np.nanmax(study.influence.cooks_distance))
    farthest = largest(np.abs(study.influence.standardized), 1)
    t = abs(study.influence.studentized(int(farthest[0])))
    if t > t_critical(1 - study.inference.alpha / fit.n, fit.df_resid - 1):
        return unflagged(
            study, {}, "influential_row.far", distance=distance, row=_names(study, farthest), t=t
        )
    return unflagged(study, {}, "influential_row.none", distance=distance)


def summarise_influence(study: Study) -> Influence:
    fit, influence = study.fit, study.influence
    top = largest(influence.cooks_distance, ROWS_LISTED)
    alone = np.flatnonzero(fit.leverage == 1)[: ROWS_LISTED // 2] if len(top) else top
    rows = [_row_record(study, row) for row in [*alone.tolist(), *top.tolist()][:ROWS_LISTED]]
    farthest = largest(np.abs(influence.standardized), 1)
    return Influence(
        max_leverage=float(fit.leverage.max()),
        max_cooks_distance=float(influence.cooks_distance[top[0]]) if len(top) else None,
        max_abs_studentized=defined(abs(influence.studentized(int(farthest[0])))) if len(top) else None,
        mean_leverage=fit.k / fit.n,
        rows=rows,
    )


def _row_record(study: Study, row: int) -> InfluentialRow:
    fit, influence = study.fit, study.influence
    is_real = abs(fit.residuals[row]) > 1e-10 * fit.sigma  # else it is rounding, and shown as zero
    return InfluentialRow(
        study.sample.row_name(row),
        float(fit.residuals[row]) if is_real else 0.0,
        float(fit.leverage[row]),
        defined(influence.studentized(row) * is_real),
        defined(influence.cooks_distance[row] * is_real),
    )


def singled_out_rows(study: Study) -> list[int]:
    """The few rows that findings speak of, for plots to name."""
    if unassessable(study):
        return []
    rows = [*_decisive(study)[:2].tolist(), *_pulling(study)[:2], *study.influence.outliers[:2].tolist()]
    return list(dict.fromkeys(rows))


def _names(study: Study, rows: Integers | list[int]) -> RowNames:
    return RowNames(tuple(study.sample.row_name(int(row)) for row in rows[:5]))


def _decisive(study: Study) -> Integers:
    fit = study.fit
    return np.flatnonzero(fit.leverage >= min(max(DOMINANT_LEVERAGE, 2.2 * fit.k / fit.n), 1))


def _decisive_rows(study: Study) -> Iterator[Finding]:
    rows = _decisive(study)
    if not len(rows) or not study.fit.df_model:
        return
    is_heavy = _leverage_at_usual_weight(study, rows) < DOMINANT_LEVERAGE
    if not is_heavy.all():
        yield _far_rows(study, rows[~is_heavy])
    if is_heavy.any():
        yield _heavy_rows(study, rows[is_heavy])


def _leverage_at_usual_weight(study: Study, rows: Integers) -> Floats:
    leverage, weights = study.fit.leverage[rows], study.sample.weights
    if weights is None:
        return leverage
    lightened = leverage * np.median(weights) / weights[rows]
    return np.asarray(lightened / (1 - leverage + lightened))


def _far_rows(study: Study, rows: Integers) -> Finding:
    fit, row = study.fit, int(rows[0])
    position = study.slopes.start + int(study.influence.reliance(row)[study.slopes].round(9).argmax())
    facts: dict[str, Fact] = {"count": len(rows), "rows": _names(study, rows), "name": study.labels[position]}
    term = next(term for term, positions in study.terms.items() if position in positions)
    if _has_rare_level(study, term, row):
        return notice("influential_row.rare_level", "warning", **facts)
    level: Level = "serious" if fit.df_model == 1 and fit.leverage[row] > 0.98 else "warning"
    is_sole = fit.df_model == 1 and len(rows) == 1 and fit.leverage[row] == 1
    return notice("influential_row.sole" if is_sole else "influential_row.decides", level, **facts)


def _has_rare_level(study: Study, term: Term, row: int) -> bool:
    """Whether at most one other row shares this one's levels in the term."""
    codes = [category.codes(study.sample.frame) for category in term.skipped]
    return bool(codes and np.count_nonzero(np.all([each == each[row] for each in codes], axis=0)) <= 2)


def _heavy_rows(study: Study, rows: Integers) -> Finding:
    """Under weights such as 1 / x², the lowest row fixes the intercept by design. That is only a note."""
    reliance = study.influence.reliance(int(rows[0])).round(9)
    decides_slope = reliance[study.slopes].max() > 0.5
    first = study.slopes.start if decides_slope else 0
    name = study.labels[first + int(reliance[first:].argmax())]
    level: Level = "warning" if decides_slope else "note"
    return notice("influential_row.heavy", level, count=len(rows), rows=_names(study, rows), name=name)


def _pulling(study: Study) -> list[int]:
    distances = study.influence.cooks_distance
    return [row for row in largest(distances, ROWS_LISTED).tolist() if distances[row] > LARGE_COOKS_DISTANCE]


def _pulling_rows(study: Study) -> Iterator[Finding]:
    """An outlier among ordinary predictor values is reported as an outlier alone."""
    fit, outliers = study.fit, study.influence.outliers
    rows = [row for row in _pulling(study) if row not in outliers or fit.leverage[row] > 2 * fit.k / fit.n]
    if not rows:
        return
    facts, moved = _largest_shift(study, rows[0])
    if fit.n < ROWS_TO_JUDGE_BY and moved < 3:
        yield notice("influential_row.few_rows", "note", count=fit.n, **facts)
    else:
        yield notice("influential_row.pulls", "serious" if moved > 2 else "warning", count=len(rows), **facts)


def _outliers(study: Study) -> Iterator[Finding]:
    rows = study.influence.outliers
    if not len(rows):
        return
    worst = int(rows[0])
    share = float(study.influence.standardized[worst] ** 2 / study.fit.df_resid)
    facts, _ = _largest_shift(study, worst)
    if share < MATERIAL_SHARE:
        yield notice("outlier.slight", "note", count=len(rows), **facts)
    else:
        yield notice("outlier.found", "warning", count=len(rows), share=min(share, 1.0), **facts)


def _largest_shift(study: Study, row: int) -> tuple[dict[str, Fact], float]:
    """The coefficient that leaving the row out moves most, and by how many classical standard errors."""
    estimates, shift = study.under["classical"].coefficients, study.influence.shift(row)
    moves = np.abs(shift) / estimates.std_errors
    first = study.slopes.start if study.fit.df_model else 0
    position = first + int(moves[first:].round(9).argmax())
    moved = float(moves[position])
    if moved < 1 < moves[0]:  # the row shifts the fit more than it tilts it
        position = 0
    before = float(estimates.values[position])
    after = without_noise(before + shift[position], 1_000 * abs(before))
    facts: dict[str, Fact] = {
        "row": _names(study, [row]),
        "name": study.labels[position],
        "before": before,
        "after": after,
    }
    return facts, moved
