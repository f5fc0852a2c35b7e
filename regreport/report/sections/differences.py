"""Averaged comparisons inside the report: their labels, cells and tables."""

from collections.abc import Sequence
from dataclasses import replace

from regreport.report import amounts, phrases
from regreport.report.blocks import Number, Paragraph, Table, Text
from regreport.report.page_one import others
from regreport.report.writer import UNDEFINED, Blocks, Writer, lesson_anchor
from regreport.results.answer import Difference, Size

MOST_LINES = 12
MOST_PAIRS = 10  # of five levels
PLAIN_KINDS = ("step", "level", "difference_in_differences", "term")
# What undoes each logarithm, as a formula and as arithmetic.
UNDOING = {"log": ("exp(Δ)", "exp(d)"), "log2": ("2^{Δ}", "2**(d)"), "log10": ("10^{Δ}", "10**(d)")}


def label(w: Writer, difference: Difference, per_unit: bool = False) -> str:
    """What is compared, for its round step unless `per_unit`."""
    if per_unit:
        difference = replace(difference, step=1.0, period=None)
    return phrases.opening(w, others.comparison(w, difference))


def sized_per_unit(w: Writer, difference: Difference) -> amounts.Amounts:
    per_unit = Size(difference.estimate, difference.ci_low, difference.ci_high)
    return amounts.of_difference(w, difference, per_unit)


def outcome(w: Writer, difference: Difference) -> str:
    """What the difference is measured in."""
    return w.names.original_response if difference.scale == "percent" else w.names.response


def size_cells(w: Writer, difference: Difference, size: Size, rounded_as: Size | None = None) -> list[str]:
    """The estimate and the ends of its interval. By default they are rounded as the difference's own are."""
    sized = amounts.of_difference(w, difference, rounded_as)
    sign = "%" if difference.scale == "percent" else ""
    values = (size.estimate, size.ci_low, size.ci_high)
    return [UNDEFINED if value is None else sized.bare(value, signed=True) + sign for value in values]


def cells(w: Writer, difference: Difference, size: Size, p_value: float | None) -> list[str]:
    """The estimate, its interval and its p-value."""
    estimate, low, high = size_cells(w, difference, size)
    if UNDEFINED in (low, high) or w.results.model.perfect:
        return [estimate, UNDEFINED, UNDEFINED, UNDEFINED]
    return [estimate, low, high, w.p(p_value)]


def unit_note(w: Writer, difference: Difference) -> str:
    if difference.scale == "percent":
        return w.say("model.differences.percent")
    if w.results.model.response.event is not None or w.names.response_unit == "%":
        return w.say("model.differences.points")
    if w.names.response_unit:
        return w.say("model.differences.unit", unit=w.names.response_unit)
    return ""


def averaged(w: Writer) -> Table | None:
    """Every predictor's comparison, unless the coefficient table already holds the same numbers."""
    results = w.results
    answers = [results.answer] if results.answer else []
    every: list[Difference] = [*answers, *results.further_answers, *results.other_differences]
    paired = {contrast.variable for contrast in results.contrasts}
    listed = [difference for difference in every if difference.variable not in paired]
    if all(is_a_coefficient(difference) for difference in listed):
        return None
    shown = sorted(listed[:MOST_LINES], key=lambda difference: _place_in_table(w, difference))
    notes = [unit_note(w, shown[0]), w.shortlisted(len(shown), len(listed))]
    if any(difference.averaged_over for difference in shown):
        notes.insert(0, w.say("model.differences.note"))
    caption = w.say("model.differences.caption", outcome=outcome(w, shown[0]))
    return replace(_table(w, caption, shown, *notes), see=lesson_anchor("model.answer"), is_minor=True)


def _place_in_table(w: Writer, difference: Difference) -> int:
    """The answer comes first, and the rest as in the coefficient table."""
    if difference is w.results.answer:
        return -1
    for place, coefficient in enumerate(w.results.coefficients):
        is_its_level = coefficient.levels.get(difference.variable) == difference.level
        if difference.variable in coefficient.variables and is_its_level:
            return place
    return len(w.results.coefficients)


def is_a_coefficient(difference: Difference) -> bool:
    is_conditional = bool(difference.averaged_over or difference.lags)
    is_plain = difference.kind in PLAIN_KINDS and difference.period is None
    return is_plain and difference.scale == "units" and not is_conditional


def unadjusted(w: Writer) -> Paragraph | None:
    answer = w.results.answer
    if answer is None or answer.unadjusted is None:
        return None
    sized = amounts.of_difference(w, answer.unadjusted)
    ends = sized.ends(signed=True)
    if ends is None:
        return None
    amount, interval = sized.estimate(signed=True), amounts.range_of(w, ends)
    name = label(w, answer.unadjusted)
    return w.paragraph("model.differences.unadjusted", name=name, amount=amount, interval=interval)


def pairs(w: Writer) -> Blocks:
    if w.results.only_predicts:
        return
    by_variable: dict[str, list[Difference]] = {}
    for contrast in w.results.contrasts:
        by_variable.setdefault(contrast.variable, []).append(contrast)
    for variable, contrasts in by_variable.items():
        first, shown = contrasts[0], contrasts
        cut = ""
        if len(contrasts) > MOST_PAIRS:
            shown = sorted(contrasts, key=lambda pair: -abs(pair.modelled.t or 0))[:MOST_PAIRS]
            cut = w.say("results.clearest_pairs", shown=len(shown), total=len(contrasts))
        caption = w.say("chance.pairs.caption", name=w.names.term(variable), outcome=outcome(w, first))
        notes = w.say("chance.pairs.note"), unit_note(w, first), cut
        yield _table(w, caption, shown, *notes)


def _table(w: Writer, caption: str, differences: Sequence[Difference], *notes: str) -> Table:
    rows = [[label(w, each), *cells(w, each, each.per_step, each.p_value)] for each in differences]
    columns = [Text("comparison"), Number("difference"), Number("lower"), Number("upper"), Number("p")]
    imputed = (phrases.variable(w, each.variable) for each in differences if w.results.adoption_behind(each))
    exceptions = (w.say("adoption.errors_note", name=name) for name in imputed)
    return w.table(caption, columns, rows, *notes, w.errors_note(), *exceptions)


def as_percentage(w: Writer, difference: Difference) -> str:
    percent = sized_per_unit(w, difference).estimate(signed=True)
    return w.say("model.answer.percent", outcome=w.names.original_response, percent=percent)
