"""How much the model explains: sums of squares, R², adjusted R² and the size of the errors."""

import math

from regreport.report.blocks import Block, Table
from regreport.report.lessons.least_squares import hand_table, mean_of_response, straight_line
from regreport.report.numbers import digits_apart
from regreport.report.tables import working_column
from regreport.report.writer import Blocks, Writer
from regreport.results.model import LOG_BASES

LARGEST_LOG_MISS = 9  # beyond it, the factor that it stands for is in the thousands and says nothing


def lessons(w: Writer) -> Blocks:
    if w.results.fit.df_model:
        yield _sums_of_squares(w)
        yield _squares_table(w)
        yield _r_squared(w)
        yield _adjusted(w)
    else:
        yield w.paragraph("explained.no_predictors")
    if w.results.model.perfect:
        yield w.paragraph("explained.perfect")
    else:
        yield _error(w)
        yield _measures(w)


def _sums(w: Writer) -> dict[str, float]:
    fit = w.results.fit
    return {"sst": fit.ss_total, "ssr": fit.ss_regression, "sse": fit.ss_residual}


def _parameters(w: Writer) -> int:
    """The k of n − k."""
    return w.results.fit.n - w.results.fit.df_resid


def _sums_of_squares(w: Writer) -> Block:
    model = w.results.model
    if w.results.is_centred:
        key, total, explained = "explained.sums", "(y − ȳ)", "(ŷ − ȳ)"
    else:
        key, total, explained = "explained.uncentred_sums", "y", "ŷ"
    written = {name: w.number(value, 6) for name, value in _sums(w).items()}
    meaning = [w.say(f"{key}.meaning", **written)]
    if w.teaches and w.results.is_centred:
        meaning.append(w.say(f"{key}.why_weighted" if model.weights else f"{key}.why"))
    return w.lesson(
        key,
        [f"SST = Σ [w]{total}^2,\u2003SSR = Σ [w]{explained}^2,\u2003SSE = Σ [w](y − ŷ)^2"],
        [w.work("SST = SSR + SSE", "ssr + sse", w.results.fit.ss_total, 6, **_sums(w))],
        meaning,
    )


def _squares_table(w: Writer) -> Table | None:
    """The steps from the rows to SST, SSR and SSE."""
    working, fit = w.results.working, w.results.fit
    if not (w.teaches and working.all_rows):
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
    formulas = ["R^2 = {SSR // SST} = 1 − {SSE // SST}"]
    worked = [w.work("R^2", "ssr / sst", fit.r_squared, 4, **_sums(w))]
    meaning = [_share_explained(w)]
    if line := straight_line(w):
        formulas.append("SSR = b_1^2 S_xx = S_xy^2 / S_xx\u2003⇒\u2003R^2 = S_xy^2 / (S_xx S_yy) = r^2")
        worked.append(w.work("r^2", "r**2", fit.r_squared, 4, r=line.r))
    if w.teaches and w.results.is_centred:
        form = "as_correlation" if line else "as_multiple"
        meaning.append(w.say(f"explained.r_squared.{form}"))
        meaning.append(w.say("explained.r_squared.caution"))
    return w.lesson("explained.r_squared", formulas, worked, meaning)


def _share_explained(w: Writer) -> str:
    fit, model = w.results.fit, w.results.model
    predictors = w.names.predictors
    if fit.r_squared == 1 and not model.perfect:
        form = "nearly_all"
    elif not w.results.is_centred:
        form = "uncentred"
    elif w.results.absorbed:
        form = "absorbed"
    elif model.weights:
        form = "weighted"
    elif len(predictors) == 1:
        form = "single"
    else:
        form = "several"
    return w.say(
        f"explained.r_squared.{form}",
        predictor=predictors[0].label if predictors else "",
        r_squared=fit.r_squared,
        mean=w.names.amount(mean_of_response(w), w.names.response_unit),
    )


def _adjusted(w: Writer) -> Block:
    fit = w.results.fit
    total_df = "(n - 1)" if w.results.is_centred else "n"
    digits = digits_apart(fit.r_squared, fit.adj_r_squared, 3, most=9)
    plain, adjusted = w.share(fit.r_squared, digits), w.share(fit.adj_r_squared, digits)
    meaning = [w.say("explained.adjusted.meaning", adjusted=adjusted, r_squared=plain)]
    if fit.adj_r_squared < 0:
        meaning.append(w.say("explained.adjusted.negative"))
    pattern = f"1 - (1 - r2) * {total_df} / (n - k)"
    values = {"r2": fit.r_squared, "n": fit.n, "k": _parameters(w)}
    worked = w.work("R^2_adj", pattern, fit.adj_r_squared, digits, **values)
    formula = f"R^2_adj = 1 − (1 − R^2) × {total_df.replace('-', '−')} / (n − k)"
    return w.lesson("explained.adjusted", [formula], [worked], meaning)


def _error(w: Writer) -> Block:
    fit, working = w.results.fit, w.results.working
    sizes = {"n": fit.n, "k": _parameters(w), "e2": working.ss_residual_unweighted}
    formulas = ["MSE = {SSE // n − k},\u2003s = √MSE,\u2003RMSE = √(Σ e^2 / n)"]
    worked = [
        w.work("MSE", "sse / (n - k)", working.ms_residual, 6, sse=fit.ss_residual, **sizes),
        w.work("s", "sqrt(mse)", fit.sigma, mse=working.ms_residual),
        w.work("RMSE", "sqrt(e2 / n)", fit.rmse, **sizes),
    ]
    meaning = [_typical_miss(w), *_on_the_original_scale(w)]
    if fit.cv_rmse is not None:
        formulas.append("CV(RMSE) = √(Σ e^2 / (n − k)) / ȳ")
        mean = working.y_mean_unweighted
        worked.append(w.work("CV(RMSE)", "sqrt(e2 / (n - k)) / y", fit.cv_rmse, 3, y=mean, **sizes))
        meaning.append(w.say("explained.error.relative", share=fit.cv_rmse))
    if w.teaches:
        meaning.append(w.say("explained.error.not_a_method"))
    return w.lesson("explained.error", formulas, worked, meaning)


def _typical_miss(w: Writer) -> str:
    fit = w.results.fit
    return w.say(
        "explained.error.weighted" if w.results.model.weights else "explained.error.meaning",
        sigma=w.in_response_units(fit.sigma),
        rmse=w.in_response_units(fit.rmse),
        s=fit.sigma,
    )


def _on_the_original_scale(w: Writer) -> list[str]:
    model, sigma = w.results.model, w.results.fit.sigma
    if model.response.is_column:
        return []
    sentences = [w.say("explained.error.scale")]
    base = LOG_BASES.get(model.response.transform or "")
    if base and not model.weights and sigma < LARGEST_LOG_MISS:
        factor = w.number(base**sigma, digits_apart(base**sigma, 1, 3))
        sentences.append(w.say("explained.error.factor", outcome=w.names.original_response, factor=factor))
    return sentences


def _measures(w: Writer) -> Block | None:
    fit = w.results.fit
    if fit.log_likelihood is None or fit.aic is None or fit.bic is None:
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
    meaning = [w.say("explained.measures.meaning", aic=w.number(fit.aic, 6), bic=w.number(fit.bic, 6))]
    if fit.press is not None:
        meaning.append(w.say("explained.measures.press", press=w.number(fit.press, 6)))
    return w.lesson("explained.measures", formulas, worked, meaning)
