"""Section 5: the F test with its ANOVA table, the t tests and intervals, and stated hypotheses."""

from regreport.document.blocks import Block, Calculation, Heading, Paragraph, Table
from regreport.document.effects import has_conditional_coefficients
from regreport.document.numbers import digits_to_resolve
from regreport.document.sections import hypotheses, standard_error
from regreport.document.sections.model import side_by_side
from regreport.document.shortlist import MOST_COEFFICIENTS, shortlist
from regreport.document.writer import Blocks, Writer
from regreport.formula.terms import INTERCEPT
from regreport.results.model import Coefficient


def section(w: Writer) -> Blocks:
    results = w.results
    if results.model.perfect:
        yield w.paragraph("chance.perfect")
        return
    yield w.paragraph("chance.intro")
    if results.fit.df_model:
        yield from _f_test(w)
    place, coefficient = _example(w)
    yield from _t_test(w, place, coefficient)
    if w.teaches:
        yield from side_by_side([w.picture("f_density"), w.picture("t_density")])
    yield w.picture("coefficients")
    yield from _terms(w)
    if results.hypotheses:
        yield Heading(w.say("chance.hypotheses.title"))
        yield hypotheses.answers(w)


def _f_test(w: Writer) -> Blocks:
    fit, model = w.results.fit, w.results.model
    if fit.f_statistic is None or fit.f_p_value is None or model.f_critical is None:
        yield w.paragraph("chance.f.undefined")
    else:
        yield _f_lesson(w, fit.f_statistic, fit.f_p_value, model.f_critical)
    yield _anova(w)
    if w.teaches:
        form = "no_intercept" if not model.has_intercept else "line" if fit.df_model == 1 else "general"
        yield w.paragraph(
            f"chance.degrees.{form}",
            df_model=fit.df_model,
            df_resid=fit.df_resid,
            df_total=fit.df_model + fit.df_resid,
        )
        if model.has_intercept:
            yield w.paragraph("chance.anova.idea")
        yield w.picture("bells")


def _f_lesson(w: Writer, f: float, p: float, critical: float) -> Block:
    fit, model, working = w.results.fit, w.results.model, w.results.working
    is_classical, slope = model.covariance == "classical", w.results.coefficients[-1]
    worked: list[Calculation | Paragraph]
    formula = "F = b^T V^{−1} b / q"
    if is_classical and working.ms_regression is not None:
        formula = "F = {MSR // MSE} = {SSR / q // SSE / (n − k)}"
        sums = {"ssr": fit.ss_regression, "q": fit.df_model, "sse": fit.ss_residual, "df": fit.df_resid}
        worked = [w.work("F", "(ssr / q) / (sse / df)", f, **sums)]
    elif fit.df_model == 1 and slope.std_error:
        worked = [w.work("F = b^2 / SE(b)^2", "b**2 / se**2", f, b=slope.estimate, se=slope.std_error)]
    else:
        worked = [w.paragraph("chance.wald.by_machine", q=fit.df_model), w.given("F", f, 4)]
    if fit.df_model == 1 and slope.t is not None:
        worked.append(w.work("t^2", "t**2", f, t=slope.t))
    statistic, threshold = w.apart(f, critical)
    facts = {"f": statistic, "critical": threshold, "chance": w.chance(p)}
    meaning = [
        w.say("chance.f.meaning", p=p, q=fit.df_model, df=model.df_inference, **facts),
        w.say("chance.f.beyond" if f > critical else "chance.f.within", **facts),
    ]
    if fit.df_model == 1 and w.teaches:
        meaning.append(w.say("chance.f.same_as_t"))
    return w.lesson("chance.f" if is_classical else "chance.wald", [formula], worked, meaning)


