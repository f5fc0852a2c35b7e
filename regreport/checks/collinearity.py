"""Do the predictors overlap so much that their shares cannot be told apart?"""

from collections import Counter

from regreport.analysis.notices import notice
from regreport.checks.assessment import Assessment, flagged, skipped, unflagged
from regreport.findings import Level
from regreport.model.study import Study

MATERIAL_FACTOR = 10**0.5  # a VIF of 10


def assess(study: Study) -> Assessment:
    if not study.terms or study.fit.is_perfect:
        return skipped("perfect_fit" if study.terms else "no_predictors", {})
    if len(study.terms) == 1:
        return unflagged(study, {}, "collinearity.one_term")
    factors = dict(zip(study.terms, (row.error_factor for row in study.inflation), strict=True))
    inflated = [term for term, factor in factors.items() if factor >= MATERIAL_FACTOR]
    if not inflated:
        return unflagged(study, {}, "collinearity.none", factor=max(factors.values()))
    uses = Counter(name for term in study.terms for name in term.variables)
    separate = [term for term in inflated if all(uses[name] == 1 for name in term.variables)]
    unclear = [
        t for t in separate if not study.inference.test_zero(study.terms[t]).p_value < study.inference.alpha
    ]
    wording = "masking" if unclear else "harmless" if separate else "built_in"
    terms = separate or inflated
    names = tuple(":".join(map(study.factor_label, term.factors)) for term in terms)
    factor = max(factors[term] for term in terms)
    level: Level = "warning" if unclear else "note"
    return flagged({}, notice(f"collinearity.{wording}", level, names=names, factor=factor))
