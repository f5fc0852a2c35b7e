"""R that repeats the forecast from `fit`, by the same steps as features/forecast."""

from collections.abc import Iterable, Iterator
from textwrap import indent

from regreport.features.forecast import records
from regreport.features.forecast.records import Forecast
from regreport.report.r_code.data import clock
from regreport.report.r_code.syntax import Columns, is_number, name, vector

_INVERSES = {
    None: "identity",
    "log": "exp",
    "log2": "function(y) 2^y",
    "log10": "function(y) 10^y",
    "log1p": "expm1",
    "sqrt": "function(y) pmax(y, 0)^2",
}
_MATRIX = """predictors <- delete.response(terms(fit))
frame <- model.frame(predictors, rbind(d, coming), na.action = na.pass)
X <- model.matrix(predictors, frame, fit$contrasts)[, !is.na(coef(fit)), drop = FALSE]
y <- model.response(model.frame(fit))
p <- cumsum(c(1, round(diff(time) / {size:.15g}), rep(1, h)))  # each row's period
k <- ncol(X)
I_k <- diag(k)
about_mean <- function(m, at) {{  # contrasts of m levels, whose columns are `at`, as waves
  j <- 2:m %/% 2; angles <- 2 * pi * outer(j, 1:m - 1) / m
  waves <- cos(angles - pi / 2 * (2:m %% 2)); rownames(waves) <- j
  (waves / sqrt(rowSums(waves^2)))[, tail(1:m, length(at)), drop = FALSE] %*% I_k[at, ]
}}"""
_SAMPLE = """older <- length(y) - {recent}
rows <- c(sort(unique(floor((1:{sampled} * {ratio!r}) %% 1 * older))), older + 0:{last}) + 1
all_rows <- c(rows, length(y) + 1:h)
X <- X[all_rows, , drop = FALSE]; p <- p[all_rows]; y <- y[rows]"""
_MEMBERS = """n <- length(y); past <- 1:n; ahead <- n + 1:h
df <- n + nrow(seasons) + nrow(trend) - k
apart <- abs(outer(p, p, "-")); since <- outer(p, p, pmin)
phi <- {damping}
of_sum <- function(m) m * (1 + phi) / (1 - phi) - 2 * phi * (1 - phi^m) / (1 - phi)^2
from_slope <- (outer(of_sum(p), of_sum(p), "+") - of_sum(apart)) / 2
from_season <- {from_season}
fits <- list()
for (rho in {persistences}) for (slope in {slopes})
for (change in {changes}) {{
  from_shocks <- if (rho == 1) since else rho^apart / (1 - rho^2)
  L <- t(chol(from_shocks + slope * from_slope + change * from_season))
  Z <- forwardsolve(L[past, past], cbind(X[past, ], y))
  expected <- L[ahead, past, drop = FALSE] %*% Z
  shocks <- tcrossprod(L[ahead, ahead, drop = FALSE])
  for (of_seasons in {of_seasons})
  for (of_trend in {of_trend}) {{
    prior <- c(of_seasons[1] / as.numeric(rownames(seasons))^of_seasons[2], rep(of_trend, nrow(trend)))
    shrinking <- cbind(rbind(seasons, trend), 0 * prior) / sqrt(prior)
    R <- qr.R(qr(rbind(Z, shrinking), tol = 0))
    root <- abs(diag(R)); inverse <- backsolve(R, I_k, k)
    b <- inverse %*% R[1:k, k + 1]
    fits[[length(fits) + 1]] <- list(
      b = b, carried = expected %*% c(-b, 1), x = expected[, 1:k, drop = FALSE],
      inverse = inverse, shocks = shocks, s2 = root[k + 1]^2 / df,
      score = -sum(df * log(root[k + 1]), log(root[1:k]), log(diag(L)[past]), log(prior) / 2))
  }}
}}
score <- sapply(fits, `[[`, "score")
weight <- proportions(exp(score - max(score)))
average <- function(of) Reduce(`+`, Map(function(each, w) w * of(each), fits, weight))
b <- average(function(each) each$b); carried <- average(function(each) each$carried)
x <- X[ahead, , drop = FALSE]; feedback <- matrix(0, h, h)"""
_ITERATION = """lags <- {lags}; at <- {columns}
for (i in 1:h) for (j in which(lags < i)) {{
  x[i, at[j]] <- x[i - lags[j], ] %*% b + carried[i - lags[j]]
  feedback[i, i - lags[j]] <- b[at[j]]
}}"""
_RANGES = """centre <- c(x %*% b + carried)
S <- average(function(each) tcrossprod(x %*% each$b + each$carried - centre) +
  each$s2 * (each$shocks + tcrossprod((x - each$x) %*% each$inverse)))
S <- solve(diag(h) - feedback, t(solve(diag(h) - feedback, S)))
se <- sqrt(diag(S)); ends <- c(estimate = 0, low = -1, high = 1) * qt({upper:.15g}, df)
back <- {inverse}
slopes <- (back(centre + se) - back(centre - se)) / se
shared <- c(S %*% slopes) / sqrt(c(slopes %*% S %*% slopes))
scatter <- outer(sqrt(pmax(se^2 - shared^2, 0)), qnorm(ppoints({quantiles}, 3 / 8)))
total <- sapply(ends, function(z) sum(back(centre + z * shared + scatter)))
rbind(back(centre + outer(se, ends)), total = total / {quantiles})"""