def _anova(w: Writer) -> Table:
    fit, working = w.results.fit, w.results.working
    is_classical = w.results.model.covariance == "classical"
    lines = {
        "regression": (fit.ss_regression, fit.df_model, w.number(working.ms_regression, 6)),
        "residual": (fit.ss_residual, fit.df_resid, w.number(working.ms_residual, 6)),
        "total": (fit.ss_total, fit.df_model + fit.df_resid, ""),
    }
    rows = [
        [w.say(f"chance.anova.{name}"), w.number(ss, 6), f"{df:,}", ms]
        for name, (ss, df, ms) in lines.items()
    ]
    columns, caption = "variation #ss #df #ms", w.say("chance.anova.caption")
    if not is_classical:
        return w.table(caption, columns, rows, w.say("chance.anova.robust"))
    tests = ([w.number(fit.f_statistic), w.p(fit.f_p_value)], ["", ""], ["", ""])
    return w.table(caption, f"{columns} #f #p", (row + test for row, test in zip(rows, tests, strict=True)))


def _example(w: Writer) -> tuple[int, Coefficient]:
    """The coefficient whose test is worked: the one that the t density shows."""
    answer, coefficients = w.results.answer, w.results.coefficients
    drawn = coefficients[answer.coefficient].name if answer else None
    return min(enumerate(coefficients), key=lambda pair: (pair[1].name != drawn, pair[1].name == INTERCEPT))


def _is_in_a_product(w: Writer, c: Coefficient) -> bool:
    """Also true where its name cannot tell."""
    plain = {effect.variable for effect in w.results.effects if not effect.at}
    return c.name.partition("[")[0] not in plain


def _t_test(w: Writer, place: int, c: Coefficient) -> Blocks:
    model = w.results.model
    if c.std_error is None or c.t is None or c.p_value is None or c.ci_low is None or c.ci_high is None:
        return
    name = w.names.coefficient(c.name) if c.name == INTERCEPT else w.names.term(c.name)
    statistic, critical = w.apart(c.t, model.t_critical, 3)
    facts = {"name": name, "t": statistic, "critical": critical, "chance": w.chance(c.p_value)}
    yield standard_error.lesson(w, place, c.std_error, name)
    meaning = [
        w.say("chance.t.meaning", p=c.p_value, df=model.df_inference, **facts),
        w.say("chance.t.beyond" if c.significant else "chance.t.within", **facts),
    ]
    if w.teaches:
        meaning.append(w.say("chance.t.exact" if model.covariance == "classical" else "chance.t.approximate"))
    if has_conditional_coefficients(w.results) and _is_in_a_product(w, c):
        meaning.append(w.say("model.coefficients.conditional"))
    df = "G − 1" if model.covariance == "cluster" else "n − k"
    formulas = ["H_0: β = 0,\u2003H_1: β ≠ 0", f"t = {{b − 0 // SE(b)}},\u2003df = {df}"]
    worked: list[Calculation | Paragraph] = [w.work("t", "b / se", c.t, b=c.estimate, se=c.std_error)]
    if model.clusters:
        worked.append(w.paragraph("chance.t.clusters", clusters=model.clusters, df=model.df_inference))
    yield w.lesson("chance.t", formulas, worked, meaning, name=name)
    values = {"b": c.estimate, "t": model.t_critical, "se": c.std_error}
    digits = digits_to_resolve(c.estimate, c.ci_high - c.ci_low, 4)
    yield w.lesson(
        "chance.interval",
        ["b ± t_crit × SE(b)"],
        [
            w.work("b_min", "b - t * se", c.ci_low, digits, **values),
            w.work("b_max", "b + t * se", c.ci_high, digits, **values),
        ],
        [w.say("chance.interval.meaning", name=name, interval=w.interval(c.ci_low, c.ci_high))],
    )


def _terms(w: Writer) -> Blocks:
    terms = w.results.terms
    if len(terms) < 2:  # the F test above is the test of a single term
        return
    shown = shortlist(terms, MOST_COEFFICIENTS)
    notes = w.errors_note(), w.shortlisted(len(shown), len(terms))
    yield Heading(w.say("chance.terms.title"))
    yield w.paragraph("chance.terms.intro")
    rows = ([term.name, f"{term.df:,}", w.number(term.f_statistic), w.p(term.p_value)] for term in shown)
    yield w.table(w.say("chance.terms.caption"), "term #df #f #p", rows, *notes)
