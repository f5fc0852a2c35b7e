"""Could it be chance: the tests of the answer, of the model's terms and of stated hypotheses."""

from collections.abc import Iterator

from regreport.features.criteria.records import HypothesisTest
from regreport.report import numbers
from regreport.report.blocks import Bullets, Heading, Number, Paragraph, Table, Text, minor
from regreport.report.sections import differences
from regreport.report.sections.fit import Statistic, outcome_of, statistics_table
from regreport.report.tables import MOST_TERMS, coefficient_label
from regreport.report.writer import Blocks, Writer, joined, lesson_anchor
from regreport.results.answer import Answer
from regreport.results.model import Coefficient, TermTest


def section(w: Writer) -> Blocks:
    results = w.results
    if results.model.perfect:
        yield w.paragraph("chance.perfect")
        return
    if results.model.covariance_reason not in ("declared", "nothing_found") and not results.adoption:
        chosen = w.say(
            f"estimators.chosen.{results.model.covariance_reason}", **results.model.covariance_facts
        )
        yield Paragraph(chosen, see=lesson_anchor(f"estimators.{results.model.covariance}"))
    if results.answer and not results.only_predicts:
        yield _answer(w, results.answer)
    yield from differences.pairs(w)
    yield minor(_terms(w))
    if results.hypotheses:
        yield Heading(w.say("chance.hypotheses.title"), anchor="chance-hypotheses")
        yield hypotheses(w)


def _answer(w: Writer, answer: Answer) -> Table | None:
    """Its tests, per unit and on the modelled scale, as the lessons work them."""
    statistics = [*_joint_test(w, answer), *_one_estimate(w, answer)]
    caption = w.say("results.answer.caption", name=differences.label(w, answer, per_unit=True))
    return statistics_table(w, caption, statistics) if statistics else None


def _has_joint_test(w: Writer, answer: Answer) -> bool:
    """With one predictor, it is the F test of the whole model."""
    return answer.joint_test is not None and len(w.names.predictors) > 1


def _joint_test(w: Writer, answer: Answer) -> Iterator[Statistic]:
    test = answer.joint_test
    if _has_joint_test(w, answer) and test and test.f_statistic is not None and test.p_value is not None:
        key, name = f"results.answer.joint.{outcome_of(test.significant)}", w.names.term(answer.variable)
        meaning = w.say(key, name=name, q=test.df, df=w.number(test.df_denominator, 3), p=test.p_value)
        yield Statistic("joint", w.number(test.f_statistic), meaning, "chance.joint")


def _one_estimate(w: Writer, answer: Answer) -> Iterator[Statistic]:
    modelled, model = answer.modelled, w.results.model
    if modelled.std_error is None or modelled.t is None or answer.p_value is None:
        return
    margin = modelled.critical * modelled.std_error
    low, high = modelled.estimate - margin, modelled.estimate + margin
    estimate = w.resolved(modelled.estimate, low, high)
    lesson = "chance.error" if model.shape == "line" else "chance.general_error"
    if w.results.adoption_behind(answer):
        lesson = "adoption.error"
    elif not model.is_classical:
        lesson = f"estimators.{model.covariance}"
    error = w.say("results.answer.error", estimate=estimate)
    yield Statistic("error", w.number(modelled.std_error, 3), error, lesson)
    key = "results.answer.simultaneous" if answer.adjustment else "results.answer.interval"
    yield Statistic("interval", w.interval(low, high), w.say(key), "chance.interval")
    key = f"results.answer.t.{outcome_of(answer.significant)}"
    test = w.say(key, p=answer.p_value, chance=w.chance(answer.p_value))
    yield Statistic("t", w.number(modelled.t, 3), test, "chance.pairs" if answer.adjustment else "chance.t")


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
    if w.results.answer and _has_joint_test(w, w.results.answer) and not interacting:
        telling = [term for term in telling if term.variables != [w.results.answer.variable]]
    if not telling:
        return None
    shown = telling[:MOST_TERMS]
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
