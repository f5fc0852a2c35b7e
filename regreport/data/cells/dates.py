"""A column of text as dates, counted in days since 1970-01-01."""

import re
from collections import Counter
from collections.abc import Mapping
from contextlib import suppress
from datetime import UTC, datetime, timedelta

import numpy as np

from regreport.data.cells.context import Context
from regreport.data.cells.numbers import assemble
from regreport.data.grid import Cell, Cells, as_text
from regreport.data.table import Numbers
from regreport.data.text import plain_form

# The days that a cell means under each order of its parts ("dmy", "mdy", "ymd"), or under any (CERTAIN).
Readings = Mapping[str, float]
CERTAIN = ""

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_SPREADSHEET_EPOCH = 25_569  # the serial number of 1970-01-01
_MONTHS = "january february march april may june july august september october november december"
_MONTH_NUMBERS = {
    name[:length]: number for number, name in enumerate(_MONTHS.split(), 1) for length in (3, 4, len(name))
}
_ISO = re.compile(r"\d{4}-\d\d-\d\d(?:[T ]\d\d:\d\d.*)?")
_WEEKDAY = re.compile(r"^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? | ?\([월화수목금토일]\)| .요일")
_TIME = re.compile(
    r"(?:,? |t|(?<=\d{4}):)(?:(?P<korean>오전|오후) ?)?(?P<hour>\d\d?):(?P<minute>[0-5]\d)"
    r"(?::(?P<second>[0-5]\d(?:\.\d+)?))?"
    r" ?(?P<english>[ap]m)? ?(?:z|utc|gmt)?(?:(?P<sign>[-+])(?P<zone>\d\d):?(?P<zone_minute>\d\d)?)?$"
)
_OTHER_TIME = re.compile(r"(.+?) \d\d?[:.]\d\d.*")  # with a zone's name, say
_DAY, _YEAR = r"(?P<d>\d\d?)(?:st|nd|rd|th)?", r"(?P<y>[12]\d{3})"
_NAME, _GAP = r"(?P<m>[a-z]{3,9})\.?", r"(?:[-/ ]|[.,] ?)"
_UNAMBIGUOUS = [
    re.compile(pattern)
    for pattern in (
        rf"{_YEAR}(?:[-/]|\. ?)(?P<m>\d\d?)(?:[-/]|\. ?){_DAY}\.?",
        rf"{_YEAR}(?:[-/m]|\. |\.(?=\d+\.))(?P<m>\d\d?)\.?",
        r"(?P<y>\d{4}|\d\d) ?[년年] ?(?P<m>\d\d?) ?[월月](?: ?(?P<d>\d\d?) ?[일日])?",
        rf"(?P<m>\d\d?)[-/]{_YEAR}",
        rf"{_DAY}{_GAP}?{_NAME}{_GAP}?(?P<y>\d{{4}}|\d\d)",
        rf"{_NAME}{_GAP}{_DAY}{_GAP}(?P<y>\d{{4}}|\d\d)",
        rf"{_NAME}{_GAP}?{_YEAR}",
        rf"{_YEAR}{_GAP}{_NAME}(?:{_GAP}{_DAY})?",
    )
]
_THREE_NUMBERS = re.compile(r"(\d\d?)([-/]|\. ?)(\d\d?)\2(\d{4}|\d\d)\.?")
_HALF_A_DATE = re.compile(r"([a-z]{3})-\d\d|\d\d?-([a-z]{3})")  # Jan-26: a year or a day?
_COMPACT = re.compile(rf"{_YEAR}(?:\.?(?P<m>\d\d)(?P<d>\d\d)?)?")
_SERIAL = re.compile(r"[1-7]\d{4}(?:\.\d+)?")
_DATE_NAME = re.compile(r"(?i)(?<![a-z])(?:date|day|datum|month)(?![a-z])|날짜|일자")
_FORMATS = {"dmy": ("%d", "%m", "%Y"), "mdy": ("%m", "%d", "%Y"), "ymd": ("%Y", "%m", "%d")}


