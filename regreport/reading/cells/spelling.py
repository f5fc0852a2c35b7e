"""How one cell is written: a number's sign, separators and unit, or a marker for no value."""

import re
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from regreport.arrays import Booleans
from regreport.config.settings import Data, Variable
from regreport.reading.table import Numbers
from regreport.text import STORED, plain_form, tidy

_CURRENCY = (
    r"(?:US|AU?|CA?|NZ|HK|NT|R|S)?\$|[€£¥₩₹₽₺₪₫฿₱₦円元]|원|zł|Kč|Fr\.|kr\.?"
    r"|USD|EUR|GBP|JPY|KRW|CNY|INR|CHF|CAD|AUD|NZD|SEK|NOK|DKK|PLN|BRL|MXN|ZAR"
    r"|R[sp](?:\.|(?= ))|(?:R[spM]?)(?= ?\d+[., ]\d\d)"  # R1 and RM2 are labels
)
_UNITS = (
    r"[kmµμncdMG]?(?:m[²³23]?|g|l|L|s|Pa|Wh?|V|A|J|N|Hz|mol|M|B)|h|hrs?|mins?|secs?|t|ha|lbs?|oz|ft|in|mi|mph"
    r"|°[CF]?|K|ppm|ppb|psi|bar|mmHg|rpm|bpm|k?cal|pcs|AU|USD|EUR|GBP|KRW|JPY|yrs?"
    r"|(?:second|minute|hour|day|week|month|year|unit|mile|dollar|metre|meter)s|percent"
    r"|[천만억]?원|백만원|[명개건회세년일분초점]|시간|[%‰$€£¥₩℃㎡㎏㎞㎝]"
)
UNIT = re.compile(rf"(?:{_UNITS})(?:/\w+)*")
_SYMBOLS = {"USD": "$", "US$": "$", "EUR": "€", "GBP": "£", "JPY": "¥", "円": "¥", "KRW": "₩", "원": "₩"}
# A Korean font draws the backslash as ₩, and cp949 files store it so.
_WRITTEN = re.compile(
    rf"(?P<sign>[-+])? ?(?P<before>{_CURRENCY}|\\)? ?(?P<inner_sign>[-+])? ?"
    r"(?P<digits>[.,]?[0-9](?:[0-9.,' ]*[0-9])?\.?)(?P<exponent>[eE][-+]?[0-9]+)?"
    rf"(?P<last_sign>-)? ?(?:(?P<after>{_CURRENCY}|%)|(?P<word>(?:[^\W\d]|°)[^\s\d]{{0,11}}[23]?))?"
)
_BRACKETED = re.compile(r"([^\d(]{0,4})\(([^()+-]+)\)([^\d)]{0,4})")
_NO_CENTS = re.compile(r"(?<=\d)([.,])--?(?!\d)")  # 25.-
_ACCOUNTING_ZERO = re.compile(rf"^(?!-$)({_CURRENCY})? ?- ?({_CURRENCY})?$")
_PLAIN = re.compile(r"[-+]?(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]+)?")
_COULD_BE_GROUPED = re.compile(r"[-+]?[1-9][0-9]{0,2}\.[0-9]{3}")
_INFINITE = re.compile(r"[-+]?(?:inf|infinity|∞)", re.IGNORECASE)
_SIGNS = str.maketrans("−–‐‑‒’", "-----'")
_SUPERSCRIPT_AFTER_DIGIT = re.compile(r"\d[⁰¹²³⁴-⁹₀-₉]")
_ALL_ONES = str.maketrans("023456789", "1" * 9)
_LONGEST = 400  # a float written out in full

DEFAULT_MARKERS = ("NA", "N/A", "NaN", "NULL", "#N/A", ".")
SPREADSHEET_ERROR = re.compile(r"#(?:[A-Z/0]{3,12}[!?]|#{2,})|Err:\d{3}")
_ANY_CASE = frozenset(marker.casefold() for marker in DEFAULT_MARKERS)
_NAMES = ("Na", "Nan")  # sodium; a person or a province


def _digit_pattern(mark: str, separators: str) -> re.Pattern[str]:
    groups = r"(?:[0-9]{3}\1)*|(?:[0-9]{2}\1)+"  # in threes, or in India's twos
    whole = rf"[0-9]*|[1-9][0-9]{{0,2}}([{separators}])(?:{groups})[0-9]{{3}}"
    return re.compile(rf"(?:{whole})(?:[{mark}][0-9]*)?")


_DIGITS = {".": _digit_pattern(".", ",' "), ",": _digit_pattern(",", ".' ")}
_TO_PLAIN = {".": str.maketrans("", "", ",' "), ",": str.maketrans(",", ".", ".' ")}


class Spelling(NamedTuple):
    """The number as Python writes it, under each decimal mark; None where it cannot be read that way."""

    with_point: str | None
    with_comma: str | None
    symbol: str | None = None  # a currency or %
    word: str | None = None  # what follows in "40 yrs"
    is_plain: bool = False
    has_odd_sign: bool = False  # 30- may be a band, and (1) a code

    def plain(self, mark: str) -> str | None:
        return self.with_point if mark == "." else self.with_comma

    def value(self, mark: str) -> float | None:
        plain = self.plain(mark)
        return None if plain is None else float(plain)

    @property
    def size(self) -> float:
        return abs(float(self.with_point or self.with_comma or 0))

    @property
    def proven_mark(self) -> str | None:
        if self.with_comma is None:
            return "."
        return "," if self.with_point is None else None

    @property
    def is_ambiguous(self) -> bool:
        return self.proven_mark is None and self.with_point != self.with_comma


