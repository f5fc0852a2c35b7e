"""A column as dates, counted in days since 1970-01-01."""

import re
from collections import Counter
from collections.abc import Mapping
from datetime import datetime

import numpy as np

from regreport.data.cells.context import Context
from regreport.data.cells.date_spelling import CERTAIN, ISO, Readings, format_like, parsed, readings_of
from regreport.data.cells.numbers import assemble
from regreport.data.grid import Cell, Cells, as_text
from regreport.data.table import Numbers

_SERIAL = "serial"  # a spreadsheet's count of days
_SERIAL_OF_1970 = 25_569
_DIGIT_FORMATS = {
    r"[12]\d{7}": "%Y%m%d",
    r"[12]\d{5}": "%Y%m",
    r"[12]\d{3}\.\d\d": "%Y.%m",
    r"[12]\d{3}": "%Y",
    r"[1-7]\d{4}(?:\.\d+)?": _SERIAL,
}
_DATE_NAME = re.compile(
    r"(?:.* )?(?<!to )(?:date|datum|fecha|timestamp)(?: .*)?|day|week|(?:year ?)?month|period|시점|월"
    r"|.*(?:날짜|일자|일시|[년연]월일?)"
)
_PLAUSIBLE_DAYS = (-25_567, 47_482)  # 1900 to 2100


def read_dates(cells: Cells, readings: Mapping[int, Readings | None], context: Context) -> Numbers:
    order = _order(cells, {code: found for code, found in readings.items() if found}, context)
    values = {
        code: found.get(CERTAIN, found.get(order)) if found else None for code, found in readings.items()
    }
    _refuse_if_none_read(cells, values, context)
    if order:
        _refuse_if_half_converted(cells, readings, context)
    written = (cells.values[code] for code, found in readings.items() if found and order in found)
    spelt = (cell for cell in written if isinstance(cell, str) and not ISO.fullmatch(cell.strip()))
    if example := next(filter(readings_of, spelt), None):
        context.report(f"dates_{order or 'spelt'}", date_format=format_like(example, order))
    return assemble(cells, values, is_date=True)


def read_declared_dates(cells: Cells, present: list[int], context: Context) -> Numbers:
    """These are known to be dates, so 20260105 and a spreadsheet's 46027 are dates too."""
    if date_format := context.variable.date_format:
        values = {code: _by_format(cells.values[code], date_format) for code in present}
        _refuse_if_none_read(cells, values, context)
        return assemble(cells, values, is_date=True)
    readings = {code: readings_of(cells.values[code]) for code in present}
    formats = set()
    for code in [code for code, found in readings.items() if found is None]:
        date_format, days = _from_digits(_digits(cells.values[code]))
        if days is not None:
            readings[code] = {CERTAIN: days}
            formats.add(date_format)
    for found in sorted(formats):
        context.report("serial_dates" if found == _SERIAL else "dates_in_digits", date_format=found)
    return read_dates(cells, readings, context)


def are_dates_in_digits(numbers: Numbers, context: Context) -> bool:
    """20261231 and 20270101 are a day apart, but as numbers they are 8,870 apart."""
    if numbers.is_date or numbers.unit or context.variable.type:
        return False
    distinct = np.unique(numbers.values[:1000])
    texts, formats = [], set()
    for text in map(_digits, distinct[~np.isnan(distinct)].tolist()):
        date_format, days = _from_digits(text)
        if days is None or date_format == "%Y" or not _PLAUSIBLE_DAYS[0] <= days < _PLAUSIBLE_DAYS[1]:
            return False
        texts.append(text)
        formats.add(date_format)
    is_named_so = bool(_DATE_NAME.fullmatch(_words(context.name)))
    if len(formats) != 1 or not (is_named_so or (len(texts) >= 4 and formats != {_SERIAL})):
        return False
    if formats <= {"%Y%m%d", _SERIAL} or (is_named_so and max(text[-2:] for text in texts) > "04"):
        return True
    raise context.refusal(
        f"values such as {texts[0]} and {texts[-1]} could be years with their months. Set "
        f"{context.setting('type: date')} if they are, or the type number or category if not."
    )


def _words(name: str) -> str:
    """OrderDate and order_date as "order date"."""
    return re.sub(r"[\W_]+|(?<=[a-z])(?=[A-Z])", " ", name).strip().lower()


def _digits(cell: Cell) -> str:
    is_year_and_month = isinstance(cell, float) and cell < 3000 and cell % 1 and round(cell, 2) == cell
    return f"{cell:.2f}" if is_year_and_month else as_text(cell)  # 2026.1 is October


def _from_digits(text: str) -> tuple[str, float | None]:
    for pattern, date_format in _DIGIT_FORMATS.items():
        if re.fullmatch(pattern, text, re.ASCII):
            days = float(text) - _SERIAL_OF_1970 if date_format == _SERIAL else parsed(text, date_format)
            return date_format, days
    return "", None


def _by_format(cell: Cell, date_format: str) -> float | None:
    if not isinstance(cell, datetime):
        if (days := parsed(_digits(cell), date_format)) is not None:
            return days
        if not ISO.fullmatch(str(cell)) or date_format.startswith("%Y-%d"):
            return None
    return (readings_of(cell) or {}).get(CERTAIN)


def _order(cells: Cells, readings: Mapping[int, Readings], context: Context) -> str:
    """The one order of day, month and year that reads most cells."""
    open_ones = {code: found for code, found in readings.items() if CERTAIN not in found}
    fits = Counter(order for found in open_ones.values() for order in found)
    if not fits:
        return CERTAIN
    best, *rivals = (order for order in sorted(fits) if fits[order] == max(fits.values()))
    for rival in rivals:
        for code, found in open_ones.items():
            if found.get(best) != found.get(rival):
                first, second = (format_like(str(cells.values[code]), order) for order in (best, rival))
                raise context.refusal(
                    f"the order of day, month and year in dates such as {context.quote(cells, code)} cannot "
                    f"""be told. Set {context.setting(f'date_format: "{first}"')}, or "{second}"."""
                )
    return best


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
