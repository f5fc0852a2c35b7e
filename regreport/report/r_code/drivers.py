"""The drivers' shares in R, by fitting the model to each subset of the predictors."""

from collections.abc import Iterator, Sequence

from regreport.report.r_code.syntax import text, vector
from regreport.results.root import Results

_EXACT = """  is_in <- as.matrix(expand.grid(rep(list(c(FALSE, TRUE)), p)))
  left <- apply(is_in, 1, sse)
  others <- rowSums(is_in) - is_in
  gains <- colSums(left * (1 - 2 * is_in) / choose(p - 1, others)) / p"""
_SAMPLED = """  set.seed(1)  # R draws other orders than regreport, so the shares agree to about two decimals
  gains <- rowMeans(replicate(200, {
    place <- sample(p)
    -diff(sapply(0:p, function(count) sse(place <= count)))[place]
  }))"""


def shares(
    results: Results, response: str, terms: Sequence[str], effects: Sequence[str], weights: str | None
) -> Iterator[str]:
    drivers = results.drivers
    fits_constant = any(set(each.variables) <= set(each.levels) for each in results.coefficients)
    constant = "1" if results.is_centred or fits_constant else "0"
    weighting = f", weights = {weights}" if weights else ""
    in_terms = (
        f"{text(each.variable)} = {vector(str(place + 1) for place in each.terms)}" for each in drivers
    )
    yield "shares <- local({  # of R-squared: each predictor's mean gain over the orders of entry"
    yield f"  terms <- {vector(text(term) for term in terms if term != '0')}"
    yield f"  in_terms <- list({', '.join(in_terms)})"
    yield "  p <- length(in_terms)"
    yield f"  refit <- function(terms) lm(reformulate(terms, quote({response})), d{weighting}, tol = 1e-11)"
    yield f"  always <- {vector(map(text, [constant, *effects]))}"
    yield "  entered <- function(is_in) terms[!seq_along(terms) %in% unlist(in_terms[!is_in])]"
    yield "  sse <- function(is_in) deviance(refit(c(always, entered(is_in))))"
    yield _SAMPLED if drivers[0].orders_sampled else _EXACT
    yield "  setNames(gains / deviance(refit(always[1])), names(in_terms))"
    yield "})"
    yield "print(shares)"
