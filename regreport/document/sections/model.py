"""The fitted model: its equation, its coefficients, and what they say."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from regreport.document import effects
from regreport.document.blocks import Bullets, Equation, Heading, Paragraph, Picture, PicturePair, Table
from regreport.document.conclusions import conclusions
from regreport.document.equation import equation
from regreport.document.sections import differences, fixed_effects, least_squares
from regreport.document.shortlist import MOST_COEFFICIENTS, shortlist
from regreport.document.tables import coefficient_label, rounded_at, rounding_places
from regreport.document.writer import UNDEFINED, Blocks, Writer, joined
from regreport.results.model import Coefficient

MOST_SENTENCES = 24
PICTURES = ("effect", "gap", "other_effects", "coefficients")


def section(w: Writer) -> Blocks:
    results = w.results
    key = "model.method.weighted" if results.model.weights else "model.method.ordinary"
    method = w.say(key, formula=results.model.formula, weights=results.model.weights or "")
    yield Paragraph(joined(w.say("model.what") if w.teaches else "", method))
    yield Equation(equation(w))
    shown = shortlist(results.coefficients, MOST_COEFFICIENTS, first=_focus(w))
    cut = w.say("model.coefficients.cut", shown=len(shown)) if len(shown) < len(results.coefficients) else ""
    yield replace(coefficient_table(w, shown, w.say("model.coefficients.caption"), cut), see="chance")
    yield from _reading(w)
    yield from fixed_effects.event_study(w)
    yield from map(w.picture, PICTURES)
    if results.absorbed:
        yield fixed_effects.lesson(w)
    if w.teaches:
        yield Heading(w.say("model.lessons"), is_major=True, anchor="model-lessons")
        yield from least_squares.lessons(w)
        yield differences.lesson(w)


def appendix(w: Writer) -> Blocks:
    if len(w.results.coefficients) > MOST_COEFFICIENTS:
        yield coefficient_table(w, w.results.coefficients, w.say("model.coefficients.all"))


def side_by_side(pictures: Iterable[Picture | None]) -> Blocks:
    """Pictures of half the page's width, two to a line."""
    present = [picture for picture in pictures if picture]
    for start in range(0, len(present), 2):
        pair = present[start : start + 2]
        yield PicturePair(pair) if len(pair) == 2 else pair[0]


def _focus(w: Writer) -> set[str]:
    answer = w.results.answer
    return {w.results.coefficients[answer.coefficient].name} if answer else set()


def coefficient_table(w: Writer, coefficients: Sequence[Coefficient], caption: str, cut: str = "") -> Table:
    """`cut` is a note that these are not all of them."""
    notes = [cut]
    if w.results.model.perfect:
        exact = ([coefficient_label(w, c), w.number(c.estimate, 10)] for c in coefficients)
        return w.table(caption, "coefficient #estimate", exact, w.say("model.coefficients.exact"), *notes)

    rows = []
    places = rounding_places([c.std_error for c in coefficients])
    for c, place in zip(coefficients, places, strict=True):
        sizes = [rounded_at(w, value, place) for value in (c.estimate, c.std_error, c.ci_low, c.ci_high)]
        rows.append([coefficient_label(w, c), *sizes, _t_value(w, c), w.p(c.p_value)])
    columns = "coefficient #estimate #std_error #lower #upper #t #p"

    if len(w.results.standardized) > 1:
        standardized = {c.name: c.estimate for c in w.results.standardized}
        columns += " #standardized"
        for row, c in zip(rows, coefficients, strict=True):
            row.append(rounded_at(w, standardized[c.name], -3) if c.name in standardized else "")
        notes.append(w.say("model.standardized.intro"))
        if _has_partial_coefficients(w):
            notes.append(w.say("model.standardized.at_means"))
    return w.table(caption, columns, rows, *notes, w.errors_note())


def _t_value(w: Writer, coefficient: Coefficient) -> str:
    return UNDEFINED if coefficient.t is None else rounded_at(w, coefficient.t, -3)


def _has_partial_coefficients(w: Writer) -> bool:
    return any(coefficient.is_partial for coefficient in w.results.coefficients)


def _reading(w: Writer) -> Blocks:
    yield Heading(w.say("model.reading.title"))
    yield Paragraph(joined(*_how_to_read(w), effects.intercept_sentence(w)))
    yield differences.averaged(w)
    yield differences.unadjusted(w)
    sentences, left_out = conclusions(w, MOST_SENTENCES)
    if sentences:
        if _has_partial_coefficients(w):
            yield w.paragraph("model.reading.conditional")
        yield Bullets(sentences)
    if left_out:
        yield w.paragraph("model.reading.more", count=left_out)


def _how_to_read(w: Writer) -> list[str]:
    predictors = w.names.predictors
    applies = {
        "slope": any(variable.spread for variable in predictors),
        "levels": any(variable.level_counts for variable in predictors) and w.results.is_centred,
        "held_fixed": len(predictors) > 1,
        "conditional": _has_partial_coefficients(w),
    }
    return [w.say(f"model.coefficients.{key}") for key in applies if applies[key]]
