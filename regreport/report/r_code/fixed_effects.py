"""Absorbed fixed effects in R: dummy columns where they are few, and swept out where they are many."""

from collections.abc import Iterator, Sequence

from regreport.formula.terms import Absorbed, Formula
from regreport.report.r_code.standard_errors import Errors
from regreport.report.r_code.syntax import name

MOST_DUMMIES = 2_000
MOST_DUMMIES_FOR_CLUB_SANDWICH = 150  # its memory grows with their cube

_WITHOUT_SINGLETONS = """repeat {{  # leave out the rows that are alone in a level
  levels <- with(d, list({effects}))
  alone <- Reduce(`|`, lapply(levels, function(f) tabulate(f)[f] == 1))
  if (!any(alone)) break
  d <- d[!alone, ]
}}"""
_SWEPT = """without <- function(effects, A, root) {  # the weighted columns A, less their fixed effects
  if (!length(effects)) return(A)
  D <- do.call(rbind, lapply(effects, function(f) Matrix::fac2sparse(factor(f))))
  D <- D %*% Matrix::Diagonal(x = root)
  D <- D / sqrt(Matrix::rowSums(D^2))
  solver <- Matrix::Cholesky(Matrix::tcrossprod(D), Imult = 1e-9)
  for (round in 1:6) A <- A - as.matrix(Matrix::crossprod(D, Matrix::solve(solver, D %*% A)))
  A
}
given <- cbind(model.response(frame), model.matrix(terms(frame), frame)[, -1, drop = FALSE])
given <- root * scale(given, scale = FALSE)
swept <- without(effects, given, root)
X <- swept[, -1, drop = FALSE]
X[, colSums(X^2) < 1e-18 * colSums(given^2)[-1]] <- 0  # the effects hold such a column
fit <- lm.fit(X, swept[, 1], tol = 1e-11)
b <- coef(fit)[!is.na(coef(fit))]
X <- X[, names(b), drop = FALSE]
e <- residuals(fit)"""
_FIXEST_ERRORS = {"classical": '"iid"', "HC1": '"hetero"'}


def dummies(formula: Formula) -> list[str]:
    """They go first, so that R too drops a term that they determine."""
    return [f"interaction({', '.join(map(name, effect))}, drop = TRUE)" for effect in formula.absorbed]


def without_singletons(formula: Formula) -> str:
    return _WITHOUT_SINGLETONS.format(effects=", ".join(dummies(formula)))


def slopes(formula: Formula) -> str:
    return f"slopes <- names(which(!is.na(coef(fit)) & fit$assign > {len(formula.absorbed)}))"


def is_swept(errors: Errors, levels: int) -> bool:
    """Whether effects with so many levels in all go without dummy columns."""
    if errors.model.covariance == "CR2":
        return levels > MOST_DUMMIES_FOR_CLUB_SANDWICH
    return levels > (0 if errors.model.is_bias_reduced else MOST_DUMMIES)


def swept(
    errors: Errors, response: str, terms: Sequence[str], formula: Formula, weights: str | None
) -> Iterator[str]:
    if not errors.model.is_bias_reduced:
        yield from _in_fixest(errors, response, terms, formula, weights)
        return
    yield f"frame <- model.frame({response} ~ {' + '.join(term for term in terms if term != '0')}, d)"
    yield f"effects <- with(d, list({', '.join(dummies(formula))}))"
    yield f"root <- sqrt(with(d, {weights}))" if weights else "root <- rep(1, nrow(d))"
    yield _SWEPT
    yield from errors.by_cluster()


def _in_fixest(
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
