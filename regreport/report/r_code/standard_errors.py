"""R that gives the intervals of `fit` under the report's kind of standard errors."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import cast

from regreport.config.estimators import ESTIMATORS
from regreport.config.settings import ColumnKind
from regreport.report.r_code.data import in_time_order
from regreport.report.r_code.syntax import name
from regreport.report.texts import missing_text
from regreport.results.model import ModelSummary

_WEIGHTED_PROBLEM = """root <- if (is.null(weights(fit))) 1 else sqrt(weights(fit))
b <- coef(fit)[!is.na(coef(fit))]
X <- root * model.matrix(fit)[, names(b), drop = FALSE]
e <- root * residuals(fit)"""
_BASIS = """Q <- qr.Q(qr(X, tol = 1e-11))
back <- solve(crossprod(Q, X), tol = 0)  # from this orthonormal basis to the coefficients"""
_AUTOREGRESSIVE = """n <- length(e)
r <- drop(acf(e, lags, demean = FALSE, plot = FALSE)$acf)
smooth <- max(sum(Q[-1, ] * Q[-n, ]), 0) + 1
lost <- 0  # the autocovariance that the model's smooth columns take from the residuals
for (round in 0:5) {
  whole <- (r + lost) / (1 + lost)
  phi <- solve(toeplitz(whole[1:lags]), whole[-1])
  share <- 1 - sum(phi * whole[-1])
  lost <- smooth * share / (1 - sum(phi))^2 / n
}
shocks <- stats::filter(c(rep(0, lags), e), c(1, -phi), sides = 1)[-(1:lags)]
a <- Q %*% t(back)
echoes <- apply(a, 2, function(w) rev(stats::filter(rev(w), phi, "recursive")))
h <- rowSums(Q^2)
shocks <- shocks / ifelse(h < 1 - 1e-9, 1 - h, 1)
se <- sqrt(colSums((echoes * shocks)^2))
inflation <- pmax(share * colSums(echoes^2) / colSums(a^2), 1)
df <- pmax(fit$df.residual / inflation, min(fit$df.residual, 2))"""
_HIDDEN_DRIFT = """# A trend also gets the drift of the most persistent errors that fit about as well.
P <- outer(seq(-1, 1, length.out = n), 0:min(max(round(smooth) - 2, 1), 3), "^")
rho <- 1 - 2^(-(-7:319) / 8)
profile <- sapply(rho, function(r) {{
  Z <- cbind(P, e)
  Z <- rbind(sqrt((1 - r) * (1 + r)) * Z[1, ], diff(Z) + (1 - r) * Z[-n, ])
  pivots <- abs(diag(qr.R(qr(Z, tol = 0))))
  short <- list(ar = 0, partialacf = 0)
  if (lags > 1) short <- ar.yw(Z[-1, ncol(Z)], aic = FALSE, order.max = lags)
  ss <- tail(pivots, 1)^2 * prod(1 - short$partialacf^2)
  fading <- 1 - sum(short$ar)
  left <- n - ncol(P)
  likelihood <- log((1 - r) * (1 + r)) / 2 - sum(log(head(pivots, -1) * fading)) - left / 2 * log(ss)
  c(likelihood, ss / left / fading^2)
}})
top <- max(which(profile[1, ] >= max(profile[1, ]) - {margin}))
unit <- function(x) x / sqrt(sum(x^2))
line <- unit(1:n - (n + 1) / 2)
reach <- function(r) rev(stats::filter(rev(line), r, "recursive"))
first <- reach(rho[top])[1]^2 * rho[top]^2 / (1 - rho[top]^2)  # the shocks before the first row
W <- profile[2, top] * (sum(reach(rho[top])^2) + first) - sum((reach(phi) * shocks)^2)
time <- unit(root * (1:n - weighted.mean(1:n, rep_len(root^2, n))))
widening <- 1 + W * drop(crossprod(a, time))^2 / se^2
se <- se * sqrt(widening)
df <- pmin(df * widening^2, fit$df.residual)"""
_PART_OF_YEAR = """part <- ifelse(grepl("[0-9]", {part}), as.numeric(gsub("[^0-9]", "", {part})),
  match(tolower(substr({part}, 1, 3)), tolower(month.abb)))"""

