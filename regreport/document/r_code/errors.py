"""R that gives the intervals of `fit` under the report's kind of standard errors."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import cast

from regreport.config.estimators import ESTIMATORS
from regreport.config.settings import ColumnKind
from regreport.document.r_code import bias_reduced, cells
from regreport.document.r_code.syntax import name
from regreport.document.texts import missing_text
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
se <- sqrt(colSums((echoes * shocks / ifelse(h < 1 - 1e-9, 1 - h, 1))^2))
inflation <- pmax(share * colSums(echoes^2) / colSums(a^2), 1)
df <- pmax(fit$df.residual / inflation, min(fit$df.residual, 2))"""
_PART_OF_YEAR = """part <- ifelse(grepl("[0-9]", {part}), as.numeric(gsub("[^0-9]", "", {part})),
  match(tolower(substr({part}, 1, 3)), tolower(month.abb)))"""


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
        if "then_by" in facts:
            yield _PART_OF_YEAR.format(part=f"d${name(str(facts['then_by']))}")
            yield f"d <- d[order(as.numeric(as.character(d${name(column)})), part), ]"
        else:
            yield from cells.in_time_order(column, self.found_columns[column])

    def intervals(self) -> Iterator[str]:
        model, level = self.model, self.model.confidence
        shown = "[slopes, , drop = FALSE]" if self.slopes_only else ""
        if model.is_classical:
            yield f"print(coef(summary(fit)){shown})" if shown else "print(summary(fit))"
            yield f"print(confint(fit, level = {level}){shown})"
        elif model.covariance == "AR":
            yield from (_WEIGHTED_PROBLEM, _BASIS, f"lags <- {model.lags}", _AUTOREGRESSIVE)
            yield from self._with_own_df(shown)
        elif model.covariance == "CR2":
            yield from (_WEIGHTED_PROBLEM, self._cluster_numbers())
            yield bias_reduced.in_club_sandwich(self.has_sampling_weights)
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
        yield from bias_reduced.step_by_step(
            self.model.covariance, self.has_sampling_weights, self.slopes_only
        )
        yield from self._with_own_df("")

    def _with_own_df(self, shown: str) -> Iterator[str]:
        level = (1 + self.model.confidence) / 2
        yield f"print(cbind(b, se, df, p = 2 * pt(-abs(b / se), df)){shown})"
        yield f"ends <- b + outer(se * qt({level:.15g}, df), c(lower = -1, upper = 1))"
        yield "rownames(ends) <- names(b)"
        yield f"print(ends{shown})"

    def _cluster_numbers(self) -> str:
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
