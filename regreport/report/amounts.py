"""Estimates and their intervals as a person would say them: rounded to the interval's width, with units."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from decimal import Decimal

from regreport.column_roles.names import is_named_as_intensity, is_named_as_sum
from regreport.report import numbers
from regreport.report.grammar import HANGUL, looks_plural
from regreport.report.names import CURRENCY_SIGNS
from regreport.report.writer import Writer
from regreport.results.answer import Difference, Size

MOST_HEADLINE_DIGITS = 4
THOUSANDS = 3
LARGEST_WHOLE_PERCENT = 1000
WHOLE_MONEY = 3  # dollars. In an interval so wide, cents would be false precision.
LEAST_WITH_MULTIPLE = 100_000  # $479,000 and 21,000원, but $3.2 million and 430만 원
LEAST_PLACE_IN_WORDS = 5  # a power of ten: $5.1 million, but $5,120,000
# As powers of ten.
MULTIPLES = {"thousand": 3, "million": 6, "billion": 9, "천": 3, "만": 4, "억": 8, "조": 12}
MULTIPLES |= {
    times + word: power + MULTIPLES[word] for power, times in enumerate("십백천", 1) for word in "만억"
}
# $ thousand, thousands of units, 천 달러
MULTIPLE = re.compile(
    rf"([{''.join(CURRENCY_SIGNS)}]?) ?(?:(thousand|million|billion)s?\b(?: of)?"
    r"|([십백천]?[만억]|천|조)(?= |[원명개건]|달러))(.*)"
)
HAS_CENTS = re.compile(r"[$€£](/.*)?")
MEASURES_ONE_THING = re.compile(
    r"(point|degree|year|month|week|day|second|met(re|er)|inche|gram|pound|ohm|star)s$"
)
PER_SOMETHING = re.compile(r"(?i)/|hourly|시급|당\b")


@dataclass(frozen=True)
class Amounts:
    """Writes the numbers that belong to one interval."""

    w: Writer
    size: Size
    unit: str | None
    in_points: bool = False  # they are differences of percentages
    factor: float = 1  # 100 for shares, which are said in percent
    limits: Sequence[float] = ()  # no number is rounded onto or past one
    extra_digits: int = 0  # beyond those that the interval's width calls for
    shared_place: int | None = None  # the power of ten that its whole column is rounded to

    def estimate(self, signed: bool = False) -> str:
        return self.written(self.size.estimate, signed, MOST_HEADLINE_DIGITS)

    def written(self, value: float, signed: bool = False, most_digits: int = 15) -> str:
        """With its unit. Unless `signed`, it is a size, and the sentence gives the direction."""
        return self._with_unit(self.bare(value, signed, most_digits))

    def value(self, value: float) -> str:
        """A level, not a change: a minus sign if it is negative, but never a plus."""
        return self._with_unit(self.bare(value, signed=True).removeprefix("+"))

    def exact(self, limit: float) -> str:
        return self._with_unit(numbers.exact(limit * self.factor)) if limit else "0"

    def is_negligible(self, value: float) -> bool:
        """Whether it would round to zero, and is small beside the estimate too."""
        place = self.place()
        rounds_to_zero = place is not None and abs(value * self.factor) < 10.0**place / 2
        return rounds_to_zero and abs(value) < abs(self.size.estimate) / 2

    def ends(self, signed: bool = False, plus: bool = True) -> tuple[str, str] | None:
        """The interval's ends, with a unit that is a word only after the second. Sizes go smaller first."""
        if self.size.ci_low is None or self.size.ci_high is None:
            return None
        ends = [self.size.ci_low, self.size.ci_high]
        if not signed:
            ends.sort(key=abs)
        first, second = (self.bare(end, signed) for end in ends)
        if not plus:
            first, second = first.removeprefix("+"), second.removeprefix("+")
        if self.has_word_for_unit():
            return first, self._with_unit(second)
        first, second = self._with_unit(first), self._with_unit(second)
        words = re.fullmatch(r"[−+]?[\d,.]+(\xa0[A-Za-z].*)", second)  # 91 to 150 billion gallons
        return re.sub(rf"(?<=\d){re.escape(words[1])}$", "", first) if words else first, second

    def bare(self, value: float, signed: bool = False, most_digits: int = 15) -> str:
        text = numbers.written(self.rounded(value, most_digits))
        return numbers.signed(text) if signed else text.removeprefix(numbers.MINUS)

    def rounded(self, value: float, most_digits: int = 15) -> Decimal:
        """The number that is printed. Money has whole units or cents, never tenths."""
        shown = value * self.factor
        limits = [limit * self.factor for limit in (*self.limits, *self.w.wording.limits(value))]
        if self._is_percent():
            limits.append(-100)  # a fall can come near it, but never reach it
        rounded = self._rounded(shown, [0, *limits], most_digits)
        if self._has_cents() and rounded.as_tuple().exponent == -1:
            digits = Decimal(shown).adjusted() + 3
            rounded = numbers.honest(shown, digits, limits)
            if int(rounded.as_tuple().exponent) > -2:
                rounded = rounded.quantize(Decimal("0.01"))
        return rounded

    def _is_percent(self) -> bool:
        return self.unit == "%" and not self.in_points

    def _has_cents(self) -> bool:
        return bool(HAS_CENTS.fullmatch(self.unit or ""))

    def _rounded(self, value: float, limits: Sequence[float], most_digits: int) -> Decimal:
        """To the second digit of the interval's width, or further if that would reach or cross a limit."""
        width_place = self.place()
        if value == 0 or width_place is None:
            return numbers.honest(value, 3, limits)
        leading_place = Decimal(value).adjusted()
        coarsest = min(max(width_place, leading_place + 1 - most_digits), leading_place)
        if self._is_percent() and abs(value) < LARGEST_WHOLE_PERCENT:
            coarsest = min(coarsest, 0)
        steady = Decimal(f"{value:.14g}")  # so that a tie rounds alike on every machine
        for place in range(coarsest, leading_place - 14, -1):
            rounded = steady.quantize(Decimal(1).scaleb(place))
            if all((float(rounded) - limit) * (value - limit) > 0 for limit in limits if limit != value):
                return rounded.normalize() if place < width_place else rounded  # 0.001, not 0.0010
        return numbers.honest(value, 3, limits)

    def place(self) -> int | None:
        """The power of ten of the second digit of the interval's width, unless its column shares one."""
        if self.shared_place is not None:
            return self.shared_place
        low, high = self.size.ci_low, self.size.ci_high
        if low is None or high is None or low == high:
            return None
        place = math.floor(math.log10((high - low) * self.factor)) - 1
        if self._has_cents() and high - low >= WHOLE_MONEY:
            place = max(place, 0)
        return place - self.extra_digits

    def has_word_for_unit(self) -> bool:
        if self.in_points or not self.unit:
            return True
        if self._multiple()[0] or self._is_in_millions():  # each number may be multiplied out
            return False
        return not (self.unit == "%" or self.unit.startswith(CURRENCY_SIGNS) or HANGUL.match(self.unit))

    def _with_unit(self, number: str) -> str:
        if self.in_points:
            return self.w.names.difference(number, "%")
        if self._has_cents() and re.search(r"\.\d$", number):
            number += "0"
        power, unit = self._multiple()
        plain = re.fullmatch(r"([−+]?)([\d,.]+)", number)
        if power and plain:
            size = Decimal(plain[2].replace(",", ""))
            if 0 < size < 1 and "billion" in (self.unit or ""):
                millions = f"{plain[1]}{size.scaleb(THOUSANDS).normalize():,f}"
                return self.w.names.amount(millions, (self.unit or "").replace("billion", "million"))
            if size >= 10**THOUSANDS and "million" in (self.unit or ""):
                billions = f"{plain[1]}{size.scaleb(-THOUSANDS).normalize():,f}"
                return self.w.names.amount(billions, (self.unit or "").replace("million", "billion"))
            whole = size.scaleb(power)
            is_too_fine = power == THOUSANDS and (self.place() or 0) < 1  # not 12.35만
            if (
                HANGUL.match(self.unit or "") and whole >= LEAST_WITH_MULTIPLE and not is_too_fine
            ):  # not 13.5백만
                word = next((each for each in "조억" if whole >= 10 ** MULTIPLES[each]), "만")
                return f"{plain[1]}{whole.scaleb(-MULTIPLES[word]).normalize():,f}{word}\xa0{unit}".rstrip()
            in_ones = replace(self, unit=unit, shared_place=(self.place() or 0) + power)
            if power == THOUSANDS and in_ones._is_in_millions():
                return in_ones._in_words(plain[1], whole.normalize())
            if power == THOUSANDS or size < 1 or whole < LEAST_WITH_MULTIPLE:
                return self.w.names.amount(f"{plain[1]}{whole.normalize():,f}", unit)
        elif plain and self._is_in_millions():
            return self._in_words(plain[1], Decimal(plain[2].replace(",", "")))
        return self.w.names.amount(number, self.unit)

    def _is_in_millions(self) -> bool:
        """Whether its numbers would end in a run of zeros that a person would say as a word."""
        place, unit = self.place(), self.unit or ""
        is_sayable = HANGUL.match(unit) or unit in CURRENCY_SIGNS or re.fullmatch("[a-z]{4,}", unit)
        return bool(is_sayable) and place is not None and place >= LEAST_PLACE_IN_WORDS

    def _in_words(self, sign: str, size: Decimal) -> str:
        unit = self.unit or ""
        words = ("억", "만") if HANGUL.match(unit) else ("billion", "million")
        word = next((each for each in words if size >= 10 ** MULTIPLES[each]), None)
        if word is None:
            return self.w.names.amount(f"{sign}{size:,f}", unit)
        number = f"{sign}{size.scaleb(-MULTIPLES[word]).normalize():,f}"
        if HANGUL.match(unit):
            return f"{number}{word}\xa0{unit}"
        return self.w.names.amount(number, f"{unit} {word}" if unit in CURRENCY_SIGNS else f"{word} {unit}")

    def _multiple(self) -> tuple[int, str]:
        """The power of ten that the unit starts with, and the unit without it."""
        found = MULTIPLE.fullmatch(self.unit or "")
        if found is None:
            return 0, ""
        sign, english, korean, rest = found.groups("")
        return MULTIPLES[english or korean], (sign + rest).strip()


