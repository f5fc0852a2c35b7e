"""Dates that look like numbers, and labels that look like months. Each needs one reading, or a key."""

import re
from datetime import UTC, datetime, timedelta

import numpy as np

from regreport import arrow
from regreport.column_roles.names import is_named_as_date
from regreport.reading.cells.date_spelling import in_english
from regreport.reading.cells.numbers import NumberSpec
from regreport.reading.cells.survey import Survey
from regreport.text import tidy

SERIAL = "serial"  # a spreadsheet's count of days
_QUARTERS = "quarters"  # which may be terms or half-years too
_SERIAL_OF_1970 = 25_569
_DAYS_OF_1900, _DAYS_OF_2100 = -25_567, 47_482
_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_YEAR = r"(?:19|20)\d\d"
_TIMES = ("", "%H", "%H%M", "%H%M%S")
_DAYS = {rf"{_YEAR}\d{{{4 + len(time)}}}": f"%Y%m%d{time}" for time in _TIMES}
_MONTHS = {rf"{_YEAR}\d\d": "%Y%m", rf"{_YEAR}\.\d\d": "%Y.%m", rf"\d\d?\.{_YEAR}": "%m.%Y"}
_FORMATS = _DAYS | _MONTHS | {r"[12]\d{3}": "%Y", r"[1-7]\d{4}(?:\.\d+)?": SERIAL}
# In a column named for dates these could be read in several ways, so they only raise a question.
_DOUBTFUL = ("%G%V", "%y%m", "%y.%m", "%m%Y", "%y%m%d", "%d%m%Y", "%m%d%Y", "%Y%j", "%V.%G")
# A year and the number of a month, quarter, term or week: 2022.1 to 2022.12, 20231, 202352, 2023.52
_NUMBERED = re.compile(rf"(?P<year>{_YEAR})(?P<point>\.?)(?P<number>[0-5]?\d)")
_YEAR_AND_NUMBER = re.compile(r"(\d{4})[-/](\d\d?)|(\d\d?)[-/](\d{4})")
_OTHER_PERIOD = re.compile(r"(?i)week|quarter|semester|\bterm\b|주차|분기|반기|학기")


def format_of_digits(text: str) -> str:
    """Empty if they fit none."""
    return next((found for pattern, found in _FORMATS.items() if re.fullmatch(pattern, text, re.ASCII)), "")


def from_digits(text: str) -> float | None:
    date_format = format_of_digits(text)
    if date_format == SERIAL:
        return float(text) - _SERIAL_OF_1970
    return by_format(text, date_format) if date_format else None


def by_format(text: str, date_format: str) -> float | None:
    """Days since 1970, by the clock."""
    moment = moment_by_format(text, date_format)
    return None if moment is None else (moment.replace(tzinfo=UTC) - _EPOCH) / timedelta(days=1)


def moment_by_format(text: str, date_format: str) -> datetime | None:
    if text.isdecimal() and re.fullmatch("(?:%[YymdjGV])+", date_format):
        width = len(datetime(2000, 1, 5).strftime(date_format))
        if len(text) < width - 1:
            return None
        if date_format[1] not in "YG":  # they get back the zero that they lost, or 1032026 is the 10th
            text = text.zfill(width)
    if "%q" in date_format:  # a quarter is its first day
        moment = moment_by_format(text, date_format.replace("%q", "%m"))
        return moment.replace(month=3 * moment.month - 2) if moment and moment.month <= 4 else None
    if "%V" in date_format and "%u" not in date_format:  # a week is its Monday
        text, date_format = f"{text} 1", f"{date_format} %u"
    try:
        return datetime.strptime(in_english(text) if "%p" in date_format else text, date_format)
    except (ValueError, re.error):  # the latter for a field that is repeated
        return None


def with_zeros(text: str, drops_zeros: bool) -> str:
    """With the zero that a number drops: 3.202 is March 2020, and 2026.1 beside 2026.09 is October."""
    is_short = re.fullmatch(r"\d\d?\.(?:19|20)\d", text) or (drops_zeros and text[4:] == ".1")
    return text + "0" if is_short else text


def drops_zeros(survey: Survey) -> bool:
    if not any(re.fullmatch(rf"{_YEAR}\.\d+", tidy(shape.text)) for shape in survey.shapes):
        return False
    months = {tidy(tally.text)[4:] for tally in survey.values}
    is_padded = any(month.startswith(".0") for month in months)
    if not is_padded and {".1", ".11"} <= months and ".10" not in months:
        raise survey.refusal("it holds numbers, so month .1 cannot be told from .10. Write them as 2026-01.")
    return is_padded


