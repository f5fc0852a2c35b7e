"""Section 5's lesson on the standard error, in the form that holds for this fit."""

from regreport.document.blocks import Block
from regreport.document.writer import Writer
from regreport.results.model import LineSums

SANDWICH_SUMS = {
    "HC0": "Σ u^2",
    "HC1": "{n // n − k} Σ u^2",
    "HC2": "Σ {u^2 // 1 − h}",
    "HC3": "Σ {u^2 // (1 − h)^2}",
    "cluster": "{G // G − 1} × {n − 1 // n − k} Σ U^2",
    "HAC": "{n // n − k} (Σ u_t^2 + 2 Σ_j (1 − {j // L + 1}) Σ_t u_t u_{t−j})",
}


def lesson(w: Writer, place: int, error: float, name: str) -> Block:
    """`place` is the coefficient's position in the table."""
    model, working = w.results.model, w.results.working
    meaning = [w.say("chance.error.meaning", name=name, error=error)]
    if model.covariance != "classical":
        return _robust(w, place, error, meaning)
    if model.shape == "line" and working.line:
        return _of_line(w, working.line, error, meaning)
    values = {"mse": working.ms_residual, "c": working.inverse_diagonal[place]}
    return w.lesson(
        "chance.general_error",
        ["b ~ N(β, σ^2 c),\u2003SE(b) = √(s^2 c)"],
        [w.work("SE(b)", "sqrt(mse * c)", error, 5, **values)],
        meaning,
        matrix="XᵀWX" if model.weights else "XᵀX",
    )


def _of_line(w: Writer, line: LineSums, error: float, meaning: list[str]) -> Block:
    results, is_weighted = w.results, w.results.model.weights is not None
    total = "Σ w" if is_weighted else "n"
    formulas = [
        "b_1 ~ N(β_1, σ^2 / S_xx)",
        f"SE(b_1) = √(s^2 / S_xx),\u2003SE(b_0) = √(s^2 (1 / {total} + x̄^2 / S_xx))",
    ]
    values = {"mse": results.working.ms_residual, "sxx": line.sxx, "n": results.fit.n, "x": line.x_mean}
    worked = [w.work("SE(b_1)", "sqrt(mse / sxx)", error, 5, **values)]
    if (of_intercept := results.coefficients[0].std_error) is not None:
        worked.append(
            w.given("SE(b_0)", of_intercept, 5)
            if is_weighted
            else w.work("SE(b_0)", "sqrt(mse * (1 / n + x**2 / sxx))", of_intercept, 5, **values)
        )
    return w.lesson("chance.error", formulas, worked, meaning)


def _robust(w: Writer, place: int, error: float, meaning: list[str]) -> Block:
    """One diagonal entry of the sandwich, which by Frisch and Waugh needs no matrices."""
    covariance, working = w.results.model.covariance, w.results.working
    formulas = [
        "SE(b) = c √M,\u2003c = {1 // Σ [w]d^2},\u2003u = [w]d e",
        f"M = {SANDWICH_SUMS[covariance]}",
    ]
    worked = [w.given("SE(b)", error, 5)]
    if total := working.sandwich_sums[place]:
        c = working.inverse_diagonal[place]
        worked = [
            w.given("c", c),
            w.given("M", total),
            w.work("SE(b)", "c * sqrt(m)", error, 5, c=c, m=total),
        ]
    return w.lesson("chance.robust", formulas, worked, meaning, source=w.say(f"chance.robust.{covariance}"))
