"""An outlier or an influential row is a warning only if it moves the answer or widens every interval."""

from collections.abc import Awaitable, Iterator
from dataclasses import dataclass, replace

import numpy as np

from regreport import conclusion, thresholds
from regreport.arrays import Floats, defined, without_noise
from regreport.checks.assessment import Assessment, flagged, skipped, unassessable, unflagged
from regreport.checks.context import CheckContext
from regreport.checks.targets import Target
from regreport.engine.tasks import start, together
from regreport.findings import Fact, Finding, Level, RowNames, notice, overturning
from regreport.model.batch import Batch, join
from regreport.model.coding import Term
from regreport.model.distributions import t_critical
from regreport.model.estimate import Estimate
from regreport.model.fit import FittedBatch
from regreport.model.influence import ROWS_KEPT, Outliers, studentized, variance_shares
from regreport.model.study import Study
from regreport.model.values import series_of, shown
from regreport.results.checks import Influence, InfluentialRow

_ROWS_NAMED = 5


async def assess(study: Study, due: Awaitable[CheckContext]) -> Assessment:
    summary = start(summarise_influence(study))
    if reason := unassessable(study):
        assessment = skipped(reason, {})
    else:
        assessment = await _judge(study, due)
    return replace(assessment, records={"influence": await summary})


async def _judge(study: Study, due: Awaitable[CheckContext]) -> Assessment:
    fit, influence = study.fit, study.influence
    far_above_mean = thresholds.DOMINANT_LEVERAGE_RATIO * fit.parameters / fit.n
    dominant = min(max(thresholds.DOMINANT_LEVERAGE, far_above_mean), 1)
    due_outliers, due_decisive = influence.outliers, start(influence.with_leverage(dominant))
    influential, farthest = await together([influence.most_influential, influence.farthest])
    outliers, decisive = await due_outliers, await due_decisive
    pulling = influential.take(np.flatnonzero(influential.cooks_distance > thresholds.LARGE_COOKS_DISTANCE))
    context = await due

    if study.design.y.is_binary:  # its rarer outcome always lies far from the fit
        findings = await _decisive_rows(context, decisive)
        marked = decisive.source.take(slice(_ROWS_NAMED))
        return replace(flagged({}, *findings), marked_rows=marked) if findings else skipped("yes_or_no", {})
    if outliers.count and _share_of_farthest(outliers) >= thresholds.DOMINANT_SHARE:
        # Such a row tilts the fit away from others, which then only seem to pull.
        pulling = pulling.take(np.flatnonzero(np.isin(pulling.source.indices, outliers.rows.source.indices)))
    findings = [
        *await _decisive_rows(context, decisive),
        *_pulling_rows(context, pulling, outliers),
        *_outliers(context, outliers),
    ]
    marked = join([rows.source.take(slice(_ROWS_NAMED)) for rows in (decisive, pulling, outliers.rows)])
    if findings:
        return replace(flagged({}, *findings), marked_rows=marked)
    assessment = _nothing_found(context, influential, farthest)
    return replace(assessment, marked_rows=assessment.marked_rows or marked)


def _nothing_found(context: CheckContext, influential: FittedBatch, farthest: FittedBatch) -> Assessment:
    study = context.study
    distance, t = float(influential.cooks_distance[0]), abs(studentized(farthest, 0))
    if t > t_critical(1 - context.inference.alpha / study.fit.n, study.fit.df_resid - 1):
        far = unflagged(study, {}, "influential_row.far", distance=distance, row=_names(farthest), t=t)
        return replace(far, marked_rows=farthest.source)
    return unflagged(study, {}, "influential_row.none", distance=distance)