def of_difference(w: Writer, difference: Difference, size: Size | None = None) -> Amounts:
    """For its round step, unless another size is given."""
    return of_change(w, size or difference.per_step, difference.scale == "percent")


def of_change(w: Writer, size: Size, is_percent: bool) -> Amounts:
    if is_percent:
        return Amounts(w, size, "%")
    if w.results.model.response.event is not None:
        return Amounts(w, size, "%", in_points=True, factor=100)
    return Amounts(w, size, w.names.response_unit, in_points=w.names.response_unit == "%")


def of_outcome(w: Writer, size: Size) -> Amounts:
    """Values of the response itself, on its own scale."""
    response = w.results.model.response
    if response.event is not None:
        return Amounts(w, size, "%", factor=100)
    return Amounts(w, size, w.names.unit(response.inner))


def of_miss(w: Writer, size: Size) -> Amounts:
    """Differences between such values, which are in points where those are percentages."""
    values = of_outcome(w, size)
    return replace(values, in_points=values.unit == "%")


def plainly_adds_up(w: Writer) -> bool:
    """Whether the response is money or a count. A total of scores or of fuel economies means nothing."""
    column = w.results.model.response.inner
    names = [name for name in (column, w.names.term(column), w.names.unit(column)) if name]
    is_rate = any(is_named_as_intensity(name) or PER_SOMETHING.search(name) for name in names)
    unit = w.names.unit(column) or ""
    is_counted = looks_plural(unit.rpartition(" ")[2]) and not MEASURES_ONE_THING.search(unit)
    return not is_rate and (is_counted or any(map(is_named_as_sum, names)))


def range_of(w: Writer, ends: tuple[str, str] | None) -> str:
    return w.say("common.range", low=ends[0], high=ends[1]) if ends else ""
