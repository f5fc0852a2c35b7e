"""Dates that look like numbers. 20261231 and 20270101 are a day apart, not 8,870."""

import re
from collections.abc import Iterator
from datetime import datetime

import numpy as np

from regreport.arrays import Floats
from regreport.reading.cells.context import Context
from regreport.reading.cells.date_spelling import parsed
from regreport.reading.grid import Cell, as_text
from regreport.reading.table import Numbers

SERIAL = "serial"  # a spreadsheet's count of days
_SERIAL_OF_1970 = 25_569
_DAYS_OF_1900, _DAYS_OF_2100 = -25_567, 47_482
_YEAR = r"(?:19|20)\d\d"
_DAYS = {
    rf"{_YEAR}\d{{4}}": "%Y%m%d",
    rf"{_YEAR}\d{{6}}": "%Y%m%d%H",
    rf"{_YEAR}\d{{8}}": "%Y%m%d%H%M",
    rf"{_YEAR}\d{{10}}": "%Y%m%d%H%M%S",
}
_MONTHS = {rf"{_YEAR}\d\d": "%Y%m", rf"{_YEAR}\.\d\d": "%Y.%m", rf"\d\d?\.{_YEAR}": "%m.%Y"}
_FORMATS = _DAYS | _MONTHS | {r"[12]\d{3}": "%Y", r"[1-7]\d{4}(?:\.\d+)?": SERIAL}
# These could be read in several ways, so they only raise a question. The last also fits 41.2026, a week.
_DOUBTFUL = ("%y%m", "%y.%m", "%m%Y", "%y%m%d", "%d%m%Y", "%m%d%Y", "%Y%j", "%j.%Y")
_DATE_NAME = re.compile(
    r"(?!.+ (?:to|since|from|until) .*date)(?:.* )?(?:date|datum|fecha)(?: .*)?"  # not "sales to date"
    r"|day|week|(?:year ?)?month|monat|periode?|시점|월|.*(?:날짜|일자|일시|[년연]월일?)"
)


def digits_of(cell: Cell) -> str:
    """With the zeros that a number drops: 2026.1 is October, and 3.202 is March 2020."""
    if isinstance(cell, float) and cell % 1:
        if 1900 < cell < 2100 and round(cell, 2) == cell:
            return f"{cell:.2f}"
        if cell < 367 and round(cell, 4) == cell and 0.19 <= cell % 1 < 0.21:
            return f"{cell:.4f}"
    return as_text(cell)


def from_digits(text: str) -> tuple[str, float | None]:
    """The format that the digits fit, and the day that they then mean."""
    for pattern, date_format in _FORMATS.items():
        if re.fullmatch(pattern, text, re.ASCII):
            days = float(text) - _SERIAL_OF_1970 if date_format == SERIAL else parsed(text, date_format)
            return date_format, days
    return "", None


def by_format(text: str, date_format: str) -> float | None:
    """Digits get back the zero that they lost, or 1032026 would be the 10th of March."""
    if text.isdecimal() and re.fullmatch("(?:%[Yymdj])+", date_format):
        width = len(datetime(2000, 1, 1).strftime(date_format))
        return parsed(text.zfill(width), date_format) if len(text) >= width - 1 else None
    return parsed(text, date_format)


def are_dates(numbers: Numbers, context: Context) -> bool:
    if numbers.is_date or numbers.unit or context.variable.type:
        return False
    is_named = bool(_DATE_NAME.fullmatch(_words(context.name)))
    if len(texts := _sample(numbers, is_named)) < (2 if is_named else 4):
        return False
    formats = {date_format if days is not None else "" for date_format, days in map(from_digits, texts)}
    found = formats.pop() if len(formats) == 1 else ""
    if found in _DAYS.values():
        return True
    if found in _MONTHS.values():
        months = {int(text[:-5] if found == "%m.%Y" else text[-2:]) for text in texts}
        if is_named and max(months) > 4:  # else they may be quarters
            return True
        years = {text[-4:] if found == "%m.%Y" else text[:4] for text in texts}  # 2000.03 may be a mass
        doubts = [found] if is_named or (len(months) > 3 and (len(years) > 1 or len(months) == 12)) else []
    else:
        doubts = _doubts(texts) if is_named and not (found == "%Y" and texts[-1] < "2100") else []
    if doubts:
        setting = context.setting(f'date_format: "{doubts[0]}"')
        raise context.refusal(
            f"values such as {texts[0]} and {texts[-1]} could be dates. If they are, say how they are "
            f"written, as in {setting}. If not, set its type to number."
        )
    return is_named and found == SERIAL


def _sample(numbers: Numbers, is_named: bool) -> list[str]:
    """Distinct values from the whole column, unless the first few spare an ordinary column the sorting."""
    first = (from_digits(text)[0] for text in _distinct(numbers.values[:50]))
    is_ordinary = not is_named and any(date_format in ("", "%Y", SERIAL) for date_format in first)
    return [] if is_ordinary else list(_distinct(numbers.values))


def _distinct(values: Floats) -> Iterator[str]:
    """At most a thousand, less those that stand for "no date"."""
    distinct = np.unique(values[values > 0])
    texts = map(digits_of, distinct[:: 1 + len(distinct) // 1000].tolist())
    return (text for text in texts if not text.startswith("9999"))


def _doubts(texts: list[str]) -> list[str]:
    def fits(text: str, date_format: str) -> bool:
        day = by_format(text, date_format)
        return day is not None and ("%Y" not in date_format or _DAYS_OF_1900 < day < _DAYS_OF_2100)

    if any(len(text) < 4 for text in texts):  # months or days, counted
        return []
    return [date_format for date_format in _DOUBTFUL if all(fits(text, date_format) for text in texts)]


def _words(name: str) -> str:
    """OrderDate and order_date as "order date"."""
    return re.sub(r"[\W_]+|(?<=[a-z])(?=[A-Z])", " ", name).strip().lower()