def shape_of(text: str) -> str:
    return text.translate(_ALL_ONES)


@lru_cache(maxsize=4096)
def spelling_of(text: str) -> Spelling | None:
    if len(text) > _LONGEST or _SUPERSCRIPT_AFTER_DIGIT.search(text):  # 10² is not 102
        return None
    if text.startswith(STORED) and _PLAIN.fullmatch(text, 1):
        return Spelling(text[1:], text[1:], is_plain=True)
    if _PLAIN.fullmatch(text) and not _COULD_BE_GROUPED.fullmatch(text):
        return Spelling(text, None if "." in text else text, is_plain=True)
    is_plain = bool(_PLAIN.fullmatch(text.strip()))
    text = plain_form(text).translate(_SIGNS)
    text = text[2:-1] if text.startswith('="') else text.removeprefix("'")  # a spreadsheet's marks of text
    if _INFINITE.fullmatch(text):
        infinity = text.replace("∞", "inf")
        return Spelling(infinity, infinity, is_plain=True)
    text = _ACCOUNTING_ZERO.sub(r"\g<1>0\2", _NO_CENTS.sub(r"\g<1>00", text))
    if bracketed := _BRACKETED.fullmatch(text):
        text = "-" + "".join(bracketed.groups()).strip()
    written = _WRITTEN.fullmatch(text)
    return _from_parts(written, is_plain, bool(bracketed)) if written else None


def symbol_of(unit: str) -> str:
    """One spelling for each currency: EUR is €."""
    return _SYMBOLS.get(unit, unit).replace("\\", "₩")


def _from_parts(parts: re.Match[str], is_plain: bool, is_bracketed: bool) -> Spelling | None:
    signs = [sign for sign in parts.group("sign", "inner_sign", "last_sign") if sign]
    symbols = {symbol_of(symbol) for symbol in parts.group("before", "after") if symbol}
    digits, exponent = parts["digits"], parts["exponent"] or ""
    is_flourish = parts["last_sign"] and "₩" in symbols  # Korean invoices close an amount with a dash
    if len(signs) > 1 or len(symbols) > 1 or is_flourish:
        return None
    plain = {}
    for mark in ".,":
        is_grouped = digits.strip("0123456789") not in ("", mark)
        if _DIGITS[mark].fullmatch(digits) and not (exponent and is_grouped):
            plain[mark] = "".join(signs) + digits.translate(_TO_PLAIN[mark]) + exponent
    if not plain:
        return None
    has_odd_sign = bool(parts["last_sign"]) or (is_bracketed and not symbols)
    symbol = next(iter(symbols), None)
    return Spelling(plain.get("."), plain.get(","), symbol, parts["word"], is_plain, has_odd_sign)


@dataclass(frozen=True)
class Markers:
    has_defaults: bool = True
    texts: frozenset[str] = frozenset()
    numbers: tuple[float, ...] = ()  # -999 also stands for -999.0, and for the number in a Parquet file
    flags: re.Pattern[str] | None = None

    @staticmethod
    def of(data: Data, variable: Variable) -> "Markers":
        texts = {tidy(marker) for marker in [*(data.missing or ()), *(variable.missing or ())]}
        numbers = {text: value for text in texts if (value := _number(text, data.decimal)) is not None}
        if variable.missing == []:  # every value is real
            texts, numbers = texts - numbers.keys(), {}
        flag = "|".join(re.escape(tidy(flag)) for flag in sorted(data.flags, key=len, reverse=True))
        flags = re.compile(rf"(?<=\S)(?:[\s,]*+(?:{flag}))++\s*$") if flag else None
        return Markers(data.missing is None, frozenset(texts), tuple(numbers.values()), flags)

    def __contains__(self, cell: str) -> bool:
        text = tidy(cell)
        if not text or text in self.texts or (self.numbers and _number(text, None) in self.numbers):
            return True
        return self.has_defaults and text.casefold() in _ANY_CASE and text not in _NAMES

    def among(self, example: str, digits: NDArray[np.uint8]) -> Booleans:
        """Which of the texts that have this example's shape, and these digits, are markers."""
        forms = (example, self.without_flags(example))
        if not digits.shape[1]:
            return np.full(len(digits), any(form in self for form in forms))
        is_marker = np.zeros(len(digits), bool)
        for marker in self.texts:
            if shape_of(marker) in (shape_of(tidy(form)) for form in forms):
                own_digits = np.frombuffer(re.sub("[^0-9]", "", marker).encode(), np.uint8)
                is_marker |= (digits[:, : len(own_digits)] == own_digits).all(axis=1)
        return is_marker

    def without_flags(self, cell: str) -> str:
        return self.flags.sub("", cell) if self.flags else cell

    def applied_to(self, column: Numbers) -> Numbers:
        if not self.numbers:
            return column
        is_marked = np.isin(column.as_written().values, self.numbers)
        return replace(column, values=np.where(is_marked, np.nan, column.values))


def _number(text: str, decimal: str | None) -> float | None:
    spelling = spelling_of(text)
    if spelling is None or spelling.word or re.match(r"0\d", text):
        return None
    return spelling.value(spelling.proven_mark or decimal or ".")
