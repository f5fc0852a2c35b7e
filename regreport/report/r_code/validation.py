"""R that repeats the validation on unseen rows, by refitting wherever that is the plainer way."""

from collections.abc import Iterator
from textwrap import indent

from regreport.features.validation.records import Validation
from regreport.report.r_code.syntax import name

_INVERSES = {
    None: "{}",
    "log": "exp({})",
    "log2": "2^({})",
    "log10": "10^({})",
    "log1p": "expm1({})",
    "sqrt": "pmax({}, 0)^2",
}
_START = """y <- fitted(whole) + residuals(whole)
w <- if (is.null(weights(whole))) rep(1, length(y)) else weights(whole)"""
_ONE_AT_A_TIME = """h <- hatvalues(whole)
predicted <- ifelse(h < 1 - 1e-9, y - residuals(whole) / (1 - h), NA)"""
_REFIT = """x <- qr.Q(whole$qr)[, seq_len(whole$rank), drop = FALSE] / sqrt(w)
probe <- x %*% sin(seq_len(ncol(x)))  # a refit finds it again wherever it can predict
predicted <- rep(NA, length(y))
for (unseen in parts) {{
  seen <- {seen}
  s <- svd(sqrt(w[seen]) * x[seen, , drop = FALSE])
  inverse <- s$v %*% (ifelse(s$d^2 > 1e-9, 1 / s$d, 0) * t(s$u))
  b <- inverse %*% (sqrt(w[seen]) * cbind(y, probe)[seen, , drop = FALSE])
  p <- x[unseen, , drop = FALSE] %*% b
  predicted[unseen] <- ifelse(abs(p[, 2] - probe[unseen]) * sqrt(w[unseen]) < 1e-7,
    p[, 1], NA)
}}"""
_STRETCHES = """later <- (max(length(y) %/% 2, whole$rank + 1) + 1):length(y)
parts <- split(later, sort(rep_len(1:{fits}, length(later))))"""
_SCORES = """known <- !is.na(miss)
average <- function(values) {average}
c(n = sum(known), mae = average(abs(miss)), rmse = sqrt(average(miss^2)))"""


def validation_code(
    validation: Validation, lm_call: str, transform: str | None, has_sampling_weights: bool
) -> Iterator[str]:
    """`lm_call` fits the model to `d`, which for a series is in time order."""
    inverse = _INVERSES[transform]
    average = "weighted.mean(values[known], w[known])" if has_sampling_weights else "mean(values[known])"
    body = [
        f"whole <- {lm_call}",
        _START,
        *_predictions(validation),
        f"miss <- {inverse.format('y')} - {inverse.format('predicted')}",
        _SCORES.format(average=average),
    ]
    yield "unseen_misses <- local({  # on rows that the fit did not see"
    yield from indent("\n".join(body), "  ").split("\n")
    yield "})"
    yield "print(unseen_misses)"


def _predictions(validation: Validation) -> Iterator[str]:
    if validation.method == "leave_one_out":
        yield _ONE_AT_A_TIME
    elif validation.group:
        yield f"parts <- split(seq_along(y), as.character(d${name(validation.group)}))"
        yield _REFIT.format(seen="-unseen")
    else:
        yield _STRETCHES.format(fits=validation.fits)
        yield _REFIT.format(seen="seq_len(unseen[1] - 1)")
