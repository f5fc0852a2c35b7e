"""The same model on every row, under other standard errors, a robust fit, and without influential rows."""

from collections.abc import Awaitable, Callable, Iterator, Mapping
from dataclasses import dataclass, field, replace

import numpy as np

from regreport import conclusion, thresholds
from regreport.arrays import Floats, Integers
from regreport.checks.auto import Choice
from regreport.checks.context import CheckContext, is_curved
from regreport.checks.regression import effective_rows
from regreport.checks.sensitivity.trials import Analysis, Trial, set_aside, weightiest
from regreport.checks.structure import DetectedStructure
from regreport.checks.targets import Target
from regreport.compensated import Pair
from regreport.config import config_line
from regreport.contrasts.coefficients import coefficient_records
from regreport.engine.tasks import start
from regreport.findings import Finding, RowNames, notice
from regreport.model.covariance.clustered import Clustered
from regreport.model.covariance.estimator import Covariance, Undefined
from regreport.model.estimate import Estimate
from regreport.model.inference import Estimates, Inference, infer
from regreport.model.solver import refit_without
from regreport.model.study import Study
from regreport.results.checks import EFFECTIVE_ROWS, ROBUST_FIT, WITHOUT_ROWS, Scenario, SkippedScenario


@dataclass(frozen=True)
class Refit:
    scenario: str
    inference: Inference
    counts: bool = True  # as in Trial
    rows_left_out: list[str] = field(default_factory=list)
    indices_left_out: Integers | None = None

    def trials(self, targets: list[Target]) -> list[Trial]:
        return list(filter(None, map(self._trial, targets)))

    def _trial(self, target: Target) -> Trial | None:
        if imputation := target.imputation:  # which has errors of its own, and no robust form
            if self.indices_left_out is None:
                return None
            rest = imputation.without(self.indices_left_out)
            return Trial(target, rest.estimate, 1, self.counts) if rest.can_be_made else None
        comparison = target.comparison
        before, after = (
            each.combinations(comparison.rows) for each in (comparison.inference, self.inference)
        )
        (estimate,) = Estimate.each_of(after)
        return Trial(target, estimate, float(after.leverage[0] / before.leverage[0]), self.counts)


Refits = list[Refit | SkippedScenario]
_Pairs = list[tuple[Estimate, Estimate]]


async def refit(study: Study, due: Awaitable[CheckContext], chosen: Awaitable[Choice]) -> Refits:
    """Start it early: the fit without some rows takes two passes."""
    if study.fit.is_perfect:
        return [SkippedScenario(name, "perfect_fit") for name in ("HC3", WITHOUT_ROWS)]
    without_rows = start(_without_influential_rows(study))
    alternatives, reported = await study.alternatives, await study.inferred
    found: list[Refit | SkippedScenario | None] = [
        Refit(name, other, counts=False) for name, other in alternatives.items() if other is not reported
    ]
    if "HC3" not in alternatives:
        found.append(SkippedScenario("HC3", "leverage_one"))
    further = []
    if study.fit.df_model:
        choice = await chosen
        further = [
            await _under_auto(study, choice),
            *_doubts_of_hc3(await due, choice),
            _robust_fit(await due),
        ]
    found += [await without_rows, *further]
    return list({each.scenario: each for each in found if each}.values())


