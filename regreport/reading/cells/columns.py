"""Decides whether a column holds numbers, dates or labels."""

import re
from collections.abc import Collection, Mapping
from dataclasses import replace

import numpy as np

from regreport.reading.cells import dates, digit_dates
from regreport.reading.cells.context import Context
from regreport.reading.cells.date_spelling import readings_of
from regreport.reading.cells.labels import read_labels
from regreport.reading.cells.missing import (
    SPREADSHEET_ERROR,
    missing_among_labels,
    missing_codes,
    without_marked_numbers,
)
from regreport.reading.cells.numbers import read_numbers, read_truth_values, spelling_in
from regreport.reading.cells.spelling import UNIT, Spelling
from regreport.reading.grid import Cell, Cells, Raw, as_text
from regreport.reading.table import Categories, Column, Numbers

# <0.5, 40 yrs, 12*, 1:30: no numbers, but signs of a column of measurements
_NEARLY_A_NUMBER = re.compile(r"[<>≤≥~≈=$€£₩ ]*[-+]?\d[\d.,:]*\D{0,12}")
_MULTIPLIERS = ("k", "K", "M", "bn", "천", "만", "억")
_MOST_LEVELS_WITH_UNITS = 10  # 5 mg, 10 mg and 20 mg may well be meant as levels


def read_column(raw: Raw, context: Context) -> Column:
    wants_dates = context.variable.type == "date" or (
        context.variable.type is None and context.variable.date_format is not None
    )
    if isinstance(raw, Numbers) and (raw.is_date or not wants_dates):
        column: Column = without_marked_numbers(raw, context)
    else:
        column = _interpret(_as_cells(raw, context), context, wants_dates)
    if isinstance(column, Numbers) and digit_dates.are_dates(column, context):
        context.repairs.clear()
        column = _interpret(_as_cells(raw, context), context, wants_dates=True)
    if isinstance(column, Categories):
        return column
    if column.is_date and context.variable.type == "number":
        raise context.refusal("it holds dates where numbers are expected.")
    return replace(column, label=context.header.label, unit=column.unit or context.header.unit)


def read_grouping(raw: Raw, context: Context) -> Categories:
    cells = _as_cells(raw, context)
    return _labels(cells, missing_codes(cells, context), context, is_grouping=True)


def _as_cells(raw: Raw, context: Context) -> Cells:
    if isinstance(raw, Numbers):
        values, codes = np.unique(raw.values, return_inverse=True)
        return Cells(codes, [value if value == value else "" for value in values.tolist()])
    if raw.unusable_type:
        raise context.refusal(f"its type is {raw.unusable_type}, but numbers, dates or labels are needed.")
    return raw


def _present(cells: Cells, missing: set[int]) -> list[int]:
    return [code for code, count in enumerate(cells.counts) if count and code not in missing]


def _labels(cells: Cells, missing: set[int], context: Context, is_grouping: bool = False) -> Categories:
    present = _present(cells, missing_among_labels(cells, missing, context))
    return read_labels(cells, present, context, is_grouping)


def _interpret(cells: Cells, context: Context, wants_dates: bool) -> Column:
    kind = context.variable.type
    missing = missing_codes(cells, context)
    present = _present(cells, missing)
    if wants_dates:
        return dates.read_declared_dates(cells, present, context)
    if kind == "category" or (kind is None and _is_declared_category(cells, present, context)):
        return _labels(cells, missing, context)
    if truth_values := read_truth_values(cells, present, context):
        return truth_values
    spellings = {code: spelling_in(cells.values[code]) for code in present}
    if kind == "number" or not present:
        return read_numbers(cells, spellings, context)
    if len(present) > 1 and all(_is_fiscal_year(cells.values[code]) for code in present):
        return _labels(cells, missing, context)
    numbers = {code for code, spelling in spellings.items() if spelling and not spelling.word}
    readings = {code: None if code in numbers else readings_of(cells.values[code]) for code in present}
    if _are_most(cells, [code for code in present if readings[code] is not None], present):
        return dates.read_dates(cells, readings, context)
    if _are_measurements(cells, numbers, spellings):
        return read_numbers(cells, spellings, context)
    return _labels(cells, missing, context)


def _is_declared_category(cells: Cells, present: list[int], context: Context) -> bool:
    """Value labels make a category only if they name every value: 99 = refused does not."""
    names = context.header.value_labels
    named = [names[cells.values[code]] for code in present if cells.values[code] in names]
    if 0 < len(named) < len(present):
        context.report("partly_labelled", "warning", context.setting("type: category"), labels=tuple(named))
    return cells.is_category or 0 < len(named) == len(present)


def _are_measurements(cells: Cells, numbers: set[int], spellings: Mapping[int, Spelling | None]) -> bool:
    others = {code: as_text(cells.values[code]) for code in spellings if code not in numbers}
    near = {code for code, text in others.items() if spellings[code] or _NEARLY_A_NUMBER.fullmatch(text)}
    errors = {code for code, text in others.items() if SPREADSHEET_ERROR.fullmatch(text)}
    if not numbers:
        near = {code for code in near if not _is_numbered_label(spellings[code])}
        seldom_repeat = len(near) > 3 and 2 * len(near) > sum(cells.counts[code] for code in near)
        if not seldom_repeat and len(near) <= _MOST_LEVELS_WITH_UNITS:
            return False
    return _are_most(cells, numbers | near | errors, spellings)


def _is_fiscal_year(cell: Cell) -> bool:
    """2001/02 would otherwise be February."""
    years = re.fullmatch(r"(\d{4})[-/](\d\d)", as_text(cell))
    return bool(years and (int(years[1]) + 1) % 100 == int(years[2]))


def _is_numbered_label(spelling: Spelling | None) -> bool:
    """3rd, 7C and 12월, as opposed to 40 kg, 300K and 12 eggs."""
    if spelling is None or spelling.symbol or spelling.with_point is None or spelling.with_point % 1:
        return False
    word = spelling.word or ""
    is_unit = UNIT.fullmatch(word) and not (len(word) == 1 and word.isupper())
    return not (is_unit or word in _MULTIPLIERS or (word.isascii() and len(word) > 2))


def _are_most(cells: Cells, some: Collection[int], present: Collection[int]) -> bool:
    """Whether `some` are half of the rows, or most of the distinct values."""
    counts = cells.counts
    if 2 * sum(counts[code] for code in some) >= sum(counts[code] for code in present):
        return True
    return len(some) > 3 and 2 * len(some) > len(present)
