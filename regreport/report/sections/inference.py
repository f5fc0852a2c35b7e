"""Could it be chance: the tests of the answer, of the whole model, of its terms and of stated hypotheses."""

from regreport.features.criteria.records import HypothesisTest
from regreport.report import numbers
from regreport.report.blocks import (
    Block,
    Bullets,
    Heading,
    Number,
    Paragraph,
    Picture,
    PicturePair,
    Table,
    Text,
)
from regreport.report.sections import differences, estimate
from regreport.report.tables import MOST_COEFFICIENTS, coefficient_label
from regreport.report.writer import Blocks, Writer, joined
from regreport.results.model import Coefficient, TermTest

CLASSICAL_F = "{MSR // MSE} = {SSR / q // SSE / (n − k)}"


def section(w: Writer) -> Blocks:
    results = w.results
    if results.model.perfect:
        yield w.paragraph("chance.perfect")
        return
    yield w.paragraph("chance.intro")
    yield from estimate.lessons(w)
    has_several_slopes = results.fit.df_model > 1  # else F is t squared, and its picture would say the same
    if w.teaches and not has_several_slopes:
        yield w.picture("t_density")
    yield from differences.pairs(w)
    if results.fit.df_model:
        yield from _whole_model(w)
    if w.teaches and has_several_slopes:
        yield _side_by_side(w.picture("t_density"), w.picture("f_density"))
    yield _terms(w)
    if results.hypotheses:
        yield Heading(w.say("chance.hypotheses.title"), is_major=True, anchor="chance-hypotheses")
        yield hypotheses(w)


def _side_by_side(left: Picture | None, right: Picture | None) -> Block | None:
    if left and right:
        return PicturePair([left, right])
    return left or right


def _whole_model(w: Writer) -> Blocks:
    fit, model = w.results.fit, w.results.model
    yield Heading(w.say("chance.model.title"), is_major=True, anchor="chance-model")
    if fit.f_statistic is None or fit.f_p_value is None or model.f_critical is None:
        yield w.paragraph("chance.f.undefined")
    else:
        yield _f_test(w, fit.f_statistic, fit.f_p_value, model.f_critical)
    yield _anova(w)
    if w.teaches and model.has_intercept:
        yield w.paragraph("chance.anova.idea")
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
        w.say("chance.f.meaning", f=statistic, q=fit.df_model, df=df, p=p, chance=w.chance(p)),
        estimate.outcome_of_test(w, "chance.f", fit.f_significant, critical=threshold),
    ]
    if fit.df_model == 1 and w.teaches:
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
    note = _degrees_of_freedom(w) if w.teaches else ""
    return w.table(w.say("chance.anova.caption"), columns, rows, note)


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


def _terms(w: Writer) -> Table | None:
    """Only the tests that no other table or lesson gives."""
    terms = w.results.terms
    if len(terms) < 2:
        return None
    interacting = {name for term in terms if term.is_interaction for name in term.variables}
    telling = [
        term
        for term in terms
        if term.df > 1 or (not term.is_interaction and interacting.intersection(term.variables))
    ]
    if w.results.answer and estimate.has_joint_test(w, w.results.answer) and not interacting:
        telling = [term for term in telling if term.variables != [w.results.answer.variable]]
    if not telling:
        return None
    shown = telling[:MOST_COEFFICIENTS]
    rows = (
        [w.names.term(term.name), f"{term.df:,}", w.number(term.f_statistic), _p_of_term(w, term)]
        for term in shown
    )
    notes = w.say("chance.terms.intro"), w.errors_note(), w.shortlisted(len(shown), len(telling))
    columns = [Text("term"), Number("df"), Number("f"), Number("p")]
    return w.table(w.say("chance.terms.caption"), columns, rows, *notes)


def _p_of_term(w: Writer, term: TermTest) -> str:
    return w.say("chance.terms.untested") if term.significant is None else w.p(term.p_value)


def hypotheses(w: Writer) -> Bullets:
    return Bullets([Paragraph(_evidence(w, test), _question(w, test)) for test in w.results.hypotheses])


def _question(w: Writer, test: HypothesisTest) -> str:
    """In words where the hypothesis has a plain form, and else as it was written."""
    if test.form is None:
        return w.say("chance.hypotheses.lead", hypothesis=test.hypothesis)
    names = tuple(coefficient_label(w, w.results.coefficients[place]) for place in test.coefficients)
    value = numbers.exact(test.value or 0)
    if test.form == "has_value":
        return w.say("chance.hypotheses.question", name=names[0], value=value)
    return w.say(f"chance.hypotheses.{test.form}", names=names, value=value)


def _evidence(w: Writer, test: HypothesisTest) -> str:
    if test.f_statistic is None or test.p_value is None or test.rejected is None:
        return w.say("chance.hypotheses.undefined")
    verdict = w.say(
        "chance.hypotheses.rejected" if test.rejected else "chance.hypotheses.kept",
        f=test.f_statistic,
        q=test.df,
        df=w.number(test.df_denominator, 3),
        p=test.p_value,
    )
    if test.form == "has_value":
        coefficient = w.results.coefficients[test.coefficients[0]]
        return joined(_estimated(w, "estimate", coefficient), verdict, _proportion(w, test, coefficient))
    if test.difference:
        return joined(_estimated(w, "difference", test.difference), verdict)
    return verdict


def _estimated(w: Writer, key: str, c: Coefficient) -> str:
    value, interval = w.resolved(c.estimate, c.ci_low, c.ci_high), w.interval(c.ci_low, c.ci_high)
    return w.say(f"chance.hypotheses.{key}", estimate=value, interval=interval, name=c.name)


def _proportion(w: Writer, test: HypothesisTest, coefficient: Coefficient) -> str:
    """With logs on both sides, a coefficient of 1 says that the response is proportional to the predictor."""
    if test.elasticity_of is None or test.value != 1:
        return ""
    form = "unclear"
    if test.rejected:
        form = "falls" if coefficient.estimate < 1 else "rises"
    variable, outcome = w.names.term(test.elasticity_of), w.names.original_response
    return w.say(f"chance.hypotheses.ratio.{form}", variable=variable, outcome=outcome)
