"""What the results say of a staggered adoption: its record and its findings."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

import numpy as np

from regreport.contrasts.answer import Question
from regreport.contrasts.averaging import contrasts_along
from regreport.contrasts.differences import Family, joint_test_record
from regreport.contrasts.grid import LevelAxis, ReferenceGrid
from regreport.features.adoption.records import Adoption, Uncompared
from regreport.features.event_study.records import EventStudyPeriod
from regreport.findings import Finding, notice
from regreport.formula.syntax import spell
from regreport.model.estimate import Estimate
from regreport.results.root import Results

_MOST_PERIODS_AFTER = 36  # that the chart and its table have room for


async def with_adoption(grid: ReferenceGrid, asked: Sequence[Question], results: Results) -> Results:
    """The first staggered comparison: among those that were asked for, or else among the others."""
    comparisons = [question.comparison for question in asked]
    for axis in grid.axes:
        if isinstance(axis, LevelAxis) and len(axis.levels) == 2:
            comparisons.append(await Family.of(grid, await contrasts_along(grid, axis)))
    comparison = next((each for each in comparisons if each.staggered), None)
    if comparison is None:
        return results
    is_asked = comparison in comparisons[: len(asked)]
    adoption = _record(comparison)
    results = replace(results, findings=[*_findings(comparison, adoption, is_asked), *results.findings])
    if adoption is None:
        return results
    # These sentences would give the formula's number for what the imputation answers.
    own = {axis.name for axis in comparison.contrasts[0].axes}
    effects = [effect for effect in results.effects if effect.variable not in own]
    return replace(results, adoption=adoption, effects=effects)


def _record(comparison: Family) -> Adoption | None:
    staggered, imputation = comparison.staggered, comparison.imputation
    if staggered is None or imputation is None:
        return None
    rollout, panel = staggered.rollout, imputation.panel
    (difference,), (by_formula,) = comparison.differences(), replace(comparison, staggered=None).differences()
    assert difference is not None and by_formula is not None
    grouping = staggered.clusters_under(comparison.inference.estimator)
    cluster = [*(grouping.facts.values() or [grouping.name])] if grouping else list(rollout.unit.columns)
    leads, test = imputation.leads()
    without_period = int(np.count_nonzero(panel.is_treated & ~imputation.fit.has_unit))
    uncompared = int(np.count_nonzero(panel.is_treated & ~imputation.is_compared))
    observed = float(imputation.shares @ panel.y)

    def periods(estimates: Mapping[float, Estimate], is_before: bool) -> Iterator[EventStudyPeriod]:
        for time, estimate in estimates.items():
            size = comparison.restated(estimate, 1).per_step
            yield EventStudyPeriod(f"{time:g}", is_before, size)

    return Adoption(
        difference=difference,
        by_formula=by_formula.per_step,
        treated=spell(rollout.treated),
        never_adopting=spell(rollout.never_adopting) if rollout.never_adopting else None,
        is_reversed=panel.sign < 0,
        in_relative_time=rollout.in_relative_time,
        unit=list(rollout.unit.columns),
        time=rollout.time.columns[0],
        cluster=cluster,
        is_by_region=bool(grouping and grouping.facts),
        clusters=panel.cluster_count,
        units=int(panel.units.max()) + 1,
        adopters=len(np.unique(panel.units[panel.is_treated])),
        untreated_rows=int(np.count_nonzero(~panel.is_treated)),
        rows_after_ending=int(np.count_nonzero(panel.has_ended)),
        compared_rows=int(np.count_nonzero(imputation.is_compared)),
        uncompared=Uncompared(without_period, uncompared - without_period),
        observed=observed,
        imputed=observed - panel.sign * imputation.value,
        periods=[*periods(leads, True), *periods(imputation.by_time_since(_MOST_PERIODS_AFTER), False)],
        before=joint_test_record(comparison.grid.study, test) if test else None,
    )


def _findings(comparison: Family, adoption: Adoption | None, is_asked: bool) -> Iterator[Finding]:
    assert comparison.staggered is not None
    study, name = comparison.grid.study, comparison.contrasts[0].change.variable
    label = study.focus_label(name)
    if adoption is None:
        reason = "too_wide" if comparison.staggered.by_unit.is_too_wide else "no_comparison"
        yield notice(f"staggered_adoption.{reason}", "warning" if is_asked else "note", name=label)
        return
    yield notice("staggered_adoption.imputed", "note", name=label)
    if adoption.before and adoption.before.significant and is_asked:
        yield notice("pre_trend.adoption", "warning", p=adoption.before.p_value or 0.0)
