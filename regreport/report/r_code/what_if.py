"""Each what-if in R: the design's rows before and after, and the total of their changes."""

import math
from collections.abc import Iterator

from regreport.features.what_if.records import WhatIf
from regreport.formula.definitions import in_computing_order, with_inputs
from regreport.formula.syntax import Name, Node, TextLiteral, is_condition, names_in
from regreport.formula.terms import Formula
from regreport.report.r_code.data import add_columns, factor
from regreport.report.r_code.syntax import Columns, Translator, is_number, name, text, vector
from regreport.results.model import LOG_BASES

# The new value of y, and its derivative by the change on the modelled scale.
_MOVED: dict[str | None, tuple[str, str]] = {
    None: ("y + change", "1"),
    "log1p": ("(1 + y) * exp(change) - 1", "1 + new"),
    "sqrt": ("pmax(sqrt(y) + change, 0)^2", "2 * sqrt(new)"),
    **{
        str(transform): (f"y * {base:.17g}^change", f"new * {math.log(base):.17g}")
        for transform, base in LOG_BASES.items()
    },
    "log": ("y * exp(change)", "new"),
}
_DESIGN = """shape <- model.frame(~ {terms}, d)
design <- function(rows) {{
  frame <- model.frame(terms(shape), rows, xlev = .getXlevels(terms(shape), shape))
  model.matrix(terms(shape), frame)
}}
beta <- coef(fit)[intersect(colnames(design(d)), names(which(!is.na(coef(fit)))))]"""
_DAYS = """days <- function(time, ...) {  # a changed date still counts from the first day that was fitted
  as.numeric(time - eval(substitute(min(time, ...)), d), units = "days")
}"""
_TOTAL = """total_change <- function(moves, picked, beta) {{
  y <- with(d, {inner})[picked]
  share <- {share}[picked]
  change <- drop(moves %*% beta)
  new <- {new}
  list(total = sum(share * (new - y)), after = sum(share * ({after})),
    gradient = colSums(share * ({slope}) * moves))
}}"""


def columns_named(columns: Columns) -> list[str]:
    """By the conditions and the values."""
    entries = zip(columns.results.config.model.what_if, columns.results.what_if, strict=True)
    written = [each for entry, found in entries for each in (entry.where, *found.values.values()) if each]
    own = [column for found in columns.results.what_if for column in found.values]
    return list(dict.fromkeys([*own, *names_in(*map(columns.expression, written))]))


def what_ifs(r: Translator, formula: Formula, weights: str | None, covariance: str | None) -> Iterator[str]:
    """`covariance` is R for that of the coefficients, if the script has it whole."""
    results = r.columns.results
    transform = results.model.response.transform
    inner = r.columns.expression(results.model.response.inner) if transform else formula.response
    is_sampled = results.config.model.weights_are == "sampling"
    new, slope = _MOVED[transform]
    yield "# What if: each row's predicted change, added up on the response's own scale."
    if "date" in results.model.kinds.values():
        yield _DAYS
    yield _DESIGN.format(terms=" + ".join(r.terms(formula)))
    yield _TOTAL.format(
        inner=r.value(inner),
        share=f"with(d, {weights})" if is_sampled else "rep(1, nrow(d))",
        new=new,
        after="1 + new" if transform == "log1p" else "new",
        slope=slope,
    )
    if covariance:
        yield f"V_beta <- {covariance}[names(beta), names(beta)]"
    else:
        yield "# The steps above give no covariance of the coefficients, so these totals have no intervals."
    yield "what_if <- list()"
    for entry, found in zip(results.config.model.what_if, results.what_if, strict=True):
        if found.total is not None and found.n:
            where = r.columns.expression(entry.where) if entry.where else None
            yield from _changed_rows(r, formula, found, where)
            yield from _total(r, found, has_covariance=covariance is not None)
    yield "print(what_if)"


def _changed_rows(r: Translator, formula: Formula, found: WhatIf, where: Node | None) -> Iterator[str]:
    columns = r.columns
    condition = "rep(TRUE, nrow(d))"
    if where:
        condition = f"{_with_numbers(r, where)} == 1"
    yield f"picked <- which({condition})"
    yield "changed <- local({"
    yield "  old <- d"
    for column, written in found.values.items():
        yield from (f"  {line}" for line in _assignment(r, column, columns.expression(written)))
    definitions = in_computing_order(columns.definitions.nodes, formula.predictors)
    following = {
        column: node
        for column, node in definitions.items()
        if column not in found.values and found.values.keys() & with_inputs(definitions, [column])
    }
    yield from (f"  {line}" for line in add_columns(columns, following))
    for column in (*found.values, *following):
        if columns.levels(column):
            yield f"  {factor(columns, column)}"
    for column, written in found.products.items():
        product, cells = r.value(columns.expression(written)), name(column)
        yield f"  d${cells} <- old${cells} + with(d, {product}) - with(old, {product})"
    yield "  d[-picked, ] <- old[-picked, ]"
    yield "  d"
    yield "})"


def _assignment(r: Translator, column: str, value: Node) -> Iterator[str]:
    columns, cells = r.columns, name(column)
    if columns.kind(Name(column)) != "date":
        new = text(value.value) if isinstance(value, TextLiteral) else _with_numbers(r, value, "old")
        yield f"d${cells} <- {f'as.numeric({new})' if is_condition(value) else new}"
        return
    if isinstance(value, TextLiteral):
        yield f"d${cells} <- moment({text(value.value)})"
    else:
        days = Translator(columns, counts_from_1970=True).value(value)
        yield f'd${cells} <- .POSIXct(86400 * with(old, {days}), "UTC")'
    if (local := name(columns.local(column))) != cells:
        yield f"d${local} <- old${local} + (d${cells} - old${cells})"


def _with_numbers(r: Translator, node: Node, rows: str = "d") -> str:
    """Labels such as grades count as numbers."""
    levels = {column: r.columns.levels(column) for column in names_in(node)}
    graded = [column for column, own in levels.items() if own and all(map(is_number, own))]
    if not graded:
        return f"with({rows}, {r.value(node)})"
    listed = vector(map(text, sorted(graded)))
    converted = f"lapply({rows}[{listed}], function(x) as.numeric(as.character(x)))"
    return f"with(replace({rows}, {listed}, {converted}), {r.value(node)})"


def _total(r: Translator, found: WhatIf, has_covariance: bool) -> Iterator[str]:
    results = r.columns.results
    if found.is_imputed and results.adoption:
        treated = r.value(r.columns.expression(results.adoption.treated))
        sign = "-" if results.adoption.is_reversed else ""
        yield f"moves <- cbind(with(changed, {treated}) - with(d, {treated}))[picked, , drop = FALSE]"
        yield f'found <- total_change(moves, picked, {sign}adoption[["estimate"]])'
        error = 'abs(found$gradient) * adoption[["se"]]'
    else:
        yield "moves <- (design(changed) - design(d))[picked, names(beta), drop = FALSE]"
        yield "found <- total_change(moves, picked, beta)"
        if not has_covariance:
            yield f"what_if[[{text(found.name)}]] <- c(total = found$total)"
            return
        error = "sqrt(drop(found$gradient %*% V_beta %*% found$gradient))"
    level = (1 + results.model.confidence) / 2
    yield f"margin <- c(low = -1, high = 1) * qt({level:.15g}, {found.df or 1:.12g}) * {error}"
    if results.model.response.transform not in (None, "sqrt"):
        yield "margin <- found$after * expm1(margin / found$after)"
    yield f"what_if[[{text(found.name)}]] <- c(total = found$total, found$total + margin)"
