"""A column as dates, counted in days since 1970-01-01."""

from collections import Counter
from collections.abc import Mapping
from datetime import datetime

from regreport.reading.cells.context import Context
from regreport.reading.cells.date_spelling import CERTAIN, ISO, Readings, format_like, readings_of
from regreport.reading.cells.digit_dates import SERIAL, by_format, digits_of, from_digits
from regreport.reading.cells.numbers import assemble
from regreport.reading.grid import Cell, Cells
from regreport.reading.table import Numbers

_FIRST_DOUBTFUL_DAY = 27_394  # 2045: strptime takes the years 45 to 68 for 2045 to 2068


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
        date_format = format_like(example, order)
        if "%y" in date_format:
            _refuse_if_century_in_doubt(cells, values, context)
        context.report(f"dates_{order or 'spelt'}", date_format=date_format, order=order)
    return assemble(cells, values, is_date=True)


def read_declared_dates(cells: Cells, present: list[int], context: Context) -> Numbers:
    """These are known to be dates, so 20260105 and a spreadsheet's 46027 are dates too."""
    if date_format := context.variable.date_format:
        values = {code: _declared(cells.values[code], date_format) for code in present}
        _refuse_if_none_read(cells, values, context)
        return assemble(cells, values, is_date=True)
    readings = {code: readings_of(cells.values[code]) for code in present}
    texts = {code: digits_of(cells.values[code]) for code, found in readings.items() if found is None}
    pads_months = any(".0" in text for text in texts.values())  # then 2026.1 is October, less its zero
    formats = set()
    for code, text in texts.items():
        date_format, days = from_digits(text + "0" if pads_months and text[4:] == ".1" else text)
        if days is not None:
            readings[code] = {CERTAIN: days}
            formats.add(date_format)
    for found in sorted(formats):
        context.report("serial_dates" if found == SERIAL else "dates_in_digits", date_format=found)
    return read_dates(cells, readings, context)


def _declared(cell: Cell, date_format: str) -> float | None:
    if not isinstance(cell, datetime):
        if (days := by_format(digits_of(cell), date_format)) is not None:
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
    if (likely := context.conventions.likely_date_orders.get(context.name)) in (best, *rivals):
        return likely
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


def _refuse_if_century_in_doubt(cells: Cells, values: Mapping[int, float | None], context: Context) -> None:
    for code, day in values.items():
        if day and day >= _FIRST_DOUBTFUL_DAY:
            example = context.quote(cells, code)
            raise context.refusal(f"the century of {example} cannot be told. Write years with four digits.")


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