def are_dates_in_digits(survey: Survey, numbers: NumberSpec) -> bool:
    """20261231 and 20270101 are a day apart, not 8,870."""
    is_named = is_named_as_date(survey.name)
    texts = [] if numbers.unit else _distinct_texts(survey, numbers, is_named)
    if len(texts) < (2 if is_named else 4):
        return False
    is_padded = any(text[4:6] == ".0" for text in texts)
    padded = [with_zeros(text, is_padded) for text in texts]
    formats, days = set(map(format_of_digits, padded)), list(map(from_digits, padded))
    found = formats.pop() if len(formats) == 1 and None not in days else ""
    if found in _DAYS.values():
        return True
    if found in _MONTHS.values():
        dates = [_EPOCH + timedelta(day) for day in days if day is not None]
        months, years = {date.month for date in dates}, {date.year for date in dates}
        if is_named and max(months) > 4:  # else they may be quarters
            return True
        is_a_weighing = len(months) <= 3 or (len(years) == 1 and len(months) < 12)  # 2000.03 g
        possible = found if is_named or not is_a_weighing else None
    else:
        possible = _numbered_format(texts, is_named)
        are_years = found == "%Y" and texts[-1] < "2100"
        if not possible and is_named and not are_years:
            possible = _doubtful_format(texts)
    if not possible:
        return is_named and found == SERIAL
    as_dates = survey.setting("type: category" if possible == _QUARTERS else f'date_format: "{possible}"')
    raise survey.refusal(
        f"values such as {texts[0]} and {texts[-1]} could be dates or periods. If they are, say so, "
        f"as in {as_dates}. If not, set its type to number."
    )


def _distinct_texts(survey: Survey, numbers: NumberSpec, is_named: bool) -> list[str]:
    """A sample of the whole column, unless its first values spare an ordinary one the sorting."""
    first = numbers.read(survey.top[:50]).values
    for text in map(arrow.text_of, first[(first > 0) & (first < 99_990_000)].tolist()):
        if not is_named and format_of_digits(text) in ("", "%Y", SERIAL) and not _NUMBERED.fullmatch(text):
            return []
    distinct = np.empty(0)
    for cells in survey.batches():
        values = numbers.read(cells).values
        distinct = np.union1d(distinct, values[values > 0])
        distinct = distinct[:: 1 + len(distinct) // 1000]
    return [text for text in map(arrow.text_of, distinct.tolist()) if not text.startswith("9999")]


def _numbered_format(texts: list[str], is_named: bool) -> str | None:
    """For a year and a period's number: the format to offer."""
    matches = [match for text in texts if (match := _NUMBERED.fullmatch(text))]
    numbers = {int(match["number"]) for match in matches}
    if len(matches) < len(texts) or min(numbers) < 1 or max(numbers) > 53:
        return None
    years = {match["year"] for match in matches}
    spans_years = len(years) > 1
    has_point = bool(matches[0]["point"])
    if max(numbers) <= 4:
        return _QUARTERS if spans_years and (is_named or len(texts) > len(numbers) > 1) else None
    if has_point and max(numbers) <= 12:
        return "%Y.%m" if is_named or (len(numbers) > 8 and len(texts) >= 6 * len(years)) else None
    reaches_year_end = max(numbers) > 50 and (len(numbers) > 8 or 1 in numbers)
    if spans_years and max(numbers) > 12 and (is_named or reaches_year_end):
        return "%G.%V" if has_point else "%G%V"
    return None


def _doubtful_format(texts: list[str]) -> str | None:
    def fits(text: str, date_format: str) -> bool:
        day = by_format(with_zeros(text, False), date_format)
        return day is not None and ("%y" in date_format or _DAYS_OF_1900 < day < _DAYS_OF_2100)

    if any(len(text) < 4 for text in texts):  # months or days, counted
        return None
    return next((found for found in _DOUBTFUL if all(fits(text, found) for text in texts)), None)


def are_months(survey: Survey) -> bool:
    """False for fiscal years and other spans, as 2001/02 is. Refuses 2023-1 if it may be a term."""
    if not all(_YEAR_AND_NUMBER.fullmatch(tidy(shape.text)) for shape in survey.shapes):
        return True
    matches = [match for tally in survey.values if (match := _YEAR_AND_NUMBER.fullmatch(tidy(tally.text)))]
    pairs = {(int(match[1] or match[4]), int(match[2] or match[3])) for match in matches}
    years, numbers = {year for year, _ in pairs}, {number for _, number in pairs}
    lengths = {(number - year) % 100 for year, number in pairs}
    is_padded = all(len(match[0]) == 7 for match in matches)
    may_be_spans = is_padded and len(years) == len(pairs) > 1 and len(numbers) > 1 and 0 < max(lengths) <= 15
    if (may_be_spans and len(lengths) == 1) or sum(number > 12 for _, number in pairs) > len(pairs) / 10:
        return False
    may_be_terms = max(numbers) <= 4 and (not is_padded or (len(years) > 1 and len(numbers) > 1))
    if may_be_spans or may_be_terms or _OTHER_PERIOD.search(survey.name):
        raise survey.refusal(
            f"{survey.shapes[0]} could be a month, or a week, term, quarter or span of years. "
            f"Set {survey.setting('type: category')} for labels, or type: date for months."
        )
    return True
