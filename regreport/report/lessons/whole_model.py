"""The F test of the whole model, and its analysis of variance."""

from regreport.report.blocks import Block, Number, Table, Text
from regreport.report.lessons import estimate
from regreport.report.writer import Blocks, Writer

CLASSICAL_F = "{MSR // MSE} = {SSR / q // SSE / (n − k)}"


def lessons(w: Writer) -> Blocks:
    fit, model = w.results.fit, w.results.model
    if not fit.df_model:
        return
    if fit.f_statistic is not None and fit.f_p_value is not None and model.f_critical is not None:
        yield _f_test(w, fit.f_statistic, fit.f_p_value, model.f_critical)
    yield _anova(w)
    if model.has_intercept and not w.results.absorbed:  # or the groups' heights are not what F tests
        yield w.picture("bells")


def _f_test(w: Writer, f: float, p: float, critical: float) -> Block:
    fit, model = w.results.fit, w.results.model
    sums = {"ssr": _ss_tested(w), "q": fit.df_model, "sse": fit.ss_residual, "df": fit.df_resid}
    symbol = "F" if model.is_classical else "F_classical"
    formula = f"{symbol} = {CLASSICAL_F.replace('SSR', 'SSW') if w.results.absorbed else CLASSICAL_F}"
    worked = []
    if (classical := w.results.working.f_classical) is not None:
        worked.append(w.work(symbol, "(ssr / q) / (sse / df)", classical, **sums))
    wald_formula, wald_worked = estimate.wald_f(w, f, fit.df_model, fit.f_df_denominator or fit.df_resid)
    if not model.is_classical:
        formula += f",\u2003{wald_formula}"
    slope = w.results.coefficients[-1]
    if fit.df_model == 1 and slope.t is not None:
        worked.append(w.work("F = t^2", "t**2", f, t=slope.t))
    elif not model.is_classical:
        worked.append(wald_worked)
    statistic, threshold = w.apart(f, critical)
    df = w.number(fit.f_df_denominator, 3)
    meaning = [
        w.say("chance.f.meaning", f=statistic, q=fit.df_model, df=df, p=p),
        estimate.outcome_of_test(w, "chance.f", fit.f_significant, critical=threshold),
    ]
    if fit.df_model == 1:
        meaning.append(w.say("chance.f.same_as_t"))
    return w.lesson("chance.f" if model.is_classical else "chance.wald", [formula], worked, meaning)


def _anova(w: Writer) -> Table:
    fit, model, working = w.results.fit, w.results.model, w.results.working

    def line(name: str, squares: float, df: int, ms: str = "", f: str = "", p: str = "") -> list[str]:
        cells = [w.say(f"chance.anova.{name}"), w.number(squares, 6), f"{df:,}", ms]
        return [*cells, f, p] if model.is_classical else cells

    tested = "within" if w.results.absorbed else "regression"
    test = w.number(fit.f_statistic), w.p(fit.f_p_value)
    rows = [
        line(tested, _ss_tested(w), fit.df_model, w.number(working.ms_regression, 6), *test),
        line("residual", fit.ss_residual, fit.df_resid, w.number(working.ms_residual, 6)),
        line("total", fit.ss_total, fit.n - 1 if w.results.is_centred else fit.n),
    ]
    if w.results.absorbed:
        df = fit.n - 1 - fit.df_model - fit.df_resid
        rows.insert(0, line("fixed_effects", fit.ss_regression - _ss_tested(w), df))
    columns = [Text("variation"), Number("ss"), Number("df"), Number("ms")]
    if model.is_classical:
        columns += [Number("f"), Number("p")]
    return w.table(w.say("chance.anova.caption"), columns, rows, _degrees_of_freedom(w))


def _ss_tested(w: Writer) -> float:
    """What the slopes explain. Absorbed effects are not tested."""
    beyond_effects = w.results.working.ss_slopes
    return w.results.fit.ss_regression if beyond_effects is None else beyond_effects


def _degrees_of_freedom(w: Writer) -> str:
    if w.results.absorbed:
        return w.say("chance.degrees.absorbed")
    if not w.results.model.has_intercept:
        return w.say("chance.degrees.no_intercept")
    return w.say("chance.degrees.line" if w.results.fit.df_model == 1 else "chance.degrees.general")
