"""The first lessons: what is assumed, what a residual is, and how least squares finds the fit."""

from regreport.report.blocks import Block, Calculation, Number, Paragraph, Table, Text
from regreport.report.formulas import MOST_WORKED_TERMS
from regreport.report.tables import working_column
from regreport.report.writer import Blocks, Writer
from regreport.results.model import LOG_BASES, LineSums

RIGHT_SIDES = {
    "line": "β_0 + β_1 x",
    "origin_line": "β_1 x",
    "polynomial": "β_0 + β_1 x + β_2 x^2 + …",
    "multiple": "β_0 + β_1 x_1 + β_2 x_2 + …",
    "mean": "β_0",
}


def lessons(w: Writer) -> Blocks:
    yield _statement(w)
    if line := straight_line(w):
        yield _line(w, line)
        yield _deviations_table(w, line)
    else:
        yield _general(w)


def straight_line(w: Writer) -> LineSums | None:
    """The sums of a simple regression, whose formulas need no matrices."""
    if w.results.model.shape == "line":
        return w.results.working.line
    return None


def _mean_of_response(w: Writer) -> str:
    fit = w.results.fit
    spread = (fit.ss_total / fit.n) ** 0.5
    return w.resolved(w.results.working.y_mean, 0, spread, 4)


def hand_table(
    w: Writer, key: str, columns: dict[str, list[str]], totals: dict[str, str], *notes: str
) -> Table:
    """A line for each row of a small data set. `columns` and `totals` go by the names in common.columns."""
    rows = w.results.working.all_rows
    if w.results.model.weights:
        columns = {"weight": working_column([row.weight for row in rows])} | columns
        notes = (*notes, w.say("model.hand.weighted"))
    lines = [[row.name, *cells] for row, *cells in zip(rows, *columns.values(), strict=True)]
    lines.append([w.say("model.hand.total"), *(totals.get(name, "") for name in columns)])
    head = [Text("row"), *map(Number, columns)]
    return w.table(w.say(key), head, lines, *notes)


def _shape(w: Writer) -> str:
    return w.results.model.shape if w.results.fit.df_model else "mean"


def _predictor(w: Writer) -> str:
    return w.names.term(w.results.coefficients[-1].name)


def _statement(w: Writer) -> Block:
    model, shape = w.results.model, _shape(w)
    right_side = RIGHT_SIDES[shape]
    if w.results.absorbed:
        right_side = right_side.replace("β_0", "α")
    elif not model.has_intercept:
        right_side = right_side.removeprefix("β_0 + ")
    has_precisions = model.weights and w.results.config.model.weights_are != "sampling"
    variance = "σ^2 / w" if has_precisions else "σ^2"
    meaning = [w.say("model.statement.meaning")]
    if has_precisions:
        meaning.append(w.say("model.statement.weighted"))
    if not model.is_classical:
        meaning.append(w.say("model.statement.robust"))
    if shape == "line":
        meaning.append(w.say("model.statement.extension"))
    is_used = {
        "levels": any(variable.level_counts for variable in w.names.predictors),
        "interaction": any(term.is_interaction for term in w.results.terms),
        "logarithm": model.response.transform in LOG_BASES,
    }
    meaning += [w.say(f"model.statement.{name}") for name, used in is_used.items() if used]
    form = {"line": "line", "origin_line": "line", "mean": "mean"}.get(shape, "several")
    row = w.results.working.row
    residual = 0.0 if model.perfect else row.residual
    worked: list[Calculation | Paragraph] = [
        w.paragraph(f"model.statement.here.{form}", predictor=_predictor(w)),
        _fitted(w),
        w.work("e", "y - fitted", residual, y=row.observed, fitted=row.fitted),
    ]
    fitted = right_side.replace("β", "b")
    formula = f"y = {right_side} + ε,\u2003ε ~ N(0, {variance}),\u2003ŷ = {fitted},\u2003e = y − ŷ"
    return w.lesson("model.statement", [formula], worked, meaning)


def _line(w: Writer, line: LineSums) -> Block:
    intercept, slope = (coefficient.estimate for coefficient in w.results.coefficients)
    is_weighted = w.results.model.weights is not None
    count = "Σ w" if is_weighted else "n"
    solution = "b_1 = {Σ [w](x − x̄)(y − ȳ) // Σ [w](x − x̄)^2} = {S_xy // S_xx}"
    worked: list[Calculation | Paragraph] = [
        w.work("b_1 = S_xy / S_xx", "sxy / sxx", slope, 5, sxy=line.sxy, sxx=line.sxx),
        w.work("b_0", "y - b * x", intercept, 5, y=w.results.working.y_mean, b=slope, x=line.x_mean),
    ]
    if not is_weighted:  # weighted sums over n − 1 are no covariance
        solution += " = {Cov(x, y) // Var(x)}"
        worked.append(w.paragraph("model.line.covariance"))
        worked.append(
            w.work("b_1 = Cov / Var", "cov / var", slope, 5, cov=line.covariance, var=line.x_variance)
        )
    formulas = [
        "SSE = Σ [w](y − b_0 − b_1 x)^2,\u2003∂SSE/∂b_0 = −2 Σ [w]e = 0,\u2003∂SSE/∂b_1 = −2 Σ [w]x e = 0",
        f"Σ [w]y = b_0 {count} + b_1 Σ [w]x,\u2003Σ [w]x y = b_0 Σ [w]x + b_1 Σ [w]x^2",
        f"{solution},\u2003b_0 = ȳ − b_1 x̄",
    ]
    meaning = w.say(
        "model.line.weighted" if is_weighted else "model.line.meaning",
        x_mean=w.resolved(line.x_mean, 0, line.x_variance**0.5, 4),
        y_mean=_mean_of_response(w),
    )
    return w.lesson("model.line", formulas, worked, [meaning])