_REGIONS = """above <- function(v) (v > median(v, na.rm = TRUE)) %in% TRUE
half <- above({east})
region <- 2 * half + ave({north}, half, FUN = above)  # four quarters of the map
cluster <- match(region, unique(region))"""

_UNWEIGHTED = "plain <- lm(e ~ 0 + X, tol = 1e-11)  # the same residuals, without weights"
_SAMPLED = "plain <- lm(e / root ~ 0 + I(X / root), weights = root^2, tol = 1e-11)  # the same residuals"
_CLUB_SANDWICH = """V <- clubSandwich::vcovCR(plain, cluster, "CR2", inverse_var = FALSE)
test <- clubSandwich::coef_test(plain, V)
se <- setNames(test$SE, names(b))
df <- test$df_Satt"""

_START = """power <- function(S, p) with(eigen(S, TRUE),  # without what one cluster alone decides
  vectors %*% (ifelse(values > 1e-9, abs(values)^p, 0) * t(vectors)))
members <- split(seq_along(e), cluster)
G <- length(members)
k <- length(b)"""
_NESTING = """is_nested <- sapply(effects, function(f) all(cluster == cluster[match(f, f)]))"""
_CROSSING_BASIS = """dummies <- function(f) outer(as.integer(f), unique(as.integer(f)), "==")
U <- Q  # a basis of the model, apart from the effects that lie within the clusters
if (!all(is_nested)) {
  Z <- root * do.call(cbind, lapply(effects[!is_nested], dummies))
  Z <- svd(without(effects[is_nested], t(t(Z) / sqrt(colSums(Z^2))), root))
  U <- cbind(Q, Z$u[, Z$d^2 > 1e-11, drop = FALSE])
}"""
_HAT = """L <- U / unlike  # the hat matrix is L R'
R <- U * unlike
RR <- crossprod(R)"""
_CR2 = """adjusted <- function(i, l, r) {{
  within <- diag(length(i)){nested}
  own <- within - tcrossprod(l, r)
  variance <- tcrossprod(own) + l %*% (RR - crossprod(r)) %*% t(l)
  crossprod(within, power(variance, -1 / 2) %*% r[, 1:k, drop = FALSE])
}}"""
_NESTED_IN_CR2 = """
  if (any(is_nested)) {
    N <- root[i] * do.call(cbind, lapply(effects[is_nested], function(f) dummies(f[i])))
    within <- qr.resid(qr(N), within) * outer(1 / root[i], root[i])
  }"""
_CR3 = """adjusted <- function(i, l, r) {  # times e, how far the estimates move without these rows
  sqrt((G - 1) / G) * r %*% power(diag(ncol(U)) - crossprod(l, r), -1)[, 1:k, drop = FALSE]
}"""
_SATTERTHWAITE = """parts <- lapply(members, function(i) {
  l <- L[i, , drop = FALSE]
  r <- R[i, , drop = FALSE]
  A <- adjusted(i, l, r) %*% t(back)
  list(score = crossprod(A, (e / unlike)[i]), own = colSums(A^2),
    l = crossprod(l, A), r = crossprod(r, A))
})
collect <- function(pick) do.call(cbind, lapply(parts, pick))
se <- sqrt(rowSums(collect(function(part) part$score)^2))
df <- sapply(1:k, function(j) {  # tr(P)^2 / tr(P^2), where P = diag(own) - x'y
  l <- collect(function(part) part$l[, j])
  z <- collect(function(part) part$r[, j]) - RR %*% l / 2
  x <- rbind(l, z)
  y <- rbind(z, l)
  diagonal <- drop(collect(function(part) part$own[j])) - colSums(x * y)
  between <- if (G <= 3000) 2 * sum(crossprod(x, y)[upper.tri(diag(G))]^2) else
    sum(tcrossprod(x) * tcrossprod(y)) - sum(colSums(x * y)^2)
  sum(diagonal)^2 / (sum(diagonal^2) + between)
})"""
_APPROXIMATE = """by_others <- Q  # with each crossing effect estimated from the other clusters
for (f in effects[!is_nested]) {
  cell <- paste(cluster, as.integer(f))
  cell <- match(cell, unique(cell))
  whole <- ave(root^2, f, FUN = sum)
  elsewhere <- whole - rowsum(root^2, cell)[cell]
  by_others <- by_others + rowsum(root * Q, cell)[cell, , drop = FALSE] *
    ifelse(elsewhere > 1e-9 * whole, root / elsewhere, 0)
}
parts <- lapply(members, function(i) {
  H <- crossprod(by_others[i, , drop = FALSE], Q[i, , drop = FALSE])
  score <- crossprod(by_others[i, , drop = FALSE], e[i])
  if (eigen(H, TRUE)$values[1] > 0.4) {  # fit again without this cluster
    rest <- without(lapply(effects, `[`, -i), Q[-i, , drop = FALSE], root[-i])
    H <- diag(k) - crossprod(rest)
    score <- -crossprod(rest, e[-i])
  }
  K <- back %*% power(diag(k) - H, -1)
  KH <- K %*% H * mean(unlike[i]^2)
  cbind(K %*% score, rowSums(KH * back), rowSums(KH * K))
})
total <- function(term) Reduce(`+`, lapply(parts, term))
se <- sqrt(total(function(part) part[, 1]^2) * (G - 1) / G)
df <- total(function(part) part[, 2])^2 / total(function(part) part[, 2] * part[, 3])
df <- pmin(pmax(df, 1), G - 1)"""


