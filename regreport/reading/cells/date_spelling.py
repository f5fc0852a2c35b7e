"""How one date is written. The tables say which spellings count as dates, and strptime reads them."""

import calendar
import re
from collections.abc import Mapping
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from functools import lru_cache

from regreport.reading.grid import Cell, as_text
from regreport.reading.text import plain_form

# The days since 1970-01-01 that a cell means under each order of its parts, such as "dmy".
Readings = Mapping[str, float]
CERTAIN = ""  # stands for the order where a spelling has only one

# In a day's shape Y is four digits, N one or two, B a month's name, and _ a gap.
_ORDERS = {
    re.compile(shape.replace("_", r"(?:[-/ ]|[.,] ?)")): orders
    for shape, orders in {
        r"Y(?:(?:[-/]|\. ?)N){2}\.?|[YN] ?[년年] ?N ?[월月] ?N ?[일日]|Y_B\.?_N": ["ymd"],
        r"Y(?:[-/m]|\. )N\.?|Y\.N(?:\.| ?월)|[YN] ?[년年] ?N ?[월月]|Y_B\.?": ["ym"],
        r"N[-/]Y|B\.?_?Y": ["my"],
        r"N_?B\.?_?[YN]": ["dmy"],
        r"B\.?_N_[YN]": ["mdy"],
        r"N([-/]|\. ?)N\1[YN]\.?": ["dmy", "mdy", "ymd"],
        r"B-N|N-B": [],  # Jan-26: a year or a day?
    }.items()
}
_MONTHS = {name[:length].lower() for name in calendar.month_name[1:] for length in (3, 4, len(name))}
_PART = re.compile(r"[0-9]+|[a-z]{3,}", re.IGNORECASE)
_WEEKDAY_OR_ORDINAL = re.compile(
    r"^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? | ?\([월화수목금토일]\)| .요일|(?<=\d)(?:st|nd|rd|th)\b"
)
_DAY_AND_TIME = re.compile(
    r"(?P<day>.+?)(?:(?:,? |(?<=[\d.])t|(?<=\d{4}):)(?P<half>오전|오후)? ?"
    r"(?P<time>\d\d?:\d.*|(?<!\. )\d\d?\.\d\d.*))?"
)
_TIME = re.compile(r"(\d\d?:\d\d)(:\d\d)?(\.\d{1,6})?\d{0,3} ?([ap]m)? ?(?:z|utc|gmt)?([-+]\d\d:?\d\d)?")
_HALVES = {None: "", "오전": "am", "오후": "pm"}
_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
ISO = re.compile(r"\d{4}-\d\d-\d\d(?:[T ]\d\d:\d\d.*)?")


def readings_of(cell: Cell) -> Readings | None:
    """None if the cell does not look like a date; empty if it does, but is none that can be read."""
    if isinstance(cell, datetime):
        return {CERTAIN: _days(cell)}
    if not isinstance(cell, str) or len(cell) > 60:
        return None
    if ISO.fullmatch(cell):
        with suppress(ValueError):
            return {CERTAIN: _days(datetime.fromisoformat(cell))}
    day, time = _day_and_time(cell)
    readings = _day_readings(day)
    if not readings or not time:
        return readings
    fraction = _time_of_day(time)
    return {} if fraction is None else {order: days + fraction for order, days in readings.items()}


def parsed(text: str, date_format: str) -> float | None:
    try:
        return _days(datetime.strptime(text, date_format))
    except (ValueError, re.error):  # the latter for a field that is repeated
        return None


def format_like(example: str, order: str) -> str:
    """The date_format for a cell that `readings_of` reads in this order."""
    day, time = _day_and_time(example)
    fields = iter(order or "".join(_orders(day) or ()))
    clock = iter(["%I" if re.search("[ap]m", time) else "%H", "%M", "%S", "%f"])

    def directive(part: re.Match[str]) -> str:
        if part[0].isalpha() and part[0].lower() not in _MONTHS:
            return part[0]
        return _directive(field, part[0]) if (field := next(fields, None)) else next(clock, part[0])

    zoned = re.sub(r"[-+]\d\d:?\d\d$", "%z", example.strip()) if time else example.strip()
    return re.sub(r"(?i)[ap]m\b|오전|오후", "%p", _PART.sub(directive, zoned))


def _day_and_time(text: str) -> tuple[str, str]:
    parts = _DAY_AND_TIME.fullmatch(_WEEKDAY_OR_ORDINAL.sub("", plain_form(as_text(text)).lower()))
    return (parts["day"], (parts["time"] or "") + _HALVES[parts["half"]]) if parts else ("", "")


def _orders(day: str) -> list[str] | None:
    shape = _PART.sub(lambda part: _symbol(part[0]), day)
    return next((orders for pattern, orders in _ORDERS.items() if pattern.fullmatch(shape)), None)


def _symbol(part: str) -> str:
    if part.isalpha():
        return "B" if part in _MONTHS else "?"
    return "N" if len(part) <= 2 else "Y" if len(part) == 4 and part[0] in "12" else "?"


def _directive(field: str, part: str) -> str:
    if part.isalpha():
        return "%b" if len(part) == 3 else "%B"
    return "%Y" if field == "y" and len(part) == 4 else f"%{field}"


@lru_cache(maxsize=4096)  # the times of one day share it
def _day_readings(day: str) -> Readings | None:
    if not (orders := _orders(day)):
        return None if orders is None else {}
    parts = [part[:3] if part.isalpha() else part for part in _PART.findall(day)]
    days = {order: parsed(" ".join(parts), " ".join(map(_directive, order, parts))) for order in orders}
    found = {order if len(orders) > 1 else CERTAIN: day for order, day in days.items() if day is not None}
    # 2026-02-30 is a wrong date, but 2019-20 is a season and 40-40-20 a recipe.
    return found or ({} if len(orders) == 1 and "d" in orders[0] else None)


@lru_cache(maxsize=4096)
def _time_of_day(time: str) -> float | None:
    if time.startswith("24:00"):  # meters end their day so
        return None if (rest := _time_of_day("00" + time[2:])) is None else 1 + rest
    if not (parts := _TIME.fullmatch(re.sub(r"[-+]\d\d$", r"\g<0>00", time))):
        return None
    fields = zip(("%I:%M" if parts[4] else "%H:%M", ":%S", ".%f", "%p", "%z"), parts.groups(), strict=True)
    directives, texts = zip(*((directive, text) for directive, text in fields if text), strict=True)
    return parsed("1970 " + "".join(texts), "%Y " + "".join(directives))


def _days(moment: datetime) -> float:
    return ((moment if moment.tzinfo else moment.replace(tzinfo=UTC)) - _EPOCH) / timedelta(days=1)
