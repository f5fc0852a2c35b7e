"""Do the predictors overlap so much that their shares cannot be told apart?"""

import math
from collections import Counter
from dataclasses import replace

import numpy as np

from regreport.arrays import Floats, r_factor
from regreport.checks.assessment import Assessment, flagged, skipped, unflagged
from regreport.checks.inquiry import Inquiry
from regreport.findings import notice
from regreport.formula.definitions import lag_of
from regreport.model.coding import Term
from regreport.model.study import Study, make_study
from regreport.results.checks import Inflation

MATERIAL_FACTOR = 10**0.5  # a VIF of 10


async def assess(inquiry: Inquiry) -> Assessment:
    study = inquiry.study
    inflation = await inflation_factors(study)
    await inquiry.due_stakes
    return replace(_judge(inquiry, inflation), inflation=inflation)


async def inflation_factors(study: Study) -> list[Inflation]:
    """Fox and Monette's GVIF of each term, free of the overlap that comes only from where zero lies."""
    usual = await _with_implied_intercept(study)
    plainest = await usual.centred or usual
    skip = plainest.slopes.start  # the first row and column of a triangular factor hold the means
    inverse_root = plainest.fit.basis.transform.high[skip:, skip:]
    root = np.linalg.inv(inverse_root)
    factors = []
    for term, positions in plainest.terms.items():
        block, df = np.array(positions) - skip, len(positions)
        log_gvif = max(_log_det(root[:, block]) + _log_det(inverse_root[block].T), 0.0)
        factors.append(Inflation(term.name, math.exp(min(log_gvif, 700)), df, math.exp(log_gvif / (2 * df))))
    return factors


def _log_det(root: Floats) -> float:
    return 2 * float(np.log(np.abs(r_factor(root).diagonal())).sum())


async def _with_implied_intercept(study: Study) -> Study:
    """A column for every level is an intercept by another name."""
    formula = study.design.formula
    if formula.has_intercept or all(term.numeric for term in study.terms):
        return study
    usual = await make_study(replace(formula, has_intercept=True), study.plan, study.sample, study.estimator)
    has_same_terms = [term.name for term in usual.terms] == [term.name for term in study.terms]
    return usual if has_same_terms else study


def _judge(inquiry: Inquiry, inflation: list[Inflation]) -> Assessment:
    study = inquiry.study
    if not study.terms:
        return skipped("no_predictors", {})
    if study.fit.is_perfect:
        return skipped("perfect_fit", {})
    if len(study.terms) == 1:
        return unflagged(study, {}, "collinearity.one_term")
    factors = {term: each.error_factor for term, each in zip(study.terms, inflation, strict=True)}
    inflated = [term for term, factor in factors.items() if factor >= MATERIAL_FACTOR]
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
    if masked := [term for term in separate if not _is_significant(study, term)]:
        # A rival that the overlap masks might have been the answer, if none other is clear.
        is_open = bool(inquiry.rivals) and not inquiry.stakes[0].conclusion
        bears = is_open or any(inquiry.concerns(term.variables) for term in masked)
        finding = notice("collinearity.masking", "warning" if bears else "note", names=names, factor=factor)
        return flagged({}, finding)
    wording = "harmless" if separate else "built_in"
    return flagged({}, notice(f"collinearity.{wording}", "note", names=names, factor=factor))


def _is_significant(study: Study, term: Term) -> bool:
    return study.inference.test_zero(study.terms[term]).p_value < study.inference.alpha