@dataclass(frozen=True)
class Errors:
    model: ModelSummary
    declared_clusters: list[str]
    slopes_only: bool  # the fit also has dummy columns for fixed effects, and `slopes` names the others
    has_sampling_weights: bool = False

    @property
    def clusters(self) -> list[str]:
        """The columns that the errors are clustered by. A lone unit is declared, but is no cluster."""
        if self.model.covariance_reason == "groups":
            return [str(self.model.covariance_facts["cluster"])]
        return self.declared_clusters if self.model.clusters else []

    @property
    def found_columns(self) -> dict[str, ColumnKind]:
        """Those that the rule `auto` went by, though the config does not name them for that."""
        facts = self.model.covariance_facts
        if self.model.covariance_reason == "groups":
            return dict.fromkeys(self.clusters, "category")
        if self.model.covariance_reason == "regions":
            return dict.fromkeys((str(facts["east"]), str(facts["north"])), "number")
        if "order_kind" not in facts:
            return {}
        found = {str(facts["order_by"]): cast(ColumnKind, facts["order_kind"])}
        if "then_by" in facts:
            found[str(facts["then_by"])] = "category"
        return found

    def in_found_order(self) -> Iterator[str]:
        facts = self.model.covariance_facts
        if "order_kind" not in facts:
            return
        column = str(facts["order_by"])
        for key in reversed([key for key in facts if key.startswith("ties_by")]):
            yield from in_time_order(str(facts[key]), "number")
        if "then_by" in facts:
            yield _PART_OF_YEAR.format(part=f"d${name(str(facts['then_by']))}")
            yield f"d <- d[order(as.numeric(as.character(d${name(column)})), part), ]"
        else:
            yield from in_time_order(column, self.found_columns[column])

    def intervals(self) -> Iterator[str]:
        model, level = self.model, self.model.confidence
        shown = "[slopes, , drop = FALSE]" if self.slopes_only else ""
        if model.is_classical:
            yield f"print(coef(summary(fit)){shown})" if shown else "print(summary(fit))"
            yield f"print(confint(fit, level = {level}){shown})"
        elif model.covariance == "AR":
            yield from (_WEIGHTED_PROBLEM, _BASIS, f"lags <- {model.lags}", _AUTOREGRESSIVE)
            if "likelihood_margin" in model.covariance_facts:
                yield _HIDDEN_DRIFT.format(margin=model.covariance_facts["likelihood_margin"])
            yield from self._with_own_df(shown)
        elif model.covariance == "CR2":
            yield from (_WEIGHTED_PROBLEM, self._cluster_numbers())
            yield in_club_sandwich(self.has_sampling_weights)
            yield from self._with_own_df(shown)
        elif model.is_bias_reduced:
            yield _WEIGHTED_PROBLEM
            yield from self.by_cluster()
        else:
            yield from self._sandwich()
            yield f"print(lmtest::coeftest(fit, V, df = {model.df_inference}){shown})"
            yield f"print(lmtest::coefci(fit, level = {level}, vcov. = V, df = {model.df_inference}){shown})"

    def by_cluster(self) -> Iterator[str]:
        """From `b`, and the weighted problem with its `effects` swept out."""
        yield from (self._cluster_numbers(), _BASIS)
        yield from step_by_step(self.model.covariance, self.has_sampling_weights, self.slopes_only)
        yield from self._with_own_df("")

    def _with_own_df(self, shown: str) -> Iterator[str]:
        level = (1 + self.model.confidence) / 2
        yield f"print(cbind(b, se, df, p = 2 * pt(-abs(b / se), df)){shown})"
        yield f"ends <- b + outer(se * qt({level:.15g}, df), c(lower = -1, upper = 1))"
        yield "rownames(ends) <- names(b)"
        yield f"print(ends{shown})"

    def _cluster_numbers(self) -> str:
        if self.model.covariance_reason == "regions":
            return regions(*(str(self.model.covariance_facts[axis]) for axis in ("east", "north")))
        labels = f"d${name(self.clusters[0])}"
        return f"cluster <- match({labels}, unique({labels}))"

    def _sandwich(self) -> Iterator[str]:
        estimator, clusters = self.model.covariance, self.clusters
        if estimator == "cluster" and (len(clusters) == 2 or self.slopes_only):
            yield from self._clustered_as_in_fixest()
        elif estimator == "cluster":
            yield f'V <- sandwich::vcovCL(fit, cluster = as.character(d${name(clusters[0])}), type = "HC1")'
        elif estimator == "HAC":
            yield f"V <- sandwich::NeweyWest(fit, lag = {self.model.lags}, prewhite = FALSE, adjust = TRUE)"
        elif "r_code" in ESTIMATORS[estimator]:
            if clusters:
                yield self._cluster_numbers()
            yield f"V <- {ESTIMATORS[estimator]['r_code']}"
        else:
            raise missing_text("en", f"estimators.{estimator}.r_code")

    def _clustered_as_in_fixest(self) -> Iterator[str]:
        columns = ", ".join(f"as.character(d${name(cluster)})" for cluster in self.clusters)
        yield f'V <- sandwich::vcovCL(fit, cluster = data.frame({columns}), type = "HC0", cadjust = FALSE)'
        yield f"V <- V * {self.model.covariance_facts['correction']}  # G/(G - 1) * (n - 1)/(n - k)"
        if self.slopes_only:
            yield "V <- V[slopes, slopes, drop = FALSE]"
        if len(self.clusters) == 2:
            yield "V[] <- with(eigen(V, TRUE), vectors %*% (pmax(values, 0) * t(vectors)))"


def regions(east: str, north: str) -> str:
    return _REGIONS.format(east=f"d${name(east)}", north=f"d${name(north)}")


def in_club_sandwich(has_sampling_weights: bool) -> str:
    return f"{_SAMPLED if has_sampling_weights else _UNWEIGHTED}\n{_CLUB_SANDWICH}"


def step_by_step(estimator: str, has_sampling_weights: bool, has_effects: bool) -> Iterator[str]:
    """Where clubSandwich would need too many dummy columns, or cannot invert a cluster's leverages."""
    yield _START
    if has_sampling_weights:
        yield "unlike <- root  # sampling weights make the weighted errors unlike"
    else:
        yield "unlike <- rep(1, length(e))  # the spread of each weighted error"
    if estimator == "CR3A":
        yield from (_NESTING, _APPROXIMATE)
        return
    yield f"{_NESTING}\n{_CROSSING_BASIS}" if has_effects else "U <- Q"
    yield _HAT
    yield _CR3 if estimator == "CR3" else _CR2.format(nested=_NESTED_IN_CR2 if has_sampling_weights else "")
    yield _SATTERTHWAITE
