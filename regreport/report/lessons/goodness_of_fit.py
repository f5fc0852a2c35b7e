"""How much the model explains: sums of squares, R², adjusted R² and the size of the errors."""

import math

from regreport.report.blocks import Block, Table
from regreport.report.lessons.least_squares import correlation, hand_table, straight_line
from regreport.report.numbers import digits_apart
from regreport.report.tables import working_column
from regreport.report.writer import Blocks, Writer


def lessons(w: Writer) -> Blocks:
    if w.results.fit.df_model:
        yield _r_squared(w)
        yield _squares_table(w)
        if line := straight_line(w):
            yield correlation(w, line)
        yield _adjusted(w)
    if not w.results.model.perfect:
        yield _error(w)


def _sums(w: Writer) -> dict[str, float]:
    fit = w.results.fit
    return {"sst": fit.ss_total, "ssr": fit.ss_regression, "sse": fit.ss_residual}


def _parameters(w: Writer) -> int:
    """The k of n − k."""
    return w.results.fit.n - w.results.fit.df_resid


def _squares_table(w: Writer) -> Table | None:
    """The steps from the rows to SST, SSR and SSE."""
    working, fit = w.results.working, w.results.fit
    if not working.all_rows:
        return None
    rows, mean = working.all_rows, working.y_mean
    fitted = [row.fitted for row in rows]
    residuals = [0.0 if w.results.model.perfect else row.residual for row in rows]
    columns = {
        "fitted": working_column(fitted, scale=max(fitted) - min(fitted)),
        "e": working_column(residuals),
    }
    totals: dict[str, str] = {}

    def add_squares(name: str, deviations: list[float], total: float) -> None:
        squares = [row.weight * deviation**2 for row, deviation in zip(rows, deviations, strict=True)]
        *columns[name], totals[name] = working_column([*squares, total])

    add_squares("y_square", [row.observed - mean for row in rows], fit.ss_total)
    add_squares("fitted_square", [row.fitted - mean for row in rows], fit.ss_regression)
    add_squares("e_square", residuals, fit.ss_residual)
    return hand_table(w, "explained.hand.caption", columns, totals, w.say("explained.hand.note"))


def _r_squared(w: Writer) -> Block:
    fit = w.results.fit
    if w.results.is_centred:
        total, explained = "(y − ȳ)", "(ŷ − ȳ)"
        sentences = ["split", "caution", "as_correlation" if straight_line(w) else "as_multiple"]
    else:
        total, explained = "y", "ŷ"
        sentences = ["about_zero", "caution"]
    formulas = [
        f"SST = Σ [w]{total}^2,\u2003SSR = Σ [w]{explained}^2,\u2003SSE = Σ [w](y − ŷ)^2",
        "R^2 = {SSR // SST} = 1 − {SSE // SST}",
    ]
    worked = [
        w.work("SST = SSR + SSE", "ssr + sse", fit.ss_total, 6, **_sums(w)),
        w.work("R^2", "ssr / sst", fit.r_squared, 4, **_sums(w)),
    ]
    meaning = [w.say(f"explained.r_squared.{sentence}") for sentence in sentences]
    return w.lesson("explained.r_squared", formulas, worked, meaning)


def _adjusted(w: Writer) -> Block:
    fit = w.results.fit
    total_df = "(n - 1)" if w.results.is_centred else "n"
    digits = digits_apart(fit.r_squared, fit.adj_r_squared, 3, most=9)
    pattern = f"1 - (1 - r2) * {total_df} / (n - k)"
    values = {"r2": fit.r_squared, "n": fit.n, "k": _parameters(w)}
    worked = w.work("R^2_adj", pattern, fit.adj_r_squared, digits, **values)
    formula = f"R^2_adj = 1 − (1 − R^2) × {total_df.replace('-', '−')} / (n − k)"
    return w.lesson("explained.adjusted", [formula], [worked], [w.say("explained.adjusted.meaning")])


def _error(w: Writer) -> Block:
    fit, working = w.results.fit, w.results.working
    sizes = {"n": fit.n, "k": _parameters(w), "e2": working.ss_residual_unweighted}
    formulas = ["MSE = {SSE // n − k},\u2003s = √MSE,\u2003RMSE = √(Σ e^2 / n)"]
    worked = [
        w.work("MSE", "sse / (n - k)", working.ms_residual, 6, sse=fit.ss_residual, **sizes),
        w.work("s", "sqrt(mse)", fit.sigma, mse=working.ms_residual),
        w.work("RMSE", "sqrt(e2 / n)", fit.rmse, **sizes),
    ]
    if fit.cv_rmse is not None:
        formulas[0] += ",\u2003CV(RMSE) = {√(Σ e^2 / (n − k)) // ȳ}"
        mean = working.y_mean_unweighted
        worked.append(w.work("CV(RMSE)", "sqrt(e2 / (n - k)) / y", fit.cv_rmse, 3, y=mean, **sizes))
    meaning = [w.say("explained.error.not_a_method"), w.say("explained.error.standardised")]
    return w.lesson("explained.error", formulas, worked, meaning)


def information_criteria(w: Writer) -> Block | None:
    fit = w.results.fit
    if not w.results.comparison or fit.log_likelihood is None or fit.aic is None or fit.bic is None:
        return None
    values = {"n": fit.n, "k": _parameters(w), "sse": fit.ss_residual, "l": fit.log_likelihood}
    likelihood = "ln L = −(n / 2) (ln(2π SSE / n) + 1)"
    if w.results.model.weights:
        likelihood += " + Σ ln w / 2"
        worked = [w.given("ln L", fit.log_likelihood)]
    else:
        pattern = "(ln(2 * pi * sse / n) + 1) * half"
        worked = [w.work("ln L", pattern, fit.log_likelihood, 6, pi=math.pi, half=-fit.n / 2, **values)]
    worked.append(w.work("AIC", "2 * (k + 1) - 2 * l", fit.aic, 6, **values))
    worked.append(w.work("BIC", "(k + 1) * ln(n) - 2 * l", fit.bic, 6, **values))
    formulas = [likelihood, "AIC = 2 (k + 1) − 2 ln L,\u2003BIC = (k + 1) ln n − 2 ln L"]
    return w.lesson("explained.measures", formulas, worked, [w.say("explained.measures.meaning")])
