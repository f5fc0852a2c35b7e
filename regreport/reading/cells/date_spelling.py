"""How a date or a duration is written: which of its digits are the year, the month and so on."""

import calendar
import re
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from regreport.arrays import Floats, Integers
from regreport.text import plain_form

# In a day's shape Y is four digits, N one or two, B a month's name, and _ a gap.
_ORDERS = {
    re.compile(shape.replace("_", r"(?:[-/ ]|[.,] ?)")): orders
    for shape, orders in {
        r"Y([-/.]) ?N\1 ?N\.?|[YN] ?[년年] ?N ?[월月] ?N ?[일日]|Y_B\.?_N": ("ymd",),
        r"Y(?:[-/m]|\. )N\.?|Y\.N(?:\.| ?월)|[YN] ?[년年] ?N ?[월月]|Y_B\.?": ("ym",),
        r"N[-/]Y|B\.?_?Y": ("my",),
        r"N_?B\.?_?[YN]": ("dmy",),
        r"B\.?_N_[YN]": ("mdy",),
        r"N([-/]|\. ?)N\1Y\.?": ("dmy", "mdy"),
        r"N([-/]|\. ?)N\1N\.?": ("dmy", "mdy", "ymd"),
        r"B-N|N-B": (),  # Jan-26: a year or a day?
    }.items()
}
_MONTHS = {
    name[:length].lower(): number
    for number, name in enumerate(calendar.month_name[1:], 1)
    for length in (3, 4, len(name))
}
_PART = re.compile(r"[0-9]+|[a-z]{3,}", re.IGNORECASE)
_WEEKDAY_OR_ORDINAL = re.compile(
    r"^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? | ?\([월화수목금토일]\)| .요일|(?<=\d)(?:st|nd|rd|th)\b"
)
_DAY_AND_TIME = re.compile(
    r"(?P<day>.+?)(?:(?:,? |,? at |(?<=[\d.])t|(?<=\d{4}):)(?P<half>오전|오후)? ?"
    r"(?P<time>\d\d?:\d.*|(?<!\. )\d\d?\.\d\d.*))?"
)
_TIME = re.compile(
    r"(?P<hour>\d\d?):(?P<minute>\d\d?)(?::(?P<second>\d\d?)(?:[.,](?P<fraction>\d{1,9}))?)? ?"
    r"(?P<half>[ap]\.?m\b\.?|오전|오후)? ?(?P<zone>z|utc|[a-z]{1,3}t|msk)? ?"
    r"(?:(?P<sign>[-+])(?P<zone_hour>\d\d?):?(?P<zone_minute>\d\d)?)?"
)
_TIME_OF_DAY = re.compile(r"(?<!\d)\d\d?(?::\d\d(?::\d\d(?:[.,]\d+)?)?|(?<= \d\d)\.\d\d\.\d\d(?:\.\d+)?)")
_KOREAN_TIME = re.compile(r"(\d\d?)시 ?(\d\d?)분(?: ?(\d\d?)초)?")
_HALF_OF_DAY = re.compile(r"(?i)(?<![a-z])[ap]m\b|오전|오후")
_CLOCK = re.compile(r"(?:(\d+) days?,? )?(?:(\d+):)?(\d+):(\d\d)(?:[.,](\d+))?", re.ASCII)
_LONGEST = 60
_FARTHEST_ZONE = 14  # hours from UTC
DOUBTFUL_YEARS = range(45, 69)  # strptime takes these for 2045 to 2068
# Hours ahead of UTC. A column that has just one name is read by the clock if the name is not here.
ZONES = {"": 0, "z": 0, "utc": 0, "gmt": 0, "wet": 0, "west": 1, "bst": 1, "cet": 1, "cest": 2, "eet": 2}
ZONES |= {"eest": 3, "msk": 3, "sgt": 8, "hkt": 8, "kst": 9, "jst": 9, "aest": 10, "aedt": 11, "nzst": 12}
ZONES |= {"nzdt": 13, "edt": -4, "est": -5, "cdt": -5, "cst": -6, "mdt": -6, "mst": -7, "pdt": -7, "pst": -8}

Digits = NDArray[np.uint8]


