"""Coefficients on the page: their labels, their rounding, which few of many to show, and their equation."""

import math
from collections.abc import Collection, Sequence

from regreport.formula.terms import INTERCEPT
from regreport.report import numbers
from regreport.report.writer import UNDEFINED, Writer
from regreport.results.model import Coefficient, CoefficientFactor

MOST_PLACES_APART = 4  # beyond that, rounding all rows alike would give some a long tail of idle digits

MOST_ENTRIES = 30  # of the config's exclusions, or any other of its lists
MOST_COEFFICIENTS = 40

MOST_TERMS = 10


def coefficient_label(w: Writer, coefficient: Coefficient) -> str:
    """Sex: Male vs. Female. In a product the reference levels go unsaid, since the main terms give them."""
    if not coefficient.factors:
        return w.say("common.intercept")
    is_alone = len(coefficient.factors) == 1
    return " × ".join(_factor_label(w, factor, is_alone) for factor in coefficient.factors)


def _factor_label(w: Writer, factor: CoefficientFactor, names_reference: bool) -> str:
    variable = w.names.term(factor.name)
    if factor.level is None:
        return variable
    if factor.reference is None or not names_reference:
        return w.say("model.coefficients.level", variable=variable, level=factor.level)
    return w.say(
        "model.coefficients.against", variable=variable, level=factor.level, reference=factor.reference
    )


def rounding_places(spreads: Sequence[float | None]) -> list[int | None]:
    """The power of ten at which to round each row: where its spread has two digits, and alike if possible."""
    own = [numbers.place_of(spread, 2) if spread else None for spread in spreads]
    known = [min(place, 0) for place in own if place is not None]
    if known and max(known) - min(known) <= MOST_PLACES_APART:
        finest = min(place for place in own if place is not None)
        return [finest] * len(own)
    return [None if place is None else place - 1 for place in own]


def rounded_at(w: Writer, value: float | None, place: int | None) -> str:
    if value is None:
        return UNDEFINED
    if place is None:
        return w.number(value)
    return numbers.to_place(value, place, w.wording.limits(value))


def working_column(values: Sequence[float], scale: float | None = None) -> list[str]:
    """Seven digits of `scale`, by default the largest value. Anything smaller is rounding noise."""
    scale = scale or max(abs(value) for value in values)
    if not scale:
        return ["0"] * len(values)
    place = min(numbers.place_of(scale, 7), 0)
    return [numbers.to_place(round(value, -place), place) for value in values]


def shortlist(
    coefficients: Sequence[Coefficient], most: int, first: Collection[str] = ()
) -> list[Coefficient]:
    """Up to `most`, in their order: those named in `first`, then those that are no category's level."""

    def rank(place: int) -> tuple[bool, bool]:
        return coefficients[place].name not in first, bool(coefficients[place].levels)

    chosen = sorted(range(len(coefficients)), key=rank)[:most]
    return [coefficients[place] for place in sorted(chosen)]


def equation(w: Writer) -> str:
    """Predicted Time = −27.8 + 0.426 × Distance."""
    digits = _equation_digits(w)
    terms = []
    for coefficient in w.results.coefficients:
        sign = numbers.MINUS if coefficient.estimate < 0 else "+"
        term = f"{sign}\xa0{w.number(abs(coefficient.estimate), digits)}"
        if coefficient.name != INTERCEPT:
            term += f"\xa0×\xa0{w.names.term(coefficient.name)}"
        terms.append(term)
    if w.results.absorbed:
        terms.append("+\xa0" + w.say("effects.fixed_effects"))
    terms[0] = terms[0].replace("\xa0", "", 1).removeprefix("+")
    return w.say("effects.equation", terms=" ".join(terms))


def _equation_digits(w: Writer) -> int:
    """Where large terms nearly cancel, three digits would give an equation that predicts nonsense."""
    row = w.results.working.row
    allowed = max(w.results.fit.rmse / 10, math.sqrt(w.results.fit.ss_total / w.results.fit.n) / 1e4)
    terms = [(c.estimate, x) for c, x in zip(w.results.coefficients, row.columns, strict=True) if x]
    for digits in range(3, 15):
        errors = (abs((float(numbers.rounded(b, digits)) - b) * x) for b, x in terms)
        if sum(errors) <= allowed:
            return digits
    return 15