async def _without_influential_rows(study: Study) -> Refit | SkippedScenario:
    fit = study.fit
    influential = await study.influence.most_influential
    # Of two that pull alike, as a pair of replicates does, the file's order must not choose.
    groupings = study.estimator.groupings if isinstance(study.estimator, Clustered) else ()
    clusters = (grouping.codes(influential.source) for grouping in groupings)
    order = np.lexsort((*clusters, influential.source.keys, -influential.cooks_distance.round(12)))
    left_out = influential.source.take(order[: max(fit.n // thresholds.ROWS_PER_ROW_LEFT_OUT, 1)])
    if fit.df_model == 1 and (await fit.residual_sums).max_leverage == 1:
        return SkippedScenario(WITHOUT_ROWS, "coefficient_lost")
    if fit.df_resid <= len(left_out):
        return SkippedScenario(WITHOUT_ROWS, "too_few_rows")
    rest = await refit_without(fit, left_out)
    if rest is None:
        return SkippedScenario(WITHOUT_ROWS, "coefficient_lost")
    try:
        inference = await infer(rest, study.estimator, study.plan.config.model.confidence)
    except Undefined as undefined:
        return SkippedScenario(WITHOUT_ROWS, undefined.reason)
    names = [left_out.row_name(row) for row in range(len(left_out))]
    _, ties = np.unique(study.excerpt.y, return_counts=True)
    are_the_events = study.design.y.is_binary or 1 - ties.max() / ties.sum() <= thresholds.RARE_EVENTS
    return Refit(WITHOUT_ROWS, inference, not are_the_events, names, left_out.indices)


async def _under_auto(study: Study, choice: Choice) -> Refit | SkippedScenario | None:
    """A declared estimator is never replaced, but its answer must survive the one that the data calls for."""
    estimator = choice.estimator
    if estimator.name == study.estimator.name or not estimator.allows_for:
        return None
    if estimator.allows_for < study.estimator.allows_for:
        return None
    try:
        inference = await study.inference_under(estimator)
        return Refit(inference.name, inference)
    except Undefined as undefined:
        return SkippedScenario(estimator.name, undefined.reason)


@dataclass(frozen=True, eq=False, kw_only=True)
class _KishCovariance(Covariance):
    """In the manner of Satterthwaite (1946): degrees of freedom from the rows that carry each estimate."""

    structure: DetectedStructure

    def degrees_of_freedom(self, directions: Floats) -> Floats:
        rows = effective_rows(self.structure.weights_of(directions.T))
        return np.minimum(thresholds.DF_PER_EFFECTIVE_ROW * rows, self.df)


def _doubts_of_hc3(context: CheckContext, choice: Choice) -> Iterator[Refit]:
    """HC3 is itself uncertain where a few rows carry an estimate, and n − k degrees of freedom hide that."""
    own, structure, targets = context.inference, context.structure, context.targets
    if own.estimator is not choice.estimator or choice.reason not in ("uneven_spread", "few_rows_decide"):
        return
    if not targets or not structure.has_all_rows:
        return
    covariance = _KishCovariance(own.covariance.middle, own.covariance.df, structure=structure)
    df = covariance.degrees_of_freedom(np.array([target.direction for target in targets]))
    are_few = df.min() < min(thresholds.FEW_ROWS, own.covariance.df)
    # The clearest of many pairs is often the luckiest.
    is_picked = are_few and targets[0].question.difference.adjustment
    is_narrower = all(each.classical_error > each.std_error for each in targets)
    if is_narrower and (choice.reason == "few_rows_decide" or is_picked):
        yield Refit("classical", context.study.classical)  # it came out narrow by chance
    if are_few:
        yield Refit(EFFECTIVE_ROWS, replace(own, covariance=covariance))


def _robust_fit(context: CheckContext) -> Refit | SkippedScenario:
    """Skewed but sound data moves it too, so it counts only through the group of outliers that it shows."""
    study, structure = context.study, context.structure
    if not structure.has_all_rows:
        return SkippedScenario(ROBUST_FIT, "too_many_rows")
    robust, regression = structure.robust, structure.regression
    if robust is None:
        return SkippedScenario(ROBUST_FIT, structure.obstacle_to_robust_fit or "coarse_response")
    fit, own = study.fit, context.inference
    in_basis = regression.q.T @ (regression.residuals - robust.residuals)
    shift = fit.basis.transform.high @ in_basis * fit.sigma
    moved = replace(fit, estimates=fit.estimates + Pair.of(shift))
    if structure.outlier_group is not None:  # HC3 was widened by the outliers, which this fit sets aside
        covariance = Covariance(np.eye(fit.k) * fit.ms_residual * robust.variance_factor(), fit.df_resid)
    else:  # where rows are dependent or unevenly spread, its errors widen as those of least squares do
        covariance = replace(own.covariance, middle=own.covariance.middle * robust.variance_factor())

    return Refit(ROBUST_FIT, replace(own, fit=moved, covariance=covariance), counts=False)


async def with_refits(
    due: Awaitable[CheckContext], refits: Awaitable[Refits], changed_models: Awaitable[list[Analysis]]
) -> list[Analysis]:
    """The whole list. The refit that differs most raises a finding, unless outliers are already named."""
    context, others = await due, await changed_models
    made = [each for each in await refits if isinstance(each, Refit)]
    analyses = [
        Analysis(
            each.scenario,
            each.trials(context.every_target + (context.rivals if each.rows_left_out else [])),
            rows_left_out=len(each.rows_left_out),
        )
        for each in made
    ]
    has_outliers = any(each.finding and each.finding.code == "outlier_group" for each in others)
    if has_outliers or any(_is_unclear_for_its_curve(context, each.indices_left_out) for each in made):
        analyses = [set_aside(each) if each.scenario == WITHOUT_ROWS else each for each in analyses]
    trial = weightiest(
        [trial for each in analyses for trial in each.trials if trial.target not in context.rivals]
    )
    for place, each in enumerate(analyses):
        if trial and trial.overturns and trial in each.trials:
            analyses[place] = replace(each, finding=_fragile_conclusion(made[place], trial))
    return analyses + others


def _is_unclear_for_its_curve(context: CheckContext, left_out: Integers | None) -> bool:
    """The rows at the end of a curve pull on a straight line. The curve must show without them too."""
    structure, targets = context.structure, context.targets
    if (
        left_out is None
        or len(targets) != 1
        or targets[0].is_clear
        or context.rivals
        or not structure.is_usable
    ):
        return False
    rest = structure.regression.ignoring(np.isin(structure.rows.source.indices, left_out))
    return any(
        share >= thresholds.NOTABLE_BEND and is_curved(rest, context.values_of(factor))
        for factor, share in context.squares.items()
        if targets[0].variables == set(factor.variables)
    )


def fragile_conclusions(analyses: list[Analysis]) -> list[Finding]:
    return [each.finding for each in analyses if each.finding and each.finding.code == "fragile_conclusion"]


def _fragile_conclusion(refit: Refit, trial: Trial) -> Finding:
    if refit.scenario == WITHOUT_ROWS:
        rows = RowNames(tuple(refit.rows_left_out))
        return notice("fragile_conclusion.rows", "warning", count=len(rows.names), rows=rows, **trial.facts)
    if refit.scenario == EFFECTIVE_ROWS:
        return notice("fragile_conclusion.effective_rows", "warning", **trial.facts)
    suggestion = config_line("covariance", "auto")
    return notice("fragile_conclusion.errors", "warning", suggestion, estimator=refit.scenario, **trial.facts)


def of_coefficients(
    study: Study, refits: Refits, effects: Mapping[str, Pair]
) -> list[Scenario | SkippedScenario]:
    """`effects` holds design rows by variable: the summary's results that are no single coefficient."""
    return [_scenario(study, each, effects) if isinstance(each, Refit) else each for each in refits]


def _scenario(study: Study, refit: Refit, effects: Mapping[str, Pair]) -> Scenario:
    own, other = study.inference, refit.inference
    coefficients = _pairs(own.coefficients, other.coefficients)
    by_name = {name: [pair] for name, pair in zip(study.names, coefficients, strict=True)}
    slopes = {name: by_name[name] for name in study.names[study.slopes]}
    by_variable = {
        key: _pairs(own.combinations(rows), other.combinations(rows)) for key, rows in effects.items()
    }

    def names(test: Callable[[Estimate, Estimate, float], bool], among: Mapping[str, _Pairs]) -> list[str]:
        return [name for name, pairs in among.items() if any(test(*pair, own.alpha) for pair in pairs)]

    return Scenario(
        scenario=refit.scenario,
        coefficients=coefficient_records(study.names, other.coefficients, other.alpha),
        rows_left_out=refit.rows_left_out,
        flipped=names(conclusion.flips, by_name),
        fragile=names(conclusion.overturns, slopes) if refit.counts else [],
        flipped_effects=names(conclusion.flips, by_variable),
        fragile_effects=names(conclusion.overturns, by_variable) if refit.counts else [],
    )


def _pairs(before: Estimates, after: Estimates) -> _Pairs:
    return list(zip(Estimate.each_of(before), Estimate.each_of(after), strict=True))
