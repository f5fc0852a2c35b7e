"""Section 3's teaching: the model, how least squares finds its coefficients, and what a residual is."""

from regreport.document.blocks import Block, Calculation, Paragraph, Table
from regreport.document.writer import Blocks, Writer
from regreport.results.model import LineSums

MOST_WORKED_TERMS = 12
RIGHT_SIDES = {
    "line": "β_0 + β_1 x",
    "origin_line": "β_1 x",
    "polynomial": "β_0 + β_1 x + β_2 x^2 + …",
    "multiple": "β_0 + β_1 x_1 + β_2 x_2 + …",
    "mean": "β_0",
}


def lessons(w: Writer) -> Blocks:
    line = w.results.working.line if w.results.model.shape == "line" else None
    yield _statement(w)
    if line:
        yield _line(w, line)
        yield _hand_table(w)
    else:
        yield _general(w)
    yield _residual(w)
    if line:
        yield _correlation(w, line)


def _shape(w: Writer) -> str:
    return w.results.model.shape if w.results.fit.df_model else "mean"


def _predictor(w: Writer) -> str:
    return w.names.term(w.results.coefficients[-1].name)


def _statement(w: Writer) -> Block:
    model, shape = w.results.model, _shape(w)
    right = RIGHT_SIDES[shape] if model.has_intercept else RIGHT_SIDES[shape].removeprefix("β_0 + ")
    variance = "σ^2 / w" if model.weights else "σ^2"
    form = shape if shape in ("mean", "polynomial", "multiple") else "line"
    meaning = [w.say("model.statement.meaning")]
    if model.weights:
        meaning.append(w.say("model.statement.weighted"))
    if model.covariance != "classical":
        meaning.append(w.say("model.statement.robust"))
    return w.lesson(
        "model.statement",
        [f"y = {right} + ε", f"ε ~ N(0, {variance})"],
        [w.paragraph(f"model.statement.here.{form}", predictor=_predictor(w))],
        meaning,
    )


def _line(w: Writer, line: LineSums) -> Block:
    intercept, slope = (coefficient.estimate for coefficient in w.results.coefficients)
    y_mean, is_weighted = w.results.working.y_mean, w.results.model.weights is not None
    formula = "b_1 = {Σ [w](x − x̄)(y − ȳ) // Σ [w](x − x̄)^2} = {S_xy // S_xx}"
    worked: list[Calculation | Paragraph] = [
        w.work("b_1 = S_xy / S_xx", "sxy / sxx", slope, 5, sxy=line.sxy, sxx=line.sxx),
        w.work("b_0", "y - b * x", intercept, 5, y=y_mean, b=slope, x=line.x_mean),
    ]
    if not is_weighted:  # weighted sums over n − 1 are no covariance
        formula += " = {Cov(x, y) // Var(x)}"
        worked += [
            w.paragraph("model.line.covariance"),
            w.work("b_1 = Cov / Var", "cov / var", slope, 5, cov=line.covariance, var=line.x_variance),
        ]
    x_mean = w.resolved(line.x_mean, 0, line.x_variance**0.5, 4)
    key = "model.line.weighted" if is_weighted else "model.line.meaning"
    return w.lesson(
        "model.line",
        [
            "Σ [w](y − b_0 − b_1 x) = 0",
            "Σ [w]x (y − b_0 − b_1 x) = 0",
            formula,
            "b_0 = ȳ − b_1 x̄",
        ],
        worked,
        [w.say(key, x_mean=x_mean, y_mean=mean_of_response(w, 4))],
    )


def mean_of_response(w: Writer, digits: int = 3) -> str:
    fit = w.results.fit
    return w.resolved(w.results.working.y_mean, 0, (fit.ss_total / fit.n) ** 0.5, digits)


