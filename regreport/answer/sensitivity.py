"""Does each conclusion survive other standard errors, and the loss of the most influential rows?"""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import compress

import numpy as np

from regreport.analysis.estimates import coefficient_records
from regreport.arrays import Booleans
from regreport.compensated import Pair
from regreport.config import config_line
from regreport.findings import Fact, Finding, RowNames, notice
from regreport.model.batch import Batch
from regreport.model.covariance.estimator import Undefined
from regreport.model.inference import Estimates, Inference, infer
from regreport.model.solver import refit_without
from regreport.model.study import Study
from regreport.results.checks import WITHOUT_ROWS, Reason, Scenario, SkippedScenario

MATERIAL_ERROR_RATIO = 1.25


async def refit_without_influential(study: Study) -> tuple[Batch, Inference] | Reason:
    """The rows left out, and the inference from the others. Start it early: it takes two passes."""
    fit = study.fit
    if fit.is_perfect:
        return "perfect_fit"
    influential = await study.influence.most_influential
    left_out = influential.source.take(slice(max(fit.n // 100, 1)))
    if fit.df_model == 1 and (await fit.residual_sums).max_leverage == 1:
        return "coefficient_lost"
    if fit.df_resid <= len(left_out):
        return "too_few_rows"
    refit = await refit_without(fit, left_out)
    if refit is None:
        return "coefficient_lost"
    try:
        return left_out, await infer(refit, study.estimator, study.plan.config.model.confidence)
    except Undefined as undefined:
        return undefined.reason


def scenarios(
    study: Study, refit: tuple[Batch, Inference] | Reason, effects: Mapping[str, Pair]
) -> list[Scenario | SkippedScenario]:
    """`effects` holds design rows by variable: the summary's results that are no single coefficient."""
    if study.fit.is_perfect:
        return [SkippedScenario(name, "perfect_fit") for name in ("HC3", WITHOUT_ROWS)]
    alternatives = study.alternatives.result()
    found: list[Scenario | SkippedScenario] = [
        _scenario(study, name, other, effects)
        for name, other in alternatives.items()
        if other is not study.inference
    ]
    if "HC3" not in alternatives:
        found.append(SkippedScenario("HC3", "leverage_one"))
    if isinstance(refit, str):
        return [*found, SkippedScenario(WITHOUT_ROWS, refit)]
    left_out, inference = refit
    names = [left_out.row_name(row) for row in range(len(left_out))]
    return [*found, replace(_scenario(study, WITHOUT_ROWS, inference, effects), rows_left_out=names)]


def _scenario(study: Study, name: str, other: Inference, effects: Mapping[str, Pair]) -> Scenario:
    declared = study.inference

    def judge(before: Estimates, after: Estimates) -> tuple[Booleans, Booleans]:
        """Which conclusions flip, and which of those do so by a margin that matters."""
        old, new = (np.sign(each.values) * (each.p_values < other.alpha) for each in (before, after))
        flipped = (old != new) & ~np.isnan(before.p_values + after.p_values)
        if name == WITHOUT_ROWS:
            return flipped, flipped & (np.abs(after.values - before.values) > before.std_errors)
        is_more_robust = other.estimator.robustness > declared.estimator.robustness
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
            can_switch = not is_refit and not study.plan.clusters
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
