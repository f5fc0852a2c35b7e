"""Could it be chance: the tests of the answer, of the whole model, of its terms and of stated hypotheses."""

from regreport.features.criteria.records import HypothesisTest
from regreport.report import numbers
from regreport.report.blocks import Bullets, Heading, Number, Paragraph, Table, Text
from regreport.report.lessons import estimate
from regreport.report.sections import differences
from regreport.report.tables import MOST_COEFFICIENTS, coefficient_label
from regreport.report.writer import Blocks, Writer, joined
from regreport.results.model import Coefficient, TermTest


def section(w: Writer) -> Blocks:
    results = w.results
    if results.model.perfect:
        yield w.paragraph("chance.perfect")
        return
    yield from differences.pairs(w)
    yield _terms(w)
    if results.hypotheses:
        yield Heading(w.say("chance.hypotheses.title"), is_major=True, anchor="chance-hypotheses")
        yield hypotheses(w)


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
