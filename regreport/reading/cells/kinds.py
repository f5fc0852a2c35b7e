"""Decides whether a column holds numbers, dates or labels, and hands it to the rules for those."""

import re
from collections.abc import Sequence
from contextlib import suppress

import numpy as np

from regreport import arrow, thresholds
from regreport.config.settings import ColumnKind, Data, Variable
from regreport.errors import Refusal
from regreport.reading.cells import dates, periods
from regreport.reading.cells.date_spelling import clock_in, pattern_of
from regreport.reading.cells.dates import DateSpec
from regreport.reading.cells.decimals import Decimals
from regreport.reading.cells.labels import LabelSpec, ScaleSpec, look_at_labels, look_at_scale
from regreport.reading.cells.numbers import (
    NumberSpec,
    are_truth_values,
    look_at_numbers,
    takes_odd_signs,
    with_suspects,
)
from regreport.reading.cells.spelling import SPREADSHEET_ERROR, UNIT, Markers, spelling_of
from regreport.reading.cells.survey import Survey, Tally, rows_in
from regreport.reading.grid import Grid, RawRows
from regreport.reading.table import Categories, Column
from regreport.text import STORED, tidy

ColumnSpec = NumberSpec | DateSpec | LabelSpec | ScaleSpec

# <0.5, 40 yrs, 12*, 1:30, but not 12 Main St: no numbers, but signs of a column of measurements
_NEARLY_A_NUMBER = re.compile(r"[<>≤≥~≈=$€£₩ ]*[-+]?\d(?:[\d.,]|:\d\d)* ?[^\d\s]{0,12}")
_LETTERED_CODE = re.compile(r"[A-Za-z]{1,2}\d+[A-Z]?")  # beside C170 and M10, 101 is a code too
_WITH_FRACTION = re.compile(rf"{STORED}?-?\d*[.,]\d+")  # but beside 2.5, E1 is an instrument's error
_MULTIPLIERS = ("k", "K", "M", "bn", "천", "만", "억")
_MOST_LABELS_TO_MERGE = 1_000


def look_at_column(survey: Survey, decimals: Decimals) -> ColumnSpec:
    spec = look_at_scale(survey) or _look_by_kind(survey, decimals)
    if any(map(str.isdigit, "".join(survey.markers.texts))):  # R would read -999
        survey.is_plain = False
    return with_suspects(spec, survey) if isinstance(spec, NumberSpec) else spec


def _look_by_kind(survey: Survey, decimals: Decimals) -> ColumnSpec:
    kind = _kind_of(survey)
    if kind == "category":
        return look_at_labels(survey)
    if kind == "date":
        return dates.look_at_dates(survey)
    numbers = look_at_numbers(survey, decimals)
    if not survey.declared_kind and periods.are_dates_in_digits(survey, numbers):
        survey.repairs.clear()
        return dates.look_at_dates(survey)
    return numbers


def rough_columns(rows: RawRows, grid: Grid, settings: Data, decimals: Decimals) -> dict[int, Column]:
    """The columns as well as they can be read without a refusal."""
    markers, columns = Markers.of(settings, Variable()), {}
    for position, cells in sorted(rows.columns.items()):
        if arrow.family(cells.type) != "other":
            survey = Survey(grid, [rows], position, grid.headers[position].name, Variable(), markers)
            columns[position] = _rough_column(survey, decimals)
    return columns


def _rough_column(survey: Survey, decimals: Decimals) -> Column:
    """Many labels, or doubtful ones, are taken as they are written."""
    kind = "category"
    with suppress(Refusal):
        kind = _kind_of(survey)
        if kind != "category" or len(arrow.encode(survey.top[:5000])[1]) <= _MOST_LABELS_TO_MERGE:
            return _look_by_kind(survey, decimals).read(survey.top)
    if kind == "number":
        return NumberSpec(survey.markers, decimal=decimals.mark).read(survey.top)
    codes, texts = arrow.encode(survey.top)
    labels = [str(text).strip(f" {STORED}") for text in texts.to_pylist()]
    used = {labels[code] for code in np.unique(codes).tolist() if code >= 0}
    levels = sorted(used - {"", "NA", *survey.markers.texts})  # numpy 2.4 can crash while it sorts strings
    places = {level: place for place, level in enumerate(levels)}
    by_code = np.array([*(places.get(label, -1) for label in labels), -1], np.int32)
    return Categories(by_code[codes], tuple(levels), survey.header.label)


