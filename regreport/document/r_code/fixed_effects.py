"""Absorbed fixed effects in R: dummy columns where they are few, and fixest where they are many."""

from collections.abc import Iterator, Sequence

from regreport.document.r_code.errors import Errors
from regreport.document.r_code.syntax import name
from regreport.formula.terms import Absorbed, Formula

MOST_DUMMIES = 2_000

_WITHOUT_SINGLETONS = """repeat {{  # leave out the rows that are alone in a level
  levels <- with(d, list({effects}))
  alone <- Reduce(`|`, lapply(levels, function(f) tabulate(f)[f] == 1))
  if (!any(alone)) break
  d <- d[!alone, ]
}}"""
_FIXEST_ERRORS = {"classical": '"iid"', "HC1": '"hetero"'}


def dummies(formula: Formula) -> list[str]:
    """They go first, so that R too drops a term that they determine."""
    return [f"interaction({', '.join(map(name, effect))}, drop = TRUE)" for effect in formula.absorbed]


def without_singletons(formula: Formula) -> str:
    return _WITHOUT_SINGLETONS.format(effects=", ".join(dummies(formula)))


def slopes(formula: Formula) -> str:
    return f"slopes <- names(which(!is.na(coef(fit)) & fit$assign > {len(formula.absorbed)}))"


def in_fixest(
    errors: Errors, response: str, terms: Sequence[str], formula: Formula, weights: str | None
) -> Iterator[str]:
    model = errors.model
    vcov = _FIXEST_ERRORS.get(model.covariance, '"hetero"')
    if errors.clusters:
        vcov = f"~ {' + '.join(map(name, errors.clusters))}"
    if model.covariance not in (*_FIXEST_ERRORS, "cluster"):
        yield f"# fixest has no {model.covariance} errors, so only the estimates are sure to agree."
    effects = " + ".join(map(_crossed, formula.absorbed))
    written = f"{response} ~ {' + '.join(terms)} | {effects}"
    weighting = f", weights = ~ {weights}" if weights else ""
    options = f"{weighting}, vcov = {vcov}, fixef.tol = 1e-10"
    yield f"fit <- fixest::feols({written}, d{options})"
    yield "print(summary(fit))"
    yield f"print(confint(fit, level = {model.confidence}))"


def _crossed(effect: Absorbed) -> str:
    return "^".join(map(name, effect))
