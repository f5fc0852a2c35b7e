"""What the tables share: the labels of coefficients, and numbers rounded as a column."""

from collections.abc import Sequence

from regreport.document import numbers
from regreport.document.writer import UNDEFINED, Writer
from regreport.results.model import Coefficient, CoefficientFactor

MOST_PLACES_APART = 4  # beyond that, rounding all rows alike would give some a long tail of idle digits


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
