"""Section 4: sums of squares, R², adjusted R² and the size of the errors."""

from regreport.document.blocks import Block, Table
from regreport.document.numbers import digits_apart
from regreport.document.sections.least_squares import mean_of_response
from regreport.document.writer import Blocks, Writer
from regreport.results.model import LOG_BASES


def section(w: Writer) -> Blocks:
    if w.results.fit.df_model:
        yield _sums_of_squares(w)
        yield w.picture("split") if w.teaches else None
        yield _r_squared(w)
        yield _adjusted(w)
    else:
        yield w.paragraph("explained.no_predictors")
    if w.results.model.perfect:
        yield w.paragraph("explained.perfect")
    else:
        yield _error(w)
        yield _measures(w)


def _sums_of_squares(w: Writer) -> Block:
    fit, has_intercept = w.results.fit, w.results.model.has_intercept
    total, explained = ("(y − ȳ)", "(ŷ − ȳ)") if has_intercept else ("y", "ŷ")
    sums = {"sst": fit.ss_total, "ssr": fit.ss_regression, "sse": fit.ss_residual}
    written = {name: w.number(value, 6) for name, value in sums.items()}
    key = "explained.sums" if has_intercept else "explained.uncentred_sums"
    meaning = [w.say(f"{key}.meaning", **written)]
    if w.teaches and has_intercept:
        meaning.append(w.say(f"{key}.why_weighted" if w.results.model.weights else f"{key}.why"))
    return w.lesson(
        key,
        [f"SST = Σ [w]{total}^2,\u2003SSR = Σ [w]{explained}^2,\u2003SSE = Σ [w](y − ŷ)^2"],
        [w.work("SST = SSR + SSE", "ssr + sse", fit.ss_total, 6, **sums)],
        meaning,
    )


def _r_squared(w: Writer) -> Block:
    fit, model, line = w.results.fit, w.results.model, w.results.working.line
    sums = {"sst": fit.ss_total, "ssr": fit.ss_regression, "sse": fit.ss_residual}
    formula = "R^2 = {SSR // SST} = 1 − {SSE // SST}"
    worked = [
        w.work("R^2", "1 - sse / sst", fit.r_squared, 3, **sums),
        w.work("R^2", "ssr / sst", fit.r_squared, 3, **sums),
    ]
    if line and model.shape == "line":
        formula += " = r^2"
        worked.insert(0, w.work("r^2", "r**2", fit.r_squared, 3, r=line.r))
    predictors = [variable.label for variable in w.names.predictors]
    form = "weighted" if model.weights else "single" if len(predictors) == 1 else "several"
    meaning = [
        w.say(
            f"explained.r_squared.{form if model.has_intercept else 'uncentred'}",
            predictor=predictors[0] if predictors else "",
            r_squared=fit.r_squared,
            mean=w.names.amount(mean_of_response(w), w.names.response_unit),
        )
    ]
    if fit.r_squared == 1 and not model.perfect:
        meaning = [w.say("summary.fit.nearly_all", r_squared=fit.r_squared)]
    if w.teaches and model.has_intercept:
        meaning.append(w.say("explained.r_squared.caution"))
    return w.lesson("explained.r_squared", [formula], worked, meaning)


def _adjusted(w: Writer) -> Block:
    fit = w.results.fit
    rows, pattern = ("n − 1", "(n - 1)") if w.results.model.has_intercept else ("n", "n")
    values = {"r2": fit.r_squared, "n": fit.n, "k": len(w.results.coefficients)}
    digits = digits_apart(fit.r_squared, fit.adj_r_squared, 3, most=9)
    plain, adjusted = w.share(fit.r_squared, digits), w.share(fit.adj_r_squared, digits)
    meaning = [w.say("explained.adjusted.meaning", adjusted=adjusted, r_squared=plain)]
    if fit.adj_r_squared < 0:
        meaning.append(w.say("explained.adjusted.negative"))
    return w.lesson(
        "explained.adjusted",
        [f"R^2_adj = 1 − (1 − R^2) {{{rows} // n − k}}"],
        [w.work("R^2_adj", f"1 - (1 - r2) * {pattern} / (n - k)", fit.adj_r_squared, digits, **values)],
        meaning,
    )


def _error(w: Writer) -> Block:
    fit, working = w.results.fit, w.results.working
    n, k, plain = fit.n, len(w.results.coefficients), working.ss_residual_unweighted
    formulas = ["MSE = {SSE // n − k},\u2003s = √MSE,\u2003RMSE = √(Σ e^2 / n)"]
    worked = [
        w.work("MSE", "sse / (n - k)", working.ms_residual, 6, sse=fit.ss_residual, n=n, k=k),
        w.work("s", "sqrt(mse)", fit.sigma, mse=working.ms_residual),
        w.work("RMSE", "sqrt(e2 / n)", fit.rmse, e2=plain, n=n),
    ]
    sigma, rmse = (
        w.names.difference(w.number(size, 3), w.names.response_unit) for size in (fit.sigma, fit.rmse)
    )
    form = "weighted" if w.results.model.weights else "meaning"
    meaning = [w.say(f"explained.error.{form}", sigma=sigma, rmse=rmse, s=fit.sigma)]
    if not w.results.model.response.is_column:
        meaning.append(w.say("explained.error.scale"))
    if (
        (base := LOG_BASES.get(w.results.model.response.transform or ""))
        and form == "meaning"
        and fit.sigma < 9
    ):
        factor = w.number(base**fit.sigma, digits_apart(base**fit.sigma, 1, 3))
        meaning.append(w.say("explained.error.factor", outcome=w.names.original_response, factor=factor))
    if fit.cv_rmse is not None:
        formulas.append("CV(RMSE) = √(Σ e^2 / (n − k)) / ȳ")
        mean = working.y_mean_unweighted
        worked.append(
            w.work("CV(RMSE)", "sqrt(e2 / (n - k)) / y", fit.cv_rmse, 3, e2=plain, n=n, k=k, y=mean)
        )
        meaning.append(_relative(w, fit.cv_rmse, mean))
    if w.teaches:
        meaning.append(w.say("explained.error.not_a_method"))
    return w.lesson("explained.error", formulas, worked, meaning)


def _relative(w: Writer, share: float, mean: float) -> str:
    return w.say(
        "explained.error.relative", share=share, miss=w.number(share * mean, 5), mean=w.number(mean, 5)
    )


def _measures(w: Writer) -> Table:
    fit = w.results.fit
    values = {"log_likelihood": fit.log_likelihood, "aic": fit.aic, "bic": fit.bic, "press": fit.press}
    rows = (
        [
            w.say(f"explained.measures.{name}.name"),
            w.say(f"explained.measures.{name}.use"),
            w.number(value, 6),
        ]
        for name, value in values.items()
        if value is not None
    )
    return w.table(
        w.say("explained.measures.caption"), "measure use #value", rows, w.say("explained.measures.note")
    )
