"""Numbers as text, rounded so that they never mislead."""

import math
from collections.abc import Iterable
from decimal import Decimal

MINUS = "−"
MOST_DIGITS = 17  # enough to tell any two floats apart
SMALLEST_P, LARGEST_P = 0.0001, 0.999
SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


def rounded(value: float, digits: int) -> Decimal:
    """The value to so many significant digits, keeping every digit before the point of an ordinary number.

    Zeros at the end stay only where something was rounded away: 0.5 is 0.5, and 0.4999 is 0.500.
    """
    if not math.isfinite(value):
        raise ValueError(f"{value} cannot be printed in a report")
    if value == 0:
        return Decimal(0)
    whole_digits = _leading_place(value) + 1
    digits = max(digits, whole_digits) if whole_digits <= 12 else digits
    # A value on a tie, such as 0.3125, must round alike on machines that differ in its last bit.
    settled = float(f"{value:.11g}") if digits <= 9 else value
    result = Decimal(f"{settled:.{digits - 1}e}")
    return result.normalize() if math.isclose(result, value, rel_tol=1e-13) else result


def steady(value: float) -> float:
    """Without the last digits, which differ between machines, so that equal values compare as equal."""
    return float(f"{value:.9g}")


def written(value: Decimal) -> str:
    """Grouped thousands and a true minus; a power of ten for the very large and the very small."""
    exponent = value.adjusted()
    if not value:
        return "0"
    if -6 <= exponent < max(12, len(value.as_tuple().digits)):
        return f"{value:,f}".replace("-", MINUS)
    power = str(exponent).translate(SUPERSCRIPTS)
    return f"{value.scaleb(-exponent):f}\xa0×\xa010{power}".replace("-", MINUS)


def honest(value: float, digits: int = 3, limits: Iterable[float] = ()) -> Decimal:
    """The value rounded, with more digits where fewer would put it on a limit or on its other side."""
    bounds = list(limits)
    for count in range(digits, MOST_DIGITS):
        shown = rounded(value, count)
        if all(_side(float(shown), bound) == _side(value, bound) for bound in bounds):
            return shown
    return Decimal(repr(float(value)))


def number(value: float, digits: int = 3, limits: Iterable[float] = ()) -> str:
    return written(honest(value, digits, limits))


def place_of(spread: float, digits: int) -> int:
    """The power of ten at which `spread` has so many significant digits."""
    return _leading_place(spread) - digits + 1


def to_place(value: float, place: int, limits: Iterable[float] = ()) -> str:
    """The value rounded at a power of ten, or further down if that would leave no digit of it."""
    digits = _leading_place(value) - place + 1
    shown = honest(value, min(max(digits, 1), 15), limits)
    is_carried = shown.adjusted() > _leading_place(value)  # 0.0996 becomes 0.100, not 0.10
    if is_carried and 0 < digits < 15 and place < 0 and shown == round(Decimal(float(value)), -place):
        shown = shown.quantize(Decimal(1).scaleb(place))
    return written(shown)


def digits_to_resolve(value: float, spread: float, least: int = 3) -> int:
    """Enough digits that differences of about `spread` show, however far from zero the value lies."""
    if value == 0 or spread == 0:
        return least
    return min(15, max(least, _leading_place(value) - _leading_place(spread) + 2))


def digits_apart(first: float, second: float, least: int, most: int = 15) -> int:
    """Enough digits to show which of two values is the larger; `least` if `most` would not."""
    differing = (count for count in range(least, most + 1) if rounded(first, count) != rounded(second, count))
    return next(differing, least)


def exact(value: float) -> str:
    """A number that somebody typed or measured, as they would write it."""
    return written(rounded(value, 15).normalize())


def share(value: float, digits: int = 3, limits: Iterable[float] = ()) -> str:
    """A number such as R² or r, which is shown as ±1 only if it is."""
    return number(value, digits, (-1, 1, *limits))


def percent(fraction: float, limits: Iterable[float] = ()) -> str:
    """0.952 as 95.2% and 0.0856 as 8.6%, and as 100% only if it is all."""
    digits = 3 if abs(fraction) >= 0.1 else 2
    return written(honest(fraction, digits, (-1, 1, *limits)).scaleb(2)) + "%"


def signed(text: str) -> str:
    """A written number as a change, with its sign."""
    return text if text.startswith(MINUS) or text in ("0", "0%") else f"+{text}"


def p_value(p: float, alpha: float, limits: Iterable[float] = ()) -> str:
    """A p-value for a table: 0.00454, or < 0.0001."""
    bounds = [alpha, *(limit for limit in limits if limit > 0)]
    floor = min(SMALLEST_P, *bounds)
    if p < floor:
        return f"<\xa0{exact(floor)}"
    if max(LARGEST_P, *bounds) < p < 1:
        return f">\xa0{LARGEST_P}"
    return number(p, limits=bounds)


def p_equation(p: float, alpha: float, limits: Iterable[float] = ()) -> str:
    """A p-value for a sentence: p = 0.00454, or p < 0.0001."""
    text = p_value(p, alpha, limits)
    return f"p\xa0{text}" if text.startswith(("<", ">")) else f"p\xa0=\xa0{text}"


def _leading_place(value: float) -> int:
    """The power of ten of its first digit."""
    return Decimal(float(value)).adjusted()


def _side(value: float, limit: float) -> int:
    return int(value > limit) - int(value < limit)