def _kind_of(survey: Survey) -> ColumnKind:
    survey.refuse_if_unusable()
    family = arrow.family(survey.top.type)
    if family == "date" and survey.variable.type == "number":
        raise survey.refusal("it holds dates where numbers are expected.")
    if survey.variable.date_format and clock_in("0:00", survey.variable.date_format):
        return "number"
    if not survey.variable.type and survey.header.value_labels and _names_every_value(survey):
        return survey.declared_kind or "category"
    if survey.declared_kind:
        return survey.declared_kind
    if survey.header.is_category:
        return "category"
    if family != "text":
        return "date" if family == "date" else "number"
    codes = sum(shape.distinct for shape in survey.shapes if _LETTERED_CODE.fullmatch(shape.text))
    has_amounts = any(_WITH_FRACTION.fullmatch(shape.text) for shape in survey.shapes)
    return "category" if codes > thresholds.MOST_TYPOS and not has_amounts else _kind_of_text(survey)


def _names_every_value(survey: Survey) -> bool:
    """Value labels make a category only if they name every value: 99 = refused does not."""
    names = survey.header.value_labels
    present = [tally.text for tally in survey.values if tally.text not in survey.markers]
    named = tuple(names[text] for text in present if text in names)
    if 0 < len(named) < len(present):
        survey.report("partly_labelled", "warning", survey.setting("type: category"), labels=named)
    return 0 < len(named) == len(present)


def _kind_of_text(survey: Survey) -> ColumnKind:
    shapes = survey.shapes
    if are_truth_values(shapes):
        return "number"
    numbers, days, nearly, errors = [], [], [], []
    are_signs = takes_odd_signs(survey)
    for shape in shapes:
        spelling, text = spelling_of(shape.text), tidy(shape.text)
        if spelling and not spelling.word and (are_signs or not spelling.has_odd_sign):
            numbers.append(shape)
        elif pattern_of(shape.text):
            days.append(shape)
        elif spelling or clock_in(text) or _NEARLY_A_NUMBER.fullmatch(text):
            nearly.append(shape)
        elif SPREADSHEET_ERROR.fullmatch(text):
            errors.append(shape)
    if _are_most(days, shapes):
        return "date" if dates.are_real(survey) and periods.are_months(survey) else "category"
    if not numbers:
        nearly = [shape for shape in nearly if not _is_numbered_label(shape.text)]
        distinct = sum(shape.distinct for shape in nearly)
        seldom_repeat = distinct > thresholds.MOST_TYPOS and 2 * distinct > rows_in(nearly)
        if not seldom_repeat and distinct <= thresholds.MOST_LEVELS_WITH_UNITS:
            return "category"
    return "number" if _are_most([*numbers, *nearly, *errors], shapes) else "category"


def _is_numbered_label(text: str) -> bool:
    """3rd, 7C, 30- and 12월, as opposed to 40 kg, 300K and 12 eggs."""
    spelling = spelling_of(text)
    if spelling is None or spelling.symbol or "." in (spelling.with_point or "."):
        return False
    word = spelling.word or ""
    is_unit = UNIT.fullmatch(word) and not (len(word) == 1 and word.isupper())
    return not (is_unit or word in _MULTIPLIERS or (word.isascii() and len(word) > 2))


def _are_most(some: Sequence[Tally], shapes: Sequence[Tally]) -> bool:
    """Whether `some` are half of the rows, or most of the distinct values."""
    if 2 * rows_in(some) >= rows_in(shapes):
        return True
    distinct = sum(shape.distinct for shape in some)
    return distinct > thresholds.MOST_TYPOS and 2 * distinct > sum(shape.distinct for shape in shapes)
