"""Do a few rows stand apart, or decide the result?"""

from collections.abc import Iterator

import numpy as np

from regreport.analysis.estimates import defined, without_noise
from regreport.analysis.notices import notice
from regreport.analysis.rules.assessment import Assessment, fine, flagged, skipped, unassessable
from regreport.analysis.study import Study
from regreport.arrays import Integers
from regreport.findings import Fact, Finding, Level, RowNames
from regreport.results.checks import Influence, InfluentialRow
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
    return fine(study, {}, "influential_row.none", distance=float(np.nanmax(study.influence.cooks_distance)))


def summarise_influence(study: Study) -> Influence:
    fit, influence = study.fit, study.influence
    top = largest(influence.cooks_distance, ROWS_LISTED)
    alone = np.flatnonzero(fit.leverage == 1)[: ROWS_LISTED // 2] if len(top) else top
    rows = [
        InfluentialRow(
            study.sample.row_name(row),
            float(fit.residuals[row]) if is_real else 0.0,
            float(fit.leverage[row]),
            defined(influence.studentized(row) * is_real),
            defined(influence.cooks_distance[row] * is_real),
        )
        for row in [*alone.tolist(), *top.tolist()][:ROWS_LISTED]
        for is_real in [abs(fit.residuals[row]) > 1e-10 * fit.sigma]
    ]
    farthest = largest(np.abs(influence.standardized), 1)
    return Influence(
        max_leverage=float(fit.leverage.max()),
        max_cooks_distance=float(influence.cooks_distance[top[0]]) if len(top) else None,
        max_abs_studentized=defined(abs(influence.studentized(int(farthest[0])))) if len(top) else None,
        mean_leverage=fit.k / fit.n,
        rows=rows,
    )


def singled_out_rows(study: Study) -> list[int]:
    """The few rows that findings speak of, for plots to name."""
    if unassessable(study):
        return []
    return list(
        dict.fromkeys(
            [*_decisive(study)[:2].tolist(), *_pulling(study)[:2], *study.influence.outliers[:2].tolist()]
        )
    )


def _names(study: Study, rows: Integers | list[int]) -> RowNames:
    return RowNames(tuple(study.sample.row_name(int(row)) for row in rows[:5]))


def _decisive(study: Study) -> Integers:
    fit = study.fit
    return np.flatnonzero(fit.leverage >= min(max(DOMINANT_LEVERAGE, 2.2 * fit.k / fit.n), 1))


def _decisive_rows(study: Study) -> Iterator[Finding]:
    rows = _decisive(study)
    if not len(rows) or not study.fit.df_model:
        return
    reliance = study.influence.reliance(int(rows[0]))[study.slopes]
    position = study.slopes.start + int(reliance.round(9).argmax())
    is_level = any(term.skipped for term, positions in study.terms.items() if position in positions)
    facts: dict[str, Fact] = {"count": len(rows), "rows": _names(study, rows), "name": study.labels[position]}
    if is_level:
        yield notice("influential_row.rare_level", "warning", **facts)
    else:
        level: Level = (
            "serious" if study.fit.df_model == 1 and study.fit.leverage[rows[0]] > 0.98 else "warning"
        )
        yield notice("influential_row.decides", level, **facts)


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
    before = float(estimates.values[position])
    after = without_noise(before + shift[position], 1_000 * abs(before))
    facts: dict[str, Fact] = {
        "row": _names(study, [row]),
        "name": study.labels[position],
        "before": before,
        "after": after,
    }
    return facts, float(moves[position])