def readings_of(cell: Cell) -> Readings | None:
    """None if the cell does not look like a date; empty if it does, but is none that can be read."""
    if isinstance(cell, datetime):
        return {CERTAIN: _days(cell)}
    if not isinstance(cell, str) or len(cell) > 60:
        return None
    if _ISO.fullmatch(cell):
        with suppress(ValueError):
            return {CERTAIN: _days(datetime.fromisoformat(cell))}
    text, time_of_day = _split_time(_WEEKDAY.sub("", plain_form(as_text(cell)).lower()))
    readings = _day_readings(text)
    if readings is None and (parts := _OTHER_TIME.fullmatch(text)) and _day_readings(parts[1]):
        return {}
    return readings and {order: day + time_of_day for order, day in readings.items()}


def read_dates(cells: Cells, readings: Mapping[int, Readings | None], context: Context) -> Numbers:
    order = _order(cells, {code: found for code, found in readings.items() if found}, context)
    values = {
        code: found.get(CERTAIN, found.get(order)) if found else None for code, found in readings.items()
    }
    _refuse_if_none_read(cells, values, context)
    if order:
        _refuse_if_half_converted(cells, readings, context)
        example = next(cells.values[code] for code, found in readings.items() if found and order in found)
        context.report(f"dates_{order}", date_format=_format_like(str(example), order))
    return assemble(cells, values, is_date=True)


def read_declared_dates(cells: Cells, present: list[int], context: Context) -> Numbers:
    """The config says that these are dates, so 20260105 and a spreadsheet's 46027 are dates too."""
    if date_format := context.variable.date_format:
        values = {code: _by_format(cells.values[code], date_format) for code in present}
        _refuse_if_none_read(cells, values, context)
        return assemble(cells, values, is_date=True)
    readings = {code: readings_of(cells.values[code]) for code in present}
    serials = False
    for code in [code for code, found in readings.items() if found is None]:
        text = _digits(cells.values[code])
        if compact := _COMPACT.fullmatch(text):
            readings[code] = _certain(compact)
        elif _SERIAL.fullmatch(text):
            readings[code], serials = {CERTAIN: float(text) - _SPREADSHEET_EPOCH}, True
    if serials:
        context.report("serial_dates")
    return read_dates(cells, readings, context)


def warn_of_dates_as_numbers(numbers: Numbers, context: Context) -> None:
    """20261231 and 20270101 are a day apart, but as numbers they are 8,870 apart."""
    if numbers.is_date or context.variable.type:
        return
    texts = [_digits(value) for value in np.unique(numbers.values[:200]).tolist() if value == value]
    are_serials = _DATE_NAME.search(context.name) and all(re.fullmatch(r"[34]\d{4}", text) for text in texts)
    if len(texts) >= 4 and (are_serials or all(map(_is_compact_date, texts))):
        context.report("dates_as_numbers", "warning", context.setting("type: date"))


def _is_compact_date(text: str) -> bool:
    match = _COMPACT.fullmatch(text)
    return bool(match and match["m"] and text[:2] in ("19", "20") and _certain(match))


def _digits(cell: Cell) -> str:
    is_year_and_month = isinstance(cell, float) and cell < 3000 and cell % 1 and round(cell, 2) == cell
    return f"{cell:.2f}" if is_year_and_month else as_text(cell)  # 2026.1 is October


def _days(moment: datetime) -> float:
    return ((moment if moment.tzinfo else moment.replace(tzinfo=UTC)) - _EPOCH) / timedelta(days=1)


def _by_format(cell: Cell, date_format: str) -> float | None:
    if not isinstance(cell, datetime):
        with suppress(ValueError, re.error):
            return _days(datetime.strptime(_digits(cell), date_format))
        if not _ISO.fullmatch(str(cell)) or date_format.startswith("%Y-%d"):
            return None
    return (readings_of(cell) or {}).get(CERTAIN)


def _split_time(text: str) -> tuple[str, float]:
    if not (time := _TIME.search(text)) or int(time["hour"]) > 24:
        return text, 0.0
    hour = int(time["hour"])
    if half := time["korean"] or time["english"]:
        hour = hour % 12 + (12 if half in ("pm", "오후") else 0)
    zone = 60 * int(time["zone"] or 0) + int(time["zone_minute"] or 0)
    minutes = 60 * hour + int(time["minute"]) + (zone if time["sign"] == "-" else -zone)
    return text[: time.start()], (60 * minutes + float(time["second"] or 0)) / 86_400