def _hand_table(w: Writer) -> Table | None:
    rows = w.results.working.all_rows
    if not rows:
        return None
    is_weighted = w.results.model.weights is not None
    scatter = w.results.fit.rmse
    lines = (
        [
            row.name,
            *([w.number(row.weight, 6)] if is_weighted else []),
            w.resolved(row.columns[-1], rows[0].columns[-1], rows[-1].columns[-1], 6),
            w.resolved(row.observed, 0, scatter / 100, 6),
            w.resolved(row.fitted, 0, scatter / 100, 6),
            w.number(0 if w.results.model.perfect else row.residual),
        ]
        for row in rows
    )
    columns = f"row {'#weight' if is_weighted else ''} #x #observed #fitted #residual"
    return w.table(w.say("model.hand_table"), columns, lines)


def _general(w: Writer) -> Block:
    results = w.results
    weights = " W" if results.model.weights else ""
    meaning = [w.say("model.general.meaning")]
    if _shape(w) in ("polynomial", "mean", "origin_line"):
        meaning.append(w.say(f"model.general.{_shape(w)}"))
    legend = [w.paragraph("model.general.weights")] if weights else []
    return w.lesson(
        "model.general",
        ["SSE = Σ [w](y − ŷ)^2", f"(X^T{weights} X) b = X^T{weights} y"],
        [
            w.paragraph("model.general.here", count=len(results.coefficients)),
            *legend,
            w.given("SSE", results.fit.ss_residual),
        ],
        meaning,
    )


def _residual(w: Writer) -> Block:
    results = w.results
    row, model = results.working.row, results.model
    residual = 0.0 if model.perfect else row.residual
    worked: list[Calculation | Paragraph] = [w.paragraph("model.residual.here"), _fitted(w)]
    worked.append(w.work("e", "y - fitted", residual, y=row.observed, fitted=row.fitted))
    worked.append(w.given("Σ w e" if model.weights else "Σ e", results.working.residual_sum, 4))
    side = "on" if residual == 0 else "above" if residual > 0 else "below"
    amount = w.names.difference(w.number(abs(residual), 3), w.names.response_unit)
    total = "no_intercept" if not model.has_intercept else "weighted_sum" if model.weights else "sum"
    meaning = [w.say(f"model.residual.{key}", amount=amount) for key in (side, "meaning", total)]
    return w.lesson("model.residual", ["e = y − ŷ"], worked, meaning)


def _fitted(w: Writer) -> Calculation:
    row, has_intercept = w.results.working.row, w.results.model.has_intercept
    terms: list[str] = []
    values: dict[str, float] = {}
    for place, (coefficient, x) in enumerate(zip(w.results.coefficients, row.columns, strict=True)):
        if x:
            terms.append("b0" if has_intercept and place == 0 else f"b{place} * x{place}")
            values |= {f"b{place}": coefficient.estimate, f"x{place}": x}
    if not 0 < len(terms) <= MOST_WORKED_TERMS or terms == ["b0"]:
        return w.given("ŷ", row.fitted)
    return w.work("ŷ", " + ".join(terms), row.fitted, 6, **values)


def _correlation(w: Writer, line: LineSums) -> Block:
    slope, sst = w.results.coefficients[-1].estimate, w.results.fit.ss_total
    return w.lesson(
        "model.correlation",
        ["r = {S_xy // √(S_xx S_yy)},\u2003b_{y|x} = {S_xy // S_xx},\u2003b_{x|y} = {S_xy // S_yy}"],
        [
            w.work("r", "sxy / sqrt(sxx * syy)", line.r, sxy=line.sxy, sxx=line.sxx, syy=sst),
            w.work("b_{y|x}", "sxy / sxx", slope, sxy=line.sxy, sxx=line.sxx),
            w.work("b_{x|y}", "sxy / syy", line.reverse_slope, sxy=line.sxy, syy=sst),
        ],
        [
            w.say(
                "model.correlation.meaning",
                predictor=_predictor(w),
                r=line.r,
                slope=slope,
                reverse=line.reverse_slope,
            )
        ],
    )
