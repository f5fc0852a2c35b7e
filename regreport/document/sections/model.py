"""Section 3: the equation, its coefficients, and what they say."""

from collections.abc import Iterable

from regreport.document import effects
from regreport.document.blocks import Bullets, Equation, Heading, Picture, PicturePair, Table
from regreport.document.conclusions import conclusions
from regreport.document.effects import has_conditional_coefficients
from regreport.document.sections import least_squares
from regreport.document.shortlist import MOST_COEFFICIENTS, shortlist
from regreport.document.writer import Blocks, Writer
from regreport.results.model import Coefficient

MOST_SENTENCES = 36


def section(w: Writer) -> Blocks:
    results = w.results
    method = "model.method.weighted" if results.model.weights else "model.method.ordinary"
    yield w.paragraph(method, formula=results.model.formula, weights=results.model.weights or "")
    yield Equation(effects.equation(w))
    shown = shortlist(results.coefficients, MOST_COEFFICIENTS)
    note = w.say("model.coefficients.exact" if results.model.perfect else "model.coefficients.note")
    cut = w.say("model.coefficients.cut", shown=len(shown)) if len(shown) < len(results.coefficients) else ""
    yield coefficient_table(w, shown, w.say("model.coefficients.caption"), note, cut)
    if results.aliased:
        yield w.paragraph("model.aliased", names=tuple(results.aliased), count=len(results.aliased))
    yield from _reading(w)
    yield from _pictures(w)
    yield from _standardized(w)
    if w.teaches:
        yield from least_squares.lessons(w)


def appendix(w: Writer) -> Blocks:
    coefficients = w.results.coefficients
    if len(coefficients) > MOST_COEFFICIENTS:
        yield w.paragraph("model.coefficients.exact" if w.results.model.perfect else "common.errors_note")
        yield coefficient_table(w, coefficients, w.say("model.coefficients.all"))


def coefficient_table(w: Writer, coefficients: Iterable[Coefficient], caption: str, *notes: str) -> Table:
    if w.results.model.perfect:
        rows = ([w.names.coefficient(c.name), w.number(c.estimate, 10)] for c in coefficients)
        return w.table(caption, "coefficient #estimate", rows, *notes)
    rows = (
        [
            w.names.coefficient(c.name),
            w.resolved(c.estimate, c.ci_low, c.ci_high, 5),
            w.number(c.std_error, 5),
            w.interval(c.ci_low, c.ci_high, 4),
            w.number(c.t),
            w.p(c.p_value),
        ]
        for c in coefficients
    )
    caution = w.say("model.coefficients.conditional") if has_conditional_coefficients(w.results) else ""
    return w.table(caption, "coefficient #estimate #std_error #interval #t #p", rows, *notes, caution)


def _reading(w: Writer) -> Blocks:
    yield Heading(w.say("model.reading.title"))
    sentences, left_out = conclusions(w, MOST_SENTENCES)
    if has_conditional_coefficients(w.results):
        yield w.paragraph("model.reading.conditional")
    if sentences:
        yield Bullets(sentences)
    if left_out:
        yield w.paragraph("model.reading.more", count=left_out)
    yield effects.intercept_sentence(w)
    yield effects.reading_note(w)


def _pictures(w: Writer) -> Blocks:
    yield from map(w.picture, ("effect", "gap", "other_effects"))


def side_by_side(pictures: Iterable[Picture | None]) -> Blocks:
    """Pictures of half the page's width, two to a line."""
    present = [picture for picture in pictures if picture]
    narrow = [picture for picture in present if picture.is_narrow]
    yield from (picture for picture in present if not picture.is_narrow)
    for start in range(0, len(narrow), 2):
        pair = narrow[start : start + 2]
        yield PicturePair(pair) if len(pair) == 2 else pair[0]


def _standardized(w: Writer) -> Blocks:
    standardized = w.results.standardized
    if len(standardized) < 2:
        return
    shown = shortlist(standardized, MOST_COEFFICIENTS // 2)
    caution = w.say("model.standardized.at_means") if has_conditional_coefficients(w.results) else ""
    notes = w.errors_note(), caution, w.shortlisted(len(shown), len(standardized))
    rows = (
        [w.names.coefficient(c.name), w.number(c.estimate, 3), w.interval(c.ci_low, c.ci_high)] for c in shown
    )
    yield Heading(w.say("model.standardized.title"))
    yield w.paragraph("model.standardized.intro")
    yield w.table(w.say("model.standardized.caption"), "coefficient #estimate #interval", rows, *notes)