async def summarise_influence(study: Study) -> Influence:
    """Leverage h, studentised residuals e / (s₍ᵢ₎√(1 − h)) and Cook's (1977) distance e²h / (k·s²(1 − h)²).

    They equal stats::hatvalues, rstudent and cooks.distance.
    """
    fit, influence = study.fit, study.influence
    due = influence.most_influential, influence.farthest, influence.with_leverage(1)
    influential, farthest, alone = await together(due)
    max_leverage = (await fit.residual_sums).max_leverage
    if not len(influential):
        return Influence(max_leverage, None, None, fit.parameters / fit.n, [])
    rows = [_row_record(alone, row) for row in range(min(len(alone), ROWS_KEPT // 2))]
    rows += [_row_record(influential, row) for row in range(len(influential))]
    return Influence(
        max_leverage=max_leverage,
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


async def _decisive_rows(context: CheckContext, rows: FittedBatch) -> list[Finding]:
    study = context.study
    if not len(rows) or not study.fit.df_model:
        return []
    is_heavy = _leverage_at_usual_weight(study, rows) < thresholds.DOMINANT_LEVERAGE
    findings = []
    if not is_heavy.all():
        findings.append(await _far_rows(study, rows.take(np.flatnonzero(~is_heavy))))
    if is_heavy.any():
        findings.append(_heavy_rows(study, rows.take(np.flatnonzero(is_heavy))))
    bears = any(_reliance(target, rows) > thresholds.MATERIAL_RELIANCE for target in context.targets)
    if context.predicts:  # a prediction in a rare level is marked by itself
        is_rare = all(finding.statement.key.endswith("rare_level") for finding in findings)
        bears = not is_rare or (bears and not context.rivals)
    if bears or not context.targets:
        return findings
    return [replace(finding, level="note") for finding in findings]


def _reliance(target: Target, rows: FittedBatch) -> float:
    """The largest share of the target's variance that comes from one of these rows."""
    return float(((rows.q @ target.direction) ** 2).max())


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
    if term.skipped and await _rows_with_same_levels(study, term, rows.source) <= thresholds.RARE_LEVEL_ROWS:
        return notice("influential_row.rare_level", "warning", **facts)
    level: Level = "serious" if fit.df_model == 1 and leverage > thresholds.SOLE_LEVERAGE else "warning"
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
    decides_slope = shares[study.slopes].max() > thresholds.DECIDING_RELIANCE
    first = study.slopes.start if decides_slope else 0
    name = study.labels[first + int(shares[first:].argmax())]
    level: Level = "warning" if decides_slope else "note"
    return notice("influential_row.heavy", level, count=len(rows), rows=_names(rows), name=name)


def _pulling_rows(context: CheckContext, pulling: FittedBatch, outliers: Outliers) -> Iterator[Finding]:
    """An outlier among ordinary predictor values is reported as an outlier alone."""
    fit = context.study.fit
    is_outlier = np.isin(pulling.source.indices, outliers.rows.source.indices)
    rows = pulling.take(
        np.flatnonzero(
            ~is_outlier | (pulling.leverage > thresholds.HIGH_LEVERAGE_RATIO * fit.parameters / fit.n)
        )
    )
    if not len(rows):
        return
    shift = _largest_shift(context, rows)
    if fit.n < thresholds.ROWS_FOR_COOKS_DISTANCE and not shift.is_gross:
        yield notice("influential_row.few_rows", "note", count=fit.n, **shift.facts)
    elif _is_allowed_for(context, rows):
        yield notice("influential_row.noisy", "note", **shift.facts)
    elif (
        not conclusion.moves(shift.classical, shift.after, thresholds.MATERIAL_SHIFT) and not context.predicts
    ):
        yield notice("influential_row.elsewhere", "note", **shift.facts)
    else:
        is_far = conclusion.moves(shift.reported, shift.after, thresholds.SERIOUS_SHIFT)
        finding = notice(
            "influential_row.pulls", "serious" if is_far else "warning", count=len(rows), **shift.facts
        )
        yield overturning(finding, shift.is_gross and bool(is_outlier.any()))


def _outliers(context: CheckContext, outliers: Outliers) -> Iterator[Finding]:
    if not outliers.count:
        return
    share = _share_of_farthest(outliers)
    shift = _largest_shift(context, outliers.rows)
    widens = share >= (thresholds.MATERIAL_OUTLIER if context.predicts else thresholds.DOMINANT_SHARE)
    if _is_allowed_for(context, outliers.rows):
        return
    moves = conclusion.moves(shift.reported, shift.after, thresholds.MATERIAL_SHIFT)
    if widens or (moves and share >= thresholds.MATERIAL_OUTLIER):
        yield notice("outlier.found", "warning", count=outliers.count, share=min(share, 1.0), **shift.facts)
    else:
        yield notice("outlier.slight", "note", count=outliers.count, **shift.facts)


def _share_of_farthest(outliers: Outliers) -> float:
    """Of the residual sum of squares, that would go with it."""
    return float(outliers.rows.standardized[0] ** 2 / outliers.rows.fit.df_resid)


def _is_allowed_for(context: CheckContext, rows: FittedBatch) -> bool:
    return (
        "heteroskedasticity" in context.study.estimator.allows_for
        and context.structure.is_down_to_heteroskedasticity(rows)
    )


@dataclass(frozen=True)
class _Shift:
    """An estimate with and without one row. No such shift exceeds HC3, hence the classical error too."""

    reported: Estimate
    classical: Estimate
    after: Estimate
    facts: dict[str, Fact]

    @property
    def is_gross(self) -> bool:
        return conclusion.moves(self.classical, self.after, thresholds.GROSS_SHIFT)


def _largest_shift(context: CheckContext, rows: FittedBatch) -> _Shift:
    """Of the target that leaving out one of these rows moves most; without any, of the first coefficient.

    Leaving out a row changes the estimates by −(XᵀWX)⁻¹x·w·e/(1 − h), or minus dfbeta().
    """
    study, targets = context.study, context.targets
    first = study.classical.coefficients.take([0])
    directions = np.array([target.direction for target in targets]) if targets else first.directions
    pulls = -(rows.q @ directions.T) * (rows.residuals / (1 - rows.leverage))[:, None] / study.fit.sigma
    row, place = divmod(int(np.abs(pulls).round(9).argmax()), len(directions))
    name, (reported,) = study.labels[0], Estimate.each_of(first)
    classical = reported
    if targets:
        name, reported = targets[place].label, targets[place].estimate
        classical = replace(reported, std_error=targets[place].classical_error)
    value = without_noise(
        reported.value + float(pulls[row, place]) * classical.std_error, 1_000 * abs(reported.value)
    )
    if targets and (imputation := targets[place].imputation):
        rest = imputation.without(rows.source.indices[row : row + 1])
        value = rest.value if rest.can_be_made else reported.value
    facts: dict[str, Fact] = {"name": name, "before": reported.value, "after": value}
    facts["row"] = _names(rows.take(slice(row, row + 1)))
    time = study.plan.order_by
    if time and study.plan.config.predict.periods and not study.plan.is_private_id(time):
        facts["period"] = shown(series_of(rows.source.table.columns[time], slice(None), None), row)
    return _Shift(reported, classical, replace(reported, value=value), facts)
