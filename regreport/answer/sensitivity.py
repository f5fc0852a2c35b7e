"""Does each conclusion survive other standard errors, and the loss of the most influential rows?"""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import compress

import numpy as np

from regreport.analysis.estimates import coefficient_records
from regreport.analysis.notices import notice
from regreport.arrays import Booleans, Integers
from regreport.compensated import Pair
from regreport.config import config_line
from regreport.findings import Fact, Finding, RowNames
from regreport.model.study import Study
from regreport.results.checks import WITHOUT_ROWS, Reason, Scenario, SkippedScenario
from regreport.stats.inference import Estimates, Inference
from regreport.stats.influence import largest
from regreport.stats.solver import solve

MATERIAL_ERROR_RATIO = 1.25
_ROBUSTNESS = {"classical": 0, "HC0": 1, "HC1": 2, "HC2": 3, "HC3": 4, "HAC": 5, "cluster": 5}


def scenarios(study: Study, effects: Mapping[str, Pair]) -> list[Scenario | SkippedScenario]:
    """`effects` holds design rows by variable: the summary's results that are no single coefficient."""
    if study.fit.is_perfect:
        return [SkippedScenario(name, "perfect_fit") for name in ("HC3", WITHOUT_ROWS)]
    found: list[Scenario | SkippedScenario] = [
        _scenario(study, kind, other, effects)
        for kind, other in study.under.items()
        if other is not study.inference
    ]
    if "HC3" not in study.under:
        found.append(SkippedScenario("HC3", "leverage_one"))
    rows = largest(study.influence.cooks_distance, min(max(study.fit.n // 100, 1), 10))
    if isinstance(refit := _refit_without(study, rows), str):
        return [*found, SkippedScenario(WITHOUT_ROWS, refit)]
    names = [study.sample.row_name(row) for row in rows]
    return [*found, replace(_scenario(study, WITHOUT_ROWS, refit, effects), rows_left_out=names)]


def _refit_without(study: Study, rows: Integers) -> Inference | Reason:
    fit, declared = study.fit, study.inference
    if fit.df_model == 1 and fit.leverage.max() == 1:
        return "coefficient_lost"
    covariance = declared.covariance.without(rows)
    if fit.df_resid <= len(rows) or covariance.cluster_count == 1:
        return "too_few_rows"
    refit = solve(fit.problem.without(rows))
    if not np.array_equal(refit.basis.kept, fit.basis.kept):
        return "coefficient_lost"
    if covariance.needs_leverage and refit.leverage.max() == 1:
        return "leverage_one"
    return Inference(refit, covariance, declared.confidence)


def _scenario(study: Study, name: str, other: Inference, effects: Mapping[str, Pair]) -> Scenario:
    declared = study.inference

    def judge(before: Estimates, after: Estimates) -> tuple[Booleans, Booleans]:
        """Which conclusions flip, and which of those do so by a margin that matters."""
        old, new = (np.sign(each.values) * (each.p_values < other.alpha) for each in (before, after))
        flipped = (old != new) & ~np.isnan(before.p_values + after.p_values)
        if name == WITHOUT_ROWS:
            return flipped, flipped & (np.abs(after.values - before.values) > before.std_errors)
        is_more_robust = _ROBUSTNESS[name] > _ROBUSTNESS[declared.covariance.kind]
        is_much_wider = after.std_errors > MATERIAL_ERROR_RATIO * before.std_errors
        return flipped, flipped & is_more_robust & is_much_wider

    flipped, fragile = judge(declared.coefficients, other.coefficients)
    fragile[: study.slopes.start] = False  # no conclusion rests on the intercept
    judged = {
        key: judge(declared.combinations(rows), other.combinations(rows)) for key, rows in effects.items()
    }
    return Scenario(
        scenario=name,
        coefficients=coefficient_records(study.names, other.coefficients, other.alpha),
        rows_left_out=[],
        flipped=list(compress(study.names, flipped)),
        fragile=list(compress(study.names, fragile)),
        flipped_effects=[variable for variable, (flips, _) in judged.items() if flips.any()],
        fragile_effects=[variable for variable, (_, breaks) in judged.items() if breaks.any()],
    )


def fragile_conclusions(study: Study, found: list[Scenario | SkippedScenario]) -> Iterator[Finding]:
    for scenario in found:
        if isinstance(scenario, Scenario) and (scenario.fragile or scenario.fragile_effects):
            is_refit = scenario.scenario == WITHOUT_ROWS
            can_switch = not is_refit and study.sample.clusters is None
            wording = ("effect_" if scenario.fragile_effects else "") + ("rows" if is_refit else "errors")
            yield notice(
                f"fragile_conclusion.{wording}",
                "warning",
                config_line("covariance", scenario.scenario) if can_switch else None,
                estimator=scenario.scenario,
                count=len(scenario.rows_left_out),
                rows=RowNames(tuple(scenario.rows_left_out)),
                **_what_broke(study, scenario),
            )


def _what_broke(study: Study, scenario: Scenario) -> dict[str, Fact]:
    """The summary's own results come before the coefficients that they are made of."""
    if scenario.fragile_effects:
        variables = study.design.coding.variables
        return {
            "names": tuple(
                study.label(name) if name in variables else name for name in scenario.fragile_effects
            )
        }
    positions = [study.names.index(name) for name in scenario.fragile]
    before, after = study.inference.coefficients, scenario.coefficients[positions[0]]
    return {
        "names": tuple(study.labels[position] for position in positions),
        "name": study.labels[positions[0]],
        "before": float(before.values[positions[0]]),
        "after": after.estimate,
        "p_before": float(before.p_values[positions[0]]),
        "p_after": after.p_value or 0.0,
    }
