"""Does each conclusion survive other standard errors, and the loss of the most influential rows?"""

from collections.abc import Iterator

import numpy as np

from regreport.analysis.estimates import coefficient_records
from regreport.analysis.notices import notice
from regreport.analysis.study import Study
from regreport.arrays import Booleans
from regreport.config import config_line
from regreport.findings import Finding, RowNames
from regreport.results.checks import Reason, Scenario, SkippedScenario
from regreport.stats.inference import Inference
from regreport.stats.influence import largest
from regreport.stats.solver import solve

WITHOUT_ROWS = "without_influential_rows"
MATERIAL_ERROR_RATIO = 1.25
_ROBUSTNESS = {"classical": 0, "HC0": 1, "HC1": 2, "HC2": 3, "HC3": 4, "HAC": 5, "cluster": 5}


def scenarios(study: Study) -> list[Scenario | SkippedScenario]:
    if study.fit.is_perfect:
        return [SkippedScenario(name, "perfect_fit") for name in ("HC3", WITHOUT_ROWS)]
    declared = study.inference
    found: list[Scenario | SkippedScenario] = []
    for kind, other in study.under.items():
        if other is not declared:
            is_wider = other.coefficients.std_errors > MATERIAL_ERROR_RATIO * declared.coefficients.std_errors
            is_more_robust = _ROBUSTNESS[kind] > _ROBUSTNESS[declared.covariance.kind]
            found.append(_scenario(study, kind, other, is_wider & is_more_robust, []))
    if "HC3" not in study.under:
        found.append(SkippedScenario("HC3", "leverage_one"))
    without = _without_influential_rows(study)
    return [*found, without if isinstance(without, Scenario) else SkippedScenario(WITHOUT_ROWS, without)]


def _without_influential_rows(study: Study) -> Scenario | Reason:
    fit, declared = study.fit, study.inference
    if fit.df_model == 1 and fit.leverage.max() == 1:
        return "coefficient_lost"
    rows = largest(study.influence.cooks_distance, min(max(fit.n // 100, 1), 10))
    covariance = declared.covariance.without(rows)
    if fit.df_resid <= len(rows) or covariance.cluster_count == 1:
        return "too_few_rows"
    refit = solve(fit.problem.without(rows))
    if not np.array_equal(refit.basis.kept, fit.basis.kept):
        return "coefficient_lost"
    if covariance.needs_leverage and refit.leverage.max() == 1:
        return "leverage_one"
    other = Inference(refit, covariance, declared.confidence)
    has_moved = (
        np.abs(other.coefficients.values - declared.coefficients.values) > declared.coefficients.std_errors
    )
    return _scenario(study, WITHOUT_ROWS, other, has_moved, [study.sample.row_name(row) for row in rows])


def _scenario(study: Study, name: str, other: Inference, is_material: Booleans, rows: list[str]) -> Scenario:
    before, after, alpha = study.inference.coefficients, other.coefficients, other.alpha
    old, new = (np.sign(estimates.values) * (estimates.p_values < alpha) for estimates in (before, after))
    flipped = (old != new) & ~np.isnan(before.p_values + after.p_values)
    fragile = flipped & is_material
    fragile[: study.slopes.start] = False  # no conclusion rests on the intercept
    names = np.array(study.names, dtype=object)
    records = coefficient_records(study.names, after, alpha)
    return Scenario(name, records, rows, names[flipped].tolist(), names[fragile].tolist())


def fragile_conclusions(study: Study, found: list[Scenario | SkippedScenario]) -> Iterator[Finding]:
    before = study.inference.coefficients
    for scenario in found:
        if isinstance(scenario, SkippedScenario) or not scenario.fragile:
            continue
        position = study.names.index(scenario.fragile[0])
        after, is_refit = scenario.coefficients[position], scenario.scenario == WITHOUT_ROWS
        yield notice(
            f"fragile_conclusion.{'rows' if is_refit else 'errors'}",
            "warning",
            None
            if is_refit or study.sample.clusters is not None
            else config_line("covariance", scenario.scenario),
            names=tuple(study.labels[study.names.index(name)] for name in scenario.fragile),
            name=study.labels[position],
            estimator=scenario.scenario,
            count=len(scenario.rows_left_out),
            rows=RowNames(tuple(scenario.rows_left_out)),
            before=float(before.values[position]),
            after=after.estimate,
            p_before=float(before.p_values[position]),
            p_after=after.p_value or 0.0,
        )