def forecast(columns: Columns) -> Iterator[str]:
    if columns.results.forecast:
        yield "forecast <- local({  # a weighted mean of generalised least-squares forecasts"
        yield from (indent(step, "  ") for step in _steps(columns, columns.results.forecast))
        yield "})"
        yield "print(forecast)"


def _steps(columns: Columns, found: Forecast) -> Iterator[str]:
    model = columns.results.model
    yield from _coming_rows(columns, found)
    yield from clock(columns, found.step)
    yield _MATRIX.format(size=found.step.size)
    yield from _contrasts(columns, found)
    if columns.results.fit.n > records.RECENT_ROWS + records.OLDER_ROWS:
        recent = records.RECENT_ROWS
        yield _SAMPLE.format(
            recent=recent, last=recent - 1, sampled=records.OLDER_ROWS, ratio=records.GOLDEN_RATIO
        )
    terms, length = found.terms, found.terms.season_length
    of_seasons = records.season_variances(columns.results.fit.n, length)
    yield _MEMBERS.format(
        damping=records.SLOPE_DAMPING,
        from_season=f"(apart %% {length} == 0) * since / {length}" if length else "0",
        persistences=_numbers(records.PERSISTENCES),
        slopes=_numbers(records.SLOPE_VARIANCES),
        changes=_numbers(records.SEASON_CHANGES if length else [0]),
        of_seasons=f"list({', '.join(map(_numbers, of_seasons))})" if terms.seasons else 1,
        of_trend=_numbers(records.TREND_VARIANCES if terms.trend else [1]),
    )
    if terms.lags:
        places = (_places(columns, term)[0] for term in terms.lags)
        yield _ITERATION.format(lags=_numbers(terms.lags.values()), columns=_numbers(places))
    yield _RANGES.format(
        upper=(1 + model.confidence) / 2,
        inverse=_INVERSES[model.response.transform],
        quantiles=records.QUANTILES,
    )


def _coming_rows(columns: Columns, found: Forecast) -> Iterator[str]:
    yield f"h <- {len(found.periods)}"
    yield "coming <- d[rep(nrow(d), h), ]"
    yield 'at <- jsonlite::fromJSON("results.json")$forecast$periods$at  # the coming predictors'
    for column in found.periods[0].at:
        cells, given, kind = (
            f"coming${name(column)}",
            f"at${name(column)}",
            columns.results.model.kinds[column],
        )
        if kind == "date":
            local = f"coming${name(columns.local(column))}"
            if local != cells:
                yield f"{cells} <- moment({given}) + ({cells} - {local})"
            yield f"{local} <- moment({given})"
        elif kind == "number" or all(map(is_number, columns.levels(column))):
            yield f"{cells}[] <- as.numeric({given})"
        else:
            yield f"{cells}[] <- {given}"


def _contrasts(columns: Columns, found: Forecast) -> Iterator[str]:
    """Those of the coefficients that are shrunk towards zero."""
    of_seasons = ["I_k[0, , drop = FALSE]"]
    for term, levels in found.terms.seasons.items():
        first, *_, last = _places(columns, term) * 2
        of_seasons.append(f"about_mean({levels}, {first}:{last})")
    yield f"seasons <- rbind({', '.join(of_seasons)})"
    if found.terms.trend is None:
        yield "trend <- I_k[0, , drop = FALSE]"
        return
    (place,) = _places(columns, found.terms.trend)
    yield f"rise <- (X[nrow(d), {place}] - X[1, {place}]) / (p[nrow(d)] - 1)"
    yield f"trend <- rise * I_k[{place}, , drop = FALSE]"


def _places(columns: Columns, term: str) -> list[int]:
    return [place for place, each in enumerate(columns.results.coefficients, 1) if each.term == term]


def _numbers(values: Iterable[float]) -> str:
    return vector(f"{value:g}" for value in values)