def _day_readings(text: str) -> Readings | None:
    for pattern in _UNAMBIGUOUS:
        if (match := pattern.fullmatch(text)) and (match["m"].isdigit() or match["m"] in _MONTH_NUMBERS):
            return _certain(match) or (None if "d" not in match.groupdict() else {})  # 2019-20 is a season
    if match := _THREE_NUMBERS.fullmatch(text):
        first, _, second, third = match.groups()
        days = {"dmy": _day(third, second, first), "mdy": _day(third, first, second)}
        if len(first) == len(third) == 2:
            days["ymd"] = _day(first, second, third)
        return {order: day for order, day in days.items() if day is not None} or None
    half = _HALF_A_DATE.fullmatch(text)
    return {} if half and (half[1] or half[2]) in _MONTH_NUMBERS else None


def _certain(match: re.Match[str]) -> Readings:
    day = _day(match["y"], match["m"] or "1", match.groupdict().get("d") or "1")
    return {} if day is None else {CERTAIN: day}


def _day(year: str, month: str, day: str) -> float | None:
    century = 0 if len(year) == 4 else 1900 if int(year) >= 69 else 2000  # as strptime's %y
    try:
        return _days(datetime(century + int(year), _MONTH_NUMBERS.get(month) or int(month), int(day)))
    except ValueError:
        return None


def _order(cells: Cells, readings: Mapping[int, Readings], context: Context) -> str:
    """The one order of day, month and year that reads most cells."""
    open_ones = {code: found for code, found in readings.items() if CERTAIN not in found}
    fits = Counter(order for found in open_ones.values() for order in found)
    if not fits:
        return CERTAIN
    best, *rivals = (order for order in _FORMATS if fits[order] == max(fits.values()))
    for rival in rivals:
        for code, found in open_ones.items():
            if found.get(best) != found.get(rival):
                first, second = (_format_like(str(cells.values[code]), order) for order in (best, rival))
                raise context.refusal(
                    f"the order of day, month and year in dates such as {context.quote(cells, code)} cannot "
                    f"""be told. Set {context.setting(f'date_format: "{first}"')}, or "{second}"."""
                )
    return best


def _format_like(example: str, order: str) -> str:
    fields = iter(_FORMATS[order] + ("%I" if example.strip()[-1] in "mM" else "%H", "%M", "%S", "%f"))
    pattern = re.sub(r"\d+", lambda digits: next(fields, digits[0]), example.strip())
    pattern = re.sub(r"(?i)[ap]m$", "%p", pattern)
    return pattern if re.search(r"\d{4}", example) else pattern.replace("%Y", "%y")


def _refuse_if_half_converted(
    cells: Cells, readings: Mapping[int, Readings | None], context: Context
) -> None:
    """A spreadsheet that expects the other order turns 5/1 into the wrong date and leaves 13/1 as text."""
    typed = {code: cell for code in readings if isinstance(cell := cells.values[code], datetime)}
    swappable = [code for code, cell in typed.items() if cell.day != cell.month]
    was_spared = any({"dmy", "mdy"} <= set(found or ()) for found in readings.values())
    if swappable and not was_spared and all(cell.day <= 12 for cell in typed.values()):
        raise context.refusal(
            "dates after the 12th are text, so the spreadsheet may have swapped day and month in "
            f"{context.quote(cells, swappable[0])}. Import them again, or set date_format if they are right."
        )


def _refuse_if_none_read(cells: Cells, values: Mapping[int, float | None], context: Context) -> None:
    if values and all(value is None for value in values.values()):
        example = context.quote(cells, next(iter(values)))
        if date_format := context.variable.date_format:
            raise context.refusal(f"{example} does not fit the date_format '{date_format}'.")
        setting = context.setting('date_format: "%b-%y"')
        raise context.refusal(
            f"{example} cannot be read as a date. Say how it is written, as in {setting} for Jan-26, "
            "or set its type to category."
        )
