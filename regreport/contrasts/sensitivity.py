"""Does each conclusion survive other standard errors, and the loss of the most influential rows?"""

from collections.abc import Awaitable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import compress

import numpy as np

from regreport import conclusion, thresholds
from regreport.arrays import Booleans
from regreport.compensated import Pair
from regreport.contrasts.coefficients import coefficient_records
from regreport.engine.tasks import start
from regreport.model.covariance.estimator import Undefined
from regreport.model.estimate import Estimate
from regreport.model.inference import Estimates, Inference, infer
from regreport.model.solver import refit_without
from regreport.model.study import Study
from regreport.results.checks import WITHOUT_ROWS, Scenario, SkippedScenario


@dataclass(frozen=True)
class OtherAnalysis:
    """Another reasonable way to fit the same model to the same data."""

    name: str  # as in Scenario
    inference: Inference
    rows_left_out: list[str] = field(default_factory=list)
    counts: bool = True  # False for one that is only shown, as the data do not call for it

    def overturns(self, before: Estimate, after: Estimate, alpha: float) -> bool:
        return self.counts and conclusion.overturns(before, after, alpha)


OtherAnalyses = list[OtherAnalysis | SkippedScenario]


async def _refit_without_influential(study: Study) -> OtherAnalysis | SkippedScenario:
    fit = study.fit
    influential = await study.influence.most_influential
    left_out = influential.source.take(slice(max(fit.n // thresholds.ROWS_PER_ROW_LEFT_OUT, 1)))
    if fit.df_model == 1 and (await fit.residual_sums).max_leverage == 1:
        return SkippedScenario(WITHOUT_ROWS, "coefficient_lost")
    if fit.df_resid <= len(left_out):
        return SkippedScenario(WITHOUT_ROWS, "too_few_rows")
    refit = await refit_without(fit, left_out)
    if refit is None:
        return SkippedScenario(WITHOUT_ROWS, "coefficient_lost")
    try:
        inference = await infer(refit, study.estimator, study.plan.config.model.confidence)
    except Undefined as undefined:
        return SkippedScenario(WITHOUT_ROWS, undefined.reason)
    return OtherAnalysis(WITHOUT_ROWS, inference, [left_out.row_name(row) for row in range(len(left_out))])


async def other_analyses(study: Study, further: Awaitable[OtherAnalyses]) -> OtherAnalyses:
    """The usual ones, and those that the checks call for. Start it early: the refit takes two passes."""
    if study.fit.is_perfect:
        return [SkippedScenario(name, "perfect_fit") for name in ("HC3", WITHOUT_ROWS)]
    refit = start(_refit_without_influential(study))
    alternatives, reported = await study.alternatives, await study.inferred
    found: OtherAnalyses = [
        OtherAnalysis(name, other, counts=False)
        for name, other in alternatives.items()
        if other is not reported
    ]
    if "HC3" not in alternatives:
        found.append(SkippedScenario("HC3", "leverage_one"))
    found += [await refit, *await further]
    by_name = {each.name if isinstance(each, OtherAnalysis) else each.scenario: each for each in found}
    return list(by_name.values())


def scenarios(
    study: Study,
    reported: Inference,
    analyses: Sequence[OtherAnalysis | SkippedScenario],
    effects: Mapping[str, Pair],
) -> list[Scenario | SkippedScenario]:
    """`effects` holds design rows by variable: the summary's results that are no single coefficient."""
    return [
        _scenario(study, reported, each, effects) if isinstance(each, OtherAnalysis) else each
        for each in analyses
    ]


def _scenario(
    study: Study, declared: Inference, analysis: OtherAnalysis, effects: Mapping[str, Pair]
) -> Scenario:
    other = analysis.inference

    def judge(before: Estimates, after: Estimates) -> tuple[Booleans, Booleans]:
        """Which conclusions flip, and which of those do so by a margin that matters."""
        pairs = list(zip(Estimate.each_of(before), Estimate.each_of(after), strict=True))
        flipped = [conclusion.flips(*pair, other.alpha) for pair in pairs]
        return np.array(flipped, bool), np.array(
            [analysis.overturns(*pair, other.alpha) for pair in pairs], bool
        )

    flipped, fragile = judge(declared.coefficients, other.coefficients)
    fragile[: study.slopes.start] = False  # no conclusion rests on the intercept
    judged = {
        key: judge(declared.combinations(rows), other.combinations(rows)) for key, rows in effects.items()
    }
    return Scenario(
        scenario=analysis.name,
        coefficients=coefficient_records(study.names, other.coefficients, other.alpha),
        rows_left_out=analysis.rows_left_out,
        flipped=list(compress(study.names, flipped)),
        fragile=list(compress(study.names, fragile)),
        flipped_effects=[variable for variable, (flips, _) in judged.items() if flips.any()],
        fragile_effects=[variable for variable, (_, breaks) in judged.items() if breaks.any()],
    )