@dataclass(frozen=True)
class DatePattern:
    orders: tuple[str, ...]  # of day, month and year, that it admits; none if it cannot be read
    parts: tuple[str, ...] = ()  # of the day: runs of digits, and the month's name
    time: re.Match[str] | None = None
    half: str = ""  # a or p

    @property
    def zone(self) -> str:
        return (self.time and self.time["zone"]) or ""

    @property
    def has_zone(self) -> bool:
        return bool(self.time and (self.zone or self.time["sign"]))

    def own_order(self, of_column: str) -> str:
        return self.orders[0] if len(self.orders) == 1 else of_column

    def days(self, digits: Digits, order: str, zones: Mapping[str, int] = ZONES) -> Floats:
        """Days since 1970 by the clock, for each row of digits, or NaN where they make no date."""
        order = self.own_order(order)
        if order not in self.orders or self.zone not in zones:
            return np.full(len(digits), np.nan)
        fields, start = {"d": np.ones(len(digits), np.int64)}, 0
        for field, part in zip(order, self.parts, strict=True):
            if part.isalpha():
                fields[field] = np.full(len(digits), _MONTHS[part])
            else:
                fields[field], start = _whole(digits, start, len(part)), start + len(part)
        year, month, day = fields["y"], fields["m"], fields["d"]
        if len(self.parts[order.index("y")]) <= 2:
            centuries = [year < DOUBTFUL_YEARS.start, year >= DOUBTFUL_YEARS.stop]
            year = np.select(centuries, [year + 2000, year + 1900], default=0)
        months = ((year - 1970) * 12 + month - 1).astype("M8[M]")
        starts = (months, months + np.timedelta64(1, "M"))
        first, following = (start.astype("M8[D]").astype(np.int64) for start in starts)
        is_real = (year >= 1000) & ((year < 3000) | (year == 9999)) & (month >= 1) & (month <= 12)
        is_real &= (day >= 1) & (first + day <= following)
        seconds = 86_400 * (first + day - 1) + self._seconds(digits)
        return np.where(is_real, seconds / 86_400, np.nan)

    def utc_offsets(self, digits: Digits, zones: Mapping[str, int]) -> Integers:
        """In seconds, for each row of digits. The pattern has a zone."""
        assert self.time
        clock, sign = self._time_fields(digits), -1 if self.time["sign"] == "-" else 1
        return 3600 * zones.get(self.zone, 0) + sign * (3600 * clock["zone_hour"] + 60 * clock["zone_minute"])

    def _time_fields(self, digits: Digits) -> dict[str, Integers]:
        assert self.time
        fields, start = {}, sum(len(part) for part in self.parts if part.isdigit())
        for field in ("hour", "minute", "second", "fraction", "zone_hour", "zone_minute"):
            length = len(self.time[field] or "")
            fields[field], start = _whole(digits, start, length), start + length
        return fields

    def _seconds(self, digits: Digits) -> Floats | float:
        if not self.time:
            return 0.0
        clock = self._time_fields(digits)
        hour, minute, second = clock["hour"], clock["minute"], clock["second"]
        last_hour = 12 if self.half else 24  # meters end a day at 24
        is_real = (minute < 60) & (second <= 60) & (hour <= last_hour)
        if self.half:
            hour = hour % 12 + (12 if self.half == "p" else 0)
        is_real &= (clock["zone_hour"] <= _FARTHEST_ZONE) & (clock["zone_minute"] < 60)
        fraction = clock["fraction"] / 10 ** len(self.time["fraction"] or "")
        return np.where(is_real, 3600 * hour + 60 * minute + second + fraction, np.nan)


def pattern_of(text: str) -> DatePattern | None:
    """None unless the text has the shape of a date. Only its shape matters, not its digits."""
    if len(text) > _LONGEST:
        return None
    text = _KOREAN_TIME.sub(lambda time: ":".join(filter(None, time.groups())), plain_form(text).lower())
    whole = _DAY_AND_TIME.fullmatch(_WEEKDAY_OR_ORDINAL.sub("", text))
    if not whole:
        return None
    shape = _PART.sub(lambda part: _symbol(part[0]), whole["day"])
    orders = next((orders for pattern, orders in _ORDERS.items() if pattern.fullmatch(shape)), None)
    if orders is None:
        return None
    parts = tuple(_PART.findall(whole["day"]))
    if not whole["time"]:
        return DatePattern(orders, parts)
    time = _TIME.fullmatch(whole["time"])
    if not time:
        return DatePattern(())
    half = in_english(whole["half"] or time["half"] or "")
    return DatePattern(orders, parts, time, half[:1])


def clock_in(text: str, date_format: str = "") -> list[float]:
    """The seconds that each digit of a duration counts for; none if it is not one.

    1:25:35 and 25:35.2 have one reading. 25:35 needs the format %H:%M or %M:%S.
    """
    clock = _CLOCK.fullmatch(text)
    if not clock or not re.fullmatch(r"(?:%H:%M|(?:%H:)?%M:%S(?:\.%f)?)?", date_format):
        return []
    _, hours, _, _, fraction = clock.groups()
    if not (hours or fraction or date_format):
        return []
    last = 60 if date_format == "%H:%M" and not hours else 1
    units = (86_400, 3600, 60 * last, last, last / 10 ** len(fraction or ""))
    runs = zip(units, clock.groups(""), strict=True)
    return [unit * 10.0**power for unit, run in runs for power in reversed(range(len(run)))]


def in_english(text: str) -> str:
    return text.replace("오전", "am").replace("오후", "pm")


def format_like(example: str, order: str) -> str:
    """A date_format for this example, if its day, month and year stand in this order. It may not fit."""
    text = plain_form(example).replace("%", "%%")
    day_fields = iter(order)
    time_fields = iter(["%I" if _HALF_OF_DAY.search(text) else "%H", "%M", "%S", "%f"])

    def directive(part: re.Match[str]) -> str:
        written = part[0]
        if written.isdigit():
            field = next(day_fields, "?")
            return "%Y" if field == "y" and len(written) == 4 else f"%{field}"
        if written.lower() in _MONTHS and next(day_fields, None) == "m":
            return "%b" if len(written) == 3 else "%B"
        if written[:3].title() in calendar.day_abbr:
            return "%a" if len(written) == 3 else "%A"
        return written

    time = _TIME_OF_DAY.search(text)
    if not time:
        return _PART.sub(directive, text)
    before = _PART.sub(directive, text[: time.start()])
    clock = re.sub("[0-9]+", lambda _: next(time_fields), time[0])
    after = re.sub(r"[-+]\d\d:?\d\d\b", "%z", text[time.end() :])
    after = re.sub(r"\d{4}$", directive, after)  # Mon Jan 5 18:00:00 2026
    return _HALF_OF_DAY.sub("%p", before + clock + after)


def _symbol(part: str) -> str:
    if part.isalpha():
        return "B" if part in _MONTHS else "?"
    return {1: "N", 2: "N", 4: "Y"}.get(len(part), "?")


def _whole(digits: Digits, start: int, length: int) -> Integers:
    number = np.zeros(len(digits), np.int64)
    for column in digits.T[start : start + length]:
        number = 10 * number + (column - ord("0"))
    return number
