"""Overlap is a warning only if it hides a result that was asked about."""

from collections import Counter
from collections.abc import Awaitable
from dataclasses import replace

from regreport import thresholds
from regreport.checks.assessment import Assessment, flagged, skipped, unflagged
from regreport.checks.collinearity.statistics import inflation_factors
from regreport.checks.context import CheckContext
from regreport.findings import notice
from regreport.formula.definitions import lag_of
from regreport.model.coding import Term
from regreport.model.study import Study
from regreport.results.checks import Inflation


async def assess(study: Study, due: Awaitable[CheckContext]) -> Assessment:
    inflation = await inflation_factors(study)
    return replace(_judge(await due, inflation), records={"collinearity": inflation})


def _judge(context: CheckContext, inflation: list[Inflation]) -> Assessment:
    study = context.study
    if not study.terms:
        return skipped("no_predictors", {})
    if study.fit.is_perfect:
        return skipped("perfect_fit", {})
    if len(study.terms) == 1:
        return unflagged(study, {}, "collinearity.one_term")
    factors = {term: each.error_factor for term, each in zip(study.terms, inflation, strict=True)}
    inflated = [term for term, factor in factors.items() if factor >= thresholds.MATERIAL_INFLATION]
    if not inflated:
        return unflagged(study, {}, "collinearity.none", factor=max(factors.values()))

    sources = {
        term: {lag_of(study.plan.computed, name)[0] for name in term.variables} for term in study.terms
    }
    uses = Counter(name for names in sources.values() for name in names)
    separate = [term for term in inflated if all(uses[name] == 1 for name in sources[term])]
    terms = separate or inflated
    names = tuple(":".join(map(study.factor_label, term.factors)) for term in terms)
    factor = max(factors[term] for term in terms)
    if masked := [term for term in separate if not _is_significant(context, term)]:
        # A rival that the overlap masks might have been the answer, if none other is clear.
        is_open = bool(context.rivals) and not context.targets[0].is_clear
        bears = is_open or any(context.concerns(term.variables) for term in masked)
        finding = notice(
            "collinearity.masking",
            "warning" if bears else "note",
            names=names,
            factor=factor,
            count=len(names),
        )
        return flagged({}, finding)
    wording = "harmless" if separate else "built_in"
    return flagged({}, notice(f"collinearity.{wording}", "note", names=names, factor=factor))


def _is_significant(context: CheckContext, term: Term) -> bool:
    return context.inference.test_zero(context.study.terms[term]).p_value < context.inference.alpha
