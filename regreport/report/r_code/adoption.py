"""The imputation estimate in R, by brute force: it fits again without each cluster."""

from collections.abc import Iterator
from dataclasses import replace

from regreport.features.adoption.records import Adoption
from regreport.formula.syntax import Node, names_in
from regreport.formula.terms import Formula
from regreport.report.r_code.fixed_effects import dummies
from regreport.report.r_code.standard_errors import regions
from regreport.report.r_code.syntax import Translator, name

_IMPUTATION = """within_unit <- function(x) {  # less the mean of the unit's untreated rows
  x - ave(w * x * !treated, unit, FUN = sum) / ave(w * !treated, unit, FUN = sum)
}
Z <- apply(Z, 2, function(z) within_unit(z - mean(z)) / max(sd(z), 1e-300))
row_weights <- function(kept) {  # of each row in the estimate from these rows
  fitted <- kept & !treated
  s <- svd(sqrt(w[fitted]) * Z[fitted, , drop = FALSE])
  real <- s$d > 1e-9 * s$d[1]
  V <- s$v[, real, drop = FALSE]
  compared <- which(kept & treated & rowSums((Z - Z %*% V %*% t(V))^2) < 1e-12)
  v <- replace(numeric(nrow(Z)), compared, share[compared] / sum(share[compared]))
  mean_z <- crossprod(Z[compared, , drop = FALSE], v[compared])
  through_unit <- w * ave(v, unit, FUN = sum) / ave(w * !treated, unit, FUN = sum)
  v[fitted] <- -through_unit[fitted] -
    sqrt(w[fitted]) * s$u[, real, drop = FALSE] %*% (crossprod(V, mean_z) / s$d[real])
  if (length(compared)) v else NA
}
v <- row_weights(TRUE)
without_each <- sapply(levels(left_out), function(g) sum(row_weights(left_out != g) * y))
parts <- rowsum(v^2 / w, left_out)
adoption <- c(estimate = sum(v * y),
  se = sqrt((nlevels(left_out) - 1) * mean((without_each - sum(v * y))^2)),
  df = max(sum(parts)^2 / sum(parts^2) - 1, 1))"""


def imputation_steps(
    adoption: Adoption, r: Translator, formula: Formula, weights: str | None
) -> Iterator[str]:
    model, treated = r.columns.results.config.model, r.columns.expression(adoption.treated)

    def levels(columns: list[str]) -> str:
        return f"with(d, interaction({', '.join(map(name, columns))}, drop = TRUE))"

    def is_control(term: tuple[Node, ...]) -> bool:
        is_unit_effect = len(term) == 1 and names_in(*term) == adoption.unit
        return not is_unit_effect and not set(names_in(*term)).issuperset(names_in(treated))

    controls = replace(
        formula,
        terms=tuple(filter(is_control, formula.terms)),
        absorbed=tuple(effect for effect in formula.absorbed if list(effect) != adoption.unit),
    )
    yield "# Staggered adoption: fit the untreated rows, and average what the treated have beyond that."
    yield f"unit <- {levels(adoption.unit)}"
    if adoption.is_by_region:
        yield regions(*adoption.cluster)
    clusters = "factor(cluster)" if adoption.is_by_region else levels(adoption.cluster)
    yield f"left_out <- {clusters}  # by the jackknife, each in turn"
    yield f"treated <- with(d, {r.value(treated)})"
    if adoption.never_adopting:
        never = r.value(r.columns.expression(adoption.never_adopting))
        yield f"treated <- treated & !ave(with(d, {never}), unit, FUN = all)  # these never adopt"
    yield f"y <- with(d, {'-' if adoption.is_reversed else ''}({r.value(formula.response)}))"
    yield f"w <- with(d, {weights})" if weights else "w <- rep(1, nrow(d))"
    yield "share <- w" if model.weights_are == "sampling" else "share <- rep(1, nrow(d))"
    yield f"Z <- model.matrix(~ {' + '.join([*dummies(controls), *r.terms(controls)])}, d)"
    yield _IMPUTATION
    level = (1 + model.confidence) / 2
    yield f'margin <- adoption[["se"]] * qt({level:.15g}, adoption[["df"]])'
    yield 'print(c(adoption, adoption[["estimate"]] + c(lower = -margin, upper = margin)))'
