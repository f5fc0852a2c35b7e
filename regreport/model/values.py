"""Columns as the values of expressions, and undefined values traced to their row."""

import operator
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from regreport.arrays import Booleans, Floats, Integers, Selection
from regreport.compensated import Pair
from regreport.config.document import yaml_text
from regreport.config.settings import ColumnKind
from regreport.errors import Refusal
from regreport.formula.algebra import is_whole_power
from regreport.formula.evaluate import Dates, Frame, Labels, Series, evaluate, iso_date, numbers
from regreport.formula.syntax import Call, Chain, Node, NumberLiteral, Prefix, names_in, spell
from regreport.reading.cells.numbers import written_code
from regreport.reading.formats.header import MOST_ROWS_BELOW_NAMES
from regreport.reading.table import Categories, Column, DataTable, InvalidCells, Numbers

LARGEST = 1e100  # squares and their sums must stay inside floating point
_NUMBER_MEND = (
    "If a mark follows the number, list the mark under data.flags. "
    "If the column holds labels, give it type: category under variables."
)
_DATE_MEND = "If the dates are written in another way, give the column a date_format under variables."
_ARITHMETIC = {"+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.truediv}


class RowFault(Refusal):
    """A refusal that names the first of several rows."""

    def __init__(self, subject: object, problem: str, count: int, advice: str) -> None:
        others = f" ({count - 1:,} more rows have the same fault)" if count > 1 else ""
        super().__init__(f"{problem}{others}. {advice}")
        self.subject, self.problem, self.count, self.advice = subject, problem, count, advice

    def counting(self, later: object) -> "RowFault":
        """With the rows of a later batch, if they have the same fault."""
        if not isinstance(later, RowFault) or later.subject != self.subject:
            return self
        total = RowFault(self.subject, self.problem, self.count + later.count, self.advice)
        total.key = self.key
        return total

    def __reduce__(self) -> tuple[object, ...]:
        return RowFault, (self.subject, self.problem, self.count, self.advice), {"key": self.key}


def series_of(column: Column, rows: Selection, match_case: bool | None) -> Series:
    if isinstance(column, Categories):
        return Labels(column.codes[rows], column.levels, match_case)
    if column.is_date:
        return Dates(column.values, 0.0, column.utc_offset, column.shifts)[rows]
    return column.values[rows]


def frame_like(template: Frame, table: DataTable) -> Frame:
    """The table's values, with the levels and origins of the template's columns."""
    return {name: _series_like(series, table.columns[name]) for name, series in template.items()}


def _series_like(series: Series, column: Column) -> Series:
    if isinstance(series, Dates) and isinstance(column, Numbers):
        return replace(series, days=column.values, shifts=column.shifts)
    return with_values(series, cells(column))


def with_values(series: Series, values: Floats | Integers) -> Series:
    """The inverse of `stored`."""
    if isinstance(series, Labels):
        return replace(series, codes=values if values.dtype.kind == "i" else values.astype(int))  # type: ignore[arg-type]
    numeric = np.asarray(values, dtype=float)
    return replace(series, days=numeric, shifts=None) if isinstance(series, Dates) else numeric


def cells(column: Column) -> Floats | Integers:
    return column.codes if isinstance(column, Categories) else column.values


def stored(series: Series) -> Floats | Integers:
    """The array that tells the rows' values apart: codes, days since the epoch, or the numbers."""
    if isinstance(series, Labels):
        return series.codes
    return series.days if isinstance(series, Dates) else series


def stored_locally(series: Series) -> Floats | Integers:
    """As `stored`, with dates on their own clocks: given to `with_values`, they keep their calendar parts."""
    return series.local_days() if isinstance(series, Dates) else stored(series)


def kind_of(column: Column) -> ColumnKind:
    if isinstance(column, Categories):
        return "category"
    return "date" if column.is_date else "number"


def is_missing(column: Column) -> Booleans:
    return column.codes < 0 if isinstance(column, Categories) else np.isnan(column.values)


def shown(series: Series, position: int) -> float | str:
    if isinstance(series, Labels):
        return series.levels[series.codes[position]]
    return iso_date(series.local_days()[position]) if isinstance(series, Dates) else float(series[position])


def place(table: DataTable, position: int) -> str:
    return f"{table.origin.name}, row {table.row_numbers[position]}"


def refuse_bad_cells(table: DataTable, name: str, wanted: Booleans) -> None:
    column = table.columns[name]
    if isinstance(column, Categories):
        return
    if bad := sorted(position for position in column.unreadable if wanted[position]):
        setting = _DATE_MEND if column.is_date else _NUMBER_MEND
        cell = column.unreadable[bad[0]]
        problem = f"{place(table, bad[0])}: '{cell}' in column '{name}' is not a {kind_of(column)}"
        advice = "Correct the cell, list the text under data.missing, or leave the row out with data.exclude."
        raise RowFault(
            name, problem, len(bad), f"{advice} {setting}{_first_row_advice(table, column, bad[0])}"
        )
    is_vast = (np.abs(column.values) >= LARGEST) & wanted
    if is_vast.any():
        position = int(is_vast.argmax())
        value = column.values[position]
        fault = "infinite" if np.isinf(value) else "beyond 1e100, the limit"
        raise RowFault(
            (name, LARGEST),
            f"{place(table, position)}: column '{name}' is {fault} ({value:g})",
            int(is_vast.sum()),
            "Correct the cell, rescale the column, or leave the row out with data.exclude.",
        )


def _first_row_advice(table: DataTable, column: Numbers, position: int) -> str:
    """Text that stands above a column's first value may be a row of the header."""
    header_row = table.origin.reading.get("header_row")
    first_value = int(np.isnan(column.values).argmin())
    row = table.row_numbers[position]
    if not header_row or position >= first_value or row > int(header_row) + MOST_ROWS_BELOW_NAMES:
        return ""
    return f" If the row is part of the header, set data.first_row: {row + 1}."


def refuse_missing_codes(table: DataTable, name: str, wanted: Booleans) -> None:
    column = table.columns[name]
    if isinstance(column, Categories) or not column.suspects:
        return
    is_code = np.isin(column.values, column.suspects) & wanted
    if is_code.any():
        position = int(is_code.argmax())
        codes = ", ".join(map(written_code, column.suspects))
        raise RowFault(
            (name, codes),
            f"{place(table, position)}: {written_code(column.values[position])} in column '{name}' lies far "
            "from the other values and looks like a code for a missing one",
            int(is_code.sum()),
            f"If it is, set variables: {{{yaml_text(name)}: {{missing: [{codes}]}}}}. "
            "If it is a real value, set missing: [] there.",
        )


def refuse_undefined(node: Node, frame: Frame, place_of: Callable[[int], str]) -> None:
    """The frame has no missing values, so NaN can only come from the expression itself."""
    values = evaluate(node, frame)
    if not isinstance(values, np.ndarray) or -LARGEST < values.min() <= values.max() < LARGEST:
        return
    undefined = np.atleast_1d(~(np.abs(values) < LARGEST))
    position, count = int(undefined.argmax()), int(undefined.sum())
    inputs = ", ".join(f"{name} is {_typed(shown(frame[name], position))}" for name in names_in(node))
    start = f"{place_of(position)}: {spell(node)} is"
    if not np.isnan(np.atleast_1d(values)[position]):
        raise RowFault(node, f"{start} beyond 1e100, the limit, where {inputs}", count, "Rescale it.")
    advice = "Correct the value, change the expression, or leave such rows out with data.where."
    raise RowFault(node, f"{start} undefined where {inputs}", count, advice)


def _typed(value: float | str) -> str:
    return value if isinstance(value, str) else spell(NumberLiteral(value))


def precise(node: Node, frame: Frame) -> Pair:
    """Sums, products and whole powers keep their low digits: rounding x¹⁰ halves a fit's accuracy."""
    match node:
        case Call("I", (operand,)):
            return precise(operand, frame)
        case Prefix("-", (operand,)):
            return -precise(operand, frame)
        case Chain(("**",), (base, NumberLiteral(exponent))) if is_whole_power(node):
            return precise(base, frame) ** int(exponent)
        case Chain(operators, (first, *rest)) if operators[0] in _ARITHMETIC:
            result = precise(first, frame)
            for symbol, operand in zip(operators, rest, strict=True):
                result = _ARITHMETIC[symbol](result, precise(operand, frame))
            return result
    return Pair.of(numbers(node, frame))


def invalid_cells_of(table: DataTable, name: str) -> Sequence[InvalidCells]:
    """Those that a column passes on to whatever is computed from it."""
    column = table.columns[name]
    if name in table.invalid_cells or isinstance(column, Categories):
        return table.invalid_cells.get(name, [])
    is_faulty = (np.abs(column.values) >= LARGEST) | np.isin(column.values, column.suspects)
    is_faulty[list(column.unreadable)] = True
    if not is_faulty.any():
        return []
    culprits = replace(table, columns={name: column}, invalid_cells={}).take(np.flatnonzero(is_faulty))
    return [InvalidCells(culprits.row_numbers, culprits.row_numbers, partial(_refuse_cells, name, culprits))]


def _refuse_cells(name: str, culprits: DataTable, row_numbers: Integers) -> None:
    is_wanted = np.isin(culprits.row_numbers, row_numbers)
    refuse_bad_cells(culprits, name, is_wanted)
    refuse_missing_codes(culprits, name, is_wanted)


def moved(invalid: InvalidCells, table: DataTable, sources: Integers) -> InvalidCells:
    """To the rows that take their values from these positions. The table is in the file's order."""
    causes = np.full(len(table) + 1, -1)
    causes[np.searchsorted(table.row_numbers, invalid.row_numbers)] = invalid.causes
    inherited = causes[sources]
    return replace(invalid, row_numbers=table.row_numbers[inherited >= 0], causes=inherited[inherited >= 0])


def lacks_period(table: DataTable, name: str) -> Booleans:
    """Where the column has no value because a lag reaches for a period that has no row."""
    gaps = (invalid for invalid in table.invalid_cells.get(name, ()) if invalid.refuse is None)
    return _among(table, gaps) & is_missing(table.columns[name])


def is_faulty(table: DataTable, name: str) -> Booleans:
    return _among(table, _faults(table, name))


def refuse_faults(table: DataTable, name: str, wanted: Booleans) -> None:
    for invalid in _faults(table, name):
        causes = invalid.causes[np.isin(invalid.row_numbers, table.row_numbers[wanted])]
        if len(causes) and invalid.refuse:
            invalid.refuse(causes)


def _faults(table: DataTable, name: str) -> Iterator[InvalidCells]:
    return (invalid for invalid in table.invalid_cells.get(name, ()) if invalid.refuse)


def _among(table: DataTable, invalid_cells: Iterator[InvalidCells]) -> Booleans:
    found = np.zeros(len(table), dtype=bool)
    for invalid in invalid_cells:
        found |= np.isin(table.row_numbers, invalid.row_numbers, kind="table")
    return found
