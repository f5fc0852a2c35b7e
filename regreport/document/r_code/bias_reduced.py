"""R for CR2 and the cluster jackknife: each coefficient's `se` and `df`."""

from collections.abc import Iterator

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