def _deviations_table(w: Writer, line: LineSums) -> Table | None:
    """The steps from the rows to Sxy and Sxx."""
    rows = w.results.working.all_rows
    if not rows:
        return None
    xs, ys = [row.columns[-1] for row in rows], [row.observed for row in rows]
    x_deviations = [x - line.x_mean for x in xs]
    y_deviations = [y - w.results.working.y_mean for y in ys]
    products = [row.weight * dx * dy for row, dx, dy in zip(rows, x_deviations, y_deviations, strict=True)]
    squares = [row.weight * dx**2 for row, dx in zip(rows, x_deviations, strict=True)]
    *product_cells, sxy = working_column([*products, line.sxy])
    *square_cells, sxx = working_column([*squares, line.sxx])
    columns = {
        "x": working_column(xs, scale=max(xs) - min(xs)),
        "y": working_column(ys, scale=max(ys) - min(ys)),
        "x_deviation": working_column(x_deviations),
        "y_deviation": working_column(y_deviations),
        "product": product_cells,
        "x_square": square_cells,
    }
    totals = {"product": sxy, "x_square": sxx}
    return hand_table(w, "model.hand_table", columns, totals, w.say("model.hand.deviations"))


def _general(w: Writer) -> Block:
    results, shape = w.results, _shape(w)
    weights = " W" if results.model.weights else ""
    worked: list[Calculation | Paragraph] = [
        w.paragraph("model.general.here", count=len(results.coefficients))
    ]
    if weights:
        worked.append(w.paragraph("model.general.weights"))
    worked.append(w.given("SSE", results.fit.ss_residual))
    meaning = [w.say("model.general.meaning")]
    if not results.is_centred:
        meaning.append(w.say("model.general.no_intercept"))
    elif results.model.has_intercept and shape != "mean":
        meaning.append(w.say("model.general.through_means"))
    if shape in ("polynomial", "mean"):
        meaning.append(w.say(f"model.general.{shape}"))
    if shape != "mean":
        meaning.append(w.say("model.general.unrelated"))
    formulas = [
        "SSE = Σ [w](y − ŷ)^2,\u2003"
        f"∂SSE/∂b_j = −2 Σ [w]x_j e = 0\u2003⇒\u2003(X^T{weights} X) b = X^T{weights} y"
    ]
    return w.lesson("model.general", formulas, worked, meaning)


def _fitted(w: Writer) -> Calculation:
    row = w.results.working.row
    terms: list[str] = []
    values: dict[str, float] = {}
    for place, (coefficient, x) in enumerate(zip(w.results.coefficients, row.columns, strict=True)):
        if x == 0:
            continue
        is_intercept = w.results.model.has_intercept and place == 0
        terms.append("b0" if is_intercept else f"b{place} * x{place}")
        values[f"b{place}"] = coefficient.estimate
        values[f"x{place}"] = x
    if row.fixed_effect is not None:
        terms.insert(0, "a")
        values["a"] = row.fixed_effect
    if terms in ([], ["a"], ["b0"]) or len(terms) > MOST_WORKED_TERMS:
        return w.given("ŷ", row.fitted)
    return w.work("ŷ", " + ".join(terms), row.fitted, 6, **values)


def correlation(w: Writer, line: LineSums) -> Block:
    fit, slope = w.results.fit, w.results.coefficients[-1].estimate
    sums = {"sxy": line.sxy, "sxx": line.sxx, "syy": fit.ss_total}
    formula = (
        "r = {S_xy // √(S_xx S_yy)},\u2003R^2 = {b_1^2 S_xx // S_yy} = {S_xy^2 // S_xx S_yy} = r^2,"
        "\u2003b_{x|y} = {S_xy // S_yy}"
    )
    worked = [
        w.work("r", "sxy / sqrt(sxx * syy)", line.r, **sums),
        w.work("r^2", "r**2", fit.r_squared, 4, r=line.r),
        w.work("b_{x|y}", "sxy / syy", line.reverse_slope, **sums),
    ]
    meaning = w.say(
        "model.correlation.meaning",
        predictor=_predictor(w),
        slope=w.number(slope),
        reverse=w.number(line.reverse_slope),
    )
    return w.lesson("model.correlation", [formula], worked, [meaning])
