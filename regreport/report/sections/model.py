"""The fitted model: its equation, its coefficients, and what they say."""

from collections.abc import Sequence

from regreport.features.adoption import presentation as adoption
from regreport.features.event_study.presentation import event_study
from regreport.report import effects
from regreport.report.blocks import Bullets, Equation, Number, Paragraph, Table, Text, minor
from regreport.report.effects import conclusions
from regreport.report.sections import differences, terms
from regreport.report.tables import (
    MOST_COEFFICIENTS,
    MOST_TERMS,
    coefficient_label,
    equation,
    rounded_at,
    rounding_places,
    shortlist,
)
from regreport.report.writer import Blocks, Writer, joined, lesson_anchor
from regreport.results.model import Coefficient, CoefficientFactor

MOST_SENTENCES = 4
MOST_IN_EQUATION = 5  # coefficients; a longer one only repeats the table
T_PLACE = -3  # three decimals


def section(w: Writer) -> Blocks:
    results = w.results
    key = "model.method.weighted" if results.model.weights else "model.method.ordinary"
    if results.config.model.weights_are == "sampling":
        key = "model.method.sampled"
    method = w.say(key, formula=results.model.formula, weights=w.names.term(results.model.weights or ""))
    yield Paragraph(
        method, see=lesson_anchor("model.line" if results.model.shape == "line" else "model.general")
    )
    if len(results.coefficients) <= MOST_IN_EQUATION:
        yield Equation(equation(w))
    shown = results.coefficients
    if len(shown) > MOST_COEFFICIENTS:
        shown = shortlist(shown, MOST_TERMS, first=_focus(w))
    cut = w.say("model.coefficients.cut", shown=len(shown)) if len(shown) < len(results.coefficients) else ""
    yield coefficient_table(w, shown, w.say("model.coefficients.caption"), cut)
    yield from adoption.section(w)
    yield from _reading(w)
    yield from terms.splines(w)
    yield from terms.lag_profile(w)
    yield from event_study(w)
    yield minor(w.picture("gap") or w.picture("effect"))
    if results.fit.df_model:
        yield w.picture("fitted_vs_mean")


def appendix(w: Writer) -> Blocks:
    if len(w.results.coefficients) > MOST_COEFFICIENTS:
        yield coefficient_table(w, w.results.coefficients, w.say("model.coefficients.all"))


def _focus(w: Writer) -> set[str]:
    answer = w.results.answer
    return {w.results.coefficients[answer.coefficient].name} if answer else set()


def coefficient_table(w: Writer, coefficients: Sequence[Coefficient], caption: str, cut: str = "") -> Table:
    """`cut` is a note that these are not all of them."""
    if w.results.model.perfect:
        exact = ([_label_with_unit(w, c), w.number(c.estimate, 10)] for c in coefficients)
        columns = [Text("coefficient"), Number("estimate")]
        return w.table(caption, columns, exact, w.say("model.coefficients.exact"), cut)
    rows = []
    places = rounding_places([c.std_error for c in coefficients])
    for c, place in zip(coefficients, places, strict=True):
        sizes = [rounded_at(w, value, place) for value in (c.estimate, c.std_error, c.ci_low, c.ci_high)]
        rows.append([_label_with_unit(w, c), *sizes, rounded_at(w, c.t, T_PLACE), w.p(c.p_value)])
    columns = [Text("coefficient"), *map(Number, ("estimate", "std_error", "lower", "upper", "t", "p"))]
    return w.table(caption, columns, rows, cut, w.errors_note())


def _label_with_unit(w: Writer, coefficient: Coefficient) -> str:
    """A plain slope is per unit of its variable."""
    label = coefficient_label(w, coefficient)
    match coefficient.factors:
        case [CoefficientFactor(name, level=None)]:
            return w.names.with_unit(label, w.names.unit(name))
    return label


def _reading(w: Writer) -> Blocks:
    if w.results.only_predicts:
        yield Paragraph(joined(*_how_to_read(w), effects.intercept_sentence(w)))
        return
    averaged = differences.averaged(w)
    example = "" if averaged else _example(w)
    yield Paragraph(joined(*_how_to_read(w), example, effects.intercept_sentence(w)))
    yield averaged
    yield differences.unadjusted(w)
    sentences, left_out = conclusions(w, MOST_SENTENCES)
    if sentences:
        yield Bullets(sentences, is_minor=not w.results.unreadable, title=w.say("results.conditional"))
    if left_out:
        yield w.paragraph("model.reading.more", count=left_out)


def _example(w: Writer) -> str:
    """The answer's line of the coefficient table, read aloud."""
    answer = w.results.answer
    if answer is None or answer.adjustment or answer.lags:  # then its interval is not the table's
        return ""
    for effect in w.results.effects:
        if (effect.variable, effect.level) == (answer.variable, answer.level) and not effect.at:
            return effects.effect_sentence(w, effect).text
    return ""


def _how_to_read(w: Writer) -> list[str]:
    predictors = w.names.predictors
    applies = {
        "slope": any(variable.spread for variable in predictors),
        "levels": any(variable.level_counts for variable in predictors) and w.results.is_centred,
        "held_fixed": len(predictors) > 1,
        "conditional": any(c.is_partial and not c.is_of_spline for c in w.results.coefficients),
    }
    return [w.say(f"model.coefficients.{key}") for key in applies if applies[key]]
